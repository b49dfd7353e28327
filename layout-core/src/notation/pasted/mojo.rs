//! Mojo's tuples, its unknown value, and the parentheses that it prints around a layout.

use super::brackets::find;
use super::{Rewriter, Rewritten, Tokens, Tool, Words, kinds, span_of};
use crate::notation::TokenKind::{Int, Symbol, Unknown, Word};

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let is_named = to.source.tool == Some(Tool::Mojo);
    let length = match kinds(tokens) {
        [Word("UNKNOWN_VALUE"), _] => 1,
        [Symbol('-'), Int(1)] if to.likely == Some(Tool::Mojo) && to.awaits_operand() => 2,
        [Word("IntTuple"), Symbol('(')] => {
            let call = to.call(tokens)?;
            match call.exactly() {
                // Of one integer it is that integer.
                Some([only]) if only[0].kind != Word("IntTuple") => {
                    to.with_words(Words::Variables, only)
                }
                _ => to.bracketed(call, ['(', ')'], Words::Variables),
            }?;
            return Ok(Some(call.rest));
        }
        [Symbol('('), _] if is_named && to.awaits_operand() => {
            let group = to.group(tokens)?;
            let Some([layout]) = group.exactly().filter(|[only]| find(only, Symbol(':')).is_some())
            else {
                return Ok(None);
            };
            return to.sequence(layout).map(|()| Some(group.rest));
        }
        _ => return Ok(None),
    };
    to.push(Unknown(""), span_of(&tokens[..length]))?;
    Ok(Some(&tokens[length..]))
}
