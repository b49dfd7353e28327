//! The module `tensor`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::{Add, Index, IndexMut, Mul, RangeBounds};
use std::panic::{RefUnwindSafe, UnwindSafe};
use layout_dsl::{AnyLayout, Coord, Error, IntTuple, Layout, tensor};
use layout_dsl::tensor::{AnyTiler, Borrowed, Chunks, CoordTensor, Coordinate, IntoStorage, Iter, IterMut, Owned, Plain,
    Selector, Shared, Storage, StorageMut, Tensor, TensorError, TensorMut, TensorRef, TileShape, Tiles, Unique};
use layout_dsl::tensor::derived::{CompositionLayout, DividedLayout, OuterLayout, PartitionLayout, RecastLayout,
    SliceLayout, TileLayout};
use crate::api::Auto;

fn alias<'a, T, L>(this: TensorMut<'a, T, L>) -> Tensor<Unique<'a, T>, L> { this }
fn alias_2<'a, T, L>(this: TensorRef<'a, T, L>) -> Tensor<Shared<'a, T>, L> { this }
fn gemm<T, A, B, C, LA, LB, LC>(a: &Tensor<A, LA>, b: &Tensor<B, LB>, c: &mut Tensor<C, LC>)
        -> Result<(), TensorError> where T: Copy + Add<Output = T> + Mul<Output = T>,
        A: Storage<Element: Copy + Into<T>>, B: Storage<Element: Copy + Into<T>>, C: StorageMut<Element = T>,
        LA: AnyLayout, LB: AnyLayout, LC: AnyLayout {
    tensor::gemm::<T, A, B, C, LA, LB, LC>(a, b, c)
}

