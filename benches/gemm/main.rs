//! The generated GEMM beside the same kernel in C++ CuTe: CPU time to build it, and its main loop.
//!
//! It needs `nvcc` and `cuobjdump` on `PATH`, and CUTLASS's `include` folder first in `CUTLASS_INCLUDE`.

#[path = "../../examples/kernels/gemm.rs"]
mod gemm;
#[path = "../../tests/support/nvcc.rs"]
mod nvcc;

use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() {
    let Ok(cutlass) = std::env::var("CUTLASS_INCLUDE") else {
        return println!("skipped: it needs nvcc, and CUTLASS's include folder in CUTLASS_INCLUDE");
    };
    // nvcc finds CUDA's own folders, which may follow.
    let cutlass = std::env::split_paths(&cutlass).next().unwrap_or_default().display().to_string();
    for architecture in ["sm_80", "sm_90"] {
        // Generating takes one thread, so the time that passes is at least its CPU time.
        let start = Instant::now();
        let text = gemm::Gemm::default().cuda().unwrap();
        let generating = start.elapsed();
        let generated = nvcc::compile("generated", &text, architecture, &["-cubin"]);
        let cute = nvcc::compile(
            "cute",
            include_str!("cute.cu"),
            architecture,
            &["-cubin", "-I", &cutlass],
        );
        assert!(!generated.spills() && !cute.spills());

        let (ours, theirs) = (generating + generated.cpu_time, cute.cpu_time);
        let ratio = ours.div_duration_f64(theirs);
        println!("{architecture}: CPU time {ours:.2?} against CuTe's {theirs:.2?} ({ratio:.2}x)");
        let (ours, theirs) = (generated.main_loop().len(), cute.main_loop().len());
        let ratio = ours as f64 / theirs as f64;
        println!("{architecture}: main loop of {ours} instructions against {theirs} ({ratio:.2}x)");
    }
}
