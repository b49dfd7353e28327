//! Why code could not be emitted.

use std::prelude::rust_2024::*;

use layout_core::causes;

use super::{IntType, Language, MAX_EXPR_DEPTH, MAX_EXPR_SIZE, Peer};
use crate::Error;

causes! {
    /// Why code could not be emitted.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub enum EmitError, impl Display(f) {
        NotIdentifier { name: String } =>
            "cannot use {name:?} as a name: it must be ASCII letters, digits and `_`, and not start \
             with a digit";
        /// A `name` that the `language` keeps for itself, or for a function of its library.
        ReservedName { name: String, language: Language } =>
            "cannot use `{name}` as a name: it is reserved in {language}";
        DuplicateName { name: String } => "cannot use the name `{name}` for two different things";
        EmptyRange { name: String } => "the range of `{name}` holds no value";
        /// The variable `name` is needed, and is not among the parameters or values.
        MissingVariable { name: String } =>
            "the expression needs the variable `{name}`, which was not given";
        OutOfRange { name: String, value: i64, low: i64, high: i64 } =>
            "`{name}` cannot be {value}: its range is {low}..={high}";
        NotVariable { position: usize } =>
            "parameter {position} is a constant or a formula, and must be a variable";
        NoResult => "cannot write a function without a value or predicate";
        /// The layout has no run-time integer of this `name`.
        UnknownInput { name: String } => "the layout has no run-time integer `?{}`", name.escape_debug();
        BadExtent { name: String, low: i64 }
            if *low < 0 => "`?{name}` can be {low}, but it is an extent and cannot be negative";
            else => "`?{name}` can be {low}, but it is an extent and must be at least 1";
        RankMismatch { found: usize, expected: usize } =>
            "cannot index a layout of rank {expected} with a coordinate of rank {found}";
        CoordinateStrides =>
            "cannot take the offset of a layout with strides such as 1@0: its values are coordinates";
        NotCoordinates { entries: usize } =>
            "cannot take a coordinate of {entries} entries: every stride must be 0 or n@i with i \
             below {entries}";
        NegativeDividend { low: i64 } =>
            "cannot divide a value that can be {low}: languages round negative quotients \
             differently, so it must be at least 0";
        BadDivisor { low: i64 } => "cannot divide by a value that can be {low}: it must be at least 1";
        BadShift { distance: i64 } =>
            "cannot shift by a value that can be {distance}: it must be from 0 to 62";
        NegativeIndex { table: String, low: i64 } =>
            "cannot read `{table}` at an index that can be {low}: it must be at least 0";
        NotMultiple { name: String, multiple: i64 } =>
            "`{name}` must be a multiple of {multiple}, and its value is not known to be one";
        Overflow { value: i128 } =>
            "a value can reach {value}, which no 64-bit integer is sure to hold: narrow the ranges \
             of the variables";
        /// Values of `low..=high`, which no integer type of the `language` holds, or not the `chosen`.
        DoesNotFit { low: i128, high: i128, language: Language, chosen: Option<IntType> } => {
            write!(f, "cannot compute with values from {low} to {high} in {language}: ")?;
            match (chosen, language) {
                (Some(chosen), _) => write!(f, "they do not fit {chosen}"),
                (None, Language::Wgsl) => f.write_str("its integers have 32 bits"),
                (None, _) => f.write_str("they do not fit 64 bits"),
            }
        };
        NoSuchType { language: Language, int_type: IntType } =>
            "{language} has no type {int_type}: its integers have 32 bits";
        /// An expression past [`MAX_EXPR_DEPTH`] or [`MAX_EXPR_SIZE`].
        TooLarge =>
            "the expression is too large: the limits are {} levels of nesting and {} terms",
            MAX_EXPR_DEPTH, MAX_EXPR_SIZE;
        Unsupported { peer: Peer, feature: &'static str } =>
            "cannot write the layout for {peer}, which has no {feature}";
        /// An operation on a layout was refused.
        Layout(error: Box<Error>) => { error.fmt(f) };
    }
}

impl From<Error> for EmitError {
    fn from(error: Error) -> Self {
        Self::Layout(Box::new(error))
    }
}
