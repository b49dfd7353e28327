//! Why code could not be emitted.

use core::fmt;
use std::format;
use std::prelude::rust_2024::*;

use layout_core::text::Text;
use layout_core::{causes, say};

use super::{IntType, Language, MAX_EXPR_DEPTH, MAX_EXPR_SIZE, Peer};
use crate::Error;

causes! {
    /// Why code could not be emitted.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub enum EmitError, fn write(text) {
        /// A `name` that is not ASCII letters, digits and `_`, or starts with a digit.
        NotIdentifier { name: String } => {
            say!(text, "cannot use {} as a name: ", format!("{name:?}").as_str());
            text.push("it must be ASCII letters, digits and `_`, and not start with a digit");
        };
        /// A `name` that the `language` keeps for itself, or for a function of its library.
        ReservedName { name: String, language: Language } => {
            say!(text, "cannot use `{}` as a name: ", name.as_str());
            say!(text, "it is reserved in {}", language.to_string().as_str());
        };
        /// One `name` for two things.
        DuplicateName { name: String } => {
            say!(text, "cannot use the name `{}` for two different things", name.as_str());
        };
        /// The variable `name` was given no values.
        EmptyRange { name: String } => { say!(text, "the range of `{}` holds no value", name.as_str()) };
        /// The variable `name` is needed, and is not among the parameters or values.
        MissingVariable { name: String } => {
            say!(text, "the expression needs the variable `{}`, which was not given", name.as_str());
        };
        /// The variable `name` was given a `value` outside `low..=high`.
        OutOfRange { name: String, value: i64, low: i64, high: i64 } => {
            say!(text, "`{}` cannot be {}: its range is {}..={}", name.as_str(), value, low, high);
        };
        NotVariable { position: usize } =>
            "parameter {position} is a constant or a formula, and must be a variable";
        NoResult => "cannot write a function without a value or predicate";
        /// The layout has no run-time integer of this `name`.
        UnknownInput { name: String } => {
            let name = name.escape_debug().to_string();
            say!(text, "the layout has no run-time integer `?{}`", name.as_str());
        };
        /// The run-time integer `name` is an extent, and can be as `low` as this.
        BadExtent { name: String, low: i64 } => {
            let rule = if low < 0 { "cannot be negative" } else { "must be at least 1" };
            say!(text, "`?{}` can be {}, but it is an extent and {}", name.as_str(), low, rule);
        };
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
        /// An index into `table` that can be as `low` as this negative number.
        NegativeIndex { table: String, low: i64 } => {
            say!(text, "cannot read `{}` at an index that can be {}", table.as_str(), low);
            text.push(": it must be at least 0");
        };
        /// `name` must be a `multiple` of this, and its value is not proved to be.
        NotMultiple { name: String, multiple: i64 } => {
            say!(text, "`{}` must be a multiple of {}", name.as_str(), multiple);
            text.push(", and its value is not known to be one");
        };
        Overflow { value: i128 } =>
            "a value can reach {value}, which no 64-bit integer is sure to hold: narrow the ranges \
             of the variables";
        /// Values of `low..=high`, which no integer type of the `language` holds, or not the `chosen`.
        DoesNotFit { low: i128, high: i128, language: Language, chosen: Option<IntType> } => {
            text.push(&format!("cannot compute with values from {low} to {high} in {language}: "));
            match (chosen, language) {
                (Some(chosen), _) => text.push(&format!("they do not fit {chosen}")),
                (None, Language::Wgsl) => text.push("its integers have 32 bits"),
                (None, _) => text.push("they do not fit 64 bits"),
            }
        };
        /// The `language` has no such `int_type`.
        NoSuchType { language: Language, int_type: IntType } => {
            text.push(&format!("{language} has no type {int_type}: its integers have 32 bits"));
        };
        /// An expression past [`MAX_EXPR_DEPTH`] or [`MAX_EXPR_SIZE`].
        TooLarge =>
            "the expression is too large: the limits are {} levels of nesting and {} terms",
            MAX_EXPR_DEPTH, MAX_EXPR_SIZE;
        /// The `peer` has no way to write this `feature`.
        Unsupported { peer: Peer, feature: &'static str } => {
            text.push(&format!("cannot write the layout for {peer}, which has no {feature}"));
        };
        /// An operation on a layout was refused.
        Layout(error: Box<Error>) => { error.write(text) };
    }
}

impl fmt::Display for EmitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Text::new();
        self.clone().write(&mut text);
        f.pad(text.as_str())
    }
}

impl core::error::Error for EmitError {}

impl From<Error> for EmitError {
    fn from(error: Error) -> Self {
        Self::Layout(Box::new(error))
    }
}
