//! The stages that follow a map's innermost layout.

use crate::base::limits::{MAX_LEAVES, MAX_STAGES};
use crate::layout::smear;
use crate::tree::{Basis, Slot, Tree};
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
    /// Adds an origin to the coordinates that the layout before it gives, and turns some of their
    /// axes into directions across several. It is the last.
    Axes,
}

/// A part of [`Stage::Axes`]: `factor` times the entry `from` of its input, or times 1 for the origin,
/// goes `to` an axis of its value. An entry that no term reads stays as it is.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) from: Option<Basis>,
    pub(super) factor: i64,
    pub(super) to: Basis,
}

/// An extent, a stride and its basis. A [`Term`] takes the same room, which keeps a map small.
type Entry = (i64, i64, Basis);

/// A [`Stage`] as a chain stores it, with a range of the chain's leaves for a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Link {
    Swizzle(Swizzle),
    Layout { start: u8, end: u8 },
    Xor { start: u8, end: u8 },
    Axes { start: u8, end: u8 },
}

/// Stages from the innermost, each with its offset. Places that are not in use are as in `EMPTY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Chain {
    pub(super) links: [(i64, Link); MAX_STAGES],
    pub(crate) len: usize,
    leaves: [Entry; MAX_LEAVES],
    leaf_count: usize,
}

impl Chain {
    pub(crate) const EMPTY: Self = Self {
        links: [(0, Link::Swizzle(Swizzle::IDENTITY)); MAX_STAGES],
        len: 0,
        leaves: [(1, 0, Basis::OFFSET); MAX_LEAVES],
        leaf_count: 0,
    };

    pub(super) const fn push(&mut self, offset: i64, link: Link) -> Result<(), Error> {
        if self.len == MAX_STAGES {
            refuse!(TooManyStages);
        } else if !matches!(link, Link::Axes { .. }) && self.gives_coordinates() {
            refuse!(CoordinateStride);
        }
        (self.links[self.len], self.len) = ((offset, link), self.len + 1);
        Ok(())
    }

    /// Appends a layout, without its swizzle.
    pub(crate) const fn push_layout(&mut self, offset: i64, layout: &Layout) -> Result<(), Error> {
        let (start, end) = tri!(self.keep_leaves_of(layout));
        self.push(offset, Link::Layout { start, end })
    }

    /// Stores leaves for a stage, and gives their range.
    const fn keep(&mut self, leaves: &[Entry]) -> Result<(u8, u8), Error> {
        let (start, end) = (self.leaf_count, self.leaf_count + leaves.len());
        if end > MAX_LEAVES {
            refuse!(TooManyLeaves);
        }
        each!(i in start, end => { self.leaves[i] = leaves[i - start] });
        self.leaf_count = end;
        Ok((start as u8, end as u8))
    }

    pub(super) const fn keep_leaves_of(&mut self, layout: &Layout) -> Result<(u8, u8), Error> {
        let (mut leaves, mut len) = (Self::EMPTY.leaves, 0);
        while let Some(leaf) = layout.leaf(len) {
            (leaves[len], len) = ((leaf.extent, leaf.stride, leaf.basis), len + 1);
        }
        self.keep(leaves.split_at(len).0)
    }

    /// Adds a term to the last stage, which the first term starts.
    pub(super) const fn push_term(&mut self, Term { from, factor, to }: Term) -> Result<(), Error> {
        let from = if let Some(Basis(bits)) = from { bits as i64 } else { 0 };
        let (start, end) = tri!(self.keep(&[(from, factor, to)]));
        if let [.., (_, Link::Axes { end: last, .. })] = self.links.split_at_mut(self.len).0 {
            *last = end;
            return Ok(());
        }
        self.push(0, Link::Axes { start, end })
    }

    /// One of the terms of [`Stage::Axes`], of which those of the origin come last.
    pub(super) const fn term(&self, number: usize) -> Option<Term> {
        match self.links.split_at(self.len).0 {
            &[.., (_, Link::Axes { start, end })] if number < (end - start) as usize => {
                let (from, factor, to) = self.leaves[start as usize + number];
                Some(Term {
                    from: if from == 0 { None } else { Some(Basis(from as u64)) },
                    factor,
                    to,
                })
            }
            _ => None,
        }
    }

    pub(super) const fn gives_coordinates(&self) -> bool {
        match self.links.split_at(self.len).0 {
            &[.., (_, Link::Layout { start, end })] => {
                each!(i in start as usize, end as usize => {
                    if self.leaves[i].2.is_coordinate() {
                        return true;
                    }
                });
                false
            }
            links => matches!(links, [.., (_, Link::Axes { .. })]),
        }
    }

    /// So many of the first stages.
    pub(super) const fn first(&self, len: usize) -> Self {
        let mut first = Self::EMPTY;
        unwrap!(first.append(&Self { len, ..*self }));
        first
    }

    pub(crate) const fn append(&mut self, later: &Self) -> Result<(), Error> {
        each!(i in 0, later.len => {
            let (offset, mut link) = later.links[i];
            if let Link::Layout { start, end } | Link::Xor { start, end } | Link::Axes { start, end } = &mut link {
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

    const fn leaves(&self, start: u8, end: u8) -> &[Entry] {
        self.leaves.split_at(end as usize).0.split_at(start as usize).1
    }

    /// Stage `number` and its offset.
    pub(crate) const fn stage(&self, number: usize) -> Option<(i64, Stage)> {
        if number >= self.len {
            return None;
        }
        let (offset, leaves) = match self.links[number] {
            (offset, Link::Swizzle(swizzle)) => return Some((offset, Stage::Swizzle(swizzle))),
            (offset, Link::Axes { .. }) => return Some((offset, Stage::Axes)),
            (offset, Link::Layout { start, end } | Link::Xor { start, end }) => {
                (offset, self.leaves(start, end))
            }
        };
        let mut tree = Tree::EMPTY;
        each!(i in 0, leaves.len() => {
            tree.push(Slot { basis: leaves[i].2, ..Slot::new(leaves[i].0, leaves[i].1) });
        });
        if tree.len > 1 {
            tree.end_list(0);
        }
        let layout = Layout::from_tree(&tree, None);
        // They were the leaves of a layout before.
        let (layout, is_xor) = (unwrap!(layout), matches!(self.links[number].1, Link::Xor { .. }));
        Some((offset, if is_xor { Stage::Xor(layout) } else { Stage::Layout(layout) }))
    }

    /// The XOR of the steps of the set bits of `index`, and their OR, which is negative on overflow.
    const fn xor(&self, start: u8, end: u8, mut index: i64) -> (i64, i64) {
        let (mut value, mut all) = (0, 0);
        each!(leaf in start as usize, end as usize => {
            let (extent, stride, _) = self.leaves[leaf];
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
                Link::Axes { .. } => unreachable!(),
                Link::Layout { start, end } => {
                    let (mut sum, mut leaf) = (0, start as usize);
                    while leaf < end as usize {
                        let (extent, stride, _) = self.leaves[leaf];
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
        if self.gives_coordinates() {
            refuse!(CoordinateStride);
        }
        each!(number in 0, count => {
            let (offset, link) = self.links[number];
            let (mut least, mut most) = (add!(low, offset), add!(high, offset));
            match link {
                Link::Swizzle(swizzle) => {
                    let moved = smear(swizzle.target_mask());
                    (low, high) = (least & !moved, most | moved);
                }
                Link::Axes { .. } => unreachable!(),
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
                        let (extent, stride, _) = self.leaves[i];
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
