//! The generated GEMM beside the same kernel in C++ CuTe: CPU time to build it, and its main loop.
//!
//! It needs `nvcc` and `cuobjdump` on `PATH`, and CUTLASS's `include` folder in `CUTLASS_INCLUDE`.

#[path = "../../examples/kernels/gemm.rs"]
mod gemm;
#[path = "../../tests/support/nvcc.rs"]
mod nvcc;
#[path = "../../examples/kernels/source.rs"]
mod source;

use std::time::{Duration, Instant};

const ROUNDS: usize = 3;

fn main() {
    let Ok(cutlass) = std::env::var("CUTLASS_INCLUDE") else {
        return println!("skipped: it needs nvcc, and CUTLASS's include folder in CUTLASS_INCLUDE");
    };
    for architecture in ["sm_80", "sm_90"] {
        let (mut ours, mut theirs, mut loops) = (Duration::MAX, Duration::MAX, [0; 2]);
        for _ in 0..ROUNDS {
            // Generating takes one thread, so the time that passes is at least its CPU time.
            let start = Instant::now();
            let text = gemm::Gemm::default().cuda().unwrap();
            let generating = start.elapsed();
            let generated = nvcc::compile("generated", &text, architecture, &["-c"]);
            let cute = nvcc::compile(
                "cute",
                include_str!("cute.cu"),
                architecture,
                &["-c", "-I", &cutlass],
            );
            assert!(!generated.spills() && !cute.spills());
            (ours, theirs) = (ours.min(generating + generated.cpu_time), theirs.min(cute.cpu_time));
            loops = [generated.main_loop().len(), cute.main_loop().len()];
        }
        let (time, length) = (ours.div_duration_f64(theirs), loops[0] as f64 / loops[1] as f64);
        println!("{architecture}: CPU time {ours:.2?} against CuTe's {theirs:.2?} ({time:.2}x)");
        println!(
            "{architecture}: main loop of {} instructions against {} ({length:.2}x)",
            loops[0], loops[1]
        );
    }
}
