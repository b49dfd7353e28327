//! The module `numeric`.

use std::error::Error;
use std::fmt::{Debug, Display, LowerExp};
use std::hash::Hash;
use std::iter::{Product, Sum};
use std::num::FpCategory;
use std::ops::{Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Div, DivAssign, Index,
    Mul, MulAssign, Neg, Not, Rem, RemAssign, Shl, ShlAssign, Shr, ShrAssign, Sub, SubAssign};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use layout_dsl::{AnyLayout, Layout, Swizzle, numeric};
use layout_dsl::math::Operand;
use layout_dsl::math::options::{ForArithmetic, ForDiv, ForSqrt, Options};
use layout_dsl::numeric::{BFloat16, Boolean, Conversion, DType, Dim, Dims, Element, Float, Float16, Float4E2M1FN,
    Float4E2M1FNx2, Float6E2M3FN, Float6E3M2FN, Float8E4M3, Float8E4M3B11FNUZ, Float8E4M3FN, Float8E4M3FNU,
    Float8E4M3FNUZ, Float8E5M2, Float8E5M2FNUZ, Float8E8M0FNU, FloatFormat, Int4, Integer, LaneIndex, LaneRanges,
    Numeric, NumericError, PackedTensor, Place, Pointer, Promote, ReduceOp, RoundingMode, SameWidth, Shape1, Shape2,
    Shape3, TFloat32, Uint4, Vector, VectorShape};
use layout_dsl::numeric::space::{AddressSpace, ByteAddressed, CastsTo, Cmem, Dsmem, Generic, Gmem, Rmem, Smem, Space,
    Tmem};
use layout_dsl::tensor::{Coordinate, Plain, Storage, StorageMut, Tensor, TensorError, TensorRef};
use crate::api::Auto;

const fn convert<T: Numeric, U: Numeric>(value: T, how: Conversion) -> U { numeric::convert::<T, U>(value, how) }
const fn try_convert<T: Numeric, U: Numeric>(value: T, how: Conversion) -> Result<U, NumericError> {
    numeric::try_convert::<T, U>(value, how)
}
fn convert_slice<T: Numeric, U: Numeric>(source: &[T], destination: &mut [U], how: Conversion)
        -> Result<(), NumericError> {
    numeric::convert_slice::<T, U>(source, destination, how)
}

each!(RoundingMode {
    fn variants(this: This) {
        match this {
            This::NearestEven | This::NearestAway | This::Zero | This::Up | This::Down => {}
            _ => {}
        }
    }
    fn traits(this: This) -> impl Options + ForArithmetic + ForDiv + ForSqrt { this }
});

each!(DType {
    fn variants(this: This) {
        match this {
            This::Boolean | This::Int4 | This::Int8 | This::Int16 | This::Int32 | This::Int64 | This::Int128
            | This::Uint4 | This::Uint8 | This::Uint16 | This::Uint32 | This::Uint64 | This::Uint128 | This::Float64
            | This::Float32 | This::TFloat32 | This::Float16 | This::BFloat16 | This::Float8E5M2 | This::Float8E5M2FNUZ
            | This::Float8E4M3 | This::Float8E4M3FN | This::Float8E4M3FNU | This::Float8E4M3FNUZ
            | This::Float8E4M3B11FNUZ | This::Float8E8M0FNU | This::Float6E3M2FN | This::Float6E2M3FN
            | This::Float4E2M1FN | This::Float4E2M1FNx2 => {}
            _ => {}
        }
    }
    const fn ALL() -> &'static [DType] { This::ALL }
    const fn name(this: This) -> &'static str { this.name() }
    const fn width(this: This) -> u32 { this.width() }
    const fn bytes(this: This) -> usize { this.bytes() }
    const fn is_integer(this: This) -> bool { this.is_integer() }
    const fn is_float(this: This) -> bool { this.is_float() }
    const fn is_signed(this: This) -> bool { this.is_signed() }
    const fn format(this: This) -> Option<FloatFormat> { this.format() }
    const fn promote(this: This, other: This) -> Result<This, NumericError> { this.promote(other) }
});

each!(NumericError {
    fn variants(this: This) {
        match this {
            This::UnknownType => {}
            This::NotANumber { to } => { let _: DType = to; }
            This::OutOfRange { value, to } => { let _: (f64, DType) = (value, to); }
            This::NoCommonType { left, right } => { let _: (DType, DType) = (left, right); }
            This::InvalidText { to } => { let _: DType = to; }
            This::WrongLength { expected, found } => { let _: (usize, usize) = (expected, found); }
            This::WrongRank { vector, tensor } => { let _: (usize, usize) = (vector, tensor); }
            This::WrongExtent { dim, vector, tensor } => { let _: (usize, usize, usize) = (dim, vector, tensor); }
            This::Overlap { coordinates } => { let _: Option<[usize; 2]> = coordinates; }
            This::LaneOutOfRange { index, dim, extent } => { let _: (i64, usize, usize) = (index, dim, extent); }
            This::BadSlice { start, end, step, dim, extent } => { let _: (i64, i64, usize, usize, usize) = (start, end, step, dim, extent); }
            This::SliceLength { dim, expected, found } => { let _: (usize, usize, usize) = (dim, expected, found); }
            This::Misaligned { address, bit, dtype } => { let _: (u64, u8, DType) = (address, bit, dtype); }
            This::AddressOverflow { address, elements, bits } => { let _: (u64, i128, u32) = (address, elements, bits); }
            This::OutOfBounds { address, dtype, len } => { let _: (u64, DType, usize) = (address, dtype, len); }
            This::SwizzleSplitsElement { address, run, dtype } => { let _: (u64, u64, DType) = (address, run, dtype); }
            _ => {}
        }
    }
    const fn panic(this: &This) -> ! { this.panic() }
    fn traits(this: This) -> impl Error { this }
});

