//! Why an operation on a matrix layout was refused.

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
    /// Panics with this error's text. In a constant, that is a compile error with the numbers in it.
    #[cold]
    #[track_caller]
    pub const fn panic(&self) -> ! {
        let mut text = Text::new();
        self.write(&mut text);
        text.panic()
    }

    const fn write(&self, text: &mut Text) {
        const LIMIT: usize = isize::MAX as usize;
        let (template, numbers): (&str, &[usize]) = match *self {
            Self::ZeroInterleave => {
                ("cannot make a matrix layout with an interleave of 0: the least is 1", &[])
            }
            Self::ZeroLdm { offset } => (
                "cannot find the coordinate of offset {}: ldm is 0, and must be at least 1",
                &[offset],
            ),
            Self::Empty { rows, columns } => (
                "cannot make the layout of a {} x {} matrix: an extent must be at least 1",
                &[rows, columns],
            ),
            Self::Overlap { rows, columns, ldm, needed } => (
                "cannot make the layout of a {} x {} matrix: its elements overlap with ldm {}, \
                 which must be at least {}",
                &[rows, columns, ldm, needed],
            ),
            Self::Overflow { quantity, at: [row, column], interleave } => {
                text.push("cannot give the ");
                text.push(quantity);
                (
                    " for ({},{}) with interleave {}: it is past {}",
                    &[row, column, interleave, LIMIT],
                )
            }
            Self::InverseOverflow { offset, ldm, interleave } => (
                "cannot find the coordinate of offset {} with ldm {} and interleave {}: it is past {}",
                &[offset, ldm, interleave, LIMIT],
            ),
        };
        text.format_unsigned(template, numbers);
    }
}

layout_core::display_by_write!(MatrixError);

impl core::error::Error for MatrixError {}
