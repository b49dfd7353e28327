//! A kernel generator. `cargo run --features amd,emit,nvidia --example kernels -- DIR` writes CUDA, HIP and WGSL into `DIR`.
//!
//! Each module works out one kernel's layouts and writes it with `emit::module`. The host programs
//! for a GPU are in `text/`.

mod atom_check;
mod attention;
mod benchmark;
mod gemm;
mod mfma;
mod pipelined;
mod transpose;

use std::path::Path;
use std::process::ExitCode;

use gemm::Gemm;
use layout_dsl::atoms::CDNA3_16x16x16_F32F16F16_MFMA;
use layout_dsl::hardware::ScaledFormat;
use pipelined::{blackwell::Blackwell, hopper::Hopper};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: kernels DIR [TILE_M TILE_N TILE_K WARPS_M WARPS_N STAGES]";

const RUN_ON_GPU: &str = "\
#!/bin/sh
# Needs nvcc and a GPU of sm_80 or later. ARCH=sm_120a adds the instructions of that target.
set -e
cd \"$(dirname \"$0\")\"
nvcc -O2 -arch=\"${ARCH:-native}\" atom_check.cu -o atom_check
case $(nvidia-smi --id=0 --query-gpu=compute_cap --format=csv,noheader) in
    9.0) set -- -arch=compute_90a -code=sm_90a -DPIPELINED=hopper_gemm hopper_gemm.cu -lcuda ;;
    10.0) set -- -arch=compute_100a -code=sm_100a -DPIPELINED=blackwell_gemm blackwell_gemm.cu -lcuda ;;
    *) set -- -arch=\"${ARCH:-native}\" ;;
esac
nvcc -O2 benchmark.cu \"$@\" -lcublas -o benchmark
./atom_check
./benchmark
";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let numbers: Option<Vec<usize>> =
        arguments.iter().skip(1).map(|word| word.to_str()?.parse().ok()).collect();
    let folder = arguments.first().filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    let (folder, gemm) = match (folder, numbers.as_deref()) {
        (Some(folder), Some([])) => (folder, Gemm::default()),
        (Some(folder), Some(&[m, n, k, warps_m, warps_n, stages])) => {
            (folder, Gemm { tile: [m, n, k], warps: [warps_m, warps_n], stages, ..Gemm::default() })
        }
        (None, _) if arguments.is_empty() => {
            return report(Gemm::default().cuda().map(|text| print!("{text}")));
        }
        _ => {
            eprintln!("{USAGE}\nWithout arguments it prints the default GEMM.");
            return ExitCode::from(2);
        }
    };
    report(write_all(Path::new(folder), &gemm))
}

fn report(result: Result<()>) -> ExitCode {
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn write_all(folder: &Path, gemm: &Gemm) -> Result<()> {
    let (gemm, transpose) = (gemm.cuda()?, transpose::cuda(64)?);
    let files = [
        ("benchmark.cu", benchmark::cuda(&gemm, &transpose)),
        ("gemm.cu", gemm),
        ("hopper_gemm.cu", Hopper::default().cuda()?),
        ("blackwell_gemm.cu", Blackwell::default().cuda()?),
        ("mxfp8_gemm.cu", Blackwell::scaled(ScaledFormat::Mxfp8E4M3).cuda()?),
        ("nvfp4_gemm.cu", Blackwell::scaled(ScaledFormat::Nvfp4).cuda()?),
        ("attention.cu", attention::cuda(64)?),
        ("transpose.cu", transpose),
        ("transpose.wgsl", transpose::wgsl(64)?),
        ("tile_product.hip", mfma::hip(CDNA3_16x16x16_F32F16F16_MFMA.atom(), [64, 64, 64])?),
        ("atom_check.cu", atom_check::cuda(atom_check::atoms())?),
        ("run_on_gpu.sh", RUN_ON_GPU.into()),
    ];
    for (name, text) in files {
        let path = folder.join(name);
        let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, text));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        println!("{}", path.display());
    }
    Ok(())
}
