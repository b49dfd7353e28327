//! What is done to each run of elements.

#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::slice;

use layout_core::each;

use super::Mode;
use crate::AnyMap;
use crate::numeric::{Conversion, Numeric, NumericError, convert_slice, try_convert};
use crate::tensor::TensorMut;
use crate::typed::ON_GPU;

/// Elements of a strided run that a conversion puts side by side at a time.
const BATCH: usize = 256;

/// An operation on a source and a destination, made for two tensors.
pub(crate) trait Visitor {
    type Source;

    /// Whether a copy of a source element is as good as the element.
    const TAKES_COPIES: bool = false;

    /// Visits the pairs of elements `along` a mode from the positions `at`, in order. It is inlined
    /// where the steps are constants.
    ///
    /// # Safety
    /// They are positions of the two tensors, or counted from `source`, of copies that it takes.
    unsafe fn run(&mut self, source: *const Self::Source, at: [isize; 2], along: Mode);

    /// The same operation on any two slices, if it only overwrites the destination and cannot fail.
    #[inline(always)]
    fn converter(&self) -> Option<Converter> {
        None
    }

    /// Whether the rest may be skipped.
    #[inline(always)]
    fn is_done(&self) -> bool {
        false
    }
}

/// Converts so many numbers from the first address to the second, where there are numbers or zero bytes.
#[derive(Clone, Copy)]
pub(crate) struct Converter {
    pub(super) run: unsafe fn(*const u8, *mut u8, usize, Conversion),
    pub(super) how: Conversion,
}

/// Calls `f` on each element of the exclusively borrowed storage at `dst`, and its source.
pub(crate) struct Write<T, U, F, const TAKES_COPIES: bool = false> {
    dst: *mut T,
    f: F,
    source: PhantomData<U>,
}

impl<T, U, F: FnMut(&mut T, &U), const TAKES_COPIES: bool> Write<T, U, F, TAKES_COPIES> {
    #[inline(always)]
    pub(crate) fn new(dst: &TensorMut<'_, T, impl AnyMap>, f: F) -> Self {
        Self { dst: dst.base().as_ptr(), f, source: PhantomData }
    }
}

impl<T, U, F: Clone, const TAKES_COPIES: bool> Clone for Write<T, U, F, TAKES_COPIES> {
    fn clone(&self) -> Self {
        Self { f: self.f.clone(), ..*self }
    }
}

impl<T, U, F: FnMut(&mut T, &U), const COPIES: bool> Visitor for Write<T, U, F, COPIES> {
    type Source = U;
    const TAKES_COPIES: bool = COPIES;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn run(&mut self, source: *const U, at: [isize; 2], along: Mode) {
        // SAFETY: the caller vouches for the elements. One run has each destination once, or only one.
        unsafe {
            let (src, dst, f) = (source.offset(at[0]), self.dst.offset(at[1]), &mut self.f);
            match along.dst {
                _ if along.extent == 1 => f(&mut *dst, &*src),
                1 => apart(slice::from_raw_parts_mut(dst, along.extent), |dst| {
                    each!(i in 0, dst.len() => { f(&mut dst[i], &*src.offset(i as isize * along.src)) });
                }),
                0 => apart(&mut *dst, |dst| {
                    each!(i in 0, along.extent => { f(dst, &*src.offset(i as isize * along.src)) });
                }),
                _ => each!(i in 0, along.extent => {
                    let [from, to] = along.moved([0, 0], i);
                    f(&mut *dst.offset(to), &*src.offset(from));
                }),
            }
        }
    }
}

/// Calls `f`, and tells the optimiser that nothing else in it reaches `place`. Only a parameter of a
/// function that LLVM itself inlines does that, and the pointer keeps rustc from inlining it first.
#[inline(always)]
fn apart<P: ?Sized, F: FnOnce(&mut P)>(place: &mut P, f: F) {
    #[inline(always)]
    fn call<P: ?Sized, F: FnOnce(&mut P)>(place: &mut P, f: F) {
        f(place);
    }
    (call::<P, F> as fn(&mut P, F))(place, f);
}

/// Folds each element of the storage at `dst`, and its source, into `value`.
pub(crate) struct Read<T, U, B, F> {
    dst: *const T,
    /// Absent only during a run.
    value: Option<B>,
    is_final: fn(&B) -> bool,
    f: F,
    source: PhantomData<U>,
}

