//! Tensors, against enumeration of their layouts.

mod algorithms;
mod construction;
mod edges;
mod extremes;
#[path = "../support/floor.rs"]
mod floor;
mod messages;
mod narrow;
#[cfg(feature = "ndarray")]
mod ndarray;
mod parts;
mod random;
mod recast;
mod statics;
mod typed;
