//! A borrowed mode of a tree, so that walking one copies nothing.

use super::{Basis, Slot, Tree};
use crate::Error;
use crate::limits::MAX_LEAVES;

/// The leaves `start..end`. Of the brackets at its two ends, `open` and `close` are its own.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) slots: &'a [Slot; MAX_LEAVES],
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) open: u8,
    pub(crate) close: u8,
}

/// The modes of a part, in order. A bare leaf is its own only mode.
#[derive(Clone, Copy)]
pub(crate) struct Modes<'a> {
    parent: Part<'a>,
    next: usize,
}

impl Tree {
    pub(crate) const fn root(&self) -> Part<'_> {
        let (open, close) = match self.len {
            0 => (0, 0),
            len => (self.slots[0].open, self.slots[len - 1].close),
        };
        Part { slots: &self.slots, start: 0, end: self.len, open, close }
    }

    /// The one mode that was pushed last, starting at leaf `start`.
    pub(crate) const fn leaves_from(&self, start: usize) -> Part<'_> {
        let mut open = 0;
        each!(i in start, self.len => {
            open += self.slots[i].close as i32 - if i == start { 0 } else { self.slots[i].open as i32 };
        });
        let close = if start < self.len { self.slots[self.len - 1].close } else { 0 };
        Part { slots: &self.slots, start, end: self.len, open: open as u8, close }
    }
}

impl<'a> Part<'a> {
    pub(crate) const fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(crate) const fn is_leaf(self) -> bool {
        self.open == 0 && self.start != self.end
    }

    /// Whether it is a tiler's `<..>`.
    pub(crate) const fn is_by_mode(self) -> bool {
        self.start != self.end && self.angles_at(self.start) > 0
    }

