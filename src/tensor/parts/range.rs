//! Ranges of one mode: narrowing, splitting, and tiles clipped at the edges.

#![allow(unsafe_code)]

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{Bound, Range, RangeBounds};

use crate::tensor::{Borrowed, Storage, Tensor, TensorError};
use crate::typed::Staged;
use crate::{AnyLayout, AnyMap, Layout};

/// A part whose inner layout is a run-time value: of a layout, that is a `Tensor<S>`.
type Narrowed<S, L> = Tensor<S, <L as Staged>::With<Layout>>;

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// The part whose coordinate in `mode` lies in `range`, with a run-time [`Layout`]. For a part
    /// that keeps its type and may be empty, there is [`range`](Self::range).
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let matrix = Tensor::new(&[0, 1, 2, 3, 4, 5], layout!((2,3):(3,1)))?;
    /// assert!(matrix.narrow(1, 1..)?.iter().eq(&[1, 4, 2, 5]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If the range is empty or too long, or starts or ends amid the blocks of a nested mode.
    pub fn narrow(
        self,
        mode: usize,
        range: impl RangeBounds<usize>,
    ) -> Result<Narrowed<S, L>, TensorError>
    where
        S: Borrowed,
    {
        let (layout, moved) = narrow(
            &self.inner().try_to_layout()?,
            mode,
            ends(range, self.extent(mode).unwrap_or(0)),
        )?;
        // SAFETY: a subset of the coordinates, and `self` is consumed.
        Ok(unsafe { self.part(layout, moved) })
    }

    /// The parts before `middle` in `mode`, and from it on. They share no coordinate, so two
    /// threads can write them.
    ///
    /// # Errors
    /// As for [`narrow`](Self::narrow).
    #[allow(clippy::type_complexity, reason = "it is a pair of tensors")]
    pub fn split_at(
        self,
        mode: usize,
        middle: usize,
    ) -> Result<(Narrowed<S, L>, Narrowed<S, L>), TensorError>
    where
        S: Borrowed,
    {
        let layout = self.inner().try_to_layout()?;
        let first = narrow(&layout, mode, 0..middle)?;
        let second = narrow(&layout, mode, middle..self.extent(mode).unwrap_or(0))?;
        // SAFETY: two disjoint subsets of the coordinates, and `self` is consumed.
        Ok(unsafe { (self.part(first.0, first.1), self.part(second.0, second.1)) })
    }

    /// Like [`tiles`](Self::tiles), but those at the far edges are cut short, so the `extents` need
    /// not divide the tensor's. Modes beyond them stay whole.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let matrix = Tensor::new(&[0; 15], layout!((3,5):(5,1)))?;
    /// assert!(matrix.chunks([2, 4])?.map(|chunk| chunk.size()).eq([8, 4, 2, 1]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// If an extent is 0, there are more than modes, or one does not fit the blocks of a nested mode.
    pub fn chunks<const RANK: usize>(
        self,
        extents: [usize; RANK],
    ) -> Result<Chunks<S, RANK, L::With<Layout>>, TensorError>
    where
        S: Borrowed,
    {
        let (layout, mut whole) = (self.inner().try_to_layout()?, [0; RANK]);
        for (mode, &step) in extents.iter().enumerate() {
            whole[mode] =
                self.extent(mode).ok_or(TensorError::NoSuchMode { mode, rank: layout.rank() })?;
            let step = step.min(whole[mode]);
            let first = narrow(&layout, mode, 0..step)?.0.unswizzled().mode(mode)?;
            // The steps must also tile the leaf in which they end, unless that is the last.
            let (leaves, cut) =
                (layout.unswizzled().mode(mode)?.coalesce(), first.leaf_count() - 1);
            if let (Some(leaf), Some(taken), true) =
                (leaves.leaf(cut), first.leaf(cut), cut + 1 < leaves.leaf_count())
                && leaf.extent % taken.extent != 0
            {
                let start = step * (leaf.extent / taken.extent) as usize;
                return Err(TensorError::UnevenRange { mode, start, end: start + step });
            }
        }
        let count = whole.iter().zip(extents).map(|(whole, step)| whole.div_ceil(step)).product();
        // SAFETY: the same elements, and `self` is consumed.
        let tensor = unsafe { self.part(layout, 0) };
        Ok(Chunks { tensor, whole, steps: extents, indices: 0..count })
    }
}

