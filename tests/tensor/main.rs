//! Tensors, against enumeration of their layouts.

mod algorithms;
mod construction;
mod edges;
mod extremes;
#[path = "../support/floor.rs"]
mod floor;
mod messages;
#[cfg(feature = "ndarray")]
mod ndarray;
mod parts;
mod random;
mod recast;
mod statics;
mod typed;
