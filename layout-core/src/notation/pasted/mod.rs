//! Layouts as other tools print them, rewritten into the tokens of the one grammar.
//!
//! [`scan`], [`surroundings`] and [`labels`] first remove what means nothing in any dialect. Then
//! each dialect is asked in turn whether one of its forms starts at the next token. Whatever none
//! knows is copied, so the notation itself passes unchanged and the parser has the last word. Every
//! token that is written has the span of the text that it stands for.
//!
//! Every function here is `#[inline]`, so that only the macro and programs that parse compile it.

mod arithmetic;
mod atoms;
mod brackets;
mod calls;
mod cpp_meaning;
mod cpp_print;
mod cpp_source;
mod definitions;
mod dsl;
mod fly;
mod labels;
mod members;
mod mlir;
mod mojo;
mod origins;
mod python;
mod scan;
mod statements;
mod strides;
mod surroundings;
mod tensors;
mod tools;

use core::fmt;

use brackets::Call;
pub use statements::{Statement, statements};
pub use tools::Tool;

use super::TokenKind::{End, Int, Symbol, Word};
use super::lexer::next_token;
use super::{Dialect, Expr, Source, Span, Token, TokenKind, Value, parse};
use crate::limits::{MAX_NESTING, MAX_TOKENS};
use crate::{Error, ErrorKind, Quote};

type Tokens<'a, 't> = &'a [Token<'t>];

/// The tokens after a form that was rewritten, or none if no form of the dialect starts there.
type Rewritten<'a, 't> = Result<Option<Tokens<'a, 't>>, Error>;

/// Whether the grammar takes `tokens`, but they can only be a tool's print.
#[inline]
pub(super) fn is_printed_form(tokens: Tokens<'_, '_>) -> bool {
    origins::has_origin(tokens) || strides::has_basis(tokens) && strides::tuple(tokens).is_some()
}

/// Writes the notation for `text` to `out`, ending with [`TokenKind::End`]. Words that are nowhere
/// in `text` are kept in `spare`.
#[inline]
pub(super) fn rewrite<'o, 't>(
    text: &'t str,
    source: Source,
    dialect: Dialect<'o>,
    buffer: &'o mut [Token<'t>],
    spare: &'t mut [u8],
    out: &'o mut [Token<'t>],
) -> Result<Tokens<'o, 't>, Error> {
    let (count, stop) = scan::scan(text, source.tool, buffer);
    let last = buffer[..count].last().map_or(0, |token| token.span.end);
    let end = Token { kind: End, span: Span { start: last, end: last } };
    let count = surroundings::before_data(text, &buffer[..count])
        .map_or(stop.map_or(Ok(count), Err), Ok)?;
    let (tokens, module) = surroundings::strip(&mut buffer[..count])?;
    let [definitions, last] = definitions::split(text, tokens)?;
    // What stands before a `=` may be any label.
    let declared =
        definitions::declared(text, last).filter(|_| brackets::find(last, Symbol('=')).is_none());
    let value = declared.map_or(last, |declared| declared.1);
    let tokens = surroundings::without_ending(labels::without_label(value));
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
        likely: source.tool.or(module).or_else(|| Tool::of_words(text)),
        spare,
        out,
        len: 0,
        end,
        definitions,
        uses_definitions: false,
        is_python: module.is_some() || definitions.windows(2).chain(tokens.windows(2)).any(is_call),
        is_printed: is_printed(tokens),
        has_pointer: false,
        swizzled_bits: None,
        depth: 0,
        steps: 0,
        words: if source.tool.is_some() { Words::Printed } else { Words::Names },
    };
    if mlir::is_operation(tokens) { mlir::operation(&mut to, tokens) } else { to.sequence(tokens) }
        .map_err(|error| error.at(span_of(tokens)))?;
    // Two lines of a log are two results, and neither is chosen.
    if definitions::defines(text, definitions) && !to.uses_definitions {
        return Err(to.expected("one expression, or one that uses the names before it", last));
    }
    if source.tool == Some(Tool::CuteDsl) && !to.has_pointer {
        dsl::swizzles_on_bytes(&mut to)?;
    }
    strides::tuples_as_sums(&mut to)?;
    to.push(end.kind, end.span)?;
    Ok(&to.out[..to.len])
}