// Tensor
const _: () = {
    fn defaults<S>(this: Tensor<S>) -> Tensor<S, Layout> { this }
    fn fill<T, S: StorageMut<Element = T>, L: AnyLayout>(this: &mut Tensor<S, L>, value: T) -> () where T: Clone {
        this.fill(value)
    }
    fn clear<T, S: StorageMut<Element = T>, L: AnyLayout>(this: &mut Tensor<S, L>) -> () where T: Clone + Default {
        this.clear()
    }
    fn zip_with<T, S: StorageMut<Element = T>, L: AnyLayout, R: Storage, M: AnyLayout>(this: &mut Tensor<S, L>,
            source: &Tensor<R, M>, f: impl FnMut(&mut T, &R::Element)) -> Result<(), TensorError> {
        this.zip_with::<R, M>(source, f)
    }
    fn axpby<T, S: StorageMut<Element = T>, L: AnyLayout, R, M>(this: &mut Tensor<S, L>, alpha: T, x: &Tensor<R, M>,
            beta: T) -> Result<(), TensorError> where T: Copy + Default + PartialEq + Add<Output = T>
            + Mul<Output = T>, R: Storage<Element = T>, M: AnyLayout {
        this.axpby::<R, M>(alpha, x, beta)
    }
    fn reduce_from<T, S: StorageMut<Element = T>, L: AnyLayout, R: Storage, M: AnyLayout>(this: &mut Tensor<S, L>,
            source: &Tensor<R, M>, f: impl FnMut(&mut T, &R::Element)) -> Result<(), TensorError> {
        this.reduce_from::<R, M>(source, f)
    }
    fn filled<T: Clone, L: AnyLayout>(layout: L, value: T) -> Result<Tensor<Vec<T>, L>, TensorError> {
        <Tensor<Vec<T>, L>>::filled(layout, value)
    }
    fn zeros<T: Clone, L: AnyLayout>(layout: L) -> Result<Tensor<Vec<T>, L>, TensorError> where T: Default {
        <Tensor<Vec<T>, L>>::zeros(layout)
    }
    fn new<S: Storage, L: AnyLayout, D: IntoStorage<Storage = S>>(data: D, layout: L)
            -> Result<Tensor<S, L>, TensorError> {
        <Tensor<S, L>>::new::<D>(data, layout)
    }
    fn with_offset<S: Storage, L: AnyLayout, D: IntoStorage<Storage = S>>(data: D, layout: L, offset: usize)
            -> Result<Tensor<S, L>, TensorError> {
        <Tensor<S, L>>::with_offset::<D>(data, layout, offset)
    }
    fn layout<S: Storage, L: AnyLayout>(this: &Tensor<S, L>) -> &L { this.layout() }
    fn offset<S: Storage, L: AnyLayout>(this: &Tensor<S, L>) -> i64 { this.offset() }
    fn size<S: Storage, L: AnyLayout>(this: &Tensor<S, L>) -> usize { this.size() }
    fn rank<S: Storage, L: AnyLayout>(this: &Tensor<S, L>) -> usize { this.rank() }
    fn shape<S: Storage, L: AnyLayout>(this: &Tensor<S, L>) -> IntTuple { this.shape() }
    fn extent<S: Storage, L: AnyLayout>(this: &Tensor<S, L>, mode: usize) -> Option<usize> { this.extent(mode) }
    fn position<S: Storage, L: AnyLayout>(this: &Tensor<S, L>, coordinate: impl Coordinate)
            -> Result<usize, TensorError> {
        this.position(coordinate)
    }
    fn view<S: Storage, L: AnyLayout>(this: &Tensor<S, L>) -> TensorRef<'_, S::Element, L> { this.view() }
    fn as_ptr<S: Storage, L: AnyLayout>(this: &Tensor<S, L>) -> *const S::Element { this.as_ptr() }
    fn view_mut<S: StorageMut, L: AnyLayout>(this: &mut Tensor<S, L>) -> TensorMut<'_, S::Element, L> {
        this.view_mut()
    }
    fn as_mut_ptr<S: StorageMut, L: AnyLayout>(this: &mut Tensor<S, L>) -> *mut S::Element { this.as_mut_ptr() }
    fn data<S: Owned, L>(this: &Tensor<S, L>) -> &[S::Element] { this.data() }
    fn data_mut<S: Owned, L>(this: &mut Tensor<S, L>) -> &mut [S::Element] { this.data_mut() }
    fn into_data<S: Owned, L>(this: Tensor<S, L>) -> S { this.into_data() }
    fn copy_from<S: StorageMut<Element: Copy>, L: AnyLayout, R, M>(this: &mut Tensor<S, L>, source: &Tensor<R, M>)
            -> Result<(), TensorError> where R: Storage<Element = S::Element>, M: AnyLayout {
        this.copy_from::<R, M>(source)
    }
    fn get<S: Storage, L: AnyLayout, C: Coordinate>(this: &Tensor<S, L>, coordinate: C) -> Option<&S::Element> {
        this.get::<C>(coordinate)
    }
    fn get_mut<S: StorageMut, L: AnyLayout, C: Coordinate>(this: &mut Tensor<S, L>, coordinate: C)
            -> Option<&mut S::Element> {
        this.get_mut::<C>(coordinate)
    }
    fn iter<S: Storage, L: AnyLayout>(this: &Tensor<S, L>) -> Iter<'_, S::Element, L> { this.iter() }
    fn to_vec<S: Storage, L: AnyLayout>(this: &Tensor<S, L>) -> Vec<S::Element> where S::Element: Clone {
        this.to_vec()
    }
    fn iter_mut<S: StorageMut, L: AnyLayout>(this: &mut Tensor<S, L>) -> IterMut<'_, S::Element, L> { this.iter_mut() }
    fn local_tile<S: Storage, L: AnyLayout, T: AnyTiler, P: Selector>(this: Tensor<S, L>, tiler: T, tile: P)
            -> Result<Tensor<S, TileLayout<L, T, P>>, TensorError> where S: Borrowed {
        this.local_tile::<T, P>(tiler, tile)
    }
    fn outer_partition<S: Storage, L: AnyLayout, T: AnyTiler, P: Selector>(this: Tensor<S, L>, tiler: T, place: P)
            -> Result<Tensor<S, OuterLayout<L, T, P>>, TensorError> where S: Borrowed {
        this.outer_partition::<T, P>(tiler, place)
    }
    fn local_partition<S: Storage, L: AnyLayout, M: AnyLayout>(this: Tensor<S, L>, threads: M, thread: usize)
            -> Result<Tensor<S, PartitionLayout<L, M>>, TensorError> where S: Borrowed {
        this.local_partition::<M>(threads, thread)
    }
    fn tiles<S: Storage, L: AnyLayout, T: AnyTiler>(this: Tensor<S, L>, tiler: T)
            -> Result<Tiles<S, L, T>, TensorError> where S: Borrowed {
        this.tiles::<T>(tiler)
    }
    fn zipped_divide<S: Storage, L: AnyLayout, T: AnyTiler>(this: Tensor<S, L>, tiler: T)
            -> Result<Tensor<S, DividedLayout<L, T>>, TensorError> where S: Borrowed {
        this.zipped_divide::<T>(tiler)
    }
    fn narrow<S: Storage, L: AnyLayout>(this: Tensor<S, L>, mode: usize, range: impl RangeBounds<usize>)
            -> Result<Tensor<S>, TensorError> where S: Borrowed {
        this.narrow(mode, range)
    }
    fn split_at<S: Storage, L: AnyLayout>(this: Tensor<S, L>, mode: usize, middle: usize)
            -> Result<(Tensor<S>, Tensor<S>), TensorError> where S: Borrowed {
        this.split_at(mode, middle)
    }
    fn chunks<S: Storage, L: AnyLayout, const RANK: usize>(this: Tensor<S, L>, extents: [usize; RANK])
            -> Result<Chunks<S, RANK>, TensorError> where S: Borrowed {
        this.chunks::<RANK>(extents)
    }
    fn recast<T: Plain, S: Storage<Element = T>, L: AnyLayout, U: Plain>(this: Tensor<S, L>)
            -> Result<Tensor<S::Of<U>, RecastLayout<L, T, U>>, TensorError> where S: Borrowed {
        this.recast::<U>()
    }
    fn slice<S: Storage, L: AnyLayout, P: Selector>(this: Tensor<S, L>, selector: P)
            -> Result<Tensor<S, SliceLayout<L, P>>, TensorError> where S: Borrowed {
        this.slice::<P>(selector)
    }
    fn slice_nested<S: Storage, L: AnyLayout>(this: Tensor<S, L>, coordinate: &Coord)
            -> Result<Tensor<S>, TensorError> where S: Borrowed {
        this.slice_nested(coordinate)
    }
    fn composition<S: Storage, L: AnyLayout, M: AnyLayout>(this: Tensor<S, L>, inner: M)
            -> Result<Tensor<S, CompositionLayout<L, M>>, TensorError> where S: Borrowed {
        this.composition::<M>(inner)
    }
    fn with_layout<S: Storage, L: AnyLayout, M: AnyLayout>(this: Tensor<S, L>, layout: M)
            -> Result<Tensor<S, M>, TensorError> where S: Borrowed {
        this.with_layout::<M>(layout)
    }
    fn select<S: Storage, L: AnyLayout>(this: Tensor<S, L>, modes: &[usize]) -> Result<Tensor<S>, TensorError>
            where S: Borrowed {
        this.select(modes)
    }
    fn group<S: Storage, L: AnyLayout>(this: Tensor<S, L>, begin: usize, end: usize) -> Result<Tensor<S>, TensorError>
            where S: Borrowed {
        this.group(begin, end)
    }
    fn flatten<S: Storage, L: AnyLayout>(this: Tensor<S, L>) -> Tensor<S> where S: Borrowed { this.flatten() }
    fn into_run_time<S: Storage, L: AnyLayout>(this: Tensor<S, L>) -> Tensor<S> where S: Borrowed {
        this.into_run_time()
    }
    fn traits<S: Clone, L: Clone>(this: Tensor<S, L>) -> impl Clone { this }
    fn traits_2<S: Copy, L: Copy>(this: Tensor<S, L>) -> impl Copy { this }
    fn traits_3<S: Storage, L: AnyLayout, R: Storage, M: AnyLayout>(this: Tensor<S, L>)
            -> impl PartialEq<Tensor<R, M>> where S::Element: PartialEq<R::Element> {
        this
    }
    fn traits_4<S: Storage<Element: Eq>, L: AnyLayout>(this: Tensor<S, L>) -> impl Eq { this }
    fn traits_5<S: Storage, L: AnyLayout, C: Coordinate>(this: Tensor<S, L>)
            -> impl Index<C, Output = <S as Storage>::Element> {
        this
    }
    fn traits_6<S: StorageMut, L: AnyLayout, C: Coordinate>(this: Tensor<S, L>) -> impl IndexMut<C> { this }
    fn traits_7<'a, S: Storage, L: AnyLayout>(this: &'a Tensor<S, L>)
            -> impl IntoIterator<Item = &'a <S as Storage>::Element, IntoIter = Iter<'a, <S as Storage>::Element, L>> {
        this
    }
    fn traits_8<'a, S: StorageMut, L: AnyLayout>(this: &'a mut Tensor<S, L>)
            -> impl IntoIterator<Item = &'a mut <S as Storage>::Element, IntoIter = IterMut<'a, <S as Storage>::Element, L>> {
        this
    }
    fn traits_9<'a, T, L: AnyLayout, D: ndarray::Dimension>(this: ndarray::ArrayView<'a, T, D>)
            -> impl TryFrom<Tensor<Shared<'a, T>, L>, Error = TensorError> {
        this
    }
    fn traits_10<'a, T, L: AnyLayout, D: ndarray::Dimension>(this: ndarray::ArrayViewMut<'a, T, D>)
            -> impl TryFrom<Tensor<Unique<'a, T>, L>, Error = TensorError> {
        this
    }
    fn traits_11<S: Storage<Element: Display>, L: AnyLayout>(this: Tensor<S, L>) -> impl Display { this }
    fn traits_12<S: Storage<Element: Debug>, L: AnyLayout>(this: Tensor<S, L>) -> impl Debug { this }
    fn traits_13<S, L>(this: Tensor<S, L>) -> impl Send where S: Send, L: Send { this }
    fn traits_14<S, L>(this: Tensor<S, L>) -> impl Sync where S: Sync, L: Sync { this }
    fn traits_15<S, L>(this: Tensor<S, L>) -> impl Unpin where S: Unpin, L: Unpin { this }
    fn traits_16<S, L>(this: Tensor<S, L>) -> impl UnwindSafe where S: UnwindSafe, L: UnwindSafe { this }
    fn traits_17<S, L>(this: Tensor<S, L>) -> impl RefUnwindSafe where S: RefUnwindSafe, L: RefUnwindSafe { this }
};

