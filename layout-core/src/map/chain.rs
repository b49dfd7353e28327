//! The stages that follow a map's innermost layout.

use crate::base::limits::{MAX_LEAVES, MAX_STAGES};
use crate::layout::smear;
use crate::{Error, Layout, Swizzle};

/// One step of a map, which takes the value so far plus an offset. A new kind of map is a new
/// variant here: what is built on [`Map`](super::Map) needs only its value and its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a chain stores it in a few bytes")]
pub enum Stage {
    /// Swizzles the value.
    Swizzle(Swizzle),
    /// Takes the value as a 1-D coordinate of a flat layout without a swizzle.
    Layout(Layout),
    /// The same with XOR in place of addition, for extents that are powers of two.
    Xor(Layout),
}

/// A [`Stage`] as a chain stores it, with a range of the chain's leaves for a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Link {
    Swizzle(Swizzle),
    Layout { start: u8, end: u8 },
    Xor { start: u8, end: u8 },
}

/// Stages from the innermost, each with its offset. Places that are not in use are as in `EMPTY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Chain {
    pub(super) links: [(i64, Link); MAX_STAGES],
    pub(super) len: usize,
    leaves: [(i64, i64); MAX_LEAVES],
    leaf_count: usize,
}

impl Chain {
    pub(crate) const EMPTY: Self = Self {
        links: [(0, Link::Swizzle(Swizzle::IDENTITY)); MAX_STAGES],
        len: 0,
        leaves: [(1, 0); MAX_LEAVES],
        leaf_count: 0,
    };

    pub(super) const fn push(&mut self, offset: i64, link: Link) -> Result<(), Error> {
        if self.len == MAX_STAGES {
            refuse!(TooManyStages);
        }
        (self.links[self.len], self.len) = ((offset, link), self.len + 1);
        Ok(())
    }

    /// Appends the layout with these extents and strides.
    pub(crate) const fn push_leaves(
        &mut self,
        offset: i64,
        leaves: &[(i64, i64)],
    ) -> Result<(), Error> {
        let (start, end) = tri!(self.keep(leaves));
        self.push(offset, Link::Layout { start, end })
    }

    /// Stores leaves for a stage, and gives their range.
    const fn keep(&mut self, leaves: &[(i64, i64)]) -> Result<(u8, u8), Error> {
        let (start, end) = (self.leaf_count, self.leaf_count + leaves.len());
        if end > MAX_LEAVES {
            refuse!(TooManyLeaves);
        }
        each!(i in start, end => { self.leaves[i] = leaves[i - start] });
        self.leaf_count = end;
        Ok((start as u8, end as u8))
    }

    pub(super) const fn keep_leaves_of(&mut self, layout: &Layout) -> Result<(u8, u8), Error> {
        let (mut leaves, mut len) = ([(1, 0); MAX_LEAVES], 0);
        while let Some(leaf) = layout.leaf(len) {
            (leaves[len], len) = ((leaf.extent, leaf.stride), len + 1);
        }
        self.keep(leaves.split_at(len).0)
    }

    pub(crate) const fn append(&mut self, later: &Self) -> Result<(), Error> {
        each!(i in 0, later.len => {
            let (offset, mut link) = later.links[i];
            if let Link::Layout { start, end } | Link::Xor { start, end } = &mut link {
                (*start, *end) = tri!(self.keep(later.leaves(*start, *end)));
            }
            tri!(self.push(offset, link));
        });
        Ok(())
    }

    /// Removes the last stage if it is a swizzle, and gives it with its offset.
    pub(crate) const fn pop_swizzle(&mut self) -> Option<(i64, Swizzle)> {
        let Some(last) = self.len.checked_sub(1) else { return None };
        let (offset, Link::Swizzle(swizzle)) = self.links[last] else { return None };
        (self.links[last], self.len) = (Self::EMPTY.links[0], last);
        Some((offset, swizzle))
    }

    const fn leaves(&self, start: u8, end: u8) -> &[(i64, i64)] {
        self.leaves.split_at(end as usize).0.split_at(start as usize).1
    }

    /// Stage `number` and its offset.
    pub(crate) const fn stage(&self, number: usize) -> Option<(i64, Stage)> {
        if number >= self.len {
            return None;
        }
        let (offset, leaves) = match self.links[number] {
            (offset, Link::Swizzle(swizzle)) => return Some((offset, Stage::Swizzle(swizzle))),
            (offset, Link::Layout { start, end } | Link::Xor { start, end }) => {
                (offset, self.leaves(start, end))
            }
        };
        let (mut extents, mut strides) = ([1; MAX_LEAVES], [0; MAX_LEAVES]);
        each!(i in 0, leaves.len() => { (extents[i], strides[i]) = leaves[i] });
        let layout = match leaves.len() {
            1 => Layout::strided(extents[0], strides[0]),
            len => Layout::flat(extents.split_at(len).0, strides.split_at(len).0),
        };
        // They were the leaves of a layout before.
        let (layout, is_xor) = (unwrap!(layout), matches!(self.links[number].1, Link::Xor { .. }));
        Some((offset, if is_xor { Stage::Xor(layout) } else { Stage::Layout(layout) }))
    }

