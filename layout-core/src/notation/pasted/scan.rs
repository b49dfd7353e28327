//! From source code and logs to tokens, without comments and colour codes.

use super::search::{
    self, after, any, contains, is_blank, is_break, is_digit, skip, split, starts,
};
use super::{Tool, syntax_error};
use crate::base::error::is_invisible;
use crate::notation::TokenKind::{self, End, Int, Symbol, Word};
use crate::notation::lexer::next_token;
use crate::notation::{Span, Token};
use crate::{Error, ErrorKind};

/// How a terminal's control sequence starts, also once a file or a web page has mangled it.
const ESCAPES: [&str; 8] = ["\x1b", "\\033", "\\x1b", "\\e", "\\u001b", "^[", "␛", "\u{fffd}"];

/// Fills `buffer`, and gives the number of tokens and why they stop early, if they do.
#[inline]
pub(super) fn scan<'t>(
    text: &'t str,
    tool: Option<Tool>,
    buffer: &mut [Token<'t>],
) -> (usize, Option<Error>) {
    let mut scanner = Scanner::new(text, tool);
    let code = scanner.run(0, buffer);
    // A print is often kept in a comment: alone, or after the code that printed it.
    let prints = matches!(buffer[0].kind, Word("print" | "printf" | "cute"))
        && !any(&buffer[..code.0], |kind| {
            matches!(kind, Int(_)) || matches!(kind, Word(word) if word.starts_with("make_"))
        });
    match scanner.comment {
        Some(start) if code == (0, None) || prints => {
            scanner.opens_comments = true;
            scanner.run(start, buffer)
        }
        _ => code,
    }
}

pub(super) struct Scanner<'t> {
    text: &'t str,
    is_cpp: bool,
    is_python: bool,
    /// Whether names may have been defined before the text, as in a script.
    pub(super) has_names: bool,
    /// Where the first comment starts.
    comment: Option<usize>,
    /// Whether a comment that starts a line is read.
    opens_comments: bool,
    output: Output,
    /// The `?` of C++ whose `:` is still to come.
    conditions: usize,
}

/// Where the scanner is in a statement that prints, of which only the values are read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    None,
    Call,
    Stream,
    /// In the braces of an f-string that has this quote.
    Field(char),
    /// Just after those.
    Format(char),
}

impl<'t> Scanner<'t> {
    #[inline]
    pub(super) fn new(text: &'t str, tool: Option<Tool>) -> Self {
        // Python has `{}` only in its strings, where no word or `>` comes before.
        let mut rest = text;
        let mut is_cpp = tool == Some(Tool::Cute) || contains(text, &["::", "Shape<", "(_"]);
        while let Some((before, after)) = rest.split_once("{}") {
            is_cpp |=
                matches!(before.chars().next_back(), Some(last) if is_in_name(last) || last == '>');
            rest = after;
        }
        let is_python = !matches!(tool, None | Some(Tool::Cute))
            || contains(text, &["cute.", "fx.", "Layout(", "Layout."]);
        Self {
            text,
            is_cpp,
            is_python,
            has_names: false,
            comment: None,
            opens_comments: false,
            output: Output::None,
            conditions: 0,
        }
    }

