//! The two checks that all of a tensor's safety rests on: its elements lie in the storage, and
//! those of a tensor that can be written are all different.

use super::TensorError;
use super::error::algebra;
use crate::Layout;
use crate::limits::MAX_LEAVES;

/// The most steps spent on showing that interleaved strides never meet.
pub(super) const MAX_OVERLAP_STEPS: usize = 1 << 16;

/// The positions that a tensor takes up.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    lowest: i64,
    pub(super) highest: i64,
    /// The least offset that keeps every position from being negative.
    pub(super) room: i64,
}

impl Reach {
    /// Every sum is exact or refused: storage of zero-sized elements can have any length, so no
    /// position is too large to be accepted.
    pub(super) const fn new(layout: &Layout, offset: i64) -> Result<Self, TensorError> {
        let (start, swizzle) = (layout.swizzle_offset(), layout.element_swizzle());
        let plain = if layout.swizzle().is_some() { &layout.unswizzled() } else { layout };
        // A layout's own sums fit, and a swizzle keeps the sign of an offset.
        let (down, up) = algebra!(plain.offset_range());
        let (bottom, top) = (start + down, start + up);
        if top as i128 + offset as i128 > i64::MAX as i128 {
            return Err(TensorError::PositionOverflow { offset, reach: top });
        }
        let (lowest, highest) = match swizzle.bits() {
            0 => (bottom + offset, top + offset),
            _ => algebra!(algebra!(plain.swizzled(swizzle, start + offset)).offset_range()),
        };
        Ok(Self { lowest, highest, room: if bottom < 0 { -bottom } else { 0 } })
    }

    /// Refuses storage of `len` elements unless it has all these positions.
    #[inline]
    pub(super) const fn check(self, len: usize) -> Result<(), TensorError> {
        let Self { lowest, highest, room } = self;
        if lowest < 0 {
            Err(TensorError::BeforeStorage { lowest, offset: room })
        } else if highest as u64 >= len as u64 {
            Err(TensorError::ShortStorage { highest, len })
        } else {
            Ok(())
        }
    }
}

/// Refuses a layout that sends two coordinates to one offset. A swizzle is a permutation, so it
/// makes no difference.
pub(super) const fn check_distinct(layout: &Layout) -> Result<(), TensorError> {
    let mut search = Search { leaves: [Moving::NONE; MAX_LEAVES], steps: 0, first: 0, second: 0 };
    let (mut count, mut weight, mut i) = (0, 1, 0);
    while let Some(leaf) = layout.leaf(i) {
        i += 1;
        if leaf.extent == 1 {
            continue;
        }
        if leaf.stride == 0 {
            return Err(TensorError::Overlap { first: 0, second: weight as usize });
        }
        let (mut at, stride) = (count, leaf.stride.abs() as i128);
        while at > 0 && search.leaves[at - 1].stride > stride {
            search.leaves[at] = search.leaves[at - 1];
            at -= 1;
        }
        search.leaves[at] = Moving {
            last: leaf.extent as i128 - 1,
            stride,
            weight: weight * leaf.stride.signum(),
            below: 0,
        };
        (count, weight) = (count + 1, weight * leaf.extent);
    }
    let (mut top, mut below) = (0, 0);
    while top < count {
        let leaf = &mut search.leaves[top];
        leaf.below = below;
        let (interleaves, reach) = (leaf.stride <= below, leaf.last * leaf.stride);
        if interleaves && search.cancels(top, 0, true) {
            let (first, second) = (search.first as usize, search.second as usize);
            let (first, second) = if first < second { (first, second) } else { (second, first) };
            return Err(TensorError::Overlap { first, second });
        }
        (top, below) = (top + 1, below + reach);
    }
    if search.steps > MAX_OVERLAP_STEPS { Err(TensorError::PossibleOverlap) } else { Ok(()) }
}

/// A leaf of extent above 1, turned so that its stride is positive.
#[derive(Clone, Copy)]
struct Moving {
    last: i128,
    stride: i128,
    /// The step of the 1-D coordinate that adds `stride` to the offset.
    weight: i64,
    /// How far the leaves with smaller strides reach together.
    below: i128,
}

impl Moving {
    const NONE: Self = Self { last: 0, stride: 0, weight: 0, below: 0 };
}

/// Looks for a difference of two coordinates that the strides send to 0.
struct Search {
    /// By rising stride.
    leaves: [Moving; MAX_LEAVES],
    steps: usize,
    /// Once found, the two 1-D coordinates.
    first: i64,
    second: i64,
}

impl Search {
    /// Whether steps along leaf `at` and those before it can bring `sum` to 0. The `leading` leaf
    /// must move, and by symmetry need only move forward.
    const fn cancels(&mut self, at: usize, sum: i128, leading: bool) -> bool {
        let Moving { last, stride, weight, below } = self.leaves[at];
        let least = if leading { 1 } else { -last };
        let (low, high) = (-(below + sum).div_euclid(stride), (below - sum).div_euclid(stride));
        let mut count = if low < least { least } else { low };
        while count <= high && count <= last && self.steps <= MAX_OVERLAP_STEPS {
            self.steps += 1;
            if at == 0 || self.cancels(at - 1, sum + count * stride, false) {
                let moved = count as i64 * weight;
                if moved > 0 {
                    self.first += moved
                } else {
                    self.second -= moved
                }
                return true;
            }
            count += 1;
        }
        false
    }
}
