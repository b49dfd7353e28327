//! Whether two layouts are the same function.

use super::thread_offsets::Leaves;
use super::{Work, max, min};
use crate::base::checked::gcd;
use crate::limits::MAX_LEAVES;
use crate::{Error, Layout, Swizzle};

/// Whether both have the same size, and the same value at each 1-D coordinate, however they are
/// nested, split or swizzled.
///
/// ```
/// # use layout_core::analysis::functionally_equal;
/// assert!(functionally_equal(&"(4,8):(1,4)".parse()?, &"32:1".parse()?)?);
/// let on_bytes = "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)".parse()?;
/// assert!(functionally_equal(&on_bytes, &"Sw<3,3,3> o (8,64):(64,1)".parse()?)?);
/// assert!(!functionally_equal(&on_bytes, &"Sw<3,4,3> o (8,64):(64,1)".parse()?)?);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If their swizzles differ, and yet they agree for more than
/// [`MAX_ANALYSIS_STEPS`](crate::limits::MAX_ANALYSIS_STEPS) coordinates that follow no pattern.
pub const fn functionally_equal(first: &Layout, second: &Layout) -> Result<bool, Error> {
    if tri!(first.tree.root().size()) != tri!(second.tree.root().size()) {
        return Ok(false);
    }
    let found = difference(first, second);
    Ok(tri!(during!("functionally_equal"(first.shown(), second.shown()), found)).is_none())
}

/// A 1-D coordinate at which two layouts of one size differ.
pub(super) const fn difference(first: &Layout, second: &Layout) -> Result<Option<i64>, Error> {
    let (left, right) = (Function::of(first), Function::of(second));
    if left.at(0) != right.at(0) {
        return Ok(Some(0));
    }
    let same_swizzle = left.swizzle.source_mask() == right.swizzle.source_mask()
        && left.swizzle.target_mask() == right.swizzle.target_mask();
    let coordinates = first.tree.root().require_offsets().is_err()
        || second.tree.root().require_offsets().is_err();
    if same_swizzle || coordinates {
        return Ok(leaf_difference(&first.coalesce(), &second.coalesce()));
    }
    // Functions that are linear in the bits of the coordinate agree if they do at each bit.
    each!(bit in 0, 64 - (left.leaves.size - 1).leading_zeros() as usize => {
        if left.at(1 << bit) != right.at(1 << bit) {
            return Ok(Some(1 << bit));
        }
    });
    if left.is_linear() && right.is_linear() {
        return Ok(None);
    }
    let sample =
        sample(&left.leaves, &right.leaves, max(left.swizzle.period(), right.swizzle.period()));
    let (mut work, mut number) = (Work(0), 0);
    while number < sample.size {
        let index = sample.at(number);
        if left.at(index) != right.at(index) {
            return Ok(Some(index));
        }
        tri!(work.spend(1));
        number += 1;
    }
    Ok(None)
}

/// The first 1-D coordinate at which two coalesced layouts part. A function has one such form.
pub const fn leaf_difference(first: &Layout, second: &Layout) -> Option<i64> {
    let mut index = 1;
    each!(i in 0, first.tree.len => {
        let (left, right) = (&first.tree.slots[i], &second.tree.slots[i]);
        if left.stride != right.stride || left.basis.0 != right.basis.0 {
            return Some(index);
        }
        index *= min(left.extent, right.extent);
        if left.extent != right.extent {
            return Some(index);
        }
    });
    None
}

/// The 1-D coordinates that stand for all: of a leaf that both share, one `period` is enough.
const fn sample(left: &Leaves, right: &Leaves, period: i64) -> Leaves {
    let (mut sample, mut index, mut lists) = (Leaves::NONE, 1, (left.list, right.list));
    let (mut i, mut j) = (0, 0);
    while index < left.size && sample.len + 1 < MAX_LEAVES {
        let (a, b) = (&mut lists.0[i], &mut lists.1[j]);
        let extent = gcd(a.0, b.0);
        if extent == 1 {
            break;
        }
        let cycle = if a.1 == b.1 { period / gcd(period, a.1.abs()) } else { extent };
        sample.push(min(extent, cycle), index);
        index *= extent;
        if a.0 == extent {
            i += 1
        } else {
            *a = (a.0 / extent, a.1 * extent)
        }
        if b.0 == extent { j += 1 } else { *b = (b.0 / extent, b.1 * extent) }
    }
    sample.push(left.size / index, index);
    sample
}

struct Function {
    leaves: Leaves,
    swizzle: Swizzle,
    origin: i64,
}

impl Function {
    const fn of(layout: &Layout) -> Self {
        let (swizzle, origin) = (layout.element_swizzle(), layout.swizzle_offset());
        Self { leaves: Leaves::of(layout), swizzle, origin }
    }

    const fn at(&self, index: i64) -> i64 {
        self.swizzle.apply(self.origin + self.leaves.at(index))
    }

    /// Whether each bit of the coordinate flips bits of its own in the offset.
    const fn is_linear(&self) -> bool {
        each!(i in 0, self.leaves.len => {
            let (extent, stride) = self.leaves.list[i];
            if extent.count_ones() > 1 || extent > 2 && stride.count_ones() > 1 {
                return false;
            }
        });
        self.leaves.add_bits(self.origin).is_some()
    }
}
