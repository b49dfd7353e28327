//! Padding the rows of a tile, where no swizzle is good enough.

use super::banks::Traffic;
use super::{Access, Transfer, Work};
use crate::{Error, ErrorKind, Layout, Swizzle};

/// A tile with unused elements after each row, where a row runs along the mode of the smallest
/// stride.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Padding {
    /// The number of elements added to each row.
    pub elements: usize,
    /// The padded tile, without a swizzle.
    pub layout: Layout,
    /// The worst degree of any access to it.
    pub degree: usize,
}

/// The smallest padding with a degree under `bar`. After `row` elements the banks repeat.
pub(super) const fn smallest(
    tile: &Layout,
    element_bits: u32,
    accesses: &[Access],
    row: usize,
    bar: usize,
) -> Result<Option<Padding>, Error> {
    let (Some(pitch), 2..) = (pitch(tile), bar) else { return Ok(None) };
    let mut work = Work(0);
    each!(elements in 1, row + 1 => {
        let Ok(layout) = padded(tile, pitch, elements as i64) else { break };
        let mut degree = 1;
        each!(i in 0, accesses.len() => {
            let Access { tv, bits, hardware } = &accesses[i];
            let own = match Traffic::new(&Transfer::new(&layout, tv, element_bits, *bits), *hardware) {
                Ok(traffic) => tri!(traffic.worst(Swizzle::IDENTITY, bar, &mut work)).degree,
                Err(error) if matches!(error.kind(), ErrorKind::TooMuchWork { .. }) => return Err(error),
                // This padding breaks a vector.
                Err(_) => bar,
            };
            degree = if own > degree { own } else { degree };
            if degree >= bar {
                break;
            }
        });
        if degree < bar {
            return Ok(Some(Padding { elements, layout, degree }));
        }
    });
    Ok(None)
}

/// The distance between rows, if every leaf either stays within a row or steps by whole rows.
const fn pitch(tile: &Layout) -> Option<i64> {
    let (order, mut span, mut pitch) = (tile.tree.order_by_stride(), 1, None);
    let mut row_mode = None;
    each!(step in 0, tile.tree.len => {
        let slot = &tile.tree.slots[order[step]];
        if !slot.moves() {
            continue;
        }
        let mode = mode_of(tile, order[step]);
        match (row_mode, pitch) {
            _ if slot.stride < 0 => return None,
            (_, Some(pitch)) if slot.stride % pitch != 0 => return None,
            (_, Some(_)) => {}
            (Some(row_mode), None) if row_mode != mode => pitch = Some(slot.stride),
            _ => (row_mode, span) = (Some(mode), span + (slot.extent - 1) * slot.stride),
        }
    });
    if matches!(pitch, Some(pitch) if pitch >= span) { pitch } else { None }
}

/// The mode that holds `leaf`, by the leaf after its end.
const fn mode_of(tile: &Layout, leaf: usize) -> usize {
    let mut modes = tile.tree.root().modes();
    while let Some(mode) = modes.next() {
        if leaf < mode.end {
            return mode.end;
        }
    }
    leaf
}

const fn padded(tile: &Layout, pitch: i64, elements: i64) -> Result<Layout, Error> {
    let mut tree = tile.tree;
    each!(i in 0, tree.len => {
        let stride = &mut tree.slots[i].stride;
        *stride = add!(*stride, mul!(*stride / pitch, elements));
    });
    tile.with_tree(&tree)
}
