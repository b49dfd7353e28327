//! Copies whose modes are all short, as those of an MMA fragment are. A table lists where the cells
//! of one contiguous block of the destination come from, and serves every block.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use super::plan::CopyPlan;
use crate::tensor::engine::modes::MAX_BLOCK;
use crate::tensor::engine::nest::Starts;

/// # Safety
/// As for [`CopyPlan::run`], for a plan of a gather.
#[cfg_attr(debug_assertions, inline)]
pub(super) unsafe fn gather(plan: &CopyPlan, src: *const u8, dst: *mut u8) {
    let mut table = [0; MAX_BLOCK];
    plan.block.tabulate(&mut table);
    let table = &table[..plan.block.size()];
    let block = match plan.sheet.cell {
        1 => block::<u8>,
        2 => block::<u16>,
        4 => block::<u32>,
        8 => block::<u64>,
        _ => block::<u128>,
    };
    for [from, to] in Starts::new(&plan.src, &plan.dst) {
        // SAFETY: the blocks partition the planned elements.
        unsafe { block(table, src.wrapping_offset(from), dst.wrapping_offset(to)) };
    }
}

/// # Safety
/// The cells at the table's offsets from `src` are readable, and as many from `dst` on are writable.
unsafe fn block<Cell: Copy>(table: &[isize], src: *const u8, dst: *mut u8) {
    // SAFETY: the caller vouches for the cells.
    let fetch = |&offset: &isize| unsafe {
        src.wrapping_offset(offset).cast::<MaybeUninit<Cell>>().read_unaligned()
    };
    let (fours, rest) = table.as_chunks::<4>();
    let dst = dst.cast::<MaybeUninit<Cell>>();
    // SAFETY: as many cells are written as the table has. Four at a time shorten the loop.
    unsafe {
        for (i, four) in fours.iter().enumerate() {
            dst.add(4 * i).cast::<[_; 4]>().write_unaligned(four.each_ref().map(fetch));
        }
        for (i, offset) in rest.iter().enumerate() {
            dst.add(4 * fours.len() + i).write_unaligned(fetch(offset));
        }
    }
}
