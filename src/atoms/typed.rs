//! Atoms as types.

use super::{CopyAtom, MmaAtom};

/// An MMA atom that is known while compiling.
pub trait StaticMma: Copy + Default + 'static {
    /// Its description.
    const ATOM: &'static MmaAtom;
}

/// A copy atom that is known while compiling.
pub trait StaticCopy: Copy + Default + 'static {
    /// Its description.
    const ATOM: &'static CopyAtom;
}
