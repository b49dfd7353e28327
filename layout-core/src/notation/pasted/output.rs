//! The tokens that have been written: adding to them, rearranging them, and their values.

use core::fmt;
use core::ops::Range;

use super::brackets::extent;
use super::{Rewriter, Tokens, Words, kinds, span_of};
use crate::limits::MAX_NESTING;
use crate::notation::TokenKind::{self, End, Int, Symbol, Word};
use crate::notation::lexer::next_token;
use crate::notation::{Expr, Span, Token, Value, parse};
use crate::{Error, ErrorKind};

impl<'t> Rewriter<'_, 't> {
    #[inline]
    pub(super) fn push(&mut self, kind: TokenKind<'t>, span: Span) -> Result<(), Error> {
        // It would bind to the last term alone.
        if core::mem::take(&mut self.sum_end) == self.len && kind == Symbol('@') && self.len > 0 {
            return Err(self.expected("an axis for each term of the sum", &[Token { kind, span }]));
        }
        let place = self.out.get_mut(self.len).ok_or(Error::new(ErrorKind::TextTooLong))?;
        *place = Token { kind, span };
        self.len += 1;
        Ok(())
    }

    #[inline]
    pub(super) fn push_all(&mut self, kinds: &[TokenKind<'t>], span: Span) -> Result<(), Error> {
        for &kind in kinds {
            self.push(kind, span)?;
        }
        Ok(())
    }

    /// Writes `token`, and an operator of the scanner's own as it is spelt.
    #[inline]
    pub(super) fn copy(&mut self, token: Token<'t>) -> Result<(), Error> {
        match token.kind {
            Symbol('÷') => self.push(Symbol('/'), token.span),
            Symbol(symbol) if !symbol.is_ascii() => {
                self.push(Word(self.spelt(&[token])), token.span)
            }
            kind => self.push(kind, token.span),
        }
    }

    /// Writes the tokens of a text in the notation.
    #[inline]
    pub(super) fn write(&mut self, text: fmt::Arguments<'_>, span: Span) -> Result<(), Error> {
        struct Filler<'b>(&'b mut [u8], usize);
        impl fmt::Write for Filler<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                let place = self.0.get_mut(self.1..self.1 + text.len()).ok_or(fmt::Error)?;
                place.copy_from_slice(text.as_bytes());
                self.1 += text.len();
                Ok(())
            }
        }
        let mut filler = Filler(core::mem::take(&mut self.spare), 0);
        fmt::write(&mut filler, text).map_err(|_| Error::new(ErrorKind::TextTooLong))?;
        let (text, spare) = filler.0.split_at_mut(filler.1);
        let mut text = core::str::from_utf8(text).unwrap_or("");
        self.spare = spare;
        while !text.is_empty() {
            let (kind, length) = next_token(text, End);
            self.push(kind.ok_or(Error::new(ErrorKind::IntegerRange).at(span))?, span)?;
            text = text[length..].trim_start();
        }
        Ok(())
    }

    /// `@` and the number of an axis.
    #[inline]
    pub(super) fn axis(&mut self, number: i64, span: Span) -> Result<(), Error> {
        self.push_all(&[Symbol('@'), Int(number)], span)
    }

    /// `smem_ptr[bits]`.
    #[inline]
    pub(super) fn byte_pointer(&mut self, bits: i64, span: Span) -> Result<(), Error> {
        self.push_all(&[Word("smem_ptr"), Symbol('['), Int(bits), Word("b"), Symbol(']')], span)
    }

    /// Writes these of the tokens so far once more.
    #[inline]
    pub(super) fn again(&mut self, written: Range<usize>) -> Result<(), Error> {
        for at in written {
            self.push(self.out[at].kind, self.out[at].span)?;
        }
        Ok(())
    }

    /// Moves the last `count` tokens to `start`.
    #[inline]
    pub(super) fn bring_forward(&mut self, start: usize, count: usize) {
        for _ in 0..count {
            let last = self.out[self.len - 1];
            self.out.copy_within(start..self.len - 1, start + 1);
            self.out[start] = last;
        }
    }

    /// Makes what was written from `start` the operands of a call.
    #[inline]
    pub(super) fn wrap(
        &mut self,
        start: usize,
        name: &'static str,
        span: Span,
    ) -> Result<(), Error> {
        self.push_all(&[Symbol(')'), Word(name), Symbol('(')], span)?;
        self.bring_forward(start, 2);
        Ok(())
    }

    /// Takes the parentheses off what was written from `start`, and says whether it had any.
    #[inline]
    pub(super) fn unwrap(&mut self, start: usize) -> bool {
        let written = &self.out[start..self.len];
        let is_group = kinds(written) == [Symbol('(')] && extent(written) == Some(written.len());
        if is_group {
            self.out.copy_within(start + 1..self.len, start);
            self.len -= 2;
        }
        is_group
    }

    /// Whether the tokens so far end with `kind`.
    #[inline]
    pub(super) fn ends_with(&self, kind: TokenKind<'_>) -> bool {
        self.out[..self.len].last().is_some_and(|last| last.kind == kind)
    }

    /// Whether an operand starts here, and no operator is before it.
    #[inline]
    pub(super) fn awaits_operand(&self) -> bool {
        let last = self.out[..self.len].last().map_or(Word("o"), |token| token.kind);
        matches!(last, Word("o") | Symbol('(' | '<' | ',' | ':'))
    }

    /// The value that the tokens which were written in this range have alone.
    #[inline(never)]
    pub(super) fn value(&mut self, start: usize, end: usize) -> Result<Value, Error> {
        self.steps += (end - start) / 8;
        // Evaluating needs a stack of its own. Some callers go on without the value.
        self.is_too_deep |= self.depth > MAX_NESTING * 2 / 3;
        if self.is_too_deep {
            refuse!(TextTooDeep);
        }
        let place = self.out.get_mut(end).ok_or(Error::new(ErrorKind::TextTooLong))?;
        let after = core::mem::replace(place, self.end);
        let mut nodes = [Expr::BLANK; 256];
        let parsed = parse(&self.out[start..=end], self.dialect, &mut nodes);
        let value = parsed.and_then(|parsed| parsed.value());
        self.out[end] = after;
        value
    }

    /// The integer that was written from `start`.
    #[inline]
    pub(super) fn constant(&mut self, start: usize) -> Option<i64> {
        match kinds(&self.out[start..self.len]) {
            [Int(value), End] => Some(value),
            _ => match self.value(start, self.len) {
                Ok(Value::Int(value)) => Some(value),
                _ => None,
            },
        }
    }

    /// The value of `tokens`, which are not written.
    #[inline]
    pub(super) fn evaluate(&mut self, tokens: Tokens<'_, 't>) -> Result<Value, Error> {
        let start = self.len + 1;
        // What is written before them must not bear on how they are read.
        self.push(Symbol('('), span_of(tokens))?;
        self.depth += 1;
        self.with_words(Words::Names, tokens)?;
        self.depth -= 1;
        let value = self.value(start, self.len).map_err(|error| error.at(span_of(tokens)));
        self.len = start - 1;
        value
    }

    /// The value of `tokens`, where only an integer or a truth will do.
    #[inline]
    pub(super) fn number(&mut self, tokens: Tokens<'_, 't>) -> Result<i64, Error> {
        match self.evaluate(tokens)? {
            Value::Int(value) => Ok(value),
            Value::Bool(value) => Ok(value.into()),
            _ => Err(self.expected("a constant", tokens)),
        }
    }
}
