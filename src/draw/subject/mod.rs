//! What can be drawn. Each builder turns its subject into sheets of cells and a legend.

mod atoms;
mod banks;
#[cfg(feature = "nvidia")]
mod boxes;
mod grid;
mod offset_cells;
mod owners;
#[cfg(feature = "nvidia")]
mod tensor_memory;
mod threads;

pub use banks::Banks;
pub use grid::{Grid, OffsetColors};
#[cfg(feature = "nvidia")]
pub use tensor_memory::TensorMemory;
pub use threads::{ThreadColors, Threads};

use super::DrawError;
use crate::{Layout, Map};

/// The sizes of the two modes of a matrix. A vector is one column.
fn matrix_shape(layout: &Layout) -> Result<[usize; 2], DrawError> {
    match layout.rank() {
        0 | 1 => Ok([layout.size(), 1]),
        2 => Ok([layout.mode(0)?.size(), layout.mode(1)?.size()]),
        rank => Err(DrawError::NotAMatrix { rank }),
    }
}

/// The mode, 0 or 1, along which a map consists of aligned runs of `length` consecutive offsets,
/// which a picture can draw as one cell.
fn mode_of_runs(map: &Map, length: usize) -> Option<usize> {
    let length =
        i64::try_from(length).ok().filter(|&length| length > 1 && map.run() % length == 0)?;
    let mut found = None;
    for (number, mode) in map.innermost().modes().enumerate() {
        for (i, leaf) in mode.coalesce().leaves().enumerate() {
            let is_run = i == 0 && leaf.stride == 1 && leaf.extent % length == 0;
            if is_run && found.is_none() && number < 2 {
                found = Some(number);
            } else if leaf.extent > 1 && leaf.stride % length != 0 {
                return None;
            }
        }
    }
    found
}
