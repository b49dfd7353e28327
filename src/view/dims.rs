//! Cutting, reordering, adding and removing dimensions.

use layout_core::{each, tri};

use super::{TensorView, ViewErrorKind, progression, reshape};
use crate::Layout;

impl TensorView<'_> {
    operations! {
        /// Every `step`-th element of `start..end` along `dim`. An `end` past the extent is cut
        /// down to it.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// let odd = TensorView::new(&[4, 6])?.slice(1, 1, 100, 2)?;
        /// assert_eq!((odd.shape(), odd.strides(), odd.offset()), (&[4, 3][..], Some(&[6, 2][..]), 1));
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If the slice is empty or `step` is 0, or if the dimension is nested and no layout has
        /// the offsets of the slice.
        slice / sliced(&self, dim: usize, start: usize, end: usize, step: usize) {
            let mode = tri!(self.mode(dim));
            let extent = mode.size();
            if step == 0 {
                refuse!(ZeroStep { dim });
            }
            if start >= end || start >= extent {
                refuse!(EmptySlice { dim, start, end, extent });
            }
            tri!(self.require_ungathered(dim));
            let count = (if end < extent { end } else { extent } - start).div_ceil(step);
            let part = tri!(progression::layout_of(&mode, start, step, count));
            let view = self.starting_at(&mode, start);
            view.with_layout(&within_limits!(self.layout.replace(&part, dim)))
        }

        /// The view whose dimension `k` is this one's dimension `dims[k]`.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// assert_eq!(TensorView::new(&[2, 3, 4])?.permute(&[2, 0, 1])?.shape(), [4, 2, 3]);
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// Unless `dims` names every dimension once.
        permute / permuted(&self, dims: &[usize]) {
            let (rank, mut seen) = (self.get_dim(), 0_u64);
            if dims.len() != rank {
                refuse!(RankMismatch { found: dims.len(), rank });
            }
            each!(i in 0, rank => {
                let dim = dims[i];
                if dim >= rank {
                    refuse!(NoSuchDim { dim, rank });
                }
                if seen >> dim & 1 == 1 {
                    refuse!(RepeatedDim { dim });
                }
                seen |= 1 << dim;
            });
            if rank > 0 && dims[0] != 0 {
                tri!(self.require_movable(0));
            }
            self.with_layout(&within_limits!(self.layout.select(dims)))
        }

        /// The one element of `dim` repeated `size` times, with stride 0.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// assert!(TensorView::new(&[2, 1])?.broadcast(1, 3)?.offsets().eq([0, 0, 0, 1, 1, 1]));
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If the extent is not 1, or `size` is 0.
        broadcast / repeated(&self, dim: usize, size: usize) {
            tri!(self.require_unit(dim));
            let size = tri!(reshape::product(&[size]));
            self.splice(dim, dim + 1, &within_limits!(Layout::strided(size as i64, 0)))
        }

        /// A new dimension of extent 1 before `dim`, or at the end if `dim` is the rank.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// let view = TensorView::new(&[4, 6])?;
        /// assert_eq!(view.expand_dim(1)?.shape(), [4, 1, 6]);
        /// assert_eq!(view.expand_dim(1)?.squeeze_dim(1)?, view);
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If `dim` is above the rank.
        expand_dim / expanded(&self, dim: usize) {
            let rank = self.get_dim();
            if dim > rank {
                refuse!(NoSuchPlace { dim, rank });
            }
            tri!(self.require_movable(dim));
            let end = if dim < rank { dim + 1 } else { dim };
            let inner = within_limits!(self.layout.take(dim, end));
            self.splice(dim, dim, &tri!(reshape::unit_before(&inner)))
        }

        /// This view without a dimension of extent 1.
        ///
        /// # Errors
        /// If the extent is not 1.
        squeeze_dim / squeezed(&self, dim: usize) {
            tri!(self.require_unit(dim));
            self.splice(dim, dim + 1, &Layout::EMPTY)
        }

        /// The elements at `index` of `dim`, without that dimension.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// assert!(TensorView::new(&[3, 4])?.select(1, 2)?.offsets().eq([2, 6, 10]));
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If the index is past the extent.
        select / selected(&self, dim: usize, index: usize) {
            let mode = tri!(self.mode_holding(dim, index));
            tri!(self.require_movable(dim));
            self.starting_at(&mode, index).splice(dim, dim + 1, &Layout::EMPTY)
        }
    }

    /// This view with its offset moved to element `index` of one of its modes.
    const fn starting_at(&self, mode: &Layout, index: usize) -> Self {
        Self { offset: (self.offset as i64 + mode.signed_at_index(index)) as usize, ..*self }
    }

    const fn require_unit(&self, dim: usize) -> Result<(), ViewErrorKind> {
        let extent = tri!(self.mode(dim)).size();
        if extent != 1 {
            refuse!(NotUnit { dim, extent });
        }
        self.require_movable(dim)
    }

    /// The layout of `dim`, if `index` is within it.
    pub(super) const fn mode_holding(
        &self,
        dim: usize,
        index: usize,
    ) -> Result<Layout, ViewErrorKind> {
        let mode = tri!(self.mode(dim));
        if index >= mode.size() {
            refuse!(BadIndex { dim, index, extent: mode.size() });
        }
        Ok(mode)
    }
}
