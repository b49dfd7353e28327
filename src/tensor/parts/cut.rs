//! Cutting a layout into tiles, and the checks that keep a part within the whole.

use core::marker::PhantomData;

use layout_core::lower::{Cut, Half};
use layout_core::notation::op;
use layout_core::{cold_path, each};

use super::expression::{CutOf, Divided, Kept, Own, Places, REST, Selects, Starts, derive};
use super::masked::AXES;
use crate::limits::MAX_LEAVES;
use crate::tensor::error::{algebra, expect, refusal};
use crate::tensor::validity::{check_distinct, is_empty};
use crate::tensor::{AnyTiler, Selector, TensorError};
use crate::typed::Addressing;
use crate::typed::expression::operands::{AsIs, Count};
use crate::typed::expression::part::Typed;
use crate::typed::expression::syntax::Call;
use crate::typed::expression::{Kind, Node};
use crate::{AnyLayout, Coord, ErrorKind, Layout, Tiler};

/// The layout of a part, and the one from a selector to where its part starts.
pub(super) type Halves<K, L, T, P, const HALF: usize> =
    (<K as Kind>::Layout<Kept<L, T, P, HALF>>, <K as Kind>::Layout<Starts<L, T, P, HALF>>);

/// Divides `layout`, and separates what a selector keeps from what it fixes.
#[inline(always)]
pub(super) fn cut<K: Kind, L: AnyLayout, T: AnyTiler, P: Selector, const HALF: usize>(
    layout: &L,
    tiler: &T,
) -> Result<Halves<K, L, T, P, HALF>, TensorError> {
    let operands: CutOf<L, T, P, HALF> = (AsIs(*layout), Selects(PhantomData), Count, tiler.node());
    let at_run_time = || cut_values::<P>(&layout.try_to_layout()?, &tiler.to_tiler()?, half(HALF));
    let mut starts = None;
    let kept = derive::<K, _>(Call(op::Kept, operands), || {
        at_run_time().map(|cut| {
            starts = Some(cut.starts);
            cut.kept
        })
    })?;
    let starts = derive::<K, _>(Call(op::Starts, operands), || {
        starts.map_or_else(|| Ok(at_run_time()?.starts), Ok)
    })?;
    // The check of the whole knew nothing of the tiler's integers, or of its 32 bits. Nor does it
    // bound the tiles of an empty tensor, which are of any size where no one of them is picked.
    let keeps_grid = const { HALF != REST || has_free(P::FREE) };
    if T::Node::INPUTS > 0 || T::Node::IS_NARROW || keeps_grid && is_empty(layout) {
        kept.recheck()?;
        starts.recheck()?;
    }
    Ok((kept, starts))
}

const fn half(number: usize) -> Half {
    if number == REST { Half::Rest } else { Half::Tile }
}

/// [`cut`] on run-time values.
pub(crate) fn cut_values<P: Selector>(
    layout: &Layout,
    tiler: &Tiler,
    half: Half,
) -> Result<Cut, TensorError> {
    Cut::new(&layout.zipped_divide_by(tiler)?, half, &selection::<P>()?).map_err(wrong_rank)
}

/// [`Layout::fixed`] on run-time values.
pub(crate) fn fix_values<P: Selector>(layout: &Layout) -> Result<Layout, TensorError> {
    layout.fixed(&selection::<P>()?).map_err(wrong_rank)
}

/// `_` for each mode that `P` leaves free, and 0 for each that it fixes.
fn selection<P: Selector>() -> Result<Coord, TensorError> {
    let Some(free) = P::FREE else { return Ok(Coord::int(0)) };
    let entries: [_; MAX_LEAVES + 1] =
        core::array::from_fn(|mode| (free.get(mode) != Some(&true)).then_some(0));
    Ok(Coord::flat(&entries[..free.len().min(entries.len())])?)
}

fn wrong_rank(error: crate::Error) -> TensorError {
    match error.kind() {
        ErrorKind::RankMismatch { found, expected } => {
            TensorError::RankMismatch { found, expected }
        }
        _ => error.into(),
    }
}

