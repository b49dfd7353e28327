//! Coordinates with free positions, for slicing.

use crate::text::Text;
use crate::tree::{Shown, Side, Slot, Tree};
use crate::{Error, IntTuple};

/// A coordinate in which `_` leaves a mode free, such as `(_,(2,_))`.
///
/// ```
/// # use layout_core::Coord;
/// assert_eq!(Coord::flat(&[None, Some(2)])?.to_string(), "(_,2)");
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord(pub(crate) Tree);

impl Coord {
    /// `_`.
    pub const FREE: Self = Self(Tree::of(Slot::FREE));

    /// A bare integer.
    pub const fn int(index: i64) -> Self {
        Self(IntTuple::int(index).0)
    }

    /// A tuple with `_` for each `None`.
    ///
    /// # Errors
    /// Past the [`limits`](crate::limits).
    pub const fn flat(entries: &[Option<i64>]) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.open();
        each!(i in 0, entries.len() => {
            tree.push(if let Some(index) = entries[i] { Slot::new(index, 0) } else { Slot::FREE });
        });
        tree.close();
        Ok(Self(tri!(tree.finish())))
    }

    /// A tuple of coordinates.
    ///
    /// # Errors
    /// Past the [`limits`](crate::limits), or if a mode is the empty tuple.
    pub const fn nested(modes: &[Self]) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.open();
        each!(i in 0, modes.len() => { tree.push_part(modes[i].0.root()) });
        tree.close();
        Ok(Self(tri!(tree.finish())))
    }

    /// `tuple`, with nothing free.
    pub const fn fixed(tuple: &IntTuple) -> Self {
        Self(tuple.0)
    }

    /// The deepest nesting, which is 0 for a bare integer or `_`.
    pub const fn depth(&self) -> usize {
        self.0.root().depth()
    }

    /// The entries, whatever the nesting, with `None` for each `_`.
    pub fn leaves(&self) -> impl DoubleEndedIterator<Item = Option<i64>> + ExactSizeIterator {
        self.0.as_slice().iter().map(|slot| (!slot.is_free()).then_some(slot.extent))
    }

    pub(crate) const fn shown(&self) -> Shown<'_> {
        Shown::Tuple(self.0.root())
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        self.0.root().write(Side::Tuple, None, text);
    }
}

crate::display_by_write!(Coord, Debug);

impl From<IntTuple> for Coord {
    fn from(tuple: IntTuple) -> Self {
        Self::fixed(&tuple)
    }
}
