//! Slices, and other layouts for the same elements.

#![allow(unsafe_code)]

use super::coordinate::check_nested;
use super::cut::{Cut, compose_inside};
use super::derived::{CompositionLayout, SliceLayout};
use super::error::{algebra, expect};
use super::recipes::{Composed, Cutting, Recipe, Sliced, TypedCut, derive};
use super::validity::check_distinct;
use super::{Borrowed, Selector, Storage, Tensor, TensorError};
use crate::{AnyLayout, AnyMap, Coord, Layout};

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// Fixes the modes that have an integer and keeps those that have `..`. A slice of a static
    /// tensor is static, swizzled or not.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let matrix = Tensor::new(&[0, 1, 2, 3, 4, 5], layout!((2,3):(3,1)))?;
    /// assert!(matrix.slice((1, ..))?.iter().eq(&[3, 4, 5]));
    /// assert!(matrix.slice((.., 1))?.iter().eq(&[1, 4]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the selector has the wrong rank or is out of range.
    #[inline]
    pub fn slice<P: Selector>(
        self,
        selector: P,
    ) -> Result<Tensor<S, SliceLayout<L, P>>, TensorError>
    where
        S: Borrowed,
    {
        // Named here so that a compile error points at the caller.
        let _ = Sliced::<L::Inner, P>::CUT;
        let cut = TypedCut::<Sliced<L::Inner, P>>::new(|| {
            Cut::slice(&self.inner().to_layout(), P::FREE)
        })?;
        let moved = selector.locate(&cut.starts)?;
        // SAFETY: a subset of the coordinates, and `self` is consumed.
        Ok(unsafe { self.part(cut.kept, moved) })
    }

    /// [`slice`](Self::slice) by a coordinate of any nesting, such as `(_,(2,_))`.
    ///
    /// # Errors
    /// If the coordinate does not fit the shape or is out of range.
    pub fn slice_nested(self, coordinate: &Coord) -> Result<Tensor<S, L::With<Layout>>, TensorError>
    where
        S: Borrowed,
    {
        let layout = self.inner().to_layout();
        let kept = layout.slice(coordinate)?;
        check_nested(coordinate, &layout)?;
        let moved = layout.slice_offset(coordinate)?.leaves().sum();
        // SAFETY: a subset of the coordinates, and `self` is consumed.
        Ok(unsafe { self.part(kept, moved) })
    }

    /// The tensor whose element at `c` is this one's at the 1-D coordinate `inner(c)`. With a
    /// thread-value layout as `inner`, the slice `(thread, ..)` of the result is that thread's share.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let tile = Tensor::new(&[0, 1, 2, 3, 4, 5, 6, 7], layout!((2,4):(4,1)))?;
    /// let by_thread = tile.composition(layout!((4,2):(2,1)))?; // a column for each thread
    /// assert!(by_thread.slice((3, ..))?.iter().eq(&[3, 7]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the composition fails, if `inner` reaches past the size, or if the tensor can be written
    /// and `inner` repeats a value. With static operands, each of them stops the build.
    #[inline]
    pub fn composition<M: AnyLayout>(
        self,
        inner: M,
    ) -> Result<Tensor<S, CompositionLayout<L, M>>, TensorError>
    where
        S: Borrowed,
    {
        let _ = Composed::<L::Inner, M>::KNOWN;
        let layout = derive::<Composed<L::Inner, M>>(|| {
            compose_inside(&self.inner().to_layout(), &inner.to_layout())
        })?;
        const {
            if let (true, Some(inner)) = (S::WRITABLE, M::STATIC) {
                expect(check_distinct(inner));
            }
        }
        if S::WRITABLE && M::STATIC.is_none() {
            check_distinct(&inner.to_layout())?;
        }
        // SAFETY: `inner` gives only coordinates of `self`, distinct where needed, and `self` is consumed.
        Ok(unsafe { self.part(layout, 0) })
    }

    /// The modes named, in that order, with any others fixed at 0. `&[1, 0]` transposes a matrix.
    ///
    /// # Errors
    /// If a mode does not exist, or is named twice.
    #[doc(alias("permute", "transpose"))]
    pub fn select(self, modes: &[usize]) -> Result<Tensor<S, L::With<Layout>>, TensorError>
    where
        S: Borrowed,
    {
        let layout = self.inner().to_layout().select(modes)?;
        if let Some(at) = (1..modes.len()).find(|&at| modes[..at].contains(&modes[at])) {
            return Err(TensorError::RepeatedMode { mode: modes[at] });
        }
        // SAFETY: a subset of the coordinates, and `self` is consumed.
        Ok(unsafe { self.part(layout, 0) })
    }

    /// The same tensor with the modes `begin..end` gathered into one.
    ///
    /// # Errors
    /// Unless `begin < end <= rank`.
    #[doc(alias = "group_modes")]
    pub fn group(self, begin: usize, end: usize) -> Result<Tensor<S, L::With<Layout>>, TensorError>
    where
        S: Borrowed,
    {
        let layout = self.inner().to_layout().group(begin, end)?;
        // SAFETY: the same leaves, and `self` is consumed.
        Ok(unsafe { self.part(layout, 0) })
    }

    /// The same tensor with each leaf as a mode.
    pub fn flatten(self) -> Tensor<S, L::With<Layout>>
    where
        S: Borrowed,
    {
        // SAFETY: the same leaves, and `self` is consumed.
        unsafe { self.part(self.inner().to_layout().flatten(), 0) }
    }

    /// The same tensor with a run-time layout, so that tensors of different layouts have one type.
    pub fn into_run_time(self) -> Tensor<S, L::With<Layout>>
    where
        S: Borrowed,
    {
        // SAFETY: the same layout, and `self` is consumed.
        unsafe { self.part(self.inner().to_layout(), 0) }
    }
}

