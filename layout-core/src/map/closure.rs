//! The operations that may leave a single layout behind. Each gives a layout where it finds one.

use super::Map;
use crate::{Error, IntTuple, Layout, Placed, Swizzle};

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

    /// `outer o self`, as it stands.
    pub(crate) const fn before(&self, outer: &Self) -> Result<Self, Error> {
        let (origin, inner) = tri!(self.split_origin());
        inner.then(origin, outer)
    }

    /// What is added last, which the next stage can take as its offset, and the rest.
    const fn split_origin(&self) -> Result<(i64, Self), Error> {
        let mut chain = self.chain();
        match chain.pop_swizzle() {
            Some((origin, swizzle)) if swizzle.bits() == 0 => {
                Ok((origin, tri!(Self::from_chain(&self.innermost, &chain))))
            }
            _ => Ok((0, *self)),
        }
    }
}

impl Placed {
    /// `outer o self`, if no carry lies between the origin and the layout's steps.
    pub(crate) const fn through(&self, outer: &Layout) -> Result<Self, Error> {
        let steps = tri!(self.origin.as_steps());
        let both = tri!(outer.composition(&tri!(Layout::from_modes(&[self.layout, steps]))));
        let last = tri!(IntTuple::flat(&[0, steps.size - 1]));
        let (both, origin) = tri!(both.domain_offset(&last));
        Ok(Self { origin, layout: tri!(both.mode(0)) })
    }

    /// Its coordinates as 1-D coordinates of `shape`, within whose modes they must lie.
    pub(crate) const fn flattened(&self, shape: &IntTuple) -> Result<Layout, Error> {
        let (sizes, start) = (tri!(shape.product_each()), tri!(self.origin.as_steps()));
        each!(axis in 0, sizes.0.len => {
            let (size, start) = (sizes.0.slots[axis].extent, tri!(start.component(axis)));
            let (low, high) = tri!(tri!(self.layout.component(axis)).offset_range());
            let start = tri!(start.by_index(start.size - 1));
            let index = if add!(start, low) < 0 { start + low } else { add!(start, high) };
            if index < 0 || index >= size {
                refuse!(OutsideMode { index, size });
            }
        });
        tri!(self.through(&tri!(Layout::column_major(&sizes)))).to_layout()
    }
}
