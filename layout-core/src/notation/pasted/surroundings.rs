//! What comes along with a pasted layout and means nothing: quotes, namespaces, a label in front,
//! punctuation behind.

use super::brackets::{extent, find};
use super::cpp_source::integer_type;
use super::{Tokens, kinds, syntax_error};
use crate::Error;
use crate::notation::TokenKind::{End, Int, Symbol, Unknown, Word};
use crate::notation::{Span, Token};

/// Other paths stay, since in a macro the last name of one could mean something else alone.
const NAMESPACES: [&str; 3] = ["cute", "cutlass", "std"];
const MODULES: [&str; 6] = ["core", "cute", "cutlass", "pycute", "tensor_layouts", "tl"];

/// The tokens that matter, and whether any had a Python module in front.
pub(super) fn strip<'a, 't>(
    text: &str,
    tokens: &'a mut [Token<'t>],
) -> Result<(Tokens<'a, 't>, bool), Error> {
    let length = before_data(text, tokens);
    let tokens = &mut tokens[..length];
    check_quotes(tokens)?;
    let (mut read, mut kept, mut is_python) = (0, 0_usize, false);
    while read < tokens.len() {
        let (rest, previous) = (&tokens[read..], tokens[..kept].last());
        let module =
            matches!(kinds(rest), [Word(name), Symbol('.'), Word(_)] if MODULES.contains(&name));
        is_python |= module;
        match if module { 2 } else { noise(rest, previous) } {
            0 => {
                tokens[kept] = tokens[read];
                (read, kept) = (read + 1, kept + 1);
            }
            length => read += length,
        }
    }
    if is_all_python(&tokens[..kept], is_python) {
        kept = drop_grouping(&mut tokens[..kept]);
    }
    Ok((without_ending(without_label(&tokens[..kept])), is_python))
}

/// Whether the text is Python source. The notation and printed layouts have a `:`, and MLIR a `!`.
fn is_all_python(tokens: Tokens<'_, '_>, has_module: bool) -> bool {
    let has_layout = tokens.windows(2).any(|pair| kinds(pair) == [Word("Layout"), Symbol('(')]);
    (has_module || has_layout)
        && !tokens.iter().any(|token| matches!(token.kind, Symbol(':' | '!' | '#')))
}

/// In Python `(16)` is 16, and no tuple of one. Gives the number of tokens that are left.
fn drop_grouping(tokens: &mut [Token<'_>]) -> usize {
    let (mut at, mut length) = (1, tokens.len());
    while at < length {
        let opens = matches!(kinds(&tokens[at - 1..]), [Symbol('(' | ',' | '='), Symbol('(')]);
        let end = opens.then(|| extent(&tokens[at..length])).flatten().map(|extent| at + extent);
        let only_groups = |&end: &usize| {
            end > at + 2
                && matches!(kinds(&tokens[end - 1..length]), [Symbol(')'), Symbol(')' | ',')])
                && find(&tokens[at + 1..end - 1], Symbol(',')).is_none()
        };
        if let Some(end) = end.filter(only_groups) {
            tokens.copy_within(end..length, end - 1);
            tokens.copy_within(at + 1..length, at);
            length -= 2;
        } else {
            at += 1;
        }
    }
    length
}

/// The number of tokens before the elements that `print_tensor` lists, or before a comment.
fn before_data(text: &str, tokens: Tokens<'_, '_>) -> usize {
    let ends_line = |token: &Token<'_>| {
        text[token.span.end.into()..].trim_start_matches([' ', '\t']).starts_with(['\r', '\n'])
    };
    let is_tensor = |before: Tokens<'_, '_>| {
        let layout = find(before, Word("o")).map(|at| &before[at..]);
        let starts = |word: &str| word.ends_with("ptr") || word.starts_with("ArithTuple");
        before.iter().any(|token| matches!(token.kind, Word(word) if starts(word)))
            && layout.is_some_and(|layout| find(layout, Symbol(':')).is_some())
    };
    let end = (0..tokens.len()).find_map(|at| match kinds(&tokens[at..]) {
        [Symbol(','), Word("data"), Symbol('=')] if kinds(tokens) == [Word("tensor")] => {
            Some(at + 3)
        }
        [Symbol(';'), Symbol('/'), Symbol('/')] => Some(at),
        [Symbol(':'), ..] if ends_line(&tokens[at]) && is_tensor(&tokens[..at]) => Some(at),
        _ => None,
    });
    end.unwrap_or(tokens.len())
}

