//! Bounds checks on coordinates, which tensors make on every access.

use crate::Layout;
use crate::limits::MAX_LEAVES;
use crate::tree::Slot;

/// The size of each mode, and 1 beyond the last.
pub const fn mode_sizes(layout: &Layout) -> [usize; MAX_LEAVES] {
    let (mut modes, mut sizes, mut mode) = (layout.tree.root().modes(), [1; MAX_LEAVES], 0);
    while let Some(part) = modes.next() {
        each!(i in part.start, part.end => { sizes[mode] *= part.slots[i].extent as usize });
        mode += 1;
    }
    sizes
}

/// The sum of the strides at `coordinate`, unless it has the wrong rank or lies outside the shape. Inside,
/// nothing can overflow, so this is one pass with no other check.
pub const fn sum_inside(layout: &Layout, coordinate: &[usize]) -> Option<i64> {
    let (mut modes, mut rank, mut offset) = (layout.tree.root().modes(), 0, 0);
    while let Some(mode) = modes.next() {
        if rank == coordinate.len() {
            return None;
        }
        let mut index = coordinate[rank] as u64;
        each!(i in mode.start, mode.end - 1 => {
            let Slot { extent, stride, .. } = mode.slots[i];
            offset += (index % extent as u64) as i64 * stride;
            index /= extent as u64;
        });
        let Slot { extent, stride, .. } = mode.slots[mode.end - 1];
        if index >= extent as u64 {
            return None;
        }
        offset += index as i64 * stride;
        rank += 1;
    }
    if rank == coordinate.len() { Some(offset) } else { None }
}

/// The same at a 1-D coordinate, which is below the size.
pub const fn sum_at_index(layout: &Layout, index: usize) -> i64 {
    let (mut index, mut sum) = (index as u64, 0);
    each!(i in 0, layout.tree.len => {
        let Slot { extent, stride, .. } = layout.tree.slots[i];
        sum += (index % extent as u64) as i64 * stride;
        index /= extent as u64;
    });
    sum
}
