//! Walking a layout's offsets in order.

use core::iter::FusedIterator;

use super::Layout;
use crate::limits::MAX_LEAVES;
use crate::{Error, IntTuple, Swizzle};

/// The offsets of a layout by rising 1-D coordinate, from [`Layout::offsets`].
#[derive(Clone, Debug)]
pub struct Offsets {
    /// The extent, stride and current coordinate of each leaf.
    counters: [(i64, i64, i64); MAX_LEAVES],
    swizzle: Swizzle,
    next: i64,
    remaining: usize,
    /// The offset of coordinate 0 before the swizzle, and the coordinate after the last one left.
    first: i64,
    end: i64,
}

impl Layout {
    /// The offsets by rising 1-D coordinate. Forwards, it steps by additions alone.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "(2,3):(3,1)".parse()?;
    /// assert!(layout.offsets()?.eq([0, 3, 1, 4, 2, 5]));
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides.
    pub const fn offsets(&self) -> Result<Offsets, Error> {
        tri!(during!("offsets"(self.shown()), self.tree.root().require_offsets()));
        let mut counters = [(1, 0, 0); MAX_LEAVES];
        each!(i in 0, self.tree.len => {
            counters[i] = (self.tree.slots[i].extent, self.tree.slots[i].stride, 0);
        });
        let (swizzle, next) = (self.element_swizzle(), self.swizzle_offset());
        let remaining = tri!(super::to_usize(self.size));
        Ok(Offsets { counters, swizzle, next, remaining, first: next, end: self.size })
    }

    /// Each coordinate, with one integer for each leaf, and the value there.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let layout: Layout = "(2,3):(3,1)".parse()?;
    /// let (coordinate, offset) = layout.iter().nth(3).unwrap();
    /// assert_eq!((coordinate, offset), ([1, 1].into(), 4.into()));
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (IntTuple, IntTuple)> + ExactSizeIterator + Clone + use<>
    {
        let (layout, shape) = (*self, self.shape());
        (0..self.size()).map(move |index| {
            let coordinate = unwrap!(IntTuple::int(index as i64).idx2crd(&shape));
            (coordinate, unwrap!(layout.crd2idx(&coordinate)))
        })
    }
}

impl Offsets {
    /// [`Iterator::next`] for a `const fn`.
    #[inline]
    pub const fn next_offset(&mut self) -> Option<i64> {
        if self.remaining == 0 {
            return None;
        }
        let (offset, mut leaf) = (self.next, 0);
        self.remaining -= 1;
        while self.remaining > 0 {
            let (extent, stride, at) = &mut self.counters[leaf];
            if *at + 1 < *extent {
                *at += 1;
                self.next += *stride;
                break;
            }
            self.next -= *at * *stride;
            (*at, leaf) = (0, leaf + 1);
        }
        Some(self.swizzle.apply(offset))
    }
}

impl Iterator for Offsets {
    type Item = i64;

    #[inline]
    fn next(&mut self) -> Option<i64> {
        self.next_offset()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl DoubleEndedIterator for Offsets {
    #[inline]
    fn next_back(&mut self) -> Option<i64> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.end -= 1;
        let (mut index, mut offset) = (self.end, self.first);
        for &(extent, stride, _) in self.counters.iter().filter(|counter| counter.0 > 1) {
            (index, offset) = (index / extent, offset + index % extent * stride);
        }
        Some(self.swizzle.apply(offset))
    }
}

impl ExactSizeIterator for Offsets {}

impl FusedIterator for Offsets {}
