//! The run-time values at the root of the crate, and `limits`.

use std::cmp::Ordering;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use layout_dsl::{Basis, ComposedLayout, Coord, Error, ErrorKind, IntTuple, Layout, Leaf, Offsets, Quote, Swizzle,
    SymbolicInt, SymbolicLayout, SymbolicLeaf, Tiler, Value};
use layout_dsl::analysis::{Hardware, Lanes};
use layout_dsl::limits::{MAX_ACCESSES, MAX_ANALYSIS_STEPS, MAX_BASIS_DEPTH, MAX_DEPTH, MAX_INPUTS, MAX_LEAVES,
    MAX_NESTING, MAX_SEARCH_STEPS, MAX_TABLE_ENTRIES, MAX_TEXT, MAX_TOKENS};
use layout_dsl::tensor::{AnyTiler, Coordinate};
use crate::api::{Auto, Matrix, Ragged};

const _: usize = MAX_LEAVES;
const _: () = assert!(MAX_LEAVES >= 32);
const _: usize = MAX_DEPTH;
const _: () = assert!(MAX_DEPTH >= 32);
const _: usize = MAX_BASIS_DEPTH;
const _: () = assert!(MAX_BASIS_DEPTH >= 10);
const _: usize = MAX_INPUTS;
const _: () = assert!(MAX_INPUTS >= 32);
const _: usize = MAX_TEXT;
const _: () = assert!(MAX_TEXT >= 65_535);
const _: usize = MAX_TOKENS;
const _: () = assert!(MAX_TOKENS >= 2_048);
const _: usize = MAX_NESTING;
const _: () = assert!(MAX_NESTING >= 64);
const _: usize = MAX_TABLE_ENTRIES;
const _: () = assert!(MAX_TABLE_ENTRIES >= 4_194_304);
const _: usize = MAX_SEARCH_STEPS;
const _: () = assert!(MAX_SEARCH_STEPS >= 131_072);
const _: usize = MAX_ANALYSIS_STEPS;
const _: () = assert!(MAX_ANALYSIS_STEPS >= 4_194_304);
const _: usize = MAX_ACCESSES;
const _: () = assert!(MAX_ACCESSES >= 16);

each!(Basis {
    const fn OFFSET() -> This { This::OFFSET }
    const fn depth(this: This) -> usize { this.depth() }
    const fn index(this: This, level: usize) -> Option<usize> { this.index(level) }
    fn traits(this: This) -> impl Clone + Copy + PartialEq + Eq + Hash + Display + Debug + Auto { this }
});

