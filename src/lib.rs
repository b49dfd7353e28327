//! NVIDIA CuTe's layout algebra for stable Rust, at compile time.

#![no_std]

#[cfg(feature = "std")]
extern crate std;

pub mod analysis;
pub mod atoms;
#[cfg(feature = "math")]
pub mod math;
pub mod numeric;
pub mod tiled;

pub use layout_core::{
    Basis, ComposedLayout, Coord, Error, ErrorKind, IntTuple, Layout, Leaf, Offsets, Quote,
    Swizzle, SymbolicInt, SymbolicLayout, SymbolicLeaf, Tiler, Value, limits,
};
