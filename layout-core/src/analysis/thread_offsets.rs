//! Where each thread's values lie in memory, and which few of them stand for all.
//!
//! Moving a whole access by a multiple of the pattern's period changes neither its conflicts nor
//! its alignment. So of each leaf that only moves whole warps or whole instructions, one period is
//! enough, however long the leaf is.

use super::{max, min};
use crate::base::checked::gcd;
use crate::base::error::Blame;
use crate::limits::MAX_LEAVES;
use crate::map::Chain;
use crate::{Error, Layout, Map, Swizzle};

/// Flat `extent:stride` pairs, whose sums are known not to overflow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leaves {
    pub(super) list: [(i64, i64); MAX_LEAVES],
    pub(super) len: usize,
    pub(super) size: i64,
}

impl Leaves {
    pub(super) const NONE: Self = Self { list: [(1, 0); MAX_LEAVES], len: 0, size: 1 };

    /// The coalesced leaves of `layout` up to a size of `boundary`, and those after.
    pub(super) const fn split(layout: &Layout, boundary: i64) -> (Self, Self) {
        let (mut before, mut after) = (Self::NONE, Self::NONE);
        each!(i in 0, layout.tree.len => {
            let side = if before.size < boundary { &mut before } else { &mut after };
            side.push(layout.tree.slots[i].extent, layout.tree.slots[i].stride);
        });
        (before, after)
    }

    pub(super) const fn of(layout: &Layout) -> Self {
        Self::split(layout, i64::MAX).0
    }

    pub(super) const fn push(&mut self, extent: i64, stride: i64) {
        if extent == 1 {
            return;
        }
        self.size *= extent;
        if self.len > 0 {
            let last = &mut self.list[self.len - 1];
            if last.0 as i128 * last.1 as i128 == stride as i128 {
                last.0 *= extent;
                return;
            }
        }
        self.list[self.len] = (extent, stride);
        self.len += 1;
    }

    /// The offset of an `index` below the size.
    pub(super) const fn at(&self, mut index: i64) -> i64 {
        let (mut offset, mut leaf) = (0, 0);
        while index > 0 {
            let (extent, stride) = self.list[leaf];
            offset += index % extent * stride;
            (index, leaf) = (index / extent, leaf + 1);
        }
        offset
    }

    /// `taken` with the bits that these leaves can set, unless adding them could carry.
    pub(super) const fn add_bits(&self, mut taken: i64) -> Option<i64> {
        each!(i in 0, self.len => {
            let (extent, stride) = self.list[i];
            if stride != 0 {
                let below_top = u64::MAX >> ((extent - 1) * stride).leading_zeros();
                let bits = (below_top >> stride.trailing_zeros() << stride.trailing_zeros()) as i64;
                if bits < 0 || taken & bits != 0 {
                    return None;
                }
                taken |= bits;
            }
        });
        Some(taken)
    }
}

/// The offset in a tile of each value of each thread.
#[derive(Clone, Copy, Debug)]
pub struct ThreadOffsets {
    /// In offsets if the two layouts compose, and otherwise in the tile's 1-D coordinates.
    pub(super) threads: Leaves,
    pub(super) values: Leaves,
    lookup: Lookup,
    /// The tile's last swizzle, which is kept apart so that a search can try others, and its offset.
    pub(super) swizzle: Swizzle,
    origin: i64,
    /// Whether no two leaves set the same bit, so that adding them is XORing them.
    pub(super) carry_free: bool,
}

/// The way from the sum of a thread's part and a value's to the tile's last swizzle.
#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is no allocator to box with")]
enum Lookup {
    /// The two layouts compose, so the sum is an offset.
    None,
    /// The swizzle and offset of the thread-value layout, and the tile. It is quicker than stages.
    Layouts(Swizzle, i64, Leaves),
    Stages(Chain),
}

impl ThreadOffsets {
    /// Mode 0 of `tv` counts threads, and its other modes values.
    ///
    /// # Errors
    /// On coordinate strides, or if `tv` reaches outside the tile.
    pub const fn new(tile: &Map, tv: &Map) -> Result<Self, Error> {
        let strides = tile.innermost();
        if let Err(error) = strides.tree.root().require_offsets() {
            return Err(error.blame(Blame::Operand(0)));
        }
        let size = tri!(strides.tree.root().size());
        match tv.offset_range() {
            Err(error) => return Err(error.blame(Blame::Operand(1))),
            Ok((index @ ..0, _)) => refuse!(OutsideTile { index, size }, Blame::Operand(1)),
            Ok((_, index)) if index >= size => {
                refuse!(OutsideTile { index, size }, Blame::Operand(1))
            }
            Ok(_) => {}
        }
        let order = tv.innermost();
        let count = if let Ok(mode) = order.tree.root().mode(0) { tri!(mode.size()) } else { 1 };
        let (mut swizzle, mut origin) = (strides.element_swizzle(), strides.swizzle_offset());
        let lookup = if tile.as_layout().is_none() || tv.as_layout().is_none() {
            // For its refusal of an overflow.
            tri!(tile.bounds());
            let (mut stages, mut outer) = (tv.chain(), tile.chain());
            if let Some(last) = outer.pop_swizzle() {
                (origin, swizzle) = last;
            }
            tri!(stages.push_layout(0, &strides.coalesce()));
            tri!(stages.append(&outer));
            Lookup::Stages(stages)
        } else if order.prefix.is_none()
            && let Ok(composed) = strides.unswizzled().composition(order)
        {
            let (threads, values) = Leaves::split(&composed, count);
            let carry_free =
                matches!(threads.add_bits(origin), Some(bits) if values.add_bits(bits).is_some());
            return Ok(Self { threads, values, lookup: Lookup::None, swizzle, origin, carry_free });
        } else {
            Lookup::Layouts(order.element_swizzle(), order.swizzle_offset(), Leaves::of(strides))
        };
        let (threads, values) = Leaves::split(order, count);
        Ok(Self { threads, values, lookup, swizzle, origin, carry_free: false })
    }

