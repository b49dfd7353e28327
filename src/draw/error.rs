//! Why a picture was refused.

use std::path::PathBuf;
use std::prelude::rust_2024::*;
use std::{fmt, io};

use super::model::printable;
use super::palette::MAX_CATEGORIES;
use super::{MAX_CELLS, MAX_OWNERS, MAX_PIXELS};
use crate::Error;
use crate::atoms::Operand;
use crate::tiled::TiledError;

/// Why a picture could not be drawn or saved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum DrawError {
    /// An operation on a layout was refused.
    Layout(Box<Error>),
    /// An operation on a tiled MMA was refused.
    Tiled(Box<TiledError>),
    /// So many `cells` would be drawn in full, above [`MAX_CELLS`].
    TooManyCells { cells: u128 },
    /// A thread-value layout or its tile spans so many `elements`, above [`MAX_OWNERS`].
    TooManyOwners { elements: usize },
    /// A PNG of `width` by `height`, which is empty or above [`MAX_PIXELS`].
    BadImageSize { width: u64, height: u64 },
    /// A title or label has a `character` that the font of a PDF lacks.
    NotInFont { character: char },
    /// The window `start..end` is empty, or not within the `extent` of its `axis`.
    BadWindow { axis: &'static str, start: usize, end: usize, extent: usize },
    /// A `count` of colours that is not from 1 to 64.
    BadColorCount { count: usize },
    /// A warp of no lanes.
    EmptyWarp,
    /// A layout of colours that has `found` elements, for one that has `expected`.
    ColorLayoutSize { found: usize, expected: usize },
    /// The `coordinate` of a slice lies outside the `shape`.
    SliceOutside { coordinate: String, shape: String },
    /// The layout gives an `offset` that is no index into the `length` values.
    MissingValue { offset: i64, length: usize },
    /// A layout without a swizzle was to be drawn before and after it.
    NoSwizzle,
    /// A tile or an operand has this `rank`, above 2.
    NotAMatrix { rank: usize },
    /// The `value` of a `thread` lies at an `offset` that the tile does not have.
    OutsideTile { thread: usize, value: usize, offset: i64 },
    /// Two cells of a tile have the same `offset`.
    TileOverlap { offset: usize },
    /// A layout of `found` thread ids, for `threads` threads.
    ThreadIdCount { found: usize, threads: usize },
    /// Two operands of a product give `dimension` the extents `first` and `second`.
    OperandMismatch { dimension: char, first: usize, second: usize },
    /// One `operand` was asked of a picture that is no MMA.
    NoSuchOperand { operand: Operand },
    /// A copy instruction moves parts of elements of `element_bits`.
    SplitElement { element_bits: u32 },
    /// Banks were asked for `element_bits` that are no power of two up to 128.
    BadElementWidth { element_bits: u32 },
    /// Banks were asked for `element_bits`, of a layout whose `smem_ptr` has `layout_bits`.
    ElementWidthMismatch { element_bits: u32, layout_bits: u32 },
    /// The ending of `path` names no format that this build writes.
    UnknownFormat { path: PathBuf },
    /// The file at `path` could not be written, for the system's `reason`.
    Write { path: PathBuf, kind: io::ErrorKind, reason: String },
}

impl fmt::Display for DrawError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layout(error) => error.fmt(f),
            Self::Tiled(error) => error.fmt(f),
            Self::TooManyCells { cells } => write!(
                f,
                "cannot draw {cells} cells in full: the limit is {MAX_CELLS}; draw the overview, \
                 or a smaller window of rows and columns"
            ),
            Self::TooManyOwners { elements } => write!(
                f,
                "cannot find the owners of {elements} elements: the limit is {MAX_OWNERS}"
            ),
            Self::BadImageSize { width, height } => write!(
                f,
                "cannot make a PNG of {width} x {height} pixels: it may have 1 to {MAX_PIXELS}; \
                 change the scale, or write SVG"
            ),
            Self::NotInFont { character } => write!(
                f,
                "cannot set {character:?} in a PDF: its font has Latin-1 only; write SVG instead"
            ),
            Self::BadWindow { axis, start, end, extent } => write!(
                f,
                "cannot draw the {axis} {start}..{end}: a window holds at least one of 0..{extent}, \
                 and no others"
            ),
            Self::BadColorCount { count } => {
                write!(f, "cannot draw in {count} colours: there are 1 to {MAX_CATEGORIES}")
            }
            Self::EmptyWarp => {
                write!(f, "cannot colour by warps of 0 lanes: a warp has at least 1")
            }
            Self::ColorLayoutSize { found, expected } => write!(
                f,
                "cannot colour {expected} elements by a layout of {found}: the sizes must be equal"
            ),
            Self::SliceOutside { coordinate, shape } => {
                write!(f, "cannot mark the slice {coordinate}: it lies outside the shape {shape}")
            }
            Self::MissingValue { offset, length } => write!(
                f,
                "cannot draw the value at offset {offset}: there are values for 0..{length} only"
            ),
            Self::NoSwizzle => write!(
                f,
                "cannot draw before and after: the layout has no swizzle, such as `Sw<3,3,3> o`"
            ),
            Self::NotAMatrix { rank } => write!(
                f,
                "cannot draw a tile of rank {rank} here: group its modes into rows and columns"
            ),
            Self::OutsideTile { thread, value, offset } => write!(
                f,
                "cannot draw value {value} of thread {thread}: the tile has no element {offset}"
            ),
            Self::TileOverlap { offset } => write!(
                f,
                "cannot draw owners on this tile: two cells are element {offset}, and each must \
                 be a different one"
            ),
            Self::ThreadIdCount { found, threads } => {
                write!(f, "cannot name {threads} threads by a layout of {found} ids")
            }
            Self::OperandMismatch { dimension, first, second } => write!(
                f,
                "cannot line up the operands: {dimension} is both {first} and {second}; A is \
                 (M,K), B is (N,K) and C is (M,N)"
            ),
            Self::NoSuchOperand { operand } => {
                write!(
                    f,
                    "cannot draw operand {operand} alone: only an MMA has operands A, B and C"
                )
            }
            Self::SplitElement { element_bits } => write!(
                f,
                "cannot draw this copy in elements of {element_bits} bits: a thread moves only part of one"
            ),
            Self::BadElementWidth { element_bits } => write!(
                f,
                "cannot draw the banks of {element_bits}-bit elements: the width must be a power \
                 of two up to 128"
            ),
            Self::ElementWidthMismatch { element_bits, layout_bits } => write!(
                f,
                "cannot draw the banks of {element_bits}-bit elements: the layout's smem_ptr says \
                 {layout_bits} bits"
            ),
            Self::UnknownFormat { path } => {
                let png = if cfg!(feature = "png") { "" } else { " (with the feature `png`)" };
                let pdf = if cfg!(feature = "pdf") { "" } else { " (with the feature `pdf`)" };
                write!(
                    f,
                    "cannot write {}: its name must end in ",
                    printable(&path.to_string_lossy())
                )?;
                write!(f, ".svg, .png{png}, .pdf{pdf}, .tex or .txt")
            }
            Self::Write { path, reason, .. } => {
                write!(f, "cannot write {}: {reason}", printable(&path.to_string_lossy()))
            }
        }
    }
}

impl core::error::Error for DrawError {}

impl From<TiledError> for DrawError {
    fn from(error: TiledError) -> Self {
        Self::Tiled(Box::new(error))
    }
}

impl From<Error> for DrawError {
    fn from(error: Error) -> Self {
        Self::Layout(Box::new(error))
    }
}
