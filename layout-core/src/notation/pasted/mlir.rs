//! MLIR's operations, and the types of the CuTe DSL's dialect.

use super::brackets::find;
use super::calls::by_row;
use super::dsl::pointer;
use super::search::{has, pair};
use super::{Call, Rewriter, Rewritten, Tokens, Words, kinds, span_of};
use crate::Error;
use crate::notation::TokenKind::{Symbol, Word};

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    match kinds(tokens) {
        [Symbol('!' | '#'), Word(name), Symbol('<')] => typed(to, name, to.call(&tokens[1..])?),
        // Where the type is known, its name is left out.
        [Symbol('<'), first, _] if to.text[tokens[0].span.end.into()..].starts_with('"') => {
            typed(to, if first == Symbol('[') { "tile" } else { "layout" }, to.group(tokens)?)
        }
        _ => Ok(None),
    }
}

/// Whether `tokens` are an operation, or the line with its types.
#[inline]
pub(super) fn is_operation(tokens: Tokens<'_, '_>) -> bool {
    let has_operand = pair(tokens, |pair| pair == [Symbol('('), Symbol('%')]).is_some();
    has(tokens, Symbol('!')) && (has_operand || matches!(kinds(tokens), [Symbol('%' | ':')]))
}

/// The type of an operation's result. A slice has only those of its operands, and is worked out.
#[inline]
pub(super) fn operation<'t>(
    to: &mut Rewriter<'_, 't>,
    tokens: Tokens<'_, 't>,
) -> Result<(), Error> {
    let mut types = tokens;
    for &mark in &[Symbol(':'), Symbol('→'), Word("to")] {
        while let Some(at) = find(types, mark) {
            types = &types[at + 1..];
        }
    }
    let operands = Call::of(types);
    if let Some([only]) = operands.exactly().filter(|[only]| only[0].kind != Symbol('(')) {
        return to.sequence(only);
    }
    match pair(tokens, |pair| matches!(pair, [Word("dice" | "slice"), Symbol('(')])) {
        Some(at)
            if to.tool_of(tokens[at]).is_some()
                && by_row(to, None, &[], tokens[at], [None, Some(operands)], span_of(tokens))? =>
        {
            Ok(())
        }
        _ => Err(to.expected("one type, which is that of the result", types)),
    }
}

#[inline]
fn typed<'a, 't>(to: &mut Rewriter<'_, 't>, name: &str, call: Call<'a, 't>) -> Rewritten<'a, 't> {
    match name {
        "composed_layout" | "coord" | "int_tuple" | "layout" | "shape" | "stride" | "swizzle" => {
            to.with_words(Words::Printed, call.require::<1>("!cute.layout<\"layout\">")?[0])?;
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
            let count @ 2.. = call.count() else {
                return Err(call.misused("!cute.memref<type, .., \"layout\">"));
            };
            pointer(to, call, call.operand(count - 1))?;
        }
        "smem_desc_view" => {
            to.sequence(call.require::<2>("smem_desc_view<descriptor, layout>")?[1])?
        }
        "coord_tensor" => {
            let [origin, layout] = call.require("!cute.coord_tensor<\"origin\", \"layout\">")?;
            to.origin(origin, Words::Names)?;
            to.with_words(Words::Printed, layout)?;
        }
        _ => {
            return Err(
                to.expected("a type that holds a layout, such as !cute.layout", &[call.name])
            );
        }
    }
    Ok(Some(call.rest))
}
