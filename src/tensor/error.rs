//! Why a tensor operation was refused.

use layout_core::text::Text;
use layout_core::{say, wording};

use super::parts::recast::MAX_ELEMENT_BYTES;
use super::validity::MAX_OVERLAP_STEPS;
use crate::Error;

/// A refused tensor operation, with the numbers that clash. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum TensorError {
    /// The layout algebra refused.
    Layout(Error),
    /// The layout reaches element `highest` of storage that holds `len`.
    ShortStorage { highest: i64, len: usize },
    /// The layout reaches element `lowest`, which is negative. It would fit with `offset`.
    BeforeStorage { lowest: i64, offset: i64 },
    /// A tensor's `offset` and the `reach` of its layout add up to more than `i64` holds.
    PositionOverflow { offset: i64, reach: i64 },
    /// A composed layout reaches element `lowest`, which is negative.
    NegativePosition { lowest: i64 },
    /// No memory was to be had for `elements` of `bytes` each.
    OutOfMemory { elements: usize, bytes: usize },
    /// In a tensor that can be written, the 1-D coordinates `first` and `second` are one element.
    Overlap { first: usize, second: usize },
    /// In a tensor that can be written, the strides interleave too finely to rule out an overlap.
    PossibleOverlap,
    /// Any refusal in a kernel, which has no room for the numbers. It includes that of a layout which
    /// only a search could accept.
    InKernel,
    /// `index` is not below the `extent` of `mode`, or without a mode, of the whole.
    OutOfRange { mode: Option<usize>, index: usize, extent: usize },
    /// A coordinate `index` below 0.
    NegativeCoordinate { index: i64 },
    /// An extent or coordinate `value` that does not fit `i64`.
    TooLarge { value: usize },
    /// `found` entries for `expected` modes.
    RankMismatch { found: usize, expected: usize },
    /// `mode` does not exist among `rank` modes.
    NoSuchMode { mode: usize, rank: usize },
    /// A `thread` that no coordinate of a layout of `threads` threads gives.
    NoSuchThread { thread: usize, threads: usize },
    /// `mode` was named twice.
    RepeatedMode { mode: usize },
    /// `start..end` is empty, or not within the `extent` of `mode`.
    BadRange { mode: usize, start: usize, end: usize, extent: usize },
    /// No layout describes `start..end` of `mode`, which is nested.
    UnevenRange { mode: usize, start: usize, end: usize },
    /// A tile or partition reaches coordinate `reach` of `axis`, which has `extent`.
    Overhang { axis: usize, reach: usize, extent: usize },
    /// The tiles hold `covered` elements, and the tensor `size`.
    UnevenTiles { covered: usize, size: usize },
    /// The operands hold different numbers of elements.
    SizeMismatch { source: usize, destination: usize },
    /// The extent of `mode` is `source` on one side and `destination` on the other.
    ExtentMismatch { mode: usize, source: usize, destination: usize },
    /// A tensor has `extent` in `mode`, where its [`CoordTensor`](super::CoordTensor) has `bound`.
    WrongBounds { mode: usize, extent: usize, bound: usize },
    /// In a [`gemm`](super::gemm), two `operands` give the `dimension` different `extents`.
    GemmExtents { dimension: char, operands: [char; 2], extents: [usize; 2] },
    /// A [`gemm`](super::gemm) has no form with these ranks.
    GemmRanks { a: usize, b: usize, c: usize },
    /// A new layout puts the 1-D coordinate `index` at offset `new`, and the tensor at `old`.
    DifferentLayout { index: usize, old: i64, new: i64 },
    /// A new layout has another swizzle.
    DifferentSwizzle,
    /// A new element takes `needed` bytes, and those of the tensor come in runs of `run`.
    PartialElement { run: usize, needed: usize },
    /// A recast from or to an element of so many `bytes` that its bits do not fit `u32`.
    HugeElement { bytes: usize },
    /// The data starts `excess` bytes past a multiple of `alignment`.
    Misaligned { excess: usize, alignment: usize },
    /// `mode` has no single stride, as `ndarray` needs.
    NestedMode { mode: usize },
    /// A `stride` lies within the `span` of the smaller ones, which a mutable `ndarray` forbids.
    Interleaved { stride: i64, span: i64 },
    /// The tensor is swizzled, which `ndarray` cannot describe.
    Swizzled,
}

