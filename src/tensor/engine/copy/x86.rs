//! The instructions of AVX2 and AVX-512.

#![allow(unsafe_code)]

use core::arch::asm;
use core::arch::x86_64::{__m128i, __m256i, __m512i};

use super::execute::{Ends, SheetFn};
use super::plan::Sheet;
use super::registers::{Register, Registers};
use super::transpose::{Strip, StripFn, strip};
use super::weave;
use crate::tensor::engine::prefetch::Prefetch;

/// The two sets have the same instructions, on registers of another class.
macro_rules! registers {
    ($name:ident, $feature:literal, $vector:ty, $class:ident) => {
        pub(super) struct $name;

        impl Registers for $name {
            type Vector = $vector;
            type Lane = __m128i;
            type Narrow = Avx2;
            const CAN_BYPASS: bool = true;

            fn strip_fn<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>() -> StripFn {
                #[target_feature(enable = $feature)]
                unsafe fn build<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>(
                    cells: &Strip,
                    ahead: Option<&mut [Prefetch; 2]>,
                ) {
                    // SAFETY: the contract is passed on unchanged.
                    unsafe { strip::<$name, SIDE, LINES, SWIZZLED>(cells, ahead) }
                }
                build::<SIDE, LINES, SWIZZLED>
            }

            #[inline]
            #[target_feature(enable = $feature)]
            unsafe fn interleave<const SIDE: usize>(
                a: Register<Self>,
                b: Register<Self>,
            ) -> [Register<Self>; 2] {
                match SIDE {
                    16 => interleave!($class, "bw", a, b),
                    8 => interleave!($class, "wd", a, b),
                    4 => interleave!($class, "dq", a, b),
                    _ => interleave!($class, "qdq", a, b),
                }
            }

            #[inline]
            #[target_feature(enable = $feature)]
            unsafe fn store_round_cache(dst: *mut u8, register: Register<Self>) {
                // SAFETY: the caller vouches for the address and its alignment.
                unsafe {
                    asm!("vmovntdq [{}], {}", in(reg) dst, in($class) register, options(nostack, preserves_flags));
                }
            }
        }
    };
}

macro_rules! interleave {
    ($class:ident, $cells:literal, $a:ident, $b:ident) => {
        [interleave!($class, "l", $cells, $a, $b), interleave!($class, "h", $cells, $a, $b)]
    };
    ($class:ident, $half:literal, $cells:literal, $a:ident, $b:ident) => {{
        let result: Register<Self>;
        // SAFETY: the instruction only moves bytes between registers.
        unsafe {
            asm!(
                concat!("vpunpck", $half, $cells, " {}, {}, {}"),
                lateout($class) result, in($class) $a, in($class) $b,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        result
    }};
}

registers!(Avx2, "avx2", __m256i, ymm_reg);
registers!(Avx512, "avx512bw", __m512i, zmm_reg);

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

    fn reversal<Cell: Copy>() -> SheetFn {
        #[target_feature(enable = "avx2")]
        unsafe fn build<Cell: Copy>(sheet: &Sheet, ends: &Ends) {
            // SAFETY: the contract is passed on unchanged.
            unsafe { weave::reverse::<Cell>(sheet, ends) }
        }
        build::<Cell>
    }
}