// ComposedLayout
const _: () = {
    fn fields<Outer, Inner>(this: ComposedLayout<Outer, Inner>) -> (Outer, i64, Inner) {
        let ComposedLayout { outer, offset, inner } = this; (outer, offset, inner)
    }
    fn size(this: &ComposedLayout<Swizzle, Layout>) -> usize { this.size() }
    fn rank(this: &ComposedLayout<Swizzle, Layout>) -> usize { this.rank() }
    fn shape(this: &ComposedLayout<Swizzle, Layout>) -> IntTuple { this.shape() }
    fn signed_at<const RANK: usize>(this: &ComposedLayout<Swizzle, Layout>, coordinate: [usize; RANK]) -> i64 {
        this.signed_at::<RANK>(coordinate)
    }
    fn signed_at_index(this: &ComposedLayout<Swizzle, Layout>, index: usize) -> i64 { this.signed_at_index(index) }
    fn try_signed_at<const RANK: usize>(this: &ComposedLayout<Swizzle, Layout>, coordinate: [usize; RANK])
            -> Result<i64, Error> {
        this.try_signed_at::<RANK>(coordinate)
    }
    fn try_signed_at_index(this: &ComposedLayout<Swizzle, Layout>, index: usize) -> Result<i64, Error> {
        this.try_signed_at_index(index)
    }
    fn slice(this: &ComposedLayout<Swizzle, Layout>, coordinate: &Coord)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.slice(coordinate)
    }
    fn coalesce(this: &ComposedLayout<Swizzle, Layout>) -> ComposedLayout<Swizzle, Layout> { this.coalesce() }
    fn composition(this: &ComposedLayout<Swizzle, Layout>, right: &Layout)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.composition(right)
    }
    fn logical_divide(this: &ComposedLayout<Swizzle, Layout>, right: &Layout)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.logical_divide(right)
    }
    fn zipped_divide(this: &ComposedLayout<Swizzle, Layout>, right: &Layout)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.zipped_divide(right)
    }
    fn tiled_divide(this: &ComposedLayout<Swizzle, Layout>, right: &Layout)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.tiled_divide(right)
    }
    fn flat_divide(this: &ComposedLayout<Swizzle, Layout>, right: &Layout)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.flat_divide(right)
    }
    fn composition_by(this: &ComposedLayout<Swizzle, Layout>, tiler: &Tiler)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.composition_by(tiler)
    }
    fn logical_divide_by(this: &ComposedLayout<Swizzle, Layout>, tiler: &Tiler)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.logical_divide_by(tiler)
    }
    fn zipped_divide_by(this: &ComposedLayout<Swizzle, Layout>, tiler: &Tiler)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.zipped_divide_by(tiler)
    }
    fn tiled_divide_by(this: &ComposedLayout<Swizzle, Layout>, tiler: &Tiler)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.tiled_divide_by(tiler)
    }
    fn flat_divide_by(this: &ComposedLayout<Swizzle, Layout>, tiler: &Tiler)
            -> Result<ComposedLayout<Swizzle, Layout>, Error> {
        this.flat_divide_by(tiler)
    }
    fn traits<Outer: Clone, Inner: Clone>(this: ComposedLayout<Outer, Inner>) -> impl Clone { this }
    fn traits_2<Outer: Copy, Inner: Copy>(this: ComposedLayout<Outer, Inner>) -> impl Copy { this }
    fn traits_3<Outer: Debug, Inner: Debug>(this: ComposedLayout<Outer, Inner>) -> impl Debug { this }
    fn traits_4<Outer: PartialEq, Inner: PartialEq>(this: ComposedLayout<Outer, Inner>) -> impl PartialEq { this }
    fn traits_5<Outer: Eq, Inner: Eq>(this: ComposedLayout<Outer, Inner>) -> impl Eq { this }
    fn traits_6<Outer: Hash, Inner: Hash>(this: ComposedLayout<Outer, Inner>) -> impl Hash { this }
    fn traits_7<Outer: Display, Inner: Display>(this: ComposedLayout<Outer, Inner>) -> impl Display { this }
    fn traits_8<Outer, Inner>(this: ComposedLayout<Outer, Inner>) -> impl Send where Outer: Send, Inner: Send { this }
    fn traits_9<Outer, Inner>(this: ComposedLayout<Outer, Inner>) -> impl Sync where Outer: Sync, Inner: Sync { this }
    fn traits_10<Outer, Inner>(this: ComposedLayout<Outer, Inner>) -> impl Unpin where Outer: Unpin, Inner: Unpin {
        this
    }
    fn traits_11<Outer, Inner>(this: ComposedLayout<Outer, Inner>) -> impl UnwindSafe where Outer: UnwindSafe,
            Inner: UnwindSafe {
        this
    }
    fn traits_12<Outer, Inner>(this: ComposedLayout<Outer, Inner>) -> impl RefUnwindSafe where Outer: RefUnwindSafe,
            Inner: RefUnwindSafe {
        this
    }
};

each!(Coord {
    const fn FREE() -> This { This::FREE }
    const fn int(index: i64) -> This { This::int(index) }
    const fn flat(entries: &[Option<i64>]) -> Result<This, Error> { This::flat(entries) }
    const fn nested(modes: &[This]) -> Result<This, Error> { This::nested(modes) }
    const fn fixed(tuple: &IntTuple) -> This { This::fixed(tuple) }
    const fn depth(this: &This) -> usize { this.depth() }
    fn leaves(this: &This) -> impl DoubleEndedIterator<Item = Option<i64>> + ExactSizeIterator { this.leaves() }
    fn traits(this: This) -> impl Clone + Copy + PartialEq + Eq + Hash + Display + Debug + From<IntTuple>
            + FromStr<Err = Error> + Auto {
        this
    }
});

each!(Error {
    const fn kind(this: &This) -> ErrorKind { this.kind() }
    const fn operation(this: &This) -> Option<&'static str> { this.operation() }
    fn operands(this: &This) -> impl Iterator<Item = impl Display> { this.operands() }
    const fn panic(this: &This) -> ! { this.panic() }
    const fn span(this: &This) -> Option<Range<usize>> { this.span() }
    fn marked<'a>(this: &This, source: &'a str) -> impl Display + use<'a> { this.marked(source) }
    fn traits(this: This) -> impl Clone + Copy + PartialEq + Eq + Hash + Display + std::error::Error + Debug + Auto {
        this
    }
});