    /// The number of threads.
    pub const fn thread_count(&self) -> i64 {
        self.threads.size
    }

    /// The number of values of each thread.
    pub const fn value_count(&self) -> i64 {
        self.values.size
    }

    /// The offset of a thread's value.
    pub const fn at(&self, thread: i64, value: i64) -> i64 {
        self.swizzle.apply(self.place(self.threads.at(thread) + self.values.at(value)))
    }

    /// The distance by which the tile's last swizzle repeats.
    pub const fn period(&self) -> i64 {
        self.swizzle.period()
    }

    /// What the last swizzle gets for the sum of a thread's part and a value's.
    #[inline]
    pub(super) const fn place(&self, sum: i64) -> i64 {
        match &self.lookup {
            Lookup::None => self.origin + sum,
            Lookup::Layouts(swizzle, start, tile) => {
                self.origin + tile.at(swizzle.apply(*start + sum))
            }
            Lookup::Stages(stages) => self.origin + stages.apply(sum),
        }
    }

    /// Whether the leaves are in offsets.
    pub(super) const fn is_composed(&self) -> bool {
        matches!(self.lookup, Lookup::None)
    }

    /// Groups of `group` threads that stand for all, if offsets `period` apart behave alike. Both
    /// are powers of two.
    pub const fn sample_threads(&self, group: i64, period: i64) -> Sample {
        Sample::new(&self.threads, group, if self.is_composed() { Some(period) } else { None })
    }

    /// The same for groups of values.
    pub const fn sample_values(&self, group: i64, period: i64) -> Sample {
        Sample::new(&self.values, group, if self.is_composed() { Some(period) } else { None })
    }
}

/// Some groups of consecutive threads or values, by their first.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// How many coordinates of each leaf are taken, and how far apart their groups start.
    taken: Leaves,
    /// The whole extent of each, and the product of the extents of which only one is taken.
    extents: [i64; MAX_LEAVES],
    copies: i64,
}

impl Sample {
    const fn new(leaves: &Leaves, group: i64, period: Option<i64>) -> Self {
        let mut sample = Self { taken: Leaves::NONE, extents: [1; MAX_LEAVES], copies: 1 };
        // The leaves before `next`, and `part` of that one, make whole groups, and are all taken.
        let (mut inner, mut next, mut part) = (1, 0, 1);
        while next < leaves.len {
            let (extent, missing) = (leaves.list[next].0, group / gcd(inner, group));
            if period.is_some() && extent % missing == 0 {
                (inner, part) = (inner * missing, missing);
                break;
            }
            (inner, next) = (inner * extent, next + 1);
        }
        let groups = crate::base::checked::ceil_div(inner, group);
        sample.take(groups, groups, group);
        let Some(period) = period else { return sample };
        each!(i in next, leaves.len => {
            let (extent, stride) = leaves.list[i];
            let extent = extent / part;
            if extent > 1 {
                let cycle = max(period / gcd(period, (stride * part).abs()), 1);
                sample.take(min(extent, cycle), extent, inner);
            }
            (inner, part) = (inner * extent, 1);
        });
        sample
    }

    const fn take(&mut self, count: i64, extent: i64, step: i64) {
        if count == 1 {
            self.copies *= extent;
            return;
        }
        let taken = &mut self.taken;
        (taken.list[taken.len], self.extents[taken.len]) = ((count, step), extent);
        (taken.len, taken.size) = (taken.len + 1, taken.size * count);
    }

    /// The number of groups in the sample.
    pub const fn count(&self) -> i64 {
        self.taken.size
    }

    /// The first thread or value of group `number`.
    pub const fn first(&self, number: i64) -> i64 {
        self.taken.at(number)
    }

    /// How many groups in all behave as group `number` does.
    pub const fn copies(&self, mut number: i64) -> i64 {
        let mut copies = self.copies;
        each!(i in 0, self.taken.len => {
            let count = self.taken.list[i].0;
            copies *= crate::base::checked::ceil_div(self.extents[i] - number % count, count);
            number /= count;
        });
        copies
    }
}
