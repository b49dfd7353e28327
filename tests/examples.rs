//! Runs the examples, which assert their answers. `tests/kernels` and `tests/draw` run the others.

#[path = "../examples/ampere_gemm_tile.rs"]
mod ampere_gemm_tile;
#[path = "../examples/atom_gemm.rs"]
mod atom_gemm;
#[path = "../examples/blocked_sgemm.rs"]
mod blocked_sgemm;
#[path = "../examples/flash_attention.rs"]
mod flash_attention;
#[path = "../examples/hopper_swizzle.rs"]
mod hopper_swizzle;
#[path = "../examples/mi300_lds_tile.rs"]
mod mi300_lds_tile;
#[path = "../examples/quickstart.rs"]
mod quickstart;
#[path = "../examples/ragged_tiles.rs"]
mod ragged_tiles;
#[path = "../examples/size_bounds.rs"]
mod size_bounds;
#[path = "../examples/transpose_tile.rs"]
mod transpose_tile;
