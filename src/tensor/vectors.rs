//! Moving a vector from and to a tensor.

use super::{Storage, StorageMut, Tensor};
use crate::AnyLayout;
use crate::numeric::{Element, NumericError, Vector, VectorShape};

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
}
