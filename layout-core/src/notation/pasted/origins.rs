//! Where a tensor starts, and the offset within a composed layout.

use super::brackets::{extent, term};
use super::search::{all, any, has, leading};
use super::{Call, Rewriter, Rewritten, Tokens, Words, kinds, span_of};
use crate::notation::TokenKind::{self, Int, Symbol, Unknown, Word};
use crate::{Error, Value};

#[inline]
fn is_numeric(kind: TokenKind<'_>) -> bool {
    matches!(kind, Int(_) | Unknown(_) | Symbol('(' | ')' | ',' | '-'))
}

/// Whether a tuple with a 0 in it, which can be no shape, stands before an `o`.
#[inline]
pub(super) fn has_origin(tokens: Tokens<'_, '_>) -> bool {
    let mut before = Word("o");
    let chain = if has(tokens, before) { tokens } else { &[] };
    for (at, token) in chain.iter().enumerate() {
        // Strides and operands may well be 0.
        if token.kind == Symbol('(')
            && matches!(before, Word("o") | Symbol('(' | ','))
            && has(tuple_before_o(&tokens[at..]), Int(0))
        {
            return true;
        }
        before = token.kind;
    }
    kinds(tokens) == [Int(0), Word("o")]
}

/// The tuple of numbers that `tokens` start with, if an `o` follows it.
#[inline]
fn tuple_before_o<'a, 't>(tokens: Tokens<'a, 't>) -> Tokens<'a, 't> {
    let length = leading(tokens, is_numeric);
    let is_one = kinds(&tokens[length..]) == [Word("o")] && extent(tokens) == Some(length);
    &tokens[..if is_one { length } else { 0 }]
}

/// A tuple before `o`. The tools print an origin or an offset so, where the notation has a shape.
#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    if let ([Int(start), Word("o")], 0) = (kinds(tokens), to.len)
        && (start == 0 || to.source.tool.is_some())
    {
        return to.origin(&tokens[..1], Words::Names).map(|()| Some(&tokens[2..]));
    }
    let is_named = matches!(kinds(tokens), [Word(name), Word("o")] if matches!(to.dialect.value(name), Some(Value::Tuple(_))));
    if !is_named && tokens[0].kind != Symbol('(')
        || !to.awaits_operand()
        || to.ends_with(Symbol(':'))
    {
        return Ok(None);
    }
    let (tuple, rest) = tokens.split_at(if is_named { 1 } else { tuple_before_o(tokens).len() });
    let has_coordinates = || {
        any(term(rest).0, |kind| {
            kind == Symbol('@') || matches!(kind, Word(name) if name.starts_with('E'))
        })
    };
    let has_zero = has(tuple, Int(0));
    let is_printed = to.words == Words::Printed;
    let is_offset = is_printed && to.ends_with(Word("o"));
    if tuple.is_empty() || !(is_offset || (has_zero || is_printed) && has_coordinates()) {
        return Ok(None);
    }
    to.origin(tuple, Words::Names)?;
    Ok(Some(&rest[1..]))
}

impl<'t> Rewriter<'_, 't> {
    /// Writes the origin of the layout that comes next, unless all of it is zero.
    #[inline]
    pub(super) fn origin(&mut self, origin: Tokens<'_, 't>, words: Words) -> Result<(), Error> {
        let (start, span) = (self.len, span_of(origin));
        self.push_all(&[Word("origin"), Symbol('(')], span)?;
        self.with_words(words, origin)?;
        let written = &self.out[start + 2..self.len];
        if all(written, |kind| matches!(kind, Int(0) | Symbol('(' | ')' | ','))) {
            self.len = start;
            return Ok(());
        }
        if any(written, |kind| matches!(kind, Unknown(_))) {
            return Err(self.lost_origin(origin));
        }
        self.push_all(&[Symbol(')'), Word("o")], span)
    }

    /// `(outer o offset o inner)`, for a `call` that says so.
    #[inline]
    pub(super) fn composed(
        &mut self,
        call: Call<'_, 't>,
        [outer, offset, inner]: [Tokens<'_, 't>; 3],
        words: Words,
    ) -> Result<(), Error> {
        self.push(Symbol('('), call.name.span)?;
        self.swizzled_bits = None;
        self.with_words(words, outer)?;
        self.push(Word("o"), span_of(outer))?;
        // Put back in front of its own layout, a swizzle of addresses is one still.
        let is_own = any(inner, |kind| matches!(kind, Word("outer" | "layout_b")));
        if let (Some(bits), true) = (self.swizzled_bits.take(), is_own) {
            self.write(format_args!("smem_ptr[{bits}b] o"), span_of(outer))?;
        }
        if !offset.is_empty() {
            if let [Word("Layout" | "make_layout")] = kinds(offset) {
                return Err(self.expected("the offset, before the inner layout", offset));
            }
            let start = self.len;
            self.with_words(words, offset)?;
            if kinds(&self.out[start..self.len]) == [Symbol('(')] {
                self.len = start;
                self.origin(offset, words)?;
            } else {
                self.push(Word("o"), span_of(offset))?;
            }
        }
        self.with_words(words, inner)?;
        self.push(Symbol(')'), call.close)
    }
}
