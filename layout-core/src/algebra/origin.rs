//! Layouts that start somewhere, and the parts of a layout that do.

use super::{Cut, Half};
use crate::base::text::Text;
use crate::tree::{Basis, Part, Prefix, Shown, Slot, Symbols, Tree};
use crate::{Coord, Error, IntTuple, Layout, Tiler};

/// A layout with an origin, which is added to each of its values: `origin(64,32) o L`.
///
/// ```
/// # use layout_core::{Layout, Placed};
/// let positions: Layout = "make_identity_layout((24,12))".parse()?;
/// let tile: Placed = positions.local_tile(&"<8,4>".parse()?, &"(2,1)".parse()?, None)?;
/// assert_eq!(tile.to_string(), "origin(16,4) o (8,4):(1@0,1@1)");
/// assert_eq!(tile.crd2idx(&[1, 3].into())?.to_string(), "(17,7)");
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placed {
    /// An integer, or a tuple if the layout has coordinate strides.
    pub origin: IntTuple,
    /// What is added to it.
    pub layout: Layout,
}

impl Placed {
    /// The origin plus the layout's [`crd2idx`](Layout::crd2idx).
    ///
    /// # Errors
    /// The same, or if the two do not nest alike.
    pub const fn crd2idx(&self, coordinate: &IntTuple) -> Result<IntTuple, Error> {
        let value = tri!(self.layout.crd2idx(coordinate));
        let both =
            tri!(Layout::from_modes(&[tri!(self.origin.as_steps()), tri!(value.as_steps())]));
        both.crd2idx(&IntTuple::int(both.size - 1))
    }

    /// The same function as a `Layout`, which holds an integer origin as it does a swizzle's offset.
    ///
    /// # Errors
    /// If the origin is not zero, and is a tuple or stands before a swizzle.
    pub const fn to_layout(&self) -> Result<Layout, Error> {
        match self.origin.as_int() {
            _ if self.origin.0.is_origin() => Ok(self.layout),
            Some(start) if self.layout.element_swizzle().bits() == 0 => {
                let start = add!(start, self.layout.swizzle_offset());
                let prefix = if start == 0 { None } else { Some(Prefix::origin(start)) };
                Layout::from_tree(&self.layout.tree, prefix)
            }
            _ => refuse!(NoSingleLayout),
        }
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        self.origin.write_as_origin(text);
        self.layout.write(text);
    }
}

crate::display_by_write!(Placed, Debug);

impl IntTuple {
    pub(crate) const fn write_as_origin(&self, text: &mut Text) {
        let is_list = self.rank() > 1;
        text.push(if is_list { "origin" } else { "origin(" });
        self.write(text);
        text.push(if is_list { " o " } else { ") o " });
    }

    /// A layout whose last value is this one: a leaf of extent 2 for each entry.
    pub(crate) const fn as_steps(&self) -> Result<Layout, Error> {
        let mut tree = Tree::EMPTY;
        tri!(push_steps(&mut tree, self.0.root(), Basis::OFFSET));
        tree.end_list(0);
        Layout::from_tree(&tree, None)
    }
}

const fn push_steps(out: &mut Tree, value: Part<'_>, basis: Basis) -> Result<(), Error> {
    if value.is_leaf() {
        out.push(Slot { basis, ..Slot::new(2, value.first().extent) });
        return Ok(());
    }
    each!(i in 0, value.rank() => { tri!(push_steps(out, tri!(value.mode(i)), tri!(basis.entry(i)))) });
    Ok(())
}

/// The modes of `tree` for which `projection` has no `_`.
const fn projected(tree: &Tree, projection: Option<&Coord>) -> Result<Tree, Error> {
    let Some(projection) = projection else { return Ok(*tree) };
    let (mut pairs, mut kept) = (tri!(projection.0.root().zip_modes(tree.root())), Tree::EMPTY);
    if tree.root().is_by_mode() {
        kept.open_angle();
    } else {
        kept.open();
    }
    while let Some((entry, mode)) = pairs.next() {
        if !entry.is_leaf() {
            refuse!(WrongOperand { expected: "a flat projection", found: "a nested one" });
        } else if !entry.first().is_free() {
            kept.push_part(mode);
        }
    }
    kept.close();
    kept.finish()
}

impl Layout {
    /// The [`slice`](Self::slice), with its [`slice_offset`](Self::slice_offset) as the origin.
    ///
    /// # Errors
    /// As for [`slice`](Self::slice).
    pub const fn slice_and_offset(&self, coordinate: &Coord) -> Result<Placed, Error> {
        let layout = tri!(self.slice(coordinate));
        Ok(Placed { origin: tri!(self.start_of(coordinate)), layout })
    }

