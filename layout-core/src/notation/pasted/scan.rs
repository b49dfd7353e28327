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
}

impl<'t> Scanner<'t> {
    #[inline]
    pub(super) fn new(text: &'t str, tool: Option<Tool>) -> Self {
        let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
        let is_cpp = tool == Some(Tool::Cute) || has(&["::", "{}", "Shape<", "(_"]);
        let is_python = tool.is_some() || has(&["cute.", "fx.", "Layout(", "Layout."]);
        Self { text, is_cpp, is_python, comment: None, opens_comments: false }
    }

    #[inline]
    pub(super) fn run(&mut self, from: usize, buffer: &mut [Token<'t>]) -> (usize, Option<Error>) {
        let (mut rest, mut previous, mut count) = (&self.text[from..], End, 0);
        loop {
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
                None => after_escape(rest, before),
            };
            if let Some(after) = after {
                rest = after;
                continue;
            }
            let (kind, length) = token(rest, previous);
            let span = Span::new(start, start + length);
            match (kind, buffer.get_mut(count)) {
                (Some(kind), Some(place)) => (*place, previous) = (Token { kind, span }, kind),
                (None, _) => return (count, Some(Error::new(ErrorKind::IntegerRange).at(span))),
                _ => return (count, Some(Error::new(ErrorKind::TextTooLong))),
            }
            (rest, count) = (&rest[length..], count + 1);
        }
    }

    /// The text after the comment that `text` starts with.
    #[inline]
    fn after_comment(&self, text: &'t str, previous: TokenKind<'_>) -> Option<&'t str> {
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
            // An attribute of MLIR, or a number in a label, is none.
            text.strip_prefix('#').is_some_and(|after| {
                !after.starts_with(|c: char| c.is_ascii_digit())
                    && !["cute", "fly"].iter().any(|dialect| after.starts_with(dialect))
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
fn token<'t>(text: &'t str, previous: TokenKind<'_>) -> (Option<TokenKind<'t>>, usize) {
    let after = text.get(2..).unwrap_or("").trim_start();
    let shifts = ends_operand(previous) && after.starts_with(|c: char| c.is_ascii_digit());
    let symbol = match text.as_bytes() {
        [b'-' | b'=', b'>', ..] => '→',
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
