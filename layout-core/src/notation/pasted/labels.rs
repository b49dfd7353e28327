//! What stands before an expression: a label, or the prefix of a log's line.

use super::brackets::{extent, find};
use super::search::{after, any, has, is_listed, leading, starts};
use super::{Tokens, calls, kinds, mlir, span_of};
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};
use crate::notation::{Gives, Op};

/// The words that start a form of some tool, and are in no table of calls.
const FORMS: &str = "ArithTuple C ComposedLayout Coord E Int IntTuple Layout S Shape Step Stride Sw \
    Swizzle Tensor Tile counting_iter origin tensor tuple";

/// Without the `using Tile =` of a declaration, or whatever a program printed first.
#[inline]
pub(super) fn without_label<'a, 't>(tokens: Tokens<'a, 't>) -> Tokens<'a, 't> {
    if mlir::is_operation(tokens) {
        return tokens;
    }
    // `value` is what follows the latest `=`, which in a log may also be that of a field.
    let words = leading(tokens, |kind| matches!(kind, Word(_) | Symbol('(' | ')' | ',')));
    // `A o B =` and `(M,K) =` are labels too.
    let mut at = match kinds(&tokens[words..]) {
        [Symbol('='), _] if find(tokens, Symbol('=')) == Some(words) => words,
        [Symbol(':'), Symbol('(')] if is_layout(&tokens[words + 1..]) => words,
        _ => 0,
    };
    let (mut has_text, mut value) = (at > 0, tokens);
    let is_conditional = find(tokens, Symbol('?')).is_some();
    while at < tokens.len() {
        let (rest, before) = (&tokens[at..], tokens[..at].last().map_or(End, |token| token.kind));
        let is_spaced = at > 0 && tokens[at - 1].span.end < rest[0].span.start;
        let is_set_off = matches!(before, Symbol(':' | '=' | '→' | ']'));
        let length = extent(rest).unwrap_or(rest.len());
        let is_time = matches!(kinds(rest), [Int(_), Symbol(':'), Int(_), Symbol(':'), Int(_)])
            && span_of(&rest[..5]).end - rest[0].span.start == 8;
        let is_tuple = rest[0].kind == Symbol('(') && rest.len() <= length + 1;
        if !is_time && starts_expression(rest, is_set_off) || is_set_off && is_spaced && is_tuple {
            // To drop an operation or an operator would change the meaning of what follows.
            let earlier = at.checked_sub(2).map_or(End, |at| tokens[at].kind);
            let is_applied = matches!(kinds(tokens), [Word(word)]
                if Op::is_named(word) || matches!(word, "S" | "Sw" | "Swizzle"));
            let is_computed = matches!(kinds(rest), [Word(name), Symbol('(' | '<')]
                if calls::is_known(name) && starts(name, char::is_lowercase) || may_be_stride(rest));
            let binds = match before {
                _ if is_applied && !is_set_off || is_conditional => true,
                Word("and" | "else" | "if" | "not" | "or") if value.len() < tokens.len() => true,
                Symbol(')') => value.len() < tokens.len(),
                Word(word) => Op::is_named(word) && !matches!(earlier, Word(_)),
                Symbol('*') if matches!(earlier, Int(_) | Symbol(')')) => true,
                Symbol(':') => may_be_stride(rest),
                Symbol('-' | '*' | '&' | '|' | '^' | '~' | '!' | '≡' | '≠' | '≤' | '≥' | '»')
                    if is_computed =>
                {
                    true
                }
                Symbol('>') => is_computed && value.len() < tokens.len(),
                Symbol('-' | '*') => !is_spaced || value.len() < tokens.len(),
                Symbol(symbol) => "+/÷%@«↑.".contains(symbol),
                _ => false,
            };
            return if has_text && !binds { rest } else { value };
        }
        match rest[0].kind {
            _ if is_time => (at, has_text) = (at + 4, true),
            Symbol('=') if has_text => value = &rest[1..],
            // What follows is not understood, and must get the blame.
            Symbol(':') if has_text && is_call(&rest[1..]) && !may_be_stride(&rest[1..]) => {
                value = &rest[1..]
            }
            Symbol(':') if at == 1 && is_layout(&rest[1..]) => has_text = true,
            Word("o") | Symbol(';') => break,
            Symbol('(' | '<') if has(&rest[..length], Symbol(':')) => break,
            Symbol('<') if !matches!(kinds(&rest[length..]), [Symbol('(' | ':' | '=' | '→')]) => {
                break;
            }
            Word(_) | Symbol('[' | '>' | '→') => has_text = true,
            Symbol(symbol) => has_text |= symbol.is_alphabetic(),
            _ => {}
        }
        at += length;
    }
    value
}

