//! Origins, composed layouts and the operations that give them, by example.

use layout_dsl::{ErrorKind, Layout, Map, Placed, SymbolicLayout, Value, layout};

/// Each line is `expression => result`, and the result must read back as itself.
#[track_caller]
fn assert_results(lines: &str) {
    let value =
        |text: &str| text.parse::<Value>().map_or_else(|e| e.to_string(), |v| v.to_string());
    let rows = lines.trim().lines().map(|line| line.trim().split_once(" => ").unwrap());
    let wrong = rows.filter(|&(text, wanted)| value(text) != wanted || value(wanted) != wanted);
    let wrong = Vec::from_iter(wrong.map(|(text, _)| format!("{text} => {}", value(text))));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Each expression is refused, in words that contain the text beside it.
#[track_caller]
fn assert_refusals(rows: &[(&str, &str)]) {
    for (text, wanted) in rows {
        let error = text.parse::<Value>().unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn swizzles_are_inverted_moved_left_and_merged() {
    assert_results(
        "right_inverse(Sw<2,0,2> o 16:1) => Sw<2,0,2> o 0 o 16:1
        right_inverse(Sw<2,0,2> o (4,4):(4,1)) => Sw<2,0,-2> o 0 o (4,4):(4,1)
        left_inverse(Sw<2,0,2> o (4,4):(4,1)) => Sw<2,0,-2> o 0 o (4,4):(4,1)
        right_inverse(Sw<1,0,1> o (4,3):(3,1)) => (3,4):(4,1) o 0 o Sw<1,0,1> o 0 o 12:1
        complement(Sw<2,0,2> o 16:1, 48) => 3:16
        composition(16:2, Sw<2,0,2> o 16:1) => Sw<2,1,2> o 0 o 16:2
        composition((4,4):(4,1), Sw<2,0,2>) => Sw<2,0,-2> o 0 o (4,4):(4,1)
        composition(16:3, Sw<2,0,2> o 16:1) => 16:3 o 0 o Sw<2,0,2> o 0 o 16:1
        Sw<1,0,3> o Sw<1,1,3> o 32:1 => Sw<2,0,3> o 0 o 32:1
        Sw<1,0,3> o Sw<1,0,3> o 32:1 => 32:1
        Sw<1,0,3> o Sw<1,1,2> o 32:1 => Sw<1,0,3> o 0 o Sw<1,1,2> o 0 o 32:1
        Sw<1,0,5> o Sw<1,0,2> o 16:1 => Sw<1,0,2> o 0 o 16:1
        Sw<1,0,1> o Sw<1,0,-1> o 4:1 => Sw<1,0,-1> o 0 o (2,2):(2,1)
        left_inverse(Sw<1,0,3> o Sw<1,1,2> o 32:1) => Sw<1,1,2> o 0 o Sw<1,0,3> o 0 o 32:1
        right_inverse(right_inverse(Sw<1,0,1> o (4,3):(3,1))) => Sw<1,0,1> o 0 o (4,3):(3,1)
        make_identity_layout((8,8)) o Sw<3,0,3> o 64:1 => (8,8):(1@0,1@1) o 0 o Sw<3,0,3> o 0 o 64:1
        composition(Sw<1,2,4>, Sw<2,3,4>) => Sw<3,2,4>",
    );
}

#[test]
fn what_the_walk_refuses_is_decided_from_the_values() {
    assert_results(
        "composition((5,4,2):(11,1,5), 2:13) => 2:35
        composition((8,8):(8,1), 8:9) => 8:9
        composition((8,8):(8,1), 6:3) => (3,2):(24,9)
        composition((1024,1024):(1024,1), 1024:1025) => 1024:1025
        logical_divide((16,4,2):(7,1,0), 1:19) => (1,(16,4,2)):(0,(7,1,0))
        logical_product(2:4, 3:5) => (2,3):(4,9)
        crd2idx(7, left_inverse((2,2):(3,4))) => 3",
    );
}

#[test]
fn coordinate_strides_go_axis_by_axis() {
    assert_results(
        "right_inverse((3,7):(1@1,1@0)) => (7,3):(3,1)
        right_inverse(((2,3),2):((1@0,1@1),2@0)) => ((2,2),3):((1,6),2)
        complement((2,3):(1@0,1@1), (8,6)) => (4,2):(2@0,3@1)
        complement((2,3):(2@0,1@1), (8,6)) => ((2,2),2):((1@0,4@0),3@1)
        logical_product((2,3):(1@0,1@1), (4,2):(1@0,1@1)) => ((2,3),(4,2)):((1@0,1@1),(2@0,3@1))
        blocked_product((2,3):(1@0,1@1), (4,2):(1@0,1@1)) => ((2,4),(3,2)):((1@0,2@0),(1@1,3@1))
        zipped_product((2,3):(1@0,1@1), <4,2>) => ((2,3),(4,2)):((1@0,1@1),(2@0,3@1))
        logical_divide((8,6):(6,1), (2,3):(1@0,1@1)) => ((2,3),(4,2)):((6,1),(12,3))",
    );
}

#[test]
fn two_layouts_are_added_over_their_common_domain() {
    assert_results(
        "layout_add((2,5):(1,2), (2,5):(5,1)) => (2,5):(6,3)
        composition((5,5):(5,1), layout_add(5:1@0, 5:1@1)) => 5:6
        layout_add(5:1@0, 5:2@1)(3) => (3,6)
        greatest_common_domain((16,3), (16,3)) => (16,3):(1,16)
        greatest_common_domain((5,3,4), (10,6)) => (5,2):(1,30)
        greatest_common_domain((5,3), (3,5)) => (1):(0)",
    );
}

#[test]
fn a_stride_may_lie_along_several_axes() {
    assert_results(
        "layout_add(5:1@0, 5:1@1) => 5:1@0+1@1
        5:2@1 + -3@0 + 1@1 => 5:-3@0+3@1
        make_layout((4,3), (1@0,1@0@1-2@1@1)) => (4,3):(1@0,1@0@1-2@1@1)
        5:1@0+2@0 => 5:3@0
        composition((8,8):(1@0,1@1), 8:9) => 8:1@0+1@1
        composition((5,5):(5,1), origin(4,0) o 5:-1@0+1@1) => origin(20) o 5:-4
        composition((5,5):(1@1,1@0), 5:1@0+2@1) => 5:2@0+1@1
        zipped_divide((8,6):(1@0,2@0+2@1), <4,4>) => ((4,4),(2,2)):((1@0,2@0+2@1),(4@0,8@0+8@1))
        local_tile((8,6):(1@0,2@0+2@1), <4,3>, (1,1)) => origin(10,6) o (4,3):(1@0,2@0+2@1)
        slice((_,2), (8,6):(1@0,2@0+2@1)) => origin(4,4) o (8):(1@0)
        filter((2,4,3):(1@0+1@1,0,2@0+2@1)) => 6:1@0+1@1
        append(5:1@0+1@1, 5:1@1) => (5,5):(1@0+1@1,1@1)
        logical_product(5:1@0+1@1, 3:1) => (5,3):(1@0+1@1,5@0+5@1)
        logical_product((2,4):(1@0,1@1), 3:1@0+1@1) => ((2,4),3):((1@0,1@1),2@0+4@1)
        left_inverse((3,3,3):(1@0,1@0+1@1,1@1+1@2)) => (5,5,3):(1,2,7)
        right_inverse((4,3):(1@0,1@0+1@1)) => (4):(1)
        layout_add(origin(3) o 4:1, origin(2) o (2,2):(1,7)) => origin(5) o (2,2):(2,9)",
    );
    assert_eq!("5:1@0+1@1".parse::<Layout>().unwrap_err().kind(), ErrorKind::SeveralAxes);
    assert_refusals(&[
        (
            "complement(5:1@0+1@1)",
            "complement(5:1@0+1@1): expected a single layout, found one with a stride along",
        ),
        ("get((4,3):(1@0,1@0+1@1), 2)", "get((4,3):(1@0,1@0+1@1), 2): there is no mode 2"),
        ("5:1@0+2", "expected the axis of this term"),
        ("(4,3):(1,1@0+1@1)", "its strides cannot be added"),
        ("2:9223372036854775807@0+1@0+1@1", "overflows"),
    ]);
}

#[test]
fn origins_and_chains_go_wherever_they_have_a_result() {
    assert_results(
        "append(2:1@0, origin(1,1) o 2:1@1, 1) => 2:1@0
        prepend(2:1@0, origin(1,1) o 2:1@1, 3) => origin(2,2) o (2,2,2):(1@1,1@1,1@0)
        append(2:1, origin(3) o 2:2) => origin(3) o (2,2):(1,2)
        slice((1,_), origin((1),0) o (2,2):(1@1,2@1)) => origin((1),1) o (2):(2@1)
        local_tile(local_tile(make_identity_layout(((2,2),4)), <1,4>, (1,0)), <1,2>, (0,1)) => origin((1,0),2) o (1,2):(0,1@1)
        unswizzled(origin(1,1) o 2:1@0+1@1) => 2:1@0+1@1
        make_identity_layout(origin(1,1) o (2,3):(1@1,1@0)) => (2,3):(1@0,1@1)
        tile_to_shape(make_identity_layout((2,2)), (4,6)) => ((2,2),(2,3)):((1@0,2@0),(1@1,2@1))
        tile_to_shape((2,2):(1@1,1@0), (4,2,3)) => ((2,2),(2,1),(1,3)):((1@1,2@1),(1@0,0),(0,1@2))
        left_inverse((2,2):(1@0,1@0+2@1))(2,2) => 3
        left_inverse(zipped_divide((4,4):(1@0,1@0+1@1), <2,2>))(5,3) => 14
        left_inverse(origin(4,4) o (4,4):(1@0,1@1)) => origin(-20) o (8,8):(1,4)
        complement(Sw<1,1,1> o (2,2):(2,4), 16) => (2,2):(1,8)
        (4,4):(4,1) o 3 o 2:1 => origin(12) o 2:-11
        (4,4):(1@0,1@1) o Sw<1,0,1> o 2:2 => 2:3@0
        layout_add((65536,65536):(1,65536), (65536,65536):(65536,1)) => (65536,65536):(65537,65537)
        upcast(origin(4) o 8:1, 2) => origin(2) o 4:1
        downcast(origin(4) o 8:1, 2) => origin(8) o 16:1",
    );
    assert_refusals(&[
        ("logical_product((2,2):(2,1) o 0 o 3:1, 2:1)", "stages that keep the copies apart"),
        ("(4,4):(4,1) o 4 o (2,2)", "expected a layout after the offset"),
        ("composition((3,3):(1@0,1@1), 4:4)", "composition((3,3):(1@0,1@1), 4:4)"),
        ("layout_add((2,3):(1,5), (3,2):(1,7))", "at coordinate (4), the sums change"),
        ("left_inverse((2,2,2):(5,12,12))", "(0,1,0) and (0,0,1), the offset is 12 both times"),
        ("left_inverse(2:1@0-1@1)", "it reaches -1"),
    ]);
}

#[test]
fn a_left_inverse_is_refused_with_a_proof_or_as_undecided() {
    const REFUSALS: [Result<Layout, layout_dsl::Error>; 3] = [
        layout!((2,2):(1,1)).to_layout().left_inverse(),
        layout!((5,4):(4,7)).to_layout().left_inverse(),
        layout!((30,40):(41,57)).to_layout().left_inverse(),
    ];
    let [overlap, none, open] = REFUSALS.map(Result::unwrap_err);
    assert!(overlap.to_string().contains("at coordinates (1,0) and (0,1)"), "{overlap}");
    assert!(none.to_string().contains("at coordinate (4,2), the offset is 30"), "{none}");
    assert_eq!(open.kind(), ErrorKind::PossibleInverse);
}

#[test]
fn the_macro_gives_a_map_of_any_operands() {
    layout! { type Outer = (6,2):(1,7); type Inner = (3,2):(2,3); }
    const NAMED: Map = layout!(to_map(Outer o 0 o Inner));
    assert_eq!(NAMED, layout!((6,2):(1,7) o 0 o (3,2):(2,3)));
    assert_eq!(layout!(to_map(4:1)).as_layout(), Some(&layout!(4:1).to_layout()));
    let (inner, n) = (Inner::new(), 4_usize);
    assert_eq!(layout!(to_map(Outer o 0 o &inner)), NAMED);
    let sheared = layout!(to_map((?n,3):(1@0,1@0+?n@1))).unwrap();
    assert_eq!(sheared, layout!((4,3):(1@0,1@0+4@1)));
    let row = layout!(to_map(slice((?n, _), &sheared))).unwrap();
    assert_eq!(row.to_string(), "origin(4,0) o (3):(1@0+4@1)");
    assert_eq!(sheared.slice(&"(4,_)".parse().unwrap()), Ok(row));
    assert_eq!(layout!(cosize(&NAMED)), Ok(9));
    assert_eq!(layout!(composition(&NAMED, 2:3)).unwrap().to_string(), "2:3");
    assert_eq!(layout!(flatten(&NAMED)).unwrap_err().kind(), ErrorKind::NoSingleLayout);
    layout_dsl::assert_injective!(Outer o 0 o Inner);
    layout_dsl::assert_conflict_free!(Outer o 0 o Inner, 6:1, 32, 32, nvidia);
    for (text, wanted) in [
        ("assert_injective((3,3,3):(1@0,1@1,1@0+1@1))", "the value is the same"),
        (
            "assert_conflict_free((6,2):(32,1) o 0 o Inner, 6:1, 32, 32, nvidia)",
            "5-way bank conflict",
        ),
    ] {
        let error = text.replace("Inner", "(3,2):(2,3)").parse::<Value>().unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
    const TWICE: Map = layout!(Sw<3,3,3> o Sw<1,0,2> o (128,64):(64,1));
    assert_eq!(TWICE.signed_at([1, 4]), 77);
}

#[test]
fn an_origin_goes_through_the_algebra() {
    assert_results(
        "origin(0,0) o (8,4):(1@0,1@1) => (8,4):(1@0,1@1)
        slice((_,1), origin(-4) o (4,2):(1,4)) => (4):(1)
        origin(2) o origin(3) o 4:1 => origin(5) o 4:1
        Sw<1,0,1> o origin(3) o 4:1 => Sw<1,0,1> o 3 o 4:1
        origin(3) o Sw<2,0,2> o 16:1 => origin(3) o Sw<2,0,2> o 0 o 16:1
        origin(512) o Sw<3,3,3> o (8,64):(64,1) => Sw<3,3,3> o 512 o (8,64):(64,1)
        slice_and_offset((_,2), (4,8):(1,4)) => origin(8) o (4):(1)
        slice((_,2), origin(64,32) o (8,4):(1@0,1@1)) => origin(64,34) o (8):(1@0)
        zipped_divide(origin(64,32) o (8,4):(1@0,1@1), <4>) => origin(64,32) o ((4),(2,4)):((1@0),(4@0,1@1))
        crd2idx(9, origin(64,32) o (8,4):(1@0,1@1)) => (65,33)
        (6,7):(1,6) o origin(1,1) o (3,2):(1@0,1@1) => origin(7) o (3,2):(1,6)
        crd2idx(3, (8,9):(9,1) o origin(4,3) o (2,2):(1@0,1@1)) => 49
        ((2,2),3):((1,10),100) o origin(1,1) o (2,2):(1@0,1@1) => origin(101) o (2,2):(9,100)
        ((2,2),3):((1,10),100) o origin(1,1) o (3,2):(1@0,1@1) => (2,2,3):(1,10,100) o 5 o (3,2):(1,4)
        16:2 o 3 o 4:1 => origin(6) o 4:2
        local_tile((24,12), <8,4>, (0,_)) => (8,4,3):(1,24,96)
        local_tile((16,12):(12,1), (8,2,4), (0,0,_), (1,_,1)) => (8,4,3):(12,1,4)
        local_tile((16,12):(12,1), (8,2,4), (1,7,2), (1,_,1)) => origin(104) o (8,4):(12,1)
        local_tile(local_tile((16,16), <8,8>, (1,1)), <4,4>, (1,0)) => origin(140) o (4,4):(1,16)
        local_tile(make_identity_layout((24,12)), <8,4>, (2,1)) => origin(16,4) o (8,4):(1@0,1@1)
        local_tile(Sw<1,0,3> o (8,8):(8,1), <4,4>, (1,1)) => Sw<1,0,3> o 36 o (4,4):(8,1)
        local_partition((32,6), (8,4), 0, (1,_)) => (4,6):(8,32)
        local_partition((32,6), (8,4), 11, (1,_)) => origin(3) o (4,6):(8,32)
        local_partition(32:2, 8:1, 3) => origin(6) o (4):(16)",
    );
}

#[test]
fn a_composed_layout_is_a_value_like_any_other() {
    assert_results(
        "(6,2):(1,7) o 0 o (3,2):(2,3) => (6,2):(1,7) o 0 o (3,2):(2,3)
        slice((_,1), (6,2):(1,7) o 0 o (3,2):(2,3)) => (6,2):(1,7) o 3 o (3):(2)
        (6,2):(1,7) o 0 o (3,2):(2,3) (2,1) => 8
        (size((6,2):(1,7) o -1 o (3,2):(2,3)), cosize((6,2):(1,7) o 0 o (3,2):(2,3))) => (6,9)
        composition((6,2):(1,7) o 0 o (3,2):(2,3), 2:3) => 2:3",
    );
    let error = "(6,2):(1,7) o 1 o (3,2):(2,3)".parse::<Layout>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoSingleLayout);
    assert_eq!("origin(1,2) o 4:1".parse::<Value>().unwrap_err().kind(), ErrorKind::MixedStrides);
}

#[test]
fn a_layout_is_applied_to_a_coordinate() {
    assert_results(
        "(3,5):(5,1)(1,2) => 7
        make_layout(((2,3),4), ((1,8),2))((3,1)) => 11
        Sw<3,3,3> o (8,64):(64,1)(1,0) => 72
        (4,8):(1,4)(_,2) => (4):(1)",
    );
}

#[test]
fn the_macro_gives_each_kind_of_result() {
    layout! { type Rows = (4,4):(4,1); type Swizzled = Sw<2,0,2> o Rows; }
    const MAP: Map = layout!((6,2):(1,7) o 0 o (3,2):(2,3));
    const PLACED: Placed = layout!(local_tile(make_identity_layout((8, 8)), <4,4>, (1,1)));
    assert_eq!(MAP.signed_at([2, 1]), 8);
    assert_eq!(PLACED.to_string(), "origin(4,4) o (4,4):(1@0,1@1)");
    assert_eq!(layout!(local_tile((8,8):(8,1), <4,4>, (1,1))).at([1, 1]), 45);
    assert_eq!(layout!(Rows(1, 2)), 6);
    assert_eq!(layout!(Rows o Swizzled).to_string(), "Sw<2,0,-2> o 0 o (4,4):(1,4)");
    let (m, i) = (8_usize, 1_usize);
    assert_eq!(layout!(local_tile((?m,8):(8,1), <4,4>, (?i,1))).unwrap().at([1, 1]), 45);
}

#[test]
fn copies_cover_a_shape_where_that_is_asked_for() {
    assert_results("tile_to_cover((4,8):(8,1), (6,16), (0,1)) => ((4,2),(8,2)):((8,32),(1,64))");
    let error = "tile_to_shape((4,8):(8,1), (6,16))".parse::<Layout>().unwrap_err();
    assert!(error.to_string().contains("tile_to_cover"), "{error}");
    let tiles: SymbolicLayout = "tile_to_cover((4,8):(8,1), (?m,?n), (1,0))".parse().unwrap();
    let known = "tile_to_cover((4,8):(8,1), (6,17), (1,0))".parse();
    assert_eq!(tiles.bind(&[("m", 6), ("n", 17)]), known);
    let (m, n) = (6_usize, 17_usize);
    assert!(layout!(tile_to_cover((4,8):(8,1), (?m,?n), (1,0))).unwrap().to_symbolic().is_some());
}

#[cfg(feature = "nvidia")]
#[test]
fn tiled_copies_and_mmas_are_read_with_their_partitions() {
    use layout_dsl::atoms::{Names, Operand};
    use layout_dsl::tiled::TiledMma;

    let read = |text: &str| Names::new(None).evaluate::<Layout>(text);
    let copy = "make_tiled_copy(UniversalCopy_32b<32>, (2,4):(4,1), (1,2))";
    let source = read(&format!("get_layoutS_TV({copy})")).unwrap();
    assert_eq!(source.to_string(), "((4,2),(1,2)):((4,1),(0,2))");
    let pasted = "make_tiled_copy(Copy_Atom<UniversalCopy<float>,float>{}, \
        Layout<Shape<_2,_4>,Stride<_4,_1>>{}, Layout<Shape<_1,_2>>{}).get_layoutS_TV()";
    assert_eq!(read(pasted), Ok(source));

    let (atom, tile) = ("SM80_16x8x16_F32F16F16F32_TN", layout!((64,32):(32,1)).to_layout());
    let mma = TiledMma::with_tile(&atom.parse().unwrap(), &"(2,2)".parse().unwrap(), [32, 32, 16]);
    let parts = mma.unwrap().partition(Operand::A, &tile).unwrap();
    let mma = format!("make_tiled_mma({atom}, (2,2), (32,32,16))");
    assert_eq!(read(&format!("partition_A({mma}, {tile})")).as_ref(), Ok(parts.layout()));
    let mine = read(&format!("partition_A(get_slice({mma}, 37), {tile})")).unwrap();
    assert!((0..mine.size()).all(|value| mine.at_index(value) == parts.layout().at([37, value])));
    let places = |tile: &str| {
        let text = format!("crd2idx(9, partition_A(get_slice({mma}, 37), {tile}))");
        Names::new(None).evaluate::<Value>(&text).unwrap().to_string()
    };
    let (row, column) = (mine.at_index(9) / 32, mine.at_index(9) % 32);
    let second = "local_tile(make_identity_layout((128,32)), <64,32>, (1,0))";
    assert_eq!(places(second), format!("({},{column})", row + 64));
    assert_eq!(places("(64,32):(1@0,1@0+1@1)"), format!("({},{column})", row + column));
    let wgmma = "make_tiled_mma(SM90_64x8x16_F32F16F16_SS)";
    let error =
        read(&format!("partition_A({wgmma}, Sw<1,0,5> o Sw<1,1,7> o (64,16):(16,1))")).unwrap_err();
    assert!(error.to_string().contains("descriptor"), "{error}");
    let loads = format!("make_tiled_copy_A(SM75_U32x4_LDSM_N<16>, {mma})");
    assert_eq!(read(&format!("partition_S(get_slice({loads}, 0), {tile})")).unwrap().size(), 32);
    let from_a_slice = format!("make_tiled_copy_A(SM75_U32x4_LDSM_N<16>, get_slice({mma}, 37))");
    let [from_a_slice, whole] =
        [from_a_slice, loads].map(|copy| read(&format!("partition_S({copy}, {tile})")));
    assert_eq!(from_a_slice.unwrap(), whole.unwrap());
    let tiled_by =
        |tile: &str| read(&format!("get_layoutA_TV(make_tiled_mma({atom}, (2,2), {tile}))"));
    assert_eq!(tiled_by("<_,32,16>").unwrap(), tiled_by("(32,32,16)").unwrap());
    let error = tiled_by("((2,32),32,16)").unwrap_err();
    assert!(error.to_string().starts_with("cannot tile by <2,32>: each mode"), "{error}");
    let error = read(&format!("partition_A({mma}, (24,32))")).unwrap_err();
    assert!(error.to_string().contains("24"), "{error}");
}