    #[inline]
    pub(super) fn run(&mut self, from: usize, buffer: &mut [Token<'t>]) -> (usize, Option<Error>) {
        let (mut rest, mut previous, mut count) = (&self.text[from..], End, 0);
        let is_mark = |c| matches!(c, '/' | '*' | '#');
        self.output = Output::None;
        loop {
            if let Output::Format(quote) = self.output {
                rest = self.after_string(rest, quote, true).unwrap_or(rest);
            }
            rest = skip(rest, |c| c.is_whitespace() || is_invisible(c));
            let start = self.text.len() - rest.len();
            let before = self.text[from..start].trim_end();
            let gap = &self.text[from + before.len()..start];
            let starts_line = before.is_empty() || !skip(gap, |c| !is_break(c)).is_empty();
            let after = match self.after_comment(rest, previous) {
                _ if rest.is_empty() => return (count, None),
                Some(after)
                    if self.may_divide(
                        &self.text[..from + before.len()],
                        &rest[..rest.len() - after.len()],
                        previous,
                    ) =>
                {
                    let expected = "`#` for a comment or `/` for a division, as this may be either";
                    let found = Token { kind: Word("//"), span: Span::new(start, start + 2) };
                    return (count, Some(syntax_error(expected, found)));
                }
                _ if self.opens_comments
                    && (starts_line && starts(rest, is_mark) || rest.starts_with("*/")) =>
                {
                    Some(skip(rest, is_mark))
                }
                Some(after) => {
                    self.comment.get_or_insert(start);
                    Some(after)
                }
                None => after_escape(rest, before).or_else(|| self.after_output(rest, starts_line)),
            };
            if let Some(after) = after {
                rest = after;
                continue;
            }
            let (kind, length) = match self.punctuation(rest, previous, starts_line) {
                Some(symbol) => (Some(Symbol(symbol)), 1),
                None => token(rest, previous, !gap.is_empty()),
            };
            let span = Span::new(start, start + length);
            match (kind, buffer.get_mut(count)) {
                (Some(kind), Some(place)) => (*place, previous) = (Token { kind, span }, kind),
                (None, _) => return (count, Some(Error::new(ErrorKind::IntegerRange).at(span))),
                _ => return (count, Some(Error::new(ErrorKind::TextTooLong))),
            }
            (rest, count) = (&rest[length..], count + 1);
        }
    }

    /// The text after Python's prompt, or after a part of an output statement that is no value.
    #[inline]
    fn after_output(&mut self, text: &'t str, starts_line: bool) -> Option<&'t str> {
        if let Some(rest) = after(text, &["std::cout", "cout"])
            && rest.trim_start().starts_with("<<")
        {
            self.output = Output::Stream;
            return Some(rest);
        }
        let unmarked = text.strip_prefix('f').unwrap_or(text);
        match (self.output, unmarked.chars().next()?) {
            (Output::Call | Output::Stream, quote @ ('"' | '\'')) => {
                self.after_string(&unmarked[1..], quote, unmarked.len() < text.len())
            }
            (Output::Stream, _) => after(text, &["<<", "std::endl", "endl"]),
            _ if !starts_line || !self.text.trim_start().starts_with(">>> ") => None,
            _ if text.starts_with(">>> ") && !starts(&text[4..], char::is_alphabetic) => None,
            _ => after(text, &[">>> ", "... "]),
        }
    }

    /// The text after the rest of a string and its comma, or in the next field of an f-string.
    #[inline]
    fn after_string(&mut self, text: &'t str, quote: char, has_fields: bool) -> Option<&'t str> {
        let mut end = text.find(quote);
        if has_fields {
            let field = text[..end.unwrap_or(0)].find('{');
            let is_field = field.is_some();
            end = field.or(end);
            self.output = if is_field { Output::Field(quote) } else { Output::Call };
        }
        let rest = &text[end? + 1..];
        rest.trim_start().strip_prefix(',').or(rest.strip_prefix(".format")).or(Some(rest))
    }

    /// The symbol for a first character that means something else here: the brace of a block is a
    /// `;`, and `¦` is the colon of a conditional.
    #[inline]
    fn punctuation(
        &mut self,
        text: &str,
        previous: TokenKind<'_>,
        starts_line: bool,
    ) -> Option<char> {
        let (first, after) = (text.chars().next()?, text.get(1..)?);
        let is_spaced = starts(after, char::is_whitespace);
        let line = skip(after, is_blank);
        match (first, previous, self.output) {
            ('(', Word("print" | "printf"), Output::None) => self.output = Output::Call,
            (';' | '!', ..) | ('=', Word(_), Output::Call)
                if !starts(line, |c| matches!(c, '"' | '\'')) =>
            {
                self.output = Output::None
            }
            ('}', _, Output::Field(quote)) => {
                self.output = Output::Format(quote);
                return Some(',');
            }
            ('{', Symbol(')'), _) if is_spaced => return Some(';'),
            ('{', ..) if starts(line, is_break) || line.starts_with("//") => {
                return Some(';');
            }
            ('}', ..) if starts_line || previous == Symbol(';') => return Some(';'),
            ('?', Int(_) | Word(_) | Symbol(')' | '>'), _)
                if is_spaced && previous != Word("o") && after.contains(" : ") =>
            {
                self.conditions += 1;
                return Some('?');
            }
            (':', ..) if is_spaced && self.conditions > 0 => {
                self.conditions -= 1;
                return Some('¦');
            }
            _ => {}
        }
        None
    }

    /// Whether what would be a `comment` reads as well as Python's division, in text that does not
    /// show its language.
    #[inline]
    fn may_divide(&self, before: &str, comment: &str, previous: TokenKind<'_>) -> bool {
        let Some(divisor) = comment.strip_prefix("//").filter(|_| ends_operand(previous)) else {
            return false;
        };
        let (name, beyond) = split(skip(divisor, |c| matches!(c, ' ' | '(')), is_in_name);
        let (earlier, line) = before.rsplit_once(['\n', ';']).unwrap_or(("", before));
        let is_layout = line.rsplit_once('=').map_or(line, |(_, value)| value).contains(':');
        let is_prose = name.is_empty() || starts(skip(beyond, is_blank), is_in_name);
        let is_in_line = self.text[before.len()..].trim_start_matches(is_blank).starts_with("//");
        self.is_cpp == self.is_python
            && is_in_line
            && !is_layout
            && !is_prose
            && (self.has_names
                || matches!(previous, Word(_))
                || self.is_cpp && !earlier.is_empty()
                || earlier.split(|c| !is_in_name(c)).any(|word| word == name))
    }

    /// The text after the comment that `text` starts with.
    #[inline]
    fn after_comment(&self, text: &'t str, previous: TokenKind<'_>) -> Option<&'t str> {
        if let Some(doc) = text.strip_prefix("\"\"\"")
            && previous == Symbol(':')
        {
            return Some(doc.split_once("\"\"\"")?.1);
        }
        if let Some(block) = text.strip_prefix("/*") {
            return Some(block.split_once("*/")?.1);
        }
        let is_comment = if let Some(after) = text.strip_prefix("//") {
            let (digits, beyond) = split(skip(after, is_blank), is_digit);
            let is_number =
                !digits.is_empty() && !starts(skip(beyond, is_blank), char::is_alphabetic);
            self.is_cpp || !ends_operand(previous) || !(self.is_python || is_number)
        } else {
            // An attribute of MLIR, a number in a label, or a macro's definition is none.
            text.starts_with('#')
                && !starts(&text[1..], is_digit)
                && after(&text[1..], &["cute", "fly", "loc", "define "]).is_none()
        };
        if is_comment { Some(skip(text, |c| !is_break(c))) } else { None }
    }
}

#[inline]
fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[inline]
fn ends_operand(kind: TokenKind<'_>) -> bool {
    matches!(kind, Int(_) | Word(_) | Symbol(')' | ']' | '}'))
}

/// The text after a colour code, an escaped line break or the apostrophe of a word.
#[inline]
fn after_escape<'t>(text: &'t str, before: &str) -> Option<&'t str> {
    let marked = after(text, &ESCAPES);
    if let Some(code) = marked.unwrap_or(text).strip_prefix('[') {
        let (numbers, letter) = split(code, |c| is_digit(c) || c == ';');
        let is_colour = !numbers.is_empty()
            && letter.starts_with('m')
            && after(letter, &["ms", "m]"]).is_none();
        let is_code = is_colour || marked.is_some() && starts(letter, |c| c.is_ascii_alphabetic());
        return if is_code { Some(&letter[1..]) } else { None };
    }
    let is_apostrophe = matches!(before.chars().next_back(), Some(last) if last.is_alphabetic());
    after(text, &["\\n", "\\t", "\\\n", "\\\r"]).or(if is_apostrophe {
        text.strip_prefix("'s ")
    } else {
        None
    })
}

