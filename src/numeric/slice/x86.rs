//! The slice conversion on processors with AVX2 and F16C.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::lanes;
use crate::numeric::{DType, Numeric};

/// Converts, and says so, if this processor has the instructions.
#[inline]
pub(super) fn convert<T: Numeric, U: Numeric>(from: &[T], to: &mut [U], saturate: bool) -> bool {
    #[cfg(feature = "std")]
    let available = std::is_x86_feature_detected!("avx2") && std::is_x86_feature_detected!("f16c");
    #[cfg(not(feature = "std"))]
    let available = cfg!(all(target_feature = "avx2", target_feature = "f16c"));
    if available {
        // SAFETY: the processor has both features.
        unsafe { with_avx2(from, to, saturate) };
    }
    available
}

#[target_feature(enable = "avx2,f16c")]
fn with_avx2<T: Numeric, U: Numeric>(from: &[T], to: &mut [U], saturate: bool) {
    let (from_blocks, from_rest) = from.as_chunks::<8>();
    let (to_blocks, to_rest) = to.as_chunks_mut::<8>();
    let blocks = from_blocks.iter().zip(to_blocks);
    // The minimum and maximum give their second operand if it is NaN.
    let (least, greatest) = (_mm256_set1_ps(-65504.0), _mm256_set1_ps(65504.0));
    let hold = |x| if saturate { _mm256_max_ps(least, _mm256_min_ps(greatest, x)) } else { x };
    if const { T::DTYPE.is(DType::Float32) && U::DTYPE.is(DType::Float16) } {
        for (from, to) in blocks {
            // SAFETY: the blocks are eight `f32` and eight `Float16`, for which any bits will do.
            unsafe {
                let wide = hold(_mm256_loadu_ps(from.as_ptr().cast()));
                let narrow = _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(wide);
                _mm_storeu_si128(to.as_mut_ptr().cast(), narrow);
            }
        }
        lanes::convert(from_rest, to_rest, saturate);
    } else if const { T::DTYPE.is(DType::Float16) && U::DTYPE.is(DType::Float32) } && !saturate {
        for (from, to) in blocks {
            // SAFETY: the blocks are eight `Float16` and eight `f32`, for which any bits will do.
            unsafe {
                let wide = _mm256_cvtph_ps(_mm_loadu_si128(from.as_ptr().cast()));
                _mm256_storeu_ps(to.as_mut_ptr().cast(), wide);
            }
        }
        lanes::convert(from_rest, to_rest, saturate);
    } else {
        lanes::convert(from, to, saturate);
    }
}
