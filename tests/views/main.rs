//! `TensorView`.

#[path = "../support/vectors.rs"]
mod vectors;

mod causes;
mod chain;
mod elements;
#[path = "../support/ends.rs"]
mod ends;
mod exactness;
mod extras;
#[path = "../support/floor.rs"]
mod floor;
mod model;
mod refusals;
mod rows;
