//! A checked `const fn` and its panicking twin from one definition.

/// Defines each method `$checked` from the body and docs given, and `$name`, which panics with the
/// error's text. It is for reading a number, where a `Result` would be in the way as it would for `[]`.
macro_rules! twins {
    ($(
        $(#[$doc:meta])*
        $name:ident / $checked:ident(&$self:ident $(, $argument:ident: $type:ty)*)
            -> Result<$value:ty, $error:ty> $body:block
    )*) => {$(
        $(#[$doc])*
        #[track_caller]
        #[must_use]
        pub const fn $name(&$self $(, $argument: $type)*) -> $value {
            $crate::unwrap!($self.$checked($($argument),*))
        }

        #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), "), checked.")]
        ///
        /// # Errors
        /// Where that panics.
        #[inline]
        pub const fn $checked(&$self $(, $argument: $type)*) -> Result<$value, $error> $body
    )*};
}

pub(crate) use twins;
