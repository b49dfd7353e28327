//! Iteration over elements.

#![allow(unsafe_code)]

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;
#[cfg(feature = "std")]
use std::vec::Vec;

use super::walk::Walk;
use super::{Owned, Storage, StorageMut, Tensor, TensorMut, TensorRef};
use crate::typed::Addressing;
use crate::{AnyLayout, AnyMap, Layout};

/// The positions that are left. A layout of a small static size computes each from its index, which the compiler
/// unrolls; any other steps.
#[derive(Clone)]
#[allow(
    clippy::large_enum_variant,
    reason = "the variant follows from the type, so the other is compiled away"
)]
enum Positions {
    Indexed(Range<usize>),
    Stepped(Walk),
}

/// Static sizes up to this are indexed. Longer loops are faster with steps.
const UNROLLED_SIZE: usize = 256;

impl Positions {
    #[inline]
    fn new<S: Storage, L: AnyMap>(tensor: &Tensor<S, L>) -> Self {
        if const { matches!(L::Inner::STATIC_SIZE, Some(..=UNROLLED_SIZE)) } {
            Self::Indexed(0..tensor.size())
        } else {
            Self::Stepped(Walk::new(tensor.inner(), tensor.offset()))
        }
    }

    #[inline(always)]
    fn next<S: Storage, L: AnyMap>(&mut self, tensor: &Tensor<S, L>) -> Option<isize> {
        Some(match self {
            Self::Indexed(indices) => tensor.indexed(indices.next()?),
            Self::Stepped(walk) => tensor.walked(walk.next()?),
        })
    }

    /// A walk goes only forwards, so what is left of one is indexed from here on.
    #[inline]
    fn next_back<S: Storage, L: AnyMap>(&mut self, tensor: &Tensor<S, L>) -> Option<isize> {
        let mut indices = match self {
            Self::Indexed(indices) => indices.clone(),
            Self::Stepped(walk) => tensor.size() - walk.size_hint().0..tensor.size(),
        };
        let last = indices.next_back()?;
        *self = Self::Indexed(indices);
        Some(tensor.indexed(last))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match self {
            Self::Indexed(indices) => indices.size_hint(),
            Self::Stepped(walk) => walk.size_hint(),
        }
    }
}

macro_rules! iterator {
    ($(#[$doc:meta])* $name:ident, $tensor:ident, $as_item:ident $(, $mut:tt)?) => {
        $(#[$doc])*
        #[must_use = "iterators are lazy"]
        pub struct $name<'a, T, L = Layout> {
            tensor: $tensor<'a, T, L>,
            positions: Positions,
        }

        impl<'a, T, L: AnyMap> IntoIterator for $tensor<'a, T, L> {
            type Item = &'a $($mut)? T;
            type IntoIter = $name<'a, T, L>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                $name { positions: Positions::new(&self), tensor: self }
            }
        }

        impl<'a, T, L: AnyMap> Iterator for $name<'a, T, L> {
            type Item = &'a $($mut)? T;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                let position = self.positions.next(&self.tensor)?;
                // SAFETY: each coordinate of the tensor comes up once.
                Some(unsafe { self.tensor.base().offset(position).$as_item() })
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.positions.size_hint()
            }

            #[inline]
            fn fold<B, F: FnMut(B, Self::Item) -> B>(self, init: B, mut f: F) -> B {
                let (tensor, base) = (&self.tensor, self.tensor.base());
                // SAFETY: each coordinate of the tensor comes up once.
                let visit = |value, position| f(value, unsafe { base.offset(position).$as_item() });
                match self.positions {
                    Positions::Indexed(indices) => indices.map(|index| tensor.indexed(index)).fold(init, visit),
                    Positions::Stepped(walk) => walk.map(|step| tensor.walked(step)).fold(init, visit),
                }
            }
        }

        impl<T, L: AnyMap> DoubleEndedIterator for $name<'_, T, L> {
            #[inline]
            fn next_back(&mut self) -> Option<Self::Item> {
                let position = self.positions.next_back(&self.tensor)?;
                // SAFETY: each coordinate of the tensor comes up once, from one end or the other.
                Some(unsafe { self.tensor.base().offset(position).$as_item() })
            }
        }

        impl<T, L: AnyMap> ExactSizeIterator for $name<'_, T, L> {}

        impl<T, L: AnyMap> FusedIterator for $name<'_, T, L> {}

        impl<T, L: AnyMap> fmt::Debug for $name<'_, T, L> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("len", &self.len()).finish_non_exhaustive()
            }
        }
    };
}

