//! Left inverses of layouts whose strides do not nest, found by search.
//!
//! Once the inverse has a shape, each offset gives a linear equation in its strides. The shapes are
//! tried by rising rank, and each one's equations are solved in integers. The first leaves alone must
//! serve the offsets below their size, which rules out most shapes early.

use super::carry::by_mode;
use super::inverse::Weighted;
use crate::base::error::Blame;
use crate::layout::collision_within;
use crate::limits::{MAX_EXACT_STEPS, MAX_LEAVES, MAX_SEARCH_STEPS};
use crate::tree::{Shown, Slot, Tree};
use crate::{Error, ErrorKind, Layout};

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
    /// Whether the first leaves of some shape of the latest rank passed.
    is_open: bool,
    /// The highest offset that had a part in ruling out a shape, and its 1-D coordinate.
    furthest: (i64, i64),
}

impl Layout {
    /// A left inverse, where the usual construction gave this `refusal`.
    #[cold]
    pub(super) const fn searched_inverse(&self, refusal: Error) -> Result<Self, Error> {
        let (Ok((all, count)), 0) = (self.by_rising_stride(), self.lowest) else {
            return Err(refusal);
        };
        let moving = self.filter_zeros();
        if let Ok(Some((first, second))) = collision_within(&moving, MAX_EXACT_STEPS) {
            let overlap = match refusal.kind() {
                ErrorKind::Overlap { .. } => refusal,
                _ => Error::new(ErrorKind::Collision {
                    first,
                    second,
                    offset: Some(tri!(moving.by_index(first))),
                })
                .blame(Blame::Operand(0)),
            };
            let [first, second] = [self.place(&moving, first), self.place(&moving, second)];
            return Err(overlap.with_note(Shown::Both(first.root(), second.root())));
        }
        let mut leaves = all.split_at(count).0;
        while let [Weighted { stride: 0, .. }, rest @ ..] = leaves {
            leaves = rest;
        }
        let (size, highest, extents) = (moving.size, self.highest, [0; MOST]);
        let mut search =
            Search { leaves, size, highest, extents, work: 0, is_open: true, furthest: (0, 0) };
        each!(last in 0, MOST => {
            search.is_open = false;
            match search.shapes(0, last, 1) {
                Ok(Some(tree)) => return Self::from_tree(&tree, None),
                Ok(None) if search.is_open => {}
                Ok(None) => {
                    let (offset, index) = search.furthest;
                    let error = Error::new(ErrorKind::NoInverse { offset }).blame(Blame::Operand(0));
                    return Err(error.with_note(Shown::Tuple(self.place(self, index).root())));
                }
                Err(_) => break,
            }
        });
        refuse!(PossibleInverse, Blame::Operand(0))
    }

    /// The coordinate, with an integer for each mode, that is `index` in `part`, which has some of
    /// these extents and 1 for the others.
    const fn place(&self, part: &Self, index: i64) -> Tree {
        let mut digits = [0; MAX_LEAVES];
        part.tree.root().split_index(index, &mut digits);
        by_mode(self.tree.root(), &digits)
    }
}

impl Search<'_> {
    /// Tries each shape whose leaves before `leaf` stay, and have the size `span`.
    const fn shapes(&mut self, leaf: usize, last: usize, span: i64) -> Result<Option<Tree>, Error> {
        let most = self.highest / span;
        if leaf == last {
            (self.extents[last], self.is_open) = (most + 1, true);
            return self.solve(last + 1, self.highest);
        }
        self.extents[leaf] = 2;
        // A longer leaf has the same equations and more.
        while self.extents[leaf] <= most >> (last - leaf - 1)
            && tri!(self.solve(leaf + 1, span * self.extents[leaf] - 1)).is_some()
        {
            if let found @ Some(_) = tri!(self.shapes(leaf + 1, last, span * self.extents[leaf])) {
                return Ok(found);
            }
            self.extents[leaf] += 1;
        }
        Ok(None)
    }

    /// The first `rank` leaves, with strides that serve the offsets up to `highest`.
    ///
    /// The solutions so far are `strides` plus any multiples of the first `free` `directions`.
    const fn solve(&mut self, rank: usize, highest: i64) -> Result<Option<Tree>, Error> {
        let (mut strides, mut directions, mut free) = ([0; MOST], [[0; MOST]; MOST], rank);
        each!(i in 0, rank => { directions[i][i] = 1 });
        let mut furthest = self.furthest;
        each!(point in 1, self.size as usize => {
            self.work += 1;
            if self.work > MAX_SEARCH_STEPS {
                refuse!(PossibleInverse);
            }
            let (mut rest, mut offset, mut index, mut digits) = (point as i64, 0, 0, [0; MOST]);
            each!(i in 0, self.leaves.len() => {
                let Weighted { extent, stride, weight } = self.leaves[i];
                (offset, index) = (offset + rest % extent * stride, index + rest % extent * weight);
                rest /= extent;
            });
            if offset > highest {
                continue;
            }
            self.work += rank;
            furthest = if offset > furthest.0 { (offset, index) } else { furthest };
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
            if missing != 0 && (effect == 0 || missing % effect != 0) {
                self.furthest = furthest;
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
