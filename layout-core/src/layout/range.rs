//! How far a layout's offsets reach.

use super::{Layout, to_usize};
use crate::limits::{MAX_LEAVES, MAX_SEARCH_STEPS};
use crate::{Error, Swizzle};

impl Layout {
    /// The length of a buffer that holds every offset: `1 + Σ (extent - 1) * |stride|`, or the
    /// largest swizzled offset plus one if that is more. Where a swizzle acts on negative offsets, only
    /// [`offset_range`](Self::offset_range) tells how far down they reach.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// assert_eq!("(2,4):(2,4)".parse::<Layout>()?.cosize(), 15);
    /// assert_eq!("Sw<3,0,3> o 9:1".parse::<Layout>()?.cosize(), 10);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Panics
    /// Where [`try_cosize`](Self::try_cosize) fails.
    #[track_caller]
    pub const fn cosize(&self) -> usize {
        unwrap!(self.try_cosize())
    }

    /// [`cosize`](Self::cosize), checked.
    ///
    /// # Errors
    /// As for [`offset_range`](Self::offset_range).
    pub const fn try_cosize(&self) -> Result<usize, Error> {
        during!("cosize"(self.shown()), self.reach())
    }

    /// The cosize without the swizzle.
    pub(crate) const fn span(&self) -> i64 {
        self.highest - self.lowest + 1
    }

    const fn reach(&self) -> Result<usize, Error> {
        let (span, highest) = (self.span(), tri!(self.extreme(true)));
        to_usize(if highest >= span { add!(highest, 1) } else { span })
    }

    /// The lowest offset and the highest, swizzle included.
    ///
    /// # Errors
    /// If it has coordinate strides, or a swizzle whose period holds so many irregular offsets that
    /// the search passes [`MAX_SEARCH_STEPS`].
    pub const fn offset_range(&self) -> Result<(i64, i64), Error> {
        let lowest = tri!(during!("offset_range"(self.shown()), self.extreme(false)));
        Ok((lowest, tri!(during!("offset_range"(self.shown()), self.extreme(true)))))
    }

    const fn extreme(&self, highest: bool) -> Result<i64, Error> {
        if self.has_coordinates || self.is_symbolic {
            tri!(self.tree.root().require_offsets());
        }
        let Some(prefix) = self.prefix else {
            return Ok(if highest { self.highest } else { self.lowest });
        };
        // The lowest value is the highest of the complemented values.
        let flip = if highest { 0 } else { -1 };
        let mut search = Search {
            swizzle: prefix.on_elements,
            flip,
            leaves: [(0, 0); MAX_LEAVES],
            best: i64::MIN,
            steps: 0,
        };
        let (order, mut count) = (self.tree.order_by_stride(), 0);
        each!(step in 0, self.tree.len => {
            let slot = &self.tree.slots[order[step]];
            if slot.moves() {
                search.leaves[count] = (slot.extent, slot.stride.abs());
                count += 1;
            }
        });
        let top = (prefix.offset + if highest { self.highest } else { self.lowest }) ^ flip;
        tri!(search.visit(count, top, self.highest - self.lowest));
        Ok(search.best ^ flip)
    }
}

/// Branch and bound for the highest swizzled offset.
struct Search {
    swizzle: Swizzle,
    flip: i64,
    /// Extents and magnitudes of strides, by rising stride.
    leaves: [(i64, i64); MAX_LEAVES],
    best: i64,
    steps: usize,
}

impl Search {
    /// Visits the offsets that the first `count` leaves reach, from `top` down to `top - reach`.
    const fn visit(&mut self, count: usize, top: i64, reach: i64) -> Result<(), Error> {
        if count == 0 {
            let value = self.value(top);
            self.best = if value > self.best { value } else { self.best };
            return Ok(());
        }
        let (extent, stride) = self.leaves[count - 1];
        self.bisect(count, extent, top, reach - (extent - 1) * stride)
    }

    /// Visits `extent` coordinates of one leaf. The leaves before it reach `below` further down.
    const fn bisect(
        &mut self,
        count: usize,
        extent: i64,
        top: i64,
        below: i64,
    ) -> Result<(), Error> {
        self.steps += 1;
        if self.steps > MAX_SEARCH_STEPS {
            refuse!(TooMuchWork { limit: MAX_SEARCH_STEPS });
        }
        let (stride, mut extent, mut top) = (self.leaves[count - 1].1, extent, top);
        while self.bound(top, top - (extent - 1) * stride - below) > self.best {
            if extent == 1 {
                return self.visit(count - 1, top, below);
            }
            let upper = extent / 2;
            tri!(self.bisect(count, upper, top, below));
            (extent, top) = (extent - upper, top - upper * stride);
        }
        Ok(())
    }

    /// No swizzled value of `bottom..=top` is higher than this.
    const fn bound(&self, top: i64, bottom: i64) -> i64 {
        let (source, target) = (self.swizzle.source_mask(), self.swizzle.target_mask());
        let varying = smear(top ^ bottom);
        let block = top | smear(target);
        let unknown =
            if self.swizzle.shift() < 0 { smear(self.swizzle.apply(varying & source)) } else { 0 };
        let shared = self.value(top) | varying | unknown;
        if varying >= 0 && shared < block { shared } else { block }
    }

    const fn value(&self, offset: i64) -> i64 {
        self.swizzle.apply(offset ^ self.flip) ^ self.flip
    }
}

/// `bits` with every bit below its highest set too.
pub(crate) const fn smear(bits: i64) -> i64 {
    if bits == 0 { 0 } else { (u64::MAX >> bits.leading_zeros()) as i64 }
}
