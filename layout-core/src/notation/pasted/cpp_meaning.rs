//! Calls that mean something else in C++ CuTe than they do in the notation.

use super::calls::expand;
use super::cpp_source::{TUPLE_MAKERS, TUPLE_TYPES};
use super::search::{any, is_listed};
use super::{Call, Rewriter, Rewritten, Tokens, Tool, kinds};
use crate::notation::TokenKind::{Int, Symbol, Word};

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let name = match kinds(tokens) {
        [Word("tile_to_shape")] => return rounded(to, tokens),
        [
            Word(
                name @ ("append" | "coalesce" | "crd2crd" | "filter" | "filter_zeros" | "prepend"
                | "replace"),
            ),
        ] if !to.is_python => name,
        _ => return Ok(None),
    };
    let Ok(mut call) = to.call(tokens) else { return Ok(None) };
    if kinds(&tokens[1..]) == [Symbol('<')] {
        let Ok(operands) = to.group(call.rest) else { return Ok(None) };
        call = Call { name: call.name, ..operands };
    }
    let first = call.operand(0);
    let gives_tuple = match name {
        "crd2crd" => return source_first(to, call),
        "append" | "prepend" | "replace" => call.mentions("Layout") || call.mentions("make_layout"),
        _ => true,
    };
    if gives_tuple && is_tuple(first) {
        return Err(to.expected("a layout, since for a tuple C++ gives a tuple or a tiler", first));
    }
    Ok(None)
}

/// C++ has `crd2crd(coordinate, source, target)`. The notation, like Python, has the target first.
#[inline]
fn source_first<'a, 't>(to: &mut Rewriter<'_, 't>, call: Call<'a, 't>) -> Rewritten<'a, 't> {
    let is_cpp = any(
        call.contents,
        |kind| matches!(kind, Word(name) if matches!(name, "C" | "Int") || is_listed(TUPLE_TYPES, name) || is_listed(TUPLE_MAKERS, name)),
    );
    let Some([coordinate, source, target]) = call.exactly().filter(|_| is_cpp) else {
        return Ok(None);
    };
    let bound = [("at", coordinate), ("source", source), ("target", target)];
    expand(to, "crd2crd(at, target, source)", &bound, call.name.span.to(call.close))?;
    Ok(Some(call.rest))
}

/// C++ rounds a shape up to whole blocks unless all of it is static, and tensor-layouts always does.
#[inline]
fn rounded<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let Ok(call) = to.call(tokens) else { return Ok(None) };
    let shape = call.operand(1);
    let is_dynamic = |pair: Tokens<'_, '_>| {
        matches!(kinds(pair), [Symbol('(' | ','), Int(_)]) && !to.spelt(&pair[1..]).starts_with('_')
    };
    let rounds = match kinds(shape) {
        [Word("make_shape")] if !to.is_python => shape.windows(2).any(is_dynamic),
        _ => to.likely == Some(Tool::PyCute) && call.count() == 2,
    };
    if rounds {
        to.push(Word("tile_to_cover"), tokens[0].span)?;
        to.bracketed(call, ['(', ')'], to.words)?;
    }
    Ok(rounds.then_some(call.rest))
}

#[inline]
fn is_tuple(tokens: Tokens<'_, '_>) -> bool {
    match kinds(tokens) {
        [Word(name), Symbol('<')] => is_listed(TUPLE_TYPES, name),
        [Word(name), Symbol('(')] => is_listed(TUPLE_MAKERS, name),
        _ => false,
    }
}
