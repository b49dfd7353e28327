//! From source code and logs to tokens, without comments and colour codes.

use super::Tool;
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
        && buffer[..code.0].iter().all(|token| match token.kind {
            Word(word) => !word.starts_with("make_"),
            kind => !matches!(kind, Int(_)),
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
        let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
        let is_cpp = tool == Some(Tool::Cute) || has(&["::", "{}", "Shape<", "(_"]);
        let is_python = tool.is_some() || has(&["cute.", "fx.", "Layout(", "Layout."]);
        Self {
            text,
            is_cpp,
            is_python,
            comment: None,
            opens_comments: false,
            output: Output::None,
            conditions: 0,
        }
    }

    #[inline]
    pub(super) fn run(&mut self, from: usize, buffer: &mut [Token<'t>]) -> (usize, Option<Error>) {
        let (mut rest, mut previous, mut count) = (&self.text[from..], End, 0);
        self.output = Output::None;
        loop {
            if let Output::Format(quote) = self.output {
                rest = self.after_string(rest, quote, true).unwrap_or(rest);
            }
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
            let start = self.text.len() - rest.len();
            let before = self.text[from..start].trim_end_matches([' ', '\t']);
            let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
            let after = match self.after_comment(rest, previous) {
                _ if rest.is_empty() => return (count, None),
                _ if self.opens_comments
                    && (starts_line && rest.starts_with(['/', '*', '#'])
                        || rest.starts_with("*/")) =>
                {
                    Some(rest.trim_start_matches(['/', '*', '#']))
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
                None => token(rest, previous, before.len() < start - from),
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
        let after = |marks: &[&str]| marks.iter().find_map(|mark| text.strip_prefix(mark));
        if let Some(rest) =
            after(&["std::cout", "cout"]).filter(|rest| rest.trim_start().starts_with("<<"))
        {
            self.output = Output::Stream;
            return Some(rest);
        }
        let unmarked = text.strip_prefix('f').unwrap_or(text);
        match (self.output, unmarked.chars().next()?) {
            (Output::Call | Output::Stream, quote @ ('"' | '\'')) => {
                self.after_string(&unmarked[1..], quote, unmarked.len() < text.len())
            }
            (Output::Stream, _) => after(&["<<", "std::endl", "endl"]),
            _ if !starts_line || !self.text.trim_start().starts_with(">>> ") => None,
            _ => after(&[">>> "])
                .filter(|code| code.starts_with(char::is_alphabetic))
                .or(after(&["... "])),
        }
    }

    /// The text after the rest of a string and its comma, or in the next field of an f-string.
    #[inline]
    fn after_string(&mut self, text: &'t str, quote: char, has_fields: bool) -> Option<&'t str> {
        let end = text.find([quote, if has_fields { '{' } else { quote }]);
        if has_fields {
            let is_field = end.is_some_and(|end| text[end..].starts_with('{'));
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
        let is_spaced = after.starts_with(char::is_whitespace);
        let line = after.trim_start_matches([' ', '\t']);
        match (first, previous, self.output) {
            ('(', Word("print" | "printf"), Output::None) => self.output = Output::Call,
            (';' | '!', ..) | ('=', Word(_), Output::Call) if !line.starts_with(['"', '\'']) => {
                self.output = Output::None
            }
            ('}', _, Output::Field(quote)) => {
                self.output = Output::Format(quote);
                return Some(',');
            }
            ('{', Symbol(')'), _) if is_spaced => return Some(';'),
            ('{', ..) if line.starts_with(['\n', '\r']) || line.starts_with("//") => {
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

    /// The text after the comment that `text` starts with.
    #[inline]
    fn after_comment(&self, text: &'t str, previous: TokenKind<'_>) -> Option<&'t str> {
        if let Some(doc) = text.strip_prefix("\"\"\"").filter(|_| previous == Symbol(':')) {
            return doc.split_once("\"\"\"").map(|(_, after)| after);
        }
        if let Some(block) = text.strip_prefix("/*") {
            return block.split_once("*/").map(|(_, after)| after);
        }
        let is_comment = if let Some(after) = text.strip_prefix("//") {
            let digits = after.trim_start_matches(' ');
            let beyond = digits.trim_start_matches(|c: char| c.is_ascii_digit());
            let is_number = beyond.len() < digits.len()
                && !beyond.trim_start_matches(' ').starts_with(char::is_alphabetic);
            self.is_cpp || !ends_operand(previous) || !(self.is_python || is_number)
        } else {
            // An attribute of MLIR, a number in a label, or a directive that bears on values is none.
            text.strip_prefix('#').is_some_and(|after| {
                !after.starts_with(|c: char| c.is_ascii_digit())
                    && !["cute", "fly", "loc", "define ", "else\n"]
                        .iter()
                        .any(|word| after.starts_with(word))
            })
        };
        is_comment.then(|| text.trim_start_matches(|c| !matches!(c, '\n' | '\r')))
    }
}

#[inline]
fn ends_operand(kind: TokenKind<'_>) -> bool {
    matches!(kind, Int(_) | Word(_) | Symbol(')' | ']' | '}'))
}

/// The text after a colour code, an escaped line break or the apostrophe of a word.
#[inline]
fn after_escape<'t>(text: &'t str, before: &str) -> Option<&'t str> {
    let marked = ESCAPES.iter().find_map(|escape| text.strip_prefix(escape));
    if let Some(code) = marked.unwrap_or(text).strip_prefix('[') {
        let letter = code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        let is_colour = letter.len() < code.len() && letter.starts_with('m');
        return letter
            .strip_prefix(|c: char| c.is_ascii_alphabetic())
            .filter(|after| marked.is_some() || is_colour && !after.starts_with(['s', ']']));
    }
    let is_apostrophe = before.ends_with(char::is_alphabetic) && text.starts_with("'s ");
    match text.strip_prefix('\\') {
        Some(after) => after.strip_prefix(['n', 't', '\n', '\r']),
        None => is_apostrophe.then(|| &text[2..]),
    }
}

/// The lexer's token, but with one symbol for an operator or an arrow of two characters.
#[inline]
fn token<'t>(
    text: &'t str,
    previous: TokenKind<'_>,
    is_spaced: bool,
) -> (Option<TokenKind<'t>>, usize) {
    let after = text.get(2..).unwrap_or("").trim_start();
    let shifts = ends_operand(previous) && after.starts_with(|c: char| c.is_ascii_digit());
    let compares = ends_operand(previous) && !after.starts_with('=');
    // Only before a conditional are `<` and `>` no brackets.
    let beyond = after.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let decides = is_spaced
        && compares
        && beyond.len() < after.len()
        && ["? ", "else "]
            .iter()
            .any(|mark| beyond.trim_start_matches([' ', ')']).starts_with(mark));
    let symbol = match text.as_bytes() {
        [b'0', b'b', b'0' | b'1', ..] => {
            let end = text[2..].find(|c| !matches!(c, '0' | '1')).map_or(text.len(), |end| end + 2);
            return (i64::from_str_radix(&text[2..end], 2).ok().map(Int), end);
        }
        // A web page's escapes.
        [b'&', name @ (b'l' | b'g'), b't', b';', ..] => {
            return (Some(Symbol(if *name == b'l' { '<' } else { '>' })), 4);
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
