//! What can be drawn. Each builder turns its subject into sheets of cells and a legend.

mod atoms;
mod banks;
mod grid;
mod offset_cells;
mod owners;
mod runs;
mod threads;

pub use banks::Banks;
pub use grid::{Grid, OffsetColors};
pub use threads::{ThreadColors, Threads};

use super::DrawError;
use crate::Layout;

/// The sizes of the two modes of a matrix. A vector is one column.
fn matrix_shape(layout: &Layout) -> Result<[usize; 2], DrawError> {
    match layout.rank() {
        0 | 1 => Ok([layout.size(), 1]),
        2 => Ok([layout.mode(0)?.size(), layout.mode(1)?.size()]),
        rank => Err(DrawError::NotAMatrix { rank }),
    }
}
