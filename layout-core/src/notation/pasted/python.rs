//! pycute and tensor-layouts as `str` and `repr` give them, and calls of those and the CuTe DSL.

use super::calls::{keyword, spread};
use super::cpp_source::basis;
use super::{Call, Rewriter, Rewritten, Tokens, Words, kinds, span_of};
use crate::Error;
use crate::notation::Dialect;
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let span = tokens[0].span;
    match kinds(tokens) {
        [Word(name), Symbol('(')] => return function(to, name, tokens),
        [Word(name), _] if name.starts_with("SW_") => return swizzle(to, name, tokens),
        [Word("None"), _] => to.push(Word("_"), span)?,
        [Symbol('{'), Int(_) | Symbol('-')] => return offset(to, tokens),
        // A list serves as a tuple.
        [Symbol('['), _] if to.is_python && !to.is_printed => {
            let list = to.group(tokens)?;
            to.bracketed(list, ['(', ')'], to.words)?;
            return Ok(Some(list.rest));
        }
        [Word("_" | "o"), _] | [_, Symbol('<' | '[' | '.' | ':')] => return Ok(None),
        // A name stays one if it has a value, as in a macro.
        [Word(name), _] if to.words == Words::Variables => {
            let has_value = matches!(to.dialect, Dialect::Rust) || to.dialect.value(name).is_some();
            to.push(if has_value { Word(name) } else { Unknown(name) }, span)?;
        }
        _ => return Ok(None),
    }
    Ok(Some(&tokens[1..]))
}

/// pycute's `SW_3_0_3`, or `SW_3_0_-3`, whose sign ends the word.
#[inline]
fn swizzle<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let mut numbers = name.split('_').skip(1).map(|number| number.parse().ok());
    let (bits, base, shift, length) =
        match (core::array::from_fn(|_| numbers.next()), kinds(tokens)) {
            ([Some(Some(bits)), Some(Some(base)), Some(Some(shift)), None], _) => {
                (bits, base, shift, 1)
            }
            (
                [Some(Some(bits)), Some(Some(base)), Some(None), None],
                [_, Symbol('-'), Int(shift)],
            ) => (bits, base, -shift, 3),
            _ => return Ok(None),
        };
    let (comma, span) = (Symbol(','), span_of(&tokens[..length]));
    to.push_all(&[Word("Sw"), Symbol('<'), Int(bits), comma, Int(base), comma, Int(shift)], span)?;
    to.push(Symbol('>'), span)?;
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
    let has_keyword = call.is_ok_and(|call| call.operands().any(|one| keyword(one).is_some()));
    match name {
        "Layout" if call?.mentions("F2") => xor_strides(to, call?)?,
        "Layout" => layout(to, call?)?,
        "make_layout" if to.is_python || has_keyword => layout(to, call?)?,
        "ComposedLayout" | "make_composed_layout" => composed(to, call?)?,
        "assume" => assumed(to, call?)?,
        "Tile" => to.bracketed(call?, ['<', '>'], Words::Names)?,
        "E" | "ScaledBasis" => basis(to, call?, Words::Variables)?,
        "Tensor" => {
            let usage = "Tensor(layout[, offset])";
            let [Some(layout), offset] = bind(to, call?, ["layout", "offset"], usage)? else {
                return Err(call?.misused(usage));
            };
            to.origin(offset.unwrap_or_default(), Words::Names)?;
            to.sequence(layout)?;
        }
        // Of three integers, where the notation's takes two masks.
        "make_swizzle" if call.is_ok_and(|call| call.operands().count() == 3) => {
            to.push(Word("Sw"), tokens[0].span)?;
            to.bracketed(call?, ['<', '>'], Words::Names)?;
        }
        _ if has_keyword => operation(to, call?)?,
        _ => return Ok(None),
    }
    Ok(Some(call?.rest))
}

/// The DSL's `assume(n, divby=8)`, as 8 times an exact quotient.
#[inline]
fn assumed<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    let usage = "assume(value, divby=..)";
    let [Some(value), Some(multiple)] = bind(to, call, ["src", "divby"], usage)? else {
        return Err(call.misused(usage));
    };
    to.push_all(&[Word("safe_div"), Symbol('(')], call.name.span)?;
    to.with_words(Words::Variables, value)?;
    to.push(Symbol(','), call.close)?;
    to.sequence(multiple)?;
    to.push_all(&[Symbol(')'), Symbol('*')], call.close)?;
    to.sequence(multiple)
}

