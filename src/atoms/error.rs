//! Why an atom could not be made, found or run.

use layout_core::text::Text;
use layout_core::{say, wording};

use super::catalogue::{Entry, Kind};
use super::{AtomName, Operand};
use crate::numeric::DType;

/// Why an atom could not be made, found or run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum AtomError {
    /// The name or the instruction has more `bytes` than the `limit`.
    TooLong { what: &'static str, bytes: usize, limit: usize },
    /// M, N or K is 0, or an operand has more elements than `usize` counts.
    Shape { m: usize, n: usize, k: usize },
    /// A layout is not a plain layout of two modes, thread and value.
    NotThreadValue { operand: &'static str },
    /// A layout has `found` threads, and the thread ids `expected`.
    Threads { operand: &'static str, found: usize, expected: usize },
    /// A layout's `distinct` coordinates do not reach `0..distinct`, each once.
    Gaps { operand: &'static str, distinct: usize },
    /// A layout reaches `found` elements of an operand of `expected`.
    Coverage { operand: &'static str, found: usize, expected: usize },
    /// An element type is packed, or an integer too wide for an instruction; or
    /// float inputs would accumulate in an integer.
    Types { a: DType, b: DType, c: DType },
    /// A layout or an operand has `size` elements, past the `limit` of an enumeration.
    TooLarge { size: usize, limit: usize },
    /// A layout gives coordinates where indices are needed.
    CoordinateStrides,
    /// No atom has this name or instruction. `nearest` has the most similar name.
    Unknown { name: AtomName, nearest: Option<Entry> },
    /// The name is in circulation, but the vendor has no such instruction.
    NoInstruction { name: &'static str, reason: &'static str, nearest: &'static str },
    /// `count` atoms have this instruction, `first` among them.
    Ambiguous { count: usize, first: Entry },
    /// The atom is not of the `expected` kind.
    WrongKind { found: Entry, expected: Kind },
    /// Text names the atom, and not exactly one of its layouts.
    NoLayoutNamed { found: Entry },
    /// The atom has no layout in elements of so many `bits`.
    ElementWidth { found: Entry, bits: u32 },
    /// An `operand` that counts within a tile of its `shape` was laid over one of other `rows`.
    OtherRows { operand: Operand, shape: [usize; 2], rows: usize },
    /// A fragment's elements are `found`, not `expected`: a number type, and how many of it.
    ElementType { operand: &'static str, found: (DType, usize), expected: (DType, usize) },
    /// `found` elements were given for `threads` fragments of `values` each.
    FragmentSize { operand: &'static str, found: usize, threads: usize, values: usize },
    /// Fragments of `found[1]` values were given for `found[0]` threads, instead of `expected`.
    FragmentShape { operand: Operand, found: [usize; 2], expected: [usize; 2] },
    /// A thread's `bits` are no whole number of elements of `width` bits.
    SplitElement { bits: usize, width: usize },
    /// The atom copies from one memory to another as a descriptor says.
    NoFragments,
    /// `thread` and `other` both hold element (`row`, `column`), and disagree.
    CopiesDiffer { operand: Operand, row: usize, column: usize, thread: usize, other: usize },
    /// In `row` of a sparse A, over half of the `group` columns from `column` are in use.
    NotSparse { row: usize, column: usize, group: usize },
    /// Scale factors were left out for an atom that `has_scales`, or given to one that has none.
    Scales { has_scales: bool },
    /// `found` scale factors were given for `rows` rows of `per_row` each.
    ScaleCount { operand: Operand, found: usize, rows: usize, per_row: usize },
}

impl AtomError {
    pub(crate) const fn write(&self, text: &mut Text) {
        wording! { text, *self;
            TooLong { what, bytes, limit } =>
                "cannot make an atom: its {what} has {bytes} bytes, and the limit is {limit}";
            Shape { m, n, k } =>
                "cannot make an atom of shape {m}x{n}x{k}: each extent must be at least 1, and \
                 each operand's size must fit usize";
            NotThreadValue { operand } => {
                say!(text, LAYOUT_OF, operand);
                text.push("must have two modes, thread and value, plain strides and no swizzle");
            };
            Threads { operand, found, expected } => {
                say!(text, LAYOUT_OF, operand);
                say!(text, "has {} threads, but the thread ids have {}", found, expected);
            };
            Gaps { operand, distinct } => {
                say!(text, LAYOUT_OF, operand);
                say!(text, "skips or repeats elements: it must reach all of 0..{}, ", distinct);
                text.push("and repeat only by strides of 0");
            };
            Coverage { operand, found, expected } => {
                say!(text, LAYOUT_OF, operand);
                say!(text, "reaches {} elements, but the operand has {}", found, expected);
            };
            Types { a, b, c } => {
                say!(text, "cannot make an atom of {} x {} + {}", a.name(), b.name(), c.name());
                text.push(": all must be single floats, or all integers of at most 32 bits");
            };
            TooLarge { size, limit } => "cannot enumerate {size} elements: the limit is {limit}";
            CoordinateStrides => "cannot enumerate the indices of a layout with coordinate strides";
            Unknown { name, nearest } => {
                say!(text, "there is no atom named `{}`", name.as_str());
                if let Some(nearest) = nearest {
                    say!(text, "; the nearest is {}", nearest.name().as_str());
                }
                if let Some(feature) = missing_feature(name.as_str()) {
                    say!(text, "; this build of layout-dsl lacks the feature `{}`", feature);
                }
            };
            NoInstruction { name, reason, nearest } =>
                "{name} is not a real instruction: {reason}; the nearest real atom is {nearest}";
            Ambiguous { count, first: entry } =>
                "{count} atoms have this instruction; name one, such as {}", entry.name().as_str();
            WrongKind { found, expected } => {
                let (name, kind) = (found.name(), found.kind().described());
                say!(text, "{} is {}, not {}", name.as_str(), kind, expected.described());
            };
            NoLayoutNamed { found } => {
                let usage = match found.kind() {
                    Kind::Mma => "say which layout of the atom: {}.a, .b, .c or .thread_ids",
                    Kind::Copy => {
                        "say which layout of the atom, and the bits of an element: \
                         {}.src<16>, .dst<16>, .ref<16> or .thread_ids"
                    }
                    Kind::Smem => "give the atom the bits of an element, as in {}<16>",
                };
                say!(text, usage, found.name().as_str());
            };
            ElementWidth { found: entry, bits } =>
                "{} has no layout in elements of {bits} bits", entry.name().as_str();
            OtherRows { operand: which, shape: [m, n], rows } =>
                "this atom's {} counts within a tile of {} x {}, and this one has {rows} rows; cut \
                 it down by writing ` o <{},{}>` after it", which.name(), m, n, m, n;
            ElementType { operand, found, expected } => {
                say!(text, "{}{} must be of ", RUN, operand);
                write_element(text, expected);
                text.push(", not of ");
                write_element(text, found);
            };
            FragmentSize { operand, found, threads, values } =>
                "{}{operand} has {found} elements, but the atom has {threads} threads of {values} \
                 values", RUN;
            FragmentShape { operand, found: [threads, values], expected } => {
                say!(text, "{}{} is given as ", RUN, operand.name());
                say!(text, "{} threads of {} values, ", threads, values);
                say!(text, "but the atom has {} threads of {} values", expected[0], expected[1]);
            };
            SplitElement { bits, width } =>
                "{}a thread's {bits} bits are no whole number of {width}-bit elements", RUN;
            NoFragments => "{}it copies as a descriptor says, and no thread has a fragment", RUN;
            CopiesDiffer { operand: which, row, column, thread, other } =>
                "{}threads {thread} and {other} must hold the same value for element \
                 ({row},{column}) of {}", RUN, which.name();
            NotSparse { row, column, group } => {
                say!(text, "{}in row {} of the sparse A, ", RUN, row);
                let end = column.saturating_add(group);
                say!(text, "half of the columns {}..{} must be zero", column, end);
                text.push(if group == 8 { ", in aligned pairs" } else { "" });
            };
            Scales { has_scales: true } =>
                "{}it is block-scaled, so give its factors to `run_scaled`", RUN;
            Scales { has_scales: false } => "{}it takes no scale factors, so call `run`", RUN;
            ScaleCount { operand: which, found, rows, per_row } =>
                "{}{} has {found} scale factors, but needs {rows} rows of {per_row}",
                RUN, which.name();
        }
    }
}

const LAYOUT_OF: &str = "cannot make an atom: the layout of {} ";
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

const fn write_element(text: &mut Text, (dtype, parts): (DType, usize)) {
    say!(text, if parts > 1 { "{} x {}" } else { "{}" }, dtype.name(), parts);
}

layout_core::error_by_write!(AtomError);
