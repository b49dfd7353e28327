//! C++ CuTe's types and calls, from source code and from compilers' messages.

use super::{Call, Rewriter, Rewritten, Tokens, Words, arithmetic, calls, kinds, span_of};
use crate::Error;
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};
use crate::notation::{Op, Token};

const INTEGER_TYPES: &str = "__int64 char int int16_t int32_t int64_t long ptrdiff_t short signed \
    size_t uint16_t uint32_t uint64_t unsigned";

pub(super) const TUPLE_TYPES: [&str; 5] = ["Coord", "Shape", "Step", "Stride", "tuple"];
pub(super) const TUPLE_MAKERS: [&str; 5] =
    ["make_coord", "make_shape", "make_step", "make_stride", "make_tuple"];

/// The element types whose names do not give their width.
const ELEMENT_BITS: [(i64, &str); 7] = [
    (4, "float_e2m1_t"),
    (6, "float_e2m3_t float_e3m2_t"),
    (8, "char float_e4m3_t float_e5m2_t float_ue4m3_t float_ue8m0_t"),
    (16, "__half half half_t short"),
    (32, "__half2 float half2 int unsigned"),
    (64, "double float2 int2 uint2"),
    (128, "double2 float4 int4 uint4"),
];

/// The width of `half_t`, `uint128_t`, `bf16`, `f8E4M3FN` or `Float16`.
#[inline]
pub(super) fn element_bits(name: &str) -> Option<i64> {
    let listed = ELEMENT_BITS.iter().find(|(_, names)| names.split(' ').any(|own| own == name));
    listed.map(|&(bits, _)| bits).or_else(|| {
        let (kind, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let kinds = "__nv_bfloat __nv_fp bf bfloat f float i int si tf tfloat u ui uint";
        let bits = digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        let is_known = kinds.split(' ').any(|own| own.eq_ignore_ascii_case(kind));
        (is_known && matches!(bits, 1 | 2 | 4 | 6 | 8 | 16 | 32 | 64 | 128)).then_some(bits)
    })
}

/// The copy atoms that C++ has as templates of what they move. Their names end with that in bits
/// or bytes.
const COPIES: &str = "UniversalCopy_8b UniversalCopy_16b UniversalCopy_32b UniversalCopy_64b \
    UniversalCopy_128b SM80_CP_ASYNC_CACHEALWAYS_4B SM80_CP_ASYNC_CACHEALWAYS_8B \
    SM80_CP_ASYNC_CACHEALWAYS_16B SM80_CP_ASYNC_CACHEGLOBAL_16B SM80_CP_ASYNC_CACHEALWAYS_ZFILL_4B \
    SM80_CP_ASYNC_CACHEALWAYS_ZFILL_8B SM80_CP_ASYNC_CACHEALWAYS_ZFILL_16B \
    SM80_CP_ASYNC_CACHEGLOBAL_ZFILL_16B";

/// The number of words in the integer type that `tokens` start with, as 3 for `long unsigned int`.
#[inline]
pub(super) fn integer_type(tokens: Tokens<'_, '_>) -> usize {
    let is_part =
        |token: &&Token<'_>| INTEGER_TYPES.split(' ').any(|name| token.kind == Word(name));
    tokens.iter().take_while(is_part).count()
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
    let negative = name.strip_prefix("_m").and_then(|digits| digits.parse().ok());
    match (name, negative, integer_type(tokens)) {
        (_, Some(value), _) => to.push_all(&[Symbol('-'), Int(value)], span)?,
        ("smem_ptr_flag", ..) => to.byte_pointer(1, span)?,
        ("Underscore", ..) => to.push(Word("_"), span)?,
        ("X", ..) if in_type || to.text[span.end.into()..].starts_with('{') => {
            to.push(Word("_"), span)?;
        }
        (_, _, length @ 1..) if in_type => {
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
    let call = to.call(tokens);
    match name {
        "C" | "Int" => {
            let [value] = call?.require("Int<value>")?;
            let outer = core::mem::replace(&mut to.words, Words::Names);
            arithmetic::value(to, value)?;
            to.words = outer;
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
        "E" | "ScaledBasis" => basis(to, call?, Words::Types)?,
        "Tensor" => tensor(to, call?)?,
        _ if COPIES.split(' ').any(|copy| copy.rsplit_once('_').unwrap_or_default().0 == name) => {
            let moved = call?.operands().next().unwrap_or_default();
            let bits = calls::type_bits(to, moved);
            let copy = COPIES.split(' ').find(|copy| {
                let (own, size) = copy.rsplit_once('_').unwrap_or_default();
                let count = size.trim_end_matches(['b', 'B']).parse::<i64>().ok();
                own == name
                    && count.map(|count| if size.ends_with('B') { 8 * count } else { count })
                        == bits
            });
            let copy = copy.ok_or(to.expected("a type that this atom can move", moved))?;
            to.push(Word(copy), tokens[0].span.to(call?.close))?;
        }
        // `size<0>(layout)` and `upcast<16>(layout)` have their integers last in the notation.
        _ if (name == "layout" || Op::is_named(name)) && kinds(call?.rest) == [Symbol('(')] => {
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
            calls::spread(to, integers.contents)?;
            to.push(Symbol(')'), operands.close)?;
            return Ok(Some(operands.rest));
        }
        _ => return Ok(None),
    }
    Ok(Some(call?.rest))
}

#[inline]
fn function<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let Ok(call) = to.call(tokens) else { return Ok(None) };
    match (name, call.exactly(), call.exactly()) {
        _ if TUPLE_MAKERS.contains(&name) => {
            to.bracketed(call, ['(', ')'], Words::Variables)?;
        }
        ("make_tile", ..) => to.bracketed(call, ['<', '>'], Words::Names)?,
        ("make_tensor" | "make_view", Some([pointer, layout]), _) => {
            view(to, pointer, layout, None)?
        }
        ("make_tensor", _, Some([pointer, shape, stride])) => {
            view(to, pointer, shape, Some(stride))?
        }
        ("composition", _, Some([outer, offset, inner])) => {
            to.composed(call, [outer, inner], Some(offset), Words::Names)?;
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

/// `make_tensor(pointer, layout)`, or of a shape and its strides.
#[inline]
fn view<'t>(
    to: &mut Rewriter<'_, 't>,
    pointer: Tokens<'_, 't>,
    layout: Tokens<'_, 't>,
    stride: Option<Tokens<'_, 't>>,
) -> Result<(), Error> {
    let name = if let [Word(name), End] = kinds(pointer) { name } else { "" };
    let written = to.definition(name).map_or(pointer, |(_, value)| value);
    let changes = |word: &str| {
        word.ends_with("_iter") || word.ends_with("_iterator") || word.contains("wizzle")
    };
    let is_tuple = matches!(kinds(written), [Symbol('('), Int(_)]);
    if is_tuple || written.iter().any(|token| matches!(token.kind, Word(word) if changes(word))) {
        return Err(to.expected("a pointer that leaves offsets as they are", written));
    }
    if let Some([Word("LayoutRight" | "GenRowMajor"), End]) = stride.map(kinds) {
        to.push_all(&[Word("row_major"), Symbol('(')], span_of(layout))?;
        to.with_words(Words::Names, layout)?;
        return to.push(Symbol(')'), span_of(layout));
    }
    let start = to.len;
    to.with_words(Words::Names, layout)?;
    let is_shape = to.out.get(start).is_some_and(|first| first.kind == Symbol('('))
        && to.out[start..to.len].iter().all(|token| !matches!(token.kind, Symbol(':') | Word("o")));
    if is_shape || stride.is_some() {
        to.len = start;
        to.layout(layout, stride, Words::Names)?;
    }
    Ok(())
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
        let scale = call.operands().next().filter(|scale| !scale.is_empty());
        let scale = scale.ok_or_else(|| call.misused("ScaledBasis<scale, index..>"))?;
        to.with_words(words, scale)?;
        indices = indices.get(scale.len() + 1..).unwrap_or_default();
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
    Ok(())
}

/// `Tensor<engine, layout>`. An engine is dropped only if it is known to leave offsets alone.
#[inline]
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
    let wrappers = ["smem_ptr", "gmem_ptr", "subbyte_iterator", "signed", "unsigned"];
    let mut names = pointer.iter().filter_map(|token| match token.kind {
        Word(name) if !wrappers.contains(&name) => Some(name),
        _ => None,
    });
    element_bits(names.next()?)
}
