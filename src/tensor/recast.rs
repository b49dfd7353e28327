//! The same bytes as another element type.

#![allow(unsafe_code)]

use super::derived::RecastLayout;
use super::error::algebra;
use super::recipes::{Recast, Recipe, derive};
use super::storage::sealed::RawBorrowed;
use super::{Borrowed, Storage, Tensor, TensorError};
use crate::numeric::*;
use crate::{AnyLayout, Layout};

/// A type that is nothing but its bytes, so that a tensor can be [`recast`](Tensor::recast) from and to it.
///
/// # Safety
/// It has no padding, pointers or interior mutability, and every bit pattern is a value.
pub unsafe trait Plain: Copy + Send + Sync + 'static {}

macro_rules! plain {
    ($($type:ty)*) => {$(
        // SAFETY: a primitive number, or a transparent wrapper of an integer for which any bits will do.
        unsafe impl Plain for $type {}
    )*};
}

plain! {
    u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64
    TFloat32 Float16 BFloat16 Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN Float8E4M3FNU
    Float8E4M3FNUZ Float8E4M3B11FNUZ Float8E8M0FNU Float6E3M2FN Float6E2M3FN Float4E2M1FN
    Float4E2M1FNx2 Int4 Uint4
}

#[cfg(feature = "half")]
plain!(half::f16 half::bf16);

// SAFETY: an array adds no padding to its elements.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

impl<T: Plain, S: Storage<Element = T>, L: AnyLayout> Tensor<S, L> {
    /// The same bytes as elements of `U`. The contiguous mode shrinks or grows to match, as with
    /// [`Layout::recast`], and a static tensor stays static.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let matrix = Tensor::new(&[1.0_f32; 16], layout!((2,8):(8,1)))?;
    /// let vectors = matrix.recast::<[f32; 4]>()?;
    /// assert_eq!(vectors.layout().to_string(), "(2,2):(2,1)");
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the layout cannot be recast, if a new element would take in bytes that are not the
    /// tensor's, or if the data is not aligned for `U`.
    #[inline]
    #[allow(clippy::type_complexity, reason = "an alias would hide that it is a tensor")]
    pub fn recast<U: Plain>(self) -> Result<Tensor<S::Of<U>, RecastLayout<L, T, U>>, TensorError>
    where
        S: Borrowed,
    {
        // Named here so that a compile error points at the caller.
        let _ = Recast::<L, T, U>::KNOWN;
        let (from, to) = (size_of::<T>(), size_of::<U>());
        let layout =
            derive::<Recast<L, T, U>>(|| recast_whole(&self.layout().to_layout(), from, to))?;
        let (start, offset) = if layout.element_swizzle().bits() == 0 {
            // Count from the lowest element, which starts a new element too.
            (self.offset().wrapping_add(lowest(self.layout())), -lowest(&layout))
        } else {
            // The offset may have wrapped, but its sum with the swizzle's own is exact.
            let origin = self.offset().wrapping_add(self.layout().to_layout().swizzle_offset());
            let bytes = i128::from(origin) * from as i128;
            check_multiple((bytes % to as i128) as usize, to)?;
            (0, ((bytes / to as i128) as i64).wrapping_sub(layout.to_layout().swizzle_offset()))
        };
        // SAFETY: `start` is 0 or the position of an element.
        let base = unsafe { self.base().offset(start as isize) }.cast::<U>();
        check_multiple(base.addr().get(), align_of::<U>())?;
        // SAFETY: the new elements are aligned and consist of just the bytes of the old ones, each
        // byte once if it was so before. Both types take any bytes, and `self` is consumed.
        Ok(unsafe { Tensor::from_parts(RawBorrowed::from_base(base), layout, offset) })
    }
}

#[inline]
fn lowest<L: AnyLayout>(layout: &L) -> i64 {
    const fn of(layout: &Layout) -> i64 {
        if let Ok((lowest, _)) = layout.offset_range() { lowest } else { 0 }
    }
    const { if let Some(layout) = L::STATIC { Some(of(layout)) } else { None } }
        .unwrap_or_else(|| of(&layout.to_layout()))
}

#[inline]
fn check_multiple(bytes: usize, alignment: usize) -> Result<(), TensorError> {
    match bytes % alignment {
        0 => Ok(()),
        excess => Err(TensorError::Misaligned { excess, alignment }),
    }
}

/// The largest element whose width in bits is a `u32`.
pub(super) const MAX_ELEMENT_BYTES: usize = u32::MAX as usize / 8;

/// [`Layout::recast`] between sizes in bytes, but refusing the partial elements that it rounds up.
pub(super) const fn recast_whole(
    layout: &Layout,
    from: usize,
    to: usize,
) -> Result<Layout, TensorError> {
    let widest = if from > to { from } else { to };
    if widest > MAX_ELEMENT_BYTES {
        return Err(TensorError::HugeElement { bytes: widest });
    }
    let recast = algebra!(layout.recast(8 * from as u32, 8 * to as u32));
    let (mut run, mut at) = (1, 0);
    while let Some(leaf) = layout.leaf(at) {
        (run, at) = if leaf.stride == run && leaf.extent > 1 {
            (run * leaf.extent, 0)
        } else {
            (run, at + 1)
        };
    }
    let run = (run as usize).saturating_mul(from);
    if !run.is_multiple_of(to) {
        return Err(TensorError::PartialElement { run, needed: to });
    }
    Ok(recast)
}
