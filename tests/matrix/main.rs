//! `GeneralMatrix` and its relatives.

#[path = "../support/vectors.rs"]
mod vectors;

mod laws;
mod rows;
