//! Emitted code: what it looks like, what it refuses, and what it computes once compiled.

mod cases;
mod compiled;
mod executors;
#[path = "../support/floor.rs"]
mod floor;
mod laws;
mod operators;
mod peers;
mod random;
mod refusals;
mod rules;
mod run_time;
mod schedules;
mod text;
mod wgsl;
