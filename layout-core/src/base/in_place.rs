//! Short lists and texts for a `const fn`, which cannot allocate.

use core::fmt;

/// The first `len` of `N` items.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct List<T, const N: usize> {
    /// Lists are compared by all of these, so the unused ones must be alike too.
    pub items: [T; N],
    /// How many are in use.
    pub len: usize,
}

impl<T: Copy, const N: usize> List<T, N> {
    /// An empty list, whose unused places hold `filler`.
    pub const fn new(filler: T) -> Self {
        Self { items: [filler; N], len: 0 }
    }

    /// Appends an item to a list that is not full.
    pub const fn push(&mut self, item: T) {
        self.items[self.len] = item;
        self.len += 1;
    }

    /// The items in use.
    pub const fn as_slice(&self) -> &[T] {
        self.items.split_at(self.len).0
    }

    /// The same, to be changed.
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        self.items.split_at_mut(self.len).0
    }
}

impl<T: Copy + fmt::Debug, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}

/// Up to `N` bytes of text, where `N` fits `u8`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label<const N: usize> {
    /// The text in UTF-8, and then zeros.
    pub bytes: [u8; N],
    /// The length of the text.
    pub len: u8,
}

impl<const N: usize> Label<N> {
    /// As much of `text` as fits.
    pub const fn new(text: &str) -> Self {
        let mut len = if text.len() < N { text.len() } else { N };
        while !text.is_char_boundary(len) {
            len -= 1;
        }
        let mut bytes = [0; N];
        bytes.split_at_mut(len).0.copy_from_slice(text.as_bytes().split_at(len).0);
        Self { bytes, len: len as u8 }
    }

    /// The text.
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len as usize).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}

impl<const N: usize> fmt::Debug for Label<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl<const N: usize> fmt::Display for Label<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl<const N: usize> AsRef<str> for Label<N> {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}
