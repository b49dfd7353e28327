//! Slices, and other layouts for the same elements.

#![allow(unsafe_code)]

use core::marker::PhantomData;

use layout_core::each;
use layout_core::notation::op;

use super::cut::{check_inside, compose_inside, fix_values, indices, require_unswizzled};
use super::expression::{Composed, Fixed, Own, RunTime, Selects, derive};
use crate::tensor::coordinate::check_nested;
use crate::tensor::derived::{ComposeOf, CompositionLayout, FixOf, SliceLayout};
use crate::tensor::error::{algebra, expect};
use crate::tensor::validity::check_distinct;
use crate::tensor::{Borrowed, Selector, Storage, Tensor, TensorError};
use crate::typed::call_site::keep_call_site;
use crate::typed::expression::Kind;
use crate::typed::expression::operands::AsIs;
use crate::typed::expression::part::{Erased, Typed, require};
use crate::typed::expression::syntax::Call;
use crate::typed::{Addressing, ON_GPU};
use crate::{AnyLayout, AnyMap, Coord, Layout, StaticLayout};

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// Fixes the modes that have an integer and keeps those that have `..`. The type of the slice
    /// keeps all that is static, swizzled or not.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let rows: usize = 2;
    /// let matrix = Tensor::new(&[0, 1, 2, 3, 4, 5], layout!((?rows,3):(3,1))?)?;
    /// assert!(matrix.fix((1, ..))?.iter().eq(&[3, 4, 5]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the selector is out of range. One of the wrong rank stops the build.
    #[inline(always)]
    pub fn fix<P: Selector>(self, selector: P) -> Result<Tensor<S, FixOf<L, P>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Fixed<L::Inner, P>, Typed<Fixed<L::Inner, P>>>() };
        self.fixed::<Own<Fixed<L::Inner, P>>, P>(selector)
    }

    /// [`fix`](Self::fix), with a run-time [`Layout`] unless the tensor's is static.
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
    #[inline(always)]
    pub fn slice<P: Selector>(
        self,
        selector: P,
    ) -> Result<Tensor<S, SliceLayout<L, P>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Fixed<L::Inner, P>, Erased<Fixed<L::Inner, P>>>() };
        self.fixed::<RunTime<Fixed<L::Inner, P>>, P>(selector)
    }

    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "the callers have names for it")]
    pub(super) fn fixed<K: Kind, P: Selector>(
        self,
        selector: P,
    ) -> Result<Tensor<S, L::With<K::Layout<Fixed<L::Inner, P>>>>, TensorError>
    where
        S: Borrowed,
    {
        let node = Call(op::Fixed, (AsIs(*self.inner()), Selects(PhantomData)));
        let kept = derive::<K, _>(node, || fix_values::<P>(&self.inner().try_to_layout()?))?;
        let moved = match selector.find(self.inner()) {
            Some(moved) => moved,
            // A free mode is empty, and then so is the slice.
            None => selector.why_outside(self.inner()).map_or(Ok(0), Err)?,
        };
        // SAFETY: a subset of the coordinates, and `self` is consumed.
        Ok(unsafe { self.part(kept, moved) })
    }

    /// [`slice`](Self::slice) by a coordinate of any nesting, such as `(_,(2,_))`.
    ///
    /// # Errors
    /// If the coordinate does not fit the shape or is out of range.
    pub fn slice_nested(self, coordinate: &Coord) -> Result<Tensor<S, L::With<Layout>>, TensorError>
    where
        S: Borrowed,
    {
        let layout = self.inner().try_to_layout()?;
        let kept = layout.slice(coordinate)?;
        check_nested(coordinate, &layout)?;
        let moved = layout.slice_offset(coordinate)?.leaves().sum();
        // SAFETY: a subset of the coordinates, and `self` is consumed.
        Ok(unsafe { self.part(kept, moved) })
    }

    /// The tensor whose element at `c` is this one's at the 1-D coordinate `inner(c)`. With a
    /// thread-value layout as `inner`, the slice `(thread, ..)` of the result is that thread's share.
    /// Its type keeps all that is static.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let ld: usize = 4;
    /// let tile = Tensor::new(&[0, 1, 2, 3, 4, 5, 6, 7], layout!((2,4):(?ld,1))?)?;
    /// let by_thread = tile.compose(layout!((4,2):(2,1)))?; // a column for each thread
    /// assert!(by_thread.fix((3, ..))?.iter().eq(&[3, 7]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If `inner` reaches past a run-time size. It stops the build if it reaches past a static one,
    /// if it has a swizzle, if the composition fails or depends on the run-time integers, or if the
    /// tensor can be written and `inner` repeats a value.
    #[inline(always)]
    pub fn compose<M: StaticLayout>(
        self,
        inner: M,
    ) -> Result<Tensor<S, ComposeOf<L, M>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require_inside::<L::Inner, M, Typed<Composed<L::Inner, M>>>(S::WRITABLE) };
        self.composed::<Own<Composed<L::Inner, M>>, M>(inner)
    }

    /// [`compose`](Self::compose) with any layout, and with a run-time [`Layout`] unless both are
    /// static.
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
    /// If the composition fails, if `inner` has a swizzle or reaches past the size, or if the tensor
    /// can be written and `inner` repeats a value. With static operands, each of them stops the build.
    #[inline(always)]
    pub fn composition<M: AnyLayout>(
        self,
        inner: M,
    ) -> Result<Tensor<S, CompositionLayout<L, M>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require_inside::<L::Inner, M, Erased<Composed<L::Inner, M>>>(S::WRITABLE) };
        self.composed::<RunTime<Composed<L::Inner, M>>, M>(inner)
    }

    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "the callers have names for it")]
    pub(super) fn composed<K: Kind, M: AnyLayout>(
        self,
        inner: M,
    ) -> Result<Tensor<S, L::With<K::Layout<Composed<L::Inner, M>>>>, TensorError>
    where
        S: Borrowed,
    {
        let known = const {
            match M::STATIC {
                Some(inner) if !S::WRITABLE || check_distinct(inner).is_ok() => {
                    if let Ok(range) = indices(inner) { Some(range) } else { None }
                }
                _ => None,
            }
        };
        check_inside(known.map_or_else(|| indices(&inner.try_to_layout()?), Ok)?, self.size())?;
        let layout =
            derive::<K, _>(Call(op::Composition, (AsIs(*self.inner()), AsIs(inner))), || {
                compose_inside(&self.inner().try_to_layout()?, &inner.try_to_layout()?)
            })?;
        if S::WRITABLE && known.is_none() {
            check_distinct(&inner.try_to_layout()?)?;
        }
        // Where `inner` repeats values, the size can pass 32 bits.
        if const { !S::WRITABLE && <L::Inner as crate::typed::expression::Node>::IS_NARROW } {
            layout.recheck()?;
        }
        // SAFETY: `inner` gives only coordinates of `self`, distinct where needed, and `self` is consumed.
        Ok(unsafe { self.part(layout, 0) })
    }

    /// The modes named, in that order, with any others fixed at 0. `&[1, 0]` transposes a matrix.
    ///
    /// # Errors
    /// If a mode does not exist, or is named twice.
    #[doc(alias = "permute")]
    pub fn select(self, modes: &[usize]) -> Result<Tensor<S, L::With<Layout>>, TensorError>
    where
        S: Borrowed,
    {
        let layout = self.inner().try_to_layout()?.select(modes)?;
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
        let layout = self.inner().try_to_layout()?.group(begin, end)?;
        // SAFETY: the same leaves, and `self` is consumed.
        Ok(unsafe { self.part(layout, 0) })
    }

    /// The same tensor with each leaf as a mode.
    ///
    /// # Panics
    /// If it is empty, which a run-time [`Layout`] cannot be.
    pub fn flatten(self) -> Tensor<S, L::With<Layout>>
    where
        S: Borrowed,
    {
        // SAFETY: the same leaves, and `self` is consumed.
        unsafe { self.part(self.inner().to_layout().flatten(), 0) }
    }

    /// The same tensor with a run-time layout, so that tensors of different layouts have one type.
    ///
    /// # Panics
    /// If it is empty, which a run-time [`Layout`] cannot be.
    pub fn into_run_time(self) -> Tensor<S, L::With<Layout>>
    where
        S: Borrowed,
    {
        // SAFETY: the same layout, and `self` is consumed.
        unsafe { self.part(self.inner().to_layout(), 0) }
    }
}

