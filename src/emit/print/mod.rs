//! From expressions to the text of each language.

pub(crate) mod code;
mod function;
mod library;
pub(crate) mod listing;
pub(crate) mod names;
pub(crate) mod peer;
pub(crate) mod syntax;
pub(crate) mod target;
mod writer;
