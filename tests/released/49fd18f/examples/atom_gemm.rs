//! A tiled GEMM that runs on the CPU as a GPU kernel would, for one NVIDIA and one AMD atom.
//!
//! For each step along K, a tiled copy brings A and B from global to swizzled shared memory, a second
//! one fills each thread's registers, and the MMA atom runs on them. The result must equal a plain GEMM.
//!
//! `cargo run --example atom_gemm --features nvidia,amd`

use std::error::Error;

use layout_dsl::atoms::{
    CDNA3_32x32x8_F32F16F16_MFMA, CopyAtom, Operand, SM75_U32x4_LDSM_N,
    SM80_16x8x16_F32F16F16F32_TN, SM80_CP_ASYNC_CACHEGLOBAL_16B, StaticMma,
};
use layout_dsl::numeric::{Float16, Numeric};
use layout_dsl::tiled::{TiledCopy, TiledMma};
use layout_dsl::{Layout, layout};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const M: usize = 64;
const N: usize = M;
const K: usize = 96;
/// The step along K.
const BK: usize = 32;

layout! {
    /// One step's part of A or of B, which are both K-major.
    type Global = (M,BK):(K,1);
    type Shared = tile_to_shape(Sw<2,3,3> o (8,32):(32,1), (M,BK));
    type Output = (M,N):(N,1);
}

#[cfg_attr(test, test)]
fn main() -> Result {
    // Small whole numbers, whose sums are exact in any order.
    let a: Vec<Float16> = (0..M * K).map(|i| ((i * i % 13) as i32 - 6).to()).collect();
    let b: Vec<Float16> = (0..N * K).map(|i| ((i * 7 % 11) as i32 - 5).to()).collect();
    let dot = |m: usize, n: usize| -> f32 {
        (0..K).map(|k| a[m * K + k].to_f32() * b[n * K + k].to_f32()).sum()
    };
    let plain: Vec<f32> = (0..M * N).map(|i| dot(i / N, i % N)).collect();

    let (atom, fetch, load) =
        (SM80_16x8x16_F32F16F16F32_TN, SM80_CP_ASYNC_CACHEGLOBAL_16B, SM75_U32x4_LDSM_N);
    assert_eq!(gemm(atom, &fetch, &load, [&a, &b])?, plain);
    println!("{} equals a plain {M} x {N} x {K} GEMM", atom.name());

    let (atom, fetch, load) =
        (CDNA3_32x32x8_F32F16F16_MFMA, CopyAtom::universal(128)?, CopyAtom::universal(64)?);
    assert_eq!(gemm(atom, &fetch, &load, [&a, &b])?, plain);
    println!("{} equals a plain {M} x {N} x {K} GEMM", atom.name());
    Ok(())
}

