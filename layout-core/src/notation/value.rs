//! The result of an expression, and parsing text into each kind of value.

use core::fmt;
use core::str::FromStr;

use super::form::Wanted;
use super::{Dialect, Evaluated, Parsed, Scope, read_text};
use crate::text::Text;
use crate::tree::{SymbolTable, Symbols};
use crate::{Coord, Error, IntTuple, Layout, Map, Placed, Swizzle, SymbolicLayout, Tiler};

/// What an expression of the notation evaluates to. It prints in canonical form.
///
/// ```
/// # use layout_core::Value;
/// assert_eq!("size((4,8):(1,4))".parse(), Ok(Value::Int(32)));
/// assert_eq!("(_4, _8) : (_1, _4)".parse::<Value>()?.to_string(), "(4,8):(1,4)");
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// A composed layout, or one with a stride along several axes, which no `Layout` holds.
    Map(Map),
    /// A layout with a tuple as its origin.
    Placed(Placed),
}

impl Value {
    /// Its text, in which run-time integers have no names.
    pub(super) const fn write(&self, text: &mut Text) {
        match self {
            Self::Int(value) => text.push_int(*value),
            Self::Bool(value) => text.push(if *value { "true" } else { "false" }),
            Self::Tuple(value) => value.write(text),
            Self::Coord(value) => value.write(text),
            Self::Layout(value) => value.write(text),
            Self::Symbolic(value) => value.layout.write(text),
            Self::Swizzle(value) => value.write(text),
            Self::Tiler(value) => value.write(text),
            Self::Map(value) => value.write(text),
            Self::Placed(value) => value.write(text),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => value.fmt(f),
            Self::Symbolic(value) => value.fmt(f),
            _ => {
                let mut text = Text::new();
                self.write(&mut text);
                f.pad(text.as_str())
            }
        }
    }
}

impl Parsed<'_> {
    /// The value, with a layout that has `?` in it as [`Value::Symbolic`].
    ///
    /// # Errors
    /// If an operation is refused.
    pub fn value(&self) -> Result<Value, Error> {
        let (value, table) = self.expr.with_symbols(Wanted::Anything);
        let value = match value {
            Ok(value) => value,
            Err(error) => return Scope::EMPTY.beyond(&self.expr, error),
        };
        Ok(match value {
            Evaluated::Layout(layout) if layout.is_symbolic => {
                Value::Symbolic(self.named(layout, table)?)
            }
            value if value.is_symbolic() => refuse!(NeedsValue),
            value => value.to_value(),
        })
    }

    fn symbolic(&self) -> Result<SymbolicLayout, Error> {
        let (value, table) = self.expr.with_symbols(Wanted::Layout);
        self.named(value?.to_layout(Symbols::NONE)?, table)
    }

    fn named(&self, layout: Layout, table: SymbolTable) -> Result<SymbolicLayout, Error> {
        let (layout, mut text) = (SymbolicLayout { layout, table, names: self.names }, Text::new());
        layout.write(&mut text);
        if text.is_cut() { refuse!(TextTooLong) } else { Ok(layout) }
    }

    /// A result without run-time integers, though its operands may have some.
    fn known(&self, wanted: Wanted) -> Result<Evaluated, Error> {
        match self.expr.with_symbols(wanted).0? {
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

            #[inline]
            fn from_str(text: &str) -> Result<Self, Error> {
                read_text(text, Dialect::Text, Self::from_parsed)
            }
        }
    )*};
}

from_notation! {
    parsed;
    Value => parsed.value();
    SymbolicLayout => parsed.symbolic();
    Layout => parsed.known(Wanted::Layout)?.to_layout(Symbols::NONE);
    Map => Scope::EMPTY.map(&parsed.expr);
    Placed => Scope::EMPTY.map(&parsed.expr)?.to_placed();
    IntTuple => parsed.known(Wanted::Anything)?.to_tuple();
    Coord => parsed.known(Wanted::Anything)?.to_coord();
    Tiler => parsed.known(Wanted::Anything)?.to_tiler();
    Swizzle => parsed.known(Wanted::Anything)?.to_swizzle();
}
