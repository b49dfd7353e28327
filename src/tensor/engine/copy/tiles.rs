//! Cuts a sheet into tiles that stay in cache, and fetches the next tile while one is copied.

use core::ops::Range;

use super::execute::Ends;
use super::plan::Sheet;
use crate::tensor::engine::prefetch::Prefetch;

/// Cuts `0..extent` into spans of `step`, after a first span that is `lead` longer.
#[derive(Clone, Copy)]
pub(super) struct Cuts {
    pub(super) extent: usize,
    pub(super) lead: usize,
    pub(super) step: usize,
}

impl Cuts {
    #[inline(always)]
    fn span(&self, start: usize) -> Range<usize> {
        let end = start + self.step + if start == 0 { self.lead } else { 0 };
        // A sliver at the end joins the last whole span.
        start..if end + self.step / 4 > self.extent { self.extent } else { end }
    }
}

/// A range of `write` by a range of `read`.
#[derive(Clone)]
pub(super) struct Tile {
    pub(super) write: Range<usize>,
    pub(super) read: Range<usize>,
}

impl Tile {
    #[inline(always)]
    pub(super) fn first(write: &Cuts, read: &Cuts) -> Self {
        Self { write: write.span(0), read: read.span(0) }
    }

    /// Tiles follow each other along the source.
    #[inline(always)]
    pub(super) fn next(&self, write: &Cuts, read: &Cuts) -> Option<Self> {
        if self.read.end < read.extent {
            Some(Self { write: self.write.clone(), read: read.span(self.read.end) })
        } else if self.write.end < write.extent {
            Some(Self { write: write.span(self.write.end), read: read.span(0) })
        } else {
            None
        }
    }
}

impl Prefetch {
    /// The prefetchers of the source and the destination of `tile`. Swizzles are ignored: they
    /// move data only a short way. A destination that is written round the cache is left alone.
    #[inline(always)]
    pub(super) fn both(sheet: &Sheet, ends: &Ends, tile: Option<&Tile>, bypass: bool) -> [Self; 2] {
        let (writes, reads, ends) = match tile {
            Some(tile) if sheet.streams => (
                tile.write.len(),
                tile.read.len(),
                ends.cell(sheet, tile.write.start, tile.read.start),
            ),
            _ => (0, 0, *ends),
        };
        let side = |row: *mut u8, cells: usize, step: isize, rows: usize, stride: isize| {
            Self::new(
                row,
                cells * sheet.cell,
                stride,
                if step == sheet.cell as isize { rows } else { 0 },
            )
        };
        [
            side(ends.src.at::<false>(0), reads, sheet.read.src, writes, sheet.write.src),
            side(
                ends.dst.at::<false>(0),
                writes,
                sheet.write.dst,
                if bypass { 0 } else { reads },
                sheet.read.dst,
            ),
        ]
    }
}