/// `range` as a part of `0..extent`, which it may not be.
#[inline(always)]
pub(super) fn ends(range: impl RangeBounds<usize>, extent: usize) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    match range.end_bound() {
        Bound::Included(last) => start..last.saturating_add(1),
        Bound::Excluded(&end) => start..end,
        Bound::Unbounded => start..extent,
    }
}

/// `layout` with only `range` of `mode`, and where that starts.
fn narrow(layout: &Layout, mode: usize, range: Range<usize>) -> Result<(Layout, i64), TensorError> {
    let Range { start, end } = range;
    let whole = layout
        .unswizzled()
        .mode(mode)
        .map_err(|_| TensorError::NoSuchMode { mode, rank: layout.rank() })?;
    if start >= end || end > whole.size() {
        return Err(TensorError::BadRange { mode, start, end, extent: whole.size() });
    }
    // The range must take some leaves whole, then a part of the next.
    let leaves = whole.coalesce();
    let (mut from, mut count, mut cut) = (start as i64, (end - start) as i64, 0);
    while let Some(leaf) = leaves.leaf(cut).filter(|leaf| from % leaf.extent + count > leaf.extent)
    {
        if from % leaf.extent != 0 || count % leaf.extent != 0 {
            return Err(TensorError::UnevenRange { mode, start, end });
        }
        (from, count, cut) = (from / leaf.extent, count / leaf.extent, cut + 1);
    }
    let last = Layout::strided(count, leaves.leaf(cut).map_or(0, |leaf| leaf.stride))?;
    let part = if cut == 0 { last } else { leaves.take(0, cut)?.append(&last)? };
    Ok((layout.replace(&part, mode)?, whole.signed_at_index(start)))
}

/// The tiles of a tensor, clipped at its edges, from [`Tensor::chunks`].
#[must_use = "iterators are lazy"]
pub struct Chunks<S, const RANK: usize, L = Layout> {
    tensor: Tensor<S, L>,
    whole: [usize; RANK],
    steps: [usize; RANK],
    indices: Range<usize>,
}

impl<S: Borrowed, const RANK: usize, L: AnyMap> Iterator for Chunks<S, RANK, L> {
    type Item = Narrowed<S, L>;

    fn next(&mut self) -> Option<Narrowed<S, L>> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Narrowed<S, L>> {
        let (mut index, mut layout, mut offset) =
            (self.indices.nth(n)?, self.tensor.inner().to_layout(), 0);
        for (mode, (whole, step)) in self.whole.into_iter().zip(self.steps).enumerate() {
            let start = index % whole.div_ceil(step) * step;
            index /= whole.div_ceil(step);
            let range = start..start + step.min(whole - start);
            let (part, moved) = narrow(&layout, mode, range).expect("`chunks` checked every range");
            (layout, offset) = (part, offset + moved);
        }
        // SAFETY: each index comes up once, and different indices have disjoint ranges in some mode.
        Some(unsafe { self.tensor.part(layout, offset) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<S: Borrowed, const RANK: usize, L: AnyMap> DoubleEndedIterator for Chunks<S, RANK, L> {
    fn next_back(&mut self) -> Option<Narrowed<S, L>> {
        let last = self.indices.next_back()?;
        let rest = core::mem::replace(&mut self.indices, last..last + 1);
        let chunk = self.next();
        self.indices = rest;
        chunk
    }
}

impl<S: Borrowed, const RANK: usize, L: AnyMap> ExactSizeIterator for Chunks<S, RANK, L> {}

impl<S: Borrowed, const RANK: usize, L: AnyMap> FusedIterator for Chunks<S, RANK, L> {}

impl<S, const RANK: usize, L: AnyMap> fmt::Debug for Chunks<S, RANK, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chunks")
            .field("extents", &self.steps)
            .field("indices", &self.indices)
            .finish_non_exhaustive()
    }
}
