//! What FlyDSL prints, and its types in MLIR. They have no quotes, `1E0` for `1@0` and `*` for `_`.

use super::brackets::find;
use super::search::{integer, is_digit, skip};
use super::{Call, Rewriter, Rewritten, Tokens, Tool, Words, dsl, kinds, mlir};
use crate::Error;
use crate::notation::Span;
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let (span, is_printed) = (tokens[0].span, to.words == Words::Printed);
    let last = to.out[..to.len].last().filter(|last| last.span.end == span.start);
    let is_scaled = last.is_some_and(|last| matches!(last.kind, Int(_) | Unknown(_)));
    match kinds::<3>(tokens) {
        [Word(name), ..] if is_scaled && is_basis(name) => basis(to, name, span)?,
        [Unknown(name), ..] if is_printed && is_basis(name) => {
            to.push(Unknown(""), span)?;
            basis(to, name, span)?;
        }
        [Symbol('*'), Symbol(',' | '|' | ')') | End, _] if is_printed && to.awaits_operand() => {
            to.push(Word("_"), span)?
        }
        [Symbol('!'), Word(_), Symbol('<')] if to.tool_of(tokens[1]) == Some(Tool::FlyDsl) => {
            return typed(to, to.call(&tokens[1..])?);
        }
        [
            Word("ComposedLayout" | "IntTuple" | "Layout" | "Swizzle" | "Tensor" | "Tile"),
            Symbol('<'),
            first,
        ] => {
            let call = to.call(tokens)?;
            // C++ has types of these names, but no colon and no bare tuple in them.
            let has_colon = find(call.contents, Symbol(':')).is_some();
            let is_dsl = find(call.contents, Symbol('@')).is_some();
            if has_colon && !is_dsl
                || matches!(first, Symbol('(' | '[') | Word("S" | "Value"))
                    && (call.name.kind != Word("Swizzle") || call.count() == 1)
                || call.name.kind == Word("IntTuple")
            {
                return typed(to, call);
            }
            return Ok(None);
        }
        // Brackets hold the modes of a tiler, or else a composed layout within another.
        [Symbol('['), ..]
            if is_printed && to.awaits_operand() && (to.is_printed || !to.is_python) =>
        {
            let group = to.group(tokens)?;
            let brackets = if to.ends_with(Word("o")) { ['(', ')'] } else { ['<', '>'] };
            to.bracketed(group, brackets, Words::Printed)?;
            return Ok(Some(group.rest));
        }
        [Symbol('|'), ..] if is_printed => to.push(Symbol(','), span)?,
        _ => return Ok(None),
    }
    Ok(Some(&tokens[1..]))
}

#[inline]
fn is_basis(name: &str) -> bool {
    name.starts_with('E')
        && !name.ends_with('E')
        && !name.contains("EE")
        && skip(name, |c| c == 'E' || is_digit(c)).is_empty()
}

/// `E0E1`, whose indices are outermost first.
#[inline]
fn basis(to: &mut Rewriter<'_, '_>, name: &str, span: Span) -> Result<(), Error> {
    let start = to.len;
    for index in name[1..].split('E') {
        to.axis(integer(index).unwrap_or(i64::MAX), span)?;
        to.bring_forward(start, 2);
    }
    Ok(())
}

/// A value in its type, as `!fly.layout<..>` or as Python prints that.
#[inline]
fn typed<'a, 't>(to: &mut Rewriter<'_, 't>, call: Call<'a, 't>) -> Rewritten<'a, 't> {
    let (first, second, third) = (call.operand(0), call.operand(1), call.operand(2));
    let value = match (call.name.kind, kinds(first), second, third) {
        (_, [Word("Value"), Symbol('(')], [], _) => {
            return mlir::operation(to, to.call(first)?.contents).map(|()| Some(call.rest));
        }
        (Word("coord_tensor" | "Tensor"), _, [_, ..], []) => {
            to.origin(first, Words::Names)?;
            second
        }
        (Word("memref" | "Tensor"), [Word(_), End], _, [_, ..]) => {
            return dsl::pointer(to, call, third).map(|()| Some(call.rest));
        }
        (Word("coord_swizzle" | "ptr"), ..) | (_, _, [_, ..], _) => {
            return Err(to.expected("a type that holds a layout", &[call.name]));
        }
        _ => first,
    };
    to.with_words(Words::Printed, value)?;
    Ok(Some(call.rest))
}
