//! Layouts as matrices over the field of two elements, as Triton's linear layouts are.

use std::vec::Vec;

use layout_core::analysis::Subject;

use crate::{Error, ErrorKind, IntTuple, Layout, LinearLayout, Map};

/// The columns of the bit matrix of `layout`: column `j` is the offset of the 1-D coordinate 2^j,
/// and its bit `i` is row `i`.
///
/// # Laws
/// The offset of a 1-D coordinate is the XOR of the columns of its set bits.
///
/// ```
/// use layout_dsl::analysis::{from_f2_matrix, to_f2_matrix};
///
/// let layout = "Sw<2,0,2> o (4,4):(4,1)".parse()?;
/// let columns = to_f2_matrix(&layout)?;
/// assert_eq!(columns, [0b0101, 0b1010, 0b0001, 0b0010]);
/// assert_eq!(from_f2_matrix(&columns, &[4, 4].into())?, layout);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
///
/// # Errors
/// If no matrix obeys the law: an extent is no power of two, the strides carry when they are added,
/// or the first offset is not 0. Also on negative or coordinate strides.
#[inline]
pub fn to_f2_matrix(layout: &Layout) -> Result<Vec<u64>, Error> {
    Ok(LinearLayout::of_indices(Subject(&"to_f2_matrix", &Map::new(layout)))?.columns().into())
}

/// The layout of `shape` whose [bit matrix](to_f2_matrix) has these columns, with the swizzle of the
/// fewest bits if it needs one. A leaf of the shape is split where its bits do not share a stride.
///
/// # Errors
/// If there is none, or the shape is not one of powers of two with a bit for each column.
#[inline]
pub fn from_f2_matrix(columns: &[u64], shape: &IntTuple) -> Result<Layout, Error> {
    let subject = Subject(&"from_f2_matrix", &Map::new(&Layout::column_major(shape)?));
    let map = Map::from_columns(columns, shape).map_err(|error| subject.refuse(error.kind()))?;
    map.as_layout().copied().ok_or_else(|| subject.refuse(ErrorKind::NoLayoutForMatrix))
}
