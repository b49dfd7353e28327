//! Repeating a layout.

use super::by_mode::tiled_operation;
use super::carry;
use super::complement::push_gaps;
use super::composition::Walk;
use super::narration::narrated;
use crate::base::checked::ceil_div;
use crate::base::error::Blame;
use crate::tree::{Basis, Integer, Part, Slot, Symbols, Tree};
use crate::{Error, IntTuple, Layout};

tiled_operation! {
    /// `(block, copies)`: this layout, and where `right` puts copies of it. A tiler keeps the modes
    /// beyond its own, and a swizzle stays in front of the whole.
    ///
    /// # Laws
    /// The first mode is `self`, and the second is `c o right`, where `c` is the complement of
    /// `self` without a bound. The copies are disjoint if `right` is injective and has no negative
    /// stride.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let block: Layout = "(2,2):(4,1)".parse()?;
    /// let product = block.logical_product(&Layout::strided(6, 1)?)?;
    /// assert_eq!(product.to_string(), "((2,2),(2,3)):((4,1),(2,8))");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the complement or the composition fails.
    logical_product, logical_product_by, "logical_product", Product, Logical
}

tiled_operation! {
    /// [`logical_product`](Self::logical_product), grouped as `((blocks..),(copies..))`.
    ///
    /// # Errors
    /// The same.
    zipped_product, zipped_product_by, "zipped_product", Product, Zipped
}

tiled_operation! {
    /// [`logical_product`](Self::logical_product), grouped as `((blocks..),copies..)`.
    ///
    /// # Errors
    /// The same.
    tiled_product, tiled_product_by, "tiled_product", Product, Tiled
}

tiled_operation! {
    /// [`logical_product`](Self::logical_product), grouped as `(blocks..,copies..)`.
    ///
    /// # Errors
    /// The same.
    flat_product, flat_product_by, "flat_product", Product, Flat
}

/// Appends `(block, copies)` as one mode.
pub(super) const fn push(out: &mut Tree, block: Part<'_>, copies: Part<'_>) -> Result<(), Error> {
    let mut endless = Tree::EMPTY;
    let span = tri!(push_gaps(&mut endless, block, 0)).span;
    // Run-time copies are taken to be many. They are walked only where the block has no gaps.
    let bound = match copies.is_symbolic() {
        true if endless.len > 0 => refuse!(NeedsValue),
        true => mul!(span, 2),
        false => mul!(tri!(block.size()), tri!(copies.span())),
    };
    // CuTe walks the bounded complement, which fixes the result's nesting. Where that complement has
    // lost its last leaf the walk can be wrong, so the rule is applied to the endless one.
    let mut bounded = endless;
    if bound > span {
        bounded.push(Slot::new(ceil_div(bound, span), span));
    }
    bounded.end_list(0);
    endless.push(Slot::new(2, span));
    tri!(endless.check_built());
    out.open();
    out.push_part(block);
    let mut walk = Walk::new(out.len);
    tri!(walk.run(out, bounded.root(), copies, Symbols::NONE));
    walk.steps.uneven |= bound <= span;
    tri!(carry::check(endless.root(), Basis::OFFSET, out, &walk.steps));
    out.close();
    if copies.is_symbolic() {
        out.mark_compact();
    }
    Ok(())
}

/// How whole copies must fit a shape.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    Exact,
    Cover,
}

impl Layout {
    /// Copies of this layout arranged as `copies`, each kept whole: mode `i` is
    /// `(block_i, copies_i)`. The one of lower rank is padded with `1:0`.
    ///
    /// # Laws
    /// It has the leaves of [`logical_product`](Self::logical_product), regrouped.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let (block, copies): (Layout, Layout) = ("(2,2):(1,2)".parse()?, "(2,3):(3,1)".parse()?);
    /// assert_eq!(block.blocked_product(&copies)?.to_string(), "((2,2),(2,3)):((1,12),(2,4))");
    /// assert_eq!(block.raked_product(&copies)?.to_string(), "((2,2),(3,2)):((12,1),(4,2))");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`logical_product`](Self::logical_product).
    pub const fn blocked_product(&self, copies: &Self) -> Result<Self, Error> {
        during!("blocked_product"(self.shown(), copies.shown()), self.paired_product(copies, false))
    }

    /// [`blocked_product`](Self::blocked_product) with the copies interleaved: mode `i` is
    /// `(copies_i, block_i)`.
    ///
    /// # Errors
    /// As for [`blocked_product`](Self::blocked_product).
    pub const fn raked_product(&self, copies: &Self) -> Result<Self, Error> {
        during!("raked_product"(self.shown(), copies.shown()), self.paired_product(copies, true))
    }

