//! The matrix layouts of CUTLASS: row-major, column-major and interleaved, with a leading dimension.
//!
//! Each maps `[row, column]` to an element offset. With `k` the interleave, `s` the index along the
//! strided dimension (the row of a row-major matrix) and `c` the other:
//!
//! ```text
//! offset = (s / k) * ldm + c * k + s % k
//! ```
//!
//! [`GeneralMatrix`] takes the order and the interleave at run time; the others have them in their
//! types. Everything is a `const fn` with checked arithmetic.
//!
//! ```
//! use layout_dsl::matrix::{GeneralMatrix, MatrixOrder, RowMajorInterleaved};
//! use layout_dsl::unwrap;
//!
//! const WEIGHTS: GeneralMatrix = unwrap!(GeneralMatrix::packed([8, 6], MatrixOrder::RowMajor, 4));
//! assert_eq!(WEIGHTS.at([5, 2]), 33);
//! assert_eq!(WEIGHTS.capacity([8, 6]), 48);
//! assert_eq!(WEIGHTS.to_layout([8, 6])?.to_string(), "((4,2),6):((1,24),4)");
//! assert_eq!(WEIGHTS, RowMajorInterleaved::<4>::packed([8, 6])?.into());
//! # Ok::<(), layout_dsl::matrix::MatrixError>(())
//! ```

mod error;
mod fixed;
mod general;

pub use error::MatrixError;
pub use fixed::{ColumnMajor, ColumnMajorInterleaved, RowMajor, RowMajorInterleaved};
pub use general::{GeneralMatrix, MatrixOrder};
