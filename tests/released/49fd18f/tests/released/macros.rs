//! Each form of the macros, and what users can rely on of their results.

#![forbid(unsafe_code)]

use std::hash::Hash;

use layout_dsl::tensor::{Tensor, TensorRef, TileShape};
use layout_dsl::typenum::{U2, U3, U8192};
use layout_dsl::{
    AnyLayout, Error, ErrorKind, IntTuple, Layout, Mixed, SizedLayout, Static, StaticLayout, Swizzle, SymbolicLayout,
    Tiler, assert_bijective, assert_conflict_free, assert_functionally_equal, assert_injective, assert_vectorizable,
    layout, offsets, unwrap,
};

const BM: usize = 128;
const COMPUTED: Layout = unwrap!(Layout::flat(&[3, 2], &[2, 1]));

trait Stage {
    type Tile: StaticLayout;
    const COUNT: usize;
}

struct Double;

impl Stage for Double {
    type Tile = Rows<2, 2>;
    const COUNT: usize = 2;
}

layout! {
    /// Attributes and doc comments pass through.
    pub(crate) type Atom = Sw<3,3,3> o (8,64):(64,1);
    type Smem = tile_to_shape(Atom, (BM, 64));
    type Rows<const M: usize, const N: usize = 8> = (M,N):(N,1);
    type Padded<const M: usize, const PAD: i8> = (M,M):({ M as i64 + PAD as i64 },1);
    type Transposed<L> = select(L, 1, 0);
    type Pipeline<S> where S: Stage = logical_product(S::Tile, { S::COUNT });
    type Nested = coalesce(Transposed<Rows<4, { 4 + 4 }>>);
    type FromValue = select(&COMPUTED, 1, 0);
    type Block = <2,{ BM / 32 }>;
    type Square<const T: usize> = <{T},{T}>;
    type Small = (4,8):(8,1);
    type Matrix = (?m,?n):(?ld,1);
    type Tiled = zipped_divide((?m,?n):(?n,1), <128,64>);
    type Ldmatrix = ((16,2),(8,8,4)):((1,1024),(128,16,2048));
    #[cfg(any())]
    type Absent = composition(Missing, 3:3);
}

assert_conflict_free!(Smem, Ldmatrix, 16, 128, nvidia);
assert_vectorizable!(64:1, 16, 128);
assert_vectorizable!(Smem, 16, 128, Ldmatrix);
assert_injective!((4,8):(9,1));
assert_bijective!(Smem);
assert_functionally_equal!(Nested, (4,8):(1,4));

/// The text of a value that must be a `Static`.
fn fixed<S>(layout: Static<S>) -> String
where
    Static<S>: StaticLayout + Copy + Default + Eq + Hash + Send + Sync + Unpin,
{
    assert_eq!(size_of_val(&layout), 0);
    layout.to_string()
}

/// The text of a value that must be a `Mixed`.
fn mixed<N>(layout: Result<Mixed<N>, Error>) -> String
where
    Mixed<N>: AnyLayout + Copy + Eq + Hash + Send + Sync + Unpin,
{
    layout.unwrap().to_string()
}

/// The text of a value that must be a `Layout`.
fn run_time(layout: Result<Layout, Error>) -> String {
    layout.unwrap().to_string()
}

#[test]
fn equal_written_out_layouts_are_one_type() {
    let _: [layout!(12:1); 3] = [layout!(12:1), layout!(coalesce((2,(1,6)):(1,(6,2)))), layout!("_12 : _1")];
    let _: [Small; 3] = [layout!((4,8):(8,1)), layout!(row_major((4, 8))), layout!(make_layout(4:8, 8:1))];
    let _: [layout!((4, 8)); 2] = [layout!((_4,_8,):(_1,_4,)), layout!("Layout<Shape<_4,_8>, Stride<_1,_4>>")];
    let _: [Atom; 1] = [layout!("Swizzle(3,3,3) ∘ 0 ∘ (8,64):(64,1)")];

    // Different ones are different types, or these would overlap.
    trait Distinct {}
    impl Distinct for layout!(4:1) {}
    impl Distinct for layout!((4):(1)) {}
    impl Distinct for Smem {}
}

