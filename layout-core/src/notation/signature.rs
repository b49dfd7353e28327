//! What each operation takes and gives, and finding one by its name.

use super::Op;
use crate::base::hardware::{self, Hardware};
use crate::base::text::edit_distance;
use crate::{Error, ErrorKind, Quote};

/// The names, operands and result of an operation.
#[derive(Debug)]
pub struct Signature {
    /// The name, and then its synonyms. Operations with a syntax of their own start with a symbol.
    pub names: &'static [&'static str],
    /// How a call is written, such as `coalesce(layout[, profile])`.
    pub usage: &'static str,
    pub(super) operands: &'static [Wants],
    pub(super) required: usize,
    /// The kind of the result.
    pub gives: Gives,
}

/// The kind of an operand. Those called `Symbolic` may have run-time integers in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wants {
    /// A layout, or a shape as a column-major one.
    Layout,
    /// The same.
    SymbolicLayout,
    /// A layout, a shape or a tiler.
    SymbolicTiler,
    /// An integer tuple, or a layout as its shape.
    Tuple,
    /// The same.
    SymbolicTuple,
    /// A tuple that may hold `_`.
    SymbolicCoord,
    /// An integer.
    Int,
    /// An integer from 0.
    Count,
    /// All remaining operands, as counts.
    Counts,
    /// All remaining operands, for the operation to read itself. Names in them are layouts.
    Rest,
    /// All remaining operands, in threes: a thread-value layout, its access bits and the hardware.
    Accesses,
    /// A swizzle.
    Swizzle,
    /// One of `words`, as its number.
    Keyword {
        /// The spellings, in lower case and with `_`.
        words: &'static [&'static str],
        /// What an error says was expected.
        expected: &'static str,
    },
}

/// The kind of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    /// A layout.
    Layout,
    /// A `usize`.
    Count,
    /// A `bool`.
    Bool,
    /// An integer or a tuple.
    Tuple,
    /// A swizzle.
    Swizzle,
}

impl Wants {
    /// Whether a name in this place of a macro call is a layout type, and not a constant.
    pub const fn takes_layout_names(self) -> bool {
        matches!(self, Self::Layout | Self::SymbolicLayout | Self::SymbolicTiler | Self::Rest)
    }
}

impl Signature {
    /// The kind of operand number `index`.
    pub fn wants(&self, index: usize) -> Wants {
        let last = self.operands.len() - 1;
        match self.operands[index.min(last)] {
            Wants::Accesses => [Wants::Layout, Wants::Int, Hardware::KEYWORD][(index - last) % 3],
            wants => wants,
        }
    }

    pub(super) fn check_count(&self, found: usize) -> Result<(), Error> {
        let variadic = matches!(self.operands.last(), Some(Wants::Counts | Wants::Rest));
        let fits = match self.operands {
            [fixed @ .., Wants::Accesses] => found % 3 == fixed.len() % 3,
            operands => variadic || found <= operands.len(),
        };
        if found < self.required || !fits {
            refuse!(OperandCount { found, usage: self.usage });
        }
        Ok(())
    }
}

impl Hardware {
    pub(super) const KEYWORD: Wants =
        Wants::Keyword { words: hardware::NAMES, expected: hardware::EXPECTED };
}

impl Op {
    /// Every operation that is called by name.
    pub fn by_name() -> impl Iterator<Item = Self> {
        let named =
            |op: &Self| op.signature().names[0].starts_with(|c: char| c.is_ascii_lowercase());
        Self::ALL.iter().copied().filter(named)
    }

    pub(super) fn is_named(name: &str) -> bool {
        Self::by_name().any(|op| op.signature().names.contains(&name))
    }

    /// The operation of this name or synonym.
    ///
    /// # Errors
    /// If there is none, with the nearest name.
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::by_name().find(|op| op.signature().names.contains(&name)).ok_or_else(|| {
            let names = Self::by_name().flat_map(|op| op.signature().names);
            let nearest = names.map(|known| (edit_distance(name, known), *known)).min();
            let nearest = nearest
                .filter(|(distance, _)| 2 * distance <= name.len())
                .map_or("", |(_, known)| known);
            Error::new(ErrorKind::UnknownOperation { name: Quote::of(name), nearest })
        })
    }
}
