//! What the parser reads.

use core::fmt;

use super::Foreign;

/// A place in the source: bytes of a text, or numbers of the macro's tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first position.
    pub start: u16,
    /// One past the last.
    pub end: u16,
}

impl Span {
    /// No place.
    pub const NONE: Self = Self { start: u16::MAX, end: 0 };

    /// `start..end`, both within [`MAX_TEXT`](crate::limits::MAX_TEXT).
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start: start as u16, end: end as u16 }
    }

    pub(crate) const fn is_none(self) -> bool {
        self.start > self.end
    }

    /// From the first start to the last end.
    pub(crate) fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// A token and its place.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind<'a>,
    /// Where it is.
    pub span: Span,
}

impl Token<'_> {
    /// What to fill a buffer with.
    pub const BLANK: Self = Self { kind: TokenKind::End, span: Span::NONE };
}

/// The kinds of token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind<'a> {
    /// An integer without its sign.
    Int(i64),
    /// An identifier, `_` and `o` included.
    Word(&'a str),
    /// Any other character.
    Symbol(char),
    /// `?name`, or with an empty name a bare `?`.
    Unknown(&'a str),
    /// Rust code that only rustc can evaluate.
    Foreign(Foreign),
    /// The end of the expression.
    End,
}

impl fmt::Display for TokenKind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => write!(f, "{value}"),
            Self::Word(word) => f.write_str(word),
            Self::Symbol(symbol) => write!(f, "{symbol}"),
            Self::Unknown(name) => write!(f, "?{name}"),
            Self::Foreign(Foreign::Name) => f.write_str("<path>"),
            Self::Foreign(Foreign::Constant) => f.write_str("{..}"),
            Self::Foreign(Foreign::Value) => f.write_str("&"),
            Self::End => Ok(()),
        }
    }
}
