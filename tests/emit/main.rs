//! Emitted code: what it looks like, what it refuses, and what it computes once compiled.

mod cases;
mod compiled;
#[path = "../support/floor.rs"]
mod floor;
mod laws;
mod peers;
mod random;
mod refusals;
mod rules;
mod text;
mod wgsl;
