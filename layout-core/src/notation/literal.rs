//! Taking a layout apart for the macro to spell as a type, and putting it together again.

use super::{Expr, Node};
use crate::limits::{MAX_DEPTH, MAX_LEAVES};
use crate::tree::{Basis, Prefix, Slot};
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
        let mut layout = Self::EMPTY;
        if !matches!(modes.node, Node::Tuple([])) {
            tri!(push_literal(&mut layout, modes, 0, 0));
        }
        if let Some([bits, base, shift, element_bits, offset]) = *swizzle {
            let swizzle = tri!(Swizzle::checked(bits, base, shift));
            layout.prefix = Some(match element_bits {
                -1 => Prefix::origin(offset),
                0 => Prefix::on_elements(swizzle, offset),
                _ => tri!(Prefix::on_bytes(swizzle, element_bits, offset)),
            });
        } else if !layout.has_coordinates {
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
    pub const fn static_layout(&self) -> Layout {
        match self.node {
            Node::Written(modes, swizzle) => unwrap!(Layout::from_literal(modes, swizzle)),
            Node::Layout(layout) => *layout,
            _ => panic!("a static layout is made by `layout!`"),
        }
    }
}

/// Writes and checks the slots in one pass, since every written-out layout that is used pays for it.
const fn push_literal(
    out: &mut Layout,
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
            if extent < 1 {
                refuse!(BadExtent { extent });
            }
            if out.tree.len == MAX_LEAVES {
                refuse!(TooManyLeaves);
            }
            let slot = &mut out.tree.slots[out.tree.len];
            (slot.extent, slot.stride, slot.open) = (extent, stride, open);
            if basis != 0 {
                (slot.basis, out.has_coordinates) = (tri!(Basis::from_bits(basis)), true);
            }
            let (size, reach) =
                (out.size as i128 * extent as i128, (extent - 1) as i128 * stride as i128);
            let span = (out.highest - out.lowest) as i128 + if stride < 0 { -reach } else { reach };
            if size > i64::MAX as i128 || span >= i64::MAX as i128 || stride == i64::MIN {
                refuse!(IntegerRange);
            }
            *if stride < 0 { &mut out.lowest } else { &mut out.highest } += reach as i64;
            out.size = size as i64;
            out.tree.len += 1;
        } else {
            tri!(push_literal(out, entry, open, depth + 1));
        }
        entries = rest;
        open = 0;
    }
    out.tree.slots[out.tree.len - 1].close += bracket;
    Ok(())
}
