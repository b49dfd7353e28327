//! The memories of a NeuronCore, and what holds dimension 0 in place.

use super::{Indirect, TensorView, ViewErrorKind};

/// The memory that a base tensor is in. On chip, dimension 0 runs across the partitions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Buffer {
    /// Device memory, or any other in which no dimension is special.
    #[default]
    Hbm,
    /// The on-chip state buffer. Dimension 0 can be sliced or selected at run time, and otherwise
    /// stays first and whole.
    Sbuf,
    /// The on-chip buffer of partial sums. A `reshape` must keep dimension 0.
    Psum,
}

impl Buffer {
    pub(super) const fn is_on_chip(self) -> bool {
        !matches!(self, Self::Hbm)
    }

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Hbm => "HBM",
            Self::Sbuf => "SBUF",
            Self::Psum => "PSUM",
        }
    }
}

impl TensorView<'_> {
    /// Refuses to move, split, merge or remove `dim` if it is held in place.
    pub(super) const fn require_movable(&self, dim: usize) -> Result<(), ViewErrorKind> {
        if dim == 0 && self.is_sbuf() {
            refuse!(PartitionDim { buffer: self.buffer });
        }
        self.require_ungathered(dim)
    }

    /// Refuses any change to `dim` if it is that of a `vector_select`.
    pub(super) const fn require_ungathered(&self, dim: usize) -> Result<(), ViewErrorKind> {
        if dim == 0 && self.is_gathered() {
            refuse!(GatheredDim);
        }
        Ok(())
    }

    pub(super) const fn is_gathered(&self) -> bool {
        matches!(self.indirect, Some(Indirect::Vector { .. }))
    }
}
