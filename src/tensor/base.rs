//! The tensor type: its invariant, the checks that establish it, and the borrows that keep it.

#![allow(unsafe_code)]

use core::ptr::NonNull;

use super::composed::check_map;
use super::error::expect;
use super::storage::sealed::{Raw, RawBorrowed};
use super::validity::{Reach, check_distinct};
use super::{
    Borrowed, Coordinate, IntoStorage, Owned, Shared, Storage, StorageMut, TensorError, Unique,
};
use crate::{AnyLayout, AnyMap, IntTuple, Layout};

/// Storage, and a layout that says where in it each coordinate's element is.
///
/// The storage is checked against the layout once, at construction. After that a tensor can reach
/// only its own elements, and if it can be written, no two coordinates name the same one.
///
/// Methods that give a part of a tensor, such as [`slice`](Self::slice) and
/// [`local_tile`](Self::local_tile), take a borrowed tensor by value. A [`TensorRef`] is `Copy`;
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
#[derive(Clone, Copy)]
pub struct Tensor<S, L = Layout> {
    storage: S,
    layout: L,
    offset: i64,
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
    #[inline]
    pub fn new<D: IntoStorage<Storage = S>>(data: D, layout: L) -> Result<Self, TensorError> {
        const {
            if let Some(layout) = L::Inner::STATIC {
                let len = if let Some(len) = D::LEN { len } else { usize::MAX };
                expect(expect(Reach::new(layout, 0)).check(len));
                if S::WRITABLE {
                    expect(check_distinct(layout));
                }
            }
        }
        Self::checked(data, layout, 0)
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
    #[inline]
    pub fn with_offset<D: IntoStorage<Storage = S>>(
        data: D,
        layout: L,
        offset: usize,
    ) -> Result<Self, TensorError> {
        const {
            if let Some(layout) = L::Inner::STATIC {
                expect(Reach::new(layout, 0));
                if S::WRITABLE {
                    expect(check_distinct(layout));
                }
            }
        }
        Self::checked(data, layout, offset)
    }

    /// Makes every check. It never stops the build, so that a mistake is reported only once.
    #[inline]
    fn checked<D: IntoStorage<Storage = S>>(
        data: D,
        layout: L,
        offset: usize,
    ) -> Result<Self, TensorError> {
        let (storage, len) = data.open();
        let offset = i64::try_from(offset).map_err(|_| TensorError::TooLarge { value: offset })?;
        let known = const {
            match L::Inner::STATIC {
                Some(layout) if !S::WRITABLE || check_distinct(layout).is_ok() => {
                    if let Ok(reach) = Reach::new(layout, 0) { Some(reach) } else { None }
                }
                _ => None,
            }
        };
        match known {
            _ if !L::IS_LAYOUT => check_map(&layout.to_map()?.moved(offset)?, len, S::WRITABLE)?,
            Some(reach) if offset == 0 => reach.check(len)?,
            _ => check_at_run_time(
                &layout.inner().to_layout(),
                offset,
                len,
                S::WRITABLE && known.is_none(),
            )?,
        }
        Ok(Self { storage, layout, offset })
    }

    /// # Safety
    /// The parts must satisfy the invariant stated on the type.
    #[inline]
    pub(super) unsafe fn from_parts(storage: S, layout: L, offset: i64) -> Self {
        Self { storage, layout, offset }
    }

    /// The layout.
    #[inline]
    pub fn layout(&self) -> &L {
        &self.layout
    }

    /// The layout that has the shape. A part is a part of this, under the same further stages.
    #[inline]
    pub(super) fn inner(&self) -> &L::Inner {
        self.layout.inner()
    }

    /// What is added to the layout's offsets, under its swizzle if it has one. A tile has the
    /// storage of the whole, and its own offset. It counts modulo 2^64, which shows only where it
    /// undoes a swizzle's own offset of nearly `-i64::MAX`.
    #[inline]
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// The number of coordinates, which is at least 1.
    #[inline]
    pub fn size(&self) -> usize {
        self.inner().size()
    }

    /// The number of modes.
    pub fn rank(&self) -> usize {
        self.inner().rank()
    }

    /// The extents, nested as in the layout.
    pub fn shape(&self) -> IntTuple {
        self.inner().to_layout().shape()
    }

    /// The number of coordinates of one mode, if there is such a mode.
    pub fn extent(&self, mode: usize) -> Option<usize> {
        self.inner().to_layout().mode(mode).ok().map(|mode| mode.size())
    }

    /// Where in the storage the element at `coordinate` is.
    ///
    /// # Errors
    /// If the coordinate has the wrong rank or lies outside the shape.
    #[inline]
    pub fn position(&self, coordinate: impl Coordinate) -> Result<usize, TensorError> {
        Ok(self.place(coordinate.locate(self.inner())?) as usize)
    }

    /// The position that belongs to a value of the inner layout.
    #[inline]
    pub(super) fn place(&self, value: i64) -> isize {
        // A swizzle is its own inverse, so this puts the offset under it.
        let swizzle = self.inner().element_swizzle();
        self.layout.outer(swizzle.apply(self.offset.wrapping_add(swizzle.apply(value)))) as isize
    }

    /// This tensor, borrowed for reading.
    #[inline]
    pub fn view(&self) -> TensorRef<'_, S::Element, L> {
        // SAFETY: the same elements, for as long as `self` is borrowed.
        unsafe { Tensor::from_parts(Shared::from_base(self.base()), self.layout, self.offset) }
    }

