//! Conversions between the forms of a coordinate, and their orders.

use core::cmp::Ordering;

use super::IntTuple;
use crate::Error;
use crate::base::error::Blame;
use crate::limits::MAX_LEAVES;
use crate::tree::{Part, Slot, Tree};

/// One entry for each leaf of a shape.
pub(crate) type Digits = [i64; MAX_LEAVES];

impl Part<'_> {
    /// Splits the 1-D coordinate `index` over these leaves. The last takes what is left.
    pub(crate) const fn split_index(self, mut index: i64, digits: &mut Digits) {
        each!(i in self.start, self.end => {
            if i + 1 == self.end {
                digits[i] = index;
            } else {
                digits[i] = index % self.slots[i].extent;
                index /= self.slots[i].extent;
            }
        });
    }

    /// Splits each integer of `coordinate` over the leaves in its place. `_` counts as 0.
    pub(crate) const fn split_coordinate(self, coordinate: &Tree) -> Result<Digits, Error> {
        let matches = match coordinate.root().match_leaves(self) {
            Ok(matches) => matches,
            Err(error) => return Err(error.blame(Blame::Operand(0))),
        };
        let mut digits = [0; MAX_LEAVES];
        each!(i in 0, coordinate.len => {
            if coordinate.slots[i].basis.is_coordinate() {
                refuse!(CoordinateStride, Blame::Operand(0));
            }
            matches[i].split_index(coordinate.slots[i].extent, &mut digits);
        });
        Ok(digits)
    }
}

impl IntTuple {
    /// This coordinate with one integer for each leaf of `shape`. Past the end of a mode, its last
    /// leaf extends.
    ///
    /// # Laws
    /// [`crd2flat`](Self::crd2flat) undoes it.
    ///
    /// ```
    /// # use layout_core::IntTuple;
    /// let shape = IntTuple::from([4, 8]);
    /// assert_eq!(IntTuple::int(14).idx2crd(&shape)?, IntTuple::from([2, 3]));
    /// assert_eq!(IntTuple::from([2, 3]).crd2flat(&shape)?, 14);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the coordinate has a tuple of the wrong length, or one where the shape has an integer.
    pub const fn idx2crd(&self, shape: &Self) -> Result<Self, Error> {
        during!("idx2crd"(self.shown(), shape.shown()), self.natural(shape))
    }

    const fn natural(&self, shape: &Self) -> Result<Self, Error> {
        tri!(shape.require_shape(1));
        let (digits, mut tree) = (tri!(shape.0.root().split_coordinate(&self.0)), shape.0);
        each!(i in 0, tree.len => { tree.slots[i].extent = digits[i] });
        Ok(Self(tree))
    }

    /// The 1-D form of this coordinate of `shape`.
    ///
    /// # Errors
    /// As for [`idx2crd`](Self::idx2crd).
    pub const fn crd2flat(&self, shape: &Self) -> Result<i64, Error> {
        during!("crd2flat"(self.shown(), shape.shown()), self.flat_index(shape))
    }

    const fn flat_index(&self, shape: &Self) -> Result<i64, Error> {
        tri!(self.natural(shape)).inner_product(&tri!(shape.prefix_product(1)))
    }

    /// This coordinate of `source`, as the coordinate of `target` with the same 1-D form. Where both
    /// shapes have tuples of one length, it goes mode by mode.
    ///
    /// # Errors
    /// As for [`idx2crd`](Self::idx2crd).
    pub const fn crd2crd(&self, target: &Self, source: &Self) -> Result<Self, Error> {
        during!("crd2crd"(self.shown(), target.shown(), source.shown()), self.moved(target, source))
    }

    const fn moved(&self, target: &Self, source: &Self) -> Result<Self, Error> {
        let (natural, rank) = (tri!(self.natural(source)), target.rank());
        if source.0.root().is_leaf() || target.0.root().is_leaf() || source.rank() != rank {
            return Self(Tree::of(Slot::new(tri!(natural.flat_index(source)), 0))).natural(target);
        }
        let mut tree = Tree::EMPTY;
        tree.open();
        each!(i in 0, rank => {
            let mode = tri!(natural.mode(i)).moved(&tri!(target.mode(i)), &tri!(source.mode(i)));
            tree.push_part(tri!(mode).0.root());
        });
        tree.close();
        Ok(Self(tree))
    }

    /// Whether each integer is below its counterpart: the bounds test of a coordinate.
    ///
    /// # Errors
    /// Unless the tuples are congruent.
    pub const fn elem_less(&self, bounds: &Self) -> Result<bool, Error> {
        tri!(during!("elem_less"(self.shown(), bounds.shown()), self.require_congruent(bounds)));
        each!(i in 0, self.0.len => {
            if self.0.slots[i].extent >= bounds.0.slots[i].extent {
                return Ok(false);
            }
        });
        Ok(true)
    }

    /// The order of the integers read from the left.
    pub fn lex_cmp(&self, other: &Self) -> Ordering {
        self.leaves().cmp(other.leaves())
    }

    /// The order of the integers read from the right, which for coordinates of one shape is the
    /// order of their 1-D forms.
    pub fn colex_cmp(&self, other: &Self) -> Ordering {
        self.leaves().rev().cmp(other.leaves().rev())
    }
}
