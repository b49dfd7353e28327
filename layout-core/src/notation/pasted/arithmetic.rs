//! Arithmetic in source code. Constants are worked out, and products of run-time integers stay.

use core::ops::Range;

use super::brackets::{extent, find, term};
use super::calls::expand;
use super::members::operand;
use super::search::{all, pair};
use super::{Rewriter, Rewritten, Tokens, Tool, Words, kinds, span_of};
use crate::notation::Token;
use crate::notation::TokenKind::{self, End, Int, Symbol, Unknown, Word};
use crate::{Error, ErrorKind};

/// How tightly an operator binds. The scanner has one symbol for each of two characters.
#[inline]
fn precedence(kind: TokenKind<'_>) -> Option<u8> {
    match kind {
        Symbol('≡' | '≠' | '≤' | '≥' | '≺' | '≻') => Some(0),
        Symbol('«' | '»') => Some(1),
        Symbol('+' | '-') => Some(2),
        Symbol('*' | '/' | '÷' | '%') => Some(3),
        Symbol('↑') => Some(4),
        _ => None,
    }
}

/// The length of the operands and operators that `tokens` start with, and the place of the operator
/// that is applied last, or 0.
#[inline]
fn chain(to: &Rewriter<'_, '_>, tokens: Tokens<'_, '_>) -> (usize, usize) {
    let (mut end, mut last, mut loosest) = (0, 0, u8::MAX);
    loop {
        let binds = precedence(kinds::<1>(&tokens[end..])[0]).filter(|_| end > 0);
        if end > 0 && binds.is_none() {
            return (end, last);
        }
        let start = end + usize::from(end > 0);
        let start = start + usize::from(kinds(&tokens[start..]) == [Symbol('-')]);
        let length @ 1.. = operand(to, &tokens[start..]).0 else { return (end, last) };
        // Powers group to the right.
        if let Some(binds) = binds.filter(|&binds| binds < loosest || binds == loosest && binds < 4)
        {
            (last, loosest) = (end, binds);
        }
        end = start + length;
    }
}

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let (whole, rest) = term(if to.awaits_operand() { tokens } else { &[] });
    if conditional(whole).is_some() {
        return value(to, whole).map(|()| Some(rest));
    }
    let (end, last) = if to.awaits_operand() { chain(to, tokens) } else { (0, 0) };
    // In source code `(16)` is 16, and no tuple of one.
    let is_source =
        !to.is_printed && (to.is_python || matches!(to.words, Words::Types | Words::Variables));
    let groups = is_source && end > 2 && grouping(to, &tokens[..end]).is_some();
    // In `1@0+1@1` the sum is the notation's own.
    let is_ours =
        matches!(tokens[last].kind, Symbol('+' | '-')) && kinds(&tokens[end..]) == [Symbol('@')];
    if last == 0 && !groups || is_ours {
        return function(to, tokens);
    }
    value(to, &tokens[..end])?;
    Ok(Some(&tokens[end..]))
}

/// The condition and the two values of `c ? a : b` or `a if c else b`.
#[inline]
pub(super) fn conditional<'a, 't>(tokens: Tokens<'a, 't>) -> Option<[Tokens<'a, 't>; 3]> {
    let split = |first, second| {
        let first = find(tokens, first)?;
        let second = first + find(&tokens[first..], second)?;
        Some([&tokens[..first], &tokens[first + 1..second], &tokens[second + 1..]])
    };
    let python = || split(Word("if"), Word("else")).map(|[then, test, other]| [test, then, other]);
    split(Symbol('?'), Symbol('¦')).or_else(python)
}

#[inline]
fn choose<'t>(to: &mut Rewriter<'_, 't>, parts: [Tokens<'_, 't>; 3]) -> Result<(), Error> {
    let [test, then, other] = parts;
    let chosen = if to.number(grouping(to, test).unwrap_or(test))? == 0 { other } else { then };
    value(to, chosen)
}

/// The functions of constants that the notation lacks.
#[inline]
fn function<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let name = match kinds(tokens) {
        [Word(name @ ("conditional" | "conditional_t")), Symbol('<')] => name,
        [Word(name @ ("gcd" | "log2" | "log_2" | "max" | "min")), Symbol('(')] => name,
        _ => return Ok(None),
    };
    let call = to.call(tokens)?;
    if name.starts_with('c') {
        choose(to, call.require("conditional_t<condition, then, otherwise>")?)?;
        let is_member = kinds(call.rest) == [Symbol('.'), Word("type")];
        return Ok(Some(&call.rest[if is_member { 2 } else { 0 }..]));
    }
    let mut result = None;
    for operand in call.operands() {
        let mut next = to.number(operand)?;
        let mut old = result.unwrap_or(next);
        result = Some(match name {
            "max" => old.max(next),
            "min" => old.min(next),
            "log2" | "log_2" if result.is_none() && next > 0 && next.count_ones() == 1 => {
                next.ilog2().into()
            }
            "log2" | "log_2" => return Err(to.expected("one power of two", operand)),
            _ => {
                while next != 0 {
                    (old, next) = (next, old.wrapping_rem(next));
                }
                old.saturating_abs()
            }
        });
    }
    to.push(Int(result.ok_or(call.misused("(a, b..)"))?), tokens[0].span.to(call.close))?;
    Ok(Some(call.rest))
}

