//! What a stride counts: offsets, or one entry of a coordinate.

use crate::Error;
use crate::limits::{MAX_BASIS_DEPTH, MAX_LEAVES};
use crate::text::Text;

const LEVEL_BITS: usize = 6;
const LEVEL_MASK: u64 = (1 << LEVEL_BITS) - 1;

/// The coordinate that a stride such as `4@1@0` moves along: there, entry 1 of coordinate 0.
///
/// ```
/// # use layout_core::Layout;
/// let layout: Layout = "8:4@1@0".parse()?;
/// let basis = layout.leaf(0).unwrap().basis;
/// assert_eq!((basis.depth(), basis.index(0), basis.index(1)), (2, Some(0), Some(1)));
/// # Ok::<(), layout_core::Error>(())
/// ```
// Each level holds its index plus one, outermost lowest. It is one integer because the algebra
// compares bases in its inner loops, where the const evaluator could not afford a call.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Basis(pub(crate) u64);

impl Basis {
    /// The basis of a plain integer stride.
    pub const OFFSET: Self = Self(0);

    /// The number of `@`, which is 0 for a plain stride.
    pub const fn depth(self) -> usize {
        if self.is_coordinate() { self.0.ilog2() as usize / LEVEL_BITS + 1 } else { 0 }
    }

    /// The index at `level`, counting from the outermost.
    pub const fn index(self, level: usize) -> Option<usize> {
        if level < self.depth() {
            Some((self.0 >> (level * LEVEL_BITS) & LEVEL_MASK) as usize - 1)
        } else {
            None
        }
    }

    /// The basis with these bits, if there is one.
    pub(crate) const fn from_bits(bits: u64) -> Result<Self, Error> {
        if bits == 0 {
            return Ok(Self::OFFSET);
        }
        tri!(Self::from_bits(bits >> LEVEL_BITS)).within((bits & LEVEL_MASK) as i64 - 1)
    }

    pub(crate) const fn is_coordinate(self) -> bool {
        self.0 != 0
    }

    /// This basis as an entry of coordinate `index`: one more `@index` on the right.
    pub(crate) const fn within(self, index: i64) -> Result<Self, Error> {
        if index < 0 || index >= MAX_LEAVES as i64 || self.depth() == MAX_BASIS_DEPTH {
            refuse!(BadBasis { index });
        }
        Ok(Self(self.0 << LEVEL_BITS | (index as u64 + 1)))
    }

    /// Entry `index` of this coordinate: one more `@index` on the left.
    pub(crate) const fn entry(self, index: usize) -> Result<Self, Error> {
        if self.depth() == MAX_BASIS_DEPTH {
            refuse!(BadBasis { index: index as i64 });
        }
        Ok(Self(self.0 | (index as u64 + 1) << (self.depth() * LEVEL_BITS)))
    }

    /// This basis without its outermost `@`.
    pub(crate) const fn inner(self) -> Self {
        Self(self.0 >> LEVEL_BITS)
    }

    /// Whether `inner` is an entry of this coordinate, at any depth.
    pub(crate) const fn encloses(self, inner: Self) -> bool {
        inner.depth() > self.depth() && inner.0 & ((1 << (self.depth() * LEVEL_BITS)) - 1) == self.0
    }

    /// Whether its entry of a value is written before that of `other`.
    pub(crate) const fn precedes(self, other: Self) -> bool {
        match (self.0 & LEVEL_MASK, other.0 & LEVEL_MASK) {
            (left, right) if left == right && left != 0 => self.inner().precedes(other.inner()),
            (left, right) => left < right,
        }
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        let mut level = self.depth();
        while level > 0 {
            level -= 1;
            if let Some(index) = self.index(level) {
                say!(text, "@{}", index);
            }
        }
    }
}

crate::display_by_write!(Basis, Debug);
