//! The Rust snippets of the README and the manual, a module for each page.

mod readme;
mod algebra;
mod analysis;
mod atoms;
mod emission;
mod errors;
mod math;
mod matrix;
mod notation;
mod numeric;
mod pasting;
mod pictures;
mod tensors;
mod tiling;
mod views;
