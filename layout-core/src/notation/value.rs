//! The result of an expression, and parsing text into each kind of value.

use core::fmt;
use core::str::FromStr;

use super::{Dialect, Parsed, Scope, read_text};
use crate::base::error::Blame;
use crate::{Coord, Error, IntTuple, Layout, Swizzle, SymbolicLayout, Tiler};

/// What an expression of the notation evaluates to. It prints in canonical form.
///
/// ```
/// # use layout_core::Value;
/// assert_eq!("size((4,8):(1,4))".parse(), Ok(Value::Int(32)));
/// assert_eq!("(_4, _8) : (_1, _4)".parse::<Value>()?.to_string(), "(4,8):(1,4)");
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is no allocator to box with")]
pub enum Value {
    /// An integer.
    Int(i64),
    /// `true` or `false`.
    Bool(bool),
    /// A tuple of integers.
    Tuple(IntTuple),
    /// A tuple with `_` in it.
    Coord(Coord),
    /// A layout.
    Layout(Layout),
    /// A layout with `?` in it.
    Symbolic(SymbolicLayout),
    /// A swizzle alone.
    Swizzle(Swizzle),
    /// A by-mode tiler.
    Tiler(Tiler),
}

impl Value {
    pub(super) const fn of_tuple(tuple: IntTuple) -> Self {
        if let Some(value) = tuple.as_int() { Self::Int(value) } else { Self::Tuple(tuple) }
    }

    pub(super) const fn mismatch(&self, expected: &'static str) -> Error {
        let found = match self {
            Self::Int(_) => "an integer",
            Self::Bool(_) => "a truth value",
            Self::Tuple(_) => "a tuple",
            Self::Coord(_) => "`_`",
            Self::Layout(_) | Self::Symbolic(_) => "a layout",
            Self::Swizzle(_) => "a swizzle alone",
            Self::Tiler(_) => "a tiler",
        };
        Error::new(crate::ErrorKind::WrongOperand { expected, found })
    }

    /// Whether it has run-time integers in it.
    #[doc(hidden)]
    pub const fn is_symbolic(&self) -> bool {
        match self {
            Self::Tuple(IntTuple(tree)) | Self::Coord(Coord(tree)) | Self::Tiler(Tiler(tree)) => {
                tree.is_symbolic()
            }
            Self::Layout(layout) => layout.is_symbolic,
            Self::Symbolic(_) => true,
            Self::Int(_) | Self::Bool(_) | Self::Swizzle(_) => false,
        }
    }

    #[doc(hidden)]
    pub const fn to_layout(&self) -> Result<Layout, Error> {
        match self {
            Self::Layout(layout) => Ok(*layout),
            Self::Int(extent) => Layout::column_major(&IntTuple::int(*extent)),
            Self::Tuple(shape) => Layout::column_major(shape),
            _ => Err(self.mismatch("a layout")),
        }
    }

    #[doc(hidden)]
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

    pub(super) const fn to_tiler(self) -> Result<Tiler, Error> {
        match &self {
            Self::Tiler(tiler) => Ok(*tiler),
            Self::Layout(layout) => Tiler::layout(layout),
            Self::Swizzle(_) => refuse!(SwizzleOnRight, Blame::Operand(1)),
            Self::Bool(_) | Self::Symbolic(_) => Err(self.mismatch("a layout or a tiler")),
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

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
            Self::Tuple(value) => value.fmt(f),
            Self::Coord(value) => value.fmt(f),
            Self::Layout(value) => value.fmt(f),
            Self::Symbolic(value) => value.fmt(f),
            Self::Swizzle(value) => value.fmt(f),
            Self::Tiler(value) => value.fmt(f),
        }
    }
}

impl Parsed<'_> {
    /// The value, with a layout that has `?` in it as [`Value::Symbolic`].
    ///
    /// # Errors
    /// If an operation is refused.
    pub fn value(&self) -> Result<Value, Error> {
        match Scope::SYMBOLIC.evaluate(&self.expr)? {
            Value::Layout(layout) if layout.is_symbolic => {
                Ok(Value::Symbolic(SymbolicLayout { layout, names: self.names }))
            }
            value if value.is_symbolic() => refuse!(NeedsValue),
            value => Ok(value),
        }
    }
}

/// What an expression of the notation can be evaluated as. Only this library implements it.
pub trait FromNotation: Sized {
    #[doc(hidden)]
    fn from_parsed(parsed: &Parsed<'_>) -> Result<Self, Error>;
}

macro_rules! from_notation {
    ($parsed:ident; $($type:ty => $value:expr;)*) => {$(
        impl FromNotation for $type {
            fn from_parsed($parsed: &Parsed<'_>) -> Result<Self, Error> {
                $value
            }
        }

        /// Evaluates any expression that gives one. A shape alone is a column-major layout.
        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                read_text(text, Dialect::Text, Self::from_parsed)
            }
        }
    )*};
}

from_notation! {
    parsed;
    Value => parsed.value();
    SymbolicLayout => Ok(Self { layout: Scope::SYMBOLIC.layout(&parsed.expr)?, names: parsed.names });
    Layout => known(Value::Layout(Scope::SYMBOLIC.layout(&parsed.expr)?))?.to_layout();
    IntTuple => known(parsed.value()?)?.to_tuple();
    Coord => known(parsed.value()?)?.to_coord();
    Tiler => known(parsed.value()?)?.to_tiler();
    Swizzle => known(parsed.value()?)?.to_swizzle();
}

fn known(value: Value) -> Result<Value, Error> {
    if value.is_symbolic() { refuse!(NeedsValue) } else { Ok(value) }
}
