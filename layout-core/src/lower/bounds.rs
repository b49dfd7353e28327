//! Bounds checks on coordinates, which tensors make on every access.

use super::Pattern;
use crate::limits::MAX_LEAVES;
use crate::tree::{Part, Slot, Tree};
use crate::{Error, IntTuple, Layout, Swizzle, Tiler};

/// The sizes of a layout's modes, as constants times run-time extents.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<const RANK: usize> {
    known: [usize; RANK],
    /// The mode, input and divisor of each run-time extent.
    inputs: [(usize, usize, usize); MAX_LEAVES],
    count: usize,
}

impl<const RANK: usize> Bounds<RANK> {
    /// The bounds of `layout`. The last takes in any modes beyond it.
    pub const fn new(layout: &Layout) -> Self {
        let mut bounds = Self { known: [1; RANK], inputs: [(0, 0, 1); MAX_LEAVES], count: 0 };
        let (mut modes, mut mode) = (layout.tree.root().modes(), 0);
        while let (Some(part), true) = (modes.next(), RANK > 0) {
            each!(i in part.start, part.end => {
                let Slot { extent, input, .. } = part.slots[i];
                if let Some(input) = input {
                    bounds.inputs[bounds.count] = (mode, input as usize, extent as usize);
                    bounds.count += 1;
                } else {
                    bounds.known[mode] *= extent as usize;
                }
            });
            mode += (mode + 1 < RANK) as usize;
        }
        bounds
    }

    /// The sizes, given the values of the inputs.
    #[inline(always)]
    pub const fn sizes(&self, values: &[i64]) -> [usize; RANK] {
        let mut sizes = self.known;
        each!(i in 0, self.count => {
            let (mode, input, divisor) = self.inputs[i];
            sizes[mode] *= (values[input] as usize).div_ceil(divisor);
        });
        sizes
    }

    /// Whether `coordinate` lies within the shape, given the values of the inputs.
    #[inline(always)]
    pub const fn contains(&self, coordinate: [usize; RANK], values: &[i64]) -> bool {
        let sizes = self.sizes(values);
        each!(mode in 0, RANK => {
            if coordinate[mode] >= sizes[mode] {
                return false;
            }
        });
        true
    }
}

impl Pattern {
    /// The sizes of the modes.
    pub const fn bounds<const RANK: usize>(&self) -> Bounds<RANK> {
        Bounds::new(&self.0)
    }

    /// See [`Layout::element_swizzle`].
    pub const fn element_swizzle(&self) -> Swizzle {
        self.0.element_swizzle()
    }
}

/// The offset of `coordinate`, unless it has the wrong rank or lies outside the shape. Inside,
/// nothing can overflow, so this is one pass with no other check.
pub const fn offset_inside(layout: &Layout, coordinate: &[usize]) -> Option<i64> {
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
    if rank == coordinate.len() {
        Some(layout.element_swizzle().apply(layout.swizzle_offset() + offset))
    } else {
        None
    }
}

/// The shape of `layout` with one integer for each part that `tiler` divides as a whole: the axes
/// along which its tiles can overhang.
///
/// # Errors
/// If a size overflows.
pub const fn tiled_axes(layout: &Layout, tiler: &Tiler) -> Result<IntTuple, Error> {
    let mut axes = Tree::EMPTY;
    tri!(push_axes(&mut axes, layout.tree.root(), tiler.0.root()));
    Ok(tri!(Layout::from_tree(&tri!(axes.finish()), None)).shape())
}

const fn push_axes(axes: &mut Tree, part: Part<'_>, tiler: Part<'_>) -> Result<(), Error> {
    if tiler.is_by_mode() {
        let (mut modes, mut tilers) = (part.modes(), tiler.modes());
        axes.open();
        while let Some(mode) = modes.next() {
            match tilers.next() {
                Some(tiler) => tri!(push_axes(axes, mode, tiler)),
                None => axes.push(Slot::new(tri!(mode.size()), 0)),
            }
        }
        axes.close();
    } else if tiler.first().is_free() {
        // Under `_` the rank matters, so the nesting stays.
        axes.push_part(part);
    } else {
        axes.push(Slot::new(tri!(part.size()), 0));
    }
    Ok(())
}
