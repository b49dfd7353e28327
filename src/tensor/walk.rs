//! Steps through a layout's offsets by additions, a run at a time.

use crate::{Layout, Offsets, Swizzle};

/// The positions of a tensor's elements in its storage, by rising 1-D coordinate.
#[derive(Clone, Debug)]
pub(super) struct Walk {
    /// Where the runs start.
    starts: Offsets,
    extent: usize,
    stride: i64,
    /// Added under the swizzle.
    offset: i64,
    swizzle: Swizzle,
    next: i64,
    left_in_run: usize,
}

impl Walk {
    /// `layout` has integer strides, as every tensor's has.
    pub(super) fn new(layout: &Layout, offset: i64) -> Self {
        let flat = layout.unswizzled().coalesce();
        let (extent, stride) = flat.leaf(0).map_or((1, 0), |leaf| (leaf.extent, leaf.stride));
        let starts = flat.take(flat.rank().min(1), flat.rank()).and_then(|outer| outer.offsets());
        Self {
            starts: starts.unwrap_or_else(|error| error.panic()),
            extent: extent as usize,
            stride,
            // The position of coordinate 0 before the swizzle, which fits even if `offset` has wrapped.
            offset: offset.wrapping_add(layout.swizzle_offset()),
            swizzle: layout.element_swizzle(),
            next: 0,
            left_in_run: 0,
        }
    }
}

impl Iterator for Walk {
    type Item = isize;

    #[inline]
    fn next(&mut self) -> Option<isize> {
        if self.left_in_run == 0 {
            self.next = self.starts.next()? + self.offset;
            self.left_in_run = self.extent;
        }
        let position = self.swizzle.apply(self.next);
        // The step past a run's last element is never used.
        self.next = self.next.wrapping_add(self.stride);
        self.left_in_run -= 1;
        Some(position as isize)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.left_in_run + self.starts.len() * self.extent;
        (left, Some(left))
    }

    /// Plain counted loops, which the compiler can vectorise.
    #[inline]
    fn fold<B, F: FnMut(B, isize) -> B>(mut self, mut value: B, mut f: F) -> B {
        let (mut start, mut count) = (self.next, self.left_in_run as i64);
        loop {
            value = if self.stride == 1 && self.swizzle.bits() == 0 {
                (0..count).fold(value, |value, i| f(value, (start + i) as isize))
            } else {
                (0..count).fold(value, |value, i| {
                    f(value, self.swizzle.apply(start + i * self.stride) as isize)
                })
            };
            let Some(next) = self.starts.next() else { return value };
            (start, count) = (next + self.offset, self.extent as i64);
        }
    }
}
