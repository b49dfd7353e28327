//! The text of every error.

use super::{Error, ErrorKind};
use crate::Swizzle;
use crate::limits::{
    MAX_ACCESSES, MAX_BASIS_DEPTH, MAX_DEPTH, MAX_INPUT_NAMES, MAX_INPUTS, MAX_LEAVES, MAX_NESTING,
    MAX_STAGES, MAX_TABLE_ENTRIES, MAX_TEXT, MAX_TOKENS,
};
use crate::text::Text;

impl Error {
    #[doc(hidden)]
    pub const fn write(&self, text: &mut Text) {
        if let Some(name) = self.operation() {
            let assertion = matches!(name.as_bytes(), [b'a', b's', b's', b'e', b'r', b't', ..]);
            text.push(if assertion { "" } else { "cannot evaluate " });
            text.push(name);
            let (mut line, mut operand) = (1, Text::new());
            while self.excerpt.write_line(line, &mut operand) {
                text.push(if line == 1 { "(" } else { ", " });
                text.push(operand.as_str());
                (line, operand) = (line + 1, Text::new());
            }
            text.push(if line == 1 { "" } else { ")" });
            text.push(if assertion { " fails: " } else { ": " });
        }
        if let Some(mode) = self.mode {
            say!(text, "in mode {}, ", mode);
        }
        let mut note = Text::new();
        self.excerpt.write_line(0, &mut note);
        let note = note.as_str();
        if !note.is_empty() && !is_tiler(note) {
            write_place(note, text);
        }
        self.kind.write(text);
        if is_tiler(note) {
            text.push("; this tiler divides the 1-D index, so to divide mode by mode, ");
            text.push("padding the last tiles, write ");
            text.push(note);
        }
    }
}

/// Names one coordinate, or two that have `:` between them.
const fn write_place(note: &str, text: &mut Text) {
    let mut end = 0;
    while end < note.len() && note.as_bytes()[end] != b':' {
        end += 1;
    }
    let (first, rest) = note.split_at(end);
    text.push(if rest.is_empty() { "at coordinate " } else { "at coordinates " });
    text.push(first);
    if !rest.is_empty() {
        text.push(" and ");
        text.push(rest.split_at(1).1);
    }
    text.push(", ");
}

const fn is_tiler(note: &str) -> bool {
    matches!(note.as_bytes(), [b'<', ..])
}

