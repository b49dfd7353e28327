//! Every kernel, with every instruction set, against a byte-by-byte copy. The public interface
//! only ever picks the best set, so this cannot be an integration test.

#![allow(unsafe_code)]

extern crate std;

use core::array::from_fn;
use std::collections::BTreeMap;
use std::{format, vec, vec::Vec};

use fastrand::Rng;

use super::execute::Portable;
use super::plan::{CopyPlan, Kernel};
use super::registers::{Register, Registers};
use super::relay;
use super::transpose::{StripFn, strip};
use crate::tensor::engine::Nest;
use crate::tensor::engine::instructions::Instructions;
use crate::tensor::engine::modes::{Loops, Side, Xor};

/// Leaves in elements, a start, and a swizzle as (bits, base, shift).
#[derive(Clone, Debug)]
struct Operand {
    leaves: Vec<(usize, isize)>,
    start: isize,
    swizzle: (u32, u32, i32),
}

impl Operand {
    fn plain(leaves: &[(usize, isize)]) -> Self {
        Self { leaves: leaves.to_vec(), start: 0, swizzle: (0, 0, 0) }
    }

    /// Distinct offsets: the modes in a random order, some padded and some reversed.
    fn random(extents: &[usize], may_swizzle: bool, rng: &mut Rng) -> Self {
        let mut order: Vec<usize> = (0..extents.len()).collect();
        rng.shuffle(&mut order);
        let mut operand = Self::plain(&vec![(1, 0); extents.len()]);
        let mut span = if rng.u8(..12) == 0 { 2 } else { 1 };
        for mode in order {
            let extent = extents[mode];
            operand.leaves[mode] = (extent, span);
            if rng.u8(..8) == 0 {
                operand.leaves[mode].1 = -span;
                operand.start += span * (extent as isize - 1);
            }
            span = span * extent as isize + [0, 0, 0, 0, 1, 16][rng.usize(..6)];
        }
        if may_swizzle && rng.u8(..3) == 0 {
            let bits = rng.u32(1..4);
            let shift = (bits + rng.u32(..2)) as i32;
            operand.swizzle = (bits, rng.u32(..6), if rng.u8(..4) == 0 { -shift } else { shift });
            operand.start += [0, 0, 3, 64][rng.usize(..4)];
        }
        operand
    }

    fn source_mask(&self) -> isize {
        let (bits, base, shift) = self.swizzle;
        ((1 << bits) - 1) << (base + shift.max(0) as u32)
    }

    fn offsets(&self) -> Vec<usize> {
        let mut offsets = vec![self.start];
        for &(extent, stride) in &self.leaves {
            let inner = offsets.len();
            for i in inner..inner * extent {
                offsets.push(offsets[i - inner] + stride);
            }
        }
        let (mask, shift) = (self.source_mask(), self.swizzle.2);
        let moved = |field: isize| if shift >= 0 { field >> shift } else { field << -shift };
        offsets.into_iter().map(|x| (x ^ moved(x & mask)) as usize).collect()
    }

    fn side(&self, element: usize) -> Side {
        let mut loops = Loops::EMPTY;
        for &(extent, stride) in &self.leaves {
            loops.push(extent, stride * element as isize);
        }
        let xor = Xor {
            mask: self.source_mask() as usize * element,
            rotation: self.swizzle.2.rem_euclid(64) as u32,
        };
        Side { loops, start: self.start * element as isize, xor }
    }
}

fn plan(src: Side, dst: Side, element: usize) -> CopyPlan {
    CopyPlan::new(&mut Nest::new(src, dst), element)
}

/// Registers of so many lanes in plain code, so that any processor tests the logic of AVX-512's.
struct Emulated<const LANES: usize>;

impl<const LANES: usize> Registers for Emulated<LANES> {
    type Vector = [[u8; 16]; LANES];
    type Lane = [u8; 16];
    type Narrow = Emulated<2>;
    const CAN_BYPASS: bool = true;

    fn strip_fn<const SIDE: usize, const LINES: bool, const SWIZZLED: bool>() -> StripFn {
        strip::<Self, SIDE, LINES, SWIZZLED>
    }

    unsafe fn interleave<const SIDE: usize>(
        a: Register<Self>,
        b: Register<Self>,
    ) -> [Register<Self>; 2] {
        // SAFETY: the tests' bytes are initialised.
        let (both, cell) = (unsafe { [a.assume_init(), b.assume_init()] }, 16 / SIDE);
        let byte =
            |lane: usize, at: usize| both[at / cell % 2][lane][at / cell / 2 * cell + at % cell];
        [0, 16]
            .map(|half| Register::<Self>::new(from_fn(|lane| from_fn(|at| byte(lane, half + at)))))
    }

    unsafe fn store_round_cache(dst: *mut u8, register: Register<Self>) {
        assert!(dst.addr().is_multiple_of(16 * LANES));
        // SAFETY: the caller vouches for the address.
        unsafe { dst.cast::<Register<Self>>().write(register) }
    }
}

