//! What nvcc makes of the generated CUDA. `.ci/run cuda` installs it and runs these.

use layout_dsl::hardware::ScaledFormat;

use crate::gemm::Gemm;
use crate::nvcc::compile;
use crate::pipelined::blackwell::Blackwell;
use crate::pipelined::hopper::Hopper;
use crate::{atom_check, benchmark, paged_gather, ragged_gemm, transpose};

const ARCHITECTURES: [&str; 2] = ["sm_80", "sm_90"];

fn count(instructions: &[String], name: &str) -> usize {
    instructions.iter().filter(|text| text.contains(name)).count()
}

#[test]
#[ignore = "skipped: it needs nvcc, and `.ci/run cuda` runs it"]
fn the_gemm_runs_on_tensor_cores_without_spills() {
    let others = [([128, 256, 64], [2, 4], 3), ([64, 64, 32], [2, 2], 4)];
    let others =
        others.map(|(tile, warps, stages)| Gemm { tile, warps, stages, ..Gemm::default() });
    for (number, gemm) in [Gemm::default()].iter().chain(&others).enumerate() {
        let ([m, n, k], [warps_m, warps_n]) = (gemm.tile, gemm.warps);
        for architecture in ARCHITECTURES {
            let options = ["-cubin", "-Werror=all-warnings"];
            let compiled =
                compile(&format!("gemm_{number}"), &gemm.cuda().unwrap(), architecture, &options);
            assert!(!compiled.spills(), "{:?} for {architecture}", gemm.tile);
            let main_loop = compiled.main_loop();
            if (number, architecture) == (0, "sm_80") {
                assert!(main_loop.len() <= 240, "the main loop has {}", main_loop.len());
            }
            assert_eq!(
                count(&main_loop, "HMMA.16816.F32"),
                m * n * k / (16 * 8 * 16 * warps_m * warps_n)
            );
            assert_eq!(count(&main_loop, "LDSM"), (m / warps_m + n / warps_n) * k / 256);
            assert_eq!(count(&main_loop, "LDGSTS"), (m + n) * k / (256 * warps_m * warps_n));
        }
    }
}

/// The machine instructions of a kernel that neither spills nor is serialised.
fn pipelined(name: &str, text: &str, architecture: &str) -> Vec<String> {
    let compiled = compile(name, text, architecture, &["-cubin", "-Werror=all-warnings"]);
    assert!(!compiled.spills() && !compiled.is_serialised(), "{name}");
    compiled.instructions().into_iter().map(|(_, text)| text).collect()
}

#[test]
#[ignore = "skipped: it needs nvcc, and `.ci/run cuda` runs it"]
fn the_hopper_gemm_keeps_its_products_in_flight() {
    let text = Hopper::default().cuda().unwrap();
    let all = pipelined("hopper", &text, "sm_90a");
    let names = ["HGMMA.64x256x16.F32", "WARPGROUP.DEPBAR", "UTMALDG", "STSM", "UTMASTG"];
    assert_eq!(names.map(|name| count(&all, name)), [4, 2, 2, 16, 4]);
    let hasty = text.replace("wgmma.wait_group.sync.aligned 0;", "");
    assert!(compile("hasty", &hasty, "sm_90a", &["-cubin"]).is_serialised());
}

#[test]
#[ignore = "skipped: it needs nvcc, and `.ci/run cuda` runs it"]
fn the_blackwell_gemms_compile_without_spills() {
    for (gemm, product, counts) in [
        (Blackwell::default(), "UTCHMMA", [4, 0, 2, 8, 4]),
        (Blackwell::scaled(ScaledFormat::Mxfp8E4M3), "UTCQMMA", [4, 2, 4, 4, 2]),
        (Blackwell::scaled(ScaledFormat::Mxfp4), "UTCOMMA", [4, 4, 4, 4, 2]),
        (Blackwell::scaled(ScaledFormat::Nvfp4), "UTCOMMA", [4, 8, 4, 4, 2]),
    ] {
        let all = pipelined("blackwell", &gemm.cuda().unwrap(), "sm_100a");
        let names = [product, "UTCCP", "UTMALDG", "LDTM", "UTMASTG"];
        assert_eq!(names.map(|name| count(&all, name)), counts, "{gemm:?}");
    }
}

#[test]
#[ignore = "skipped: it needs nvcc, and `.ci/run cuda` runs it"]
fn the_transpose_compiles_without_spills() {
    for architecture in ARCHITECTURES {
        let options = ["-cubin", "-Werror=all-warnings"];
        assert!(
            !compile("transpose", &transpose::cuda(64).unwrap(), architecture, &options).spills()
        );
    }
}

#[test]
#[ignore = "skipped: it needs nvcc, and `.ci/run cuda` runs it"]
fn the_paged_gather_and_the_ragged_gemm_compile_without_spills() {
    let text = paged_gather::generate().unwrap() + &ragged_gemm::generate().unwrap();
    assert!(!compile("examples", &text, "sm_80", &["-cubin", "-Werror=all-warnings"]).spills());
}

#[test]
#[ignore = "skipped: it needs nvcc and cuBLAS, and `.ci/run cuda` runs it"]
fn the_benchmark_links() {
    let text = benchmark::cuda(&Gemm::default().cuda().unwrap(), &transpose::cuda(64).unwrap());
    assert!(!compile("benchmark", &text, "sm_80", &["-lcublas"]).spills());
    let text = text + &Hopper::default().cuda().unwrap();
    // `-lcuda` needs the driver.
    let driver = "-Xlinker=--defsym=cuTensorMapEncodeTiled=0";
    let options = ["-code=sm_90a", "-DPIPELINED=hopper_gemm", "-lcublas", driver];
    assert!(!compile("benchmark", &text, "compute_90a", &options).spills());
}

#[test]
#[ignore = "skipped: it needs nvcc, and `.ci/run cuda` runs it"]
fn the_check_of_atoms_links_and_has_more_atoms_on_newer_cards() {
    let text = atom_check::cuda(atom_check::atoms()).unwrap();
    let products = ["sm_80", "sm_90", "sm_120a"].map(|architecture| {
        let instructions = compile("atom_check", &text, architecture, &[]).instructions();
        let instructions: Vec<_> = instructions.into_iter().map(|(_, text)| text).collect();
        assert_eq!(count(&instructions, "LDSM"), 6, "{architecture}");
        count(&instructions, "MMA")
    });
    assert!(
        0 < products[0] && products[0] < products[1] && products[1] < products[2],
        "{products:?}"
    );
}
