//! Runs a plan.
//!
//! Every kernel has one contract, called *the sheet contract* below: for each `i` below
//! `write.extent` and `j` below `read.extent`, the `cell` bytes from offset `i * write + j * read`
//! of [`Ends`] are readable in the source and writable in the destination, and the two sides share
//! no byte. Kernels touch no other byte, and treat all as possibly uninitialised, so any `Copy`
//! type may pass through. Where the sheet `bypasses`, the caller fences afterwards.

#![allow(unsafe_code)]

use super::cells;
use super::gather::gather;
use super::plan::{CopyPlan, Kernel, Sheet, choose_kernel};
use super::relay::relay;
use super::transpose::{Squares, transpose};
use super::weave::{self, Build};
use crate::tensor::engine::instructions::Instructions;
use crate::tensor::engine::modes::{Mode, Side, Xor};
use crate::tensor::engine::nest::Starts;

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
        if self.kernel == Kernel::Gather {
            // SAFETY: the contract is passed on, and a gather has no swizzle.
            return unsafe {
                gather(self, src.wrapping_offset(moved[0]), dst.wrapping_offset(moved[1]))
            };
        }
        let swizzled = self.src.is_swizzled() || self.dst.is_swizzled();
        let kernel = self.kernel.sheet_fn(&self.sheet, swizzled, instructions);
        // SAFETY: the contract is passed on, with the plan's kernel.
        unsafe { self.run_sheets(kernel, src, dst, moved) }
    }

    /// # Safety
    /// As for [`run`](Self::run), and `kernel` is a build of the plan's.
    #[inline]
    pub(super) unsafe fn run_sheets(
        &self,
        kernel: SheetFn,
        src: *const u8,
        dst: *mut u8,
        moved: [isize; 2],
    ) {
        let src = End { base: src.cast_mut(), offset: moved[0], xor: self.src.xor };
        let dst = End { base: dst, offset: moved[1], xor: self.dst.xor };
        for [from, to] in Starts::new(&self.src, &self.dst) {
            let ends = Ends { src: src.moved(from), dst: dst.moved(to) };
            // SAFETY: the sheets partition the planned elements, which the caller vouches for.
            unsafe {
                if self.relays {
                    relay(kernel, &self.sheet, &ends)
                } else {
                    kernel(&self.sheet, &ends)
                }
            }
        }
        if self.sheet.bypasses || self.relays {
            super::bypass::fence();
        }
    }
}

/// Copies one sheet whose source is in cache, and that has no swizzle.
///
/// # Safety
/// The sheet contract.
#[cfg_attr(debug_assertions, inline)]
pub(crate) unsafe fn copy_sheet(
    src: *const u8,
    dst: *mut u8,
    cell: usize,
    [write, read]: [Mode; 2],
    bypasses: bool,
) {
    let sheet = Sheet { cell, write, read, streams: false, bypasses };
    let kernel = choose_kernel(&sheet, &Side::PLAIN, &Side::PLAIN);
    let ends = Ends { src: End::plain(src.cast_mut()), dst: End::plain(dst) };
    // SAFETY: the contract is passed on unchanged.
    unsafe { kernel.sheet_fn(&sheet, false, Instructions::detect())(&sheet, &ends) }
}

impl Kernel {
    #[cfg_attr(debug_assertions, inline)]
    fn sheet_fn(self, sheet: &Sheet, swizzled: bool, instructions: Instructions) -> SheetFn {
        match instructions {
            Instructions::Portable => self.built::<Portable, Portable>(sheet, swizzled),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
            Instructions::Avx2 => self.built::<super::x86::Avx2, super::x86::Avx2>(sheet, swizzled),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
            Instructions::Avx512 => {
                self.built::<super::x86::Avx512, super::x86::Avx2>(sheet, swizzled)
            }
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little",
                not(miri)
            ))]
            Instructions::Neon => self.built::<super::neon::Neon, Portable>(sheet, swizzled),
        }
    }

    pub(super) fn built<S: Squares, B: Build>(self, sheet: &Sheet, swizzled: bool) -> SheetFn {
        match self {
            Self::Cells { piece } => cells::kernel(sheet.cell, piece, swizzled),
            Self::Transpose if swizzled => transpose::<S, true>,
            Self::Transpose => transpose::<S, false>,
            Self::Weave => weave::kernel::<B, true>(sheet),
            Self::Unweave => weave::kernel::<B, false>(sheet),
            Self::Reverse => weave::reversal::<B>(sheet),
            Self::Gather => unreachable!("a gather has no sheet"),
        }
    }
}
