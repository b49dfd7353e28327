//! The module `view`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use layout_dsl::{Layout, Quote};
use layout_dsl::numeric::DType;
use layout_dsl::tensor::{TensorMut, TensorRef};
use layout_dsl::view::{AccessPattern, Buffer, Indirect, TensorView, ViewError, ViewErrorKind, ViewOffsets};
use crate::api::Auto;

// AccessPattern
const _: () = {
    const fn pairs<'s, 'a>(this: &'s AccessPattern<'a>) -> &'s [(i64, usize)] { this.pairs() }
    const fn offset<'a>(this: &AccessPattern<'a>) -> usize { this.offset() }
    const fn dtype<'a>(this: &AccessPattern<'a>) -> Option<DType> { this.dtype() }
    const fn indirect<'a>(this: &AccessPattern<'a>) -> Option<Indirect<'a>> { this.indirect() }
    fn traits<'a>(this: AccessPattern<'a>) -> impl Clone + Copy + PartialEq + Eq + Hash + Auto { this }
    fn traits_2<'e>(this: AccessPattern<'e>) -> impl Debug { this }
};

// ViewOffsets
const _: () = {
    fn traits<'a>(this: ViewOffsets<'a>) -> impl Clone + Debug + Auto { this }
    fn traits_2<'e>(this: ViewOffsets<'e>) -> impl Iterator<Item = usize> + ExactSizeIterator + FusedIterator { this }
};

