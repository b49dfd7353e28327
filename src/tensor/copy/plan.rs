//! Turns two layouts into loops around one two-dimensional kernel. All of it is `const`, so
//! static layouts are planned while compiling. Strides and offsets here count bytes.

use super::modes::{Loops, Mode, Modes, Side, Step};
use super::relay;
use crate::Layout;

/// The bytes of one lane of a vector register: the widest piece that kernels move at once.
pub(super) const LANE: usize = 16;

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
    pub(super) src: Side,
    pub(super) dst: Side,
}

/// Copies of more bytes than this prefetch the next tile.
const STREAMING_BYTES: usize = 6 << 20;

/// Copies of more bytes than this write round the cache.
const BYPASSING_BYTES: usize = 24 << 20;

impl CopyPlan {
    /// Plans the copy between two tensors of equal size, source first. There is no plan for a
    /// swizzle that cannot be stated on bytes.
    pub(super) const fn new(
        layouts: [&Layout; 2],
        offsets: [i64; 2],
        element: usize,
    ) -> Option<Self> {
        match (
            Side::new(layouts[0], offsets[0], element),
            Side::new(layouts[1], offsets[1], element),
        ) {
            (Some(src), Some(dst)) => Some(Self::from_sides(src, dst, element)),
            _ => None,
        }
    }

    /// Whether the plan stays right with the source and the destination so many bytes further on.
    #[inline]
    pub(super) fn holds_when_moved(&self, [src, dst]: [isize; 2]) -> bool {
        let keeps_lanes = |side: &Side, moved| !side.is_swizzled() || moved % LANE as isize == 0;
        keeps_lanes(&self.src, src) && keeps_lanes(&self.dst, dst)
    }

    /// Plans the copy of `element`-byte elements between two sides of equal size.
    pub(super) const fn from_sides(mut src: Side, mut dst: Side, element: usize) -> Self {
        let bytes = src.loops.size().saturating_mul(element);
        let mut modes = Modes::take_common(&mut src.loops, &mut dst.loops);
        modes.walk_destination_upward(&mut src.start, &mut dst.start);
        modes.merge();

        let cell = match modes.take_with_strides(element as isize, element as isize) {
            Some(run) => run.extent.wrapping_mul(element),
            None => element,
        };
        let write = modes.take_nearest(Step::Destination);
        let mut read = modes.take_nearest(Step::Source);
        if read.src < 0 {
            read.reverse(&mut src.start, &mut dst.start);
        }

        // What is left goes innermost-first by its smaller step, so that neighbouring sheets
        // share cache lines and pages on one side or the other.
        let (mut src_loops, mut dst_loops) = (Loops::EMPTY, Loops::EMPTY);
        while !modes.is_empty() {
            let mode = modes.take_nearest(Step::Smaller);
            src_loops.push(mode.extent, mode.src);
            dst_loops.push(mode.extent, mode.dst);
        }
        src.loops = src_loops.then(&src.loops);
        dst.loops = dst_loops.then(&dst.loops);

        let long_runs = write.dst == cell as isize && write.extent.wrapping_mul(cell) >= 1024;
        let is_huge = super::bypass::AVAILABLE && bytes > BYPASSING_BYTES;
        let bypasses = is_huge && long_runs;
        let sheet = Sheet { cell, write, read, streams: bytes > STREAMING_BYTES, bypasses };
        let kernel = choose_kernel(&sheet, &src, &dst);
        let relays = is_huge
            && !bypasses
            && matches!(kernel, Kernel::Transpose)
            && relay::fits(&sheet, &dst);
        Self { kernel, sheet, relays, src, dst }
    }
}

const fn choose_kernel(sheet: &Sheet, src: &Side, dst: &Side) -> Kernel {
    let Sheet { cell, write, read, .. } = *sheet;
    let swizzled = src.is_swizzled() || dst.is_swizzled();
    let step = cell as isize;
    if matches!(cell, 1 | 2 | 4 | 8) && write.dst == step && read.src == step {
        let (write_bytes, read_bytes) =
            (write.extent.wrapping_mul(cell), read.extent.wrapping_mul(cell));
        if !swizzled && read.dst == write_bytes as isize && write.extent <= 4 {
            return Kernel::Weave;
        }
        if !swizzled && write.src == read_bytes as isize && read.extent <= 4 {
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