impl ErrorKind {
    const fn write(self, text: &mut Text) {
        wording! { text, self;
            TooManyLeaves => "it takes more than {} leaves, the limit", MAX_LEAVES;
            TooDeep => "it nests more than {} deep, the limit", MAX_DEPTH;
            TooManyInputs => "it takes more than {} run-time values, the limit", MAX_INPUTS;
            TooManyDerived =>
                "it works out more than {} products and quotients of run-time integers, or one of \
                 more than {} of them, the limits", crate::limits::MAX_DERIVED, MAX_INPUTS;
            InputNamesTooLong =>
                "the names of its run-time integers, with a space between each two, take more than \
                 {} bytes, the limit", MAX_INPUT_NAMES;
            TooManyStages =>
                "it has more than {} swizzles and outer layouts, the limit", MAX_STAGES;
            TooMuchWork { limit } => "it takes more than {limit} steps, the limit";
            ProductOverflow { left, right } => "{left} * {right} overflows 64 bits";
            SumOverflow { left, right } => "{left} + {right} overflows 64 bits";
            IntegerRange => "an integer overflows: the limit is {} in magnitude", isize::MAX;
            EmptyMode => "an empty tuple cannot be a mode; 1:0 is the mode of size 1";
            BadExtent { extent } => "the extent {extent} is not at least 1";
            NotPositive { value } => "{value} is not at least 1";
            Negative { value } => "{value} is negative, where a count is needed";
            Incongruent { extents, strides } if extents == strides =>
                "the shape and the stride have the same length but different brackets";
            Incongruent { extents, strides } =>
                "the shape and the stride must nest alike, but have {extents} and {strides} \
                 entries";
            UnlikeTuples { first, second } =>
                "the tuples, of {first} and {second} integers, must nest alike";
            RankMismatch { found, expected } =>
                "a tuple of length {found} does not match rank {expected}";
            TupleForInteger { length } =>
                "a tuple of length {length} stands where the shape has an integer";
            TooManyModes { found, limit } => "{found} modes do not fit rank {limit}";
            NoSuchMode { mode, rank } =>
                "there is no mode {mode} at rank {rank}; modes count from 0";
            BadRange { begin, end, rank } =>
                "{begin}..{end} is not a range of modes within 0..{rank}";
            EqualOrders { order } =>
                "two parts larger than 1 have the order {order}, and would overlap";
            NotDivisible { dividend, divisor } => "{dividend} is not a multiple of {divisor}";
            NeitherDivides { left, right } => "neither of {left} and {right} divides the other";
            UnevenStep { step, extent } =>
                "a step of {step} passes over a mode of extent {extent}, and is not a multiple of \
                 it";
            UnevenCount { count, step, extent, fit } =>
                "{count} steps of {step} cross the end of a mode of extent {extent}, which holds \
                 {fit} of them, and {count} is not a multiple of {fit}";
            Carry { index, position, got, wanted } =>
                "the result would give {got} for index {index}, but the right value is {wanted}: \
                 the steps add up to {position} and carry from one mode into the next";
            PossibleCarry { boundary } =>
                "the steps carry across the end of a mode at {boundary}, so the result could be \
                 right only by luck";
            Overlap { stride, span } =>
                "the stride {stride} lies inside the span {span} of the other leaves, so they \
                 overlap or interleave";
            NegativeStride { stride } => "the stride {stride} is negative";
            ShortComplement { reach, bound } =>
                "the layout leaves holes that no complement fills, and together they would reach \
                 only {reach} of {bound}";
            LostElement { index, size } =>
                "no tile would hold element {index} of {size}: the tiler's strides leave a hole \
                 there";
            VectorOutside { length, reach, size } =>
                "a common vector of {length} would span {reach} coordinates, but the first layout \
                 has {size}";
            CastCarry { reach, factor } =>
                "the strides below {factor} add up to {reach}, and carry into the next wide \
                 element";
            UnitStrides { found } if found > 1 =>
                "{found} leaves have stride 1 or -1, and only one can be split";
            UnitStrides { .. } => "no leaf has stride 1, so none can be split";
            BadSwizzle { bits, base, shift } if bits < 0 || base < 0 =>
                "Sw<{bits},{base},{shift}> is no swizzle: the bit count and the base cannot be \
                 negative";
            BadSwizzle { bits, base, shift } if shift.unsigned_abs() < bits as u64 =>
                "Sw<{bits},{base},{shift}> is no swizzle: a shift of {shift} makes its two fields \
                 of {bits} bits overlap";
            BadSwizzle { bits, base, shift } =>
                "Sw<{bits},{base},{shift}> is no swizzle: its fields must lie within the low 62 bits";
            BadMasks { source, target } =>
                "the masks {source} and {target} are not two separate runs of equally many bits";
            SwizzleSplitsElement { run, element } =>
                "the swizzle moves runs of {run}, which would split elements of {element}";
            SwizzleOnRight => "a swizzle can only stand leftmost, as in Sw<3,3,3> o A o B";
            SecondSwizzle => "a layout takes one swizzle, and this has one already";
            Swizzled => "this needs a layout without a swizzle; see unswizzled(L)";
            CoordinateStride => "this needs integer strides, not coordinate strides such as 1@0";
            MixedStrides =>
                "its strides cannot be added: all must be integers, or all coordinates that nest \
                 alike";
            BadBasis { index } =>
                "@{index} is out of range: coordinates count from 0 to {}, and nest at most {} \
                 deep", MAX_LEAVES - 1, MAX_BASIS_DEPTH;
            SignedLayout { number } =>
                "the {number} in it makes offsets negative, which no usize holds; use signed_at or \
                 signed_at_index";
            OutsideEntryType { offset, min, max } =>
                "the offset {offset} does not fit the entry type, which holds {min} to {max}";
            Beyond32Bits { value } => "its size or highest offset, {value}, does not fit u32";
            TableLength { length, size } =>
                "the array has {length} entries, but the layout has size {size}";
            TableTooLong { size } =>
                "{size} entries are more than {}, the limit", MAX_TABLE_ENTRIES;
            NoCoordinate { offset } => "no coordinate has the offset {offset}";
            OutsideTile { index, size } =>
                "the threads reach the 1-D coordinate {index}, outside a tile of {size} elements";
            BadAccessWidth { access_bits, widest } =>
                "no access is {access_bits} bits wide; the widths are the powers of two from 8 to \
                 {widest} bits";
            UnpublishedAccess { hardware: gpu, access_bits } =>
                "the phases of `{}` are published for 128 bits only, not for {access_bits}",
                gpu.name();
            ElementsDoNotFill { element_bits, access_bits } =>
                "an access of {access_bits} bits is no whole number of {element_bits}-bit elements";
            OtherElementWidth { declared, element_bits } =>
                "the layout says smem_ptr[{declared}b], but the elements are given as \
                 {element_bits} bits";
            PartialVector { values, length } =>
                "an access moves {length} values, which does not divide each thread's count of \
                 {values}";
            SplitVector { thread, value, offset, wanted } =>
                "value {value} of thread {thread} lies at offset {offset}, but its vector needs it \
                 at {wanted}; use a narrower access";
            MisalignedVector { thread, value, offset, length } =>
                "value {value} of thread {thread} starts a vector at offset {offset}, which is not \
                 a multiple of its length {length}; use a narrower access";
            NarrowVector { offset, length, width } =>
                "the offset {offset} limits aligned vectors to a length of {width}, and the access \
                 needs {length}";
            BankConflict { degree, bank, lanes, warp, value } => {
                say!(text, "a {}-way bank conflict: lanes ", degree);
                lanes.write(text);
                say!(text, " of warp {} ask bank {} for {} different words", warp, bank, degree);
                say!(text, " in the instruction that starts at value {}", value);
            };
            BadGlobalMemory { lanes, sector_bytes, line_bytes } =>
                "{lanes} lanes, sectors of {sector_bytes} bytes and lines of {line_bytes} must all \
                 be powers of two, with at most 64 lanes and no sector larger than a line";
            AccessCount { found } =>
                "a search takes from 1 to {} accesses, not {found}", MAX_ACCESSES;
            NoSwizzle { best, degree } => {
                write_best(best, degree, text);
                text.push(", and no padding does better");
            };
            PaddingDoesBetter { best, degree, padding, padded_degree } => {
                write_best(best, degree, text);
                say!(text, "; padding each row by {} gives degree {}", padding, padded_degree);
            };
            Collision { offset: Some(offset), .. } => "the offset is {} both times", offset;
            Collision { offset: None, .. } => "the value is the same";
            SizesDiffer { left, right } => "the sizes {left} and {right} differ";
            OffsetsDiffer { index, left, right } =>
                "index {index}, the first gives {left} and the second {right}";
            CoordinatesDiffer { index } => "index {index}, their values differ";
            NotPowerOfTwo { extent } => "the extent {extent} is not a power of two";
            NotLinear { bit, step } =>
                "bit {bit} of the coordinate adds {step}, which can carry, so that XOR would give \
                 another offset";
            NonzeroOrigin { offset } =>
                "it starts at offset {offset}, and a linear function starts at 0";
            ColumnCount { found, expected } =>
                "the matrix has {found} columns, but the shape has {expected} bits";
            NoLayoutForMatrix =>
                "no layout of this shape has that matrix, with or without one swizzle";
            NeedsValue => "it needs the value of a run-time integer (`?`)";
            MissingValue { name } => "no value is given for `?{name}`";
            SpareValue { name } => "the layout has no `?{name}` that still needs a value";
            WrongOperand { expected, found } => "expected {expected}, found {found}";
            Syntax { expected, found } if found.as_str().is_empty() =>
                "expected {expected}, but the expression ends";
            Syntax { expected, found } => "expected {expected}, found `{found}`";
            TensorOrigin { origin } =>
                "the tensor starts at `{origin}`, and its layout alone would lose that; paste only \
                 the layout if it is enough";
            OffsetBetweenLayouts { offset } =>
                "no layout can hold the offset `{offset}` between two layouts, which only a \
                 swizzle takes; for an extent, write `n:1`";
            UnknownOperation { name, nearest } if nearest.is_empty() =>
                "there is no operation `{name}`";
            UnknownOperation { name, nearest } =>
                "there is no operation `{name}`; did you mean `{nearest}`?";
            UnknownName { name } =>
                "unknown name `{name}`; write its value, or put `?` before it for a run-time \
                 integer";
            OperandCount { found, usage } => "wrong number of operands, {found}, for `{usage}`";
            TextTooLong =>
                "the expression is longer than the limit of {} bytes or {} tokens",
                MAX_TEXT, MAX_TOKENS;
            TextTooDeep => "the expression nests more than {} deep, the limit", MAX_NESTING;
        }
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
