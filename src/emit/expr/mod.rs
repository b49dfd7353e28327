//! Values and conditions, with their ranges: the normal form, its rules, and its operations.

pub(crate) mod graph;
pub(crate) mod predicate;
pub(crate) mod range;
mod simplify;
pub(crate) mod sum;
pub(crate) mod value;