    pub(crate) const fn first(self) -> &'a Slot {
        &self.slots[self.start]
    }

    pub(crate) const fn opens_at(self, leaf: usize) -> u8 {
        if leaf == self.start { self.open } else { self.slots[leaf].open }
    }

    pub(crate) const fn closes_at(self, leaf: usize) -> u8 {
        if leaf + 1 == self.end { self.close } else { self.slots[leaf].close }
    }

    pub(crate) const fn angles_at(self, leaf: usize) -> u8 {
        let slot = &self.slots[leaf];
        if slot.angle == 0 { 0 } else { slot.angle.saturating_sub(slot.open - self.opens_at(leaf)) }
    }

    pub(crate) const fn modes(self) -> Modes<'a> {
        Modes { parent: self, next: self.start }
    }

    pub(crate) const fn rank(self) -> usize {
        let (mut modes, mut rank) = (self.modes(), 0);
        while modes.next().is_some() {
            rank += 1;
        }
        rank
    }

    pub(crate) const fn mode(self, mode: usize) -> Result<Self, Error> {
        let (mut modes, mut rank) = (self.modes(), 0);
        while let Some(part) = modes.next() {
            if rank == mode {
                return Ok(part);
            }
            rank += 1;
        }
        refuse!(NoSuchMode { mode, rank })
    }

    /// The mode that coordinate strides of this `basis` walk.
    pub(crate) const fn along(self, basis: Basis) -> Result<Self, Error> {
        match basis.index(0) {
            Some(index) => tri!(self.mode(index)).along(basis.inner()),
            None => Ok(self),
        }
    }

    pub(crate) const fn depth(self) -> usize {
        let (mut depth, mut deepest) = (0, 0);
        each!(i in self.start, self.end => {
            depth += self.opens_at(i) as usize;
            if depth > deepest {
                deepest = depth;
            }
            depth -= self.closes_at(i) as usize;
        });
        deepest
    }

    /// The product of the extents.
    pub(crate) const fn size(self) -> Result<i64, Error> {
        let mut size = 1;
        each!(i in self.start, self.end => {
            if self.slots[i].extent_symbol.is_some() {
                refuse!(NeedsValue);
            }
            size = mul!(size, self.slots[i].extent);
        });
        Ok(size)
    }

    /// One more than the distance from the lowest offset to the highest.
    pub(crate) const fn span(self) -> Result<i64, Error> {
        tri!(self.require_offsets());
        let mut span = 1;
        each!(i in self.start, self.end => {
            span = add!(span, mul!(self.slots[i].extent - 1, self.slots[i].stride.abs()));
        });
        Ok(span)
    }

    pub(crate) const fn is_symbolic(self) -> bool {
        each!(i in self.start, self.end => {
            if self.slots[i].is_symbolic() {
                return true;
            }
        });
        false
    }

    /// Refuses coordinate strides and run-time leaves.
    pub(crate) const fn require_offsets(self) -> Result<(), Error> {
        each!(i in self.start, self.end => {
            match self.slots[i] {
                Slot { basis: Basis(0), extent_symbol: None, stride_symbol: None, .. } => {}
                Slot { extent_symbol: None, stride_symbol: None, .. } => refuse!(CoordinateStride),
                _ => refuse!(NeedsValue),
            }
        });
        Ok(())
    }

    pub(crate) const fn is_congruent(self, other: Part<'_>) -> bool {
        if self.end - self.start != other.end - other.start {
            return false;
        }
        each!(i in self.start, self.end => {
            let j = other.start + i - self.start;
            if self.opens_at(i) != other.opens_at(j) || self.closes_at(i) != other.closes_at(j) {
                return false;
            }
        });
        true
    }

    /// The modes of this tuple and of `other`, which must be a tuple of the same length.
    pub(crate) const fn zip_modes<'b>(self, other: Part<'b>) -> Result<Pairs<'a, 'b>, Error> {
        if other.is_leaf() {
            refuse!(TupleForInteger { length: self.rank() });
        }
        if self.rank() != other.rank() {
            refuse!(RankMismatch { found: self.rank(), expected: other.rank() });
        }
        Ok(Pairs(self.modes(), other.modes()))
    }

    /// For each leaf of this coarser tree, the mode of `finer` in its place.
    pub(crate) const fn match_leaves<'b>(self, finer: Part<'b>) -> Result<Matches<'b>, Error> {
        let mut matches = [finer; MAX_LEAVES];
        tri!(self.fill_matches(finer, &mut matches));
        Ok(matches)
    }

    const fn fill_matches<'b>(self, finer: Part<'b>, out: &mut Matches<'b>) -> Result<(), Error> {
        if self.is_leaf() {
            out[self.start] = finer;
            return Ok(());
        }
        let mut pairs = tri!(self.zip_modes(finer));
        while let Some((coarse, fine)) = pairs.next() {
            tri!(coarse.fill_matches(fine, out));
        }
        Ok(())
    }

    pub(crate) const fn to_tree(self) -> Tree {
        let mut tree = Tree::EMPTY;
        tree.push_part(self);
        tree
    }
}

/// Indexed by the leaves of the coarser tree.
pub(crate) type Matches<'a> = [Part<'a>; MAX_LEAVES];

impl<'a> Modes<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn next(&mut self) -> Option<Part<'a>> {
        let (parent, start) = (self.parent, self.next);
        if start == parent.end {
            return None;
        }
        if parent.open == 0 {
            self.next = parent.end;
            return Some(parent);
        }
        let slots = parent.slots;
        let open = if start == parent.start { parent.open - 1 } else { slots[start].open };
        let (mut last, mut depth) = (start, open);
        while slots[last].close < depth {
            depth = depth - slots[last].close + slots[last + 1].open;
            last += 1;
        }
        self.next = last + 1;
        Some(Part { slots, start, end: last + 1, open, close: depth })
    }
}

/// The modes of two tuples, side by side.
pub(crate) struct Pairs<'a, 'b>(Modes<'a>, Modes<'b>);

impl<'a, 'b> Pairs<'a, 'b> {
    pub(crate) const fn next(&mut self) -> Option<(Part<'a>, Part<'b>)> {
        match (self.0.next(), self.1.next()) {
            (Some(left), Some(right)) => Some((left, right)),
            _ => None,
        }
    }
}
