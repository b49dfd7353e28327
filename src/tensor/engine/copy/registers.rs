//! Transposes in vector registers of any width.
//!
//! Each 16-byte lane of a group of registers holds a square. Loading the lanes from different source
//! rows does the step across lanes for free; interleaves do the rest. An instruction set only has to
//! say how it interleaves.

#![allow(unsafe_code)]

use core::mem::{MaybeUninit, transmute_copy};

use super::execute::{End, Ends};
use super::transpose::{Squares, StripFn};
use crate::tensor::engine::modes::LANE;

/// The registers of one instruction set. Elements may hold padding, which the intrinsics' integer types
/// may not. So registers are `MaybeUninit`, and shuffles are single instructions of inline assembly.
pub(super) trait Registers {
    /// One, two or four lanes.
    type Vector: Copy;
    /// A vector of one lane.
    type Lane: Copy;
    /// The registers for two squares, which have at most two lanes.
    type Narrow: Registers;

    const LANES: usize = size_of::<Self::Vector>() / LANE;
    /// Whether [`store_round_cache`](Self::store_round_cache) does go round it.
    const CAN_BYPASS: bool = false;

    /// [`strip`](super::transpose::strip), compiled for these instructions.
    fn strip_fn<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>() -> StripFn;

    /// In each lane of `SIDE` cells, those of the lower halves of `a` and `b` in turn, then those of
    /// the upper halves.
    ///
    /// # Safety
    /// The processor has the instructions.
    unsafe fn interleave<const SIDE: usize>(
        a: Register<Self>,
        b: Register<Self>,
    ) -> [Register<Self>; 2];

    /// # Safety
    /// The processor has the instructions, and `dst` is writable and aligned to a register. The rest
    /// is as for [`move_lane`](super::bypass::move_lane).
    #[inline(always)]
    unsafe fn store_round_cache(dst: *mut u8, register: Register<Self>) {
        // SAFETY: the caller vouches for the address.
        unsafe { dst.cast::<Register<Self>>().write(register) }
    }
}

pub(super) type Register<R> = MaybeUninit<<R as Registers>::Vector>;

impl<R: Registers> Squares for R {
    const CAN_BYPASS: bool = <R as Registers>::CAN_BYPASS;

    fn should_stage(rows_per_set: usize, streams: bool) -> bool {
        // Reading a line again from the second-level cache hides behind a wait for memory.
        rows_per_set >= if streams { 32 } else { 16 }
    }

    fn strip_fn<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>() -> StripFn {
        <R as Registers>::strip_fn::<SIDE, LINES, SWIZZLED>()
    }

    #[inline(always)]
    unsafe fn four<const SIDE: usize, const SWIZZLED: bool>(
        at: Ends,
        src_step: isize,
        dst_step: isize,
        bypass: bool,
    ) {
        let mut groups = [[Register::<R>::uninit(); SIDE]; 4];
        // SAFETY: each lane read or written is a row of one of the squares.
        unsafe {
            for (group, rows) in groups[..4 / R::LANES].iter_mut().enumerate() {
                let square = |lane: usize| {
                    at.src.moved(((group * R::LANES + lane) * SIDE) as isize * src_step)
                };
                *rows = load_transposed::<R, SIDE, SWIZZLED>(square, src_step);
            }
            for row in 0..SIDE {
                for (group, rows) in groups[..4 / R::LANES].iter().enumerate() {
                    let dst =
                        at.dst.moved(row as isize * dst_step + (group * R::LANES * LANE) as isize);
                    if SWIZZLED {
                        store_lanes::<R>(rows[row], |lane| dst.at::<true>((lane * LANE) as isize));
                    } else if bypass {
                        R::store_round_cache(dst.at::<false>(0), rows[row]);
                    } else {
                        dst.at::<false>(0).cast::<Register<R>>().write_unaligned(rows[row]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn two<const SIDE: usize, const SWIZZLED: bool>(
        at: [Ends; 2],
        src_step: isize,
        dst_step: isize,
    ) {
        for at in at.chunks_exact(R::Narrow::LANES) {
            // SAFETY: each lane read or written is a row of one of the squares.
            unsafe {
                let rows =
                    load_transposed::<R::Narrow, SIDE, SWIZZLED>(|lane| at[lane].src, src_step);
                for (row, register) in rows.iter().enumerate() {
                    let step = row as isize * dst_step;
                    store_lanes::<R::Narrow>(*register, |lane| at[lane].dst.at::<SWIZZLED>(step));
                }
            }
        }
    }
}

/// The transposes of one square in each lane.
///
/// # Safety
/// The squares are readable, and the processor has the instructions.
#[inline(always)]
unsafe fn load_transposed<R: Registers, const SIDE: usize, const SWIZZLED: bool>(
    square: impl Fn(usize) -> End,
    step: isize,
) -> [Register<R>; SIDE] {
    let mut rows = [Register::<R>::uninit(); SIDE];
    for (row, register) in rows.iter_mut().enumerate() {
        let mut lanes = [MaybeUninit::<R::Lane>::uninit(); 4];
        for (index, lane) in lanes[..R::LANES].iter_mut().enumerate() {
            let at = square(index).at::<SWIZZLED>(row as isize * step);
            // SAFETY: this is a row of a square.
            *lane = unsafe { at.cast::<MaybeUninit<R::Lane>>().read_unaligned() };
        }
        // SAFETY: the first lanes are one register, whatever they hold.
        *register = unsafe { transmute_copy(&lanes) };
    }
    // A perfect shuffle rotates the bits of a cell's position by one; this many swap row and column.
    for _ in 0..SIDE.ilog2() {
        let before = rows;
        for pair in 0..SIDE / 2 {
            // SAFETY: the caller vouches for the instructions.
            [rows[2 * pair], rows[2 * pair + 1]] =
                unsafe { R::interleave::<SIDE>(before[pair], before[pair + SIDE / 2]) };
        }
    }
    rows
}

/// # Safety
/// The `place` of each lane is writable.
#[inline(always)]
unsafe fn store_lanes<R: Registers>(register: Register<R>, place: impl Fn(usize) -> *mut u8) {
    let lanes = (&raw const register).cast::<MaybeUninit<R::Lane>>();
    for lane in 0..R::LANES {
        // SAFETY: the caller vouches for the place; a register is its lanes, whatever they hold.
        unsafe {
            place(lane).cast::<MaybeUninit<R::Lane>>().write_unaligned(lanes.add(lane).read())
        };
    }
}
