//! From strides by axis to the one `Map` that has them, and to its text.

use super::chain::{Chain, Term};
use super::{ByAxis, Map};
use crate::base::checked::gcd;
use crate::base::text::Text;
use crate::limits::MAX_LEAVES;
use crate::tree::{Basis, Side, Slot, Tree};
use crate::{Error, Layout, Placed};

/// It leaves room in a map's text for the stages before it.
const LONGEST_TEXT: usize = 4096;

impl ByAxis {
    /// The greatest common divisor of a leaf's strides, and how many of them are not 0.
    const fn scale(&self, leaf: usize) -> (i64, usize) {
        let (mut scale, mut count) = (0, 0);
        each!(axis in 0, self.len => {
            let stride = self.stride(axis, leaf);
            (scale, count) = (gcd(scale, stride.abs()), count + (stride != 0) as usize);
        });
        (scale, count)
    }

    /// The leaves that step along one axis, with 0 as the stride of the others and no origin.
    pub(crate) const fn straight(&self) -> Tree {
        let mut tree = self.shape;
        each!(leaf in 0, tree.len => {
            tree.slots[leaf].set_stride(0, Basis::OFFSET);
            each!(axis in 0, if self.scale(leaf).1 == 1 { self.len } else { 0 } => {
                if let stride @ (..=-1 | 1..) = self.stride(axis, leaf) {
                    tree.slots[leaf].set_stride(stride, self.basis(axis));
                }
            });
        });
        tree
    }

    /// The same function in normal form. Each direction across the axes gets an axis of the innermost
    /// layout, one of its own if that is spare, which the last stage turns.
    pub(crate) const fn to_map(self) -> Result<Map, Error> {
        // What is built here can then be taken apart without fail.
        let mut is_used = [0; MAX_LEAVES];
        each!(axis in 0, self.len => {
            let entry = tri!(self.entry(axis));
            is_used[axis] = (entry.span() > 1 || entry.swizzle_offset() != 0) as i64;
        });
        // For its refusal of axes that cannot be added.
        tri!(self.tuple(&is_used));
        let (origin, mut tree, mut chain) = (tri!(self.origin()), self.straight(), Chain::EMPTY);
        let mut spare = origin.rank() as i64;
        each!(leaf in 0, tree.len => {
            let ((scale, 2..), 0) = (self.scale(leaf), tree.slots[leaf].stride) else { continue };
            let from = match self.unused_axis(&tree, leaf) {
                Some(basis) => basis,
                None => {
                    spare += 1;
                    tri!(Basis::OFFSET.within(spare - 1))
                }
            };
            each!(axis in 0, self.len => {
                if let factor @ (..=-1 | 1..) = self.stride(axis, leaf) / scale {
                    tri!(chain.push_term(Term { from: Some(from), factor, to: self.basis(axis) }));
                }
            });
            each!(later in leaf, tree.len => {
                if let Some(stride) = self.multiple(later, leaf) {
                    tree.slots[later].set_stride(stride, from);
                }
            });
        });
        let layout = tri!(Layout::from_tree(&tree, None));
        if let (0, Ok(layout)) = (chain.len, Placed { origin, layout }.to_layout()) {
            return Ok(Map::new(&layout));
        }
        let mut text = Text::new();
        self.write(&mut text);
        if text.as_str().len() > LONGEST_TEXT {
            refuse!(TooManyLeaves);
        }
        let steps = tri!(origin.as_steps());
        each!(i in 0, if origin.0.is_origin() { 0 } else { steps.tree.len } => {
            let Slot { stride: factor, basis: to, .. } = steps.tree.slots[i];
            tri!(chain.push_term(Term { from: None, factor, to }));
        });
        Ok(Map { innermost: layout, chain })
    }

    /// The last axis that `leaf` steps along, and no stride of `tree` does.
    const fn unused_axis(&self, tree: &Tree, leaf: usize) -> Option<Basis> {
        let mut found = None;
        each!(axis in 0, self.len => {
            let mut is_spare = self.stride(axis, leaf) != 0;
            each!(other in 0, tree.len => { is_spare &= tree.slots[other].basis.0 != self.basis(axis).0 });
            if is_spare {
                found = Some(self.basis(axis));
            }
        });
        found
    }

    /// How many of the shortest steps in the direction of the leaf `of` make the stride of `leaf`.
    const fn multiple(&self, leaf: usize, of: usize) -> Option<i64> {
        let (scale @ 1.., unit) = (self.scale(leaf).0, self.scale(of).0) else { return None };
        let (mut forward, mut backward) = (true, true);
        each!(axis in 0, self.len => {
            let (own, other) = (self.stride(axis, leaf) / scale, self.stride(axis, of) / unit);
            (forward, backward) = (forward && own == other, backward && own == -other);
        });
        match (forward, backward) {
            (true, _) => Some(scale),
            (_, true) => Some(-scale),
            _ => None,
        }
    }

    /// These values at the 1-D coordinates that `inner` gives, if there is one.
    pub(crate) const fn after(&self, inner: Option<&Map>) -> Result<Map, Error> {
        let outer = tri!(self.to_map());
        if let Some(inner) = inner { inner.before(&outer) } else { Ok(outer) }
    }

    pub(super) const fn write(&self, text: &mut Text) {
        if let Ok(origin) = self.origin()
            && !origin.0.is_origin()
        {
            origin.write_as_origin(text);
        }
        let shape = self.shape.root();
        shape.write(Side::Shape, None, text);
        text.push(if shape.is_empty() { ":()" } else { ":" });
        each!(leaf in 0, shape.end => {
            shape.write_before(leaf, text);
            let mut is_first = true;
            each!(axis in 0, self.len => {
                if let stride @ (..=-1 | 1..) = self.stride(axis, leaf) {
                    say!(text, if is_first || stride < 0 { "{}" } else { "+{}" }, stride);
                    self.basis(axis).write(text);
                    is_first = false;
                }
            });
            text.push(if is_first { "0" } else { "" });
            shape.write_after(leaf, text);
        });
    }
}
