//! The kernels' results on the CPU, and what they become on a GPU.

mod compiled;
mod cpu;
#[path = "../../../../benches/device/plain.rs"]
mod plain;
mod results;
