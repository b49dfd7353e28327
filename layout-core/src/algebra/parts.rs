//! The layouts of a tensor's parts. They leave out where the part starts, which the tensor keeps.
//!
//! A selector is a coordinate of `0` and `_`, or a bare `0` that fixes all modes at once.

use crate::tree::{Integer, Part, Role, Slot, Symbols, Tree};
use crate::{Coord, Error, IntTuple, Layout, Tiler};

/// Which half of a `zipped_divide` a selector applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    /// One place in each tile: the part is spread over the tensor.
    Tile = 0,
    /// One tile.
    Rest = 1,
}

/// A divided layout, separated into what a selector keeps and what it fixes.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// The layout of the part.
    pub kept: Layout,
    /// From a selector to the start of its part. It has no swizzle.
    pub starts: Layout,
}

impl Half {
    pub(crate) const fn numbered(number: usize) -> Self {
        if number == 0 { Self::Tile } else { Self::Rest }
    }
}

impl Cut {
    /// The cut of a layout of (tile, rest). Modes beyond the selector stay free.
    ///
    /// # Errors
    /// If the selector has more entries than that half has modes.
    pub const fn new(divided: &Layout, half: Half, selector: &Coord) -> Result<Self, Error> {
        let plain = divided.unswizzled();
        let (selected, other) =
            (tri!(plain.mode(half as usize)), tri!(plain.mode(1 - half as usize)));
        let (found, expected) = (selector.0.root().rank(), selected.rank());
        let starts = match selector.depth() {
            0 => selected,
            _ if found > expected => refuse!(RankMismatch { found, expected }),
            _ => tri!(selected.take(0, found)),
        };
        let mut halves = [padded(&Coord(Tree::EMPTY), &other); 2];
        halves[half as usize] = padded(selector, &selected);
        let mut cut = Self { kept: tri!(divided.slice(&tri!(Coord::nested(&halves)))), starts };
        (cut.kept.tree.nesting, cut.starts.tree.nesting) =
            (divided.tree.nesting, divided.tree.nesting);
        Ok(cut)
    }
}

/// `selector` with a `_` for each further mode of `layout`, and bare if that is.
const fn padded(selector: &Coord, layout: &Layout) -> Coord {
    if selector.0.root().is_leaf() {
        return *selector;
    }
    let (mut tree, is_tuple) = (Tree::EMPTY, !layout.tree.root().is_leaf());
    tree.add_opens(is_tuple as u8);
    tree.push_modes(selector.0.root());
    each!(_mode in selector.0.root().rank(), layout.rank() => { tree.push(Slot::FREE) });
    if is_tuple {
        tree.close();
    }
    Coord(tree)
}

impl Layout {
    pub(crate) const fn cut_in(
        &self,
        tiler: &Tiler,
        half: Half,
        selector: &Coord,
        symbols: Symbols<'_>,
    ) -> Result<Cut, Error> {
        Cut::new(&tri!(self.zipped_divide_in(tiler, symbols)), half, selector)
    }

    /// The modes that `selector` leaves free.
    ///
    /// # Errors
    /// Unless it has an entry for each mode.
    #[doc(hidden)]
    pub const fn fixed(&self, selector: &Coord) -> Result<Self, Error> {
        if selector.depth() > 0 && selector.0.len != self.rank() {
            refuse!(RankMismatch { found: selector.0.len, expected: self.rank() });
        }
        self.slice(&padded(selector, self))
    }

    /// This layout with another extent for a mode that takes even steps.
    ///
    /// # Errors
    /// If there is no such mode, or it does not coalesce to one leaf.
    #[doc(hidden)]
    pub const fn resized(&self, mode: usize, extent: &IntTuple) -> Result<Self, Error> {
        let mut leaf = Tree::EMPTY;
        leaf.push_coalesced(tri!(self.tree.root().mode(mode)), super::Skip::Units);
        leaf.end_list(0);
        if leaf.len > 1 {
            let found = "a nested one (`narrow` takes those)";
            refuse!(WrongOperand { expected: "a mode with one stride", found });
        }
        tri!(extent.require_shape(2));
        leaf.slots[0].set_count(extent.0.slots[0].count());
        leaf.slots[0].role = Role::Plain;
        self.replace(&tri!(Self::from_tree(&leaf, None)), mode)
    }

    /// This layout with two of its modes in each other's places.
    ///
    /// # Errors
    /// If there is no such mode.
    #[doc(hidden)]
    pub const fn swapped(&self, first: usize, second: usize) -> Result<Self, Error> {
        let plain = self.unswizzled();
        tri!(self.replace(&tri!(plain.mode(second)), first))
            .replace(&tri!(plain.mode(first)), second)
    }

    /// A number of which each run of neighbouring offsets is a multiple.
    #[doc(hidden)]
    pub const fn contiguous_run(&self) -> i64 {
        let (mut run, mut at) = (1, 0);
        while at < self.tree.len {
            let slot = &self.tree.slots[at];
            at += 1;
            if slot.step().equals(Integer::Known(run)) && slot.moves() {
                (run, at) = (run * slot.extent, if slot.is_symbolic() { self.tree.len } else { 0 });
            }
        }
        run
    }

    /// This layout with the strides of one mode negated.
    ///
    /// # Errors
    /// If there is no such mode.
    #[doc(hidden)]
    pub const fn flipped(&self, mode: usize) -> Result<Self, Error> {
        let (part, mut tree) = (tri!(self.tree.root().mode(mode)), self.tree);
        each!(i in part.start, part.end => { tree.slots[i].stride = -tree.slots[i].stride });
        self.with_tree(&tree)
    }
}

/// The shape of `layout` with one integer for each part that `tiler` divides as a whole: the axes
/// along which its tiles can overhang.
///
/// # Errors
/// If a size overflows.
pub const fn tiled_axes(layout: &Layout, tiler: &Tiler) -> Result<IntTuple, Error> {
    let mut axes = Tree::EMPTY;
    tri!(push_axes(&mut axes, layout.tree.root(), tiler.0.root()));
    Ok(tri!(Layout::from_tree(&tri!(axes.finish()), None)).shape())
}

const fn push_axes(axes: &mut Tree, part: Part<'_>, tiler: Part<'_>) -> Result<(), Error> {
    if tiler.is_by_mode() {
        let (mut modes, mut tilers) = (part.modes(), tiler.modes());
        axes.open();
        while let Some(mode) = modes.next() {
            match tilers.next() {
                Some(tiler) => tri!(push_axes(axes, mode, tiler)),
                None => axes.push(Slot::new(tri!(mode.size()), 0)),
            }
        }
        axes.close();
    } else if tiler.first().is_free() {
        // Under `_` the rank matters, so the nesting stays.
        axes.push_part(part);
    } else if let Err(error) = tiler.require_offsets()
        && let crate::ErrorKind::CoordinateStride = error.kind()
    {
        // Coordinate strides divide each mode on its own.
        axes.push_part(tri!(IntTuple(part.to_tree()).product_each()).0.root());
    } else {
        axes.push(Slot::new(tri!(part.size()), 0));
    }
    Ok(())
}
