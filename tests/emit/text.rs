//! The code is what an expert would write.

use layout_dsl::SymbolicLayout;
use layout_dsl::emit::{Code, Expr, Indexer, IntType, Language, Peer, Target};

pub(crate) fn indexer(layout: &str) -> Indexer {
    Indexer::new(layout.parse::<SymbolicLayout>().unwrap())
}

fn offset(layout: &str, names: &[&str]) -> Expr {
    let indexer = indexer(layout);
    match &indexer.variables(names).unwrap()[..] {
        [index] => indexer.at_index(index).unwrap(),
        coordinate => indexer.at(coordinate).unwrap(),
    }
}

#[test]
fn offsets_by_mode() {
    for (layout, wanted) in [
        ("tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (128,64))", "r * 64 + (c ^ ((r & 7) << 3))"),
        ("Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)", "r * 64 + (c ^ (r << 3))"),
        ("Sw<5,0,5> o (32,32):(32,1)", "r * 32 + (c ^ r)"),
        ("Sw<3,3,3> o (1,64):(64,1)", "c"),
        ("((2,4),(3,5)):((15,30),(1,3))", "r * 15 + c"),
        ("(4,8):(-1,4)", "c * 4 - r"),
        ("(4,8):(0,0)", "0"),
        ("(128,64):(?ld,1)", "(long long)r * ld + c"),
    ] {
        assert_eq!(offset(layout, &["r", "c"]).to_source(Language::C).unwrap(), wanted, "{layout}");
    }
}

#[test]
fn offsets_by_index() {
    for (layout, wanted) in [
        ("(4,8):(1,4)", "i"),
        ("(3,5,7):(2,6,30)", "i * 2"),
        ("(4,8):(8,1)", "(i & 3) * 8 + (i >> 2)"),
        ("(3,5):(5,1)", "i % 3 * 5 + i / 3"),
        ("(4,2,4):(1,0,8)", "i & 27"),
        ("(2,2,2):(2,0,8)", "(i & 5) * 2"),
        ("(8,8):(0,8)", "i & 56"),
        ("Sw<3,3,3> o 512:1", "i ^ ((i >> 6) << 3)"),
        ("Sw<3,3,3> o 4096:1", "i ^ ((i >> 3) & 56)"),
        ("(?m,?n):(1,?m)", "i"),
    ] {
        assert_eq!(offset(layout, &["i"]).to_source(Language::C).unwrap(), wanted, "{layout}");
    }
}

#[test]
fn a_packed_coordinate_is_taken_apart_for_free() {
    let [t, v, k] =
        [("t", 32), ("v", 3), ("k", 5)].map(|(name, n)| Expr::variable(name, 0..n).unwrap());
    let offset = indexer("(32,(3,5)):(1,(1000,32))").at([t, v + k * 3]).unwrap();
    assert_eq!(offset.to_source(Language::C).unwrap(), "v * 1000 + k * 32 + t");
}

#[test]
fn what_is_needed_twice_is_computed_once() {
    let code = Code::new().value("at", offset("Sw<3,3,3> o (128,64):(?ld,1)", &["r", "c"]));
    assert_eq!(
        code.to_statements(Language::C).unwrap(),
        [
            "const long long at_0 = (long long)r * ld + c;",
            "const long long at = at_0 ^ ((at_0 >> 3) & 56);"
        ]
    );
}

#[test]
fn the_predicate_tests_only_ragged_modes_and_shares_with_the_offset() {
    let (matrix, tiles) = (
        indexer("(1000,256):(256,1)"),
        indexer("flat_divide(make_identity_layout((1000,256)), <128,64>)"),
    );
    let element: [Expr; 2] =
        tiles.coord_at(tiles.variables(&["r", "c", "y", "x"]).unwrap()).unwrap();
    let code =
        matrix.code(&element).unwrap().predicate("live", &matrix.contains(&element).unwrap());
    assert_eq!(
        code.to_statements(Language::Rust).unwrap(),
        [
            "let offset_0: u32 = y * 128 + r;",
            "let offset: u32 = offset_0 * 256 + x * 64 + c;",
            "let live: bool = offset_0 < 1000;"
        ]
    );
    let halo = Expr::variable("r", 0..10).unwrap() - 1;
    let live = indexer("8:1").contains([halo]).unwrap();
    assert_eq!(live.to_source(Language::Python).unwrap(), "(0 <= r - 1) & (r - 1 < 8)");
    assert_eq!(matrix.contains([999, 255]).unwrap().as_bool(), Some(true));
    assert_eq!(matrix.contains([0, 256]).unwrap().as_bool(), Some(false));
    assert_eq!(live.as_bool(), None);
}

