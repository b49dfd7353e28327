//! C++ CuTe's types and calls, from source code and from compilers' messages.

use super::search::{integer, is_listed, leading, starts};
use super::{
    Call, Rewriter, Rewritten, Tokens, Words, arithmetic, calls, kinds, members, span_of, tensors,
};
use crate::Error;
use crate::notation::Op;
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};

const INTEGER_TYPES: &str = "__int64 char int int16_t int32_t int64_t long ptrdiff_t short signed \
    size_t uint16_t uint32_t uint64_t unsigned";

pub(super) const TUPLE_TYPES: &str = "ArithmeticTuple Coord Shape Step Stride tuple";
pub(super) const TUPLE_MAKERS: &str =
    "make_arithmetic_tuple make_coord make_shape make_step make_stride make_tuple";

/// The number of words in the integer type that `tokens` start with, as 3 for `long unsigned int`.
#[inline]
pub(super) fn integer_type(tokens: Tokens<'_, '_>) -> usize {
    leading(tokens, |kind| matches!(kind, Word(word) if is_listed(INTEGER_TYPES, word)))
}

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    match kinds(tokens) {
        [Word(name), Symbol('<')] => template(to, name, tokens),
        [Word(name), Symbol('(')] => function(to, name, tokens),
        [Word(name), _] => word(to, name, tokens),
        _ => Ok(None),
    }
}

#[inline]
fn word<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let (span, in_type) = (tokens[0].span, to.words == Words::Types);
    let negative = name.strip_prefix("_m").and_then(integer);
    match (name, negative, integer_type(tokens)) {
        (_, Some(value), _) => to.push_all(&[Symbol('-'), Int(value)], span)?,
        ("smem_ptr_flag", ..) => to.byte_pointer(1, span)?,
        ("Underscore", ..) => to.push(Word("_"), span)?,
        ("X", ..) if in_type || to.text[span.end.into()..].starts_with('{') => {
            to.push(Word("_"), span)?;
        }
        (_, _, length @ 1..) if in_type || to.is_printed && !to.may_have_value(name) => {
            to.push(Unknown(""), span_of(&tokens[..length]))?;
            return Ok(Some(&tokens[length..]));
        }
        _ => return Ok(None),
    }
    Ok(Some(&tokens[1..]))
}

#[inline]
fn template<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &'t str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let call = match to.call(tokens) {
        Ok(call) => call,
        // The parser has better words for its own.
        Err(_) if matches!(name, "o" | "S" | "Sw" | "Swizzle") => return Ok(None),
        Err(error) => return Err(error),
    };
    match name {
        "C" | "Int" | "bool_constant" => {
            let [value] = call.require("Int<value>")?;
            let outer = core::mem::replace(&mut to.words, Words::Names);
            arithmetic::value(to, value)?;
            to.words = outer;
        }
        "constant" | "integral_constant" => {
            to.with_words(Words::Names, call.require::<2>("constant<type, value>")?[1])?;
        }
        "Tile" => to.bracketed(call, ['<', '>'], Words::Types)?,
        "tuple" if call.mentions("Layout") => to.bracketed(call, ['<', '>'], Words::Types)?,
        _ if is_listed(TUPLE_TYPES, name) => {
            to.bracketed(call, ['(', ')'], Words::Types)?;
        }
        "Layout" => layout(to, call)?,
        "ComposedLayout" => {
            let [outer, offset, inner] = call.require("ComposedLayout<outer, offset, inner>")?;
            to.composed(call, [outer, offset, inner], Words::Types)?;
        }
        "smem_ptr_flag_bits" => {
            let bits = to.number(call.require::<1>("smem_ptr_flag_bits<bits>")?[0])?;
            to.byte_pointer(bits, tokens[0].span.to(call.close))?;
        }
        "E" | "ScaledBasis" => basis(to, call, Words::Types)?,
        "Tensor" => tensors::cpp_type(to, call)?,
        "recast" => {
            let expected = "`recast_layout<old, new>(..)`, as a layout has no element type";
            return Err(to.expected(expected, tokens));
        }
        // `size<0>(layout)` and `upcast<16>(layout)` have their integers last in the notation.
        _ if (name == "layout" || Op::is_named(name)) && kinds(call.rest) == [Symbol('(')] => {
            let (integers, operands) = (call, to.group(call.rest)?);
            if name == "get" {
                members::entry(to, operands.contents, integers.contents)?;
                return Ok(Some(operands.rest));
            }
            to.push(Word(if name == "layout" { "get" } else { name }), tokens[0].span)?;
            to.push(Symbol('('), operands.name.span)?;
            match name {
                "layout" => tensors::layout_of(to, operands.contents),
                _ => to.sequence(operands.contents),
            }?;
            if matches!(name, "append" | "prepend") && operands.exactly::<1>().is_some() {
                // The integer is a rank, up to which C++ pads with this mode.
                to.push_all(&[Symbol(','), Int(1), Symbol(':'), Int(0)], operands.close)?;
            }
            if !operands.contents.is_empty() {
                to.push(Symbol(','), operands.close)?;
            }
            calls::spread(to, integers.contents)?;
            to.push(Symbol(')'), operands.close)?;
            return Ok(Some(operands.rest));
        }
        _ if starts(name, char::is_lowercase) && kinds(call.rest) == [Symbol('(')] => {
            return Err(members::unknown(tokens[0]));
        }
        _ => return Ok(None),
    }
    Ok(Some(call.rest))
}