// Coordinate
const _: () = {
    fn bound<This: Coordinate>() {}
    fn traits<const RANK: usize>(this: [usize; RANK]) -> impl Coordinate { this }
};

// Selector
const _: () = {
    fn bound<This: Selector>() {}
    fn traits<const RANK: usize>(this: [usize; RANK]) -> impl Selector { this }
};

each!(TensorError {
    fn variants(this: This) {
        match this {
            This::PossibleOverlap | This::DifferentSwizzle | This::Swizzled => {}
            This::Layout(a) => { let _: Error = a; }
            This::ShortStorage { highest, len } => { let _: (i64, usize) = (highest, len); }
            This::BeforeStorage { lowest, offset } => { let _: (i64, i64) = (lowest, offset); }
            This::OutOfMemory { elements, bytes } => { let _: (usize, usize) = (elements, bytes); }
            This::Overlap { first, second } => { let _: (usize, usize) = (first, second); }
            This::OutOfRange { mode, index, extent } => { let _: (Option<usize>, usize, usize) = (mode, index, extent); }
            This::NegativeCoordinate { index } => { let _: i64 = index; }
            This::TooLarge { value } => { let _: usize = value; }
            This::RankMismatch { found, expected } => { let _: (usize, usize) = (found, expected); }
            This::NoSuchMode { mode, rank } => { let _: (usize, usize) = (mode, rank); }
            This::NoSuchThread { thread, threads } => { let _: (usize, usize) = (thread, threads); }
            This::RepeatedMode { mode } => { let _: usize = mode; }
            This::BadRange { mode, start, end, extent } => { let _: (usize, usize, usize, usize) = (mode, start, end, extent); }
            This::UnevenRange { mode, start, end } => { let _: (usize, usize, usize) = (mode, start, end); }
            This::Overhang { axis, reach, extent } => { let _: (usize, usize, usize) = (axis, reach, extent); }
            This::UnevenTiles { covered, size } => { let _: (usize, usize) = (covered, size); }
            This::SizeMismatch { source, destination } => { let _: (usize, usize) = (source, destination); }
            This::ExtentMismatch { mode, source, destination } => { let _: (usize, usize, usize) = (mode, source, destination); }
            This::WrongBounds { mode, extent, bound } => { let _: (usize, usize, usize) = (mode, extent, bound); }
            This::GemmExtents { dimension, operands, extents } => { let _: (char, [char; 2], [usize; 2]) = (dimension, operands, extents); }
            This::GemmRanks { a, b, c } => { let _: (usize, usize, usize) = (a, b, c); }
            This::DifferentLayout { index, old, new } => { let _: (usize, i64, i64) = (index, old, new); }
            This::PartialElement { run, needed } => { let _: (usize, usize) = (run, needed); }
            This::HugeElement { bytes } => { let _: usize = bytes; }
            This::Misaligned { excess, alignment } => { let _: (usize, usize) = (excess, alignment); }
            This::NestedMode { mode } => { let _: usize = mode; }
            This::Interleaved { stride, span } => { let _: (i64, i64) = (stride, span); }
            _ => {}
        }
    }
    const fn panic(this: &This) -> ! { this.panic() }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + std::error::Error
            + From<Error> + Auto {
        this
    }
});

