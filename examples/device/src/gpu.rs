//! The kernels' entry points, and the instructions that Rust has no words for.
//!
//! # Safety
//! Launch each with blocks of 128 threads, and a grid of one block for each tile, with `x` along the
//! rows' elements. Each pointer is that of a row-major matrix for which [`row_major`] succeeded on
//! the host, and the one that is written overlaps no other.

#![allow(unsafe_code, clippy::missing_safety_doc, reason = "the module's text has the contract")]

use core::arch::{asm, nvptx};
use core::hint::assert_unchecked;

use layout_dsl::AnyLayout;
use layout_dsl::numeric::Float16;
use layout_dsl::tensor::{TensorMut, TensorRef};

use crate::{Thread, Threads, row_major};

/// The thread that runs this.
#[derive(Debug)]
pub struct Gpu(());

impl Gpu {
    /// # Safety
    /// The block has as many threads as [`Threads`] has places.
    #[inline(always)]
    pub unsafe fn new() -> Self {
        Self(())
    }
}

impl Thread for Gpu {
    #[inline(always)]
    fn index(&self) -> usize {
        // SAFETY: whoever made `self` vouched for the block's size.
        unsafe {
            let index = nvptx::_thread_idx_x() as usize;
            assert_unchecked(index < Threads::SIZE);
            index
        }
    }

    #[inline(always)]
    fn block(&self) -> [usize; 2] {
        // SAFETY: they only read registers.
        unsafe { [nvptx::_block_idx_y() as usize, nvptx::_block_idx_x() as usize] }
    }

    #[inline(always)]
    fn sync(&self) {
        // SAFETY: a kernel's threads all come here, or it has trapped.
        unsafe { nvptx::_syncthreads() }
    }

    #[inline(always)]
    fn mma(&self, a: [u32; 4], b: [u32; 2], mut c: [f32; 4]) -> [f32; 4] {
        // SAFETY: it touches only these registers.
        unsafe {
            asm!(
                "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 \
                 {{{0},{1},{2},{3}}}, {{{4},{5},{6},{7}}}, {{{8},{9}}}, {{{0},{1},{2},{3}}};",
                inout(reg32) c[0], inout(reg32) c[1], inout(reg32) c[2], inout(reg32) c[3],
                in(reg32) a[0], in(reg32) a[1], in(reg32) a[2], in(reg32) a[3],
                in(reg32) b[0], in(reg32) b[1],
                options(nomem, nostack),
            );
        }
        c
    }
}

#[allow(improper_ctypes, reason = "it is an intrinsic of LLVM")]
unsafe extern "unadjusted" {
    /// Where this is known to hold, LLVM uses the instructions for shared memory.
    #[link_name = "llvm.nvvm.isspacep.shared"]
    fn is_shared(address: *const u8) -> bool;
}

/// Shared memory for `LEN` elements. Each call in a kernel declares its own.
#[inline(always)]
pub fn shared_memory<T, const LEN: usize>() -> *mut T {
    let start: *mut T;
    // SAFETY: it declares the memory with this alignment, and only takes its address.
    unsafe {
        asm!(
            "{{ .shared .align 16 .b8 memory[{}]; cvta.shared.u64 {}, memory; }}",
            const LEN * size_of::<T>(),
            out(reg64) start,
            options(nomem, nostack),
        );
        assert_unchecked(start.addr().is_multiple_of(16));
        // LLVM would drop an assumption about a value that nothing uses.
        let in_shared = is_shared(start.cast());
        asm!("// {}", in(reg16) u16::from(in_shared), options(nomem, nostack));
        assert_unchecked(in_shared);
    }
    start
}

// The host has made these checks, so no thread repeats them. With `?` in place of
// `unwrap_unchecked`, each would, in a few dozen instructions.

#[inline(always)]
unsafe fn input<'a, T>(data: *const T, shape: [u32; 3]) -> TensorRef<'a, T, impl AnyLayout> {
    // SAFETY: the module's contract.
    unsafe {
        TensorRef::from_raw(data, usize::MAX, row_major(shape).unwrap_unchecked())
            .unwrap_unchecked()
    }
}

#[inline(always)]
unsafe fn output<'a, T>(data: *mut T, shape: [u32; 3]) -> TensorMut<'a, T, impl AnyLayout> {
    // SAFETY: the module's contract, and each thread writes only its own part.
    unsafe {
        TensorMut::from_raw_mut(data, usize::MAX, row_major(shape).unwrap_unchecked())
            .unwrap_unchecked()
    }
}

/// A tensor over shared memory of its own.
macro_rules! shared {
    ($layout:ty) => {
        TensorMut::from_raw_mut(
            shared_memory::<_, { <$layout>::COSIZE }>(),
            <$layout>::COSIZE,
            <$layout>::new(),
        )
        .unwrap()
    };
}

/// Copies `m` x `n` elements. Each `_ld` is the distance from one row to the next.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn copy(
    from: *const f32,
    to: *mut f32,
    m: u32,
    n: u32,
    from_ld: u32,
    to_ld: u32,
) {
    // SAFETY: the module's contract.
    unsafe {
        crate::copy::copy(&Gpu::new(), input(from, [m, n, from_ld]), output(to, [m, n, to_ld]))
    }
    .unwrap();
}

/// Transposes `m` x `n` elements.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn transpose(
    from: *const f32,
    to: *mut f32,
    m: u32,
    n: u32,
    from_ld: u32,
    to_ld: u32,
) {
    use crate::transpose::{Staging, transpose};
    // SAFETY: the module's contract, and a barrier parts the writes to shared memory from the reads.
    unsafe {
        let (from, to) = (input(from, [m, n, from_ld]), output(to, [n, m, to_ld]));
        transpose(&Gpu::new(), from, to, shared!(Staging)).unwrap();
    }
}

/// Multiplies `m` x `k` by the transpose of `n` x `k`. No matrix has a gap between its rows.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn gemm(
    a: *const Float16,
    b: *const Float16,
    c: *mut f32,
    m: u32,
    n: u32,
    k: u32,
) {
    use crate::gemm::{Staging, gemm};
    // SAFETY: as in `transpose`.
    unsafe {
        let (a, b, c) = (input(a, [m, k, k]), input(b, [n, k, k]), output(c, [m, n, n]));
        gemm(&Gpu::new(), a, b, c, [shared!(Staging), shared!(Staging)]).unwrap();
    }
}