each!(FloatFormat {
    const fn sign_bits(this: &This) -> u32 { this.sign_bits() }
    const fn exponent_bits(this: &This) -> u32 { this.exponent_bits() }
    const fn mantissa_bits(this: &This) -> u32 { this.mantissa_bits() }
    const fn bias(this: &This) -> i32 { this.bias() }
    const fn has_infinity(this: &This) -> bool { this.has_infinity() }
    const fn has_nan(this: &This) -> bool { this.has_nan() }
    const fn has_zero(this: &This) -> bool { this.has_zero() }
    const fn has_negative_zero(this: &This) -> bool { this.has_negative_zero() }
    const fn max(this: &This) -> f64 { this.max() }
    const fn min_normal(this: &This) -> f64 { this.min_normal() }
    const fn min_subnormal(this: &This) -> Option<f64> { this.min_subnormal() }
});

// PackedTensor
const _: () = {
    fn defaults<T, B>(this: PackedTensor<T, B>) -> PackedTensor<T, B, Layout> { this }
    fn new<T: Element, B: AsRef<[u8]>, L: AnyLayout>(bytes: B, layout: L)
            -> Result<PackedTensor<T, B, L>, TensorError> {
        <PackedTensor<T, B, L>>::new(bytes, layout)
    }
    fn with_offset<T: Element, B: AsRef<[u8]>, L: AnyLayout>(bytes: B, layout: L, offset: usize)
            -> Result<PackedTensor<T, B, L>, TensorError> {
        <PackedTensor<T, B, L>>::with_offset(bytes, layout, offset)
    }
    fn layout<T: Element, B: AsRef<[u8]>, L: AnyLayout>(this: &PackedTensor<T, B, L>) -> &L { this.layout() }
    fn size<T: Element, B: AsRef<[u8]>, L: AnyLayout>(this: &PackedTensor<T, B, L>) -> usize { this.size() }
    fn bytes<T: Element, B: AsRef<[u8]>, L: AnyLayout>(this: &PackedTensor<T, B, L>) -> &[u8] { this.bytes() }
    fn into_bytes<T: Element, B: AsRef<[u8]>, L: AnyLayout>(this: PackedTensor<T, B, L>) -> B { this.into_bytes() }
    fn get<T: Element, B: AsRef<[u8]>, L: AnyLayout>(this: &PackedTensor<T, B, L>, coordinate: impl Coordinate)
            -> Option<T> {
        this.get(coordinate)
    }
    fn iter<T: Element, B: AsRef<[u8]>, L: AnyLayout>(this: &PackedTensor<T, B, L>) -> impl Iterator<Item = T> {
        this.iter()
    }
    fn copy_to<T: Element, B: AsRef<[u8]>, L: AnyLayout, S: StorageMut<Element = T>, M: AnyLayout>(this: &PackedTensor<T, B, L>,
            destination: &mut Tensor<S, M>) -> Result<(), TensorError> {
        this.copy_to::<S, M>(destination)
    }
    fn load<T: Element, B: AsRef<[u8]>, L: AnyLayout, S: VectorShape>(this: &PackedTensor<T, B, L>)
            -> Result<Vector<T, S>, NumericError> {
        this.load::<S>()
    }
    fn part<'s, T: Element, B: AsRef<[u8]>, L: AnyLayout, M: AnyLayout>(this: &'s PackedTensor<T, B, L>,
            select: impl FnOnce(TensorRef<'_, Place, L>) -> Result<TensorRef<'_, Place, M>, TensorError>)
            -> Result<PackedTensor<T, &'s [u8], M>, TensorError> {
        this.part::<M>(select)
    }
    fn set<T: Element, B: AsRef<[u8]> + AsMut<[u8]>, L: AnyLayout>(this: &mut PackedTensor<T, B, L>,
            coordinate: impl Coordinate, value: T) -> Result<(), TensorError> {
        this.set(coordinate, value)
    }
    fn fill<T: Element, B: AsRef<[u8]> + AsMut<[u8]>, L: AnyLayout>(this: &mut PackedTensor<T, B, L>, value: T) -> () {
        this.fill(value)
    }
    fn copy_from<T: Element, B: AsRef<[u8]> + AsMut<[u8]>, L: AnyLayout, S: Storage<Element = T>, M: AnyLayout>(this: &mut PackedTensor<T, B, L>,
            source: &Tensor<S, M>) -> Result<(), TensorError> {
        this.copy_from::<S, M>(source)
    }
    fn store<T: Element, B: AsRef<[u8]> + AsMut<[u8]>, L: AnyLayout, S: VectorShape>(this: &mut PackedTensor<T, B, L>,
            vector: Vector<T, S>) -> Result<(), NumericError> {
        this.store::<S>(vector)
    }
    fn part_mut<'s, T: Element, B: AsRef<[u8]> + AsMut<[u8]>, L: AnyLayout, M: AnyLayout>(this: &'s mut PackedTensor<T, B, L>,
            select: impl FnOnce(TensorRef<'_, Place, L>) -> Result<TensorRef<'_, Place, M>, TensorError>)
            -> Result<PackedTensor<T, &'s mut [u8], M>, TensorError> {
        this.part_mut::<M>(select)
    }
    fn zeros<T: Element, L: AnyLayout>(layout: L) -> Result<PackedTensor<T, Vec<u8>, L>, TensorError> {
        <PackedTensor<T, Vec<u8>, L>>::zeros(layout)
    }
    fn traits<T: Clone, B: Clone, L: Clone>(this: PackedTensor<T, B, L>) -> impl Clone { this }
    fn traits_2<T: Copy, B: Copy, L: Copy>(this: PackedTensor<T, B, L>) -> impl Copy { this }
    fn traits_3<T: Element, B: AsRef<[u8]>, L: AnyLayout>(this: PackedTensor<T, B, L>) -> impl Debug { this }
    fn traits_4<T, B, L>(this: PackedTensor<T, B, L>) -> impl Send where B: Send, L: Send, T: Send { this }
    fn traits_5<T, B, L>(this: PackedTensor<T, B, L>) -> impl Sync where B: Sync, L: Sync, T: Sync { this }
    fn traits_6<T, B, L>(this: PackedTensor<T, B, L>) -> impl Unpin where B: Unpin, L: Unpin, T: Unpin { this }
    fn traits_7<T, B, L>(this: PackedTensor<T, B, L>) -> impl UnwindSafe where B: UnwindSafe, L: UnwindSafe,
            T: UnwindSafe {
        this
    }
    fn traits_8<T, B, L>(this: PackedTensor<T, B, L>) -> impl RefUnwindSafe where B: RefUnwindSafe, L: RefUnwindSafe,
            T: RefUnwindSafe {
        this
    }
};

