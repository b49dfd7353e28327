//! The same bytes as another element type.

#![allow(unsafe_code)]

use core::marker::PhantomData;

use layout_core::notation::op;

use super::expression::{BitsOf, Own, Recast, RunTime, derive};
use crate::numeric::*;
use crate::tensor::derived::{CastOf, RecastLayout};
use crate::tensor::error::{algebra, expect, refusal};
use crate::tensor::storage::sealed::RawBorrowed;
use crate::tensor::{Borrowed, Storage, Tensor, TensorError};
use crate::typed::Addressing;
use crate::typed::call_site::keep_call_site;
use crate::typed::expression::Kind;
use crate::typed::expression::operands::AsIs;
use crate::typed::expression::part::require;
use crate::typed::expression::syntax::Call;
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
    /// [`Layout::recast`], and the type keeps all that is static. For a wider type, the run-time
    /// integers must be promised to be multiples of its length.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let (m, n): (usize, usize) = (2, 8);
    /// let matrix = Tensor::new(&[1.0_f32; 16], layout!((?m,?n{div=4}):(?n,1))?)?;
    /// assert_eq!(matrix.cast::<[f32; 4]>()?.layout().to_string(), "(2,2):(2,1)");
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the data is not aligned for `U`. It stops the build if the layout cannot be recast, or a new
    /// element could take in bytes that are not the tensor's.
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "an alias would hide that it is a tensor")]
    pub fn cast<U: Plain>(self) -> Result<Tensor<S::Of<U>, CastOf<L, T, U>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const {
            if let Some(layout) = L::STATIC {
                expect(recast_whole(layout, size_of::<T>(), size_of::<U>()));
            }
            require::<Recast<L, T, U>, CastOf<L, T, U>>();
            if let Some(form) = L::FORM {
                expect(check_whole(form.contiguous_run(), size_of::<T>(), size_of::<U>()));
            }
        }
        self.recast_as::<Own<Recast<L, T, U>>, U>()
    }

    /// [`cast`](Self::cast), with a run-time [`Layout`] unless the tensor's is static. It needs no
    /// promises.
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
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "an alias would hide that it is a tensor")]
    pub fn recast<U: Plain>(self) -> Result<Tensor<S::Of<U>, RecastLayout<L, T, U>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const {
            if let Some(layout) = L::STATIC {
                expect(recast_whole(layout, size_of::<T>(), size_of::<U>()));
            }
        }
        if L::STATIC.is_none() {
            recast_whole(&self.layout().try_to_layout()?, size_of::<T>(), size_of::<U>())?;
        }
        self.recast_as::<RunTime<Recast<L, T, U>>, U>()
    }

    /// The callers have refused partial elements, unless the layout is a run-time one.
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "the callers have names for it")]
    fn recast_as<K: Kind, U: Plain>(
        self,
    ) -> Result<Tensor<S::Of<U>, K::Layout<Recast<L, T, U>>>, TensorError>
    where
        S: Borrowed,
    {
        let (from, to) = (size_of::<T>(), size_of::<U>());
        let node =
            Call(op::Recast, (AsIs(*self.layout()), BitsOf(PhantomData), BitsOf(PhantomData)));
        let layout =
            derive::<K, _>(node, || recast_whole(&self.layout().try_to_layout()?, from, to))?;
        layout.recheck()?;
        // The offset may have wrapped, but its sum with the swizzle's own is exact.
        let (origin, (swizzle, own)) =
            (self.offset().wrapping_add(self.layout().swizzle_stage().1), layout.swizzle_stage());
        let (start, offset) = if self.size() == 0 {
            (0, 0)
        } else if swizzle.bits() == 0 {
            // Count from the lowest element, which starts a new element too.
            let lowest = (self.layout().leaf_strides().range().0, layout.leaf_strides().range().0);
            (origin + lowest.0, (-lowest.1).wrapping_sub(own))
        } else {
            let bytes = origin as usize * from;
            check_multiple(bytes, to)?;
            (0, ((bytes / to) as i64).wrapping_sub(own))
        };
        // SAFETY: `start` is 0 or the position of an element.
        let base = unsafe { self.base().offset(start as isize) }.cast::<U>();
        if self.size() > 0 {
            check_multiple(base.addr().get(), align_of::<U>())?;
        }
        // SAFETY: the new elements are aligned and consist of just the bytes of the old ones, each
        // byte once if it was so before. Both types take any bytes, and `self` is consumed.
        Ok(unsafe { Tensor::from_parts(RawBorrowed::from_base(base), layout, offset) })
    }
}

#[inline]
fn check_multiple(bytes: usize, alignment: usize) -> Result<(), TensorError> {
    match bytes % alignment {
        0 => Ok(()),
        excess => Err(refusal!(TensorError::Misaligned { excess, alignment })),
    }
}

/// The largest element whose width in bits is a `u32`.
pub(crate) const MAX_ELEMENT_BYTES: usize = u32::MAX as usize / 8;

/// [`Layout::recast`] between sizes in bytes, but refusing the partial elements that it rounds up.
const fn recast_whole(layout: &Layout, from: usize, to: usize) -> Result<Layout, TensorError> {
    let widest = if from > to { from } else { to };
    if widest > MAX_ELEMENT_BYTES {
        return Err(TensorError::HugeElement { bytes: widest });
    }
    let recast = algebra!(layout.recast(8 * from as u32, 8 * to as u32));
    layout_core::tri!(check_whole(layout.contiguous_run(), from, to));
    Ok(recast)
}

/// Refuses runs of so many elements of `from` bytes, unless they are whole elements of `to` bytes.
const fn check_whole(run: i64, from: usize, to: usize) -> Result<(), TensorError> {
    match (run as usize).saturating_mul(from) {
        run if run.is_multiple_of(to) => Ok(()),
        run => Err(TensorError::PartialElement { run, needed: to }),
    }
}
