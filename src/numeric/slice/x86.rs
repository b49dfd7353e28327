//! What x86-64 processors add to the slice conversion: AVX2, AVX-512 and F16C.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use crate::numeric::Float16;
use crate::processor::has;

/// Whether a cast between `f32` and `f64` keeps a NaN's sign and payload and makes it quiet.
pub(super) const CASTS_KEEP_NAN: bool = true;

/// Runs `work`, which must be inlined, compiled for the widest vectors of this processor.
#[inline]
pub(super) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
    fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[target_feature(enable = "avx2")]
    fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    if has!("avx512f", "avx512bw", "avx512dq", "avx512vl") {
        // SAFETY: the processor has these features.
        unsafe { with_avx512(work) }
    } else if has!("avx2") {
        // SAFETY: the processor has this feature.
        unsafe { with_avx2(work) }
    } else {
        work()
    }
}

/// Converts whole vectors from the start of two slices of one length, and counts their elements.
#[inline]
pub(super) fn to_halves(from: &[f32], to: &mut [Float16], saturating: bool) -> usize {
    #[inline]
    #[target_feature(enable = "f16c")]
    fn with_f16c(from: &[f32], to: &mut [Float16], saturating: bool) -> usize {
        // The minimum and maximum give their second operand if it is NaN.
        let (least, greatest) = (_mm256_set1_ps(-65504.0), _mm256_set1_ps(65504.0));
        let hold =
            |x| if saturating { _mm256_max_ps(least, _mm256_min_ps(greatest, x)) } else { x };
        for (from, to) in from.as_chunks::<8>().0.iter().zip(to.as_chunks_mut::<8>().0) {
            // SAFETY: the blocks are eight `f32` and eight `Float16`, for which any bits will do.
            unsafe {
                let wide = hold(_mm256_loadu_ps(from.as_ptr()));
                let narrow = _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(wide);
                _mm_storeu_si128(to.as_mut_ptr().cast(), narrow);
            }
        }
        from.len() / 8 * 8
    }

    // SAFETY: the processor has the feature.
    if has!("f16c") { unsafe { with_f16c(from, to, saturating) } } else { 0 }
}

/// The reverse of [`to_halves`].
#[inline]
pub(super) fn from_halves(from: &[Float16], to: &mut [f32]) -> usize {
    #[inline]
    #[target_feature(enable = "f16c")]
    fn with_f16c(from: &[Float16], to: &mut [f32]) -> usize {
        for (from, to) in from.as_chunks::<8>().0.iter().zip(to.as_chunks_mut::<8>().0) {
            // SAFETY: the blocks are eight `Float16` and eight `f32`, for which any bits will do.
            unsafe {
                let wide = _mm256_cvtph_ps(_mm_loadu_si128(from.as_ptr().cast()));
                _mm256_storeu_ps(to.as_mut_ptr(), wide);
            }
        }
        from.len() / 8 * 8
    }

    // SAFETY: the processor has the feature.
    if has!("f16c") { unsafe { with_f16c(from, to) } } else { 0 }
}
