//! Whether two coordinates of a layout, or of any map, share a value.

use super::Work;
use crate::layout::collision;
use crate::map::Stage;
use crate::tree::Shown;
use crate::{Error, Layout, Map};

/// The offsets that the enumeration remembers at a time, since it cannot allocate.
const BATCH: usize = 512;

/// Whether every coordinate has a value of its own. Coordinate strides are allowed.
///
/// ```
/// # use layout_core::analysis::is_injective;
/// assert!(is_injective(&"(3,2):(2,3)".parse()?)?);
/// assert!(!is_injective(&"(4,3):(2,3)".parse()?)?);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If many leaves interleave so that the search passes
/// [`MAX_ANALYSIS_STEPS`](crate::limits::MAX_ANALYSIS_STEPS).
pub const fn is_injective(layout: &Layout) -> Result<bool, Error> {
    if let Ok(span) = layout.tree.root().span()
        && span < tri!(layout.tree.root().size())
    {
        return Ok(false);
    }
    Ok(tri!(during!("is_injective"(layout.shown()), collision(layout))).is_none())
}

/// Two 1-D coordinates with the same offset, the lower first.
///
/// # Errors
/// If a stage could merge two values, and comparing them all passes
/// [`MAX_ANALYSIS_STEPS`](crate::limits::MAX_ANALYSIS_STEPS).
pub const fn map_collision(map: &Map) -> Result<Option<(i64, i64)>, Error> {
    during!("is_injective"(Shown::Text(map.text().as_str())), search(map))
}

const fn search(map: &Map) -> Result<Option<(i64, i64)>, Error> {
    let found = tri!(collision(map.innermost()));
    if found.is_some() || map.as_layout().is_some() {
        return Ok(found);
    } else if map.has_coordinate_strides() {
        return search(&tri!(map.flattened(None)));
    }
    tri!(map.bounds());
    // A swizzle is a permutation, and a layout keeps values apart if it is injective and has them all.
    let (chain, sums, mut number) = (map.chain(), tri!(map.innermost().offset_range()), 0);
    while let Some((offset, stage)) = chain.stage(number) {
        let (low, high) = tri!(chain.bounds(number, sums));
        let (least, most) = (add!(low, offset), add!(high, offset));
        let keeps_apart = match stage {
            Stage::Swizzle(_) => true,
            Stage::Axes => false,
            Stage::Layout(layout) => {
                least >= 0 && most < layout.size() as i64 && matches!(collision(&layout), Ok(None))
            }
            Stage::Xor(_) => chain.has_independent_steps(number, most),
        };
        if !keeps_apart {
            return enumerate(map);
        }
        number += 1;
    }
    Ok(None)
}

/// Hashes each batch of offsets in turn, and looks up all later ones in it.
const fn enumerate(map: &Map) -> Result<Option<(i64, i64)>, Error> {
    let (size, mut work, mut start) = (map.innermost().size(), Work(0), 0);
    while start < size {
        let mut table: [Option<(i64, usize)>; 2 * BATCH] = [None; 2 * BATCH];
        each!(index in start, size => {
            tri!(work.spend(1));
            let offset = tri!(map.by_index(index as i64));
            let mut place = ((offset as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize;
            while let Some((other, first)) = table[place % table.len()] {
                if other == offset {
                    return Ok(Some((first as i64, index as i64)));
                }
                place += 1;
            }
            if index < start + BATCH {
                table[place % table.len()] = Some((offset, index));
            }
        });
        start += BATCH;
    }
    Ok(None)
}
