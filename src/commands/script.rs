//! `layout run`: a script of names and expressions.

use core::iter::Peekable;
use core::ops::Range;
use core::str::SplitInclusive;
use std::collections::VecDeque;
use std::prelude::rust_2024::*;
use std::{fmt, vec};

use layout_core::notation::{Span, Statement, Token, statements};

use super::warnings;
use crate::atoms::Names;
use crate::limits::MAX_TOKENS;
use crate::{Error, Value};

/// Evaluates a script one statement at a time, and adds what it defines to `names`.
///
/// Each line is `NAME = EXPR`, an expression or a comment. A statement goes on over the next lines
/// while a bracket is open, or if an operator stands at the break. The first error is the last item.
///
/// ```
/// use layout_dsl::{atoms::Names, commands::script};
///
/// let mut names = Names::default();
/// let text = "tile = (8,6):(6,1)  # row-major\nsize(tile)\n";
/// let steps = script(&mut names, text).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((steps[1].line, steps[1].value.to_string()), (2, "48".into()));
/// assert_eq!(names.evaluate("tile(2,3)"), Ok(layout_dsl::Value::Int(15)));
/// # Ok::<(), layout_dsl::commands::ScriptError>(())
/// ```
pub fn script<'a>(
    names: &'a mut Names,
    text: &'a str,
) -> impl Iterator<Item = Result<Step, ScriptError>> + use<'a> {
    let mut reader = Some(Reader::new(text));
    core::iter::from_fn(move || {
        let step = reader.as_mut()?.step(names).transpose()?;
        reader.take_if(|_| step.is_err());
        Some(step)
    })
}

/// Whether the last statement of a [`script`] needs another line.
pub fn is_unfinished(names: &Names, text: &str) -> bool {
    let mut reader = Reader::new(text);
    while reader.lines.peek().is_some() {
        if let Err(stop) = reader.read(names) {
            return matches!(stop, Stop::Unfinished(_));
        }
    }
    false
}

/// One statement of a [`script`], evaluated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The line on which its expression starts, from 1.
    pub line: usize,
    /// The name that it defines. The program prints the value of a statement without one.
    pub name: Option<String>,
    /// The value of its expression.
    pub value: Value,
    /// The [`warnings`] for its expression.
    pub warnings: Vec<String>,
}

/// The mistake at which a [`script`] stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptError {
    /// The guilty line, from 1.
    pub line: usize,
    /// The cause, and under it that line with the guilty part marked.
    pub message: String,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl core::error::Error for ScriptError {}

enum Stop {
    Unfinished(Error),
    Refused(Error),
}

struct Reader<'a> {
    lines: Peekable<SplitInclusive<'a, [char; 2]>>,
    /// The lines that were read together last, each ended by `\n`, and how many came before them.
    text: String,
    before: usize,
    /// Their statements that are still to be evaluated.
    waiting: VecDeque<Statement>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        let lines = text.split_inclusive(['\n', '\r']).peekable();
        Self { lines, text: String::new(), before: 0, waiting: VecDeque::new() }
    }

    /// Adds the next line to `text`, and says whether it has more than a comment.
    fn take_line(&mut self) -> bool {
        let line = self.lines.next().unwrap_or_default();
        self.lines.next_if(|&next| line.ends_with('\r') && next == "\n");
        let has_content = !content(line).is_empty();
        self.text += if has_content { line.trim_end() } else { "" };
        self.text.push('\n');
        has_content
    }

    /// Reads lines up to one that ends a statement.
    fn read(&mut self, names: &Names) -> Result<(), Stop> {
        (self.before, self.text) = (self.line_at(self.text.len()) - 1, String::new());
        if !self.take_line() {
            return Ok(());
        }
        loop {
            while self.lines.peek().is_some_and(|line| content(line).is_empty()) {
                self.take_line();
            }
            let (text, waiting) = (self.text.trim_end(), &mut self.waiting);
            let mut buffer = vec![Token::BLANK; MAX_TOKENS.min(text.len() + 1)];
            waiting.clear();
            let missing =
                statements(text, names.tool(), &mut buffer, &mut |one| waiting.push_back(one));
            match (missing.map_err(Stop::Refused)?, self.lines.peek()) {
                (Some(missing), None) => return Err(Stop::Unfinished(missing)),
                (None, next) if !next.is_some_and(|line| continues(line)) => return Ok(()),
                _ => self.take_line(),
            };
        }
    }

    fn step(&mut self, names: &mut Names) -> Result<Option<Step>, ScriptError> {
        while self.waiting.is_empty() && self.lines.peek().is_some() {
            if let Err(Stop::Unfinished(error) | Stop::Refused(error)) = self.read(names) {
                return Err(self.blame(error, error.span()));
            }
        }
        let Some(Statement { name, value }) = self.waiting.pop_front() else { return Ok(None) };
        let (start, text) = (usize::from(value.start), &self.text[range(value)]);
        // The reader would take a name that it does not know as one for a label, and drop it.
        let written = name.map(range).or_else(|| Some(start..start + odd_name(text)?.len()));
        if let Some(place) = written.filter(|place| !is_name(&self.text[place.clone()])) {
            let rule = "a name is ASCII letters, digits and `_`, does not start with a number, and is not `o` or `_`";
            return Err(self.blame(rule, Some(place)));
        }
        let warnings = warnings::<Value>(names, text);
        let value = names.evaluate::<Value>(text).map_err(|error| {
            let guilty = error.span().unwrap_or(0..text.len());
            self.blame(error, Some(start + guilty.start..start + guilty.end))
        })?;
        let name = name.map(|name| self.text[range(name)].to_owned());
        name.iter().for_each(|name| names.define(name, value));
        Ok(Some(Step { line: self.line_at(start), name, value, warnings }))
    }

    fn line_at(&self, byte: usize) -> usize {
        1 + self.before + self.text[..byte].matches('\n').count()
    }

    /// The error for these bytes of `text`, which shows the line on which they start.
    fn blame(&self, cause: impl fmt::Display, guilty: Option<Range<usize>>) -> ScriptError {
        let at = guilty.as_ref().map_or(0, |guilty| guilty.start);
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        let within = guilty.map(|guilty| at - start..line.len().min(guilty.end - start));
        ScriptError {
            line: self.line_at(at),
            message: Error::mark(cause, within, line).to_string(),
        }
    }
}

fn range(span: Span) -> Range<usize> {
    span.start.into()..span.end.into()
}

/// The line from its first visible character, unless that starts a comment.
fn content(line: &str) -> &str {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || layout_core::is_invisible(c));
    if line.starts_with('#') || line.starts_with("//") { "" } else { line }
}

/// Whether it starts with an operator that needs the line before it.
fn continues(line: &str) -> bool {
    match content(line).strip_prefix('o') {
        Some(rest) => !rest.starts_with(super::is_in_word) && !rest.trim_start().starts_with('='),
        None => content(line).starts_with(['∘', ':', '.', '=', '+', '*']),
    }
}

/// What stands before a `=`, if that was meant as a name.
fn odd_name(expression: &str) -> Option<&str> {
    let name = expression.split_once('=')?.0.trim_end();
    Some(name).filter(|name| !name.is_empty() && !name.contains(['(', '<', '[', ':']))
}

fn is_name(word: &str) -> bool {
    let digits = word.strip_prefix('_').unwrap_or(word);
    word != "o"
        && digits.starts_with(|c: char| !c.is_ascii_digit())
        && word.chars().all(super::is_in_word)
}
