//! What a tensor's elements live in.

#![allow(unsafe_code)]

use core::fmt;
use core::marker::PhantomData;
use core::ptr::NonNull;
#[cfg(feature = "std")]
use std::{boxed::Box, vec::Vec};

use sealed::{Raw, RawBorrowed, RawMut, Source};

/// The storage of a tensor: [`Shared`], [`Unique`], an array, a `Vec` or a boxed slice.
pub trait Storage: Raw<<Self as Storage>::Element> {
    /// The type of the elements.
    type Element;
}

/// Storage that can be written. Its tensor's layout never names an element twice.
#[diagnostic::on_unimplemented(
    message = "a tensor over `{Self}` cannot be written",
    note = "make the tensor from `&mut data`, or borrow it with `view_mut()`"
)]
pub trait StorageMut: Storage + RawMut<Self::Element> {}

/// Storage that is a borrow, so that a part of its tensor can take its place.
// Methods carry this bound themselves: rustc shows the note below only for those.
#[diagnostic::on_unimplemented(
    message = "a tensor that owns its `{Self}` cannot be turned into a part of itself",
    note = "borrow it first, with `view()` or `view_mut()`"
)]
pub trait Borrowed: Storage + RawBorrowed<Self::Element> {
    /// The same borrow, of another element type.
    type Of<U: 'static>: Borrowed<Element = U>;
}

/// What a tensor can be made from: an array, a `Vec` or a boxed slice, or a reference to one of
/// them or to a slice.
pub trait IntoStorage: Source<<Self as IntoStorage>::Storage> {
    /// The storage that it becomes.
    type Storage: Storage;
}

pub(super) mod sealed {
    use core::ptr::NonNull;

    pub trait Raw<T> {
        const WRITABLE: bool;
        /// The length of owned storage, where the type tells it.
        const OWNED_LEN: Option<usize> = None;
        /// Element 0, valid for reading while `self` is neither moved nor written.
        fn base(&self) -> NonNull<T>;
    }

    pub trait RawMut<T> {
        /// Element 0, valid for writing too.
        fn base_mut(&mut self) -> NonNull<T>;
    }

    pub trait RawBorrowed<T> {
        /// # Safety
        /// The tensor that gets this storage may reach only elements that are borrowed in this
        /// way and for this long, and if it can be written, none that another live tensor reaches.
        unsafe fn from_base(base: NonNull<T>) -> Self;
    }

    pub trait Source<S> {
        /// The length, where the type tells it.
        const LEN: Option<usize>;
        /// The storage and its length.
        fn open(self) -> (S, usize);
    }
}

// The borrows are pointers and not slices, because the tiles of one matrix interleave in memory: a
// slice around one would cover elements that another thread is writing.

/// The storage of a [`TensorRef`](super::TensorRef): a shared borrow of just its elements.
pub struct Shared<'a, T>(NonNull<T>, PhantomData<&'a T>);

/// The storage of a [`TensorMut`](super::TensorMut): an exclusive borrow of just its elements.
pub struct Unique<'a, T>(NonNull<T>, PhantomData<&'a mut T>);

// SAFETY: it gives out nothing but `&T`.
unsafe impl<T: Sync> Send for Shared<'_, T> {}
// SAFETY: it gives out nothing but `&T`.
unsafe impl<T: Sync> Sync for Shared<'_, T> {}
// SAFETY: it stands for one `&mut T` for each element.
unsafe impl<T: Send> Send for Unique<'_, T> {}
// SAFETY: behind `&` it gives out nothing but `&T`.
unsafe impl<T: Sync> Sync for Unique<'_, T> {}

impl<T> Clone for Shared<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Shared<'_, T> {}

macro_rules! borrowed {
    ($name:ident, $writable:literal, $($mut:tt)?) => {
        impl<T> Storage for $name<'_, T> {
            type Element = T;
        }
        impl<'a, T> Borrowed for $name<'a, T> {
            type Of<U: 'static> = $name<'a, U>;
        }
        impl<T> Raw<T> for $name<'_, T> {
            const WRITABLE: bool = $writable;
            #[inline(always)]
            fn base(&self) -> NonNull<T> {
                self.0
            }
        }
        impl<T> RawBorrowed<T> for $name<'_, T> {
            #[inline(always)]
            unsafe fn from_base(base: NonNull<T>) -> Self {
                Self(base, PhantomData)
            }
        }
        impl<T> fmt::Debug for $name<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0).finish()
            }
        }
        borrowed!(@from $name, ($($mut)?), [T], None,);
        borrowed!(@from $name, ($($mut)?), [T; N], Some(N), const N: usize);
        #[cfg(feature = "std")]
        borrowed!(@from $name, ($($mut)?), Vec<T>, None,);
        #[cfg(feature = "std")]
        borrowed!(@from $name, ($($mut)?), Box<[T]>, None,);
    };
    (@from $name:ident, ($($mut:tt)?), $data:ty, $len:expr, $($generics:tt)*) => {
        impl<'a, T, $($generics)*> IntoStorage for &'a $($mut)? $data {
            type Storage = $name<'a, T>;
        }
        impl<'a, T, $($generics)*> Source<$name<'a, T>> for &'a $($mut)? $data {
            const LEN: Option<usize> = $len;
            #[inline(always)]
            fn open(self) -> ($name<'a, T>, usize) {
                let slice = NonNull::from(&$($mut)? self[..]);
                ($name(slice.cast(), PhantomData), slice.len())
            }
        }
    };
}

borrowed!(Shared, false,);
borrowed!(Unique, true, mut);

impl<T> StorageMut for Unique<'_, T> {}

impl<T> RawMut<T> for Unique<'_, T> {
    #[inline(always)]
    fn base_mut(&mut self) -> NonNull<T> {
        self.0
    }
}

/// Storage that the tensor owns: an array, a `Vec` or a boxed slice.
pub trait Owned: StorageMut + AsRef<[Self::Element]> + AsMut<[Self::Element]> {}

macro_rules! owned {
    ($data:ty, $len:expr, $($generics:tt)*) => {
        impl<T, $($generics)*> Storage for $data {
            type Element = T;
        }
        impl<T, $($generics)*> StorageMut for $data {}
        impl<T, $($generics)*> Owned for $data {}
        impl<T, $($generics)*> Raw<T> for $data {
            const WRITABLE: bool = true;
            const OWNED_LEN: Option<usize> = $len;
            #[inline(always)]
            fn base(&self) -> NonNull<T> {
                NonNull::from(&self[..]).cast()
            }
        }
        impl<T, $($generics)*> RawMut<T> for $data {
            #[inline(always)]
            fn base_mut(&mut self) -> NonNull<T> {
                NonNull::from(&mut self[..]).cast()
            }
        }
        impl<T, $($generics)*> IntoStorage for $data {
            type Storage = Self;
        }
        impl<T, $($generics)*> Source<Self> for $data {
            const LEN: Option<usize> = $len;
            #[inline(always)]
            fn open(self) -> (Self, usize) {
                let len = self.len();
                (self, len)
            }
        }
    };
}

owned!([T; N], Some(N), const N: usize);
#[cfg(feature = "std")]
owned!(Vec<T>, None,);
#[cfg(feature = "std")]
owned!(Box<[T]>, None,);
