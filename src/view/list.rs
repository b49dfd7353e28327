//! One value for each dimension, without allocating.

use core::fmt;

use layout_core::{each, tri};

use super::{MAX_RANK, ViewErrorKind};

/// At most [`MAX_RANK`] values. Nothing is ever removed, so equal lists have equal unused places.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct List<T> {
    items: [T; MAX_RANK],
    len: usize,
}

impl<T: Copy> List<T> {
    /// An empty list, whose unused places hold `filler`.
    pub(super) const fn new(filler: T) -> Self {
        Self { items: [filler; MAX_RANK], len: 0 }
    }

    pub(super) const fn of(items: &[T], filler: T) -> Result<Self, ViewErrorKind> {
        let mut list = Self::new(filler);
        each!(i in 0, items.len() => { tri!(list.push(items[i])) });
        Ok(list)
    }

    pub(super) const fn push(&mut self, item: T) -> Result<(), ViewErrorKind> {
        if self.len == MAX_RANK {
            refuse!(TooManyLeaves);
        }
        self.items[self.len] = item;
        self.len += 1;
        Ok(())
    }

    pub(super) const fn as_slice(&self) -> &[T] {
        self.items.split_at(self.len).0
    }

    pub(super) const fn as_mut_slice(&mut self) -> &mut [T] {
        self.items.split_at_mut(self.len).0
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}
