//! The commonest divide, of a flat layout into blocks such as `<128,64>`. It has no gaps to find and
//! nothing to walk, so it is worked out directly, in half of the time or less.

use super::by_mode::Grouping;
use crate::base::checked::ceil_div;
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Part, Slot, Tree};
use crate::{Error, Layout};

/// Whether both are flat and known, and the tiler is `<n:1, ..>` with each `n` above 1.
pub(super) const fn applies(layout: &Layout, tiler: Part<'_>) -> bool {
    if layout.is_symbolic || !tiler.is_by_mode() || tiler.end > layout.tree.len {
        return false;
    }
    each!(i in 0, layout.tree.len => {
        let open = (i == 0) as u8;
        let is_block = matches!(
            tiler.slots[i],
            Slot { extent: 2.., stride: 1, basis: Basis(0), extent_symbol: None, stride_symbol: None, .. }
        );
        if layout.tree.slots[i].open != open || i < tiler.end && (!is_block || tiler.slots[i].open != open) {
            return false;
        }
    });
    true
}

pub(super) const fn push(
    out: &mut Tree,
    layout: &Tree,
    tiler: Part<'_>,
    grouping: Grouping,
) -> Result<(), Error> {
    let (tiles, is_logical) = (tiler.end, matches!(grouping, Grouping::Logical));
    out.len = tiles + layout.len;
    if out.len > MAX_LEAVES {
        refuse!(TooManyLeaves);
    }
    each!(i in 0, layout.len => {
        let Slot { extent: size, stride, basis, .. } = layout.slots[i];
        let rest = if is_logical && i < tiles { 2 * i + 1 } else { tiles + i };
        if i >= tiles {
            out.slots[rest] = Slot { basis, ..Slot::new(size, stride) };
            continue;
        }
        let (extent, paired) = (tiler.slots[i].extent, is_logical as u8);
        out.slots[if is_logical { 2 * i } else { i }] =
            Slot { basis, open: paired, ..Slot::new(extent, stride) };
        out.slots[rest] = if size > extent {
            // It is at most the reach of the leaf, which fits.
            Slot { basis, close: paired, ..Slot::new(ceil_div(size, extent), extent * stride) }
        } else {
            Slot { close: paired, ..Slot::UNIT }
        };
    });
    let halves = [(0, tiles), (tiles, out.len)];
    each!(half in 0, if is_logical { 0 } else { 2 } => {
        let (start, end) = halves[half];
        if end == start + 1 || !grouping.spreads(half) {
            out.slots[start].open += 1;
            out.slots[end - 1].close += 1;
        }
    });
    out.slots[0].open += 1;
    out.slots[out.len - 1].close += 1;
    Ok(())
}
