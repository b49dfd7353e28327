//! What comes along with a pasted layout and means nothing: quotes, namespaces, punctuation and
//! elements behind.

use super::brackets::{extent, find};
use super::cpp_source::integer_type;
use super::search::{any, has, is_blank, is_break, is_listed, position, skip, starts};
use super::{Tokens, Tool, kinds, span_of, syntax_error};
use crate::Error;
use crate::notation::TokenKind::{End, Int, Symbol, Word};
use crate::notation::{Span, Token};

/// Other paths stay, since in a macro the last name of one could mean something else alone.
const NAMESPACES: &str = "GMMA Major SM100 SM90 UMMA cute cutlass detail std";

/// What PyCuTe and Mojo call with integers in square brackets, as C++ does in angle brackets.
const SUBSCRIPTED: &str = "IndexList col_major cosize depth get rank row_major shape size stride";

/// The tokens that matter, and the tool of the first Python module that stood before one.
#[inline]
pub(super) fn strip<'a, 't>(
    text: &'t str,
    tokens: &'a mut [Token<'t>],
) -> Result<(Tokens<'a, 't>, Option<Tool>), Error> {
    check_quotes(tokens)?;
    let (mut read, mut kept, mut tool, mut in_path) = (0, 0_usize, None, false);
    while read < tokens.len() {
        if let [Word(name), Symbol('[')] = kinds(&tokens[read..])
            && is_listed(SUBSCRIPTED, name)
            && let Some(length) = extent(&tokens[read + 1..])
            && kinds(&tokens[read + length..]) == [Symbol(']'), Symbol('(')]
        {
            (tokens[read + 1].kind, tokens[read + length].kind) = (Symbol('<'), Symbol('>'));
        }
        // `self.m` is one name, and another than `m`.
        if let [Word("self"), Symbol('.'), Word(_)] = kinds(&tokens[read..]) {
            let span = span_of(&tokens[read..read + 3]);
            read += 2;
            tokens[read] = Token { kind: Word(&text[span.start.into()..span.end.into()]), span };
        }
        let (rest, previous) = (&tokens[read..], tokens[..kept].last());
        in_path = match kinds(rest) {
            [Word("math"), Symbol('.'), Word(_)] => true,
            [Word("algebra" | "layout" | "swizzle"), Symbol('.'), Word(_)] => {
                in_path && tool == Some(Tool::PyCute)
            }
            [Word(name), Symbol('.'), Word(_)] => {
                tool = tool.or(Tool::of_module(name));
                Tool::of_module(name).is_some()
            }
            _ => false,
        };
        match if in_path { 2 } else { noise(rest, previous) } {
            0 => {
                tokens[kept] = tokens[read];
                // What is left of `::` names a member.
                if let [Symbol(':'), Symbol(':'), Word(_)] = kinds(&tokens[read..]) {
                    (tokens[kept].kind, read) = (Symbol('.'), read + 1);
                }
                (read, kept) = (read + 1, kept + 1);
            }
            length => read += length,
        }
    }
    Ok((&tokens[..kept], tool))
}

/// The number of tokens before the elements that follow a printed tensor, if any do.
#[inline]
pub(super) fn before_data(text: &str, tokens: Tokens<'_, '_>) -> Option<usize> {
    let ends_line =
        |at: usize| starts(skip(&text[tokens[at].span.end.into()..], is_blank), is_break);
    // The table of `print_layout` starts a line with the numbers of its columns.
    let mut table = None;
    for at in (1..tokens.len()).rev() {
        match kinds(&tokens[at - 1..]) {
            [Int(_) | Symbol(')'), Int(_)] if at + 3 < tokens.len() && ends_line(at - 1) => {
                table = Some(at)
            }
            [_, Int(_) | Symbol('+' | '-' | '|')] => {}
            _ => break,
        }
    }
    if matches!(table, Some(at) if has(&tokens[..at], Symbol(':'))) {
        return table;
    }
    let layout = position(tokens, Word("o"))?;
    let colon = layout + find(&tokens[layout..], Symbol(':'))?;
    let is_cpp = any(
        &tokens[..colon],
        |kind| matches!(kind, Word(word) if word.ends_with("ptr") || word.starts_with("ArithTuple")),
    );
    for at in colon + 2..tokens.len() {
        match kinds(&tokens[at - 1..]) {
            [Symbol(','), Word("data"), Symbol('=')] => return Some(at + 2),
            [_, Symbol(':'), _] if is_cpp && ends_line(at) => return Some(at),
            [Int(_) | Symbol(')'), Symbol('='), Symbol('(') | End]
                if !has(&tokens[at..], Symbol(':')) =>
            {
                return Some(at);
            }
            _ => {}
        }
    }
    None
}

