//! What the static and mixed layout types of `layout-dsl` compute while compiling. None of it is
//! supported API.

mod bounds;
mod field;
mod pattern;
mod table;
mod terms;
mod written;

pub use bounds::{Bounds, offset_inside, tiled_axes};
pub use field::BitField;
pub use pattern::Pattern;
pub use table::{Blocks, LOW_ENTRIES};
pub use terms::{Plan, Values};
pub use written::{Piece, WrittenPrefix};
