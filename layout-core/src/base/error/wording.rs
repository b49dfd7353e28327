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
        let note = note.as_str();
        if !note.is_empty() && !is_tiler(note) {
            write_place(note, text);
        }
        self.kind.write(text);
        if let (ErrorKind::NotDivisible { .. }, Some(name)) = (self.kind, self.operation())
            && matches!(name.as_bytes(), b"tile_to_shape")
        {
            text.push("; tile_to_cover rounds up to whole copies");
        }
        if is_tiler(note) {
            text.push("; this tiler divides the 1-D index, so to divide mode by mode, ");
            say!(text, "padding the last tiles, write {}", note);
        }
    }
}

/// Names one coordinate, or two that have `:` between them.
const fn write_place(note: &str, text: &mut Text) {
    each!(i in 0, note.len() => {
        if note.as_bytes()[i] == b':' {
            let (first, second) = (note.split_at(i).0, note.split_at(i + 1).1);
            return say!(text, "at coordinates {} and {}, ", first, second);
        }
    });
    say!(text, "at coordinate {}, ", note);
}

const fn is_tiler(note: &str) -> bool {
    matches!(note.as_bytes(), [b'<', ..])
}
