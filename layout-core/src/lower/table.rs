//! A layout's offsets as shifted copies of a short table, which is how rustc's const evaluator
//! fills millions of entries within its limit on steps.

use crate::algebra::Skip;
use crate::layout::to_usize;
use crate::limits::MAX_TABLE_ENTRIES;
use crate::tree::Tree;
use crate::{Error, Layout};

/// The length of the short table.
pub const LOW_ENTRIES: usize = 2048;

/// The offsets before the swizzle, as blocks that each add a base to the start of `low`.
#[derive(Debug)]
pub struct Blocks {
    /// The first offsets, less the swizzle's.
    pub low: [i64; LOW_ENTRIES],
    low_len: usize,
    /// No block crosses a multiple of this.
    period: usize,
    plain: Layout,
    offset: i64,
}

impl Blocks {
    /// Checks that a table of `length` entries, each from `min` to `max`, can hold the offsets.
    ///
    /// # Errors
    /// If it cannot, or is past the limit.
    pub const fn check(layout: &Layout, length: usize, min: i64, max: i64) -> Result<(), Error> {
        during!("offsets"(layout.shown()), Self::fit(layout, length, min, max))
    }

    const fn fit(layout: &Layout, length: usize, min: i64, max: i64) -> Result<(), Error> {
        let (size, (lowest, highest)) = (tri!(to_usize(layout.size)), tri!(layout.offset_range()));
        if size > MAX_TABLE_ENTRIES {
            refuse!(TableTooLong { size });
        }
        if size != length {
            refuse!(TableLength { length, size });
        }
        if lowest < min || highest > max {
            refuse!(OutsideEntryType {
                offset: if lowest < min { lowest } else { highest },
                min,
                max
            });
        }
        Ok(())
    }

    /// The blocks of a layout that passed [`check`](Self::check).
    pub const fn new(layout: &Layout) -> Self {
        let (mut leaves, mut low, mut low_len, mut period) = (Tree::EMPTY, [0; LOW_ENTRIES], 1, 1);
        leaves.push_coalesced(layout.tree.root(), Skip::Units);
        each!(leaf in 0, leaves.len => {
            let (extent, done) = (leaves.slots[leaf].extent as usize, low_len);
            period = done * extent;
            low_len = if period <= LOW_ENTRIES { period } else { LOW_ENTRIES / done * done };
            each!(i in done, low_len => { low[i] = low[i - done] + leaves.slots[leaf].stride });
            if low_len < period {
                break;
            }
        });
        Self { low, low_len, period, plain: layout.unswizzled(), offset: layout.swizzle_offset() }
    }

    /// The base and the length of the block that starts at `index`.
    pub const fn block(&self, index: usize) -> (i64, usize) {
        let left = self.period - index % self.period;
        let base = self.offset + self.plain.signed_at_index(index);
        (base, if left < self.low_len { left } else { self.low_len })
    }
}
