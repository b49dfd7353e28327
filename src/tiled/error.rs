//! Why an atom cannot be tiled, or a tensor partitioned.

use layout_core::text::Text;
use layout_core::{say, wording};

use crate::Error;

/// A refused tiling or partition, with the numbers that clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum TiledError {
    /// A step of the algebra was refused.
    Layout(Error),
    /// The layout `what` has `size` coordinates, but of the numbers `0..size` it lacks `missing`.
    NotOneToOne { what: &'static str, size: usize, missing: usize },
    /// The layout `what` has `found` modes, outside `least..=most`.
    Rank { what: &'static str, found: usize, least: usize, most: usize },
    /// A tile of `tile` along `axis` (`'M'`, `'N'` or `'K'`), for `atoms` atoms of `atom` each.
    UnevenTile { axis: char, tile: usize, atom: usize, atoms: usize },
    /// An extent `tile` past `isize::MAX`.
    HugeTile { tile: usize },
    /// An atom that does several independent products at once, one in each of its `blocks`.
    Blocks { blocks: usize },
    /// `atoms` atoms of `threads` threads leave gaps that no layout steps over.
    ThreadGaps { atoms: usize, threads: usize },
    /// A tensor whose `mode` has an `extent` that is no multiple of the `tile`.
    UnevenTensor { mode: usize, extent: usize, tile: usize },
    /// A copy with `found` threads, for an atom of `atom`.
    UnevenThreads { found: usize, atom: usize },
    /// A copy that gives a thread `found` values, for an atom that moves `atom`.
    UnevenValues { found: usize, atom: usize },
    /// Elements of `element_bits`, for a copy atom that keeps only runs of `run_bits` together.
    SplitElement { element_bits: u32, run_bits: usize },
    /// A thread-value layout that reaches `reached` cells of a tile of `size`, and none beyond
    /// `last`.
    TileNotCovered { size: usize, reached: usize, last: usize },
    /// A thread-value layout that reaches `index`, before the start of its tile.
    NegativeIndex { index: i64 },
    /// A fragment whose `mode` has `extent` values, where the copy takes `copy` at a time.
    UnevenFragment { mode: usize, extent: usize, copy: usize },
    /// A `thread` that is not among the `threads`.
    NoSuchThread { thread: usize, threads: usize },
}

const MMA: &str = "cannot tile the MMA atom: ";
const COPY: &str = "cannot tile the copy atom: ";

impl TiledError {
    const fn write(&self, text: &mut Text) {
        wording! { text, *self;
            Layout(error) => {
                text.push("cannot tile: ");
                error.write(text);
            };
            NotOneToOne { what, size, missing } =>
                "cannot tile with this {what}: it must give each of 0..{size} once, and never \
                 gives {missing}";
            Rank { what, found, least, most } => {
                say!(text, "cannot tile with this {}", what);
                say!(text, ": its rank is {}, and must be ", found);
                match (found < least, least == most) {
                    (_, true) => say!(text, "{}", least),
                    (true, _) => say!(text, "at least {}", least),
                    (false, _) => say!(text, "at most {}", most),
                }
            };
            UnevenTile { axis, tile, atom, atoms } =>
                "{}the tile's {axis} is {tile}, and must be a positive multiple of {} (the atom's \
                 {atom} times the atom layout's {atoms})", MMA, atom as u128 * atoms as u128;
            HugeTile { tile } =>
                "{}an extent of the tile is {tile}, and the limit is {}", MMA, isize::MAX;
            Blocks { blocks } =>
                "{}it does {blocks} independent products, and only an atom with one block can be \
                 tiled", MMA;
            ThreadGaps { atoms, threads } =>
                "{}{atoms} atoms of {threads} threads leave uneven gaps among the lanes; use a \
                 number that divides a warp or fills whole warps", MMA;
            UnevenTensor { mode, extent, tile } =>
                "cannot partition the tensor: mode {mode} has {extent} elements, which is not a \
                 multiple of the tile's {tile}; round it up, and mask the edge with a partition of \
                 the identity layout";
            UnevenThreads { found, atom } =>
                "{}the copy has {found} threads, and needs a multiple of the atom's {atom}", COPY;
            UnevenValues { found, atom } =>
                "{}each thread has {found} values of a tile, and needs a multiple of the {atom} \
                 that the atom moves; use a larger tile or a narrower atom", COPY;
            SplitElement { element_bits, run_bits } =>
                "cannot tile the copy atom for elements of {element_bits} bits: it keeps runs of \
                 {run_bits} bits together, and the element's width must divide that";
            TileNotCovered { size, reached, last } =>
                "{}its thread-value layout must reach all {size} cells of the tile and no others, \
                 but reaches the first {reached} without a gap and ends at cell {last}", COPY;
            NegativeIndex { index } =>
                "{}its thread-value layout reaches cell {index}, and cells start at 0", COPY;
            UnevenFragment { mode: 0, extent, copy } =>
                "cannot retile the fragment: mode 0 has {extent} values, which must divide the \
                 {copy} that a thread copies of one tile";
            UnevenFragment { mode, extent, copy } =>
                "cannot retile the fragment: mode {mode} has {extent} repeats, which is not a \
                 multiple of the {copy} in one tile of the copy";
            NoSuchThread { thread, threads } =>
                "cannot take the share of thread {thread}: the threads are 0..{threads}";
        }
    }
}

layout_core::error_by_write!(TiledError);

impl From<Error> for TiledError {
    fn from(error: Error) -> Self {
        Self::Layout(error)
    }
}
