//! What the parser reads.

use core::fmt;

use super::{Foreign, Span};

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
    /// What follows the `?` of a run-time integer: a name, a promise in braces, both or neither.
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
