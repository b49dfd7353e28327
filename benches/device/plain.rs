//! The kernels of `examples/device` with their indices written out in `u32`: the same tiles,
//! swizzles and predicates, and no other check. That package's tests run them too.

#![cfg_attr(target_arch = "nvptx64", no_std, feature(abi_ptx))]
#![allow(unsafe_code, dead_code, clippy::undocumented_unsafe_blocks, reason = "it is a peer")]

use core::array::from_fn;

use device_kernels::Thread;

/// The thread's row and column in a tile, and the block's in the grid.
#[inline(always)]
fn places(thread: &impl Thread) -> [u32; 4] {
    let (me, [row, column]) = (thread.index() as u32, thread.block());
    [me / 32, me % 32, row as u32, column as u32]
}

#[inline(always)]
pub(crate) unsafe fn copy(
    thread: &impl Thread,
    from: *const f32,
    to: *mut f32,
    [m, n, from_ld, to_ld]: [u32; 4],
) {
    let [y, x, row, column] = places(thread);
    let place = |i: usize| (row * 32 + y + i as u32 % 8 * 4, column * 64 + x + i as u32 / 8 * 32);
    let mut registers = [0.0; 16];
    for (i, register) in registers.iter_mut().enumerate() {
        let (r, c) = place(i);
        if r < m && c < n {
            *register = unsafe { *from.add((r * from_ld + c) as usize) };
        }
    }
    for (i, register) in registers.into_iter().enumerate() {
        let (r, c) = place(i);
        if r < m && c < n {
            unsafe { *to.add((r * to_ld + c) as usize) = register };
        }
    }
}

#[inline(always)]
pub(crate) unsafe fn transpose(
    thread: &impl Thread,
    from: *const f32,
    to: *mut f32,
    [m, n, from_ld, to_ld]: [u32; 4],
    shared: *mut f32,
) {
    let [y, x, row, column] = places(thread);
    let staged = |r: u32, c: u32| unsafe { shared.add((r * 32 + (c ^ r)) as usize) };
    let registers: [f32; 8] = from_fn(|i| {
        let (r, c) = (row * 32 + y + 4 * i as u32, column * 32 + x);
        if r < m && c < n { unsafe { *from.add((r * from_ld + c) as usize) } } else { 0.0 }
    });
    for i in 0..8 {
        unsafe { *staged(y + 4 * i, x) = registers[i as usize] };
    }
    thread.sync();
    let registers: [f32; 8] = from_fn(|i| unsafe { *staged(x, y + 4 * i as u32) });
    for i in 0..8 {
        let (r, c) = (column * 32 + y + 4 * i, row * 32 + x);
        if r < n && c < m {
            unsafe { *to.add((r * to_ld + c) as usize) = registers[i as usize] };
        }
    }
}

#[inline(always)]
pub(crate) unsafe fn gemm(
    thread: &impl Thread,
    [a, b]: [*const u16; 2],
    c: *mut f32,
    [m, n, k]: [u32; 3],
    shared: [*mut u16; 2],
) {
    let [warp, lane, row, column] = places(thread);
    let (group, pair) = (lane / 4, lane % 4 * 2);
    let word = |operand: usize, r, c| unsafe { *shared[operand].add(swizzled(r, c)).cast::<u32>() };
    let mut sums = [[0.0; 4]; 8];
    for step in 0..k.div_ceil(32) {
        unsafe {
            stage(a, [m, k], [row * 64, step * 32], shared[0], [warp, lane]);
            stage(b, [n, k], [column * 64, step * 32], shared[1], [warp, lane]);
        }
        thread.sync();
        for half in 0..2 {
            let depth = half * 16 + pair;
            let a = from_fn(|i| {
                word(0, warp * 16 + group + i as u32 % 2 * 8, depth + i as u32 / 2 * 8)
            });
            for (j, sum) in sums.iter_mut().enumerate() {
                *sum = thread.mma(
                    a,
                    from_fn(|i| word(1, j as u32 * 8 + group, depth + i as u32 * 8)),
                    *sum,
                );
            }
        }
        thread.sync();
    }
    for i in 0..32 {
        let (r, j) =
            (row * 64 + warp * 16 + group + i / 2 % 2 * 8, column * 64 + i / 4 * 8 + pair + i % 2);
        if r < m && j < n {
            unsafe { *c.add((r * n + j) as usize) = sums.as_flattened()[i as usize] };
        }
    }
}

#[inline(always)]
fn swizzled(r: u32, c: u32) -> usize {
    (r * 32 + (c ^ (r & 6) << 2)) as usize
}

#[inline(always)]
unsafe fn stage(
    matrix: *const u16,
    [rows, k]: [u32; 2],
    [top, left]: [u32; 2],
    shared: *mut u16,
    [y, x]: [u32; 2],
) {
    let mut registers = [0; 16];
    for i in 0..16 {
        let (r, c) = (top + y + 4 * i, left + x);
        if r < rows && c < k {
            registers[i as usize] = unsafe { *matrix.add((r * k + c) as usize) };
        }
    }
    for i in 0..16 {
        unsafe { *shared.add(swizzled(y + 4 * i, x)) = registers[i as usize] };
    }
}

#[cfg(target_arch = "nvptx64")]
mod entries {
    use device_kernels::gpu::{Gpu, shared_memory};

    #[unsafe(no_mangle)]
    unsafe extern "ptx-kernel" fn plain_copy(
        from: *const f32,
        to: *mut f32,
        m: u32,
        n: u32,
        from_ld: u32,
        to_ld: u32,
    ) {
        unsafe { super::copy(&Gpu::new(), from, to, [m, n, from_ld, to_ld]) }
    }

    #[unsafe(no_mangle)]
    unsafe extern "ptx-kernel" fn plain_transpose(
        from: *const f32,
        to: *mut f32,
        m: u32,
        n: u32,
        from_ld: u32,
        to_ld: u32,
    ) {
        let shared = shared_memory::<_, 1024>();
        unsafe { super::transpose(&Gpu::new(), from, to, [m, n, from_ld, to_ld], shared) }
    }

    #[unsafe(no_mangle)]
    unsafe extern "ptx-kernel" fn plain_gemm(
        a: *const u16,
        b: *const u16,
        c: *mut f32,
        m: u32,
        n: u32,
        k: u32,
    ) {
        let shared = [shared_memory::<_, 2048>(), shared_memory::<_, 2048>()];
        unsafe { super::gemm(&Gpu::new(), [a, b], c, [m, n, k], shared) }
    }
}
