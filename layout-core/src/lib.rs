//! The layout algebra and notation behind [`layout-dsl`](https://docs.rs/layout-dsl).
//!
//! Depend on `layout-dsl`, which re-exports the supported part of this crate. It is separate
//! because the procedural macros run the same `const fn`s that rustc and programs do.

#![no_std]
#![forbid(unsafe_code)]

#[macro_use]
mod base;

mod algebra;
pub mod analysis;
mod layout;
#[doc(hidden)]
pub mod lower;
mod map;
#[doc(hidden)]
pub mod notation;
mod tree;

pub use algebra::Placed;
#[doc(hidden)]
pub use algebra::narration;
#[doc(hidden)]
pub use base::checked::{cold_path, gcd};
#[doc(hidden)]
pub use base::error::is_invisible;
pub use base::error::{Error, ErrorKind, Quote};
pub use base::limits;
pub use base::swizzle::Swizzle;
#[doc(hidden)]
pub use base::{in_place, text};
pub use layout::{
    DerivedInt, Layout, Leaf, Offsets, SymbolicInt, SymbolicLayout, SymbolicLeaf, Tiler,
};
pub use map::{ComposedLayout, Map};
#[doc(hidden)]
pub use map::{Domain, Stage};
pub use notation::{FromNotation, Tool, Value};
pub use tree::{Basis, Coord, IntTuple};
