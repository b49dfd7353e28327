//! The tensor type: its invariant, the checks that establish it, and the borrows that keep it.

#![allow(unsafe_code)]

use core::ptr::NonNull;

use super::composed::check_map;
use super::error::{expect, refusal};
use super::storage::sealed::{Raw, RawBorrowed};
use super::validity::{self, Reach, check_distinct};
use super::{
    Borrowed, Coordinate, IntoStorage, Owned, Shared, Storage, StorageMut, TensorError, Unique,
};
use crate::typed::call_site::keep_call_site;
use crate::typed::{Addressing, ON_GPU};
use crate::{AnyLayout, AnyMap, IntTuple, Layout, StaticLayout};

/// Storage, and a layout that says where in it each coordinate's element is.
///
/// The storage is checked against the layout once, at construction. After that a tensor can reach
/// only its own elements, and if it can be written, no two coordinates name the same one.
///
/// Methods that give a part of a tensor, such as [`fix`](Self::fix) and
/// [`tile`](Self::tile), take a borrowed tensor by value. A [`TensorRef`] is `Copy`;
/// on any other, call [`view`](Self::view) or [`view_mut`](Self::view_mut) first.
///
/// ```
/// # use layout_dsl::{layout, tensor::Tensor};
/// let mut data = [0; 6];
/// let mut matrix = Tensor::new(&mut data, layout!((2,3):(3,1)))?;
/// matrix[[1, 0]] = 7;
/// matrix.view_mut().slice((.., 2))?.fill(9);
/// assert_eq!(data, [0, 0, 9, 7, 0, 9]);
/// # Ok::<(), layout_dsl::tensor::TensorError>(())
/// ```
// The invariant: for each coordinate in the shape, `position` is an element of the storage that this
// tensor may read, and with writable storage, one that it alone may write, by that coordinate alone.
//
// It is established in `checked` and kept by the `unsafe` constructors, and safe code has no way
// round them: a `Layout` is valid however it was made, a static layout is read from one checked
// constant of a type that has no subtypes, and a mixed one is checked or vouched for by this crate.
//
// The storage comes last, so that the optimiser can tell that no element of an array is the offset.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Tensor<S, L = Layout> {
    offset: i64,
    layout: L,
    storage: S,
}

/// A tensor that borrows its elements for reading. It may broadcast and overlap.
pub type TensorRef<'a, T, L = Layout> = Tensor<Shared<'a, T>, L>;

