//! Short text stored in place, so that an atom is plain data.

use core::fmt;
use core::ops::Deref;

use super::identity::MAX_NAME;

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

    /// A table's template for one member of a family: `{M}`, `{N/8}` and the like become numbers.
    pub(super) const fn of_member(template: &str, m: usize, n: usize) -> Self {
        let (template, mut bytes, mut len, mut i) = (template.as_bytes(), [0; N], 0, 0);
        while i < template.len() {
            if template[i] == b'{' {
                let mut value = if template[i + 1] == b'M' { m } else { n };
                i += 2;
                if template[i] == b'/' {
                    value /= template[i + 1] as usize - b'0' as usize;
                    i += 2;
                }
                let mut unit = 10_usize.pow(value.ilog10());
                while unit > 0 {
                    bytes[len] = b'0' + (value / unit % 10) as u8;
                    (len, unit) = (len + 1, unit / 10);
                }
            } else {
                bytes[len] = template[i];
                len += 1;
            }
            i += 1;
        }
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

/// The name of an atom, stored in place. It dereferences to `str`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AtomName(pub(super) Label<MAX_NAME>);

impl AtomName {
    /// The text.
    pub const fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// The start of a user's text, made safe to print on one line.
    pub(super) fn quoting(text: &str) -> Self {
        let mut label = Label::new(text);
        for (at, control) in Label::<MAX_NAME>::new(text).as_str().match_indices(char::is_control) {
            label.bytes[at..at + control.len()].fill(b' ');
        }
        Self(label)
    }
}

impl Deref for AtomName {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for AtomName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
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
