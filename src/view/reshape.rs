//! Splitting and merging dimensions. Merging is a `coalesce`, and splitting a `composition`.

use layout_core::{each, tri};

use super::{List, TensorView, ViewErrorKind, first_stride, try_push};
use crate::{ErrorKind, Layout};

impl TensorView<'_> {
    operations! {
        /// `dim` split into several dimensions. One entry of `shape` may be -1, for what is left.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// let view = TensorView::new(&[128, 24])?.reshape_dim(1, &[4, -1])?;
        /// assert_eq!(view.to_layout()?.to_string(), "(128,4,6):(24,6,1)");
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If the product of `shape` is not the extent, or if the dimension is nested and no layout
        /// has the result.
        reshape_dim / split_inferring(&self, dim: usize, shape: &[isize]) {
            let size = tri!(self.mode(dim)).size();
            let (mut extents, mut unknown) = (List::new(0), None);
            each!(i in 0, shape.len() => {
                match (shape[i], unknown) {
                    (-1, None) => unknown = Some(i),
                    (-1, Some(first)) => refuse!(TwoInferred { first, second: i }),
                    (extent @ ..1, _) => refuse!(BadExtent { extent }),
                    _ => {}
                }
                tri!(try_push(&mut extents, shape[i].unsigned_abs()));
            });
            tri!(infer(extents.as_mut_slice(), unknown, size));
            self.split(dim, extents.as_slice())
        }

        /// The dimensions from `start_dim` to `end_dim`, both included, merged into one. If they
        /// are not contiguous, it is nested.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// let columns = TensorView::new(&[2, 3])?.permute(&[1, 0])?.flatten_dims(0, 1)?;
        /// assert_eq!(columns.to_layout()?.to_string(), "((2,3)):((3,1))");
        /// assert!(columns.offsets().eq([0, 3, 1, 4, 2, 5]));
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// Unless `start_dim < end_dim`.
        flatten_dims / flattened(&self, start_dim: usize, end_dim: usize) {
            if start_dim >= end_dim {
                refuse!(BadRange { start_dim, end_dim });
            }
            let innermost = tri!(self.mode(end_dim));
            tri!(self.require_movable(start_dim));
            let merged = tri!(self.merged(start_dim, end_dim + 1));
            let mode = if merged.size() == 1 { innermost } else { merged };
            self.splice(start_dim, end_dim + 1, &within_limits!(Layout::from_modes(&[mode])))
        }

        /// The same elements, in the same row-major order, in another shape.
        ///
        /// # Laws
        /// It succeeds exactly when some layout, nested or not, has that shape and those offsets.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// let transposed = TensorView::new(&[4, 6])?.permute(&[1, 0])?;
        /// assert_eq!(transposed.reshape(&[3, 8])?.to_layout()?.to_string(), "(3,(4,2)):(2,(6,1))");
        /// assert!(transposed.reshape(&[4, 6]).is_err());
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Errors
        /// If the number of elements differs, if no layout has the result, or if it changes
        /// dimension 0 on chip.
        reshape / reshaped(&self, new_shape: &[usize]) {
            let (size, product, rank) = (self.size(), tri!(product(new_shape)), self.get_dim());
            if product != size {
                refuse!(SizeMismatch { size, product });
            }
            let kept = (rank > 0 && (self.buffer.is_on_chip() || self.is_gathered())) as usize;
            if kept == 1 && (new_shape.is_empty() || new_shape[0] != self.shape()[0]) {
                tri!(self.require_ungathered(0));
                refuse!(PartitionDim { buffer: self.buffer });
            }
            let mut layout = tri!(cut(&tri!(self.merged(kept, rank)), new_shape.split_at(kept).1));
            // A dimension of extent 1 gets the stride that `expand_dim` would give it.
            let (mut dim, mut inner) = (new_shape.len() - kept, Layout::EMPTY);
            while dim > 0 {
                dim -= 1;
                if new_shape[kept + dim] == 1 {
                    layout = within_limits!(layout.replace(&tri!(unit_before(&inner)), dim));
                }
                inner = within_limits!(layout.mode(dim));
            }
            self.splice(kept, rank, &layout)
        }
    }

    /// `dim` split into `extents`, whose product is its extent.
    pub(super) const fn split(&self, dim: usize, extents: &[usize]) -> Result<Self, ViewErrorKind> {
        if extents.len() != 1 {
            tri!(self.require_movable(dim));
        }
        self.splice(dim, dim + 1, &tri!(cut(&tri!(self.mode(dim)), extents)))
    }

    /// The dimensions `begin..end` as one coalesced mode, in which the last of them is the fastest.
    pub(super) const fn merged(&self, begin: usize, end: usize) -> Result<Layout, ViewErrorKind> {
        let mut reversed = List::new(0);
        each!(i in 0, end - begin => { tri!(try_push(&mut reversed, end - 1 - i)) });
        Ok(within_limits!(self.layout.select(reversed.as_slice())).coalesce())
    }
}

