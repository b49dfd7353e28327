//! The loops of a transpose: tiles of a sheet, strips of a tile, and blocks of a strip.
//!
//! A *square* is as many source rows as cells fit in a lane, one lane long. A *block* is four
//! squares, so that it writes whole cache lines and destination rows that compete for one cache set
//! are never revisited; in a sheet too low for that, it is two. Blocks at the edges overlap their
//! neighbours, which needs no scalar remainder loop.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ptr::copy_nonoverlapping;

use super::execute::{End, Ends, Portable};
use super::plan::Sheet;
use super::tiles::{Cuts, Tile};
use crate::tensor::engine::modes::LANE;
use crate::tensor::engine::prefetch::{LINE, Prefetch};

/// A tile's bytes along a source row.
const TILE_READ: usize = 256;

/// A row of blocks.
pub(super) struct Strip {
    at: Ends,
    /// The bytes from one source row to the next, and likewise in the destination.
    src_step: isize,
    dst_step: isize,
    /// At least one square's worth, at most one block's.
    rows: usize,
    /// At least one square's worth.
    columns: usize,
    /// Whether to write round the cache. If so, each destination row starts a cache line.
    bypass: bool,
}

/// Transposes a strip under the sheet contract, prefetching as it goes.
pub(super) type StripFn = unsafe fn(&Strip, Option<&mut [Prefetch; 2]>);

/// Transposes squares whose side is `SIDE` cells, with one instruction set.
pub(super) trait Squares {
    /// Whether [`four`](Self::four) can write round the cache.
    const CAN_BYPASS: bool;

    /// Whether to stage a strip when this many of its source rows compete for one cache set.
    fn should_stage(rows_per_set: usize, streams: bool) -> bool;

    /// [`strip`], compiled for these instructions.
    fn strip_fn<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>() -> StripFn;

    /// Transposes four squares, one below the other.
    ///
    /// # Safety
    /// The sheet contract, for those squares; `bypass` is that of a [`Strip`].
    unsafe fn four<const SIDE: usize, const SWIZZLED: bool>(
        at: Ends,
        src_step: isize,
        dst_step: isize,
        bypass: bool,
    );

    /// Transposes two squares, which may overlap.
    ///
    /// # Safety
    /// The sheet contract, for those squares.
    unsafe fn two<const SIDE: usize, const SWIZZLED: bool>(
        at: [Ends; 2],
        src_step: isize,
        dst_step: isize,
    );
}

/// # Safety
/// The sheet contract for the strip, which with `LINES` is four squares high.
#[inline(always)]
pub(super) unsafe fn strip<
    S: Squares,
    const SIDE: usize,
    const LINES: bool,
    const SWIZZLED: bool,
>(
    strip: &Strip,
    mut ahead: Option<&mut [Prefetch; 2]>,
) {
    let Strip { at, src_step, dst_step, rows, columns, bypass } = *strip;
    let cell = (LANE / SIDE) as isize;
    let square = |row: usize, column: usize| Ends {
        src: at.src.moved(row as isize * src_step + column as isize * cell),
        dst: at.dst.moved(row as isize * cell + column as isize * dst_step),
    };
    for block in 0..columns.div_ceil(SIDE) {
        let column = (block * SIDE).min(columns - SIDE);
        // SAFETY: `min` keeps the squares in the strip.
        unsafe {
            if LINES {
                S::four::<SIDE, SWIZZLED>(square(0, column), src_step, dst_step, bypass);
            } else {
                S::two::<SIDE, SWIZZLED>(
                    [square(0, column), square(rows - SIDE, column)],
                    src_step,
                    dst_step,
                );
            }
        }
        if let Some([src, dst]) = &mut ahead {
            src.advance(rows * LANE);
            dst.advance(rows * LANE);
        }
    }
}

/// Source rows copied next to each other, so that they no longer compete for cache sets. It takes
/// 20 KiB of stack.
#[repr(align(64))]
struct Stage(MaybeUninit<[u8; LINE * STAGE_ROW]>);
const STAGE_ROW: usize = TILE_READ + LINE;