/// Whether it is the notation or a print, which have a `:`, or MLIR. Otherwise it is source code.
#[inline]
fn is_printed(tokens: Tokens<'_, '_>) -> bool {
    let is_mark = |token: &Token<'_>| matches!(token.kind, Symbol(':' | '!' | '#'));
    // Python has its ranges in square brackets.
    let parts = tokens.split(|token| token.kind == Symbol(']'));
    parts.flat_map(|part| part.iter().take_while(|token| token.kind != Symbol('['))).any(is_mark)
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
    /// The tool that the text looks like. That decides only what is no notation.
    likely: Option<Tool>,
    spare: &'t mut [u8],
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
    /// The width of the elements, if the latest swizzle was taken from a layout of byte addresses.
    swizzled_bits: Option<u32>,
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
            members::form,
            definitions::form,
            atoms::form,
            strides::form,
            origins::form,
            mojo::form,
            fly::form,
            cpp_print::form,
            mlir::form,
            dsl::form,
            cpp_meaning::form,
            cpp_source::form,
            python::form,
        ] {
            if let Some(rest) = dialect(self, tokens)? {
                return Ok(rest);
            }
        }
        self.copy(tokens[0])?;
        Ok(&tokens[1..])
    }

    /// Writes `token`, and an operator of the scanner's own as it is spelt.
    #[inline]
    fn copy(&mut self, token: Token<'t>) -> Result<(), Error> {
        match token.kind {
            Symbol('÷') => self.push(Symbol('/'), token.span),
            Symbol(symbol) if !symbol.is_ascii() => {
                self.push(Word(self.spelt(&[token])), token.span)
            }
            kind => self.push(kind, token.span),
        }
    }

    #[inline]
    fn spelt(&self, tokens: Tokens<'_, '_>) -> &'t str {
        let span = span_of(tokens);
        self.text.get(span.start.into()..span.end.into()).unwrap_or("")
    }

    /// Writes the tokens of a text in the notation.
    #[inline]
    fn write(&mut self, text: fmt::Arguments<'_>, span: Span) -> Result<(), Error> {
        struct Filler<'b>(&'b mut [u8], usize);
        impl fmt::Write for Filler<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                let place = self.0.get_mut(self.1..self.1 + text.len()).ok_or(fmt::Error)?;
                place.copy_from_slice(text.as_bytes());
                self.1 += text.len();
                Ok(())
            }
        }
        let mut filler = Filler(core::mem::take(&mut self.spare), 0);
        fmt::write(&mut filler, text).map_err(|_| Error::new(ErrorKind::TextTooLong))?;
        let (text, spare) = filler.0.split_at_mut(filler.1);
        let mut text = core::str::from_utf8(text).unwrap_or("");
        self.spare = spare;
        while !text.is_empty() {
            let (kind, length) = next_token(text, End);
            self.push(kind.ok_or(Error::new(ErrorKind::IntegerRange).at(span))?, span)?;
            text = text[length..].trim_start();
        }
        Ok(())
    }

    /// The tool that a name belongs to: by the module before it, by an import, or as it was named.
    #[inline]
    fn tool_of(&self, name: Token<'_>) -> Option<Tool> {
        let before = self.text.get(..name.span.start.into())?;
        let path = before.trim_end().strip_suffix('.');
        let module = path.and_then(|path| path.rsplit(|c| !matches!(c, 'a'..='z' | '_')).next());
        let imported = || before.rsplit_once("from ")?.1.split_once(" import")?.0.split('.').next();
        module.or_else(imported).and_then(Tool::of_module).or(self.source.tool)
    }

    /// The value that the tokens which were written in this range have alone.
    #[inline(never)]
    fn value(&mut self, start: usize, end: usize) -> Result<Value, Error> {
        self.steps += (end - start) / 8;
        let place = self.out.get_mut(end).ok_or(Error::new(ErrorKind::TextTooLong))?;
        let after = core::mem::replace(place, self.end);
        let mut nodes = [Expr::BLANK; 256];
        let parsed = parse(&self.out[start..=end], self.dialect, &mut nodes);
        let value = parsed.and_then(|parsed| parsed.value());
        self.out[end] = after;
        value
    }

    /// The value of `tokens`, which are not written.
    #[inline]
    fn evaluate(&mut self, tokens: Tokens<'_, 't>) -> Result<Value, Error> {
        let start = self.len + 1;
        // What is written before them must not bear on how they are read.
        self.push(Symbol('('), span_of(tokens))?;
        self.with_words(Words::Names, tokens)?;
        let value = self.value(start, self.len).map_err(|error| error.at(span_of(tokens)));
        self.len = start - 1;
        value
    }

    /// The value of `tokens`, where only an integer or a truth will do.
    #[inline]
    fn number(&mut self, tokens: Tokens<'_, 't>) -> Result<i64, Error> {
        match self.evaluate(tokens)? {
            Value::Int(value) => Ok(value),
            Value::Bool(value) => Ok(value.into()),
            _ => Err(self.expected("a constant", tokens)),
        }
    }

    /// The integer that was written from `start`.
    #[inline]
    fn constant(&mut self, start: usize) -> Option<i64> {
        match kinds(&self.out[start..self.len]) {
            [Int(value), End] => Some(value),
            _ => match self.value(start, self.len) {
                Ok(Value::Int(value)) => Some(value),
                _ => None,
            },
        }
    }

    /// Takes the parentheses off what was written from `start`, and says whether it had any.
    #[inline]
    fn unwrap(&mut self, start: usize) -> bool {
        let written = &self.out[start..self.len];
        let is_group =
            kinds(written) == [Symbol('(')] && brackets::extent(written) == Some(written.len());
        if is_group {
            self.out.copy_within(start + 1..self.len, start);
            self.len -= 2;
        }
        is_group
    }

    /// Whether the text or the caller defines `name`.
    #[inline]
    fn has_value(&self, name: &str) -> bool {
        self.definition(name).is_some() || self.dialect.value(name).is_some()
    }

    /// The same, or whether it may be a constant, as in a macro.
    #[inline]
    fn may_have_value(&self, name: &str) -> bool {
        matches!(self.dialect, Dialect::Rust) || self.has_value(name)
    }

    /// Makes what was written from `start` the operands of a call.
    #[inline]
    fn wrap(&mut self, start: usize, name: &'static str, span: Span) -> Result<(), Error> {
        self.push_all(&[Symbol(')'), Word(name), Symbol('(')], span)?;
        self.out[start..self.len].rotate_right(2);
        Ok(())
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
    fn lost_origin(&self, tokens: Tokens<'_, 't>) -> Error {
        let origin = Quote::of(self.spelt(tokens));
        Error::new(ErrorKind::TensorOrigin { origin }).at(span_of(tokens))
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