// Pointer
const _: () = {
    fn defaults(this: Pointer) -> Pointer<i8, Generic> { this }
    fn read<T: Element, S: ByteAddressed>(this: Pointer<T, S>, memory: &[u8]) -> Result<T, NumericError> {
        this.read(memory)
    }
    fn write<T: Element, S: ByteAddressed>(this: Pointer<T, S>, memory: &mut [u8], value: T)
            -> Result<(), NumericError> {
        this.write(memory, value)
    }
    fn load<T: Element, S: ByteAddressed, R: VectorShape>(this: Pointer<T, S>, memory: &[u8])
            -> Result<Vector<T, R>, NumericError> {
        this.load::<R>(memory)
    }
    fn store<T: Element, S: ByteAddressed, R: VectorShape>(this: Pointer<T, S>, memory: &mut [u8],
            lanes: Vector<T, R>) -> Result<(), NumericError> {
        this.store::<R>(memory, lanes)
    }
    fn load_swizzled<T: Element, S: ByteAddressed, R: VectorShape>(this: Pointer<T, S>, memory: &[u8],
            swizzle: Swizzle) -> Result<Vector<T, R>, NumericError> {
        this.load_swizzled::<R>(memory, swizzle)
    }
    fn store_swizzled<T: Element, S: ByteAddressed, R: VectorShape>(this: Pointer<T, S>, memory: &mut [u8],
            swizzle: Swizzle, lanes: Vector<T, R>) -> Result<(), NumericError> {
        this.store_swizzled::<R>(memory, swizzle, lanes)
    }
    fn masked_load<T: Element, S: ByteAddressed, R: VectorShape>(this: Pointer<T, S>, memory: &[u8],
            mask: Vector<Boolean, R>, otherwise: impl Into<Vector<T, R>>) -> Result<Vector<T, R>, NumericError> {
        this.masked_load::<R>(memory, mask, otherwise)
    }
    fn masked_gather<T: Element, S: ByteAddressed, I: Integer, R: VectorShape>(this: Pointer<T, S>, memory: &[u8],
            offsets: Vector<I, R>, mask: Vector<Boolean, R>, otherwise: impl Into<Vector<T, R>>)
            -> Result<Vector<T, R>, NumericError> {
        this.masked_gather::<I, R>(memory, offsets, mask, otherwise)
    }
    fn masked_store<T: Element, S: ByteAddressed, R: VectorShape>(this: Pointer<T, S>, memory: &mut [u8],
            mask: Vector<Boolean, R>, lanes: Vector<T, R>) -> Result<(), NumericError> {
        this.masked_store::<R>(memory, mask, lanes)
    }
    const fn new<T: Element, S: Space>(address: u64) -> Result<Pointer<T, S>, NumericError> {
        <Pointer<T, S>>::new(address)
    }
    const fn address<T: Element, S: Space>(this: Pointer<T, S>) -> u64 { this.address() }
    const fn bit_offset<T: Element, S: Space>(this: Pointer<T, S>) -> u32 { this.bit_offset() }
    const fn dtype<T: Element, S: Space>(this: Pointer<T, S>) -> DType { this.dtype() }
    const fn space<T: Element, S: Space>(this: Pointer<T, S>) -> AddressSpace { this.space() }
    const fn alignment<T: Element, S: Space>(this: Pointer<T, S>) -> usize { this.alignment() }
    const fn try_offset<T: Element, S: Space>(this: Pointer<T, S>, elements: i64)
            -> Result<Pointer<T, S>, NumericError> {
        this.try_offset(elements)
    }
    const fn cast<T: Element, S: Space, U: Element>(this: Pointer<T, S>) -> Result<Pointer<U, S>, NumericError> {
        this.cast::<U>()
    }
    const fn to_space<T: Element, S: Space, R: Space>(this: Pointer<T, S>) -> Result<Pointer<T, R>, NumericError>
            where S: CastsTo<R> {
        this.to_space::<R>()
    }
    const fn apply_swizzle<T: Element, S: ByteAddressed>(this: Pointer<T, S>, swizzle: Swizzle)
            -> Result<Pointer<T, S>, NumericError> {
        this.apply_swizzle(swizzle)
    }
    fn traits<T: Clone + Element, S: Clone + Space>(this: Pointer<T, S>) -> impl Clone { this }
    fn traits_2<T: Copy + Element, S: Copy + Space>(this: Pointer<T, S>) -> impl Copy { this }
    fn traits_3<T: Element, S: Space>(this: Pointer<T, S>) -> impl BitAnd<u64, Output = Pointer<T, S>> + PartialEq
            + Eq + Hash + Display + Debug {
        this
    }
    fn traits_4<T: Element, S: Space>(this: Pointer<T, S>) -> impl Send where S: Send { this }
    fn traits_5<T: Element, S: Space>(this: Pointer<T, S>) -> impl Sync where S: Sync { this }
    fn traits_6<T: Element, S: Space>(this: Pointer<T, S>) -> impl Unpin where T: Unpin, S: Unpin { this }
    fn traits_7<T: Element, S: Space>(this: Pointer<T, S>) -> impl UnwindSafe where T: UnwindSafe, S: UnwindSafe {
        this
    }
    fn traits_8<T: Element, S: Space>(this: Pointer<T, S>) -> impl RefUnwindSafe where T: RefUnwindSafe,
            S: RefUnwindSafe {
        this
    }
};

// Space
const _: () = {
    fn supertraits<This: Space>(this: This) -> impl Copy + Debug + Eq + Hash + 'static { this }
    const fn SPACE<This: Space>() -> AddressSpace { This::SPACE }
};

// CastsTo
const _: () = {
    fn supertraits<This: CastsTo<R>, R: Space>(this: This) -> impl Space { this }
    fn traits<S: Space>(this: S) -> impl CastsTo<S> { this }
};

// ByteAddressed
const _: () = {
    fn supertraits<This: ByteAddressed>(this: This) -> impl Space { this }
};

each!(AddressSpace {
    fn variants(this: This) {
        match this {
            This::Generic | This::Gmem | This::Smem | This::Cmem | This::Rmem | This::Tmem | This::Dsmem => {}
            _ => {}
        }
    }
    const fn name(this: This) -> &'static str { this.name() }
});

