//! Tensors in source code and in C++ types: what their iterators do to the layout.

use super::atoms::element_bits;
use super::calls::{by_table, expand, keyword, operands};
use super::members::operand;
use super::search::{any, contains, is_listed, leading};
use super::{Call, Rewriter, Tokens, Words, kinds, span_of};
use crate::notation::TokenKind::{End, Int, Symbol, Word};
use crate::notation::Value;
use crate::{Error, Swizzle};

/// Whether `tokens` make a tensor, or are what an operation makes of one.
#[inline]
pub(super) fn is_tensor<'o: 'a, 'a, 't>(
    to: &mut Rewriter<'o, 't>,
    mut tokens: Tokens<'a, 't>,
) -> bool {
    let scope = to.definitions;
    let makes = |name| {
        contains(name, &["ensor", "_view", "partition", "local_tile", "retile", "domain_offset"])
            || name == "make_fragment"
    };
    let is_tensor = loop {
        tokens = to.resolve(tokens);
        let (end, last) = operand(to, tokens);
        tokens = match kinds(&tokens[last..end]) {
            [Symbol('.'), Word(name)] => break makes(name),
            _ if last > 0 => &tokens[..last],
            [Word(name), Symbol('(' | '<')] if makes(name) => break true,
            [Word(name), _] if contains(name, &["layout", "shape", "stride"]) => break false,
            [Word(_), Symbol('(' | '<')] => {
                let mut call = to.call(tokens);
                if let Ok(Call { rest: rest @ [_, ..], .. }) = call {
                    call = to.group(rest);
                }
                call.unwrap_or(Call::of(&[])).operand(0)
            }
            _ => break false,
        };
    };
    to.definitions = scope;
    is_tensor
}

/// The layout of a tensor, which is without its origin.
#[inline]
pub(super) fn layout_of<'t>(
    to: &mut Rewriter<'_, 't>,
    tensor: Tokens<'_, 't>,
) -> Result<(), Error> {
    let start = to.len;
    to.with_words(Words::Names, tensor)?;
    let layout = match to.value(start, to.len) {
        Ok(Value::Placed(placed)) => placed.layout,
        Ok(Value::Layout(layout)) if layout.swizzle() == Some(Swizzle::IDENTITY) => {
            layout.unswizzled()
        }
        _ => return Ok(()),
    };
    to.len = start;
    to.write(format_args!("{layout}"), span_of(tensor))
}

/// `make_tensor(iterator, layout)`, or with a shape and its strides for the layout.
#[inline]
pub(super) fn made<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    let [iterator, ..] = operands(to, call, "make_tensor(iterator, layout[, stride])")?;
    let first = call.operand(0);
    let layout = &call.contents[first.len() + 1..];
    let scope = to.definitions;
    let iterator = to.resolve(iterator);
    let is_call = iterator.len() > 1 && operand(to, iterator) == (iterator.len(), 0);
    match kinds(iterator) {
        [Int(0), End] | [Symbol('('), Word(_)] => {}
        [Int(_), End] | [Symbol('('), Int(_)] => to.origin(iterator, Words::Names)?,
        _ if is_call && by_table(to, Some("iterator"), &[], iterator).unwrap_or(false) => {}
        _ if has_effect(to, iterator)? => {
            return Err(to.expected("a pointer that leaves offsets as they are", iterator));
        }
        _ => {}
    }
    to.definitions = scope;
    view(to, keyword(layout).filter(|named| named.0 == "layout").map_or(layout, |named| named.1))
}

/// Whether an expression for a pointer may swizzle it, or be that of coordinates.
#[inline]
fn has_effect<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> Result<bool, Error> {
    to.descend(tokens)?;
    let (scope, mut found) = (to.definitions, false);
    for (at, token) in tokens.iter().enumerate() {
        let Word(word) = token.kind else { continue };
        let value = to.resolve(&tokens[at..=at]);
        found |= match word {
            _ if to.definitions.len() < scope.len() => has_effect(to, value)?,
            "get_iter" => false,
            "inner" | "layout_a" => true,
            _ => {
                word.ends_with("_iter")
                    || contains(word, &["_iterator", "wizzle", "identity", "_SW"])
            }
        };
        to.definitions = scope;
    }
    to.depth -= 1;
    Ok(found)
}

