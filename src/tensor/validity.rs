//! The two checks that all of a tensor's safety rests on: its elements lie in the storage, and
//! those of a tensor that can be written are all different.

use layout_core::analysis::collision_within;

use super::TensorError;
use super::error::algebra;
use crate::Layout;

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
    match collision_within(layout, MAX_OVERLAP_STEPS) {
        Ok(None) => Ok(()),
        Ok(Some((first, second))) => {
            Err(TensorError::Overlap { first: first as usize, second: second as usize })
        }
        Err(_) => Err(TensorError::PossibleOverlap),
    }
}