each!(Generic {
    const fn value() -> This { Generic }
    fn traits(this: This) -> impl Space + CastsTo<Gmem> + CastsTo<Smem> + CastsTo<Cmem> + CastsTo<Rmem>
            + CastsTo<Tmem> + CastsTo<Dsmem> + ByteAddressed {
        this
    }
});

each!(Gmem {
    const fn value() -> This { Gmem }
    fn traits(this: This) -> impl Space + CastsTo<Generic> + ByteAddressed { this }
});

each!(Smem {
    const fn value() -> This { Smem }
    fn traits(this: This) -> impl Space + CastsTo<Generic> + ByteAddressed { this }
});

each!(Cmem {
    const fn value() -> This { Cmem }
    fn traits(this: This) -> impl Space + CastsTo<Generic> + ByteAddressed { this }
});

each!(Rmem {
    const fn value() -> This { Rmem }
    fn traits(this: This) -> impl Space + CastsTo<Generic> + ByteAddressed { this }
});

each!(Tmem {
    const fn value() -> This { Tmem }
    fn traits(this: This) -> impl Space + CastsTo<Generic> { this }
});

each!(Dsmem {
    const fn value() -> This { Dsmem }
    fn traits(this: This) -> impl Space + CastsTo<Generic> + ByteAddressed { this }
});

// Promote
const _: () = {
    fn supertraits<This: Promote<U>, U: Numeric>(this: This) -> impl Numeric { this }
    fn Common<This: Promote<U>, U: Numeric>(this: This::Common) -> impl Numeric { this }
    fn promote<This: Promote<U>, U: Numeric>(this: This, other: U) -> (This::Common, This::Common) {
        this.promote(other)
    }
    fn traits<T: Numeric>(this: T) -> impl Promote<T, Common = T> { this }
};

each!(Conversion {
    const fn PLAIN() -> This { This::PLAIN }
    const fn SATURATING() -> This { This::SATURATING }
    const fn rounding(this: This, mode: RoundingMode) -> This { this.rounding(mode) }
    fn traits(this: This) -> impl From<RoundingMode> { this }
});

// Element
const _: () = {
    fn supertraits<This: Element>(this: This) -> impl Copy + Debug + Display + Default + PartialEq + Send + Sync
            + 'static {
        this
    }
    const fn DTYPE<This: Element>() -> DType { This::DTYPE }
    fn to_code<This: Element>(this: This) -> u128 { this.to_code() }
    fn from_code<This: Element>(code: u128) -> This { This::from_code(code) }
};

// Float
const _: () = {
    fn supertraits<This: Float>(this: This) -> impl Numeric + Neg<Output = This> { this }
    const fn FORMAT<This: Float>() -> FloatFormat { This::FORMAT }
    const fn INFINITY<This: Float>() -> Option<This> { This::INFINITY }
    const fn NAN<This: Float>() -> Option<This> { This::NAN }
    fn classify<This: Float>(this: This) -> FpCategory { this.classify() }
};

// Integer
const _: () = {
    fn supertraits<This: Integer>(this: This) -> impl Numeric + Ord + Hash + BitAnd<Output = This>
            + BitOr<Output = This> + BitXor<Output = This> + Not<Output = This> + Shl<u32, Output = This>
            + Shr<u32, Output = This> {
        this
    }
    const fn SIGNED<This: Integer>() -> bool { This::SIGNED }
    fn true_div<This: Integer>(this: This, divisor: This) -> f32 { this.true_div(divisor) }
};

// Numeric
const _: () = {
    fn supertraits<This: Numeric>(this: This) -> impl Element + PartialOrd + FromStr<Err: Error> + Add<Output = This>
            + Sub<Output = This> + Mul<Output = This> + Div<Output = This> + Rem<Output = This> + AddAssign
            + SubAssign + MulAssign + DivAssign + RemAssign {
        this
    }
    const fn WIDTH<This: Numeric>() -> u32 { This::WIDTH }
    const fn BYTES<This: Numeric>() -> usize { This::BYTES }
    const fn IS_INTEGER<This: Numeric>() -> bool { This::IS_INTEGER }
    const fn IS_FLOAT<This: Numeric>() -> bool { This::IS_FLOAT }
    const fn ZERO<This: Numeric>() -> This { This::ZERO }
    const fn ONE<This: Numeric>() -> This { This::ONE }
    const fn MIN<This: Numeric>() -> This { This::MIN }
    const fn MAX<This: Numeric>() -> This { This::MAX }
    fn to<This: Numeric, U: Numeric>(this: This) -> U { this.to::<U>() }
    fn to_with<This: Numeric, U: Numeric>(this: This, how: Conversion) -> U { this.to_with::<U>(how) }
    fn try_to<This: Numeric, U: Numeric>(this: This) -> Result<U, NumericError> { this.try_to::<U>() }
    fn try_to_with<This: Numeric, U: Numeric>(this: This, how: Conversion) -> Result<U, NumericError> {
        this.try_to_with::<U>(how)
    }
    fn bitcast<This: Numeric, U: Element>(this: This) -> U where This: SameWidth<U> { this.bitcast::<U>() }
    fn floor_div<This: Numeric>(this: This, divisor: This) -> This { this.floor_div(divisor) }
    fn floor_rem<This: Numeric>(this: This, divisor: This) -> This { this.floor_rem(divisor) }
};

// SameWidth
const _: () = {
    fn supertraits<This: SameWidth<U>, U>(this: This) -> impl Element { this }
};

