//! `GeneralMatrix` and its relatives.

#[path = "../support/vectors.rs"]
mod vectors;

#[path = "../support/floor.rs"]
mod floor;
mod laws;
mod rows;