/// The lexer's token, but with one symbol for an operator or an arrow of two characters.
#[inline]
fn token<'t>(
    text: &'t str,
    previous: TokenKind<'_>,
    is_spaced: bool,
) -> (Option<TokenKind<'t>>, usize) {
    let after = text.get(2..).unwrap_or("").trim_start();
    let shifts = ends_operand(previous) && starts(after, is_digit);
    let compares = ends_operand(previous) && !after.starts_with('=');
    // Only before a conditional are `<` and `>` no brackets.
    let (operand, beyond) = split(after, is_in_name);
    let decides = is_spaced
        && compares
        && !operand.is_empty()
        && search::after(skip(beyond, |c| matches!(c, ' ' | ')')), &["? ", "else "]).is_some();
    let symbol = match text.as_bytes() {
        [b'0', b'b', b'0' | b'1', ..] => {
            let digits = split(&text[2..], |c| matches!(c, '0' | '1')).0;
            return (i64::from_str_radix(digits, 2).ok().map(Int), digits.len() + 2);
        }
        [b'-' | b'=', b'>', ..] => '→',
        [b'=', b'=', ..] if compares => '≡',
        [b'!', b'=', ..] if compares => '≠',
        [b'<', b'=', ..] if compares && is_spaced => '≤',
        [b'>', b'=', ..] if compares && is_spaced => '≥',
        [b'<', b' ', ..] if decides => '≺',
        [b'>', b' ', ..] if decides => '≻',
        [b'/', b'/', ..] => '÷',
        [b'*', b'*', ..] if ends_operand(previous) => '↑',
        [b'<', b'<', ..] if shifts || matches!(previous, Int(_)) => '«',
        [b'>', b'>', ..] if shifts => '»',
        // In a label, `o` may start a word anywhere.
        [b'o', b'a'..=b'z', ..] if !text.starts_with("osmem") => return next_token(text, End),
        _ => return next_token(text, previous),
    };
    (Some(Symbol(symbol)), 2)
}
