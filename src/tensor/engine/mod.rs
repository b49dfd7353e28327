//! The engine behind every operation on whole tensors.
//!
//! [`nest`] finds the loops that two layouts share. [`copy`] runs them on bytes, so its kernels are
//! compiled once, whatever the element types. For anything else [`patches`] puts them in memory order,
//! and a [`Visitor`] gets runs of elements. [`inline`] does the same for small typed tiles while
//! compiling, and `threads` shares a nest out.

#![allow(unsafe_code)]

mod copy;
mod crossed;
mod inline;
mod instructions;
mod modes;
mod nest;
mod nibbles;
mod patches;
mod prefetch;
mod threads;
mod visitors;

use core::ops::ControlFlow;

pub(super) use copy::{copy, copy_nest};
use instructions::Instructions;
pub(super) use modes::Mode;
use modes::{Loops, Side};
pub(super) use nest::Nest;
pub(super) use nibbles::shuffle_nibbles;
use patches::{Memory, Patch, for_each_patch};
pub(super) use visitors::{Convert, Read, Visitor, Write};

use super::{Storage, Tensor};
use crate::typed::{Addressing, ON_GPU};
use crate::{AnyLayout, AnyMap};

/// Up to this size, indexing each element takes less time than planning.
const INDEXED_SIZE: usize = 16;

/// Two tensors whose positions are visited together. Only their layouts and the source's address are used.
pub(super) struct Pair<'a, R, M, S, L> {
    pub(super) src: &'a Tensor<R, M>,
    pub(super) dst: &'a Tensor<S, L>,
}

