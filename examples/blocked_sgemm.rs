//! A packed, cache-blocked matrix product for the CPU, over any sizes, with no index arithmetic.
//!
//! Blocks of A and B are copied into panels that fit the caches. Each small tile of C is then summed
//! in registers. `--bench run_time` times it beside the same loops with plain indices.

use std::ops::Range;

use layout_dsl::tensor::{Tensor, TensorError, TensorMut, TensorRef, TileShape};
use layout_dsl::{AnyLayout, layout};

/// The tile of C that registers hold.
pub(crate) const MR: usize = 6;
pub(crate) const NR: usize = 16;
/// The blocks that the caches hold.
pub(crate) const MC: usize = 96;
pub(crate) const NC: usize = 512;
pub(crate) const KC: usize = 256;

layout! {
    /// A row-major matrix.
    pub(crate) type Matrix = (?rows,?columns):(?row_step,1);
    /// `ALL` rows of a block as (row in a panel, k, panel), with `R` rows in a panel.
    type Panels<const R: usize, const ALL: usize> = make_layout((R, KC, { ALL / R }));
    type Sums = (MR,NR):(NR,1);
}

/// `c += a * b`.
pub(crate) fn sgemm(
    a: TensorRef<'_, f32, Matrix>,
    b: TensorRef<'_, f32, Matrix>,
    mut c: TensorMut<'_, f32, Matrix>,
) -> Result<(), TensorError> {
    let [m, n, k] = [c.extent(0), c.extent(1), a.extent(1)].map(Option::unwrap);
    let mut a_panels = Tensor::zeros(Panels::<MR, MC>::new())?;
    let mut b_panels = Tensor::zeros(Panels::<NR, NC>::new())?;
    for columns in blocks(n, NC) {
        for depth in blocks(k, KC) {
            let block = b.transpose()?.range::<0>(columns.clone())?.range::<1>(depth.clone())?;
            pack(block, b_panels.view_mut())?;
            for rows in blocks(m, MC) {
                pack(a.range::<0>(rows.clone())?.range::<1>(depth.clone())?, a_panels.view_mut())?;
                let block = c.view_mut().range::<0>(rows)?.range::<1>(columns.clone())?;
                for mut tile in block.cover(TileShape::<MR, NR>)? {
                    let [row, column] = tile.origin();
                    let a = a_panels.view().fix((.., .., row / MR))?.range::<1>(..depth.len())?;
                    let b =
                        b_panels.view().fix((.., .., column / NR))?.range::<1>(..depth.len())?;
                    tile.zip_with(&multiply(a, b), |c, sum| *c += sum)?;
                }
            }
        }
    }
    Ok(())
}

pub(crate) fn blocks(extent: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    (0..extent).step_by(step).map(move |start| start..extent.min(start + step))
}

/// What lies past the block's edge stays as it was: it reaches only sums that are never stored.
fn pack<const R: usize, const ALL: usize>(
    block: TensorRef<'_, f32, impl AnyLayout>,
    mut panels: TensorMut<'_, f32, Panels<R, ALL>>,
) -> Result<(), TensorError> {
    for (panel, tile) in block.cover(TileShape::<R, KC>)?.enumerate() {
        tile.load(&mut panels.view_mut().fix((.., .., panel))?)?;
    }
    Ok(())
}

#[inline(never)]
fn multiply(
    a: TensorRef<'_, f32, impl AnyLayout>,
    b: TensorRef<'_, f32, impl AnyLayout>,
) -> Tensor<[f32; MR * NR], Sums> {
    let mut sums = Tensor::from_array([0.0; MR * NR], Sums::new());
    for k in 0..a.extent(1).min(b.extent(1)).unwrap() {
        for row in 0..MR {
            for column in 0..NR {
                sums[[row, column]] += a[[row, k]] * b[[column, k]];
            }
        }
    }
    sums
}

#[cfg_attr(test, test)]
fn main() -> Result<(), TensorError> {
    // Every size is ragged, and passes its block in one of the two. Small integers sum exactly.
    for [m, n, k] in [[13, 531, 7], [101, 19, 270]] {
        let a: Vec<_> = (0..m * k).map(|i| (i % 7) as f32).collect();
        let b: Vec<_> = (0..k * n).map(|i| (i % 5) as f32).collect();
        let mut c = vec![1.0; m * n];
        sgemm(
            Tensor::new(&a, Matrix::new([m, k, k])?)?,
            Tensor::new(&b, Matrix::new([k, n, n])?)?,
            Tensor::new(&mut c, Matrix::new([m, n, n])?)?,
        )?;
        for (at, value) in c.into_iter().enumerate() {
            let sum: f32 = (0..k).map(|p| a[at / n * k + p] * b[p * n + at % n]).sum();
            assert_eq!(value, 1.0 + sum);
        }
        println!("{m} x {n} x {k} agrees with the three plain loops");
    }
    Ok(())
}
