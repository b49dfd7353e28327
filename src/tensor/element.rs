//! References to single elements.

#![allow(unsafe_code)]

use core::ops::{Index, IndexMut};

use super::coordinate::check_static_rank;
use super::error::expect;
use super::{Coordinate, Storage, StorageMut, Tensor};
use crate::AnyMap;

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// The element at `coordinate`, or `None` where indexing would panic.
    #[inline]
    pub fn get<C: Coordinate>(&self, coordinate: C) -> Option<&S::Element> {
        const { expect(check_static_rank::<L::Inner, C>()) };
        let position = self.place(coordinate.find(self.inner())?);
        // SAFETY: the coordinate is in the shape, so the tensor's invariant covers its position.
        Some(unsafe { self.base().offset(position).as_ref() })
    }
}

impl<S: StorageMut, L: AnyMap> Tensor<S, L> {
    /// The element at `coordinate`, or `None` where indexing would panic.
    #[inline]
    pub fn get_mut<C: Coordinate>(&mut self, coordinate: C) -> Option<&mut S::Element> {
        const { expect(check_static_rank::<L::Inner, C>()) };
        let position = self.place(coordinate.find(self.inner())?);
        // SAFETY: as in `get`, and `self` is borrowed exclusively.
        Some(unsafe { self.base_mut().offset(position).as_mut() })
    }
}

impl<S: Storage, L: AnyMap, C: Coordinate> Index<C> for Tensor<S, L> {
    type Output = S::Element;

    #[inline]
    #[track_caller]
    fn index(&self, coordinate: C) -> &S::Element {
        const { expect(check_static_rank::<L::Inner, C>()) };
        let Some(value) = coordinate.find(self.inner()) else {
            outside(coordinate, *self.layout())
        };
        // SAFETY: as in `get`.
        unsafe { self.base().offset(self.place(value)).as_ref() }
    }
}

impl<S: StorageMut, L: AnyMap, C: Coordinate> IndexMut<C> for Tensor<S, L> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, coordinate: C) -> &mut S::Element {
        const { expect(check_static_rank::<L::Inner, C>()) };
        let Some(value) = coordinate.find(self.inner()) else {
            outside(coordinate, *self.layout())
        };
        let position = self.place(value);
        // SAFETY: as in `get_mut`.
        unsafe { self.base_mut().offset(position).as_mut() }
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn outside(coordinate: impl Coordinate, layout: impl AnyMap) -> ! {
    match coordinate.locate(layout.inner()) {
        Err(error) => panic!("cannot index a tensor of layout {layout}: {error}"),
        Ok(_) => unreachable!(),
    }
}
