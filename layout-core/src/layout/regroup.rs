//! Picking, adding and regrouping modes. A swizzle stays in front of the result.

use super::Layout;
use crate::base::error::Blame;
use crate::tree::{Part, Shown, Slot, Tree};
use crate::{Error, IntTuple};

impl Layout {
    /// One mode. A bare `s:d` is its own mode 0.
    ///
    /// # Errors
    /// If there is no such mode.
    pub const fn mode(&self, mode: usize) -> Result<Self, Error> {
        self.get(&[mode])
    }

    /// The mode at a path of mode numbers, outermost first.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "((2,4),8):((1,16),2)".parse()?;
    /// assert_eq!(layout.get(&[0, 1])?.to_string(), "4:16");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such mode.
    pub const fn get(&self, path: &[usize]) -> Result<Self, Error> {
        let mut part = self.tree.root();
        each!(i in 0, path.len() => {
            part = tri!(during!("get"(self.shown(), Shown::Ints(path)), mode_of(part, path[i], i + 1)));
        });
        self.with_tree(&part.to_tree())
    }

    /// The modes, in order.
    pub fn modes(
        &self,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone + use<> {
        let layout = *self;
        (0..self.rank()).map(move |mode| unwrap!(layout.mode(mode)))
    }

    /// The tuple of the modes named, in that order.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "(2,3,5):(1,2,6)".parse()?;
    /// assert_eq!(layout.select(&[2, 0])?.to_string(), "(5,2):(6,1)");
    /// assert_eq!(layout.take(1, 3)?.to_string(), "(3,5):(2,6)");
    /// assert_eq!(layout.group(0, 2)?.to_string(), "((2,3),5):((1,2),6)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If one does not exist.
    pub const fn select(&self, modes: &[usize]) -> Result<Self, Error> {
        during!("select"(self.shown(), Shown::Ints(modes)), self.selected(modes))
    }

    const fn selected(&self, modes: &[usize]) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.open();
        each!(i in 0, modes.len() => {
            tree.push_part(tri!(mode_of(self.tree.root(), modes[i], i + 1)));
        });
        tree.close();
        self.with_tree(&tree)
    }

    /// The tuple of the modes `begin..end`.
    ///
    /// # Errors
    /// Unless `begin <= end <= rank`.
    pub const fn take(&self, begin: usize, end: usize) -> Result<Self, Error> {
        during!("take"(self.shown(), Shown::Ints(&[begin, end])), self.range(begin, end, false))
    }

    /// The same function with the modes `begin..end` gathered into one.
    ///
    /// # Errors
    /// Unless `begin < end <= rank`.
    pub const fn group(&self, begin: usize, end: usize) -> Result<Self, Error> {
        during!("group"(self.shown(), Shown::Ints(&[begin, end])), self.range(begin, end, true))
    }

    const fn range(&self, begin: usize, end: usize, keep_others: bool) -> Result<Self, Error> {
        let (root, rank, mut tree) = (self.tree.root(), self.rank(), Tree::EMPTY);
        if begin > end || end > rank || keep_others && begin == end {
            refuse!(BadRange { begin, end, rank }, Blame::Operand(2));
        }
        tree.open();
        each!(i in 0, rank => {
            if keep_others && i == begin {
                tree.open();
            }
            if keep_others || begin <= i && i < end {
                tree.push_part(tri!(root.mode(i)));
            }
            if keep_others && i + 1 == end {
                tree.close();
            }
        });
        tree.close();
        self.with_tree(&tree)
    }

    /// The same function with its leaves in one flat tuple. A bare `s:d` stays bare.
    #[must_use]
    pub const fn flatten(&self) -> Self {
        Self { tree: self.tree.flattened(), ..*self }
    }

    /// The same function with its leaves nested as `profile` is.
    ///
    /// # Errors
    /// Unless both have equally many leaves.
    pub const fn unflatten(&self, profile: &IntTuple) -> Result<Self, Error> {
        let tree = self.tree.nested_like(&profile.0);
        Ok(Self { tree: tri!(during!("unflatten"(self.shown(), profile.shown()), tree)), ..*self })
    }

    /// This layout with `new` in place of one mode. A bare layout becomes `new` itself.
    ///
    /// # Errors
    /// If there is no such mode, or `new` is swizzled.
    pub const fn replace(&self, new: &Self, mode: usize) -> Result<Self, Error> {
        during!(
            "replace"(self.shown(), new.shown(), Shown::Ints(&[mode])),
            self.replaced(new, mode)
        )
    }

    const fn replaced(&self, new: &Self, mode: usize) -> Result<Self, Error> {
        let (root, mut tree) = (self.tree.root(), Tree::EMPTY);
        tri!(new.require_plain(1));
        tri!(mode_of(root, mode, 2));
        if root.is_leaf() {
            return self.with_tree(&new.tree);
        }
        tree.open();
        each!(i in 0, root.rank() => {
            tree.push_part(if i == mode { new.tree.root() } else { tri!(root.mode(i)) });
        });
        tree.close();
        self.with_tree(&tree)
    }

    /// This layout with `mode` as one more mode at the end.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let (row, unit) = (Layout::strided(8, 1)?, Layout::strided(1, 0)?);
    /// assert_eq!(row.append(&Layout::strided(4, 8)?)?.to_string(), "(8,4):(1,8)");
    /// assert_eq!(row.prepend_to_rank(&unit, 3)?.to_string(), "(1,1,8):(0,0,1)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `mode` is swizzled.
    pub const fn append(&self, mode: &Self) -> Result<Self, Error> {
        during!("append"(self.shown(), mode.shown()), self.pad(mode, self.rank() + 1, true))
    }

