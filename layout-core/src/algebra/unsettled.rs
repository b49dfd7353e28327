//! Modes whose leaves the values of run-time integers could merge. Such a mode is the right
//! function, but its own modes may not be those that the values would give.

use super::by_mode::Grouping;
use super::composition::may_continue;
use crate::tree::{Part, Role, Symbols};
use crate::{Error, Layout};

impl Layout {
    /// Refuses to tell modes apart, so many `levels` deep, where the values could make them one.
    pub(crate) const fn require_settled(
        &self,
        levels: usize,
        symbols: Symbols<'_>,
    ) -> Result<(), Error> {
        if symbols.is_unsettled() && may_merge(self.tree.root(), levels) {
            refuse!(NeedsValue)
        } else {
            Ok(())
        }
    }
}

/// Whether `tiler` tells such modes apart. Under `_`, a regrouped divide `splits` a mode of rank 2.
pub(super) const fn looks_inside(layout: Part<'_>, tiler: Part<'_>, splits: bool) -> bool {
    if !tiler.is_by_mode() {
        return splits && !tiler.is_empty() && tiler.first().is_free() && may_merge(layout, 1);
    }
    let (mut modes, mut tilers) = (layout.modes(), tiler.modes());
    while let (Some(mode), Some(tiler)) = (modes.next(), tilers.next()) {
        if looks_inside(mode, tiler, splits) {
            return true;
        }
    }
    may_merge(layout, 1)
}

/// Whether `grouping` makes modes of the whole out of leaves of `(tile, rest)` that could merge.
pub(super) const fn spreads_a_list(pair: Part<'_>, grouping: Grouping) -> bool {
    each!(half in 0, 2 => {
        if grouping.spreads(half) && matches!(pair.mode(half), Ok(part) if may_merge(part, 1)) {
            return true;
        }
    });
    false
}

/// Whether a flat list, at most `levels` brackets deep, has neighbours that could become one.
const fn may_merge(part: Part<'_>, levels: usize) -> bool {
    let (mut modes, is_flat) = (part.modes(), part.depth() < 2);
    while let (2.., false, Some(mode)) = (levels, is_flat, modes.next()) {
        if may_merge(mode, levels - 1) {
            return true;
        }
    }
    each!(i in part.start + 1, if is_flat && levels > 0 { part.end } else { 0 } => {
        let (first, second) = (&part.slots[i - 1], &part.slots[i]);
        // Such a list has its one run-time extent last.
        if first.extent_symbol.is_none()
            && (matches!(second.role, Role::Rest) || first.moves() && may_continue(first, second))
        {
            return true;
        }
    });
    false
}
