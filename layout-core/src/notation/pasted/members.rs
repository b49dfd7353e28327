//! An operand and what follows it: members, coordinates and indices.

use super::brackets::{extent, find};
use super::calls::{by_table, expand, is_known};
use super::search::starts;
use super::{Call, Rewriter, Rewritten, Tokens, Tool, atoms, kinds, span_of, tensors};
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};
use crate::notation::{Token, Value};
use crate::{Error, ErrorKind, Quote, Swizzle, SymbolicLayout};

/// The length of the operand that `tokens` start with, and where its last member, call or index
/// starts. Both are 0 where there is none.
#[inline]
pub(super) fn operand(to: &Rewriter<'_, '_>, tokens: Tokens<'_, '_>) -> (usize, usize) {
    let past = |at: usize, open| match kinds(&tokens[at..]) == [Symbol(open)] {
        true => at + extent(&tokens[at..]).unwrap_or(0),
        false => at,
    };
    let (mut end, is_value) = match kinds(tokens) {
        [Int(_) | Unknown(_), _] => return (1, 0),
        [Symbol('('), _] => (past(0, '('), false),
        [Word("o"), _] => return (0, 0),
        [Word(name), Symbol('[')] if to.has_value(name) => (1, true),
        [Word(name), Symbol('(')] if to.definition(name).is_some() && !is_known(name) => (1, true),
        // After a type, such as `Layout<..>`, parentheses apply it.
        [Word(name), Symbol('<')] if starts(name, char::is_uppercase) && name != "IndexList" => {
            (past(1, '<'), true)
        }
        [Word(_), Symbol('<' | '(')] => (past(past(1, '<'), '('), true),
        // The sign of `_-1` or `SW_3_0_-3` follows.
        [Word(name), Symbol('-')] if name.ends_with('_') && !to.has_value(name) => return (0, 0),
        [Word(_), _] => (1, false),
        _ => return (0, 0),
    };
    let mut last = 0;
    loop {
        let next = match kinds(&tokens[end..]) {
            [Symbol('.'), Word(name)] if name != "o" => past(past(end + 2, '<'), '('),
            [Symbol(open @ ('(' | '[')), _] if is_value || last > 0 => past(end, open),
            _ => end,
        };
        if next == end {
            return (end, last);
        }
        (last, end) = (end, next);
    }
}

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let is_operand = match tokens[0].kind {
        Symbol('(') => to.awaits_operand() && !to.ends_with(Symbol(':')),
        Word(_) => !to.ends_with(Symbol('.')),
        _ => false,
    };
    let (end, last) = if is_operand { operand(to, tokens) } else { (0, 0) };
    let (receiver, postfix) = (&tokens[..last], &tokens[last..end]);
    let is_done = match (kinds(receiver), kinds(postfix)) {
        ([End, _], [Word(_), Symbol('<' | '(')]) => by_table(to, None, &[], postfix)?,
        ([End, _], _) => false,
        ([Word(owner @ ("Layout" | "SwizzleType")), End], [Symbol('.'), _]) => {
            by_table(to, Some(owner), &[], &postfix[1..])?
        }
        (_, [Symbol('.'), Word(name)]) => member(to, receiver, name, &postfix[1..])?,
        _ => applied(to, receiver, to.group(postfix)?).map(|()| true)?,
    };
    Ok(is_done.then_some(&tokens[end..]))
}

#[inline]
fn member<'t>(
    to: &mut Rewriter<'_, 't>,
    receiver: Tokens<'_, 't>,
    name: &str,
    tokens: Tokens<'_, 't>,
) -> Result<bool, Error> {
    let start = to.len;
    if by_table(to, Some(""), receiver, tokens)? {
        return atoms::part(to, start).map(|()| true);
    }
    if let "inner" | "outer" | "offset" | "layout_a" | "layout_b" | "layoutA" | "layoutB" = name {
        return part(to, receiver, tokens[0]).map(|()| true);
    }
    // The part of an atom is the parser's to read.
    if let ([Word(word), End], false) = (kinds(receiver), kinds(&tokens[1..]) == [Symbol('(')])
        && !to.has_value(word)
    {
        return Ok(false);
    }
    Err(unknown(tokens[0]))
}

/// The error for a call or a member that is in no table.
#[inline]
pub(super) fn unknown(name: Token<'_>) -> Error {
    Error::new(ErrorKind::UnknownOperation { name: Quote::of(name.kind), nearest: "" })
        .at(name.span)
}

