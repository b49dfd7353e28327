//! NVIDIA CuTe's layout algebra for stable Rust, at compile time.

#![no_std]

#[cfg(feature = "std")]
extern crate std;

pub mod analysis;
pub mod atoms;
#[cfg(feature = "draw")]
pub mod draw;
#[cfg(feature = "emit")]
pub mod emit;
#[cfg(feature = "draw")]
pub mod explain;
#[cfg(feature = "math")]
pub mod math;
pub mod matrix;
pub mod numeric;
pub mod tensor;
pub mod tiled;
mod twins;
pub mod view;

pub use layout_core::{
    Basis, ComposedLayout, Coord, Error, ErrorKind, IntTuple, Layout, Leaf, Offsets, Quote,
    Swizzle, SymbolicInt, SymbolicLayout, SymbolicLeaf, Tiler, Value, limits,
};

mod typed;

pub use typed::{AnyLayout, Mixed, SizedLayout, Static, StaticLayout};
pub use typenum;

/// What the macros' expansions name. It is not supported API.
#[doc(hidden)]
pub mod __private {
    pub use layout_macros::*;

    pub use crate::typed::expansion::*;
}
