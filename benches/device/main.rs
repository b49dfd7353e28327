//! The machine instructions of the Rust kernels, beside the same kernels with plain indices and in
//! C++ CuTe.
//!
//! It needs what `examples/device/build-ptx` does, `nvcc`, `ptxas` and `cuobjdump` on `PATH`, and
//! CUTLASS's `include` folder first in `CUTLASS_INCLUDE`.

#[allow(dead_code, reason = "other benchmarks use the rest")]
#[path = "../../tests/support/nvcc.rs"]
mod nvcc;
#[path = "../../tests/support/ptx.rs"]
mod ptx;

fn main() {
    let Ok(cutlass) = std::env::var("CUTLASS_INCLUDE") else {
        return println!("skipped: it needs nvcc, and CUTLASS's include folder in CUTLASS_INCLUDE");
    };
    let cutlass = std::env::split_paths(&cutlass).next().unwrap_or_default().display().to_string();
    let ptx = ptx::Ptx::build("plain");
    for architecture in ["sm_80", "sm_90"] {
        let (rust, _) = ptx.assemble(architecture);
        let cute = nvcc::compile(
            "device",
            include_str!("cute.cu"),
            architecture,
            &["-cubin", "-I", &cutlass],
        );
        for kernel in ["copy", "transpose", "gemm"] {
            // `NOP` only pads a kernel's end.
            let count = |file, prefix| {
                let all = nvcc::instructions(file, &["-fun", &format!("{prefix}{kernel}")]);
                all.iter().filter(|(_, text)| text != "NOP").count() as f64
            };
            let (ours, plain, cute) =
                (count(&rust, ""), count(&rust, "plain_"), count(&cute.file, "cute_"));
            println!(
                "{architecture} {kernel}: {ours} instructions, against {plain} with plain indices ({:.2}x) and \
                 {cute} in CuTe ({:.2}x)",
                ours / plain,
                ours / cute
            );
        }
    }
}
