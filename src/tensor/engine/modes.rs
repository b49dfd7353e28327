//! The lists that a plan is made of. Strides count bytes in a copy, and elements otherwise.
//!
//! The arithmetic wraps on purpose. A plan only runs on tensors whose every offset was checked
//! against real storage, where nothing can wrap; planning for any other layout must merely end.

use layout_core::limits::MAX_LEAVES;
use layout_core::lower::Strides;
use layout_core::{each, gcd};

use crate::Swizzle;

/// The bytes of one lane of a vector register: the widest piece that kernels move at once.
pub(super) const LANE: usize = 16;

/// Extents of 2 or more multiply to a size below 2^63, so no list is longer than this.
pub(super) const MAX_LOOPS: usize = 62;

/// A nest of loops over one side, innermost first, with no extent of 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Loops<const ROOM: usize = MAX_LOOPS> {
    steps: [(usize, isize); ROOM],
    len: usize,
}

/// The source's loops under a contiguous run of the destination, of at most [`MAX_BLOCK`] cells.
pub(super) type Block = Loops<{ MAX_BLOCK.ilog2() as usize }>;

pub(super) const MAX_BLOCK: usize = 256;

impl<const ROOM: usize> Loops<ROOM> {
    pub(super) const EMPTY: Self = Self { steps: [(0, 0); ROOM], len: 0 };

    /// `leaves`, whose modes have the sizes `own`, with each mode of size 1 repeated to its size in `like`.
    pub(super) fn spread(leaves: &Strides, own: &[usize], like: &[usize; MAX_LEAVES]) -> Self {
        let (mut loops, mut leaf) = (Self::EMPTY, 0);
        for (&own, &like) in own.iter().zip(like) {
            loops.push(like / own, 0);
            let mut size = 1;
            while size < own {
                loops.push(leaves.extent[leaf] as usize, leaves.stride[leaf] as isize);
                (size, leaf) = (size * leaves.extent[leaf] as usize, leaf + 1);
            }
        }
        loops
    }

    /// Writes the offset of each position to the start of `table`.
    pub(super) fn tabulate(&self, table: &mut [isize]) {
        let mut size = 1;
        table[0] = 0;
        for &(extent, stride) in &self.steps[..self.len] {
            each!(i in size, size * extent => { table[i] = table[i - size] + stride });
            size *= extent;
        }
    }

    /// The bitwise OR of the strides.
    pub(super) const fn stride_bits(&self) -> usize {
        let mut bits = 0;
        each!(i in 0, self.len => { bits |= self.steps[i].1 as usize });
        bits
    }

    /// Restates each stride with `scale`, unless that refuses one.
    pub(super) fn rescale(&mut self, scale: impl Fn(isize) -> Option<isize>) -> Option<()> {
        self.steps[..self.len].iter_mut().try_for_each(|step| scale(step.1).map(|new| step.1 = new))
    }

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

    /// Adds the loops of `outer` round these.
    pub(super) const fn extend(&mut self, outer: &Self) {
        each!(i in 0, outer.len => { self.push(outer.steps[i].0, outer.steps[i].1) });
    }

    pub(super) const fn size(&self) -> usize {
        let mut size = 1usize;
        each!(i in 0, self.len => { size = size.wrapping_mul(self.steps[i].0) });
        size
    }

    /// Moves `counters` to the next position and returns how far the offset moves.
    pub(super) fn advance(&self, counters: &mut [usize; ROOM]) -> isize {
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

    /// A swizzle of `element`-byte elements, if it can be stated on bytes.
    #[inline]
    pub(super) const fn new(swizzle: Swizzle, element: usize) -> Option<Self> {
        match swizzle.downcast(element as i64) {
            Ok(swizzle) if swizzle.period() as u64 <= isize::MAX as u64 => Some(Self {
                mask: swizzle.source_mask() as usize,
                rotation: swizzle.shift().rem_euclid(usize::BITS as i32) as u32,
            }),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) const fn apply(self, offset: isize) -> isize {
        offset ^ (offset as usize & self.mask).rotate_right(self.rotation) as isize
    }
}

/// One side of an operation: its elements are at `xor(start + loops(i))`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub(super) loops: Loops,
    pub(super) start: isize,
    pub(super) xor: Xor,
}

impl Side {
    pub(super) const PLAIN: Self = Self { loops: Loops::EMPTY, start: 0, xor: Xor::NONE };

    /// The side with these leaves after `start`, for elements that are `element` units long.
    #[inline]
    pub(super) const fn new(leaves: &Strides, start: i64, element: usize) -> Self {
        let (mut loops, element) = (Loops::EMPTY, element as isize);
        each!(i in 0, leaves.len => {
            loops.push(leaves.extent[i] as usize, (leaves.stride[i] as isize).wrapping_mul(element));
        });
        Self { loops, start: (start as isize).wrapping_mul(element), xor: Xor::NONE }
    }

    #[inline]
    pub(super) const fn is_swizzled(&self) -> bool {
        self.xor.mask != 0
    }

    /// The widest piece, up to a lane, that the swizzle never tears. `inner` is the bitwise OR of
    /// the sheet's own steps and lengths.
    #[inline]
    pub(super) const fn intact_bytes(&self, inner: isize) -> usize {
        if !self.is_swizzled() {
            return LANE;
        }
        let touched = self.xor.mask | self.xor.mask.rotate_right(self.xor.rotation);
        let bits = LANE | touched | (inner | self.start) as usize | self.loops.stride_bits();
        1 << bits.trailing_zeros()
    }
}

/// A loop that both sides share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mode {
    pub(crate) extent: usize,
    pub(crate) src: isize,
    pub(crate) dst: isize,
}