// CoordTensor
const _: () = {
    fn identity<const RANK: usize>(extents: [usize; RANK]) -> Result<CoordTensor<RANK>, TensorError> {
        <CoordTensor<RANK>>::identity(extents)
    }
    fn layout<const RANK: usize>(this: &CoordTensor<RANK>) -> &Layout { this.layout() }
    fn origin<const RANK: usize>(this: &CoordTensor<RANK>) -> [usize; RANK] { this.origin() }
    fn bounds<const RANK: usize>(this: &CoordTensor<RANK>) -> [usize; RANK] { this.bounds() }
    fn at<const RANK: usize>(this: &CoordTensor<RANK>, selector: impl Selector)
            -> Result<Option<[usize; RANK]>, TensorError> {
        this.at(selector)
    }
    fn iter<const RANK: usize>(this: &CoordTensor<RANK>) -> impl ExactSizeIterator<Item = Option<[usize; RANK]>>
            + Clone + use<RANK> {
        this.iter()
    }
    fn is_interior<const RANK: usize>(this: &CoordTensor<RANK>) -> bool { this.is_interior() }
    fn slice<const RANK: usize, P: Selector>(this: &CoordTensor<RANK>, selector: P)
            -> Result<CoordTensor<RANK>, TensorError> {
        this.slice::<P>(selector)
    }
    fn local_tile<const RANK: usize, P: Selector>(this: &CoordTensor<RANK>, tiler: impl AnyTiler, tile: P)
            -> Result<CoordTensor<RANK>, TensorError> {
        this.local_tile::<P>(tiler, tile)
    }
    fn outer_partition<const RANK: usize, P: Selector>(this: &CoordTensor<RANK>, tiler: impl AnyTiler, place: P)
            -> Result<CoordTensor<RANK>, TensorError> {
        this.outer_partition::<P>(tiler, place)
    }
    fn local_partition<const RANK: usize>(this: &CoordTensor<RANK>, threads: impl AnyLayout, thread: usize)
            -> Result<CoordTensor<RANK>, TensorError> {
        this.local_partition(threads, thread)
    }
    fn composition<const RANK: usize>(this: &CoordTensor<RANK>, inner: impl AnyLayout)
            -> Result<CoordTensor<RANK>, TensorError> {
        this.composition(inner)
    }
    fn load<const RANK: usize, T: Clone>(this: &CoordTensor<RANK>,
            whole: &Tensor<impl Storage<Element = T>, impl AnyLayout>,
            tile: &mut Tensor<impl StorageMut<Element = T>, impl AnyLayout>) -> Result<(), TensorError> {
        this.load::<T>(whole, tile)
    }
    fn store<const RANK: usize, T: Clone>(this: &CoordTensor<RANK>,
            tile: &Tensor<impl Storage<Element = T>, impl AnyLayout>,
            whole: &mut Tensor<impl StorageMut<Element = T>, impl AnyLayout>) -> Result<(), TensorError> {
        this.store::<T>(tile, whole)
    }
    fn traits<const RANK: usize>(this: CoordTensor<RANK>) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto {
        this
    }
};