/// Whether the types tell that the tiles of `T` hold each element of `L` just once.
pub(super) const fn is_exact<L: AnyLayout, T: AnyTiler>() -> bool {
    matches!((L::STATIC_SIZE, Typed::<Divided<L, T>>::STATIC_SIZE), (Some(size), Some(covered)) if size == covered)
}

/// Where the part of `selector` starts. It is refused if it overhangs `layout`, or is `writable` and
/// repeats elements. Offsets cannot tell: a tile that overhangs one row lands on the next.
#[inline(always)]
pub(super) fn start<L: AnyLayout, T: AnyTiler, P: Selector, const HALF: usize>(
    layout: &L,
    tiler: &T,
    starts: &impl AnyLayout,
    selector: P,
    writable: bool,
) -> Result<i64, TensorError> {
    if !T::IS_BLOCKS {
        let start = selector.locate(starts)?;
        if !const { T::IS_BLOCKS || is_exact::<L, T>() } {
            check_part(
                &layout.try_to_layout()?,
                &tiler.to_tiler()?,
                half(HALF),
                selector,
                writable,
            )?;
        }
        return Ok(start);
    }
    let (sizes, blocks, mut index) = (layout.mode_sizes(), tiler.block_count(), selector.entry(0));
    let entries = P::FREE.map_or(0, <[bool]>::len);
    each!(axis in 0, blocks.max(entries) => {
        let (extent, block) = (sizes[axis], if axis < blocks { tiler.block(axis) } else { 1 });
        let count = extent.div_ceil(block);
        let choices = if HALF == REST { count.max(1) } else { block };
        let chosen = match P::FREE {
            None => {
                let digit = index % choices;
                index /= choices;
                Some(digit)
            }
            Some(free) => (axis < entries && !free[axis]).then(|| selector.entry(axis)),
        };
        let (fits, tile, place) = match chosen {
            Some(tile) if HALF == REST => (tile < extent / block, tile, block - 1),
            Some(place) => (place < block && (extent % block == 0 || place < extent % block), count.wrapping_sub(1), place),
            None => (extent % block == 0, count.wrapping_sub(1), block - 1),
        };
        if !fits {
            cold_path();
            let reach = tile.wrapping_mul(block).wrapping_add(place);
            return Err(refusal!(selector.why_outside(starts).unwrap_or(TensorError::Overhang { axis, reach, extent })));
        }
    });
    match P::FREE {
        None => selector.locate(starts),
        // The cut has a mode for each entry, and the loop found each entry within it.
        Some(_) if const { !has_free(P::FREE) } && (1..=AXES).contains(&entries) => {
            Ok(start_at(starts, entries, |axis| selector.entry(axis)))
        }
        // Only a free mode of an empty tensor has no coordinate 0.
        Some(_) => Ok(selector.find(starts).unwrap_or(0)),
    }
}

/// The sum at a coordinate inside `starts`, of a `rank` from 1 to [`AXES`].
#[inline(always)]
pub(super) fn start_at(starts: &impl AnyLayout, rank: usize, at: impl Fn(usize) -> usize) -> i64 {
    match rank {
        1 => starts.sum_at([at(0)]),
        2 => starts.sum_at([at(0), at(1)]),
        3 => starts.sum_at([at(0), at(1), at(2)]),
        _ => starts.sum_at([at(0), at(1), at(2), at(3)]),
    }
}

pub(super) const fn has_free(free: Option<&[bool]>) -> bool {
    let Some(free) = free else { return false };
    each!(mode in 0, free.len() => {
        if free[mode] {
            return true;
        }
    });
    false
}

/// The same check for any tiler, on run-time values.
#[cold]
fn check_part<P: Selector>(
    layout: &Layout,
    tiler: &Tiler,
    half: Half,
    selector: P,
    writable: bool,
) -> Result<(), TensorError> {
    let (divided, selection) = (layout.zipped_divide_by(tiler)?, selection::<P>()?);
    if divided.size() == layout.size() {
        return Ok(());
    }
    let numbered = Cut::new(&Layout::column_major(&divided.shape())?, half, &selection)?;
    // No step of a divide goes backward, so the part's last element is furthest along every axis.
    let last = selector.locate(&numbered.starts)? + numbered.kept.offset_range()?.1;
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
    if writable { check_distinct(&Cut::new(&divided, half, &selection)?.kept) } else { Ok(()) }
}

