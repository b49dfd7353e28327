//! Why a tensor operation was refused.

use layout_core::{causes, say};

use super::parts::recast::MAX_ELEMENT_BYTES;
use super::validity::MAX_OVERLAP_STEPS;
use crate::Error;

causes! {
    /// A refused tensor operation, with the numbers that clash. Nothing was written.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum TensorError, const fn write(text) {
        /// The layout algebra refused.
        Layout(error: Error) => { error.write(text) };
        /// The layout reaches element `highest` of storage that holds `len`.
        ShortStorage { highest: i64, len: usize } =>
            "the storage is too short: the layout reaches element {highest}, so it needs {} \
             elements, but there are {len}", highest as i128 + 1;
        BeforeStorage { lowest: i64, offset: i64 } =>
            "the layout reaches element {lowest}, before the start of the storage; \
             `Tensor::with_offset` with an offset of {offset} or more makes room";
        /// A tensor's `offset` and the `reach` of its layout add up to more than `i64` holds.
        PositionOverflow { offset: i64, reach: i64 } =>
            "the layout reaches element {reach}, and with the offset {offset} that passes {}, the \
             limit", i64::MAX;
        NegativePosition { lowest: i64 } =>
            "the composed layout reaches element {lowest}, before the start of the storage";
        OutOfMemory { elements: usize, bytes: usize } =>
            "cannot allocate {elements} elements of {bytes} bytes";
        Overlap { first: usize, second: usize } =>
            "cannot write through this layout: the 1-D coordinates {first} and {second} are the \
             same element; only a shared tensor may broadcast or overlap";
        /// In a tensor that can be written, the strides interleave too finely to rule out an
        /// overlap.
        PossibleOverlap =>
            "cannot write through this layout: its strides interleave, and {} steps did not show \
             that all elements differ", MAX_OVERLAP_STEPS;
        /// Any refusal in a kernel, which has no room for the numbers. It includes that of a layout
        /// which only a search could accept.
        InKernel => "a kernel refused this: the same call on the host says why";
        /// `index` is not below the `extent` of `mode`, or without a mode, of the whole.
        OutOfRange { mode: Option<usize>, index: usize, extent: usize } => {
            match mode {
                Some(mode) => say!(text, "coordinate {} is outside mode {}, whose extent is ", index, mode),
                None => say!(text, "1-D coordinate {} is outside a size of ", index),
            }
            say!(text, "{}", extent);
        };
        NegativeCoordinate { index: i64 } =>
            "coordinate {index} is outside the tensor, whose coordinates start at 0";
        /// An extent or coordinate `value` that does not fit `i64`.
        TooLarge { value: usize } =>
            "{value} is too large for an extent or a coordinate: the limit is {}", i64::MAX;
        RankMismatch { found: usize, expected: usize } =>
            "found rank {found} where rank {expected} is needed";
        NoSuchMode { mode: usize, rank: usize } =>
            "there is no mode {mode} in a tensor of rank {rank}";
        NoSuchThread { thread: usize, threads: usize } =>
            "thread {thread} is not among the {threads} of the thread layout";
        RepeatedMode { mode: usize } => "cannot select mode {mode} twice";
        BadRange { mode: usize, start: usize, end: usize, extent: usize } =>
            "cannot take {start}..{end} of mode {mode}: it must be a non-empty part of 0..{extent}";
        UnevenRange { mode: usize, start: usize, end: usize } =>
            "cannot take {start}..{end} of mode {mode}: it must lie within one of the mode's inner \
             blocks, or consist of whole ones";
        Overhang { axis: usize, reach: usize, extent: usize } =>
            "this part overhangs the tensor: it reaches coordinate {reach} of axis {axis}, whose \
             extent is {extent}; `masked_tile` and `cover` predicate such tiles, and `chunks` \
             clips them";
        UnevenTiles { covered: usize, size: usize } =>
            "the tiler does not divide the tensor evenly: its tiles hold {covered} elements, and \
             the tensor {size}; `chunks` clips the tiles at the edges";
        SizeMismatch { source: usize, destination: usize } =>
            "the sizes differ: the source has {source} elements, and the destination {destination}";
        ExtentMismatch { mode: usize, source: usize, destination: usize } =>
            "cannot reduce mode {mode} from extent {source} to {destination}: it must stay as it \
             is or become 1";
        WrongBounds { mode: usize, extent: usize, bound: usize } =>
            "mode {mode} of the tensor has extent {extent}, but the coordinates were made for \
             {bound}";
        /// In a [`gemm`](super::gemm), two `operands` give the `dimension` different `extents`.
        GemmExtents { dimension: char, operands: [char; 2], extents: [usize; 2] } => {
            say!(text, "cannot multiply: {} is {} in {} ", dimension, extents[0], operands[0]);
            say!(text, "but {} in {}; ", extents[1], operands[1]);
            text.push("the matrix form is A(M,K) B(N,K) C(M,N)");
        };
        GemmRanks { a: usize, b: usize, c: usize } =>
            "cannot multiply A of rank {a} and B of rank {b} into C of rank {c}: the ranks must be \
             1,1,1 or 1,1,2 or 2,2,2 or 2,2,3 or 3,3,3";
        DifferentLayout { index: usize, old: i64, new: i64 } =>
            "the new layout is another function: it sends the 1-D coordinate {index} to {new}, and \
             the tensor's own to {old}";
        DifferentSwizzle => "the new layout must have the tensor's own swizzle";
        PartialElement { run: usize, needed: usize } =>
            "cannot recast: a new element takes {needed} bytes, which does not divide the \
             contiguous runs of {run} bytes";
        /// A recast from or to an element of so many `bytes` that its bits do not fit `u32`.
        HugeElement { bytes: usize } =>
            "cannot recast elements of {bytes} bytes: the limit is {}", MAX_ELEMENT_BYTES;
        Misaligned { excess: usize, alignment: usize } =>
            "cannot recast: the new element type needs an alignment of {alignment} bytes, but the \
             data starts {excess} past one";
        NestedMode { mode: usize } =>
            "cannot view as an array: mode {mode} has no single stride; `flatten` makes each leaf \
             an axis";
        Interleaved { stride: i64, span: i64 } =>
            "cannot view as a mutable array: the stride {stride} is within the {span} elements \
             that smaller strides span";
        Swizzled => "cannot view a swizzled tensor as an array; copy it to a plain layout first";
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
