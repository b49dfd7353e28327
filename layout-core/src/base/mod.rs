//! What everything else stands on: checked arithmetic, lists and text for a `const fn`, limits, and
//! errors with the plain values that they carry.

#[macro_use]
pub(crate) mod checked;
#[macro_use]
#[doc(hidden)]
pub mod text;
#[macro_use]
mod unwrap;

pub(crate) mod error;
pub(crate) mod hardware;
pub mod in_place;
pub(crate) mod lanes;
pub mod limits;
pub(crate) mod swizzle;
mod work;

pub(crate) use work::Work;
