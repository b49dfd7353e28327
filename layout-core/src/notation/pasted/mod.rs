//! Layouts as other tools print them, rewritten into the tokens of the one grammar.
//!
//! [`surroundings`] first removes what means nothing in any dialect. Then each dialect is asked in
//! turn whether one of its forms starts at the next token. Whatever none knows is copied, so the
//! notation itself passes unchanged and the parser has the last word. Every token that is written
//! has the span of the text that it stands for.

mod brackets;
mod cpp_meaning;
mod cpp_print;
mod cpp_source;
mod dsl;
mod python;
mod surroundings;

use brackets::Call;

use super::TokenKind::{Int, Symbol, Word};
use super::{Dialect, Span, Token, TokenKind};
use crate::limits::MAX_NESTING;
use crate::{Error, ErrorKind, Quote};

type Tokens<'a, 't> = &'a [Token<'t>];

/// The tokens after a form that was rewritten, or none if no form of the dialect starts there.
type Rewritten<'a, 't> = Result<Option<Tokens<'a, 't>>, Error>;

/// Writes the notation for `tokens` to `out`. Both end with [`TokenKind::End`].
pub(super) fn rewrite<'o, 't>(
    text: &'t str,
    tokens: &mut [Token<'t>],
    dialect: Dialect<'o>,
    out: &'o mut [Token<'t>],
) -> Result<Tokens<'o, 't>, Error> {
    let Some((&mut end, tokens)) = tokens.split_last_mut() else { return Ok(&[]) };
    let (tokens, is_python) = surroundings::strip(text, tokens)?;
    let mut rewriter =
        Rewriter { text, out, len: 0, end, dialect, is_python, depth: 0, words: Words::Names };
    rewriter.sequence(tokens).map_err(|error| error.at(span_of(tokens)))?;
    rewriter.push(end.kind, end.span)?;
    Ok(&rewriter.out[..rewriter.len])
}

/// What a lone word means where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Words {
    /// Whatever it means in the notation.
    Names,
    /// A C++ type, such as `int`.
    Types,
    /// A variable of the pasted program, and so a run-time integer.
    Variables,
}

struct Rewriter<'o, 't> {
    text: &'t str,
    out: &'o mut [Token<'t>],
    len: usize,
    end: Token<'t>,
    dialect: Dialect<'o>,
    /// Whether a name had a Python module in front.
    is_python: bool,
    depth: usize,
    words: Words,
}

impl<'t> Rewriter<'_, 't> {
    fn sequence(&mut self, mut tokens: Tokens<'_, 't>) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(Error::new(ErrorKind::TextTooDeep).at(span_of(tokens)));
        }
        while !tokens.is_empty() {
            tokens = self.form(tokens)?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn form<'a>(&mut self, tokens: Tokens<'a, 't>) -> Result<Tokens<'a, 't>, Error> {
        for dialect in
            [cpp_print::form, dsl::form, cpp_meaning::form, cpp_source::form, python::form]
        {
            if let Some(rest) = dialect(self, tokens)? {
                return Ok(rest);
            }
        }
        self.push(tokens[0].kind, tokens[0].span)?;
        Ok(&tokens[1..])
    }

    /// A sequence in which lone words have this meaning.
    fn with_words(&mut self, words: Words, tokens: Tokens<'_, 't>) -> Result<(), Error> {
        let outer = core::mem::replace(&mut self.words, words);
        self.sequence(tokens)?;
        self.words = outer;
        Ok(())
    }

    fn push(&mut self, kind: TokenKind<'t>, span: Span) -> Result<(), Error> {
        let place = self.out.get_mut(self.len).ok_or(Error::new(ErrorKind::TextTooLong))?;
        *place = Token { kind, span };
        self.len += 1;
        Ok(())
    }

    fn push_all(&mut self, kinds: &[TokenKind<'t>], span: Span) -> Result<(), Error> {
        kinds.iter().try_for_each(|&kind| self.push(kind, span))
    }

    /// Whether the tokens so far end with `kind`.
    fn ends_with(&self, kind: TokenKind<'_>) -> bool {
        self.out[..self.len].last().is_some_and(|last| last.kind == kind)
    }

    /// The contents of `call` between other brackets.
    fn bracketed(
        &mut self,
        call: Call<'_, 't>,
        brackets: [char; 2],
        words: Words,
    ) -> Result<(), Error> {
        self.push(Symbol(brackets[0]), call.name.span)?;
        self.with_words(words, call.contents)?;
        self.push(Symbol(brackets[1]), call.close)
    }

    /// `(outer o offset o inner)`, for a `call` that says so.
    fn composed(
        &mut self,
        call: Call<'_, 't>,
        [outer, inner]: [Tokens<'_, 't>; 2],
        offset: Option<Tokens<'_, 't>>,
        words: Words,
    ) -> Result<(), Error> {
        self.push(Symbol('('), call.name.span)?;
        for part in [Some(outer), offset].into_iter().flatten() {
            self.with_words(words, part)?;
            self.push(Word("o"), span_of(part))?;
        }
        self.with_words(words, inner)?;
        self.push(Symbol(')'), call.close)
    }

    /// `smem_ptr[bits]`.
    fn byte_pointer(&mut self, bits: i64, span: Span) -> Result<(), Error> {
        self.push_all(&[Word("smem_ptr"), Symbol('['), Int(bits), Word("b"), Symbol(']')], span)
    }

    /// Refuses to drop the origin of a tensor unless all of it is zero.
    fn require_zero(&self, origin: Tokens<'_, 't>) -> Result<(), Error> {
        let is_zero = |token: &Token<'_>| matches!(token.kind, Int(0) | Symbol('(' | ')' | ','));
        if origin.iter().all(is_zero) { Ok(()) } else { Err(self.lost_origin(origin)) }
    }

    fn lost_origin(&self, origin: Tokens<'_, 't>) -> Error {
        let span = span_of(origin);
        let origin = Quote::of(self.text.get(span.start.into()..span.end.into()).unwrap_or(""));
        Error::new(ErrorKind::TensorOrigin { origin }).at(span)
    }

    /// The tokens after the `o` that follows a tensor's pointer or origin.
    fn after_o<'a>(&self, tokens: Tokens<'a, 't>) -> Result<Tokens<'a, 't>, Error> {
        match tokens {
            [Token { kind: Word("o"), .. }, rest @ ..] => Ok(rest),
            _ => Err(self.expected("`o` and the tensor's layout", tokens)),
        }
    }

    /// The error for `found` where something else is `expected`.
    fn expected(&self, expected: &'static str, found: Tokens<'_, 't>) -> Error {
        syntax_error(expected, found.first().copied().unwrap_or(self.end))
    }
}

fn syntax_error(expected: &'static str, found: Token<'_>) -> Error {
    Error::new(ErrorKind::Syntax { expected, found: Quote::of(found.kind) }).at(found.span)
}

/// The kinds of the first tokens, with [`TokenKind::End`] past the last.
fn kinds<'t, const N: usize>(tokens: Tokens<'_, 't>) -> [TokenKind<'t>; N] {
    core::array::from_fn(|i| tokens.get(i).map_or(TokenKind::End, |token| token.kind))
}

fn span_of(tokens: Tokens<'_, '_>) -> Span {
    tokens.iter().fold(Span::NONE, |span, token| span.to(token.span))
}