iterator! {
    /// A tensor's elements by rising 1-D coordinate, from [`Tensor::iter`].
    Iter, TensorRef, as_ref
}

iterator! {
    /// A tensor's elements by rising 1-D coordinate, from [`Tensor::iter_mut`].
    IterMut, TensorMut, as_mut, mut
}

impl<T, L: AnyMap> Clone for Iter<'_, T, L> {
    fn clone(&self) -> Self {
        Self { tensor: self.tensor, positions: self.positions.clone() }
    }
}

impl<S: Storage, L: AnyMap> Tensor<S, L> {
    /// The elements by rising 1-D coordinate, in which the first mode varies fastest.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let rows = Tensor::new([1, 2, 3, 4, 5, 6], layout!((2,3):(3,1)))?;
    /// assert!(rows.iter().eq(&[1, 4, 2, 5, 3, 6]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, S::Element, L> {
        self.view().into_iter()
    }

    /// Where the elements are in the storage, in the order of [`iter`](Self::iter).
    pub(super) fn positions(&self) -> impl Iterator<Item = usize> {
        Walk::new(self.inner(), self.offset()).map(|step| self.walked(step) as usize)
    }

    /// The position of a 1-D coordinate.
    #[inline(always)]
    fn indexed(&self, index: usize) -> isize {
        self.place(self.inner().sum_at_index(index)) as isize
    }

    /// The position that belongs to a step of a [`Walk`] through the inner layout.
    #[inline]
    pub(super) fn walked(&self, step: isize) -> isize {
        self.layout().outer(step as i64) as isize
    }

    /// The elements in the order of [`iter`](Self::iter).
    #[cfg(feature = "std")]
    pub fn to_vec(&self) -> Vec<S::Element>
    where
        S::Element: Clone,
    {
        self.iter().cloned().collect()
    }
}

impl<S: StorageMut, L: AnyMap> Tensor<S, L> {
    /// [`iter`](Self::iter), for writing.
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, S::Element, L> {
        self.view_mut().into_iter()
    }
}

impl<S: Owned<Element: Clone>, L: AnyMap> Tensor<S, L> {
    /// The elements by value, in the order of [`iter`](Self::iter). The iterator owns the tensor.
    ///
    /// ```
    /// # use layout_dsl::{layout, tensor::Tensor};
    /// let rows = Tensor::new([1, 2, 3, 4, 5, 6], layout!((2,3):(3,1)))?;
    /// assert!(rows.into_elements().rev().eq([6, 3, 5, 2, 4, 1]));
    /// # Ok::<(), layout_dsl::tensor::TensorError>(())
    /// ```
    // As `IntoIterator` it would change what `tensor.into_iter()` gives in existing programs.
    #[inline]
    pub fn into_elements(self) -> impl DoubleEndedIterator<Item = S::Element> + ExactSizeIterator {
        Elements { positions: Positions::new(&self), tensor: self }
    }
}

struct Elements<S, L> {
    tensor: Tensor<S, L>,
    positions: Positions,
}

impl<S: Owned<Element: Clone>, L: AnyMap> Iterator for Elements<S, L> {
    type Item = S::Element;

    #[inline]
    fn next(&mut self) -> Option<S::Element> {
        Some(self.tensor.data()[self.positions.next(&self.tensor)? as usize].clone())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

impl<S: Owned<Element: Clone>, L: AnyMap> DoubleEndedIterator for Elements<S, L> {
    #[inline]
    fn next_back(&mut self) -> Option<S::Element> {
        Some(self.tensor.data()[self.positions.next_back(&self.tensor)? as usize].clone())
    }
}

impl<S: Owned<Element: Clone>, L: AnyMap> ExactSizeIterator for Elements<S, L> {}

impl<'a, S: Storage, L: AnyMap> IntoIterator for &'a Tensor<S, L> {
    type Item = &'a S::Element;
    type IntoIter = Iter<'a, S::Element, L>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, S: StorageMut, L: AnyMap> IntoIterator for &'a mut Tensor<S, L> {
    type Item = &'a mut S::Element;
    type IntoIter = IterMut<'a, S::Element, L>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