impl<R: Storage, M: AnyMap, S: Storage, L: AnyMap> Pair<'_, R, M, S, L> {
    /// Visits each 1-D coordinate once, in any order.
    ///
    /// # Safety
    /// The sizes are equal, and `visitor` was made for these tensors.
    #[inline(always)]
    pub(super) unsafe fn zip<V: Visitor<Source = R::Element>>(&self, visitor: &mut V) {
        // SAFETY: each way visits every coordinate once.
        unsafe {
            if const { inline::serves::<M, L>() } {
                self.zip_inline(visitor);
            } else if ON_GPU || self.dst.size() <= INDEXED_SIZE {
                for index in 0..self.dst.size() {
                    self.visit_one(self.sums(index, index), visitor);
                }
            } else {
                self.walk(&mut self.nest(), visitor);
            }
        }
    }

    /// [`zip`](Self::zip), by several threads if the tensors are large and the feature `rayon` is on.
    ///
    /// # Safety
    /// As there, and clones of `visitor` may visit different destinations on other threads.
    #[inline(always)]
    pub(super) unsafe fn zip_in_parallel<V>(&self, mut visitor: V)
    where
        V: Visitor<Source = R::Element> + Clone,
    {
        // SAFETY: the contract is passed on.
        unsafe {
            if const { threads::AVAILABLE && !inline::serves::<M, L>() }
                && threads::repay(
                    self.dst.size(),
                    size_of::<R::Element>() + size_of::<S::Element>(),
                )
            {
                threads::share(self.nest(), &|nest| self.walk(nest, &mut visitor.clone()));
            } else {
                self.zip(&mut visitor);
            }
        }
    }

    /// Visits each source coordinate once, with the destination that it folds into. Each destination
    /// gets its sources by rising 1-D coordinate.
    ///
    /// # Safety
    /// The ranks are equal, each mode of the destination has extent 1 or that of the source, and
    /// `visitor` was made for these tensors.
    #[inline(always)]
    pub(super) unsafe fn reduce<V: Visitor<Source = R::Element>>(&self, visitor: &mut V) {
        // SAFETY: each way keeps the order.
        unsafe {
            if const { inline::is_small::<M>() && L::Inner::STATIC_SIZE.is_some() } {
                self.reduce_inline(visitor);
            } else if ON_GPU || self.src.size() == 0 {
                for index in 0..self.src.size() {
                    self.visit_one(self.sums(index, self.folded(index)), visitor);
                }
            } else {
                self.walk(&mut self.folding_nest(), visitor);
            }
        }
    }

    /// [`reduce`](Self::reduce), as [`zip_in_parallel`](Self::zip_in_parallel) is `zip`.
    ///
    /// # Safety
    /// As for both.
    #[cfg(feature = "rayon")]
    pub(super) unsafe fn reduce_in_parallel<V>(&self, mut visitor: V)
    where
        V: Visitor<Source = R::Element> + Clone,
    {
        // SAFETY: the contract is passed on, and no destination is in two parts.
        unsafe {
            if threads::repay(self.src.size(), size_of::<R::Element>()) {
                threads::share(self.folding_nest(), &|nest| self.walk(nest, &mut visitor.clone()));
            } else {
                self.reduce(&mut visitor);
            }
        }
    }

    /// The loops over two tensors of one size, which is not 0. They count elements.
    #[inline]
    pub(super) fn nest(&self) -> Nest {
        Nest::new(side(self.src), side(self.dst))
    }

    /// The loops of a reduction, in which a folded mode has a destination stride of 0.
    fn folding_nest(&self) -> Nest {
        let (own, like) = (self.dst.inner(), self.src.inner());
        let loops = Loops::spread(&own.leaf_strides(), &own.mode_sizes(), &like.mode_sizes());
        Nest::new(side(self.src), Side { loops, ..side(self.dst) })
    }

    /// The destination's 1-D coordinate that the source's `index` folds into.
    #[inline(always)]
    fn folded(&self, mut index: usize) -> usize {
        let (own, like) = (self.dst.inner().mode_sizes(), self.src.inner().mode_sizes());
        let (mut folded, mut step) = (0, 1);
        layout_core::each!(mode in 0, self.src.rank() => {
            folded += if own[mode] == 1 { 0 } else { index % like[mode] * step };
            (index, step) = (index / like[mode], step * own[mode]);
        });
        folded
    }

    /// The sums of strides at a 1-D coordinate of each tensor.
    #[inline(always)]
    fn sums(&self, src: usize, dst: usize) -> [i64; 2] {
        [self.src.inner().sum_at_index(src), self.dst.inner().sum_at_index(dst)]
    }

    #[inline(always)]
    fn positions(&self, [src, dst]: [i64; 2]) -> [isize; 2] {
        [self.src.place(src) as isize, self.dst.place(dst) as isize]
    }

    /// Whether positions move as the sums do, so that a visitor can step through them.
    #[inline(always)]
    fn is_strided(&self) -> bool {
        let swizzles = [self.src.inner().element_swizzle(), self.dst.inner().element_swizzle()];
        M::IS_LAYOUT && L::IS_LAYOUT && swizzles[0].bits() + swizzles[1].bits() == 0
    }

    /// # Safety
    /// The sums are those of a pair of elements that is due.
    #[inline(always)]
    unsafe fn visit_one<V: Visitor<Source = R::Element>>(&self, sums: [i64; 2], visitor: &mut V) {
        // SAFETY: the caller vouches for the elements.
        unsafe { visitor.run(self.src.as_ptr(), self.positions(sums), Mode::UNIT) }
    }

    /// Visits all of `nest`, patch by patch.
    ///
    /// # Safety
    /// The nest is all or a part of this pair's, and `visitor` was made for these tensors.
    unsafe fn walk<V: Visitor<Source = R::Element>>(&self, nest: &mut Nest, visitor: &mut V) {
        let (is_strided, instructions) = (self.is_strided(), Instructions::detect());
        let memory = Memory {
            bases: [self.src.as_ptr().cast(), self.dst.as_ptr().cast()],
            widths: [size_of::<R::Element>(), size_of::<S::Element>()],
            bytes: nest.size.saturating_mul(size_of::<R::Element>() + size_of::<S::Element>()),
            may_stage: V::TAKES_COPIES && is_strided,
            converter: visitor.converter(),
        };
        let swizzles = [self.src.inner().element_swizzle(), self.dst.inner().element_swizzle()];
        // SAFETY: the patches partition the nest.
        let mut visit = |patch: &Patch| unsafe {
            if is_strided {
                patch.visit(visitor, instructions);
            } else {
                let Patch { at, inner, outer, .. } = *patch;
                for row in 0..outer.extent {
                    for step in 0..inner.extent {
                        let [src, dst] = inner.moved(outer.moved(at, row), step);
                        let src = self.src.walked(swizzles[0].apply(src as i64) as isize);
                        let dst = self.dst.walked(swizzles[1].apply(dst as i64) as isize);
                        visitor.run(self.src.as_ptr(), [src, dst], Mode::UNIT);
                    }
                }
            }
            if visitor.is_done() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        // SAFETY: only strided elements that may be copied are staged, and a converter is the visitor's.
        let _ = unsafe { for_each_patch(nest, &memory, &mut visit) };
    }
}

/// A tensor's positions before its swizzle and further stages, in elements.
#[inline]
fn side<S: Storage, L: AnyMap>(tensor: &Tensor<S, L>) -> Side {
    let start = tensor.offset().wrapping_add(tensor.inner().swizzle_stage().1);
    Side::new(&tensor.inner().leaf_strides(), start, 1)
}
