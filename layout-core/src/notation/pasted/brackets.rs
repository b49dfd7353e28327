//! Finding where brackets close, and the operands between them.

use super::{Rewriter, Tokens, kinds, syntax_error};
use crate::Error;
use crate::notation::TokenKind::{self, Symbol, Word};
use crate::notation::{Span, Token};

/// `name<contents>`, with brackets of any kind.
#[derive(Clone, Copy)]
pub(super) struct Call<'a, 't> {
    pub(super) name: Token<'t>,
    pub(super) contents: Tokens<'a, 't>,
    pub(super) close: Span,
    /// What follows.
    pub(super) rest: Tokens<'a, 't>,
}

/// Each token's position and kind, and how many brackets are open around it.
#[inline]
fn nesting<'t>(tokens: Tokens<'_, 't>) -> impl Iterator<Item = (usize, TokenKind<'t>, isize)> {
    tokens.iter().enumerate().scan(0, |depth, (position, token)| {
        *depth -= isize::from(matches!(token.kind, Symbol(')' | ']' | '}' | '>')));
        let around = *depth;
        *depth += isize::from(matches!(token.kind, Symbol('(' | '[' | '{' | '<')));
        Some((position, token.kind, around))
    })
}

/// The position of the first `kind` that no bracket encloses.
#[inline]
pub(super) fn find(tokens: Tokens<'_, '_>, kind: TokenKind<'_>) -> Option<usize> {
    nesting(tokens).find(|&(_, found, depth)| depth == 0 && found == kind).map(|(at, ..)| at)
}

/// The number of tokens from an opening bracket to its match, or 1 for any other token.
#[inline]
pub(super) fn extent(tokens: Tokens<'_, '_>) -> Option<usize> {
    let is_open = |kind| matches!(kind, Symbol('(' | '[' | '{' | '<'));
    nesting(tokens).find(|&(_, kind, depth)| depth <= 0 && !is_open(kind)).map(|(at, ..)| at + 1)
}

/// The tokens up to the end of the operand that they start, and the rest.
#[inline]
pub(super) fn term<'a, 't>(tokens: Tokens<'a, 't>) -> (Tokens<'a, 't>, Tokens<'a, 't>) {
    let end =
        nesting(tokens).find(|&(_, kind, depth)| depth < 0 || (kind, depth) == (Symbol(','), 0));
    tokens.split_at(end.map_or(tokens.len(), |(at, ..)| at))
}

impl<'t> Rewriter<'_, 't> {
    /// The name that `tokens` start with, and the brackets after it.
    #[inline]
    pub(super) fn call<'a>(&self, tokens: Tokens<'a, 't>) -> Result<Call<'a, 't>, Error> {
        Ok(Call { name: tokens[0], ..self.group(&tokens[1..])? })
    }

    /// The brackets that `tokens` start with. Their name is the opening one.
    #[inline]
    pub(super) fn group<'a>(&self, tokens: Tokens<'a, 't>) -> Result<Call<'a, 't>, Error> {
        let (close, expected) = match kinds(tokens) {
            [Symbol('(')] => (')', "`)`"),
            [Symbol('[')] => (']', "`]`"),
            [Symbol('{')] => ('}', "`}`"),
            [Symbol('<')] => ('>', "`>`"),
            _ => return Err(self.expected("an opening bracket", tokens)),
        };
        let (group, rest) = tokens.split_at(extent(tokens).unwrap_or(0));
        match group {
            [name, contents @ .., last] if last.kind == Symbol(close) => {
                Ok(Call { name: *name, contents, close: last.span, rest })
            }
            _ => Err(syntax_error(expected, group.last().copied().unwrap_or(self.end))),
        }
    }
}

impl<'a, 't> Call<'a, 't> {
    /// A list without brackets.
    #[inline]
    pub(super) fn of(contents: Tokens<'a, 't>) -> Self {
        Self { name: Token::BLANK, contents, close: Span::NONE, rest: &[] }
    }

    /// What the commas separate. One at the end separates nothing.
    #[inline]
    pub(super) fn operands(self) -> impl Iterator<Item = Tokens<'a, 't>> + Clone {
        let mut rest = self.contents;
        core::iter::from_fn(move || {
            let (operand, after) = rest.split_at(find(rest, Symbol(',')).unwrap_or(rest.len()));
            let any = !rest.is_empty();
            rest = after.get(1..).unwrap_or_default();
            any.then_some(operand)
        })
    }

    /// The operands if there are `N` and none is empty.
    #[inline]
    pub(super) fn exactly<const N: usize>(self) -> Option<[Tokens<'a, 't>; N]> {
        let mut operands = self.operands();
        let found = core::array::from_fn(|_| operands.next().unwrap_or_default());
        (operands.next().is_none() && !found.iter().any(|one| one.is_empty())).then_some(found)
    }

    /// The operands of a call that must be written as in `usage`.
    #[inline]
    pub(super) fn require<const N: usize>(
        self,
        usage: &'static str,
    ) -> Result<[Tokens<'a, 't>; N], Error> {
        self.exactly().ok_or_else(|| self.misused(usage))
    }

    #[inline]
    pub(super) fn misused(self, usage: &'static str) -> Error {
        let found = self.operands().filter(|operand| !operand.is_empty()).count();
        Error::new(crate::ErrorKind::OperandCount { found, usage })
            .at(self.name.span.to(self.close))
    }

    #[inline]
    pub(super) fn mentions(self, word: &str) -> bool {
        self.contents.iter().any(|token| token.kind == Word(word))
    }
}
