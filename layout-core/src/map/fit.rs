//! The one layout that has the values of a chain of swizzles and layouts, found from those values.
//!
//! A swizzle is its own inverse. So each one is tried on the values, and what it leaves has only one
//! candidate, as in `algebra/exact.rs`: each leaf splits where its values leave their even steps.

use super::{ByAxis, Map, Stage, Swizzles};
use crate::base::checked::gcd;
use crate::limits::MAX_SEARCH_STEPS;
use crate::tree::{Slot, Tree};
use crate::{Layout, Swizzle};

struct Fit<'a> {
    map: &'a Map,
    swizzle: Swizzle,
    /// The first value, without the swizzle.
    start: i64,
    work: usize,
}

impl Map {
    /// The layout of the same shape or a finer one that has these values under one swizzle at the
    /// most, if [`MAX_SEARCH_STEPS`] find one. Otherwise this map.
    pub(crate) const fn simplified(&self) -> Self {
        let found = match self.as_layout() {
            Some(_) => None,
            None if self.has_coordinate_strides() => self.fitted_by_axis(),
            None => self.fitted(true),
        };
        if let Some(map) = found { map } else { *self }
    }

    const fn fitted_by_axis(&self) -> Option<Self> {
        let (Ok((values, Some(inner))), mut sum) = (self.split(), ByAxis::ZERO) else {
            return None;
        };
        each!(axis in 0, values.len => {
            let Ok(entry) = values.entry_after(axis, Some(&inner)) else { return None };
            let Some(entry) = entry.fitted(false) else { return None };
            let Ok(entry) = ByAxis::of(&entry.innermost) else { return None };
            if sum.add(&entry, 1, Some(values.basis(axis))).is_err() {
                return None;
            }
        });
        if let Ok(map) = sum.to_map() { Some(map) } else { None }
    }

    /// A swizzle is sought only if it is allowed, and the map has one.
    const fn fitted(&self, may_swizzle: bool) -> Option<Self> {
        let (mut number, mut is_swizzled) = (0, false);
        while let Some((_, stage)) = self.chain.stage(number) {
            match stage {
                Stage::Swizzle(swizzle) => is_swizzled |= may_swizzle && swizzle.bits() > 0,
                Stage::Layout(_) => {}
                // XOR strides were tried when they were made.
                Stage::Xor(_) | Stage::Axes => return None,
            }
            number += 1;
        }
        let Ok((low, high)) = self.bounds() else { return None };
        let mut fit = Fit { map: self, swizzle: Swizzle::IDENTITY, start: 0, work: 0 };
        let rows = 65 - (low.unsigned_abs() | high.unsigned_abs()).leading_zeros();
        let mut swizzles = Swizzles::within(if is_swizzled { rows } else { 0 });
        while let Some(swizzle) = swizzles.next()
            && fit.work as i64 <= MAX_SEARCH_STEPS as i64 - self.innermost.size
        {
            (fit.swizzle, fit.start) = (swizzle, 0);
            if let Some(layout) = fit.layout()
                && let Ok(map) = Self::new(&layout).under(swizzle, fit.start)
            {
                return Some(map);
            }
        }
        None
    }
}

impl Fit<'_> {
    const fn value(&mut self, index: i64) -> i128 {
        self.work += 1;
        self.swizzle.apply(unwrap!(self.map.by_index(index))) as i128 - self.start as i128
    }

    const fn layout(&mut self) -> Option<Layout> {
        self.start = self.value(0) as i64;
        let (shape, mut tree, mut step) = (self.map.innermost.tree.root(), Tree::EMPTY, 1);
        each!(i in 0, shape.end => {
            let (start, mut count) = (tree.len, shape.slots[i].extent);
            tree.add_opens(shape.opens_at(i));
            while count > 1 {
                let stride = self.value(step);
                let extent = self.even_run(step, stride, count);
                // A stride past 64 bits is cut, and then fails the comparison.
                tree.push(Slot::new(extent, stride as i64));
                (count, step) = (count / extent, step * extent);
            }
            if tree.check_built().is_err() {
                return None;
            }
            tree.end_list(start);
            tree.add_closes(shape.closes_at(i));
        });
        let Ok(layout) = Layout::from_tree(&tree, None) else { return None };
        // In a scattered order, a wrong candidate fails at once.
        let (size, mut jump) = (layout.size, layout.size * 5 / 8);
        while gcd(jump, size) != 1 {
            jump += 1;
        }
        each!(turn in 1, size as usize => {
            let index = turn as i64 * jump % size;
            if self.value(index) != unwrap!(layout.by_index(index)) as i128 {
                return None;
            }
        });
        Some(layout)
    }

    /// The least divisor of `count` at which values `step` apart are not `stride` apart.
    const fn even_run(&mut self, step: i64, stride: i128, count: i64) -> i64 {
        let (mut run, mut small) = (count, 2);
        while small * small <= count {
            if count % small == 0 {
                if self.value(small * step) != small as i128 * stride {
                    return small;
                }
                let large = count / small;
                if self.value(large * step) != large as i128 * stride {
                    run = large;
                }
            }
            small += 1;
        }
        run
    }
}