#[test]
fn the_type_changes_exactly_where_a_value_stops_fitting() {
    use IntType::{I32, I64, U32, U64};
    for (layout, wanted) in [
        ("(536870912,4):(4,1)", [Some(I32), Some(U32), Some(U32)]),
        ("(536870913,4):(4,1)", [Some(I64), Some(U32), Some(U32)]),
        ("(1073741824,4):(4,1)", [Some(I64), Some(U32), Some(U32)]),
        ("(1073741825,4):(4,1)", [Some(I64), Some(U64), None]),
        ("(536870912,4):(-4,1)", [Some(I32), Some(I32), Some(I32)]),
        ("(536870914,4):(-4,1)", [Some(I64), Some(I64), None]),
    ] {
        let offset = offset(layout, &["r", "c"]);
        let types =
            [Language::C, Language::Rust, Language::Wgsl].map(|to| offset.int_type(to).ok());
        assert_eq!(types, wanted, "{layout}");
    }
    let signed = Target::only(Language::Wgsl, I32);
    assert_eq!(offset("(4,8):(8,1)", &["i"]).to_source(signed).unwrap(), "(i & 3) * 8 + (i >> 2u)");
}

#[test]
fn a_function_takes_the_run_time_integers_that_are_still_variables() {
    let matrix = indexer("(?,?i):(?i,?ld)").with_input("ld", 1).unwrap();
    assert_eq!(
        matrix.with_input("p0", 4).unwrap().to_function("f", Language::Python).unwrap(),
        "# For 0 <= i_ <= 8589934587, 1 <= i <= 2147483647.\n\
         def f(i_, i):\n    return (i_ & 3) * i + (i_ >> 2)\n"
    );
}

#[test]
fn a_run_time_integer_can_be_a_formula() {
    let pitch = Expr::variable("n", 1..=100).unwrap().ceil_div(8) * 8;
    let source =
        indexer("4:?ld").with_input("ld", pitch).unwrap().to_function("f", Language::Python);
    assert!(source.unwrap().ends_with("def f(i, n):\n    return i * (((n - 1) & 120) + 8)\n"));
}

#[test]
fn nested_coordinates_are_named_by_their_paths() {
    let identity = indexer("make_identity_layout(((2,3),4))");
    let code = identity.code(identity.variables(&["i"]).unwrap()).unwrap();
    let lines = code.to_statements(Language::Python).unwrap();
    assert_eq!(lines, ["c0_0 = i & 1", "c0_1 = (i >> 1) % 3", "c1 = i // 6"]);
}

#[test]
fn layouts_for_other_libraries() {
    let write =
        |peer: Peer, text: &str| peer.write(text.parse::<SymbolicLayout>().unwrap()).unwrap();
    let hopper = "Sw<3,4,3> o smem_ptr[16b] o (8):(64)";
    assert_eq!(
        write(Peer::Cute, hopper).replace("cute::", ""),
        "ComposedLayout<Swizzle<3, 4, 3>, smem_ptr_flag_bits<16>, \
         Layout<Shape<Int<8>>, Stride<Int<64>>>>"
    );
    assert_eq!(
        write(Peer::CuteDsl, hopper).replace("cute.", ""),
        "make_composed_layout(make_swizzle(3, 4, 3), 0, make_layout((8,), stride=(64,)))"
    );
    assert_eq!(
        write(Peer::TensorLayouts, hopper),
        "ComposedLayout(Swizzle(3, 3, 3), Layout((8,), (64,)), offset=0)"
    );
    assert_eq!(
        write(Peer::Cute, "(?m,2):(2@1@0,4294967296@1)").replace("cute::", ""),
        "Layout<Shape<int64_t, C<2LL>>, Stride<ScaledBasis<C<2LL>, 0, 1>, ScaledBasis<C<4294967296LL>, 1>>>"
    );
    assert_eq!(
        write(Peer::Cute, "(4,4):(1,1000000000)").replace("cute::", ""),
        "Layout<Shape<C<4LL>, C<4LL>>, Stride<C<1LL>, C<1000000000LL>>>"
    );
    assert_eq!(write(Peer::TensorLayouts, "ceil_div(?m,8):8*?n"), "Layout((m + 7) // 8, 8 * n)");
}
