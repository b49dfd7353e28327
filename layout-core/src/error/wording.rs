//! The text of every error.

use super::{Error, ErrorKind};
use crate::limits::{
    MAX_BASIS_DEPTH, MAX_DEPTH, MAX_INPUTS, MAX_LEAVES, MAX_NESTING, MAX_TEXT, MAX_TOKENS,
};
use crate::text::Text;

impl Error {
    #[doc(hidden)]
    pub const fn write(&self, text: &mut Text) {
        if let Some(name) = self.operation() {
            text.push("cannot evaluate ");
            text.push(name);
            let (mut line, mut operand) = (1, Text::new());
            while self.excerpt.write_line(line, &mut operand) {
                text.push(if line == 1 { "(" } else { ", " });
                text.push(operand.as_str());
                (line, operand) = (line + 1, Text::new());
            }
            text.push(if line == 1 { ": " } else { "): " });
        }
        if let Some(mode) = self.mode {
            text.format("in mode {}, ", &[mode as i64]);
        }
        let mut note = Text::new();
        self.excerpt.write_line(0, &mut note);
        let note = note.as_str();
        if !note.is_empty() && !is_tiler(note) {
            text.push("at coordinate ");
            text.push(note);
            text.push(", ");
        }
        self.kind.write(text);
        if is_tiler(note) {
            text.push("; this tiler divides the 1-D index, so to divide mode by mode, ");
            text.push("padding the last tiles, write ");
            text.push(note);
        }
    }
}

const fn is_tiler(note: &str) -> bool {
    matches!(note.as_bytes(), [b'<', ..])
}

