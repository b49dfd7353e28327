//! The matrix layout whose order and interleave are values.

use core::num::NonZeroUsize;

use layout_core::tri;

use super::MatrixError;
use crate::twins::twins;
use crate::{IntTuple, Layout};

/// Which of a matrix's dimensions is contiguous, with CUTLASS's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    /// Columns are `ldm` apart.
    #[default]
    ColumnMajor = 0,
    /// Rows are `ldm` apart.
    RowMajor = 1,
}

impl MatrixOrder {
    /// `[row, column]` as `[strided, contiguous]`, and back.
    const fn arrange<T: Copy>(self, [row, column]: [T; 2]) -> [T; 2] {
        match self {
            Self::ColumnMajor => [column, row],
            Self::RowMajor => [row, column],
        }
    }
}

/// CUTLASS's `GeneralMatrix`: a map from `[row, column]` to an offset, whose order, leading
/// dimension and interleave are chosen at run time. See the [module](super) for the formula.
///
/// The default is column-major, with `ldm` 0 and interleave 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GeneralMatrix {
    pub(super) order: MatrixOrder,
    pub(super) ldm: usize,
    pub(super) interleave: NonZeroUsize,
}

impl GeneralMatrix {
    /// The number of entries in a coordinate.
    pub const RANK: usize = 2;

    /// The number of entries in [`stride`](Self::stride).
    pub const STRIDE_RANK: usize = 2;

    /// The layout in which groups of `interleave` rows or columns are `ldm` apart.
    ///
    /// # Errors
    /// If `interleave` is 0.
    pub const fn new(
        layout_id: MatrixOrder,
        ldm: usize,
        interleave: usize,
    ) -> Result<Self, MatrixError> {
        match NonZeroUsize::new(interleave) {
            Some(interleave) => Ok(Self { order: layout_id, ldm, interleave }),
            None => Err(MatrixError::ZeroInterleave),
        }
    }

    /// The layout with the smallest `ldm` for a matrix of `[rows, columns]`.
    ///
    /// # Errors
    /// If `interleave` is 0, or on overflow.
    pub const fn packed(
        extent: [usize; 2],
        layout_id: MatrixOrder,
        interleave: usize,
    ) -> Result<Self, MatrixError> {
        let matrix = tri!(Self::new(layout_id, 0, interleave));
        let ldm = layout_id.arrange(extent)[1] as u128 * interleave as u128;
        Ok(Self { ldm: tri!(matrix.narrow(ldm, "ldm", extent)), ..matrix })
    }

    /// The order.
    pub const fn layout_id(&self) -> MatrixOrder {
        self.order
    }

    /// The order, to change.
    pub const fn layout_id_mut(&mut self) -> &mut MatrixOrder {
        &mut self.order
    }

    /// `[ldm, interleave]`, as in CUTLASS. These are not the strides of a row and a column.
    pub const fn stride(&self) -> [usize; 2] {
        [self.ldm, self.interleave.get()]
    }

    /// `ldm` and the interleave, to change.
    pub const fn stride_mut(&mut self) -> (&mut usize, &mut NonZeroUsize) {
        (&mut self.ldm, &mut self.interleave)
    }

