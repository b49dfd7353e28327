//! The matrix layouts whose order and interleave are in their types.

use core::num::NonZeroUsize;

use layout_core::tri;

use super::{GeneralMatrix, MatrixError, MatrixOrder};
use crate::Layout;
use crate::twins::twins;

/// Rows `ldm` apart.
///
/// ```
/// # use layout_dsl::matrix::RowMajor;
/// assert_eq!(RowMajor::new(10).to_layout([4, 8])?.to_string(), "(4,8):(10,1)");
/// # Ok::<(), layout_dsl::matrix::MatrixError>(())
/// ```
pub type RowMajor = RowMajorInterleaved<1>;

/// Columns `ldm` apart.
///
/// ```
/// # use layout_dsl::matrix::ColumnMajor;
/// assert_eq!(ColumnMajor::packed([4, 8])?.to_layout([4, 8])?.to_string(), "(4,8):(1,4)");
/// # Ok::<(), layout_dsl::matrix::MatrixError>(())
/// ```
pub type ColumnMajor = ColumnMajorInterleaved<1>;

macro_rules! fixed_order {
    ($(#[$doc:meta])* $name:ident, $order:ident) => {
        $(#[$doc])*
        ///
        /// The default has `ldm` 0. An interleave of 0 does not compile.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<const INTERLEAVE: usize> {
            ldm: usize,
        }

        impl<const INTERLEAVE: usize> $name<INTERLEAVE> {
            /// The number of entries in a coordinate.
            pub const RANK: usize = 2;

            /// The number of run-time strides: `ldm` alone.
            pub const STRIDE_RANK: usize = 1;

            const GROUP: NonZeroUsize = match NonZeroUsize::new(INTERLEAVE) {
                Some(interleave) => interleave,
                None => MatrixError::ZeroInterleave.panic(),
            };

            /// The layout whose groups are `ldm` apart.
            pub const fn new(ldm: usize) -> Self {
                let _ = Self::GROUP;
                Self { ldm }
            }

            /// The layout with the smallest `ldm` for a matrix of `[rows, columns]`.
            ///
            /// # Errors
            /// On overflow.
            pub const fn packed(extent: [usize; 2]) -> Result<Self, MatrixError> {
                let general = GeneralMatrix::packed(extent, MatrixOrder::$order, INTERLEAVE);
                Ok(Self::new(tri!(general).ldm))
            }

            /// `ldm`.
            pub const fn stride(&self) -> usize {
                self.ldm
            }

            /// `ldm`, to change.
            pub const fn stride_mut(&mut self) -> &mut usize {
                &mut self.ldm
            }

            /// The same map with its order and interleave as values.
            pub const fn to_general(self) -> GeneralMatrix {
                GeneralMatrix { order: MatrixOrder::$order, ldm: self.ldm, interleave: Self::GROUP }
            }

            twins! {
                /// As [`GeneralMatrix::at`], and it panics where that does.
                at / try_at(&self, coordinate: [usize; 2]) -> Result<usize, MatrixError> {
                    self.to_general().try_at(coordinate)
                }

                /// As [`GeneralMatrix::inverse`], and it panics where that does.
                inverse / try_inverse(&self, offset: usize) -> Result<[usize; 2], MatrixError> {
                    self.to_general().try_inverse(offset)
                }

                /// As [`GeneralMatrix::capacity`], and it panics where that does.
                capacity / try_capacity(&self, extent: [usize; 2]) -> Result<usize, MatrixError> {
                    self.to_general().try_capacity(extent)
                }
            }

            /// See [`GeneralMatrix::to_layout`].
            ///
            /// # Errors
            /// The same.
            pub const fn to_layout(&self, extent: [usize; 2]) -> Result<Layout, MatrixError> {
                self.to_general().to_layout(extent)
            }
        }

        impl<const INTERLEAVE: usize> Default for $name<INTERLEAVE> {
            fn default() -> Self {
                Self::new(0)
            }
        }

        impl<const INTERLEAVE: usize> From<$name<INTERLEAVE>> for GeneralMatrix {
            fn from(matrix: $name<INTERLEAVE>) -> Self {
                matrix.to_general()
            }
        }
    };
}

fixed_order! {
    /// Groups of `INTERLEAVE` rows, `ldm` apart. Within a group, a column's elements are adjacent.
    RowMajorInterleaved, RowMajor
}

fixed_order! {
    /// Groups of `INTERLEAVE` columns, `ldm` apart. Within a group, a row's elements are adjacent.
    ColumnMajorInterleaved, ColumnMajor
}
