//! Reading the `{div=8}` of `?n{div=8}`, which is part of that token.

use super::{Promise, Token, TokenKind};
use crate::{Error, ErrorKind, Quote};

/// The name in the text of an unknown.
pub(super) fn name(text: &str) -> &str {
    text.split('{').next().unwrap_or(text).trim_end()
}

/// What is promised of the unknown `token`, there or wherever else its name stands.
pub(super) fn of(token: Token<'_>, all: &[Token<'_>]) -> Result<Promise, Error> {
    let TokenKind::Unknown(own) = token.kind else { return Ok(Promise::NONE) };
    let (mentions, mut found) = (if name(own).is_empty() { &[token] } else { all }, None);
    for mention in mentions {
        let TokenKind::Unknown(text) = mention.kind else { continue };
        let Some((_, braces)) = text.split_once('{').filter(|_| name(text) == name(own)) else {
            continue;
        };
        let refusal = |expected| {
            Error::new(ErrorKind::Syntax { expected, found: Quote::of(mention.kind) })
                .at(mention.span)
        };
        let promise = read(braces.trim_end_matches('}'), name(own).is_empty())
            .ok_or_else(|| refusal("a promise such as `{div=8}`, `{min=0}` or `{div=8,min=0}`"))?;
        if found.replace(promise).is_some_and(|earlier| earlier != promise) {
            return Err(refusal("the same promise wherever this name has one"));
        }
    }
    Ok(found.unwrap_or(Promise::NONE))
}

/// In a `printed` value, other words such as the width `i64` mean nothing here.
fn read(text: &str, printed: bool) -> Option<Promise> {
    let mut promise = Promise::NONE;
    let mut words =
        text.split([' ', '\t', '\n', '\r', '\u{a0}', ',', '=']).filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        match word {
            "div" => {
                promise.multiple = words.next()?.parse().ok().filter(|multiple| *multiple > 0)?
            }
            "min" => {
                promise.may_be_zero =
                    words.next()?.parse::<u8>().ok().filter(|least| *least < 2)? == 0
            }
            _ if printed => {}
            _ => return None,
        }
    }
    Some(promise)
}
