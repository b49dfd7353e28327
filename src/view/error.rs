//! Why an operation on a view was refused.

use core::fmt;

use layout_core::text::Text;
use layout_core::{each, say};

use super::Buffer;
use crate::numeric::DType;
use crate::{Error, ErrorKind, Quote};

const SHAPE_BYTES: usize = 47;

/// A refused operation on a view: which one, on what shape, and the numbers that clash. Its text is
/// the same in a compile error and at run time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ViewError {
    operation: &'static str,
    kind: ViewErrorKind,
    /// The extents as text, ending in `...` if they do not fit.
    shape: [u8; SHAPE_BYTES],
    shape_len: u8,
}

/// Why an operation on a view was refused, with the numbers that clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum ViewErrorKind {
    /// `dim` does not exist in a view of this `rank`.
    NoSuchDim { dim: usize, rank: usize },
    /// Nothing can be inserted before `dim` in a view of this `rank`.
    NoSuchPlace { dim: usize, rank: usize },
    /// A permutation, pattern or coordinate for `found` dimensions, on a view of this `rank`.
    RankMismatch { found: usize, rank: usize },
    /// A permutation that names `dim` twice.
    RepeatedDim { dim: usize },
    /// A range to flatten whose `start_dim` is not below its `end_dim`.
    BadRange { start_dim: usize, end_dim: usize },
    /// An `index` past the `extent` of `dim`.
    BadIndex { dim: usize, index: usize, extent: usize },
    /// An `extent` below 1.
    BadExtent { extent: isize },
    /// `start..end` holds none of the `extent` elements of `dim`.
    EmptySlice { dim: usize, start: usize, end: usize, extent: usize },
    /// A slice of `dim` with a step of 0.
    ZeroStep { dim: usize },
    /// `dim` has this `extent` where 1 is needed.
    NotUnit { dim: usize, extent: usize },
    /// New extents with this `product`, for `size` elements.
    SizeMismatch { size: usize, product: usize },
    /// Known extents whose `product` does not divide `size`, so that the last cannot be inferred.
    NotDivisible { size: usize, product: usize },
    /// The entries `first` and `second` of a shape are both -1.
    TwoInferred { first: usize, second: usize },
    /// No layout has the result: it cuts after every `cut` elements, which are evenly spaced in
    /// groups of `run`.
    UnevenSplit { cut: usize, run: usize },
    /// No layout has the `count` elements from `start` by `step` of a dimension whose elements are
    /// evenly spaced in groups of `run`.
    UnevenSlice { start: usize, step: usize, count: usize, run: usize },
    /// A change to dimension 0, which runs across the partitions of `buffer`.
    PartitionDim { buffer: Buffer },
    /// A pattern has `found`, or its end, at character `column` from 1, where it needs `expected`.
    Syntax { expected: &'static str, found: Option<char>, column: usize },
    /// A `name` twice on one side of a pattern, or with two sizes.
    RepeatedName { name: Quote },
    /// A `name` on only one side of a pattern.
    UnmatchedName { name: Quote },
    /// A size for a `name` that is not in the pattern.
    UnusedSize { name: Quote },
    /// `name` is the second without a size in the group for `dim`.
    MissingSize { dim: usize, name: Quote },
    /// The view has an [`Indirect`](super::Indirect) index, which rules the operation out.
    HasIndirect,
    /// An indirect index along `dim`, which has several `leaves` and so no single stride.
    NestedDim { dim: usize, leaves: usize },
    /// The `stride` of `dim` is no even step along a dimension of the base.
    NoBaseDim { dim: usize, stride: i64 },
    /// A gather along `dim` instead of 0.
    GatherNotFirst { dim: usize },
    /// A gather along a `stride` when the view has a `larger` one.
    GatherNotOutermost { stride: i64, larger: i64 },
    /// A change to dimension 0 after a gather.
    GatheredDim,
    /// The layout of a gather.
    GatherHasNoLayout,
    /// A cast of a view whose element type is not known.
    NoDType,
    /// A cast to another width, where the last `stride` is not 1.
    NotContiguous { stride: i64 },
    /// `what` is `value` elements of `from_bits`, which is no whole number of `to_bits`.
    UnevenCast { what: &'static str, value: i64, from_bits: u32, to_bits: u32 },
    /// Storage of `len` elements for a base of `size`.
    ShortBase { len: usize, size: usize },
    /// `len` values to read or write, for a view of `size`.
    WrongLength { len: usize, size: usize },
    /// Elements of so many `bytes`, for a view of `dtype`.
    ElementSize { bytes: usize, dtype: DType },
    /// Writing through a view whose `dim` has so many `copies` of each element.
    Repeats { dim: usize, copies: usize },
    /// Writing through a view whose strides interleave too finely for a tensor to rule out an overlap.
    PossibleOverlap,
    /// More dimensions, leaves or names than [`MAX_LEAVES`](crate::limits::MAX_LEAVES).
    TooManyLeaves,
    /// `left * right` does not fit `isize`.
    Overflow { left: usize, right: usize },
    /// The offsets would span more than `i64` holds.
    SpanOverflow,
    /// Whether a layout has the result was not settled by comparing `limit` elements.
    TooMuchWork { limit: usize },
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

impl ViewError {
    #[cold]
    pub(super) const fn new(
        operation: &'static str,
        extents: &[usize],
        kind: ViewErrorKind,
    ) -> Self {
        let mut text = Text::new();
        each!(dim in 0, extents.len() => {
            let mut extent = Text::new();
            say!(extent, if dim == 0 { "{}" } else { ",{}" }, extents[dim]);
            if text.as_str().len() + extent.as_str().len() + ",...".len() > SHAPE_BYTES {
                text.push(",...");
                break;
            }
            text.push(extent.as_str());
        });
        let (bytes, mut shape) = (text.as_str().as_bytes(), [0; SHAPE_BYTES]);
        shape.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
        Self { operation, kind, shape, shape_len: bytes.len() as u8 }
    }

    /// The name of the method.
    pub const fn operation(&self) -> &'static str {
        self.operation
    }

    /// The cause, with its numbers.
    pub const fn kind(&self) -> ViewErrorKind {
        self.kind
    }

    const fn write(&self, text: &mut Text) {
        say!(text, "cannot apply {} to shape (", self.operation);
        if let Ok(shape) = str::from_utf8(self.shape.split_at(self.shape_len as usize).0) {
            text.push(shape);
        }
        text.push("): ");
        self.kind.write(text);
    }
}

layout_core::error_by_write!(ViewError);

impl fmt::Debug for ViewError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = format_args!("{self}");
        f.debug_struct("ViewError").field("kind", &self.kind).field("message", &message).finish()
    }
}

impl crate::typed::expansion::Converted<Result<crate::Layout, ViewError>> {
    /// The layout. A refusal is a compile error at the call.
    #[track_caller]
    pub const fn layout(self) -> crate::Layout {
        crate::unwrap!(self.0)
    }
}