impl<S: Storage, L: AnyLayout> Tensor<S, L> {
    /// The same elements in the same 1-D order, under a layout with other nesting or of another
    /// type. It reshapes, and it gives a part of a run-time tensor a static or mixed layout again.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let (rows, columns): (usize, usize) = (100, 30);
    /// let matrix = Tensor::filled(layout!((?rows,?columns):(?columns,1))?, 0.0)?;
    /// let tile = matrix.view().local_tile([16, 8], [2, 1])?;
    /// let tile = tile.with_layout(layout!((16,8):(?columns,1))?)?;
    /// assert_eq!(size_of_val(tile.layout()), size_of::<usize>());
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// Unless both layouts are the same function of the 1-D coordinate. With two static layouts,
    /// that stops the build.
    #[inline]
    pub fn with_layout<M: AnyLayout>(self, layout: M) -> Result<Tensor<S, M>, TensorError>
    where
        S: Borrowed,
    {
        let known = const {
            if let (Some(old), Some(new)) = (L::STATIC, M::STATIC) {
                Some(expect(difference(old, new)))
            } else {
                None
            }
        };
        let moved =
            known.map_or_else(|| difference(&self.inner().to_layout(), &layout.to_layout()), Ok)?;
        // SAFETY: the same elements, and `self` is consumed.
        Ok(unsafe { self.part(layout, moved) })
    }
}

/// If the layouts differ only by their offset under the swizzle, what to add to that of `new`.
const fn difference(old: &Layout, new: &Layout) -> Result<i64, TensorError> {
    if old.size() != new.size() {
        return Err(TensorError::SizeMismatch { source: old.size(), destination: new.size() });
    }
    let swizzles = (old.element_swizzle(), new.element_swizzle());
    if swizzles.0.source_mask() != swizzles.1.source_mask()
        || swizzles.0.target_mask() != swizzles.1.target_mask()
    {
        return Err(TensorError::DifferentSwizzle);
    }
    // For its refusal of coordinate strides.
    algebra!(new.offsets());
    // Equal functions coalesce alike. Unequal ones part where their first unequal leaves do.
    let (left, right) = (old.unswizzled().coalesce(), new.unswizzled().coalesce());
    let (mut index, mut at) = (1, 0);
    while let (Some(a), Some(b), true) = (left.leaf(at), right.leaf(at), index < old.size()) {
        if a.stride == b.stride {
            index *= if a.extent < b.extent { a.extent } else { b.extent } as usize;
        }
        if a.stride != b.stride || a.extent != b.extent {
            let (old, new) = (left.signed_at_index(index), right.signed_at_index(index));
            return Err(TensorError::DifferentLayout { index, old, new });
        }
        at += 1;
    }
    Ok(old.swizzle_offset().wrapping_sub(new.swizzle_offset()))
}