// Iter
const _: () = {
    fn defaults<'a, T>(this: Iter<'a, T>) -> Iter<'a, T, Layout> { this }
    fn traits<'a, T, L: AnyLayout>(this: Iter<'a, T, L>) -> impl Iterator<Item = &'a T> { this }
    fn traits_2<'e, T, L: AnyLayout>(this: Iter<'e, T, L>) -> impl ExactSizeIterator + FusedIterator + Debug + Clone {
        this
    }
    fn traits_3<'a, T, L>(this: Iter<'a, T, L>) -> impl Send where L: Send, T: Sync { this }
    fn traits_4<'a, T, L>(this: Iter<'a, T, L>) -> impl Sync where L: Sync, T: Sync { this }
    fn traits_5<'a, T, L>(this: Iter<'a, T, L>) -> impl Unpin where L: Unpin { this }
    fn traits_6<'a, T, L>(this: Iter<'a, T, L>) -> impl UnwindSafe where L: UnwindSafe, T: RefUnwindSafe { this }
    fn traits_7<'a, T, L>(this: Iter<'a, T, L>) -> impl RefUnwindSafe where L: RefUnwindSafe, T: RefUnwindSafe { this }
};

// IterMut
const _: () = {
    fn defaults<'a, T>(this: IterMut<'a, T>) -> IterMut<'a, T, Layout> { this }
    fn traits<'a, T, L: AnyLayout>(this: IterMut<'a, T, L>) -> impl Iterator<Item = &'a mut T> { this }
    fn traits_2<'e, T, L: AnyLayout>(this: IterMut<'e, T, L>) -> impl ExactSizeIterator + FusedIterator + Debug { this }
    fn traits_3<'a, T, L>(this: IterMut<'a, T, L>) -> impl Send where L: Send, T: Send { this }
    fn traits_4<'a, T, L>(this: IterMut<'a, T, L>) -> impl Sync where L: Sync, T: Sync { this }
    fn traits_5<'a, T, L>(this: IterMut<'a, T, L>) -> impl Unpin where L: Unpin { this }
    fn traits_6<'a, T, L>(this: IterMut<'a, T, L>) -> impl RefUnwindSafe where L: RefUnwindSafe, T: RefUnwindSafe {
        this
    }
};

