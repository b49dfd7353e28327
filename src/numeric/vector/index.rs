//! Reading lanes and slices of a vector.

use core::ops::{Index, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo};

use layout_core::each;

use super::shape::{coordinate, lane_at, padded, refuse};
use super::{Shape1, Shape2, Shape3, Vector, VectorShape};
use crate::numeric::error::expect;
use crate::numeric::traits::sealed::Offset;
use crate::numeric::{Element, NumericError};

/// The place of one lane in a vector of shape `S`: an integer at rank 1, else an array of them.
/// A negative index counts from the end.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the place of a lane in a vector of shape `{S}`",
    note = "give one integer for each dimension: `v[i]`, `v[[i, j]]` or `v[[i, j, k]]`"
)]
pub trait LaneIndex<S>: Indices<S> {}

#[diagnostic::do_not_recommend]
impl<S, I: Indices<S>> LaneIndex<S> for I {}

#[allow(unreachable_pub, reason = "seals a public trait")]
pub trait Indices<S> {
    /// The indices, padded on the left to rank 3.
    fn indices(self) -> [i64; 3];
}

impl<I: Offset, const N: usize> Indices<Shape1<N>> for I {
    fn indices(self) -> [i64; 3] {
        [0, 0, self.get()]
    }
}

impl<I: Offset, const M: usize, const N: usize> Indices<Shape2<M, N>> for [I; 2] {
    fn indices(self) -> [i64; 3] {
        [0, self[0].get(), self[1].get()]
    }
}

impl<I: Offset, const L: usize, const M: usize, const N: usize> Indices<Shape3<L, M, N>>
    for [I; 3]
{
    fn indices(self) -> [i64; 3] {
        self.map(I::get)
    }
}

/// Counts a negative index from the end.
const fn absolute(index: i64, extent: usize) -> i64 {
    if index < 0 { index + extent as i64 } else { index }
}

const fn find_lane<S: VectorShape>(indices: [i64; 3]) -> Result<usize, NumericError> {
    let (mut at, padding) = ([0; 3], 3 - S::EXTENTS.len());
    each!(dim in 0, S::EXTENTS.len() => {
        let (index, extent) = (indices[padding + dim], S::EXTENTS[dim]);
        let place = absolute(index, extent);
        if place < 0 || place >= extent as i64 {
            return Err(NumericError::LaneOutOfRange { index, dim, extent });
        }
        at[padding + dim] = place as usize;
    });
    Ok(lane_at::<S>(at))
}

impl<T: Element, S: VectorShape, I: LaneIndex<S>> Index<I> for Vector<T, S> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, index: I) -> &T {
        &self.to_elements()[expect(find_lane::<S>(index.indices()))]
    }
}

macro_rules! constant_lanes {
    ($($shape:ident<$($extent:ident),*>: <$($index:ident),*> at $indices:expr;)*) => {$(
        impl<T: Element, $(const $extent: usize),*> Vector<T, $shape<$($extent),*>> {
            /// The lane at constant indices, negative from the end. One out of range stops the build.
            #[inline]
            pub fn lane<$(const $index: i64),*>(self) -> T {
                self.to_elements()[const { expect(find_lane::<$shape<$($extent),*>>($indices)) }]
            }
        }
    )*};
}

constant_lanes! {
    Shape1<N>: <I> at [0, 0, I];
    Shape2<M, N>: <I, J> at [0, I, J];
    Shape3<L, M, N>: <I, J, K> at [I, J, K];
}

/// A range of one dimension, or a single index, which keeps its dimension with extent 1.
#[allow(unreachable_pub, reason = "bounds public implementations")]
pub trait Span {
    /// The start and the end, as written if they are exclusive.
    fn bounds(self, extent: usize) -> [i64; 2];
}

/// The exclusive end that follows an index. After -1 comes the end, not 0.
fn after(index: i64, extent: usize) -> i64 {
    if index == -1 { extent as i64 } else { index.saturating_add(1) }
}

impl<I: Offset> Span for I {
    fn bounds(self, extent: usize) -> [i64; 2] {
        (self..=self).bounds(extent)
    }
}

impl<I: Offset> Span for Range<I> {
    fn bounds(self, _: usize) -> [i64; 2] {
        [self.start.get(), self.end.get()]
    }
}

impl<I: Offset> Span for RangeInclusive<I> {
    fn bounds(self, extent: usize) -> [i64; 2] {
        [self.start().get(), after(self.end().get(), extent)]
    }
}

impl<I: Offset> Span for RangeFrom<I> {
    fn bounds(self, extent: usize) -> [i64; 2] {
        [self.start.get(), extent as i64]
    }
}

impl<I: Offset> Span for RangeTo<I> {
    fn bounds(self, _: usize) -> [i64; 2] {
        [0, self.end.get()]
    }
}

impl Span for RangeFull {
    fn bounds(self, extent: usize) -> [i64; 2] {
        [0, extent as i64]
    }
}

/// A part of a vector of shape `S`: a range at rank 1, else a tuple of ranges and single indices.
/// Negative bounds count from the end.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a slice of a vector of shape `{S}`",
    note = "give one range or index for each dimension: `1..3`, `(0, ..)` or `(.., 1, 2..)`"
)]
pub trait LaneRanges<S>: Spans<S> {}

