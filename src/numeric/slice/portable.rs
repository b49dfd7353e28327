//! Any other processor adds nothing to the slice conversion. The items are described in `x86.rs`.

use crate::numeric::Float16;

pub(super) const CASTS_KEEP_NAN: bool = false;

#[inline]
pub(super) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
pub(super) fn to_halves(_: &[f32], _: &mut [Float16], _saturating: bool) -> usize {
    0
}

#[inline]
pub(super) fn from_halves(_: &[Float16], _: &mut [f32]) -> usize {
    0
}
