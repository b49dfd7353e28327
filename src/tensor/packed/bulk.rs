//! Operations on whole packed tensors.

#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::ops::Range;

use layout_core::each;

use super::{PackedTensor, Place, read, write};
use crate::AnyLayout;
use crate::numeric::Element;
use crate::tensor::algorithms::{check_sizes, check_static_sizes};
use crate::tensor::engine::{Mode, Pair, Visitor, copy_nest, shuffle_nibbles};
use crate::tensor::{Storage, StorageMut, Tensor, TensorError};
use crate::typed::ON_GPU;

/// Up to this size, a copy between packed tensors does not look for whole bytes to move.
const UNPLANNED_SIZE: usize = 64;

impl<T: Element, B: AsRef<[u8]>, L: AnyLayout> PackedTensor<T, B, L> {
    /// Unpacks each element to the same 1-D coordinate of `destination`.
    ///
    /// # Errors
    /// If the sizes differ.
    pub fn copy_to<S: StorageMut<Element = T>, M: AnyLayout>(
        &self,
        destination: &mut Tensor<S, M>,
    ) -> Result<(), TensorError> {
        const { check_static_sizes::<L, M>() };
        check_sizes(self.size(), destination.size())?;
        let dst = &destination.view_mut();
        let mut visitor = Unpack { bytes: self.bytes(), dst: dst.base().as_ptr() };
        // SAFETY: the sizes are equal, and `dst` is borrowed exclusively.
        unsafe { Pair { src: &self.places, dst }.zip(&mut visitor) };
        Ok(())
    }
}

impl<T: Element, B: AsRef<[u8]> + AsMut<[u8]>, L: AnyLayout> PackedTensor<T, B, L> {
    /// Sets every element to `value`. The bits between them stay as they are.
    pub fn fill(&mut self, value: T) {
        let (dst, bytes) = (&self.places, self.bytes.as_mut());
        let mut visitor = Pack::new(bytes, |_: *const Place, _| value);
        // SAFETY: the sizes are equal, and the source is not read.
        unsafe { Pair { src: dst, dst }.zip(&mut visitor) };
    }

    /// Packs each element of `source` at the same 1-D coordinate.
    ///
    /// # Errors
    /// If the sizes differ, or two coordinates here are one element. Nothing is written then.
    pub fn copy_from<S: Storage<Element = T>, M: AnyLayout>(
        &mut self,
        source: &Tensor<S, M>,
    ) -> Result<(), TensorError> {
        const { check_static_sizes::<M, L>() };
        check_sizes(source.size(), self.size())?;
        self.check_distinct()?;
        // SAFETY: the sizes are equal, and the visitor asks only for positions of the source.
        unsafe {
            let mut visitor = Pack::new(self.bytes.as_mut(), |base: *const T, at| *base.offset(at));
            Pair { src: source, dst: &self.places }.zip(&mut visitor);
        }
        Ok(())
    }

    /// Copies each element of another packed tensor to the same 1-D coordinate here.
    ///
    /// Elements that share bytes on both sides move as those bytes, at the speed of
    /// [`Tensor::copy_from`]. So do 4-bit elements that are only reordered among their neighbours.
    ///
    /// ```
    /// # use layout_dsl::{layout, numeric::Uint4, tensor::PackedTensor};
    /// let plain = PackedTensor::<Uint4, _, _>::new([0x10, 0x32, 0x54, 0x76], layout!(8:1))?;
    /// let mut interleaved = PackedTensor::new([0; 4], layout!((2,4):(4,1)))?;
    /// interleaved.copy_from_packed(&plain)?;
    /// assert_eq!(interleaved.bytes(), [0x20, 0x64, 0x31, 0x75]);
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`copy_from`](Self::copy_from).
    pub fn copy_from_packed<C: AsRef<[u8]>, M: AnyLayout>(
        &mut self,
        source: &PackedTensor<T, C, M>,
    ) -> Result<(), TensorError> {
        const { check_static_sizes::<M, L>() };
        check_sizes(source.size(), self.size())?;
        self.check_distinct()?;
        let pair = Pair { src: &source.places, dst: &self.places };
        let (from, to) = (source.bytes(), self.bytes.as_mut());
        // `AsRef` and `AsMut` are the caller's, and could give fewer bytes than they did at first.
        let is_whole = from.len() >= source.len && to.len() >= self.len;
        if !ON_GPU && pair.dst.size() > UNPLANNED_SIZE && is_whole {
            let swizzles =
                [pair.src.layout().element_swizzle(), pair.dst.layout().element_swizzle()];
            let (nest, width) = (pair.nest(), T::DTYPE.width());
            if let Some((mut nest, cell)) = nest.in_bytes(width, swizzles) {
                // SAFETY: the cells hold just the elements, which lie in the bytes, and of which
                // those of the destination are distinct.
                unsafe { copy_nest(&mut nest, cell, from.as_ptr(), to.as_mut_ptr()) };
                return Ok(());
            }
            let is_swizzled = swizzles.iter().any(|swizzle| swizzle.bits() > 0);
            if width == 4 && !is_swizzled && shuffle_nibbles(nest, from, to) {
                return Ok(());
            }
        }
        // SAFETY: the sizes are equal, and every access is checked.
        unsafe { pair.zip(&mut Pack::new(to, |_, at| read::<T>(from, at as usize))) };
        Ok(())
    }
}