#[inline]
fn function<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let Ok(call) = to.call(tokens) else { return Ok(None) };
    match (name, call.exactly()) {
        _ if is_listed(TUPLE_MAKERS, name) => {
            let is_list = |operand: Tokens<'_, 't>| {
                to.group(operand).is_ok_and(|group| group.count() > 1)
                    && to.spelt(operand).contains("{}")
            };
            if let Some(list) = call.first(&is_list) {
                let expected = "`make_shape(..)` or its like, since in C++ `(a, b)` is only `b`";
                return Err(to.expected(expected, list));
            }
            to.bracketed(call, ['(', ')'], Words::Variables)?;
        }
        ("make_tile", _) => {
            // FlyDSL once took the modes in a list.
            let is_list = kinds(call.contents) == [Symbol('[')];
            let list = to.group(call.contents).ok().filter(|list| is_list && list.rest.is_empty());
            to.bracketed(list.unwrap_or(call), ['<', '>'], Words::Names)?;
        }
        ("make_tensor" | "make_view", _) => tensors::made(to, call)?,
        ("composition", Some([outer, offset, inner])) => {
            to.composed(call, [outer, offset, inner], Words::Names)?;
        }
        _ => return Ok(None),
    }
    Ok(Some(call.rest))
}

#[inline]
fn layout<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    match (call.exactly(), call.exactly()) {
        (Some([shape]), _) => to.layout(shape, None, Words::Types),
        (_, Some([shape, stride])) => to.layout(shape, Some(stride), Words::Types),
        _ => Err(call.misused("Layout<shape[, stride]>")),
    }
}

/// `E<0,1>` or `ScaledBasis<C<2>,0,1>`, whose indices are outermost first,
/// where those of `2@1@0` are innermost first. Python has them in a list.
#[inline]
pub(super) fn basis<'t>(
    to: &mut Rewriter<'_, 't>,
    call: Call<'_, 't>,
    words: Words,
) -> Result<(), Error> {
    let mut indices = call.contents;
    if call.name.kind == Word("ScaledBasis") {
        let scale @ [_, ..] = call.operand(0) else {
            return Err(call.misused("ScaledBasis<scale, index..>"));
        };
        to.with_words(words, scale)?;
        indices = indices.get(scale.len() + 1..).unwrap_or_default();
    } else {
        to.push(Int(1), call.name.span)?;
    }
    if let [Symbol('[')] = kinds(indices) {
        let list = to.group(indices)?;
        indices = if list.rest.is_empty() { list.contents } else { indices };
    }
    let list = Call::of(indices);
    for place in (0..list.count()).rev() {
        let [Int(index), End] = kinds(list.operand(place)) else {
            return Err(to.expected("the number of a mode", list.operand(place)));
        };
        to.axis(index, call.close)?;
    }
    Ok(())
}
