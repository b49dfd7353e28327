//! How many elements can move at once.

use super::thread_offsets::{Leaves, ThreadOffsets};
use super::{Work, max, min};
use crate::layout::to_usize;
use crate::tree::{Shown, Slot, Tree};
use crate::{Error, Layout, Map, Swizzle};

/// The most elements of `layout` that one access can move everywhere: the largest power of two `n`
/// for which, by rising stride, each `n` offsets are consecutive and start at a multiple of `n`.
///
/// ```
/// # use layout_core::analysis::vector_width;
/// assert_eq!(vector_width(&"(32,32):(36,1)".parse()?)?, 4);
/// assert_eq!(vector_width(&"(32,32):(33,1)".parse()?)?, 1);
/// assert_eq!(vector_width(&"Sw<3,3,3> o (8,64):(64,1)".parse()?)?, 8);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If it has coordinate strides.
pub const fn vector_width(layout: &Layout) -> Result<usize, Error> {
    map_vector_width(&Map::new(layout), None)
}

/// The most values that each thread of `tv` can move to or from `tile` with one access: the largest
/// power of two `n` for which each `n` values lie at consecutive offsets from a multiple of `n`.
///
/// ```
/// # use layout_core::analysis::thread_vector_width;
/// let tile = "(32,32):(36,1)".parse()?;
/// assert_eq!(thread_vector_width(&tile, &"(32,32):(1,32)".parse()?)?, 4);
/// assert_eq!(thread_vector_width(&tile, &"(32,32):(32,1)".parse()?)?, 1);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// On coordinate strides, or if `tv` reaches outside the tile.
pub const fn thread_vector_width(tile: &Layout, tv: &Layout) -> Result<usize, Error> {
    map_vector_width(&Map::new(tile), Some(&Map::new(tv)))
}

/// [`thread_vector_width`] of any maps, or without a `tv`, [`vector_width`].
///
/// # Errors
/// As there.
pub const fn map_vector_width(tile: &Map, tv: Option<&Map>) -> Result<usize, Error> {
    let Some(tv) = tv else {
        let width = match by_rising_stride(tile.innermost()) {
            Ok(order) => width(tile, &Map::new(&order)),
            Err(error) => Err(error),
        };
        return during!("vector_width"(Shown::Text(tile.text().as_str())), width);
    };
    during!(
        "vector_width"(Shown::Text(tile.text().as_str()), Shown::Text(tv.text().as_str())),
        width(tile, tv)
    )
}

const fn width(tile: &Map, tv: &Map) -> Result<usize, Error> {
    let places = tri!(ThreadOffsets::new(tile, tv));
    to_usize(tri!(places.widest(1, 1 << 62)))
}

/// One thread that owns all of `layout`, by rising stride. Leaves that do not move come last.
pub(super) const fn by_rising_stride(layout: &Layout) -> Result<Layout, Error> {
    let (compact, order) =
        (tri!(Layout::column_major(&layout.shape())), layout.tree.order_by_stride());
    let mut tree = Tree::EMPTY;
    tree.open();
    tree.push(Slot::UNIT);
    each!(step in 0, layout.tree.len => {
        if layout.tree.slots[order[step]].moves() {
            tree.push_merged(1, compact.tree.slots[order[step]]);
        }
    });
    tree.close();
    Layout::from_tree(&tree, None)
}

/// How many of the first 1-D coordinates have consecutive offsets. For one mode or one slice, ask
/// of [`Layout::mode`] or [`Layout::slice`].
///
/// ```
/// # use layout_core::{Layout, analysis::contiguity};
/// let rows: Layout = "(4,8):(8,1)".parse()?;
/// assert_eq!(contiguity(&rows)?, 1);
/// assert_eq!(contiguity(&rows.mode(1)?)?, 8);
/// assert_eq!(contiguity(&rows.slice(&"(2,_)".parse()?)?)?, 8);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If it has coordinate strides.
pub const fn contiguity(layout: &Layout) -> Result<usize, Error> {
    during!("contiguity"(layout.shown()), first_run(layout))
}

const fn first_run(layout: &Layout) -> Result<usize, Error> {
    tri!(layout.tree.root().require_offsets());
    let (leaves, swizzle, origin) =
        (Leaves::of(layout), layout.element_swizzle(), layout.swizzle_offset());
    let run = if leaves.list[0].1 == 1 { leaves.list[0].0 } else { 1 };
    let (mut length, mut work) = (0, Work(0));
    while length < leaves.size {
        let inner = origin + leaves.at(length);
        if swizzle.apply(inner) as i128 != swizzle.apply(origin) as i128 + length as i128 {
            break;
        }
        // Nothing changes before the run ends, or a bit that the swizzle reads or is flipping does.
        let watched = swizzle.source_mask() | (swizzle.apply(inner) ^ inner) | 1 << 62;
        let block = 1 << watched.trailing_zeros();
        length += min(run - length % run, block - (inner & (block - 1)));
        tri!(work.spend(1));
    }
    to_usize(length)
}

/// A value that is not where its vector needs it.
pub(super) struct Flaw {
    pub(super) thread: i64,
    pub(super) value: i64,
    pub(super) offset: i64,
    /// Where it should be, unless it is the first of its vector, and misaligned.
    pub(super) wanted: Option<i64>,
}

impl ThreadOffsets {
    /// The longest vectors up to `limit`, given that those of `length` are whole.
    pub(super) const fn widest(&self, mut length: i64, limit: i64) -> Result<i64, Error> {
        let mut work = Work(0);
        while length < limit
            && self.values.size % (2 * length) == 0
            && tri!(self.flaw(self.swizzle, 2 * length, length, &mut work)).is_none()
        {
            length *= 2;
        }
        Ok(length)
    }

    /// What breaks a vector of `length`, given that those of `piece` are whole.
    pub(super) const fn flaw(
        &self,
        swizzle: Swizzle,
        length: i64,
        piece: i64,
        work: &mut Work,
    ) -> Result<Option<Flaw>, Error> {
        if length == 1 {
            return Ok(None);
        }
        let moves_whole = (swizzle.source_mask() | swizzle.target_mask()) & (length - 1) == 0;
        let (run, stride) = self.values.list[0];
        let consecutive = moves_whole && self.is_composed() && stride == 1 && run % length == 0;
        let period = if moves_whole { length } else { max(length, swizzle.period()) };
        let (threads, values) =
            (self.sample_threads(1, period), self.sample_values(length, period));
        each!(thread in 0, min(threads.count(), i32::MAX as i64) as usize => {
            let thread = threads.first(thread as i64);
            let (own, mut number) = (self.threads.at(thread), 0);
            while number < values.count() {
                let first = values.first(number);
                let start = swizzle.apply(self.place(own + self.values.at(first)));
                if start & (length - 1) != 0 {
                    return Ok(Some(Flaw { thread, value: first, offset: start, wanted: None }));
                }
                let mut step = if consecutive { length } else { piece };
                tri!(work.spend((length / step) as usize));
                while step < length {
                    let value = first + step;
                    let offset = swizzle.apply(self.place(own + self.values.at(value)));
                    if offset != start + step {
                        let wanted = Some(start + step);
                        return Ok(Some(Flaw { thread, value, offset, wanted }));
                    }
                    step += piece;
                }
                number += 1;
            }
        });
        Ok(None)
    }
}
