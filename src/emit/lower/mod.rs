//! From layouts to expressions.

pub(crate) mod indexer;
mod tiled;
