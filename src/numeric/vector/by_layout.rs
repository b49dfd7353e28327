//! A vector's lanes by the coordinates of a layout.

use layout_core::each;
use layout_core::lower::mode_sizes;

use super::shape::{coordinate, lane_at, padded};
use super::{Vector, VectorShape};
use crate::AnyLayout;
use crate::numeric::error::expect;
use crate::numeric::slice::check_length;
use crate::numeric::{Element, NumericError};

/// Whether `rank` modes of these sizes have the extents of a vector of rank 2 or 3.
const fn check_modes<S: VectorShape>(rank: usize, sizes: &[usize]) -> Result<(), NumericError> {
    if rank != S::EXTENTS.len() {
        return Err(NumericError::WrongRank { vector: S::EXTENTS.len(), tensor: rank });
    }
    each!(dim in 0, rank => {
        let (vector, tensor) = (S::EXTENTS[dim], sizes[dim]);
        if vector != tensor {
            return Err(NumericError::WrongExtent { dim, vector, tensor });
        }
    });
    Ok(())
}

#[inline]
fn check_shape<S: VectorShape, L: AnyLayout>(layout: &L) -> Result<(), NumericError> {
    const {
        match L::STATIC {
            Some(layout) if S::EXTENTS.len() == 1 => expect(check_length(S::NUMEL, layout.size())),
            Some(layout) => expect(check_modes::<S>(layout.rank(), &mode_sizes(layout))),
            None => {}
        }
    }
    match L::STATIC {
        Some(_) => Ok(()),
        None if S::EXTENTS.len() == 1 => check_length(S::NUMEL, layout.size()),
        None => check_modes::<S>(layout.rank(), &layout.mode_sizes()),
    }
}

impl<T: Element, S: VectorShape> Vector<T, S> {
    /// Reads each lane by its 1-D coordinate in `layout`, where the first mode is the fastest.
    #[inline]
    pub(crate) fn gather<L: AnyLayout>(
        layout: &L,
        element: impl Fn(usize) -> T,
    ) -> Result<Self, NumericError> {
        check_shape::<S, L>(layout)?;
        let [l, m, _] = const { padded::<S>() };
        Ok(Self::from_fn(|lane| {
            let [i, j, k] = coordinate::<S>(lane);
            element(i + l * (j + m * k))
        }))
    }

    /// The lanes, by rising 1-D coordinate in `layout`.
    #[inline]
    pub(crate) fn in_order_of<L: AnyLayout>(
        self,
        layout: &L,
    ) -> Result<impl Iterator<Item = T> + use<T, S, L>, NumericError> {
        check_shape::<S, L>(layout)?;
        let [l, m, _] = const { padded::<S>() };
        Ok((0..S::NUMEL).map(move |at| self.to_elements()[lane_at::<S>([at, at / l, at / l / m])]))
    }
}
