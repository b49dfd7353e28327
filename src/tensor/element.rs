//! References to single elements.

#![allow(unsafe_code)]

use core::ops::{Index, IndexMut};

use super::coordinate::check_static_rank;
use super::error::expect;
use super::{Coordinate, Storage, StorageMut, Tensor, TensorError};
use crate::AnyMap;
use crate::typed::call_site::keep_call_site;
use crate::typed::expression::Node;
use crate::typed::{Addressing, ON_GPU};

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// The element at `coordinate`, or `None` where indexing would panic.
    #[inline(always)]
    pub fn get<C: Coordinate>(&self, coordinate: C) -> Option<&S::Element> {
        keep_call_site!();
        const { expect(check_static_rank::<L::Inner, C>()) };
        let position = self.place(coordinate.find(self.inner())?);
        // SAFETY: the coordinate is in the shape, so the tensor's invariant covers its position.
        Some(unsafe { self.base().add(position).as_ref() })
    }
}

impl<S: StorageMut, L: AnyMap> Tensor<S, L> {
    /// The element at `coordinate`, or `None` where indexing would panic.
    #[inline(always)]
    pub fn get_mut<C: Coordinate>(&mut self, coordinate: C) -> Option<&mut S::Element> {
        keep_call_site!();
        const { expect(check_static_rank::<L::Inner, C>()) };
        let position = self.place(coordinate.find(self.inner())?);
        // SAFETY: as in `get`, and `self` is borrowed exclusively.
        Some(unsafe { self.base_mut().add(position).as_mut() })
    }
}

impl<S: Storage, L: AnyMap, C: Coordinate> Index<C> for Tensor<S, L> {
    type Output = S::Element;

    #[inline(always)]
    #[track_caller]
    fn index(&self, coordinate: C) -> &S::Element {
        keep_call_site!();
        const { expect(check_static_rank::<L::Inner, C>()) };
        let Some(value) = coordinate.find(self.inner()) else {
            outside(coordinate, *self.layout())
        };
        // SAFETY: as in `get`.
        unsafe { self.base().add(self.place(value)).as_ref() }
    }
}

impl<S: StorageMut, L: AnyMap, C: Coordinate> IndexMut<C> for Tensor<S, L> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, coordinate: C) -> &mut S::Element {
        keep_call_site!();
        const { expect(check_static_rank::<L::Inner, C>()) };
        let Some(value) = coordinate.find(self.inner()) else {
            outside(coordinate, *self.layout())
        };
        let position = self.place(value);
        // SAFETY: as in `get_mut`.
        unsafe { self.base_mut().add(position).as_mut() }
    }
}

/// Panics. A mixed layout is not printed, since that would bring in the code that binds it.
#[inline(always)]
#[track_caller]
fn outside<L: AnyMap>(coordinate: impl Coordinate, layout: L) -> ! {
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn with_layout(coordinate: impl Coordinate, layout: impl AnyMap) -> ! {
        let Err(error) = coordinate.locate(layout.inner()) else { unreachable!() };
        panic!("cannot index a tensor of layout {layout}: {error}")
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn with_numbers(coordinate: impl Coordinate, layout: impl AnyMap) -> ! {
        match coordinate.why_outside(layout.inner()) {
            Some(TensorError::OutOfRange { mode: Some(mode), index, extent }) => {
                panic!(
                    "cannot index a tensor: coordinate {index} is outside mode {mode}, whose extent is {extent}"
                )
            }
            Some(TensorError::OutOfRange { index, extent, .. }) => {
                panic!(
                    "cannot index a tensor: 1-D coordinate {index} is outside a size of {extent}"
                )
            }
            _ => panic!("cannot index a tensor: the coordinate does not fit its shape"),
        }
    }

    if ON_GPU {
        panic!()
    }
    // A copy that is made only here. Otherwise a hot loop stores its coordinate on every turn.
    let coordinate = core::hint::black_box(coordinate);
    if const { L::Inner::FORM.is_some() && L::Inner::STATIC_RANK.is_some() } {
        with_numbers(coordinate, layout)
    } else {
        with_layout(coordinate, layout)
    }
}
