//! The matrix and copy instructions of GPUs, with the layouts of their operands.

/// `?` for a `const fn`.
macro_rules! tri {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

mod copy;
mod error;
mod identity;
mod label;
mod mma;
mod ownership;
mod typed;

pub use copy::CopyAtom;
pub use error::AtomError;
pub use identity::Evidence;
pub use mma::{Arithmetic, BlockScale, MmaAtom, Operand};
pub use typed::{StaticCopy, StaticMma};
