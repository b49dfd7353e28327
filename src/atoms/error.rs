//! Why an atom could not be made, found or run.

use layout_core::text::Text;

/// Why an atom could not be made or run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum AtomError {
    /// The name or the instruction has more `bytes` than the `limit`.
    #[non_exhaustive]
    TooLong { what: &'static str, bytes: usize, limit: usize },
    /// M, N or K is 0, or an operand has more elements than `usize` counts.
    #[non_exhaustive]
    Shape { m: usize, n: usize, k: usize },
    /// A layout is not a plain layout of two modes, thread and value.
    #[non_exhaustive]
    NotThreadValue { operand: &'static str },
    /// A layout has `found` threads, and the thread ids `expected`.
    #[non_exhaustive]
    Threads { operand: &'static str, found: usize, expected: usize },
    /// A layout's `distinct` coordinates do not reach `0..distinct`, each once.
    #[non_exhaustive]
    Gaps { operand: &'static str, distinct: usize },
    /// A layout reaches `found` elements of an operand of `expected`.
    #[non_exhaustive]
    Coverage { operand: &'static str, found: usize, expected: usize },
}

impl AtomError {
    pub(crate) const fn write(&self, text: &mut Text) {
        match *self {
            Self::TooLong { what, bytes, limit } => {
                about(text, "cannot make an atom: its ", what);
                say(text, " has {} bytes, and the limit is {}", [bytes, limit]);
            }
            Self::Shape { m, n, k } => {
                say(text, "cannot make an atom of shape {}x{}x{}: ", [m, n, k]);
                text.push("each extent must be at least 1, and each operand's size must fit usize");
            }
            Self::NotThreadValue { operand } => {
                about(text, LAYOUT_OF, operand);
                text.push(" must have two modes, thread and value, plain strides and no swizzle");
            }
            Self::Threads { operand, found, expected } => {
                about(text, LAYOUT_OF, operand);
                say(text, " has {} threads, but the thread ids have {}", [found, expected]);
            }
            Self::Gaps { operand, distinct } => {
                about(text, LAYOUT_OF, operand);
                say(text, " skips or repeats elements: it must reach all of 0..{}, ", [distinct]);
                text.push("and repeat only by strides of 0");
            }
            Self::Coverage { operand, found, expected } => {
                about(text, LAYOUT_OF, operand);
                say(text, " reaches {} elements, but the operand has {}", [found, expected]);
            }
        }
    }

    /// Panics with this error's text: in a constant, a compile error.
    #[track_caller]
    pub const fn panic(&self) -> ! {
        let mut text = Text::new();
        self.write(&mut text);
        text.panic()
    }
}

const LAYOUT_OF: &str = "cannot make an atom: the layout of ";

const fn about(text: &mut Text, lead: &str, subject: &str) {
    text.push(lead);
    text.push(subject);
}

const fn say<const N: usize>(text: &mut Text, template: &str, numbers: [usize; N]) {
    let (mut signed, mut i) = ([i64::MAX; N], 0);
    while i < N {
        if numbers[i] as u64 <= i64::MAX as u64 {
            signed[i] = numbers[i] as i64;
        }
        i += 1;
    }
    text.format(template, &signed);
}

layout_core::display_by_write!(AtomError);

impl core::error::Error for AtomError {}
