//! The statements before an expression, which define its names.

use super::brackets::{extent, find};
use super::search::{contains, leading, position, starts};
use super::{Call, Rewriter, Rewritten, Tokens, arithmetic, calls, is_printed, kinds, members};
use super::{span_of, syntax_error};
use crate::Error;
use crate::notation::Token;
use crate::notation::TokenKind::{End, Int, Symbol, Word};

/// The first statement, and what follows it. It ends at a `;`, or at a line that starts with a word.
#[inline]
pub(super) fn statement<'a, 't>(text: &str, tokens: Tokens<'a, 't>) -> [Tokens<'a, 't>; 2] {
    let tokens = &tokens[leading(tokens, |kind| kind == Symbol(';'))..];
    let is_heading = matches!(kinds(tokens), [Word("class" | "def" | "else" | "for" | "if")]);
    let mut at = 0;
    while let Some(length) = extent(&tokens[at..]) {
        at += length;
        let starts_line = || {
            let gap = text.get(tokens[at - 1].span.end.into()..tokens[at].span.start.into());
            contains(gap.unwrap_or(""), &["\n", "\r"])
        };
        match kinds::<4>(&tokens[at - 1..]) {
            [_, Symbol(';'), ..] => return [&tokens[..at], &tokens[at + 1..]],
            // The next of `int m = 4, n = 8;`.
            [_, Symbol(','), Word(_), Symbol('=')]
                if find(&tokens[..at], Symbol('=')).is_some()
                    && find(&tokens[at..], Symbol(';'))
                        .is_some_and(|end| !is_printed(&tokens[at..at + end])) =>
            {
                return [&tokens[..at], &tokens[at + 1..]];
            }
            [Word("o"), ..] | [_, Word("o"), ..] | [_, Symbol('@'), Int(_), _] => {}
            [last, Word(_) | Symbol('@' | '#'), ..]
                if (matches!(last, Int(_) | Word(_) | Symbol(')' | ']'))
                    || last == Symbol(':') && is_heading
                    || kinds(tokens) == [Word("from")])
                    && starts_line() =>
            {
                return [&tokens[..at], &tokens[at..]];
            }
            _ => {}
        }
    }
    [tokens, &[]]
}

/// The names that a statement defines, with commas between them, and its value.
#[inline]
pub(super) fn declared<'a, 't>(
    text: &str,
    tokens: Tokens<'a, 't>,
) -> Option<(Tokens<'a, 't>, Tokens<'a, 't>)> {
    let words = leading(tokens, |kind| matches!(kind, Word(_)));
    let (last, before) = tokens.split_last()?;
    let name = |end: usize| &tokens[end - 1..end];
    let Some(equals) = find(tokens, Symbol('=')) else {
        let is_ended = || text[last.span.end.into()..].starts_with(';');
        return match (kinds(tokens), last.kind, kinds(&tokens[words..])) {
            ([Word("typedef"), _], Word(_), _) => Some((name(tokens.len()), before.get(1..)?)),
            // A macro's value is not grouped, so `4 + 4` has no one meaning.
            ([Symbol('#'), Word("define")], ..)
                if extent(tokens.get(3..)?)? + 3 == tokens.len() =>
            {
                Some((name(3), &tokens[3..]))
            }
            (_, Symbol('}'), [Symbol('{')]) if words > 1 => {
                Some((name(words), &before[words + 1..]))
            }
            // An object of a type that says everything, as in `Copy_Atom<..> atom;`.
            ([Word(kind), _], Word(_), [Symbol('<') | End])
                if starts(kind, char::is_uppercase)
                    && words < 3
                    && !before.is_empty()
                    && is_ended() =>
            {
                Some((name(tokens.len()), before))
            }
            _ => None,
        };
    };
    let (left, value) = (&tokens[..equals], &tokens[equals + 1..]);
    let is_list = |list: Tokens<'_, '_>| {
        list.len() > 2
            && Call::of(list).first(&|name| !matches!(kinds(name), [Word(_), End])).is_none()
    };
    match (left, kinds(&left[words..])) {
        (_, [End | Symbol(':')]) if words > 0 => Some((name(words), value)),
        _ if is_list(left) => Some((left, value)),
        ([.., close], [Symbol('[')])
            if close.kind == Symbol(']') && left[0].kind == Word("auto") =>
        {
            Some((&left[words + 1..equals - 1], value))
        }
        ([.., mark, Token { kind: Word(_), .. }], _) if matches!(mark.kind, Symbol('>' | '&')) => {
            Some((name(equals), value))
        }
        _ => None,
    }
}

/// Whether a statement has no value and changes none: an import, a heading, an empty print.
#[inline]
pub(super) fn is_idle(text: &str, statement: Tokens<'_, '_>) -> bool {
    let after = statement.last().map_or("", |last| text[last.span.end.into()..].trim_start());
    let opens_block = after.starts_with('{') && starts(&after[1..], char::is_whitespace);
    match kinds::<4>(statement) {
        [End, ..]
        | [Word("import" | "from" | "def" | "void" | "__global__"), Word(_), ..]
        | [Word("using"), Word("namespace"), ..]
        | [Word("int"), Word("main"), Symbol('('), _]
        | [Word("if"), Word("__name__"), ..]
        | [Word("return"), Int(0), End, _]
        | [Symbol('@'), Word(_), ..] => true,
        [Word(name), Symbol('('), Symbol(')'), End] => {
            name.starts_with("print") || !calls::is_known(name)
        }
        [Word("else" | "for" | "if" | "while"), ..] => false,
        _ => opens_block && find(statement, Symbol('=')).is_none(),
    }
}

