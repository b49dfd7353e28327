//! Contiguous runs and alignment: what can move as one vector.

use super::coalesce::Skip;
use super::composition::Walk;
use crate::base::checked::gcd;
use crate::base::error::Blame;
use crate::layout::to_usize;
use crate::tree::{Shown, Slot, Tree};
use crate::{Error, IntTuple, Layout, Tiler};

impl Layout {
    /// The coordinates at which both layouts give the offsets 0, 1, 2 and so on. Under a swizzle
    /// the run ends where the swizzle's own runs do.
    ///
    /// # Laws
    /// With `r = a.max_common_layout(&b)?`: `a(r(i)) = b(r(i)) = i` for each `i < r.size()`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let (a, b): (Layout, Layout) = ("(4,6):(12,1)".parse()?, "(4,6):(6,1)".parse()?);
    /// assert_eq!(a.max_common_layout(&b)?.to_string(), "6:4");
    /// assert_eq!(a.max_common_vector(&b)?, 6);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `self` does not compose with the right inverse of `other`, or the run would leave `self`.
    pub const fn max_common_layout(&self, other: &Self) -> Result<Self, Error> {
        during!("max_common_layout"(self.shown(), other.shown()), self.common_run(other))
    }

    /// The size of [`max_common_layout`](Self::max_common_layout): how many elements can be copied
    /// at once.
    ///
    /// # Errors
    /// As for [`max_common_layout`](Self::max_common_layout).
    pub const fn max_common_vector(&self, other: &Self) -> Result<usize, Error> {
        Ok(tri!(during!("max_common_vector"(self.shown(), other.shown()), self.common_run(other)))
            .size())
    }

    const fn common_run(&self, other: &Self) -> Result<Self, Error> {
        tri!(self.tree.root().require_offsets());
        let inverse = tri!(other.unswizzled().plain_right_inverse());
        let (mut walked, mut flat) = (Tree::EMPTY, Tree::EMPTY);
        tri!(Walk::new(0).run(
            &mut walked,
            self.tree.root(),
            inverse.tree.root(),
            crate::tree::Symbols::NONE
        ));
        flat.push_coalesced(walked.root(), Skip::Units);
        let mut length =
            if flat.len > 0 && flat.slots[0].stride == 1 { flat.slots[0].extent } else { 1 };
        length = tri!(self.within_swizzle(tri!(other.within_swizzle(length, 1)), 0));
        if length == 1 {
            return Self::strided(1, 0);
        }
        let run = tri!(inverse.composition(&tri!(Self::strided(length, 1))));
        tri!(self.unswizzled().composition(&run));
        let (reach, size) = (tri!(run.tree.root().span()), tri!(self.tree.root().size()));
        if reach > size {
            refuse!(VectorOutside { length, reach, size });
        }
        Ok(run)
    }

    /// The part of a run from offset 0 that the swizzle keeps whole wherever it is repeated.
    const fn within_swizzle(&self, length: i64, operand: u8) -> Result<i64, Error> {
        if self.swizzle_offset() != 0 {
            refuse!(Swizzled, Blame::Operand(operand));
        }
        let swizzle = self.element_swizzle();
        Ok(if swizzle.bits() == 0 { length } else { gcd(length, 1 << swizzle.base()) })
    }

    /// The largest `n` for which the offsets form whole runs of `n` that start at multiples of `n`,
    /// as far as the strides show it.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// assert_eq!("(8,4):(1,12)".parse::<Layout>()?.max_alignment()?, 4);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides.
    pub const fn max_alignment(&self) -> Result<usize, Error> {
        tri!(during!("max_alignment"(self.shown()), self.tree.root().require_offsets()));
        let (order, mut run, mut others) =
            (self.tree.order_by_stride(), 1, self.swizzle_offset().abs());
        each!(step in 0, self.tree.len => {
            let slot = &self.tree.slots[order[step]];
            if slot.stride == run {
                run *= slot.extent;
            } else if slot.moves() {
                others = gcd(others, slot.stride.abs());
            }
        });
        let swizzle = self.element_swizzle();
        to_usize(gcd(gcd(run, others), if swizzle.bits() == 0 { 0 } else { 1 << swizzle.base() }))
    }

    /// The 1-D coordinates of `count` elements of `shape`, taking from each leaf in turn the largest
    /// factor that it shares with what is left of `count`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// assert_eq!(Layout::domain_distribute(&[6, 4].into(), 8)?.to_string(), "(2,4):(1,6)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `count` or an extent is below 1.
    pub const fn domain_distribute(shape: &IntTuple, count: i64) -> Result<Self, Error> {
        let (compact, mut rest, mut tree) = (tri!(Self::column_major(shape)), count, Tree::EMPTY);
        if count < 1 {
            let error = Error::new(crate::ErrorKind::NotPositive { value: count });
            return during!("domain_distribute"(shape.shown(), Shown::Int(count)), Err(error));
        }
        each!(i in 0, compact.tree.len => {
            let Slot { extent, stride, .. } = compact.tree.slots[i];
            let shared = gcd(extent, rest);
            if shared > 1 {
                tree.push_merged(0, Slot::new(shared, stride));
            }
            rest /= shared;
        });
        tree.end_list(0);
        Self::from_tree(&tree, None)
    }
}

impl IntTuple {
    /// Whether `tiler` divides this shape into tiles of which none overhangs.
    pub const fn evenly_divides(&self, tiler: &Tiler) -> bool {
        let Ok(layout) = Layout::column_major(self) else { return false };
        matches!(layout.logical_divide_by(tiler), Ok(tiles) if tiles.size() == layout.size())
    }
}
