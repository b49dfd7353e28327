//! Taking a layout apart for the macro to spell as a type, and putting it together again.

use super::{Expr, Node};
use crate::limits::{MAX_DEPTH, MAX_LEAVES};
use crate::tree::{Basis, Prefix, SMALL, Slot};
use crate::{Error, Layout, Swizzle};

/// A leaf and the brackets around it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "as in `Slot`")]
pub struct LiteralLeaf {
    pub open: u8,
    pub extent: i64,
    pub stride: i64,
    pub basis: u64,
    pub close: u8,
}

/// The bits, base and shift of a swizzle, its element width (0 for none, -1 for an origin) and its offset. They are const
/// arguments of a type, which cannot be enums.
pub type LiteralSwizzle = [i64; 5];

impl Layout {
    #[doc(hidden)]
    pub fn literal_leaves(&self) -> impl Iterator<Item = LiteralLeaf> {
        let slots = self.tree.as_slice().iter();
        slots.map(|&Slot { open, extent, stride, basis: Basis(basis), close, .. }| LiteralLeaf {
            open,
            extent,
            stride,
            basis,
            close,
        })
    }

    #[doc(hidden)]
    pub fn literal_swizzle(&self) -> Option<LiteralSwizzle> {
        self.prefix.map(|Prefix { swizzle, element_bits, offset, is_origin, .. }| {
            let unit = element_bits.map_or(-i64::from(is_origin), i64::from);
            let (bits, base, shift) = (swizzle.bits(), swizzle.base(), swizzle.shift());
            [bits.into(), base.into(), shift.into(), unit, offset]
        })
    }

    /// The layout that the macro took apart. Anyone can spell such a type, so it is checked again.
    pub(super) const fn from_literal(
        modes: &Expr<'_>,
        swizzle: &Option<LiteralSwizzle>,
    ) -> Result<Self, Error> {
        let (mut layout, mut is_small) = (Self::EMPTY, true);
        if !matches!(modes.node, Node::Tuple([])) {
            tri!(push_literal(&mut layout, &mut is_small, modes, 0, 0));
        }
        if let Some([bits, base, shift, element_bits, offset]) = *swizzle {
            let swizzle = tri!(Swizzle::checked(bits, base, shift));
            layout.prefix = Some(match element_bits {
                -1 => Prefix::origin(offset),
                0 => Prefix::on_elements(swizzle, offset),
                _ => tri!(Prefix::on_bytes(swizzle, element_bits, offset)),
            });
        } else if is_small {
            return Ok(layout);
        }
        tri!(layout.seal());
        Ok(layout)
    }
}

impl Expr<'_> {
    /// The layout of a static type, which is written out or was evaluated before.
    ///
    /// # Panics
    /// If it is neither, or no valid layout: a compile error.
    pub const fn static_layout(self) -> Layout {
        match self.node {
            Node::Written(modes, swizzle) => unwrap!(Layout::from_literal(modes, swizzle)),
            Node::Layout(layout) => *layout,
            _ => panic!("a static layout is made by `layout!`"),
        }
    }
}

/// Writes the slots in place, and measures them too while they stay small, since every written-out
/// layout that is used pays for this.
const fn push_literal(
    out: &mut Layout,
    is_small: &mut bool,
    modes: &Expr<'_>,
    open: u8,
    depth: usize,
) -> Result<(), Error> {
    let (mut entries, bracket) = match modes.node {
        Node::Tuple(_) if depth == MAX_DEPTH => refuse!(TooDeep),
        Node::Tuple(entries @ [_, ..]) => (entries, 1),
        Node::Leaf(..) => (core::slice::from_ref(modes), 0),
        _ => refuse!(EmptyMode),
    };
    let mut open = open + bracket;
    while let [entry, rest @ ..] = entries {
        if let Node::Leaf(extent, stride, basis) = entry.node {
            let len @ ..MAX_LEAVES = out.tree.len else { refuse!(TooManyLeaves) };
            let slot = &mut out.tree.slots[len];
            slot.extent = extent;
            slot.stride = stride;
            slot.open = open;
            out.tree.len += 1;
            if let 1..=SMALL = extent
                && let 0..=SMALL = stride
                && let 0 = basis
                && let ..=SMALL = out.size
            {
                out.size *= extent;
                out.highest += (extent - 1) * stride;
            } else if extent < 1 {
                refuse!(BadExtent { extent });
            } else {
                (slot.basis, *is_small) = (tri!(Basis::from_bits(basis)), false);
            }
        } else {
            tri!(push_literal(out, is_small, entry, open, depth + 1));
        }
        entries = rest;
        open = 0;
    }
    out.tree.slots[out.tree.len - 1].close += bracket;
    Ok(())
}