// Tiles
const _: () = {
    fn traits<S: Borrowed, L: AnyLayout, T: AnyTiler>(this: Tiles<S, L, T>) -> impl Iterator + DoubleEndedIterator
            + ExactSizeIterator + FusedIterator + Debug {
        this
    }
    fn traits_2<S, L: AnyLayout, T: AnyTiler>(this: Tiles<S, L, T>) -> impl Send where S: Send { this }
    fn traits_3<S, L: AnyLayout, T: AnyTiler>(this: Tiles<S, L, T>) -> impl Sync where S: Sync { this }
};

// Chunks
const _: () = {
    fn traits<S: Borrowed, const RANK: usize>(this: Chunks<S, RANK>) -> impl Iterator<Item = Tensor<S>>
            + ExactSizeIterator + FusedIterator {
        this
    }
    fn traits_2<S, const RANK: usize>(this: Chunks<S, RANK>) -> impl Debug { this }
    fn traits_3<S, const RANK: usize>(this: Chunks<S, RANK>) -> impl Send where S: Send { this }
    fn traits_4<S, const RANK: usize>(this: Chunks<S, RANK>) -> impl Sync where S: Sync { this }
    fn traits_5<S, const RANK: usize>(this: Chunks<S, RANK>) -> impl Unpin where S: Unpin { this }
    fn traits_6<S, const RANK: usize>(this: Chunks<S, RANK>) -> impl UnwindSafe where S: UnwindSafe { this }
    fn traits_7<S, const RANK: usize>(this: Chunks<S, RANK>) -> impl RefUnwindSafe where S: RefUnwindSafe { this }
};

// Plain
const _: () = {
    fn supertraits<This: Plain>(this: This) -> impl Copy + Send + Sync + 'static { this }
    fn traits<T: Plain, const N: usize>(this: [T; N]) -> impl Plain { this }
};

// Borrowed
const _: () = {
    fn supertraits<This: Borrowed>(this: This) -> impl Storage { this }
    fn Of<This: Borrowed, U: 'static>(this: This::Of<U>) -> impl Borrowed<Element = U> { this }
};

// IntoStorage
const _: () = {
    fn Storage<This: IntoStorage>(this: This::Storage) -> impl Storage { this }
    fn traits<'a, T>(this: &'a [T]) -> impl IntoStorage<Storage = Shared<'a, T>> { this }
    fn traits_2<'a, T, const N: usize>(this: &'a [T; N]) -> impl IntoStorage<Storage = Shared<'a, T>> { this }
    fn traits_3<'a, T>(this: &'a Vec<T>) -> impl IntoStorage<Storage = Shared<'a, T>> { this }
    fn traits_4<'a, T>(this: &'a Box<[T]>) -> impl IntoStorage<Storage = Shared<'a, T>> { this }
    fn traits_5<'a, T>(this: &'a mut [T]) -> impl IntoStorage<Storage = Unique<'a, T>> { this }
    fn traits_6<'a, T, const N: usize>(this: &'a mut [T; N]) -> impl IntoStorage<Storage = Unique<'a, T>> { this }
    fn traits_7<'a, T>(this: &'a mut Vec<T>) -> impl IntoStorage<Storage = Unique<'a, T>> { this }
    fn traits_8<'a, T>(this: &'a mut Box<[T]>) -> impl IntoStorage<Storage = Unique<'a, T>> { this }
    fn traits_9<T, const N: usize>(this: [T; N]) -> impl IntoStorage<Storage = [T; N]> { this }
    fn traits_10<T>(this: Vec<T>) -> impl IntoStorage<Storage = Vec<T>> { this }
    fn traits_11<T>(this: Box<[T]>) -> impl IntoStorage<Storage = Box<[T]>> { this }
};

