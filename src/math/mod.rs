//! The CuTe DSL's math functions, on scalars of every type and lane by lane on vectors.
//!
//! ```
//! use layout_dsl::math::{self, Ftz, RoundingMode};
//! use layout_dsl::numeric::{Float16, Vector};
//!
//! assert_eq!(math::exp(Float16::from_f32(1.0)).to_f32(), 2.71875);
//! assert_eq!(math::sqrt(Vector::new([4.0, 9.0])), Vector::new([2.0, 3.0]));
//!
//! assert_eq!(math::with(RoundingMode::Up).add(1.0_f32, 1e-30), 1.0_f32.next_up());
//! assert_eq!(math::with((RoundingMode::Zero, Ftz)).mul(1e-20_f32, 1e-20), 0.0);
//! ```
//!
//! Each function is also a method of [`With`], which carries options. Options that a function does
//! not take, or that conflict, do not compile.
//!
//! `add`, `sub`, `mul`, `div`, `fma`, `sqrt` and `rcp` round once, in any mode, and never touch
//! the processor's rounding state. Transcendental functions are those of the `libm` crate on `f64`,
//! rounded to nearest. A result that the format lacks, such as infinity in E4M3FN, follows
//! [`Conversion::PLAIN`](crate::numeric::Conversion::PLAIN).

#[macro_use]
mod define;

mod basic;
mod exact;
mod operand;
pub mod options;
mod rounded;
mod transcendental;

pub use basic::*;
pub use exact::*;
pub use operand::Operand;
pub use options::{Approx, Fastmath, Ftz, Full, PropagateNan, With, with};
pub use transcendental::*;

#[doc(no_inline)]
pub use crate::numeric::RoundingMode;
