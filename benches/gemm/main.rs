//! The generated GEMMs beside the same kernels in C++ CuTe: CPU time to build them, and their length.
//!
//! It needs `nvcc` and `cuobjdump` on `PATH`, and CUTLASS's `include` folder first in `CUTLASS_INCLUDE`.
//! An argument such as `sm_90a` chooses one target.

#[path = "../../examples/kernels/gemm.rs"]
mod gemm;
#[path = "../../tests/support/nvcc.rs"]
mod nvcc;
#[allow(dead_code, reason = "the block-scaled GEMM has no peer here")]
#[path = "../../examples/kernels/pipelined/mod.rs"]
mod pipelined;

use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() {
    let Ok(cutlass) = std::env::var("CUTLASS_INCLUDE") else {
        return println!("skipped: it needs nvcc, and CUTLASS's include folder in CUTLASS_INCLUDE");
    };
    // nvcc finds CUDA's own folders, which may follow.
    let cutlass = std::env::split_paths(&cutlass).next().unwrap_or_default().display().to_string();
    let chosen = std::env::args().find(|word| word.starts_with("sm_"));
    for architecture in ["sm_80", "sm_90", "sm_90a", "sm_100a"] {
        if chosen.as_ref().is_some_and(|chosen| chosen != architecture) {
            continue;
        }
        // Generating takes one thread, so the time that passes is at least its CPU time.
        let (start, has_roles) = (Instant::now(), architecture.ends_with('a'));
        let (text, define) = match architecture {
            "sm_100a" => (pipelined::blackwell::Blackwell::default().cuda(), "-DBLACKWELL"),
            "sm_90a" => (pipelined::hopper::Hopper::default().cuda(), "-UBLACKWELL"),
            _ => (gemm::Gemm::default().cuda(), "-UBLACKWELL"),
        };
        let peer =
            if has_roles { include_str!("cute_pipelined.cu") } else { include_str!("cute.cu") };
        let generating = start.elapsed();
        let generated = nvcc::compile("generated", &text.unwrap(), architecture, &["-cubin"]);
        let cute = nvcc::compile(
            "cute",
            peer,
            architecture,
            &["-cubin", define, "--expt-relaxed-constexpr", "-I", &cutlass],
        );
        assert!([&generated, &cute].iter().all(|one| !one.spills() && !one.is_serialised()));

        let (ours, theirs) = (generating + generated.cpu_time, cute.cpu_time);
        let ratio = ours.div_duration_f64(theirs);
        println!("{architecture}: CPU time {ours:.2?} against CuTe's {theirs:.2?} ({ratio:.2}x)");
        // With roles there is no one main loop.
        let (part, [ours, theirs]) = match has_roles {
            true => ("kernel", [generated, cute].map(|one| one.instructions().len())),
            false => ("main loop", [generated, cute].map(|one| one.main_loop().len())),
        };
        let ratio = ours as f64 / theirs as f64;
        println!("{architecture}: {part} of {ours} instructions against {theirs} ({ratio:.2}x)");
    }
}
