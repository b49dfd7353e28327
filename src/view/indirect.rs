//! Indices that the hardware reads at run time.

use layout_core::{each, tri};

use super::{TensorView, ViewErrorKind, first_stride};
use crate::Layout;

/// The run-time part of an address. A view has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Indirect<'a> {
    /// From [`dynamic_select`](TensorView::dynamic_select): `index * stride` is added to every
    /// address.
    #[non_exhaustive]
    Scalar {
        /// The index selected.
        index: usize,
        /// The stride of the dimension that it removed.
        stride: usize,
        /// The dimension of the base along which the hardware steps.
        base_dim: usize,
        /// How many elements of that dimension make one step. Above 1, the base is split there.
        factor: usize,
    },
    /// From [`vector_select`](TensorView::vector_select): element `i` of dimension 0 is
    /// `indices[i]` strides along it.
    #[non_exhaustive]
    Vector {
        /// One index for each element of dimension 0.
        indices: &'a [usize],
    },
}

impl<'a> TensorView<'a> {
    operations! {
        /// [`select`](Self::select) with an index that the hardware adds on access, so the
        /// [`offset`](Self::offset) stays. On chip it may select along dimension 0.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// let row = TensorView::new(&[4, 3])?.dynamic_select(0, 2)?;
        /// assert!(row.has_dynamic_access());
        /// assert_eq!((row.offset(), row.start()), (0, 6));
        /// assert!(row.offsets().eq([6, 7, 8]));
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If the index is past the extent, if the view has an [`Indirect`] index already, or if
        /// the dimension does not step evenly along one of the base.
        dynamic_select / selected_late(&self, dim: usize, index: usize) {
            tri!(self.mode_holding(dim, index));
            let stride = tri!(self.indirect_stride(dim));
            let Some((base_dim, factor)) = self.base_step(stride) else {
                refuse!(NoBaseDim { dim, stride })
            };
            let scalar = Indirect::Scalar { index, stride: stride as usize, base_dim, factor };
            Self { indirect: Some(scalar), ..*self }.splice(dim, dim + 1, &Layout::EMPTY)
        }

        /// A gather: element `i` of dimension 0 becomes its element `indices[i]`. That dimension
        /// cannot be changed afterward.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// assert!(TensorView::new(&[8, 2])?.vector_select(0, &[5, 1])?.offsets().eq([10, 11, 2, 3]));
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If `dim` is not 0 or its stride not the largest, if there are no indices or one is past
        /// the extent, or if the view has an [`Indirect`] index already.
        vector_select / gathered(&self, dim: usize, indices: &'a [usize]) {
            if dim != 0 {
                refuse!(GatherNotFirst { dim });
            }
            let (stride, extent) = (tri!(self.indirect_stride(0)), self.shape()[0]);
            let mut leaves = 1;
            while let Some(leaf) = self.layout.leaf(leaves) {
                if leaf.extent > 1 && leaf.stride > stride {
                    refuse!(GatherNotOutermost { stride, larger: leaf.stride });
                }
                leaves += 1;
            }
            if indices.is_empty() {
                refuse!(BadExtent { extent: 0 });
            }
            each!(i in 0, indices.len() => {
                if indices[i] >= extent {
                    refuse!(BadIndex { dim, index: indices[i], extent });
                }
            });
            let rows = within_limits!(Layout::strided(indices.len() as i64, stride));
            Self { indirect: Some(Indirect::Vector { indices }), ..*self }.splice(0, 1, &rows)
        }
    }

    /// The stride of `dim`, if an indirect index can be added along it.
    const fn indirect_stride(&self, dim: usize) -> Result<i64, ViewErrorKind> {
        let mode = tri!(self.mode(dim));
        if self.indirect.is_some() {
            refuse!(HasIndirect);
        }
        if mode.leaf_count() > 1 {
            refuse!(NestedDim { dim, leaves: mode.leaf_count() });
        }
        Ok(first_stride(&mode))
    }

    /// The dimension of the base that `stride` steps along, and by how many elements.
    const fn base_step(&self, stride: i64) -> Option<(usize, usize)> {
        if stride < 1 {
            return None;
        }
        let (stride, mut base_stride, mut split) = (stride as usize, self.base_size(), None);
        each!(dim in 0, self.base_shape().len() => {
            let extent = self.base_shape()[dim];
            base_stride /= extent;
            if stride == base_stride {
                return Some((dim, 1));
            }
            let even = stride.is_multiple_of(base_stride) && extent.is_multiple_of(stride / base_stride);
            if even && (dim > 0 || !self.buffer.is_on_chip()) && split.is_none() {
                split = Some((dim, stride / base_stride));
            }
        });
        split
    }

    /// The number of elements of the base.
    pub(super) const fn base_size(&self) -> usize {
        let mut size = 1;
        each!(dim in 0, self.base_shape().len() => { size *= self.base_shape()[dim] });
        size
    }

    /// Whether the chain has a [`dynamic_select`](Self::dynamic_select).
    pub const fn has_dynamic_access(&self) -> bool {
        matches!(self.indirect, Some(Indirect::Scalar { .. }))
    }

    /// The [`offset`](Self::offset) plus what a [`dynamic_select`](Self::dynamic_select) adds.
    pub const fn start(&self) -> usize {
        match self.indirect {
            Some(Indirect::Scalar { index, stride, .. }) => self.offset + index * stride,
            _ => self.offset,
        }
    }
}
