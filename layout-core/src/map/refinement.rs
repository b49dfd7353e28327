//! A shape in which the leaves of two others line up.

use crate::Error;
use crate::base::checked::gcd;
use crate::limits::MAX_LEAVES;
use crate::tree::{Part, Slot, Tree};

/// The coarsest shape that is finer than two others.
pub(super) struct Refinement {
    pub(super) shape: Tree,
    /// For each of its leaves and each of the two: the leaf that it is cut from, and the steps of
    /// that in one of its own.
    pub(super) pieces: [[(usize, i64); 2]; MAX_LEAVES],
}

impl Refinement {
    pub(super) const fn of(first: &Tree, second: &Tree) -> Result<Self, Error> {
        let mut common = Self { shape: Tree::EMPTY, pieces: [[(0, 0); 2]; MAX_LEAVES] };
        tri!(common.push([first.root(), second.root()]));
        Ok(Self { shape: tri!(common.shape.finish()), ..common })
    }

    /// Keeps the brackets as deep as the two agree in the sizes of their modes.
    const fn push(&mut self, parts: [Part<'_>; 2]) -> Result<(), Error> {
        let (left, right) = (tri!(parts[0].size()), tri!(parts[1].size()));
        if left != right {
            refuse!(SizesDiffer { left, right });
        }
        let mut is_alike = !parts[0].is_leaf() && !parts[1].is_leaf();
        is_alike &= parts[0].rank() == parts[1].rank();
        each!(i in 0, if is_alike { parts[0].rank() } else { 0 } => {
            is_alike &= tri!(tri!(parts[0].mode(i)).size()) == tri!(tri!(parts[1].mode(i)).size());
        });
        if !is_alike {
            return self.push_leaves(parts);
        }
        self.shape.open();
        each!(i in 0, parts[0].rank() => { tri!(self.push([tri!(parts[0].mode(i)), tri!(parts[1].mode(i))])) });
        self.shape.close();
        Ok(())
    }

    const fn push_leaves(&mut self, parts: [Part<'_>; 2]) -> Result<(), Error> {
        let (start, mut pieces) = (self.shape.len, [(parts[0].start, 1), (parts[1].start, 1)]);
        loop {
            let mut left = [1; 2];
            each!(side in 0, 2 => {
                let (part, (leaf, step)) = (parts[side], &mut pieces[side]);
                while *leaf + 1 < part.end && *step == part.slots[*leaf].extent {
                    (*leaf, *step) = (*leaf + 1, 1);
                }
                left[side] = if part.is_empty() { 1 } else { part.slots[*leaf].extent / *step };
            });
            let extent = gcd(left[0], left[1]);
            if extent != left[0] && extent != left[1] {
                refuse!(NoSum);
            } else if extent == 1 && self.shape.len > start {
                self.shape.end_list(start);
                return Ok(());
            }
            self.shape.push(Slot::new(extent, 0));
            tri!(self.shape.check_built());
            self.pieces[self.shape.len - 1] = pieces;
            (pieces[0].1, pieces[1].1) = (pieces[0].1 * extent, pieces[1].1 * extent);
        }
    }
}