// Dim
const _: () = {
    const fn value<const D: usize>() -> Dim<D> { Dim }
    fn traits<const D: usize>(this: Dim<D>) -> impl Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Auto {
        this
    }
    fn traits_2<const N: usize>(this: Dim<0>) -> impl Dims<Shape1<N>> { this }
    fn traits_3<const M: usize, const N: usize>(this: Dim<0>) -> impl Dims<Shape2<M, N>> { this }
    fn traits_4<const M: usize, const N: usize>(this: Dim<1>) -> impl Dims<Shape2<M, N>> { this }
    fn traits_5<const M: usize, const N: usize>(this: (Dim<0>, Dim<1>)) -> impl Dims<Shape2<M, N>> { this }
    fn traits_6<const M: usize, const N: usize>(this: (Dim<1>, Dim<0>)) -> impl Dims<Shape2<M, N>> { this }
    fn traits_7<const L: usize, const M: usize, const N: usize>(this: Dim<0>) -> impl Dims<Shape3<L, M, N>> { this }
    fn traits_8<const L: usize, const M: usize, const N: usize>(this: Dim<1>) -> impl Dims<Shape3<L, M, N>> { this }
    fn traits_9<const L: usize, const M: usize, const N: usize>(this: Dim<2>) -> impl Dims<Shape3<L, M, N>> { this }
    fn traits_10<const L: usize, const M: usize, const N: usize>(this: (Dim<0>, Dim<1>)) -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_11<const L: usize, const M: usize, const N: usize>(this: (Dim<1>, Dim<0>)) -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_12<const L: usize, const M: usize, const N: usize>(this: (Dim<0>, Dim<2>)) -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_13<const L: usize, const M: usize, const N: usize>(this: (Dim<2>, Dim<0>)) -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_14<const L: usize, const M: usize, const N: usize>(this: (Dim<1>, Dim<2>)) -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_15<const L: usize, const M: usize, const N: usize>(this: (Dim<2>, Dim<1>)) -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_16<const L: usize, const M: usize, const N: usize>(this: (Dim<0>, Dim<1>, Dim<2>))
            -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_17<const L: usize, const M: usize, const N: usize>(this: (Dim<0>, Dim<2>, Dim<1>))
            -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_18<const L: usize, const M: usize, const N: usize>(this: (Dim<1>, Dim<0>, Dim<2>))
            -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_19<const L: usize, const M: usize, const N: usize>(this: (Dim<1>, Dim<2>, Dim<0>))
            -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_20<const L: usize, const M: usize, const N: usize>(this: (Dim<2>, Dim<0>, Dim<1>))
            -> impl Dims<Shape3<L, M, N>> {
        this
    }
    fn traits_21<const L: usize, const M: usize, const N: usize>(this: (Dim<2>, Dim<1>, Dim<0>))
            -> impl Dims<Shape3<L, M, N>> {
        this
    }
};

// Dims
const _: () = {
    fn Reduced<This: Dims<S>, S: VectorShape, T: Numeric>(this: This::Reduced<T>) -> impl Sized { this }
};

// LaneIndex
const _: () = {
    fn bound<This: LaneIndex<S>, S>() {}
};

// LaneRanges
const _: () = {
    fn bound<This: LaneRanges<S>, S>() {}
};

each!(ReduceOp {
    fn variants(this: This) {
        match this {
            This::Add | This::Mul | This::Min | This::Max => {}
            _ => {}
        }
    }
});

// Shape1
const _: () = {
    const fn value<const N: usize>() -> Shape1<N> { Shape1 }
    fn traits<const N: usize>(this: Shape1<N>) -> impl Clone + Copy + Debug + Default + PartialEq + Eq + Hash
            + VectorShape + Auto {
        this
    }
};

// Shape2
const _: () = {
    const fn value<const M: usize, const N: usize>() -> Shape2<M, N> { Shape2 }
    fn traits<const M: usize, const N: usize>(this: Shape2<M, N>) -> impl Clone + Copy + Debug + Default + PartialEq
            + Eq + Hash + VectorShape + Auto {
        this
    }
};

// Shape3
const _: () = {
    const fn value<const L: usize, const M: usize, const N: usize>() -> Shape3<L, M, N> { Shape3 }
    fn traits<const L: usize, const M: usize, const N: usize>(this: Shape3<L, M, N>) -> impl Clone + Copy + Debug
            + Default + PartialEq + Eq + Hash + VectorShape + Auto {
        this
    }
};

