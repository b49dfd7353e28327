//! Why an operation on a matrix layout was refused.

use layout_core::{causes, say};

causes! {
    /// Why an operation on a matrix layout was refused, with the numbers that clash.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum MatrixError, const fn write(text) {
        ZeroInterleave => "cannot make a matrix layout with an interleave of 0: the least is 1";
        ZeroLdm { offset: usize } =>
            "cannot find the coordinate of offset {offset}: ldm is 0, and must be at least 1";
        Empty { rows: usize, columns: usize } =>
            "cannot make the layout of a {rows} x {columns} matrix: an extent must be at least 1";
        Overlap { rows: usize, columns: usize, ldm: usize, needed: usize } =>
            "cannot make the layout of a {rows} x {columns} matrix: its elements overlap with ldm \
             {ldm}, which must be at least {needed}";
        /// The `quantity` for this coordinate or extent, `at`, is past `isize::MAX`.
        Overflow { quantity: &'static str, at: [usize; 2], interleave: usize } => {
            say!(text, "cannot give the {} for ({},{})", quantity, at[0], at[1]);
            say!(text, " with interleave {}: it is past {}", interleave, isize::MAX);
        };
        /// The coordinate of `offset` is past `isize::MAX`.
        InverseOverflow { offset: usize, ldm: usize, interleave: usize } =>
            "cannot find the coordinate of offset {offset} with ldm {ldm} and interleave \
             {interleave}: it is past {}", isize::MAX;
    }
}

layout_core::error_by_write!(MatrixError);
