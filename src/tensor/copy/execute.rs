//! Runs a plan.
//!
//! Every kernel has one contract, called *the sheet contract* below: for each `i` below
//! `write.extent` and `j` below `read.extent`, the `cell` bytes from offset `i * write + j * read`
//! of [`Ends`] are readable in the source and writable in the destination, and the two sides share
//! no byte. Kernels touch no other byte, and treat all as possibly uninitialised, so any `Copy`
//! type may pass through. Where the sheet `bypasses`, the caller fences afterwards.

#![allow(unsafe_code)]

use super::cells;
use super::modes::{MAX_LOOPS, Xor};
use super::plan::{CopyPlan, Kernel, Sheet};
use super::relay::relay;
use super::transpose::{Squares, transpose};
use super::weave::{self, Build};

/// Where a sheet starts on one side.
#[derive(Clone, Copy)]
pub(super) struct End {
    base: *mut u8,
    offset: isize,
    xor: Xor,
}

impl End {
    /// The start of an unswizzled buffer.
    #[inline(always)]
    pub(super) fn plain(base: *mut u8) -> Self {
        Self { base, offset: 0, xor: Xor::NONE }
    }

    /// The address of the byte `offset` further on. `SWIZZLED` may be false only without a swizzle.
    #[inline(always)]
    pub(super) fn at<const SWIZZLED: bool>(self, offset: isize) -> *mut u8 {
        let offset = self.offset.wrapping_add(offset);
        self.base.wrapping_offset(if SWIZZLED { self.xor.apply(offset) } else { offset })
    }

    /// The lowest set bit of this is a length of block in which the swizzle flips the same bits
    /// throughout. Without a swizzle any length will do, and this is 0.
    #[inline(always)]
    pub(super) fn block_bits(self) -> usize {
        if self.xor.mask == 0 { 0 } else { self.xor.mask | self.offset as usize }
    }

    /// For such a block that starts here, `(start, order)`: its byte `i` is at `start + (i ^ order)`.
    #[inline(always)]
    pub(super) fn block(self, length: usize) -> (*mut u8, usize) {
        let swizzled = self.xor.apply(self.offset);
        let order = (swizzled ^ self.offset) as usize & (length - 1);
        (self.base.wrapping_offset(swizzled ^ order as isize), order)
    }

    #[inline(always)]
    pub(super) fn moved(self, offset: isize) -> Self {
        Self { offset: self.offset.wrapping_add(offset), ..self }
    }
}

/// Where a sheet starts on both sides.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) src: End,
    pub(super) dst: End,
}

impl Ends {
    /// The ends of the cell `i` steps along `write` and `j` along `read`.
    #[inline(always)]
    pub(super) fn cell(self, sheet: &Sheet, i: usize, j: usize) -> Self {
        let (i, j) = (i as isize, j as isize);
        Self {
            src: self.src.moved(i * sheet.write.src + j * sheet.read.src),
            dst: self.dst.moved(i * sheet.write.dst + j * sheet.read.dst),
        }
    }
}

/// A kernel, to be called under the sheet contract.
pub(super) type SheetFn = unsafe fn(&Sheet, &Ends);

/// The kernels for whatever the target guarantees.
pub(super) struct Portable;

/// The instructions that kernels may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Instructions {
    Portable,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    Avx2,
}

impl Instructions {
    /// The best set that this processor has.
    pub(super) fn detect() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
        if super::avx2::is_available() {
            return Self::Avx2;
        }
        Self::Portable
    }
}

impl CopyPlan {
    /// Copies every element, with the two starts `moved` so many bytes further on.
    ///
    /// # Safety
    /// Counted from `src` and `dst`, the planned elements are readable and writable in turn; no byte
    /// is on both sides or twice in the destination; the plan holds when so moved; the
    /// processor has `instructions`.
    // In a debug build, `inline` leaves the kernels uncompiled for users who never copy.
    #[cfg_attr(debug_assertions, inline)]
    pub(super) unsafe fn run(
        &self,
        src: *const u8,
        dst: *mut u8,
        moved: [isize; 2],
        instructions: Instructions,
    ) {
        let kernel = self.sheet_fn(instructions);
        let mut ends = Ends {
            src: End {
                base: src.cast_mut(),
                offset: self.src.start.wrapping_add(moved[0]),
                xor: self.src.xor,
            },
            dst: End {
                base: dst,
                offset: self.dst.start.wrapping_add(moved[1]),
                xor: self.dst.xor,
            },
        };
        let (mut src_counters, mut dst_counters) = ([0; MAX_LOOPS], [0; MAX_LOOPS]);
        for _ in 0..self.src.loops.size() {
            // SAFETY: the sheets partition the planned elements, which the caller vouches for.
            unsafe {
                if self.relays {
                    relay(kernel, &self.sheet, &ends)
                } else {
                    kernel(&self.sheet, &ends)
                }
            }
            ends.src = ends.src.moved(self.src.loops.advance(&mut src_counters));
            ends.dst = ends.dst.moved(self.dst.loops.advance(&mut dst_counters));
        }
        if self.sheet.bypasses || self.relays {
            super::bypass::fence();
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    fn sheet_fn(&self, instructions: Instructions) -> SheetFn {
        match instructions {
            Instructions::Portable => self.kernel_from::<Portable>(),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
            Instructions::Avx2 => self.kernel_from::<super::avx2::Avx2>(),
        }
    }

    fn kernel_from<Set: Squares + Build>(&self) -> SheetFn {
        let swizzled = self.src.is_swizzled() || self.dst.is_swizzled();
        match self.kernel {
            Kernel::Cells { piece } => cells::kernel(self.sheet.cell, piece, swizzled),
            Kernel::Transpose if swizzled => transpose::<Set, true>,
            Kernel::Transpose => transpose::<Set, false>,
            Kernel::Weave => weave::kernel::<Set, true>(&self.sheet),
            Kernel::Unweave => weave::kernel::<Set, false>(&self.sheet),
        }
    }
}
