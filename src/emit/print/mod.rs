//! From expressions to the text of each language.

pub(crate) mod code;
mod function;
pub(crate) mod listing;
pub(crate) mod names;
pub(crate) mod peer;
pub(crate) mod syntax;
pub(crate) mod target;
