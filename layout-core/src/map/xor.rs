//! Strides that are combined by XOR, as PyCuTe's `F2` strides are.

use super::{Chain, Map};
use crate::limits::{MAX_LEAVES, MAX_LINEAR_BITS};
use crate::{Error, IntTuple, Layout, Swizzle};

impl Layout {
    /// The function in which each bit of a leaf's coordinate moves the stride by so many bits, and
    /// all of those are combined by XOR: `xor(L)` in the notation.
    ///
    /// # Laws
    /// It [is a layout](Map::as_layout) if any plain or swizzled one is that function.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let strides: Layout = "(16,16):(1,17)".parse()?;
    /// assert_eq!(strides.xor()?.to_string(), "Sw<4,0,4> o 0 o (16,16):(1,16)");
    /// assert!(Layout::strided(4, 3)?.xor()?.offsets()?.eq([0, 3, 6, 5]));
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an extent is no power of two, or on a swizzle, a negative stride or a coordinate stride.
    pub const fn xor(&self) -> Result<Map, Error> {
        during!("xor"(self.shown()), self.by_columns())
    }

    const fn by_columns(&self) -> Result<Map, Error> {
        tri!(self.require_plain(0));
        tri!(self.tree.root().require_offsets());
        let (mut columns, mut len) = ([0; MAX_LINEAR_BITS], 0);
        each!(i in 0, self.tree.len => {
            let (extent, stride) = (self.tree.slots[i].extent, self.tree.slots[i].stride);
            if stride < 0 && extent > 1 {
                refuse!(NegativeStride { stride });
            }
            each!(bit in 0, extent.ilog2() as usize => { (columns[len], len) = ((stride as u64) << bit, len + 1) });
        });
        Map::from_columns(columns.split_at(len).0, &self.shape())
    }
}

impl Map {
    /// The map of this `shape` whose value is the XOR of a column for each set bit of the 1-D
    /// coordinate. Leaves are split where their bits do not share a stride.
    ///
    /// # Errors
    /// Unless the shape has powers of two, with a bit for each column.
    #[doc(hidden)]
    pub const fn from_columns(columns: &[u64], shape: &IntTuple) -> Result<Self, Error> {
        let (compact, mut all) = (tri!(Layout::column_major(shape)), 0);
        each!(i in 0, shape.0.len => {
            if shape.0.slots[i].extent.count_ones() != 1 {
                refuse!(NotPowerOfTwo { extent: shape.0.slots[i].extent });
            }
        });
        if columns.len() != compact.size.ilog2() as usize {
            refuse!(ColumnCount { found: columns.len(), expected: compact.size.ilog2() as usize });
        }
        each!(i in 0, columns.len() => { all |= columns[i] });
        if all > i64::MAX as u64 {
            refuse!(IntegerRange);
        }
        let found = untangling(columns, u64::BITS - all.leading_zeros());
        let swizzle = if let Some(swizzle) = found { swizzle } else { Swizzle::IDENTITY };
        let (mut extents, mut strides, mut len) = ([1_i64; MAX_LEAVES], [0; MAX_LEAVES], 0);
        each!(i in 0, columns.len() => {
            let step = swizzle.apply(columns[i] as i64);
            if len == 0 || step as i128 != strides[len - 1] as i128 * extents[len - 1] as i128 {
                if len == MAX_LEAVES {
                    refuse!(TooManyLeaves);
                }
                (strides[len], len) = (step, len + 1);
            }
            extents[len - 1] *= 2;
        });
        let len = if len == 0 { 1 } else { len };
        let runs = tri!(Layout::flat(extents.split_at(len).0, strides.split_at(len).0));
        let strides = tri!(runs.composition(&compact));
        match found {
            Some(Swizzle::IDENTITY) => Ok(Self::new(&strides)),
            Some(swizzle) => Ok(Self::new(&tri!(strides.swizzled(swizzle, 0)))),
            None => Self::new(&tri!(Layout::column_major(&strides.shape()))).under_xor(&strides, 0),
        }
    }

    /// `xor(strides) o offset o self`.
    pub(crate) const fn under_xor(&self, strides: &Layout, offset: i64) -> Result<Self, Error> {
        let mut chain: Chain = self.chain();
        let (start, end) = tri!(chain.keep_leaves_of(strides));
        tri!(chain.push(offset, super::Link::Xor { start, end }));
        Self::from_chain(&self.innermost, &chain)
    }
}

/// The swizzle of the fewest bits, within so many `rows`, under which no two columns share a bit, so
/// that XOR and addition agree. A swizzle is its own inverse.
const fn untangling(columns: &[u64], rows: u32) -> Option<Swizzle> {
    let mut swizzles = Swizzles::within(rows);
    while let Some(swizzle) = swizzles.next() {
        if are_apart(columns, swizzle) {
            return Some(swizzle);
        }
    }
    None
}

/// The identity and then every swizzle within so many bits, the fewest bits first.
pub(super) struct Swizzles {
    rows: u32,
    bits: u32,
    base: u32,
    /// Twice the distance, plus 1 for a negative shift.
    shift: u32,
}

impl Swizzles {
    pub(super) const fn within(rows: u32) -> Self {
        Self { rows: if rows > 62 { 62 } else { rows }, bits: 0, base: 0, shift: 0 }
    }

    pub(super) const fn next(&mut self) -> Option<Swizzle> {
        let Self { rows, bits, base, shift } = *self;
        if 2 * bits > rows {
            return None;
        }
        (self.bits, self.base, self.shift) = match shift + 1 {
            next if bits > 0 && base + bits + next / 2 <= rows => (bits, base, next),
            _ if bits > 0 && base + 2 * bits < rows => (bits, base + 1, 2 * bits),
            _ => (bits + 1, 0, 2 * bits + 2),
        };
        Some(unwrap!(Swizzle::new(
            bits,
            base,
            (shift / 2) as i32 * if shift % 2 == 0 { 1 } else { -1 }
        )))
    }
}

const fn are_apart(columns: &[u64], swizzle: Swizzle) -> bool {
    let mut taken = 0;
    each!(i in 0, columns.len() => {
        let step = swizzle.apply(columns[i] as i64);
        if step & taken != 0 {
            return false;
        }
        taken |= step;
    });
    true
}
