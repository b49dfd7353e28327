//! Results in constants.

/// The value of a chain of calls that can be refused, for a `const`, where `?` and `unwrap` do not
/// work. A refusal there is a compile error with the error's own text.
///
/// The chain ends in a `Result`, and may have a `?` after each call. It takes the errors of layouts,
/// views, matrices, numbers, tensors, atoms and tilings. A `?` inside brackets is Rust's own, so give
/// such an operand an `unwrap!` of its own.
///
/// ```
/// # use layout_core::{Layout, unwrap};
/// const ROWS: Layout = unwrap!(Layout::flat(&[4, 8], &[8, 1]));
/// const COLUMN: Layout = unwrap!(ROWS.select(&[1, 0])?.mode(1));
/// assert_eq!(COLUMN.to_string(), "4:8");
/// ```
///
/// ```compile_fail
/// # use layout_core::{Layout, unwrap};
/// // "cannot evaluate get(4:8, 1): there is no mode 1 at rank 1"
/// const MODE: Layout = unwrap!(Layout::strided(4, 8)?.mode(1));
/// ```
///
/// # Panics
/// With the text of the first error, if it is used at run time.
#[macro_export]
macro_rules! unwrap {
    (@chain [$($result:tt)*] $(?)? $(,)?) => {
        match $($result)* {
            ::core::result::Result::Ok(value) => value,
            ::core::result::Result::Err(error) => error.panic(),
        }
    };
    // A whole call in one step, so that a long chain stays within the recursion limit.
    (@chain [$($result:tt)*] ? . $method:ident ($($arguments:tt)*) $($rest:tt)*) => {
        $crate::unwrap!(@chain [($crate::unwrap!(@chain [$($result)*])).$method($($arguments)*)] $($rest)*)
    };
    (@chain [$($result:tt)*] ? $($rest:tt)*) => {
        $crate::unwrap!(@chain [($crate::unwrap!(@chain [$($result)*]))] $($rest)*)
    };
    (@chain [$($result:tt)*] $token:tt $($rest:tt)*) => {
        $crate::unwrap!(@chain [$($result)* $token] $($rest)*)
    };
    ($($chain:tt)+) => {
        $crate::unwrap!(@chain [] $($chain)+)
    };
}
