//! Formatting for `const fn`, so that a compile error reads like the same error at run time.

use crate::Quote;

/// Enough for the longest layout within the limits.
const CAPACITY: usize = 8192;

/// A fixed buffer of text. Whatever does not fit is left out.
pub struct Text {
    bytes: [u8; CAPACITY],
    len: usize,
    is_cut: bool,
}

impl Text {
    /// An empty text.
    pub const fn new() -> Self {
        Self { bytes: [0; CAPACITY], len: 0, is_cut: false }
    }

    /// Appends `text`.
    pub const fn push(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    const fn push_bytes(&mut self, bytes: &[u8]) {
        if self.len + bytes.len() <= CAPACITY {
            each!(i in 0, bytes.len() => { self.bytes[self.len + i] = bytes[i] });
            self.len += bytes.len();
        } else {
            self.is_cut = true;
        }
    }

    pub(crate) const fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// Appends `value` in decimal.
    pub const fn push_int(&mut self, value: i64) {
        self.push(if value < 0 { "-" } else { "" });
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

    const fn push_wide(&mut self, negative: bool, magnitude: u128) {
        if magnitude > u64::MAX as u128 {
            self.push_wide(negative, magnitude / 10);
            return self.push_digits((magnitude % 10) as u64);
        }
        self.push(if negative { "-" } else { "" });
        self.push_digits(magnitude as u64);
    }

    /// Appends `template` with each `{}` replaced by the next of `in_turn`, and each `{name}` by that
    /// of `named`. `say!` and `causes!` make them.
    pub const fn fill(
        &mut self,
        template: &str,
        mut in_turn: &[Filling<'_>],
        named: &[(&str, Filling<'_>)],
    ) {
        let mut rest = template.as_bytes();
        while let Some(gap) = self.push_to_gap(&mut rest) {
            if let ([], [next, later @ ..]) = (gap, in_turn) {
                self.push_filling(next);
                in_turn = later;
            }
            each!(i in 0, named.len() => {
                if named[i].0.as_bytes().eq_ignore_ascii_case(gap) {
                    self.push_filling(&named[i].1);
                }
            });
        }
        self.push_bytes(rest);
    }

    const fn push_filling(&mut self, filling: &Filling<'_>) {
        match *filling {
            Filling::Signed(value) => self.push_wide(value < 0, value.unsigned_abs()),
            Filling::Unsigned(value) => self.push_wide(false, value),
            Filling::Word(word) => self.push(word),
            Filling::Quote(ref quote) => self.push(quote.as_str()),
            Filling::Char(character) => self.push(character.encode_utf8(&mut [0; 4])),
            Filling::Float(f64::INFINITY) => self.push("inf"),
            Filling::Float(f64::NEG_INFINITY) => self.push("-inf"),
            Filling::Float(value) if value.abs() >= 1e38 => self.push("a float beyond 1e38"),
            Filling::Float(value) => {
                self.push_wide(value < 0.0, whole_part(value.abs()));
                self.push(if value % 1.0 == 0.0 { ".0" } else { "..." });
            }
        }
    }

    /// Moves the text before the next braces from `rest` to this, and gives what is between them.
    const fn push_to_gap<'a>(&mut self, rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        let mut open = 0;
        each!(i in 0, rest.len() => {
            if rest[i] == b'{' {
                open = i;
            } else if rest[i] == b'}' {
                let gap = rest.split_at(i).0.split_at(open + 1).1;
                self.push_bytes(rest.split_at(open).0);
                *rest = rest.split_at(i + 1).1;
                return Some(gap);
            }
        });
        None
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

/// `magnitude as u128`. A cast between a float and 128 bits is a library call, which crashes rustc
/// when it builds for a GPU.
const fn whole_part(magnitude: f64) -> u128 {
    const WORD: f64 = (1_u128 << 64) as f64;
    let high = (magnitude / WORD) as u64;
    (high as u128) << 64 | (magnitude - high as f64 * WORD) as u64 as u128
}

impl Default for Text {
    fn default() -> Self {
        Self::new()
    }
}

/// The number of letters to add, drop or change to get from one name to the other, whatever their
/// case. Only the first 64 of each count.
#[inline]
pub fn edit_distance(typed: &str, known: &str) -> usize {
    const LONGEST: usize = 64;
    let mut row: [usize; LONGEST + 1] = core::array::from_fn(|j| j);
    for (i, letter) in typed.bytes().take(LONGEST).enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], i + 1);
        for (j, other) in known.bytes().take(LONGEST).enumerate() {
            let changed = diagonal + usize::from(!letter.eq_ignore_ascii_case(&other));
            diagonal = row[j + 1];
            row[j + 1] = changed.min(diagonal.min(row[j]) + 1);
        }
    }
    row[known.len().min(LONGEST)]
}

/// What fills a `{}`.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each is named for what it holds")]
pub enum Filling<'a> {
    Signed(i128),
    Unsigned(u128),
    Word(&'a str),
    Quote(Quote),
    Char(char),
    /// Cut to its whole part, since a `const fn` cannot print a float.
    Float(f64),
}

/// Picks the [`Filling`] for a `T` by inherent methods, since a `const fn` cannot call a trait's.
pub struct Argument<T>(pub T);

macro_rules! arguments {
    ($($filling:ident: $($type:ty),*;)*) => {$($(
        impl<'a> Argument<$type> {
            /// The filling.
            pub const fn filling(self) -> Filling<'a> {
                Filling::$filling(self.0 as _)
            }
        }
    )*)*};
}

arguments! {
    Signed: i8, i32, i64, i128, isize;
    Unsigned: u8, u32, u64, u128, usize;
    Word: &'a str;
    Quote: Quote;
    Char: char;
    Float: f64;
}

/// `write!` for a `const fn`: appends a template with an integer, `&str` or `char` for each `{}`.
#[macro_export]
#[doc(hidden)]
macro_rules! say {
    ($text:expr, $template:expr $(, $argument:expr)* $(,)?) => {
        $text.fill($template, &[$($crate::text::Argument($argument).filling()),*], &[])
    };
}

/// Declares an enum of causes with their texts, so that each cause is stated once. A text is a
/// template, in which `{name}` is the field of that name, or a block. Templates are documentation
/// too, so a doc comment only says what they do not.
///
/// With `const fn write(text)` the enum gets that method, and a template is one for `say!`. There
/// `field: Type as name` stands for `field.name()`. With `impl Display(f)` the enum is an error
/// whose templates are for `write!`.
#[macro_export]
#[doc(hidden)]
macro_rules! causes {
    ($(#[$attribute:meta])* pub enum $name:ident, $($method:ident)+($text:ident) {$(
        $(#[$doc:meta])*
        $variant:ident $({ $($field:ident: $type:ty $(as $word:ident)?),* })?
        $(($inner:ident: $inner_type:ty))?
        $(if $guard:expr => $case:literal;)*
        $(else)? => $({ $($body:tt)* })? $($template:literal $(, $argument:expr)*)?;
    )*}) => {
        $(#[$attribute])*
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's text explains its fields")]
        pub enum $name {$(
            $(#[$doc])*
            $(#[doc = concat!("```text\n", $case, "\n```")])*
            $(#[doc = concat!("```text\n", $template, "\n```")])?
            $variant $({ $($field: $type),* })? $(($inner_type))?,
        )*}

        $crate::causes! { @variants $name [$($method)+] $text $(
            [[$(#[$doc])*] [$($($field $(.$word)?),*)?] $variant $({ $($field),* })? $(($inner))?]
            [$([if $guard => $case])* [=> $({ $($body)* })? $($template $(, $argument)*)?]]
        )* }
    };
    // A second step, in which a variant is one token and so can be repeated for each of its arms.
    (@variants $name:ident $method:tt $text:ident $($variant:tt [$($arm:tt)*])*) => {
        $crate::causes! { @arms $name $method $text $($($variant $arm)*)* }
    };
    (@arms $name:ident [const fn write] $text:ident $(
        [$attributes:tt $words:tt $($pattern:tt)+]
        [$(if $guard:expr)? => $({ $($body:tt)* })? $($template:literal $(, $argument:expr)*)?]
    )*) => {
        impl $name {
            #[allow(unused_variables, reason = "a text need not name every field")]
            pub(crate) const fn write(self, $text: &mut $crate::text::Text) {
                match self {$(
                    Self::$($pattern)+ $(if $guard)? => {
                        $({ $($body)* })?
                        $($crate::causes!(@say $text $words $template $(, $argument)*);)?
                    }
                )*}
            }
        }
    };
    (@arms $name:ident [impl Display] $f:ident $(
        [[$($attribute:tt)*] $words:tt $($pattern:tt)+]
        [$(if $guard:expr)? => $({ $($body:tt)* })? $($template:literal $(, $argument:expr)*)?]
    )*) => {
        impl ::core::fmt::Display for $name {
            #[allow(unused_variables, reason = "a text need not name every field")]
            #[allow(unused_doc_comments, reason = "an arm has its variant's attributes, for `cfg`")]
            fn fmt(&self, $f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                match self {$(
                    $($attribute)*
                    Self::$($pattern)+ $(if $guard)? => {
                        $($($body)*)? $(write!($f, $template $(, $argument)*))?
                    }
                )*}
            }
        }

        impl ::core::error::Error for $name {}
    };
    (@say $text:ident [$($field:ident $(.$word:ident)?),*] $template:literal $(, $argument:expr)*) => {
        // A gap with nothing to fill it stops the build of the tests, and costs a user's nothing.
        #[cfg(test)]
        #[allow(unused)]
        fn check() {
            $(let $field = 0;)*
            format_args!($template $(, stringify!($argument))*);
        }
        let named = [$((stringify!($field), $crate::text::Argument($field$(.$word())?).filling())),*];
        $text.fill($template, &[$($crate::text::Argument($argument).filling()),*], &named)
    };
}

/// Makes an error of a type with a `const fn write(&self, &mut Text)`, which words it alike in a
/// compile error and at run time.
#[macro_export]
#[doc(hidden)]
macro_rules! error_by_write {
    ($type:ty) => {
        $crate::display_by_write!($type);
        $crate::error_by_write!($type, without Display);
    };
    ($type:ty, without Display) => {
        impl $type {
            /// Panics with this error's text. In a constant, that is a compile error with the
            /// numbers in it, which `Result::unwrap` cannot give. `unwrap!` calls it.
            #[cold]
            #[inline(never)]
            #[track_caller]
            pub const fn panic(&self) -> ! {
                let mut text = $crate::text::Text::new();
                self.write(&mut text);
                text.panic()
            }
        }

        impl ::core::error::Error for $type {}

        // From this size on, clippy's `result_large_err` warns every user who returns one.
        const _: () = assert!(size_of::<$type>() < 128);
    };
}

/// Implements `Display` for a type with a `const fn write(&self, &mut Text)`, and on request
/// the same text as `Debug`.
#[macro_export]
#[doc(hidden)]
macro_rules! display_by_write {
    ($type:ty) => {
        impl ::core::fmt::Display for $type {
            #[inline]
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
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(self, f)
            }
        }
    };
}
