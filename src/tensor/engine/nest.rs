//! The loops that two layouts share, from which every plan starts.

use super::modes::{Loops, MAX_LOOPS, Mode, Modes, Side, Step, Xor};
use crate::Swizzle;

/// Two sides of one size: their common modes, inside what is left of each side's own loops.
#[derive(Clone, Copy)]
pub(crate) struct Nest {
    pub(super) modes: Modes,
    pub(super) src: Side,
    pub(super) dst: Side,
    /// The number of elements of the whole operation, of which this may be one thread's part.
    pub(super) size: usize,
}

impl Nest {
    /// Modes that continue each other on both sides are joined, and all go up the destination.
    #[cfg_attr(debug_assertions, inline)]
    pub(super) const fn new(mut src: Side, mut dst: Side) -> Self {
        let size = src.loops.size();
        let mut modes = Modes::take_common(&mut src.loops, &mut dst.loops);
        modes.walk_destination_upward(&mut src.start, &mut dst.start);
        modes.merge();
        Self { modes, src, dst, size }
    }

    /// Hands the modes that no kernel took to the sides. They go innermost-first by their smaller
    /// step, so that neighbours share cache lines and pages on one side or the other.
    #[cfg_attr(debug_assertions, inline)]
    pub(super) const fn close(&mut self) {
        if self.modes.is_empty() {
            return;
        }
        let (mut src, mut dst) = (Loops::EMPTY, Loops::EMPTY);
        while !self.modes.is_empty() {
            let mode = self.modes.take_nearest(Step::Smaller);
            src.push(mode.extent, mode.src);
            dst.push(mode.extent, mode.dst);
        }
        src.extend(&self.src.loops);
        dst.extend(&self.dst.loops);
        (self.src.loops, self.dst.loops) = (src, dst);
    }

    /// This nest of `bits`-bit elements under `swizzles`, restated on cells of whole bytes, with a
    /// cell's length. There is none if a cell's elements do not stay together on both sides.
    #[cfg_attr(debug_assertions, inline)]
    pub(crate) fn in_bytes(mut self, bits: u32, swizzles: [Swizzle; 2]) -> Option<(Self, usize)> {
        let group = 8 >> bits.trailing_zeros().min(3);
        let cell = group * bits as isize / 8;
        let scale =
            |step: isize| if step % group == 0 { (step / group).checked_mul(cell) } else { None };
        if group > 1 {
            let run = self.modes.take_with_strides(1, 1)?;
            let extent =
                run.extent.is_multiple_of(group as usize).then(|| run.extent / group as usize)?;
            self.modes.push(Mode { extent, src: group, dst: group });
            self.size /= group as usize;
        }
        for mode in self.modes.as_mut_slice() {
            (mode.src, mode.dst) = (scale(mode.src)?, scale(mode.dst)?);
        }
        for (side, swizzle) in [&mut self.src, &mut self.dst].into_iter().zip(swizzles) {
            side.loops.rescale(scale)?;
            side.start = scale(side.start)?;
            side.xor = Xor::new(swizzle.upcast(group as i64).ok()?, cell as usize)?;
        }
        Some((self, cell as usize))
    }
}

/// The offsets of each position of two sides' loops, which advance together.
pub(super) struct Starts<'a> {
    loops: [&'a Loops; 2],
    counters: [[usize; MAX_LOOPS]; 2],
    next: [isize; 2],
    left: usize,
}

impl<'a> Starts<'a> {
    #[inline(always)]
    pub(super) fn new(src: &'a Side, dst: &'a Side) -> Self {
        let (loops, next) = ([&src.loops, &dst.loops], [src.start, dst.start]);
        Self { loops, counters: [[0; MAX_LOOPS]; 2], next, left: src.loops.size() }
    }
}

impl Iterator for Starts<'_> {
    type Item = [isize; 2];

    #[inline]
    fn next(&mut self) -> Option<[isize; 2]> {
        self.left = self.left.checked_sub(1)?;
        let at = self.next;
        layout_core::each!(side in 0, 2 => {
            self.next[side] = at[side].wrapping_add(self.loops[side].advance(&mut self.counters[side]));
        });
        Some(at)
    }
}