// Owned
const _: () = {
    fn supertraits<This: Owned>(this: This) -> impl StorageMut + AsRef<[This::Element]> + AsMut<[This::Element]> {
        this
    }
    fn traits<T, const N: usize>(this: [T; N]) -> impl Owned { this }
    fn traits_2<T>(this: Vec<T>) -> impl Owned { this }
    fn traits_3<T>(this: Box<[T]>) -> impl Owned { this }
};

// Shared
const _: () = {
    fn traits<'e, T: Sync>(this: Shared<'e, T>) -> impl Send + Sync { this }
    fn traits_2<'e, T>(this: Shared<'e, T>) -> impl Clone + Copy + Storage<Element = T> + Debug { this }
    fn traits_3<'a, T>(this: Shared<'a, T>) -> impl Borrowed + Unpin { this }
    fn traits_4<'a, T>(this: Shared<'a, T>) -> impl UnwindSafe + RefUnwindSafe where T: RefUnwindSafe { this }
};

// Storage
const _: () = {
    fn Element<This: Storage>(this: This::Element) -> impl Sized { this }
    fn traits<T, const N: usize>(this: [T; N]) -> impl Storage<Element = T> { this }
    fn traits_2<T>(this: Vec<T>) -> impl Storage<Element = T> { this }
    fn traits_3<T>(this: Box<[T]>) -> impl Storage<Element = T> { this }
};

// StorageMut
const _: () = {
    fn supertraits<This: StorageMut>(this: This) -> impl Storage { this }
    fn traits<T, const N: usize>(this: [T; N]) -> impl StorageMut { this }
    fn traits_2<T>(this: Vec<T>) -> impl StorageMut { this }
    fn traits_3<T>(this: Box<[T]>) -> impl StorageMut { this }
};

// Unique
const _: () = {
    fn traits<'e, T: Send>(this: Unique<'e, T>) -> impl Send { this }
    fn traits_2<'e, T: Sync>(this: Unique<'e, T>) -> impl Sync { this }
    fn traits_3<'e, T>(this: Unique<'e, T>) -> impl Storage<Element = T> + Debug + StorageMut { this }
    fn traits_4<'a, T>(this: Unique<'a, T>) -> impl Borrowed + Unpin { this }
    fn traits_5<'a, T>(this: Unique<'a, T>) -> impl RefUnwindSafe where T: RefUnwindSafe { this }
};

// AnyTiler
const _: () = {
    fn bound<This: AnyTiler>() {}
    fn traits<const RANK: usize>(this: [usize; RANK]) -> impl AnyTiler { this }
    fn traits_2<L: AnyLayout>(this: L) -> impl AnyTiler { this }
};

// TileShape
const _: () = {
    const fn value<const A: usize, const B: usize, const C: usize, const D: usize>() -> TileShape<A, B, C, D> {
        TileShape
    }
    const fn new<const A: usize, const B: usize, const C: usize, const D: usize>() -> TileShape<A, B, C, D> {
        <TileShape<A, B, C, D>>::new()
    }
    fn traits<const A: usize, const B: usize, const C: usize, const D: usize>(this: TileShape<A, B, C, D>)
            -> impl Clone + Copy + Debug + Default + PartialEq + Eq + Hash + AnyTiler + Auto {
        this
    }
};

each!(usize {
    fn traits(this: This) -> impl Coordinate + Selector { this }
});

each!(usize, u8, u16, u32, u64, u128, i8, i16, i32, i64, i128, isize, f32, f64, half::f16, half::bf16 {
    fn traits(this: This) -> impl Plain { this }
});
