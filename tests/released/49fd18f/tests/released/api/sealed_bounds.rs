//! Items whose signatures have bounds or types that users cannot name, used on concrete types.

use std::ops::{Add, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, Sub};

use layout_dsl::atoms::{self, Copier, Mma, RS, SS, Saturate, Scaled, Sparse, StaticCopy, StaticMma, TS, TwoCtas};
use layout_dsl::math::options::*;
use layout_dsl::numeric::space::Gmem;
use layout_dsl::numeric::*;
use layout_dsl::tensor::derived::*;
use layout_dsl::tensor::{AnyTiler, Plain, Selector, Shared, TensorMut, TensorRef, TileShape, Tiles};
use layout_dsl::typenum::{U2, U32};
use layout_dsl::view::TensorView;
use layout_dsl::{AnyLayout, ComposedLayout, Error, Layout, Mixed, SizedLayout, Static, StaticLayout, Swizzle};

use super::{Auto, Matrix, Ragged, SomeCopy, SomeMma};

// Static and mixed layouts.

fn any_static<S>(this: Static<S>) -> impl Copy { this }
fn any_mixed<N>(this: Mixed<N>) {}
fn wrappers(fixed: Matrix, mixed: Ragged) { any_static(fixed); any_mixed(mixed); }
fn counts(this: Matrix) -> impl SizedLayout<Size = U32, Rank = U2> { this }

type Twice = ComposedLayout<Swizzle, Layout>;
each!(ComposedLayout<Layout, Layout>, ComposedLayout<Twice, Layout>, ComposedLayout<Swizzle, Twice> {
    fn signed_at(this: &This) -> i64 { this.signed_at([1, 2]) }
    fn composition(this: &This, right: &Layout) -> Result<This, Error> { this.composition(right) }
});

// Atoms.

fn mma(this: SomeMma) -> impl StaticMma<A = Float16, B = Float16, C = f32> { let _: Mma<_> = this; this }
fn copy(this: SomeCopy) -> impl StaticCopy { let _: Copier<_> = this; this }

each!(atoms::Wgmma<64, 200, 16, f32, BFloat16, BFloat16, RS>,
      atoms::Wgmma<64, 8, 32, i32, i8, u8, (SS, Saturate)>,
      atoms::Wgmma<64, 64, 32, f32, Float16, Float16, (SS, Sparse)>,
      atoms::Tcgen05<128, 64, 16, f32, Float16, Float16, TS>,
      atoms::Tcgen05<128, 128, 32, f32, Float8E4M3FN, Float8E4M3FN, (Scaled<Float8E8M0FNU, 32>, SS)>,
      atoms::Tcgen05<256, 96, 32, f32, Float8E4M3FN, Float8E4M3FN, (TwoCtas, SS)> {
    const fn new() -> impl StaticMma { This::new() }
});

each!(atoms::Layout_K_INTER_Atom<Float16>, atoms::Layout_K_SW32_Atom<Float16>, atoms::Layout_K_SW64_Atom<u8>,
      atoms::Layout_K_SW128_Atom<f32>, atoms::Layout_MN_INTER_Atom<Float16>, atoms::Layout_MN_SW32_Atom<Float16>,
      atoms::Layout_MN_SW64_Atom<u8>, atoms::Layout_MN_SW128_Atom<f32>, atoms::Layout_MN_SW128_32B_Atom<f32> {
    const fn new() -> impl StaticLayout { This::new() }
});

// Tensors. A part is static if both operands are, and otherwise has a `Layout`, a part of a mixed tensor too.

type Block = TileShape<2, 4>;
type All = RangeFull;

each!(SliceLayout<Matrix, (usize, All)>, TileLayout<Matrix, Block>, TileLayout<Matrix, Block, (usize, All)>,
      OuterLayout<Matrix, Block>, OuterLayout<Matrix, Block, [usize; 2]>, PartitionLayout<Matrix, Matrix>,
      DividedLayout<Matrix, Block>, CompositionLayout<Matrix, Matrix>, RecastLayout<Matrix, u8, u16> {
    const fn new() -> impl StaticLayout { This::new() }
});

each!(Ragged, Layout {
    each!(SliceLayout<Operand, (usize, All)>, TileLayout<Operand, Block>, TileLayout<Matrix, Operand>,
          OuterLayout<Operand, Block>, PartitionLayout<Operand, Matrix>, PartitionLayout<Matrix, Operand>,
          DividedLayout<Operand, Block>, CompositionLayout<Operand, Matrix>, CompositionLayout<Matrix, Operand>,
          RecastLayout<Operand, u8, u16>, TileLayout<Matrix, [usize; 2]> {
        fn run_time(this: This) -> Layout { this }
    });
    type Operand = This;
});

