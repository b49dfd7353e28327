//! A layout's leaves as plain arrays, which vanish into registers where their number is a constant.

use crate::Layout;
use crate::analysis::collision_within;
use crate::limits::MAX_LEAVES;
use crate::tree::Slot;

/// The extents and strides of a layout, whatever its nesting and swizzle.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the type's text explains its fields")]
pub struct Strides {
    pub len: usize,
    pub extent: [i64; MAX_LEAVES],
    pub stride: [i64; MAX_LEAVES],
    /// A bit for each stride that may be negative. As a constant, it spares the tests of the others.
    pub signed: u64,
}

impl Strides {
    pub(super) const NONE: Self =
        Self { len: 0, extent: [1; MAX_LEAVES], stride: [0; MAX_LEAVES], signed: u64::MAX };

    /// Those of `layout`.
    pub const fn of(layout: &Layout) -> Self {
        let mut strides = Self { len: layout.tree.len, ..Self::NONE };
        each!(i in 0, strides.len => {
            (strides.extent[i], strides.stride[i]) = (layout.tree.slots[i].extent, layout.tree.slots[i].stride);
        });
        strides
    }

    #[inline(always)]
    const fn is_negative(&self, leaf: usize) -> bool {
        self.signed >> leaf & 1 == 1 && self.stride[leaf] < 0
    }

    #[inline(always)]
    const fn magnitude(&self, leaf: usize) -> i64 {
        // Only a leaf of extent 1 can have `i64::MIN`, and takes no step.
        if self.is_negative(leaf) { self.stride[leaf].wrapping_neg() } else { self.stride[leaf] }
    }

    /// The lowest sum and the highest, of a layout that is not empty.
    #[inline(always)]
    pub const fn range(&self) -> (i64, i64) {
        let (mut lowest, mut highest) = (0, 0);
        each!(i in 0, self.len => {
            let reach = (self.extent[i] - 1) * self.stride[i];
            *if self.is_negative(i) { &mut lowest } else { &mut highest } += reach;
        });
        (lowest, highest)
    }

    /// Whether each stride clears all that the smaller ones reach, as nearly every layout's do. No
    /// two coordinates then have one sum. It needs no sorting, and so no memory.
    #[inline(always)]
    pub const fn are_spread(&self) -> bool {
        let mut spread = true;
        each!(i in 0, self.len => {
            let (own, mut below) = (self.magnitude(i), 0);
            each!(j in 0, self.len => {
                let other = self.magnitude(j);
                below += if j != i && other <= own { (self.extent[j] - 1) * other } else { 0 };
            });
            spread &= self.extent[i] == 1 || own > below;
        });
        spread
    }

    /// [`collision_within`] for these leaves.
    ///
    /// # Errors
    /// The same.
    pub const fn collision(&self, tries: usize) -> Result<Option<(i64, i64)>, crate::Error> {
        let mut layout = Layout::EMPTY;
        each!(i in 0, self.len => { layout.tree.push(Slot::new(self.extent[i], self.stride[i])) });
        collision_within(&layout, tries)
    }
}