/// The swizzle, the offset or the layout of a composed layout. One of two layouts has lost its parts.
#[inline]
fn part<'t>(
    to: &mut Rewriter<'_, 't>,
    whole: Tokens<'_, 't>,
    name: Token<'t>,
) -> Result<(), Error> {
    let span = span_of(whole).to(name.span);
    let wrong = to.expected("a layout under a swizzle before this member", &[name]);
    let (Value::Layout(layout) | Value::Symbolic(SymbolicLayout { layout, .. })) =
        to.evaluate(whole)?
    else {
        return Err(wrong);
    };
    let swizzle = layout.swizzle().filter(|&own| own != Swizzle::IDENTITY).ok_or(wrong)?;
    let is_swizzle = match (name.kind, to.likely) {
        (Word("offset"), _) => return to.push(Int(layout.swizzle_offset()), span),
        (Word(own @ ("inner" | "outer")), Some(tool)) => {
            (own == "inner") == matches!(tool, Tool::CuteDsl | Tool::FlyDsl)
        }
        (Word("inner" | "outer"), None) => {
            let expected = "the tool's name with `--from`, as tools differ in which part is inner";
            return Err(to.expected(expected, &[name]));
        }
        (own, _) => matches!(own, Word("layout_a" | "layoutB")),
    };
    if !is_swizzle {
        return expand(to, "unswizzled(self)", &[("self", whole)], span);
    }
    to.swizzled_bits = layout.swizzle_element_bits();
    to.write(format_args!("{swizzle}"), span)
}

/// `receiver(..)` or `receiver[..]`. Only a tensor takes a coordinate in either.
#[inline]
fn applied<'t>(
    to: &mut Rewriter<'_, 't>,
    receiver: Tokens<'_, 't>,
    group: Call<'_, 't>,
) -> Result<(), Error> {
    let (at, span) = (group.contents, span_of(receiver).to(group.close));
    let (count, is_square) = (group.count(), group.name.kind == Symbol('['));
    let (is_tensor, colon) = (tensors::is_tensor(to, receiver), find(at, Symbol(':')));
    if let (Some(colon), 1, true, false) = (colon, count, is_square, is_tensor) {
        let (from, end) = (&at[..colon], &at[colon + 1..]);
        let template = match (from, end) {
            _ if find(end, Symbol(':')).is_some() => {
                return Err(to.expected("a range without a step", end));
            }
            ([], []) => "self",
            ([], _) => "take(self, 0, %end)",
            (_, []) => "take(self, %from, rank(self))",
            _ => "take(self, %from, %end)",
        };
        return expand(to, template, &[("self", receiver), ("from", from), ("end", end)], span);
    }
    let scope = to.definitions;
    let is_swizzle = matches!(kinds(to.resolve(receiver)), [Word("Swizzle" | "make_swizzle")]);
    to.definitions = scope;
    let written = Call::of(to.resolve(at));
    to.definitions = scope;
    let is_slice = colon.is_some() || written.mentions("_") || written.mentions("None");
    // A value of the caller's no longer shows whether it was a tensor, a layout or a pair.
    let is_unclear = matches!(kinds(receiver), [Word(name), End] if to.definition(name).is_none()
        && matches!(to.dialect.value(name), Some(Value::Layout(_) | Value::Symbolic(_) | Value::Placed(_) | Value::Map(_))));
    if is_unclear && is_square && count == 1 && !is_slice && kinds(at) != [Symbol('(')] {
        return Err(to.expected("`get(L, i)` for a mode, or `L(i)` for a value", &[group.name]));
    }
    let template = match (count, is_slice, is_square) {
        (0, ..) => "self",
        (1, false, true) if !is_tensor && kinds(at) != [Symbol('(')] => {
            return entry(to, receiver, at);
        }
        (1, false, _) if is_swizzle => "crd2idx(0, self o at o 1:0)",
        (1, false, _) => "crd2idx(at, self)",
        (_, false, _) => "crd2idx((at), self)",
        (1, true, false) => "slice(at, self)",
        (_, true, false) => "slice((at), self)",
        (1, true, true) => "slice_and_offset(at, self)",
        (_, true, true) => "slice_and_offset((at), self)",
    };
    expand(to, template, &[("self", receiver), ("at", at)], span)
}

/// The mode `at` of a value, or one of the two results of a call that has a pair of them.
#[inline]
pub(super) fn entry<'t>(
    to: &mut Rewriter<'_, 't>,
    whole: Tokens<'_, 't>,
    at: Tokens<'_, 't>,
) -> Result<(), Error> {
    let scope = to.definitions;
    let call = to.resolve(whole);
    let owner = match kinds(at) {
        [Int(0), End] => "first",
        [Int(1), End] => "second",
        _ => "neither",
    };
    let is_done = operand(to, call) == (call.len(), 0)
        && !call.is_empty()
        && by_table(to, Some(owner), &[], call)?;
    to.definitions = scope;
    if is_done {
        return Ok(());
    }
    expand(to, "get(self, %at)", &[("self", whole), ("at", at)], span_of(whole).to(span_of(at)))
}
