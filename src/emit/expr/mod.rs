//! Values and conditions, with their ranges: the normal form, its rules, and its operations.

mod assume;
mod bits;
pub(crate) mod divisor;
pub(crate) mod graph;
mod join;
pub(crate) mod operation;
mod order;
pub(crate) mod predicate;
pub(crate) mod range;
mod simplify;
pub(crate) mod sum;
pub(crate) mod value;
