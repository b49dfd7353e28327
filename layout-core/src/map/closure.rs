//! The operations that may leave a single layout behind. Each gives a layout where its rules find one.

use super::{ByAxis, Map, Stage};
use crate::tree::{Basis, Slot};
use crate::{Error, IntTuple, Layout, Swizzle};

impl Map {
    /// `swizzle o offset o self`, with one swizzle for two where there is one.
    pub(crate) const fn under(&self, swizzle: Swizzle, offset: i64) -> Result<Self, Error> {
        if let Some(layout) = self.as_layout()
            && let Ok(merged) = layout.reswizzled(swizzle, offset)
        {
            return Ok(Self::new(&merged));
        }
        let (origin, inner) = tri!(self.split_origin());
        match add!(origin, offset) {
            0 if swizzle.bits() == 0 => Ok(inner),
            offset => inner
                .swizzled(if swizzle.bits() == 0 { Swizzle::IDENTITY } else { swizzle }, offset),
        }
    }

    /// `origin o self`.
    pub(crate) const fn shifted(&self, origin: &IntTuple) -> Result<Self, Error> {
        match origin.as_int() {
            _ if origin.0.is_origin() => Ok(*self),
            Some(start) if !self.has_coordinate_strides() => self.under(Swizzle::IDENTITY, start),
            _ => {
                let Ok((mut values, inner)) = self.split() else { refuse!(MixedStrides) };
                tri!(values.add_origin(origin));
                values.after(inner.as_ref())
            }
        }
    }

    /// `outer o self`, as it stands.
    pub(crate) const fn before(&self, outer: &Self) -> Result<Self, Error> {
        let (origin, inner) = tri!(self.split_origin());
        inner.then(origin, outer)
    }

    /// What is added last, which the next stage can take as its offset, and the rest.
    pub(super) const fn split_origin(&self) -> Result<(i64, Self), Error> {
        let mut chain = self.chain();
        match chain.pop_swizzle() {
            Some((origin, swizzle)) if swizzle.bits() == 0 => {
                Ok((origin, tri!(Self::from_chain(&self.innermost, &chain))))
            }
            _ => Ok((0, *self)),
        }
    }

    /// The stages of this map, after `part` in place of its innermost strides. They are applied one by
    /// one, as its text is read, since the new part may compose where the old did not.
    #[doc(hidden)]
    pub const fn around(&self, part: &Self) -> Result<Self, Error> {
        let (chain, mut map, mut number) = (self.chain(), part.simplified(), 0);
        while let Some((offset, stage)) = chain.stage(number) {
            map = tri!(match stage {
                Stage::Swizzle(swizzle) => map.under(swizzle, offset),
                Stage::Xor(strides) => map.under_xor(&strides, offset),
                Stage::Layout(outer) =>
                    Self::new(&outer).after(&tri!(map.shifted(&IntTuple::int(offset)))),
                Stage::Axes => {
                    let (values, inner) = tri!(map.split());
                    tri!(values.through(&chain)).after(inner.as_ref())
                }
            })
            .simplified();
            number += 1;
        }
        Ok(map)
    }

    /// `self o right`, worked out if it can be, and else kept as a function.
    pub(crate) const fn after(&self, right: &Self) -> Result<Self, Error> {
        if self.turns_axes()
            && let Ok(map) = self.after_by_axis(right)
        {
            return Ok(map);
        }
        let Some(outer @ Layout { prefix: None, .. }) = self.as_layout() else {
            return self.around(&tri!(Self::new(&self.innermost.unswizzled()).after(right)));
        };
        match right.through(outer) {
            Ok(map) => Ok(map),
            Err(_) if right.has_coordinate_strides() => {
                self.after(&tri!(right.flattened(Some(&outer.shape()))))
            }
            Err(_) if outer.coalesce_x().is_identity() => Ok(*right),
            Err(_) => right.before(self),
        }
    }

    /// `outer o self`, if that is a shape and strides, with an origin or a swizzle.
    const fn through(&self, outer: &Layout) -> Result<Self, Error> {
        if self.has_coordinate_strides() {
            // Each axis walks its own mode, and the results add up.
            let (values, None) = tri!(self.split()) else { refuse!(NoSingleLayout) };
            let mut sum = ByAxis::zero(&values.shape);
            each!(axis in 0, values.len => {
                let mode = tri!(outer.tree.root().along(values.basis(axis)));
                let mode = tri!(outer.with_tree(&mode.to_tree()));
                let term = tri!(Self::new(&tri!(values.entry(axis))).through(&mode));
                tri!(sum.add(&tri!(term.split()).0, 1, None));
            });
            return sum.to_map();
        }
        let placed = tri!(self.to_placed());
        if placed.layout.prefix.is_some() {
            return Ok(Self::new(&tri!(outer.composition(&placed.layout))));
        }
        match placed.through(outer) {
            Ok(placed) => placed.to_map(),
            Err(_) if outer.has_coordinates => Self::new(outer).after_by_axis(self),
            Err(error) => Err(error),
        }
    }

    /// `self o right` for each entry of the values apart, so that a step may lie along several axes.
    const fn after_by_axis(&self, right: &Self) -> Result<Self, Error> {
        let ((values, None), mut sum) = (tri!(self.split()), ByAxis::ZERO) else {
            refuse!(NoSingleLayout)
        };
        each!(axis in 0, values.len => {
            let entry = tri!(right.through(&tri!(values.entry(axis)).unswizzled()));
            tri!(sum.add(&tri!(ByAxis::of(&entry.innermost)), 1, Some(values.basis(axis))));
        });
        tri!(sum.add_origin(&tri!(values.origin())));
        sum.to_map()
    }
}

impl Layout {
    const fn is_identity(&self) -> bool {
        matches!(self.tree.as_slice(), [Slot { stride: 1, basis: Basis(0), .. }])
    }
}
