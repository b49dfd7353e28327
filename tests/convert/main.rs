//! Conversion and reduction plans: on the CPU, beside Triton's, on the shim, and in nvcc's PTX.

#[path = "../support/floor.rs"]
mod floor;
#[path = "../support/nvcc.rs"]
#[allow(dead_code, reason = "these tests read only the PTX")]
mod nvcc;
#[path = "../support/vectors.rs"]
mod vectors;

mod cases;
#[cfg(unix)]
mod emitted;
mod plans;
mod refusals;
