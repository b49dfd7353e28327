//! Why code could not be emitted.

use core::fmt;
use std::boxed::Box;
use std::string::String;

use super::{IntType, Language, MAX_EXPR_DEPTH, MAX_EXPR_SIZE, Peer};
use crate::Error;

/// Why code could not be emitted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum EmitError {
    /// A `name` that is not ASCII letters, digits and `_`, or starts with a digit.
    NotIdentifier { name: String },
    /// A `name` that the `language` keeps for itself, or for a function of its library.
    ReservedName { name: String, language: Language },
    /// One `name` for two things.
    DuplicateName { name: String },
    /// The variable `name` was given no values.
    EmptyRange { name: String },
    /// The variable `name` is needed, and is not among the parameters or values.
    MissingVariable { name: String },
    /// The variable `name` was given a `value` outside `low..=high`.
    OutOfRange { name: String, value: i64, low: i64, high: i64 },
    /// The parameter at `position` is not a variable.
    NotVariable { position: usize },
    /// A function without a result.
    NoResult,
    /// The layout has no run-time integer of this `name`.
    UnknownInput { name: String },
    /// The run-time integer `name` is an extent, and can be as `low` as this.
    BadExtent { name: String, low: i64 },
    /// A coordinate of `found` entries for `expected` modes.
    RankMismatch { found: usize, expected: usize },
    /// An offset was asked of a layout with coordinate strides.
    CoordinateStrides,
    /// The layout's values are not flat coordinates of at most `entries` entries.
    NotCoordinates { entries: usize },
    /// A dividend that can be as `low` as this negative number.
    NegativeDividend { low: i64 },
    /// A divisor that can be as `low` as this, which is below 1.
    BadDivisor { low: i64 },
    /// A shift by what can be `distance` bits, outside 0 to 62.
    BadShift { distance: i64 },
    /// An index into `table` that can be as `low` as this negative number.
    NegativeIndex { table: String, low: i64 },
    /// `name` must be a `multiple` of this, and its value is not proved to be.
    NotMultiple { name: String, multiple: i64 },
    /// A value that can reach `value`, beyond 64 bits.
    Overflow { value: i128 },
    /// Values of `low..=high`, which no integer type of the `language` holds, or not the `chosen`.
    DoesNotFit { low: i128, high: i128, language: Language, chosen: Option<IntType> },
    /// The `language` has no such `int_type`.
    NoSuchType { language: Language, int_type: IntType },
    /// An expression past [`MAX_EXPR_DEPTH`] or [`MAX_EXPR_SIZE`].
    TooLarge,
    /// The `peer` has no way to write this `feature`.
    Unsupported { peer: Peer, feature: &'static str },
    /// An operation on a layout was refused.
    Layout(Box<Error>),
}

impl fmt::Display for EmitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layout(error) => error.fmt(f),
            Self::NotIdentifier { name } => write!(
                f,
                "cannot use {name:?} as a name: it must be ASCII letters, digits and `_`, and not \
                 start with a digit"
            ),
            Self::ReservedName { name, language } => {
                write!(f, "cannot use `{name}` as a name: it is reserved in {language}")
            }
            Self::DuplicateName { name } => {
                write!(f, "cannot use the name `{name}` for two different things")
            }
            Self::EmptyRange { name } => write!(f, "the range of `{name}` holds no value"),
            Self::MissingVariable { name } => {
                write!(f, "the expression needs the variable `{name}`, which was not given")
            }
            Self::OutOfRange { name, value, low, high } => {
                write!(f, "`{name}` cannot be {value}: its range is {low}..={high}")
            }
            Self::NotVariable { position } => {
                write!(f, "parameter {position} is a constant or a formula, and must be a variable")
            }
            Self::NoResult => f.write_str("cannot write a function without a value or predicate"),
            Self::UnknownInput { name } => {
                write!(f, "the layout has no run-time integer `?{}`", name.escape_debug())
            }
            Self::BadExtent { name, low: low @ ..0 } => {
                write!(f, "`?{name}` can be {low}, but it is an extent and cannot be negative")
            }
            Self::BadExtent { name, low } => {
                write!(f, "`?{name}` can be {low}, but it is an extent and must be at least 1")
            }
            Self::RankMismatch { found, expected } => {
                write!(
                    f,
                    "cannot index a layout of rank {expected} with a coordinate of rank {found}"
                )
            }
            Self::CoordinateStrides => f.write_str(
                "cannot take the offset of a layout with strides such as 1@0: its values are \
                 coordinates",
            ),
            Self::NotCoordinates { entries } => write!(
                f,
                "cannot take a coordinate of {entries} entries: every stride must be 0 or n@i \
                 with i below {entries}"
            ),
            Self::NegativeDividend { low } => write!(
                f,
                "cannot divide a value that can be {low}: languages round negative quotients \
                 differently, so it must be at least 0"
            ),
            Self::BadDivisor { low } => {
                write!(f, "cannot divide by a value that can be {low}: it must be at least 1")
            }
            Self::BadShift { distance } => {
                write!(f, "cannot shift by a value that can be {distance}: it must be from 0 to 62")
            }
            Self::NegativeIndex { table, low } => {
                write!(
                    f,
                    "cannot read `{table}` at an index that can be {low}: it must be at least 0"
                )
            }
            Self::NotMultiple { name, multiple } => write!(
                f,
                "`{name}` must be a multiple of {multiple}, and its value is not known to be one"
            ),
            Self::Overflow { value } => write!(
                f,
                "a value can reach {value}, which no 64-bit integer is sure to hold: narrow the \
                 ranges of the variables"
            ),
            Self::DoesNotFit { low, high, language, chosen } => {
                write!(f, "cannot compute with values from {low} to {high} in {language}: ")?;
                match (chosen, language) {
                    (Some(chosen), _) => write!(f, "they do not fit {chosen}"),
                    (None, Language::Wgsl) => f.write_str("its integers have 32 bits"),
                    (None, _) => f.write_str("they do not fit 64 bits"),
                }
            }
            Self::NoSuchType { language, int_type } => {
                write!(f, "{language} has no type {int_type}: its integers have 32 bits")
            }
            Self::TooLarge => write!(
                f,
                "the expression is too large: the limits are {MAX_EXPR_DEPTH} levels of nesting \
                 and {MAX_EXPR_SIZE} terms"
            ),
            Self::Unsupported { peer, feature } => {
                write!(f, "cannot write the layout for {peer}, which has no {feature}")
            }
        }
    }
}

impl core::error::Error for EmitError {}

impl From<Error> for EmitError {
    fn from(error: Error) -> Self {
        Self::Layout(Box::new(error))
    }
}
