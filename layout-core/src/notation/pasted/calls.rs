//! Calls and members, rewritten by the tables of [`tools`](super::tools).

use super::brackets::{extent, find};
use super::cpp_source::element_bits;
use super::{Call, Rewriter, Rewritten, Tokens, Tool, Words, kinds, span_of};
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};
use crate::notation::{Op, Span, Token, tokenize};
use crate::{Error, ErrorKind, Quote};

/// The parameters of a row with their operands. The first is the receiver of a member.
type Bound<'a, 't> = [(&'static str, Tokens<'a, 't>); 6];

/// The name and the value of `name=value`.
#[inline]
pub(super) fn keyword<'a, 't>(operand: Tokens<'a, 't>) -> Option<(&'t str, Tokens<'a, 't>)> {
    let [Word(name), Symbol('=')] = kinds(operand) else { return None };
    Some((name, &operand[2..]))
}

/// The rows of a tool, or none if `name` is nowhere in them.
#[inline]
fn rows(tool: Tool, name: &str) -> core::str::Lines<'static> {
    if tool.calls().contains(name) { tool.calls() } else { "" }.lines()
}

/// The text of `row` after its names, if `prefix` and `name` make one of them.
#[inline]
fn after_names(row: &'static str, prefix: &str, name: &str) -> Option<&'static str> {
    let (names, rest) = row.split_at(row.find(['<', '(', ' '])?);
    let is_named = |own: &str| match own.split_once('.') {
        Some((owner, own)) => own == name && prefix.strip_suffix('.') == Some(owner),
        None => own == name && prefix.is_empty(),
    };
    names.split('|').any(is_named).then_some(rest)
}

/// Whether the notation or a table has a call of this name.
#[inline]
pub(super) fn is_known(name: &str) -> bool {
    let has = |tool: &Tool| rows(*tool, name).any(|row| after_names(row, "", name).is_some());
    Op::is_named(name) || Tool::ALL.iter().any(has)
}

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
        [Word(name), next]
            if to.definition(name).is_some() && (next != Symbol('(') || !is_known(name)) =>
        {
            (1, true)
        }
        // After a type, such as `Layout<..>`, parentheses apply it.
        [Word(name), Symbol('<')] if name.starts_with(char::is_uppercase) => (past(1, '<'), true),
        [Word(_), Symbol('<' | '(')] => (past(past(1, '<'), '('), true),
        // The sign of `_-1` or `SW_3_0_-3` follows.
        [Word(name), _] if name.ends_with('_') => return (0, 0),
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
    let (receiver, postfix, span) = (&tokens[..last], &tokens[last..end], span_of(&tokens[..end]));
    let is_done = match (kinds(receiver), kinds(postfix)) {
        ([End, _], [Word(_), Symbol('<' | '(')]) => by_table(to, "", &[], postfix)?,
        ([End, _], _) => false,
        ([Word("Layout"), End], [Symbol('.'), _]) => by_table(to, "Layout.", &[], &postfix[1..])?,
        ([Word("SwizzleType"), End], [Symbol('.'), _]) => {
            by_table(to, "SwizzleType.", &[], &postfix[1..])?
        }
        (_, [Symbol('.'), Word(name)]) => {
            let is_done = by_table(to, ".", receiver, &postfix[1..])?;
            // The part of an atom is the parser's to read.
            if !is_done && (last > 1 || kinds(&postfix[2..]) == [Symbol('(')]) {
                let name = Quote::of(name);
                let kind = ErrorKind::UnknownOperation { name, nearest: "" };
                return Err(Error::new(kind).at(postfix[1].span));
            }
            is_done
        }
        (_, [open, _]) => {
            let group = to.group(postfix)?;
            let is_swizzle = matches!(kinds(receiver), [Word("Swizzle" | "make_swizzle")]);
            let is_slice = group.mentions("_") || group.mentions("None");
            let template = match (open, group.operands().count(), is_slice) {
                (_, 0, _) => "self",
                (Symbol('['), 1, false) => "get(self, at)",
                (_, 1, false) if is_swizzle => "crd2idx(0, self o at o 1:0)",
                (_, 1, false) => "crd2idx(at, self)",
                (_, _, false) => "crd2idx((at), self)",
                (_, 1, true) => "slice(at, self)",
                (_, _, true) => "slice((at), self)",
            };
            expand(to, template, &[("self", receiver), ("at", group.contents)], span)?;
            true
        }
    };
    Ok(is_done.then_some(&tokens[end..]))
}

/// Rewrites `tokens`, which are a name and its brackets, if a row fits them.
#[inline]
fn by_table<'t>(
    to: &mut Rewriter<'_, 't>,
    prefix: &str,
    receiver: Tokens<'_, 't>,
    tokens: Tokens<'_, 't>,
) -> Result<bool, Error> {
    let (mut rest, mut groups) = (&tokens[1..], [None; 2]);
    for (group, open) in groups.iter_mut().zip(['<', '(']) {
        if kinds(rest) == [Symbol(open)] {
            let call = to.group(rest)?;
            (*group, rest) = (Some(call), call.rest);
        }
    }
    by_row(to, prefix, receiver, tokens[0], groups, span_of(tokens))
}