/// Which of the three kinds of quote a token is.
#[inline]
fn quote(token: &Token<'_>) -> Option<usize> {
    match token.kind {
        Symbol('"' | '“' | '”') => Some(0),
        Symbol('\'' | '‘' | '’') => Some(1),
        Symbol('`') => Some(2),
        _ => None,
    }
}

/// An open quote shows that the text was cut off.
#[inline]
fn check_quotes(tokens: Tokens<'_, '_>) -> Result<(), Error> {
    let mut is_open = [false; 3];
    for token in tokens {
        if let Some(kind) = quote(token) {
            is_open[kind] ^= true;
        }
    }
    match tokens.last() {
        Some(last) if !matches!(is_open, [false, false, false]) => {
            let span = Span { start: last.span.end, ..last.span };
            Err(syntax_error("a closing quote", Token { kind: End, span }))
        }
        _ => Ok(()),
    }
}

/// The number of meaningless tokens that `tokens` start with.
#[inline]
fn noise(tokens: Tokens<'_, '_>, previous: Option<&Token<'_>>) -> usize {
    let before = previous.map_or(End, |token| token.kind);
    let touches = previous.is_some_and(|token| token.span.end == tokens[0].span.start);
    match (before, kinds::<3>(tokens)) {
        _ if quote(&tokens[0]).is_some() => 1,
        (_, [Symbol('\\'), Symbol('"' | '\''), ..]) => 1,
        (_, [Word(name), Symbol(':'), Symbol(':')]) if is_listed(NAMESPACES, name) => 3,
        (End | Symbol('<' | '(' | ',' | '='), [Symbol(':'), Symbol(':'), Word("cute")]) => 2,
        (_, [Word("class" | "const" | "struct" | "template" | "typename"), ..]) => 1,
        (Int(_), [Symbol(':'), Symbol(':'), Word("value")]) => 3,
        (Symbol('>'), [Word("loc"), Symbol('('), _]) => extent(&tokens[1..]).map_or(0, |n| n + 1),
        // Mojo hands a value over so.
        (Word(_), [Symbol('^'), Symbol(',' | ')'), _]) => 1,
        // C++ prints an offset whose bits are partly static as `M_0|(16&16)=16`.
        (_, [Word(name), Symbol('|'), Symbol('(')]) if name.starts_with("M_") => {
            let bits = kinds(&tokens[3..]);
            8 * usize::from(matches!(bits, [Int(_), Symbol('&'), Int(_), Symbol(')'), Symbol('=')]))
        }
        // A C++ type as a value.
        (Int(_) | Word(_) | Symbol('>' | ')'), [Symbol('{'), Symbol('}'), _])
        | (
            Int(_) | Word("GenColMajor" | "GenRowMajor" | "LayoutLeft" | "LayoutRight"),
            [Symbol('('), Symbol(')'), _],
        ) => 2,
        (Int(_), [Word(suffix), ..])
            if touches && skip(suffix, |c| "uUlL".contains(c)).is_empty() =>
        {
            1
        }
        // Demanglers write `C<(int)4>`.
        (_, [Symbol('('), Word(_), _]) => {
            let length = integer_type(&tokens[1..]) + 2;
            let is_cast =
                matches!(kinds(&tokens[length - 1..]), [Symbol(')'), Int(_) | Symbol('-')]);
            if is_cast { length } else { 0 }
        }
        _ => 0,
    }
}

/// Without the end of a sentence, a statement or a heading. The colon of `(4,8):` is none of them.
#[inline]
pub(super) fn without_ending<'a, 't>(tokens: Tokens<'a, 't>) -> Tokens<'a, 't> {
    let Some((last, before)) = tokens.split_last() else { return tokens };
    let mut last_term = before;
    while let Some(at) = position(last_term, Word("o")) {
        last_term = &last_term[at + 1..];
    }
    match last.kind {
        Symbol(',' | ';' | '.' | '&') if !before.is_empty() => before,
        Symbol(':') if find(last_term, Symbol(':')).is_some() => before,
        _ => tokens,
    }
}