/// Stops the build if the types tell that a tensor over `L` cannot be composed with `M`, into `Part`.
#[track_caller]
pub(super) const fn require_inside<L: AnyLayout, M: AnyLayout, Part: AnyLayout>(writable: bool) {
    require_unswizzled::<M>();
    if let (Some(inner), Some(size), Some(_)) = (M::STATIC, L::STATIC_SIZE, Part::STATIC_SIZE)
        && let Ok(range) = inner.offset_range()
    {
        expect(check_inside(range, size));
    }
    require::<Composed<L, M>, Part>();
    if let (true, Some(inner)) = (writable, M::STATIC) {
        expect(check_distinct(inner));
    }
}

impl<S: Storage, L: AnyLayout> Tensor<S, L> {
    /// The same elements in the same 1-D order, under a layout with other nesting or of another
    /// type. It reshapes, it gives a part a declared type, and it gives a part of a run-time tensor a
    /// static or mixed layout again.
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
    #[inline(always)]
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
        let moved = match known {
            Some(moved) => moved,
            None => match same_leaves(self.layout(), &layout) {
                Some(moved) => moved,
                None if ON_GPU => return Err(TensorError::InKernel),
                None => difference(&self.layout().try_to_layout()?, &layout.try_to_layout()?)?,
            },
        };
        // SAFETY: the same elements, and `self` is consumed.
        Ok(unsafe { self.part(layout, moved) })
    }
}

/// [`difference`] for layouts with the same leaves, which takes a few comparisons.
#[inline(always)]
fn same_leaves<L: AnyLayout, M: AnyLayout>(old: &L, new: &M) -> Option<i64> {
    let (ours, theirs) = (old.leaf_strides(), new.leaf_strides());
    let mut same =
        const { crate::tensor::validity::has_known_offsets::<M>() } && ours.len == theirs.len;
    each!(i in 0, theirs.len => {
        same &= ours.extent[i] == theirs.extent[i] && (ours.stride[i] == theirs.stride[i] || ours.extent[i] == 1);
    });
    let (ours, theirs) = (old.swizzle_stage(), new.swizzle_stage());
    (same && ours.0 == theirs.0).then_some(ours.1.wrapping_sub(theirs.1))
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
    let (left, right) = (old.unswizzled().coalesce(), new.unswizzled().coalesce());
    if let Some(index) = layout_core::analysis::leaf_difference(&left, &right) {
        let index = index as usize;
        let (old, new) = (left.signed_at_index(index), right.signed_at_index(index));
        return Err(TensorError::DifferentLayout { index, old, new });
    }
    Ok(old.swizzle_offset().wrapping_sub(new.swizzle_offset()))
}
