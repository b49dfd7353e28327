//! Turns two layouts into loops around one two-dimensional kernel. All of it is `const`, so
//! static layouts are planned while compiling. Strides and offsets here count bytes.

use super::relay;
use crate::tensor::engine::modes::{Block, LANE, MAX_BLOCK, Mode, Side, Step};
use crate::tensor::engine::nest::Nest;

/// How the two innermost modes are copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
    /// Cell by cell, each moved in pieces of this many bytes.
    Cells { piece: usize },
    /// `write` is contiguous in the destination and `read` in the source; each fills a lane.
    Transpose,
    /// Two to four source planes are woven into one contiguous run.
    Weave,
    /// One contiguous run is separated into two to four destination planes.
    Unweave,
    /// `write` is contiguous on both sides, but runs backwards in the source.
    Reverse,
    /// The modes are too short for a sheet, so the cells of a block are fetched by a table.
    Gather,
}

/// The innermost two modes of a copy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sheet {
    /// The bytes that are contiguous on both sides, before any swizzle.
    pub(super) cell: usize,
    /// The mode with the smallest step in the destination.
    pub(super) write: Mode,
    /// Of the others, the mode with the smallest step in the source.
    pub(super) read: Mode,
    /// Whether the whole copy is too large to be in cache, so that prefetching pays.
    pub(super) streams: bool,
    /// Whether it is so large, and writes such long runs, that its stores should go round the cache.
    pub(super) bypasses: bool,
}

/// A copy: one [`Sheet`] at each position of two loop nests that advance together.
#[derive(Clone, Copy, Debug)]
pub(super) struct CopyPlan {
    pub(super) kernel: Kernel,
    pub(super) sheet: Sheet,
    /// Whether each sheet goes through [`relay`].
    pub(super) relays: bool,
    /// The cells of [`Kernel::Gather`].
    pub(super) block: Block,
    pub(super) src: Side,
    pub(super) dst: Side,
}

/// A sheet of fewer cells than this does not repay its kernel's call.
const LEAST_SHEET: usize = 64;

/// Copies of more bytes than this prefetch the next tile.
const STREAMING_BYTES: usize = 6 << 20;

/// Copies of more bytes than this write round the cache. Transposes of long rows do from half of it.
const BYPASSING_BYTES: usize = 24 << 20;

impl CopyPlan {
    /// Whether the plan stays right with the source and the destination so many bytes further on.
    #[inline]
    pub(super) fn holds_when_moved(&self, [src, dst]: [isize; 2]) -> bool {
        let keeps_lanes = |side: &Side, moved| !side.is_swizzled() || moved % LANE as isize == 0;
        keeps_lanes(&self.src, src) && keeps_lanes(&self.dst, dst)
    }

    /// Plans the copy of a nest of `element`-byte elements.
    #[cfg_attr(debug_assertions, inline)]
    pub(super) const fn new(nest: &mut Nest, element: usize) -> Self {
        let bytes = nest.size.saturating_mul(element);
        let cell = match nest.modes.take_with_strides(element as isize, element as isize) {
            Some(run) => run.extent.wrapping_mul(element),
            None => element,
        };
        let mut write = nest.modes.take_nearest(Step::Destination);
        let mut read = nest.modes.take_nearest(Step::Source);

        let mut block = Block::EMPTY;
        if write.extent.wrapping_mul(read.extent) < LEAST_SHEET
            && !nest.modes.is_empty()
            && matches!(cell, 1 | 2 | 4 | 8 | 16)
            && !nest.src.is_swizzled()
            && !nest.dst.is_swizzled()
        {
            let mut rest = nest.modes;
            rest.push(write);
            rest.push(read);
            // The table must be used a few times.
            let limit = if bytes / cell >= 4 * MAX_BLOCK { MAX_BLOCK } else { MAX_BLOCK / 8 };
            let run = rest.take_block(cell, limit);
            if run.size() > write.extent * read.extent {
                (block, nest.modes, write, read) = (run, rest, Mode::UNIT, Mode::UNIT);
            }
        }
        if read.src < 0 {
            read.reverse(&mut nest.src.start, &mut nest.dst.start);
        }
        nest.close();
        let (src, dst) = (&nest.src, &nest.dst);

        let long_runs = write.dst == cell as isize && write.extent.wrapping_mul(cell) >= 1024;
        let is_huge = super::bypass::AVAILABLE && bytes > BYPASSING_BYTES;
        let is_large = super::bypass::AVAILABLE && cell < LANE && bytes > BYPASSING_BYTES / 2;
        let bypasses = (is_huge || is_large) && long_runs;
        let sheet = Sheet { cell, write, read, streams: bytes > STREAMING_BYTES, bypasses };
        let kernel =
            if block.size() > 1 { Kernel::Gather } else { choose_kernel(&sheet, src, dst) };
        let relays =
            is_huge && !bypasses && matches!(kernel, Kernel::Transpose) && relay::fits(&sheet, dst);
        Self { kernel, sheet, relays, block, src: *src, dst: *dst }
    }
}

#[cfg_attr(debug_assertions, inline)]
pub(super) const fn choose_kernel(sheet: &Sheet, src: &Side, dst: &Side) -> Kernel {
    let Sheet { cell, write, read, .. } = *sheet;
    let swizzled = src.is_swizzled() || dst.is_swizzled();
    let step = cell as isize;
    if matches!(cell, 1 | 2 | 4 | 8)
        && !swizzled
        && write.dst == step
        && write.src == -step
        && write.extent >= 8
    {
        return Kernel::Reverse;
    }
    if matches!(cell, 1 | 2 | 4 | 8) && write.dst == step && read.src == step {
        let (write_bytes, read_bytes) =
            (write.extent.wrapping_mul(cell), read.extent.wrapping_mul(cell));
        if !swizzled && read.dst == write_bytes as isize && matches!(write.extent, 2..=4) {
            return Kernel::Weave;
        }
        if !swizzled && write.src == read_bytes as isize && matches!(read.extent, 2..=4) {
            return Kernel::Unweave;
        }
        let lanes_stay_whole = src.intact_bytes(read_bytes as isize | write.src) == LANE
            && dst.intact_bytes(write_bytes as isize | read.dst) == LANE;
        if write_bytes >= LANE && read_bytes >= LANE && lanes_stay_whole {
            return Kernel::Transpose;
        }
    }
    let piece = if swizzled {
        let src = src.intact_bytes(step | write.src | read.src);
        let dst = dst.intact_bytes(step | write.dst | read.dst);
        if src < dst { src } else { dst }
    } else if cell >= LANE {
        LANE
    } else {
        1 << (cell | 1).ilog2()
    };
    Kernel::Cells { piece }
}
