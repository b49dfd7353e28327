//! A matrix product on tensor cores. Which thread holds which element comes from the atom.

use core::array::from_fn;

use layout_dsl::atoms::{SM80_16x8x16_F32F16F16F32_TN, StaticMma};
use layout_dsl::numeric::Float16;
use layout_dsl::tensor::{Tensor, TensorError, TensorMut, TensorRef, TileShape};
use layout_dsl::{AnyLayout, layout};

use crate::{Thread, Threads};

/// The instruction: a warp multiplies 16 x 16 of A by 8 x 16 of B.
pub type Mma = SM80_16x8x16_F32F16F16F32_TN;

/// The rows and the columns of C that one block computes. Each of its four warps takes 16 rows.
pub const SIDE: usize = 64;
/// How much of K is in shared memory at once.
const DEPTH: usize = 32;

layout! {
    /// A tile of A or B in shared memory, swizzled so that reading a fragment has no bank conflict.
    pub type Staging = Sw<2,3,3> o (SIDE,DEPTH):(DEPTH,1);

    /// A tile of `W` columns by (place in an atom of `R` x `C`, row of atoms, column of atoms).
    type Atoms<const W: usize, const R: usize, const C: usize> = tiled_divide((SIDE,W), <{ R },{ C }>);
    /// The same with (lane, value) for the place, as a warp holds an atom.
    type Fragments<Atoms, Held> = make_layout(
        composition(get(Atoms, 0), get(Held, 0)),
        composition(get(Atoms, 0), get(Held, 1)),
        get(Atoms, 1),
        get(Atoms, 2)
    );
}

type OfA = Fragments<Atoms<DEPTH, { Mma::M }, { Mma::K }>, <Mma as StaticMma>::ALayout>;
type OfB = Fragments<Atoms<DEPTH, { Mma::N }, { Mma::K }>, <Mma as StaticMma>::BLayout>;
type OfC = Fragments<Atoms<SIDE, { Mma::M }, { Mma::N }>, <Mma as StaticMma>::CLayout>;

/// `c[[i, j]]` becomes the sum over `k` of `a[[i, k]] * b[[j, k]]`. The grid covers `c`.
///
/// # Errors
/// If one of the block's tiles lies wholly outside its matrix.
#[inline(always)]
pub fn gemm(
    thread: &impl Thread,
    a: TensorRef<Float16, impl AnyLayout>,
    b: TensorRef<Float16, impl AnyLayout>,
    c: TensorMut<f32, impl AnyLayout>,
    [mut shared_a, mut shared_b]: [TensorMut<Float16, Staging>; 2],
) -> Result<(), TensorError> {
    let ([row, column], me) = (thread.block(), thread.index());
    let (warp, lane) = (me / Mma::THREADS, me % Mma::THREADS);
    let mut sums = [[0.0; Mma::C_VALUES]; SIDE / Mma::N];

    for step in 0..a.extent(1).unwrap_or(0).div_ceil(DEPTH) {
        stage(a, [row, step], shared_a.view_mut(), me)?;
        stage(b, [column, step], shared_b.view_mut(), me)?;
        thread.sync();

        // A register holds two neighbours along K, so read them as one.
        let a = shared_a.view().compose(OfA::new())?.cast::<u32>()?.fix((lane, .., warp, ..))?;
        let b = shared_b.view().compose(OfB::new())?.cast::<u32>()?.fix((lane, .., .., ..))?;
        for k in 0..DEPTH / Mma::K {
            let a = from_fn(|register| a[[register, k]]);
            for (n, sum) in sums.iter_mut().enumerate() {
                *sum = thread.mma(a, from_fn(|register| b[[register, n, k]]), *sum);
            }
        }
        thread.sync();
    }

    let c = c.masked_tile(TileShape::<SIDE, SIDE>, [row, column])?;
    let sums = Tensor::new(sums.as_flattened(), layout!(32:1))?;
    c.compose(OfC::new())?.fix((lane, .., warp, ..))?.store(&sums)
}

/// Copies this thread's share of a tile to shared memory, with zeros for what lies past an edge.
#[inline(always)]
fn stage(
    matrix: TensorRef<Float16, impl AnyLayout>,
    tile: [usize; 2],
    shared: TensorMut<Float16, Staging>,
    me: usize,
) -> Result<(), TensorError> {
    let mut registers = Tensor::from_array([Float16::from_bits(0); 16], layout!(16:1));
    let tile = matrix.masked_tile(TileShape::<SIDE, DEPTH>, tile)?;
    tile.partition(Threads::new(), me)?.load(&mut registers)?;
    shared.partition(Threads::new(), me)?.copy_from(&registers)
}
