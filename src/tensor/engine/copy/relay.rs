//! A transpose whose destination rows are too short to write round the cache, but follow each other,
//! as NHWC's do. Each part is put together in a small buffer, and streamed out from there.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ptr::copy_nonoverlapping;

use super::bypass::move_lane;
use super::execute::{End, Ends, SheetFn};
use super::plan::Sheet;
use super::tiles::{Cuts, Tile};
use crate::tensor::engine::modes::{LANE, Mode, Side};
use crate::tensor::engine::prefetch::{LINE, Prefetch};

/// The bytes of one part, which stays in the first-level cache.
const PART: usize = 16 << 10;

/// A load waits for an earlier store whose address agrees with its own within a page, and a store round
/// the cache takes long. So a part does not start this close behind its destination.
const CLEARANCE: usize = 4 * LINE;
const PAGE: usize = 4096;

/// The last part can be a quarter longer.
#[repr(align(64))]
struct Buffer(MaybeUninit<[u8; CLEARANCE + PART + PART / 4]>);

/// Whether the rows of a transpose follow each other in an unswizzled destination, and a part has at
/// least four squares of them.
#[inline]
pub(super) const fn fits(sheet: &Sheet, dst: &Side) -> bool {
    sheet.write.extent <= PART / (4 * LANE)
        && sheet.read.dst == (sheet.write.extent * sheet.cell) as isize
        && !dst.is_swizzled()
}

/// Runs `kernel` on the sheet, part by part.
///
/// # Safety
/// The sheet contract, for a transpose by `kernel` that [`fits`]. The caller fences afterwards.
#[cfg_attr(debug_assertions, inline)]
pub(super) unsafe fn relay(kernel: SheetFn, sheet: &Sheet, ends: &Ends) {
    let row = sheet.read.dst as usize;
    let whole = Cuts { extent: sheet.write.extent, lead: 0, step: sheet.write.extent };
    let parts = Cuts { extent: sheet.read.extent, lead: 0, step: PART / row };
    let mut buffer = Buffer(MaybeUninit::uninit());
    let buffer = buffer.0.as_mut_ptr().cast::<u8>();

    let mut current = Some(Tile::first(&whole, &parts));
    while let Some(tile) = current {
        current = tile.next(&whole, &parts);
        let [mut ahead, _] = Prefetch::both(sheet, ends, current.as_ref(), true);
        let at = ends.cell(sheet, 0, tile.read.start);
        let behind = at.dst.at::<false>(0).addr().wrapping_sub(buffer.addr()) % PAGE;
        let buffer = buffer.wrapping_add(if behind < CLEARANCE { CLEARANCE } else { 0 });
        let read = Mode { extent: tile.read.len(), ..sheet.read };
        let part = Sheet { read, streams: false, bypasses: false, ..*sheet };
        // SAFETY: no part is shorter than a quarter of `PART`, which is a square, or longer than the
        // buffer past its clearance. Its rows fill the start of that, as they do its run of the destination.
        unsafe {
            kernel(&part, &Ends { src: at.src, dst: End::plain(buffer) });
            stream(buffer, at.dst.at::<false>(0), read.extent * row, &mut ahead);
        }
    }
}

/// Moves `len` bytes, and whole cache lines of them round the cache.
///
/// # Safety
/// They are readable and writable in turn, and the caller fences afterwards.
#[inline(always)]
unsafe fn stream(src: *const u8, dst: *mut u8, len: usize, ahead: &mut Prefetch) {
    let head = (dst.addr().wrapping_neg() % LINE).min(len);
    let tail = len - (len - head) % LINE;
    // SAFETY: the head, the lines and the tail make up the `len` bytes.
    unsafe {
        copy_nonoverlapping(src, dst, head);
        for line in (head..tail).step_by(LINE) {
            for lane in (line..line + LINE).step_by(LANE) {
                move_lane(src.add(lane), dst.add(lane));
            }
            ahead.advance(LINE);
        }
        copy_nonoverlapping(src.add(tail), dst.add(tail), len - tail);
    }
    ahead.advance(2 * LINE);
}
