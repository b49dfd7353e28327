//! pycute and tensor-layouts as `str` and `repr` give them, and calls of those and the CuTe DSL.

use super::brackets::term;
use super::calls::{keyword, operands, spread};
use super::cpp_source::basis;
use super::search::{any, integer};
use super::{Call, Rewriter, Rewritten, Tokens, Words, kinds, span_of, strides};
use crate::Error;
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};
use crate::notation::{Op, Value, Wants};

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let span = tokens[0].span;
    match kinds(tokens) {
        [Word(name), Symbol('(')] => return function(to, name, tokens),
        [Word(name), _] if name.starts_with("SW_") => return swizzle(to, name, tokens),
        [Word("None"), _] => to.push(Word("_"), span)?,
        [Symbol(':'), Symbol(',') | End] if to.awaits_operand() => to.push(Word("_"), span)?,
        [Word("True" | "true"), _] => to.push(Int(1), span)?,
        [Word("False" | "false"), _] => to.push(Int(0), span)?,
        [Symbol('*'), _] if to.is_python && to.awaits_operand() => {
            let (tuple, rest) = term(&tokens[1..]);
            let unknown = to.expected("a tuple that is known", tuple);
            return spread(to, tuple)?.then_some(Some(rest)).ok_or(unknown);
        }
        [Symbol('{'), Int(_) | Symbol('-')] => return offset(to, tokens),
        // A list serves as a tuple.
        [Symbol('['), _] if to.is_python && !to.is_printed => {
            let list = to.group(tokens)?;
            to.bracketed(list, ['(', ')'], to.words)?;
            return Ok(Some(list.rest));
        }
        [Word(owner), Symbol('.')] if is_variable(to, owner) => {
            let [_, _, Word(field), Symbol(',' | ')') | End] = kinds(tokens) else {
                return Ok(None);
            };
            to.write(format_args!("?{owner}_{field}"), span_of(&tokens[..3]))?;
            return Ok(Some(&tokens[3..]));
        }
        [Word("_" | "o"), _] | [_, Symbol('<' | '[' | '.' | ':')] => return Ok(None),
        [Word(name), _] if is_variable(to, name) => match name.split_once('.') {
            Some((_, field)) => to.write(format_args!("?self_{}", field.trim()), span)?,
            None => to.push(Unknown(name), span)?,
        },
        _ => return Ok(None),
    }
    Ok(Some(&tokens[1..]))
}

/// Whether `name` is a run-time integer here. It is none if it has a value, as in a macro, or if an
/// operation wants a layout, as in `size(gA)`.
#[inline]
fn is_variable(to: &Rewriter<'_, '_>, name: &str) -> bool {
    let wants_layout =
        |op: Op| matches!(op.signature().wants(0), Wants::Layout | Wants::SymbolicLayout);
    to.words == Words::Variables
        && !to.may_have_value(name)
        && !matches!(kinds(&to.out[to.len.saturating_sub(2)..to.len]), [Word(op), Symbol('(')]
            if Op::named(op).is_ok_and(wants_layout))
}

/// pycute's `SW_3_0_3`, or `SW_3_0_-3`, whose sign ends the word.
#[inline]
fn swizzle<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let length = if name.ends_with('_') { tokens.len().min(3) } else { 1 };
    let mut parts = to.spelt(&tokens[..length])[3..].split('_');
    let mut next = || integer(parts.next()?);
    let (Some(bits), Some(base), Some(shift), None) = (next(), next(), next(), parts.next()) else {
        return Ok(None);
    };
    to.write(format_args!("Sw<{bits},{base},{shift}>"), span_of(&tokens[..length]))?;
    Ok(Some(&tokens[length..]))
}

/// tensor-layouts' `{32}`: after `o` the offset under a swizzle, and otherwise a tensor's origin.
#[inline]
fn offset<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let braces = to.group(tokens)?;
    let is_integer = matches!(kinds(braces.contents), [Int(_), End, _] | [_, Int(_), End]);
    if !is_integer || kinds(braces.rest) != [Word("o")] {
        return Ok(None);
    }
    if to.ends_with(Word("o")) {
        to.sequence(braces.contents)?;
        return Ok(Some(braces.rest));
    }
    to.origin(braces.contents, Words::Names)?;
    Ok(Some(&braces.rest[1..]))
}

