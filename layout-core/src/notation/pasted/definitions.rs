//! The statements before an expression, which define its names.

use super::brackets::{extent, find};
use super::{Rewriter, Rewritten, Tokens, arithmetic, is_printed, kinds};
use crate::notation::TokenKind::{Int, Symbol, Word};

/// The first statement, and what follows it. It ends at a `;`, or at a line that starts with a word.
#[inline]
pub(super) fn statement<'a, 't>(text: &str, tokens: Tokens<'a, 't>) -> [Tokens<'a, 't>; 2] {
    let mut at = 0;
    while let Some(length) = extent(&tokens[at..]) {
        at += length;
        let gap = |end: u16| text.get(tokens[at - 1].span.end.into()..end.into()).unwrap_or("");
        match kinds(&tokens[at - 1..]) {
            [_, Symbol(';')] => return [&tokens[..at], &tokens[at + 1..]],
            [last @ (Int(_) | Word(_) | Symbol(')' | ']')), next @ Word(_)]
                if ![last, next].contains(&Word("o"))
                    && gap(tokens[at].span.start).contains(['\n', '\r']) =>
            {
                return [&tokens[..at], &tokens[at..]];
            }
            _ => {}
        }
    }
    [tokens, &[]]
}

/// The name and the value of `using A = ..`, `int a = ..` or `a: int = ..`.
#[inline]
pub(super) fn definition<'a, 't>(tokens: Tokens<'a, 't>) -> Option<(&'t str, Tokens<'a, 't>)> {
    let words = tokens.iter().take_while(|token| matches!(token.kind, Word(_))).count();
    let Word(name) = tokens[..words].last()?.kind else { return None };
    let equals = find(tokens, Symbol('='))?;
    (equals == words || tokens[words].kind == Symbol(':')).then(|| (name, &tokens[equals + 1..]))
}

#[inline]
pub(super) fn is_import(statement: Tokens<'_, '_>) -> bool {
    matches!(kinds(statement), [Word("import" | "from")])
}

/// The statements that define names, and the last one.
#[inline]
pub(super) fn split<'a, 't>(text: &str, tokens: Tokens<'a, 't>) -> [Tokens<'a, 't>; 2] {
    let mut last = tokens;
    while let [first, rest @ [_, ..]] = statement(text, last)
        && (definition(first).is_some() || is_import(first))
    {
        last = rest;
    }
    [&tokens[..tokens.len() - last.len()], last]
}

impl<'o, 't> Rewriter<'o, 't> {
    /// The statements before the latest one that defines `name`, and its value.
    #[inline]
    pub(super) fn definition(&self, name: &str) -> Option<(Tokens<'o, 't>, Tokens<'o, 't>)> {
        let (all, mut rest, mut found) = (self.definitions, self.definitions, None);
        while !rest.is_empty() {
            let [first, after] = statement(self.text, rest);
            if let Some((_, value)) = definition(first).filter(|(own, _)| *own == name) {
                found = Some((&all[..all.len() - rest.len()], value));
            }
            rest = after;
        }
        found
    }
}

/// Writes the value of a name that the text defines.
#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let [Word(name), next] = kinds(tokens) else { return Ok(None) };
    let is_name = next != Symbol('(') && !to.ends_with(Symbol('.'));
    let Some((earlier, value)) = to.definition(name).filter(|_| is_name) else {
        return Ok(None);
    };
    let outer = (to.definitions, to.is_printed);
    (to.definitions, to.is_printed, to.uses_definitions) = (earlier, is_printed(value), true);
    if to.is_printed { to.sequence(value) } else { arithmetic::value(to, value) }?;
    (to.definitions, to.is_printed) = outer;
    Ok(Some(&tokens[1..]))
}
