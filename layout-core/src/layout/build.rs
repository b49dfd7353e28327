//! Ways to make a layout.

use super::Layout;
use crate::base::error::Blame;
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Integer, Part, Role, Symbols, Tree};
use crate::{Error, IntTuple};

impl Layout {
    /// `shape:stride`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout = Layout::new(&[4, 8].into(), &[1, 4].into())?;
    /// assert_eq!(layout, Layout::flat(&[4, 8], &[1, 4])?);
    /// assert_eq!(layout, Layout::column_major(&[4, 8].into())?);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the two nest differently, or an extent is below 1.
    pub const fn new(shape: &IntTuple, stride: &IntTuple) -> Result<Self, Error> {
        during!("make_layout"(shape.shown(), stride.shown()), Self::pair(shape, stride))
    }

    const fn pair(shape: &IntTuple, stride: &IntTuple) -> Result<Self, Error> {
        tri!(shape.require_shape(0));
        if !shape.congruent(stride) {
            refuse!(Incongruent { extents: shape.0.len, strides: stride.0.len }, Blame::Operand(1));
        }
        let mut layout = Self { tree: shape.0, ..Self::EMPTY };
        each!(i in 0, shape.0.len => {
            layout.tree.slots[i].set_step(stride.0.slots[i].count(), stride.0.slots[i].basis);
        });
        tri!(layout.seal());
        Ok(layout)
    }

    /// The bare layout `extent:stride`.
    ///
    /// # Errors
    /// If the extent is below 1.
    pub const fn strided(extent: i64, stride: i64) -> Result<Self, Error> {
        Self::new(&IntTuple::int(extent), &IntTuple::int(stride))
    }

    /// A tuple of leaves.
    ///
    /// # Errors
    /// If the lengths differ, or an extent is below 1.
    pub const fn flat(extents: &[i64], strides: &[i64]) -> Result<Self, Error> {
        Self::new(&tri!(IntTuple::flat(extents)), &tri!(IntTuple::flat(strides)))
    }

    /// The layout with these modes: `make_layout(A, B, ...)`.
    ///
    /// # Errors
    /// If a mode is swizzled or empty.
    pub const fn from_modes(modes: &[Self]) -> Result<Self, Error> {
        let mut tree = Tree::EMPTY;
        tree.open();
        each!(i in 0, modes.len() => {
            tri!(during!("make_layout"(modes[i].shown()), modes[i].require_plain(i as u8)));
            tree.push_part(modes[i].tree.root());
        });
        tree.close();
        during!("make_layout"(), Self::from_tree(&tree, None))
    }

    /// The compact layout whose first leaf is contiguous: `make_layout(shape)`. A leaf of extent 1
    /// gets stride 0.
    ///
    /// # Errors
    /// If an extent is below 1.
    pub const fn column_major(shape: &IntTuple) -> Result<Self, Error> {
        Self::column_major_in(shape, Symbols::NONE)
    }

    pub(crate) const fn column_major_in(
        shape: &IntTuple,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        during!("make_layout"(shape.shown()), Self::compact(shape, false, symbols))
    }

    /// The compact layout whose last leaf is contiguous.
    ///
    /// # Errors
    /// If an extent is below 1.
    pub const fn row_major(shape: &IntTuple) -> Result<Self, Error> {
        Self::row_major_in(shape, Symbols::NONE)
    }

    pub(crate) const fn row_major_in(
        shape: &IntTuple,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        during!("row_major"(shape.shown()), Self::compact(shape, true, symbols))
    }

    const fn compact(
        shape: &IntTuple,
        backwards: bool,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        tri!(shape.require_shape(0));
        let (mut tree, mut stride, mut is_derived) = (shape.0, Integer::ONE, false);
        each!(step in 0, tree.len => {
            let slot = &mut tree.slots[if backwards { tree.len - 1 - step } else { step }];
            if slot.extent > 1 || slot.extent_symbol.is_some() {
                slot.set_step(stride, Basis::OFFSET);
            }
            is_derived |= matches!(stride, Integer::RunTime(_, symbol) if symbol.input().is_none());
            if step + 1 < shape.0.len {
                stride = tri!(symbols.mul(stride, slot.count()));
            }
        });
        // Programs rely on both texts for an extent that turns out to be 1: its stride as in C++
        // where strides are inputs, and 0 as when written out where they are worked out.
        if is_derived {
            tree.mark_compact();
        }
        Self::from_tree(&tree, None)
    }

    /// A compact layout whose parts follow one another by rising `order`: `make_ordered_layout`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout = Layout::ordered(&[2, 3, 4].into(), &[2, 0, 1].into())?;
    /// assert_eq!(layout.to_string(), "(2,3,4):(12,1,3)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `order` nests deeper than the shape, or gives two parts larger than 1 the same order.
    pub const fn ordered(shape: &IntTuple, order: &IntTuple) -> Result<Self, Error> {
        Self::ordered_in(shape, order, Symbols::NONE)
    }

    pub(crate) const fn ordered_in(
        shape: &IntTuple,
        order: &IntTuple,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        let layout = Self::in_order(shape, order, symbols);
        during!("make_ordered_layout"(shape.shown(), order.shown()), layout)
    }

