//! The assertions of the notation. Each gives `true`, or an error with a counterexample.

use super::banks::{Phase, Traffic};
use super::equality::difference;
use super::onto::hole;
use super::thread_offsets::ThreadOffsets;
use super::transfer::{Transfer, WIDEST_GLOBAL_BITS};
use super::vectors::by_rising_stride;
use super::{Hardware, Work, at_coordinate, coordinate, map_collision};
use crate::base::error::Blame;
use crate::tree::Shown;
use crate::{Error, ErrorKind, IntTuple, Layout, Map};

pub(crate) const fn assert_conflict_free(
    transfer: &Transfer,
    hardware: Hardware,
) -> Result<bool, Error> {
    let worst = match Traffic::new(transfer, hardware) {
        Ok(traffic) => traffic.worst(traffic.places.swizzle, usize::MAX, &mut Work(0)),
        Err(error) => Err(error),
    };
    let error = match worst {
        Ok(Phase { degree: 1, .. }) => return Ok(true),
        Ok(Phase { warp, value, degree, bank, at_bank: lanes, .. }) => {
            let (degree, bank) = (degree as u8, bank as u8);
            Error::new(ErrorKind::BankConflict { degree, bank, lanes, warp, value })
                .blame(Blame::Operand(0))
        }
        Err(error) => error,
    };
    Err(transfer.during(error, &"assert_conflict_free"))
}

pub(crate) const fn assert_vectorizable(
    layout: &Layout,
    element_bits: u32,
    access_bits: u32,
    tv: Option<&Layout>,
) -> Result<bool, Error> {
    let refusal = match tv {
        Some(tv) => Transfer::new(layout, tv, element_bits, access_bits).legal(WIDEST_GLOBAL_BITS),
        None => vectorizable(&Transfer::new(layout, layout, element_bits, access_bits)),
    };
    let Err(error) = refusal else { return Ok(true) };
    // The operands of `bank_conflicts` have the thread-value layout second, not last.
    let error = error.blame(match error.blame {
        Blame::Operand(1) => Blame::Operand(3),
        Blame::Operand(width @ (2 | 3)) => Blame::Operand(width - 1),
        blame => blame,
    });
    let (element, access) = (Shown::Int(element_bits as i64), Shown::Int(access_bits as i64));
    Err(match tv {
        Some(tv) => {
            error.during(&"assert_vectorizable", &[layout.shown(), element, access, tv.shown()])
        }
        None => error.during(&"assert_vectorizable", &[layout.shown(), element, access]),
    })
}

/// [`Transfer::legal`] for one thread that moves the whole tile by rising stride.
const fn vectorizable(transfer: &Transfer) -> Result<(ThreadOffsets, i64), Error> {
    let (length, layout) =
        (tri!(transfer.vector_length(WIDEST_GLOBAL_BITS)), transfer.tile.innermost());
    let order = Map::new(&tri!(by_rising_stride(layout)));
    let places = tri!(ThreadOffsets::new(&transfer.tile, &order));
    let (width, swizzle) = (tri!(places.widest(1, length)), places.swizzle);
    if width == length {
        return Ok((places, length));
    }
    // Where the next width fails: at a flaw, or else at the last element, which is left over.
    let whole = places.values.size % (2 * width) == 0;
    let flaw = if whole { tri!(places.flaw(swizzle, 2 * width, 1, &mut Work(0))) } else { None };
    let value = if let Some(flaw) = flaw { flaw.value } else { places.values.size - 1 };
    let error = Error::new(ErrorKind::NarrowVector { offset: places.at(0, value), length, width });
    Err(at_coordinate(error.blame(Blame::Operand(0)), layout, tri!(order.by_index(value))))
}

pub(crate) const fn assert_injective(map: &Map) -> Result<bool, Error> {
    during!("assert_injective"(Shown::Text(map.text().as_str())), injective(map))
}

/// The error names the operation `name`.
///
/// # Errors
/// Unless `layout` is bijective.
pub const fn assert_bijective(name: &'static &str, layout: &Layout) -> Result<bool, Error> {
    let error = match (injective(&Map::new(layout)), hole(layout)) {
        (Ok(_), Ok(None)) => return Ok(true),
        (Err(error), _) | (_, Err(error)) => error,
        (_, Ok(Some(offset))) => {
            Error::new(ErrorKind::NoCoordinate { offset }).blame(Blame::Operand(0))
        }
    };
    Err(error.during(name, &[layout.shown()]))
}

const fn injective(map: &Map) -> Result<bool, Error> {
    let (Some((first, second)), layout) = (tri!(map_collision(map)), map.innermost()) else {
        return Ok(true);
    };
    let offset =
        if let Ok(value) = map.crd2idx(&IntTuple::int(first)) { value.as_int() } else { None };
    let (left, right) = (tri!(coordinate(layout, first)), tri!(coordinate(layout, second)));
    let error = Error::new(ErrorKind::Collision { first, second, offset });
    Err(error.blame(Blame::Operand(0)).with_note(Shown::Both(left.0.root(), right.0.root())))
}

pub(crate) const fn assert_functionally_equal(
    first: &Layout,
    second: &Layout,
) -> Result<bool, Error> {
    during!("assert_functionally_equal"(first.shown(), second.shown()), equal(first, second))
}

const fn equal(first: &Layout, second: &Layout) -> Result<bool, Error> {
    let (left, right) = (tri!(first.tree.root().size()), tri!(second.tree.root().size()));
    if left != right {
        refuse!(SizesDiffer { left, right });
    }
    let Some(index) = tri!(difference(first, second)) else { return Ok(true) };
    let kind = match (first.by_index(index), second.by_index(index)) {
        (Ok(left), Ok(right)) => ErrorKind::OffsetsDiffer { index, left, right },
        _ => ErrorKind::CoordinatesDiffer { index },
    };
    Err(at_coordinate(Error::new(kind), first, index))
}
