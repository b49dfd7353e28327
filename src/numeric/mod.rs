//! The number types of GPUs, bit-exact on the host and usable in `const`.
//!
//! ```
//! use layout_dsl::numeric::{Conversion, Float8E4M3FN, Float16, Numeric};
//!
//! const HALF: Float16 = Float16::from_f32(0.1);
//! const FP8: Float8E4M3FN = HALF.to();
//! assert_eq!(FP8.to_f32(), 0.1015625);
//!
//! assert!(500.0_f32.to::<Float8E4M3FN>().is_nan());
//! assert_eq!(500.0_f32.to_with::<Float8E4M3FN>(Conversion::SATURATING).to_f32(), 448.0);
//! ```
//!
//! Rust's own `i8` to `u128`, `f32` and `f64` stand for the CuTe DSL's `Int8` to `Float64`.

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
mod rounding;
mod scalar;
mod slice;
mod traits;
mod vector;

pub use convert::{convert, try_convert};
pub use dtype::DType;
pub use error::NumericError;
pub use format::FloatFormat;
pub use memory::{PackedTensor, Place, Pointer, space};
pub use promote::Promote;
pub use rounding::{Conversion, RoundingMode};
pub use scalar::*;
pub use slice::convert_slice;
pub use traits::{Element, Float, Integer, Numeric, SameWidth};
pub use vector::{
    Dim, Dims, LaneIndex, LaneRanges, ReduceOp, Shape1, Shape2, Shape3, Vector, VectorShape,
};
