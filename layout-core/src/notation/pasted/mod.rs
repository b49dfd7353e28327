//! Layouts as other tools print them, rewritten into the tokens of the one grammar.
//!
//! [`scan`], [`surroundings`] and [`labels`] first remove what means nothing in any dialect. Then
//! each dialect is asked in turn whether one of its forms starts at the next token. Whatever none
//! knows is copied, so the notation itself passes unchanged and the parser has the last word. Every
//! token that is written has the span of the text that it stands for.
//!
//! Every function here is `#[inline]`, so that only the macro and programs that parse compile it.

mod arithmetic;
mod brackets;
mod calls;
mod cpp_meaning;
mod cpp_print;
mod cpp_source;
mod definitions;
mod dsl;
mod fly;
mod labels;
mod mojo;
mod origins;
mod python;
mod scan;
mod statements;
mod surroundings;
mod tools;

use brackets::Call;
pub(super) use origins::has_origin;
pub use statements::{Statement, statements};
pub use tools::Tool;

use super::TokenKind::{End, Int, Symbol, Word};
use super::{Dialect, Expr, Source, Span, Token, TokenKind, Value, parse};
use crate::limits::{MAX_NESTING, MAX_TOKENS};
use crate::{Error, ErrorKind, Quote};

type Tokens<'a, 't> = &'a [Token<'t>];

/// The tokens after a form that was rewritten, or none if no form of the dialect starts there.
type Rewritten<'a, 't> = Result<Option<Tokens<'a, 't>>, Error>;

/// Writes the notation for `text` to `out`, ending with [`TokenKind::End`].
#[inline]
pub(super) fn rewrite<'o, 't>(
    text: &'t str,
    source: Source,
    dialect: Dialect<'o>,
    buffer: &'o mut [Token<'t>],
    out: &'o mut [Token<'t>],
) -> Result<Tokens<'o, 't>, Error> {
    let (count, stop) = scan::scan(text, source.tool, buffer);
    let last = buffer[..count].last().map_or(0, |token| token.span.end);
    let end = Token { kind: End, span: Span { start: last, end: last } };
    let count = surroundings::before_data(text, &buffer[..count])
        .map_or(stop.map_or(Ok(count), Err), Ok)?;
    let (tokens, has_module) = surroundings::strip(&mut buffer[..count])?;
    let [definitions, last] = definitions::split(text, tokens);
    let tokens = surroundings::without_ending(labels::without_label(last));
    let is_call = |pair: Tokens<'_, '_>| match kinds(pair) {
        [Word("Layout"), Symbol('(' | '.')] => true,
        [Word(name), Symbol('(')] => {
            name != "o" && source.tool.is_some_and(|own| own != Tool::Cute)
        }
        _ => false,
    };
    let mut to = Rewriter {
        text,
        source,
        dialect,
        out,
        len: 0,
        end,
        definitions,
        uses_definitions: false,
        is_python: has_module || definitions.windows(2).chain(tokens.windows(2)).any(is_call),
        is_printed: is_printed(tokens),
        has_pointer: false,
        depth: 0,
        steps: 0,
        words: if source.tool.is_some() { Words::Printed } else { Words::Names },
    };
    to.sequence(tokens).map_err(|error| error.at(span_of(tokens)))?;
    // Two lines of a log are two results, and neither is chosen.
    if definitions::definition(definitions).is_some() && !to.uses_definitions {
        return Err(to.expected("one expression, or one that uses the names before it", last));
    }
    if source.tool == Some(Tool::CuteDsl) && !to.has_pointer {
        dsl::swizzles_on_bytes(&mut to)?;
    }
    to.push(end.kind, end.span)?;
    Ok(&to.out[..to.len])
}

/// Whether it is the notation or a print, which have a `:`, or MLIR. Otherwise it is source code.
#[inline]
fn is_printed(tokens: Tokens<'_, '_>) -> bool {
    tokens.iter().any(|token| matches!(token.kind, Symbol(':' | '!' | '#')))
}

