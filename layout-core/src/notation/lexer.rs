//! From text to tokens.

use super::{Span, Token, TokenKind};
use crate::base::error::is_invisible;
use crate::limits::MAX_TEXT;
use crate::{Error, ErrorKind};

/// Fills `buffer` with the tokens of `text`, the last of which is [`TokenKind::End`].
///
/// # Errors
/// If the text or an integer in it is too long.
pub fn tokenize<'a, 'b>(
    text: &'a str,
    buffer: &'b mut [Token<'a>],
) -> Result<&'b [Token<'a>], Error> {
    if text.len() > MAX_TEXT {
        refuse!(TextTooLong);
    }
    let (mut rest, mut previous) = (text, TokenKind::End);
    for count in 0..buffer.len() {
        let end_of_previous = text.len() - rest.len();
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let start = if rest.is_empty() { end_of_previous } else { text.len() - rest.len() };
        let (kind, length) = next_token(rest, previous);
        let span = Span::new(start, start + length);
        previous = kind.ok_or_else(|| Error::new(ErrorKind::IntegerRange).at(span))?;
        buffer[count] = Token { kind: previous, span };
        if previous == TokenKind::End {
            return Ok(&buffer[..=count]);
        }
        rest = &rest[length..];
    }
    refuse!(TextTooLong)
}

/// The first token and its length. There is no token for an integer past 64 bits.
pub(super) fn next_token<'a>(
    text: &'a str,
    previous: TokenKind<'_>,
) -> (Option<TokenKind<'a>>, usize) {
    let Some(first) = text.chars().next() else { return (Some(TokenKind::End), 0) };
    let after_operand = matches!(previous, TokenKind::Int(_) | TokenKind::Symbol(')' | '>' | ']'));
    let (kind, length) = match first {
        '0'..='9' => return integer(text),
        '∘' | '◦' | '○' => (TokenKind::Word("o"), first.len_utf8()),
        // Spaces mean nothing, so this is the operator even in `>o0o(`.
        'o' if after_operand => (TokenKind::Word("o"), 1),
        // C++ prints a static 4 as `_4`.
        '_' if text[1..].starts_with(|c: char| c.is_ascii_digit()) => {
            let (kind, length) = integer(&text[1..]);
            return (kind, length + 1);
        }
        'a'..='z' | 'A'..='Z' | '_' => {
            let word = word(text, true);
            (TokenKind::Word(word), word.len())
        }
        '?' => {
            let after_name = &text[1 + word(&text[1..], false).len()..];
            let braces = after_name.trim_start().strip_prefix('{');
            let rest = braces
                .and_then(|inside| inside.split_once('}'))
                .map_or(after_name, |(_, rest)| rest);
            let length = text.len() - rest.len();
            (TokenKind::Unknown(&text[1..length]), length)
        }
        _ => (TokenKind::Symbol(plain_symbol(first)), first.len_utf8()),
    };
    (Some(kind), length)
}

/// An identifier, with `hyphens` also one such as `cdna3-read`.
fn word(text: &str, hyphens: bool) -> &str {
    let bytes = text.as_bytes();
    let continues = |i: usize| match bytes[i] {
        b'-' => hyphens && i > 1 && bytes.get(i + 1).is_some_and(u8::is_ascii_alphabetic),
        byte => byte.is_ascii_alphabetic() || byte == b'_' || i > 0 && byte.is_ascii_digit(),
    };
    &text[..(0..bytes.len()).find(|&i| !continues(i)).unwrap_or(bytes.len())]
}

/// A decimal or hexadecimal integer, in which `_` may separate digits.
fn integer(text: &str) -> (Option<TokenKind<'static>>, usize) {
    let hexadecimal =
        text.strip_prefix("0x").filter(|rest| rest.starts_with(|c: char| c.is_ascii_hexdigit()));
    let (digits, radix) = hexadecimal.map_or((text, 10), |digits| (digits, 16));
    let length = digits.find(|c: char| !c.is_digit(radix) && c != '_').unwrap_or(digits.len());
    let digits = digits[..length].trim_end_matches('_');
    let value = digits
        .chars()
        .filter_map(|digit| digit.to_digit(radix))
        .try_fold(0_i64, |value, digit| value.checked_mul(radix.into())?.checked_add(digit.into()));
    (value.map(TokenKind::Int), digits.len() + if radix == 16 { 2 } else { 0 })
}

/// The ASCII character that typesetting or a CJK keyboard turned into `symbol`.
fn plain_symbol(symbol: char) -> char {
    match symbol {
        '\u{2010}'..='\u{2013}' | '−' => '-',
        '⟨' | '〈' => '<',
        '⟩' | '〉' => '>',
        '∶' | '：' => ':',
        '（' => '(',
        '）' => ')',
        '，' => ',',
        _ => symbol,
    }
}
