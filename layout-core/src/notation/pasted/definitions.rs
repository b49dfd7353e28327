//! The statements before an expression, which define its names.

use super::brackets::{extent, find};
use super::search::{any, contains, is_listed, leading, position, starts};
use super::statements::unfinished;
use super::{Call, Rewriter, Rewritten, Tokens, arithmetic, calls, is_printed, kinds, members};
use super::{span_of, syntax_error};
use crate::Error;
use crate::notation::Token;
use crate::notation::TokenKind::{End, Int, Symbol, Word};

/// The words that start a statement which is not run exactly once.
const BRANCHES: &str = "case do elif else except for if switch try while";

/// The first statement, and what follows it. It ends at a `;`, or at a line that starts with a word.
#[inline]
pub(super) fn statement<'a, 't>(text: &str, tokens: Tokens<'a, 't>) -> [Tokens<'a, 't>; 2] {
    let tokens = &tokens[leading(tokens, |kind| kind == Symbol(';'))..];
    let is_heading = matches!(kinds(tokens), [Word("class" | "def" | "else" | "for" | "if")]);
    let mut at = 0;
    while let Some(length) = extent(&tokens[at..]) {
        at += length;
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
                    && starts_line(text, tokens, at) =>
            {
                return [&tokens[..at], &tokens[at..]];
            }
            _ => {}
        }
    }
    [tokens, &[]]
}

#[inline]
fn starts_line(text: &str, tokens: Tokens<'_, '_>, at: usize) -> bool {
    let gap = text.get(tokens[at - 1].span.end.into()..tokens[at].span.start.into());
    contains(gap.unwrap_or(""), &["\n", "\r"])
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
        // The heading of a block ends its line, and the colon before a type does not.
        (_, [Symbol(':')]) if words + 1 < equals && starts_line(text, tokens, words + 1) => None,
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
        [Word(word), ..] if is_listed(BRANCHES, word) => false,
        _ => opens_block && find(statement, Symbol('=')).is_none(),
    }
}

/// The statements that define names, and the last one that has a value.
///
/// Nothing here follows a program's scopes or its flow, so it refuses what would depend on them.
#[inline]
pub(super) fn split<'a, 't>(
    text: &str,
    tokens: Tokens<'a, 't>,
) -> Result<[Tokens<'a, 't>; 2], Error> {
    // `outer` is all before the latest place where a block starts or ends.
    let (mut rest, mut found, mut outer, mut end) = (tokens, [&[][..], tokens], &[][..], 0);
    let mut is_program = false;
    while let [first @ [start, ..], after] = statement(text, rest) {
        let before = &tokens[..tokens.len() - rest.len()];
        let gap = text.get(end..start.span.start.into()).unwrap_or("");
        let (is_idle, declared) = (is_idle(text, first), declared(text, first));
        let marks =
            before.len().max(1) - 1..before.len() + leading(rest, |kind| kind == Symbol(';'));
        let has_brace = tokens[marks].iter().any(|mark| {
            mark.kind == Symbol(';') && text[mark.span.start.into()..].starts_with(['{', '}'])
        });
        if is_idle || has_brace || contains(gap, &["#if", "#endif", "#undef"]) {
            outer = before;
        }
        // The names in a heading are its parameters.
        let names = if is_idle { first } else { declared.unwrap_or_default().0 };
        for &name in names {
            if matches!(name.kind, Word(name) if latest(text, outer, name).is_some()) {
                return Err(syntax_error("a name that no other block defines", name));
            }
        }
        let is_unclear = is_program && contains(gap, &["#else", "#elif"])
            || !is_idle && !is_plain(text, first) && (is_program || defines(text, rest));
        match (kinds(first), declared) {
            _ if is_unclear => return Err(syntax_error(PLAIN, *start)),
            _ if is_idle => {}
            (_, Some((_, value))) if is_program && find(value, Symbol('=')).is_some() => {
                return Err(syntax_error(PLAIN, *start));
            }
            (_, Some(_)) => (found, is_program) = ([before, first], true),
            ([Word(name), Symbol('(')], _) if name.starts_with("print") => found = [before, first],
            ([Word(name), _], _)
                if (name.ends_with("assert") || name.starts_with("CUTE_STATIC_ASSERT"))
                    && unfinished(text, first).is_none() => {}
            // It is the last one, or else a label on a line of its own.
            _ if each(text, after).all(|[one, _]| self::is_idle(text, one)) => {
                return Ok([before, first]);
            }
            _ if is_program => return Err(syntax_error(PLAIN, *start)),
            _ => return Ok([before, &rest[leading(rest, |kind| kind == Symbol(';'))..]]),
        }
        (rest, end) = (after, span_of(first).end.into());
    }
    Ok(found)
}

