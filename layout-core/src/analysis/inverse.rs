//! The inverses of maps, which rest on their stages being injective.

use super::{is_injective, map_collision};
use crate::limits::MAX_LEAVES;
use crate::map::{ByAxis, Stage};
use crate::tree::{Slot, Tree};
use crate::{Error, IntTuple, Layout, Map};

impl Map {
    /// As [`Layout::left_inverse`] or [`Layout::right_inverse`], with their laws.
    pub(crate) const fn inverse(&self, is_left: bool) -> Result<Self, Error> {
        match self.as_layout() {
            Some(layout) => {
                let (outer, inner) = tri!(layout.inverse_parts(is_left));
                let back = IntTuple::int(-layout.swizzle_offset());
                Self::new(&outer).after(&tri!(Self::new(&inner).shifted(&back)))
            }
            None if self.has_coordinate_strides() => self.inverse_across_axes(is_left),
            None => self.inverse_by_stages(is_left),
        }
    }

    /// Undoes each stage, from the last. That is a right inverse too if the map leaves no offset out.
    const fn inverse_by_stages(&self, is_left: bool) -> Result<Self, Error> {
        let (lowest, highest) = tri!(self.offset_range());
        if lowest < 0 {
            refuse!(NegativeValue { value: lowest });
        }
        if !is_left && (highest != self.innermost().size - 1 || tri!(map_collision(self)).is_some())
        {
            refuse!(WrongOperand {
                expected: "a layout, or a composed one that is bijective",
                found: "another"
            });
        }
        let (mut inverse, sums) = (
            Self::new(&tri!(Layout::strided(add!(highest, 1), 1))),
            tri!(self.innermost().offset_range()),
        );
        let chain = self.chain();
        each!(back in 0, chain.len => {
            let number = chain.len - 1 - back;
            let Some((offset, stage)) = chain.stage(number) else { break };
            let (low, high) = tri!(chain.bounds(number, sums));
            inverse = tri!(match stage {
                Stage::Swizzle(swizzle) => inverse.under(swizzle, 0),
                Stage::Layout(outer) => {
                    let index = if add!(low, offset) < 0 { low + offset } else { add!(high, offset) };
                    if index < 0 || index >= outer.size {
                        refuse!(OutsideMode { index, size: outer.size });
                    } else if !tri!(is_injective(&outer)) {
                        let (expected, found) = ("injective outer layouts", "one that is not");
                        refuse!(WrongOperand { expected, found });
                    }
                    Self::new(&tri!(outer.left_inverse())).after(&inverse)
                }
                Stage::Xor(_) | Stage::Axes => {
                    let found = "XOR strides, which a `LinearLayout` inverts";
                    refuse!(WrongOperand { expected: "strides that add", found })
                }
            });
            inverse = tri!(inverse.simplified().shifted(&IntTuple::int(mul!(offset, -1))));
        });
        Self::new(&tri!(self.innermost().left_inverse())).after(&inverse)
    }

    const fn inverse_across_axes(&self, is_left: bool) -> Result<Self, Error> {
        let (values, inner) = tri!(self.split());
        if !is_left {
            if inner.is_some() || self.has_tuple_origin() {
                return Err(self.mismatch());
            }
            // A step across the axes is left out, as is any that continues no run.
            return Ok(Self::new(&tri!(
                tri!(Layout::from_tree(&values.straight(), None)).right_inverse()
            )));
        }
        // Weights turn a position into one integer, and that is inverted.
        let (weights, shape) = (values.nesting_weights(), tri!(self.coshape()));
        let (mut integers, mut positions) = (ByAxis::zero(&values.shape), shape.0);
        each!(axis in 0, values.len => {
            if let (value @ ..0, _) = tri!(tri!(values.entry_after(axis, inner.as_ref())).offset_range()) {
                refuse!(NegativeValue { value });
            }
            tri!(integers.add(&tri!(ByAxis::of(&tri!(values.entry(axis)))), weights[axis], None));
            positions.slots[tri!(shape.0.root().along(values.basis(axis))).start].stride = weights[axis];
        });
        let start = tri!(integers.entry(0));
        // Each leaf that moves the position must move the integer too, as no other does.
        let mut is_apart = start.unswizzled().left_inverse().is_ok();
        each!(leaf in 0, start.tree.len => {
            let slot = &start.tree.slots[leaf];
            each!(axis in 0, values.len => {
                is_apart &= slot.moves() || slot.extent == 1 || values.stride(axis, leaf) == 0;
            });
        });
        if !is_apart {
            refuse!(WrongOperand {
                expected: "strides that only shear the axes",
                found: "some that overlap or turn them"
            });
        }
        let (strides, back) =
            (Self::new(&start.unswizzled()), IntTuple::int(mul!(start.swizzle_offset(), -1)));
        let integers = if let Some(inner) = inner { tri!(inner.before(&strides)) } else { strides };
        let positions = tri!(Self::new(&tri!(Layout::from_tree(&positions, None))).shifted(&back));
        tri!(integers.inverse(true)).after(&positions)
    }
}