/// Whether `tokens` start with a tuple and then a colon.
#[inline]
fn is_layout(tokens: Tokens<'_, '_>) -> bool {
    let is_shape = |length| kinds(&tokens[length..]) == [Symbol(':')];
    kinds(tokens) == [Symbol('(')] && extent(tokens).is_some_and(is_shape)
}

#[inline]
fn is_call(tokens: Tokens<'_, '_>) -> bool {
    matches!(kinds(tokens), [Word(_), Symbol('(' | '<' | '.' | '[')])
}

/// Whether `tokens` start with an integer, so that in `M:1 o B` the word is an extent.
#[inline]
fn may_be_stride(tokens: Tokens<'_, '_>) -> bool {
    match kinds(tokens) {
        [Word(name), Word("o")] => after(name, &["ArithTuple", "Descriptor", "SW_"]).is_none(),
        [_, Word("o")] | [Word("C" | "E" | "Int" | "ScaledBasis"), _] => true,
        [Word(name), _] => Op::named(name)
            .is_ok_and(|op| matches!(op.signature().gives, Gives::Count | Gives::Tuple)),
        _ => false,
    }
}

/// Whether `tokens` are surely no part of a label.
#[inline]
fn starts_expression(tokens: Tokens<'_, '_>, is_set_off: bool) -> bool {
    let past = |at: usize| at + extent(&tokens[at..]).unwrap_or(tokens.len() - at);
    match kinds(tokens) {
        [Word(_) | Int(_) | Unknown(_), Word("o"), _]
        | [Symbol('!' | '#'), Word(_), Symbol('<')]
        | [Symbol('{'), Int(_) | Symbol('-'), _]
        | [Word("Layout"), Symbol('.'), Word(_)] => true,
        [Word(name), ..] if name.starts_with("SW_") => true,
        [Word(name), Symbol('['), Int(_)] => name.ends_with("ptr") || name.ends_with("mem_"),
        [Word(name), Symbol(open @ ('<' | '(')), _] => {
            let is_form =
                name.contains("ptr") || name.starts_with("make_") || is_listed(FORMS, name);
            let (mut start, mut end) = (1, past(1));
            if open == '<' && kinds(&tokens[end..]) == [Symbol('(')] {
                (start, end) = (end, past(end));
            }
            // `size(A) =` is a label, and so is the `tensor` of `tensor (4,8):(1,4)`.
            let is_heading = matches!(kinds(&tokens[end..]), [Symbol(':' | '=' | '→')])
                && !any(&tokens[start..end], |kind| matches!(kind, Int(_) | Unknown(_)));
            let is_apart = tokens[0].span.end < tokens[1].span.start
                && kinds(&tokens[end..]) == [Symbol(':'), Symbol('(')];
            (is_form || calls::is_known(name)) && !is_heading && !is_apart
        }
        [Symbol('(' | '<'), ..] => match kinds(&tokens[past(0)..]) {
            [Word("o"), _] => true,
            // With one more colon, as in `gA(0,1): (4,8):(1,4)`, the layout starts later.
            [Symbol(':'), Symbol('(')] => {
                !matches!(kinds(&tokens[past(past(0) + 1)..]), [Symbol(':'), Symbol('(')])
            }
            _ => is_set_off && has(&tokens[..past(0)], Symbol(':')),
        },
        [Int(_) | Unknown(_), Symbol(':'), Int(_) | Unknown(_) | Symbol('-') | Word("_")] => {
            !matches!(kinds(&tokens[3..]), [Symbol(':'), next] if next != End)
        }
        _ => false,
    }
}
