//! The algebra and the notation at run time.

#[path = "../support/vectors.rs"]
mod vectors;

mod causes;
mod closed;
mod edges;
mod laws;
mod mistakes;
mod pasted;
mod rows;
