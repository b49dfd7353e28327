//! What NEON adds to the slice conversion. Its items are described in `x86.rs`.
//!
//! The instructions for `Float16` are written out, since their intrinsics need a later Rust.

#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::arch::asm;

use crate::numeric::Float16;

pub(super) const CASTS_KEEP_NAN: bool = true;

/// The whole build is compiled for NEON.
#[inline]
pub(super) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
pub(super) fn to_halves(from: &[f32], to: &mut [Float16], saturating: bool) -> usize {
    for (from, to) in from.as_chunks::<4>().0.iter().zip(to.as_chunks_mut::<4>().0) {
        // SAFETY: the build has NEON, and the blocks are four `f32` and four `Float16`, for which
        // any bits will do. The instruction only writes its result.
        unsafe {
            let mut wide = vld1q_f32(from.as_ptr());
            if saturating {
                // A NaN fails the comparison, and so keeps its bits.
                let greatest = vdupq_n_f32(65504.0);
                let replaced = vshrq_n_u32::<1>(vcagtq_f32(wide, greatest));
                wide = vbslq_f32(replaced, greatest, wide);
            }
            let narrow: uint16x4_t;
            asm!("fcvtn {:v}.4h, {:v}.4s", out(vreg) narrow, in(vreg) wide, options(pure, nomem, nostack));
            vst1_u16(to.as_mut_ptr().cast(), narrow);
        }
    }
    from.len() / 4 * 4
}

#[inline]
pub(super) fn from_halves(from: &[Float16], to: &mut [f32]) -> usize {
    for (from, to) in from.as_chunks::<4>().0.iter().zip(to.as_chunks_mut::<4>().0) {
        // SAFETY: as in `to_halves`.
        unsafe {
            let narrow = vld1_u16(from.as_ptr().cast());
            let wide: float32x4_t;
            asm!("fcvtl {:v}.4s, {:v}.4h", out(vreg) wide, in(vreg) narrow, options(pure, nomem, nostack));
            vst1q_f32(to.as_mut_ptr(), wide);
        }
    }
    from.len() / 4 * 4
}