    /// The start of the storage, from which [`position`](Self::position) counts. Only this
    /// tensor's own elements may be read through it.
    #[inline]
    pub fn as_ptr(&self) -> *const S::Element {
        self.base().as_ptr()
    }

    #[inline]
    pub(super) fn base(&self) -> NonNull<S::Element> {
        Raw::base(&self.storage)
    }
}

fn check_at_run_time(
    layout: &Layout,
    offset: i64,
    len: usize,
    distinct: bool,
) -> Result<(), TensorError> {
    Reach::new(layout, offset)?.check(len)?;
    if distinct { check_distinct(layout) } else { Ok(()) }
}

impl<S: StorageMut, L: AnyMap> Tensor<S, L> {
    /// This tensor, borrowed for writing.
    #[inline]
    pub fn view_mut(&mut self) -> TensorMut<'_, S::Element, L> {
        // SAFETY: the same elements, for as long as `self` is borrowed exclusively.
        unsafe { Tensor::from_parts(Unique::from_base(self.base_mut()), self.layout, self.offset) }
    }

    /// [`as_ptr`](Self::as_ptr), for writing.
    #[inline]
    pub fn as_mut_ptr(&mut self) -> *mut S::Element {
        self.base_mut().as_ptr()
    }

    #[inline]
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
    #[inline]
    pub(super) unsafe fn part<M: AnyLayout>(&self, inner: M, moved: i64) -> Tensor<S, L::With<M>> {
        // SAFETY: the caller vouches for the elements.
        unsafe { self.relaid(self.layout.with_inner(inner), moved) }
    }

    /// [`part`](Self::part), given its whole map.
    ///
    /// # Safety
    /// As there.
    #[inline]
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

/// Tensors are equal when their modes have the same sizes and their elements are equal, whatever
/// their strides and storage.
impl<S: Storage, L: AnyMap, R: Storage, M: AnyMap> PartialEq<Tensor<R, M>> for Tensor<S, L>
where
    S::Element: PartialEq<R::Element>,
{
    fn eq(&self, other: &Tensor<R, M>) -> bool {
        let (left, right) = (self.inner().to_layout(), other.inner().to_layout());
        left.modes().map(|mode| mode.size()).eq(right.modes().map(|mode| mode.size()))
            && self.iter().eq(other.iter())
    }
}

impl<S: Storage<Element: Eq>, L: AnyMap> Eq for Tensor<S, L> {}
