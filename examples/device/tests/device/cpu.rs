//! A block of a GPU as threads of the CPU.

use std::array::from_fn;
use std::sync::{Barrier, Mutex};

use device_kernels::{Thread, Threads};
use layout_dsl::numeric::Float16;

/// What the threads of a block share.
struct Block {
    barrier: Barrier,
    /// Each thread's registers of A and B during an `mma`.
    operands: Mutex<[([u32; 4], [u32; 2]); Threads::SIZE]>,
}

pub(crate) struct Cpu<'a> {
    index: usize,
    place: [usize; 2],
    block: &'a Block,
}

/// Runs `kernel` on each thread of each block, one block after another.
pub(crate) fn launch([rows, columns]: [usize; 2], kernel: impl Fn(&Cpu) + Sync) {
    let (barrier, operands) = (Barrier::new(Threads::SIZE), Mutex::new([Default::default(); _]));
    let (block, kernel) = (&Block { barrier, operands }, &kernel);
    std::thread::scope(|scope| {
        for index in 0..Threads::SIZE {
            scope.spawn(move || {
                for tile in 0..rows * columns {
                    let thread = Cpu { index, place: [tile / columns, tile % columns], block };
                    // The others would wait for a thread that panicked.
                    let run = std::panic::AssertUnwindSafe(|| kernel(&thread));
                    std::panic::catch_unwind(run).unwrap_or_else(|_| std::process::abort());
                    thread.sync();
                }
            });
        }
    });
}

impl Thread for Cpu<'_> {
    fn index(&self) -> usize {
        self.index
    }

    fn block(&self) -> [usize; 2] {
        self.place
    }

    fn sync(&self) {
        self.block.barrier.wait();
    }

    /// From the PTX manual's account of `m16n8k16`, so that it checks the atom's layouts too.
    fn mma(&self, a: [u32; 4], b: [u32; 2], c: [f32; 4]) -> [f32; 4] {
        self.block.operands.lock().unwrap()[self.index] = (a, b);
        self.sync();
        let all = *self.block.operands.lock().unwrap();
        self.sync();

        let (warp, lane) = (&all[self.index / 32 * 32..], self.index % 32);
        let half = |word: u32, k: usize| Float16::from_bits((word >> (k % 2 * 16)) as u16).to_f32();
        let holder = |line: usize, k: usize| warp[line % 8 * 4 + k % 8 / 2];
        let a = |m: usize, k: usize| half(holder(m, k).0[m / 8 + k / 8 * 2], k);
        let b = |n: usize, k: usize| half(holder(n, k).1[k / 8], k);
        from_fn(|i| {
            let (m, n) = (lane / 4 + i / 2 * 8, lane % 4 * 2 + i % 2);
            c[i] + (0..16).map(|k| a(m, k) * b(n, k)).sum::<f32>()
        })
    }
}
