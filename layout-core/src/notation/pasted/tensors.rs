//! Tensors in source code and in C++ types: what their iterators do to the layout.

use super::arithmetic::{conditional, grouping};
use super::atoms::type_bits;
use super::calls::{by_table, expand, keyword, operands};
use super::members::operand;
use super::search::{any, contains, position};
use super::{Call, Rewriter, Tokens, Words, kinds, span_of};
use crate::notation::TokenKind::{End, Symbol, Word};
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
        let inner = keyword(tokens).map(|named| named.1).or(grouping(to, tokens));
        if let Some(inner) = inner.or(conditional(tokens).map(|[_, then, _]| then)) {
            tokens = inner;
            continue;
        }
        tokens = match kinds(&tokens[last..end]) {
            [Symbol('.'), Word("compose" | "tile" | "with_shape")] => &tokens[..last],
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

/// The layout of a tensor, which is without its origin and, in source code, without the
/// swizzle of its pointer.
#[inline]
pub(super) fn layout_of<'t>(
    to: &mut Rewriter<'_, 't>,
    tensor: Tokens<'_, 't>,
) -> Result<(), Error> {
    let start = to.len;
    to.with_words(Words::Names, tensor)?;
    let layout = match to.value(start, to.len) {
        Ok(Value::Placed(placed)) => placed.layout,
        Ok(Value::Layout(layout))
            if layout.swizzle() == Some(Swizzle::IDENTITY)
                || layout.swizzle_element_bits().is_some()
                    && to.text.contains("make_tensor")
                    && is_tensor(to, tensor) =>
        {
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
    let is_tuple = matches!(to.group(iterator), Ok(all) if all.rest.is_empty() && all.count() > 1);
    let (wrong, start) =
        (to.expected("a pointer that leaves offsets as they are", iterator), to.len);
    // The second operand of `recast_ptr` is a swizzle.
    let swizzles = kinds(iterator) == [Word("recast_ptr"), Symbol('(')]
        && !matches!(kinds(to.call(iterator)?.operand(1)), [End | Word("None" | "dtype")]);
    let is_pointer = if is_tuple || !any_word(to, iterator, may_point)? {
        to.origin(iterator, Words::Variables).map(|()| false)?
    } else if is_call && by_table(to, Some("iterator"), &[], iterator).unwrap_or(false) {
        false
    } else if swizzles || any_word(to, iterator, has_effect)? {
        return Err(wrong);
    } else {
        true
    };
    to.definitions = scope;
    view(to, keyword(layout).filter(|named| named.0 == "layout").map_or(layout, |named| named.1))?;
    // What coordinates are added to is no pointer, but an origin that the text does not show.
    let has_coordinates = any(&to.out[start..to.len], |kind| {
        matches!(kind, Symbol('@') | Word("make_identity_layout"))
    });
    if is_pointer && has_coordinates { Err(to.lost_origin(iterator)) } else { Ok(()) }
}

/// Whether a pointer with this word in it may be swizzled, or be that of coordinates.
#[inline]
fn has_effect(_: &Rewriter<'_, '_>, word: &str) -> bool {
    matches!(word, "inner" | "layout_a")
        || word.ends_with("_iter") && word != "get_iter"
        || contains(word, &["_iterator", "wizzle", "identity", "_SW", "sparse"])
}

/// Whether the word has no place in arithmetic on constants.
#[inline]
fn may_point(to: &Rewriter<'_, '_>, word: &str) -> bool {
    !matches!(word, "Int32" | "Int64") && to.dialect.value(word).is_none()
}

/// Whether a word of `tokens` passes, or one of the definitions that they use.
#[inline]
fn any_word<'t>(
    to: &mut Rewriter<'_, 't>,
    tokens: Tokens<'_, 't>,
    test: fn(&Rewriter<'_, '_>, &str) -> bool,
) -> Result<bool, Error> {
    to.descend(tokens)?;
    let (scope, mut found) = (to.definitions, false);
    for (at, token) in tokens.iter().enumerate() {
        let Word(word) = token.kind else { continue };
        let value = to.resolve(&tokens[at..=at]);
        let is_defined = to.definitions.len() < scope.len();
        found |= if is_defined { any_word(to, value, test)? } else { test(to, word) };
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
            let mut element = pointer;
            while let [Word("gmem_ptr" | "smem_ptr" | "subbyte_iterator"), Symbol('<')] =
                kinds(element)
            {
                element = to.call(element)?.contents;
            }
            let end = position(element, Symbol('*')).unwrap_or(element.len());
            let wrong =
                to.expected("a pointer to elements of a known width, such as half_t", pointer);
            let bits = type_bits(to, &element[..end]).or(Err(wrong))?;
            to.sequence(swizzle)?;
            to.push(Word("o"), span_of(pointer))?;
            to.byte_pointer(bits, span_of(pointer))?;
            to.push(Word("o"), span_of(pointer))
        }
        _ => Err(to.expected("a pointer or an origin, which leave offsets as they are", tokens)),
    }
}
