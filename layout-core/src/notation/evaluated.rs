//! What the evaluator passes from one operation to the next.

use super::Value;
use crate::base::error::Blame;
use crate::tree::Symbols;
use crate::{Coord, Error, IntTuple, Layout, Swizzle, Tiler};

/// A [`Value`] whose run-time integers mean something only beside the evaluation's
/// table of symbols. Without that table it is a quarter of the size, and each step copies it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "as in `Value`")]
#[allow(clippy::large_enum_variant, reason = "there is no allocator to box with")]
pub enum Evaluated {
    Int(i64),
    Bool(bool),
    Tuple(IntTuple),
    Coord(Coord),
    Layout(Layout),
    Swizzle(Swizzle),
    Tiler(Tiler),
}

impl Value {
    /// As the evaluator passes it on, if it can.
    pub(super) const fn evaluated(&self) -> Result<Evaluated, Error> {
        Ok(match *self {
            Self::Int(value) => Evaluated::Int(value),
            Self::Bool(value) => Evaluated::Bool(value),
            Self::Tuple(value) => Evaluated::Tuple(value),
            Self::Coord(value) => Evaluated::Coord(value),
            Self::Layout(value) => Evaluated::Layout(value),
            Self::Swizzle(value) => Evaluated::Swizzle(value),
            Self::Tiler(value) => Evaluated::Tiler(value),
            Self::Symbolic(_) => refuse!(NeedsValue),
            Self::Map(ref map) => return Err(map.as_no_layout()),
            Self::Placed(_) => refuse!(NoSingleLayout),
        })
    }
}

impl Evaluated {
    /// The public value, if it has no run-time integers.
    pub const fn to_value(&self) -> Value {
        match *self {
            Self::Int(value) => Value::Int(value),
            Self::Bool(value) => Value::Bool(value),
            Self::Tuple(value) => Value::Tuple(value),
            Self::Coord(value) => Value::Coord(value),
            Self::Layout(value) => Value::Layout(value),
            Self::Swizzle(value) => Value::Swizzle(value),
            Self::Tiler(value) => Value::Tiler(value),
        }
    }

    pub(super) const fn of_tuple(tuple: IntTuple) -> Self {
        if let Some(value) = tuple.as_int() { Self::Int(value) } else { Self::Tuple(tuple) }
    }

    pub(super) const fn mismatch(&self, expected: &'static str) -> Error {
        let found = match self {
            Self::Int(_) => "an integer",
            Self::Bool(_) => "a truth value",
            Self::Tuple(_) => "a tuple",
            Self::Coord(_) => "`_`",
            Self::Layout(_) => "a layout",
            Self::Swizzle(_) => "a swizzle alone",
            Self::Tiler(_) => "a tiler",
        };
        Error::new(crate::ErrorKind::WrongOperand { expected, found })
    }

    /// Whether it has run-time integers in it.
    pub(super) const fn is_symbolic(&self) -> bool {
        match self {
            Self::Tuple(IntTuple(tree)) | Self::Coord(Coord(tree)) | Self::Tiler(Tiler(tree)) => {
                tree.is_symbolic()
            }
            Self::Layout(layout) => layout.is_symbolic,
            Self::Int(_) | Self::Bool(_) | Self::Swizzle(_) => false,
        }
    }

    #[allow(clippy::wrong_self_convention, reason = "it is too large to copy")]
    pub(super) const fn to_layout(&self, symbols: Symbols<'_>) -> Result<Layout, Error> {
        match self {
            Self::Layout(layout) => Ok(*layout),
            Self::Int(extent) => Layout::column_major(&IntTuple::int(*extent)),
            Self::Tuple(shape) => Layout::column_major_in(shape, symbols),
            _ => Err(self.mismatch("a layout")),
        }
    }

    /// As an operand that must be a tuple.
    ///
    /// # Errors
    /// If it is none.
    pub const fn to_tuple(&self) -> Result<IntTuple, Error> {
        match self {
            Self::Int(value) => Ok(IntTuple::int(*value)),
            Self::Tuple(tuple) => Ok(*tuple),
            _ => Err(self.mismatch("an integer or a tuple of integers")),
        }
    }

    pub(super) const fn to_coord(self) -> Result<Coord, Error> {
        match (self, self.to_tuple()) {
            (Self::Coord(coordinate), _) => Ok(coordinate),
            (_, Ok(tuple)) => Ok(Coord::fixed(&tuple)),
            _ => Err(self.mismatch("a coordinate")),
        }
    }

    /// As an operand that must be a tiler.
    ///
    /// # Errors
    /// If it is none.
    pub const fn to_tiler(self) -> Result<Tiler, Error> {
        match &self {
            Self::Tiler(tiler) => Ok(*tiler),
            Self::Layout(layout) => Tiler::layout(layout),
            Self::Swizzle(_) => refuse!(SwizzleOnRight, Blame::Operand(1)),
            Self::Bool(_) => Err(self.mismatch("a layout or a tiler")),
            _ => Tiler::of_tuple(&tri!(self.to_coord()).0),
        }
    }

    pub(super) const fn to_swizzle(self) -> Result<Swizzle, Error> {
        if let Self::Swizzle(swizzle) = self {
            Ok(swizzle)
        } else {
            Err(self.mismatch("a swizzle"))
        }
    }
}
