//! Three GPU kernels in safe Rust, over matrices of any size.
//!
//! A kernel is a function of a [`Thread`] and of tensors. The module `gpu` makes entry points of
//! them for `nvptx64-nvidia-cuda`, and the tests run the same functions on the CPU.

#![no_std]
#![cfg_attr(
    target_arch = "nvptx64",
    feature(abi_ptx, abi_unadjusted, asm_experimental_arch, link_llvm_intrinsics, stdarch_nvptx),
    allow(internal_features)
)]

pub mod copy;
pub mod gemm;
#[cfg(target_arch = "nvptx64")]
pub mod gpu;
pub mod transpose;

use layout_dsl::{AnyLayout, Error, layout};

layout! {
    /// Where a block's threads stand on a tile. Each warp takes 32 neighbours in a row.
    pub type Threads = (4,32):(32,1);
}

/// The layout of `m` rows of `n` elements, `ld` apart, with its offsets worked out in `u32`.
///
/// # Errors
/// If it is empty, or an offset does not fit.
#[inline(always)]
pub fn row_major([m, n, ld]: [u32; 3]) -> Result<impl AnyLayout, Error> {
    layout!((?m,?n):(?ld,1))?.with_u32_offsets()
}

/// What a kernel asks of the machine that runs it.
pub trait Thread {
    /// Its number in its block, below the size of [`Threads`].
    fn index(&self) -> usize;

    /// The row and the column of its block in the grid.
    fn block(&self) -> [usize; 2];

    /// Waits for all threads of the block.
    fn sync(&self);

    /// Runs [`gemm::Mma`] together with the rest of the warp. Each `u32` holds two `Float16`.
    fn mma(&self, a: [u32; 4], b: [u32; 2], c: [f32; 4]) -> [f32; 4];
}