each!(Buffer {
    fn variants(this: This) {
        match this {
            This::Hbm | This::Sbuf | This::Psum => {}
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Auto { this }
});

each!(ViewError {
    const fn operation(this: &This) -> &'static str { this.operation() }
    const fn kind(this: &This) -> ViewErrorKind { this.kind() }
    const fn panic(this: &This) -> ! { this.panic() }
    fn traits(this: This) -> impl Clone + Copy + PartialEq + Eq + Hash + Display + Error + Debug + Auto { this }
});

each!(ViewErrorKind {
    fn variants(this: This) {
        match this {
            This::HasIndirect | This::GatheredDim | This::GatherHasNoLayout | This::NoDType | This::PossibleOverlap
            | This::TooManyLeaves | This::SpanOverflow => {}
            This::NoSuchDim { dim, rank } => { let _: (usize, usize) = (dim, rank); }
            This::NoSuchPlace { dim, rank } => { let _: (usize, usize) = (dim, rank); }
            This::RankMismatch { found, rank } => { let _: (usize, usize) = (found, rank); }
            This::RepeatedDim { dim } => { let _: usize = dim; }
            This::BadRange { start_dim, end_dim } => { let _: (usize, usize) = (start_dim, end_dim); }
            This::BadIndex { dim, index, extent } => { let _: (usize, usize, usize) = (dim, index, extent); }
            This::BadExtent { extent } => { let _: isize = extent; }
            This::EmptySlice { dim, start, end, extent } => { let _: (usize, usize, usize, usize) = (dim, start, end, extent); }
            This::ZeroStep { dim } => { let _: usize = dim; }
            This::NotUnit { dim, extent } => { let _: (usize, usize) = (dim, extent); }
            This::SizeMismatch { size, product } => { let _: (usize, usize) = (size, product); }
            This::NotDivisible { size, product } => { let _: (usize, usize) = (size, product); }
            This::TwoInferred { first, second } => { let _: (usize, usize) = (first, second); }
            This::UnevenSplit { cut, run } => { let _: (usize, usize) = (cut, run); }
            This::UnevenSlice { start, step, count, run } => { let _: (usize, usize, usize, usize) = (start, step, count, run); }
            This::PartitionDim { buffer } => { let _: Buffer = buffer; }
            This::Syntax { expected, found, column } => { let _: (&'static str, Option<char>, usize) = (expected, found, column); }
            This::RepeatedName { name } => { let _: Quote = name; }
            This::UnmatchedName { name } => { let _: Quote = name; }
            This::UnusedSize { name } => { let _: Quote = name; }
            This::MissingSize { dim, name } => { let _: (usize, Quote) = (dim, name); }
            This::NestedDim { dim, leaves } => { let _: (usize, usize) = (dim, leaves); }
            This::NoBaseDim { dim, stride } => { let _: (usize, i64) = (dim, stride); }
            This::GatherNotFirst { dim } => { let _: usize = dim; }
            This::GatherNotOutermost { stride, larger } => { let _: (i64, i64) = (stride, larger); }
            This::NotContiguous { stride } => { let _: i64 = stride; }
            This::UnevenCast { what, value, from_bits, to_bits } => { let _: (&'static str, i64, u32, u32) = (what, value, from_bits, to_bits); }
            This::ShortBase { len, size } => { let _: (usize, usize) = (len, size); }
            This::WrongLength { len, size } => { let _: (usize, usize) = (len, size); }
            This::ElementSize { bytes, dtype } => { let _: (usize, DType) = (bytes, dtype); }
            This::Repeats { dim, copies } => { let _: (usize, usize) = (dim, copies); }
            This::Overflow { left, right } => { let _: (usize, usize) = (left, right); }
            This::TooMuchWork { limit } => { let _: usize = limit; }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

// Indirect
const _: () = {
    fn variants<'a>(this: Indirect<'a>) {
        match this {
            Indirect::Scalar { index, stride, base_dim, factor, .. } => { let _: (usize, usize, usize, usize) = (index, stride, base_dim, factor); }
            Indirect::Vector { indices, .. } => { let _: &'a [usize] = indices; }
            _ => {}
        }
    }
    fn traits<'a>(this: Indirect<'a>) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
};

// TensorView
const _: () = {
    const fn to_layout<'a>(this: &TensorView<'a>) -> Result<Layout, ViewError> { this.to_layout() }
    const fn get_view<'a>(this: &TensorView<'a>) -> AccessPattern<'a> { this.get_view() }
    const fn at<'a>(this: &TensorView<'a>, coordinate: &[usize]) -> usize { this.at(coordinate) }
    const fn try_at<'a>(this: &TensorView<'a>, coordinate: &[usize]) -> Result<usize, ViewError> {
        this.try_at(coordinate)
    }
    fn offsets<'a>(this: &TensorView<'a>) -> ViewOffsets<'a> { this.offsets() }
    const fn with_dtype<'e>(this: &TensorView<'e>, dtype: DType) -> TensorView<'e> { this.with_dtype(dtype) }
    const fn dtype<'e>(this: &TensorView<'e>) -> Option<DType> { this.dtype() }
    const fn reinterpret_cast<'e>(this: &TensorView<'e>, dtype: DType) -> Result<TensorView<'e>, ViewError> {
        this.reinterpret_cast(dtype)
    }
    const fn slice<'e>(this: &TensorView<'e>, dim: usize, start: usize, end: usize, step: usize)
            -> Result<TensorView<'e>, ViewError> {
        this.slice(dim, start, end, step)
    }
    const fn permute<'e>(this: &TensorView<'e>, dims: &[usize]) -> Result<TensorView<'e>, ViewError> {
        this.permute(dims)
    }
    const fn broadcast<'e>(this: &TensorView<'e>, dim: usize, size: usize) -> Result<TensorView<'e>, ViewError> {
        this.broadcast(dim, size)
    }
    const fn expand_dim<'e>(this: &TensorView<'e>, dim: usize) -> Result<TensorView<'e>, ViewError> {
        this.expand_dim(dim)
    }
    const fn squeeze_dim<'e>(this: &TensorView<'e>, dim: usize) -> Result<TensorView<'e>, ViewError> {
        this.squeeze_dim(dim)
    }
    const fn select<'e>(this: &TensorView<'e>, dim: usize, index: usize) -> Result<TensorView<'e>, ViewError> {
        this.select(dim, index)
    }
    fn tensor<'e, 'b, T>(this: &TensorView<'e>, base: &'b [T]) -> Result<TensorRef<'b, T>, ViewError> {
        this.tensor::<T>(base)
    }
    fn tensor_mut<'e, 'b, T>(this: &TensorView<'e>, base: &'b mut [T]) -> Result<TensorMut<'b, T>, ViewError> {
        this.tensor_mut::<T>(base)
    }
    fn read<'e, T: Copy>(this: &TensorView<'e>, base: &[T], out: &mut [T]) -> Result<(), ViewError> {
        this.read::<T>(base, out)
    }
    fn write<'e, T: Copy>(this: &TensorView<'e>, base: &mut [T], values: &[T]) -> Result<(), ViewError> {
        this.write::<T>(base, values)
    }
    const fn dynamic_select<'a>(this: &TensorView<'a>, dim: usize, index: usize) -> Result<TensorView<'a>, ViewError> {
        this.dynamic_select(dim, index)
    }
    const fn has_dynamic_access<'a>(this: &TensorView<'a>) -> bool { this.has_dynamic_access() }
    const fn start<'a>(this: &TensorView<'a>) -> usize { this.start() }
    const fn vector_select<'a>(this: &TensorView<'a>, dim: usize, indices: &'a [usize])
            -> Result<TensorView<'a>, ViewError> {
        this.vector_select(dim, indices)
    }
    const fn new<'a>(shape: &[usize]) -> Result<TensorView<'a>, ViewError> { <TensorView<'a>>::new(shape) }
    const fn in_buffer<'a>(buffer: Buffer, shape: &[usize]) -> Result<TensorView<'a>, ViewError> {
        <TensorView<'a>>::in_buffer(buffer, shape)
    }
    const fn get_trivial_strides<'a, const RANK: usize>(shape: [usize; RANK]) -> Result<[i64; RANK], ViewError> {
        <TensorView<'a>>::get_trivial_strides::<RANK>(shape)
    }
    const fn shape<'s, 'a>(this: &'s TensorView<'a>) -> &'s [usize] { this.shape() }
    const fn strides<'s, 'a>(this: &'s TensorView<'a>) -> Option<&'s [i64]> { this.strides() }
    const fn offset<'a>(this: &TensorView<'a>) -> usize { this.offset() }
    const fn get_dim<'a>(this: &TensorView<'a>) -> usize { this.get_dim() }
    const fn size<'a>(this: &TensorView<'a>) -> usize { this.size() }
    const fn base_shape<'s, 'a>(this: &'s TensorView<'a>) -> &'s [usize] { this.base_shape() }
    const fn buffer<'a>(this: &TensorView<'a>) -> Buffer { this.buffer() }
    const fn is_sbuf<'a>(this: &TensorView<'a>) -> bool { this.is_sbuf() }
    const fn is_hbm<'a>(this: &TensorView<'a>) -> bool { this.is_hbm() }
    const fn rearrange<'e>(this: &TensorView<'e>, pattern: &str, fixed_sizes: &[(&str, usize)])
            -> Result<TensorView<'e>, ViewError> {
        this.rearrange(pattern, fixed_sizes)
    }
    const fn reshape_dim<'e>(this: &TensorView<'e>, dim: usize, shape: &[isize]) -> Result<TensorView<'e>, ViewError> {
        this.reshape_dim(dim, shape)
    }
    const fn flatten_dims<'e>(this: &TensorView<'e>, start_dim: usize, end_dim: usize)
            -> Result<TensorView<'e>, ViewError> {
        this.flatten_dims(start_dim, end_dim)
    }
    const fn reshape<'e>(this: &TensorView<'e>, new_shape: &[usize]) -> Result<TensorView<'e>, ViewError> {
        this.reshape(new_shape)
    }
    fn traits<'a>(this: TensorView<'a>) -> impl Clone + Copy + PartialEq + Eq + Hash + Auto { this }
    fn traits_2<'e>(this: TensorView<'e>) -> impl Debug { this }
};