each!(ErrorKind {
    fn variants(this: This) {
        match this {
            This::TooManyLeaves | This::TooDeep | This::TooManyInputs | This::IntegerRange | This::EmptyMode
            | This::SwizzleOnRight | This::SecondSwizzle | This::Swizzled | This::CoordinateStride | This::MixedStrides
            | This::NoLayoutForMatrix | This::NeedsValue | This::TextTooLong | This::TextTooDeep => {}
            This::TooMuchWork { limit } => { let _: usize = limit; }
            This::ProductOverflow { left, right } => { let _: (i64, i64) = (left, right); }
            This::SumOverflow { left, right } => { let _: (i64, i64) = (left, right); }
            This::BadExtent { extent } => { let _: i64 = extent; }
            This::NotPositive { value } => { let _: i64 = value; }
            This::Negative { value } => { let _: i64 = value; }
            This::Incongruent { extents, strides } => { let _: (usize, usize) = (extents, strides); }
            This::UnlikeTuples { first, second } => { let _: (usize, usize) = (first, second); }
            This::RankMismatch { found, expected } => { let _: (usize, usize) = (found, expected); }
            This::TupleForInteger { length } => { let _: usize = length; }
            This::TooManyModes { found, limit } => { let _: (usize, usize) = (found, limit); }
            This::NoSuchMode { mode, rank } => { let _: (usize, usize) = (mode, rank); }
            This::BadRange { begin, end, rank } => { let _: (usize, usize, usize) = (begin, end, rank); }
            This::EqualOrders { order } => { let _: i64 = order; }
            This::NotDivisible { dividend, divisor } => { let _: (i64, i64) = (dividend, divisor); }
            This::NeitherDivides { left, right } => { let _: (i64, i64) = (left, right); }
            This::UnevenStep { step, extent } => { let _: (i64, i64) = (step, extent); }
            This::UnevenCount { count, step, extent, fit } => { let _: (i64, i64, i64, i64) = (count, step, extent, fit); }
            This::Carry { index, position, got, wanted } => { let _: (i64, i64, i64, i64) = (index, position, got, wanted); }
            This::PossibleCarry { boundary } => { let _: i64 = boundary; }
            This::Overlap { stride, span } => { let _: (i64, i64) = (stride, span); }
            This::NegativeStride { stride } => { let _: i64 = stride; }
            This::ShortComplement { reach, bound } => { let _: (i64, i64) = (reach, bound); }
            This::LostElement { index, size } => { let _: (i64, i64) = (index, size); }
            This::VectorOutside { length, reach, size } => { let _: (i64, i64, i64) = (length, reach, size); }
            This::CastCarry { reach, factor } => { let _: (i64, i64) = (reach, factor); }
            This::UnitStrides { found } => { let _: usize = found; }
            This::BadSwizzle { bits, base, shift } => { let _: (i64, i64, i64) = (bits, base, shift); }
            This::BadMasks { source, target } => { let _: (i64, i64) = (source, target); }
            This::SwizzleSplitsElement { run, element } => { let _: (i64, i64) = (run, element); }
            This::BadBasis { index } => { let _: i64 = index; }
            This::SignedLayout { number } => { let _: i64 = number; }
            This::OutsideEntryType { offset, min, max } => { let _: (i64, i64, i64) = (offset, min, max); }
            This::TableLength { length, size } => { let _: (usize, usize) = (length, size); }
            This::TableTooLong { size } => { let _: usize = size; }
            This::NoCoordinate { offset } => { let _: i64 = offset; }
            This::OutsideTile { index, size } => { let _: (i64, i64) = (index, size); }
            This::BadAccessWidth { access_bits, widest } => { let _: (u32, u32) = (access_bits, widest); }
            This::UnpublishedAccess { hardware, access_bits } => { let _: (Hardware, u32) = (hardware, access_bits); }
            This::ElementsDoNotFill { element_bits, access_bits } => { let _: (u32, u32) = (element_bits, access_bits); }
            This::OtherElementWidth { declared, element_bits } => { let _: (u32, u32) = (declared, element_bits); }
            This::PartialVector { values, length } => { let _: (i64, i64) = (values, length); }
            This::SplitVector { thread, value, offset, wanted } => { let _: (i64, i64, i64, i64) = (thread, value, offset, wanted); }
            This::MisalignedVector { thread, value, offset, length } => { let _: (i64, i64, i64, i64) = (thread, value, offset, length); }
            This::NarrowVector { offset, length, width } => { let _: (i64, i64, i64) = (offset, length, width); }
            This::BankConflict { degree, bank, lanes, warp, value } => { let _: (u8, u8, Lanes, usize, usize) = (degree, bank, lanes, warp, value); }
            This::BadGlobalMemory { lanes, sector_bytes, line_bytes } => { let _: (u32, u32, u32) = (lanes, sector_bytes, line_bytes); }
            This::AccessCount { found } => { let _: usize = found; }
            This::NoSwizzle { best, degree } => { let _: (Swizzle, usize) = (best, degree); }
            This::PaddingDoesBetter { best, degree, padding, padded_degree } => { let _: (Swizzle, usize, usize, usize) = (best, degree, padding, padded_degree); }
            This::Collision { first, second, offset } => { let _: (i64, i64, Option<i64>) = (first, second, offset); }
            This::SizesDiffer { left, right } => { let _: (i64, i64) = (left, right); }
            This::OffsetsDiffer { index, left, right } => { let _: (i64, i64, i64) = (index, left, right); }
            This::CoordinatesDiffer { index } => { let _: i64 = index; }
            This::NotPowerOfTwo { extent } => { let _: i64 = extent; }
            This::NotLinear { bit, step } => { let _: (u32, i64) = (bit, step); }
            This::NonzeroOrigin { offset } => { let _: i64 = offset; }
            This::ColumnCount { found, expected } => { let _: (usize, usize) = (found, expected); }
            This::MissingValue { name } => { let _: Quote = name; }
            This::SpareValue { name } => { let _: Quote = name; }
            This::WrongOperand { expected, found } => { let _: (&'static str, &'static str) = (expected, found); }
            This::Syntax { expected, found } => { let _: (&'static str, Quote) = (expected, found); }
            This::TensorOrigin { origin } => { let _: Quote = origin; }
            This::OffsetBetweenLayouts { offset } => { let _: Quote = offset; }
            This::UnknownOperation { name, nearest } => { let _: (Quote, &'static str) = (name, nearest); }
            This::UnknownName { name } => { let _: Quote = name; }
            This::OperandCount { found, usage } => { let _: (usize, &'static str) = (found, usage); }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(IntTuple {
    const fn evenly_divides(this: &This, tiler: &Tiler) -> bool { this.evenly_divides(tiler) }
    const fn product(this: &This) -> Result<i64, Error> { this.product() }
    const fn product_each(this: &This) -> Result<This, Error> { this.product_each() }
    const fn inner_product(this: &This, other: &This) -> Result<i64, Error> { this.inner_product(other) }
    const fn elem_scale(this: &This, factors: &This) -> Result<This, Error> { this.elem_scale(factors) }
    const fn prefix_product(this: &This, init: i64) -> Result<This, Error> { this.prefix_product(init) }
    const fn suffix_product(this: &This, init: i64) -> Result<This, Error> { this.suffix_product(init) }
    const fn shape_div(this: &This, divisor: &This) -> Result<This, Error> { this.shape_div(divisor) }
    const fn shape_mod(this: &This, divisor: &This) -> Result<This, Error> { this.shape_mod(divisor) }
    const fn ceil_div(this: &This, divisor: &This) -> Result<This, Error> { this.ceil_div(divisor) }
    const fn safe_div(this: &This, divisor: &This) -> Result<This, Error> { this.safe_div(divisor) }
    const fn round_up(this: &This, multiple: &This) -> Result<This, Error> { this.round_up(multiple) }
    const fn idx2crd(this: &This, shape: &This) -> Result<This, Error> { this.idx2crd(shape) }
    const fn crd2flat(this: &This, shape: &This) -> Result<i64, Error> { this.crd2flat(shape) }
    const fn crd2crd(this: &This, target: &This, source: &This) -> Result<This, Error> { this.crd2crd(target, source) }
    const fn elem_less(this: &This, bounds: &This) -> Result<bool, Error> { this.elem_less(bounds) }
    fn lex_cmp(this: &This, other: &This) -> Ordering { this.lex_cmp(other) }
    fn colex_cmp(this: &This, other: &This) -> Ordering { this.colex_cmp(other) }
    const fn int(value: i64) -> This { This::int(value) }
    const fn flat(values: &[i64]) -> Result<This, Error> { This::flat(values) }
    const fn nested(modes: &[This]) -> Result<This, Error> { This::nested(modes) }
    const fn as_int(this: &This) -> Option<i64> { this.as_int() }
    const fn rank(this: &This) -> usize { this.rank() }
    const fn depth(this: &This) -> usize { this.depth() }
    const fn mode(this: &This, mode: usize) -> Result<This, Error> { this.mode(mode) }
    fn modes(this: &This) -> impl Iterator<Item = This> { this.modes() }
    const fn leaf(this: &This, index: usize) -> Option<i64> { this.leaf(index) }
    fn leaves(this: &This) -> impl DoubleEndedIterator<Item = i64> + ExactSizeIterator { this.leaves() }
    fn map(this: &This, f: impl FnMut(i64) -> i64) -> This { this.map(f) }
    fn zip_map(this: &This, other: &This, f: impl FnMut(i64, i64) -> i64) -> Result<This, Error> {
        this.zip_map(other, f)
    }
    const fn concat(this: &This, other: &This) -> Result<This, Error> { this.concat(other) }
    const fn flatten(this: &This) -> This { this.flatten() }
    const fn unflatten(this: &This, profile: &This) -> Result<This, Error> { this.unflatten(profile) }
    const fn congruent(this: &This, other: &This) -> bool { this.congruent(other) }
    const fn weakly_congruent(this: &This, finer: &This) -> bool { this.weakly_congruent(finer) }
    const fn compatible(this: &This, finer: &This) -> bool { this.compatible(finer) }
    fn traits<'e>(this: &'e IntTuple) -> impl Coordinate { this }
    fn traits_2(this: This) -> impl FromStr<Err = Error> + Clone + Copy + PartialEq + Eq + Hash + Display + Debug
            + From<i64> + PartialEq<i64> + Auto {
        this
    }
    fn traits_3<const N: usize>(this: This) -> impl From<[i64; N]> { this }
});

each!(Layout {
    const fn upcast(this: &This, factor: i64) -> Result<This, Error> { this.upcast(factor) }
    const fn downcast(this: &This, factor: i64) -> Result<This, Error> { this.downcast(factor) }
    const fn recast(this: &This, from_bits: u32, to_bits: u32) -> Result<This, Error> {
        this.recast(from_bits, to_bits)
    }
    const fn coalesce(this: &This) -> This { this.coalesce() }
    const fn coalesce_by(this: &This, profile: &IntTuple) -> Result<This, Error> { this.coalesce_by(profile) }
    const fn coalesce_x(this: &This) -> This { this.coalesce_x() }
    const fn filter(this: &This) -> This { this.filter() }
    const fn filter_by(this: &This, profile: &IntTuple) -> Result<This, Error> { this.filter_by(profile) }
    const fn filter_zeros(this: &This) -> This { this.filter_zeros() }
    const fn max_common_layout(this: &This, other: &This) -> Result<This, Error> { this.max_common_layout(other) }
    const fn max_common_vector(this: &This, other: &This) -> Result<usize, Error> { this.max_common_vector(other) }
    const fn max_alignment(this: &This) -> Result<usize, Error> { this.max_alignment() }
    const fn domain_distribute(shape: &IntTuple, count: i64) -> Result<This, Error> {
        This::domain_distribute(shape, count)
    }
    const fn complement(this: &This) -> Result<This, Error> { this.complement() }
    const fn complement_to(this: &This, bound: &IntTuple) -> Result<This, Error> { this.complement_to(bound) }
    const fn composition(this: &This, right: &This) -> Result<This, Error> { this.composition(right) }
    const fn composition_by(this: &This, tiler: &Tiler) -> Result<This, Error> { this.composition_by(tiler) }
    const fn logical_divide(this: &This, right: &This) -> Result<This, Error> { this.logical_divide(right) }
    const fn logical_divide_by(this: &This, tiler: &Tiler) -> Result<This, Error> { this.logical_divide_by(tiler) }
    const fn zipped_divide(this: &This, right: &This) -> Result<This, Error> { this.zipped_divide(right) }
    const fn zipped_divide_by(this: &This, tiler: &Tiler) -> Result<This, Error> { this.zipped_divide_by(tiler) }
    const fn tiled_divide(this: &This, right: &This) -> Result<This, Error> { this.tiled_divide(right) }
    const fn tiled_divide_by(this: &This, tiler: &Tiler) -> Result<This, Error> { this.tiled_divide_by(tiler) }
    const fn flat_divide(this: &This, right: &This) -> Result<This, Error> { this.flat_divide(right) }
    const fn flat_divide_by(this: &This, tiler: &Tiler) -> Result<This, Error> { this.flat_divide_by(tiler) }
    const fn right_inverse(this: &This) -> Result<This, Error> { this.right_inverse() }
    const fn left_inverse(this: &This) -> Result<This, Error> { this.left_inverse() }
    const fn nullspace(this: &This) -> This { this.nullspace() }
    const fn logical_product(this: &This, right: &This) -> Result<This, Error> { this.logical_product(right) }
    const fn logical_product_by(this: &This, tiler: &Tiler) -> Result<This, Error> { this.logical_product_by(tiler) }
    const fn zipped_product(this: &This, right: &This) -> Result<This, Error> { this.zipped_product(right) }
    const fn zipped_product_by(this: &This, tiler: &Tiler) -> Result<This, Error> { this.zipped_product_by(tiler) }
    const fn tiled_product(this: &This, right: &This) -> Result<This, Error> { this.tiled_product(right) }
    const fn tiled_product_by(this: &This, tiler: &Tiler) -> Result<This, Error> { this.tiled_product_by(tiler) }
    const fn flat_product(this: &This, right: &This) -> Result<This, Error> { this.flat_product(right) }
    const fn flat_product_by(this: &This, tiler: &Tiler) -> Result<This, Error> { this.flat_product_by(tiler) }
    const fn blocked_product(this: &This, copies: &This) -> Result<This, Error> { this.blocked_product(copies) }
    const fn raked_product(this: &This, copies: &This) -> Result<This, Error> { this.raked_product(copies) }
    const fn tile_to_shape(this: &This, shape: &IntTuple) -> Result<This, Error> { this.tile_to_shape(shape) }
    const fn tile_to_shape_ordered(this: &This, shape: &IntTuple, order: &IntTuple) -> Result<This, Error> {
        this.tile_to_shape_ordered(shape, order)
    }
    const fn thread_value(threads: &This, values: &This) -> Result<(IntTuple, This), Error> {
        This::thread_value(threads, values)
    }
    const fn new(shape: &IntTuple, stride: &IntTuple) -> Result<This, Error> { This::new(shape, stride) }
    const fn strided(extent: i64, stride: i64) -> Result<This, Error> { This::strided(extent, stride) }
    const fn flat(extents: &[i64], strides: &[i64]) -> Result<This, Error> { This::flat(extents, strides) }
    const fn from_modes(modes: &[This]) -> Result<This, Error> { This::from_modes(modes) }
    const fn column_major(shape: &IntTuple) -> Result<This, Error> { This::column_major(shape) }
    const fn row_major(shape: &IntTuple) -> Result<This, Error> { This::row_major(shape) }
    const fn ordered(shape: &IntTuple, order: &IntTuple) -> Result<This, Error> { This::ordered(shape, order) }
    const fn identity(shape: &IntTuple) -> Result<This, Error> { This::identity(shape) }
    const fn compact_like(this: &This) -> Result<This, Error> { this.compact_like() }
    const fn fragment_like(this: &This) -> Result<This, Error> { this.fragment_like() }
    const fn has_coordinate_strides(this: &This) -> bool { this.has_coordinate_strides() }
    const fn coord_at<const RANK: usize, const N: usize>(this: &This, coordinate: [usize; RANK]) -> [usize; N] {
        this.coord_at::<RANK, N>(coordinate)
    }
    const fn coord_at_index<const N: usize>(this: &This, index: usize) -> [usize; N] { this.coord_at_index::<N>(index) }
    const fn try_coord_at<const RANK: usize, const N: usize>(this: &This, coordinate: [usize; RANK])
            -> Result<[usize; N], Error> {
        this.try_coord_at::<RANK, N>(coordinate)
    }
    const fn try_coord_at_index<const N: usize>(this: &This, index: usize) -> Result<[usize; N], Error> {
        this.try_coord_at_index::<N>(index)
    }
    const fn coshape(this: &This) -> Result<IntTuple, Error> { this.coshape() }
    const fn coprofile(this: &This) -> Result<IntTuple, Error> { this.coprofile() }
    const fn component(this: &This, axis: usize) -> Result<This, Error> { this.component(axis) }
    const fn offsets(this: &This) -> Result<Offsets, Error> { this.offsets() }
    fn iter(this: &This) -> impl DoubleEndedIterator<Item = (IntTuple, IntTuple)> + ExactSizeIterator + Clone + use<> {
        this.iter()
    }
    const fn EMPTY() -> This { This::EMPTY }
    const fn to_layout(this: &This) -> This { this.to_layout() }
    const fn size(this: &This) -> usize { this.size() }
    const fn rank(this: &This) -> usize { this.rank() }
    const fn depth(this: &This) -> usize { this.depth() }
    const fn shape(this: &This) -> IntTuple { this.shape() }
    const fn stride(this: &This) -> IntTuple { this.stride() }
    const fn leaf_count(this: &This) -> usize { this.leaf_count() }
    const fn leaf(this: &This, index: usize) -> Option<Leaf> { this.leaf(index) }
    fn leaves(this: &This) -> impl DoubleEndedIterator<Item = Leaf> + ExactSizeIterator { this.leaves() }
    const fn equals(this: &This, other: &This) -> bool { this.equals(other) }
    const fn at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> usize { this.at::<RANK>(coordinate) }
    const fn at_index(this: &This, index: usize) -> usize { this.at_index(index) }
    const fn try_at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> Result<usize, Error> {
        this.try_at::<RANK>(coordinate)
    }
    const fn try_at_index(this: &This, index: usize) -> Result<usize, Error> { this.try_at_index(index) }
    const fn signed_at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> i64 {
        this.signed_at::<RANK>(coordinate)
    }
    const fn signed_at_index(this: &This, index: usize) -> i64 { this.signed_at_index(index) }
    const fn try_signed_at<const RANK: usize>(this: &This, coordinate: [usize; RANK]) -> Result<i64, Error> {
        this.try_signed_at::<RANK>(coordinate)
    }
    const fn try_signed_at_index(this: &This, index: usize) -> Result<i64, Error> { this.try_signed_at_index(index) }
    const fn crd2idx(this: &This, coordinate: &IntTuple) -> Result<IntTuple, Error> { this.crd2idx(coordinate) }
    const fn offset2crd(this: &This, offset: i64) -> Result<IntTuple, Error> { this.offset2crd(offset) }
    const fn cosize(this: &This) -> usize { this.cosize() }
    const fn try_cosize(this: &This) -> Result<usize, Error> { this.try_cosize() }
    const fn offset_range(this: &This) -> Result<(i64, i64), Error> { this.offset_range() }
    const fn mode(this: &This, mode: usize) -> Result<This, Error> { this.mode(mode) }
    const fn get(this: &This, path: &[usize]) -> Result<This, Error> { this.get(path) }
    fn modes(this: &This) -> impl DoubleEndedIterator<Item = This> + ExactSizeIterator + Clone { this.modes() }
    const fn select(this: &This, modes: &[usize]) -> Result<This, Error> { this.select(modes) }
    const fn take(this: &This, begin: usize, end: usize) -> Result<This, Error> { this.take(begin, end) }
    const fn group(this: &This, begin: usize, end: usize) -> Result<This, Error> { this.group(begin, end) }
    const fn flatten(this: &This) -> This { this.flatten() }
    const fn unflatten(this: &This, profile: &IntTuple) -> Result<This, Error> { this.unflatten(profile) }
    const fn replace(this: &This, new: &This, mode: usize) -> Result<This, Error> { this.replace(new, mode) }
    const fn append(this: &This, mode: &This) -> Result<This, Error> { this.append(mode) }
    const fn prepend(this: &This, mode: &This) -> Result<This, Error> { this.prepend(mode) }
    const fn append_to_rank(this: &This, mode: &This, rank: usize) -> Result<This, Error> {
        this.append_to_rank(mode, rank)
    }
    const fn prepend_to_rank(this: &This, mode: &This, rank: usize) -> Result<This, Error> {
        this.prepend_to_rank(mode, rank)
    }
    const fn squeeze(this: &This) -> This { this.squeeze() }
    const fn sort(this: &This) -> Result<This, Error> { this.sort() }
    const fn zip(this: &This) -> Result<This, Error> { this.zip() }
    fn map_modes(this: &This, f: impl FnMut(This) -> Result<This, Error>) -> Result<This, Error> { this.map_modes(f) }
    const fn slice(this: &This, coordinate: &Coord) -> Result<This, Error> { this.slice(coordinate) }
    const fn dice(this: &This, coordinate: &Coord) -> Result<This, Error> { this.dice(coordinate) }
    const fn slice_offset(this: &This, coordinate: &Coord) -> Result<IntTuple, Error> { this.slice_offset(coordinate) }
    const fn domain_offset(this: &This, coordinate: &IntTuple) -> Result<(This, IntTuple), Error> {
        this.domain_offset(coordinate)
    }
    const fn swizzled(this: &This, swizzle: Swizzle, offset: i64) -> Result<This, Error> {
        this.swizzled(swizzle, offset)
    }
    const fn byte_swizzled(this: &This, swizzle: Swizzle, element_bits: u32, offset: i64) -> Result<This, Error> {
        this.byte_swizzled(swizzle, element_bits, offset)
    }
    const fn swizzle(this: &This) -> Option<Swizzle> { this.swizzle() }
    const fn swizzle_element_bits(this: &This) -> Option<u32> { this.swizzle_element_bits() }
    const fn element_swizzle(this: &This) -> Swizzle { this.element_swizzle() }
    const fn swizzle_offset(this: &This) -> i64 { this.swizzle_offset() }
    const fn unswizzled(this: &This) -> This { this.unswizzled() }
    const fn swizzle_alignment(this: &This) -> u64 { this.swizzle_alignment() }
    const fn as_position_independent_swizzle_layout(this: &This) -> This {
        this.as_position_independent_swizzle_layout()
    }
    const fn as_byte_swizzle_layout(this: &This, element_bits: u32) -> Result<This, Error> {
        this.as_byte_swizzle_layout(element_bits)
    }
    fn traits(this: This) -> impl layout_dsl::AnyLayout + From<Matrix> + PartialEq<Matrix> + From<Ragged>
            + PartialEq<Ragged> + Clone + Copy + Display + Debug + PartialEq + Eq + Hash + FromStr<Err = Error> + Auto {
        this
    }
});

each!(Leaf {
    fn fields(this: This) -> (i64, i64, Basis) {
        let Leaf { extent, stride, basis, .. } = this; (extent, stride, basis)
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Offsets {
    const fn next_offset(this: &mut This) -> Option<i64> { this.next_offset() }
    fn traits(this: This) -> impl Clone + Debug + Iterator<Item = i64> + ExactSizeIterator + FusedIterator + Auto {
        this
    }
});

each!(Quote {
    const fn as_str(this: &This) -> &str { this.as_str() }
    fn traits(this: This) -> impl Clone + Copy + PartialEq + Eq + Hash + Debug + Auto { this }
});

each!(Swizzle {
    const fn IDENTITY() -> This { This::IDENTITY }
    const fn new(bits: u32, base: u32, shift: i32) -> Result<This, Error> { This::new(bits, base, shift) }
    const fn from_masks(source: i64, target: i64) -> Result<This, Error> { This::from_masks(source, target) }
    const fn bits(this: This) -> u32 { this.bits() }
    const fn base(this: This) -> u32 { this.base() }
    const fn shift(this: This) -> i32 { this.shift() }
    const fn source_mask(this: This) -> i64 { this.source_mask() }
    const fn target_mask(this: This) -> i64 { this.target_mask() }
    const fn period(this: This) -> i64 { this.period() }
    const fn apply(this: This, offset: i64) -> i64 { this.apply(offset) }
    const fn composition(this: This, inner: This) -> Result<This, Error> { this.composition(inner) }
    const fn upcast(this: This, factor: i64) -> Result<This, Error> { this.upcast(factor) }
    const fn downcast(this: This, factor: i64) -> Result<This, Error> { this.downcast(factor) }
    fn traits(this: This) -> impl FromStr<Err = Error> + Clone + Copy + PartialEq + Eq + Hash + Display + Debug + Auto {
        this
    }
});

each!(SymbolicInt {
    fn variants(this: This) {
        match this {
            This::Known(a) => { let _: i64 = a; }
            This::Scaled { input, factor } => { let _: (usize, i64) = (input, factor); }
            This::Divided { input, divisor } => { let _: (usize, i64) = (input, divisor); }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(SymbolicLayout {
    fn inputs(this: &This) -> impl Iterator<Item = &str> { this.inputs() }
    fn bind(this: &This, values: &[(&str, i64)]) -> Result<Layout, Error> { this.bind(values) }
    fn leaves(this: &This) -> impl DoubleEndedIterator<Item = SymbolicLeaf> + ExactSizeIterator { this.leaves() }
    const fn rank(this: &This) -> usize { this.rank() }
    const fn depth(this: &This) -> usize { this.depth() }
    const fn mode(this: &This, mode: usize) -> Result<This, Error> { this.mode(mode) }
    const fn swizzle(this: &This) -> Option<Swizzle> { this.swizzle() }
    const fn swizzle_element_bits(this: &This) -> Option<u32> { this.swizzle_element_bits() }
    const fn element_swizzle(this: &This) -> Swizzle { this.element_swizzle() }
    const fn swizzle_offset(this: &This) -> i64 { this.swizzle_offset() }
    fn traits(this: This) -> impl From<Matrix> + FromStr<Err = Error> + Clone + Copy + PartialEq + Eq + Hash + Display
            + Debug + From<Layout> + Auto {
        this
    }
    fn traits_2<'e>(this: This) -> impl From<&'e Layout> + From<&'e This> { this }
});

each!(SymbolicLeaf {
    fn fields(this: This) -> (SymbolicInt, SymbolicInt, Basis) {
        let SymbolicLeaf { extent, stride, basis, .. } = this; (extent, stride, basis)
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Auto { this }
});

each!(Tiler {
    const fn KEEP() -> This { This::KEEP }
    const fn layout(layout: &Layout) -> Result<This, Error> { This::layout(layout) }
    const fn shape(shape: &IntTuple) -> Result<This, Error> { This::shape(shape) }
    const fn by_mode(modes: &[This]) -> Result<This, Error> { This::by_mode(modes) }
    fn modes(this: &This) -> impl Iterator<Item = This> { this.modes() }
    const fn to_layout(this: &This) -> Option<Layout> { this.to_layout() }
    fn traits(this: This) -> impl AnyTiler + FromStr<Err = Error> + Clone + Copy + PartialEq + Eq + Hash + Display
            + Debug + Auto {
        this
    }
    fn traits_2<'e>(this: &'e Tiler) -> impl AnyTiler { this }
});

each!(Value {
    fn variants(this: This) {
        match this {
            This::Int(a) => { let _: i64 = a; }
            This::Bool(a) => { let _: bool = a; }
            This::Tuple(a) => { let _: IntTuple = a; }
            This::Coord(a) => { let _: Coord = a; }
            This::Layout(a) => { let _: Layout = a; }
            This::Symbolic(a) => { let _: SymbolicLayout = a; }
            This::Swizzle(a) => { let _: Swizzle = a; }
            This::Tiler(a) => { let _: Tiler = a; }
            _ => {}
        }
    }
    fn traits(this: This) -> impl Clone + Copy + Debug + PartialEq + Eq + Hash + Display + FromStr<Err = Error> + Auto {
        this
    }
});