    /// The XOR of the steps of the set bits of `index`, and their OR, which is negative on overflow.
    const fn xor(&self, start: u8, end: u8, mut index: i64) -> (i64, i64) {
        let (mut value, mut all) = (0, 0);
        each!(leaf in start as usize, end as usize => {
            let (extent, stride) = self.leaves[leaf];
            let mut digit = if leaf + 1 == end as usize { index } else { index % extent };
            index /= extent;
            while digit > 0 {
                let step = stride.checked_mul(digit & -digit);
                let step = if let Some(step) = step { step } else { -1 };
                (value, all, digit) = (value ^ step, all | step, digit & (digit - 1));
            }
        });
        (value, all)
    }

    /// Whether the XOR strides of stage `number` give the indices up to `most` different values.
    pub(crate) const fn has_independent_steps(&self, number: usize, most: i64) -> bool {
        let Link::Xor { start, end } = self.links[number].1 else { return false };
        let mut by_highest_bit = [0; i64::BITS as usize];
        each!(bit in 0, smear(most).count_ones() as usize => {
            let mut step = self.xor(start, end, 1 << bit).0;
            while step != 0 && by_highest_bit[step.ilog2() as usize] != 0 {
                step ^= by_highest_bit[step.ilog2() as usize];
            }
            if step == 0 {
                return false;
            }
            by_highest_bit[step.ilog2() as usize] = step;
        });
        true
    }

    /// What the stages make of `value`, if [`bounds`](Self::bounds) has shown that it does not
    /// overflow. Past the end of a layout, its last leaf extends.
    // Out of line, so that the loops of its callers stay small where they have a layout.
    #[inline(never)]
    pub(crate) const fn apply(&self, mut value: i64) -> i64 {
        each!(number in 0, self.len => {
            let (offset, link) = &self.links[number];
            let mut index = value + *offset;
            value = match *link {
                Link::Swizzle(swizzle) => swizzle.apply(index),
                Link::Xor { start, end } => self.xor(start, end, index).0,
                Link::Layout { start, end } => {
                    let (mut sum, mut leaf) = (0, start as usize);
                    while leaf < end as usize {
                        let (extent, stride) = self.leaves[leaf];
                        leaf += 1;
                        if leaf == end as usize {
                            sum += index * stride;
                        } else {
                            (sum, index) = (sum + index % extent * stride, index / extent);
                        }
                    }
                    sum
                }
            };
        });
        value
    }

    /// [`apply`](Self::apply), checked.
    pub(crate) const fn try_apply(&self, value: i64) -> Result<i64, Error> {
        tri!(self.bounds(self.len, (value, value)));
        Ok(self.apply(value))
    }

    /// A range that holds what the first `count` stages make of `low..=high`. If there is one,
    /// none of those values overflows on the way.
    pub(crate) const fn bounds(
        &self,
        count: usize,
        (mut low, mut high): (i64, i64),
    ) -> Result<(i64, i64), Error> {
        each!(number in 0, count => {
            let (offset, link) = self.links[number];
            let (mut least, mut most) = (add!(low, offset), add!(high, offset));
            match link {
                Link::Swizzle(swizzle) => {
                    let moved = smear(swizzle.target_mask());
                    (low, high) = (least & !moved, most | moved);
                }
                Link::Xor { .. } if least < 0 => refuse!(Negative { value: least }),
                Link::Xor { start, end } => {
                    (low, high) = (0, self.xor(start, end, smear(most)).1);
                    if high < 0 {
                        refuse!(IntegerRange);
                    }
                }
                Link::Layout { start, end } => {
                    (low, high) = (0, 0);
                    each!(i in start as usize, end as usize => {
                        let (extent, stride) = self.leaves[i];
                        let (first, last) = if i + 1 == end as usize {
                            (least, most)
                        } else if least / extent == most / extent {
                            (least % extent, most % extent)
                        } else {
                            (if least < 0 { 1 - extent } else { 0 }, if most > 0 { extent - 1 } else { 0 })
                        };
                        let (first, last) = if stride < 0 { (last, first) } else { (first, last) };
                        (low, high) = (add!(low, mul!(first, stride)), add!(high, mul!(last, stride)));
                        (least, most) = (least / extent, most / extent);
                    });
                }
            }
        });
        Ok((low, high))
    }
}
