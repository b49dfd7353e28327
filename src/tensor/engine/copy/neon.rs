//! The instructions of NEON.

#![allow(unsafe_code)]

use core::arch::aarch64::uint8x16_t;
use core::arch::asm;

use super::registers::{Register, Registers};
use super::transpose::{StripFn, strip};

pub(super) struct Neon;

impl Registers for Neon {
    type Vector = uint8x16_t;
    type Lane = uint8x16_t;
    type Narrow = Self;

    fn strip_fn<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>() -> StripFn {
        strip::<Self, SIDE, LINES, SWIZZLED>
    }

    #[inline(always)]
    unsafe fn interleave<const SIDE: usize>(
        a: Register<Self>,
        b: Register<Self>,
    ) -> [Register<Self>; 2] {
        macro_rules! zip {
            ($cells:literal) => {
                [zip!("zip1", $cells), zip!("zip2", $cells)]
            };
            ($half:literal, $cells:literal) => {{
                let result: Register<Self>;
                // SAFETY: the instruction only moves bytes between registers.
                unsafe {
                    asm!(
                        concat!($half, " {:v}.", $cells, ", {:v}.", $cells, ", {:v}.", $cells),
                        lateout(vreg) result, in(vreg) a, in(vreg) b,
                        options(pure, nomem, nostack, preserves_flags),
                    );
                }
                result
            }};
        }
        match SIDE {
            16 => zip!("16b"),
            8 => zip!("8h"),
            4 => zip!("4s"),
            _ => zip!("2d"),
        }
    }
}
