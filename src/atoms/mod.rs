//! The matrix and copy instructions of GPUs, with the layouts of their operands.
//!
//! The features `nvidia`, `amd` and `intel` each add a vendor's constants, here and in a module of
//! that name, and its part of the [`catalogue`].
//!
//! | | while compiling | as a value |
//! |---|---|---|
//! | matrix instruction | [`Mma`], bound by [`StaticMma`] | [`MmaAtom`] |
//! | copy instruction | [`Copier`], bound by [`StaticCopy`] | [`CopyAtom`] |
//! | shared-memory tile | a static layout | [`SmemAtom`] |
//!
//! ```
//! # #[cfg(feature = "nvidia")] {
//! use layout_dsl::atoms::{MmaAtom, SM80_16x8x16_F32F16F16F32_TN as ATOM};
//!
//! // Value 2 of lane 5 is element (9, 2) of the 16 x 8 accumulator.
//! const INDEX: usize = ATOM.c().at([5, 2]);
//! assert_eq!((INDEX % 16, INDEX / 16), (9, 2));
//! assert_eq!(&"sm80_16x8x16_f32f16f16f32_tn".parse::<MmaAtom>()?, ATOM.atom());
//! # }
//! # Ok::<(), layout_dsl::atoms::AtomError>(())
//! ```

#![cfg_attr(not(feature = "nvidia"), allow(dead_code, unreachable_pub, reason = "tables use it"))]

#[cfg(feature = "amd")]
pub mod amd;
pub mod catalogue;
mod copy;
#[cfg(feature = "std")]
mod coverage;
mod error;
mod identity;
#[cfg(feature = "intel")]
pub mod intel;
mod label;
mod mma;
#[cfg(feature = "std")]
mod names;
#[cfg(feature = "nvidia")]
pub mod nvidia;
mod opcode;
pub(crate) mod ownership;
#[cfg(feature = "std")]
mod run;
mod smem;
mod spec;
mod storage;
mod summary;
mod table;
mod typed;

#[cfg(feature = "amd")]
#[doc(no_inline)]
pub use amd::*;
pub use copy::CopyAtom;
pub use error::AtomError;
pub use identity::Evidence;
#[cfg(feature = "intel")]
#[doc(no_inline)]
pub use intel::*;
pub use label::AtomName;
pub use mma::{Arithmetic, BlockScale, MmaAtom, Operand};
#[cfg(feature = "nvidia")]
#[doc(no_inline)]
pub use nvidia::*;
pub(crate) use opcode::Opcode;
pub use smem::SmemAtom;
pub use storage::{Packing, Storage};
pub use typed::{AtomElement, Copier, Mma, StaticCopy, StaticMma};
#[cfg(feature = "std")]
pub use {coverage::Coverage, names::NameError, names::Names};
