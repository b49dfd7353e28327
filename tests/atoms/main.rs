//! Atoms and their tilings.

mod tiled;
mod tiled_laws;
#[path = "../support/vectors.rs"]
mod vectors;