/// The operands by the `names` of the parameters, as Python binds them.
#[inline]
fn bind<'a, 't, const N: usize>(
    to: &Rewriter<'_, 't>,
    call: Call<'a, 't>,
    names: [&str; N],
    usage: &'static str,
) -> Result<[Option<Tokens<'a, 't>>; N], Error> {
    let mut bound = [None; N];
    for (position, operand) in call.operands().enumerate() {
        let (position, value) = match keyword(operand) {
            Some((name, value)) => {
                let position = names.iter().position(|&known| known == name);
                (position.ok_or_else(|| to.expected(usage, operand))?, value)
            }
            None => (position, operand),
        };
        match bound.get_mut(position) {
            Some(place @ None) if !value.is_empty() => *place = Some(value),
            _ => return Err(call.misused(usage)),
        }
    }
    Ok(bound.map(|value| value.filter(|value| kinds(value) != [Word("None"), End])))
}

/// `Layout(shape, stride)`, of which the notation's `make_layout` takes every positional form.
#[inline]
fn layout<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    if call.operands().all(|operand| keyword(operand).is_none()) {
        to.push(Word("make_layout"), call.name.span)?;
        return to.bracketed(call, ['(', ')'], Words::Variables);
    }
    let usage = "Layout(shape[, stride][, swizzle=..])";
    let [Some(shape), stride, swizzle] = bind(to, call, ["shape", "stride", "swizzle"], usage)?
    else {
        return Err(call.misused(usage));
    };
    if let Some(swizzle) = swizzle {
        to.with_words(Words::Names, swizzle)?;
        to.push(Word("o"), span_of(swizzle))?;
    }
    to.layout(shape, stride, Words::Variables)
}

/// PyCuTe's `Layout(shape, (F2(1), F2(17)))`, whose strides multiply without carries and add by
/// XOR.
#[inline]
fn xor_strides<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    let [shape, stride] = call.require("Layout(shape, stride)")?;
    let numbers = stride.iter().filter(|token| matches!(token.kind, Int(1..))).count();
    let marked =
        stride.windows(3).filter(|three| matches!(kinds(three), [Word("F2"), _, Int(1..)]));
    if numbers != marked.count() {
        return Err(to.expected("strides that are all `F2`, or none", stride));
    }
    to.push_all(&[Word("xor"), Symbol('(')], call.name.span)?;
    to.layout(shape, Some(stride), Words::Names)?;
    to.push(Symbol(')'), call.close)
}

/// tensor-layouts has the offset last, by name. pycute and the CuTe DSL have it second, and the
/// DSL calls the function that is applied last the `inner`.
#[inline]
fn composed<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    let usage = "ComposedLayout(outer, offset, inner) or (outer, inner, offset=..)";
    let is_positional = call.exactly::<3>().is_some_and(|[.., last]| keyword(last).is_none());
    let [outer, offset, inner] = if call.name.kind == Word("make_composed_layout") || is_positional
    {
        bind(to, call, ["inner", "offset", "outer"], usage)?
    } else {
        let last = if call.mentions("preoffset") { "preoffset" } else { "offset" };
        let [outer, inner, offset] = bind(to, call, ["outer", "inner", last], usage)?;
        [outer, offset, inner]
    };
    let (outer, inner) = outer.zip(inner).ok_or_else(|| call.misused(usage))?;
    to.composed(call, [outer, inner], offset, Words::Names)
}

/// An operation of the notation whose last operand is named, as in `select(a, mode=[1, 0])`.
#[inline]
fn operation<'t>(to: &mut Rewriter<'_, 't>, call: Call<'_, 't>) -> Result<(), Error> {
    let last = call.operands().count() - 1;
    to.push_all(&[call.name.kind, Symbol('(')], call.name.span)?;
    for (position, operand) in call.operands().enumerate() {
        match keyword(operand) {
            None => to.sequence(operand)?,
            Some(("mode", list)) if position == last && position > 0 => spread(to, list)?,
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
