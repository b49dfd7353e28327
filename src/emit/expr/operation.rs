//! What a machine computes in one step: its value, and the range of its values.

use std::string::String;

use super::range::Range;
use super::sum::Promise;

/// The position of a node in a graph, which comes after its operands.
pub(crate) type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    Both,
    Either,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Constant(i128),
    Truth(bool),
    /// Two of one name and different promises are different nodes, for the caller to refuse.
    Variable(String, Promise),
    Negate(Id),
    Binary(Operator, Id, Id),
    /// The condition, and the values if it holds and if not.
    Select([Id; 3]),
    /// A table, the values of its entries, and an index.
    Load(String, Range, Id),
    /// A dividend, and the multiplier and the shift of a [`Divisor`](super::divisor::Divisor).
    PreparedDivide([Id; 3]),
}

impl Operation {
    pub(crate) fn operands(&self) -> impl Iterator<Item = Id> + use<> {
        let (operands, count) = match *self {
            Self::Constant(_) | Self::Truth(_) | Self::Variable(..) => ([0; 3], 0),
            Self::Negate(a) | Self::Load(_, _, a) => ([a, 0, 0], 1),
            Self::Binary(_, a, b) => ([a, b, 0], 2),
            Self::Select(all) | Self::PreparedDivide(all) => (all, 3),
        };
        operands.into_iter().take(count)
    }
}

impl Operator {
    /// A coordinate outside a run-time shape can take a value out of its range, so this checks.
    pub(crate) fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::ShiftLeft => a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?),
            Self::ShiftRight => a.checked_shr(b.try_into().ok()?),
            Self::And | Self::Both => Some(a & b),
            Self::Or | Self::Either => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
        }
    }

    pub(crate) fn range(self, a: Range, b: Range) -> Range {
        let powers = || Range::new(1 << b.low, 1 << b.high);
        match self {
            Self::Add => a.plus(b),
            Self::Subtract => a.plus(b.negated()),
            Self::Multiply => a.times(b),
            Self::Divide => a.over(b),
            Self::Remainder => a.modulo(b),
            Self::ShiftLeft => a.times(powers()),
            Self::ShiftRight => a.over(powers()),
            Self::And if b.low >= 0 => a.masked(b.high),
            Self::And if a.low >= 0 => b.masked(a.high),
            Self::And | Self::Or => a.union(b).all_bits(),
            Self::Xor => a.xor(b),
            Self::Min => Range::new(a.low.min(b.low), a.high.min(b.high)),
            Self::Max => Range::new(a.low.max(b.low), a.high.max(b.high)),
            Self::Less | Self::AtMost | Self::Equal | Self::Unequal | Self::Both | Self::Either => {
                Range::new(0, 1)
            }
        }
    }
}
