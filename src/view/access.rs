//! Where a view's elements are: as a layout, as an access pattern, and one by one.

use core::iter::FusedIterator;

use layout_core::each;

use super::{Indirect, List, TensorView, ViewError, ViewErrorKind, first_stride};
use crate::numeric::DType;
use crate::twins::twins;
use crate::{Layout, Offsets};

/// What NKI hands to the base tensor, from [`TensorView::get_view`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AccessPattern<'a> {
    pairs: List<(i64, usize)>,
    offset: usize,
    dtype: Option<DType>,
    indirect: Option<Indirect<'a>>,
}

impl<'a> AccessPattern<'a> {
    /// `(stride, extent)` for each dimension, outermost first. A nested dimension has several.
    pub const fn pairs(&self) -> &[(i64, usize)] {
        self.pairs.as_slice()
    }

    /// The view's [`offset`](TensorView::offset).
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// The view's [`dtype`](TensorView::dtype).
    pub const fn dtype(&self) -> Option<DType> {
        self.dtype
    }

    /// The index that is added at run time, if there is one.
    pub const fn indirect(&self) -> Option<Indirect<'a>> {
        self.indirect
    }
}

impl<'a> TensorView<'a> {
    /// The layout with one mode for each dimension. It counts from the [`start`](Self::start).
    /// In a declaration of [`layout!`](crate::layout), `&VIEW` is this layout as a static one.
    ///
    /// ```
    /// # use layout_dsl::{layout, unwrap, view::TensorView};
    /// const RIGHT: TensorView = unwrap!(TensorView::new(&[4, 6])?.slice(1, 3, 6, 1));
    /// layout! { type Right = &RIGHT; }
    /// assert_eq!(RIGHT.start() + Right::new().at([2, 1]), 16);
    /// ```
    ///
    /// # Laws
    /// `view.at(&c) = view.start() + view.to_layout()?.signed_at(c)`. As always in CuTe, the
    /// layout's own 1-D coordinate runs along the first mode fastest.
    ///
    /// # Errors
    /// After a [`vector_select`](Self::vector_select), which no layout expresses.
    pub const fn to_layout(&self) -> Result<Layout, ViewError> {
        let gather = Err(ViewErrorKind::GatherHasNoLayout);
        self.during("to_layout", if self.is_gathered() { gather } else { Ok(self.layout) })
    }

    /// The access pattern that names this view's elements in row-major order.
    ///
    /// ```
    /// # use layout_dsl::view::TensorView;
    /// let pattern = TensorView::new(&[128, 256])?.slice(1, 1, 256, 2)?.get_view();
    /// assert_eq!((pattern.pairs(), pattern.offset()), (&[(256, 128), (2, 128)][..], 1));
    /// # Ok::<(), layout_dsl::view::ViewError>(())
    /// ```
    pub const fn get_view(&self) -> AccessPattern<'a> {
        let (mut pairs, mut end) = (List::new((0, 0)), 0);
        each!(dim in 0, self.get_dim() => {
            let leaves = if let Ok(mode) = self.layout.mode(dim) { mode.leaf_count() } else { 0 };
            end += leaves;
            each!(i in 0, leaves => {
                if let Some(leaf) = self.layout.leaf(end - 1 - i) {
                    // A list holds as many pairs as a layout has leaves.
                    pairs.push((leaf.stride, leaf.extent as usize));
                }
            });
        });
        AccessPattern { pairs, offset: self.offset, dtype: self.dtype, indirect: self.indirect }
    }

    twins! {
        /// Where in the base the element with one index for each dimension is.
        ///
        /// ```
        /// # use layout_dsl::view::TensorView;
        /// assert_eq!(TensorView::new(&[4, 6])?.permute(&[1, 0])?.at(&[5, 2]), 17);
        /// # Ok::<(), layout_dsl::view::ViewError>(())
        /// ```
        ///
        /// # Panics
        /// If the number of indices is wrong, or one is past its extent.
        at / try_at(&self, coordinate: &[usize]) -> Result<usize, ViewError> {
            self.during("at", self.address(coordinate))
        }
    }

    const fn address(&self, coordinate: &[usize]) -> Result<usize, ViewErrorKind> {
        if coordinate.len() != self.get_dim() {
            refuse!(RankMismatch { found: coordinate.len(), rank: self.get_dim() });
        }
        let (mut address, mut leaves) = (self.start() as i64, 0);
        each!(dim in 0, coordinate.len() => {
            let (index, extent) = (coordinate[dim], self.shape()[dim]);
            if index >= extent {
                refuse!(BadIndex { dim, index, extent });
            }
            if let (0, Some(Indirect::Vector { indices })) = (dim, self.indirect) {
                (address, leaves) = (address + indices[index] as i64 * first_stride(&self.layout), 1);
                continue;
            }
            let (mut index, mut left) = (index as i64, extent as i64);
            while let Some(leaf) = self.layout.leaf(leaves) {
                address += index % leaf.extent * leaf.stride;
                (index, left, leaves) = (index / leaf.extent, left / leaf.extent, leaves + 1);
                if left == 1 {
                    break;
                }
            }
        });
        Ok(address as usize)
    }

    /// Where in the base each element is, in row-major order.
    pub fn offsets(&self) -> ViewOffsets<'a> {
        let (rows, row) = self.rows();
        let row = row.offsets().expect("a view has integer strides");
        let (start, stride) = (self.start() as i64, first_stride(&self.layout));
        ViewOffsets { current: row.clone(), last: row.clone(), row, rows, start, stride }
    }

    /// The indices of a gather and the row-major layout of one row; or one 0 and that of the whole.
    pub(super) fn rows(&self) -> (&'a [usize], Layout) {
        let (indices, first) = match self.indirect {
            Some(Indirect::Vector { indices }) => (indices, 1),
            _ => (&[0][..], 0),
        };
        let row = self.merged(first, self.get_dim());
        (indices, row.expect("the leaves of a view are a layout in any order"))
    }
}

/// The offsets of a view's elements in row-major order, from [`TensorView::offsets`].
#[derive(Clone, Debug)]
pub struct ViewOffsets<'a> {
    /// The indices of a gather from the current one to the last, or one 0.
    rows: &'a [usize],
    /// The offsets within a whole row, and those left of the current one.
    row: Offsets,
    current: Offsets,
    /// Those left of the last row, while that is not the current one.
    last: Offsets,
    start: i64,
    stride: i64,
}

impl Iterator for ViewOffsets<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.current.len() == 0 && self.rows.len() > 1 {
            let next = if self.rows.len() == 2 { &self.last } else { &self.row };
            (self.rows, self.current) = (&self.rows[1..], next.clone());
        }
        Some((self.start + self.rows[0] as i64 * self.stride + self.current.next()?) as usize)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let between = self.rows.len().checked_sub(2);
        let remaining =
            self.current.len() + between.map_or(0, |rows| rows * self.row.len() + self.last.len());
        (remaining, Some(remaining))
    }
}

impl DoubleEndedIterator for ViewOffsets<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        if self.last.len() == 0 && self.rows.len() > 1 {
            (self.rows, self.last) = (&self.rows[..self.rows.len() - 1], self.row.clone());
        }
        let row = if self.rows.len() > 1 { &mut self.last } else { &mut self.current };
        Some((self.start + *self.rows.last()? as i64 * self.stride + row.next_back()?) as usize)
    }
}

impl ExactSizeIterator for ViewOffsets<'_> {}

impl FusedIterator for ViewOffsets<'_> {}
