//! Runs the text that `examples/kernels` generates on the CPU, and compiles it with nvcc.

#![cfg(unix)]

#[path = "../../examples/kernels/atom_check.rs"]
mod atom_check;
#[path = "../../examples/kernels/attention.rs"]
mod attention;
#[path = "../../examples/kernels/benchmark.rs"]
mod benchmark;
#[path = "../../examples/kernels/gemm.rs"]
mod gemm;
#[path = "../../examples/kernels/mfma.rs"]
mod mfma;
#[path = "../../examples/paged_gather.rs"]
mod paged_gather;
#[path = "../../examples/kernels/pipelined/mod.rs"]
mod pipelined;
#[path = "../../examples/ragged_gemm.rs"]
mod ragged_gemm;
#[path = "../../examples/kernels/transpose.rs"]
mod transpose;

mod builder;
mod compiled;
mod fused;
#[path = "../support/nvcc.rs"]
mod nvcc;
mod pipelines;
mod products;
mod shim;
mod transposes;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[track_caller]
fn assert_fails<T>(result: std::result::Result<T, impl ToString>, reason: &str) {
    let text = result.err().map(|error| error.to_string());
    assert!(text.as_ref().is_some_and(|text| text.contains(reason)), "{text:?} lacks {reason:?}");
}

#[test]
fn the_paged_gather_and_the_ragged_gemm_pass_on_the_shim() -> Result<()> {
    paged_gather::main().and(ragged_gemm::main())
}
