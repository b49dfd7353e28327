//! Atoms and their tilings.

mod assembled;
mod catalogue;
mod names;
mod running;
mod storage;
mod tiled;
mod tiled_laws;
mod typed;
#[path = "../support/vectors.rs"]
mod vectors;
mod vendors;