impl ErrorKind {
    const fn write(self, text: &mut Text) {
        macro_rules! say {
            ($template:literal $(, $number:expr)*) => {
                text.format($template, &[$($number as i64),*])
            };
        }
        match self {
            Self::TooManyLeaves => say!("it takes more than {} leaves, the limit", MAX_LEAVES),
            Self::TooDeep => say!("it nests more than {} deep, the limit", MAX_DEPTH),
            Self::TooManyInputs => {
                say!("it takes more than {} run-time values, the limit", MAX_INPUTS);
            }
            Self::TooMuchWork { limit } => say!("it takes more than {} steps, the limit", limit),
            Self::ProductOverflow { left, right } => say!("{} * {} overflows 64 bits", left, right),
            Self::SumOverflow { left, right } => say!("{} + {} overflows 64 bits", left, right),
            Self::IntegerRange => {
                say!("an integer overflows: the limit is {} in magnitude", isize::MAX);
            }
            Self::EmptyMode => say!("an empty tuple cannot be a mode; 1:0 is the mode of size 1"),
            Self::BadExtent { extent } => say!("the extent {} is not at least 1", extent),
            Self::NotPositive { value } => say!("{} is not at least 1", value),
            Self::Negative { value } => say!("{} is negative, where a count is needed", value),
            Self::Incongruent { extents, strides } if extents == strides => {
                say!("the shape and the stride have the same length but different brackets");
            }
            Self::Incongruent { extents, strides } => say!(
                "the shape and the stride must nest alike, but have {} and {} entries",
                extents,
                strides
            ),
            Self::RankMismatch { found, expected } => {
                say!("a tuple of length {} does not match rank {}", found, expected);
            }
            Self::TupleForInteger { length } => {
                say!("a tuple of length {} stands where the shape has an integer", length);
            }
            Self::TooManyModes { found, limit } => {
                say!("{} modes do not fit rank {}", found, limit);
            }
            Self::NoSuchMode { mode, rank } => {
                say!("there is no mode {} at rank {}; modes count from 0", mode, rank);
            }
            Self::BadRange { begin, end, rank } => {
                say!("{}..{} is not a range of modes within 0..{}", begin, end, rank);
            }
            Self::EqualOrders { order } => {
                say!("two parts larger than 1 have the order {}, and would overlap", order);
            }
            Self::NotDivisible { dividend, divisor } => {
                say!("{} is not a multiple of {}", dividend, divisor);
            }
            Self::NeitherDivides { left, right } => {
                say!("neither of {} and {} divides the other", left, right);
            }
            Self::UnevenStep { step, extent } => say!(
                "a step of {} passes over a mode of extent {}, and is not a multiple of it",
                step,
                extent
            ),
            Self::UnevenCount { count, step, extent, fit } => say!(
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
                "the result would give {} for index {}, but the right value is {}: the steps add \
                 up to {} and carry from one mode into the next",
                got,
                index,
                wanted,
                position
            ),
            Self::PossibleCarry { boundary } => say!(
                "the steps carry across the end of a mode at {}, so the result could be right \
                 only by luck",
                boundary
            ),
            Self::Overlap { stride, span } => say!(
                "the stride {} lies inside the span {} of the other leaves, so they overlap or \
                 interleave",
                stride,
                span
            ),
            Self::NegativeStride { stride } => say!("the stride {} is negative", stride),
            Self::ShortComplement { reach, bound } => say!(
                "the layout leaves holes that no complement fills, and together they would reach \
                 only {} of {}",
                reach,
                bound
            ),
            Self::LostElement { index, size } => say!(
                "no tile would hold element {} of {}: the tiler's strides leave a hole there",
                index,
                size
            ),
            Self::VectorOutside { length, reach, size } => say!(
                "a common vector of {} would span {} coordinates, but the first layout has {}",
                length,
                reach,
                size
            ),
            Self::CastCarry { reach, factor } => say!(
                "the strides below {} add up to {}, and carry into the next wide element",
                factor,
                reach
            ),
            Self::UnitStrides { found } if found > 1 => {
                say!("{} leaves have stride 1 or -1, and only one can be split", found);
            }
            Self::UnitStrides { .. } => say!("no leaf has stride 1, so none can be split"),
            Self::BadSwizzle { bits, base, shift } => {
                say!("Sw<{},{},{}> is no swizzle: ", bits, base, shift);
                if bits < 0 || base < 0 {
                    say!("the bit count and the base cannot be negative");
                } else if shift.unsigned_abs() < bits as u64 {
                    say!("a shift of {} makes its two fields of {} bits overlap", shift, bits);
                } else {
                    say!("its fields must lie within the low 62 bits");
                }
            }
            Self::BadMasks { source, target } => say!(
                "the masks {} and {} are not two separate runs of equally many bits",
                source,
                target
            ),
            Self::SwizzleSplitsElement { run, element } => {
                say!("the swizzle moves runs of {}, which would split elements of {}", run, element)
            }
            Self::SwizzleOnRight => {
                say!("a swizzle can only stand leftmost, as in Sw<3,3,3> o A o B");
            }
            Self::SecondSwizzle => say!("a layout takes one swizzle, and this has one already"),
            Self::Swizzled => say!("this needs a layout without a swizzle; see unswizzled(L)"),
            Self::CoordinateStride => {
                say!("this needs integer strides, not coordinate strides such as 1@0");
            }
            Self::MixedStrides => say!(
                "its strides cannot be added: all must be integers, or all coordinates that nest \
                 alike"
            ),
            Self::BadBasis { index } => say!(
                "@{} is out of range: coordinates count from 0 to {}, and nest at most {} deep",
                index,
                MAX_LEAVES - 1,
                MAX_BASIS_DEPTH
            ),
            Self::NegativeOffset { lowest } => say!(
                "its offsets go down to {}, which is no usize; use signed_at or signed_at_index",
                lowest
            ),
            Self::NoCoordinate { offset } => say!("no coordinate has the offset {}", offset),
            Self::NeedsValue => say!("it needs the value of a run-time integer (`?`)"),
            Self::WrongOperand { expected, found } => {
                text.push("expected ");
                text.push(expected);
                text.push(", found ");
                text.push(found);
            }
            Self::Syntax { expected, found } => {
                text.push("expected ");
                text.push(expected);
                if found.as_str().is_empty() {
                    text.push(", but the expression ends");
                } else {
                    text.quote(", found ", found.as_str());
                }
            }
            Self::UnknownOperation { name, nearest } => {
                text.quote("there is no operation ", name.as_str());
                if !nearest.is_empty() {
                    text.quote("; did you mean ", nearest);
                    text.push("?");
                }
            }
            Self::UnknownName { name } => {
                text.quote("unknown name ", name.as_str());
                text.push("; write its value, or put `?` before it for a run-time integer");
            }
            Self::OperandCount { found, usage } => {
                say!("wrong number of operands, {},", found);
                text.quote(" for ", usage);
            }
            Self::TextTooLong => say!(
                "the expression is longer than the limit of {} bytes or {} tokens",
                MAX_TEXT,
                MAX_TOKENS
            ),
            Self::TextTooDeep => {
                say!("the expression nests more than {} deep, the limit", MAX_NESTING)
            }
        }
    }
}
