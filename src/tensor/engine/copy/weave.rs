//! Reversals, and transposes with one side of 2, 3 or 4, such as colour planes to pixels. They are too
//! thin for a register transpose, but with the steps fixed the compiler turns a plain loop into shuffles.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use super::execute::{Ends, Portable, SheetFn};
use super::plan::Sheet;

/// One compilation of [`weave`] and [`reverse`], for one instruction set.
pub(super) trait Build {
    fn kernel<Cell: Copy, const PLANES: usize, const JOIN: bool>() -> SheetFn;
    fn reversal<Cell: Copy>() -> SheetFn;
}

impl Build for Portable {
    fn kernel<Cell: Copy, const PLANES: usize, const JOIN: bool>() -> SheetFn {
        weave::<Cell, PLANES, JOIN>
    }

    fn reversal<Cell: Copy>() -> SheetFn {
        reverse::<Cell>
    }
}

/// The kernel that joins planes, or with `JOIN` false separates them.
pub(super) fn kernel<B: Build, const JOIN: bool>(sheet: &Sheet) -> SheetFn {
    fn sized<B: Build, Cell: Copy, const JOIN: bool>(planes: usize) -> SheetFn {
        match planes {
            2 => B::kernel::<Cell, 2, JOIN>(),
            3 => B::kernel::<Cell, 3, JOIN>(),
            _ => B::kernel::<Cell, 4, JOIN>(),
        }
    }
    let planes = if JOIN { sheet.write.extent } else { sheet.read.extent };
    match sheet.cell {
        1 => sized::<B, u8, JOIN>(planes),
        2 => sized::<B, u16, JOIN>(planes),
        4 => sized::<B, u32, JOIN>(planes),
        _ => sized::<B, u64, JOIN>(planes),
    }
}

/// # Safety
/// The sheet contract, for a sheet planned as a weave (`JOIN`) or unweave of `PLANES` planes of `Cell`.
#[inline(always)]
pub(super) unsafe fn weave<Cell: Copy, const PLANES: usize, const JOIN: bool>(
    sheet: &Sheet,
    ends: &Ends,
) {
    let (src, dst) = (ends.src.at::<false>(0), ends.dst.at::<false>(0));
    let (woven, first_plane, plane_step, length) = if JOIN {
        (dst, src, sheet.write.src, sheet.read.extent)
    } else {
        (src, dst, sheet.read.dst, sheet.write.extent)
    };
    let woven = woven.cast::<MaybeUninit<Cell>>();
    let planes: [*mut MaybeUninit<Cell>; PLANES] = core::array::from_fn(|plane| {
        first_plane.wrapping_offset(plane as isize * plane_step).cast()
    });
    for i in 0..length {
        // SAFETY: cell `i` of each plane and cells `i * PLANES..` of the woven run are the sheet's.
        unsafe {
            let place = |plane: usize, is_woven| {
                if is_woven { woven.add(i * PLANES + plane) } else { planes[plane].add(i) }
            };
            let cells: [_; PLANES] =
                core::array::from_fn(|plane| place(plane, !JOIN).read_unaligned());
            for (plane, cell) in cells.into_iter().enumerate() {
                place(plane, JOIN).write_unaligned(cell);
            }
        }
    }
}

/// The kernel that reverses runs.
pub(super) fn reversal<B: Build>(sheet: &Sheet) -> SheetFn {
    match sheet.cell {
        1 => B::reversal::<u8>(),
        2 => B::reversal::<u16>(),
        4 => B::reversal::<u32>(),
        _ => B::reversal::<u64>(),
    }
}

/// # Safety
/// The sheet contract, for a sheet planned as a reversal of `Cell`.
#[inline(always)]
pub(super) unsafe fn reverse<Cell: Copy>(sheet: &Sheet, ends: &Ends) {
    let (sheet, ends) = (*sheet, *ends);
    for row in 0..sheet.read.extent {
        let Ends { src, dst } = ends.cell(&sheet, 0, row);
        let [src, dst] = [src, dst].map(|end| end.at::<false>(0).cast::<MaybeUninit<Cell>>());
        for i in 0..sheet.write.extent {
            // SAFETY: this is cell `i` of the row on each side.
            unsafe { dst.add(i).write_unaligned(src.sub(i).read_unaligned()) };
        }
    }
}
