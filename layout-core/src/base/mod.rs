//! What everything else stands on: checked arithmetic, text for a `const fn`, limits and errors.

#[macro_use]
pub(crate) mod checked;
#[macro_use]
#[doc(hidden)]
pub mod text;
#[macro_use]
mod unwrap;

pub(crate) mod error;
pub mod limits;
