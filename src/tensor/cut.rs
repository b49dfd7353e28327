//! The algebra behind slices, tiles and partitions. It is all `const`, so that it runs while
//! compiling where the operands are static.

use layout_core::tri;

use super::error::algebra;
use super::validity::check_distinct;
use super::{Selector, TensorError};
use crate::limits::MAX_LEAVES;
use crate::{Coord, Layout, Tiler};

/// For each mode, whether it stays free; or `None` to fix all by one 1-D coordinate.
pub(super) type Free<'a> = Option<&'a [bool]>;

/// Which half of a `zipped_divide` a selector applies to.
#[derive(Clone, Copy)]
pub(super) enum Half {
    /// One place in each tile: the result is spread over the tensor.
    Tile = 0,
    /// One tile.
    Rest = 1,
}

/// A layout, separated into what a selector keeps and what it fixes.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The layout of the part.
    pub(super) kept: Layout,
    /// From a selector to the start of its part. It has no swizzle.
    pub(super) starts: Layout,
    /// Whether the parts hold each element just once. If not, each needs [`check_part`].
    pub(super) exact: bool,
}

impl Cut {
    pub(super) const fn slice(layout: &Layout, free: Free<'_>) -> Result<Self, TensorError> {
        if let Some(free) = free
            && free.len() != layout.rank()
        {
            return Err(TensorError::RankMismatch { found: free.len(), expected: layout.rank() });
        }
        let kept = algebra!(layout.slice(&tri!(coord(layout, free))));
        Ok(Self { kept, starts: layout.unswizzled(), exact: true })
    }

    pub(super) const fn partition(
        layout: &Layout,
        tiler: &Tiler,
        half: Half,
        free: Free<'_>,
    ) -> Result<Self, TensorError> {
        let divided = algebra!(layout.zipped_divide_by(tiler));
        Self::of_divided(&divided, half, free, divided.size() == layout.size())
    }

    const fn of_divided(
        divided: &Layout,
        half: Half,
        free: Free<'_>,
        exact: bool,
    ) -> Result<Self, TensorError> {
        let plain = divided.unswizzled();
        let (selected, other) =
            (algebra!(plain.mode(half as usize)), algebra!(plain.mode(1 - half as usize)));
        let starts = match free {
            Some(free) if free.len() > selected.rank() => {
                return Err(TensorError::RankMismatch {
                    found: free.len(),
                    expected: selected.rank(),
                });
            }
            Some(free) => algebra!(selected.take(0, free.len())),
            None => selected,
        };
        let mut halves = [tri!(coord(&other, Some(&[]))); 2];
        halves[half as usize] = tri!(coord(&selected, free));
        Ok(Self { kept: algebra!(divided.slice(&algebra!(Coord::nested(&halves)))), starts, exact })
    }
}

/// 0 for each fixed mode, and `_` for the free ones and those beyond `free`.
const fn coord(layout: &Layout, free: Free<'_>) -> Result<Coord, TensorError> {
    let Some(free) = free else { return Ok(Coord::int(0)) };
    let (mut entries, mut mode) = ([None; MAX_LEAVES], 0);
    while mode < free.len() {
        entries[mode] = if free[mode] { None } else { Some(0) };
        mode += 1;
    }
    match entries[0] {
        _ if layout.depth() > 0 => Ok(algebra!(Coord::flat(entries.split_at(layout.rank()).0))),
        Some(_) => Ok(Coord::int(0)),
        None => Ok(Coord::FREE),
    }
}

/// Refuses a part of an inexact cut that overhangs `layout`, or that is `writable` and repeats elements.
///
/// Offsets cannot tell: a tile that overhangs one row lands on the next.
#[cold]
pub(super) fn check_part<P: Selector>(
    layout: &Layout,
    tiler: &Tiler,
    half: Half,
    selector: P,
    writable: bool,
) -> Result<(), TensorError> {
    let divided = layout.zipped_divide_by(tiler)?;
    let indices = Cut::of_divided(&Layout::column_major(&divided.shape())?, half, P::FREE, false)?;
    // No step of a divide goes backward, so the part's last element is furthest along every axis.
    let last = selector.locate(&indices.starts)? + indices.kept.offset_range()?.1;
    let axes = layout_core::lower::tiled_axes(layout, tiler)?;
    for (axis, extent) in axes.leaves().enumerate() {
        let mut leaves = 0..;
        let along = Layout::new(&axes, &axes.map(|_| i64::from(leaves.next() == Some(axis))))?;
        let reach = along.zipped_divide_by(tiler)?.try_signed_at_index(last as usize)?;
        if reach >= extent {
            return Err(TensorError::Overhang {
                axis,
                reach: reach as usize,
                extent: extent as usize,
            });
        }
    }
    if writable {
        check_distinct(&Cut::of_divided(&divided, half, P::FREE, false)?.kept)
    } else {
        Ok(())
    }
}

/// `zipped_divide`, if no tile overhangs or repeats an element.
pub(super) const fn divide_evenly(layout: &Layout, tiler: &Tiler) -> Result<Layout, TensorError> {
    let divided = algebra!(layout.zipped_divide_by(tiler));
    if divided.size() != layout.size() {
        return Err(TensorError::UnevenTiles { covered: divided.size(), size: layout.size() });
    }
    Ok(divided)
}

/// `layout o inner`, if `inner` gives only 1-D coordinates of `layout`.
pub(super) const fn compose_inside(layout: &Layout, inner: &Layout) -> Result<Layout, TensorError> {
    let ((lowest, highest), extent) = (algebra!(inner.offset_range()), layout.size());
    if lowest < 0 {
        return Err(TensorError::NegativeCoordinate { index: lowest });
    }
    if highest as u64 >= extent as u64 {
        return Err(TensorError::OutOfRange { mode: None, index: highest as usize, extent });
    }
    Ok(algebra!(layout.composition(inner)))
}

/// The tiler of a thread layout: the size of each of its modes.
pub(super) const fn thread_tiler(threads: &Layout) -> Result<Tiler, TensorError> {
    if threads.swizzle().is_some() {
        // For its refusal: a swizzle cannot tile.
        algebra!(Tiler::layout(threads));
    }
    Ok(algebra!(Tiler::shape(&algebra!(threads.shape().product_each()))))
}

/// [`thread_index`] as a layout, for as many threads as are numbered without a gap.
pub(super) const fn thread_places(threads: &Layout) -> Result<Layout, TensorError> {
    Ok(algebra!(threads.right_inverse()))
}

/// The 1-D coordinate at which `threads` gives `thread`.
pub(super) fn thread_index(threads: &Layout, thread: usize) -> Result<usize, TensorError> {
    let missing = TensorError::NoSuchThread { thread, threads: threads.size() };
    match threads.offset2crd(i64::try_from(thread).map_err(|_| missing)?) {
        Ok(coordinate) => Ok(coordinate.crd2flat(&threads.shape())? as usize),
        Err(error) if matches!(error.kind(), crate::ErrorKind::NoCoordinate { .. }) => Err(missing),
        Err(error) => Err(error.into()),
    }
}
