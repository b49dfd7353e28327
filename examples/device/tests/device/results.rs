//! The kernels and their plain peers on the CPU, against loops.

#![allow(unsafe_code, reason = "threads share memory, as on a GPU")]

use std::sync::atomic::{AtomicPtr, Ordering};

use device_kernels::{copy, gemm, row_major, transpose};
use layout_dsl::numeric::Float16;
use layout_dsl::tensor::{Tensor, TensorMut};
use layout_dsl::{AnyLayout, layout};

use crate::cpu::{Cpu, launch};
use crate::plain;

/// One element, whole tiles, and tiles that overhang in each direction.
const SHAPES: [(usize, usize); 5] = [(1, 1), (64, 64), (33, 64), (32, 65), (67, 131)];
/// What no kernel may overwrite.
const GAP: f32 = -1.0;

/// Memory that every thread may write.
struct Memory<T>(AtomicPtr<T>, Vec<T>);

impl<T: Clone> Memory<T> {
    fn new(value: T, len: usize) -> Self {
        let mut data = vec![value; len];
        Self(AtomicPtr::new(data.as_mut_ptr()), data)
    }

    fn start(&self) -> *mut T {
        self.0.load(Ordering::Relaxed)
    }

    fn tensor<L: AnyLayout>(&self, layout: L) -> TensorMut<'_, T, L> {
        // SAFETY: a kernel's threads write different elements, and wait before they read another's.
        unsafe { TensorMut::from_raw_mut(self.start(), self.1.len(), layout) }.unwrap()
    }
}

/// Checks that `kernel` leaves `wanted(r, c)` in `m` rows of `n`, `ld` apart, and touches nothing else.
fn check(
    grid: [usize; 2],
    [m, n, ld]: [usize; 3],
    wanted: impl Fn(usize, usize) -> f32,
    kernel: impl Fn(&Cpu, &Memory<f32>) + Sync,
) {
    let to = Memory::new(GAP, (m + 1) * ld);
    launch(grid, |thread| kernel(thread, &to));
    for (at, &found) in to.1.iter().enumerate() {
        let (r, c) = (at / ld, at % ld);
        assert_eq!(
            found,
            if r < m && c < n { wanted(r, c) } else { GAP },
            "({r},{c}) of {m} x {n}"
        );
    }
}

fn rows(shape: [usize; 3]) -> impl AnyLayout {
    row_major(shape.map(|integer| integer as u32)).unwrap()
}

fn counting(len: usize) -> Vec<f32> {
    (0..len).map(|i| i as f32).collect()
}

#[test]
fn a_copy_moves_each_element_and_no_other() {
    for (m, n) in SHAPES {
        let (data, grid, shape) =
            (counting(m * (n + 1)), [m.div_ceil(32), n.div_ceil(64)], [m, n, n + 3]);
        let wanted = |r: usize, c: usize| data[r * (n + 1) + c];
        let from = Tensor::new(&data[..], rows([m, n, n + 1])).unwrap();
        check(grid, shape, wanted, |thread, to| {
            copy::copy(thread, from, to.tensor(rows(shape))).unwrap()
        });
        let sizes = [m, n, n + 1, n + 3].map(|size| size as u32);
        // SAFETY: the matrices have these sizes.
        check(grid, shape, wanted, |thread, to| unsafe {
            plain::copy(thread, data.as_ptr(), to.start(), sizes)
        });

        let columns = Tensor::new(&data[..], layout!((?m,?n):(1,?m)).unwrap()).unwrap();
        check(
            grid,
            shape,
            |r: usize, c: usize| data[r + c * m],
            |thread, to| copy::copy(thread, columns, to.tensor(rows(shape))).unwrap(),
        );
    }
}

#[test]
fn a_transpose_exchanges_the_coordinates() {
    for (m, n) in SHAPES {
        let (data, grid, shape) =
            (counting(m * (n + 1)), [m.div_ceil(32), n.div_ceil(32)], [n, m, m + 3]);
        let (wanted, shared) =
            (|r: usize, c: usize| data[c * (n + 1) + r], Memory::new(f32::NAN, 1024));
        let from = Tensor::new(&data[..], rows([m, n, n + 1])).unwrap();
        check(grid, shape, wanted, |thread, to| {
            let shared = shared.tensor(transpose::Staging::new());
            transpose::transpose(thread, from, to.tensor(rows(shape)), shared).unwrap();
        });
        let sizes = [m, n, n + 1, m + 3].map(|size| size as u32);
        // SAFETY: the matrices have these sizes.
        check(grid, shape, wanted, |thread, to| unsafe {
            plain::transpose(thread, data.as_ptr(), to.start(), sizes, shared.start());
        });
    }
}

#[test]
fn a_gemm_gives_each_sum_of_products() {
    for (m, n, k) in [(1, 1, 1), (64, 64, 32), (67, 9, 70), (30, 65, 17)] {
        // Small integers, whose sums are exact in any order.
        let numbers = |len, step| -> Vec<_> {
            (0..len).map(|i: usize| Float16::from_f32((i * step % 23) as f32 - 11.0)).collect()
        };
        let (a, b) = (numbers(m * k, 5), numbers(n * k, 7));
        let wanted = |i: usize, j: usize| {
            (0..k).map(|l| a[i * k + l].to_f32() * b[j * k + l].to_f32()).sum()
        };
        let grid = [m, n].map(|extent| extent.div_ceil(gemm::SIDE));
        let shared = [(); 2].map(|()| Memory::new(Float16::from_f32(f32::NAN), 2048));
        check(grid, [m, n, n], wanted, |thread, c| {
            let [a, b] = [(&a, m), (&b, n)]
                .map(|(data, m)| Tensor::new(&data[..], rows([m, k, k])).unwrap());
            let shared = shared.each_ref().map(|memory| memory.tensor(gemm::Staging::new()));
            gemm::gemm(thread, a, b, c.tensor(rows([m, n, n])), shared).unwrap();
        });
        check(grid, [m, n, n], wanted, |thread, c| {
            let (operands, sizes) =
                ([&a, &b].map(|data| data.as_ptr().cast()), [m, n, k].map(|size| size as u32));
            let shared = shared.each_ref().map(|memory| memory.start().cast());
            // SAFETY: the matrices have these sizes.
            unsafe { plain::gemm(thread, operands, c.start(), sizes, shared) };
        });
    }
}

#[test]
fn a_block_outside_the_grid_is_refused_and_writes_nothing() {
    let data = counting(4);
    let from = Tensor::new(&data[..], rows([2, 2, 2])).unwrap();
    check(
        [2, 2],
        [2, 2, 2],
        |r: usize, c: usize| data[2 * r + c],
        |thread, to| {
            let result = copy::copy(thread, from, to.tensor(rows([2, 2, 2])));
            assert_eq!(result.is_ok(), device_kernels::Thread::block(thread) == [0, 0]);
        },
    );
}
