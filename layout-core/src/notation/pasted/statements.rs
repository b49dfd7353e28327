//! The statements of pasted source code, for a caller that evaluates them one at a time.

use super::brackets::{extent, find};
use super::definitions::{PLAIN, declared, is_idle, is_plain, statement};
use super::scan::Scanner;
use super::search::pair;
use super::{Call, Tokens, Tool, kinds, span_of, syntax_error};
use crate::Error;
use crate::limits::MAX_TEXT;
use crate::notation::TokenKind::{End, Symbol, Word};
use crate::notation::{Span, Token};

/// An expression, or the definition of a name.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    /// Where the name is that it defines.
    pub name: Option<Span>,
    /// Where the expression is.
    pub value: Span,
}

/// Hands `each` the statements of `text`, unless more lines must follow. In that case it gives the
/// error for a text that ends here.
///
/// # Errors
/// For a mistake that no further line could mend.
#[inline]
pub fn statements<'t>(
    text: &'t str,
    tool: Option<Tool>,
    buffer: &mut [Token<'t>],
    each: &mut dyn FnMut(Statement),
) -> Result<Option<Error>, Error> {
    if text.len() > MAX_TEXT {
        refuse!(TextTooLong);
    }
    let mut scanner = Scanner::new(text, tool);
    scanner.has_names = true;
    let (count, stop) = scanner.run(0, buffer);
    let mut rest = &buffer[..count];
    // The scanner leaves the start of a comment that has no end.
    if let Some(at) = pair(rest, |pair| pair == [Symbol('/'), Symbol('*')]) {
        return Ok(Some(syntax_error(
            "`*/`",
            Token { kind: End, span: span_of(&rest[at..at + 2]) },
        )));
    }
    stop.map_or(Ok(()), Err)?;
    if let Some(error) = unfinished(text, rest) {
        return Ok(Some(error));
    }
    if let Some(other) =
        text.trim_start().get(..5).filter(|start| matches!(*start, "#else" | "#elif"))
    {
        let start = text.len() - text.trim_start().len();
        return Err(syntax_error(
            PLAIN,
            Token { kind: Word(other), span: Span::new(start, start + 5) },
        ));
    }
    while !rest.is_empty() {
        let [first, after] = statement(text, rest);
        rest = after;
        if is_idle(text, first) {
            continue;
        }
        let (names, value) = declared(text, first).unwrap_or((&[], first));
        if names.len() > 1 {
            let list = Call::of(match value {
                [_, inside @ .., _] if extent(value) == Some(value.len()) => inside,
                _ => value,
            });
            let names = Call::of(names).operands();
            // Each name is defined in turn, so no value may use one.
            let is_apart =
                names.clone().flatten().all(|name| value.iter().all(|one| one.kind != name.kind));
            if !is_apart
                || names.clone().count() != list.count()
                || list.operands().any(<[_]>::is_empty)
            {
                return Err(syntax_error(
                    "one name, or a value for each that uses none of them",
                    value.first().copied().unwrap_or(first[0]),
                ));
            }
            for (name, value) in names.zip(list.operands()) {
                each(Statement { name: Some(span_of(name)), value: span_of(value) });
            }
            continue;
        }
        let name = names.first().map(|name| name.span);
        // The reader would take all before another `name =` for a label, and drop it.
        for tokens in [first, value] {
            if let Some(at @ 1..) = find(tokens, Symbol('='))
                && let word @ Token { kind: Word(_), span } = tokens[at - 1]
                && (tokens.len() < first.len()
                    || text[first[0].span.start.into()..span.start.into()].contains('\n'))
            {
                return Err(syntax_error(
                    "the rest of the statement, and no other definition",
                    word,
                ));
            }
        }
        // `s[0] = 2` is no label and a value.
        let sets_entry = matches!(kinds(first), [Word(_), Symbol('[')])
            && find(first, Symbol('=')) == extent(&first[1..]).map(|length| length + 1);
        if sets_entry || !is_plain(text, first) {
            return Err(syntax_error(PLAIN, first[0]));
        }
        if value.is_empty() {
            let span = first[first.len() - 1].span;
            return Err(syntax_error("an expression", Token { kind: End, span }));
        }
        each(Statement { name, value: span_of(value) });
    }
    Ok(None)
}

/// What is missing after an open bracket, an operator or a backslash.
#[inline]
pub(super) fn unfinished(text: &str, tokens: Tokens<'_, '_>) -> Option<Error> {
    let missing =
        |expected, after: &Token<'_>| syntax_error(expected, Token { kind: End, ..*after });
    let (last, mut rest) = (tokens.last()?, tokens);
    while let Some(length) = extent(rest) {
        rest = &rest[length..];
    }
    if let Some(open) = rest.first() {
        return Some(missing("the bracket that closes this one", open));
    }
    let is_operator =
        matches!(last.kind, Word("o") | Symbol('=' | ':' | '@' | '+' | '-' | '*' | '/' | '\\'));
    (is_operator || text[last.span.end.into()..].trim() == "\\")
        .then(|| missing("the rest of the statement", last))
}
