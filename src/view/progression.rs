//! The layout of every `step`-th element of a mode from a `start`, if there is one.
//!
//! Composition answers this only for a start of 0, and may refuse where a layout exists. Here the
//! answer is exact. A coalesced layout is fixed by its offsets: its first extent is the length of
//! the run that they begin with, and so on. That gives the one candidate. The mode is linear
//! between its boundaries, the running products of its extents, so the candidate is right if its
//! steps carry across each boundary either always or never.

use layout_core::{each, tri};

use super::{List, ViewErrorKind, first_stride, try_push};
use crate::Layout;

/// The most elements compared one by one, where carries might cancel each other.
pub(super) const MAX_COMPARED: usize = 1 << 14;

/// The coalesced layout `r` of `count` elements with `r(i) = mode(start + i * step) - mode(start)`.
/// All of those lie within `mode`, which is coalesced.
pub(super) const fn layout_of(
    mode: &Layout,
    start: usize,
    step: usize,
    count: usize,
) -> Result<Layout, ViewErrorKind> {
    if count == 1 {
        // This stride addresses nothing, so a step too large for it is no error.
        let stride = first_stride(mode);
        let scaled = stride as i128 * step as i128;
        let fits = scaled.abs() <= i64::MAX as i128;
        return Ok(within_limits!(Layout::strided(1, if fits { scaled as i64 } else { stride })));
    }
    let mut slice = Slice { mode, boundaries: List::new(0), start, step, count, compared: 0 };
    let mut boundary = 1;
    each!(i in 0, mode.leaf_count() - 1 => {
        boundary *= if let Some(leaf) = mode.leaf(i) { leaf.extent as usize } else { 1 };
        tri!(try_push(&mut slice.boundaries, boundary));
    });
    let candidate = tri!(slice.candidate());
    tri!(slice.verify(&candidate));
    Ok(candidate)
}

struct Slice<'a> {
    mode: &'a Layout,
    boundaries: List<usize>,
    start: usize,
    step: usize,
    count: usize,
    compared: usize,
}

impl Slice<'_> {
    /// The offset of element `index` from element 0.
    const fn offset(&self, index: usize) -> i64 {
        self.mode.signed_at_index(self.start + index * self.step)
            - self.mode.signed_at_index(self.start)
    }

    const fn candidate(&mut self) -> Result<Layout, ViewErrorKind> {
        let (mut layout, mut size) = (Layout::EMPTY, 1);
        while size < self.count {
            let extent = tri!(self.run(size));
            if !(self.count / size).is_multiple_of(extent) {
                return Err(self.no_layout());
            }
            let leaf = within_limits!(Layout::strided(extent as i64, self.offset(size)));
            layout = within_limits!(layout.append(&leaf));
            size *= extent;
        }
        Ok(layout.coalesce())
    }

    /// How many of the elements 0, `gap`, `2 * gap` and so on are evenly spaced.
    const fn run(&mut self, gap: usize) -> Result<usize, ViewErrorKind> {
        let (available, stride, mut last) = (self.count / gap, self.offset(gap), 1);
        while last + 1 < available {
            // Up to `next`, the steps carry as the one before `last` did.
            let (from, mut next) = (self.start + (last - 1) * gap * self.step, available);
            each!(j in 0, self.boundaries.as_slice().len() => {
                let boundary = self.boundaries.as_slice()[j];
                let (drift, room) = drift(from, gap * self.step, boundary);
                if drift != 0 && last + room / drift.unsigned_abs() < next {
                    next = last + room / drift.unsigned_abs();
                }
            });
            if next == available {
                break;
            }
            tri!(self.count_comparison());
            if self.offset(next * gap) as i128 != next as i128 * stride as i128 {
                return Ok(next);
            }
            last = next;
        }
        Ok(available)
    }

    const fn verify(&mut self, candidate: &Layout) -> Result<(), ViewErrorKind> {
        let mut proven = true;
        each!(j in 0, self.boundaries.as_slice().len() * 2 => {
            let (boundary, upward) = (self.boundaries.as_slice()[j / 2], j % 2 == 0);
            // The corner of the candidate that drifts furthest this way, or just past the boundary.
            let (mut corner, mut gap, mut drifted, mut leaves) = (0, 1, 0, 0);
            while let Some(leaf) = candidate.leaf(leaves) {
                let extent = leaf.extent as usize;
                let (drift, room) = drift(self.start, gap * self.step, boundary);
                if drift != 0 && (drift > 0) == upward && drifted <= room {
                    let needed = (room - drifted) / drift.unsigned_abs() + 1;
                    let digit = if needed < extent { needed } else { extent - 1 };
                    (corner, drifted) = (corner + digit * gap, drifted + digit * drift.unsigned_abs());
                    if drifted > room {
                        proven = false;
                        tri!(self.compare(candidate, corner));
                    }
                }
                (gap, leaves) = (gap * extent, leaves + 1);
            }
        });
        each!(index in 0, if proven { 0 } else { self.count } => {
            tri!(self.count_comparison());
            tri!(self.compare(candidate, index));
        });
        Ok(())
    }

    const fn compare(&self, candidate: &Layout, index: usize) -> Result<(), ViewErrorKind> {
        if candidate.signed_at_index(index) != self.offset(index) {
            return Err(self.no_layout());
        }
        Ok(())
    }

    const fn count_comparison(&mut self) -> Result<(), ViewErrorKind> {
        self.compared += 1;
        if self.compared > MAX_COMPARED {
            refuse!(TooMuchWork { limit: MAX_COMPARED });
        }
        Ok(())
    }

    const fn no_layout(&self) -> ViewErrorKind {
        let (start, step, count) = (self.start, self.step, self.count);
        ViewErrorKind::UnevenSlice { start, step, count, run: self.boundaries.as_slice()[0] }
    }
}

/// How far a `step` from `position` moves within a period of `boundary`, which is negative if it
/// carries into a further period, and how much room there is in that direction.
const fn drift(position: usize, step: usize, boundary: usize) -> (isize, usize) {
    let (place, part) = (position % boundary, step % boundary);
    if place + part < boundary {
        (part as isize, boundary - 1 - place)
    } else {
        (part as isize - boundary as isize, place)
    }
}
