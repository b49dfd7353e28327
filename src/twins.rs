//! A checked `const fn` and its panicking twin from one definition.

/// Defines the method `$checked` from the body and docs given, and `$name`, which panics with the
/// error's text. A constant cannot use `?`, so the twin is what it calls.
macro_rules! twins {
    (
        $(#[$doc:meta])*
        $name:ident / $checked:ident(&$self:ident $(, $argument:ident: $type:ty)*)
            -> Result<$value:ty, $error:ty> $body:block
    ) => {
        $(#[$doc])*
        #[track_caller]
        #[must_use]
        pub const fn $name(&$self $(, $argument: $type)*) -> $value {
            match $self.$checked($($argument),*) {
                Ok(value) => value,
                Err(error) => error.panic(),
            }
        }

        #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), "), checked.")]
        ///
        /// # Errors
        /// Where that panics.
        #[inline]
        pub const fn $checked(&$self $(, $argument: $type)*) -> Result<$value, $error> $body
    };
    (
        $(#[$doc:meta])*
        $name:ident / $checked:ident($($argument:ident: $type:ty),*)
            -> Result<$value:ty, $error:ty> $body:block
    ) => {
        $(#[$doc])*
        #[track_caller]
        #[must_use]
        pub const fn $name($($argument: $type),*) -> $value {
            match Self::$checked($($argument),*) {
                Ok(value) => value,
                Err(error) => error.panic(),
            }
        }

        #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), "), checked.")]
        ///
        /// # Errors
        /// Where that panics.
        pub const fn $checked($($argument: $type),*) -> Result<$value, $error> $body
    };
}

pub(crate) use twins;