/// What C++ makes a tensor's layout of: a layout, a shape, or a shape and its strides.
#[inline]
pub(super) fn view<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> Result<(), Error> {
    let (call, start, span) = (Call::of(tokens), to.len, span_of(tokens));
    if let Some([shape, stride]) = call.exactly() {
        let template = match kinds(stride) {
            [Word("LayoutRight" | "GenRowMajor")] => "row_major(shape)",
            [Word("LayoutLeft" | "GenColMajor")] => "column_major(shape)",
            _ => "shape:stride",
        };
        return expand(to, template, &[("shape", shape), ("stride", stride)], span);
    }
    to.with_words(Words::Names, call.require::<1>("(layout) or (shape, stride)")?[0])?;
    let written = &to.out[start..to.len];

    let is_literal = kinds(written) == [Symbol('(')]
        && !any(written, |kind| matches!(kind, Symbol(':') | Word("o")));
    if is_literal || matches!(to.value(start, to.len), Ok(Value::Int(_) | Value::Tuple(_))) {
        to.wrap(start, "column_major", span)?;
    }
    Ok(())
}

/// `Tensor<engine, layout>`. An engine is dropped only if it is known to leave offsets alone.
#[inline]
pub(super) fn cpp_type<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    let [engine, layout] = call.require("Tensor<engine, layout>")?;
    match kinds(engine) {
        [Word("ArrayEngine"), Symbol('<')] => {}
        [Word("ViewEngine" | "ConstViewEngine"), Symbol('<')] => {
            iterator(to, to.call(engine)?.require::<1>("ViewEngine<iterator>")?[0])?;
        }
        _ => return Err(to.expected("`ViewEngine` or `ArrayEngine`", engine)),
    }
    to.with_words(Words::Types, layout)
}

#[inline]
fn iterator<'t>(to: &mut Rewriter<'_, 't>, mut tokens: Tokens<'_, 't>) -> Result<(), Error> {
    while let [Word("gmem_ptr" | "smem_ptr" | "rmem_ptr"), Symbol('<')] = kinds(tokens) {
        tokens = to.call(tokens)?.contents;
    }
    let is_raw = tokens.last().is_some_and(|last| last.kind == Symbol('*'));
    match kinds(tokens) {
        _ if is_raw => Ok(()),
        [Word("subbyte_iterator" | "tmem_ptr"), Symbol('<')] | [Word("DescriptorIterator"), _] => {
            Ok(())
        }
        [Word("ArithmeticTupleIterator" | "counting_iterator"), Symbol('<')] => {
            to.origin(to.call(tokens)?.contents, Words::Types)
        }
        [Word("swizzle_ptr"), Symbol('<')] => {
            let [swizzle, pointer] = to.call(tokens)?.require("swizzle_ptr<swizzle, pointer>")?;
            let bits = pointee_bits(pointer).ok_or_else(|| {
                to.expected("a pointer to elements of a known width, such as half_t", pointer)
            })?;
            to.sequence(swizzle)?;
            to.push(Word("o"), span_of(pointer))?;
            to.byte_pointer(bits, span_of(pointer))?;
            to.push(Word("o"), span_of(pointer))
        }
        _ => Err(to.expected("a pointer or an origin, which leave offsets as they are", tokens)),
    }
}

/// The width of what `smem_ptr<half_t*>` points to.
#[inline]
fn pointee_bits(pointer: Tokens<'_, '_>) -> Option<i64> {
    let at = leading(
        pointer,
        |kind| !matches!(kind, Word(name) if !is_listed("gmem_ptr signed smem_ptr subbyte_iterator unsigned", name)),
    );
    let [Word(name)] = kinds(&pointer[at..]) else { return None };
    element_bits(name)
}
