//! Layouts that are linear over bits, as Triton's are.
//!
//! ```
//! use layout_dsl::linear::{Axis, LinearLayout};
//!
//! let mma: LinearLayout = "register=[[0,1],[8,0]];lane=[[0,2],[0,4],[1,0],[2,0],[4,0]]".parse()?;
//! assert_eq!(mma.at(&[(Axis::Register, 3), (Axis::Lane, 4)])?, [9, 1]);
//! assert_eq!(mma.to_thread_values()?.to_string(), "((4,8),(2,2)):((32,1),(16,8))");
//! # Ok::<(), layout_dsl::Error>(())
//! ```

// Every function outside `triton` is `#[inline]`, so that a build that does not call it does not compile it.

/// Returns an error of this kind, from the operation of this name if there is one.
macro_rules! refuse {
    ($($name:literal,)? $kind:ident $({ $($fields:tt)* })?) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind $({ $($fields)* })?)$(.named(&$name))?)
    };
}

mod algebra;
mod axes;
mod cute;
mod layout;
pub(crate) mod span;
mod text;
#[cfg(feature = "triton")]
mod triton;

pub use axes::{Axes, Axis};
pub use layout::LinearLayout;
