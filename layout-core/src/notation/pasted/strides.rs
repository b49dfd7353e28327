//! Strides that are no integers: PyCuTe's `F2`, and tuples that step along several axes at once.

use super::brackets::{extent, term};
use super::search::{all, contains, has, integer};
use super::{Rewriter, Rewritten, Tokens, Tool, Words, kinds, span_of};
use crate::Error;
use crate::limits::MAX_BASIS_DEPTH;
use crate::notation::Token;
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};

/// The bits of `F17`, as PyCuTe prints `F2(17)`.
#[inline]
fn printed_bits(token: &Token<'_>) -> Option<i64> {
    let Word(word) = token.kind else { return None };
    integer(word.strip_prefix('F')?)
}

/// Whether there is such a word, which is no name that has a value.
#[inline]
pub(super) fn has_xor(to: &Rewriter<'_, '_>, tokens: Tokens<'_, '_>) -> bool {
    (0..tokens.len()).any(|at| match kinds(&tokens[at..]) {
        [Word(word), next] if printed_bits(&tokens[at]).is_some() => {
            next == Symbol('(') || !to.may_have_value(word)
        }
        _ => false,
    })
}

/// `(8, 8):(F1, F9)`.
#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let is_shape = matches!(tokens[0].kind, Int(_) | Symbol('(')) && to.awaits_operand();
    let (shape, rest) = tokens.split_at(if is_shape { extent(tokens).unwrap_or(0) } else { 0 });
    let [Token { kind: Symbol(':'), .. }, rest @ ..] = rest else { return Ok(None) };
    let (stride, rest) = rest.split_at(extent(rest).unwrap_or(0));
    if shape.is_empty() || !has_xor(to, stride) {
        return Ok(None);
    }
    xor(to, [shape, stride]).map(|()| Some(rest))
}

/// A layout of `F2` strides, which multiply without carries and add by XOR.
#[inline]
pub(super) fn xor<'t>(
    to: &mut Rewriter<'_, 't>,
    [shape, stride]: [Tokens<'_, 't>; 2],
) -> Result<(), Error> {
    let (span, mut rest) = (span_of(shape).to(span_of(stride)), stride);
    to.push_all(&[Word("xor"), Symbol('(')], span)?;
    to.with_words(Words::Names, shape)?;
    to.push(Symbol(':'), span)?;
    while let [first, after @ ..] = rest {
        let (kind, after) = match (kinds(rest), printed_bits(first)) {
            ([Word("F2"), Symbol('(')], _) => {
                let call = to.call(rest)?;
                (Int(to.number(call.contents)?), call.rest)
            }
            (_, Some(bits)) => (Int(bits), after),
            ([Int(0) | Symbol('(' | ')' | ','), _], _) => (first.kind, after),
            _ => return Err(to.expected("strides that are all `F2`, or none", rest)),
        };
        to.push(kind, first.span)?;
        rest = after;
    }
    to.push(Symbol(')'), span)
}

/// Where the first tuple of numbers starts that is the stride of a single extent.
#[inline]
pub(super) fn tuple(tokens: Tokens<'_, '_>) -> Option<usize> {
    (0..tokens.len()).find_map(|at| {
        let before = if at == 0 {
            [End, Word("o")]
        } else {
            [kinds::<1>(&tokens[at.max(2) - 2..])[0], tokens[at - 1].kind]
        };
        let [_, Word("o") | Symbol('(' | '<' | ',')] = before else { return None };
        let end = at + extent(&tokens[at..])?;
        let is_call = before == [Word("make_layout"), Symbol('(')];
        if kinds(&tokens[end..]) != [Symbol(':')]
            && !(is_call && kinds(&tokens[end..]) == [Symbol(',')])
        {
            return None;
        }
        let mut rest = &tokens[end + 1..];
        for shape in &tokens[at..end] {
            let length = match (shape.kind, kinds(rest)) {
                (Int(_) | Unknown(_), [Symbol('(')]) => {
                    let tuple = &rest[..extent(rest)?];
                    let is_plain = all(tuple, |kind| {
                        matches!(kind, Int(_) | Word("_") | Symbol('(' | ')' | ',' | '-'))
                    });
                    return (tuple.len() > 4 && is_plain).then_some(tokens.len() - rest.len());
                }
                (Int(_) | Unknown(_), _) => term(rest).0.len(),
                (left, [right]) if left == right && right != End => 1,
                _ => return None,
            };
            rest = &rest[length..];
        }
        None
    })
}

/// Rewrites each such tuple, as in `5:(1,2)`, as the sum `1@0+2@1`. Where nothing else shows that the
/// layout has coordinate strides, it is more likely a slip, and stays one.
#[inline]
pub(super) fn tuples_as_sums(to: &mut Rewriter<'_, '_>) -> Result<(), Error> {
    let is_meant = matches!(to.source.tool, Some(Tool::Cute | Tool::PyCute))
        || contains(to.text, &["ArithTuple", "ArithmeticTuple", "arithmetic_tuple"])
        || has(&to.out[..to.len], Symbol('@'));
    while is_meant && let Some(start) = tuple(&to.out[..to.len]) {
        let (end, sum) = (start + extent(&to.out[start..to.len]).unwrap_or(1), to.len);
        let (span, mut path, mut depth, mut sign) =
            (span_of(&to.out[start..end]), [0; MAX_BASIS_DEPTH + 1], 0, '+');
        for at in start..end {
            match to.out[at].kind {
                Symbol('(') if depth == MAX_BASIS_DEPTH => {
                    return Err(to.expected("a stride", &to.out[at..]));
                }
                Symbol('(') => (path[depth + 1], depth) = (0, depth + 1),
                Symbol(')') => depth -= 1,
                Symbol(',') => (path[depth], sign) = (path[depth] + 1, '+'),
                Symbol('-') => sign = '-',
                Int(step) if step != 0 => {
                    let negative = (step < 0) != (sign == '-');
                    to.push_all(
                        &[Symbol(if negative { '-' } else { '+' }), Int(step.abs())],
                        span,
                    )?;
                    for level in (1..depth + 1).rev() {
                        to.axis(path[level], span)?;
                    }
                }
                _ => {}
            }
        }
        to.push_all(if to.len == sum { &[Int(0)] } else { &[] }, span)?;
        let length = to.len - sum;
        to.bring_forward(start, length);
        to.out.copy_within(end + length..to.len, start + length);
        to.len -= end - start;
    }
    Ok(())
}