/// Eight elements of up to 8 bits fill whole bytes, and fit one word.
const GROUP: usize = 8;

/// The steps `along` a mode that make up whole groups, for a packed side that starts at `position` and
/// has this `stride`, and the bytes of those groups.
#[inline(always)]
fn groups<T: Element>(position: isize, stride: isize, along: Mode) -> (Range<usize>, Range<usize>) {
    let (position, width) = (position as usize, T::DTYPE.width() as usize);
    let head = position.wrapping_neg() % GROUP;
    if stride != 1 || width > 8 || along.extent < head + GROUP {
        return (0..0, 0..0);
    }
    let (first, count) = ((position + head) / GROUP, (along.extent - head) / GROUP);
    (head..head + count * GROUP, first * width..(first + count) * width)
}

/// The elements and the bytes of the shortest run that fills whole bytes. Loops over those are vectorised.
const fn unit<T: Element>() -> (usize, usize) {
    let width = T::DTYPE.width() as usize;
    let count = GROUP / layout_core::gcd(width as i64, 8) as usize;
    (count, count * width / 8)
}

/// Writes to `bytes` what `fetch` gives for each position of the source.
struct Pack<'a, T, U, F> {
    bytes: &'a mut [u8],
    fetch: F,
    elements: PhantomData<(T, U)>,
}

impl<'a, T: Element, U, F: Fn(*const U, isize) -> T> Pack<'a, T, U, F> {
    #[inline(always)]
    fn new(bytes: &'a mut [u8], fetch: F) -> Self {
        Self { bytes, fetch, elements: PhantomData }
    }
}

impl<T: Element, U, F: Fn(*const U, isize) -> T> Visitor for Pack<'_, T, U, F> {
    type Source = U;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn run(&mut self, source: *const U, at: [isize; 2], along: Mode) {
        let fetch = |step| (self.fetch)(source, along.moved(at, step)[0]);
        let ((steps, whole), (count, len)) =
            (groups::<T>(at[1], along.dst, along), const { unit::<T>() });
        for (i, bytes) in self.bytes[whole].chunks_exact_mut(len).enumerate() {
            let mut word = 0;
            each!(j in 0, count => {
                word |= (fetch(steps.start + i * count + j).to_code() as u32) << (j as u32 * T::DTYPE.width());
            });
            each!(byte in 0, len => { bytes[byte] = (word >> (8 * byte)) as u8 });
        }
        for edge in [0..steps.start, steps.end..along.extent] {
            edge.for_each(|step| write(self.bytes, along.moved(at, step)[1] as usize, fetch(step)));
        }
    }
}

/// Writes the elements of `bytes` to the exclusively borrowed storage at `dst`.
struct Unpack<'a, T> {
    bytes: &'a [u8],
    dst: *mut T,
}

impl<T: Element> Visitor for Unpack<'_, T> {
    type Source = Place;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn run(&mut self, _: *const Place, at: [isize; 2], along: Mode) {
        let Self { bytes, dst } = *self;
        // SAFETY: the caller vouches for the positions along the run.
        let put = |step, value| unsafe { *dst.offset(along.moved(at, step)[1]) = value };
        let ((steps, whole), (count, len)) =
            (groups::<T>(at[0], along.src, along), const { unit::<T>() });
        for (i, bytes) in bytes[whole].chunks_exact(len).enumerate() {
            each!(j in 0, count => { put(steps.start + i * count + j, read(bytes, j)) });
        }
        for edge in [0..steps.start, steps.end..along.extent] {
            edge.for_each(|step| put(step, read(bytes, along.moved(at, step)[0] as usize)));
        }
    }
}