/// What is in the parentheses, if `tokens` are those and hold one thing.
#[inline]
pub(super) fn grouping<'a, 't>(
    to: &Rewriter<'_, 't>,
    tokens: Tokens<'a, 't>,
) -> Option<Tokens<'a, 't>> {
    let group = to.group(tokens).ok().filter(|group| group.name.kind == Symbol('('))?;
    let is_one = !group.contents.is_empty() && find(group.contents, Symbol(',')).is_none();
    (is_one && group.rest.is_empty()).then_some(group.contents)
}

/// Writes a value, around which parentheses only group.
#[inline]
pub(super) fn value<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> Result<(), Error> {
    to.descend(tokens)?;
    let (start, span) = (to.len, span_of(tokens));
    match (chain(to, tokens), grouping(to, tokens), kinds::<8>(tokens)) {
        _ if conditional(tokens).is_some() => choose(to, conditional(tokens).unwrap_or_default())?,
        // As the emitter writes `ceil_div` for Python.
        (
            _,
            _,
            [Symbol('('), Word(_), Symbol('+'), Int(less), Symbol(')'), Symbol('÷'), Int(by), End],
        ) if less == by - 1 => {
            let bound = [("x", &tokens[1..2]), ("by", &tokens[6..])];
            expand(to, "ceil_div(x, by)", &bound, span)?;
        }
        ((end, last @ 1..), ..) if end == tokens.len() => binary(to, tokens, last)?,
        (_, Some(contents), _) => value(to, contents)?,
        (.., [Symbol('-'), Word(_) | Symbol('('), ..]) => {
            to.push(Symbol('-'), tokens[0].span)?;
            value(to, &tokens[1..])?;
            if let Some(value) = to.constant(start + 1) {
                to.len = start;
                to.push(Int(-value), span)?;
            } else if distribute(to, start + 1..to.len, Some(-1))? {
                to.out[start].kind = Symbol('+');
            }
        }
        _ => to.sequence(tokens)?,
    }
    to.depth -= 1;
    Ok(())
}

