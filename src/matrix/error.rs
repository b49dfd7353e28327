//! Why an operation on a matrix layout was refused.

use layout_core::text::Text;
use layout_core::wording;

/// Why an operation on a matrix layout was refused, with the numbers that clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum MatrixError {
    /// An interleave of 0.
    ZeroInterleave,
    /// The coordinate of `offset` under an `ldm` of 0.
    ZeroLdm { offset: usize },
    /// The layout of a matrix with no `rows` or no `columns`.
    Empty { rows: usize, columns: usize },
    /// The layout of a matrix whose elements overlap, because `ldm` is below the `needed` one.
    Overlap { rows: usize, columns: usize, ldm: usize, needed: usize },
    /// The `quantity` for this coordinate or extent, `at`, is past `isize::MAX`.
    Overflow { quantity: &'static str, at: [usize; 2], interleave: usize },
    /// The coordinate of `offset` is past `isize::MAX`.
    InverseOverflow { offset: usize, ldm: usize, interleave: usize },
}

impl MatrixError {
    const fn write(&self, text: &mut Text) {
        wording! { text, *self;
            ZeroInterleave => "cannot make a matrix layout with an interleave of 0: the least is 1";
            ZeroLdm { offset } =>
                "cannot find the coordinate of offset {offset}: ldm is 0, and must be at least 1";
            Empty { rows, columns } =>
                "cannot make the layout of a {rows} x {columns} matrix: an extent must be at least \
                 1";
            Overlap { rows, columns, ldm, needed } =>
                "cannot make the layout of a {rows} x {columns} matrix: its elements overlap with \
                 ldm {ldm}, which must be at least {needed}";
            Overflow { quantity, at: [row, column], interleave } =>
                "cannot give the {quantity} for ({},{}) with interleave {interleave}: it is past \
                 {}", row, column, isize::MAX;
            InverseOverflow { offset, ldm, interleave } =>
                "cannot find the coordinate of offset {offset} with ldm {ldm} and interleave \
                 {interleave}: it is past {}", isize::MAX;
        }
    }
}

layout_core::error_by_write!(MatrixError);