    const fn start_of(&self, coordinate: &Coord) -> Result<IntTuple, Error> {
        match self.is_symbolic || coordinate.0.is_symbolic() {
            _ if coordinate.0.is_origin() => Ok(IntTuple::int(0)),
            true => refuse!(NeedsValue),
            false => self.slice_offset(coordinate),
        }
    }

    /// The tile at `coordinate` among those of `tiler`. A `_` in the coordinate keeps all tiles along
    /// that mode, and one in the `projection` leaves that entry of both out.
    ///
    /// # Laws
    /// It is [`zipped_divide_by`](Self::zipped_divide_by) with its second mode fixed.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let matrix: Layout = "(16,12):(12,1)".parse()?;
    /// let tile = matrix.local_tile(&"<8,4>".parse()?, &"(1,2)".parse()?, None)?;
    /// assert_eq!(tile.to_string(), "origin(104) o (8,4):(12,1)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the divide is refused, or the coordinate or the projection does not fit.
    pub const fn local_tile(
        &self,
        tiler: &Tiler,
        coordinate: &Coord,
        projection: Option<&Coord>,
    ) -> Result<Placed, Error> {
        self.local_tile_in(tiler, coordinate, projection, Symbols::NONE)
    }

    pub(crate) const fn local_tile_in(
        &self,
        tiler: &Tiler,
        coordinate: &Coord,
        projection: Option<&Coord>,
        symbols: Symbols<'_>,
    ) -> Result<Placed, Error> {
        let tile = self.local(tiler, Half::Rest, coordinate, projection, symbols);
        during!("local_tile"(self.shown(), tiler.shown(), coordinate.shown()), tile)
    }

    /// The elements of one `thread`, where `threads` maps each place in a tile to its thread. A `_`
    /// in the `projection` leaves that mode of `threads` out.
    ///
    /// # Laws
    /// It is [`zipped_divide_by`](Self::zipped_divide_by) the shape of `threads`, with its first mode
    /// fixed at the thread's place.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let matrix: Layout = "(8,6):(6,1)".parse()?;
    /// let mine = matrix.local_partition(&"(4,2):(2,1)".parse()?, 3, None)?;
    /// assert_eq!(mine.to_string(), "origin(7) o (2,3):(24,2)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no place has that thread, the divide is refused, or the projection does not fit.
    pub const fn local_partition(
        &self,
        threads: &Self,
        thread: i64,
        projection: Option<&Coord>,
    ) -> Result<Placed, Error> {
        self.local_partition_in(threads, thread, projection, Symbols::NONE)
    }

    pub(crate) const fn local_partition_in(
        &self,
        threads: &Self,
        thread: i64,
        projection: Option<&Coord>,
        symbols: Symbols<'_>,
    ) -> Result<Placed, Error> {
        let part = match threads.place_of(thread) {
            Ok((tiler, place)) => self.local(&tiler, Half::Tile, &place, projection, symbols),
            Err(error) => Err(error),
        };
        during!("local_partition"(self.shown(), threads.shown(), Shown::Int(thread)), part)
    }

    /// The size of each mode, and the coordinate in it that gives `thread`.
    const fn place_of(&self, thread: i64) -> Result<(Tiler, Coord), Error> {
        let threads = if self.depth() == 0 { tri!(self.select(&[0])) } else { *self };
        let (shape, place) = (threads.shape(), tri!(threads.offset2crd(thread)));
        let sizes = tri!(shape.product_each());
        let place = tri!(IntTuple::int(tri!(place.crd2flat(&shape))).idx2crd(&sizes));
        Ok((tri!(Tiler::shape(&sizes)), Coord::fixed(&place)))
    }

    const fn local(
        &self,
        tiler: &Tiler,
        half: Half,
        selector: &Coord,
        projection: Option<&Coord>,
        symbols: Symbols<'_>,
    ) -> Result<Placed, Error> {
        let tiler = tri!(Tiler::checked(&tri!(projected(&tiler.0, projection))));
        let selector = Coord(tri!(projected(&selector.0, projection)));
        let Cut { kept: layout, starts } = tri!(self.cut_in(&tiler, half, &selector, symbols));
        // Under a swizzle or an origin, the part carries its own start.
        let origin =
            if self.prefix.is_some() { IntTuple::int(0) } else { tri!(starts.start_of(&selector)) };
        Ok(Placed { origin, layout })
    }
}
