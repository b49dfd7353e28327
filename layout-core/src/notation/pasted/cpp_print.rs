//! What C++ CuTe's `print` and `print_tensor` write: pointers and origins in front of a layout.

use super::brackets::term;
use super::search::{after, integer, is_digit, skip, split};
use super::{Call, Rewriter, Rewritten, Tokens, Words, kinds, span_of};
use crate::notation::Token;
use crate::notation::TokenKind::{End, Int, Symbol, Word};
use crate::{Error, Swizzle};

#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    match kinds(tokens) {
        [Word("Sw" | "S"), Symbol('<')] => swizzled_pointer(to, tokens),
        _ if to.ends_with(Word("o")) => Ok(None),
        [Word("ArithTuple" | "counting_iter"), Symbol('(')] => {
            let origin = to.call(tokens)?;
            let is_tuple = origin.name.kind == Word("ArithTuple");
            let tuple = &tokens[1..tokens.len() - origin.rest.len()];
            if is_tuple && kinds(origin.rest) != [Word("o")] {
                // PyCuTe's takes the entries or one tuple of them.
                let value = if origin.count() == 1 { origin.contents } else { tuple };
                return to.sequence(value).map(|()| Some(origin.rest));
            }
            to.origin(if is_tuple { tuple } else { origin.contents }, Words::Names)?;
            to.after_o(origin.rest).map(Some)
        }
        [Word("DescriptorIterator"), Word("o")] => Ok(Some(&tokens[2..])),
        [Word(name), Word("o")] if name.starts_with("ArithTuple") => {
            let start = integer(skip(&name["ArithTuple".len()..], |c| c == '_'));
            let kind = Int(start.ok_or(to.lost_origin(&tokens[..1]))?);
            to.origin(&[Token { kind, ..tokens[0] }], Words::Names)?;
            Ok(Some(&tokens[2..]))
        }
        _ => match pointer(to, tokens)? {
            Some((_, address)) => {
                let (layout, rest) = term(to.after_o(address.rest)?);
                to.with_words(Words::Printed, layout).map(|()| Some(rest))
            }
            None => Ok(None),
        },
    }
}

/// The element width and the address of `gmem_ptr[16b](0x7f00)` and its kin.
#[inline]
fn pointer<'a, 't>(
    to: &Rewriter<'_, 't>,
    tokens: Tokens<'a, 't>,
) -> Result<Option<(i64, Call<'a, 't>)>, Error> {
    let (name, bits, length) = match kinds(tokens) {
        [Word(name), Symbol('['), Int(bits), Word("b"), Symbol(']'), Symbol('(')] => {
            (name, bits, 5)
        }
        // Authors leave the address out. `smem_ptr` alone is the notation's.
        [Word(name), Symbol('['), Int(bits), Word("b"), Symbol(']'), _] if name != "smem_ptr" => {
            (name, bits, 5)
        }
        // Older releases print `gmem_ptr_16b(0x7f00)`.
        [Word(name), Symbol('('), ..] => {
            let (name, width) = split(name, |c| !is_digit(c));
            let (bits, "b") = split(width, is_digit) else { return Ok(None) };
            let (Some(name), Some(bits)) = (name.strip_suffix('_'), integer(bits)) else {
                return Ok(None);
            };
            (name, bits, 1)
        }
        _ => return Ok(None),
    };
    let name = skip(name, |c| c == '_');
    let kind = after(name, &["gmem_", "smem_", "rmem_", "tmem_"]).unwrap_or(name);
    if !matches!(kind, "" | "ptr" | "subptr") {
        return Ok(None);
    }
    let rest = &tokens[length..];
    let none = Call { rest, ..Call::of(&[]) };
    Ok(Some((bits, if kinds(rest) == [Symbol('(')] { to.group(rest)? } else { none })))
}

/// `Sw<3,4,3>_smem_ptr[16b](0x400)` or `Sw<3,4,3> o smem_ptr[16b](unset)`. The swizzle reads the
/// address, so the part of it within the swizzle's period stays, as the offset.
#[inline]
fn swizzled_pointer<'a, 't>(
    to: &mut Rewriter<'_, 't>,
    tokens: Tokens<'a, 't>,
) -> Rewritten<'a, 't> {
    let Ok(swizzle) = to.call(tokens) else { return Ok(None) };
    let after = to.after_o(swizzle.rest).unwrap_or(swizzle.rest);
    let Some((bits, address)) = pointer(to, after)? else { return Ok(None) };
    let span = span_of(&after[..after.len() - address.rest.len()]);
    for token in &tokens[..tokens.len() - swizzle.rest.len()] {
        to.push(token.kind, token.span)?;
    }
    to.push(Word("o"), span)?;
    to.byte_pointer(bits, span)?;
    let bytes = match kinds::<4>(address.contents) {
        // A word is `unset`, or what an author put for the address.
        [Word(_) | End, End, ..] | [Symbol('('), Word("nil"), Symbol(')'), End] => 0,
        [Int(bytes), End, ..] | [Int(bytes), Symbol('.'), Int(0), End] => bytes,
        [Int(_), ..] => return Err(to.lost_origin(address.contents)),
        _ => return Err(to.expected("an address", address.contents)),
    };
    // The grammar refuses a bad swizzle or width, in better words than could be found here.
    let within = i128::from(bytes % period(swizzle).unwrap_or(1)) * 8;
    let bits = i128::from(bits.max(1));
    match i64::try_from(within / bits) {
        Ok(offset) if within % bits == 0 => to.push_all(&[Word("o"), Int(offset)], span)?,
        _ => return Err(to.lost_origin(address.contents)),
    }
    Ok(Some(address.rest))
}

#[inline]
pub(super) fn period(swizzle: Call<'_, '_>) -> Option<i64> {
    let number = |index| match kinds(swizzle.operand(index)) {
        [Int(value), End] | [Symbol('-'), Int(value)] => Some(value),
        _ => None,
    };
    Some(Swizzle::checked(number(0)?, number(1)?, number(2)?).ok()?.period())
}
