//! Splitting a layout into tiles.

use super::by_mode::{Action, Grouping, tiled_operation};
use super::complement::push_gaps;
use super::{composition, even};
use crate::base::error::Blame;
use crate::tree::{Basis, Integer, Nesting, Part, Role, Shown, Slot, Symbols, Tree};
use crate::{Error, Layout};

tiled_operation! {
    /// `(tile, rest)`: the elements that `right` picks, and where its copies start. The last tile
    /// may overhang the end. A tiler keeps the modes beyond its own.
    ///
    /// # Laws
    /// It is `self o (right, complement(right, size(self)))`, and that pair reaches every 1-D
    /// coordinate of `self`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let matrix: Layout = "(8,6):(6,1)".parse()?;
    /// let tiler = "<4,3>".parse()?;
    /// assert_eq!(matrix.logical_divide_by(&tiler)?.to_string(), "((4,2),(3,2)):((6,24),(1,3))");
    /// assert_eq!(matrix.zipped_divide_by(&tiler)?.to_string(), "((4,3),(2,2)):((6,1),(24,3))");
    /// assert_eq!(matrix.tiled_divide_by(&tiler)?.to_string(), "((4,3),2,2):((6,1),24,3)");
    /// assert_eq!(matrix.flat_divide_by(&tiler)?.to_string(), "(4,3,2,2):(6,1,24,3)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the complement or the composition fails, or an element would be in no tile.
    logical_divide, logical_divide_by = logical_divide_in, "logical_divide", Divide, Logical
}

tiled_operation! {
    /// [`logical_divide`](Self::logical_divide), grouped as `((tiles..),(rests..))`.
    ///
    /// # Errors
    /// The same.
    zipped_divide, zipped_divide_by = zipped_divide_in, "zipped_divide", Divide, Zipped
}

tiled_operation! {
    /// [`logical_divide`](Self::logical_divide), grouped as `((tiles..),rests..)`.
    ///
    /// # Errors
    /// The same.
    tiled_divide, tiled_divide_by = tiled_divide_in, "tiled_divide", Divide, Tiled
}

tiled_operation! {
    /// [`logical_divide`](Self::logical_divide), grouped as `(tiles..,rests..)`.
    ///
    /// # Errors
    /// The same.
    flat_divide, flat_divide_by = flat_divide_in, "flat_divide", Divide, Flat
}

/// Appends `(tile, rest)` as one mode.
pub(super) const fn push(
    out: &mut Tree,
    layout: Part<'_>,
    tile: Part<'_>,
    symbols: Symbols<'_>,
) -> Result<(), Error> {
    if !layout.is_leaf() && even::push_divided(out, layout, tile) {
        Ok(())
    } else {
        push_walked(out, layout, tile, symbols)
    }
}

#[inline(never)]
const fn push_walked(
    out: &mut Tree,
    layout: Part<'_>,
    tile: Part<'_>,
    symbols: Symbols<'_>,
) -> Result<(), Error> {
    if layout.is_leaf() && !matches!(layout.first().role, Role::Rest | Role::Loose) {
        // Composing with one leaf only scales the strides.
        let (start, leaf) = (out.len, layout.first());
        tri!(push_pair(out, layout, tile, symbols));
        each!(i in start, out.len => {
            let slot = &mut out.slots[i];
            slot.set_step(tri!(symbols.mul(slot.step(), leaf.step())), leaf.basis);
            if let Role::Count = slot.role {
                slot.role = if slot.extent_symbol.is_some() { Role::Compact } else { Role::Plain };
            }
        });
        return Ok(());
    }
    let mut pair = Tree::EMPTY;
    tri!(push_pair(&mut pair, layout, tile, symbols));
    // The walk adds up steps unchecked, as it may for any layout.
    let Slot { extent, stride, .. } = pair.slots[pair.len - 1];
    if extent as i128 * stride as i128 > i64::MAX as i128 / 4 {
        tri!(Layout::from_tree(&pair, None));
    }
    match composition::push_walked(out, layout, pair.root(), symbols) {
        Err(error) => Err(error.blame(Blame::Operand(1))),
        done => done,
    }
}

/// Appends `(tile, complement(tile, size(layout)))`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) const fn push_pair(
    pair: &mut Tree,
    layout: Part<'_>,
    tile: Part<'_>,
    symbols: Symbols<'_>,
) -> Result<(), Error> {
    pair.open();
    pair.push_part(tile);
    let start = pair.len;
    let (span, hole) = match *tile.first() {
        Slot {
            extent_symbol: Some(_), stride: 1, basis: Basis(0), stride_symbol: None, ..
        } if tile.is_leaf() => (tile.first().count(), None),
        _ => {
            let gaps = tri!(push_gaps(pair, tile, 1));
            (Integer::Known(gaps.span), gaps.hole)
        }
    };
    let size =
        if layout.is_leaf() { layout.first().count() } else { Integer::Known(tri!(layout.size())) };
    match (hole, size) {
        (Some(_), Integer::RunTime(..)) => refuse!(NeedsValue),
        (Some(index), Integer::Known(size)) if index < size => {
            refuse!(LostElement { index, size }, Blame::Operand(1))
        }
        _ => {}
    }
    match tri!(symbols.ceil_div(size, span)) {
        Integer::Known(1) => {}
        Integer::Known(count) => pair.push(Slot::of(Integer::Known(count), span)),
        count => {
            // A count of 1 would be dropped from beside the gaps.
            if pair.len > start {
                pair.nesting = Nesting::MayMerge;
            }
            pair.push(Slot { role: Role::Rest, ..Slot::of(count, span) });
        }
    }
    pair.end_list(start);
    pair.close();
    pair.check_built()
}

/// Adds to a refused divide the by-mode tiler that was probably meant, if that one works.
#[cold]
pub(super) const fn suggest_by_mode(error: Error, layout: &Layout, tile: Part<'_>) -> Error {
    if !error.is_uneven() || tile.is_by_mode() {
        return error;
    }
    let (mut modes, mut tiler) = (tile.modes(), Tree::EMPTY);
    tiler.open_angle();
    while let Some(mode) = modes.next() {
        let Ok(size) = mode.size() else { return error };
        tiler.push(Slot::new(size, 0).to_count());
    }
    tiler.close();
    let mut divided = Layout::EMPTY;
    match divided.fill(layout, tiler.root(), Action::Divide, Grouping::Logical, Symbols::NONE) {
        Ok(()) => error.with_note(Shown::Tiler(tiler.root())),
        Err(_) => error,
    }
}
