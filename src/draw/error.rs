//! Why a picture was refused.

use std::io;
use std::path::PathBuf;
use std::prelude::rust_2024::*;

use layout_core::causes;

use super::model::printable;
use super::palette::MAX_CATEGORIES;
use super::{MAX_CELLS, MAX_OWNERS, MAX_PIXELS};
use crate::Error;
use crate::atoms::Operand;
use crate::tiled::TiledError;

causes! {
    /// Why a picture could not be drawn or saved.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub enum DrawError, impl Display(f) {
        /// An operation on a layout was refused.
        Layout(error: Box<Error>) => { error.fmt(f) };
        /// An operation on a tiled MMA was refused.
        Tiled(error: Box<TiledError>) => { error.fmt(f) };
        /// So many `cells` would be drawn in full, above [`MAX_CELLS`].
        TooManyCells { cells: u128 } =>
            "cannot draw {cells} cells in full: the limit is {}; draw the overview, or a smaller \
             window of rows and columns", MAX_CELLS;
        /// A thread-value layout or its tile spans so many `elements`, above [`MAX_OWNERS`].
        TooManyOwners { elements: usize } =>
            "cannot find the owners of {elements} elements: the limit is {}", MAX_OWNERS;
        /// A PNG that is empty or above [`MAX_PIXELS`].
        BadImageSize { width: u64, height: u64 } =>
            "cannot make a PNG of {width} x {height} pixels: it may have 1 to {}; change the \
             scale, or write SVG", MAX_PIXELS;
        /// A title or label has a `character` that the font of a PDF lacks.
        NotInFont { character: char } =>
            "cannot set {character:?} in a PDF: its font has Latin-1 only; write SVG instead";
        BadWindow { axis: &'static str, start: usize, end: usize, extent: usize } =>
            "cannot draw the {axis} {start}..{end}: a window holds at least one of 0..{extent}, \
             and no others";
        /// A `count` of colours that is not from 1 to 64.
        BadColorCount { count: usize } =>
            "cannot draw in {count} colours: there are 1 to {}", MAX_CATEGORIES;
        EmptyWarp => "cannot colour by warps of 0 lanes: a warp has at least 1";
        ColorLayoutSize { found: usize, expected: usize } =>
            "cannot colour {expected} elements by a layout of {found}: the sizes must be equal";
        SliceOutside { coordinate: String, shape: String } =>
            "cannot mark the slice {coordinate}: it lies outside the shape {shape}";
        MissingValue { offset: i64, length: usize } =>
            "cannot draw the value at offset {offset}: there are values for 0..{length} only";
        NoSwizzle =>
            "cannot draw before and after: the layout has no swizzle, such as `Sw<3,3,3> o`";
        /// A tile or an operand has this `rank`, above 2.
        NotAMatrix { rank: usize } =>
            "cannot draw a tile of rank {rank} here: group its modes into rows and columns";
        OutsideTile { thread: usize, value: usize, offset: i64 } =>
            "cannot draw value {value} of thread {thread}: the tile has no element {offset}";
        TileOverlap { offset: usize } =>
            "cannot draw owners on this tile: two cells are element {offset}, and each must be a \
             different one";
        ThreadIdCount { found: usize, threads: usize } =>
            "cannot name {threads} threads by a layout of {found} ids";
        OperandMismatch { dimension: char, first: usize, second: usize } =>
            "cannot line up the operands: {dimension} is both {first} and {second}; A is (M,K), \
             B is (N,K) and C is (M,N)";
        NoSuchOperand { operand: Operand } =>
            "cannot draw operand {operand} alone: only an MMA has operands A, B and C";
        SplitElement { element_bits: u32 } =>
            "cannot draw this copy in elements of {element_bits} bits: a thread moves only part \
             of one";
        NoThreads =>
            "cannot draw the threads of tcgen05.cp, since none holds what it copies; draw its \
             destination as tensor memory";
        BadElementWidth { element_bits: u32 } =>
            "cannot draw the banks of {element_bits}-bit elements: the width must be a power of \
             two up to 128";
        ElementWidthMismatch { element_bits: u32, layout_bits: u32 } =>
            "cannot draw the banks of {element_bits}-bit elements: the layout's smem_ptr says \
             {layout_bits} bits";
        /// The ending of `path` names no format that this build writes.
        UnknownFormat { path: PathBuf } => {
            let png = if cfg!(feature = "png") { "" } else { " (with the feature `png`)" };
            let pdf = if cfg!(feature = "pdf") { "" } else { " (with the feature `pdf`)" };
            write!(f, "cannot write {}", printable(&path.to_string_lossy()))?;
            write!(f, ": its name must end in .svg, .png{png}, .pdf{pdf}, .tex or .txt")
        };
        /// The file at `path` could not be written, for the system's `reason`.
        Write { path: PathBuf, kind: io::ErrorKind, reason: String } =>
            "cannot write {}: {reason}", printable(&path.to_string_lossy());
    }
}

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
