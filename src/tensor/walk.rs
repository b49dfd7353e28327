//! Steps through a layout's offsets by additions, a run at a time.

use layout_core::each;
use layout_core::limits::MAX_LEAVES;
use layout_core::lower::Strides;

use crate::{AnyLayout, Swizzle};

/// The positions of a tensor's elements in its storage, by rising 1-D coordinate.
#[derive(Clone, Debug)]
pub(super) struct Walk {
    starts: Starts,
    extent: usize,
    stride: i64,
    swizzle: Swizzle,
    next: i64,
    left_in_run: usize,
}

/// Where the runs start, before the swizzle.
#[derive(Clone, Debug)]
struct Starts {
    /// Those that are part of the run have extent 1. They stay, so that their number is a constant.
    leaves: Strides,
    at: [i64; MAX_LEAVES],
    next: i64,
    left: usize,
}

impl Walk {
    /// `layout` has integer strides, as every tensor's has.
    #[inline(always)]
    pub(super) fn new(layout: &impl AnyLayout, offset: i64) -> Self {
        let (mut leaves, (swizzle, start)) = (layout.leaf_strides(), layout.swizzle_stage());
        let (mut extent, mut stride, mut left, mut continues) =
            (leaves.extent[0], leaves.stride[0], 1, true);
        each!(i in 1, leaves.len => {
            stride = if continues && extent == 1 { leaves.stride[i] } else { stride };
            continues &= extent.checked_mul(stride) == Some(leaves.stride[i]) || leaves.extent[i] == 1;
            if continues {
                extent *= core::mem::replace(&mut leaves.extent[i], 1);
            }
            left *= leaves.extent[i] as usize;
        });
        // The position of coordinate 0 before the swizzle, which fits even if `offset` has wrapped.
        let (next, left) = (offset.wrapping_add(start), if extent == 0 { 0 } else { left });
        let starts = Starts { leaves, at: [0; MAX_LEAVES], next, left };
        Self { starts, extent: extent as usize, stride, swizzle, next: 0, left_in_run: 0 }
    }
}

impl Starts {
    #[inline(always)]
    fn next(&mut self) -> Option<i64> {
        self.left = self.left.checked_sub(1)?;
        let start = self.next;
        each!(i in 1, self.leaves.len => {
            if self.at[i] + 1 < self.leaves.extent[i] {
                (self.at[i], self.next) = (self.at[i] + 1, self.next + self.leaves.stride[i]);
                break;
            }
            self.next -= core::mem::take(&mut self.at[i]) * self.leaves.stride[i];
        });
        Some(start)
    }
}

impl Iterator for Walk {
    type Item = isize;

    #[inline]
    fn next(&mut self) -> Option<isize> {
        if self.left_in_run == 0 {
            self.next = self.starts.next()?;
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
        let left = self.left_in_run + self.starts.left * self.extent;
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
            (start, count) = (next, self.extent as i64);
        }
    }
}
