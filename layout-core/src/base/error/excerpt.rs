//! Canonical text at half a byte a character.
//!
//! An error names its operands but cannot allocate, and past 128 bytes clippy's
//! `result_large_err` would warn every user who returns one.

use crate::text::Text;

const BYTES: usize = 62;
const NIBBLES: usize = 2 * BYTES;

/// The first 15 take one nibble. The others follow the nibble 15.
const PIECES: [&str; ELLIPSIS + 1] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "8",
    "9",
    "(",
    ")",
    ",",
    ":",
    "\n",
    "Sw<",
    " o ",
    "smem_ptr[",
    "b]",
    "<",
    ">",
    "_",
    "-",
    "@",
    "?",
    "origin",
    "xor",
    "+",
    "...",
];
const ESCAPE: usize = 15;
const END: usize = 14;
const ELLIPSIS: usize = 28;

/// A few lines of notation. A line that does not fit is cut short and ends in `...`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Excerpt {
    nibbles: [u8; BYTES],
    len: u8,
}

impl Excerpt {
    pub(super) const EMPTY: Self = Self { nibbles: [0; BYTES], len: 0 };

    /// Adds a line, leaving `reserve` nibbles, or half of the room if that is less, for the rest.
    pub(super) const fn push_line(&mut self, line: &str, reserve: usize) {
        let room = NIBBLES - self.len as usize;
        let limit = NIBBLES - if reserve < room / 2 { reserve } else { room / 2 };
        let mut rest = line.as_bytes();
        while let Some(piece) = piece_at(rest) {
            // The piece, and after it an ellipsis and the end of the line.
            if self.len as usize + 5 > limit {
                self.push_piece(ELLIPSIS);
                break;
            }
            self.push_piece(piece);
            rest = rest.split_at(PIECES[piece].len()).1;
        }
        self.push_piece(END);
    }

    const fn push_piece(&mut self, piece: usize) {
        if piece >= ESCAPE {
            self.push_nibble(ESCAPE);
        }
        self.push_nibble(if piece >= ESCAPE { piece - ESCAPE } else { piece });
    }

    const fn push_nibble(&mut self, nibble: usize) {
        let at = self.len as usize;
        if at < NIBBLES {
            self.nibbles[at / 2] |= (nibble as u8) << (at % 2 * 4);
            self.len += 1;
        }
    }

    const fn nibble(&self, at: usize) -> usize {
        if at < NIBBLES { (self.nibbles[at / 2] >> (at % 2 * 4) & 15) as usize } else { 0 }
    }

    /// Writes line `wanted`, if there is one, and says whether there was.
    pub(super) const fn write_line(&self, wanted: usize, text: &mut Text) -> bool {
        let (mut at, mut line) = (0, 0);
        while at < self.len as usize && line <= wanted {
            let mut piece = self.nibble(at);
            at += 1;
            if piece == ESCAPE {
                piece += self.nibble(at);
                at += 1;
            }
            if piece == END {
                line += 1;
            } else if line == wanted {
                text.push(PIECES[piece]);
            }
        }
        line > wanted
    }
}

const fn piece_at(text: &[u8]) -> Option<usize> {
    if let [digit @ b'0'..=b'9', ..] = text {
        return Some((*digit - b'0') as usize);
    }
    each!(piece in 10, ELLIPSIS + 1 => {
        let bytes = PIECES[piece].as_bytes();
        if bytes.len() <= text.len() && bytes[0] == text[0] {
            return Some(piece);
        }
    });
    None
}
