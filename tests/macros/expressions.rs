use layout_dsl::{AnyLayout, IntTuple, Layout, StaticLayout, layout};
use static_assertions::{assert_impl_all, assert_type_eq_all, assert_type_ne_all};

#[test]
fn a_written_layout_is_a_zero_sized_constant() {
    const L: layout!((4,8):(1,4)) = layout!((4,8):(1,4));
    const OFFSETS: [usize; 2] = [L.at([2, 3]), L.at_index(14)];
    assert_eq!((size_of_val(&L), OFFSETS), (0, [14, 14]));
    assert_eq!(L.to_string(), "(4,8):(1,4)");
    assert_eq!(L, "(4,8):(1,4)".parse::<Layout>().unwrap());
}

assert_type_eq_all!(layout!(12:1), layout!(coalesce((2,(1,6)):(1,(6,2)))), layout!("_12 : _1"));
assert_type_eq_all!(layout!((4, 8)), layout!((_4,_8,):(_1,_4,)), layout!(make_layout(4:1, 8:4)));
assert_type_eq_all!(layout!(Sw<3,3,3> o 8:-1), layout!("Swizzle(3,3,3) ∘ 0 ∘ _8:_-1"));
assert_type_ne_all!(layout!(4:1), layout!((4):(1)));
assert_impl_all!(layout!(4:1): Copy, Default, Send, Sync, Eq, std::hash::Hash);

#[test]
fn scalar_results_are_constants() {
    layout! { type Tile = (4,(2,3)):(1,(8,16)); }
    const WRITTEN: [u8; layout!(size((4,8):(1,4)))] = [0; 32];
    const NAMED: [usize; 3] = [layout!(cosize(Tile)), layout!(size(Tile, 1)), layout!(depth(Tile))];
    const OFFSET: usize = layout!(crd2idx((2,3), (4,8):(1,4)));
    const SAME: bool = layout!(compatible((4, 6), shape(Tile)));
    const COORDINATE: IntTuple = layout!(idx2crd(13, shape(Tile)));
    assert_eq!((WRITTEN.len(), NAMED, OFFSET, SAME), (32, [44, 6, 2], 14, true));
    assert_eq!(COORDINATE.to_string(), "(1,(1,1))");
    assert_eq!(layout!(crd2idx(3, 4:-2)), -6);
    assert_eq!(layout!(crd2idx(1, 2:4294967296)).to_string(), "4294967296");
    assert_eq!(layout!(<4:2, _, 8>).to_string(), "<4:2,_,8>");
}

#[test]
fn values_are_operands() {
    struct Kernel<L> {
        tile: L,
    }
    layout! { type Rows = (4,8):(8,1); }
    const ROWS: Rows = Rows::new();
    const OFFSET: usize = layout!(select(&ROWS, 1, 0)).at([1, 2]);
    let (kernel, borrowed) = (Kernel { tile: ROWS }, &ROWS);
    let column = layout!(&kernel.tile o (4:1));
    assert_eq!((column.to_string(), size_of_val(&column), OFFSET), ("4:8".into(), 0, 17));
    assert_eq!(layout!(size(&borrowed)), 32);

    let parsed: Layout = "(4,8):(8,1)".parse().unwrap();
    assert_eq!(layout!(coalesce(select(&parsed, 1, 0))).unwrap().to_string(), "32:1");
    assert_eq!(layout!(size(&parsed, 1)), Ok(8));
    assert!(layout!(composition(&parsed, 5:5)).is_err());
}

#[test]
fn generic_functions_take_parameters_as_operands() {
    trait Config {
        type Tile: StaticLayout;
    }
    struct Small;
    impl Config for Small {
        type Tile = layout!((2,2):(2,1));
    }
    fn grid<C: Config, const N: usize>() -> String {
        layout!(blocked_product(<C as Config>::Tile, (N, size(C::Tile)))).to_string()
    }
    fn transposed<L: StaticLayout>(layout: L) -> impl StaticLayout {
        layout!(select(&layout, 1, 0))
    }
    fn flat(layout: impl AnyLayout) -> Layout {
        layout!(coalesce(&layout)).unwrap()
    }
    assert_eq!(grid::<Small, 3>(), "((2,3),(2,4)):((2,4),(1,12))");
    assert_eq!(transposed(layout!((2,3):(3,1))).at([2, 1]), 5);
    assert_eq!(flat(layout!((2,3):(1,2))).to_string(), "6:1");
}

#[test]
fn constants_of_any_integer_type_stand_in_braces() {
    mod sizes {
        pub(super) const ROWS: usize = 4;
    }
    const STEP: i8 = -2;
    const S: usize = 3;
    assert_eq!(layout!((sizes::ROWS, { 2_u64 + 1 }):({ STEP }, -S)).to_string(), "(4,3):(-2,-3)");
    assert_eq!(layout!(S<S,S,S> o { 4 * 2 } o 8:2 o 4:1).to_string(), "Sw<3,3,3> o 8 o 4:2");
}

#[test]
fn it_works_inside_macro_rules() {
    macro_rules! tile {
        ($rows:expr, $columns:literal, $step:expr, $base:ty, $value:expr, $($rest:tt)*) => {
            layout!(make_layout(($rows, $columns):($step, 1), $base, &$value, $($rest)*))
        };
    }
    const N: usize = 2;
    layout! { type Base = 3:100; }
    let value = layout!(2:1000);
    assert_eq!(
        tile!(N * 2, 8, -8, Base, value, 5:0).to_string(),
        "((4,8),3,2,5):((-8,1),100,1000,0)"
    );
}

#[test]
fn a_string_can_name_rust_items() {
    layout! { type Rows = (4,8):(8,1); }
    let rows: usize = 5;
    assert_eq!(layout!("Rows ∘ 4:1").to_string(), "4:8");
    assert_eq!(layout!("(?rows,2):(1,?rows)").unwrap().to_string(), "(5,2):(1,5)");
    assert_eq!(layout!("(?,2):(1,?)").to_string(), "(?,2):(1,?)");
}

#[test]
fn the_most_leaves_fit() {
    const TWO: usize = 2;
    let written = layout!((
        2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
        2, 2
    ));
    let named = layout!(row_major((
        2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
        2, TWO
    )));
    assert_eq!((written.rank(), written.at_index(12345)), (32, 12345));
    assert_eq!(named.at_index(12345), 12345_u32.reverse_bits() as usize);
}
