//! Left inverses of layouts whose strides do not nest, found by search.
//!
//! Once the inverse has a shape, each offset gives a linear equation in its strides. The shapes are
//! tried by rising rank, and each one's equations are solved in integers.

use super::inverse::Weighted;
use crate::limits::MAX_EXACT_STEPS;
use crate::tree::{Slot, Tree};
use crate::{Error, Layout};

/// Shapes of more leaves lie past the limit of work.
const MOST: usize = 8;

type Vector = [i64; MOST];

struct Search<'a> {
    /// The leaves that move, by rising stride.
    leaves: &'a [Weighted],
    size: i64,
    highest: i64,
    extents: Vector,
    work: usize,
}

impl Layout {
    /// A left inverse, where the usual construction gave this `refusal`.
    #[cold]
    pub(super) const fn searched_inverse(&self, refusal: Error) -> Result<Self, Error> {
        let Ok((all, count)) = self.by_rising_stride() else { return Err(refusal) };
        let mut leaves = all.split_at(count).0;
        while let [Weighted { stride: 0, .. }, rest @ ..] = leaves {
            leaves = rest;
        }
        let (size, highest) = (self.filter().size, self.highest);
        let mut search = Search { leaves, size, highest, extents: [0; MOST], work: 0 };
        if self.lowest == 0 && size <= highest + 1 {
            each!(last in 0, MOST => {
                if let Some(tree) = search.shapes(0, last, 1) {
                    return Self::from_tree(&tree, None);
                }
            });
        }
        Err(refusal)
    }
}

impl Search<'_> {
    /// Tries each shape whose leaves before `leaf` stay, and have the size `span`.
    const fn shapes(&mut self, leaf: usize, last: usize, span: i64) -> Option<Tree> {
        let most = self.highest / span;
        if leaf == last {
            self.extents[last] = most + 1;
            return if let Ok(found) = self.solve(last + 1) { found } else { None };
        }
        self.extents[leaf] = 2;
        while self.extents[leaf] <= most >> (last - leaf - 1) && self.work < MAX_EXACT_STEPS {
            if let found @ Some(_) = self.shapes(leaf + 1, last, span * self.extents[leaf]) {
                return found;
            }
            self.extents[leaf] += 1;
        }
        None
    }

    /// The solutions so far are `strides` plus any multiples of the first `free` `directions`.
    const fn solve(&mut self, rank: usize) -> Result<Option<Tree>, Error> {
        let (mut strides, mut directions, mut free) = ([0; MOST], [[0; MOST]; MOST], rank);
        each!(i in 0, rank => { directions[i][i] = 1 });
        each!(point in 1, self.size as usize => {
            self.work += rank;
            let (mut rest, mut offset, mut index, mut digits) = (point as i64, 0, 0, [0; MOST]);
            each!(i in 0, self.leaves.len() => {
                let Weighted { extent, stride, weight } = self.leaves[i];
                (offset, index) = (offset + rest % extent * stride, index + rest % extent * weight);
                rest /= extent;
            });
            each!(i in 0, rank => { (digits[i], offset) = (offset % self.extents[i], offset / self.extents[i]) });
            // Euclid's algorithm leaves only the last direction with any effect on this equation.
            let mut effect = if free > 0 { tri!(dot(&directions[free - 1], &digits, rank)) } else { 0 };
            each!(i in 1, free => {
                let mut other = tri!(dot(&directions[i - 1], &digits, rank));
                while other != 0 {
                    let reduced = tri!(moved(directions[free - 1], &directions[i - 1], -(effect / other), rank));
                    (directions[free - 1], directions[i - 1]) = (directions[i - 1], reduced);
                    (effect, other) = (other, effect % other);
                }
            });
            let missing = add!(index, -tri!(dot(&strides, &digits, rank)));
            if self.work > MAX_EXACT_STEPS || missing != 0 && (effect == 0 || missing % effect != 0) {
                return Ok(None);
            }
            if effect != 0 {
                free -= 1;
                strides = tri!(moved(strides, &directions[free], missing / effect, rank));
            }
        });
        let mut tree = Tree::EMPTY;
        each!(i in 0, rank => { tree.push_merged(0, Slot::new(self.extents[i], strides[i])) });
        tree.end_list(0);
        Ok(Some(tree))
    }
}

const fn dot(left: &Vector, right: &Vector, rank: usize) -> Result<i64, Error> {
    let mut sum = 0;
    each!(i in 0, rank => { sum = add!(sum, mul!(left[i], right[i])) });
    Ok(sum)
}

const fn moved(mut from: Vector, along: &Vector, times: i64, rank: usize) -> Result<Vector, Error> {
    each!(i in 0, rank => { from[i] = add!(from[i], mul!(along[i], times)) });
    Ok(from)
}