/// The same for a name, with its angle brackets and its parentheses in `groups`.
#[inline]
pub(super) fn by_row<'t>(
    to: &mut Rewriter<'_, 't>,
    prefix: &str,
    receiver: Tokens<'_, 't>,
    token: Token<'t>,
    groups: [Option<Call<'_, 't>>; 2],
    span: Span,
) -> Result<bool, Error> {
    let Word(name) = token.kind else { return Ok(false) };
    // A call of the notation keeps its meaning, unless it is known to be a tool's.
    let (own, is_ours) = (to.tool_of(token), prefix.is_empty() && Op::is_named(name));
    let has_keyword = groups[1].is_some_and(|call| call.operands().any(|x| keyword(x).is_some()));
    let others = if is_ours && !has_keyword { &[Tool::Cute] } else { Tool::ALL };
    let mut usage = None;
    for tool in own.iter().chain(others) {
        for row in rows(*tool, name) {
            let Some(rest) = after_names(row, prefix, name) else { continue };
            let (signature, template) = rest.split_once(" = ").unwrap_or((rest, ""));
            let mut bound: Bound<'_, 't> = [("", &[]); 6];
            bound[0] = ("self", receiver);
            if !bind(signature, groups, &mut bound[1..]) {
                usage = usage.or(row.split(" = ").next().filter(|usage| !usage.contains('|')));
            } else if template.is_empty() {
                to.push_all(&[Word(name), Symbol('(')], span)?;
                for &(name, value) in bound.iter().filter(|(_, value)| !value.is_empty()) {
                    if name == "mode" { spread(to, value) } else { to.sequence(value) }?;
                    to.push(Symbol(','), span_of(value))?;
                }
                return to.push(Symbol(')'), span).map(|()| true);
            } else {
                // With a width in place of a type, the text is the notation's.
                let is_width = |call: Call<'_, '_>| matches!(kinds(call.contents), [Int(_)]);
                if template.contains('#') && groups[0].is_some_and(is_width) {
                    return Ok(false);
                }
                return expand(to, template, &bound, span.to(span_of(receiver))).map(|()| true);
            }
        }
    }
    match (usage, groups) {
        (Some(usage), [None, Some(call)]) if !is_ours && !name.starts_with("make_") => {
            Err(Call { name: token, ..call }.misused(usage))
        }
        _ => Ok(false),
    }
}

