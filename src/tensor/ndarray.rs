//! Views from and to `ndarray`, without copying. Axis `i` is mode `i`, so both take the same
//! coordinates; they iterate in opposite orders.

#![allow(unsafe_code)]

use core::ptr::NonNull;

use ::ndarray::{ArrayView, ArrayViewMut, Axis, Dimension, ShapeBuilder, StrideShape};

use super::storage::sealed::RawBorrowed;
use super::{Borrowed, Tensor, TensorError, TensorMut, TensorRef};
use crate::limits::MAX_LEAVES;
use crate::{AnyLayout, Layout};

/// # Safety
/// The arguments describe an array view that lends its elements as `S` does.
unsafe fn from_array<S: Borrowed>(
    first: *mut S::Element,
    shape: &[usize],
    strides: &[isize],
) -> Result<Tensor<S>, TensorError> {
    // One entry too many is enough for the algebra to name its limit.
    let (mut extents, mut steps) = ([0; MAX_LEAVES + 1], [0; MAX_LEAVES + 1]);
    let rank = shape.len().min(extents.len());
    for axis in 0..rank {
        (extents[axis], steps[axis]) = (shape[axis] as i64, strides[axis] as i64);
    }
    let layout = Layout::flat(&extents[..rank], &steps[..rank])?;
    let lowest = layout.offset_range()?.0;
    // SAFETY: the view is not empty, so its lowest element exists. The tensor has the view's
    // elements, which `ndarray` keeps distinct where they can be written.
    Ok(unsafe {
        let base = NonNull::new_unchecked(first).offset(lowest as isize);
        Tensor::from_parts(RawBorrowed::from_base(base), layout, -lowest)
    })
}

/// A tensor as `ndarray` takes it: positive strides from the lowest element, and axes to turn round.
struct Upward<T, D> {
    lowest: *mut T,
    shape: StrideShape<D>,
    reversed: [bool; MAX_LEAVES],
}

fn axes(chosen: [bool; MAX_LEAVES]) -> impl Iterator<Item = Axis> {
    (0..MAX_LEAVES).filter(move |&axis| chosen[axis]).map(Axis)
}

fn upward<S: Borrowed, L: AnyLayout, D: Dimension>(
    tensor: &Tensor<S, L>,
) -> Result<Upward<S::Element, D>, TensorError> {
    let layout = tensor.layout().try_to_layout()?;
    if layout.element_swizzle().bits() > 0 {
        return Err(TensorError::Swizzled);
    }
    let rank = layout.rank();
    if let Some(expected) = D::NDIM.filter(|&expected| expected != rank) {
        return Err(TensorError::RankMismatch { found: rank, expected });
    }
    let (mut shape, mut strides, mut reversed) =
        (D::zeros(rank), D::zeros(rank), [false; MAX_LEAVES]);
    for (mode, part) in layout.modes().enumerate() {
        let part = part.coalesce();
        let leaf = part
            .leaf(0)
            .filter(|_| part.leaf_count() == 1)
            .ok_or(TensorError::NestedMode { mode })?;
        (shape[mode], strides[mode]) = (
            leaf.extent as usize,
            if leaf.extent > 1 { leaf.stride.unsigned_abs() as usize } else { 0 },
        );
        reversed[mode] = leaf.stride < 0;
    }
    let lowest = tensor
        .base()
        .as_ptr()
        .wrapping_offset(tensor.offset().wrapping_add(layout.offset_range()?.0) as isize);
    Ok(Upward { lowest, shape: shape.strides(strides), reversed })
}

/// Fails for an empty array, since extents are at least 1, and past 32 axes.
impl<'a, T, D: Dimension> TryFrom<ArrayView<'a, T, D>> for TensorRef<'a, T> {
    type Error = TensorError;

    fn try_from(array: ArrayView<'a, T, D>) -> Result<Self, TensorError> {
        // SAFETY: both are shared borrows for `'a`.
        unsafe { from_array(array.as_ptr().cast_mut(), array.shape(), array.strides()) }
    }
}

/// Fails for an empty array, since extents are at least 1, and past 32 axes.
impl<'a, T, D: Dimension> TryFrom<ArrayViewMut<'a, T, D>> for TensorMut<'a, T> {
    type Error = TensorError;

    fn try_from(mut array: ArrayViewMut<'a, T, D>) -> Result<Self, TensorError> {
        // SAFETY: both are exclusive borrows for `'a`, and the array is consumed.
        unsafe { from_array(array.as_mut_ptr(), array.shape(), array.strides()) }
    }
}

/// Fails for a swizzle, a mode without a single stride, or a wrong rank.
///
/// ```
/// # use layout_dsl::{layout, tensor::{Tensor, TensorRef}};
/// let tensor = Tensor::new(&[1, 2, 3, 4, 5, 6], layout!((2,3):(1,2)))?;
/// let array = ndarray::ArrayView2::try_from(tensor)?;
/// assert_eq!(array, ndarray::array![[1, 3, 5], [2, 4, 6]]);
/// assert_eq!(TensorRef::try_from(array)?, tensor);
/// # Ok::<(), layout_dsl::tensor::TensorError>(())
/// ```
impl<'a, T, L: AnyLayout, D: Dimension> TryFrom<TensorRef<'a, T, L>> for ArrayView<'a, T, D> {
    type Error = TensorError;

    fn try_from(tensor: TensorRef<'a, T, L>) -> Result<Self, TensorError> {
        let Upward { lowest, shape, reversed } = upward::<_, _, D>(&tensor)?;
        // SAFETY: these are the tensor's elements, and both are shared borrows for `'a`.
        let mut array = unsafe { Self::from_shape_ptr(shape, lowest) };
        axes(reversed).for_each(|axis| array.invert_axis(axis));
        Ok(array)
    }
}

/// Fails as for a shared view, and for strides that interleave, such as those of `(3,2):(2,3)`.
impl<'a, T, L: AnyLayout, D: Dimension> TryFrom<TensorMut<'a, T, L>> for ArrayViewMut<'a, T, D> {
    type Error = TensorError;

    fn try_from(tensor: TensorMut<'a, T, L>) -> Result<Self, TensorError> {
        let Upward { lowest, shape, reversed } = upward::<_, _, D>(&tensor)?;
        let mut span = 0;
        for leaf in tensor.layout().to_layout().sort()?.leaves().filter(|leaf| leaf.extent > 1) {
            if leaf.stride.abs() <= span {
                return Err(TensorError::Interleaved { stride: leaf.stride, span });
            }
            span += (leaf.extent - 1) * leaf.stride.abs();
        }
        // SAFETY: these are the tensor's distinct elements, both are exclusive borrows for `'a`, and
        // the tensor is consumed.
        let mut array = unsafe { Self::from_shape_ptr(shape, lowest) };
        axes(reversed).for_each(|axis| array.invert_axis(axis));
        Ok(array)
    }
}