/// `mode` cut into a tuple of row-major `extents`, whose product is its size.
const fn cut(mode: &Layout, extents: &[usize]) -> Result<Layout, ViewErrorKind> {
    match mode.composition(&tri!(row_major(extents))) {
        Ok(layout) => Ok(layout),
        Err(error) => match (error.kind(), first_uneven_cut(mode, extents)) {
            (_, Some((cut, run))) => refuse!(UnevenSplit { cut, run }),
            // The stride of a leading extent 1 overflowed, and that addresses nothing.
            (ErrorKind::ProductOverflow { .. }, _) if matches!(extents, [1, ..]) => {
                let inner = tri!(cut(mode, extents.split_at(1).1));
                Ok(within_limits!(inner.prepend(&tri!(unit_before(mode)))))
            }
            _ => Err(ViewErrorKind::of_limit(&error)),
        },
    }
}

/// A running product of the new extents and one of the mode's, of which neither divides the other.
const fn first_uneven_cut(mode: &Layout, extents: &[usize]) -> Option<(usize, usize)> {
    let mut cut = 1;
    each!(i in 0, extents.len() => {
        cut *= extents[extents.len() - 1 - i];
        let (mut run, mut leaves) = (1, 0);
        while let Some(leaf) = mode.leaf(leaves) {
            (run, leaves) = (run * leaf.extent as usize, leaves + 1);
            if !cut.is_multiple_of(run) && !run.is_multiple_of(cut) {
                return Some((cut, run));
            }
        }
    });
    None
}

/// The leaf of extent 1 that continues `inner`, or `1:1` if that is empty.
pub(super) const fn unit_before(inner: &Layout) -> Result<Layout, ViewErrorKind> {
    let stride = match inner.leaf(inner.leaf_count().saturating_sub(1)) {
        Some(outermost) => outermost.stride.checked_mul(outermost.extent),
        None => None,
    };
    let stride = match stride {
        Some(stride @ -0x7fff_ffff_ffff_ffff..) => stride,
        _ => first_stride(inner),
    };
    Ok(within_limits!(Layout::strided(1, stride)))
}

/// The contiguous row-major layout. Unlike CuTe's, it gives an extent of 1 a stride other than 0.
pub(super) const fn row_major(shape: &[usize]) -> Result<Layout, ViewErrorKind> {
    let (mut extents, mut strides, mut stride) = (List::new(0), List::new(0), tri!(product(shape)));
    each!(dim in 0, shape.len() => {
        stride /= shape[dim];
        tri!(try_push(&mut extents, shape[dim] as i64));
        tri!(try_push(&mut strides, stride as i64));
    });
    Ok(within_limits!(Layout::flat(extents.as_slice(), strides.as_slice())))
}

/// The number of elements of a shape, if it is one.
pub(super) const fn product(shape: &[usize]) -> Result<usize, ViewErrorKind> {
    let mut product = 1_usize;
    each!(dim in 0, shape.len() => {
        product = match product.checked_mul(shape[dim]) {
            Some(0) => refuse!(BadExtent { extent: 0 }),
            Some(product) if product <= isize::MAX as usize => product,
            _ => refuse!(Overflow { left: product, right: shape[dim] }),
        };
    });
    Ok(product)
}

/// Makes the product of `extents` equal `size` by scaling the one that is `unknown`.
pub(super) const fn infer(
    extents: &mut [usize],
    unknown: Option<usize>,
    size: usize,
) -> Result<(), ViewErrorKind> {
    let product = tri!(product(extents));
    match unknown {
        Some(i) if size.is_multiple_of(product) => extents[i] *= size / product,
        Some(_) => refuse!(NotDivisible { size, product }),
        None if product == size => {}
        None => refuse!(SizeMismatch { size, product }),
    }
    Ok(())
}
