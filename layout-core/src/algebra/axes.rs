//! Inverses, complements, divides and products with coordinate strides, which go axis by axis.

use crate::base::error::Blame;
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Part, Tree};
use crate::{Error, IntTuple, Layout};

/// What is worked out for each axis.
#[derive(Clone, Copy)]
pub(super) enum Along<'a> {
    RightInverse,
    LeftInverse,
    /// Up to this shape, which has a mode for each axis.
    Complement(&'a IntTuple),
}

impl Layout {
    /// One mode for each axis, from this layout's component along it.
    #[cold]
    pub(super) const fn by_axis(&self, along: Along<'_>) -> Result<Self, Error> {
        let (mut axes, mut tree) = (tri!(self.coprofile()).rank(), Tree::EMPTY);
        if let Along::Complement(bound) = along {
            if bound.rank() < axes {
                refuse!(RankMismatch { found: bound.rank(), expected: axes }, Blame::Operand(1));
            }
            axes = bound.rank();
        }
        tree.open();
        each!(axis in 0, axes => {
            let component = tri!(self.component(axis));
            let mut mode = tri!(match along {
                Along::RightInverse => component.right_inverse(),
                Along::LeftInverse => component.left_inverse(),
                Along::Complement(bound) => component.complement_to(&IntTuple(tri!(bound.0.root().mode(axis)).to_tree())),
            });
            each!(i in 0, mode.tree.len => {
                let slot = &mut mode.tree.slots[i];
                if let Along::Complement(_) = along {
                    slot.set_stride(slot.stride, tri!(slot.basis.within(axis as i64)));
                }
            });
            tree.push_part(mode.tree.root());
        });
        tree.close();
        Self::from_tree(&tree, None)
    }

    /// The flat, compact `copies` of this block, with each mode turned along the axis of the block's own.
    /// They stay as they are unless each of its modes has one axis, and it has several.
    #[cold]
    pub(super) const fn along_own_axes(&self, copies: &Self) -> Result<Self, Error> {
        let (mut tree, mut modes, mut is_single) = (copies.tree, self.tree.root().modes(), true);
        let (mut axes, mut last) = ([Basis::OFFSET; MAX_LEAVES], Basis::OFFSET);
        each!(i in 0, tree.len => {
            let mode = if let Some(mode) = modes.next() { mode } else { Self::EMPTY.tree.root() };
            each!(leaf in mode.start, mode.end => {
                let basis @ Basis(1..) = mode.slots[leaf].basis else { continue };
                if axes[i].0 != 0 && axes[i].0 != basis.0 {
                    return Ok(*copies);
                }
                is_single &= last.0 == 0 || last.0 == basis.0;
                (axes[i], last) = (basis, basis);
            });
            axes[i] = if axes[i].0 == 0 { tri!(Basis::OFFSET.within(i as i64)) } else { axes[i] };
        });
        each!(i in 0, if is_single { 0 } else { tree.len } => {
            let (own, mut stride) = (&copies.tree.slots[i], 1);
            each!(j in 0, tree.len => {
                let other = &copies.tree.slots[j];
                if axes[j].0 == axes[i].0 && other.stride < own.stride {
                    stride *= other.extent;
                }
            });
            tree.slots[i].set_stride(if own.stride == 0 { 0 } else { stride }, axes[i]);
        });
        Self::from_tree(&tree, None)
    }
}

/// A `tile` that steps along the modes of `layout` by name, and where its copies start.
pub(super) const fn tile_and_rest(layout: Part<'_>, tile: Part<'_>) -> Result<Layout, Error> {
    let tiler = tri!(Layout::from_tree(&tile.to_tree(), None));
    let sizes = tri!(IntTuple(layout.to_tree()).product_each());
    let pair = tri!(Layout::from_modes(&[tiler, tri!(tiler.by_axis(Along::Complement(&sizes)))]));
    each!(axis in 0, sizes.0.len => {
        let index = tri!(tri!(pair.component(axis)).right_inverse()).size;
        let size = sizes.0.slots[axis].extent;
        if index < size {
            refuse!(LostElement { index, size }, Blame::Operand(1));
        }
    });
    Ok(pair)
}

/// The endless complement of `block`, where it or the `copies` have coordinate strides. Integer
/// strides of the copies are turned along the block's axis, if it has only one.
pub(super) const fn places(block: Part<'_>, copies: &mut Tree) -> Result<Layout, Error> {
    let (block, mut axis) = (tri!(Layout::from_tree(&block.to_tree(), None)), Basis::OFFSET);
    if copies.root().require_offsets().is_ok() {
        each!(i in 0, block.tree.len => {
            match block.tree.slots[i].basis {
                Basis(0) => {}
                basis if axis.0 == 0 || axis.0 == basis.0 => axis = basis,
                _ => refuse!(MixedStrides, Blame::Operand(1)),
            }
        });
        each!(i in 0, copies.len => { copies.slots[i].set_stride(copies.slots[i].stride, axis) });
    }
    // No leaf spans twice the cosize, so each mode of this complement has its last leaf.
    let both = tri!(Layout::from_modes(&[block, tri!(Layout::from_tree(copies, None))]));
    let mut bound = tri!(both.coshape());
    each!(i in 0, bound.0.len => { bound.0.slots[i].extent = mul!(bound.0.slots[i].extent, 4) });
    block.by_axis(Along::Complement(&bound))
}
