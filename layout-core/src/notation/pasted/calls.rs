//! Calls, rewritten by the tables of [`tools`](super::tools).

use super::atoms::type_bits;
use super::brackets::find;
use super::search::split;
use super::{Call, Rewriter, Tokens, Tool, Words, kinds, span_of, tensors};
use crate::Error;
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};
use crate::notation::{Op, Span, Token, Value, tokenize};

/// The parameters of a row with their operands. The first is the receiver of a member.
type Bound<'a, 't> = [(&'static str, Tokens<'a, 't>); 8];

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

/// The text of `row` after its names, if `name` is one of them. The owner of a member is `""`.
#[inline]
fn after_names(row: &'static str, owner: Option<&str>, name: &str) -> Option<&'static str> {
    let (names, rest) = split(row, |c| !matches!(c, '<' | '(' | ' '));
    let is_named = |own: &str| match own.split_once('.') {
        Some((prefix, own)) => own == name && owner == Some(prefix),
        None => own == name && owner.is_none(),
    };
    names.split('|').any(is_named).then_some(rest)
}

/// Whether the notation or a table has a call of this name.
#[inline]
pub(super) fn is_known(name: &str) -> bool {
    let has = |tool: &Tool| rows(*tool, name).any(|row| after_names(row, None, name).is_some());
    Op::is_named(name) || Tool::ALL.iter().any(has)
}

/// Rewrites `tokens`, which are a name and its brackets, if a row fits them.
#[inline]
pub(super) fn by_table<'t>(
    to: &mut Rewriter<'_, 't>,
    owner: Option<&str>,
    receiver: Tokens<'_, 't>,
    tokens: Tokens<'_, 't>,
) -> Result<bool, Error> {
    let (mut rest, mut groups) = (&tokens[1..], [None; 2]);
    for place in 0..2 {
        if kinds(rest) == [Symbol(['<', '('][place])] {
            let call = to.group(rest)?;
            (groups[place], rest) = (Some(call), call.rest);
        }
    }
    by_row(to, owner, receiver, tokens[0], groups, span_of(tokens))
}

/// The same for a name, with its angle brackets and its parentheses in `groups`.
#[inline]
pub(super) fn by_row<'t>(
    to: &mut Rewriter<'_, 't>,
    owner: Option<&str>,
    receiver: Tokens<'_, 't>,
    token: Token<'t>,
    groups: [Option<Call<'_, 't>>; 2],
    span: Span,
) -> Result<bool, Error> {
    let Word(name) = token.kind else { return Ok(false) };
    let calls = [groups[0].unwrap_or(Call::of(&[])), groups[1].unwrap_or(Call::of(&[]))];
    let count = calls[0].count() + calls[1].count();
    // A call of the notation keeps its meaning, unless it is known to be a tool's.
    let is_op = owner.is_none() && Op::is_named(name);
    let is_tiling = matches!(name, "make_tiled_copy" | "make_tiled_mma");
    let is_ours = !calls[1].has_keyword()
        && (is_tiling || is_op && Op::named(name)?.signature().check_count(count).is_ok());
    let own = to.tool_of(token).or(if !is_ours || is_tiling { to.likely } else { None });
    // No tool slices or dices a coordinate by a layout, so that is the notation's order.
    let is_open = |at| {
        let operand = Call::of(calls[1].operand(at));
        operand.mentions("_") || operand.mentions("None")
    };
    let is_tuple = matches!(kinds(calls[1].contents), [Symbol('(') | Word("make_coord")]);
    if is_ours && matches!(name, "dice" | "slice") && is_tuple && is_open(0) && !is_open(1) {
        return Ok(false);
    }
    let mut usage = None;
    let others = if is_ours { &[Tool::Cute] } else { Tool::ALL };
    for turn in 0..others.len() + 1 {
        let Some(tool) = (if turn == 0 { own } else { Some(others[turn - 1]) }) else { continue };
        for row in rows(tool, name) {
            let Some(rest) = after_names(row, owner, name) else { continue };
            let (signature, template) = rest.split_once(" = ").unwrap_or((rest, ""));
            let mut bound: Bound<'_, 't> = [("", &[]); 8];
            bound[0] = ("self", receiver);
            let (angles, parentheses) = split(signature, |c| c != '(');
            let (first, second) = bound[1..].split_at_mut(angles.split(',').count());
            if !bind(to, angles, calls[0], first) || !bind(to, parentheses, calls[1], second) {
                let whole = &row[..row.len() - rest.len() + signature.len()];
                usage = usage.or(Some(if whole.contains('|') { signature } else { whole }));
            } else if template.is_empty() {
                let span = span.to(span_of(receiver));
                to.push_all(&[Word(name), Symbol('(')], span)?;
                for &(name, value) in &bound {
                    match name {
                        _ if value.is_empty() => continue,
                        "mode" => spread(to, value).map(drop),
                        "self" => to.with_words(Words::Names, value),
                        _ => to.sequence(value),
                    }?;
                    to.push(Symbol(','), span_of(value))?;
                }
                return to.push(Symbol(')'), span).map(|()| true);
            } else {
                // With a width in place of a type, the text is the notation's.
                if template.contains('#') && matches!(kinds(calls[0].contents), [Int(_)]) {
                    return Ok(false);
                }
                return expand(to, template, &bound, span.to(span_of(receiver))).map(|()| true);
            }
        }
    }
    match (usage, groups) {
        (Some(usage), [None, Some(call)])
            if !is_op && !usage.is_empty() && !name.starts_with("make_") =>
        {
            Err(Call { name: token, ..call }.misused(usage))
        }
        _ => Ok(false),
    }
}

/// Gives each parameter its operand as Python does, and says whether they all fit.
#[inline]
fn bind<'a, 't>(
    to: &Rewriter<'_, 't>,
    mut parameters: &'static str,
    call: Call<'a, 't>,
    bound: &mut [(&'static str, Tokens<'a, 't>)],
) -> bool {
    let (mut position, mut used, mut is_required) = (0, 0, true);
    loop {
        let (marks, rest) = split(parameters, |c| "<>()[], ".contains(c));
        let (name, rest) = split(rest, |c| !"<>()[], ".contains(c));
        (parameters, is_required) = (rest, is_required && !marks.contains('['));
        let placed = call.operand(position);
        let value = match name.as_bytes() {
            [] => return used == call.count(),
            [b'*', ..] => {
                bound[position] = (&name[1..], call.contents);
                return !call.contents.is_empty();
            }
            [b'\'', ..] if to.spelt(placed) == &name[1..] => placed,
            [b'\'', ..] => return false,
            _ => match call.first(&|operand| kinds(operand) == [Word(name), Symbol('=')]) {
                Some(named) => &named[2..],
                None if keyword(placed).is_some() => &[],
                None => placed,
            },
        };
        if is_required && value.is_empty() {
            return false;
        }
        let is_absent = !is_required && kinds(value) == [Word("None"), End];
        bound[position] = (name, if is_absent { &[] } else { value });
        (position, used) = (position + 1, used + usize::from(!value.is_empty()));
    }
}

/// The operands of `call` by the parameters of `usage`. Those that are left out are empty.
#[inline]
pub(super) fn operands<'a, 't>(
    to: &Rewriter<'_, 't>,
    call: Call<'a, 't>,
    usage: &'static str,
) -> Result<[Tokens<'a, 't>; 8], Error> {
    let mut bound: Bound<'a, 't> = [("", &[]); 8];
    if bind(to, split(usage, |c| c != '(').1, call, &mut bound) {
        return Ok(bound.map(|(_, value)| value));
    }
    match call
        .first(&|operand| matches!(keyword(operand), Some((name, _)) if !usage.contains(name)))
    {
        Some(unknown) => Err(to.expected(usage, unknown)),
        None => Err(call.misused(usage)),
    }
}

/// Writes `template`, with the operands for their names.
#[inline]
pub(super) fn expand<'t>(
    to: &mut Rewriter<'_, 't>,
    template: &'static str,
    bound: &[(&'static str, Tokens<'_, 't>)],
    span: Span,
) -> Result<(), Error> {
    let (mut buffer, start, mut before) = ([Token::BLANK; 96], to.len, End);
    to.depth += 1;
    for pair in tokenize(template, &mut buffer)?.windows(2) {
        let [kind, next] = kinds(pair);
        let is_named = |own| next != Symbol('(') && (kind == Word(own) || kind == Unknown(own));
        let operand = bound.iter().find(|(name, _)| is_named(name));
        let is_mark = matches!(kind, Symbol('*' | '#' | '%' | '!' | '^' | '&'))
            && pair[0].span.end == pair[1].span.start;
        match (core::mem::replace(&mut before, kind), operand) {
            (_, None) if is_mark => {}
            // A slice of a tensor keeps its start.
            (_, None)
                if kind == Word("slice")
                    && bound.iter().any(|one| tensors::is_tensor(to, one.1)) =>
            {
                to.push(Word("slice_and_offset"), span)?;
            }
            (_, None) => to.push(kind, span)?,
            (_, Some((_, []))) => to.len -= 1,
            (Symbol('*'), Some((_, value))) => drop(spread(to, value)?),
            (Symbol('#'), Some((_, value))) => {
                let bits = type_bits(to, value)?;
                to.push(Int(bits), span_of(value))?;
            }
            (Symbol('!'), Some((_, value))) => tensors::layout_of(to, value)?,
            (Symbol('&'), Some((_, value))) => tensors::view(to, value)?,
            (Symbol('^'), Some((_, value))) => inverse(to, value)?,
            (Symbol('%'), Some((_, value))) => mode(to, start + 2, value)?,
            (_, Some(("self", value))) => to.with_words(Words::Names, value)?,
            (_, Some((_, value))) if matches!(kind, Unknown(_)) => {
                to.with_words(Words::Variables, value)?;
            }
            (_, Some((_, value))) => to.sequence(value)?,
        }
    }
    to.depth -= 1;
    Ok(())
}

/// The entries of a list or a tuple, or else the one value. It says whether there were entries.
#[inline]
pub(super) fn spread<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> Result<bool, Error> {
    let start = to.len;
    match to.group(tokens) {
        Ok(list) if list.rest.is_empty() && list.contents.is_empty() => {
            to.len -= usize::from(to.ends_with(Symbol(',')));
        }
        Ok(list) if list.rest.is_empty() => to.sequence(list.contents)?,
        _ => {
            to.sequence(tokens)?;
            if !matches!(kinds(tokens), [Int(_), End])
                && let Ok(Value::Tuple(tuple)) = to.value(start, to.len)
            {
                to.len = start;
                to.write(format_args!("{tuple}"), span_of(tokens))?;
            }
            if !to.unwrap(start) {
                return Ok(false);
            }
        }
    }
    to.len -= usize::from(to.len > start && to.ends_with(Symbol(',')));
    Ok(true)
}

/// The place of each mode in a list of modes.
#[inline]
fn inverse<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> Result<(), Error> {
    let (wrong, span) = (to.expected("each mode's number once", tokens), span_of(tokens));
    let Value::Tuple(order) = to.evaluate(tokens)? else { return Err(wrong) };
    to.push(Symbol('('), span)?;
    for mode in 0..order.0.as_slice().len() {
        let place = order.0.as_slice().iter().position(|leaf| leaf.extent == mode as i64);
        to.push_all(&[Int(place.ok_or(wrong)? as i64), Symbol(',')], span)?;
    }
    to.push(Symbol(')'), span)
}

/// The number of a mode of the operand that was written from `first`.
#[inline]
fn mode<'t>(to: &mut Rewriter<'_, 't>, first: usize, tokens: Tokens<'_, 't>) -> Result<(), Error> {
    let (start, span) = (to.len, span_of(tokens));
    spread(to, tokens)?;
    let Some(back @ ..0) = to.constant(start) else { return Ok(()) };
    to.len = start;
    to.push_all(&[Word("rank"), Symbol('(')], span)?;
    to.again(first..first + find(&to.out[first..start], Symbol(',')).unwrap_or(0))?;
    to.push(Symbol(')'), span)?;
    // Without a rank the operand is at fault, and evaluating it will say why.
    let number = to.constant(start).map_or(0, |rank| rank + back);
    to.len = start;
    to.push(Int(if number < 0 { back } else { number }), span)
}
