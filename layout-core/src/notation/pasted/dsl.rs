//! What the CuTe DSL prints, and its types in MLIR.

use super::brackets::find;
use super::{Call, Rewriter, Rewritten, Tokens, kinds, span_of};
use crate::Error;
use crate::notation::TokenKind::{End, Int, Symbol, Word};

pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    match kinds(tokens) {
        [Symbol('!' | '#'), Word(name), Symbol('<')] => mlir(to, name, &tokens[1..]),
        _ if to.ends_with(Word("o")) => Ok(None),
        [Word("ptr"), Symbol('<'), _] => {
            let call = to.call(tokens)?;
            pointer(to, call.operands())?;
            to.after_o(call.rest).map(Some)
        }
        [Word("raw_ptr"), Symbol('('), _] => {
            let call = to.call(tokens)?;
            let [Int(_), Symbol(':')] = kinds(call.contents) else {
                return Err(to.expected("an address and `:`", &tokens[2..]));
            };
            let described = Call { contents: &call.contents[2..], ..call };
            if described.mentions("S") {
                // The swizzle would read the address, in a form that has not been seen printed.
                return Err(to.lost_origin(call.contents));
            }
            pointer(to, described.operands())?;
            to.after_o(call.rest).map(Some)
        }
        [Word("tensor"), Symbol('<'), _] | [Word("Tensor"), Symbol('<'), Int(_)] => {
            let call = to.call(tokens)?;
            tensor(to, call.require::<1>("tensor<pointer o layout>")?[0])?;
            Ok(Some(call.rest))
        }
        // The heading of `print_tensor`, whose bracket closes only after the elements.
        [Word("tensor"), Symbol('('), _] => {
            let end = find(&tokens[2..], Symbol(',')).map_or(tokens.len(), |comma| comma + 2);
            if kinds(&tokens[end..]) == [Symbol(','), Word("data"), Symbol('='), End] {
                tensor(to, &tokens[2..end])?;
                return Ok(Some(&[]));
            }
            let call = to.call(tokens)?;
            tensor(to, call.require::<1>("tensor(pointer o layout)")?[0])?;
            Ok(Some(call.rest))
        }
        _ => Ok(None),
    }
}

/// `head o layout`, where the head is a pointer, an address or an origin.
fn tensor<'t>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'_, 't>) -> Result<(), Error> {
    let (head, layout) = tokens.split_at(find(tokens, Word("o")).unwrap_or(tokens.len()));
    let layout = to.after_o(layout)?;
    match kinds::<4>(head) {
        [Word("ptr" | "raw_ptr"), ..] => return to.sequence(tokens),
        [Int(_), Symbol('@'), Word(_), End] => {}
        _ => to.require_zero(head)?,
    }
    to.sequence(layout)
}

/// An element type, an address space, an alignment and a swizzle. Only a swizzle stays.
fn pointer<'a, 't: 'a>(
    to: &mut Rewriter<'_, 't>,
    mut parts: impl Iterator<Item = Tokens<'a, 't>>,
) -> Result<(), Error> {
    let element = parts.next().unwrap_or_default();
    let [Word(name), End] = kinds(element) else {
        return Err(to.expected("an element type such as f16", element));
    };
    for part in parts {
        match kinds::<5>(part) {
            [Word(_), End, ..] | [Word("align"), Symbol('<'), Int(_), Symbol('>'), End] => {}
            [Word("S"), Symbol('<'), ..] => {
                let bits = element_bits(name)
                    .ok_or_else(|| to.expected("an element type such as f16", element))?;
                to.sequence(part)?;
                to.push(Word("o"), span_of(part))?;
                to.byte_pointer(bits, span_of(element))?;
                to.push(Word("o"), span_of(part))?;
            }
            _ => return Err(to.expected("an address space, an alignment or a swizzle", part)),
        }
    }
    Ok(())
}

/// The width in `bf16`, `f8E4M3FN`, `i4` or `Float16`.
fn element_bits(name: &str) -> Option<i64> {
    let digits = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    digits.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

fn mlir<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    name: &str,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let call = to.call(tokens)?;
    match name {
        "composed_layout" | "coord" | "int_tuple" | "layout" | "shape" | "stride" | "swizzle" => {
            to.sequence(call.require::<1>("!cute.layout<\"layout\">")?[0])?;
        }
        "tile" => {
            for token in call.require::<1>("!cute.tile<\"[mode;mode]\">")?[0] {
                let kind = match token.kind {
                    Symbol('[') => Symbol('<'),
                    Symbol(';') => Symbol(','),
                    Symbol(']') => Symbol('>'),
                    other => other,
                };
                to.push(kind, token.span)?;
            }
        }
        "memref" => {
            let count = call.operands().count();
            let layout = call.operands().last().filter(|_| count > 1);
            let layout =
                layout.ok_or_else(|| call.misused("!cute.memref<type, .., \"layout\">"))?;
            pointer(to, call.operands().take(count - 1))?;
            to.sequence(layout)?;
        }
        "coord_tensor" => {
            let [origin, layout] = call.require("!cute.coord_tensor<\"origin\", \"layout\">")?;
            to.require_zero(origin)?;
            to.sequence(layout)?;
        }
        _ => return Err(to.expected("a type that holds a layout, such as !cute.layout", tokens)),
    }
    Ok(Some(call.rest))
}
