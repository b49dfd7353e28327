//! Finding where brackets close, and the operands between them.

use super::calls::keyword;
use super::search::has;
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

/// The position of the first token outside all brackets that is `kind`, or any if that is none. A
/// closing bracket is outside itself, and one that closes nothing `stops` the search.
#[inline]
fn outside(tokens: Tokens<'_, '_>, kind: Option<TokenKind<'_>>, stops: bool) -> Option<usize> {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        let opens = matches!(token.kind, Symbol('(' | '[' | '{' | '<'));
        depth -= isize::from(matches!(token.kind, Symbol(')' | ']' | '}' | '>')));
        let is_wanted = match kind {
            Some(kind) => token.kind == kind,
            None => !opens,
        };
        if depth == 0 && is_wanted || depth < 0 && stops {
            return Some(at);
        }
        depth += isize::from(opens);
    }
    None
}

/// The position of the first `kind` that no bracket encloses.
#[inline]
pub(super) fn find(tokens: Tokens<'_, '_>, kind: TokenKind<'_>) -> Option<usize> {
    outside(tokens, Some(kind), false)
}

/// The number of tokens from an opening bracket to its match, or 1 for any other token.
#[inline]
pub(super) fn extent(tokens: Tokens<'_, '_>) -> Option<usize> {
    Some(outside(tokens, None, true)? + 1)
}

/// The tokens up to the end of the operand that they start, and the rest.
#[inline]
pub(super) fn term<'a, 't>(tokens: Tokens<'a, 't>) -> (Tokens<'a, 't>, Tokens<'a, 't>) {
    tokens.split_at(outside(tokens, Some(Symbol(',')), true).unwrap_or(tokens.len()))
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

    #[inline]
    pub(super) fn count(self) -> usize {
        self.operands().count()
    }

    /// The operand at `index`, which is empty if there is none.
    #[inline]
    pub(super) fn operand(self, index: usize) -> Tokens<'a, 't> {
        self.operands().nth(index).unwrap_or_default()
    }

    /// The first operand that passes.
    #[inline]
    pub(super) fn first(self, test: &dyn Fn(Tokens<'a, 't>) -> bool) -> Option<Tokens<'a, 't>> {
        self.operands().find(|&operand| test(operand))
    }

    /// Whether an operand is given as `name=value`.
    #[inline]
    pub(super) fn has_keyword(self) -> bool {
        self.first(&|operand| keyword(operand).is_some()).is_some()
    }

    /// The operands if there are `N` and none is empty.
    #[inline]
    pub(super) fn exactly<const N: usize>(self) -> Option<[Tokens<'a, 't>; N]> {
        let (mut found, mut at) = ([&[][..]; N], 0);
        while at < N {
            (found[at], at) = (self.operand(at), at + 1);
        }
        if self.count() == N && self.first(&<[_]>::is_empty).is_none() { Some(found) } else { None }
    }

    /// The operands of a call that must be written as in `usage`.
    #[inline]
    pub(super) fn require<const N: usize>(
        self,
        usage: &'static str,
    ) -> Result<[Tokens<'a, 't>; N], Error> {
        match self.exactly() {
            Some(operands) => Ok(operands),
            None => Err(self.misused(usage)),
        }
    }

    #[inline]
    pub(super) fn misused(self, usage: &'static str) -> Error {
        let found = self.operands().filter(|operand| !operand.is_empty()).count();
        Error::new(crate::ErrorKind::OperandCount { found, usage })
            .at(self.name.span.to(self.close))
    }

    #[inline]
    pub(super) fn mentions(self, word: &str) -> bool {
        has(self.contents, Word(word))
    }
}