fn tiles<'a, L: AnyLayout, T: AnyTiler>(this: Tiles<Shared<'a, u8>, L, T>)
        -> impl Iterator<Item = TensorRef<'a, u8, TileLayout<L, T>>> {
    this
}
each!(Tiles<Shared<'static, u8>, Matrix, Block>, Tiles<Shared<'static, u8>, Ragged, Block> {
    fn traits(this: This) -> impl Auto { this }
});

each!(TileShape<2>, TileShape<2, 4>, TileShape<2, 4, 8>, TileShape<2, 4, 8, 16> {
    fn tiler(this: This) -> impl AnyTiler { this }
});

each!((usize,), (All,), (usize, All), (All, usize, All), (usize, All, usize, All), (All, All, All, All, usize),
      (All, All, All, All, All, usize), (All, All, All, All, All, All, usize),
      (All, All, All, All, All, All, All, usize) {
    fn selector(this: This) -> impl Selector { this }
});

fn shorter<'a, 'b: 'a, L>(shared: TensorRef<'b, u8, L>, unique: TensorMut<'b, u8, L>, view: TensorView<'b>)
        -> (TensorRef<'a, u8, L>, TensorMut<'a, u8, L>, TensorView<'a>) {
    (shared, unique, view)
}

// The one trait that users can implement.
#[derive(Clone, Copy)]
#[repr(C)]
struct Pixel([u8; 4]);
// SAFETY: it has no padding, and any bits will do.
unsafe impl Plain for Pixel {}

// Numbers.

const fn vectors() -> (Vector<u8, Shape1<2>>, Vector<u8, Shape2<1, 2>>, Vector<u8, Shape3<1, 1, 2>>) {
    (Vector::new([1_u8, 2]), Vector::new([[1_u8, 2]]), Vector::new([[[1_u8, 2]]]))
}

type Global = Pointer<f32, Gmem>;
each!(i32, i64, isize, u32, u64, usize {
    fn moved(this: Global) -> impl Add<This, Output = Global> + Sub<This, Output = Global> { this }
    fn lane_1(this: This) -> impl LaneIndex<Shape1<4>> + LaneRanges<Shape1<4>> { this }
    fn lane_2(this: [This; 2]) -> impl LaneIndex<Shape2<4, 4>> { this }
    fn lane_3(this: [This; 3]) -> impl LaneIndex<Shape3<4, 4, 4>> { this }
    fn ranges_1(this: Range<This>) -> impl LaneRanges<Shape1<4>> { this }
    fn ranges_2(this: (RangeFrom<This>, All)) -> impl LaneRanges<Shape2<4, 4>> { this }
    fn ranges_3(this: (RangeTo<This>, This, RangeInclusive<This>)) -> impl LaneRanges<Shape3<4, 4, 4>> { this }
});

each!(Float16, BFloat16, u16, i16 { fn width(this: This) -> impl SameWidth<u16> + SameWidth<Float16> { this } });
each!(TFloat32, f32, u32, i32 { fn width(this: This) -> impl SameWidth<u32> + SameWidth<f32> { this } });
each!(f64, u64, i64 { fn width(this: This) -> impl SameWidth<u64> + SameWidth<f64> { this } });
each!(Float8E4M3FN, Float8E5M2, Float4E2M1FNx2, u8, i8 { fn width(this: This) -> impl SameWidth<u8> { this } });
each!(Float4E2M1FN, Int4, Uint4 { fn width(this: This) -> impl SameWidth<Uint4> { this } });

// Options of math functions.

each!(Option<Ftz>, (RoundingMode, Ftz), (Option<RoundingMode>, Option<Ftz>) {
    fn options(this: This) -> impl Options + ForArithmetic + ForDiv + ForSqrt { this }
});
each!((Approx, Ftz), (Approx, RoundingMode, Ftz) { fn options(this: This) -> impl Options + ForDiv + ForSqrt { this } });
each!((Full, Ftz), (Approx, Full, RoundingMode, Ftz) { fn options(this: This) -> impl Options + ForDiv { this } });
each!(Option<Ftz>, (PropagateNan, Ftz) { fn options(this: This) -> impl Options + ForMinMax + ForClamp { this } });
each!(Option<Fastmath> { fn options(this: This) -> impl Options + ForSin + ForTanh + ForAbs + ForOthers { this } });