    twins! {
        /// The offset of `[row, column]`.
        ///
        /// # Panics
        /// On overflow.
        #[inline]
        at / try_at(&self, coordinate: [usize; 2]) -> Result<usize, MatrixError> {
            self.narrow(self.wide_offset(self.order.arrange(coordinate)), "offset", coordinate)
        }

        /// A `[row, column]` that has this offset.
        ///
        /// # Laws
        /// `m.at(m.inverse(x)) = x`, and it undoes [`at`](Self::at) wherever elements do not overlap.
        ///
        /// ```
        /// # use layout_dsl::matrix::{GeneralMatrix, MatrixOrder};
        /// assert_eq!(GeneralMatrix::new(MatrixOrder::RowMajor, 24, 4)?.inverse(33), [5, 2]);
        /// # Ok::<(), layout_dsl::matrix::MatrixError>(())
        /// ```
        ///
        /// # Panics
        /// If `ldm` is 0, or on overflow.
        inverse / try_inverse(&self, offset: usize) -> Result<[usize; 2], MatrixError> {
            let [ldm, interleave] = self.stride();
            if ldm == 0 {
                return Err(MatrixError::ZeroLdm { offset });
            }
            let within = offset % ldm;
            let strided = (offset / ldm) as u128 * interleave as u128 + (within % interleave) as u128;
            if strided > isize::MAX as u128 {
                return Err(MatrixError::InverseOverflow { offset, ldm, interleave });
            }
            Ok(self.order.arrange([strided as usize, within / interleave]))
        }

        /// The number of elements to allocate for a matrix of `[rows, columns]`: `ldm` for each
        /// group, and never less than its offsets need.
        ///
        /// ```
        /// # use layout_dsl::matrix::{GeneralMatrix, MatrixOrder};
        /// assert_eq!(GeneralMatrix::new(MatrixOrder::RowMajor, 24, 4)?.capacity([6, 6]), 48);
        /// assert_eq!(GeneralMatrix::new(MatrixOrder::RowMajor, 12, 4)?.capacity([6, 6]), 34);
        /// # Ok::<(), layout_dsl::matrix::MatrixError>(())
        /// ```
        ///
        /// # Panics
        /// On overflow.
        capacity / try_capacity(&self, extent: [usize; 2]) -> Result<usize, MatrixError> {
            let ([strided, contiguous], k) = (self.order.arrange(extent), self.interleave.get());
            let mut capacity = strided.div_ceil(k) as u128 * self.ldm as u128;
            if strided > 0 && contiguous > 0 {
                // With a tiny `ldm`, the last whole group can reach further than a partial one.
                let last = self.wide_offset([strided - 1, contiguous - 1]);
                let whole = self.wide_offset([(strided - strided % k).saturating_sub(1), contiguous - 1]);
                let highest = if last > whole { last } else { whole };
                if highest >= capacity {
                    capacity = highest.saturating_add(1);
                }
            }
            self.narrow(capacity, "capacity", extent)
        }
    }

    #[inline]
    const fn wide_offset(&self, [strided, contiguous]: [usize; 2]) -> u128 {
        let k = self.interleave.get();
        let within = contiguous as u128 * k as u128 + (strided % k) as u128;
        within.saturating_add((strided / k) as u128 * self.ldm as u128)
    }

    /// The [`Layout`] of a matrix of `[rows, columns]`. With an interleave above 1 the strided
    /// mode is `(interleave, groups)`, so a partial last group is padded.
    ///
    /// # Laws
    /// `m.to_layout(extent)?.at(c) = m.at(c)`, and no two elements share an offset.
    ///
    /// # Errors
    /// If the matrix is empty, if `ldm` is so small that elements overlap, or on overflow.
    pub const fn to_layout(&self, extent: [usize; 2]) -> Result<Layout, MatrixError> {
        let ([rows, columns], [ldm, k]) = (extent, self.stride());
        let [strided, contiguous] = self.order.arrange(extent);
        if rows == 0 || columns == 0 {
            return Err(MatrixError::Empty { rows, columns });
        }
        let (groups, needed) = (strided.div_ceil(k), tri!(Self::packed(extent, self.order, k)).ldm);
        if groups > 1 && ldm < needed {
            return Err(MatrixError::Overlap { rows, columns, ldm, needed });
        }
        // Every number is at most the capacity, and so fits `i64`.
        tri!(self.try_capacity(extent));
        match self.nested([k as i64, groups as i64, contiguous as i64]) {
            Ok(layout) => Ok(layout),
            Err(_) => Err(self.overflow("layout", extent)),
        }
    }

    const fn nested(&self, [k, groups, contiguous]: [i64; 3]) -> Result<Layout, crate::Error> {
        let ldm = self.ldm as i64;
        let (shape, stride) = match k {
            1 => (IntTuple::int(groups), IntTuple::int(ldm)),
            _ => (tri!(IntTuple::flat(&[k, groups])), tri!(IntTuple::flat(&[1, ldm]))),
        };
        let modes = [tri!(Layout::new(&shape, &stride)), tri!(Layout::strided(contiguous, k))];
        Layout::from_modes(&self.order.arrange(modes))
    }

    #[inline]
    const fn narrow(
        &self,
        value: u128,
        quantity: &'static str,
        at: [usize; 2],
    ) -> Result<usize, MatrixError> {
        if value > isize::MAX as u128 {
            Err(self.overflow(quantity, at))
        } else {
            Ok(value as usize)
        }
    }

    const fn overflow(&self, quantity: &'static str, at: [usize; 2]) -> MatrixError {
        MatrixError::Overflow { quantity, at, interleave: self.interleave.get() }
    }
}

impl Default for GeneralMatrix {
    fn default() -> Self {
        Self { order: MatrixOrder::ColumnMajor, ldm: 0, interleave: NonZeroUsize::MIN }
    }
}
