//! Shares a nest among rayon's threads. Without the feature `rayon` nothing repays that.

#![allow(unsafe_code)]

use super::Nest;

pub(super) const AVAILABLE: bool = cfg!(feature = "rayon");

/// Whether threads repay their start on `size` elements of `width` bytes.
#[cfg(feature = "rayon")]
#[inline]
pub(super) fn repay(size: usize, width: usize) -> bool {
    size.saturating_mul(width) >= crate::processor::LEAST_SHARED_BYTES
        && rayon_core::current_num_threads() > 1
}

#[cfg(not(feature = "rayon"))]
#[inline(always)]
pub(super) fn repay(_size: usize, _width: usize) -> bool {
    false
}

/// Calls `work` on parts that make up `nest`, of which no two share a destination.
///
/// # Safety
/// `work` may be called on several such parts at once, by other threads.
#[cfg_attr(debug_assertions, inline)]
pub(super) unsafe fn share(mut nest: Nest, work: &dyn Fn(&mut Nest)) {
    // More parts than threads, so that one that is held up delays little.
    #[cfg(feature = "rayon")]
    halve(&mut nest, 2 * rayon_core::current_num_threads(), &Work(work));
    #[cfg(not(feature = "rayon"))]
    work(&mut nest);
}

#[cfg(feature = "rayon")]
struct Work<'a>(&'a dyn Fn(&mut Nest));

// SAFETY: the caller of `share` vouches for it.
#[cfg(feature = "rayon")]
unsafe impl Sync for Work<'_> {}

#[cfg(feature = "rayon")]
fn halve(low: &mut Nest, parts: usize, work: &Work) {
    let mut high = *low;
    // The mode whose halves lie furthest apart on both sides, so that they share the fewest lines.
    let apart = |mode: &super::Mode| {
        let src = if mode.src == 0 { usize::MAX } else { mode.src.unsigned_abs() };
        src.min(mode.dst.unsigned_abs()).saturating_mul(mode.extent / 2)
    };
    let modes = low.modes.as_mut_slice().iter_mut().zip(high.modes.as_mut_slice());
    let widest = modes.filter(|(mode, _)| mode.dst != 0 && mode.extent >= 4);
    let Some((first, second)) = widest.max_by_key(|(mode, _)| apart(mode)).filter(|_| parts > 1)
    else {
        return work.0(low);
    };
    // A cut at a round number keeps tiles and cache lines whole.
    let half = first.extent / 2;
    first.extent = if half >= 256 { half & !63 } else { half };
    second.extent -= first.extent;
    [high.src.start, high.dst.start] = first.moved([high.src.start, high.dst.start], first.extent);
    rayon_core::join(|| halve(low, parts / 2, work), || halve(&mut high, parts - parts / 2, work));
}