    const fn in_order(
        shape: &IntTuple,
        order: &IntTuple,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        tri!(shape.require_shape(0));
        let parts = match order.0.root().match_leaves(shape.0.root()) {
            Ok(parts) => parts,
            Err(error) => return Err(error.blame(Blame::Operand(1))),
        };
        let mut tree = shape.0;
        each!(i in 0, order.0.len => {
            let (own, mut stride) = (order.0.slots[i].extent, Integer::ONE);
            each!(j in 0, order.0.len => {
                let other = order.0.slots[j].extent;
                if other < own {
                    stride = tri!(symbols.mul(stride, tri!(symbols.size(parts[j]))));
                } else if other == own && j < i && tri!(parts[j].size()) > 1 && tri!(parts[i].size()) > 1 {
                    refuse!(EqualOrders { order: own }, Blame::Extent(1, i as u8));
                }
            });
            each!(leaf in parts[i].start, parts[i].end => {
                let slot = &mut tree.slots[leaf];
                if !slot.count().equals(Integer::ONE) {
                    slot.set_step(stride, Basis::OFFSET);
                }
                if leaf + 1 < parts[i].end {
                    stride = tri!(symbols.mul(stride, slot.count()));
                }
            });
        });
        tree.mark_compact();
        Self::from_tree(&tree, None)
    }

    /// The layout that sends each coordinate to itself: `make_identity_layout`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// assert_eq!(Layout::identity(&[4, 8].into())?.to_string(), "(4,8):(1@0,1@1)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an extent is below 1.
    pub const fn identity(shape: &IntTuple) -> Result<Self, Error> {
        let mut tree = shape.0;
        let filled = match shape.require_shape(0) {
            Ok(()) => fill_identity(shape.0.root(), Basis::OFFSET, &mut tree),
            error => error,
        };
        tri!(during!("make_identity_layout"(shape.shown()), filled));
        during!("make_identity_layout"(shape.shown()), Self::from_tree(&tree, None))
    }

    /// The compact layout whose strides rise in the order of this one's: C++ CuTe's
    /// `make_layout_like`. Strides of 0 stay, and a swizzle goes.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let padded: Layout = "(4,3,8):(100,0,2)".parse()?;
    /// assert_eq!(padded.compact_like()?.to_string(), "(4,3,8):(8,0,1)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides.
    pub const fn compact_like(&self) -> Result<Self, Error> {
        during!("make_layout_like"(self.shown()), self.compact_after(0))
    }

    /// [`compact_like`](Self::compact_like) with mode 0 first and column-major, as a register
    /// fragment has it: `make_fragment_like`.
    ///
    /// # Errors
    /// If it has coordinate strides.
    pub const fn fragment_like(&self) -> Result<Self, Error> {
        let leading = if let Ok(mode) = self.tree.root().mode(0) { mode.end } else { 0 };
        during!("make_fragment_like"(self.shown()), self.compact_after(leading))
    }

    /// Makes the `leading` leaves compact in their own order, and the others by rising stride.
    const fn compact_after(&self, leading: usize) -> Result<Self, Error> {
        tri!(self.tree.root().require_offsets());
        let (mut tree, order, mut stride) = (self.tree, self.tree.order_by_stride(), 1);
        each!(step in 0, leading + tree.len => {
            let i = if step < leading { step } else { order[step - leading] };
            let slot = &mut tree.slots[i];
            if step < leading || i >= leading {
                slot.stride = if slot.moves() { stride } else { 0 };
                stride *= if slot.moves() { slot.extent } else { 1 };
            }
        });
        Self::from_tree(&tree, None)
    }

    pub(crate) const fn require_plain(&self, operand: u8) -> Result<(), Error> {
        if let Some(_prefix) = self.prefix {
            refuse!(Swizzled, Blame::Operand(operand));
        }
        Ok(())
    }
}

impl Tree {
    /// Lets each run-time extent that turns out to be 1 lose its stride, as a known one does.
    pub(crate) const fn mark_compact(&mut self) {
        each!(i in 0, self.len => {
            if self.slots[i].extent_symbol.is_some() {
                self.slots[i].role = Role::Compact;
            }
        });
    }

    /// The numbers of the leaves by rising magnitude of stride. Equal ones keep their order.
    pub(crate) const fn order_by_stride(&self) -> [usize; MAX_LEAVES] {
        let mut order = [0; MAX_LEAVES];
        each!(i in 0, self.len => {
            let mut at = i;
            while at > 0 && self.slots[order[at - 1]].stride.abs() > self.slots[i].stride.abs() {
                order[at] = order[at - 1];
                at -= 1;
            }
            order[at] = i;
        });
        order
    }
}

const fn fill_identity(part: Part<'_>, basis: Basis, tree: &mut Tree) -> Result<(), Error> {
    if part.is_leaf() {
        tree.slots[part.start].set_stride(1, basis);
        return Ok(());
    }
    let (mut modes, mut index) = (part.modes(), 0);
    while let Some(mode) = modes.next() {
        tri!(fill_identity(mode, tri!(basis.entry(index)), tree));
        index += 1;
    }
    Ok(())
}