/// A tensor that borrows its elements for writing.
pub type TensorMut<'a, T, L = Layout> = Tensor<Unique<'a, T>, L>;

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// The tensor whose element at `c` is `data[layout(c)]`.
    ///
    /// `&data` makes a [`TensorRef`] and `&mut data` a [`TensorMut`]. An array, `Vec` or boxed slice
    /// makes a tensor that owns it, and is dropped on an error.
    ///
    /// # Errors
    /// If an offset is negative or past the end, if the layout has coordinate strides, or if the
    /// tensor can be written and two coordinates have one offset. What is known while compiling
    /// stops the build instead:
    ///
    /// ```compile_fail
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let _ = Tensor::new([0.0; 31], layout!((4,8):(1,4)));
    /// ```
    #[inline(always)]
    pub fn new<D: IntoStorage<Storage = S>>(data: D, layout: L) -> Result<Self, TensorError> {
        keep_call_site!();
        const {
            if let Some(layout) = L::Inner::STATIC {
                let len = if let Some(len) = D::LEN { len } else { usize::MAX };
                expect(expect(Reach::new(layout, 0)).check(len));
                if S::WRITABLE {
                    expect(check_distinct(layout));
                }
            }
        }
        Self::checked(data.open(), layout, 0)
    }

    /// The tensor whose element at `c` is `data[offset + layout(c)]`, which makes room for negative
    /// strides. Under a swizzle or an outer layout the offset is added first, like the `k` of
    /// `Sw<..> o k o L`.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let reversed = Tensor::with_offset(&[1, 2, 3], layout!(3:-1), 2)?;
    /// assert!(reversed.iter().eq(&[3, 2, 1]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    #[inline(always)]
    pub fn with_offset<D: IntoStorage<Storage = S>>(
        data: D,
        layout: L,
        offset: usize,
    ) -> Result<Self, TensorError> {
        keep_call_site!();
        const {
            if let Some(layout) = L::Inner::STATIC {
                expect(Reach::new(layout, 0));
                if S::WRITABLE {
                    expect(check_distinct(layout));
                }
            }
        }
        Self::checked(data.open(), layout, offset)
    }

    /// Makes every check. It never stops the build, so that a mistake is reported only once.
    #[inline(always)]
    fn checked((storage, len): (S, usize), layout: L, offset: usize) -> Result<Self, TensorError> {
        let offset = i64::try_from(offset).map_err(|_| TensorError::TooLarge { value: offset })?;
        let known = const {
            match L::Inner::STATIC {
                Some(layout) if !S::WRITABLE || check_distinct(layout).is_ok() => {
                    if let Ok(reach) = Reach::new(layout, 0) { Some(reach) } else { None }
                }
                _ => None,
            }
        };
        let checked = match known {
            _ if !L::IS_LAYOUT => check_map(&layout.to_map()?.moved(offset)?, len, S::WRITABLE),
            Some(reach) if offset == 0 => reach.check(len),
            _ => validity::check(layout.inner(), offset, len, S::WRITABLE && known.is_none()),
        };
        if let Err(error) = checked {
            return Err(refusal!(error));
        }
        Ok(Self { storage, layout, offset })
    }

    /// # Safety
    /// The parts must satisfy the invariant stated on the type.
    #[inline(always)]
    pub(super) unsafe fn from_parts(storage: S, layout: L, offset: i64) -> Self {
        Self { storage, layout, offset }
    }

    /// The layout.
    #[inline(always)]
    pub fn layout(&self) -> &L {
        &self.layout
    }

    /// The layout that has the shape. A part is a part of this, under the same further stages.
    #[inline(always)]
    pub(super) fn inner(&self) -> &L::Inner {
        self.layout.inner()
    }

    /// What is added to the layout's offsets, under its swizzle if it has one. A tile has the
    /// storage of the whole, and its own offset. It counts modulo 2^64, which shows only where it
    /// undoes a swizzle's own offset of nearly `-i64::MAX`.
    #[inline(always)]
    pub fn offset(&self) -> i64 {
        // An array that its layout fills leaves no choice, and then nothing is loaded.
        let forced = const {
            match (L::Inner::STATIC, S::OWNED_LEN) {
                (Some(layout), Some(len))
                    if L::IS_LAYOUT && layout.size() == len && layout.swizzle_offset() == 0 =>
                {
                    match Reach::new(layout, 0) {
                        Ok(reach) if reach.check(len).is_ok() => Some(0),
                        _ => None,
                    }
                }
                _ => None,
            }
        };
        forced.unwrap_or(self.offset)
    }

    /// The number of coordinates. It is 0 only with an extent that may be empty, as `?n{min=0}` and a
    /// [`range`](Self::range) may.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.inner().size()
    }

    /// The number of modes.
    #[inline(always)]
    pub fn rank(&self) -> usize {
        self.inner().rank()
    }

    /// The extents, nested as in the layout.
    pub fn shape(&self) -> IntTuple {
        self.inner().shape()
    }

    /// The number of coordinates of one mode, if there is such a mode.
    #[inline(always)]
    pub fn extent(&self, mode: usize) -> Option<usize> {
        if mode < self.rank() { Some(self.inner().mode_sizes()[mode]) } else { None }
    }

    /// Where in the storage the element at `coordinate` is.
    ///
    /// # Errors
    /// If the coordinate has the wrong rank or lies outside the shape.
    #[inline(always)]
    pub fn position(&self, coordinate: impl Coordinate) -> Result<usize, TensorError> {
        Ok(self.place(coordinate.locate(self.inner())?))
    }

    /// The position that belongs to a sum of the inner layout's strides.
    #[inline(always)]
    pub(super) fn place(&self, sum: i64) -> usize {
        let (swizzle, start) = self.inner().swizzle_stage();
        let origin = self.offset().wrapping_add(start);
        // In a kernel the sum is mostly a constant, with no bit of the origin's. The comparison is
        // then made while compiling, and a thread swizzles only its origin, once.
        if ON_GPU && swizzle.bits() > 0 && origin & sum == 0 {
            return self.layout.outer(swizzle.apply(origin) ^ swizzle.apply(sum)) as usize;
        }
        self.layout.outer(swizzle.apply(origin.wrapping_add(sum))) as usize
    }

    /// This tensor, borrowed for reading.
    #[inline(always)]
    pub fn view(&self) -> TensorRef<'_, S::Element, L> {
        // SAFETY: the same elements, for as long as `self` is borrowed.
        unsafe { Tensor::from_parts(Shared::from_base(self.base()), self.layout, self.offset()) }
    }

    /// The start of the storage, from which [`position`](Self::position) counts. Only this
    /// tensor's own elements may be read through it.
    #[inline(always)]
    pub fn as_ptr(&self) -> *const S::Element {
        self.base().as_ptr()
    }

    #[inline(always)]
    pub(super) fn base(&self) -> NonNull<S::Element> {
        Raw::base(&self.storage)
    }
}

