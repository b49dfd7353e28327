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
mod output;
mod python;
mod scan;
mod search;
mod statements;
mod strides;
mod surroundings;
mod tensors;
mod tools;

use brackets::Call;
use search::{has, pair};
pub use statements::{Statement, statements};
pub use tools::Tool;

use super::TokenKind::{End, Symbol, Word};
use super::{Dialect, Source, Span, Token, TokenKind};
use crate::limits::{MAX_NESTING, MAX_TOKENS};
use crate::{Error, ErrorKind, Quote};

type Tokens<'a, 't> = &'a [Token<'t>];

/// The tokens after a form that was rewritten, or none if no form of the dialect starts there.
type Rewritten<'a, 't> = Result<Option<Tokens<'a, 't>>, Error>;

/// Whether the grammar takes `tokens`, but they can only be a tool's print.
#[inline]
pub(super) fn is_printed_form(tokens: Tokens<'_, '_>) -> bool {
    origins::has_origin(tokens) || has(tokens, Symbol('@')) && strides::tuple(tokens).is_some()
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
    let imports = pair(
        &buffer[..count],
        |pair| matches!(pair, [Word("from"), Word(name)] if Tool::of_module(name).is_some()),
    );
    let imported = if let Some(at) = imports
        && let Word(name) = buffer[at + 1].kind
    {
        name
    } else {
        ""
    };
    let (tokens, module) = surroundings::strip(text, &mut buffer[..count])?;
    let [definitions, last] = definitions::split(text, tokens)?;
    // A program has no labels. In other text, what stands before a `=` may be any label.
    let is_program = definitions::defines(text, definitions);
    let declared = definitions::declared(text, last)
        .filter(|_| is_program || brackets::find(last, Symbol('=')).is_none());
    let value = declared.map_or(last, |declared| declared.1);
    let value = &value[usize::from(kinds(value) == [Word("return")])..];
    let tokens =
        surroundings::without_ending(if is_program { value } else { labels::without_label(value) });
    let is_python = |tokens| match source.tool {
        None | Some(Tool::Cute) => {
            pair(tokens, |pair| matches!(pair, [Word("Layout"), Symbol('(' | '.')])).is_some()
        }
        _ => pair(tokens, |pair| {
            matches!(pair, [Word(name), Symbol('(')] if name != "o")
                || pair == [Word("Layout"), Symbol('.')]
        })
        .is_some(),
    };
    let mut to = Rewriter {
        text,
        source,
        dialect,
        likely: source.tool.or(module).or_else(|| Tool::of_words(text)),
        imported,
        spare,
        out,
        len: 0,
        end,
        definitions,
        uses_definitions: false,
        is_python: module.is_some() || is_python(definitions) || is_python(tokens),
        is_printed: is_printed(tokens),
        lacks_semicolons: is_program && !search::contains(text, &[";", "#define"]),
        has_pointer: false,
        swizzled_bits: None,
        sum_end: 0,
        depth: 0,
        is_too_deep: false,
        steps: 0,
        words: if source.tool.is_some() { Words::Printed } else { Words::Names },
    };
    let read = if mlir::is_operation(tokens) {
        mlir::operation(&mut to, tokens)
    } else {
        to.sequence(tokens)
    };
    if to.is_too_deep { Err(Error::new(ErrorKind::TextTooDeep)) } else { read }
        .map_err(|error| error.at(span_of(tokens)))?;
    // Two lines of a log are two results, and neither is chosen.
    if is_program && !to.uses_definitions {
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
    // Python has its ranges in square brackets.
    let mut is_inside = false;
    for token in tokens {
        match token.kind {
            Symbol(bracket @ ('[' | ']')) => is_inside = bracket == '[',
            Symbol(':' | '!' | '#') if !is_inside => return true,
            _ => {}
        }
    }
    false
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
    /// The module of `from module import`, whose names need no prefix.
    imported: &'t str,
    spare: &'t mut [u8],
    out: &'o mut [Token<'t>],
    len: usize,
    end: Token<'t>,
    /// The statements before the one that is being rewritten.
    definitions: Tokens<'o, 't>,
    uses_definitions: bool,
    is_python: bool,
    is_printed: bool,
    /// Whether only line breaks end its statements, so that it is no C++.
    lacks_semicolons: bool,
    /// Whether a tensor's pointer was read, which says itself if it swizzles.
    has_pointer: bool,
    /// The width of the elements, if the latest swizzle was taken from a layout of byte addresses.
    swizzled_bits: Option<u32>,
    /// Where the latest sum ends that could not be worked out, or 0.
    sum_end: usize,
    /// The levels of nesting. One that takes much of a debug build's stack counts twice.
    depth: usize,
    /// Whether a value was wanted where too little stack is left to work it out.
    is_too_deep: bool,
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

    #[inline]
    fn spelt(&self, tokens: Tokens<'_, '_>) -> &'t str {
        let span = span_of(tokens);
        self.text.get(span.start.into()..span.end.into()).unwrap_or("")
    }

    /// The tool that a name belongs to: by the module before it, by an import, or as it was named.
    #[inline]
    fn tool_of(&self, name: Token<'_>) -> Option<Tool> {
        let before = self.text.get(..name.span.start.into())?;
        let module = match before.trim_end().strip_suffix('.') {
            Some(path) => &path[path.trim_end_matches(|c| matches!(c, 'a'..='z' | '_')).len()..],
            None => self.imported,
        };
        Tool::of_module(module).or(self.source.tool)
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

    /// A sequence in which lone words have this meaning.
    #[inline]
    fn with_words(&mut self, words: Words, tokens: Tokens<'_, 't>) -> Result<(), Error> {
        let outer = core::mem::replace(&mut self.words, words);
        self.sequence(tokens)?;
        self.words = outer;
        Ok(())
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
    let (mut kinds, mut at) = ([End; N], 0);
    while at < N && at < tokens.len() {
        (kinds[at], at) = (tokens[at].kind, at + 1);
    }
    kinds
}

#[inline]
fn span_of(tokens: Tokens<'_, '_>) -> Span {
    tokens.iter().fold(Span::NONE, |span, token| span.to(token.span))
}
