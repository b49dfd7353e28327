use layout_dsl::typenum::{self, Unsigned};
use layout_dsl::{Layout, SizedLayout, StaticLayout, layout};
use static_assertions::{assert_type_eq_all, assert_type_ne_all};

const BM: usize = 128;
const PARSED: Layout = layout_dsl::unwrap!(Layout::flat(&[3, 2], &[2, 1]));

trait Stage {
    type Tile: StaticLayout;
    const COUNT: usize;
}

layout! {
    /// Attributes and doc comments pass through.
    pub(crate) type Atom = Sw<3,3,3> o (8,64):(64,1);
    type Smem = tile_to_shape(Atom, (BM, 64));
    type Stages = tile_to_shape(Atom, (BM, 64, 3));
    type Rows<const M: usize, const N: usize = 8> = (M,N):(N,1);
    type Padded<const M: usize, const PAD: i8> = (M,M):({ M as i64 + PAD as i64 },1);
    type Transposed<L> = select(L, 1, 0);
    type Pipeline<S> where S: Stage = logical_product(S::Tile, { S::COUNT });
    type Nested = coalesce(Transposed<Rows<4, { 4 + 4 }>>);
    type FromValue = select(&PARSED, 1, 0);
    #[cfg(any())]
    type Absent = composition(Missing, 3:3);
}

#[test]
fn declared_layouts_have_constants() {
    assert_eq!(Smem::new().to_string(), "Sw<3,3,3> o 0 o ((8,16),(64,1)):((64,512),(1,0))");
    assert_eq!((Smem::SIZE, Smem::COSIZE, Smem::RANK, size_of::<Smem>()), (8192, 8192, 2, 0));
    assert_eq!(const { Smem::new().at([9, 17]) }, 601);
    assert_eq!(Nested::new(), layout!(32:1));
    assert_eq!(FromValue::new(), layout!((2,3):(1,2)));
}

#[test]
fn declarations_take_generic_parameters() {
    struct Double;
    impl Stage for Double {
        type Tile = Rows<2, 2>;
        const COUNT: usize = 2;
    }
    assert_eq!(Rows::<4>::new().to_string(), "(4,8):(8,1)");
    assert_eq!(Padded::<32, 1>::new().to_string(), "(32,32):(33,1)");
    assert_eq!(Pipeline::<Double>::new().to_string(), "((2,2),2):((2,1),4)");
}

assert_type_eq_all!(<Smem as SizedLayout>::Size, typenum::U8192);
assert_type_eq_all!(<Stages as SizedLayout>::Size, <layout!(24576:1) as SizedLayout>::Size, typenum::Prod<typenum::U3, typenum::U8192>);
assert_type_eq_all!(<Stages as SizedLayout>::Rank, typenum::U3);
assert_type_eq_all!(<layout!(()) as SizedLayout>::Rank, typenum::U0);

#[test]
#[deny(dead_code)]
fn a_name_means_the_same_in_its_own_macro_call_as_in_another() {
    layout! {
        type Matrix = (8,6):(6,1);
        type OnlyNamedHere = 4:2;
        type Together = zipped_divide(Matrix, <OnlyNamedHere, 3>);
        type Chained = select(Together, 1, 0);
    }
    layout! { type Apart = select(zipped_divide(Matrix, <4:2, 3>), 1, 0); }
    assert_eq!(Chained::LAYOUT, Apart::LAYOUT);
    assert_type_eq_all!(<Chained as SizedLayout>::Size, <Apart as SizedLayout>::Size, typenum::U48);
    assert_eq!(Together::new(), layout!(((4,3),(2,2)):((12,1),(6,3))));
    assert_type_ne_all!(Together, layout!(((4,3),(2,2)):((12,1),(6,3))));
}

#[test]
fn a_name_is_not_taken_for_a_declaration_that_it_does_not_mean() {
    layout! {
        #[cfg(any())]
        type Atom = 2:1;
        type Outer = coalesce(Atom);
        type L = 3:1;
        type Shadowed<L> = coalesce(L);
    }
    assert_eq!((Outer::SIZE, Shadowed::<Atom>::SIZE, L::SIZE), (512, 512, 3));
}

