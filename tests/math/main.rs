//! The math functions: against the vectors, against `rustc_apfloat`, and by their laws.

#[path = "../support/vectors.rs"]
mod vectors;

mod apfloat;
mod laws;
mod rows;