/// Refuses tiles that hold so many elements in all, unless those are just the tensor's.
#[inline(always)]
pub(super) const fn check_even(covered: usize, size: usize) -> Result<(), TensorError> {
    if covered == size { Ok(()) } else { Err(TensorError::UnevenTiles { covered, size }) }
}

/// Refuses an `inner` layout with this range of values, unless all are below `extent`.
#[inline(always)]
pub(super) const fn check_inside(
    (lowest, highest): (i64, i64),
    extent: usize,
) -> Result<(), TensorError> {
    if lowest < 0 {
        Err(TensorError::NegativeCoordinate { index: lowest })
    } else if highest as u64 >= extent as u64 {
        Err(TensorError::OutOfRange { mode: None, index: highest as usize, extent })
    } else {
        Ok(())
    }
}

/// Refuses a swizzle on the right. Where the algebra can move one to the front, it would come to act
/// on the tensor's offset too.
const fn check_unswizzled(operand: &Layout) -> Result<(), TensorError> {
    if operand.swizzle().is_some() {
        // For its refusal.
        algebra!(Tiler::layout(operand));
    }
    Ok(())
}

/// Stops the build if the type tells that [`check_unswizzled`] fails.
#[track_caller]
pub(super) const fn require_unswizzled<M: AnyLayout>() {
    if let Some(operand) = M::STATIC {
        expect(check_unswizzled(operand));
    }
}

/// The lowest and the highest 1-D coordinate that `inner` picks from a tensor.
pub(super) const fn indices(inner: &Layout) -> Result<(i64, i64), TensorError> {
    layout_core::tri!(check_unswizzled(inner));
    Ok(algebra!(inner.offset_range()))
}

/// `layout o inner`, if `inner` gives only 1-D coordinates of `layout`.
pub(crate) const fn compose_inside(layout: &Layout, inner: &Layout) -> Result<Layout, TensorError> {
    layout_core::tri!(check_inside(layout_core::tri!(indices(inner)), layout.size()));
    Ok(algebra!(layout.composition(inner)))
}

/// The tiler of a thread layout: the size of each of its modes.
pub(crate) const fn thread_tiler(threads: &Layout) -> Result<Tiler, TensorError> {
    layout_core::tri!(check_unswizzled(threads));
    Ok(algebra!(Tiler::shape(&algebra!(threads.shape().product_each()))))
}

/// [`thread_index`], which for a static layout is its right inverse and needs no search.
#[inline(always)]
pub(super) fn thread_place<M: AnyLayout>(threads: &M, thread: usize) -> Result<usize, TensorError> {
    if let Some(count) =
        const { if M::STATIC.is_some() { Typed::<Places<M>>::STATIC_SIZE } else { None } }
    {
        let places = derive::<Own<Places<M>>, _>(
            Call(op::RightInverse, (AsIs(*threads),)),
            || unreachable!(),
        )?;
        if thread < count {
            return Ok(places.sum_at_index(thread) as usize);
        }
        if const {
            matches!((M::STATIC_SIZE, Typed::<Places<M>>::STATIC_SIZE), (Some(all), Some(found)) if all == found)
        } {
            cold_path();
            return Err(refusal!(TensorError::NoSuchThread { thread, threads: count }));
        }
    }
    thread_index(&threads.try_to_layout()?, thread)
}

/// The 1-D coordinate at which `threads` gives `thread`.
pub(crate) fn thread_index(threads: &Layout, thread: usize) -> Result<usize, TensorError> {
    let missing = TensorError::NoSuchThread { thread, threads: threads.size() };
    match threads.offset2crd(i64::try_from(thread).map_err(|_| missing)?) {
        Ok(coordinate) => Ok(coordinate.crd2flat(&threads.shape())? as usize),
        Err(error) if matches!(error.kind(), crate::ErrorKind::NoCoordinate { .. }) => Err(missing),
        Err(error) => Err(error.into()),
    }
}