// Vector
const _: () = {
    fn lane<T: Element, const N: usize, const I: i64>(this: Vector<T, Shape1<N>>) -> T { this.lane::<I>() }
    fn lane_2<T: Element, const M: usize, const N: usize, const I: i64, const J: i64>(this: Vector<T, Shape2<M, N>>)
            -> T {
        this.lane::<I, J>()
    }
    fn lane_3<T: Element, const L: usize, const M: usize, const N: usize, const I: i64, const J: i64, const K: i64>(this: Vector<T, Shape3<L, M, N>>)
            -> T {
        this.lane::<I, J, K>()
    }
    fn try_lane<T: Element, S: VectorShape>(this: Vector<T, S>, index: impl LaneIndex<S>) -> Result<T, NumericError> {
        this.try_lane(index)
    }
    fn slice<T: Element, S: VectorShape, R: VectorShape>(this: Vector<T, S>, ranges: impl LaneRanges<S>)
            -> Vector<T, R> {
        this.slice::<R>(ranges)
    }
    fn try_slice<T: Element, S: VectorShape, R: VectorShape>(this: Vector<T, S>, ranges: impl LaneRanges<S>)
            -> Result<Vector<T, R>, NumericError> {
        this.try_slice::<R>(ranges)
    }
    fn slice_by<T: Element, const N: usize, const K: usize>(this: Vector<T, Shape1<N>>,
            range: impl LaneRanges<Shape1<N>>, step: usize) -> Vector<T, Shape1<K>> {
        this.slice_by::<K>(range, step)
    }
    fn try_slice_by<T: Element, const N: usize, const K: usize>(this: Vector<T, Shape1<N>>,
            range: impl LaneRanges<Shape1<N>>, step: usize) -> Result<Vector<T, Shape1<K>>, NumericError> {
        this.try_slice_by::<K>(range, step)
    }
    fn compare<T: Element, S: VectorShape>(this: Vector<T, S>, other: impl Into<Vector<T, S>>, test: impl Fn(&T, &T)
            -> bool) -> Vector<Boolean, S> {
        this.compare(other, test)
    }
    fn create_mask<S: VectorShape>(bounds: impl LaneIndex<S>) -> Vector<Boolean, S> {
        <Vector<Boolean, S>>::create_mask(bounds)
    }
    fn any<S: VectorShape>(this: Vector<Boolean, S>) -> bool { this.any() }
    fn all<S: VectorShape>(this: Vector<Boolean, S>) -> bool { this.all() }
    fn select<S: VectorShape, T: Element>(this: Vector<Boolean, S>, if_true: Vector<T, S>,
            if_false: impl Into<Vector<T, S>>) -> Vector<T, S> {
        this.select::<T>(if_true, if_false)
    }
    fn from_fn<T: Element, S: VectorShape>(lane: impl FnMut(usize) -> T) -> Vector<T, S> {
        <Vector<T, S>>::from_fn(lane)
    }
    fn splat<T: Element, S: VectorShape>(value: T) -> Vector<T, S> { <Vector<T, S>>::splat(value) }
    const fn dtype<T: Element, S: VectorShape>(this: &Vector<T, S>) -> DType { this.dtype() }
    const fn shape<T: Element, S: VectorShape>(this: &Vector<T, S>) -> &'static [usize] { this.shape() }
    const fn numel<T: Element, S: VectorShape>(this: &Vector<T, S>) -> usize { this.numel() }
    fn to_elements<T: Element, S: VectorShape>(this: &Vector<T, S>) -> &[T] { this.to_elements() }
    const fn to_array<T: Element, S: VectorShape>(this: Vector<T, S>) -> S::Array<T> { this.to_array() }
    fn map<T: Element, S: VectorShape, U: Element>(this: Vector<T, S>, f: impl FnMut(T) -> U) -> Vector<U, S> {
        this.map::<U>(f)
    }
    fn zip_map<T: Element, S: VectorShape, U: Element, V: Element>(this: Vector<T, S>, other: Vector<U, S>,
            f: impl FnMut(T, U) -> V) -> Vector<V, S> {
        this.zip_map::<U, V>(other, f)
    }
    fn reshape<T: Element, S: VectorShape, R: VectorShape>(this: Vector<T, S>) -> Vector<T, R> { this.reshape::<R>() }
    fn broadcast_to<T: Element, S: VectorShape, R: VectorShape>(this: Vector<T, S>) -> Vector<T, R> {
        this.broadcast_to::<R>()
    }
    fn bitcast<T: Element, S: VectorShape, U: Element, const N: usize>(this: Vector<T, S>) -> Vector<U, Shape1<N>> {
        this.bitcast::<U, N>()
    }
    fn from_elements<T: Numeric, S: VectorShape, U: Numeric>(scalars: &[U]) -> Result<Vector<T, S>, NumericError> {
        <Vector<T, S>>::from_elements::<U>(scalars)
    }
    fn to<T: Numeric, S: VectorShape, U: Numeric>(this: Vector<T, S>) -> Vector<U, S> { this.to::<U>() }
    fn to_with<T: Numeric, S: VectorShape, U: Numeric>(this: Vector<T, S>, how: Conversion) -> Vector<U, S> {
        this.to_with::<U>(how)
    }
    fn try_to<T: Numeric, S: VectorShape, U: Numeric>(this: Vector<T, S>) -> Result<Vector<U, S>, NumericError> {
        this.try_to::<U>()
    }
    fn try_to_with<T: Numeric, S: VectorShape, U: Numeric>(this: Vector<T, S>, how: Conversion)
            -> Result<Vector<U, S>, NumericError> {
        this.try_to_with::<U>(how)
    }
    fn with_signedness<T: Integer, S: VectorShape, U: Integer>(this: Vector<T, S>) -> Vector<U, S>
            where T: SameWidth<U> {
        this.with_signedness::<U>()
    }
    fn outer_product<T: Numeric, const M: usize, const N: usize>(this: Vector<T, Shape1<M>>,
            other: Vector<T, Shape1<N>>) -> Vector<T, Shape2<M, N>> {
        this.outer_product::<N>(other)
    }
    fn reduce<T: Numeric, S: VectorShape>(this: Vector<T, S>, op: ReduceOp) -> T { this.reduce(op) }
    fn reduce_with<T: Numeric, S: VectorShape>(this: Vector<T, S>, op: ReduceOp, acc: T) -> T {
        this.reduce_with(op, acc)
    }
    fn reduce_dims<T: Numeric, S: VectorShape, D: Dims<S>>(this: Vector<T, S>, op: ReduceOp, a2: D) -> D::Reduced<T> {
        this.reduce_dims::<D>(op, a2)
    }
    fn reduce_dims_with<T: Numeric, S: VectorShape, D: Dims<S>>(this: Vector<T, S>, op: ReduceOp, a2: D,
            acc: impl Into<D::Reduced<T>>) -> D::Reduced<T> {
        this.reduce_dims_with::<D>(op, a2, acc)
    }
    fn load<T: Element, S: VectorShape, D: Storage<Element = T>, L: AnyLayout>(tensor: &Tensor<D, L>)
            -> Result<Vector<T, S>, NumericError> {
        <Vector<T, S>>::load::<D, L>(tensor)
    }
    fn store<T: Element, S: VectorShape, D: StorageMut<Element = T>, L: AnyLayout>(this: Vector<T, S>,
            tensor: &mut Tensor<D, L>) -> Result<(), NumericError> {
        this.store::<D, L>(tensor)
    }
    fn traits<T: Numeric, S: VectorShape>(this: Vector<T, S>) -> impl Operand<Lane = T> + Add<Output = Vector<T, S>>
            + Sub<Output = Vector<T, S>> + Mul<Output = Vector<T, S>> + Div<Output = Vector<T, S>>
            + Rem<Output = Vector<T, S>> {
        this
    }
    fn traits_2<T: Element, S: VectorShape, I: LaneIndex<S>>(this: Vector<T, S>) -> impl Index<I, Output = T> { this }
    fn traits_3<T: Element, S: VectorShape>(this: Vector<T, S>) -> impl Clone + Copy + PartialEq + Default + From<T>
            + Debug + Display + Send + Sync {
        this
    }
    fn traits_4<T: Element + Eq, S: VectorShape>(this: Vector<T, S>) -> impl Eq { this }
    fn traits_5<T: Numeric, S: VectorShape, U: Numeric>(this: Vector<T, S>) -> impl Add<U, Output = Vector<T, S>>
            + Sub<U, Output = Vector<T, S>> + Mul<U, Output = Vector<T, S>> + Div<U, Output = Vector<T, S>>
            + Rem<U, Output = Vector<T, S>> {
        this
    }
    fn traits_6<T: Integer, S: VectorShape>(this: Vector<T, S>) -> impl BitAnd<Output = Vector<T, S>>
            + BitOr<Output = Vector<T, S>> + BitXor<Output = Vector<T, S>> + Not<Output = Vector<T, S>> {
        this
    }
    fn traits_7<T: Integer, S: VectorShape, U: Integer>(this: Vector<T, S>) -> impl BitAnd<U, Output = Vector<T, S>>
            + BitOr<U, Output = Vector<T, S>> + BitXor<U, Output = Vector<T, S>> {
        this
    }
    fn traits_8<T: Numeric + Neg<Output = T>, S: VectorShape>(this: Vector<T, S>) -> impl Neg<Output = Vector<T, S>> {
        this
    }
    fn traits_9<T: Element, S: VectorShape>(this: Vector<T, S>) -> impl Unpin
            where <S as VectorShape>::Array<T>: Unpin {
        this
    }
    fn traits_10<T: Element, S: VectorShape>(this: Vector<T, S>) -> impl UnwindSafe
            where <S as VectorShape>::Array<T>: UnwindSafe {
        this
    }
    fn traits_11<T: Element, S: VectorShape>(this: Vector<T, S>) -> impl RefUnwindSafe
            where <S as VectorShape>::Array<T>: RefUnwindSafe {
        this
    }
};

