//! Taking a layout apart for the macro to spell as a type, and putting it together again.

use crate::notation::{Expr, Node};
use crate::tree::{Basis, Prefix, Slot};
use crate::{Layout, Swizzle};

/// A leaf and the brackets around it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "as in `Slot`")]
pub struct Piece {
    pub open: u8,
    pub extent: i64,
    pub stride: i64,
    pub basis: u64,
    pub close: u8,
}

/// The bits, base and shift of a swizzle, its element width or 0, and its offset.
pub type WrittenPrefix = Option<[i64; 5]>;

impl Layout {
    #[doc(hidden)]
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.tree.as_slice().iter().map(|&Slot { open, extent, stride, basis, close, .. }| Piece {
            open,
            extent,
            stride,
            basis: basis.0,
            close,
        })
    }

    #[doc(hidden)]
    pub fn written_prefix(&self) -> WrittenPrefix {
        self.prefix.map(|Prefix { swizzle, element_bits, offset, .. }| {
            let (bits, base, shift) = (swizzle.bits(), swizzle.base(), swizzle.shift());
            [bits.into(), base.into(), shift.into(), element_bits.map_or(0, i64::from), offset]
        })
    }

    /// The layout that the macro took apart, and so had checked.
    #[doc(hidden)]
    pub const fn from_written(modes: &Expr<'_>, prefix: &WrittenPrefix) -> Self {
        let mut layout = Self::EMPTY;
        push_written(&mut layout, modes, 0);
        if let Some([bits, base, shift, element_bits, offset]) = *prefix {
            let swizzle = unwrap!(Swizzle::checked(bits, base, shift));
            layout.prefix = Some(match element_bits {
                0 => Prefix::on_elements(swizzle, offset),
                _ => unwrap!(Prefix::on_bytes(swizzle, element_bits, offset)),
            });
        }
        layout
    }
}

/// Writes the slots directly, since every written-out layout that is used pays for this.
const fn push_written(out: &mut Layout, modes: &Expr<'_>, open: u8) {
    let (mut entries, bracket) = match modes.node {
        Node::Tuple([]) => return,
        Node::Tuple(entries) => (entries, 1),
        _ => (core::slice::from_ref(modes), 0),
    };
    let mut open = open + bracket;
    while let [entry, rest @ ..] = entries {
        if let Node::Leaf(extent, stride, basis) = entry.node {
            let slot = &mut out.tree.slots[out.tree.len];
            slot.extent = extent;
            slot.stride = stride;
            slot.open = open;
            if basis != 0 {
                (slot.basis, out.has_coordinates) = (Basis(basis), true);
            }
            *if stride < 0 { &mut out.lowest } else { &mut out.highest } += (extent - 1) * stride;
            out.size *= extent;
            out.tree.len += 1;
        } else {
            push_written(out, entry, open);
        }
        entries = rest;
        open = 0;
    }
    out.tree.slots[out.tree.len - 1].close += bracket;
}
