//! Calls that mean something else in C++ CuTe than they do in the notation.

use super::cpp_source::{TUPLE_MAKERS, TUPLE_TYPES};
use super::{Call, Rewriter, Rewritten, Tokens, kinds};
use crate::notation::TokenKind::{Symbol, Word};

const NAMES: [&str; 7] =
    ["append", "coalesce", "crd2crd", "filter", "filter_zeros", "prepend", "replace"];

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let name = match kinds(tokens) {
        [Word(name)] if NAMES.contains(&name) && !to.is_python => name,
        _ => return Ok(None),
    };
    let Ok(mut call) = to.call(tokens) else { return Ok(None) };
    if kinds(&tokens[1..]) == [Symbol('<')] {
        let Ok(operands) = to.group(call.rest) else { return Ok(None) };
        call = Call { name: call.name, ..operands };
    }
    let first = call.operands().next().unwrap_or_default();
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
    let is_cpp = ["Int", "C"]
        .iter()
        .chain(&TUPLE_TYPES)
        .chain(&TUPLE_MAKERS)
        .any(|name| call.mentions(name));
    let Some([coordinate, source, target]) = call.exactly().filter(|_| is_cpp) else {
        return Ok(None);
    };
    to.push_all(&[call.name.kind, Symbol('(')], call.name.span)?;
    for (operand, after) in [(coordinate, ','), (target, ','), (source, ')')] {
        to.sequence(operand)?;
        to.push(Symbol(after), call.close)?;
    }
    Ok(Some(call.rest))
}

#[inline]
fn is_tuple(tokens: Tokens<'_, '_>) -> bool {
    match kinds(tokens) {
        [Word(name), Symbol('<')] => TUPLE_TYPES.contains(&name),
        [Word(name), Symbol('(')] => TUPLE_MAKERS.contains(&name),
        _ => false,
    }
}
