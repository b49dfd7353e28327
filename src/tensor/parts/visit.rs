//! Loops over the elements of a masked tile that exist, clipped so that none needs a check.

#![allow(unsafe_code)]

use layout_core::each;

use super::cover::first_is_fastest;
use super::masked::{AXES, Masked};
use crate::tensor::algorithms::{check_sizes, check_static_sizes};
use crate::tensor::{Storage, StorageMut, Tensor, TensorError};
use crate::typed::call_site::keep_call_site;
use crate::{AnyLayout, StaticLayout};

impl<S: Storage, L: AnyLayout, C: StaticLayout> Masked<S, L, C> {
    /// Calls `f` on each element that exists, in an order that follows memory.
    #[inline(always)]
    pub fn for_each(&self, mut f: impl FnMut(&S::Element)) {
        // SAFETY: the element exists.
        self.visit(|_, position| f(unsafe { self.tile.base().add(position).as_ref() }));
    }

    /// Calls `f` on the 1-D coordinate and the position of each element that exists, once.
    #[inline(always)]
    pub(super) fn visit(&self, mut f: impl FnMut(usize, usize)) {
        // The inner loop is over the first mode or over the others, if those have a single step.
        let (inner, step, is_even) = const {
            let (layout, size) = (C::LAYOUT, C::SIZE);
            let (first, leaves) = match layout.mode(0) {
                Ok(first) => (first.size(), first.leaf_count()),
                Err(_) => (size, layout.leaf_count()),
            };
            if first_is_fastest::<L>() || first == size {
                (first, 1, leaves == 1)
            } else {
                (size / first, first, leaves + 1 == layout.leaf_count())
            }
        };
        let outer_step = if step == 1 { inner } else { 1 };
        let mut at = |index| f(index, self.tile.place(self.tile.layout().sum_at_index(index)));
        if self.is_full() {
            return each!(i in 0, C::SIZE / inner => {
                each!(j in 0, inner => { at(i * outer_step + j * step) });
            });
        }
        each!(i in 0, C::SIZE / inner => {
            let start = i * outer_step;
            let count = if is_even && inner > 1 { self.steps_within(start, step).min(inner) } else { inner };
            each!(j in 0, count => {
                if is_even && inner > 1 || self.is_within(self.places.coord_at_index(start + j * step)) {
                    at(start + j * step);
                }
            });
        });
    }

    /// How many elements exist from the 1-D coordinate `start` on, if each `step` moves as the first.
    #[inline(always)]
    fn steps_within(&self, start: usize, step: usize) -> usize {
        let [from, by] = [start, step].map(|index| self.places.coord_at_index::<AXES>(index));
        let mut count = usize::MAX;
        each!(axis in 0, AXES => {
            let left = (self.room[axis] as usize).saturating_sub(from[axis]);
            if left == 0 || by[axis] > 0 {
                count = count.min(left.div_ceil(by[axis].max(1)));
            }
        });
        count
    }
}

impl<S: StorageMut, L: AnyLayout, C: StaticLayout> Masked<S, L, C> {
    /// [`for_each`](Self::for_each), for writing.
    #[inline(always)]
    pub fn for_each_mut(&mut self, mut f: impl FnMut(&mut S::Element)) {
        let base = self.tile.base_mut();
        // SAFETY: the element exists, and `self` is borrowed exclusively.
        self.visit(|_, position| f(unsafe { base.add(position).as_mut() }));
    }

    /// [`for_each_mut`](Self::for_each_mut), with the element of `tile` at the same 1-D coordinate.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    #[inline(always)]
    pub fn zip_with<R: Storage, M: AnyLayout>(
        &mut self,
        tile: &Tensor<R, M>,
        mut f: impl FnMut(&mut S::Element, &R::Element),
    ) -> Result<(), TensorError> {
        keep_call_site!();
        const { check_static_sizes::<M, C>() };
        check_sizes(tile.size(), C::SIZE)?;
        let base = self.tile.base_mut();
        // SAFETY: as above.
        self.visit(|index, position| f(unsafe { base.add(position).as_mut() }, &tile[index]));
        Ok(())
    }
}