#[diagnostic::do_not_recommend]
impl<S, R: Spans<S>> LaneRanges<S> for R {}

#[allow(unreachable_pub, reason = "seals a public trait")]
pub trait Spans<S> {
    /// The bounds in each dimension, padded on the left to rank 3.
    fn spans(self) -> [[i64; 2]; 3];
}

impl<A: Span, const N: usize> Spans<Shape1<N>> for A {
    fn spans(self) -> [[i64; 2]; 3] {
        [[0, 1], [0, 1], self.bounds(N)]
    }
}

impl<A: Span, B: Span, const M: usize, const N: usize> Spans<Shape2<M, N>> for (A, B) {
    fn spans(self) -> [[i64; 2]; 3] {
        [[0, 1], self.0.bounds(M), self.1.bounds(N)]
    }
}

impl<A: Span, B: Span, C: Span, const L: usize, const M: usize, const N: usize>
    Spans<Shape3<L, M, N>> for (A, B, C)
{
    fn spans(self) -> [[i64; 2]; 3] {
        [self.0.bounds(L), self.1.bounds(M), self.2.bounds(N)]
    }
}

impl<T: Element, S: VectorShape> Vector<T, S> {
    /// The checked form of `self[index]`.
    ///
    /// # Errors
    /// If an index is out of range.
    #[inline]
    pub fn try_lane(self, index: impl LaneIndex<S>) -> Result<T, NumericError> {
        find_lane::<S>(index.indices()).map(|lane| self.to_elements()[lane])
    }

    /// A part of the vector, whose shape `R` has the same rank.
    ///
    /// # Panics
    /// Where [`try_slice`](Self::try_slice) fails.
    ///
    /// ```
    /// use layout_dsl::numeric::{Shape2, Vector};
    ///
    /// let v = Vector::new([[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!(v.slice::<Shape2<1, 2>>((1, -2..)).to_array(), [[5, 6]]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn slice<R: VectorShape>(self, ranges: impl LaneRanges<S>) -> Vector<T, R> {
        expect(self.try_slice(ranges))
    }

    /// The checked form of [`slice`](Self::slice). A shape `R` that cannot fit stops the build.
    ///
    /// # Errors
    /// If a range is empty or out of bounds, or its length is not the extent of `R`.
    #[inline]
    pub fn try_slice<R: VectorShape>(
        self,
        ranges: impl LaneRanges<S>,
    ) -> Result<Vector<T, R>, NumericError> {
        self.select_lanes(ranges.spans(), 1)
    }

    #[inline]
    fn select_lanes<R: VectorShape>(
        self,
        spans: [[i64; 2]; 3],
        step: usize,
    ) -> Result<Vector<T, R>, NumericError> {
        let (extents, lengths) = const {
            let ([l, m, n], [i, j, k]) = (padded::<S>(), padded::<R>());
            if S::EXTENTS.len() != R::EXTENTS.len() || i > l || j > m || k > n {
                refuse::<S, R>("slice", "the rank must stay, and no extent can grow");
            }
            ([l, m, n], [i, j, k])
        };
        let mut starts = [0; 3];
        for (dim, at) in (3 - S::EXTENTS.len()..3).enumerate() {
            let ([start, end], extent, expected) = (spans[at], extents[at], lengths[at]);
            let (from, to) = (absolute(start, extent), absolute(end, extent));
            if from < 0 || to <= from || to > extent as i64 || step == 0 {
                return Err(NumericError::BadSlice { start, end, step, dim, extent });
            }
            let found = ((to - from) as usize).div_ceil(step);
            if found != expected {
                return Err(NumericError::SliceLength { dim, expected, found });
            }
            starts[at] = from as usize;
        }
        Ok(Vector::from_fn(|lane| {
            let [i, j, k] = coordinate::<R>(lane);
            self.to_elements()[lane_at::<S>([starts[0] + i, starts[1] + j, starts[2] + k * step])]
        }))
    }
}

impl<T: Element, const N: usize> Vector<T, Shape1<N>> {
    /// Every `step`th lane of a range, which must be `K` lanes.
    ///
    /// # Panics
    /// Where [`try_slice_by`](Self::try_slice_by) fails.
    ///
    /// ```
    /// use layout_dsl::numeric::Vector;
    ///
    /// assert_eq!(Vector::new([0, 1, 2, 3, 4]).slice_by(1.., 2).to_array(), [1, 3]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn slice_by<const K: usize>(
        self,
        range: impl LaneRanges<Shape1<N>>,
        step: usize,
    ) -> Vector<T, Shape1<K>> {
        expect(self.try_slice_by(range, step))
    }

    /// The checked form of [`slice_by`](Self::slice_by).
    ///
    /// # Errors
    /// As [`try_slice`](Self::try_slice), and if `step` is 0.
    #[inline]
    pub fn try_slice_by<const K: usize>(
        self,
        range: impl LaneRanges<Shape1<N>>,
        step: usize,
    ) -> Result<Vector<T, Shape1<K>>, NumericError> {
        self.select_lanes(range.spans(), step)
    }
}