/// Whether a statement only shows or checks values.
#[inline]
fn is_report(statement: Tokens<'_, '_>) -> bool {
    match kinds(statement) {
        [Word(name), Symbol('(')] if name.starts_with("print") => true,
        [Word(name), _] => name.ends_with("assert") || name.starts_with("CUTE_STATIC_ASSERT"),
        _ => false,
    }
}

/// The statements that define names, and the last one that has a value.
#[inline]
pub(super) fn split<'a, 't>(
    text: &str,
    tokens: Tokens<'a, 't>,
) -> Result<[Tokens<'a, 't>; 2], Error> {
    let (mut rest, mut found) = (tokens, [&[][..], tokens]);
    while !rest.is_empty() {
        let [first, after] = statement(text, rest);
        let before = &tokens[..tokens.len() - rest.len()];
        match kinds::<3>(first) {
            _ if is_idle(text, first) => {}
            [Word("elif" | "else" | "for" | "if" | "while"), ..]
            | [Symbol('#'), Word("else"), _]
            | [Word(_), Symbol('+' | '-' | '*' | '/' | '÷' | '%'), Symbol('=')]
                if defines(text, rest) || defines(text, before) =>
            {
                return Err(syntax_error(
                    "a plain definition, which is made once and always",
                    first[0],
                ));
            }
            _ if declared(text, first).is_some() || is_report(first) => found = [before, first],
            // It is the last one, or else a label on a line of its own.
            _ if each(text, after).all(|[one, _]| is_idle(text, one)) => {
                return Ok([before, first]);
            }
            _ => {
                return Ok([before, &rest[leading(rest, |kind| kind == Symbol(';'))..]]);
            }
        }
        rest = after;
    }
    Ok(found)
}

#[inline]
fn each<'a, 't>(text: &str, mut rest: Tokens<'a, 't>) -> impl Iterator<Item = [Tokens<'a, 't>; 2]> {
    core::iter::from_fn(move || {
        let [first, after] = statement(text, Some(rest).filter(|rest| !rest.is_empty())?);
        Some([first, core::mem::replace(&mut rest, after)])
    })
}

/// Whether any of these statements defines a name.
#[inline]
pub(super) fn defines(text: &str, tokens: Tokens<'_, '_>) -> bool {
    each(text, tokens).any(|[one, _]| !is_idle(text, one) && declared(text, one).is_some())
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) struct Definition<'a, 't> {
    /// The statements before its own.
    earlier: Tokens<'a, 't>,
    value: Tokens<'a, 't>,
    /// Its place among several names that share the value.
    entry: Option<usize>,
}

impl<'o, 't> Rewriter<'o, 't> {
    /// The latest definition of `name`.
    #[inline]
    pub(super) fn definition(&self, name: &str) -> Option<Definition<'o, 't>> {
        let all = self.definitions;
        let definition = |[one, rest]: [Tokens<'o, 't>; 2]| {
            let (names, value) = declared(self.text, one).filter(|_| !is_idle(self.text, one))?;
            let place = position(names, Word(name))? / 2;
            let (earlier, entry) =
                (&all[..all.len() - rest.len()], (names.len() > 1).then_some(place));
            Some(match (entry, Call::of(value).operands().nth(place)) {
                (Some(_), Some(value_alone)) if value_alone.len() < value.len() => {
                    Definition { earlier, value: value_alone, entry: None }
                }
                _ => Definition { earlier, value, entry },
            })
        };
        each(self.text, all).filter_map(definition).last()
    }

    /// What `tokens` stand for if they are a name. Only the names before that are then defined, until
    /// the caller puts [`definitions`](Self::definitions) back.
    #[inline]
    pub(super) fn resolve<'a>(&mut self, mut tokens: Tokens<'a, 't>) -> Tokens<'a, 't>
    where
        'o: 'a,
    {
        while let [Word(name), End] = kinds(tokens)
            && let Some(Definition { earlier, value, entry: None }) = self.definition(name)
        {
            (self.definitions, self.uses_definitions, tokens) = (earlier, true, value);
        }
        tokens
    }
}

/// Writes the value of a name that the text defines.
#[inline]
pub(super) fn form<'a, 't>(to: &mut Rewriter<'_, 't>, tokens: Tokens<'a, 't>) -> Rewritten<'a, 't> {
    let [Word(name), next] = kinds(tokens) else { return Ok(None) };
    let is_name = next != Symbol('(') && !to.ends_with(Symbol('.'));
    let Some(Definition { earlier, value, entry }) = to.definition(name).filter(|_| is_name) else {
        return Ok(None);
    };
    let outer = (to.definitions, to.is_printed);
    (to.definitions, to.is_printed, to.uses_definitions) = (earlier, is_printed(value), true);
    match entry {
        Some(at) => {
            members::entry(to, value, &[Token { kind: Int(at as i64), span: span_of(value) }])
        }
        None if to.is_printed => to.sequence(value),
        None => arithmetic::value(to, value),
    }?;
    (to.definitions, to.is_printed) = outer;
    Ok(Some(&tokens[1..]))
}
