//! Runs the examples. Those that are modules here assert their own answers.

use std::process::Command;

use crate::empty_folder;

#[path = "../../examples/ampere_gemm_tile.rs"]
mod ampere_gemm_tile;
#[path = "../../examples/atom_gemm.rs"]
mod atom_gemm;
#[path = "../../examples/flash_attention.rs"]
mod flash_attention;
#[path = "../../examples/hopper_swizzle.rs"]
mod hopper_swizzle;
#[path = "../../examples/mi300_lds_tile.rs"]
mod mi300_lds_tile;
#[path = "../../examples/quickstart.rs"]
mod quickstart;
#[path = "../../examples/ragged_tiles.rs"]
mod ragged_tiles;
#[path = "../../examples/size_bounds.rs"]
mod size_bounds;
#[path = "../../examples/transpose_tile.rs"]
mod transpose_tile;

/// Runs `program` on an empty folder, and checks that it writes each file with the given text in it.
fn writes(program: &str, folder: &str, files: &[(&str, &str)]) {
    let folder = empty_folder(folder);
    let output = Command::new(program).arg(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    for (file, text) in files {
        assert!(std::fs::read_to_string(folder.join(file)).unwrap().contains(text), "{file}");
    }
}

#[test]
fn gallery() {
    let files = [
        "banks.svg", "copy.svg", "gemm.svg", "mma.svg", "nested.svg", "orders.svg", "overview.svg", "slice.svg",
        "swizzle.svg", "thread-values.svg", "tiled-mma.svg",
    ];
    writes(env!("CARGO_BIN_EXE_gallery-49fd18f"), "gallery", &files.map(|file| (file, "</svg>")));
}

#[test]
fn kernels() {
    let files = [
        ("atom_check.cu", "mma.sync"),
        ("benchmark.cu", "cublas"),
        ("gemm.cu", "mma.sync.aligned.m16n8k16"),
        ("run_on_gpu.sh", "nvcc"),
        ("tile_product.hip", "__builtin_amdgcn_mfma_f32_16x16x16"),
        ("transpose.cu", "__global__"),
        ("transpose.wgsl", "@compute"),
    ];
    writes(env!("CARGO_BIN_EXE_kernels-49fd18f"), "kernels", &files);
}
