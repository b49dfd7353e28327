//! Tilers: what a layout is composed with, divided by or multiplied by.

use crate::base::error::Blame;
use crate::text::Text;
use crate::tree::{Part, Role, Shown, Slot, Tree};
use crate::{Error, IntTuple, Layout};

/// A layout, an integer, `_`, or one tiler for each mode: `<3:4,_,<2,4:1>>`.
///
/// ```
/// # use layout_core::{Layout, Tiler};
/// let rows = Tiler::layout(&Layout::strided(3, 4)?)?;
/// assert_eq!(Tiler::by_mode(&[rows, Tiler::KEEP])?.to_string(), "<3:4,_>");
/// assert_eq!(Tiler::shape(&[128, 64].into())?.to_string(), "<128,64>");
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiler(pub(crate) Tree);

impl Tiler {
    /// `_`, which leaves a mode as it is.
    pub const KEEP: Self = Self(Tree::of(Slot::FREE));

    /// A layout, which tiles the 1-D coordinate of what it is applied to.
    ///
    /// # Errors
    /// If the layout is swizzled.
    pub const fn layout(layout: &Layout) -> Result<Self, Error> {
        if layout.swizzle().is_some() {
            refuse!(SwizzleOnRight);
        }
        Ok(Self(layout.tree))
    }

    /// Contiguous tiles of the given extents, mode by mode.
    ///
    /// # Errors
    /// If an extent is below 1.
    pub const fn shape(shape: &IntTuple) -> Result<Self, Error> {
        Self::of_tuple(&shape.0)
    }

    /// The tiler of a tuple that may hold `_`.
    pub(crate) const fn of_tuple(tuple: &Tree) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.push_counts(tuple.root());
        Self::checked(&tree)
    }

    /// Refuses an empty tiler, and integers that are no extents.
    pub(crate) const fn checked(tree: &Tree) -> Result<Self, Error> {
        if tree.len == 0 {
            refuse!(EmptyMode);
        }
        each!(i in 0, tree.len => {
            if let Role::Count = tree.slots[i].role {
                tri!(tree.slots[i].require_extent(Blame::Extent(1, i as u8)));
            }
        });
        Ok(Self(tri!(tree.finish())))
    }

    /// One tiler for each of the leading modes.
    ///
    /// # Errors
    /// Past the [`limits`](crate::limits), or if there are none.
    pub const fn by_mode(modes: &[Self]) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.open_angle();
        each!(i in 0, modes.len() => { tree.push_part(modes[i].0.root()) });
        tree.close();
        Self::checked(&tree)
    }

    /// The tiler of each mode, if it is `<..>`.
    ///
    /// ```
    /// # use layout_core::Tiler;
    /// let tiler: Tiler = "<3:4,_>".parse()?;
    /// let modes = tiler.modes().map(|mode| mode.to_layout().map(|layout| layout.size()));
    /// assert!(modes.eq([Some(3), None]));
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    pub fn modes(&self) -> impl Iterator<Item = Self> {
        let (is_by_mode, mut modes) = (self.0.root().is_by_mode(), self.0.root().modes());
        core::iter::from_fn(move || Some(Self(modes.next().filter(|_| is_by_mode)?.to_tree())))
    }

    /// The one layout that it is, unless it is `_` or `<..>`. An integer `n` is `n:1`.
    pub const fn to_layout(&self) -> Option<Layout> {
        let mut tree = self.0;
        if tree.root().is_by_mode() || tree.len > 0 && tree.slots[0].is_free() {
            return None;
        }
        each!(i in 0, tree.len => { tree.slots[i].role = Role::Plain });
        if let Ok(layout) = Layout::from_tree(&tree, None) { Some(layout) } else { None }
    }

    pub(crate) const fn shown(&self) -> Shown<'_> {
        Shown::Tiler(self.0.root())
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        self.0.root().write_tiler(text);
    }
}

impl Tree {
    /// Appends a tuple as one mode of a tiler.
    pub(crate) const fn push_counts(&mut self, tuple: Part<'_>) {
        if tuple.is_empty() {
            self.push_part(tuple);
        }
        each!(i in tuple.start, tuple.end => {
            each!(_bracket in 0, tuple.opens_at(i) as usize => { self.open_angle() });
            let slot = tuple.slots[i];
            self.push_nested(if slot.is_free() { slot } else { slot.to_count() }, 0, tuple.closes_at(i));
        });
    }
}

impl Slot {
    /// This integer of a tuple, as an entry of a tiler.
    pub(crate) const fn to_count(self) -> Self {
        let stride = if self.extent == 1 && self.extent_symbol.is_none() { 0 } else { 1 };
        Self { stride, role: Role::Count, ..self }
    }
}

crate::display_by_write!(Tiler, Debug);
