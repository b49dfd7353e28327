//! The causes of refusal, and their text.

use layout_core::text::Text;
use layout_core::{causes, say};

use super::{Buffer, MAX_RANK};
use crate::numeric::DType;
use crate::{Error, ErrorKind, Quote};

causes! {
    /// Why an operation on a view was refused, with the numbers that clash.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum ViewErrorKind, const fn write(text) {
        /// `dim` does not exist in a view of this `rank`.
        NoSuchDim { dim: usize, rank: usize }
            if rank == 0 => "there is no dimension {dim}, nor any other";
            else => "there is no dimension {dim}; they run from 0 to {}", rank - 1;
        /// Nothing can be inserted before `dim` in a view of this `rank`.
        NoSuchPlace { dim: usize, rank: usize } =>
            "a new dimension can be number 0 to {rank}, not {dim}";
        /// A permutation, pattern or coordinate for `found` dimensions, on a view of this `rank`.
        RankMismatch { found: usize, rank: usize } =>
            "it needs one entry for each dimension, so {rank}, and has {found}";
        RepeatedDim { dim: usize } => "dimension {dim} is named twice; name each once";
        BadRange { start_dim: usize, end_dim: usize } =>
            "the first dimension, {start_dim}, must be below the last, {end_dim}";
        BadIndex { dim: usize, index: usize, extent: usize } =>
            "index {index} is outside dimension {dim}, whose extent is {extent}";
        BadExtent { extent: isize } => "an extent must be at least 1, not {extent}";
        EmptySlice { dim: usize, start: usize, end: usize, extent: usize } =>
            "{start}..{end} holds no element of dimension {dim}; the start must be below the end, \
             and below the extent {extent}";
        ZeroStep { dim: usize } => "the step along dimension {dim} is 0; the least is 1";
        NotUnit { dim: usize, extent: usize } =>
            "dimension {dim} has extent {extent}, and only 1 is allowed";
        SizeMismatch { size: usize, product: usize } =>
            "the new extents multiply to {product}, but must hold {size} elements";
        NotDivisible { size: usize, product: usize } =>
            "{size} elements do not divide by {product}, the product of the extents given";
        TwoInferred { first: usize, second: usize } =>
            "entries {first} and {second} are both -1; only one can be inferred";
        /// No layout has the result: it cuts after every `cut` elements, which are evenly spaced in
        /// groups of `run`.
        UnevenSplit { cut: usize, run: usize } =>
            "no layout has the result: it cuts every {cut} elements, the stride changes every \
             {run}, and neither divides the other; copy the view first";
        /// No layout has the `count` elements from `start` by `step` of a dimension whose elements
        /// are evenly spaced in groups of `run`.
        UnevenSlice { start: usize, step: usize, count: usize, run: usize } =>
            "no layout has the {count} elements from {start} in steps of {step}, because the \
             stride of that dimension changes every {run}; slice before flattening, or copy the \
             view first";
        /// A change to dimension 0, which runs across the partitions of `buffer`.
        PartitionDim { buffer: Buffer as name }
            if matches!(buffer, Buffer::Sbuf) =>
                "dimension 0 is the partition dimension of {buffer}, which must stay first and whole";
            else => "dimension 0 is the partition dimension of {buffer}, which must keep its extent";
        /// A pattern has `found`, or its end, at character `column` from 1, where it needs
        /// `expected`.
        Syntax { expected: &'static str, found: Option<char>, column: usize } => {
            write_syntax(expected, found, column, text);
        };
        RepeatedName { name: Quote } =>
            "`{name}` is given twice; a name stands once on each side and has one size";
        UnmatchedName { name: Quote } =>
            "`{name}` is on only one side of the pattern; both need the same names";
        UnusedSize { name: Quote } => "a size is given for `{name}`, which is not in the pattern";
        MissingSize { dim: usize, name: Quote } =>
            "`{name}` has no size, and only one name in the group for dimension {dim} may lack one";
        /// The view has an [`Indirect`](super::Indirect) index, which rules the operation out.
        HasIndirect => "it already has the run-time index of a dynamic_select or vector_select";
        NestedDim { dim: usize, leaves: usize } =>
            "dimension {dim} has {leaves} strides, and a run-time index needs a single one";
        /// The `stride` of `dim` is no even step along a dimension of the base.
        NoBaseDim { dim: usize, stride: i64 } =>
            "the stride {stride} of dimension {dim} must be a stride of the base, or one times a \
             factor of its extent (on chip, not of dimension 0)";
        GatherNotFirst { dim: usize } => "it gathers along dimension 0, not {dim}";
        GatherNotOutermost { stride: i64, larger: i64 } =>
            "dimension 0 must have the largest stride, but has {stride} beside {larger}";
        GatheredDim => "dimension 0 cannot change after a vector_select";
        GatherHasNoLayout =>
            "no layout expresses a vector_select; use `offsets`, `read` or `write`";
        NoDType => "its element type is not known; give it with `with_dtype`";
        /// A cast to another width, where the last `stride` is not 1.
        NotContiguous { stride: i64 } =>
            "another element width needs a last stride of 1, not {stride}";
        UnevenCast { what: &'static str, value: i64, from_bits: u32, to_bits: u32 } =>
            "the {what} of {value} elements of {from_bits} bits is no whole number of {to_bits} \
             bits";
        ShortBase { len: usize, size: usize } =>
            "the storage has {len} elements, and the base needs {size}";
        WrongLength { len: usize, size: usize } =>
            "the other slice has {len} elements, and must have the view's {size}";
        /// Elements of so many `bytes`, for a view of `dtype`.
        ElementSize { bytes: usize, dtype: DType as name } =>
            "its elements are {dtype}, of size {}, and those of the storage have size {bytes}", dtype.bytes();
        Repeats { dim: usize, copies: usize } =>
            "dimension {dim} holds each element {copies} times, so the view can only be read";
        /// Writing through a view whose strides interleave too finely for a tensor to rule out an
        /// overlap.
        PossibleOverlap => "its strides interleave too finely to rule out writing an element twice";
        /// More dimensions, leaves or names than [`MAX_LEAVES`](crate::limits::MAX_LEAVES).
        TooManyLeaves =>
            "it needs more than {} dimensions, parts of nested ones included", MAX_RANK;
        /// `left * right` does not fit `isize`.
        Overflow { left: usize, right: usize } =>
            "{left} times {right} is past the limit of {}", isize::MAX;
        /// The offsets would span more than `i64` holds.
        SpanOverflow => "its offsets would span more than {}", i64::MAX;
        /// Whether a layout has the result was not settled by comparing `limit` elements.
        TooMuchWork { limit: usize } =>
            "comparing {limit} elements did not settle whether a layout has the result; slice \
             before flattening";
    }
}

impl ViewErrorKind {
    /// The limit that an operation of the algebra ran into.
    pub(super) const fn of_limit(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::TooManyLeaves => Self::TooManyLeaves,
            ErrorKind::ProductOverflow { left, right } => Self::Overflow {
                left: left.unsigned_abs() as usize,
                right: right.unsigned_abs() as usize,
            },
            _ => Self::SpanOverflow,
        }
    }
}

const fn write_syntax(expected: &str, found: Option<char>, column: usize, text: &mut Text) {
    say!(text, "the pattern needs {} at character {}, ", expected, column);
    match found {
        None => text.push("where it ends"),
        Some(found) if (found as u32) < 0xa0 && !found.is_ascii_graphic() => {
            say!(text, "but has the control character {}", found as u32);
        }
        Some(found) => say!(text, "but has `{}`", found),
    }
    if let Some('.' | '…' | '0'..='9') = found {
        text.push("; there is no ellipsis and no literal size, so name each dimension");
    }
}
