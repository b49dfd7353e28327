//! The algebra proper. Composition and complement are the primitives; the rest is built on them.

mod blocks;
mod by_mode;
mod carry;
mod cast;
mod coalesce;
mod common;
mod complement;
mod composition;
mod divide;
mod inverse;
pub mod narration;
mod parts;
mod product;
mod swizzles;
mod thread_value;

pub(crate) use coalesce::Skip;
pub use parts::{Cut, Half, tiled_axes};