impl<T, const N: usize, L: StaticLayout> Tensor<[T; N], L> {
    /// The tensor that owns `array`, which can be a constant. A layout with negative strides gets the
    /// offset that it needs. If the array is too short, or two coordinates have one offset, it does
    /// not compile.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// layout! { type Rows = (2,3):(3,1); }
    /// const ONES: Tensor<[f32; 6], Rows> = Tensor::from_array([1.0; 6], Rows::new());
    /// assert_eq!(ONES[[1, 2]], 1.0);
    /// ```
    #[inline(always)]
    pub const fn from_array(array: [T; N], layout: L) -> Self {
        let offset = const {
            expect(check_distinct(L::LAYOUT));
            let offset = expect(Reach::new(L::LAYOUT, 0)).room;
            expect(expect(Reach::new(L::LAYOUT, offset)).check(N));
            offset
        };
        Self { storage: array, layout, offset }
    }
}

impl<T, L: AnyMap> TensorRef<'_, T, L> {
    /// [`new`](Self::new) on `len` elements from `data`, as a kernel is given them.
    ///
    /// # Errors
    /// The same.
    ///
    /// # Safety
    /// `data` is aligned and points to `len` valid elements for as long as the tensor and its parts
    /// live. None of them is written while a reference to it lives.
    #[inline(always)]
    pub unsafe fn from_raw(data: *const T, len: usize, layout: L) -> Result<Self, TensorError> {
        // SAFETY: the caller vouches for the elements, so the pointer is not null.
        Self::checked(
            (unsafe { Shared::from_base(NonNull::new_unchecked(data.cast_mut())) }, len),
            layout,
            0,
        )
    }
}

impl<T, L: AnyMap> TensorMut<'_, T, L> {
    /// [`new`](Self::new) on `len` elements from `data`. Unlike a `&mut` slice, each thread of a kernel
    /// may make one of the same memory, and then take its own part.
    ///
    /// # Errors
    /// The same.
    ///
    /// # Safety
    /// `data` is aligned and points to `len` valid elements for as long as the tensor and its parts
    /// live. While one of them is reached through this tensor, no other thread or tensor writes it,
    /// and while it is written, none reaches it.
    #[inline(always)]
    pub unsafe fn from_raw_mut(data: *mut T, len: usize, layout: L) -> Result<Self, TensorError> {
        // SAFETY: the caller vouches for the elements, so the pointer is not null.
        Self::checked((unsafe { Unique::from_base(NonNull::new_unchecked(data)) }, len), layout, 0)
    }
}

impl<S: StorageMut, L: AnyMap> Tensor<S, L> {
    /// This tensor, borrowed for writing.
    #[inline(always)]
    pub fn view_mut(&mut self) -> TensorMut<'_, S::Element, L> {
        // SAFETY: the same elements, for as long as `self` is borrowed exclusively.
        unsafe {
            Tensor::from_parts(Unique::from_base(self.base_mut()), self.layout, self.offset())
        }
    }

    /// [`as_ptr`](Self::as_ptr), for writing.
    #[inline(always)]
    pub fn as_mut_ptr(&mut self) -> *mut S::Element {
        self.base_mut().as_ptr()
    }

    #[inline(always)]
    pub(super) fn base_mut(&mut self) -> NonNull<S::Element> {
        self.storage.base_mut()
    }
}

impl<S: Borrowed, L: AnyMap> Tensor<S, L> {
    /// Another tensor on the same borrow, with this inner layout and `moved` further on.
    ///
    /// # Safety
    /// Each of its elements is one of `self`'s. If they can be written, none occurs twice, and none
    /// is reached through `self` or another part while the result lives.
    #[inline(always)]
    pub(super) unsafe fn part<M: AnyLayout>(&self, inner: M, moved: i64) -> Tensor<S, L::With<M>> {
        // SAFETY: the caller vouches for the elements.
        unsafe { self.relaid(self.layout.with_inner(inner), moved) }
    }

    /// [`part`](Self::part), given its whole map.
    ///
    /// # Safety
    /// As there.
    #[inline(always)]
    pub(super) unsafe fn relaid<M: AnyMap>(&self, map: M, moved: i64) -> Tensor<S, M> {
        // SAFETY: the caller vouches for the elements.
        unsafe {
            Tensor::from_parts(S::from_base(self.base()), map, self.offset.wrapping_add(moved))
        }
    }
}

impl<S: Owned, L> Tensor<S, L> {
    /// The whole storage, in memory order and with its padding.
    pub fn data(&self) -> &[S::Element] {
        self.storage.as_ref()
    }

    /// [`data`](Self::data), for writing.
    pub fn data_mut(&mut self) -> &mut [S::Element] {
        self.storage.as_mut()
    }

    /// Gives the storage back.
    pub fn into_data(self) -> S {
        self.storage
    }
}
