//! Each job with tensors, as the manual teaches it.

use layout_dsl::layout;
use layout_dsl::tensor::{Tensor, TensorError, TileShape};

use crate::blocked_sgemm::{self, Matrix};

#[inline(never)]
pub(crate) fn sum_by_tiles<const R: usize, const C: usize>(
    data: &[u32],
    m: usize,
    n: usize,
) -> Result<u32, TensorError> {
    let mut sum = 0;
    for tile in Tensor::new(data, layout!((?m,?n):(?n,1))?)?.cover(TileShape::<R, C>)? {
        tile.for_each(|element| sum += element);
    }
    Ok(sum)
}

#[inline(never)]
pub(crate) fn brightness(data: &[u32], n: usize, h: usize, w: usize) -> Result<u32, TensorError> {
    let (batch, mut sum) = (Tensor::new(data, layout!(row_major((?n,3,?h,?w)))?)?, 0);
    for i in 0..n {
        for y in 0..h {
            for x in 0..w {
                sum += batch[[i, 0, y, x]] + 2 * batch[[i, 1, y, x]] + batch[[i, 2, y, x]];
            }
        }
    }
    Ok(sum)
}

#[inline(never)]
pub(crate) fn outer_products(a: &[f32], b: &[f32]) -> Result<[f32; 96], TensorError> {
    let mut sums = Tensor::new([0.0; 96], layout!((6,16):(16,1)))?;
    for (a, b) in a.chunks_exact(6).zip(b.chunks_exact(16)) {
        (0..6).for_each(|r| (0..16).for_each(|c| sums[[r, c]] += a[r] * b[c]));
    }
    Ok(sums.into_data())
}

pub(crate) fn sgemm(a: &[f32], b: &[f32], [m, n, k]: [usize; 3]) -> Result<Vec<f32>, TensorError> {
    let mut c = vec![0.0; m * n];
    blocked_sgemm::sgemm(
        Tensor::new(a, Matrix::new([m, k, k])?)?,
        Tensor::new(b, Matrix::new([k, n, n])?)?,
        Tensor::new(&mut c, Matrix::new([m, n, n])?)?,
    )?;
    Ok(c)
}

#[inline(never)]
pub(crate) fn one_element(
    data: &[u32],
    [m, n]: [usize; 2],
    tile: [usize; 2],
    thread: usize,
    element: [usize; 2],
) -> Option<u32> {
    let matrix = Tensor::new(data, layout!((?m,?n):(?n,1)).ok()?).ok()?;
    let tile = matrix.tile(TileShape::<128, 64>, tile).ok()?;
    tile.partition(layout!((16,8):(8,1)), thread).ok()?.get(element).copied()
}