#[test]
fn declarations() {
    assert_eq!(fixed(Smem::new()), "Sw<3,3,3> o 0 o ((8,16),(64,1)):((64,512),(1,0))");
    assert_eq!(fixed(Rows::<4>::new()), "(4,8):(8,1)");
    assert_eq!(fixed(Padded::<32, 1>::new()), "(32,32):(33,1)");
    assert_eq!(fixed(Pipeline::<Double>::new()), "((2,2),2):((2,1),4)");
    assert_eq!(fixed(Nested::default()), "32:1");
    assert_eq!(fixed(FromValue::new()), "(2,3):(1,2)");
    let _: (TileShape<2, 4>, TileShape<3, 3>) = (Block::new(), Square::<3>::new());

    fn counts<L: SizedLayout<Size = Size, Rank = Rank>, Size, Rank>() {}
    counts::<Smem, U8192, U2>();
    counts::<layout!((1,3,1)), U3, U3>();
}

#[test]
fn constants() {
    const WRITTEN: layout!((4,8):(1,4)) = layout!((4,8):(1,4));
    const SMALL: Small = Small::new();
    const OFFSETS: [usize; 3] = [WRITTEN.at([2, 3]), Smem::new().at([9, 17]), layout!(select(&SMALL, 1, 0)).at([1, 2])];
    assert_eq!(OFFSETS, [14, 601, 17]);

    const LENGTH: [u8; layout!(size((4,8):(1,4)))] = [0; Small::SIZE];
    const COUNTS: [usize; 4] = [layout!(cosize(Smem)), layout!(size(Smem, 1)), layout!(depth(Smem)), Smem::RANK];
    const OFFSET: usize = layout!(crd2idx((2,3), (4,8):(1,4)));
    const SAME: bool = layout!(compatible((4, 8), shape(Small)));
    const TUPLES: [IntTuple; 2] = [layout!(idx2crd(13, shape(Small))), layout!(crd2idx(1, Small))];
    const TILER: Tiler = layout!(<4:2, _, 8>);
    const SWIZZLE: Swizzle = layout!(swizzle_of(Smem));
    assert_eq!((COUNTS, OFFSET, SAME, layout!(crd2idx(3, 4:-2))), ([8192, 64, 2, 2], 14, true, -6));
    assert_eq!(format!("{} {} {TILER} {SWIZZLE}", TUPLES[0], TUPLES[1]), "(1,3) 8 <4:2,_,8> Sw<3,3,3>");

    const CHAINED: usize = unwrap!(COMPUTED.select(&[1, 0])?.mode(1)?.try_at_index(2));
    assert_eq!(CHAINED, 4);
}

#[test]
fn tables() {
    const fn evens<const N: usize>() -> [u8; N] {
        offsets!([u8; N], N:2)
    }
    static TABLE: [u16; Smem::SIZE] = offsets!(u16, Smem);
    assert_eq!((TABLE[1], TABLE[8191], evens::<3>()), (72, 8135, [0, 2, 4]));
    assert_eq!(offsets!(i8, (2,2):(-128,127)), [0_i8, -128, 127, -1]);
    assert_eq!(offsets!(usize, get(Smem, 0, 0) o 3:1), [0_usize, 72, 144]);
}

#[test]
fn operands_known_while_compiling_give_a_static_layout() {
    mod sizes {
        pub(super) const ROWS: usize = 4;
    }
    struct Kernel {
        tile: Small,
    }
    const STEP: i8 = -2;
    let (kernel, value) = (Kernel { tile: Small::new() }, layout!(2:9));
    let borrowed = &kernel.tile;
    assert_eq!(fixed(layout!((sizes::ROWS, { 2_u64 + 1 }):({ STEP }, -BM))), "(4,3):(-2,-128)");
    assert_eq!(fixed(layout!(Sw<3,3,3> o { 4 * 2 } o 8:2 o 4:1)), "Sw<3,3,3> o 8 o 4:2");
    assert_eq!(fixed(layout!(&kernel.tile o (4:1))), "4:8");
    assert_eq!(fixed(layout!(zipped_divide(&borrowed, Block))), "((2,4),(2,2)):((8,1),(16,4))");
    assert_eq!(fixed(layout!(Small o Square<2>)), "(2,2):(8,1)");
    assert_eq!(fixed(layout!("Small ∘ 4:1")), "4:8");

    macro_rules! tile {
        ($rows:expr, $columns:literal, $base:ty, $value:expr, $($rest:tt)*) => {
            layout!(make_layout(($rows, $columns):(-8, 1), $base, &$value, $($rest)*))
        };
    }
    assert_eq!(fixed(tile!(BM / 32, 8, Nested, value, 5:0)), "((4,8),32,2,5):((-8,1),1,9,0)");
}

