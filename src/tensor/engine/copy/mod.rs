//! Copies between layouts.
//!
//! [`plan`] reduces a nest to loops around one kernel: block moves ([`cells`]), register transposes
//! ([`transpose`], `registers`), reversals and the interleaving of a few planes ([`weave`]), or a
//! table ([`gather`]).

#![allow(unsafe_code)]

pub(super) mod bypass;
mod cells;
mod execute;
mod gather;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)))]
mod neon;
mod plan;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2", not(miri)),
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)),
    test
))]
mod registers;
mod relay;
#[cfg(test)]
mod tests;
mod tiles;
mod transpose;
mod weave;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod x86;

pub(super) use execute::copy_sheet;
use layout_core::lower::Strides;
use plan::CopyPlan;

use super::instructions::Instructions;
use super::modes::{Side, Xor};
use super::{INDEXED_SIZE, Nest, Pair, Write, inline, threads};
use crate::tensor::{Storage, Tensor, TensorMut};
use crate::typed::{Addressing, ON_GPU};
use crate::{AnyLayout, AnyMap, Layout, Swizzle};

/// Copies each element of `src` to the same 1-D coordinate of `dst`.
///
/// # Safety
/// The sizes are equal.
#[inline(always)]
pub(crate) unsafe fn copy<T: Copy, R: Storage<Element = T>, M: AnyMap, L: AnyMap>(
    src: &Tensor<R, M>,
    dst: &TensorMut<'_, T, L>,
) {
    let (from, to) = (src.as_ptr().cast::<u8>(), dst.base().as_ptr());
    if const { size_of::<T>() == 0 } {
        return;
    }
    if const { !M::IS_LAYOUT || !L::IS_LAYOUT || ON_GPU || inline::serves::<M, L>() } {
        // SAFETY: the sizes are equal, and `dst` is borrowed exclusively.
        return unsafe {
            Pair { src, dst }.zip(&mut Write::<T, T, _>::new(dst, |to, from| *to = *from))
        };
    }
    if dst.size() > INDEXED_SIZE {
        let (element, to) = (size_of::<T>(), to.cast());
        let known = const {
            &match (M::Inner::STATIC, L::Inner::STATIC) {
                (Some(src), Some(dst)) => static_plan(src, dst, size_of::<T>()),
                _ => None,
            }
        };
        let moved =
            [src.offset(), dst.offset()].map(|at| (at as isize).wrapping_mul(element as isize));
        // SAFETY: a plan names just the elements of the two tensors. Those of `dst` are all
        // different, and its exclusive borrow keeps them apart from those of `src`.
        unsafe {
            if let Some(plan) = known
                && plan.holds_when_moved(moved)
                && !threads::repay(dst.size(), 2 * element)
            {
                return plan.run(from, to, moved, Instructions::detect());
            }
            let (own, other) = (dst.inner(), src.inner());
            if let (Some(src), Some(dst)) = (
                side(&other.leaf_strides(), other.swizzle_stage(), src.offset(), element),
                side(&own.leaf_strides(), own.swizzle_stage(), dst.offset(), element),
            ) {
                return copy_nest(&mut Nest::new(src, dst), element, from, to);
            }
        }
    }
    // A zip would cost each caller its vector loops to compile, for what is tiny or rare.
    for (read, written) in src.positions().zip(dst.positions()) {
        // SAFETY: these are positions of the two tensors, and `dst` is borrowed exclusively.
        unsafe { *to.add(written) = *src.as_ptr().add(read) };
    }
}

/// Copies a nest that counts bytes, by several threads if that repays.
///
/// # Safety
/// Counted from `src` and `dst`, its `element`-byte elements are readable and writable in turn, and no
/// byte is on both sides or twice in the destination.
#[cfg_attr(debug_assertions, inline)]
pub(crate) unsafe fn copy_nest(nest: &mut Nest, element: usize, src: *const u8, dst: *mut u8) {
    // SAFETY: parts share no byte of the destination, and moving bytes runs no code of their type.
    unsafe {
        let copy = |part: &mut Nest| {
            CopyPlan::new(part, element).run(src, dst, [0, 0], Instructions::detect())
        };
        if threads::repay(nest.size, 2 * element) {
            threads::share(*nest, &copy)
        } else {
            copy(nest)
        }
    }
}

/// The side of a tensor of `element`-byte elements, if its swizzle can be stated on bytes.
#[inline]
const fn side(
    leaves: &Strides,
    (swizzle, start): (Swizzle, i64),
    offset: i64,
    element: usize,
) -> Option<Side> {
    match Xor::new(swizzle, element) {
        Some(xor) => Some(Side { xor, ..Side::new(leaves, offset.wrapping_add(start), element) }),
        None => None,
    }
}

#[inline]
const fn static_plan(src: &Layout, dst: &Layout, element: usize) -> Option<CopyPlan> {
    match (
        side(&Strides::of(src), (src.element_swizzle(), src.swizzle_offset()), 0, element),
        side(&Strides::of(dst), (dst.element_swizzle(), dst.swizzle_offset()), 0, element),
    ) {
        (Some(src), Some(dst)) => Some(CopyPlan::new(&mut Nest::new(src, dst), element)),
        _ => None,
    }
}
