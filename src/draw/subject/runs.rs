//! What a swizzle moves: runs of consecutive elements, which a picture can draw as one cell.

use crate::draw::DrawError;
use crate::{Layout, Swizzle};

/// The offsets that a layout's swizzle is applied to.
pub(super) fn without_swizzle(layout: &Layout) -> Result<Layout, DrawError> {
    layout.swizzle().ok_or(DrawError::NoSwizzle)?;
    match layout.swizzle_offset() {
        0 => Ok(layout.unswizzled()),
        offset => Ok(layout.unswizzled().swizzled(Swizzle::IDENTITY, offset)?),
    }
}

/// The mode, 0 or 1, along which the layout consists of aligned runs of `length` consecutive
/// offsets, before its swizzle and after.
pub(super) fn mode_of_runs(layout: &Layout, length: usize) -> Option<usize> {
    let (swizzle, length) = (layout.element_swizzle(), i64::try_from(length).ok()?);
    let swizzle_splits = swizzle.bits() > 0 && (1 << swizzle.base()) % length != 0;
    if length < 2 || swizzle_splits || layout.swizzle_offset() % length != 0 {
        return None;
    }
    let (plain, mut found) = (layout.unswizzled(), None);
    for (number, mode) in plain.modes().enumerate() {
        for (i, leaf) in mode.coalesce().leaves().enumerate() {
            if found.is_none()
                && number < 2
                && i == 0
                && leaf.stride == 1
                && leaf.extent % length == 0
            {
                found = Some(number);
            } else if leaf.extent > 1 && leaf.stride % length != 0 {
                return None;
            }
        }
    }
    found
}
