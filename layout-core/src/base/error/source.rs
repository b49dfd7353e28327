//! Where in a text an error lies.

use core::fmt::{self, Write};
use core::ops::Range;

use super::Error;
use crate::in_place::Label;

const QUOTE_BYTES: usize = 22;

/// The characters shown on each side of the mark.
const CONTEXT: usize = 60;

/// A place in the source: bytes of a text, or numbers of the macro's tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first position.
    pub start: u16,
    /// One past the last.
    pub end: u16,
}

impl Span {
    /// No place.
    pub const NONE: Self = Self { start: u16::MAX, end: 0 };

    /// `start..end`, both within [`MAX_TEXT`](crate::limits::MAX_TEXT).
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start: start as u16, end: end as u16 }
    }

    pub(crate) const fn is_none(self) -> bool {
        self.start > self.end
    }

    /// From the first start to the last end.
    pub(crate) fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// A few characters of the user's text, kept in an error.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Quote(Label<QUOTE_BYTES>);

impl Quote {
    /// Keeps as much of `text` as fits, with control characters escaped.
    pub(crate) fn of(text: impl fmt::Display) -> Self {
        struct Filler(Label<QUOTE_BYTES>);
        impl Write for Filler {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.chars().try_for_each(|character| {
                    if character.is_control() {
                        return write!(self, "{}", character.escape_default());
                    }
                    let (start, end) =
                        (self.0.len as usize, self.0.len as usize + character.len_utf8());
                    character.encode_utf8(self.0.bytes.get_mut(start..end).ok_or(fmt::Error)?);
                    self.0.len = end as u8;
                    Ok(())
                })
            }
        }
        let mut filler = Filler(Label::new(""));
        // The only failure is a full buffer, and the start of the text is enough.
        let _ = write!(filler, "{text}");
        Self(filler.0)
    }

    /// As much of `text` as fits, for a `const fn`. Each byte of a control character becomes `?`.
    #[doc(hidden)]
    pub const fn start_of(text: &str) -> Self {
        let mut label = Label::new(text);
        each!(i in 0, label.len as usize => {
            match text.as_bytes().split_at(i).1 {
                [0xc2, 0x80..0xa0, ..] => (label.bytes[i], label.bytes[i + 1]) = (b'?', b'?'),
                [..0x20 | 0x7f, ..] => label.bytes[i] = b'?',
                _ => {}
            }
        });
        Self(label)
    }

    /// The characters.
    pub const fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl fmt::Debug for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Error {
    /// The guilty bytes of the text, if the error came from parsing one.
    pub const fn span(&self) -> Option<Range<usize>> {
        if self.span.is_none() {
            None
        } else {
            Some(self.span.start as usize..self.span.end as usize)
        }
    }

    /// Places an error that has no place yet.
    #[doc(hidden)]
    #[must_use]
    pub const fn at(mut self, span: Span) -> Self {
        if self.span.is_none() {
            self.span = span;
        }
        self
    }

    /// The message, and under it the guilty part of `source`, the text that was parsed.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let source = "(4,-8):(1,4)";
    /// let marked = source.parse::<Layout>().unwrap_err().marked(source).to_string();
    /// assert!(marked.ends_with("\n  (4,-8):(1,4)\n     ^^"));
    /// ```
    pub fn marked<'a>(&self, source: &'a str) -> impl fmt::Display + use<'a> {
        Self::mark(*self, self.span(), source)
    }

    /// [`marked`](Self::marked) for any `message` about this `span` of `source`.
    #[doc(hidden)]
    pub fn mark(
        message: impl fmt::Display,
        span: Option<Range<usize>>,
        source: &str,
    ) -> impl fmt::Display {
        Marked(message, span, source)
    }
}

struct Marked<'a, M>(M, Option<Range<usize>>, &'a str);

impl<M: fmt::Display> fmt::Display for Marked<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(message, span, source) = self;
        write!(f, "{message}")?;
        let parts = span.as_ref().and_then(|span| {
            Some((source.get(..span.start)?, source.get(span.clone())?, source.get(span.end..)?))
        });
        let Some((before, guilty, after)) = parts else { return Ok(()) };
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        f.write_str(if skipped > 0 { "\n  ..." } else { "\n  " })?;
        let indent =
            write_visible(f, before.chars().skip(skipped))? + if skipped > 0 { 3 } else { 0 };
        let width = write_visible(f, guilty.chars().take(4 * CONTEXT))?;
        let mut rest = guilty.chars().skip(4 * CONTEXT).chain(after.trim_end().chars());
        write_visible(f, rest.by_ref().take(CONTEXT))?;
        f.write_str(if rest.next().is_some() { "..." } else { "" })?;
        write!(f, "\n  {:indent$}{:^<width$}", "", "^")
    }
}

/// Marks that editors and web pages leave in text, which mean nothing.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Writes the characters on one line, and counts them.
fn write_visible(
    f: &mut fmt::Formatter<'_>,
    text: impl Iterator<Item = char>,
) -> Result<usize, fmt::Error> {
    let mut visible = text.filter(|&character| !is_invisible(character));
    visible.try_fold(0, |count, character| {
        f.write_char(if character.is_control() { ' ' } else { character }).map(|()| count + 1)
    })
}
