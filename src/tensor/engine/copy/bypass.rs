//! Stores that go round the cache. An ordinary store first reads the line that it is about to
//! overwrite, which for a copy that no cache can hold is a third of all traffic.

#![allow(unsafe_code)]

use crate::tensor::engine::modes::LANE;

/// Whether this target has such stores.
pub(crate) const AVAILABLE: bool =
    cfg!(all(target_arch = "x86_64", target_feature = "sse2", not(miri)));

/// Moves a lane, round the cache if `dst` is aligned for that.
///
/// # Safety
/// The lanes are readable and writable in turn. Until [`fence`], `dst` is not read, and is written
/// only with the same bytes again.
#[inline(always)]
pub(super) unsafe fn move_lane(src: *const u8, dst: *mut u8) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    if dst.addr().is_multiple_of(LANE) {
        // SAFETY: the caller vouches for the addresses, and `dst` is aligned. Assembly, unlike the
        // intrinsics, may move padding.
        return unsafe {
            core::arch::asm!(
                "movdqu {lane}, [{src}]",
                "movntdq [{dst}], {lane}",
                lane = out(xmm_reg) _, src = in(reg) src, dst = in(reg) dst,
                options(nostack, preserves_flags),
            );
        };
    }
    // SAFETY: the caller vouches for the addresses.
    unsafe { core::ptr::copy_nonoverlapping(src, dst, LANE) }
}

/// Orders such stores before all later ones, so that other threads see them as they would any other.
#[inline]
pub(crate) fn fence() {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    // SAFETY: the target has SSE.
    unsafe {
        core::arch::x86_64::_mm_sfence();
    }
}
