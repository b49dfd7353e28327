//! Why an operation was refused.

mod excerpt;
mod kind;
mod source;
mod wording;

use core::fmt;

use excerpt::Excerpt;
pub use kind::ErrorKind;
pub use source::{Quote, Span, is_invisible};

use crate::text::Text;

/// Refused text, or a refused operation: which one, on which operands, and the numbers that clash.
///
/// It is plain data, so a `const fn` can return it, and its text is the same in a compile error,
/// at run time and from `layout eval`. Operands of over about 110 characters in all are cut short.
///
/// ```
/// # use layout_core::{ErrorKind, Layout};
/// let a: Layout = "(6,2):(1,7)".parse()?;
/// let error = a.composition(&"(3,2):(2,3)".parse()?).unwrap_err();
/// assert_eq!(error.operation(), Some("composition"));
/// assert_eq!(error.operands().next().unwrap().to_string(), "(6,2):(1,7)");
/// assert!(matches!(error.kind(), ErrorKind::Carry { index: 5, got: 7, wanted: 8, .. }));
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Error {
    kind: ErrorKind,
    operation: Option<&'static &'static str>,
    pub(crate) blame: Blame,
    pub(crate) span: Span,
    /// The mode of a by-mode tiler in which it happened.
    mode: Option<u8>,
    /// A coordinate or a suggestion, as the kind calls for, and then the operands.
    excerpt: Excerpt,
}

/// The part of a call that a diagnostic should mark: an operand, and in it a leaf.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Blame {
    Call,
    Operand(u8),
    Extent(u8, u8),
    Stride(u8, u8),
}

impl Error {
    #[cold]
    #[doc(hidden)]
    pub const fn new(kind: ErrorKind) -> Self {
        Self::inline(kind)
    }

    /// Names the operation, without its operands. The note stays.
    #[doc(hidden)]
    #[must_use]
    pub const fn named(mut self, name: &'static &str) -> Self {
        let mut note = Text::new();
        self.excerpt.write_line(0, &mut note);
        (self.excerpt, self.operation) = (Excerpt::EMPTY, Some(name));
        self.excerpt.push_line(note.as_str(), 0);
        self
    }

    #[inline(always)]
    pub(crate) const fn inline(kind: ErrorKind) -> Self {
        let (blame, span) = (Blame::Call, Span::NONE);
        Self { kind, operation: None, blame, span, mode: None, excerpt: Excerpt::EMPTY }
    }

    #[doc(hidden)]
    pub const IN_KERNEL: Self = Self::inline(ErrorKind::InKernel);

    /// The cause, with its numbers.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The operation's name in the notation. A malformed value has none.
    pub const fn operation(&self) -> Option<&'static str> {
        match self.operation {
            Some(name) => Some(*name),
            None => None,
        }
    }

    /// The operands, each printing in canonical form.
    pub fn operands(&self) -> impl Iterator<Item = impl fmt::Display> {
        struct Line(Excerpt, usize);
        impl Line {
            const fn write(&self, text: &mut Text) {
                self.0.write_line(self.1, text);
            }
        }
        crate::display_by_write!(Line);
        let lines = (1..).map(|line| Line(self.excerpt, line));
        lines.take_while(|line| line.0.write_line(line.1, &mut Text::new()))
    }

    /// Whether it says that a composition has no layout as its result.
    pub(crate) const fn is_uneven(&self) -> bool {
        use ErrorKind::{BrokenRun, Carry, PossibleCarry, SeveralAxes, UnevenCount, UnevenStep};
        matches!(
            self.kind,
            BrokenRun { .. }
                | UnevenStep { .. }
                | UnevenCount { .. }
                | Carry { .. }
                | PossibleCarry { .. }
                | SeveralAxes
        )
    }

    pub(crate) const fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) const fn blame(mut self, blame: Blame) -> Self {
        self.blame = blame;
        self
    }

    pub(crate) const fn in_mode(mut self, mode: usize) -> Self {
        self.mode = Some(mode as u8);
        self
    }

    /// Puts `note` in place of the operands, and of the note unless it is a tiler, which follows that.
    pub(crate) const fn set_note(&mut self, note: &str) {
        let mut text = Text::new();
        if let [b'<', ..] = note.as_bytes() {
            self.excerpt.write_line(0, &mut text);
        }
        text.push(note);
        self.excerpt = Excerpt::EMPTY;
        self.excerpt.push_line(text.as_str(), usize::MAX);
    }

    /// Adds an operand, leaving room for `count` more that have `later` characters in all.
    pub(crate) const fn push_operand(&mut self, operand: &str, count: usize, later: usize) {
        self.excerpt.push_line(operand, later + 6 * count);
    }
}

error_by_write!(Error);

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = format_args!("{self}");
        f.debug_struct("Error").field("kind", &self.kind).field("message", &message).finish()
    }
}
