//! Names stored in place, so that an atom is plain data.

use core::fmt;
use core::ops::Deref;

use layout_core::in_place::Label;

use super::identity::MAX_NAME;

/// A table's template for one member of a family: `{M}`, `{N/8}` and the like become numbers.
pub(super) const fn member_label<const N: usize>(template: &str, m: usize, n: usize) -> Label<N> {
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
    Label { bytes, len: len as u8 }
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
