//! The causes of refusal. None holds more than four numbers, which keeps an error small.

use super::Quote;
use crate::Swizzle;
use crate::base::hardware::Hardware;
use crate::base::lanes::Lanes;
use crate::limits::{
    MAX_ACCESSES, MAX_BASIS_DEPTH, MAX_DEPTH, MAX_INPUT_NAMES, MAX_INPUTS, MAX_LEAVES,
    MAX_NAMED_NESTING, MAX_NESTING, MAX_STAGES, MAX_TABLE_ENTRIES, MAX_TEXT, MAX_TOKENS,
};
use crate::text::Text;

causes! {
    /// Why an operation was refused, with the numbers that clash.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum ErrorKind, const fn write(text) {
        /// More leaves than [`MAX_LEAVES`].
        TooManyLeaves => "it takes more than {} leaves, the limit", MAX_LEAVES;
        /// Nesting deeper than [`MAX_DEPTH`].
        TooDeep => "it nests more than {} deep, the limit", MAX_DEPTH;
        /// More run-time integers than [`MAX_INPUTS`].
        TooManyInputs => "it takes more than {} run-time values, the limit", MAX_INPUTS;
        /// More stages than [`MAX_STAGES`].
        TooManyStages => "it has more than {} swizzles and outer layouts, the limit", MAX_STAGES;
        /// More products and quotients of run-time integers than
        /// [`MAX_DERIVED`](crate::limits::MAX_DERIVED), or one of more than [`MAX_INPUTS`] of them.
        TooManyDerived =>
            "it works out more than {} products and quotients of run-time integers, or one of more \
             than {} of them, the limits", crate::limits::MAX_DERIVED, MAX_INPUTS;
        TooMuchWork { limit: usize } => "it takes more than {limit} steps, the limit";
        ProductOverflow { left: i64, right: i64 } => "{left} * {right} overflows 64 bits";
        SumOverflow { left: i64, right: i64 } => "{left} + {right} overflows 64 bits";
        /// An integer that does not fit `i64`, or a result that does not fit `usize`.
        IntegerRange => "an integer overflows: the limit is {} in magnitude", isize::MAX;
        EmptyMode => "an empty tuple cannot be a mode; 1:0 is the mode of size 1";
        BadExtent { extent: i64 } => "the extent {extent} is not at least 1";
        /// A factor, divisor or bound `value` below 1.
        NotPositive { value: i64 } => "{value} is not at least 1";
        /// A mode number, rank or bit count `value` below 0.
        Negative { value: i64 } => "{value} is negative, where a count is needed";
        Incongruent { extents: usize, strides: usize }
            if extents == strides =>
                "the shape and the stride have the same length but different brackets";
            else =>
                "the shape and the stride must nest alike, but have {extents} and {strides} \
                 entries";
        UnlikeTuples { first: usize, second: usize } =>
            "the tuples, of {first} and {second} integers, must nest alike";
        RankMismatch { found: usize, expected: usize } =>
            "a tuple of length {found} does not match rank {expected}";
        TupleForInteger { length: usize } =>
            "a tuple of length {length} stands where the shape has an integer";
        /// A tiler, profile or layout of `found` modes where at most `limit` fit.
        TooManyModes { found: usize, limit: usize } => "{found} modes do not fit rank {limit}";
        NoSuchMode { mode: usize, rank: usize } =>
            "there is no mode {mode} at rank {rank}; modes count from 0";
        BadRange { begin: usize, end: usize, rank: usize } =>
            "{begin}..{end} is not a range of modes within 0..{rank}";
        EqualOrders { order: i64 } =>
            "two parts larger than 1 have the order {order}, and would overlap";
        NotDivisible { dividend: i64, divisor: i64 } => "{dividend} is not a multiple of {divisor}";
        NeitherDivides { left: i64, right: i64 } =>
            "neither of {left} and {right} divides the other";
        /// In a composition, a `step` that is larger than a mode's `extent` and no multiple of it.
        UnevenStep { step: i64, extent: i64 } =>
            "a step of {step} passes over a mode of extent {extent}, and is not a multiple of it";
        /// In a composition, `count` steps of `step` cross a mode of `extent`, which holds `fit` of
        /// them, and do not make whole rounds.
        UnevenCount { count: i64, step: i64, extent: i64, fit: i64 } =>
            "{count} steps of {step} cross the end of a mode of extent {extent}, which holds {fit} \
             of them, and {count} is not a multiple of {fit}";
        /// In a composition, the steps to the 1-D coordinate `index` add up to `position` and carry
        /// between modes. CuTe's result would be `got` there, and the right value is `wanted`.
        Carry { index: i64, position: i64, got: i64, wanted: i64 } =>
            "the result would give {got} for index {index}, but the right value is {wanted}: the \
             steps add up to {position} and carry from one mode into the next";
        /// In a composition, steps carry across `boundary`. No wrong value was found within
        /// [`MAX_EXACT_STEPS`](crate::limits::MAX_EXACT_STEPS).
        PossibleCarry { boundary: i64 } =>
            "the steps carry across the end of a mode at {boundary}, and it could not be decided \
             within {} steps, the limit, whether the carries cancel", crate::limits::MAX_EXACT_STEPS;
        /// In a composition, the values of a leaf of extent `count` break their pattern after `run`.
        BrokenRun { run: i64, count: i64 } =>
            "the {count} values of a leaf change their step after {run}, where no layout can";
        NoSum => "the sums change their step where no layout can";
        /// A stride such as `1@0+1@1`, which only a [`Map`](crate::Map) holds, where a layout is needed.
        SeveralAxes =>
            "a stride lies along several axes, as 1@0+1@1 does, which only a `Map` holds; the \
             expression `layout!(to_map(..))` gives one";
        /// A leaf's `stride` lies within the `span` of the leaves with smaller strides.
        Overlap { stride: i64, span: i64 } =>
            "the stride {stride} lies inside the span {span} of the other leaves, so they overlap \
             or interleave";
        /// No layout is a left inverse, as the offsets up to `offset` show.
        NoInverse { offset: i64 } =>
            "the offset is {offset}, and no layout sends all offsets up to that back to their \
             coordinates";
        /// The search for a left inverse passed [`MAX_SEARCH_STEPS`](crate::limits::MAX_SEARCH_STEPS).
        PossibleInverse =>
            "its leaves interleave, and it could not be decided within {} steps, the limit, whether \
             a layout inverts it", crate::limits::MAX_SEARCH_STEPS;
        NegativeValue { value: i64 } => "it reaches {value}, and an inverse takes no negative coordinate";
        NegativeStride { stride: i64 } => "the stride {stride} is negative";
        ShortComplement { reach: i64, bound: i64 } =>
            "the layout leaves holes that no complement fills, and together they would reach only \
             {reach} of {bound}";
        LostElement { index: i64, size: i64 } =>
            "no tile would hold element {index} of {size}: the tiler's strides leave a hole there";
        VectorOutside { length: i64, reach: i64, size: i64 } =>
            "a common vector of {length} would span {reach} coordinates, but the first layout has \
             {size}";
        CastCarry { reach: i64, factor: i64 } =>
            "the strides below {factor} add up to {reach}, and carry into the next wide element";
        UnitStrides { found: usize }
            if found > 1 => "{found} leaves have stride 1 or -1, and only one can be split";
            else => "no leaf has stride 1, so none can be split";
        BadSwizzle { bits: i64, base: i64, shift: i64 }
            if bits < 0 || base < 0 =>
                "Sw<{bits},{base},{shift}> is no swizzle: the bit count and the base cannot be \
                 negative";
            if shift.unsigned_abs() < bits as u64 =>
                "Sw<{bits},{base},{shift}> is no swizzle: a shift of {shift} makes its two fields \
                 of {bits} bits overlap";
            else =>
                "Sw<{bits},{base},{shift}> is no swizzle: its fields must lie within the low 62 \
                 bits";
        BadMasks { source: i64, target: i64 } =>
            "the masks {source} and {target} are not two separate runs of equally many bits";
        SwizzleSplitsElement { run: i64, element: i64 } =>
            "the swizzle moves runs of {run}, which would split elements of {element}";
        SwizzleOnRight =>
            "no single layout has this swizzle or origin on its right; a composition with one is \
             a `Map`";
        SecondSwizzle => "a layout takes one swizzle, and this has one already; a `Map` takes more";
        Swizzled => "this needs a layout without a swizzle; see unswizzled(L). An origin counts as one";
        /// A composed layout, or one with a tuple as its origin, where a single layout is needed.
        NoSingleLayout =>
            "this is composed, or has a tuple as its origin, which only a `Map` holds; the \
             expression `layout!(to_map(..))` gives one";
        OutsideMode { index: i64, size: i64 } =>
            "the coordinate {index} lies outside a mode of size {size}";
        CoordinateStride => "this needs integer strides, not coordinate strides such as 1@0";
        /// Strides that cannot be added: integers and coordinates, or a coordinate and its own
        /// entry.
        MixedStrides =>
            "its strides cannot be added: all must be integers, or all coordinates that nest alike";
        /// `@index` is out of range, or nested too deep.
        BadBasis { index: i64 } =>
            "@{index} is out of range: coordinates count from 0 to {}, and nest at most {} deep",
            MAX_LEAVES - 1, MAX_BASIS_DEPTH;
        /// A negative stride or swizzle offset, `number`, where offsets must be `usize`.
        SignedLayout { number: i64 } =>
            "the {number} in it makes offsets negative, which no usize holds; use signed_at or \
             signed_at_index";
        OutsideEntryType { offset: i64, min: i64, max: i64 } =>
            "the offset {offset} does not fit the entry type, which holds {min} to {max}";
        /// A size or an offset, `value`, in a layout whose offsets are to be worked out in `u32`.
        Beyond32Bits { value: i64 } => "its size or highest offset, {value}, does not fit u32";
        TableLength { length: usize, size: usize } =>
            "the array has {length} entries, but the layout has size {size}";
        /// Any refusal of a mixed layout in a kernel, which has no room for the numbers.
        InKernel => "a kernel refused this layout: the same call on the host says why";
        /// A table of `size` entries, past [`MAX_TABLE_ENTRIES`].
        TableTooLong { size: usize } =>
            "{size} entries are more than {}, the limit", MAX_TABLE_ENTRIES;
        NoCoordinate { offset: i64 } => "no coordinate has the offset {offset}";
        OutsideTile { index: i64, size: i64 } =>
            "the threads reach the 1-D coordinate {index}, outside a tile of {size} elements";
        BadAccessWidth { access_bits: u32, widest: u32 } =>
            "no access is {access_bits} bits wide; the widths are the powers of two from 8 to \
             {widest} bits";
        UnpublishedAccess { hardware: Hardware as name, access_bits: u32 } =>
            "the phases of `{hardware}` are published for 128 bits only, not for {access_bits}";
        ElementsDoNotFill { element_bits: u32, access_bits: u32 } =>
            "an access of {access_bits} bits is no whole number of {element_bits}-bit elements";
        OtherElementWidth { declared: u32, element_bits: u32 } =>
            "the layout says smem_ptr[{declared}b], but the elements are given as {element_bits} \
             bits";
        PartialVector { values: i64, length: i64 } =>
            "an access moves {length} values, which does not divide each thread's count of \
             {values}";
        SplitVector { thread: i64, value: i64, offset: i64, wanted: i64 } =>
            "value {value} of thread {thread} lies at offset {offset}, but its vector needs it at \
             {wanted}; use a narrower access";
        MisalignedVector { thread: i64, value: i64, offset: i64, length: i64 } =>
            "value {value} of thread {thread} starts a vector at offset {offset}, which is not a \
             multiple of its length {length}; use a narrower access";
        NarrowVector { offset: i64, length: i64, width: i64 } =>
            "the offset {offset} limits aligned vectors to a length of {width}, and the access \
             needs {length}";
        /// `lanes` of a `warp` that ask one `bank` for `degree` words, in the instruction that
        /// starts at `value`.
        BankConflict { degree: u8, bank: u8, lanes: Lanes, warp: usize, value: usize } => {
            say!(text, "a {}-way bank conflict: lanes ", degree);
            lanes.write(text);
            say!(text, " of warp {} ask bank {} for {} different words", warp, bank, degree);
            say!(text, " in the instruction that starts at value {}", value);
        };
        BadGlobalMemory { lanes: u32, sector_bytes: u32, line_bytes: u32 } =>
            "{lanes} lanes, sectors of {sector_bytes} bytes and lines of {line_bytes} must all be \
             powers of two, with at most 64 lanes and no sector larger than a line";
        /// A search with no access or more than [`MAX_ACCESSES`].
        AccessCount { found: usize } =>
            "a search takes from 1 to {} accesses, not {found}", MAX_ACCESSES;
        /// No swizzle is conflict-free. The `best` has this `degree`, and no padding a lower one.
        NoSwizzle { best: Swizzle, degree: usize } => {
            write_best(best, degree, text);
            text.push(", and no padding does better");
        };
        /// No swizzle is conflict-free, and a `padding` of so many elements does better than the
        /// `best`.
        PaddingDoesBetter { best: Swizzle, degree: usize, padding: usize, padded_degree: usize } => {
            write_best(best, degree, text);
            say!(text, "; padding each row by {} gives degree {}", padding, padded_degree);
        };
        /// The 1-D coordinates `first` and `second` have the same value: `offset`, or a coordinate.
        Collision { first: i64, second: i64, offset: Option<i64> } => {
            match offset {
                Some(offset) => say!(text, "the offset is {} both times", offset),
                None => text.push("the value is the same"),
            }
        };
        SizesDiffer { left: i64, right: i64 } => "the sizes {left} and {right} differ";
        /// Layouts that give `left` and `right` at the 1-D coordinate `index`.
        OffsetsDiffer { index: i64, left: i64, right: i64 } =>
            "index {index}, the first gives {left} and the second {right}";
        /// Layouts with coordinate strides that differ at the 1-D coordinate `index`.
        CoordinatesDiffer { index: i64 } => "index {index}, their values differ";
        NotPowerOfTwo { extent: i64 } => "the extent {extent} is not a power of two";
        /// Bit `bit` of the 1-D coordinate adds a `step` that is negative or can carry.
        NotLinear { bit: u32, step: i64 } =>
            "bit {bit} of the coordinate adds {step}, which can carry, so that XOR would give \
             another offset";
        NonzeroOrigin { offset: i64 } =>
            "it starts at offset {offset}, and a linear function starts at 0";
        ColumnCount { found: usize, expected: usize } =>
            "the matrix has {found} columns, but the shape has {expected} bits";
        NoLayoutForMatrix => "no layout of this shape has that matrix, with or without one swizzle";
        /// A linear layout past [`MAX_LINEAR_BITS`](crate::limits::MAX_LINEAR_BITS).
        TooManyBits =>
            "its inputs or its outputs take more than {} bits, the limit", crate::limits::MAX_LINEAR_BITS;
        RepeatedAxis { axis: &'static str } => "{axis} is given twice";
        OutsideAxis { axis: &'static str, value: u64, extent: u64 } =>
            "the value {value} lies outside {axis}, whose extent is {extent}";
        NotInvertible { inputs: u64, outputs: u64, reached: u64 } =>
            "its {inputs} inputs reach {reached} of {outputs} outputs, and not each once";
        NoFactor { axis: &'static str, bit: usize } =>
            "the basis of bit {bit} of {axis} is neither the tile's own nor a step by whole tiles";
        NeedsShape => "this layout is a pattern that fits any tensor, so it needs a shape";
        NeedsValue => "it needs the value of a run-time integer (`?`)";
        MissingValue { name: Quote } => "no value is given for `?{name}`";
        /// A value for `name`, which is no run-time integer of the layout or has one already.
        SpareValue { name: Quote } => "the layout has no `?{name}` that still needs a value";
        WrongOperand { expected: &'static str, found: &'static str } =>
            "expected {expected}, found {found}";
        /// The text has `found` where the grammar needs `expected`. At its end, `found` is empty.
        Syntax { expected: &'static str, found: Quote }
            if found.as_str().is_empty() => "expected {expected}, but the expression ends";
            else => "expected {expected}, found `{found}`";
        /// A pasted tensor starts at an `origin` that is not known to be zero.
        TensorOrigin { origin: Quote } =>
            "the tensor starts at `{origin}`, and its layout alone would lose that; paste only the \
             layout if it is enough";
        /// `A o offset o B` with an `offset` that is not 0, where `A` is no swizzle.
        OffsetBetweenLayouts { offset: Quote } =>
            "no layout can hold the offset `{offset}` between two layouts, which only a swizzle \
             takes; for an extent, write `n:1`";
        /// No operation has this `name`. The `nearest` is empty if none is near.
        UnknownOperation { name: Quote, nearest: &'static str }
            if nearest.is_empty() => "there is no operation `{name}`";
            else => "there is no operation `{name}`; did you mean `{nearest}`?";
        /// A `name` in text, where only a macro could look it up.
        UnknownName { name: Quote } =>
            "unknown name `{name}`; write its value, or put `?` before it for a run-time integer";
        OperandCount { found: usize, usage: &'static str } =>
            "wrong number of operands, {found}, for `{usage}`";
        /// Text past [`MAX_TEXT`] or [`MAX_TOKENS`].
        TextTooLong =>
            "the expression is longer than the limit of {} bytes or {} tokens",
            MAX_TEXT, MAX_TOKENS;
        /// Text that nests deeper than [`MAX_NESTING`].
        TextTooDeep => "the expression nests more than {} deep, the limit", MAX_NESTING;
        /// Names of run-time integers past [`MAX_INPUT_NAMES`].
        InputNamesTooLong =>
            "the names of its run-time integers, with a space between each two, take more than {} \
             bytes, the limit", MAX_INPUT_NAMES;
        /// In `layout!`, calls that nest deeper than [`MAX_NAMED_NESTING`].
        TooDeepForType =>
            "more than {} calls nest around a name or a run-time operand, the limit: give an inner \
             one a `let` or a declaration of its own", MAX_NAMED_NESTING;
    }
}

const fn write_best(best: Swizzle, degree: usize, text: &mut Text) {
    text.push("no swizzle makes every access conflict-free: ");
    if best.bits() == 0 {
        say!(text, "none improves on the plain tile's degree {}", degree);
    } else {
        best.write(text);
        say!(text, " is the best, with degree {}", degree);
    }
}