impl ByAxis {
    /// A weight for each axis, under which the leaves nest as a left inverse needs.
    /// The axes are taken one by one, and each places the leaves that have no other axis left.
    const fn nesting_weights(&self) -> [i64; MAX_LEAVES] {
        let (mut weights, mut is_set, mut top) =
            ([0; MAX_LEAVES], [false; MAX_LEAVES], Slot::new(1, 1));
        each!(_round in 0, self.len => {
            let mut choice = None;
            each!(axis in 0, self.len => {
                if !is_set[axis] && !matches!(choice, Some((_, Some(_)))) {
                    let placed = self.place(axis, &weights, &is_set, top);
                    if choice.is_none() || placed.is_some() {
                        choice = Some((axis, placed));
                    }
                }
            });
            // An axis that places no leaf counts for nothing.
            let Some((axis, placed)) = choice else { break };
            (weights[axis], top) = if let Some(placed) = placed { placed } else { (0, top) };
            is_set[axis] = true;
        });
        weights
    }

    /// The weight of `axis` that puts the leaves which it completes beyond the `top` one so far, and the
    /// new top one.
    const fn place(
        &self,
        axis: usize,
        weights: &[i64; MAX_LEAVES],
        is_set: &[bool; MAX_LEAVES],
        top: Slot,
    ) -> Option<(i64, Slot)> {
        const TRIES: usize = 64;
        // Of each leaf: its extent, its stride along the axis, and what the earlier axes add.
        let (mut leaves, mut count, mut first) = ([(1, 0, 0); MAX_LEAVES], 0, 0);
        each!(leaf in 0, self.shape.len => {
            let (extent, own) = (self.shape.slots[leaf].extent as i128, self.stride(axis, leaf) as i128);
            let (mut rest, mut is_complete) = (0_i128, extent > 1 && own != 0);
            each!(other in 0, self.len => {
                rest = rest.saturating_add(weights[other] as i128 * self.stride(other, leaf) as i128);
                is_complete &= other == axis || is_set[other] || self.stride(other, leaf) == 0;
            });
            if is_complete && rest.unsigned_abs() <= i64::MAX as u128 {
                if count == 0 || own.abs() < i128::abs(leaves[first].1) {
                    first = count;
                }
                (leaves[count], count) = ((extent, own, rest), count + 1);
            }
        });
        each!(gap in 0, if count == 0 { 0 } else { TRIES } => {
            let wanted = (top.extent as i128 + gap as i128) * top.stride as i128 - leaves[first].2;
            let (weight, mut tree) = (wanted / leaves[first].1, Tree::of(top));
            each!(i in 0, count => {
                let stride = weight.saturating_mul(leaves[i].1).saturating_add(leaves[i].2);
                // A stride out of range becomes one that has no inverse.
                let stride = if stride > 0 && stride <= i64::MAX as i128 { stride as i64 } else { -1 };
                tree.push(Slot::new(leaves[i].0 as i64, stride));
            });
            tree.end_list(0);
            if wanted % leaves[first].1 == 0
                && weight.unsigned_abs() <= i64::MAX as u128
                && let Ok(all) = Layout::from_tree(&tree, None)
                && all.nested_inverse().is_ok()
            {
                return Some((weight as i64, all.tree.slots[all.tree.order_by_stride()[count]]));
            }
        });
        None
    }
}
