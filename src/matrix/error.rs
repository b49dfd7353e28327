//! Why an operation on a matrix layout was refused.

use layout_core::say;
use layout_core::text::Text;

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
        match *self {
            Self::ZeroInterleave => {
                text.push("cannot make a matrix layout with an interleave of 0: the least is 1");
            }
            Self::ZeroLdm { offset } => {
                say!(text, "cannot find the coordinate of offset {}: ", offset);
                text.push("ldm is 0, and must be at least 1");
            }
            Self::Empty { rows, columns } => {
                say!(text, "cannot make the layout of a {} x {} matrix: ", rows, columns);
                text.push("an extent must be at least 1");
            }
            Self::Overlap { rows, columns, ldm, needed } => {
                say!(text, "cannot make the layout of a {} x {} matrix: ", rows, columns);
                say!(text, "its elements overlap with ldm {}, ", ldm);
                say!(text, "which must be at least {}", needed);
            }
            Self::Overflow { quantity, at: [row, column], interleave } => {
                say!(text, "cannot give the {} for ({},{}) ", quantity, row, column);
                say!(text, "with interleave {}: it is past {}", interleave, isize::MAX);
            }
            Self::InverseOverflow { offset, ldm, interleave } => {
                say!(text, "cannot find the coordinate of offset {} with ldm {} ", offset, ldm);
                say!(text, "and interleave {}: it is past {}", interleave, isize::MAX);
            }
        }
    }
}

layout_core::error_by_write!(MatrixError);
