//! The causes of refusal. None holds more than four numbers, which keeps an error small.

use super::Quote;
use crate::Swizzle;
use crate::base::hardware::Hardware;
use crate::base::lanes::Lanes;

/// Why an operation was refused, with the numbers that clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum ErrorKind {
    /// More leaves than [`MAX_LEAVES`](crate::limits::MAX_LEAVES).
    TooManyLeaves,
    /// Nesting deeper than [`MAX_DEPTH`](crate::limits::MAX_DEPTH).
    TooDeep,
    /// More run-time integers than [`MAX_INPUTS`](crate::limits::MAX_INPUTS).
    TooManyInputs,
    /// More stages than [`MAX_STAGES`](crate::limits::MAX_STAGES).
    TooManyStages,
    /// More products and quotients of run-time integers than
    /// [`MAX_DERIVED`](crate::limits::MAX_DERIVED), or one of more than
    /// [`MAX_INPUTS`](crate::limits::MAX_INPUTS) of them.
    TooManyDerived,
    /// An answer that would take more than `limit` steps to find.
    TooMuchWork { limit: usize },
    /// `left * right` does not fit `i64`.
    ProductOverflow { left: i64, right: i64 },
    /// `left + right` does not fit `i64`.
    SumOverflow { left: i64, right: i64 },
    /// An integer that does not fit `i64`, or a result that does not fit `usize`.
    IntegerRange,
    /// An empty tuple inside another.
    EmptyMode,
    /// An `extent` below 1.
    BadExtent { extent: i64 },
    /// A factor, divisor or bound `value` below 1.
    NotPositive { value: i64 },
    /// A mode number, rank or bit count `value` below 0.
    Negative { value: i64 },
    /// A shape and a stride that nest differently, with so many `extents` and `strides`.
    Incongruent { extents: usize, strides: usize },
    /// Two tuples, of `first` and `second` integers, that nest differently.
    UnlikeTuples { first: usize, second: usize },
    /// A tuple of `found` entries for `expected` modes.
    RankMismatch { found: usize, expected: usize },
    /// A tuple of `length` entries where the shape has an integer.
    TupleForInteger { length: usize },
    /// A tiler, profile or layout of `found` modes where at most `limit` fit.
    TooManyModes { found: usize, limit: usize },
    /// `mode` does not exist in something of `rank` modes.
    NoSuchMode { mode: usize, rank: usize },
    /// The modes `begin..end` are not a range within `rank` modes.
    BadRange { begin: usize, end: usize, rank: usize },
    /// Two parts larger than 1 have the same `order`.
    EqualOrders { order: i64 },
    /// `divisor` does not divide `dividend`.
    NotDivisible { dividend: i64, divisor: i64 },
    /// Neither of `left` and `right` divides the other.
    NeitherDivides { left: i64, right: i64 },
    /// In a composition, a `step` that is larger than a mode's `extent` and no multiple of it.
    UnevenStep { step: i64, extent: i64 },
    /// In a composition, `count` steps of `step` cross a mode of `extent`, which holds `fit` of
    /// them, and do not make whole rounds.
    UnevenCount { count: i64, step: i64, extent: i64, fit: i64 },
    /// In a composition, the steps to the 1-D coordinate `index` add up to `position` and carry
    /// between modes. CuTe's result would be `got` there, and the right value is `wanted`.
    Carry { index: i64, position: i64, got: i64, wanted: i64 },
    /// In a composition, steps carry across `boundary`. No wrong value was found, but the result
    /// could be right only by luck.
    PossibleCarry { boundary: i64 },
    /// A leaf's `stride` lies within the `span` of the leaves with smaller strides.
    Overlap { stride: i64, span: i64 },
    /// A negative `stride` where none is allowed.
    NegativeStride { stride: i64 },
    /// A layout and its complement reach only `reach` of the `bound`.
    ShortComplement { reach: i64, bound: i64 },
    /// No tile holds the element `index` of `size`.
    LostElement { index: i64, size: i64 },
    /// A common vector of `length` that needs `reach` elements of a layout of `size`.
    VectorOutside { length: i64, reach: i64, size: i64 },
    /// Small strides that add up to `reach`, beyond one element `factor` times as wide.
    CastCarry { reach: i64, factor: i64 },
    /// Not exactly one leaf of stride 1 to split, but `found` of stride 1 or -1.
    UnitStrides { found: usize },
    /// A swizzle whose fields overlap or lie outside 62 bits.
    BadSwizzle { bits: i64, base: i64, shift: i64 },
    /// Bit masks that are not two equal runs of bits.
    BadMasks { source: i64, target: i64 },
    /// A swizzle that moves runs of `run` units, inside elements of `element` units.
    SwizzleSplitsElement { run: i64, element: i64 },
    /// A swizzle on a right operand.
    SwizzleOnRight,
    /// A swizzle on a layout that has one.
    SecondSwizzle,
    /// A swizzled layout where only a plain one has an answer.
    Swizzled,
    /// A coordinate stride where offsets are needed.
    CoordinateStride,
    /// Strides that cannot be added: integers and coordinates, or a coordinate and its own entry.
    MixedStrides,
    /// `@index` is out of range, or nested too deep.
    BadBasis { index: i64 },
    /// A negative stride or swizzle offset, `number`, where offsets must be `usize`.
    SignedLayout { number: i64 },
    /// An `offset` outside the range `min..=max` of a table's entries.
    OutsideEntryType { offset: i64, min: i64, max: i64 },
    /// A size or an offset, `value`, in a layout whose offsets are to be worked out in `u32`.
    Beyond32Bits { value: i64 },
    /// A table of `length` entries for a layout of `size`.
    TableLength { length: usize, size: usize },
    /// A table of `size` entries, past [`MAX_TABLE_ENTRIES`](crate::limits::MAX_TABLE_ENTRIES).
    TableTooLong { size: usize },
    /// No coordinate was found for `offset`.
    NoCoordinate { offset: i64 },
    /// A thread-value layout that gives `index`, which is no 1-D coordinate of a tile of `size`.
    OutsideTile { index: i64, size: i64 },
    /// An access that is no power of two from 8 bits to the `widest`.
    BadAccessWidth { access_bits: u32, widest: u32 },
    /// An access for which the `hardware`'s phases are not published.
    UnpublishedAccess { hardware: Hardware, access_bits: u32 },
    /// An access that is no whole number of elements.
    ElementsDoNotFill { element_bits: u32, access_bits: u32 },
    /// A layout whose `smem_ptr` has `declared` another width than `element_bits`.
    OtherElementWidth { declared: u32, element_bits: u32 },
    /// So many `values` for each thread, which make no whole vectors of `length`.
    PartialVector { values: i64, length: i64 },
    /// A `thread`'s `value` that lies at `offset`, while its vector `wanted` it elsewhere.
    SplitVector { thread: i64, value: i64, offset: i64, wanted: i64 },
    /// A `thread`'s `value` that starts a vector at an `offset` that is no multiple of its `length`.
    MisalignedVector { thread: i64, value: i64, offset: i64, length: i64 },
    /// An `offset` that limits a layout to vectors of `width`, where `length` was asked for.
    NarrowVector { offset: i64, length: i64, width: i64 },
    /// `lanes` of a `warp` that ask one `bank` for `degree` words, in the instruction that starts at
    /// `value`.
    BankConflict { degree: u8, bank: u8, lanes: Lanes, warp: usize, value: usize },
    /// A global memory whose sizes are not powers of two in their ranges.
    BadGlobalMemory { lanes: u32, sector_bytes: u32, line_bytes: u32 },
    /// A search with no access or more than [`MAX_ACCESSES`](crate::limits::MAX_ACCESSES).
    AccessCount { found: usize },
    /// No swizzle is conflict-free. The `best` has this `degree`, and no padding a lower one.
    NoSwizzle { best: Swizzle, degree: usize },
    /// No swizzle is conflict-free, and a `padding` of so many elements does better than the `best`.
    PaddingDoesBetter { best: Swizzle, degree: usize, padding: usize, padded_degree: usize },
    /// The 1-D coordinates `first` and `second` have the same value: `offset`, or a coordinate.
    Collision { first: i64, second: i64, offset: Option<i64> },
    /// Layouts of the sizes `left` and `right`, which should be equal.
    SizesDiffer { left: i64, right: i64 },
    /// Layouts that give `left` and `right` at the 1-D coordinate `index`.
    OffsetsDiffer { index: i64, left: i64, right: i64 },
    /// Layouts with coordinate strides that differ at the 1-D coordinate `index`.
    CoordinatesDiffer { index: i64 },
    /// An `extent` that is no power of two, where coordinates must be whole bits.
    NotPowerOfTwo { extent: i64 },
    /// Bit `bit` of the 1-D coordinate adds a `step` that is negative or can carry.
    NotLinear { bit: u32, step: i64 },
    /// A layout that starts at `offset`, where a linear function starts at 0.
    NonzeroOrigin { offset: i64 },
    /// A bit matrix of `found` columns for a shape of `expected` bits.
    ColumnCount { found: usize, expected: usize },
    /// A bit matrix that is no layout, with or without one swizzle.
    NoLayoutForMatrix,
    /// The answer depends on a run-time integer whose value is not known.
    NeedsValue,
    /// No value was given for the run-time integer `name`.
    MissingValue { name: Quote },
    /// A value for `name`, which is no run-time integer of the layout or has one already.
    SpareValue { name: Quote },
    /// An operand is `found` where `expected` is needed.
    WrongOperand { expected: &'static str, found: &'static str },
    /// The text has `found` where the grammar needs `expected`. At its end, `found` is empty.
    Syntax { expected: &'static str, found: Quote },
    /// A pasted tensor starts at an `origin` that is not known to be zero.
    TensorOrigin { origin: Quote },
    /// `A o offset o B` with an `offset` that is not 0, where `A` is no swizzle.
    OffsetBetweenLayouts { offset: Quote },
    /// No operation has this `name`. The `nearest` is empty if none is near.
    UnknownOperation { name: Quote, nearest: &'static str },
    /// A `name` in text, where only a macro could look it up.
    UnknownName { name: Quote },
    /// A call with `found` operands, of the operation with this `usage`.
    OperandCount { found: usize, usage: &'static str },
    /// Text past [`MAX_TEXT`](crate::limits::MAX_TEXT) or [`MAX_TOKENS`](crate::limits::MAX_TOKENS).
    TextTooLong,
    /// Text that nests deeper than [`MAX_NESTING`](crate::limits::MAX_NESTING).
    TextTooDeep,
    /// Names of run-time integers past [`MAX_INPUT_NAMES`](crate::limits::MAX_INPUT_NAMES).
    InputNamesTooLong,
}
