//! Compositions, divides and products that the walk refuses, decided from the values themselves.
//!
//! A function has at most one coalesced layout: its first leaf ends where the values first leave
//! their even steps, and so on. That gives the only candidate for each leaf of the right operand,
//! and `carry` decides whether the candidates add up.

use super::complement::push_gaps;
use super::composition::Walk;
use super::{axes, carry, divide};
use crate::base::checked::{ceil_div, gcd};
use crate::base::error::Blame;
use crate::limits::{MAX_EXACT_STEPS, MAX_LEAVES};
use crate::tree::{Part, Shown, Slot, Symbols, Tree};
use crate::{Error, ErrorKind, Layout};

/// Appends `left o right`, with each leaf of `right` as its coalesced layout. Both are known.
#[cold]
#[inline(never)]
pub(super) const fn push(out: &mut Tree, left: Part<'_>, right: Part<'_>) -> Result<(), Error> {
    if right.is_empty() {
        out.push_part(right);
    }
    let (mut walk, mut work) = (Walk::new(out.len), 0);
    each!(i in right.start, right.end => {
        let (Slot { extent: mut count, stride: mut step, basis, .. }, start) = (right.slots[i], out.len);
        out.add_opens(right.opens_at(i));
        if step != 0 {
            tri!(walk.aim(left, basis));
        }
        loop {
            let mode = if let Some(tree) = &walk.coalesced { tree.root() } else { left };
            let taken = right.slots[i].extent / count;
            let Some(leaf) = tri!(even_run(mode, step, count, &mut work)) else {
                return Err(at_step(Error::new(ErrorKind::SeveralAxes), right, i, taken));
            };
            if count % leaf.extent != 0 {
                let run = taken * leaf.extent;
                return Err(at_step(broken(left, right.slots[i], run), right, i, run));
            }
            walk.steps.record(out.len, step, basis);
            out.push(leaf);
            if count == leaf.extent {
                break;
            }
            (count, step) = (count / leaf.extent, step * leaf.extent);
        }
        tri!(out.check_built());
        out.end_list(start);
        out.add_closes(right.closes_at(i));
    });
    walk.check(out, left)
}

/// The longest leaf that has the first of `count` values of `mode`, which lie `step` apart. There
/// is none if its stride would lie along several axes.
const fn even_run(
    mode: Part<'_>,
    step: i64,
    count: i64,
    work: &mut usize,
) -> Result<Option<Slot>, Error> {
    if count == 1 {
        return Ok(Some(Slot::UNIT));
    }
    let Some(first) = tri!(value_at(mode, step)) else { return Ok(None) };
    // Nothing changes before the first carry, and after a whole period everything repeats.
    let (mut extent, mut boundary) = (count, 1);
    each!(j in mode.start + 1, mode.end => {
        boundary *= mode.slots[j - 1].extent;
        let part = step.abs() % boundary;
        if part > 0 && ceil_div(boundary, part) < extent {
            extent = ceil_div(boundary, part);
        }
    });
    let period = boundary / gcd(boundary, step.abs());
    while extent < count && extent <= period {
        match tri!(value_at(mode, extent * step)) {
            Some(Slot { stride, basis, .. })
                if stride as i128 == extent as i128 * first.stride as i128
                    && basis.0 == first.basis.0 => {}
            _ => return Ok(Some(Slot { extent, ..first })),
        }
        (extent, *work) = (extent + 1, *work + 1);
        if *work > MAX_EXACT_STEPS {
            refuse!(PossibleCarry { boundary }, Blame::Operand(1));
        }
    }
    Ok(Some(Slot { extent: count, ..first }))
}

/// The value of `mode` at `position` as a stride, unless it lies along several axes.
const fn value_at(mode: Part<'_>, position: i64) -> Result<Option<Slot>, Error> {
    let (mut digits, mut value) = ([0; MAX_LEAVES], Slot::UNIT);
    mode.split_index(position, &mut digits);
    each!(j in mode.start, mode.end => {
        let basis = mode.slots[j].basis;
        if digits[j] != 0 && (value.stride == 0 || value.basis.0 != basis.0) {
            match (tri!(mode.component(&digits, basis)), value.stride) {
                (0, _) => {}
                (stride, 0) => value.set_stride(stride, basis),
                _ => return Ok(None),
            }
        }
    });
    Ok(Some(value))
}

/// Says that a layout of the values of one `leaf` would end a leaf after `run` of them, in the walk's
/// words if that refuses the leaf.
const fn broken(left: Part<'_>, leaf: Slot, run: i64) -> Error {
    match Walk::new(0).run(&mut { Tree::EMPTY }, left, Tree::of(leaf).root(), Symbols::NONE) {
        Err(error) => error,
        Ok(()) => Error::new(ErrorKind::BrokenRun { run, count: leaf.extent }),
    }
}

/// `error`, naming the coordinate that is so many `steps` along one `leaf` of `right`.
const fn at_step(error: Error, right: Part<'_>, leaf: usize, steps: i64) -> Error {
    let mut digits = [0; MAX_LEAVES];
    digits[leaf] = steps;
    let blame = match error.blame {
        Blame::Stride(..) => Blame::Stride(1, leaf as u8),
        _ => Blame::Extent(1, leaf as u8),
    };
    error.blame(blame).with_note(Shown::Tuple(carry::by_mode(right, &digits).root()))
}

/// Appends `(tile, rest)`.
#[cold]
#[inline(never)]
pub(super) const fn push_divided(
    out: &mut Tree,
    layout: Part<'_>,
    tile: Part<'_>,
) -> Result<(), Error> {
    let mut pair = Tree::EMPTY;
    if tile.require_offsets().is_ok() {
        tri!(divide::push_pair(&mut pair, layout, tile, Symbols::NONE));
    } else {
        pair = tri!(axes::tile_and_rest(layout, tile)).tree;
    }
    match push(out, layout, tri!(Layout::from_tree(&pair, None)).tree.root()) {
        Err(error) => Err(error.blame(Blame::Operand(1))),
        done => done,
    }
}

/// Appends `(block, copies)`.
#[cold]
#[inline(never)]
pub(super) const fn push_repeated(
    out: &mut Tree,
    block: Part<'_>,
    copies: Part<'_>,
) -> Result<(), Error> {
    let (mut places, mut copies) = (Tree::EMPTY, copies.to_tree());
    if block.require_offsets().is_ok() && copies.root().require_offsets().is_ok() {
        let span = tri!(push_gaps(&mut places, block, 0)).span;
        places.push(Slot::new(2, span));
        tri!(places.check_built());
        places.end_list(0);
    } else {
        places = tri!(axes::places(block, &mut copies)).tree;
    }
    out.open();
    out.push_part(block);
    tri!(push(out, places.root(), copies.root()));
    out.close();
    Ok(())
}
