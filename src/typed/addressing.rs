//! What a tensor asks of its layout, for each kind in its cheapest way.

use layout_core::limits::MAX_LEAVES;
use layout_core::lower::{self, Strides};

use super::expression::Node;
use crate::{Error, Layout, Swizzle};

/// A layout as a sum of strides, and a swizzle after that. A tensor adds its own offset between the
/// two. Its memory safety rests on these agreeing with `to_layout()`.
pub trait Addressing: Node {
    /// The number of modes, if the type tells it.
    #[doc(hidden)]
    const STATIC_RANK: Option<usize> = None;

    /// Refuses a mixed part that is no part of what was checked before, if it overflows.
    #[doc(hidden)]
    #[inline(always)]
    fn recheck(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The sum at a coordinate, or `None` if that has the wrong rank or lies outside the shape.
    #[doc(hidden)]
    fn sum_inside<const RANK: usize>(&self, coordinate: [usize; RANK]) -> Option<i64>;

    /// The same for a coordinate that is known to be inside.
    #[doc(hidden)]
    #[inline(always)]
    fn sum_at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> i64 {
        self.sum_inside(coordinate).unwrap_or(0)
    }

    /// The sum at a 1-D coordinate below the size.
    #[doc(hidden)]
    fn sum_at_index(&self, index: usize) -> i64;

    /// The swizzle on elements, and what is added to a sum before it.
    #[doc(hidden)]
    fn swizzle_stage(&self) -> (Swizzle, i64);

    /// The size of each mode, and 1 beyond the last.
    #[doc(hidden)]
    fn mode_sizes(&self) -> [usize; MAX_LEAVES];

    /// The extents and strides.
    #[doc(hidden)]
    fn leaf_strides(&self) -> Strides;
}

impl Addressing for Layout {
    #[inline]
    fn sum_inside<const RANK: usize>(&self, coordinate: [usize; RANK]) -> Option<i64> {
        lower::sum_inside(self, &coordinate)
    }

    #[inline]
    fn sum_at_index(&self, index: usize) -> i64 {
        lower::sum_at_index(self, index)
    }

    #[inline]
    fn swizzle_stage(&self) -> (Swizzle, i64) {
        (self.element_swizzle(), self.swizzle_offset())
    }

    #[inline]
    fn mode_sizes(&self) -> [usize; MAX_LEAVES] {
        lower::mode_sizes(self)
    }

    #[inline]
    fn leaf_strides(&self) -> Strides {
        Strides::of(self)
    }
}

impl<L: Addressing> Addressing for &L {
    const STATIC_RANK: Option<usize> = L::STATIC_RANK;

    #[inline(always)]
    fn sum_inside<const RANK: usize>(&self, coordinate: [usize; RANK]) -> Option<i64> {
        L::sum_inside(self, coordinate)
    }

    #[inline(always)]
    fn sum_at_index(&self, index: usize) -> i64 {
        L::sum_at_index(self, index)
    }

    #[inline(always)]
    fn swizzle_stage(&self) -> (Swizzle, i64) {
        L::swizzle_stage(self)
    }

    #[inline(always)]
    fn mode_sizes(&self) -> [usize; MAX_LEAVES] {
        L::mode_sizes(self)
    }

    #[inline(always)]
    fn leaf_strides(&self) -> Strides {
        L::leaf_strides(self)
    }
}

/// Whether each entry of `coordinate` is below that of `sizes`.
#[inline(always)]
pub(super) fn is_inside<const RANK: usize>(coordinate: [usize; RANK], sizes: &[usize]) -> bool {
    layout_core::each!(mode in 0, RANK => {
        if coordinate[mode] >= sizes[mode] {
            return false;
        }
    });
    true
}
