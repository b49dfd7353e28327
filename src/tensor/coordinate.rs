//! The forms of a coordinate, and their bounds checks.

use core::ops::RangeFull;

use layout_core::{cold_path, each};

use super::TensorError;
use super::error::refusal;
use super::parts::AXES;
use crate::{AnyLayout, Coord, IntTuple, Layout};
use sealed::{Locate, Shaped};

/// Names one element: `usize` for the 1-D coordinate, `[usize; RANK]` with one integer for each
/// mode, or a nested `&IntTuple`. Where the type tells the rank, an array of the wrong length does
/// not compile.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a coordinate",
    note = "write `[row, column]` with a `usize` for each mode, or one `usize` for the 1-D coordinate"
)]
pub trait Coordinate: Locate {}

/// Fixes some modes and leaves others free: a tuple such as `(2, ..)`, in which `..` is CuTe's `_`.
/// An array fixes each of its modes, and a `usize` fixes all at once, as a 1-D coordinate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not select modes",
    note = "each entry is a `usize`, or `..` to keep the mode, as in `(2, ..)`; for some of a mode, use `range::<MODE>(1..3)`"
)]
pub trait Selector: Locate + Shaped {}

pub(super) mod sealed {
    use super::{AXES, AnyLayout, TensorError, cold_path, refusal};

    pub trait Locate: Copy {
        /// The number of entries, if the type tells it.
        const RANK: Option<usize> = None;

        /// The sum of the layout's strides here, with 0 for each free mode.
        ///
        /// Tensors rely on this for memory safety: it has none for whatever lies outside the shape.
        fn find<L: AnyLayout>(self, layout: &L) -> Option<i64>;

        /// What is wrong with the entries that are not free.
        fn why_outside<L: AnyLayout>(self, layout: &L) -> Option<TensorError>;

        /// [`find`](Self::find), or why not.
        #[inline(always)]
        fn locate<L: AnyLayout>(self, layout: &L) -> Result<i64, TensorError> {
            if let Some(sum) = self.find(layout) {
                return Ok(sum);
            }
            cold_path();
            // Otherwise a free mode is empty.
            let empty = TensorError::OutOfRange { mode: None, index: 0, extent: 0 };
            Err(refusal!(self.why_outside(layout).unwrap_or(empty)))
        }
    }

    pub trait Shaped {
        /// For each mode, whether it is free; or `None` for a 1-D coordinate.
        const FREE: Option<&'static [bool]>;

        /// The integer for a mode, or the 1-D coordinate.
        fn entry(&self, mode: usize) -> usize;

        /// The value here of a layout with coordinate strides.
        fn place<L: AnyLayout>(&self, layout: &L) -> [usize; AXES];
    }
}

/// Refuses a wrong rank, if the types tell both.
pub(super) const fn check_static_rank<L: AnyLayout, C: Locate>() -> Result<(), TensorError> {
    match (C::RANK, L::STATIC_RANK) {
        (Some(found), Some(expected)) if found != expected => {
            Err(TensorError::RankMismatch { found, expected })
        }
        _ => Ok(()),
    }
}

impl Coordinate for usize {}
impl Selector for usize {}

impl Shaped for usize {
    const FREE: Option<&'static [bool]> = None;

    #[inline(always)]
    fn entry(&self, _: usize) -> usize {
        *self
    }

    #[inline(always)]
    fn place<L: AnyLayout>(&self, layout: &L) -> [usize; AXES] {
        layout.coord_at_index(*self)
    }
}

impl Locate for usize {
    #[inline(always)]
    fn find<L: AnyLayout>(self, layout: &L) -> Option<i64> {
        if self < layout.size() { Some(layout.sum_at_index(self)) } else { None }
    }

    #[inline(always)]
    fn why_outside<L: AnyLayout>(self, layout: &L) -> Option<TensorError> {
        let extent = layout.size();
        (self >= extent).then_some(TensorError::OutOfRange { mode: None, index: self, extent })
    }
}

impl<const RANK: usize> Coordinate for [usize; RANK] {}
impl<const RANK: usize> Selector for [usize; RANK] {}

impl<const RANK: usize> Shaped for [usize; RANK] {
    const FREE: Option<&'static [bool]> = Some(&[false; RANK]);

    #[inline(always)]
    fn entry(&self, mode: usize) -> usize {
        if mode < RANK { self[mode] } else { 0 }
    }

