//! The assertions of the notation. Each gives `true`, or an error with a counterexample.

use super::banks::{Phase, Traffic};
use super::equality::difference;
use super::injective::collision;
use super::onto::hole;
use super::pattern::Pattern;
use super::vectors::{WIDEST_GLOBAL_BITS, by_rising_stride, during_access, legal, vector_length};
use super::{Hardware, Work, at_coordinate, coordinate};
use crate::base::error::Blame;
use crate::tree::Shown;
use crate::{Error, ErrorKind, Layout};

pub(crate) const fn assert_conflict_free(
    smem: &Layout,
    tv: &Layout,
    element_bits: u32,
    access_bits: u32,
    hardware: Hardware,
) -> Result<bool, Error> {
    let worst = match Traffic::new(smem, tv, element_bits, access_bits, hardware) {
        Ok(traffic) => traffic.worst(smem.element_swizzle(), usize::MAX, &mut Work(0)),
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
    Err(during_access(error, &"assert_conflict_free", smem, tv, element_bits, access_bits))
}

pub(crate) const fn assert_vectorizable(
    layout: &Layout,
    element_bits: u32,
    access_bits: u32,
    tv: Option<&Layout>,
) -> Result<bool, Error> {
    let error = match tv {
        Some(tv) => match legal(layout, tv, element_bits, access_bits, WIDEST_GLOBAL_BITS) {
            Ok(_) => return Ok(true),
            Err(error) => error,
        },
        None => match vectorizable(layout, element_bits, access_bits) {
            Ok(()) => return Ok(true),
            Err(error) => error,
        },
    };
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

const fn vectorizable(layout: &Layout, element_bits: u32, access_bits: u32) -> Result<(), Error> {
    let length = tri!(vector_length(layout, element_bits, access_bits, WIDEST_GLOBAL_BITS));
    let (order, swizzle) = (tri!(by_rising_stride(layout)), layout.element_swizzle());
    let pattern = tri!(Pattern::new(layout, &order));
    let width = tri!(pattern.widest(swizzle, 1, length));
    if width == length {
        return Ok(());
    }
    // Where the next width fails: at a flaw, or else at the last element, which is left over.
    let whole = pattern.values.size % (2 * width) == 0;
    let flaw = if whole { tri!(pattern.flaw(swizzle, 2 * width, 1, &mut Work(0))) } else { None };
    let value = if let Some(flaw) = flaw { flaw.value } else { pattern.values.size - 1 };
    let offset = swizzle.apply(pattern.at(0, value));
    let error = Error::new(ErrorKind::NarrowVector { offset, length, width });
    Err(at_coordinate(error.blame(Blame::Operand(0)), layout, tri!(order.by_index(value))))
}

pub(crate) const fn assert_injective(layout: &Layout) -> Result<bool, Error> {
    during!("assert_injective"(layout.shown()), injective(layout))
}

/// The error names the operation `name`.
///
/// # Errors
/// Unless `layout` is bijective.
pub const fn assert_bijective(name: &'static &str, layout: &Layout) -> Result<bool, Error> {
    let error = match (injective(layout), hole(layout)) {
        (Ok(_), Ok(None)) => return Ok(true),
        (Err(error), _) | (_, Err(error)) => error,
        (_, Ok(Some(offset))) => {
            Error::new(ErrorKind::NoCoordinate { offset }).blame(Blame::Operand(0))
        }
    };
    Err(error.during(name, &[layout.shown()]))
}

const fn injective(layout: &Layout) -> Result<bool, Error> {
    let Some((first, second)) = tri!(collision(layout)) else { return Ok(true) };
    let offset = if let Ok(offset) = layout.by_index(first) { Some(offset) } else { None };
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
