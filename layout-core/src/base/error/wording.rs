//! The text round a cause: the operation, its operands and the place.

use super::{Error, ErrorKind};
use crate::text::Text;

impl Error {
    #[doc(hidden)]
    pub const fn write(&self, text: &mut Text) {
        if let Some(name) = self.operation() {
            let assertion = matches!(name.as_bytes(), [b'a', b's', b's', b'e', b'r', b't', ..]);
            text.push(if assertion { "" } else { "cannot evaluate " });
            text.push(name);
            let (mut line, mut operand) = (1, Text::new());
            while self.excerpt.write_line(line, &mut operand) {
                text.push(if line == 1 { "(" } else { ", " });
                text.push(operand.as_str());
                (line, operand) = (line + 1, Text::new());
            }
            text.push(if line == 1 { "" } else { ")" });
            text.push(if assertion { " fails: " } else { ": " });
        }
        if let Some(mode) = self.mode {
            say!(text, "in mode {}, ", mode);
        }
        let mut note = Text::new();
        self.excerpt.write_line(0, &mut note);
        let (place, tiler) = split_before(note.as_str(), b'<');
        if !place.is_empty() {
            write_place(place, text);
        }
        self.kind.write(text);
        if let (ErrorKind::UnevenStep { .. }, false) = (self.kind, place.is_empty()) {
            text.push(", so that the values break off where no layout can");
        }
        if let (ErrorKind::NotDivisible { .. }, Some(name)) = (self.kind, self.operation())
            && matches!(name.as_bytes(), b"tile_to_shape")
        {
            text.push("; tile_to_cover rounds up to whole copies");
        }
        if !tiler.is_empty() {
            text.push("; this tiler divides the 1-D index, so to divide mode by mode, ");
            say!(text, "padding the last tiles, write {}", tiler);
        }
    }
}

/// Names one coordinate, or two that have `:` between them.
const fn write_place(note: &str, text: &mut Text) {
    match split_before(note, b':') {
        (only, rest) if rest.is_empty() => say!(text, "at coordinate {}, ", only),
        (first, rest) => say!(text, "at coordinates {} and {}, ", first, rest.split_at(1).1),
    }
}

const fn split_before(note: &str, mark: u8) -> (&str, &str) {
    let mut end = 0;
    while end < note.len() && note.as_bytes()[end] != mark {
        end += 1;
    }
    note.split_at(end)
}