/// Checks the copy, and that it leaves all other bytes alone. The buffers end with their last
/// element, so that a memory checker sees any access past it.
fn check(src: &Operand, dst: &Operand, element: usize, rng: &mut Rng) -> Kernel {
    let (from, to) = (src.offsets(), dst.offsets());
    let (src_skew, dst_skew) = (rng.usize(..64), rng.usize(..64) & [63, 56, 48][rng.usize(..3)]);
    let length = |offsets: &[usize], skew| skew + (offsets.iter().max().unwrap() + 1) * element;
    let mut source = vec![0u8; length(&from, src_skew)];
    rng.fill(&mut source);
    let blank = vec![0xA5u8; length(&to, dst_skew)];
    let mut expected = blank.clone();
    for (from, to) in from.iter().zip(&to) {
        expected[dst_skew + to * element..][..element]
            .copy_from_slice(&source[src_skew + from * element..][..element]);
    }
    let mut plan = plan(src.side(element), dst.side(element), element);
    (plan.sheet.streams, plan.sheet.bypasses) = (rng.bool(), rng.bool());
    plan.relays =
        plan.kernel == Kernel::Transpose && relay::fits(&plan.sheet, &plan.dst) && rng.bool();
    for instructions in Instructions::all() {
        let mut actual = blank.clone();
        // SAFETY: the buffers hold every offset, and those of the destination are distinct.
        unsafe {
            plan.run(
                source[src_skew..].as_ptr(),
                actual[dst_skew..].as_mut_ptr(),
                [0, 0],
                instructions,
            )
        };
        assert!(
            actual == expected,
            "{element}-byte {src:?} to {dst:?}: {:?}, {instructions:?}",
            plan.kernel
        );
    }
    let is_plain = !plan.src.is_swizzled() && !plan.dst.is_swizzled();
    if plan.kernel == Kernel::Transpose && rng.u8(..4) == 0 && cfg!(target_arch = "x86_64") {
        let (kernel, mut actual) =
            (plan.kernel.built::<Emulated<4>, Portable>(&plan.sheet, !is_plain), blank);
        // SAFETY: as above.
        unsafe {
            plan.run_sheets(
                kernel,
                source[src_skew..].as_ptr(),
                actual[dst_skew..].as_mut_ptr(),
                [0, 0],
            )
        };
        assert!(actual == expected, "{element}-byte {src:?} to {dst:?} in four lanes");
    }
    plan.kernel
}

#[test]
fn random_copies_agree_with_the_plain_loop_and_reach_every_kernel() {
    const EXTENTS: [usize; 18] = [1, 2, 2, 3, 3, 4, 4, 5, 8, 16, 16, 17, 31, 32, 64, 67, 128, 150];
    let mut rng = Rng::with_seed(1);
    let mut reached = BTreeMap::new();
    for _ in 0..4000 {
        let element = [1, 1, 2, 2, 4, 4, 8, 8, 3, 12, 16, 40][rng.usize(..12)];
        let mut extents: Vec<usize> =
            (0..rng.usize(1..5)).map(|_| EXTENTS[rng.usize(..18)]).collect();
        while extents.iter().product::<usize>() > 10_000 {
            extents.pop();
        }
        let mut src = Operand::random(&extents, usize::is_power_of_two(element), &mut rng);
        if rng.u8(..10) == 0 {
            src.leaves[rng.usize(..extents.len())].1 = 0;
        }
        if rng.u8(..8) == 0 {
            // The shapes may now have no common refinement.
            rng.shuffle(&mut extents);
        }
        let dst = Operand::random(&extents, element.is_power_of_two(), &mut rng);
        let kernel = check(&src, &dst, element, &mut rng);
        let swizzled = src.swizzle.0 + dst.swizzle.0 > 0;
        *reached.entry(format!("{kernel:?} {swizzled}")).or_insert(0) += 1;
    }
    // Five piece sizes and the transpose, each with and without a swizzle, the two weaves, the reversal and the gather.
    assert_eq!(reached.len(), 16, "{reached:?}");
}

#[test]
fn transposes_of_several_tiles_with_aligned_and_staged_rows() {
    let mut rng = Rng::with_seed(2);
    for element in [1, 2, 4, 8] {
        let cells = |bytes: usize| bytes / element;
        for _ in 0..16 {
            let (rows, columns) = (cells(rng.usize(512..1400)), cells(rng.usize(16..700)));
            let src_step = [cells(4096), columns][rng.usize(..2)] as isize;
            let dst_step = [cells(1472), rows][rng.usize(..2)] as isize;
            let src = Operand::plain(&[(rows, src_step), (columns, 1)]);
            let dst = Operand::plain(&[(rows, 1), (columns, dst_step)]);
            check(&src, &dst, element, &mut rng);
        }
        for (rows, columns) in
            [(cells(16), cells(48)), (cells(48), cells(320)), (cells(208), cells(592))]
        {
            let swizzle = (3, 4 - element.ilog2(), 3);
            let src = Operand {
                swizzle,
                ..Operand::plain(&[(rows, cells(4096) as isize), (columns, 1)])
            };
            let dst = Operand { swizzle, ..Operand::plain(&[(rows, 1), (columns, rows as isize)]) };
            assert_eq!(check(&src, &dst, element, &mut rng), Kernel::Transpose);
        }
    }
}

#[test]
fn short_destination_rows_are_relayed_in_parts_of_any_length() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..160 {
        let element = [1, 2, 4, 8][rng.usize(..4)];
        let rows = [rng.usize(16..=256), 256][rng.usize(..2)];
        let columns = rng.usize(16..=(40 << 10) / (rows * element));
        let src = Operand::plain(&[(rows, columns as isize), (columns, 1)]);
        let dst = Operand::plain(&[(rows, 1), (columns, rows as isize)]);
        assert_eq!(check(&src, &dst, element, &mut rng), Kernel::Transpose);
    }
    let planes = Operand::plain(&[(64, 1 << 17), (1 << 17, 1)]).side(4);
    let pixels = Operand::plain(&[(64, 1), (1 << 17, 64)]).side(4);
    assert_eq!(plan(planes, pixels, 4).relays, super::bypass::AVAILABLE);
}

#[test]
fn a_contiguous_copy_is_one_block_move_however_it_is_nested() {
    let row_major = Operand::plain(&[(5, 42), (7, 6), (6, 1)]).side(4);
    let plan = plan(row_major, row_major, 4);
    assert_eq!((plan.sheet.cell, plan.sheet.write.extent, plan.src.loops.size()), (840, 1, 1));
}
