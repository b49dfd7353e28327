//! Atoms repeated over a tile, and tensors dealt out among their threads.
//!
//! A [`TiledMma`] or [`TiledCopy`] turns a tensor's layout into a [`Partition`], which says what
//! each thread has. Everything is a `const fn`, so the same call serves a kernel generator at run
//! time and, through [`unwrap!`](crate::unwrap), a constant.

mod copy;
mod error;
mod mma;
#[cfg(feature = "std")]
mod notation;
mod partition;
mod steps;
#[cfg(feature = "nvidia")]
mod tensor_memory;

pub use copy::TiledCopy;
pub use error::TiledError;
pub use mma::{GridCell, TiledMma};
pub use partition::Partition;
#[cfg(feature = "nvidia")]
pub use tensor_memory::TmemCopy;
