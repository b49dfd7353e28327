//! Searches in tokens and in text. They take function pointers, since an adapter or a pattern of
//! the standard library is compiled again for each closure, in the debug build of every user.

use super::{Tokens, kinds};
use crate::notation::TokenKind;

type Test = fn(TokenKind<'_>) -> bool;

/// How many of the first tokens pass.
#[inline]
pub(super) fn leading(tokens: Tokens<'_, '_>, test: Test) -> usize {
    tokens.iter().position(|token| !test(token.kind)).unwrap_or(tokens.len())
}

#[inline]
pub(super) fn all(tokens: Tokens<'_, '_>, test: Test) -> bool {
    leading(tokens, test) == tokens.len()
}

#[inline]
pub(super) fn any(tokens: Tokens<'_, '_>, test: Test) -> bool {
    tokens.iter().any(|token| test(token.kind))
}

/// Where the first `kind` is, also inside brackets.
#[inline]
pub(super) fn position(tokens: Tokens<'_, '_>, kind: TokenKind<'_>) -> Option<usize> {
    tokens.iter().position(|token| token.kind == kind)
}

#[inline]
pub(super) fn has(tokens: Tokens<'_, '_>, kind: TokenKind<'_>) -> bool {
    position(tokens, kind).is_some()
}

/// Where the first two neighbours are that pass.
#[inline]
pub(super) fn pair(tokens: Tokens<'_, '_>, test: fn([TokenKind<'_>; 2]) -> bool) -> Option<usize> {
    (0..tokens.len()).find(|&at| test(kinds(&tokens[at..])))
}

/// The first characters that pass, and the rest.
#[inline]
pub(super) fn split(text: &str, test: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.len() - skip(text, test).len())
}

#[inline]
pub(super) fn skip(text: &str, test: fn(char) -> bool) -> &str {
    text.trim_start_matches(test)
}

#[inline]
pub(super) fn starts(text: &str, test: fn(char) -> bool) -> bool {
    text.starts_with(test)
}

/// The text after the first of `marks` that it starts with.
#[inline]
pub(super) fn after<'t>(text: &'t str, marks: &[&str]) -> Option<&'t str> {
    marks.iter().find_map(|&mark| text.strip_prefix(mark))
}

#[inline]
pub(super) fn contains(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|&part| text.contains(part))
}

/// Whether `word` is in a list with spaces between its words.
#[inline]
pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

#[inline]
pub(super) fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

#[inline]
pub(super) fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t')
}

#[inline]
pub(super) fn is_break(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

#[inline]
pub(super) fn integer(text: &str) -> Option<i64> {
    text.parse().ok()
}
