//! The canonical text of a tree.

use super::{Names, Part, Role, Slot};
use crate::text::Text;

/// Which numbers of the leaves to print.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Tuple,
    Shape,
    Stride,
}

impl Part<'_> {
    pub(crate) const fn write(self, side: Side, names: Option<Names<'_>>, text: &mut Text) {
        if self.is_empty() {
            text.push("()");
        }
        each!(i in self.start, self.end => {
            self.write_before(i, text);
            write_slot(&self.slots[i], side, names, text);
            self.write_after(i, text);
        });
    }

    pub(crate) const fn write_before(self, leaf: usize, text: &mut Text) {
        text.push(if leaf == self.start { "" } else { "," });
        each!(_bracket in 0, self.opens_at(leaf) as usize => { text.push("(") });
    }

    pub(crate) const fn write_after(self, leaf: usize, text: &mut Text) {
        each!(_bracket in 0, self.closes_at(leaf) as usize => { text.push(")") });
    }

    pub(crate) const fn write_layout(self, names: Option<Names<'_>>, text: &mut Text) {
        self.write(Side::Shape, names, text);
        text.push(":");
        self.write(Side::Stride, names, text);
    }

    pub(crate) const fn write_tiler(self, text: &mut Text) {
        if self.is_by_mode() {
            let (mut modes, mut separator) = (self.modes(), "<");
            while let Some(mode) = modes.next() {
                text.push(separator);
                mode.write_tiler(text);
                separator = ",";
            }
            text.push(">");
        } else if self.is_leaf() && matches!(self.first().role, Role::Count | Role::Free) {
            self.write(Side::Shape, None, text);
        } else {
            self.write_layout(None, text);
        }
    }
}

const fn write_slot(slot: &Slot, side: Side, names: Option<Names<'_>>, text: &mut Text) {
    if slot.is_free() {
        return text.push("_");
    }
    if let Side::Stride = side { slot.step() } else { slot.count() }.write(names, text);
    if !matches!(side, Side::Shape) {
        slot.basis.write(text);
    }
}
