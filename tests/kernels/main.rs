//! Runs the text that `examples/kernels` generates on the CPU, and compiles it with nvcc.

#![cfg(unix)]

#[path = "../../examples/kernels/atom_check.rs"]
mod atom_check;
#[path = "../../examples/kernels/benchmark.rs"]
mod benchmark;
#[path = "../../examples/kernels/gemm.rs"]
mod gemm;
#[path = "../../examples/kernels/mfma.rs"]
mod mfma;
#[path = "../../examples/kernels/source.rs"]
mod source;
#[path = "../../examples/kernels/transpose.rs"]
mod transpose;

mod compiled;
mod cpu;
#[path = "../support/nvcc.rs"]
mod nvcc;
mod products;
mod transposes;
