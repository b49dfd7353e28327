//! The text of every error.

use super::{Error, ErrorKind};
use crate::limits::{
    MAX_ACCESSES, MAX_BASIS_DEPTH, MAX_DEPTH, MAX_INPUTS, MAX_LEAVES, MAX_NESTING, MAX_STAGES,
    MAX_TEXT, MAX_TOKENS,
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
        match self {
            Self::TooManyLeaves => {
                say!(text, "it takes more than {} leaves, the limit", MAX_LEAVES)
            }
            Self::TooDeep => say!(text, "it nests more than {} deep, the limit", MAX_DEPTH),
            Self::TooManyInputs => {
                say!(text, "it takes more than {} run-time values, the limit", MAX_INPUTS);
            }
            Self::InputNamesTooLong => {
                text.push("the names of its run-time integers, with a space between each two, ");
                say!(text, "take more than {} bytes, the limit", crate::limits::MAX_INPUT_NAMES);
            }
            Self::TooManyStages => {
                say!(text, "it has more than {} swizzles and outer layouts, the limit", MAX_STAGES);
            }
            Self::TooMuchWork { limit } => {
                say!(text, "it takes more than {} steps, the limit", limit)
            }
            Self::ProductOverflow { left, right } => {
                say!(text, "{} * {} overflows 64 bits", left, right)
            }
            Self::SumOverflow { left, right } => {
                say!(text, "{} + {} overflows 64 bits", left, right)
            }
            Self::IntegerRange => {
                say!(text, "an integer overflows: the limit is {} in magnitude", isize::MAX);
            }
            Self::EmptyMode => {
                say!(text, "an empty tuple cannot be a mode; 1:0 is the mode of size 1")
            }
            Self::BadExtent { extent } => say!(text, "the extent {} is not at least 1", extent),
            Self::NotPositive { value } => say!(text, "{} is not at least 1", value),
            Self::Negative { value } => {
                say!(text, "{} is negative, where a count is needed", value)
            }
            Self::Incongruent { extents, strides } if extents == strides => {
                say!(text, "the shape and the stride have the same length but different brackets");
            }
            Self::Incongruent { extents, strides } => say!(
                text,
                "the shape and the stride must nest alike, but have {} and {} entries",
                extents,
                strides
            ),
            Self::UnlikeTuples { first, second } => {
                say!(text, "the tuples, of {} and {} integers, must nest alike", first, second);
            }
            Self::RankMismatch { found, expected } => {
                say!(text, "a tuple of length {} does not match rank {}", found, expected);
            }
            Self::TupleForInteger { length } => {
                say!(text, "a tuple of length {} stands where the shape has an integer", length);
            }
            Self::TooManyModes { found, limit } => {
                say!(text, "{} modes do not fit rank {}", found, limit);
            }
            Self::NoSuchMode { mode, rank } => {
                say!(text, "there is no mode {} at rank {}; modes count from 0", mode, rank);
            }
            Self::BadRange { begin, end, rank } => {
                say!(text, "{}..{} is not a range of modes within 0..{}", begin, end, rank);
            }
            Self::EqualOrders { order } => {
                say!(text, "two parts larger than 1 have the order {}, and would overlap", order);
            }
            Self::NotDivisible { dividend, divisor } => {
                say!(text, "{} is not a multiple of {}", dividend, divisor);
            }
            Self::NeitherDivides { left, right } => {
                say!(text, "neither of {} and {} divides the other", left, right);
            }
            Self::UnevenStep { step, extent } => say!(
                text,
                "a step of {} passes over a mode of extent {}, and is not a multiple of it",
                step,
                extent
            ),
            Self::UnevenCount { count, step, extent, fit } => say!(
                text,
                "{} steps of {} cross the end of a mode of extent {}, which holds {} of them, \
                 and {} is not a multiple of {}",
                count,
                step,
                extent,
                fit,
                count,
                fit
            ),
            Self::Carry { index, position, got, wanted } => say!(
                text,
                "the result would give {} for index {}, but the right value is {}: the steps add \
                 up to {} and carry from one mode into the next",
                got,
                index,
                wanted,
                position
            ),
            Self::PossibleCarry { boundary } => say!(
                text,
                "the steps carry across the end of a mode at {}, so the result could be right \
                 only by luck",
                boundary
            ),
            Self::Overlap { stride, span } => say!(
                text,
                "the stride {} lies inside the span {} of the other leaves, so they overlap or \
                 interleave",
                stride,
                span
            ),
            Self::NegativeStride { stride } => say!(text, "the stride {} is negative", stride),
            Self::ShortComplement { reach, bound } => say!(
                text,
                "the layout leaves holes that no complement fills, and together they would reach \
                 only {} of {}",
                reach,
                bound
            ),
            Self::LostElement { index, size } => say!(
                text,
                "no tile would hold element {} of {}: the tiler's strides leave a hole there",
                index,
                size
            ),
            Self::VectorOutside { length, reach, size } => say!(
                text,
                "a common vector of {} would span {} coordinates, but the first layout has {}",
                length,
                reach,
                size
            ),
            Self::CastCarry { reach, factor } => say!(
                text,
                "the strides below {} add up to {}, and carry into the next wide element",
                factor,
                reach
            ),
            Self::UnitStrides { found } if found > 1 => {
                say!(text, "{} leaves have stride 1 or -1, and only one can be split", found);
            }
            Self::UnitStrides { .. } => say!(text, "no leaf has stride 1, so none can be split"),
            Self::BadSwizzle { bits, base, shift } => {
                say!(text, "Sw<{},{},{}> is no swizzle: ", bits, base, shift);
                if bits < 0 || base < 0 {
                    say!(text, "the bit count and the base cannot be negative");
                } else if shift.unsigned_abs() < bits as u64 {
                    say!(
                        text,
                        "a shift of {} makes its two fields of {} bits overlap",
                        shift,
                        bits
                    );
                } else {
                    say!(text, "its fields must lie within the low 62 bits");
                }
            }
            Self::BadMasks { source, target } => say!(
                text,
                "the masks {} and {} are not two separate runs of equally many bits",
                source,
                target
            ),
            Self::SwizzleSplitsElement { run, element } => {
                say!(
                    text,
                    "the swizzle moves runs of {}, which would split elements of {}",
                    run,
                    element
                )
            }
            Self::SwizzleOnRight => {
                say!(text, "a swizzle can only stand leftmost, as in Sw<3,3,3> o A o B");
            }
            Self::SecondSwizzle => {
                say!(text, "a layout takes one swizzle, and this has one already")
            }
            Self::Swizzled => {
                say!(text, "this needs a layout without a swizzle; see unswizzled(L)")
            }
            Self::CoordinateStride => {
                say!(text, "this needs integer strides, not coordinate strides such as 1@0");
            }
            Self::MixedStrides => say!(
                text,
                "its strides cannot be added: all must be integers, or all coordinates that nest \
                 alike"
            ),
            Self::BadBasis { index } => say!(
                text,
                "@{} is out of range: coordinates count from 0 to {}, and nest at most {} deep",
                index,
                MAX_LEAVES - 1,
                MAX_BASIS_DEPTH
            ),
            Self::SignedLayout { number } => say!(
                text,
                "the {} in it makes offsets negative, which no usize holds; use signed_at or signed_at_index",
                number
            ),
            Self::OutsideEntryType { offset, min, max } => {
                say!(
                    text,
                    "the offset {} does not fit the entry type, which holds {} to {}",
                    offset,
                    min,
                    max
                );
            }
            Self::TableLength { length, size } => {
                say!(text, "the array has {} entries, but the layout has size {}", length, size);
            }
            Self::TableTooLong { size } => {
                say!(
                    text,
                    "{} entries are more than {}, the limit",
                    size,
                    crate::limits::MAX_TABLE_ENTRIES
                );
            }
            Self::NoCoordinate { offset } => say!(text, "no coordinate has the offset {}", offset),
            Self::OutsideTile { index, size } => say!(
                text,
                "the threads reach the 1-D coordinate {}, outside a tile of {} elements",
                index,
                size
            ),
            Self::BadAccessWidth { access_bits, widest } => say!(
                text,
                "no access is {} bits wide; the widths are the powers of two from 8 to {} bits",
                access_bits,
                widest
            ),
            Self::UnpublishedAccess { hardware, access_bits } => {
                say!(text, "the phases of `{}`", hardware.name());
                say!(text, " are published for 128 bits only, not for {}", access_bits);
            }
            Self::ElementsDoNotFill { element_bits, access_bits } => say!(
                text,
                "an access of {} bits is no whole number of {}-bit elements",
                access_bits,
                element_bits
            ),
            Self::OtherElementWidth { declared, element_bits } => say!(
                text,
                "the layout says smem_ptr[{}b], but the elements are given as {} bits",
                declared,
                element_bits
            ),
            Self::PartialVector { values, length } => say!(
                text,
                "an access moves {} values, which does not divide each thread's count of {}",
                length,
                values
            ),
            Self::SplitVector { thread, value, offset, wanted } => say!(
                text,
                "value {} of thread {} lies at offset {}, but its vector needs it at {}; use a \
                 narrower access",
                value,
                thread,
                offset,
                wanted
            ),
            Self::MisalignedVector { thread, value, offset, length } => say!(
                text,
                "value {} of thread {} starts a vector at offset {}, which is not a multiple of \
                 its length {}; use a narrower access",
                value,
                thread,
                offset,
                length
            ),
            Self::NarrowVector { offset, length, width } => say!(
                text,
                "the offset {} limits aligned vectors to a length of {}, and the access needs {}",
                offset,
                width,
                length
            ),
            Self::BankConflict { degree, bank, lanes, warp, value } => {
                say!(text, "a {}-way bank conflict: lanes ", degree);
                lanes.write(text);
                say!(text, " of warp {} ask bank {} for {} different words", warp, bank, degree);
                say!(text, " in the instruction that starts at value {}", value);
            }
            Self::BadGlobalMemory { lanes, sector_bytes, line_bytes } => say!(
                text,
                "{} lanes, sectors of {} bytes and lines of {} must all be powers of two, with at \
                 most 64 lanes and no sector larger than a line",
                lanes,
                sector_bytes,
                line_bytes
            ),
            Self::AccessCount { found } => {
                say!(text, "a search takes from 1 to {} accesses, not {}", MAX_ACCESSES, found);
            }
            Self::NoSwizzle { best, degree } | Self::PaddingDoesBetter { best, degree, .. } => {
                say!(text, "no swizzle makes every access conflict-free: ");
                if best.bits() == 0 {
                    say!(text, "none improves on the plain tile's degree {}", degree);
                } else {
                    best.write(text);
                    say!(text, " is the best, with degree {}", degree);
                }
                if let Self::PaddingDoesBetter { padding, padded_degree, .. } = self {
                    say!(text, "; padding each row by {} gives degree {}", padding, padded_degree);
                } else {
                    say!(text, ", and no padding does better");
                }
            }
            Self::Collision { offset: Some(offset), .. } => {
                say!(text, "the offset is {} both times", offset)
            }
            Self::Collision { offset: None, .. } => say!(text, "the value is the same"),
            Self::SizesDiffer { left, right } => {
                say!(text, "the sizes {} and {} differ", left, right)
            }
            Self::OffsetsDiffer { index, left, right } => {
                say!(text, "index {}, the first gives {} and the second {}", index, left, right);
            }
            Self::CoordinatesDiffer { index } => say!(text, "index {}, their values differ", index),
            Self::NotPowerOfTwo { extent } => {
                say!(text, "the extent {} is not a power of two", extent)
            }
            Self::NotLinear { bit, step } => say!(
                text,
                "bit {} of the coordinate adds {}, which can carry, so that XOR would give another \
                 offset",
                bit,
                step
            ),
            Self::NonzeroOrigin { offset } => {
                say!(text, "it starts at offset {}, and a linear function starts at 0", offset);
            }
            Self::ColumnCount { found, expected } => {
                say!(text, "the matrix has {} columns, but the shape has {} bits", found, expected);
            }
            Self::NoLayoutForMatrix => {
                say!(text, "no layout of this shape has that matrix, with or without one swizzle");
            }
            Self::NeedsValue => say!(text, "it needs the value of a run-time integer (`?`)"),
            Self::MissingValue { name } => say!(text, "no value is given for `?{}`", name.as_str()),
            Self::SpareValue { name } => {
                say!(text, "the layout has no `?{}` that still needs a value", name.as_str());
            }
            Self::WrongOperand { expected, found } => {
                say!(text, "expected {}, found {}", expected, found);
            }
            Self::Syntax { expected, found } if found.as_str().is_empty() => {
                say!(text, "expected {}, but the expression ends", expected);
            }
            Self::Syntax { expected, found } => {
                say!(text, "expected {}, found `{}`", expected, found.as_str());
            }
            Self::TensorOrigin { origin } => say!(
                text,
                "the tensor starts at `{}`, and its layout alone would lose that; paste only the \
                 layout if it is enough",
                origin.as_str()
            ),
            Self::OffsetBetweenLayouts { offset } => say!(
                text,
                "no layout can hold the offset `{}` between two layouts, which only a swizzle \
                 takes; for an extent, write `n:1`",
                offset.as_str()
            ),
            Self::UnknownOperation { name, nearest } => {
                say!(text, "there is no operation `{}`", name.as_str());
                if !nearest.is_empty() {
                    say!(text, "; did you mean `{}`?", nearest);
                }
            }
            Self::UnknownName { name } => {
                say!(text, "unknown name `{}`", name.as_str());
                text.push("; write its value, or put `?` before it for a run-time integer");
            }
            Self::OperandCount { found, usage } => {
                say!(text, "wrong number of operands, {}, for `{}`", found, usage);
            }
            Self::TextTooLong => say!(
                text,
                "the expression is longer than the limit of {} bytes or {} tokens",
                MAX_TEXT,
                MAX_TOKENS
            ),
            Self::TextTooDeep => {
                say!(text, "the expression nests more than {} deep, the limit", MAX_NESTING)
            }
        }
    }
}