    const fn paired_product(&self, copies: &Self, raked: bool) -> Result<Self, Error> {
        let unit = tri!(Self::strided(1, 0));
        let rank = if self.rank() > copies.rank() { self.rank() } else { copies.rank() };
        let (block, copies) =
            (tri!(self.pad(&unit, rank, true)), tri!(copies.pad(&unit, rank, true)));
        let product = tri!(block.logical_product(&copies));
        let root = product.tree.root();
        let halves = [tri!(root.mode(raked as usize)), tri!(root.mode(!raked as usize))];
        let mut tree = Tree::EMPTY;
        tree.open();
        each!(mode in 0, rank => {
            tree.open();
            each!(half in 0, 2 => {
                // A bare operand is one mode, however many leaves the product made of it.
                let operand = if (half == 0) == raked { &copies } else { &block };
                let whole = halves[0].is_leaf() || operand.tree.root().is_leaf();
                tree.push_part(if whole { halves[half] } else { tri!(halves[half].mode(mode)) });
            });
            tree.close();
        });
        tree.close();
        self.with_tree(&tree)
    }

    /// This layout repeated until it fills `shape`, the copies following in column-major order.
    ///
    /// # Laws
    /// Each mode has the size of that mode of `shape`, and it is a
    /// [`blocked_product`](Self::blocked_product) of `self`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let atom: Layout = "Sw<3,3,3> o (8,64):(64,1)".parse()?;
    /// let tile = atom.tile_to_shape(&[128, 64].into())?;
    /// assert_eq!(tile.to_string(), "Sw<3,3,3> o 0 o ((8,16),(64,1)):((64,512),(1,0))");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has more modes than the shape, or the size of a mode does not divide the shape's.
    pub const fn tile_to_shape(&self, shape: &IntTuple) -> Result<Self, Error> {
        self.tile_to_shape_in(shape, None, Symbols::NONE)
    }

    /// [`tile_to_shape`](Self::tile_to_shape) with the copies following in the given
    /// [order](Self::ordered).
    ///
    /// # Errors
    /// The same, or where [`ordered`](Self::ordered) refuses the order.
    pub const fn tile_to_shape_ordered(
        &self,
        shape: &IntTuple,
        order: &IntTuple,
    ) -> Result<Self, Error> {
        self.tile_to_shape_in(shape, Some(order), Symbols::NONE)
    }

    /// [`tile_to_shape`](Self::tile_to_shape) with each mode rounded up to whole copies, which
    /// follow in the given [order](Self::ordered) or else column-major.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let block: Layout = "(4,8):(8,1)".parse()?;
    /// let tile = block.tile_to_cover(&[6, 16].into(), None)?;
    /// assert_eq!(tile.to_string(), "((4,2),(8,2)):((8,32),(1,64))");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has more modes than the shape, or the order or the product is refused.
    pub const fn tile_to_cover(
        &self,
        shape: &IntTuple,
        order: Option<&IntTuple>,
    ) -> Result<Self, Error> {
        self.tile_to_cover_in(shape, order, Symbols::NONE)
    }

    pub(crate) const fn tile_to_cover_in(
        &self,
        shape: &IntTuple,
        order: Option<&IntTuple>,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        let layout = match self.copies_in(shape, order, Fit::Cover, symbols) {
            Ok(copies) => self.paired_product(&copies, false),
            error => error,
        };
        during!("tile_to_cover"(self.shown(), shape.shown()), layout)
    }

    pub(crate) const fn tile_to_shape_in(
        &self,
        shape: &IntTuple,
        order: Option<&IntTuple>,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        let layout = match self.copies_in(shape, order, Fit::Exact, symbols) {
            Ok(copies) => self.paired_product(&copies, false),
            error => error,
        };
        match order {
            Some(order) => {
                during!("tile_to_shape"(self.shown(), shape.shown(), order.shown()), layout)
            }
            None => during!("tile_to_shape"(self.shown(), shape.shown()), layout),
        }
    }

    narrated! {
        const fn copies_in / tell_copies(&self, shape: &IntTuple, order: Option<&IntTuple>, fit: Fit, symbols: Symbols<'_>) -> Result<Self, Error> {
            tri!(shape.require_shape(1));
            let (found, limit, mut counts) = (self.rank(), shape.rank(), Tree::EMPTY);
            if found > limit {
                refuse!(TooManyModes { found, limit }, Blame::Operand(1));
            }
            let (mut modes, mut targets) = (self.tree.root().modes(), shape.0.root().modes());
            counts.open();
            while let Some(target) = targets.next() {
                let wanted = tri!(symbols.size(target));
                let size = if let Some(mode) = modes.next() { tri!(mode.size()) } else { 1 };
                let count = match fit {
                    Fit::Exact => symbols.exact_div(wanted, size),
                    Fit::Cover => symbols.ceil_div(wanted, Integer::Known(size)),
                };
                tell!(Step::Repeats { mode: counts.len, size, target: wanted.factor(), count: count.ok().map(Integer::factor) });
                match count {
                    Ok(count) => counts.push(Slot::of(count, Integer::Known(0))),
                    Err(error) => return Err(error.blame(Blame::Extent(1, target.start as u8)).in_mode(counts.len)),
                }
            }
            counts.close();
            let copies = match order {
                Some(order) => Self::ordered_in(&IntTuple(counts), order, symbols),
                None => Self::column_major_in(&IntTuple(counts), symbols),
            };
            match copies {
                Err(error) => Err(error.blame(Blame::Operand(2))),
                Ok(copies) if self.has_coordinates && !copies.is_symbolic => self.along_own_axes(&copies),
                copies => copies,
            }
        }
    }
}
