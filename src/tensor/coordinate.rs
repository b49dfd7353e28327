//! The forms of a coordinate, and their bounds checks.

use core::ops::RangeFull;

use super::TensorError;
use crate::{AnyLayout, Coord, IntTuple, Layout};
use sealed::{Locate, Shaped};

/// Names one element: `usize` for the 1-D coordinate, `[usize; RANK]` with one integer for each
/// mode, or a nested `&IntTuple`. On a static layout, an array of the wrong length does not compile.
pub trait Coordinate: Locate {}

/// Fixes some modes and leaves others free: a tuple such as `(2, ..)`, in which `..` is CuTe's `_`.
/// An array fixes each of its modes, and a `usize` fixes all at once, as a 1-D coordinate.
pub trait Selector: Locate + Shaped {}

pub(super) mod sealed {
    use super::{AnyLayout, TensorError};

    pub trait Locate: Copy {
        /// The number of entries, if the type tells it.
        const RANK: Option<usize> = None;

        /// The layout's value here, with 0 for each free mode.
        ///
        /// Tensors rely on this for memory safety: it refuses whatever lies outside the shape.
        fn locate<L: AnyLayout>(self, layout: &L) -> Result<i64, TensorError>;

        /// [`locate`](Self::locate) without the work of saying why not.
        #[inline]
        fn find<L: AnyLayout>(self, layout: &L) -> Option<i64> {
            self.locate(layout).ok()
        }
    }

    pub trait Shaped {
        /// For each mode, whether it is free; or `None` for a 1-D coordinate.
        const FREE: Option<&'static [bool]>;
    }
}

/// Refuses a wrong rank, if the types tell both.
pub(super) const fn check_static_rank<L: AnyLayout, C: Coordinate>() -> Result<(), TensorError> {
    match (C::RANK, L::STATIC) {
        (Some(found), Some(layout)) if found != layout.rank() => {
            Err(TensorError::RankMismatch { found, expected: layout.rank() })
        }
        _ => Ok(()),
    }
}

impl Coordinate for usize {}
impl Selector for usize {}

impl Shaped for usize {
    const FREE: Option<&'static [bool]> = None;
}

impl Locate for usize {
    #[inline]
    fn locate<L: AnyLayout>(self, layout: &L) -> Result<i64, TensorError> {
        let extent = layout.size();
        if self >= extent {
            return Err(TensorError::OutOfRange { mode: None, index: self, extent });
        }
        Ok(layout.signed_at_index(self))
    }
}

impl<const RANK: usize> Coordinate for [usize; RANK] {}
impl<const RANK: usize> Selector for [usize; RANK] {}

impl<const RANK: usize> Shaped for [usize; RANK] {
    const FREE: Option<&'static [bool]> = Some(&[false; RANK]);
}

impl<const RANK: usize> Locate for [usize; RANK] {
    const RANK: Option<usize> = Some(RANK);

    #[inline]
    fn find<L: AnyLayout>(self, layout: &L) -> Option<i64> {
        layout.offset_inside(self)
    }

    #[inline]
    fn locate<L: AnyLayout>(self, layout: &L) -> Result<i64, TensorError> {
        match layout.offset_inside(self) {
            Some(offset) => Ok(offset),
            None => Err(why_outside(&self, &layout.to_layout())),
        }
    }
}

#[cold]
pub(super) fn why_outside(coordinate: &[usize], layout: &Layout) -> TensorError {
    let extents = layout.modes().map(|mode| mode.size());
    match extents.zip(coordinate).enumerate().find(|&(_, (extent, &index))| index >= extent) {
        Some((mode, (extent, &index))) if coordinate.len() == layout.rank() => {
            TensorError::OutOfRange { mode: Some(mode), index, extent }
        }
        _ => TensorError::RankMismatch { found: coordinate.len(), expected: layout.rank() },
    }
}

impl Coordinate for &IntTuple {}

impl Locate for &IntTuple {
    fn locate<L: AnyLayout>(self, layout: &L) -> Result<i64, TensorError> {
        let layout = layout.to_layout();
        check_nested(&Coord::fixed(self), &layout)?;
        Ok(layout.signed_at_index(self.crd2flat(&layout.shape())? as usize))
    }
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
        impl<$($entry: Entry),+> Selector for ($($entry,)+) {}

        impl<$($entry: Entry),+> Shaped for ($($entry,)+) {
            const FREE: Option<&'static [bool]> = Some(&[$($entry::IS_FREE),+]);
        }

        impl<$($entry: Entry),+> Locate for ($($entry,)+) {
            #[inline]
            fn locate<L: AnyLayout>(self, layout: &L) -> Result<i64, TensorError> {
                [$(self.$field.index()),+].locate(layout)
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
