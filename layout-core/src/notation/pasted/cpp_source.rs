//! C++ CuTe's types and calls, from source code and from compilers' messages.

use super::{Call, Rewriter, Rewritten, Tokens, Words, kinds, span_of};
use crate::Error;
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};
use crate::notation::{Op, Token};

const INTEGER_TYPES: &str = "__int64 char int int16_t int32_t int64_t long ptrdiff_t short signed \
    size_t uint16_t uint32_t uint64_t unsigned";

pub(super) const TUPLE_TYPES: [&str; 5] = ["Coord", "Shape", "Step", "Stride", "tuple"];
pub(super) const TUPLE_MAKERS: [&str; 5] =
    ["make_coord", "make_shape", "make_step", "make_stride", "make_tuple"];

const ELEMENT_BITS: [(i64, &str); 5] = [
    (4, "float_e2m1_t int4b_t uint4b_t"),
    (8, "char float_e4m3_t float_e5m2_t float_ue4m3_t float_ue8m0_t int8_t uint8_t"),
    (16, "__half __nv_bfloat16 bfloat16_t half half_t int16_t short uint16_t"),
    (32, "float int int32_t tfloat32_t uint32_t"),
    (64, "double int64_t uint64_t"),
];

/// The number of words in the integer type that `tokens` start with, as 3 for `long unsigned int`.
pub(super) fn integer_type(tokens: Tokens<'_, '_>) -> usize {
    let is_part =
        |token: &&Token<'_>| INTEGER_TYPES.split(' ').any(|name| token.kind == Word(name));
    tokens.iter().take_while(is_part).count()
}

pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    match kinds(tokens) {
        [Word(name), Symbol('<')] => template(to, name, tokens),
        [Word(name), Symbol('(')] => function(to, name, tokens),
        [Word(name), _] => word(to, name, tokens),
        _ => Ok(None),
    }
}

fn word<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let (span, in_type) = (tokens[0].span, to.words == Words::Types);
    let negative = name.strip_prefix("_m").and_then(|digits| digits.parse().ok());
    match (name, negative, integer_type(tokens)) {
        (_, Some(value), _) => to.push_all(&[Symbol('-'), Int(value)], span)?,
        ("smem_ptr_flag", ..) => to.byte_pointer(1, span)?,
        ("Underscore", ..) => to.push(Word("_"), span)?,
        ("X", ..) if in_type => to.push(Word("_"), span)?,
        (_, _, length @ 1..) if in_type => {
            to.push(Unknown(""), span_of(&tokens[..length]))?;
            return Ok(Some(&tokens[length..]));
        }
        _ => return Ok(None),
    }
    Ok(Some(&tokens[1..]))
}

fn template<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &'t str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let call = to.call(tokens);
    match name {
        "C" | "Int" => {
            let [value] = call?.require("Int<value>")?;
            // Parentheses, as the preprocessor leaves them, make no tuple here.
            let group = to.group(value).ok().filter(|group| group.rest.is_empty());
            let group = group.filter(|group| group.name.kind == Symbol('('));
            to.with_words(Words::Names, group.map_or(value, |group| group.contents))?;
        }
        "constant" | "integral_constant" => {
            to.with_words(Words::Names, call?.require::<2>("constant<type, value>")?[1])?;
        }
        "Tile" => to.bracketed(call?, ['<', '>'], Words::Types)?,
        "tuple" if call?.mentions("Layout") => to.bracketed(call?, ['<', '>'], Words::Types)?,
        _ if name == "ArithmeticTuple" || TUPLE_TYPES.contains(&name) => {
            to.bracketed(call?, ['(', ')'], Words::Types)?;
        }
        "Layout" => layout(to, call?)?,
        "ComposedLayout" => {
            let [outer, offset, inner] = call?.require("ComposedLayout<outer, offset, inner>")?;
            to.composed(call?, [outer, inner], Some(offset), Words::Types)?;
        }
        "smem_ptr_flag_bits" => match kinds(call?.contents) {
            [Int(bits), End] => to.byte_pointer(bits, tokens[0].span.to(call?.close))?,
            _ => return Err(to.expected("the element width in bits", &tokens[2..])),
        },
        "E" | "ScaledBasis" => return basis(to, call?, Words::Types).map(Some),
        "Tensor" => tensor(to, call?)?,
        // `size<0>(layout)` and `upcast<16>(layout)` have their integers last in the notation.
        _ if (name == "layout" || Op::named(name).is_ok())
            && kinds(call?.rest) == [Symbol('(')] =>
        {
            let (integers, operands) = (call?, to.group(call?.rest)?);
            to.push(Word(if name == "layout" { "get" } else { name }), tokens[0].span)?;
            to.push(Symbol('('), operands.name.span)?;
            to.sequence(operands.contents)?;
            if matches!(name, "append" | "prepend") && operands.exactly::<1>().is_some() {
                // The integer is a rank, up to which C++ pads with this mode.
                to.push_all(&[Symbol(','), Int(1), Symbol(':'), Int(0)], operands.close)?;
            }
            if !operands.contents.is_empty() {
                to.push(Symbol(','), operands.close)?;
            }
            to.sequence(integers.contents)?;
            to.push(Symbol(')'), operands.close)?;
            return Ok(Some(operands.rest));
        }
        _ => return Ok(None),
    }
    Ok(Some(call?.rest))
}

