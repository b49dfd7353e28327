//! Fewer leaves for the same function.

use crate::base::error::Blame;
use crate::tree::{Nesting, Part, Slot, Symbols, Tree};
use crate::{Error, IntTuple, Layout};

/// Which leaves a coalescing drops.
#[derive(Clone, Copy)]
pub(crate) enum Skip {
    /// Those of extent 1.
    Units,
    /// Those of extent 1 except the last, along which the layout extends.
    InnerUnits,
    /// Those of extent 1 or stride 0.
    Idle,
}

impl Part<'_> {
    /// Whether it has leaves, and coalescing would surely leave each as it is.
    pub(super) const fn is_coalesced(self) -> bool {
        each!(i in self.start + 1, self.end => {
            let Slot { extent, stride, .. } = self.slots[i - 1];
            if extent == 1 || extent as i128 * stride as i128 == self.slots[i].stride as i128 {
                return false;
            }
        });
        self.start < self.end
    }
}

impl Tree {
    /// Appends the coalesced leaves of `part`, without brackets.
    pub(crate) const fn push_coalesced(&mut self, part: Part<'_>, skip: Skip) {
        let start = self.len;
        each!(i in part.start, part.end => {
            let slot = part.slots[i];
            let unit = slot.extent == 1 && slot.extent_symbol.is_none();
            let skipped = match skip {
                Skip::Units => unit,
                Skip::InnerUnits => unit && i + 1 < part.end,
                Skip::Idle => unit || slot.stride == 0,
            };
            if !skipped {
                self.push_merged(start, slot);
            }
        });
    }

    /// Merges the leaves since `start` that continue each other whatever their run-time integers
    /// are, and makes one mode of them.
    pub(super) const fn end_run_time_list(
        &mut self,
        start: usize,
        symbols: Symbols<'_>,
    ) -> Result<(), Error> {
        let end = self.len;
        self.len = if start < end { start + 1 } else { end };
        each!(i in start + 1, end => {
            let (next, last) = (self.slots[i], &mut self.slots[self.len - 1]);
            let span = tri!(symbols.mul(last.count(), last.step()));
            if span.equals(next.step()) && last.basis.0 == next.basis.0 {
                last.set_count(tri!(symbols.mul(last.count(), next.count())));
            } else {
                self.push(next);
            }
        });
        self.end_list(start);
        if self.len > start + 1 && self.leaves_from(start).is_symbolic() {
            self.nesting = Nesting::MayShrink;
        }
        self.mark_compact();
        Ok(())
    }

    const fn push_by_profile(
        &mut self,
        part: Part<'_>,
        profile: Part<'_>,
        skip: Skip,
        symbols: Symbols<'_>,
    ) -> Result<(), Error> {
        if profile.is_leaf() {
            let start = self.len;
            self.push_coalesced(part, skip);
            if part.is_symbolic() {
                return self.end_run_time_list(start, symbols);
            }
            self.end_list(start);
            return Ok(());
        }
        if profile.rank() > part.rank() {
            refuse!(TooManyModes { found: profile.rank(), limit: part.rank() }, Blame::Operand(1));
        }
        let (mut modes, mut profiles) = (part.modes(), profile.modes());
        self.open();
        while let Some(mode) = modes.next() {
            match profiles.next() {
                Some(profile) => tri!(self.push_by_profile(mode, profile, skip, symbols)),
                None => self.push_part(mode),
            }
        }
        self.close();
        Ok(())
    }
}

impl Layout {
    /// The fewest leaves with the same offsets.
    ///
    /// # Laws
    /// The size is the same, and so is the value at each 1-D coordinate below it.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "(2,(1,6)):(1,(6,2))".parse()?;
    /// assert_eq!(layout.coalesce().to_string(), "12:1");
    /// assert_eq!(layout.coalesce_by(&[1, 1].into())?.to_string(), "(2,6):(1,2)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    #[must_use]
    pub const fn coalesce(&self) -> Self {
        self.simplified(Skip::Units)
    }

    /// [`coalesce`](Self::coalesce) within each mode that an integer of `profile` stands for. Modes
    /// beyond the profile are kept.
    ///
    /// # Errors
    /// If the profile has more modes than the layout.
    pub const fn coalesce_by(&self, profile: &IntTuple) -> Result<Self, Error> {
        self.coalesce_in(profile, Symbols::NONE)
    }

    pub(crate) const fn coalesce_in(
        &self,
        profile: &IntTuple,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        let layout = self.by_profile(profile, Skip::Units, symbols);
        during!("coalesce"(self.shown(), profile.shown()), layout)
    }

    /// [`coalesce`](Self::coalesce) that keeps the values past the end too.
    #[must_use]
    pub const fn coalesce_x(&self) -> Self {
        self.simplified(Skip::InnerUnits)
    }

    /// The coalesced layout without its leaves of stride 0: each offset once for all its copies.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "(2,4,4):(1,0,2)".parse()?;
    /// assert_eq!(layout.filter().to_string(), "8:1");
    /// assert_eq!(layout.filter_zeros().to_string(), "(2,1,4):(1,0,2)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    #[must_use]
    pub const fn filter(&self) -> Self {
        self.simplified(Skip::Idle)
    }

    /// [`filter`](Self::filter) within each mode that an integer of `profile` stands for.
    ///
    /// # Errors
    /// If the profile has more modes than the layout.
    pub const fn filter_by(&self, profile: &IntTuple) -> Result<Self, Error> {
        during!(
            "filter"(self.shown(), profile.shown()),
            self.by_profile(profile, Skip::Idle, Symbols::NONE)
        )
    }

    /// The same nesting, with extent 1 for each leaf of stride 0.
    #[must_use]
    pub const fn filter_zeros(&self) -> Self {
        let mut tree = self.tree;
        each!(i in 0, tree.len => {
            let Slot { stride, open, close, .. } = tree.slots[i];
            if stride == 0 {
                tree.slots[i] = Slot { open, close, ..Slot::UNIT };
            }
        });
        unwrap!(self.with_tree(&tree))
    }

    /// Cannot fail: there are no more leaves than before, and they reach no further.
    const fn simplified(&self, skip: Skip) -> Self {
        let mut tree = Tree::EMPTY;
        tree.push_coalesced(self.tree.root(), skip);
        tree.end_list(0);
        unwrap!(self.with_tree(&tree))
    }

    const fn by_profile(
        &self,
        profile: &IntTuple,
        skip: Skip,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tri!(tree.push_by_profile(self.tree.root(), profile.0.root(), skip, symbols));
        self.with_tree(&tree)
    }
}
