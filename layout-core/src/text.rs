//! Formatting for `const fn`, so that a compile error reads like the same error at run time.

/// Enough for the longest layout within the limits.
const CAPACITY: usize = 8192;

/// A fixed buffer of text. Whatever does not fit is left out.
pub struct Text {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Text {
    /// An empty text.
    pub const fn new() -> Self {
        Self { bytes: [0; CAPACITY], len: 0 }
    }

    /// Appends `text`.
    pub const fn push(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    const fn push_bytes(&mut self, bytes: &[u8]) {
        if self.len + bytes.len() <= CAPACITY {
            each!(i in 0, bytes.len() => { self.bytes[self.len + i] = bytes[i] });
            self.len += bytes.len();
        }
    }

    /// Appends `value` in decimal.
    pub const fn push_int(&mut self, value: i64) {
        if value < 0 {
            self.push("-");
        }
        self.push_digits(value.unsigned_abs());
    }

    const fn push_digits(&mut self, value: u64) {
        let mut digits = [0; 20];
        let (mut rest, mut start) = (value, digits.len());
        while rest > 0 || start == digits.len() {
            start -= 1;
            digits[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        self.push_bytes(digits.split_at(start).1);
    }

    /// Appends `template` with each `{}` replaced by the next of `numbers`.
    pub const fn format(&mut self, template: &str, numbers: &[i64]) {
        let mut rest = template.as_bytes();
        each!(i in 0, numbers.len() => {
            if self.push_to_gap(&mut rest) {
                self.push_int(numbers[i]);
            }
        });
        self.push_bytes(rest);
    }

    /// [`format`](Self::format) for sizes and indices.
    pub const fn format_unsigned(&mut self, template: &str, numbers: &[usize]) {
        let mut rest = template.as_bytes();
        each!(i in 0, numbers.len() => {
            if self.push_to_gap(&mut rest) {
                self.push_digits(numbers[i] as u64);
            }
        });
        self.push_bytes(rest);
    }

    /// Moves the text before the next `{}` from `rest` to this, and says whether there was one.
    const fn push_to_gap(&mut self, rest: &mut &[u8]) -> bool {
        each!(i in 1, rest.len() => {
            if rest[i - 1] == b'{' && rest[i] == b'}' {
                self.push_bytes(rest.split_at(i - 1).0);
                *rest = rest.split_at(i + 1).1;
                return true;
            }
        });
        false
    }

    /// Appends `before`, and then `quoted` in backticks.
    pub const fn quote(&mut self, before: &str, quoted: &str) {
        self.push(before);
        self.push("`");
        self.push(quoted);
        self.push("`");
    }

    /// The text so far.
    pub const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }

    /// Panics with this text: a compile error in a constant.
    #[track_caller]
    pub const fn panic(&self) -> ! {
        panic!("{}", self.as_str())
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new()
    }
}

/// Implements `Display` for a type with a `const fn write(&self, &mut Text)`, and on request
/// the same text as `Debug`.
#[macro_export]
#[doc(hidden)]
macro_rules! display_by_write {
    ($type:ty) => {
        impl ::core::fmt::Display for $type {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let mut text = $crate::text::Text::new();
                self.write(&mut text);
                f.pad(text.as_str())
            }
        }
    };
    ($type:ty, Debug) => {
        $crate::display_by_write!($type);
        impl ::core::fmt::Debug for $type {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(self, f)
            }
        }
    };
}