impl TensorError {
    const fn write(&self, text: &mut Text) {
        wording! { text, *self;
            Layout(ref error) => { error.write(text) };
            ShortStorage { highest, len } =>
                "the storage is too short: the layout reaches element {highest}, so it needs {} \
                 elements, but there are {len}", highest as i128 + 1;
            BeforeStorage { lowest, offset } =>
                "the layout reaches element {lowest}, before the start of the storage; \
                 `Tensor::with_offset` with an offset of {offset} or more makes room";
            PositionOverflow { offset, reach } =>
                "the layout reaches element {reach}, and with the offset {offset} that passes {}, \
                 the limit", i64::MAX;
            NegativePosition { lowest } =>
                "the composed layout reaches element {lowest}, before the start of the storage";
            OutOfMemory { elements, bytes } =>
                "cannot allocate {elements} elements of {bytes} bytes";
            Overlap { first, second } =>
                "cannot write through this layout: the 1-D coordinates {first} and {second} are \
                 the same element; only a shared tensor may broadcast or overlap";
            PossibleOverlap =>
                "cannot write through this layout: its strides interleave, and {} steps did not \
                 show that all elements differ", MAX_OVERLAP_STEPS;
            InKernel => "a kernel refused this: the same call on the host says why";
            OutOfRange { mode: Some(mode), index, extent } =>
                "coordinate {index} is outside mode {}, whose extent is {extent}", mode;
            OutOfRange { mode: None, index, extent } =>
                "1-D coordinate {index} is outside a size of {extent}";
            NegativeCoordinate { index } =>
                "coordinate {index} is outside the tensor, whose coordinates start at 0";
            TooLarge { value } =>
                "{value} is too large for an extent or a coordinate: the limit is {}", i64::MAX;
            RankMismatch { found, expected } =>
                "found rank {found} where rank {expected} is needed";
            NoSuchMode { mode, rank } => "there is no mode {mode} in a tensor of rank {rank}";
            NoSuchThread { thread, threads } =>
                "thread {thread} is not among the {threads} of the thread layout";
            RepeatedMode { mode } => "cannot select mode {mode} twice";
            BadRange { mode, start, end, extent } =>
                "cannot take {start}..{end} of mode {mode}: it must be a non-empty part of \
                 0..{extent}";
            UnevenRange { mode, start, end } =>
                "cannot take {start}..{end} of mode {mode}: it must lie within one of the mode's \
                 inner blocks, or consist of whole ones";
            Overhang { axis, reach, extent } =>
                "this part overhangs the tensor: it reaches coordinate {reach} of axis {axis}, \
                 whose extent is {extent}; `masked_tile` and `cover` predicate such tiles, and \
                 `chunks` clips them";
            UnevenTiles { covered, size } =>
                "the tiler does not divide the tensor evenly: its tiles hold {covered} elements, \
                 and the tensor {size}; `chunks` clips the tiles at the edges";
            SizeMismatch { source, destination } =>
                "the sizes differ: the source has {source} elements, and the destination \
                 {destination}";
            ExtentMismatch { mode, source, destination } =>
                "cannot reduce mode {mode} from extent {source} to {destination}: it must stay as \
                 it is or become 1";
            WrongBounds { mode, extent, bound } =>
                "mode {mode} of the tensor has extent {extent}, but the coordinates were made for \
                 {bound}";
            GemmExtents { dimension, operands, extents } => {
                say!(text, "cannot multiply: {} is {} in {} ", dimension, extents[0], operands[0]);
                say!(text, "but {} in {}; ", extents[1], operands[1]);
                text.push("the matrix form is A(M,K) B(N,K) C(M,N)");
            };
            GemmRanks { a, b, c } =>
                "cannot multiply A of rank {a} and B of rank {b} into C of rank {c}: the ranks \
                 must be 1,1,1 or 1,1,2 or 2,2,2 or 2,2,3 or 3,3,3";
            DifferentLayout { index, old, new } =>
                "the new layout is another function: it sends the 1-D coordinate {index} to {new}, \
                 and the tensor's own to {old}";
            DifferentSwizzle => "the new layout must have the tensor's own swizzle";
            PartialElement { run, needed } =>
                "cannot recast: a new element takes {needed} bytes, which does not divide the \
                 contiguous runs of {run} bytes";
            HugeElement { bytes } =>
                "cannot recast elements of {bytes} bytes: the limit is {}", MAX_ELEMENT_BYTES;
            Misaligned { excess, alignment } =>
                "cannot recast: the new element type needs an alignment of {alignment} bytes, but \
                 the data starts {excess} past one";
            NestedMode { mode } =>
                "cannot view as an array: mode {mode} has no single stride; `flatten` makes each \
                 leaf an axis";
            Interleaved { stride, span } =>
                "cannot view as a mutable array: the stride {stride} is within the {span} elements \
                 that smaller strides span";
            Swizzled =>
                "cannot view a swizzled tensor as an array; copy it to a plain layout first";
        }
    }
}

layout_core::error_by_write!(TensorError);

/// An error at run time. On a GPU it is not even worked out, since its numbers would be mixed into
/// the values of the path that succeeds.
macro_rules! refusal {
    ($error:expr) => {
        if $crate::typed::ON_GPU { $crate::tensor::TensorError::InKernel } else { $error }
    };
}

pub(super) use refusal;

impl From<Error> for TensorError {
    #[inline(always)]
    fn from(error: Error) -> Self {
        refusal!(Self::Layout(error))
    }
}

/// `?` for a `const fn`, on an error of the algebra.
macro_rules! algebra {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err($crate::tensor::TensorError::Layout(error)),
        }
    };
}

pub(super) use algebra;

/// `unwrap!` as a function, which keeps the macro's source out of a user's compile error.
#[track_caller]
pub(super) const fn expect<T: Copy>(result: Result<T, TensorError>) -> T {
    crate::unwrap!(result)
}