// VectorShape
const _: () = {
    fn supertraits<This: VectorShape>(this: This) -> impl Copy + Debug + 'static { this }
    const fn EXTENTS<This: VectorShape>() -> &'static [usize] { This::EXTENTS }
    const fn NUMEL<This: VectorShape>() -> usize { This::NUMEL }
    fn Array<This: VectorShape, T: Element>(this: This::Array<T>) -> impl Copy + Debug + PartialEq + Send + Sync {
        this
    }
};

each!(Boolean {
    const fn FALSE() -> This { This::FALSE }
    const fn TRUE() -> This { This::TRUE }
    const fn new(value: bool) -> This { This::new(value) }
    const fn get(this: This) -> bool { this.get() }
    fn traits(this: This) -> impl bytemuck::NoUninit + From<bool> { this }
});

each!(Int4 {
    const fn new(value: i8) -> This { This::new(value) }
    const fn get(this: This) -> i8 { this.get() }
});

each!(Uint4 {
    const fn new(value: u8) -> This { This::new(value) }
    const fn get(this: This) -> u8 { this.get() }
});

each!(Float4E2M1FNx2 {
    const fn new(a0: [Float4E2M1FN; 2]) -> This { This::new(a0) }
    const fn get(this: This) -> [Float4E2M1FN; 2] { this.get() }
    fn pack<T: Numeric>(values: &[T], pairs: &mut [This], how: Conversion) -> Result<(), NumericError> {
        This::pack::<T>(values, pairs, how)
    }
    fn unpack<U: Float>(pairs: &[This], values: &mut [U]) -> Result<(), NumericError> {
        This::unpack::<U>(pairs, values)
    }
});

each!(TFloat32 {
    const fn INFINITY() -> This { This::INFINITY }
    const fn NAN() -> This { This::NAN }
    const fn from_bits(bits: u32) -> This { This::from_bits(bits) }
    const fn to_bits(this: This) -> u32 { this.to_bits() }
});

each!(Float16 {
    const fn INFINITY() -> This { This::INFINITY }
    const fn NAN() -> This { This::NAN }
    const fn from_bits(bits: u16) -> This { This::from_bits(bits) }
    const fn to_bits(this: This) -> u16 { this.to_bits() }
    fn traits(this: This) -> impl From<half::f16> { this }
});

each!(BFloat16 {
    const fn INFINITY() -> This { This::INFINITY }
    const fn NAN() -> This { This::NAN }
    const fn from_bits(bits: u16) -> This { This::from_bits(bits) }
    const fn to_bits(this: This) -> u16 { this.to_bits() }
    fn traits(this: This) -> impl From<half::bf16> { this }
});

each!(Float8E5M2 {
    const fn INFINITY() -> This { This::INFINITY }
    const fn NAN() -> This { This::NAN }
});

each!(Float8E5M2FNUZ {
    const fn NAN() -> This { This::NAN }
});

each!(Float8E4M3 {
    const fn INFINITY() -> This { This::INFINITY }
    const fn NAN() -> This { This::NAN }
});

each!(Float8E4M3FN {
    const fn NAN() -> This { This::NAN }
});

each!(Float8E4M3FNU {
    const fn NAN() -> This { This::NAN }
});

each!(Float8E4M3FNUZ {
    const fn NAN() -> This { This::NAN }
});

each!(Float8E4M3B11FNUZ {
    const fn NAN() -> This { This::NAN }
});

each!(Float8E8M0FNU {
    const fn NAN() -> This { This::NAN }
});

each!(half::f16 {
    fn traits(this: This) -> impl From<Float16> { this }
});

each!(half::bf16 {
    fn traits(this: This) -> impl From<BFloat16> { this }
});

each!(f32 {
    fn traits(this: This) -> impl From<TFloat32> + From<Float16> + From<BFloat16> + From<Float8E5M2>
            + From<Float8E5M2FNUZ> + From<Float8E4M3> + From<Float8E4M3FN> + From<Float8E4M3FNU>
            + From<Float8E4M3FNUZ> + From<Float8E4M3B11FNUZ> + From<Float8E8M0FNU> + From<Float6E3M2FN>
            + From<Float6E2M3FN> + From<Float4E2M1FN> {
        this
    }
});

each!(f64 {
    fn traits(this: This) -> impl From<TFloat32> + From<Float16> + From<BFloat16> + From<Float8E5M2>
            + From<Float8E5M2FNUZ> + From<Float8E4M3> + From<Float8E4M3FN> + From<Float8E4M3FNU>
            + From<Float8E4M3FNUZ> + From<Float8E4M3B11FNUZ> + From<Float8E8M0FNU> + From<Float6E3M2FN>
            + From<Float6E2M3FN> + From<Float4E2M1FN> {
        this
    }
});

each!(i8 {
    fn traits(this: This) -> impl From<Int4> { this }
});

each!(u8 {
    fn traits(this: This) -> impl From<Uint4> { this }
});

each!(bool {
    fn traits(this: This) -> impl From<Boolean> { this }
});

