//! The canonical text of a tree.

use super::{Basis, Part, Role, Slot};
use crate::text::Text;

/// Which numbers of the leaves to print.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Tuple,
    Shape,
    Stride,
}

/// The names of run-time integers, by number. One without a name prints as a bare `?`.
pub(crate) type Names<'a> = &'a [&'a str];

impl Part<'_> {
    pub(crate) const fn write(self, side: Side, names: Names<'_>, text: &mut Text) {
        if self.is_empty() {
            text.push("()");
        }
        each!(i in self.start, self.end => {
            text.push(if i == self.start { "" } else { "," });
            each!(_bracket in 0, self.opens_at(i) as usize => { text.push("(") });
            write_slot(&self.slots[i], side, names, text);
            each!(_bracket in 0, self.closes_at(i) as usize => { text.push(")") });
        });
    }

    pub(crate) const fn write_layout(self, names: Names<'_>, text: &mut Text) {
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
            self.write(Side::Shape, &[], text);
        } else {
            self.write_layout(&[], text);
        }
    }
}

const fn write_slot(slot: &Slot, side: Side, names: Names<'_>, text: &mut Text) {
    match (side, slot.input) {
        _ if slot.is_free() => text.push("_"),
        (Side::Stride, _) => write_scaled(slot.stride, slot.basis, names, text),
        (_, Some(input)) => {
            let name = name(names, input);
            let divided = slot.extent != 1 && !name.is_empty();
            text.push(if divided { "ceil_div(?" } else { "?" });
            text.push(name);
            say!(text, if divided { ",{})" } else { "" }, slot.extent);
        }
        (Side::Tuple, None) => write_scaled(slot.extent, slot.basis, names, text),
        (Side::Shape, None) => text.push_int(slot.extent),
    }
}

const fn write_scaled(scale: i64, basis: Basis, names: Names<'_>, text: &mut Text) {
    if let Some(input) = basis.input() {
        let name = name(names, input);
        say!(text, if scale != 1 && !name.is_empty() { "{}*?" } else { "?" }, scale);
        text.push(name);
    } else {
        text.push_int(scale);
        basis.write(text);
    }
}

const fn name<'a>(names: Names<'a>, input: u8) -> &'a str {
    if (input as usize) < names.len() { names[input as usize] } else { "" }
}