    #[inline(always)]
    fn place<L: AnyLayout>(&self, layout: &L) -> [usize; AXES] {
        layout.coord_at(*self)
    }
}

impl<const RANK: usize> Locate for [usize; RANK] {
    const RANK: Option<usize> = Some(RANK);

    #[inline(always)]
    fn find<L: AnyLayout>(self, layout: &L) -> Option<i64> {
        layout.sum_inside(self)
    }

    #[inline(always)]
    fn why_outside<L: AnyLayout>(self, layout: &L) -> Option<TensorError> {
        first_outside(self, &[false; RANK], layout)
    }
}

#[inline(always)]
fn first_outside<const RANK: usize>(
    coordinate: [usize; RANK],
    free: &[bool; RANK],
    layout: &impl AnyLayout,
) -> Option<TensorError> {
    if RANK != layout.rank() {
        return Some(TensorError::RankMismatch { found: RANK, expected: layout.rank() });
    }
    let sizes = layout.mode_sizes();
    each!(mode in 0, RANK => {
        if !free[mode] && coordinate[mode] >= sizes[mode] {
            return Some(refusal!(TensorError::OutOfRange { mode: Some(mode), index: coordinate[mode], extent: sizes[mode] }));
        }
    });
    None
}

impl Coordinate for &IntTuple {}

impl Locate for &IntTuple {
    fn find<L: AnyLayout>(self, layout: &L) -> Option<i64> {
        flat_index(self, layout).ok().map(|index| layout.sum_at_index(index))
    }

    fn why_outside<L: AnyLayout>(self, layout: &L) -> Option<TensorError> {
        flat_index(self, layout).err()
    }
}

fn flat_index(coordinate: &IntTuple, layout: &impl AnyLayout) -> Result<usize, TensorError> {
    let layout = layout.try_to_layout()?;
    check_nested(&Coord::fixed(coordinate), &layout)?;
    Ok(coordinate.crd2flat(&layout.shape())? as usize)
}

/// Refuses a nested coordinate outside the shape. The error counts leaves as modes.
pub(super) fn check_nested(coordinate: &Coord, layout: &Layout) -> Result<(), TensorError> {
    let shape = layout.shape();
    let digits = Layout::identity(&shape)?.slice_offset(coordinate)?;
    match digits
        .leaves()
        .zip(shape.leaves())
        .enumerate()
        .find(|&(_, (digit, extent))| !(0..extent).contains(&digit))
    {
        Some((_, (index @ ..0, _))) => Err(TensorError::NegativeCoordinate { index }),
        Some((leaf, (digit, extent))) => Err(TensorError::OutOfRange {
            mode: Some(leaf),
            index: digit as usize,
            extent: extent as usize,
        }),
        None => Ok(()),
    }
}

/// One entry of a tuple that is a [`Selector`]: `usize` or `..`.
pub trait Entry: Copy {
    const IS_FREE: bool;
    fn index(self) -> usize;
}

impl Entry for usize {
    const IS_FREE: bool = false;
    #[inline]
    fn index(self) -> usize {
        self
    }
}

impl Entry for RangeFull {
    const IS_FREE: bool = true;
    #[inline]
    fn index(self) -> usize {
        0
    }
}

macro_rules! tuples {
    ($(($($entry:ident $field:tt),+))+) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($entry: Entry),+> Selector for ($($entry,)+) {}

        impl<$($entry: Entry),+> Shaped for ($($entry,)+) {
            const FREE: Option<&'static [bool]> = Some(&[$($entry::IS_FREE),+]);

            #[inline(always)]
            fn entry(&self, mode: usize) -> usize {
                [$(self.$field.index()),+].entry(mode)
            }

            #[inline(always)]
            fn place<L: AnyLayout>(&self, layout: &L) -> [usize; AXES] {
                [$(self.$field.index()),+].place(layout)
            }
        }

        impl<$($entry: Entry),+> Locate for ($($entry,)+) {
            #[inline(always)]
            fn find<L: AnyLayout>(self, layout: &L) -> Option<i64> {
                [$(self.$field.index()),+].find(layout)
            }

            #[inline(always)]
            fn why_outside<L: AnyLayout>(self, layout: &L) -> Option<TensorError> {
                first_outside([$(self.$field.index()),+], &[$($entry::IS_FREE),+], layout)
            }
        }
    )+};
}

tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
