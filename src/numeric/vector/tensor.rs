//! Moving a vector from and to a tensor.

use super::shape::{coordinate, lane_at, padded};
use super::{Vector, VectorShape};
use crate::numeric::error::expect;
use crate::numeric::slice::check_length;
use crate::numeric::{Element, NumericError};
use crate::tensor::{Storage, StorageMut, Tensor};
use crate::{AnyLayout, Layout};

/// Whether the modes of `layout` have the extents of a vector of rank 2 or 3.
const fn check_modes<S: VectorShape>(layout: &Layout) -> Result<(), NumericError> {
    let (rank, mut dim) = (S::EXTENTS.len(), 0);
    if layout.rank() != rank {
        return Err(NumericError::WrongRank { vector: rank, tensor: layout.rank() });
    }
    while let Ok(mode) = layout.mode(dim) {
        let (vector, tensor) = (S::EXTENTS[dim], mode.size());
        if vector != tensor {
            return Err(NumericError::WrongExtent { dim, vector, tensor });
        }
        dim += 1;
    }
    Ok(())
}

#[inline]
fn check_shape<S: VectorShape, L: AnyLayout>(layout: &L) -> Result<(), NumericError> {
    const {
        match L::STATIC {
            Some(layout) if S::EXTENTS.len() == 1 => expect(check_length(S::NUMEL, layout.size())),
            Some(layout) => expect(check_modes::<S>(layout)),
            None => {}
        }
    }
    match L::STATIC {
        Some(_) => Ok(()),
        None if S::EXTENTS.len() == 1 => check_length(S::NUMEL, layout.size()),
        None => check_modes::<S>(&layout.to_layout()),
    }
}

impl<T: Element, S: VectorShape> Vector<T, S> {
    /// The elements of a tensor. At rank 2 and 3, `v[[i, j]] == tensor[[i, j]]`. A vector of rank 1
    /// takes a tensor of any rank by its 1-D coordinate, which is the order of an MMA fragment.
    ///
    /// # Errors
    /// If the sizes differ, or at rank 2 and 3 the extents. With a static layout that stops the build.
    ///
    /// ```
    /// use layout_dsl::numeric::{Shape1, Shape2, Vector};
    /// use layout_dsl::{layout, tensor::Tensor};
    ///
    /// let mut tile = Tensor::new([1, 2, 3, 4], layout!((2,2):(2,1)))?;
    /// let matrix = Vector::<_, Shape2<2, 2>>::load(&tile)?;
    /// assert_eq!(matrix.to_array(), [[1, 2], [3, 4]]);
    /// assert_eq!(Vector::<_, Shape1<4>>::load(&tile)?.to_array(), [1, 3, 2, 4]);
    ///
    /// (matrix * 10).store(&mut tile)?;
    /// assert_eq!(tile.data(), [10, 20, 30, 40]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn load<D: Storage<Element = T>, L: AnyLayout>(
        tensor: &Tensor<D, L>,
    ) -> Result<Self, NumericError> {
        Self::gather(tensor.layout(), |index| tensor[index])
    }

    /// The reverse of [`load`](Self::load).
    ///
    /// # Errors
    /// As for `load`. Nothing is written then.
    #[inline]
    pub fn store<D: StorageMut<Element = T>, L: AnyLayout>(
        self,
        tensor: &mut Tensor<D, L>,
    ) -> Result<(), NumericError> {
        let lanes = self.in_order_of(tensor.layout())?;
        lanes.enumerate().for_each(|(index, lane)| tensor[index] = lane);
        Ok(())
    }

    /// Reads each lane by its 1-D coordinate in `layout`, where the first mode is the fastest.
    #[inline]
    pub(in crate::numeric) fn gather<L: AnyLayout>(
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
    pub(in crate::numeric) fn in_order_of<L: AnyLayout>(
        self,
        layout: &L,
    ) -> Result<impl Iterator<Item = T> + use<T, S, L>, NumericError> {
        check_shape::<S, L>(layout)?;
        let [l, m, _] = const { padded::<S>() };
        Ok((0..S::NUMEL).map(move |at| self.to_elements()[lane_at::<S>([at, at / l, at / l / m])]))
    }
}