    /// This layout with `mode` as one more mode at the front.
    ///
    /// # Errors
    /// If `mode` is swizzled.
    pub const fn prepend(&self, mode: &Self) -> Result<Self, Error> {
        during!("prepend"(self.shown(), mode.shown()), self.pad(mode, self.rank() + 1, false))
    }

    /// [`append`](Self::append), as often as brings the rank to `rank`.
    ///
    /// # Errors
    /// If the rank is higher already, or `mode` is swizzled.
    pub const fn append_to_rank(&self, mode: &Self, rank: usize) -> Result<Self, Error> {
        during!(
            "append"(self.shown(), mode.shown(), Shown::Ints(&[rank])),
            self.pad(mode, rank, true)
        )
    }

    /// [`prepend`](Self::prepend), as often as brings the rank to `rank`.
    ///
    /// # Errors
    /// If the rank is higher already, or `mode` is swizzled.
    pub const fn prepend_to_rank(&self, mode: &Self, rank: usize) -> Result<Self, Error> {
        during!(
            "prepend"(self.shown(), mode.shown(), Shown::Ints(&[rank])),
            self.pad(mode, rank, false)
        )
    }

    pub(crate) const fn pad(&self, mode: &Self, rank: usize, at_end: bool) -> Result<Self, Error> {
        let (found, mut tree) = (self.rank(), Tree::EMPTY);
        tri!(mode.require_plain(1));
        if found > rank {
            refuse!(TooManyModes { found, limit: rank }, Blame::Operand(2));
        }
        if found == rank {
            return Ok(*self);
        }
        tree.open();
        if at_end {
            tree.push_modes(self.tree.root());
        }
        each!(_copy in found, rank => {
            tree.push_part(mode.tree.root());
            tri!(tree.check_built());
        });
        if !at_end {
            tree.push_modes(self.tree.root());
        }
        tree.close();
        self.with_tree(&tree)
    }

    /// The same function without its leaves of extent 1, and without the modes that this empties.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "((2,1,3),1,4):((1,0,2),0,6)".parse()?;
    /// assert_eq!(layout.squeeze().to_string(), "((2,3),4):((1,2),6)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    #[must_use]
    pub const fn squeeze(&self) -> Self {
        let mut tree = Tree::EMPTY;
        if self.size == 1 {
            tree.push(Slot::UNIT);
        } else {
            push_squeezed(self.tree.root(), &mut tree);
        }
        // It has no more leaves than before, and they reach no further.
        unwrap!(self.with_tree(&tree))
    }

    /// The leaves by rising magnitude of stride: the same offsets in another order.
    ///
    /// # Errors
    /// If it has coordinate strides.
    pub const fn sort(&self) -> Result<Self, Error> {
        tri!(during!("sort"(self.shown()), self.tree.root().require_offsets()));
        let (order, mut tree) = (self.tree.order_by_stride(), self.tree.flattened());
        each!(i in 0, tree.len => {
            let slot = &self.tree.slots[order[i]];
            (tree.slots[i].extent, tree.slots[i].stride) = (slot.extent, slot.stride);
        });
        self.with_tree(&tree)
    }

    /// Transposes the two outer levels: `((a,b),(c,d))` becomes `((a,c),(b,d))`.
    ///
    /// # Errors
    /// If the modes differ in rank.
    pub const fn zip(&self) -> Result<Self, Error> {
        during!("zip"(self.shown()), self.zipped())
    }

    const fn zipped(&self) -> Result<Self, Error> {
        let (root, mut tree) = (self.tree.root(), Tree::EMPTY);
        let expected = tri!(root.mode(0)).rank();
        tree.open();
        each!(inner in 0, expected => {
            let mut modes = root.modes();
            tree.open();
            while let Some(mode) = modes.next() {
                if mode.rank() != expected {
                    refuse!(RankMismatch { found: mode.rank(), expected });
                }
                tree.push_part(tri!(mode.mode(inner)));
            }
            tree.close();
        });
        tree.close();
        self.with_tree(&tree)
    }

    /// The layout of `f` applied to each mode before the swizzle: CuTe's `transform_layout`.
    ///
    /// # Errors
    /// The first that `f` returns, or if it returns a swizzled layout.
    pub fn map_modes(&self, mut f: impl FnMut(Self) -> Result<Self, Error>) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.open();
        for mode in self.unswizzled().modes() {
            let mapped = f(mode)?;
            mapped.require_plain(0)?;
            tree.push_part(mapped.tree.root());
        }
        tree.close();
        self.with_tree(&tree)
    }
}

const fn mode_of(part: Part<'_>, mode: usize, operand: usize) -> Result<Part<'_>, Error> {
    match part.mode(mode) {
        Err(error) => Err(error.blame(Blame::Operand(operand as u8))),
        found => found,
    }
}

const fn push_squeezed(part: Part<'_>, out: &mut Tree) {
    if matches!(part.size(), Ok(1)) {
        return;
    }
    if part.is_leaf() {
        return out.push_part(part);
    }
    let mut modes = part.modes();
    out.open();
    while let Some(mode) = modes.next() {
        push_squeezed(mode, out);
    }
    out.close();
}