pub(super) const PLAIN: &str = "a plain definition, which is made once and always";

/// Whether `tokens` are one statement that is run once. They are several if the `<` of a comparison
/// was taken for a bracket.
#[inline]
pub(super) fn is_plain(text: &str, tokens: Tokens<'_, '_>) -> bool {
    let starts_another = |at: usize| match kinds(&tokens[at - 1..]) {
        [Symbol(';'), _, _] => !is_printed(tokens),
        [Int(_) | Word(_) | Symbol(')' | ']'), Word(name), next] => {
            (next == Symbol('=') || name == "print") && starts_line(text, tokens, at)
        }
        _ => false,
    };
    !matches!(kinds(tokens), [Word(word), next] if is_listed(BRANCHES, word) && next != Symbol('='))
        && !(1..tokens.len()).any(starts_another)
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
    /// The type, if it is declared with one in front.
    kind: Tokens<'a, 't>,
}

/// The last definition of `name` in `all`.
#[inline]
fn latest<'a, 't>(text: &str, all: Tokens<'a, 't>, name: &str) -> Option<Definition<'a, 't>> {
    let definition = |[one, rest]: [Tokens<'a, 't>; 2]| {
        let (names, value) = declared(text, one).filter(|_| !is_idle(text, one))?;
        let place = position(names, Word(name))? / 2;
        let (earlier, entry) = (&all[..all.len() - rest.len()], (names.len() > 1).then_some(place));
        let kind = &one[..leading(one, |kind| matches!(kind, Word(_))).max(1) - 1];
        Some(match (entry, Call::of(value).operands().nth(place)) {
            (Some(_), Some(alone)) if alone.len() < value.len() => {
                Definition { earlier, value: alone, entry: None, kind }
            }
            _ => Definition { earlier, value, entry, kind },
        })
    };
    each(text, all).filter_map(definition).last()
}

impl<'o, 't> Rewriter<'o, 't> {
    /// The latest definition of `name`.
    #[inline]
    pub(super) fn definition(&self, name: &str) -> Option<Definition<'o, 't>> {
        latest(self.text, self.definitions, name)
    }

    /// What `tokens` stand for if they are a name. Only the names before that are then defined, until
    /// the caller puts [`definitions`](Self::definitions) back.
    #[inline]
    pub(super) fn resolve<'a>(&mut self, mut tokens: Tokens<'a, 't>) -> Tokens<'a, 't>
    where
        'o: 'a,
    {
        while let [Word(name), End] = kinds(tokens)
            && let Some(Definition { earlier, value, entry: None, .. }) = self.definition(name)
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
    let Some(Definition { earlier, value, entry, kind }) = to.definition(name).filter(|_| is_name)
    else {
        return Ok(None);
    };
    if any(kind, |kind| matches!(kind, Word("double" | "float"))) {
        return Err(to.expected("the type of an integer", kind));
    }
    let outer = (to.definitions, to.is_printed);
    (to.definitions, to.is_printed, to.uses_definitions) = (earlier, is_printed(value), true);
    match entry {
        Some(at) => {
            members::entry(to, value, &[Token { kind: Int(at as i64), span: span_of(value) }])
        }
        // Python's tuples need no parentheses.
        None if find(value, Symbol(',')).is_some() => match kind {
            [] => {
                let list = Call { name: value[0], close: span_of(value), ..Call::of(value) };
                to.bracketed(list, ['(', ')'], to.words)
            }
            _ => Err(to.expected("a value for each name", value)),
        },
        None if to.is_printed => to.sequence(value),
        None => arithmetic::value(to, value),
    }?;
    (to.definitions, to.is_printed) = outer;
    Ok(Some(&tokens[1..]))
}
