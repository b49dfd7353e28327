//! Reading and writing real elements.

use super::{TensorView, ViewError, ViewErrorKind, first_stride};
use crate::Layout;
use crate::tensor::{IntoStorage, Tensor, TensorError, TensorMut, TensorRef};

impl TensorView<'_> {
    /// The view's elements of `base`, without copying, as a tensor with one mode for each dimension.
    ///
    /// ```
    /// # use layout_dsl::view::TensorView;
    /// let mut data = [1, 2, 3, 4, 5, 6];
    /// let transposed = TensorView::new(&[2, 3])?.permute(&[1, 0])?;
    /// assert_eq!(transposed.tensor(&data)?[[2, 0]], 3);
    /// transposed.select(0, 1)?.tensor_mut(&mut data)?.fill(0);
    /// assert_eq!(data, [1, 0, 3, 4, 0, 6]);
    /// # Ok::<(), layout_dsl::view::ViewError>(())
    /// ```
    ///
    /// # Errors
    /// If `base` is shorter than the [base shape](Self::base_shape) needs, if `T` has not the size of
    /// the [`dtype`](Self::dtype), or after a [`vector_select`](Self::vector_select).
    pub fn tensor<'b, T>(&self, base: &'b [T]) -> Result<TensorRef<'b, T>, ViewError> {
        self.require_tensor(base)
            .and_then(|()| place(base, self.layout, self.start()))
            .map_err(|kind| ViewError::new("tensor", self.shape(), kind))
    }

    /// [`tensor`](Self::tensor), for writing.
    ///
    /// # Errors
    /// The same, or if the view repeats an element.
    pub fn tensor_mut<'b, T>(&self, base: &'b mut [T]) -> Result<TensorMut<'b, T>, ViewError> {
        self.require_tensor(base)
            .and_then(|()| self.require_distinct(0))
            .and_then(|()| place(base, self.layout, self.start()))
            .map_err(|kind| ViewError::new("tensor_mut", self.shape(), kind))
    }

    /// Copies the view's elements of `base` to `out`, in row-major order, by the tuned
    /// [`Tensor::copy_from`].
    ///
    /// ```
    /// # use layout_dsl::view::TensorView;
    /// let (mut table, mut rows) = ([0, 1, 10, 11, 20, 21], [0; 4]);
    /// TensorView::new(&[3, 2])?.vector_select(0, &[2, 0])?.read(&table, &mut rows)?;
    /// assert_eq!(rows, [20, 21, 0, 1]);
    /// TensorView::new(&[3, 2])?.slice(0, 1, 3, 1)?.permute(&[1, 0])?.write(&mut table, &rows)?;
    /// assert_eq!(table, [0, 1, 20, 0, 21, 1]);
    /// # Ok::<(), layout_dsl::view::ViewError>(())
    /// ```
    ///
    /// # Errors
    /// If `base` does not suit the view, as for [`tensor`](Self::tensor), or the length of `out` is
    /// not the view's size. Nothing is written then.
    pub fn read<T: Copy>(&self, base: &[T], out: &mut [T]) -> Result<(), ViewError> {
        let result = self.for_each_row::<T>(base.len(), out.len(), |row| {
            let source = place(base, row.in_base, row.start)?;
            place(&mut *out, row.packed, row.first)?.copy_from(&source).map_err(unprovable)
        });
        self.during("read", result)
    }

    /// Copies `values` to the view's elements of `base`, in row-major order. Where the indices of a
    /// [`vector_select`](Self::vector_select) repeat, the last one's values stay.
    ///
    /// # Errors
    /// As for [`read`](Self::read), or if the view has a broadcast.
    pub fn write<T: Copy>(&self, base: &mut [T], values: &[T]) -> Result<(), ViewError> {
        let result = self.require_distinct(self.is_gathered().into()).and_then(|()| {
            self.for_each_row::<T>(base.len(), values.len(), |row| {
                let source = place(values, row.packed, row.first)?;
                place(&mut *base, row.in_base, row.start)?.copy_from(&source).map_err(unprovable)
            })
        });
        self.during("write", result)
    }

    /// Checks the lengths, and then visits each row of a gather, or the whole view as one row.
    fn for_each_row<T>(
        &self,
        base_len: usize,
        len: usize,
        mut visit: impl FnMut(&Row) -> Result<(), ViewErrorKind>,
    ) -> Result<(), ViewErrorKind> {
        self.require_base(base_len, size_of::<T>())?;
        if len != self.size() {
            refuse!(WrongLength { len, size: self.size() });
        }
        let (indices, in_base) = self.rows();
        let packed = within_limits!(Layout::strided(in_base.size() as i64, 1));
        let mut row = Row { in_base, packed, start: 0, first: 0 };
        for &index in indices {
            row.start = (self.start() as i64 + index as i64 * first_stride(&self.layout)) as usize;
            visit(&row)?;
            row.first += packed.size();
        }
        Ok(())
    }

    fn require_tensor<T>(&self, base: &[T]) -> Result<(), ViewErrorKind> {
        if self.is_gathered() {
            refuse!(GatherHasNoLayout);
        }
        self.require_base(base.len(), size_of::<T>())
    }

    fn require_base(&self, len: usize, bytes: usize) -> Result<(), ViewErrorKind> {
        match self.dtype {
            Some(dtype) if dtype.bytes() != bytes => refuse!(ElementSize { bytes, dtype }),
            _ if len < self.base_size() => refuse!(ShortBase { len, size: self.base_size() }),
            _ => Ok(()),
        }
    }

    /// Refuses a broadcast from dimension `first` on. Nothing else makes a view repeat an element.
    fn require_distinct(&self, first: usize) -> Result<(), ViewErrorKind> {
        let copies = |mode: Layout| mode.nullspace().size();
        match self.layout.modes().map(copies).enumerate().skip(first).find(|found| found.1 > 1) {
            Some((dim, copies)) => refuse!(Repeats { dim, copies }),
            None => Ok(()),
        }
    }
}

/// Elements that lie at `start` in the base, and from `first` on in row-major order.
struct Row {
    in_base: Layout,
    start: usize,
    packed: Layout,
    first: usize,
}

fn place<D: IntoStorage>(
    data: D,
    layout: Layout,
    start: usize,
) -> Result<Tensor<D::Storage>, ViewErrorKind> {
    Tensor::with_offset(data, layout, start).map_err(unprovable)
}

/// Once the lengths are checked, a tensor can only find an overlap or fail to rule one out.
fn unprovable(_: TensorError) -> ViewErrorKind {
    ViewErrorKind::PossibleOverlap
}
