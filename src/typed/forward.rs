//! The methods that every kind of layout has, stated once.

/// Implements the methods of `AnyLayout` by those of `target`, which `this` borrows from.
macro_rules! forward_methods {
    ($this:ident => $target:expr) => {
        forward_methods!(without_coordinates: $this => $target);
        forward_methods! { @each $this => $target;
            at[RANK](coordinate: [usize; RANK]) -> usize;
            signed_at[RANK](coordinate: [usize; RANK]) -> i64;
            coord_at[RANK, AXES](coordinate: [usize; RANK]) -> [usize; AXES];
        }
    };
    (without_coordinates: $this:ident => $target:expr) => {
        forward_methods! { @each $this => $target;
            size[]() -> usize;
            cosize[]() -> usize;
            rank[]() -> usize;
            depth[]() -> usize;
            shape[]() -> $crate::IntTuple;
            stride[]() -> $crate::IntTuple;
            at_index[](index: usize) -> usize;
            signed_at_index[](index: usize) -> i64;
            coord_at_index[AXES](index: usize) -> [usize; AXES];
        }
    };
    (@each $this:ident => $target:expr;
        $($name:ident [$($length:ident),*] ($($argument:ident: $type:ty)?) -> $result:ty;)*
    ) => {$(
        #[inline(always)]
        #[track_caller]
        fn $name<$(const $length: usize),*>(&self $(, $argument: $type)?) -> $result {
            let $this = self;
            $target.$name($($argument)?)
        }
    )*};
}

/// Defines the checked queries, which need no code of their own, as those of `value`, a `Layout`.
macro_rules! by_run_time_value {
    ($qualifiers:tt $this:ident => $value:expr) => {
        by_run_time_value! { @each $qualifiers $this => $value;
            offsets[]() -> Result<$crate::Offsets, $crate::Error>;
            try_cosize[]() -> Result<usize, $crate::Error>;
            try_at[RANK](coordinate: [usize; RANK]) -> Result<usize, $crate::Error>;
            try_at_index[](index: usize) -> Result<usize, $crate::Error>;
            try_signed_at[RANK](coordinate: [usize; RANK]) -> Result<i64, $crate::Error>;
            try_signed_at_index[](index: usize) -> Result<i64, $crate::Error>;
            try_coord_at[RANK, AXES](coordinate: [usize; RANK]) -> Result<[usize; AXES], $crate::Error>;
            try_coord_at_index[AXES](index: usize) -> Result<[usize; AXES], $crate::Error>;
        }
    };
    (outline: $qualifiers:tt $this:ident => $value:expr) => {
        by_run_time_value! { @each $qualifiers $this => $value;
            depth[]() -> usize;
            shape[]() -> $crate::IntTuple;
            stride[]() -> $crate::IntTuple;
        }
    };
    (@each $qualifiers:tt $this:ident => $value:expr;
        $($name:ident $lengths:tt $arguments:tt -> $result:ty;)*
    ) => {
        $(by_run_time_value!(@one $qualifiers $this => $value; $name $lengths $arguments -> $result);)*
    };
    (@one [$($qualifier:tt)*] $this:ident => $value:expr;
        $name:ident [$($length:ident),*] ($($argument:ident: $type:ty)?) -> $result:ty
    ) => {
        #[doc = concat!("See [`Layout::", stringify!($name), "`].")]
        #[allow(clippy::missing_errors_doc, reason = "the link has them")]
        $($qualifier)* fn $name<$(const $length: usize),*>(&self $(, $argument: $type)?) -> $result {
            let $this = self;
            $value.$name($($argument)?)
        }
    };
}

pub(super) use {by_run_time_value, forward_methods};
