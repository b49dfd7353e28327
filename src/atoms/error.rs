//! Why an atom could not be made, found or run.

use layout_core::text::Text;
use layout_core::{causes, say};

use super::catalogue::{Entry, Kind};
use super::{AtomName, Operand};
use crate::numeric::DType;

causes! {
    /// Why an atom could not be made, found or run.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum AtomError, const fn write(text) {
        /// `what` is the name or the instruction.
        TooLong { what: &'static str, bytes: usize, limit: usize } =>
            "cannot make an atom: its {what} has {bytes} bytes, and the limit is {limit}";
        Shape { m: usize, n: usize, k: usize } =>
            "cannot make an atom of shape {m}x{n}x{k}: each extent must be at least 1, and each \
             operand's size must fit usize";
        NotThreadValue { operand: &'static str } =>
            "cannot make an atom: the layout of {operand} must have two modes, thread and value, \
             plain strides and no swizzle";
        Threads { operand: &'static str, found: usize, expected: usize } =>
            "cannot make an atom: the layout of {operand} has {found} threads, but the thread ids \
             have {expected}";
        Gaps { operand: &'static str, distinct: usize } =>
            "cannot make an atom: the layout of {operand} skips or repeats elements: it must reach \
             all of 0..{distinct}, and repeat only by strides of 0";
        Coverage { operand: &'static str, found: usize, expected: usize } =>
            "cannot make an atom: the layout of {operand} reaches {found} elements, but the operand \
             has {expected}";
        /// An element type is packed, or an integer too wide for an instruction; or
        /// float inputs would accumulate in an integer.
        Types { a: DType as name, b: DType as name, c: DType as name } =>
            "cannot make an atom of {a} x {b} + {c}: all must be single floats, or all integers of \
             at most 32 bits";
        TooLarge { size: usize, limit: usize } =>
            "cannot enumerate {size} elements: the limit is {limit}";
        CoordinateStrides => "cannot enumerate the indices of a layout with coordinate strides";
        /// No atom has this name or instruction. `nearest` has the most similar name.
        Unknown { name: AtomName, nearest: Option<Entry> } => {
            say!(text, "there is no atom named `{}`", name.as_str());
            if let Some(nearest) = nearest {
                say!(text, "; the nearest is {}", nearest.name().as_str());
            }
            if let Some(feature) = missing_feature(name.as_str()) {
                say!(text, "; this build of layout-dsl lacks the feature `{}`", feature);
            }
        };
        /// The name is in circulation, but the vendor has no such instruction.
        NoInstruction { name: &'static str, reason: &'static str, nearest: &'static str } =>
            "{name} is not a real instruction: {reason}; the nearest real atom is {nearest}";
        /// `count` atoms have this instruction, `first` among them.
        Ambiguous { count: usize, first: Entry } => {
            say!(text, "{} atoms have this instruction; ", count);
            say!(text, "name one, such as {}", first.name().as_str());
        };
        /// The atom is not of the `expected` kind.
        WrongKind { found: Entry, expected: Kind } => {
            let (name, kind) = (found.name(), found.kind().described());
            say!(text, "{} is {}, not {}", name.as_str(), kind, expected.described());
        };
        /// Text names the atom, and not exactly one of its layouts.
        NoLayoutNamed { found: Entry } => {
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
        /// The atom has no layout in elements of so many `bits`.
        ElementWidth { found: Entry, bits: u32 } => {
            say!(text, "{} has no layout in elements of {} bits", found.name().as_str(), bits);
        };
        /// An `operand` that counts within a tile of its `shape` was laid over one of other `rows`.
        OtherRows { operand: Operand, shape: [usize; 2], rows: usize } => {
            let [m, n] = shape;
            say!(text, "this atom's {} counts within a tile of {} x {}, ", operand.name(), m, n);
            say!(text, "and this one has {} rows; ", rows);
            say!(text, "cut it down by writing ` o <{},{}>` after it", m, n);
        };
        /// A fragment's elements are `found`, not `expected`: a number type, and how many of it.
        ElementType { operand: &'static str, found: (DType, usize), expected: (DType, usize) } => {
            say!(text, "{}{} must be of ", RUN, operand);
            write_element(text, expected);
            text.push(", not of ");
            write_element(text, found);
        };
        FragmentSize { operand: &'static str, found: usize, threads: usize, values: usize } =>
            "cannot run the atom: {operand} has {found} elements, but the atom has {threads} \
             threads of {values} values";
        /// Fragments of `found[1]` values were given for `found[0]` threads, instead of `expected`.
        FragmentShape { operand: Operand, found: [usize; 2], expected: [usize; 2] } => {
            say!(text, "{}{} is given as ", RUN, operand.name());
            say!(text, "{} threads of {} values, ", found[0], found[1]);
            say!(text, "but the atom has {} threads of {} values", expected[0], expected[1]);
        };
        SplitElement { bits: usize, width: usize } =>
            "cannot run the atom: a thread's {bits} bits are no whole number of {width}-bit elements";
        NoFragments =>
            "cannot run the atom: it copies as a descriptor says, and no thread has a fragment";
        CopiesDiffer { operand: Operand as name, row: usize, column: usize, thread: usize, other: usize } =>
            "cannot run the atom: threads {thread} and {other} must hold the same value for element \
             ({row},{column}) of {operand}";
        /// In `row` of a sparse A, over half of the `group` columns from `column` are in use.
        NotSparse { row: usize, column: usize, group: usize } => {
            say!(text, "{}in row {} of the sparse A, ", RUN, row);
            let end = column.saturating_add(group);
            say!(text, "half of the columns {}..{} must be zero", column, end);
            text.push(if group == 8 { ", in aligned pairs" } else { "" });
        };
        /// Scale factors were left out for an atom that `has_scales`, or given to one that has none.
        Scales { has_scales: bool } => {
            text.push(RUN);
            text.push(match has_scales {
                true => "it is block-scaled, so give its factors to `run_scaled`",
                false => "it takes no scale factors, so call `run`",
            });
        };
        ScaleCount { operand: Operand as name, found: usize, rows: usize, per_row: usize } =>
            "cannot run the atom: {operand} has {found} scale factors, but needs {rows} rows of {per_row}";
    }
}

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
