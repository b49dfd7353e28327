//! Thread-value layouts that reach every element of an operand.

use super::AtomError;
use crate::Layout;

/// The size of a mode, or 0 if there is no such mode.
pub(crate) const fn mode_size(layout: &Layout, mode: usize) -> usize {
    if let Ok(mode) = layout.mode(mode) { mode.size() } else { 0 }
}

/// Whether every thread sees the whole operand.
pub(super) const fn is_broadcast(layout: &Layout) -> bool {
    matches!(layout.mode(0), Ok(threads) if threads.cosize() == 1)
}

/// The `n` for which `layout` reaches exactly `0..n`, repeating only by strides of 0.
pub(super) const fn covered(
    operand: &'static str,
    layout: &Layout,
    threads: usize,
) -> Result<usize, AtomError> {
    if layout.rank() != 2 || layout.swizzle().is_some() {
        return Err(AtomError::NotThreadValue { operand });
    }
    let (Ok(_), Ok(inverse)) = (layout.offset_range(), layout.plain_right_inverse()) else {
        return Err(AtomError::NotThreadValue { operand });
    };
    let (found, distinct) = (mode_size(layout, 0), layout.filter());
    if found != threads {
        return Err(AtomError::Threads { operand, found, expected: threads });
    }
    if distinct.size() != inverse.size() {
        return Err(AtomError::Gaps { operand, distinct: distinct.size() });
    }
    Ok(distinct.size())
}

/// Requires that `layout` reaches exactly `0..expected`.
pub(super) const fn require_cover(
    operand: &'static str,
    layout: &Layout,
    threads: usize,
    expected: usize,
) -> Result<(), AtomError> {
    match covered(operand, layout, threads) {
        Ok(found) if found != expected => Err(AtomError::Coverage { operand, found, expected }),
        Ok(_) => Ok(()),
        Err(error) => Err(error),
    }
}