impl Mode {
    pub(super) const UNIT: Self = Self { extent: 1, src: 0, dst: 0 };

    /// The positions in the source and the destination so many `steps` after `at`.
    #[inline(always)]
    pub(crate) const fn moved(self, at: [isize; 2], steps: usize) -> [isize; 2] {
        [at[0] + steps as isize * self.src, at[1] + steps as isize * self.dst]
    }

    /// Whether it folds many sources into one destination.
    #[inline]
    pub(super) const fn folds(&self) -> bool {
        self.dst == 0 && self.extent > 1
    }

    /// Walks the same elements from the other end.
    #[inline]
    pub(super) const fn reverse(&mut self, src_start: &mut isize, dst_start: &mut isize) {
        let last = self.extent as isize - 1;
        *src_start = src_start.wrapping_add(self.src.wrapping_mul(last));
        *dst_start = dst_start.wrapping_add(self.dst.wrapping_mul(last));
        (self.src, self.dst) = (self.src.wrapping_neg(), self.dst.wrapping_neg());
    }

    #[inline]
    const fn distance(&self, by: Step) -> usize {
        // A side that stands still has no locality to keep.
        let dst = if self.dst == 0 { usize::MAX } else { self.dst.unsigned_abs() };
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

/// Shared loops. Those that fold keep their order and direction, so that a sum of floats keeps its
/// bits. The others may run in any order.
#[derive(Clone, Copy)]
pub(super) struct Modes {
    modes: [Mode; MAX_LOOPS],
    len: usize,
}

impl Modes {
    /// Removes the greatest common domain from the inner end of two nests of equal size. What
    /// stays behind, as with (2,3) against (3,2), can only be walked in order.
    #[inline]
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

    #[inline]
    pub(super) const fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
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
    #[inline]
    pub(super) const fn merge(&mut self) {
        let mut i = 0;
        while i < self.len {
            let Mode { extent, src, dst } = self.modes[i];
            let steps = extent as isize;
            match self.position(src.wrapping_mul(steps), dst.wrapping_mul(steps)) {
                Some(next) if next != i && (dst != 0 || self.next_fold(i + 1) == next) => {
                    self.modes[i].extent = extent.wrapping_mul(self.modes[next].extent);
                    self.remove(next);
                    i = 0;
                }
                _ => i += 1,
            }
        }
    }

    #[inline]
    pub(super) const fn take_with_strides(&mut self, src: isize, dst: isize) -> Option<Mode> {
        match self.position(src, dst) {
            Some(at) => Some(self.remove(at)),
            None => None,
        }
    }

    /// Removes the mode with the least step, or gives a mode of extent 1 if none is left.
    #[inline]
    pub(super) const fn take_nearest(&mut self, by: Step) -> Mode {
        if self.is_empty() {
            return Mode::UNIT;
        }
        let (mut best, first_fold) = (0, self.next_fold(0));
        each!(i in 1, self.len => {
            let is_free = i == first_fold || !self.modes[i].folds();
            if is_free && self.modes[i].distance(by) < self.modes[best].distance(by) {
                best = i;
            }
        });
        self.remove(best)
    }

    /// Removes a contiguous run of the destination, of as many cells as can be had up to `limit`.
    #[inline]
    pub(super) const fn take_block(&mut self, cell: usize, limit: usize) -> Block {
        let (mut block, mut size, mut i) = (Block::EMPTY, 1, 0);
        while i < self.len {
            let Mode { extent, src, dst } = self.modes[i];
            let part = if extent <= limit / size {
                extent
            } else {
                gcd(extent as i64, (limit / size) as i64) as usize
            };
            if dst != (size * cell) as isize || part == 1 {
                i += 1;
                continue;
            }
            block.push(part, src);
            let steps = part as isize;
            self.modes[i] =
                Mode { extent: extent / part, src: src.wrapping_mul(steps), dst: dst * steps };
            if part == extent {
                self.remove(i);
            }
            (size, i) = (size * part, 0);
        }
        block
    }

    #[inline]
    pub(super) const fn folds(&self) -> bool {
        self.next_fold(0) < self.len
    }

    #[inline]
    pub(super) const fn push(&mut self, mode: Mode) {
        if mode.extent > 1 {
            self.modes[self.len] = mode;
            self.len += 1;
        }
    }

    #[inline]
    pub(super) fn as_mut_slice(&mut self) -> &mut [Mode] {
        &mut self.modes[..self.len]
    }

    /// The place of the first mode from `start` on that folds, or the length.
    #[inline]
    const fn next_fold(&self, mut start: usize) -> usize {
        while start < self.len && !self.modes[start].folds() {
            start += 1;
        }
        start
    }

    #[inline]
    const fn position(&self, src: isize, dst: isize) -> Option<usize> {
        each!(i in 0, self.len => {
            if self.modes[i].src == src && self.modes[i].dst == dst {
                return Some(i);
            }
        });
        None
    }

    #[inline]
    const fn remove(&mut self, at: usize) -> Mode {
        let mode = self.modes[at];
        self.len -= 1;
        each!(i in at, self.len => { self.modes[i] = self.modes[i + 1] });
        mode
    }
}
