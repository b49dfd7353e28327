//! The inverses of maps, which rest on their stages being injective.

use super::{is_injective, map_collision};
use crate::map::{ByAxis, Stage};
use crate::{Error, IntTuple, Layout, Map};

const SHEAR: &str = "strides that each have an axis of their own, and only shear the others";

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
            refuse!(Negative { value: lowest });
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
        each!(back in 0, self.chain().len => {
            let number = self.chain().len - 1 - back;
            let Some((offset, stage)) = self.chain().stage(number) else { break };
            let (low, high) = tri!(self.chain().bounds(number, sums));
            inverse = tri!(match stage {
                Stage::Swizzle(swizzle) => inverse.under(swizzle, 0),
                Stage::Layout(outer) => {
                    let index = if add!(low, offset) < 0 { low + offset } else { add!(high, offset) };
                    if index < 0 || index >= outer.size {
                        refuse!(OutsideMode { index, size: outer.size });
                    } else if !tri!(is_injective(&outer)) {
                        refuse!(WrongOperand { expected: "injective outer layouts", found: "one that is not" });
                    }
                    Self::new(&tri!(outer.left_inverse())).after(&inverse)
                }
                Stage::Xor(_) | Stage::Axes => {
                    refuse!(WrongOperand { expected: "strides that add", found: "XOR strides, which a `LinearLayout` inverts" })
                }
            });
            inverse = tri!(inverse.simplified().shifted(&IntTuple::int(mul!(offset, -1))));
        });
        Self::new(&tri!(self.innermost().left_inverse())).after(&inverse)
    }

    const fn inverse_across_axes(&self, is_left: bool) -> Result<Self, Error> {
        let (values, inner) = tri!(self.split());
        if inner.is_some() {
            return Err(self.mismatch());
        } else if !tri!(values.origin()).0.is_origin() {
            refuse!(WrongOperand { expected: "coordinates that start at 0", found: "an origin" });
        }
        if !is_left {
            // A step across the axes is left out, as is any that continues no run.
            return Ok(Self::new(&tri!(
                tri!(Layout::from_tree(&values.straight(), None)).right_inverse()
            )));
        }
        // The inverse of the innermost layout is off by what the last stage adds to the other axes.
        // Each round takes that off again, which settles one more axis of a shear.
        let straight = Self::new(&tri!(self.innermost().left_inverse()));
        let mut inverse = tri!(ByAxis::of(straight.innermost()));
        let (exact, None) = tri!(tri!(straight.after(&Self::new(self.innermost()))).split()) else {
            refuse!(WrongOperand { expected: SHEAR, found: "others" })
        };
        each!(_round in 0, values.len => {
            let candidate = tri!(inverse.to_map());
            let Ok(found) = candidate.after(self) else { break };
            let Ok((mut excess, None)) = found.split() else { break };
            tri!(excess.add(&exact, -1, None));
            let excess = tri!(excess.to_map());
            if excess.innermost().span() == 1 {
                return Ok(candidate);
            }
            let Ok((correction, None)) = tri!(excess.after(&straight)).split() else { break };
            tri!(inverse.add(&correction, -1, None));
        });
        refuse!(WrongOperand { expected: SHEAR, found: "others" })
    }
}
