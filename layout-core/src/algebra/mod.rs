//! The algebra proper. Composition and complement are the primitives; the rest is built on them.

mod axes;
mod blocks;
mod by_mode;
mod carry;
mod cast;
mod coalesce;
mod common;
mod complement;
mod composition;
mod divide;
mod even;
mod exact;
mod interleaved;
mod inverse;
pub mod narration;
mod origin;
mod parts;
mod product;
mod sum;
mod swizzles;
mod thread_value;
mod unsettled;

pub(crate) use coalesce::Skip;
pub use origin::Placed;
pub use parts::{Cut, Half, tiled_axes};
