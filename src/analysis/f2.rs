//! Layouts as matrices over the field of two elements, as Triton's linear layouts are.

use std::vec::Vec;

use layout_core::analysis::Subject;

use crate::{Error, ErrorKind, IntTuple, Layout, Map, Swizzle};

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
    let subject = Subject(&"to_f2_matrix", &Map::new(layout));
    subject.offset_range()?;
    require_whole_bits(subject)?;
    let (offset, mut columns, mut taken) = (layout.signed_at_index(0), Vec::new(), 0);
    if offset != 0 {
        return Err(subject.refuse(ErrorKind::NonzeroOrigin { offset }));
    }
    for leaf in layout.leaves() {
        for step in (0..leaf.extent.ilog2()).map(|bit| leaf.stride << bit) {
            if step < 0 {
                return Err(subject.refuse(ErrorKind::NegativeStride { stride: leaf.stride }));
            }
            if step & taken != 0 {
                return Err(
                    subject.refuse(ErrorKind::NotLinear { bit: columns.len() as u32, step })
                );
            }
            taken |= step;
            columns.push(layout.signed_at_index(1 << columns.len()) as u64);
        }
    }
    Ok(columns)
}

/// The layout of `shape` whose [bit matrix](to_f2_matrix) has these columns, with the swizzle of the
/// fewest bits if it needs one. A leaf of the shape is split where its bits do not share a stride.
///
/// # Errors
/// If there is none, or the shape is not one of powers of two with a bit for each column.
#[inline]
pub fn from_f2_matrix(columns: &[u64], shape: &IntTuple) -> Result<Layout, Error> {
    let compact = Layout::column_major(shape)?;
    let subject = Subject(&"from_f2_matrix", &Map::new(&compact));
    require_whole_bits(subject)?;
    let expected = compact.leaves().map(|leaf| leaf.extent.ilog2() as usize).sum();
    if columns.len() != expected {
        return Err(subject.refuse(ErrorKind::ColumnCount { found: columns.len(), expected }));
    }
    let all = columns.iter().fold(0, |all, column| all | column);
    let rows = i64::try_from(all).map_err(|_| subject.refuse(ErrorKind::IntegerRange))?;
    // A swizzle is its own inverse, so the right one leaves strides that share no bit.
    let strides =
        |swizzle: Swizzle| columns.iter().map(move |&column| swizzle.apply(column as i64));
    let carry_free = |swizzle: &Swizzle| {
        strides(*swizzle)
            .try_fold(0, |taken, step| (taken & step == 0).then_some(taken | step))
            .is_some()
    };
    let found = swizzles(i64::BITS - rows.leading_zeros()).find(carry_free);
    let swizzle = found.ok_or_else(|| subject.refuse(ErrorKind::NoLayoutForMatrix))?;

    let mut bits = Layout::strided(1, 0)?;
    for stride in strides(swizzle) {
        bits = bits.append(&Layout::strided(2, stride)?)?.coalesce();
    }
    let plain = bits.composition(&compact)?;
    if swizzle.bits() == 0 { Ok(plain) } else { plain.swizzled(swizzle, 0) }
}

/// Every swizzle within so many `rows`, by rising number of bits.
#[inline]
fn swizzles(rows: u32) -> impl Iterator<Item = Swizzle> {
    let placed = move |bits: u32| {
        (0..=rows - 2 * bits).flat_map(move |base| {
            let shifts = (bits as i32..=(rows - bits - base) as i32).flat_map(|far| [far, -far]);
            shifts.filter_map(move |shift| Swizzle::new(bits, base, shift).ok())
        })
    };
    core::iter::once(Swizzle::IDENTITY).chain((1..=rows / 2).flat_map(placed))
}

#[inline]
fn require_whole_bits(subject: Subject<'_>) -> Result<(), Error> {
    match subject.1.innermost().leaves().find(|leaf| leaf.extent.count_ones() != 1) {
        Some(leaf) => Err(subject.refuse(ErrorKind::NotPowerOfTwo { extent: leaf.extent })),
        None => Ok(()),
    }
}
