//! `TensorView`.

#[path = "../support/vectors.rs"]
mod vectors;

mod chain;
mod elements;
mod exactness;
mod extras;
mod model;
mod refusals;
mod rows;
