//! Parts of a tensor: other layouts over some of the same elements.
//!
//! Each part's layout is an expression over the tensor's. A method comes in two kinds
//! that share their code: one gives that expression's own type, static or mixed, and one gives a
//! run-time `Layout` unless all is static.

mod cover;
pub(super) mod cut;
pub(super) mod expression;
mod masked;
mod modes;
mod range;
pub(super) mod recast;
mod reshape;
pub(super) mod tiler;
mod tiles;
mod visit;

pub use cover::Cover;
pub(super) use masked::AXES;
pub use masked::Masked;
pub use range::Chunks;
pub use recast::Plain;
pub use tiler::{AnyTiler, StaticTiler};
pub use tiles::Tiles;
