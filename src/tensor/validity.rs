//! The two checks that all of a tensor's safety rests on: its elements lie in the storage, and
//! those of a tensor that can be written are all different.

use layout_core::cold_path;
use layout_core::lower::Strides;

use super::TensorError;
use super::error::algebra;
use crate::typed::ON_GPU;
use crate::{AnyLayout, Layout};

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
        let mut reach =
            layout_core::tri!(Self::of_sums(algebra!(plain.offset_range()), start, offset));
        if swizzle.bits() > 0 {
            (reach.lowest, reach.highest) =
                algebra!(algebra!(plain.swizzled(swizzle, start + offset)).offset_range());
        }
        Ok(reach)
    }

    /// The reach before the swizzle, of sums in this range after the swizzle's own `start`.
    #[inline(always)]
    const fn of_sums((down, up): (i64, i64), start: i64, offset: i64) -> Result<Self, TensorError> {
        let (bottom, top) = (start + down, start + up);
        let Some(highest) = top.checked_add(offset) else {
            return Err(TensorError::PositionOverflow { offset, reach: top });
        };
        Ok(Self { lowest: bottom + offset, highest, room: if bottom < 0 { -bottom } else { 0 } })
    }

    /// Refuses storage of `len` elements unless it has all these positions.
    #[inline(always)]
    pub(super) const fn check(self, len: usize) -> Result<(), TensorError> {
        let Self { lowest, highest, room } = self;
        if lowest < 0 {
            cold_path();
            Err(TensorError::BeforeStorage { lowest, offset: room })
        } else if highest as u64 >= len as u64 {
            cold_path();
            Err(TensorError::ShortStorage { highest, len })
        } else {
            Ok(())
        }
    }
}

/// Refuses a layout that sends two coordinates to one offset. A swizzle is a permutation, so it
/// makes no difference.
pub(super) const fn check_distinct(layout: &Layout) -> Result<(), TensorError> {
    check_distinct_sums(&Strides::of(layout))
}

const fn check_distinct_sums(strides: &Strides) -> Result<(), TensorError> {
    match strides.collision(MAX_OVERLAP_STEPS) {
        Ok(None) => Ok(()),
        Ok(Some((first, second))) => {
            Err(TensorError::Overlap { first: first as usize, second: second as usize })
        }
        Err(_) => Err(TensorError::PossibleOverlap),
    }
}

/// Whether the type tells that the values of `L` are offsets, and what its swizzle is.
pub(super) const fn has_known_offsets<L: AnyLayout>() -> bool {
    match (L::STATIC, L::FORM) {
        (Some(layout), _) => !layout.has_coordinate_strides(),
        (_, Some(form)) => !form.has_coordinate_strides(),
        _ => false,
    }
}

/// Whether it has no coordinate. Only where the type allows that does it take a comparison.
#[inline(always)]
pub(super) fn is_empty<L: AnyLayout>(layout: &L) -> bool {
    (const { matches!(L::FORM, Some(form) if form.may_be_empty()) }) && layout.size() == 0
}

/// Both checks, for a tensor with this `offset` into `len` elements. For a static or mixed layout
/// they are a few comparisons, and a call only where those do not settle it.
#[inline(always)]
pub(super) fn check<L: AnyLayout>(
    layout: &L,
    offset: i64,
    len: usize,
    distinct: bool,
) -> Result<(), TensorError> {
    if is_empty(layout) {
        return Ok(());
    }
    let (strides, (swizzle, start)) = (layout.leaf_strides(), layout.swizzle_stage());
    let known = const { has_known_offsets::<L>() };
    if known && swizzle.bits() == 0 {
        Reach::of_sums(strides.range(), start, offset)?.check(len)?;
    } else if !known
        || !stays_inside(
            Reach::of_sums(strides.range(), start, offset)?,
            swizzle.target_mask(),
            len,
        )
    {
        if ON_GPU {
            return Err(TensorError::InKernel);
        }
        Reach::new(&layout.try_to_layout()?, offset)?.check(len)?;
    }
    if !distinct || known && strides.are_spread() {
        return Ok(());
    }
    cold_path();
    // A copy, so that the strides need no memory unless this is reached.
    if ON_GPU { Err(TensorError::InKernel) } else { check_distinct_sums(&layout.leaf_strides()) }
}

/// Whether `len` elements hold `reach`, whatever becomes of the bits up to those of `flipped`.
#[inline(always)]
fn stays_inside(reach: Reach, flipped: i64, len: usize) -> bool {
    let below = (u64::MAX >> (flipped | 1).leading_zeros()) as i64;
    Reach { highest: reach.highest | below, ..reach }.check(len).is_ok()
}
