//! The lists that a plan is made of. Strides count bytes.
//!
//! The arithmetic wraps on purpose. A plan only runs on tensors whose every offset was checked
//! against real storage, where nothing can wrap; planning for any other layout must merely end.

use layout_core::{each, gcd};

use super::plan::LANE;
use crate::Layout;

/// Extents of 2 or more multiply to a size below 2^63, so no list is longer than this.
pub(super) const MAX_LOOPS: usize = 62;

/// A nest of loops over one side, innermost first, with no extent of 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Loops {
    steps: [(usize, isize); MAX_LOOPS],
    len: usize,
}

impl Loops {
    pub(super) const EMPTY: Self = Self { steps: [(0, 0); MAX_LOOPS], len: 0 };

    /// Adds an outer loop, or lengthens the last one if the new one continues it.
    pub(super) const fn push(&mut self, extent: usize, stride: isize) {
        if extent == 1 {
            return;
        }
        if self.len > 0 {
            let last = &mut self.steps[self.len - 1];
            if last.1.wrapping_mul(last.0 as isize) == stride {
                last.0 = last.0.wrapping_mul(extent);
                return;
            }
        }
        self.steps[self.len] = (extent, stride);
        self.len += 1;
    }

    /// These loops inside those of `outer`.
    pub(super) const fn then(mut self, outer: &Self) -> Self {
        each!(i in 0, outer.len => { self.push(outer.steps[i].0, outer.steps[i].1) });
        self
    }

    pub(super) const fn size(&self) -> usize {
        let mut size = 1usize;
        each!(i in 0, self.len => { size = size.wrapping_mul(self.steps[i].0) });
        size
    }

    /// Moves `counters` to the next position and returns how far the offset moves.
    #[inline]
    pub(super) fn advance(&self, counters: &mut [usize; MAX_LOOPS]) -> isize {
        let mut moved = 0isize;
        for (&(extent, stride), counter) in self.steps[..self.len].iter().zip(counters) {
            *counter += 1;
            if *counter < extent {
                return moved.wrapping_add(stride);
            }
            *counter = 0;
            moved = moved.wrapping_sub(stride.wrapping_mul(extent as isize - 1));
        }
        moved
    }

    /// Takes `count` steps off loop `at`, which then counts whole groups of them.
    const fn take_steps(&mut self, at: usize, count: usize) -> isize {
        let (extent, stride) = self.steps[at];
        self.steps[at] = (extent / count, stride.wrapping_mul(count as isize));
        stride
    }

    const fn drop_inner(&mut self, count: usize) {
        each!(i in count, self.len => { self.steps[i - count] = self.steps[i] });
        self.len -= count;
    }
}

/// A swizzle of byte offsets: the bits under `mask`, rotated right, are XORed in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Xor {
    pub(super) mask: usize,
    pub(super) rotation: u32,
}

impl Xor {
    pub(super) const NONE: Self = Self { mask: 0, rotation: 0 };

    #[inline(always)]
    pub(super) const fn apply(self, offset: isize) -> isize {
        offset ^ (offset as usize & self.mask).rotate_right(self.rotation) as isize
    }
}

/// One side of a copy: its elements are at `xor(start + loops(i))`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub(super) loops: Loops,
    pub(super) start: isize,
    pub(super) xor: Xor,
}

impl Side {
    /// The side of a tensor of `element`-byte elements, if its swizzle can be stated on bytes.
    pub(super) const fn new(layout: &Layout, offset: i64, element: usize) -> Option<Self> {
        let xor = match layout.element_swizzle().downcast(element as i64) {
            Ok(swizzle) if swizzle.period() as u64 <= isize::MAX as u64 => Xor {
                mask: swizzle.source_mask() as usize,
                rotation: swizzle.shift().rem_euclid(usize::BITS as i32) as u32,
            },
            _ => return None,
        };
        let (mut loops, mut i) = (Loops::EMPTY, 0);
        while let Some(leaf) = layout.leaf(i) {
            loops.push(leaf.extent as usize, (leaf.stride as isize).wrapping_mul(element as isize));
            i += 1;
        }
        let start =
            (offset.wrapping_add(layout.swizzle_offset()) as isize).wrapping_mul(element as isize);
        Some(Self { loops, start, xor })
    }

    pub(super) const fn is_swizzled(&self) -> bool {
        self.xor.mask != 0
    }

