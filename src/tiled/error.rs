//! Why an atom cannot be tiled, or a tensor partitioned.

use layout_core::{causes, say};

use crate::Error;
#[cfg(feature = "nvidia")]
use crate::hardware::{Tcgen05Error, TileError};

#[cfg(not(feature = "nvidia"))]
type Tcgen05Error = TileError;

/// Only NVIDIA's atoms read through descriptors, or use tensor memory.
#[cfg(not(feature = "nvidia"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileError {}

#[cfg(not(feature = "nvidia"))]
impl TileError {
    const fn write(self, _: &mut layout_core::text::Text) {}
}

causes! {
    /// A refused tiling or partition, with the numbers that clash.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum TiledError, const fn write(text) {
        /// A step of the algebra was refused.
        Layout(error: Error) => {
            text.push("cannot tile: ");
            error.write(text);
        };
        NotOneToOne { what: &'static str, size: usize, missing: usize } =>
            "cannot tile with this {what}: it must give each of 0..{size} once, and never gives \
             {missing}";
        /// The layout `what` has `found` modes, outside `least..=most`.
        Rank { what: &'static str, found: usize, least: usize, most: usize } => {
            say!(text, "cannot tile with this {}", what);
            say!(text, ": its rank is {}, and must be ", found);
            match (found < least, least == most) {
                (_, true) => say!(text, "{}", least),
                (true, _) => say!(text, "at least {}", least),
                (false, _) => say!(text, "at most {}", most),
            }
        };
        /// A tile of `tile` along `axis` (`'M'`, `'N'` or `'K'`), for `atoms` atoms of `atom` each.
        UnevenTile { axis: char, tile: usize, atom: usize, atoms: usize } =>
            "{}the tile's {axis} is {tile}, and must be a positive multiple of {} (the atom's \
             {atom} times the atom layout's {atoms})", MMA, atom as u128 * atoms as u128;
        /// An extent `tile` past `isize::MAX`.
        HugeTile { tile: usize } =>
            "{}an extent of the tile is {tile}, and the limit is {}", MMA, isize::MAX;
        Blocks { blocks: usize } =>
            "{}it does {blocks} independent products, and only an atom with one block can be tiled",
            MMA;
        /// `atoms` atoms of `threads` threads leave gaps that no layout steps over.
        ThreadGaps { atoms: usize, threads: usize } =>
            "{}{atoms} atoms of {threads} threads leave uneven gaps among the lanes; use a number \
             that divides a warp or fills whole warps", MMA;
        UnevenTensor { mode: usize, extent: usize, tile: usize } =>
            "cannot partition the tensor: mode {mode} has {extent} elements, which is not a \
             multiple of the tile's {tile}; round it up, and mask the edge with a partition of the \
             identity layout";
        UnevenThreads { found: usize, atom: usize } =>
            "{}the copy has {found} threads, and needs a multiple of the atom's {atom}", COPY;
        UnevenValues { found: usize, atom: usize } =>
            "{}each thread has {found} values of a tile, and needs a multiple of the {atom} that \
             the atom moves; use a larger tile or a narrower atom", COPY;
        /// Elements of `element_bits`, for a copy atom that keeps only runs of `run_bits` together.
        SplitElement { element_bits: u32, run_bits: usize } =>
            "cannot tile the copy atom for elements of {element_bits} bits: it keeps runs of \
             {run_bits} bits together, and the element's width must divide that";
        TileNotCovered { size: usize, reached: usize, last: usize } =>
            "{}its thread-value layout must reach all {size} cells of the tile and no others, but \
             reaches the first {reached} without a gap and ends at cell {last}", COPY;
        NegativeIndex { index: i64 } =>
            "{}its thread-value layout reaches cell {index}, and cells start at 0", COPY;
        UnevenFragment { mode: usize, extent: usize, copy: usize }
            if mode == 0 =>
                "cannot retile the fragment: mode 0 has {extent} values, which must divide the \
                 {copy} that a thread copies of one tile";
            else =>
                "cannot retile the fragment: mode {mode} has {extent} repeats, which is not a \
                 multiple of the {copy} in one tile of the copy";
        /// `wgmma` or `tcgen05.mma` cannot read the operand from such a tile.
        Operand(error: TileError) => { error.write(text); };
        OtherFragment { found: usize, expected: usize } =>
            "cannot retile the fragment: mode 0 has {found} values, and the MMA's accumulator has \
             {expected}";
        /// The atom cannot move such a tensor to or from tensor memory.
        TensorMemory(error: Tcgen05Error) => {
            text.push(COPY);
            error.write(text);
        };
        NoSuchThread { thread: usize, threads: usize } =>
            "cannot take the share of thread {thread}: the threads are 0..{threads}";
    }
}

const MMA: &str = "cannot tile the MMA atom: ";
const COPY: &str = "cannot tile the copy atom: ";

layout_core::error_by_write!(TiledError);

impl From<Error> for TiledError {
    fn from(error: Error) -> Self {
        Self::Layout(error)
    }
}