#[inline]
fn binary<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>, at: usize) -> Result<(), Error> {
    let (start, span, operator) = (to.len, span_of(tokens), tokens[at]);
    // `-2 ** 2` is -4 in Python.
    if operator.kind == Symbol('↑') && tokens[0].kind == Symbol('-') {
        return Err(to.expected("a power without a sign", tokens));
    }
    // C++ has two levels of comparisons, and Python reads a chain of them as `and`.
    let earlier = chain(to, &tokens[..at]).1;
    if precedence(operator.kind) == Some(0) && precedence(tokens[earlier].kind) == Some(0) {
        let found = Token { kind: Word(to.spelt(&[operator])), ..operator };
        return Err(to.expected("parentheses around the first comparison", &[found]));
    }
    value(to, &tokens[..at])?;
    let (left, middle) = (to.constant(start), to.len);
    to.copy(operator)?;
    value(to, &tokens[at + 1..])?;
    let (right, end) = (to.constant(middle + 1), to.len);
    let too_large = Error::new(ErrorKind::IntegerRange).at(span);
    if let (Some(left), Some(right), Symbol(symbol)) = (left, right, operator.kind) {
        let count = u32::try_from(right).ok();
        let is_exact = left.checked_rem(right) == Some(0);
        // Only C++ rounds with `/`, and the languages round negative quotients differently.
        let is_cpp = !to.is_python && !to.is_printed && !to.lacks_semicolons;
        let rounds = (symbol != '/' || is_cpp) && left >= 0 && right > 0;
        if matches!(symbol, '/' | '÷' | '%') && !is_exact && !rounds {
            let kind = ErrorKind::NotDivisible { dividend: left, divisor: right };
            return Err(Error::new(kind).at(span));
        }
        let result = match symbol {
            '+' => left.checked_add(right),
            '-' => left.checked_sub(right),
            '*' => left.checked_mul(right),
            '%' => left.checked_rem(right),
            '≡' | '≠' => Some(((left == right) == (symbol == '≡')).into()),
            '≺' | '≥' => Some(((left < right) == (symbol == '≺')).into()),
            '≻' | '≤' => Some(((left > right) == (symbol == '≻')).into()),
            '↑' => count.and_then(|count| left.checked_pow(count)),
            '«' => count.and_then(|count| left.checked_mul(2_i64.checked_pow(count)?)),
            '»' => count.and_then(|count| left.checked_shr(count)),
            _ => left.checked_div(right),
        };
        to.len = start;
        return to.push(Int(result.filter(|&result| result > i64::MIN).ok_or(too_large)?), span);
    }
    // The tuples that tools have of their own add and multiply each entry.
    let joins = to.is_python
        && !matches!(to.likely, Some(Tool::FlyDsl | Tool::Mojo))
        && !to.text.contains("ArithTuple");
    // The notation has a constant factor first, and only one.
    let (factor, other) = match (left, right, operator.kind) {
        (Some(factor), _, Symbol('*')) => (factor, middle + 1..end),
        (_, Some(factor), Symbol('*')) => (factor, start..middle),
        // Python joins tuples so.
        (None, None, Symbol('+'))
            if joins
                && (kinds(&to.out[start..end]) == [Symbol('(')]
                    || kinds(&to.out[middle + 1..end]) == [Symbol('(')]) =>
        {
            to.out[middle].kind = Symbol(',');
            return to.wrap(start, "concat", span);
        }
        (.., Symbol('*')) => {
            distribute(to, start..middle, None)?;
            return distribute(to, middle + 1..end, None).map(drop);
        }
        (.., Symbol('-')) if distribute(to, middle + 1..end, Some(-1))? => {
            (to.out[middle].kind, to.sum_end) = (Symbol('+'), end);
            return Ok(());
        }
        _ => {
            to.sum_end = end;
            return Ok(());
        }
    };
    if distribute(to, other.clone(), Some(factor))? {
        to.out.copy_within(other.clone(), start);
        (to.len, to.sum_end) = (start + other.len(), start + other.len());
        return Ok(());
    }
    let group = &to.out[other.clone()];
    if joins && kinds(group) == [Symbol('(')] && extent(group) == Some(group.len()) {
        return repeat(to, start, other, factor);
    }
    let (scale, from) = match kinds(&to.out[other.clone()]) {
        [Int(scale), Symbol('*' | '@')] => (scale, other.start + 1),
        _ => (1, other.start),
    };
    let first = start + if from == other.start { 2 } else { 1 };
    to.out.copy_within(from..other.end, first);
    to.len = start;
    to.push(Int(factor.checked_mul(scale).ok_or(too_large)?), span)?;
    if from == other.start {
        to.push(Symbol('*'), operator.span)?;
    }
    to.len = first + other.end - from;
    Ok(())
}

/// Multiplies each term, if a sum was `written` there, and says whether one was. Only steps along
/// axes can be added, and a factor in front would bind to the first alone.
#[inline]
fn distribute(
    to: &mut Rewriter<'_, '_>,
    written: Range<usize>,
    factor: Option<i64>,
) -> Result<bool, Error> {
    let terms = &to.out[written.clone()];
    let is_sum = |pair: [TokenKind<'_>; 2]| {
        matches!(pair, [Int(_) | Unknown(_) | Symbol(')'), Symbol('+' | '-')])
    };
    let Some(at) = pair(terms, is_sum).filter(|_| kinds(terms) != [Symbol('(')]) else {
        return Ok(false);
    };
    let is_steps = all(terms, |kind| matches!(kind, Int(_) | Symbol('+' | '-' | '@')));
    let (Some(factor), true) = (factor, is_steps) else {
        return Err(to.expected("arithmetic on constants alone", &terms[at + 1..]));
    };
    for at in written.clone() {
        if let Int(step) = to.out[at].kind
            && (at == written.start || to.out[at - 1].kind != Symbol('@'))
        {
            let step = step.checked_mul(factor).filter(|&step| step > i64::MIN);
            to.out[at].kind =
                Int(step.ok_or(Error::new(ErrorKind::IntegerRange).at(to.out[at].span))?);
        }
    }
    Ok(true)
}

/// Python's `(1,) * count`, of the tuple that was written at `tuple`, in place of all from `start`.
#[inline]
fn repeat(
    to: &mut Rewriter<'_, '_>,
    start: usize,
    tuple: Range<usize>,
    count: i64,
) -> Result<(), Error> {
    let (written, span) = (to.len, span_of(&to.out[start..to.len]));
    to.push(Symbol('('), span)?;
    for _ in 0..count {
        to.again(tuple.start + 1..tuple.end - 1)?;
        to.len -= usize::from(tuple.len() > 2 && to.ends_with(Symbol(',')));
        to.push(Symbol(','), span)?;
    }
    to.push(Symbol(')'), span)?;
    to.out.copy_within(written..to.len, start);
    to.len -= written - start;
    Ok(())
}