    /// The widest piece, up to a lane, that the swizzle never tears. `inner` is the bitwise OR of
    /// the sheet's own steps and lengths.
    pub(super) const fn intact_bytes(&self, inner: isize) -> usize {
        if !self.is_swizzled() {
            return LANE;
        }
        let touched = self.xor.mask | self.xor.mask.rotate_right(self.xor.rotation);
        let mut bits = LANE | touched | (inner | self.start) as usize;
        each!(i in 0, self.loops.len => { bits |= self.loops.steps[i].1 as usize });
        1 << bits.trailing_zeros()
    }
}

/// A loop that both sides share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mode {
    pub(super) extent: usize,
    pub(super) src: isize,
    pub(super) dst: isize,
}

impl Mode {
    const UNIT: Self = Self { extent: 1, src: 0, dst: 0 };

    /// Walks the same elements from the other end.
    pub(super) const fn reverse(&mut self, src_start: &mut isize, dst_start: &mut isize) {
        let last = self.extent as isize - 1;
        *src_start = src_start.wrapping_add(self.src.wrapping_mul(last));
        *dst_start = dst_start.wrapping_add(self.dst.wrapping_mul(last));
        (self.src, self.dst) = (self.src.wrapping_neg(), self.dst.wrapping_neg());
    }

    const fn distance(&self, by: Step) -> usize {
        let dst = self.dst.unsigned_abs();
        // A broadcast source has no locality to keep.
        let src = if self.src == 0 { usize::MAX } else { self.src.unsigned_abs() };
        match by {
            Step::Destination => dst,
            Step::Smaller if dst < src => dst,
            Step::Source | Step::Smaller => src,
        }
    }
}

/// Which of its two steps ranks a mode.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Source,
    Destination,
    Smaller,
}

/// Shared loops. The destination is one-to-one, so they may run in any order.
pub(super) struct Modes {
    modes: [Mode; MAX_LOOPS],
    len: usize,
}

impl Modes {
    /// Removes the greatest common domain from the inner end of two nests of equal size. What
    /// stays behind, as with (2,3) against (3,2), can only be walked in order.
    pub(super) const fn take_common(src: &mut Loops, dst: &mut Loops) -> Self {
        let mut common = Self { modes: [Mode { extent: 0, src: 0, dst: 0 }; MAX_LOOPS], len: 0 };
        let (mut i, mut j) = (0, 0);
        while i < src.len && j < dst.len {
            let extent = gcd(src.steps[i].0 as i64, dst.steps[j].0 as i64) as usize;
            if extent <= 1 {
                break;
            }
            common.modes[common.len] =
                Mode { extent, src: src.take_steps(i, extent), dst: dst.take_steps(j, extent) };
            common.len += 1;
            i += (src.steps[i].0 == 1) as usize;
            j += (dst.steps[j].0 == 1) as usize;
        }
        src.drop_inner(i);
        dst.drop_inner(j);
        common
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) const fn walk_destination_upward(
        &mut self,
        src_start: &mut isize,
        dst_start: &mut isize,
    ) {
        each!(i in 0, self.len => {
            if self.modes[i].dst < 0 {
                self.modes[i].reverse(src_start, dst_start);
            }
        });
    }

    /// Joins every two modes of which one continues the other on both sides.
    pub(super) const fn merge(&mut self) {
        let mut i = 0;
        while i < self.len {
            let Mode { extent, src, dst } = self.modes[i];
            let steps = extent as isize;
            match self.position(src.wrapping_mul(steps), dst.wrapping_mul(steps)) {
                Some(next) if next != i => {
                    self.modes[i].extent = extent.wrapping_mul(self.modes[next].extent);
                    self.remove(next);
                    i = 0;
                }
                _ => i += 1,
            }
        }
    }

    pub(super) const fn take_with_strides(&mut self, src: isize, dst: isize) -> Option<Mode> {
        match self.position(src, dst) {
            Some(at) => Some(self.remove(at)),
            None => None,
        }
    }

    /// Removes the mode with the least step, or gives a mode of extent 1 if none is left.
    pub(super) const fn take_nearest(&mut self, by: Step) -> Mode {
        if self.is_empty() {
            return Mode::UNIT;
        }
        let mut best = 0;
        each!(i in 1, self.len => {
            if self.modes[i].distance(by) < self.modes[best].distance(by) {
                best = i;
            }
        });
        self.remove(best)
    }

    const fn position(&self, src: isize, dst: isize) -> Option<usize> {
        each!(i in 0, self.len => {
            if self.modes[i].src == src && self.modes[i].dst == dst {
                return Some(i);
            }
        });
        None
    }

    const fn remove(&mut self, at: usize) -> Mode {
        let mode = self.modes[at];
        self.len -= 1;
        self.modes[at] = self.modes[self.len];
        mode
    }
}