/// Which of the three kinds of quote a token is.
fn quote(token: &Token<'_>) -> Option<usize> {
    match token.kind {
        Symbol('"' | '“' | '”') => Some(0),
        Symbol('\'' | '‘' | '’') => Some(1),
        Symbol('`') => Some(2),
        _ => None,
    }
}

/// An open quote shows that the text was cut off.
fn check_quotes(tokens: Tokens<'_, '_>) -> Result<(), Error> {
    let mut is_open = [false; 3];
    tokens.iter().filter_map(quote).for_each(|kind| is_open[kind] ^= true);
    match tokens.last() {
        Some(last) if is_open.contains(&true) => {
            let span = Span { start: last.span.end, ..last.span };
            Err(syntax_error("a closing quote", Token { kind: End, span }))
        }
        _ => Ok(()),
    }
}

/// The number of meaningless tokens that `tokens` start with.
fn noise(tokens: Tokens<'_, '_>, previous: Option<&Token<'_>>) -> usize {
    let before = previous.map_or(End, |token| token.kind);
    let touches = previous.is_some_and(|token| token.span.end == tokens[0].span.start);
    match (before, kinds::<3>(tokens)) {
        _ if quote(&tokens[0]).is_some() => 1,
        (_, [Symbol('\\'), Symbol('"' | '\''), ..]) => 1,
        (_, [Word(name), Symbol(':'), Symbol(':')]) if NAMESPACES.contains(&name) => 3,
        (End | Symbol('<' | '(' | ',' | '='), [Symbol(':'), Symbol(':'), Word("cute")]) => 2,
        (_, [Word("class" | "const" | "struct" | "typename"), ..]) => 1,
        // A C++ type as a value.
        (Int(_) | Word(_) | Symbol('>' | ')'), [Symbol('{'), Symbol('}'), _]) => 2,
        (Int(_), [Word(suffix), ..]) if touches && suffix.bytes().all(|b| b"uUlL".contains(&b)) => {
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

/// Without the `using Tile =` of a declaration, or the `tCrA:` that a program printed first.
fn without_label<'a, 't>(tokens: Tokens<'a, 't>) -> Tokens<'a, 't> {
    let is_label = |token: &&Token<'_>| {
        matches!(token.kind, Word(_) | Symbol('!' | '.')) && token.kind != Word("o")
    };
    match tokens.split_at(tokens.iter().take_while(is_label).count()) {
        ([_, ..], [Token { kind: Symbol('='), .. }, rest @ ..]) => rest,
        // In `m:4` the word is an extent, so a whole layout must follow.
        ([_, ..], [Token { kind: Symbol(':'), .. }, rest @ ..]) if starts_layout(rest) => rest,
        _ => tokens,
    }
}

fn starts_layout(tokens: Tokens<'_, '_>) -> bool {
    let shape =
        |length: usize| matches!(kinds(&tokens[length..]), [Symbol(':'), next] if next != End);
    match kinds(tokens) {
        [Word(name), Symbol('<' | '(' | '[')] => {
            let forms = "ArithTuple ComposedLayout Layout S Sw Swizzle Tensor tensor";
            name.ends_with("ptr") || forms.split(' ').any(|form| form == name)
        }
        [Symbol('!'), _] | [Symbol('{'), Int(_)] | [Symbol('('), Word("Swizzle")] => true,
        [Symbol('('), _] if find(&tokens[1..], Symbol(':')).is_some() => true,
        [Int(_) | Unknown(_) | Symbol('('), _] => extent(tokens).is_some_and(shape),
        _ => false,
    }
}

/// Without the end of a sentence, a statement or a heading. The colon of `(4,8):` is none of them.
fn without_ending<'a, 't>(tokens: Tokens<'a, 't>) -> Tokens<'a, 't> {
    let Some((last, before)) = tokens.split_last() else { return tokens };
    let last_term = || before.rsplit(|token| token.kind == Word("o")).next().unwrap_or_default();
    match last.kind {
        Symbol(',' | ';' | '.' | '&') if !before.is_empty() => before,
        Symbol(':') if find(last_term(), Symbol(':')).is_some() => before,
        _ => tokens,
    }
}