/// What a lone word means where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Words {
    /// Whatever it means in the notation.
    Names,
    /// The same, in text that a tool is known to have printed.
    Printed,
    /// A C++ type, such as `int`.
    Types,
    /// A variable of the pasted program, and so a run-time integer.
    Variables,
}

struct Rewriter<'o, 't> {
    text: &'t str,
    source: Source,
    dialect: Dialect<'o>,
    out: &'o mut [Token<'t>],
    len: usize,
    end: Token<'t>,
    /// The statements before the one that is being rewritten.
    definitions: Tokens<'o, 't>,
    uses_definitions: bool,
    is_python: bool,
    is_printed: bool,
    /// Whether a tensor's pointer was read, which says itself if it swizzles.
    has_pointer: bool,
    depth: usize,
    /// The forms so far. A row or a name may repeat an operand, so `out` does not bound them.
    steps: usize,
    words: Words,
}

impl<'o, 't> Rewriter<'o, 't> {
    #[inline]
    fn descend(&mut self, tokens: Tokens<'_, 't>) -> Result<(), Error> {
        (self.depth, self.steps) = (self.depth + 1, self.steps + 1);
        match (self.depth > MAX_NESTING, self.steps > 4 * MAX_TOKENS) {
            (true, _) => Err(Error::new(ErrorKind::TextTooDeep).at(span_of(tokens))),
            (_, true) => Err(Error::new(ErrorKind::TextTooLong)),
            _ => Ok(()),
        }
    }

    #[inline]
    fn sequence(&mut self, mut tokens: Tokens<'_, 't>) -> Result<(), Error> {
        self.descend(tokens)?;
        while !tokens.is_empty() {
            tokens = self.form(tokens)?;
        }
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn form<'a>(&mut self, tokens: Tokens<'a, 't>) -> Result<Tokens<'a, 't>, Error> {
        for dialect in [
            arithmetic::form,
            calls::form,
            definitions::form,
            origins::form,
            mojo::form,
            fly::form,
            cpp_print::form,
            dsl::form,
            cpp_meaning::form,
            cpp_source::form,
            python::form,
        ] {
            if let Some(rest) = dialect(self, tokens)? {
                return Ok(rest);
            }
        }
        self.push(tokens[0].kind, tokens[0].span)?;
        Ok(&tokens[1..])
    }

    /// The tool that a name belongs to: by the module before it, or else the one that was named.
    #[inline]
    fn tool_of(&self, name: Token<'_>) -> Option<Tool> {
        let path = self.text.get(..name.span.start.into())?.trim_end().strip_suffix('.');
        let module = path.and_then(|path| path.rsplit(|c| !matches!(c, 'a'..='z' | '_')).next());
        module.and_then(Tool::of_module).or(self.source.tool)
    }

    /// The value of the tokens that were written in this range, if they have one alone.
    #[inline(never)]
    fn value(&mut self, start: usize, end: usize) -> Option<Value> {
        self.steps += (end - start) / 8;
        let after = core::mem::replace(self.out.get_mut(end)?, self.end);
        let mut nodes = [Expr::BLANK; 256];
        let parsed = parse(&self.out[start..=end], self.dialect, &mut nodes);
        let value = parsed.and_then(|parsed| parsed.value()).ok();
        self.out[end] = after;
        value
    }

    /// The integer that was written from `start`.
    #[inline]
    fn constant(&mut self, start: usize) -> Option<i64> {
        match kinds(&self.out[start..self.len]) {
            [Int(value), End] => Some(value),
            _ => match self.value(start, self.len)? {
                Value::Int(value) => Some(value),
                _ => None,
            },
        }
    }

    /// Whether an operand starts here, and no operator is before it.
    #[inline]
    fn awaits_operand(&self) -> bool {
        let last = self.out[..self.len].last().map_or(Word("o"), |token| token.kind);
        matches!(last, Word("o") | Symbol('(' | '<' | ',' | ':'))
    }

