//! From layouts to expressions.

pub(crate) mod indexer;
pub(crate) mod schedule;
mod tiled;
mod xor;