/// Gives each parameter its operand as Python does, and says whether they all fit.
#[inline]
fn bind<'a, 't>(
    signature: &'static str,
    groups: [Option<Call<'a, 't>>; 2],
    bound: &mut [(&'static str, Tokens<'a, 't>)],
) -> bool {
    let (angles, parentheses) = signature.split_once('(').unwrap_or((signature, ""));
    let mut places = bound.iter_mut();
    [angles, parentheses].into_iter().zip(groups).all(|(parameters, group)| {
        let contents = group.map_or(&[][..], |group| group.contents);
        let operands =
            || Call { name: Token::BLANK, contents, close: Span::NONE, rest: &[] }.operands();
        let required = parameters.split('[').next().unwrap_or("").split(',').count();
        let names = parameters.split(['<', '>', ')', '[', ']', ',', ' ']);
        let mut used = 0;
        for (position, name) in names.filter(|name| !name.is_empty()).enumerate() {
            let Some(place) = places.next() else { return false };
            if let Some(name) = name.strip_prefix('*') {
                *place = (name, contents);
                return !place.1.is_empty();
            }
            let named = operands().filter_map(keyword).find(|named| named.0 == name);
            let placed = operands().nth(position).filter(|operand| keyword(operand).is_none());
            let value = named.map(|named| named.1).or(placed).unwrap_or_default();
            used += usize::from(!value.is_empty());
            let is_absent = value.is_empty() || kinds(value) == [Word("None"), End];
            if position < required && value.is_empty()
                || name.starts_with(char::is_uppercase) && kinds(value) != [Word(name), End]
            {
                return false;
            }
            *place = (name, if is_absent && position >= required { &[] } else { value });
        }
        used == operands().count()
    })
}

/// Writes `template`, with the operands for their names.
#[inline]
fn expand<'t>(
    to: &mut Rewriter<'_, 't>,
    template: &'static str,
    bound: &[(&'static str, Tokens<'_, 't>)],
    span: Span,
) -> Result<(), Error> {
    let (mut buffer, start, mut before) = ([Token::BLANK; 40], to.len, End);
    for pair in tokenize(template, &mut buffer)?.windows(2) {
        let [kind, next] = kinds(pair);
        let is_named = |own| next != Symbol('(') && (kind == Word(own) || kind == Unknown(own));
        let operand = bound.iter().find(|(name, _)| is_named(name));
        match (core::mem::replace(&mut before, kind), operand) {
            (_, None) if matches!(kind, Symbol('*' | '#' | '%')) => {}
            (_, None) => to.push(kind, span)?,
            (_, Some((_, []))) => to.len -= 1,
            (Symbol('*'), Some((_, value))) => spread(to, value)?,
            (Symbol('#'), Some((_, value))) => {
                let bits = type_bits(to, value);
                let unknown = to.expected("an element type, such as half_t or Float16", value);
                to.push(Int(bits.ok_or(unknown)?), span_of(value))?;
            }
            (Symbol('%'), Some((_, value))) => mode(to, start + 2, value)?,
            (_, Some(("self", value))) => to.with_words(Words::Names, value)?,
            (_, Some((_, value))) if matches!(kind, Unknown(_)) => {
                to.with_words(Words::Variables, value)?;
            }
            (_, Some((_, value))) => to.sequence(value)?,
        }
    }
    Ok(())
}

#[inline]
pub(super) fn type_bits<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> Option<i64> {
    let [Word(name), End] = kinds(tokens) else { return None };
    let mut name = name;
    // Aliases are followed only so far, since they may form a loop.
    for _ in 0..8 {
        let Some([Word(other), End]) = to.definition(name).map(|(_, value)| kinds(value)) else {
            break;
        };
        (name, to.uses_definitions) = (other, true);
    }
    element_bits(name)
}

/// The entries of `[a, b]` or `(a, b)`, or else the one value.
#[inline]
pub(super) fn spread<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> Result<(), Error> {
    match to.group(tokens) {
        Ok(list) if list.rest.is_empty() && list.contents.is_empty() => {
            to.len -= usize::from(to.ends_with(Symbol(',')));
            Ok(())
        }
        Ok(list) if list.rest.is_empty() => to.sequence(list.contents),
        _ => to.sequence(tokens),
    }
}

/// The number of a mode of the operand that was written from `first`.
#[inline]
fn mode<'t>(to: &mut Rewriter<'_, 't>, first: usize, tokens: Tokens<'_, 't>) -> Result<(), Error> {
    let (start, span) = (to.len, span_of(tokens));
    to.sequence(tokens)?;
    let Some(back @ ..0) = to.constant(start) else { return Ok(()) };
    to.len = start;
    to.push_all(&[Word("rank"), Symbol('(')], span)?;
    for at in first..first + find(&to.out[first..start], Symbol(',')).unwrap_or(0) {
        to.push(to.out[at].kind, to.out[at].span)?;
    }
    to.push(Symbol(')'), span)?;
    // Without a rank the operand is at fault, and evaluating it will say why.
    let number = to.constant(start).map_or(0, |rank| rank + back);
    to.len = start;
    to.push(Int(if number < 0 { back } else { number }), span)
}