#[test]
fn generic_functions() {
    fn grid<S: Stage, const N: usize>() -> impl StaticLayout {
        layout!(blocked_product(<S as Stage>::Tile, (N, size(S::Tile))))
    }
    fn transposed<L: StaticLayout>(layout: L) -> impl StaticLayout {
        layout!(assert_injective(L));
        layout!(select(&layout, 1, 0))
    }
    fn declared<L: StaticLayout>() -> Transposed<L> {
        Transposed::<L>::new()
    }
    fn flat(layout: impl AnyLayout) -> Result<Layout, Error> {
        layout!(coalesce(&layout))
    }
    assert_eq!(grid::<Double, 3>().to_string(), "((2,3),(2,4)):((2,4),(1,12))");
    assert_eq!(transposed(Small::new()).to_string(), fixed(declared::<Small>()));
    assert_eq!(run_time(flat(layout!((2,3):(1,2)))), "6:1");
}

#[test]
fn run_time_integers_give_a_mixed_layout() {
    let (m, n, ld, narrow): (usize, usize, usize, i16) = (1000, 300, 304, -3);
    let matrix: Matrix = layout!((?m,?n):(?ld,1)).unwrap();
    let tiles: Tiled = layout!(zipped_divide((?m,?n):(?n,1), <128,64>)).unwrap();
    assert_eq!((size_of::<Matrix>(), matrix.at([2, 3])), (3 * size_of::<usize>(), 611));
    assert_eq!(tiles.to_string(), "((128,64),(8,5)):((300,1),(38400,64))");
    assert_eq!(mixed(layout!((?(m / 10),2):(?narrow,-?ld))), "(100,2):(-3,-304)");
    assert_eq!(mixed(layout!("(?n,2):(1,?n)")), "(300,2):(1,300)");
    assert_eq!(mixed(layout!(select(&matrix, 1, 0))), "(300,1000):(1,304)");
    assert_eq!(mixed(layout!(coalesce((4,?m):(1,9)))), "(4,1000):(1,9)");
    assert_eq!(mixed(layout!(make_identity_layout((?m,?n)))), "(1000,300):(1@0,1@1)");

    fn static_size<L: AnyLayout>(_: L) -> Option<usize> {
        L::STATIC_SIZE
    }
    assert_eq!((static_size(layout!(get(&tiles, 0)).unwrap()), static_size(tiles)), (Some(8192), None));
    let size: Result<usize, Error> = layout!(size(&matrix));
    assert_eq!(size, Ok(300_000));
    assert_eq!(layout!((?narrow,4)).unwrap_err().kind(), ErrorKind::BadExtent { extent: -3 });
    let _: SymbolicLayout = layout!("(?,2):(1,?)");
}

#[test]
fn a_run_time_layout_gives_a_run_time_layout() {
    let (parsed, n): (Layout, usize) = ("(4,8):(8,1)".parse().unwrap(), 2);
    assert_eq!(run_time(layout!(coalesce(select(&parsed, 1, 0)))), "32:1");
    assert_eq!(run_time(layout!(&parsed o ?n:1)), "2:8");
    let answers: (Result<usize, Error>, Result<bool, Error>) = (layout!(size(&parsed, 1)), layout!(is_bijective(&parsed)));
    assert_eq!(answers, (Ok(8), Ok(true)));
}

#[test]
fn parts_of_a_static_tensor_are_static_and_those_of_a_mixed_one_have_a_layout() {
    let (data, m): (Vec<u16>, usize) = ((0..32).collect(), 4);
    let threads = layout!((2,2):(2,1));

    let tensor = Tensor::new(&data, Small::new()).unwrap();
    assert_eq!(fixed(*tensor.slice((1, ..)).unwrap().layout()), "(8):(1)");
    assert_eq!(fixed(*tensor.local_tile(Block::new(), [1, 1]).unwrap().layout()), "(2,4):(8,1)");
    assert_eq!(fixed(*tensor.local_partition(threads, 3).unwrap().layout()), "(2,4):(16,2)");

    let tensor = Tensor::new(&data, layout!((?m,8):(8,1)).unwrap()).unwrap();
    let parts: [TensorRef<'_, u16, Layout>; 7] = [
        tensor.slice((1, ..)).unwrap(),
        tensor.local_tile(Block::new(), [1, 1]).unwrap(),
        tensor.outer_partition(Block::new(), [1, 1]).unwrap(),
        tensor.local_partition(threads, 3).unwrap(),
        tensor.composition(threads).unwrap(),
        tensor.zipped_divide(Block::new()).unwrap(),
        tensor.tiles(Block::new()).unwrap().last().unwrap(),
    ];
    assert_eq!(parts.map(|part| part[1]), [9, 28, 25, 25, 16, 8, 28]);
    let _: TensorRef<'_, u32, Layout> = Tensor::new(&[0_i32; 32], *tensor.layout()).unwrap().recast().unwrap();
}
