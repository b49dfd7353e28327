//! Tensor memory, the instruction descriptor, block scales and epilogues.

mod epilogue;
mod laws;
mod model;
mod quantize;
mod refusals;
mod rows;
#[path = "../support/vectors.rs"]
mod vectors;

use layout_dsl::Layout;
use layout_dsl::atoms::{CopyAtom, MmaAtom};

fn layout(text: &str) -> Layout {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn mma(name: &str) -> MmaAtom {
    name.parse().unwrap()
}

fn copy(name: &str) -> CopyAtom {
    name.parse().unwrap()
}

fn size(layout: &Layout, mode: usize) -> usize {
    layout.mode(mode).unwrap().size()
}