/// # Safety
/// The sheet contract, for a sheet that was planned as a transpose.
pub(super) unsafe fn transpose<S: Squares, const SWIZZLED: bool>(sheet: &Sheet, ends: &Ends) {
    let (cell, writes, reads) = (sheet.cell, sheet.write.extent, sheet.read.extent);
    let per = |bytes: usize| bytes >> cell.trailing_zeros();
    let (side, lines) = (per(LANE), writes * cell >= LINE);
    let rows = if lines { 4 * side } else { writes.min(2 * side) };
    let strip_fn = match (side, lines) {
        (16, true) => S::strip_fn::<16, true, SWIZZLED>(),
        (16, false) => S::strip_fn::<16, false, SWIZZLED>(),
        (8, true) => S::strip_fn::<8, true, SWIZZLED>(),
        (8, false) => S::strip_fn::<8, false, SWIZZLED>(),
        (4, true) => S::strip_fn::<4, true, SWIZZLED>(),
        (4, false) => S::strip_fn::<4, false, SWIZZLED>(),
        (_, true) => S::strip_fn::<2, true, SWIZZLED>(),
        (_, false) => S::strip_fn::<2, false, SWIZZLED>(),
    };

    // Where all rows start equally far into a cache line, cut at the lines' ends.
    let cuts = |start: End, extent: usize, row_step: isize, tile_bytes: usize| {
        let aligns = !SWIZZLED && extent * cell >= 8 * LINE && row_step % LINE as isize == 0;
        let lead = if aligns { per(start.at::<false>(0).addr().wrapping_neg() % LINE) } else { 0 };
        Cuts { extent, lead, step: per(tile_bytes) }
    };
    let bypass =
        S::CAN_BYPASS && !SWIZZLED && sheet.bypasses && sheet.read.dst % LINE as isize == 0;
    // Stores that fetch their lines gain from long runs. Without them, more source rows than this push
    // each other out of the second-level cache.
    let tile_write =
        if bypass { (256 * cell).min(8 * LINE) } else { (256 * cell).clamp(8 * LINE, 16 * LINE) };
    let write = cuts(ends.dst, writes, sheet.read.dst, tile_write);
    let read = cuts(ends.src, reads, sheet.write.src, TILE_READ);

    // First-level caches map addresses 4096 bytes apart to one set.
    let rows_per_set = rows >> 12u32.saturating_sub(sheet.write.src.trailing_zeros());
    let staged = S::should_stage(rows_per_set, sheet.streams);
    let mut stage = Stage(MaybeUninit::uninit());

    let mut current = Some(Tile::first(&write, &read));
    while let Some(tile) = current {
        current = tile.next(&write, &read);
        let mut ahead =
            sheet.streams.then(|| Prefetch::both(sheet, ends, current.as_ref(), bypass));
        let columns = tile.read.len();
        let mut i = tile.write.start;
        while i < tile.write.end {
            let at = ends.cell(sheet, i.min(writes - rows), tile.read.start);
            let bypass = bypass && at.dst.at::<false>(0).addr().is_multiple_of(LINE);
            let mut strip = Strip {
                at,
                src_step: sheet.write.src,
                dst_step: sheet.read.dst,
                rows,
                columns,
                bypass,
            };
            // SAFETY: `min` keeps the strip in the sheet, and no tile is narrower than a square.
            unsafe {
                if staged && columns * cell <= STAGE_ROW {
                    stage.take_over::<SWIZZLED>(&mut strip, columns * cell);
                }
                strip_fn(&strip, ahead.as_mut());
            }
            i += if i < write.lead { write.lead } else { rows };
        }
    }
}

impl Stage {
    /// Copies the strip's source here, and points the strip at the copy.
    ///
    /// # Safety
    /// The sheet contract for the strip, whose rows have `LANE..=STAGE_ROW` bytes.
    #[inline(always)]
    unsafe fn take_over<const SWIZZLED: bool>(&mut self, strip: &mut Strip, row_bytes: usize) {
        let stage = self.0.as_mut_ptr().cast::<u8>();
        for row in 0..strip.rows {
            let src = strip.at.src.moved(row as isize * strip.src_step);
            // SAFETY: each lane lies in the source row, and in the stage: a block has at most `LINE` rows.
            let lane = |offset: usize| unsafe {
                copy_nonoverlapping(
                    src.at::<SWIZZLED>(offset as isize),
                    stage.add(row * STAGE_ROW + offset),
                    LANE,
                );
            };
            if row_bytes == TILE_READ {
                (0..TILE_READ / LANE).for_each(|count| lane(count * LANE));
            } else {
                (0..row_bytes.div_ceil(LANE))
                    .for_each(|count| lane((count * LANE).min(row_bytes - LANE)));
            }
        }
        (strip.at.src, strip.src_step) = (End::plain(stage), STAGE_ROW as isize);
    }
}

impl Squares for Portable {
    const CAN_BYPASS: bool = false;

    fn should_stage(rows_per_set: usize, _streams: bool) -> bool {
        rows_per_set >= 8
    }

    fn strip_fn<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>() -> StripFn {
        strip::<Self, SIDE, LINES, SWIZZLED>
    }

    #[inline(always)]
    unsafe fn four<const SIDE: usize, const SWIZZLED: bool>(
        at: Ends,
        src_step: isize,
        dst_step: isize,
        _bypass: bool,
    ) {
        // SAFETY: the contract is passed on unchanged.
        unsafe { cell_by_cell::<SIDE, SWIZZLED>(at, 4 * SIDE, src_step, dst_step) }
    }

    #[inline(always)]
    unsafe fn two<const SIDE: usize, const SWIZZLED: bool>(
        at: [Ends; 2],
        src_step: isize,
        dst_step: isize,
    ) {
        for square in at {
            // SAFETY: the contract is passed on for each square.
            unsafe { cell_by_cell::<SIDE, SWIZZLED>(square, SIDE, src_step, dst_step) }
        }
    }
}

/// # Safety
/// The sheet contract, for the `rows` by `SIDE` cells at `at`.
#[inline(always)]
unsafe fn cell_by_cell<const SIDE: usize, const SWIZZLED: bool>(
    at: Ends,
    rows: usize,
    src_step: isize,
    dst_step: isize,
) {
    let cell = (LANE / SIDE) as isize;
    for column in 0..SIDE as isize {
        for row in 0..rows as isize {
            let src = at.src.at::<SWIZZLED>(row * src_step + column * cell);
            let dst = at.dst.at::<SWIZZLED>(row * cell + column * dst_step);
            // SAFETY: this is one of those cells.
            unsafe { copy_nonoverlapping(src, dst, LANE / SIDE) };
        }
    }
}
