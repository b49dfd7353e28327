//! Transposes in AVX2 registers.
//!
//! Each 16-byte lane of a group of registers holds a square block. Loading the two lanes from
//! different source rows does the step across lanes for free; interleaves do the rest.

#![allow(unsafe_code)]

use core::arch::asm;
use core::arch::x86_64::{__m128i, __m256i};
use core::mem::MaybeUninit;

use super::execute::{End, Ends, SheetFn};
use super::plan::Sheet;
use super::tiles::Prefetch;
use super::transpose::{Squares, Strip, StripFn, strip};
use super::weave;

// Elements may hold padding, which the intrinsics' integer types may not. So registers are
// `MaybeUninit`, and the shuffles are single instructions of inline assembly.
type Register = MaybeUninit<__m256i>;
type Lane = MaybeUninit<__m128i>;

pub(super) fn is_available() -> bool {
    #[cfg(feature = "std")]
    return std::is_x86_feature_detected!("avx2");
    #[cfg(not(feature = "std"))]
    return cfg!(target_feature = "avx2");
}

/// The kernels that need AVX2.
pub(super) struct Avx2;

impl weave::Build for Avx2 {
    fn kernel<Cell: Copy, const PLANES: usize, const JOIN: bool>() -> SheetFn {
        #[target_feature(enable = "avx2")]
        unsafe fn build<Cell: Copy, const PLANES: usize, const JOIN: bool>(
            sheet: &Sheet,
            ends: &Ends,
        ) {
            // SAFETY: the contract is passed on unchanged.
            unsafe { weave::weave::<Cell, PLANES, JOIN>(sheet, ends) }
        }
        build::<Cell, PLANES, JOIN>
    }
}

impl Squares for Avx2 {
    const CAN_BYPASS: bool = true;

    fn should_stage(rows_per_set: usize, streams: bool) -> bool {
        // Reading a line again from the second-level cache hides behind a wait for memory.
        rows_per_set >= if streams { 32 } else { 16 }
    }

    fn strip_fn<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>() -> StripFn {
        #[target_feature(enable = "avx2")]
        unsafe fn build<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>(
            cells: &Strip,
            ahead: Option<&mut [Prefetch; 2]>,
        ) {
            // SAFETY: the contract is passed on unchanged.
            unsafe { strip::<Avx2, SIDE, LINES, SWIZZLED>(cells, ahead) }
        }
        build::<SIDE, LINES, SWIZZLED>
    }

    #[inline(always)]
    unsafe fn four<const SIDE: usize, const SWIZZLED: bool>(
        at: Ends,
        src_step: isize,
        dst_step: isize,
        bypass: bool,
    ) {
        let square = |count: usize| at.src.moved((count * SIDE) as isize * src_step);
        // SAFETY: each lane read or written is a row of one of the squares.
        unsafe {
            let first = load_transposed::<SIDE, SWIZZLED>(square(0), square(1), src_step);
            let second = load_transposed::<SIDE, SWIZZLED>(square(2), square(3), src_step);
            for row in 0..SIDE {
                let dst = at.dst.moved(row as isize * dst_step);
                if SWIZZLED {
                    store_lanes(first[row], dst.at::<true>(0), dst.at::<true>(16));
                    store_lanes(second[row], dst.at::<true>(32), dst.at::<true>(48));
                } else if bypass {
                    store_line_round_cache(dst.at::<false>(0), first[row], second[row]);
                } else {
                    dst.at::<false>(0).cast::<Register>().write_unaligned(first[row]);
                    dst.at::<false>(32).cast::<Register>().write_unaligned(second[row]);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn two<const SIDE: usize, const SWIZZLED: bool>(
        [low, high]: [Ends; 2],
        src_step: isize,
        dst_step: isize,
    ) {
        // SAFETY: each lane read or written is a row of one of the squares.
        unsafe {
            let rows = load_transposed::<SIDE, SWIZZLED>(low.src, high.src, src_step);
            for (row, register) in rows.iter().enumerate() {
                let step = row as isize * dst_step;
                store_lanes(*register, low.dst.at::<SWIZZLED>(step), high.dst.at::<SWIZZLED>(step));
            }
        }
    }
}

/// The transposes of two readable squares, one in each lane.
#[inline(always)]
unsafe fn load_transposed<const SIDE: usize, const SWIZZLED: bool>(
    low: End,
    high: End,
    step: isize,
) -> [Register; SIDE] {
    let mut rows = [Register::uninit(); SIDE];
    for (row, register) in rows.iter_mut().enumerate() {
        let offset = row as isize * step;
        // SAFETY: these are rows of the two squares.
        *register = unsafe { load_lanes(low.at::<SWIZZLED>(offset), high.at::<SWIZZLED>(offset)) };
    }
    // A perfect shuffle rotates the bits of a cell's position by one; this many swap row and column.
    for _ in 0..SIDE.ilog2() {
        let before = rows;
        for pair in 0..SIDE / 2 {
            // SAFETY: only reached from `strip_fn`'s result, which has AVX2.
            [rows[2 * pair], rows[2 * pair + 1]] =
                unsafe { interleave::<SIDE>(before[pair], before[pair + SIDE / 2]) };
        }
    }
    rows
}

/// The cells of the lower halves of each lane of `a` and `b` in turn, then those of the upper halves.
#[inline]
#[target_feature(enable = "avx2")]
fn interleave<const SIDE: usize>(a: Register, b: Register) -> [Register; 2] {
    macro_rules! shuffle {
        ($instruction:literal) => {{
            let result: Register;
            // SAFETY: an AVX2 instruction that only moves bytes between registers.
            unsafe {
                asm!(
                    concat!($instruction, " {}, {}, {}"),
                    lateout(ymm_reg) result, in(ymm_reg) a, in(ymm_reg) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }};
    }
    match SIDE {
        16 => [shuffle!("vpunpcklbw"), shuffle!("vpunpckhbw")],
        8 => [shuffle!("vpunpcklwd"), shuffle!("vpunpckhwd")],
        4 => [shuffle!("vpunpckldq"), shuffle!("vpunpckhdq")],
        _ => [shuffle!("vpunpcklqdq"), shuffle!("vpunpckhqdq")],
    }
}

/// # Safety
/// `line` starts a writable cache line; the rest is as for [`move_lane`](super::bypass::move_lane).
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn store_line_round_cache(line: *mut u8, low: Register, high: Register) {
    // SAFETY: the caller vouches for the address and its alignment.
    unsafe {
        asm!(
            "vmovntdq [{line}], {low}",
            "vmovntdq [{line} + 32], {high}",
            line = in(reg) line, low = in(ymm_reg) low, high = in(ymm_reg) high,
            options(nostack, preserves_flags),
        );
    }
}

/// Joins the lanes at two readable addresses.
#[inline(always)]
unsafe fn load_lanes(low: *const u8, high: *const u8) -> Register {
    // SAFETY: the caller vouches for the addresses; two lanes are one register, whatever they hold.
    unsafe {
        core::mem::transmute([
            low.cast::<Lane>().read_unaligned(),
            high.cast::<Lane>().read_unaligned(),
        ])
    }
}

/// Stores the lanes at two writable addresses.
#[inline(always)]
unsafe fn store_lanes(register: Register, low: *mut u8, high: *mut u8) {
    // SAFETY: the caller vouches for the addresses; one register is two lanes, whatever it holds.
    unsafe {
        let lanes: [Lane; 2] = core::mem::transmute(register);
        low.cast::<Lane>().write_unaligned(lanes[0]);
        high.cast::<Lane>().write_unaligned(lanes[1]);
    }
}
