//! Reads an einops pattern such as `p (h w) c -> p c h w`.

use layout_core::{each, tri};

use super::{List, ViewErrorKind, try_push};
use crate::Quote;

/// A name, and the dimension of its side that it is part of.
#[derive(Clone, Copy)]
pub(super) struct Axis<'a> {
    pub(super) name: &'a str,
    pub(super) dim: usize,
    /// Whether it stands in parentheses.
    pub(super) grouped: bool,
}

/// The names on one side of the arrow.
pub(super) struct Side<'a> {
    axes: List<Axis<'a>>,
    pub(super) rank: usize,
}

impl<'a> Side<'a> {
    pub(super) const fn axes(&self) -> &[Axis<'a>] {
        self.axes.as_slice()
    }

    pub(super) const fn position(&self, name: &str) -> Option<usize> {
        each!(i in 0, self.axes().len() => {
            if same(self.axes()[i].name, name) {
                return Some(i);
            }
        });
        None
    }

    /// The axes of one dimension, as a range.
    pub(super) const fn axes_of(&self, dim: usize) -> (usize, usize) {
        let (mut begin, mut end) = (0, 0);
        each!(i in 0, self.axes().len() => {
            begin += (self.axes()[i].dim < dim) as usize;
            end += (self.axes()[i].dim <= dim) as usize;
        });
        (begin, end)
    }
}

/// The source and the destination of a pattern.
pub(super) const fn parse(text: &str) -> Result<(Side<'_>, Side<'_>), ViewErrorKind> {
    let mut reader = Reader { rest: text, column: 1 };
    let source = tri!(reader.side());
    match reader.peek() {
        Some('→') => reader.advance(),
        _ if matches!(reader.rest.as_bytes(), [b'-', b'>', ..]) => {
            reader.advance();
            reader.advance();
        }
        _ => return Err(reader.expected("a name, `(` or `->`")),
    }
    let destination = tri!(reader.side());
    if !reader.rest.is_empty() {
        return Err(reader.expected("a name or `(`"));
    }
    Ok((source, destination))
}

struct Reader<'a> {
    rest: &'a str,
    /// Of the next character, counting from 1.
    column: usize,
}

impl<'a> Reader<'a> {
    /// Reads names and groups, up to the first thing that is neither.
    const fn side(&mut self) -> Result<Side<'a>, ViewErrorKind> {
        let mut side = Side { axes: List::new(Axis { name: "", dim: 0, grouped: false }), rank: 0 };
        loop {
            if !tri!(self.name(&mut side, false)) {
                let Some('(') = self.peek() else { return Ok(side) };
                self.advance();
                if !tri!(self.name(&mut side, true)) {
                    return Err(self.expected("a name"));
                }
                while tri!(self.name(&mut side, true)) {}
                let Some(')') = self.peek() else { return Err(self.expected("a name or `)`")) };
                self.advance();
            }
            side.rank += 1;
        }
    }

    /// Skips spaces, and says whether a name followed, which it adds to `side`.
    const fn name(&mut self, side: &mut Side<'a>, grouped: bool) -> Result<bool, ViewErrorKind> {
        while matches!(self.peek(), Some(next) if is_space(next)) {
            self.advance();
        }
        let from = self.rest;
        while matches!(self.peek(), Some(next)
            if is_letter(next) || next.is_ascii_digit() && self.rest.len() < from.len())
        {
            self.advance();
        }
        let name = from.split_at(from.len() - self.rest.len()).0;
        if name.is_empty() {
            return Ok(false);
        }
        if side.position(name).is_some() {
            refuse!(RepeatedName { name: Quote::start_of(name) });
        }
        tri!(try_push(&mut side.axes, Axis { name, dim: side.rank, grouped }));
        Ok(true)
    }

    /// `chars().next()`, which is not a `const fn`.
    const fn peek(&self) -> Option<char> {
        let bytes = self.rest.as_bytes();
        let [first, ..] = bytes else { return None };
        let mut code = (*first & 0x7f >> first.leading_ones()) as u32;
        each!(i in 1, first.leading_ones() as usize => { code = code << 6 | (bytes[i] & 0x3f) as u32 });
        char::from_u32(code)
    }

    const fn advance(&mut self) {
        if let Some(next) = self.peek() {
            (self.rest, self.column) = (self.rest.split_at(next.len_utf8()).1, self.column + 1);
        }
    }

    const fn expected(&self, expected: &'static str) -> ViewErrorKind {
        ViewErrorKind::Syntax { expected, found: self.peek(), column: self.column }
    }
}

/// White space, and the invisible characters that pasting brings along.
const fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

/// `_`, and the Unicode blocks of letters from Latin to Hangul.
const fn is_letter(character: char) -> bool {
    matches!(character, 'a'..='z' | 'A'..='Z' | '_' | 'À'..='\u{1fff}' | '\u{3040}'..='\u{d7ff}')
        && !matches!(character, '×' | '÷' | '\u{1680}')
}

const fn same(left: &str, right: &str) -> bool {
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        if *a != *b {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}
