//! NVIDIA CuTe's layout algebra for stable Rust, at compile time.
//!
//! A layout, `shape:stride`, is a function from coordinates to offsets. [`layout!`] works out CuTe's
//! operations on layouts while compiling, and refuses to compile one that would be wrong.
//!
//! ```
//! use layout_dsl::{Layout, layout, offsets};
//!
//! let matrix = layout!((4,8):(1,4)); // zero-sized
//! assert_eq!(matrix.at([2, 3]), 14);
//!
//! layout! {
//!     type Atom = Sw<3,3,3> o (8,64):(64,1);
//!     type Smem = tile_to_shape(Atom, (128,64));
//! }
//! static TABLE: [u16; Smem::SIZE] = offsets!(u16, Smem);
//! assert_eq!(TABLE[1], 72);
//!
//! // The same algebra on run-time values.
//! let parsed: Layout = "(4,8):(1,4)".parse()?;
//! assert_eq!(parsed.coalesce().to_string(), "32:1");
//! # Ok::<(), layout_dsl::Error>(())
//! ```
//!
//! # Where to look
//!
//! | to | see |
//! |---|---|
//! | write layouts that cost nothing at run time | [`layout!`], [`Static`], [`offsets!`] |
//! | mix in sizes known only at run time | [`Mixed`] |
//! | compute layouts in a generator | [`Layout`], [`Tiler`], [`IntTuple`], [`Value`] |
//! | compute one in a `const` | [`unwrap!`] |
//! | write code for any layout | [`AnyLayout`], [`StaticLayout`], [`SizedLayout`] |
//! | keep a composition that no layout expresses | [`ComposedLayout`], [`Map`], [`AnyMap`] |
//! | use layouts that are linear over bits, as Triton does | [`LinearLayout`], [`linear`] |
//! | index, tile and copy memory | [`tensor`], [`view`], [`matrix`] |
//! | find bank conflicts, or the swizzle that avoids them | [`analysis`], [`assert_conflict_free!`] |
//! | use tensor-core instructions | `atoms`, `tiled` |
//! | feed Hopper and Blackwell through TMA and descriptors | `hardware` |
//! | move or reduce a tile between threads | `convert` |
//! | convert and compute as a GPU does | [`numeric`], `math` |
//! | emit index code, draw, or see an operation's steps | `emit`, `draw`, `explain` |
//! | get what the program prints, or evaluate text that names atoms | `commands`, `atoms::Names` |
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | whatever allocates. Without it the crate is `no_std` |
//! | `math` | the module `math`, with `libm` |
//! | `convert` | the module `convert` |
//! | `emit` | the modules `emit` and `convert` |
//! | `atoms` | the modules `atoms` and `tiled` |
//! | `nvidia`, `amd`, `intel` | the same, with that vendor's atoms. `nvidia` also adds the module `hardware` |
//! | `explain` | the module `explain` |
//! | `draw` | the modules `draw` and `explain` |
//! | `png`, `pdf` | the same, with that output, through `resvg` or `pdf-writer` |
//! | `rayon` | large operations on tensors by several threads |
//! | `ndarray`, `half`, `bytemuck`, `num-traits` | conversions and traits of those crates |
//! | `triton` | reading and writing Triton's layouts |
//! | `serde` | `Serialize` and `Deserialize` for layouts, tuples, tilers and swizzles, as their canonical text |
//! | `commands` | the module `commands`, with `serde` |
//! | `cli` | the program `layout` |

#![no_std]
// On docs.rs, each item shows the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "std")]
extern crate std;

pub mod analysis;
#[cfg(feature = "atoms")]
pub mod atoms;
#[cfg(feature = "commands")]
pub mod commands;
#[cfg(feature = "convert")]
pub mod convert;
#[cfg(feature = "draw")]
pub mod draw;
#[cfg(feature = "emit")]
pub mod emit;
#[cfg(feature = "explain")]
pub mod explain;
#[cfg(feature = "nvidia")]
pub mod hardware;
pub mod linear;
#[cfg(all(doctest, feature = "cli", feature = "math"))]
mod manual;
#[cfg(feature = "math")]
pub mod math;
pub mod matrix;
mod processor;
#[cfg(feature = "serde")]
mod serde;
pub mod tensor;
#[cfg(feature = "atoms")]
pub mod tiled;
mod twins;
mod typed;
pub mod view;

pub use layout_core::{
    Basis, ComposedLayout, Coord, DerivedInt, Error, ErrorKind, FromNotation, IntTuple, Layout,
    Leaf, Map, Offsets, Placed, Quote, Swizzle, SymbolicInt, SymbolicLayout, SymbolicLeaf, Tiler,
    Tool, Value, limits, unwrap,
};
pub use linear::LinearLayout;
pub use typed::{AnyLayout, AnyMap, Mixed, SizedLayout, Static, StaticLayout};
pub use typenum;

/// The number types of GPUs, bit-exact on the host and usable in `const`.
///
/// ```
/// use layout_dsl::numeric::{Conversion, Float8E4M3FN, Float16, Numeric};
///
/// const HALF: Float16 = Float16::from_f32(0.1);
/// const FP8: Float8E4M3FN = HALF.to();
/// assert_eq!(FP8.to_f32(), 0.1015625);
///
/// assert!(500.0_f32.to::<Float8E4M3FN>().is_nan());
/// assert_eq!(500.0_f32.to_with::<Float8E4M3FN>(Conversion::SATURATING).to_f32(), 448.0);
/// ```
///
/// Rust's own `i8` to `u128`, `f32` and `f64` stand for the CuTe DSL's `Int8` to `Float64`.
// Put together here, since it also names two types of `tensor`, which is built on its folder.
pub mod numeric {
    pub(crate) mod arithmetic;
    mod bits;
    pub(crate) mod convert;
    mod dtype;
    mod error;
    pub(crate) mod exact;
    mod format;
    mod interop;
    mod memory;
    mod parse;
    mod promote;
    mod quick;
    mod rounding;
    mod scalar;
    mod slice;
    mod traits;
    mod vector;

    pub use convert::{convert, convert_exactly, try_convert};
    pub use dtype::DType;
    pub use error::NumericError;
    pub use format::FloatFormat;
    pub use memory::{Pointer, space};
    pub(crate) use memory::{merge_bits, read_bits};
    pub use promote::Promote;
    pub use rounding::{Conversion, RoundingMode};
    pub use scalar::*;
    pub use slice::convert_slice;
    pub use traits::{Element, Float, Integer, Numeric, SameWidth};
    pub use vector::{
        Dim, Dims, LaneIndex, LaneRanges, ReduceOp, Shape1, Shape2, Shape3, Vector, VectorShape,
    };

    pub use crate::tensor::{PackedTensor, Place};
}

/// What the macros' expansions name. It is not supported API.
#[doc(hidden)]
pub mod __private {
    pub use layout_macros::*;

    pub use crate::typed::expansion::*;
}
