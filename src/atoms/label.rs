//! Short text stored in place, so that an atom is plain data.

use core::fmt;

/// Up to `N` bytes of text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Label<const N: usize> {
    bytes: [u8; N],
    len: u8,
}

impl<const N: usize> Label<N> {
    /// As much of `text` as fits.
    pub(super) const fn new(text: &str) -> Self {
        let mut len = if text.len() < N { text.len() } else { N };
        while !text.is_char_boundary(len) {
            len -= 1;
        }
        let mut bytes = [0; N];
        bytes.split_at_mut(len).0.copy_from_slice(text.as_bytes().split_at(len).0);
        Self { bytes, len: len as u8 }
    }

    pub(super) const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len as usize).0) {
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
