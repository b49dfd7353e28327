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
}

/// A [`Stage`] as a chain stores it, with a range of the chain's leaves for a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Link {
    Swizzle(Swizzle),
    Layout { start: u8, end: u8 },
}

/// Stages from the innermost, each with its offset. Places that are not in use are as in `EMPTY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        let (start, end) = (self.leaf_count, self.leaf_count + leaves.len());
        if end > MAX_LEAVES {
            refuse!(TooManyLeaves);
        }
        each!(i in start, end => { self.leaves[i] = leaves[i - start] });
        self.leaf_count = end;
        self.push(offset, Link::Layout { start: start as u8, end: end as u8 })
    }

    pub(crate) const fn append(&mut self, later: &Self) -> Result<(), Error> {
        each!(i in 0, later.len => {
            tri!(match later.links[i] {
                (offset, Link::Layout { start, end }) => self.push_leaves(offset, later.leaves(start, end)),
                (offset, link) => self.push(offset, link),
            });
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
            (offset, Link::Layout { start, end }) => (offset, self.leaves(start, end)),
        };
        let (mut extents, mut strides) = ([1; MAX_LEAVES], [0; MAX_LEAVES]);
        each!(i in 0, leaves.len() => { (extents[i], strides[i]) = leaves[i] });
        let layout = match leaves.len() {
            1 => Layout::strided(extents[0], strides[0]),
            len => Layout::flat(extents.split_at(len).0, strides.split_at(len).0),
        };
        // They were the leaves of a layout before.
        Some((offset, Stage::Layout(unwrap!(layout))))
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
