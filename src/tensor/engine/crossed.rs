//! Patches whose source lies along `outer`, and their destination along `inner`. They go in tiles that
//! stay in cache, each of which is fetched while the one before it is worked on.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::ControlFlow;

use super::copy::{bypass, copy_sheet};
use super::modes::Mode;
use super::patches::{Memory, PATCH, Patch, Visit};
use super::prefetch::{LINE, Prefetch};
use super::visitors::Converter;

/// Operands of more bytes than this prefetch the next tile.
const STREAMING_BYTES: usize = 2 << 20;

/// Operands of more bytes than this are written round the cache, where they are not read.
const BYPASSING_BYTES: usize = 24 << 20;

/// The elements of a tile along the source, unless it is thin.
const TILE_ROWS: usize = 64;

/// The elements that are visited between two rounds of prefetches.
const PACE: usize = 256;

/// The bytes of one side of a tile, which stay in the first-level cache.
const TILE: usize = 32 << 10;

/// A tile's elements in another order or type.
#[repr(align(64))]
struct Stage<const BYTES: usize>(MaybeUninit<[u8; BYTES]>);

/// Asks for as much of the next tile as so many elements are of this one.
type Ahead<'a> = dyn FnMut(usize) + 'a;

/// How a patch is cut into tiles.
#[derive(Clone, Copy)]
struct Tiling {
    /// The steps and the rows of a tile.
    size: [usize; 2],
    /// The steps of the first tiles, after which the destination's lines start.
    lead: usize,
    /// Whether to prefetch the source, and the destination.
    prefetches: [bool; 2],
}

impl Patch {
    /// Tiles of `width`-byte elements that stay in cache.
    #[inline]
    fn tiling(&self, width: usize, memory: &Memory) -> Tiling {
        let cells = (TILE / width.max(1)).max(1);
        let steps = self.inner.extent.min(cells / self.outer.extent.min(TILE_ROWS).min(cells));
        Tiling {
            size: [steps, cells / steps],
            lead: 0,
            prefetches: [memory.bytes > STREAMING_BYTES; 2],
        }
    }

