//! The layout of the offsets that a layout leaves out.

use super::axes::Along;
use super::narration::narrated;
use crate::base::checked::ceil_div;
use crate::base::error::Blame;
use crate::tree::{Integer, Part, Slot, Symbols, Tree};
use crate::{Error, IntTuple, Layout};

/// What lies between the leaves of a layout, taken by rising stride.
pub(super) struct Gaps {
    /// The stride of the complement's last leaf.
    pub(super) span: i64,
    /// The first offset that neither the layout nor any complement reaches.
    pub(super) hole: Option<i64>,
}

narrated! {
    /// Appends the complement's leaves but the last, without brackets. No two of them can merge.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn push_gaps / tell_gaps(
        out: &mut Tree,
        layout: Part<'_>,
        operand: u8
    ) -> Result<Gaps, Error> {
        tri!(layout.require_offsets());
        let (mut gaps, mut done) = (Gaps { span: 1, hole: None }, 0_u64);
        loop {
            let mut next = layout.end;
            each!(i in layout.start, layout.end => {
                let slot = &layout.slots[i];
                let pending = slot.extent > 1 && slot.stride != 0 && done >> i & 1 == 0;
                if pending && (next == layout.end || slot.stride < layout.slots[next].stride) {
                    next = i;
                }
            });
            if next == layout.end {
                return Ok(gaps);
            }
            done |= 1 << next;
            let (Slot { extent, stride, .. }, span) = (layout.slots[next], gaps.span);
            if stride < span {
                tell!(Step::NoRoom { leaf: layout.slots[next].to_leaf(), span });
                if stride < 0 {
                    refuse!(NegativeStride { stride }, Blame::Stride(operand, next as u8));
                }
                refuse!(Overlap { stride, span }, Blame::Stride(operand, next as u8));
            }
            let count = if stride == span { 1 } else { stride / span };
            if count > 1 {
                out.push(Slot::new(count, span));
            }
            if count * span != stride && gaps.hole.is_none() {
                gaps.hole = Some(count * span);
            }
            gaps.span = mul!(extent, stride);
            tell!(Step::Gap { leaf: layout.slots[next].to_leaf(), span, count, next: gaps.span });
        }
    }
}

impl Layout {
    /// The offsets at which copies of this layout fill the gaps in it, up to its cosize.
    ///
    /// # Errors
    /// As for [`complement_to`](Self::complement_to).
    pub const fn complement(&self) -> Result<Self, Error> {
        let result = match self.tree.root().span() {
            Err(_) if self.has_coordinates => self.complemented(&tri!(self.coshape())),
            Ok(bound) => self.complemented(&IntTuple::int(bound)),
            Err(error) => Err(error),
        };
        during!("complement"(self.shown()), result)
    }

    /// The offsets at which copies of this layout fill the gaps in it, up to `bound`, an integer or
    /// a shape that the copies may overhang. With coordinate strides, the bound and the result have a
    /// mode for each axis.
    ///
    /// # Laws
    /// The offsets of the result rise strictly, the copies at them are disjoint, and together they
    /// reach the bound. If each leaf's span divides the next stride, they leave no holes.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// assert_eq!(Layout::strided(4, 2)?.complement_to(&24.into())?.to_string(), "(2,3):(1,8)");
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If its leaves overlap, interleave or have negative strides, if the copies would stop short
    /// of the bound, or if it has a swizzle that changes the set of its offsets.
    pub const fn complement_to(&self, bound: &IntTuple) -> Result<Self, Error> {
        during!("complement"(self.shown(), bound.shown()), self.complemented(bound))
    }

    /// The complement where a run-time integer is among the operands. The leaves must nest without
    /// a hole whatever the values are, since those cannot be compared.
    pub(crate) const fn run_time_complement(
        &self,
        bound: Option<&IntTuple>,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        tri!(self.require_plain(0));
        let (mut tree, mut span, mut pending) = (Tree::EMPTY, Integer::ONE, self.tree);
        // Whether a gap lies below a leaf that might not move, and so might be no gap.
        let mut is_doubtful = false;
        while let Some(next) = tri!(innermost(&pending, symbols)) {
            let slot = pending.slots[next];
            let Some(count) = tri!(symbols.quotient(slot.step(), span)) else {
                refuse!(NeedsValue)
            };
            if !count.equals(Integer::ONE) {
                tree.push(Slot::of(count, span));
                is_doubtful |= slot.extent == 1;
            }
            (span, pending.slots[next]) =
                (tri!(symbols.mul(slot.count(), slot.step())), Slot::UNIT);
        }
        let bound = if let Some(bound) = bound { *bound } else { IntTuple::int(1) };
        let (size, counts) = (
            tri!(symbols.size(bound.0.root())),
            tri!(bound.ceil_div_in(&IntTuple::of(span), symbols)),
        );
        let count = tri!(symbols.size(counts.0.root()));
        let is_exact = tri!(symbols.mul(count, span)).equals(size);
        if self.has_coordinates || !is_exact && (is_doubtful || bound.0.len > 1) {
            refuse!(NeedsValue);
        }
        if !count.equals(Integer::ONE) {
            tree.push(Slot::of(count, span));
        }
        tri!(tree.end_run_time_list(0, symbols));
        Self::from_tree(&tree, None)
    }

    const fn complemented(&self, bound: &IntTuple) -> Result<Self, Error> {
        if let Some(_prefix) = self.prefix {
            tri!(self.require_same_image());
        } else if self.has_coordinates {
            return self.by_axis(Along::Complement(bound));
        }
        tri!(bound.require_shape(1));
        let mut tree = Tree::EMPTY;
        let span = tri!(push_gaps(&mut tree, self.tree.root(), 0)).span;
        let (size, mut count, mut rest) = (tri!(bound.0.root().size()), 1, span);
        each!(i in 0, bound.0.len => {
            count *= ceil_div(bound.0.slots[i].extent, rest);
            rest = ceil_div(rest, bound.0.slots[i].extent);
        });
        if count > 1 {
            tree.push(Slot::new(count, span));
        }
        tree.end_list(0);
        let result = tri!(Self::from_tree(&tree, None));
        let reach = add!(tri!(self.tree.root().span()), tri!(tree.root().span()) - 1);
        if reach < size {
            refuse!(ShortComplement { reach, bound: size });
        }
        Ok(result)
    }
}

/// The moving leaf whose stride is positive and divides those of all the others.
const fn innermost(tree: &Tree, symbols: Symbols<'_>) -> Result<Option<usize>, Error> {
    let mut found: Option<usize> = None;
    each!(i in 0, tree.len => {
        let slot = &tree.slots[i];
        if !slot.moves() {
            continue;
        }
        if !symbols.is_positive(slot.step()) || !symbols.is_positive(slot.count()) {
            refuse!(NeedsValue);
        }
        // If neither divides the other, a later step finds no whole gap between them.
        found = match found {
            Some(best) if tri!(symbols.quotient(slot.step(), tree.slots[best].step())).is_some() => found,
            _ => Some(i),
        };
    });
    Ok(found)
}