#[test]
fn a_header_may_come_in_fragments() {
    macro_rules! declare {
        ($(#[$attribute:meta])* $visibility:vis $name:ident, $bound:path, $integer:ty, $default:expr) => {
            layout! {
                $(#[$attribute])*
                $visibility type $name<L: $bound + Copy = Rows<2, 4>, const N: $integer = $default,>
                where L: Send, = logical_product(L, { N });
            }
        };
    }
    declare!(#[cfg(any())] pub Repeated, Missing, u8, 1);
    declare!(
        #[doc = "Kept."]
        Repeated,
        StaticLayout,
        u8,
        3
    );
    declare!(pub(self) r#Twice, StaticLayout, usize, 2);
    assert_eq!((<Repeated>::SIZE, Repeated::<Atom, 2>::SIZE, <Twice>::SIZE), (24, 1024, 16));
}

#[test]
fn literals_are_read_as_rust_reads_them() {
    assert_eq!(
        layout!((0x1F, 0o10, 0b11):(1_000, 2usize, -0xEi64)),
        layout!((31,8,3):(1000,2,-14))
    );
    assert_eq!(
        layout!(
            "(4,\t8)\x3a\n\u{28}1,\
        4)"
        ),
        layout!(r#"(4,8):(1,4)"#)
    );
    assert_eq!(layout!("(?in,2):(2,1)").to_string(), "(?in,2):(2,1)");
}

#[test]
fn sizes_are_types_at_any_magnitude() {
    layout! { type Huge = (BM, 1099511627776); }
    assert_eq!(<layout!((1000003, 999999937)) as SizedLayout>::Size::U64, 1000003 * 999999937);
    assert_eq!(Huge::SIZE, 1 << 47);
}

#[test]
fn a_declared_tiler_and_a_regrouped_shape_tile_mode_by_mode() {
    const BN: usize = 64;
    layout! {
        type Matrix = (256,256):(256,1);
        type Block = <128,{BN}>;
        type Square<const T: usize> = <{T},{T}>;
        type Tiles = zipped_divide(Matrix, Block);
    }
    let expected = layout!(((128,64),(2,4)):((256,1),(32768,64)));
    assert_eq!(Tiles::new(), expected);
    assert_eq!(layout!(zipped_divide(Matrix, select(append((128, 32), BN), 0, 2))), expected);
    assert_eq!(layout!(Matrix o Square<4>), layout!((4,4):(256,1)));

    let data = Vec::from_iter(0..65536);
    let tensor = layout_dsl::tensor::Tensor::new(&data, Matrix::new()).unwrap();
    assert_eq!(tensor.local_tile(Block::new(), [1, 2]).unwrap()[[0, 0]], expected.at([0, 5]));
}

#[test]
fn a_chain_of_results_unwraps_in_a_constant() {
    const THREADS: Layout = layout_dsl::unwrap!(Layout::flat(&[16, 8], &[8, 1]),);
    const VALUES: Layout = layout_dsl::unwrap!(Layout::flat(&[1, 8], &[0, 1])?);
    const FIRST: usize = layout_dsl::unwrap!(
        Layout::thread_value(&THREADS, &VALUES)?.1.mode(0)?.try_at::<2>([1, 1])
    );
    assert_eq!(FIRST, 129);
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "overflow")]
fn a_signed_offset_does_not_wrap_its_index() {
    let _ = layout!(4:1).signed_at_index(std::hint::black_box(usize::MAX));
}

/// One call that declares each name from the next.
macro_rules! forward {
    ([$($done:tt)*] $last:ident) => { layout! { $($done)* type $last = (4,8):(8,1); } };
    ([$($done:tt)*] $first:ident $next:ident $($rest:ident)*) => {
        forward!([$($done)* type $first = select($next, 1, 0);] $next $($rest)*);
    };
}

#[test]
fn a_chain_that_names_later_declarations_of_its_call_has_no_limit() {
    forward! { []
        F0 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19
        F20 F21 F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35 F36 F37 F38 F39
        F40 F41 F42 F43 F44 F45 F46 F47 F48 F49 F50 F51 F52 F53 F54 F55 F56 F57 F58 F59
        F60 F61 F62 F63 F64 F65 F66 F67 F68 F69 F70 F71 F72 F73 F74 F75 F76 F77 F78 F79
        F80 F81 F82 F83 F84 F85 F86 F87 F88 F89 F90 F91 F92 F93 F94 F95 F96 F97 F98 F99
    }
    assert_eq!(F0::new().to_string(), "(8,4):(1,8)");
}