#[inline]
fn function<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let call = to.call(tokens);
    let has_keyword = call.is_ok_and(Call::has_keyword);
    match name {
        "Layout" if strides::has_xor(to, call?.contents) => {
            strides::xor(to, call?.require("Layout(shape, stride)")?)?;
        }
        "Layout" => layout(to, call?)?,
        "make_layout" if to.is_python || has_keyword => layout(to, call?)?,
        "ComposedLayout" | "make_composed_layout" => composed(to, call?)?,
        "Tile" => to.bracketed(call?, ['<', '>'], Words::Names)?,
        "E" | "ScaledBasis" => basis(to, call?, Words::Variables)?,
        "Tensor" => {
            let [layout, offset, ..] = operands(to, call?, "Tensor(layout[, offset, data])")?;
            to.origin(offset, Words::Names)?;
            to.sequence(layout)?;
        }
        _ if has_keyword => operation(to, call?)?,
        _ => return Ok(None),
    }
    Ok(Some(call?.rest))
}

/// `Layout(shape, stride)`, of which the notation's `make_layout` takes every positional form.
#[inline]
fn layout<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    if !call.has_keyword() {
        to.push(Word("make_layout"), call.name.span)?;
        let start = to.len;
        to.depth += 1;
        to.bracketed(call, ['(', ')'], Words::Variables)?;
        to.depth -= 1;
        // pycute takes the modes in a list too.
        let is_list =
            call.count() == 1 && any(call.contents, |kind| matches!(kind, Word(_) | Symbol(':')));
        if is_list && matches!(to.value(start + 1, to.len - 1), Ok(Value::Tiler(_))) {
            to.unwrap(start);
        }
        return Ok(());
    }
    let [shape, stride, swizzle, ..] = operands(to, call, "Layout(shape[, stride][, swizzle])")?;
    if !swizzle.is_empty() {
        to.with_words(Words::Names, swizzle)?;
        to.push(Word("o"), span_of(swizzle))?;
    }
    to.layout(shape, Some(stride).filter(|stride| !stride.is_empty()), Words::Variables)
}

/// tensor-layouts has the offset last, by name. pycute and the CuTe DSL have it second, and the
/// DSL calls the function that is applied last the `inner`.
#[inline]
fn composed<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    let is_positional = call.count() == 3 && keyword(call.operand(2)).is_none();
    let [outer, offset, inner] = if call.name.kind == Word("make_composed_layout") || is_positional
    {
        let [outer, offset, inner, ..] =
            operands(to, call, "make_composed_layout(inner, offset, outer)")?;
        [outer, offset, inner]
    } else {
        let usage = match call.mentions("preoffset") {
            true => "ComposedLayout(outer, inner, preoffset)",
            false => "ComposedLayout(outer, inner[, offset])",
        };
        let [outer, inner, offset, ..] = operands(to, call, usage)?;
        [outer, offset, inner]
    };
    to.composed(call, [outer, offset, inner], Words::Names)
}

/// An operation of the notation whose last operand is named, as in `select(a, mode=[1, 0])`.
#[inline]
fn operation<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    let last = call.count() - 1;
    to.push_all(&[call.name.kind, Symbol('(')], call.name.span)?;
    for position in 0..last + 1 {
        let operand = call.operand(position);
        match keyword(operand) {
            None => to.sequence(operand)?,
            Some(("mode", list)) if position == last && position > 0 => drop(spread(to, list)?),
            Some(("cotarget" | "order" | "target_profile" | "tiler", value))
                if position == last && position > 0 && !value.is_empty() =>
            {
                to.sequence(value)?;
            }
            Some(_) => return Err(to.expected("an operand without its name", operand)),
        }
        to.push(Symbol(if position == last { ')' } else { ',' }), call.close)?;
    }
    Ok(())
}