each!(Boolean, Int4, Uint4, TFloat32, Float16, BFloat16, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN,
      Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN {
    const fn to<U: Numeric>(this: This) -> U { this.to::<U>() }
    const fn to_with<U: Numeric>(this: This, how: Conversion) -> U { this.to_with::<U>(how) }
});

each!(Boolean, Int4, Uint4, Float4E2M1FNx2, TFloat32, Float16, BFloat16, Float8E5M2, Float8E5M2FNUZ, Float8E4M3,
      Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN,
      Float4E2M1FN {
    const fn bitcast<U: Element>(this: This) -> U where This: SameWidth<U> { this.bitcast::<U>() }
});

each!(Float4E2M1FNx2, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN {
    const fn from_bits(bits: u8) -> This { This::from_bits(bits) }
    const fn to_bits(this: This) -> u8 { this.to_bits() }
});

each!(TFloat32, Float16, BFloat16, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN {
    const fn from_f32(value: f32) -> This { This::from_f32(value) }
    const fn from_f64(value: f64) -> This { This::from_f64(value) }
    const fn to_f32(this: This) -> f32 { this.to_f32() }
    const fn to_f64(this: This) -> f64 { this.to_f64() }
    const fn is_nan(this: This) -> bool { this.is_nan() }
    const fn is_finite(this: This) -> bool { this.is_finite() }
    const fn abs(this: This) -> This { this.abs() }
});

each!(RoundingMode, DType, NumericError, FloatFormat, Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ,
      Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN,
      Float6E2M3FN, Float4E2M1FN, Int4, Uint4, Float4E2M1FNx2, Boolean, Generic, Gmem, Smem, Cmem, Rmem, Tmem, Dsmem,
      AddressSpace, Conversion, ReduceOp {
    fn traits(this: This) -> impl Clone + Copy + PartialEq { this }
});

each!(RoundingMode, DType, NumericError, FloatFormat, Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ,
      Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN,
      Float6E2M3FN, Float4E2M1FN, Int4, Uint4, Float4E2M1FNx2, Boolean, Place, Generic, Gmem, Smem, Cmem, Rmem, Tmem,
      Dsmem, AddressSpace, Conversion, ReduceOp {
    fn traits(this: This) -> impl Debug + Auto { this }
});

each!(RoundingMode, Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU,
      Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, Int4, Uint4,
      Float4E2M1FNx2, Boolean, Generic, Gmem, Smem, Cmem, Rmem, Tmem, Dsmem, Conversion {
    fn traits(this: This) -> impl Default { this }
});

each!(RoundingMode, DType, FloatFormat, Int4, Uint4, Boolean, Generic, Gmem, Smem, Cmem, Rmem, Tmem, Dsmem,
      AddressSpace, Conversion, ReduceOp {
    fn traits(this: This) -> impl Eq + Hash { this }
});

each!(DType, NumericError, Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN,
      Float8E4M3FNU, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, Int4,
      Uint4, Float4E2M1FNx2, Boolean, AddressSpace {
    fn traits(this: This) -> impl Display { this }
});

each!(DType, Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU,
      Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, Int4, Uint4, Boolean {
    fn traits(this: This) -> impl FromStr<Err = NumericError> { this }
});

each!(Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, Int4, Uint4, Float4E2M1FNx2, Boolean {
    fn traits(this: This) -> impl bytemuck::Zeroable { this }
});

each!(Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, Int4, Uint4, Float4E2M1FNx2 {
    fn traits(this: This) -> impl bytemuck::Pod + Plain { this }
});

each!(Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, Int4, Uint4 {
    fn traits(this: This) -> impl num_traits::Zero + num_traits::One + num_traits::Bounded
            + num_traits::Num<FromStrRadixErr = NumericError> + num_traits::ToPrimitive + num_traits::FromPrimitive
            + num_traits::NumCast + num_traits::AsPrimitive<f32> + num_traits::AsPrimitive<f64> + Neg<Output = This> {
        this
    }
});

each!(Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, Int4, Uint4, Float4E2M1FNx2, Boolean,
      f32, f64, i8, i16, i32, i64, i128, u8, u16, u32, u64, u128 {
    fn traits(this: This) -> impl Element { this }
});

each!(Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, Int4, Uint4, Boolean, f32, f64, i8,
      i16, i32, i64, i128, u8, u16, u32, u64, u128 {
    fn traits(this: This) -> impl Numeric { this }
});

each!(Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, f32, f64 {
    fn traits(this: This) -> impl Float { this }
});

each!(Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN, Int4, Uint4, Boolean {
    fn traits(this: This) -> impl Add<Output = This> + AddAssign + Sub<Output = This> + SubAssign + Mul<Output = This>
            + MulAssign + Div<Output = This> + DivAssign + Rem<Output = This> + RemAssign + PartialOrd {
        this
    }
});

each!(Float16, BFloat16, TFloat32, Float8E5M2, Float8E5M2FNUZ, Float8E4M3, Float8E4M3FN, Float8E4M3FNU, Float8E4M3FNUZ,
      Float8E4M3B11FNUZ, Float8E8M0FNU, Float6E3M2FN, Float6E2M3FN, Float4E2M1FN {
    fn traits(this: This) -> impl LowerExp + Sum + Product { this }
});

each!(Int4, Uint4, Boolean, i8, i16, i32, i64, i128, u8, u16, u32, u64, u128 {
    fn traits(this: This) -> impl Integer { this }
});

each!(Int4, Uint4, Boolean {
    fn traits(this: This) -> impl BitAnd<Output = This> + BitAndAssign + BitOr<Output = This> + BitOrAssign
            + BitXor<Output = This> + BitXorAssign + Not<Output = This> + Shl<u32, Output = This>
            + Shr<u32, Output = This> + ShlAssign<u32> + ShrAssign<u32> + Ord {
        this
    }
});

each!(TFloat32, Float16, BFloat16, f64, f32, i8, i16, i32, i64, u8, u16, u32, u64 {
    fn traits<S: VectorShape>(this: This) -> impl Add<Vector<This, S>, Output = Vector<This, S>>
            + Sub<Vector<This, S>, Output = Vector<This, S>> + Mul<Vector<This, S>, Output = Vector<This, S>>
            + Div<Vector<This, S>, Output = Vector<This, S>> {
        this
    }
});
