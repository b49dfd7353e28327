//! The layout algebra and notation behind [`layout-dsl`](https://docs.rs/layout-dsl).
//!
//! Depend on `layout-dsl`, which re-exports the supported part of this crate. It is separate
//! because the procedural macros run the same `const fn`s that rustc and programs do.

#![no_std]
#![forbid(unsafe_code)]

#[macro_use]
mod checked;
#[macro_use]
#[doc(hidden)]
pub mod text;
#[macro_use]
mod unwrap;

mod algebra;
pub mod analysis;
mod composed;
mod coord;
mod error;
mod layout;
pub mod limits;
#[doc(hidden)]
pub mod notation;
#[doc(hidden)]
pub mod plan;
mod swizzle;
mod symbolic;
mod tiler;
mod tree;
mod tuple;

pub use composed::ComposedLayout;
pub use coord::Coord;
pub use error::{Error, ErrorKind, Quote};
pub use layout::{Layout, Leaf, Offsets};
pub use notation::Value;
pub use swizzle::Swizzle;
pub use symbolic::{SymbolicInt, SymbolicLayout, SymbolicLeaf};
pub use tiler::Tiler;
pub use tree::Basis;
pub use tuple::IntTuple;
