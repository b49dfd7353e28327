//! The portable kernel: block moves of any length, in tiles. It can copy every sheet.

#![allow(unsafe_code)]

use core::ptr::copy_nonoverlapping;

use super::bypass::move_lane;
use super::execute::{Ends, SheetFn};
use super::plan::Sheet;
use super::tiles::{Cuts, Tile};
use crate::tensor::engine::modes::LANE;
use crate::tensor::engine::prefetch::{LINE, Prefetch};

/// From this length on, the system's `memcpy` repays its call.
const LONG_CELL: usize = 512;

/// The kernel for cells of `cell` bytes that move in pieces of `piece`: 1, 2, 4, 8 or 16.
#[cfg_attr(debug_assertions, inline)]
pub(super) fn kernel(cell: usize, piece: usize, swizzled: bool) -> SheetFn {
    fn sized<const PIECE: usize>(cell: usize, swizzled: bool) -> SheetFn {
        match (cell == PIECE, swizzled) {
            (true, false) => tiled::<PIECE, true, false>,
            (true, true) => tiled::<PIECE, true, true>,
            (false, false) => tiled::<PIECE, false, false>,
            (false, true) => tiled::<PIECE, false, true>,
        }
    }
    match piece {
        _ if cell >= LONG_CELL && !swizzled => long_cells,
        1 => sized::<1>(cell, swizzled),
        2 => sized::<2>(cell, swizzled),
        4 => sized::<4>(cell, swizzled),
        8 => sized::<8>(cell, swizzled),
        _ => sized::<16>(cell, swizzled),
    }
}

/// # Safety
/// The sheet contract, without a swizzle.
#[cfg_attr(debug_assertions, inline)]
unsafe fn long_cells(sheet: &Sheet, ends: &Ends) {
    for j in 0..sheet.read.extent {
        for i in 0..sheet.write.extent {
            let Ends { src, dst } = ends.cell(sheet, i, j);
            // SAFETY: this is one cell of the sheet.
            unsafe { copy_nonoverlapping(src.at::<false>(0), dst.at::<false>(0), sheet.cell) };
        }
    }
}

/// # Safety
/// The sheet contract, and that of [`move_cell`] for each cell.
unsafe fn tiled<const PIECE: usize, const SINGLE: bool, const SWIZZLED: bool>(
    sheet: &Sheet,
    ends: &Ends,
) {
    let (sheet, ends) = (&{ *sheet }, &{ *ends });
    let cell = if SINGLE { PIECE } else { sheet.cell };
    // Tiles only help when the two sides run in different directions.
    let crosses =
        sheet.read.extent > 1 && sheet.read.src.unsigned_abs() < sheet.write.src.unsigned_abs();
    let bypass = PIECE == LANE && !SINGLE && sheet.bypasses && cell.is_multiple_of(LINE);
    let write_step =
        if crosses { if cell <= LANE || bypass { 16 } else { 8 } } else { sheet.write.extent };
    let write = Cuts { extent: sheet.write.extent, lead: 0, step: write_step };
    let read = Cuts { extent: sheet.read.extent, lead: 0, step: (256 / cell).clamp(4, 64) };

    let mut current = Some(Tile::first(&write, &read));
    while let Some(tile) = current {
        current = tile.next(&write, &read);
        let mut ahead = Prefetch::both(sheet, ends, current.as_ref().filter(|_| crosses), bypass);
        // The inner loop follows the destination, unless that would make it very short.
        let (inner, count, outer, rows) =
            if tile.write.len() * cell < 32 && tile.read.len() > tile.write.len() {
                (sheet.read, tile.read.len(), sheet.write, tile.write.len())
            } else {
                (sheet.write, tile.write.len(), sheet.read, tile.read.len())
            };
        let mut row = ends.cell(sheet, tile.write.start, tile.read.start);
        for _ in 0..rows {
            let mut at = row;
            for _ in 0..count {
                // SAFETY: `at` is a cell of the tile, and the tile lies in the sheet.
                unsafe {
                    if SWIZZLED && !SINGLE {
                        move_swizzled_cell::<PIECE>(at, cell, bypass);
                    } else {
                        move_cell::<PIECE, SWIZZLED>(at, cell, bypass);
                    }
                }
                at = Ends { src: at.src.moved(inner.src), dst: at.dst.moved(inner.dst) };
            }
            row = Ends { src: row.src.moved(outer.src), dst: row.dst.moved(outer.dst) };
            ahead[0].advance(count * cell);
            ahead[1].advance(count * cell);
        }
    }
}

/// Moves `cell` bytes. The last piece overlaps the one before it if `PIECE` does not divide `cell`.
///
/// # Safety
/// `at` is a cell of a sheet, of at least `PIECE` bytes, and no swizzle tears a piece. `bypass`
/// is only for a sheet that `bypasses`.
#[inline(always)]
unsafe fn move_cell<const PIECE: usize, const SWIZZLED: bool>(at: Ends, cell: usize, bypass: bool) {
    let last = (cell - PIECE) as isize;
    // SAFETY: each piece lies in the cell.
    let piece = |offset| unsafe {
        move_piece::<PIECE>(at.src.at::<SWIZZLED>(offset), at.dst.at::<SWIZZLED>(offset), bypass);
    };
    let mut offset = 0;
    while offset < last {
        piece(offset);
        offset += PIECE as isize;
    }
    piece(last);
}

/// Works the swizzles out once a block, and writes each block in rising order, in which stores
/// round the cache merge best.
///
/// # Safety
/// As for [`move_cell`], and `PIECE` divides `cell`.
#[inline(always)]
unsafe fn move_swizzled_cell<const PIECE: usize>(at: Ends, cell: usize, bypass: bool) {
    let block = 1 << (cell | at.src.block_bits() | at.dst.block_bits()).trailing_zeros();
    let mut start = 0;
    while start < cell {
        let [(src, src_order), (dst, dst_order)] =
            [at.src.moved(start as isize).block(block), at.dst.moved(start as isize).block(block)];
        let (order, mut offset) = (src_order ^ dst_order, 0);
        while offset < block {
            // SAFETY: no swizzle tears a piece, so `PIECE` divides `block` and `order`, and this is
            // the same piece of the block on both sides.
            unsafe { move_piece::<PIECE>(src.add(offset ^ order), dst.add(offset), bypass) };
            offset += PIECE;
        }
        start += block;
    }
}

/// # Safety
/// The pieces are readable and writable in turn. `bypass` is only for a sheet that `bypasses`.
#[inline(always)]
unsafe fn move_piece<const PIECE: usize>(src: *const u8, dst: *mut u8, bypass: bool) {
    // SAFETY: the caller vouches for both.
    unsafe {
        if PIECE == LANE && bypass {
            move_lane(src, dst)
        } else {
            copy_nonoverlapping(src, dst, PIECE)
        }
    }
}