    /// Visits each tile, along the source, which lies along `outer`.
    #[inline]
    fn tiled(
        &self,
        &Memory { bases, widths, .. }: &Memory,
        Tiling { size, lead, prefetches }: Tiling,
        visit: &mut dyn FnMut(&Self, &mut Ahead) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let tile =
            |at: [usize; 2]| self.part(at, [if at[0] < lead { lead } else { size[0] }, size[1]]);
        let mut next = Some([0, 0]);
        while let Some([step, row]) = next {
            let current = tile([step, row]);
            let below = step + current.inner.extent;
            next = if row + size[1] < self.outer.extent {
                Some([step, row + size[1]])
            } else {
                (below < self.inner.extent).then_some([below, 0])
            };
            let mut ahead = [Prefetch::NONE; 2];
            if let Some(Self { at, inner, outer, .. }) = next.map(tile) {
                let side = |side: usize, cells: usize, step: isize, rows: usize, stride: isize| {
                    let width = widths[side] as isize;
                    let row = bases[side].wrapping_offset(at[side].wrapping_mul(width));
                    let is_worth = prefetches[side] && step == 1 && cells * widths[side] >= LINE;
                    Prefetch::new(
                        row,
                        cells * widths[side],
                        stride * width,
                        if is_worth { rows } else { 0 },
                    )
                };
                ahead = [
                    side(0, outer.extent, outer.src, inner.extent, inner.src),
                    side(1, inner.extent, inner.dst, outer.extent, outer.dst),
                ];
            }
            visit(&current, &mut |cells| {
                ahead[0].advance(cells * widths[0]);
                ahead[1].advance(cells * widths[1]);
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Visits each tile in squares, of so few lines that they cannot push each other out of the cache.
    #[inline]
    pub(super) fn in_squares(&self, memory: &Memory, visit: &mut Visit) -> ControlFlow<()> {
        self.tiled(memory, self.tiling(memory.widths[0], memory), &mut |tile, ahead| {
            tile.cut(8, 16, &mut |square| {
                ahead(square.inner.extent * square.outer.extent);
                visit(square)
            })
        })
    }

    /// Transposes each tile's source into a buffer, so that all runs are contiguous.
    ///
    /// # Safety
    /// The source's elements can be read and copied, and have 1, 2, 4 or 8 bytes.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(never))]
    pub(super) unsafe fn staged(&self, memory: &Memory, visit: &mut Visit) -> ControlFlow<()> {
        let mut stage = Stage::<TILE>(MaybeUninit::uninit());
        let (stage, width) = (stage.0.as_mut_ptr().cast::<u8>(), memory.widths[0] as isize);
        self.tiled(
            memory,
            self.tiling(memory.widths[0], memory),
            &mut |&Self { source, at, inner, outer }, ahead| {
                let row = inner.extent as isize;
                let write = Mode { src: inner.src * width, dst: width, ..inner };
                let read = Mode { src: width, dst: row * width, ..outer };
                // SAFETY: the tile is of the source, and has no more bytes than the stage.
                unsafe {
                    copy_sheet(
                        source.offset(at[0] * width),
                        stage,
                        width as usize,
                        [write, read],
                        false,
                    )
                };
                let (mut inner, mut outer) = (Mode { src: 1, ..inner }, Mode { src: row, ..outer });
                if outer.dst == row {
                    (inner.extent, outer) = (inner.extent * outer.extent, Mode::UNIT);
                }
                let copy = Self { source: stage, at: [0, at[1]], inner, outer };
                copy.cut(PATCH, (PACE / inner.extent).max(1), &mut |rows| {
                    ahead(rows.inner.extent * rows.outer.extent);
                    visit(rows)
                })
            },
        )
    }

    /// Converts each tile's source into a buffer, from which the copy's kernels transpose it. So a
    /// large destination can be written round the cache.
    ///
    /// # Safety
    /// `converter` is for these two sides, which are readable and writable in turn. The source
    /// is contiguous along `outer`, and the destination along `inner`.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(never))]
    pub(super) unsafe fn converted(&self, memory: &Memory, converter: Converter) {
        let mut stage = Stage::<{ 2 * TILE }>(MaybeUninit::uninit());
        let (stage, [from, to]) = (stage.0.as_mut_ptr().cast::<u8>(), memory.widths);
        // SAFETY: this is within the stage. A slice of numbers must be initialised.
        unsafe {
            stage.write_bytes(
                0,
                (2 * TILE).min((self.inner.extent * self.outer.extent).saturating_mul(to)),
            )
        };
        let place = |at: isize| memory.bases[1].cast_mut().wrapping_offset(at * to as isize);
        let bypasses = memory.bytes > BYPASSING_BYTES
            && bypass::AVAILABLE
            && (self.outer.dst * to as isize) % LINE as isize == 0
            && self.inner.extent * to >= 8 * LINE;
        let mut tiling = self.tiling(to, memory);
        if bypasses {
            let (steps, lead) =
                (8 * LINE / to, place(self.at[1]).addr().wrapping_neg() % LINE / to);
            tiling =
                Tiling { size: [steps, 2 * TILE / to / steps], lead, prefetches: [true, false] };
        }
        let _ = self.tiled(memory, tiling, &mut |tile, ahead| {
            let row = tile.outer.extent * to;
            // SAFETY: the tile is of the two sides, and has no more bytes than the stage.
            unsafe {
                for step in 0..tile.inner.extent {
                    let source =
                        tile.source.offset(tile.inner.moved(tile.at, step)[0] * from as isize);
                    (converter.run)(
                        source,
                        stage.add(step * row),
                        tile.outer.extent,
                        converter.how,
                    );
                    // Stores round the cache need the buffers that prefetches do, so most go here.
                    ahead(tile.outer.extent * 3 / 4);
                }
                let rows = (TILE / 2 / to / tile.inner.extent).max(LINE / 4 / to);
                for first in (0..tile.outer.extent).step_by(rows) {
                    let Self { at, inner, outer, .. } = tile.part([0, first], [usize::MAX, rows]);
                    let write = Mode { src: row as isize, dst: to as isize, ..inner };
                    let read = Mode { src: to as isize, dst: outer.dst * to as isize, ..outer };
                    copy_sheet(stage.add(first * to), place(at[1]), to, [write, read], bypasses);
                    ahead(inner.extent * outer.extent / 4);
                }
            }
            ControlFlow::Continue(())
        });
        if bypasses {
            bypass::fence();
        }
    }
}
