//! Why an atom cannot be tiled, or a tensor partitioned.

use layout_core::say;
use layout_core::text::Text;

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
        match *self {
            Self::Layout(error) => {
                text.push("cannot tile: ");
                error.write(text);
            }
            Self::NotOneToOne { what, size, missing } => {
                say!(text, "cannot tile with this {}", what);
                say!(text, ": it must give each of 0..{} once, and never gives {}", size, missing);
            }
            Self::Rank { what, found, least, most } => {
                say!(text, "cannot tile with this {}", what);
                say!(text, ": its rank is {}, and must be ", found);
                match (found < least, least == most) {
                    (_, true) => say!(text, "{}", least),
                    (true, _) => say!(text, "at least {}", least),
                    (false, _) => say!(text, "at most {}", most),
                }
            }
            Self::UnevenTile { axis, tile, atom, atoms } => {
                say!(text, "{}the tile's {} is {}", MMA, axis, tile);
                say!(text, ", and must be a positive multiple of {}", atom as u128 * atoms as u128);
                say!(text, " (the atom's {} times the atom layout's {})", atom, atoms);
            }
            Self::HugeTile { tile } => {
                say!(text, "{}an extent of the tile is {}, ", MMA, tile);
                say!(text, "and the limit is {}", isize::MAX);
            }
            Self::Blocks { blocks } => {
                say!(text, "{}it does {} independent products, ", MMA, blocks);
                text.push("and only an atom with one block can be tiled");
            }
            Self::ThreadGaps { atoms, threads } => {
                say!(text, "{}{} atoms of {} threads leave uneven gaps ", MMA, atoms, threads);
                text.push("among the lanes; use a number that divides a warp or fills whole warps");
            }
            Self::UnevenTensor { mode, extent, tile } => {
                say!(text, "cannot partition the tensor: mode {} has {} elements, ", mode, extent);
                say!(text, "which is not a multiple of the tile's {}; round it up, ", tile);
                text.push("and mask the edge with a partition of the identity layout");
            }
            Self::UnevenThreads { found, atom } => {
                say!(text, "{}the copy has {} threads, ", COPY, found);
                say!(text, "and needs a multiple of the atom's {}", atom);
            }
            Self::UnevenValues { found, atom } => {
                say!(text, "{}each thread has {} values of a tile, and needs a ", COPY, found);
                say!(text, "multiple of the {} that the atom moves; ", atom);
                text.push("use a larger tile or a narrower atom");
            }
            Self::SplitElement { element_bits, run_bits } => {
                say!(text, "cannot tile the copy atom for elements of {} bits: ", element_bits);
                say!(text, "it keeps runs of {} bits together, ", run_bits);
                text.push("and the element's width must divide that");
            }
            Self::TileNotCovered { size, reached, last } => {
                say!(text, "{}its thread-value layout must reach all {} cells ", COPY, size);
                say!(text, "of the tile and no others, but reaches the first {} ", reached);
                say!(text, "without a gap and ends at cell {}", last);
            }
            Self::NegativeIndex { index } => {
                say!(text, "{}its thread-value layout reaches cell {}, ", COPY, index);
                text.push("and cells start at 0");
            }
            Self::UnevenFragment { mode: 0, extent, copy } => {
                say!(text, "cannot retile the fragment: mode 0 has {} values, ", extent);
                say!(text, "which must divide the {} that a thread copies of one tile", copy);
            }
            Self::UnevenFragment { mode, extent, copy } => {
                say!(text, "cannot retile the fragment: mode {} has {} repeats, ", mode, extent);
                say!(text, "which is not a multiple of the {} in one tile of the copy", copy);
            }
            Self::NoSuchThread { thread, threads } => {
                say!(text, "cannot take the share of thread {}: ", thread);
                say!(text, "the threads are 0..{}", threads);
            }
        }
    }
}

layout_core::error_by_write!(TiledError);

impl From<Error> for TiledError {
    fn from(error: Error) -> Self {
        Self::Layout(error)
    }
}
