//! Why a tensor operation was refused.

use layout_core::say;
use layout_core::text::Text;

use super::recast::MAX_ELEMENT_BYTES;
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
        match *self {
            Self::Layout(ref error) => error.write(text),
            Self::ShortStorage { highest, len } => say!(
                text,
                "the storage is too short: the layout reaches element {}, so it needs {} elements, but there are {}",
                highest,
                highest as i128 + 1,
                len
            ),
            Self::BeforeStorage { lowest, offset } => say!(
                text,
                "the layout reaches element {}, before the start of the storage; `Tensor::with_offset` with an offset of {} or more makes room",
                lowest,
                offset
            ),
            Self::PositionOverflow { offset, reach } => say!(
                text,
                "the layout reaches element {}, and with the offset {} that passes {}, the limit",
                reach,
                offset,
                i64::MAX
            ),
            Self::NegativePosition { lowest } => say!(
                text,
                "the composed layout reaches element {}, before the start of the storage",
                lowest
            ),
            Self::OutOfMemory { elements, bytes } => {
                say!(text, "cannot allocate {} elements of {} bytes", elements, bytes)
            }
            Self::Overlap { first, second } => say!(
                text,
                "cannot write through this layout: the 1-D coordinates {} and {} are the same element; only a shared tensor may broadcast or overlap",
                first,
                second
            ),
            Self::PossibleOverlap => say!(
                text,
                "cannot write through this layout: its strides interleave, and {} steps did not show that all elements differ",
                MAX_OVERLAP_STEPS
            ),
            Self::OutOfRange { mode: Some(mode), index, extent } => {
                say!(
                    text,
                    "coordinate {} is outside mode {}, whose extent is {}",
                    index,
                    mode,
                    extent
                );
            }
            Self::OutOfRange { mode: None, index, extent } => {
                say!(text, "1-D coordinate {} is outside a size of {}", index, extent);
            }
            Self::NegativeCoordinate { index } => {
                say!(
                    text,
                    "coordinate {} is outside the tensor, whose coordinates start at 0",
                    index
                )
            }
            Self::TooLarge { value } => say!(
                text,
                "{} is too large for an extent or a coordinate: the limit is {}",
                value,
                i64::MAX
            ),
            Self::RankMismatch { found, expected } => {
                say!(text, "found rank {} where rank {} is needed", found, expected)
            }
            Self::NoSuchMode { mode, rank } => {
                say!(text, "there is no mode {} in a tensor of rank {}", mode, rank)
            }
            Self::NoSuchThread { thread, threads } => {
                say!(text, "thread {} is not among the {} of the thread layout", thread, threads)
            }
            Self::RepeatedMode { mode } => say!(text, "cannot select mode {} twice", mode),
            Self::BadRange { mode, start, end, extent } => {
                say!(
                    text,
                    "cannot take {}..{} of mode {}: it must be a non-empty part of 0..{}",
                    start,
                    end,
                    mode,
                    extent
                );
            }
            Self::UnevenRange { mode, start, end } => say!(
                text,
                "cannot take {}..{} of mode {}: it must lie within one of the mode's inner blocks, or consist of whole ones",
                start,
                end,
                mode
            ),
            Self::Overhang { axis, reach, extent } => say!(
                text,
                "this part overhangs the tensor: it reaches coordinate {} of axis {}, whose extent is {}; `chunks` clips such tiles, and a `CoordTensor` predicates them",
                reach,
                axis,
                extent
            ),
            Self::UnevenTiles { covered, size } => say!(
                text,
                "the tiler does not divide the tensor evenly: its tiles hold {} elements, and the tensor {}; `chunks` clips the tiles at the edges",
                covered,
                size
            ),
            Self::SizeMismatch { source, destination } => {
                say!(
                    text,
                    "the sizes differ: the source has {} elements, and the destination {}",
                    source,
                    destination
                );
            }
            Self::ExtentMismatch { mode, source, destination } => say!(
                text,
                "cannot reduce mode {} from extent {} to {}: it must stay as it is or become 1",
                mode,
                source,
                destination
            ),
            Self::WrongBounds { mode, extent, bound } => say!(
                text,
                "mode {} of the tensor has extent {}, but the coordinates were made for {}",
                mode,
                extent,
                bound
            ),
            Self::GemmExtents { dimension, operands, extents } => {
                say!(text, "cannot multiply: {} is {} in {} ", dimension, extents[0], operands[0]);
                say!(text, "but {} in {}; ", extents[1], operands[1]);
                text.push("the matrix form is A(M,K) B(N,K) C(M,N)");
            }
            Self::GemmRanks { a, b, c } => say!(
                text,
                "cannot multiply A of rank {} and B of rank {} into C of rank {}: the ranks must be 1,1,1 or 1,1,2 or 2,2,2 or 2,2,3 or 3,3,3",
                a,
                b,
                c
            ),
            Self::DifferentLayout { index, old, new } => say!(
                text,
                "the new layout is another function: it sends the 1-D coordinate {} to {}, and the tensor's own to {}",
                index,
                new,
                old
            ),
            Self::DifferentSwizzle => {
                say!(text, "the new layout must have the tensor's own swizzle")
            }
            Self::PartialElement { run, needed } => say!(
                text,
                "cannot recast: a new element takes {} bytes, which does not divide the contiguous runs of {} bytes",
                needed,
                run
            ),
            Self::HugeElement { bytes } => {
                say!(
                    text,
                    "cannot recast elements of {} bytes: the limit is {}",
                    bytes,
                    MAX_ELEMENT_BYTES
                );
            }
            Self::Misaligned { excess, alignment } => say!(
                text,
                "cannot recast: the new element type needs an alignment of {} bytes, but the data starts {} past one",
                alignment,
                excess
            ),
            Self::NestedMode { mode } => {
                say!(
                    text,
                    "cannot view as an array: mode {} has no single stride; `flatten` makes each leaf an axis",
                    mode
                );
            }
            Self::Interleaved { stride, span } => say!(
                text,
                "cannot view as a mutable array: the stride {} is within the {} elements that smaller strides span",
                stride,
                span
            ),
            Self::Swizzled => {
                say!(
                    text,
                    "cannot view a swizzled tensor as an array; copy it to a plain layout first"
                )
            }
        }
    }
}

layout_core::error_by_write!(TensorError);

impl From<Error> for TensorError {
    fn from(error: Error) -> Self {
        Self::Layout(error)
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