/// One thread block of 2 x 2 atoms computes all of `A B^T`.
fn gemm<T: StaticMma<A = Float16, B = Float16, C = f32>>(
    atom: T,
    fetch: &CopyAtom,
    load: &CopyAtom,
    inputs: [&[Float16]; 2],
) -> Result<Vec<f32>> {
    let mma = TiledMma::with_tile(&atom, &layout!((2,2):(1,2)), [M, N, T::K])?;
    let threads = mma.threads();
    // Four threads share a row, 128 bits each.
    let rows = Layout::row_major(&[threads as i64 / 4, 4].into())?;
    let fetcher = TiledCopy::new(fetch, 16, &rows, &layout!((1,8):(0,1)))?;
    let from_global = *fetcher.partition_source(Global::LAYOUT)?.layout();
    let to_shared = *fetcher.partition_destination(Shared::LAYOUT)?.layout();

    // Each thread's registers follow those of the thread before it.
    let of_all = |own: &Layout| {
        Layout::from_modes(&[Layout::strided(threads as i64, own.size() as i64)?, *own])
    };
    let fragments = [
        mma.fragment(Operand::A, Shared::LAYOUT)?,
        mma.fragment(Operand::B, Shared::LAYOUT)?,
        mma.fragment(Operand::C, Output::LAYOUT)?,
    ];
    let mut registers = [0, 1].map(|i| vec![Float16::ZERO; threads * fragments[i].size()]);
    let mut sums = vec![0.0; threads * fragments[2].size()];

    for step in (0..K).step_by(BK) {
        for (i, operand) in [Operand::A, Operand::B].into_iter().enumerate() {
            let mut shared = vec![Float16::ZERO; Shared::COSIZE];
            copy(fetch, (&inputs[i][step..], &from_global), (&mut shared, &to_shared))?;
            let loader = TiledCopy::for_mma(load, 16, &mma, operand)?;
            let from_shared = *loader.partition_source(Shared::LAYOUT)?.layout();
            let to_registers = of_all(&loader.retile(&fragments[i])?)?;
            copy(load, (&shared, &from_shared), (&mut registers[i], &to_registers))?;
        }
        multiply::<T>(threads, &fragments, &registers, &mut sums)?;
    }

    let (held, to_output) = (of_all(&fragments[2])?, mma.partition(Operand::C, Output::LAYOUT)?);
    let mut output = vec![f32::NAN; M * N];
    for i in 0..held.size() {
        output[to_output.layout().at_index(i)] = sums[held.at_index(i)];
    }
    Ok(output)
}

/// Runs `atom` over two partitions, each a buffer with its (thread, value) layout.
fn copy(
    atom: &CopyAtom,
    (source, from): (&[Float16], &Layout),
    (destination, to): (&mut [Float16], &Layout),
) -> Result {
    let (threads, values) = (from.mode(0)?.size(), from.mode(1)?.size());
    let width = atom.bits() / atom.threads() / 16;
    for first in (0..threads).step_by(atom.threads()) {
        for value in (0..values).step_by(width) {
            let places =
                (0..atom.threads() * width).map(|i| [first + i / width, value + i % width]);
            let supplied: Vec<_> = places.clone().map(|place| source[from.at(place)]).collect();
            let mut received = vec![Float16::ZERO; supplied.len()];
            atom.run(&supplied, &mut received)?;
            places.zip(received).for_each(|(place, element)| destination[to.at(place)] = element);
        }
    }
    Ok(())
}

/// Each warp runs the atom on every repeat along M, N and K of its fragments.
fn multiply<T: StaticMma<A = Float16, B = Float16, C = f32>>(
    threads: usize,
    [a, b, c]: &[Layout; 3],
    [a_registers, b_registers]: &[Vec<Float16>; 2],
    sums: &mut [f32],
) -> Result {
    let [ms, ns, ks] = [c.mode(1)?.size(), c.mode(2)?.size(), a.mode(2)?.size()];
    for warp in (0..threads).step_by(T::THREADS) {
        // Where the warp keeps one instruction's values, thread after thread.
        let places = |fragment: &Layout, values: usize, [row, column]: [usize; 2]| -> Vec<_> {
            let place =
                |i| (warp + i / values) * fragment.size() + fragment.at([i % values, row, column]);
            (0..T::THREADS * values).map(place).collect()
        };
        for (m, n, k) in (0..ms * ns * ks).map(|i| (i % ms, i / ms % ns, i / (ms * ns))) {
            let held = places(c, T::C_VALUES, [m, n]);
            let mut d = gather(sums, &held);
            let a = gather(a_registers, &places(a, T::A_VALUES, [m, k]));
            let b = gather(b_registers, &places(b, T::B_VALUES, [n, k]));
            T::ATOM.run(&a, &b, &mut d)?;
            held.into_iter().zip(d).for_each(|(place, sum)| sums[place] = sum);
        }
    }
    Ok(())
}

fn gather<T: Copy>(buffer: &[T], places: &[usize]) -> Vec<T> {
    places.iter().map(|&place| buffer[place]).collect()
}
