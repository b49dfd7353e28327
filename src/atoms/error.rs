//! Why an atom could not be made, found or run.

use layout_core::text::Text;

use super::catalogue::{Entry, Kind};
use super::{AtomName, Operand};
use crate::numeric::DType;

/// Why an atom could not be made, found or run.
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
    /// An element type is packed, or an integer too wide for an instruction; or
    /// float inputs would accumulate in an integer.
    #[non_exhaustive]
    Types { a: DType, b: DType, c: DType },
    /// A layout or an operand has `size` elements, past the `limit` of an enumeration.
    #[non_exhaustive]
    TooLarge { size: usize, limit: usize },
    /// A layout gives coordinates where indices are needed.
    CoordinateStrides,
    /// No atom has this name or instruction. `nearest` has the most similar name.
    #[non_exhaustive]
    Unknown { name: AtomName, nearest: Option<Entry> },
    /// The name is in circulation, but the vendor has no such instruction.
    #[non_exhaustive]
    NoInstruction { name: &'static str, reason: &'static str, nearest: &'static str },
    /// `count` atoms have this instruction, `first` among them.
    #[non_exhaustive]
    Ambiguous { count: usize, first: Entry },
    /// The atom is not of the `expected` kind.
    #[non_exhaustive]
    WrongKind { found: Entry, expected: Kind },
    /// A fragment's elements are `found`, not `expected`: a number type, and how many of it.
    #[non_exhaustive]
    ElementType { operand: &'static str, found: (DType, usize), expected: (DType, usize) },
    /// `found` elements were given for `threads` fragments of `values` each.
    #[non_exhaustive]
    FragmentSize { operand: &'static str, found: usize, threads: usize, values: usize },
    /// Fragments of `found[1]` values were given for `found[0]` threads, instead of `expected`.
    #[non_exhaustive]
    FragmentShape { operand: Operand, found: [usize; 2], expected: [usize; 2] },
    /// A thread's `bits` are no whole number of elements of `width` bits.
    #[non_exhaustive]
    SplitElement { bits: usize, width: usize },
    /// `thread` and `other` both hold element (`row`, `column`), and disagree.
    #[non_exhaustive]
    CopiesDiffer { operand: Operand, row: usize, column: usize, thread: usize, other: usize },
    /// In `row` of a sparse A, over half of the `group` columns from `column` are in use.
    #[non_exhaustive]
    NotSparse { row: usize, column: usize, group: usize },
    /// Scale factors were left out for an atom that `has_scales`, or given to one that has none.
    #[non_exhaustive]
    Scales { has_scales: bool },
    /// `found` scale factors were given for `rows` rows of `per_row` each.
    #[non_exhaustive]
    ScaleCount { operand: Operand, found: usize, rows: usize, per_row: usize },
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
            Self::Types { a, b, c } => {
                about(text, "cannot make an atom of ", a.name());
                about(text, " x ", b.name());
                about(text, " + ", c.name());
                text.push(": all must be single floats, or all integers of at most 32 bits");
            }
            Self::TooLarge { size, limit } => {
                say(text, "cannot enumerate {} elements: the limit is {}", [size, limit]);
            }
            Self::CoordinateStrides => {
                text.push("cannot enumerate the indices of a layout with coordinate strides");
            }
            Self::Unknown { name, nearest } => {
                text.quote("there is no atom named ", name.as_str());
                if let Some(nearest) = nearest {
                    about(text, "; the nearest is ", nearest.name().as_str());
                }
                if let Some(feature) = missing_feature(name.as_str()) {
                    text.quote("; this build of layout-dsl lacks the feature ", feature);
                }
            }
            Self::NoInstruction { name, reason, nearest } => {
                about(text, name, " is not a real instruction: ");
                about(text, reason, "; the nearest real atom is ");
                text.push(nearest);
            }
            Self::Ambiguous { count, first } => {
                say(text, "{} atoms have this instruction; name one, such as ", [count]);
                text.push(first.name().as_str());
            }
            Self::WrongKind { found, expected } => {
                about(text, found.name().as_str(), " is ");
                about(text, found.kind().described(), ", not ");
                text.push(expected.described());
            }
            Self::ElementType { operand, found, expected } => {
                about(text, RUN, operand);
                element(text, " must be of ", expected);
                element(text, ", not of ", found);
            }
            Self::FragmentSize { operand, found, threads, values } => {
                about(text, RUN, operand);
                let numbers = [found, threads, values];
                say(text, " has {} elements, but the atom has {} threads of {} values", numbers);
            }
            Self::FragmentShape { operand, found, expected } => {
                about(text, RUN, operand.name());
                say(text, " is given as {} threads of {} values, ", found);
                say(text, "but the atom has {} threads of {} values", expected);
            }
            Self::SplitElement { bits, width } => {
                text.push(RUN);
                say(
                    text,
                    "a thread's {} bits are no whole number of {}-bit elements",
                    [bits, width],
                );
            }
            Self::CopiesDiffer { operand, row, column, thread, other } => {
                text.push(RUN);
                let numbers = [thread, other, row, column];
                say(
                    text,
                    "threads {} and {} must hold the same value for element ({},{})",
                    numbers,
                );
                about(text, " of ", operand.name());
            }
            Self::NotSparse { row, column, group } => {
                text.push(RUN);
                let numbers = [row, column, column + group];
                say(
                    text,
                    "in row {} of the sparse A, half of the columns {}..{} must be zero",
                    numbers,
                );
                text.push(if group == 8 { ", in aligned pairs" } else { "" });
            }
            Self::Scales { has_scales: true } => {
                about(text, RUN, "it is block-scaled, so give its factors to `run_scaled`");
            }
            Self::Scales { has_scales: false } => {
                about(text, RUN, "it takes no scale factors, so call `run`");
            }
            Self::ScaleCount { operand, found, rows, per_row } => {
                about(text, RUN, operand.name());
                say(text, " has {} scale factors, but needs {} rows of {}", [found, rows, per_row]);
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
const RUN: &str = "cannot run the atom: ";

/// The feature that a name of this vendor needs, if it is off.
const fn missing_feature(name: &str) -> Option<&'static str> {
    let [first, second, ..] = name.as_bytes() else { return None };
    match &[first.to_ascii_uppercase(), second.to_ascii_uppercase()] {
        b"SM" | b"LA" | b"UN" | b"MM" | b"WG" if !cfg!(feature = "nvidia") => Some("nvidia"),
        b"CD" | b"RD" | b"V_" if !cfg!(feature = "amd") => Some("amd"),
        b"XE" | b"AM" if !cfg!(feature = "intel") => Some("intel"),
        _ => None,
    }
}

const fn element(text: &mut Text, lead: &str, (dtype, parts): (DType, usize)) {
    about(text, lead, dtype.name());
    if parts > 1 {
        say(text, " x {}", [parts]);
    }
}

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