impl<T, U, B, F: FnMut(B, &T, &U) -> B> Read<T, U, B, F> {
    #[inline(always)]
    pub(crate) fn new(dst: *const T, value: B, is_final: fn(&B) -> bool, f: F) -> Self {
        Self { dst, value: Some(value), is_final, f, source: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn into_value(self) -> B {
        let Some(value) = self.value else { unreachable!() };
        value
    }
}

impl<T, U, B, F: FnMut(B, &T, &U) -> B> Visitor for Read<T, U, B, F> {
    type Source = U;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn run(&mut self, source: *const U, at: [isize; 2], along: Mode) {
        let Some(mut value) = self.value.take() else { return };
        each!(i in 0, along.extent => {
            let [src, dst] = along.moved(at, i);
            // SAFETY: the caller vouches for the elements.
            value = unsafe { (self.f)(value, &*self.dst.offset(dst), &*source.offset(src)) };
        });
        self.value = Some(value);
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.value.as_ref().is_some_and(self.is_final)
    }
}

/// Converts numbers into the exclusively borrowed storage at `dst`, or without one only tries to.
#[derive(Clone)]
pub(crate) struct Convert<T, U> {
    dst: Option<*mut T>,
    how: Conversion,
    pub(crate) result: Result<(), NumericError>,
    source: PhantomData<U>,
}

impl<T: Numeric, U: Numeric> Convert<T, U> {
    #[inline(always)]
    pub(crate) fn new(dst: Option<*mut T>, how: Conversion) -> Self {
        Self { dst, how, result: Ok(()), source: PhantomData }
    }

    /// # Safety
    /// As for [`run`](Visitor::run).
    unsafe fn batches(
        &self,
        source: *const U,
        at: [isize; 2],
        along: Mode,
    ) -> Result<(), NumericError> {
        let (mut from, mut to) = (MaybeUninit::<[U; BATCH]>::uninit(), [T::ZERO; BATCH]);
        for first in (0..along.extent).step_by(BATCH) {
            let (at, len) = (along.moved(at, first), BATCH.min(along.extent - first));
            // SAFETY: the caller vouches for the elements, and `len` of `from` are written first.
            unsafe {
                let mut src = source.offset(at[0]);
                if along.src != 1 {
                    let from = from.as_mut_ptr().cast::<U>();
                    each!(i in 0, len => { from.add(i).write(*source.offset(along.moved(at, i)[0])) });
                    src = from;
                }
                convert_slice(slice::from_raw_parts(src, len), &mut to[..len], self.how)?;
                if let Some(dst) = self.dst {
                    each!(i in 0, len => { *dst.offset(along.moved(at, i)[1]) = to[i] });
                }
            }
        }
        Ok(())
    }
}

impl<T: Numeric, U: Numeric> Visitor for Convert<T, U> {
    type Source = U;
    const TAKES_COPIES: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn run(&mut self, source: *const U, at: [isize; 2], along: Mode) {
        // SAFETY: the caller vouches for the elements.
        let result = unsafe {
            match (self.dst, along) {
                _ if ON_GPU || along.extent <= 16 => (0..along.extent).try_for_each(|i| {
                    let [src, dst] = along.moved(at, i);
                    let value = try_convert(*source.offset(src), self.how)?;
                    if let Some(base) = self.dst {
                        *base.offset(dst) = value;
                    }
                    Ok(())
                }),
                (Some(dst), Mode { extent, src: 1, dst: 1 }) => convert_slice(
                    slice::from_raw_parts(source.offset(at[0]), extent),
                    slice::from_raw_parts_mut(dst.offset(at[1]), extent),
                    self.how,
                ),
                _ => self.batches(source, at, along),
            }
        };
        if result.is_err() {
            self.result = result;
        }
    }

    #[inline(always)]
    fn converter(&self) -> Option<Converter> {
        let run = |src: *const u8, dst: *mut u8, len, how| {
            // SAFETY: the caller vouches for both slices.
            let (src, dst) = unsafe {
                (
                    slice::from_raw_parts(src.cast::<U>(), len),
                    slice::from_raw_parts_mut(dst.cast::<T>(), len),
                )
            };
            convert_slice(src, dst, how).expect("the trial has converted every element");
        };
        self.dst.map(|_| Converter { run, how: self.how })
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.result.is_err()
    }
}
