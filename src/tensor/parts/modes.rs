//! Parts that change one mode or exchange two, and keep all that is static in their type.

#![allow(unsafe_code)]

use core::ops::{Range, RangeBounds};

use layout_core::cold_path;
use layout_core::notation::op;

use super::expression::{Flipped, Mode, Own, Resized, Swapped, derive};
use super::range::ends;
use crate::tensor::derived::{FlipOf, RangeOf, SwapOf};
use crate::tensor::error::refusal;
use crate::tensor::{Borrowed, Storage, Tensor, TensorError};
use crate::typed::Addressing;
use crate::typed::call_site::keep_call_site;
use crate::typed::expression::operands::{AsIs, Count, Input, Promised};
use crate::typed::expression::part::{Typed, require};
use crate::typed::expression::syntax::Call;
use crate::{AnyLayout, AnyMap, IntTuple};

type Ranged<S, L, const MODE: usize> = Tensor<S, RangeOf<L, MODE>>;

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// The part whose coordinate in `MODE` lies in `range`. That extent becomes a run-time integer,
    /// and may be 0, so a remainder needs no `if`.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let matrix = Tensor::new(&[0, 1, 2, 3, 4, 5], layout!((2,3):(3,1)))?;
    /// assert!(matrix.range::<1>(1..)?.iter().eq(&[1, 4, 2, 5]));
    /// assert_eq!(matrix.range::<1>(3..)?.iter().count(), 0);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the range ends before it starts or after the mode does, or if it is empty and the tensor
    /// has a run-time [`Layout`](crate::Layout). A mode that does not exist or has several strides
    /// stops the build.
    #[inline(always)]
    pub fn range<const MODE: usize>(
        self,
        range: impl RangeBounds<usize>,
    ) -> Result<Ranged<S, L, MODE>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Resized<L::Inner, MODE>, Typed<Resized<L::Inner, MODE>>>() };
        let range = ends(range, self.extent(MODE).unwrap_or(0));
        // SAFETY: `self` is consumed.
        unsafe { self.ranged(range) }
    }

    /// The [ranges](Self::range) of `MODE` before `middle` and from it on. They share no coordinate,
    /// so two threads can write them.
    ///
    /// # Errors
    /// As for [`range`](Self::range).
    #[inline(always)]
    #[allow(clippy::type_complexity, reason = "it is a pair of tensors")]
    pub fn split<const MODE: usize>(
        self,
        middle: usize,
    ) -> Result<(Ranged<S, L, MODE>, Ranged<S, L, MODE>), TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Resized<L::Inner, MODE>, Typed<Resized<L::Inner, MODE>>>() };
        // SAFETY: the ranges are disjoint, and `self` is consumed.
        unsafe {
            Ok((self.ranged(0..middle)?, self.ranged(middle..self.extent(MODE).unwrap_or(0))?))
        }
    }

    /// # Safety
    /// If the tensor can be written, nothing else reaches this range while the result lives.
    #[inline(always)]
    unsafe fn ranged<const MODE: usize>(
        &self,
        Range { start, end }: Range<usize>,
    ) -> Result<Ranged<S, L, MODE>, TensorError>
    where
        S: Borrowed,
    {
        let mode = self.one_mode::<MODE>()?;
        if start > end || end > mode.size() {
            cold_path();
            return Err(refusal!(TensorError::BadRange {
                mode: MODE,
                start,
                end,
                extent: mode.size()
            }));
        }
        let node = Call(op::Resized, (AsIs(*self.inner()), Count, Promised(Input(end - start))));
        let layout = derive::<Own<Resized<L::Inner, MODE>>, _>(node, || {
            Ok(self.inner().try_to_layout()?.resized(MODE, &IntTuple::int((end - start) as i64))?)
        })?;
        // SAFETY: a subset of the coordinates, which the caller vouches for.
        Ok(unsafe { self.part(layout, if start < end { mode.sum_at_index(start) } else { 0 }) })
    }

    #[inline(always)]
    fn one_mode<const MODE: usize>(&self) -> Result<Typed<Mode<L::Inner, MODE>>, TensorError> {
        derive::<Own<Mode<L::Inner, MODE>>, _>(Call(op::Get, (AsIs(*self.inner()), Count)), || {
            let missing = TensorError::NoSuchMode { mode: MODE, rank: self.rank() };
            self.inner().try_to_layout()?.mode(MODE).map_err(|_| missing)
        })
    }

    /// The same elements with the coordinates of `MODE` in reverse.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let matrix = Tensor::new(&[0, 1, 2, 3, 4, 5], layout!((2,3):(3,1)))?;
    /// assert!(matrix.flip::<1>()?.iter().eq(&[2, 5, 1, 4, 0, 3]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If a run-time [`Layout`](crate::Layout) has no such mode. For any other that stops the build.
    #[inline(always)]
    pub fn flip<const MODE: usize>(self) -> Result<Tensor<S, FlipOf<L, MODE>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Flipped<L::Inner, MODE>, Typed<Flipped<L::Inner, MODE>>>() };
        let mode = self.one_mode::<MODE>()?;
        let layout = derive::<Own<Flipped<L::Inner, MODE>>, _>(
            Call(op::Flipped, (AsIs(*self.inner()), Count)),
            || Ok(self.inner().try_to_layout()?.flipped(MODE)?),
        )?;
        let last = mode.size().checked_sub(1).map_or(0, |last| mode.sum_at_index(last));
        // A swizzle's own offset stays, so the sums before it must fit with the other sign too.
        if self.inner().swizzle_stage().1 != 0 {
            layout.recheck()?;
        }
        // SAFETY: the same elements, counted from the last, and `self` is consumed.
        Ok(unsafe { self.part(layout, last) })
    }

    /// The same elements with the modes `A` and `B` in each other's places.
    ///
    /// # Errors
    /// As for [`flip`](Self::flip).
    #[inline(always)]
    pub fn swap<const A: usize, const B: usize>(
        self,
    ) -> Result<Tensor<S, SwapOf<L, A, B>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Swapped<L::Inner, A, B>, Typed<Swapped<L::Inner, A, B>>>() };
        self.swapped()
    }

    /// [`swap`](Self::swap) of the first two modes.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let matrix = Tensor::new(&[0, 1, 2, 3, 4, 5], layout!((2,3):(3,1)))?;
    /// assert_eq!(matrix.transpose()?[[2, 1]], matrix[[1, 2]]);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`flip`](Self::flip).
    #[inline(always)]
    pub fn transpose(self) -> Result<Tensor<S, SwapOf<L>>, TensorError>
    where
        S: Borrowed,
    {
        keep_call_site!();
        const { require::<Swapped<L::Inner, 0, 1>, Typed<Swapped<L::Inner, 0, 1>>>() };
        self.swapped()
    }

    #[inline(always)]
    fn swapped<const A: usize, const B: usize>(
        self,
    ) -> Result<Tensor<S, SwapOf<L, A, B>>, TensorError>
    where
        S: Borrowed,
    {
        let node = Call(op::Swapped, (AsIs(*self.inner()), Count, Count));
        let layout = derive::<Own<Swapped<L::Inner, A, B>>, _>(node, || {
            Ok(self.inner().try_to_layout()?.swapped(A, B)?)
        })?;
        // SAFETY: the same leaves, and `self` is consumed.
        Ok(unsafe { self.part(layout, 0) })
    }
}
