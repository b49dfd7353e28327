//! Fixing some coordinates and keeping the others.

use super::Layout;
use crate::tree::{Basis, Tree};
use crate::{Coord, Error, IntTuple};

impl Tree {
    /// Whether this coordinate fixes nothing but zeros.
    pub(crate) const fn is_origin(&self) -> bool {
        each!(i in 0, self.len => {
            if self.slots[i].extent != 0 {
                return false;
            }
        });
        true
    }
}

impl Layout {
    /// The tuple of the modes under each `_`. Under a swizzle the fixed part joins the swizzle's
    /// inner offset, since it does not commute with the XOR.
    ///
    /// # Laws
    /// The value at a coordinate is [`slice_offset`](Self::slice_offset) plus the slice's value at
    /// the entries under the `_`.
    ///
    /// ```
    /// # use layout_core::{Coord, Layout};
    /// let (matrix, column): (Layout, Coord) = ("(4,8):(1,4)".parse()?, "(_,2)".parse()?);
    /// assert_eq!(matrix.slice(&column)?.to_string(), "(4):(1)");
    /// assert_eq!(matrix.slice_offset(&column)?, 8);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the coordinate has a tuple of the wrong length, or one where the shape has an integer.
    pub const fn slice(&self, coordinate: &Coord) -> Result<Self, Error> {
        during!("slice"(coordinate.shown(), self.shown()), self.modes_under(coordinate, true))
    }

    /// The tuple of the modes under each integer: those that [`slice`](Self::slice) drops.
    ///
    /// # Errors
    /// As for [`slice`](Self::slice).
    pub const fn dice(&self, coordinate: &Coord) -> Result<Self, Error> {
        during!("dice"(coordinate.shown(), self.shown()), self.modes_under(coordinate, false))
    }

    const fn modes_under(&self, coordinate: &Coord, free: bool) -> Result<Self, Error> {
        let (root, entries) = (self.tree.root(), &coordinate.0);
        let digits = tri!(root.split_coordinate(entries));
        if entries.root().is_leaf() && entries.slots[0].is_free() == free {
            return Ok(*self);
        }
        let (modes, mut tree) = (tri!(entries.root().match_leaves(root)), Tree::EMPTY);
        tree.open();
        each!(i in 0, entries.len => {
            if entries.slots[i].is_free() == free {
                tree.push_part(modes[i]);
            }
        });
        tree.close();
        let mut prefix = self.prefix;
        if let (true, Some(prefix)) = (free, &mut prefix) {
            if (self.is_symbolic || entries.is_symbolic()) && !entries.is_origin() {
                refuse!(NeedsValue);
            }
            prefix.offset = add!(prefix.offset, tri!(root.component(&digits, Basis::OFFSET)));
        }
        Self::from_tree(&tree, prefix)
    }

    /// Where a [`slice`](Self::slice) starts: the value with each `_` as 0. It is 0 for a swizzled
    /// layout, whose slice carries its own start.
    ///
    /// # Errors
    /// As for [`slice`](Self::slice).
    pub const fn slice_offset(&self, coordinate: &Coord) -> Result<IntTuple, Error> {
        let offset = match self.tree.root().split_coordinate(&coordinate.0) {
            Ok(_) if self.prefix.is_some() => Ok(IntTuple::int(0)),
            Ok(digits) => self.value(&digits),
            Err(error) => Err(error),
        };
        during!("slice_offset"(coordinate.shown(), self.shown()), offset)
    }

    /// This layout with its origin moved to `coordinate`, and the offset to add to it.
    ///
    /// # Laws
    /// With one integer for each leaf in both, the value at `coordinate + c` is the offset plus the
    /// new layout's value at `c`.
    ///
    /// # Errors
    /// As for [`slice`](Self::slice).
    pub const fn domain_offset(&self, coordinate: &IntTuple) -> Result<(Self, IntTuple), Error> {
        let start = tri!(self.unswizzled().crd2idx(coordinate));
        match (self.prefix, start.as_int()) {
            (Some(mut prefix), Some(start)) => {
                prefix.offset = add!(prefix.offset, start);
                Ok((tri!(Self::from_tree(&self.tree, Some(prefix))), IntTuple::int(0)))
            }
            _ => Ok((*self, start)),
        }
    }
}
