//! Whether a layout's offsets leave holes.

use super::{Work, is_injective, min};
use crate::base::error::Blame;
use crate::layout::to_i64;
use crate::layout::{Sums, collision};
use crate::tree::{Basis, Shown};
use crate::{Error, Layout};

/// Whether some coordinate has each offset from 0 to the highest. If there are negative offsets,
/// it starts from the lowest.
///
/// ```
/// # use layout_core::analysis::is_surjective;
/// assert!(is_surjective(&"(4,2):(1,3)".parse()?)?);
/// assert!(!is_surjective(&"(4,2):(1,5)".parse()?)?);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If it has coordinate strides.
pub const fn is_surjective(layout: &Layout) -> Result<bool, Error> {
    Ok(tri!(during!("is_surjective"(layout.shown()), hole(layout))).is_none())
}

/// Whether the offsets are exactly `0..size`, each at least once.
///
/// ```
/// # use layout_core::analysis::is_surjective_onto;
/// assert!(is_surjective_onto(&"(4,2):(1,3)".parse()?, 7)?);
/// assert!(!is_surjective_onto(&"(4,2):(1,3)".parse()?, 8)?);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If it has coordinate strides.
pub const fn is_surjective_onto(layout: &Layout, size: usize) -> Result<bool, Error> {
    let (lowest, highest) =
        tri!(during!("is_surjective"(layout.shown(), Shown::Ints(&[size])), layout.offset_range()));
    Ok(lowest == 0 && highest == tri!(to_i64(size)) - 1 && tri!(is_surjective(layout)))
}

/// Whether it is both [injective](is_injective) and [surjective](is_surjective): it fills one
/// contiguous block, each offset once.
///
/// ```
/// # use layout_core::analysis::is_bijective;
/// assert!(is_bijective(&"Sw<3,3,3> o (128,64):(64,1)".parse()?)?);
/// assert!(!is_bijective(&"(128,64):(72,1)".parse()?)?);
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Errors
/// If it has coordinate strides.
pub const fn is_bijective(layout: &Layout) -> Result<bool, Error> {
    let (lowest, highest) = tri!(during!("is_bijective"(layout.shown()), layout.offset_range()));
    let span = highest as i128 - min(lowest, 0) as i128 + 1;
    if span != tri!(layout.tree.root().size()) as i128 {
        return Ok(false);
    }
    if layout.prefix.is_none() { Ok(inner_hole(layout).is_none()) } else { is_injective(layout) }
}

/// An offset that [`is_surjective`] asks for and no coordinate has.
pub(super) const fn hole(layout: &Layout) -> Result<Option<i64>, Error> {
    let (lowest, highest) = match layout.offset_range() {
        Ok((1.., _)) => return Ok(Some(0)),
        Ok(range) => range,
        Err(error) => return Err(error.blame(Blame::Operand(0))),
    };
    let (swizzle, (least, most)) =
        (layout.element_swizzle(), tri!(layout.unswizzled().offset_range()));
    let (bottom, span) = (least + layout.swizzle_offset(), highest as i128 - lowest as i128);
    match inner_hole(layout) {
        None if span == (most - least) as i128 => return Ok(None),
        Some(distance) => {
            let offset = swizzle.apply(bottom + distance);
            if lowest < offset && offset < highest {
                return Ok(Some(offset));
            }
        }
        None => {}
    }
    if span + 1 == tri!(layout.tree.root().size()) as i128 && tri!(collision(layout)).is_none() {
        return Ok(None);
    }
    // A swizzle can open a hole or close one only near the ends, so the search starts from both.
    let (mut sums, mut work, mut step) = (Sums::new(layout, Basis::OFFSET), Work(0), 0);
    while step as i128 <= span {
        let offset = if step % 2 == 0 { lowest + step / 2 } else { highest - step / 2 };
        if !tri!(sums.reaches(swizzle.apply(offset) as i128 - bottom as i128, &mut work)) {
            return Ok(Some(offset));
        }
        tri!(work.spend(1));
        step += 1;
    }
    Ok(None)
}

/// The first hole before the swizzle, counted from the lowest offset: where a stride leaps past the
/// end of all that the smaller ones cover.
const fn inner_hole(layout: &Layout) -> Option<i64> {
    let (order, mut covered) = (layout.tree.order_by_stride(), 1);
    each!(step in 0, layout.tree.len => {
        let slot = &layout.tree.slots[order[step]];
        if slot.moves() && slot.stride.abs() > covered {
            return Some(covered);
        }
        covered += (slot.extent - 1) * slot.stride.abs();
    });
    None
}