fn function<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let Ok(call) = to.call(tokens) else { return Ok(None) };
    match (name, call.exactly(), call.exactly()) {
        ("decltype", ..) => to.sequence(call.require::<1>("decltype(value)")?[0])?,
        _ if TUPLE_MAKERS.contains(&name) => {
            to.bracketed(call, ['(', ')'], Words::Variables)?;
        }
        ("make_tile", ..) => to.bracketed(call, ['<', '>'], Words::Names)?,
        ("make_layout", Some([shape, tag]), _) if major(tag).is_some() => {
            compact(to, call, shape, major(tag), Words::Names)?;
        }
        ("composition", _, Some([outer, offset, inner])) => {
            to.composed(call, [outer, inner], Some(offset), Words::Names)?;
        }
        _ => return Ok(None),
    }
    Ok(Some(call.rest))
}

fn layout<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    match (call.exactly(), call.exactly()) {
        (Some([shape]), _) => compact(to, call, shape, None, Words::Types),
        (_, Some([shape, stride])) => {
            to.with_words(Words::Types, shape)?;
            to.push(Symbol(':'), span_of(shape))?;
            to.with_words(Words::Types, stride)
        }
        _ => Err(call.misused("Layout<shape[, stride]>")),
    }
}

/// The operation for a tag that stands in place of strides.
fn major(tag: Tokens<'_, '_>) -> Option<&'static str> {
    match kinds(tag) {
        [Word("LayoutLeft" | "GenColMajor"), End] => Some("column_major"),
        [Word("LayoutRight" | "GenRowMajor"), End] => Some("row_major"),
        _ => None,
    }
}

fn compact<'t>(
    to: &mut Rewriter<'_, 't>,
    call: Call<'_, 't>,
    shape: Tokens<'_, 't>,
    major: Option<&'static str>,
    words: Words,
) -> Result<(), Error> {
    to.push(Word(major.unwrap_or("column_major")), call.name.span)?;
    to.bracketed(Call { contents: shape, ..call }, ['(', ')'], words)
}

/// `E<0,1>`, `2 * E<0,1>`, `E<0,1> * 2` or `ScaledBasis<C<2>,0,1>`, whose indices are outermost
/// first, where those of `2@1@0` are innermost first. Python has them in a list.
pub(super) fn basis<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    call: Call<'a, 't>,
    words: Words,
) -> Result<Tokens<'a, 't>, Error> {
    let (mut indices, mut rest) = (call.contents, call.rest);
    if call.name.kind == Word("ScaledBasis") {
        let scale = call.operands().next().filter(|scale| !scale.is_empty());
        let scale = scale.ok_or_else(|| call.misused("ScaledBasis<scale, index..>"))?;
        to.with_words(words, scale)?;
        indices = indices.get(scale.len() + 1..).unwrap_or_default();
    } else if to.ends_with(Symbol('*')) {
        to.len -= 1;
    } else if let [Symbol('*'), factor @ Int(_)] = kinds(rest) {
        to.push(factor, call.name.span)?;
        rest = &rest[2..];
    } else {
        to.push(Int(1), call.name.span)?;
    }
    if let [Symbol('[')] = kinds(indices) {
        let list = to.group(indices)?;
        indices = if list.rest.is_empty() { list.contents } else { indices };
    }
    for index in indices.rsplit(|token| token.kind == Symbol(',')).filter(|_| !indices.is_empty()) {
        let [index @ Int(_), End] = kinds(index) else {
            return Err(to.expected("the number of a mode", index));
        };
        to.push_all(&[Symbol('@'), index], call.close)?;
    }
    Ok(rest)
}

/// `Tensor<engine, layout>`. An engine is dropped only if it is known to leave offsets alone.
fn tensor<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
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

fn iterator<'t>(to: &mut Rewriter<'_, 't>, mut tokens: Tokens<'_, 't>) -> Result<(), Error> {
    while let [Word("gmem_ptr" | "smem_ptr" | "rmem_ptr"), Symbol('<')] = kinds(tokens) {
        tokens = to.call(tokens)?.contents;
    }
    let is_raw = tokens.last().is_some_and(|last| last.kind == Symbol('*'));
    match kinds(tokens) {
        _ if is_raw => Ok(()),
        [Word("subbyte_iterator" | "tmem_ptr"), Symbol('<')] => Ok(()),
        [Word("ArithmeticTupleIterator" | "counting_iterator"), Symbol('<')] => {
            let (origin, start) = (to.call(tokens)?.contents, to.len);
            to.with_words(Words::Types, origin)?;
            let is_zero = to.require_zero(&to.out[start..to.len]).is_ok();
            to.len = start;
            if is_zero { Ok(()) } else { Err(to.lost_origin(origin)) }
        }
        [Word("swizzle_ptr"), Symbol('<')] => {
            let [swizzle, pointer] = to.call(tokens)?.require("swizzle_ptr<swizzle, pointer>")?;
            let bits = element_bits(pointer).ok_or_else(|| {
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
fn element_bits(pointer: Tokens<'_, '_>) -> Option<i64> {
    let wrappers = ["smem_ptr", "gmem_ptr", "subbyte_iterator", "signed", "unsigned"];
    let mut names = pointer.iter().filter_map(|token| match token.kind {
        Word(name) if !wrappers.contains(&name) => Some(name),
        _ => None,
    });
    let name = names.next()?;
    let known = ELEMENT_BITS.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
    known.map(|&(bits, _)| bits)
}