    /// A sequence in which lone words have this meaning.
    #[inline]
    fn with_words(&mut self, words: Words, tokens: Tokens<'_, 't>) -> Result<(), Error> {
        let outer = core::mem::replace(&mut self.words, words);
        self.sequence(tokens)?;
        self.words = outer;
        Ok(())
    }

    #[inline]
    fn push(&mut self, kind: TokenKind<'t>, span: Span) -> Result<(), Error> {
        let place = self.out.get_mut(self.len).ok_or(Error::new(ErrorKind::TextTooLong))?;
        *place = Token { kind, span };
        self.len += 1;
        Ok(())
    }

    #[inline]
    fn push_all(&mut self, kinds: &[TokenKind<'t>], span: Span) -> Result<(), Error> {
        kinds.iter().try_for_each(|&kind| self.push(kind, span))
    }

    /// Whether the tokens so far end with `kind`.
    #[inline]
    fn ends_with(&self, kind: TokenKind<'_>) -> bool {
        self.out[..self.len].last().is_some_and(|last| last.kind == kind)
    }

    /// The contents of `call` between other brackets.
    #[inline]
    fn bracketed(
        &mut self,
        call: Call<'_, 't>,
        brackets: [char; 2],
        words: Words,
    ) -> Result<(), Error> {
        self.push(Symbol(brackets[0]), call.name.span)?;
        self.with_words(words, call.contents)?;
        self.push(Symbol(brackets[1]), call.close)
    }

    /// `shape:stride`, or without strides the column-major layout.
    #[inline]
    fn layout(
        &mut self,
        shape: Tokens<'_, 't>,
        stride: Option<Tokens<'_, 't>>,
        words: Words,
    ) -> Result<(), Error> {
        let span = span_of(shape);
        self.push_all(
            if stride.is_none() { &[Word("column_major"), Symbol('(')] } else { &[] },
            span,
        )?;
        self.with_words(words, shape)?;
        self.push(Symbol(if stride.is_none() { ')' } else { ':' }), span)?;
        self.with_words(words, stride.unwrap_or_default())
    }

    /// `smem_ptr[bits]`.
    #[inline]
    fn byte_pointer(&mut self, bits: i64, span: Span) -> Result<(), Error> {
        self.push_all(&[Word("smem_ptr"), Symbol('['), Int(bits), Word("b"), Symbol(']')], span)
    }

    #[inline]
    fn lost_origin(&self, origin: Tokens<'_, 't>) -> Error {
        let span = span_of(origin);
        let origin = Quote::of(self.text.get(span.start.into()..span.end.into()).unwrap_or(""));
        Error::new(ErrorKind::TensorOrigin { origin }).at(span)
    }

    /// The tokens after the `o` that follows a tensor's pointer or origin.
    #[inline]
    fn after_o<'a>(&self, tokens: Tokens<'a, 't>) -> Result<Tokens<'a, 't>, Error> {
        match tokens {
            [Token { kind: Word("o"), .. }, rest @ ..] => Ok(rest),
            _ => Err(self.expected("`o` and the tensor's layout", tokens)),
        }
    }

    /// The error for `found` where something else is `expected`.
    #[inline]
    fn expected(&self, expected: &'static str, found: Tokens<'_, 't>) -> Error {
        syntax_error(expected, found.first().copied().unwrap_or(self.end))
    }
}

#[inline]
fn syntax_error(expected: &'static str, found: Token<'_>) -> Error {
    Error::new(ErrorKind::Syntax { expected, found: Quote::of(found.kind) }).at(found.span)
}

/// The kinds of the first tokens, with [`TokenKind::End`] past the last.
#[inline]
fn kinds<'t, const N: usize>(tokens: Tokens<'_, 't>) -> [TokenKind<'t>; N] {
    core::array::from_fn(|i| tokens.get(i).map_or(End, |token| token.kind))
}

#[inline]
fn span_of(tokens: Tokens<'_, '_>) -> Span {
    tokens.iter().fold(Span::NONE, |span, token| span.to(token.span))
}
