//! The algebra and the notation at run time.

#[path = "../support/vectors.rs"]
mod vectors;

mod pasted;
mod rows;
