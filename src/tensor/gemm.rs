//! A reference matrix product.

use core::ops::{Add, Mul};

use layout_core::each;
use layout_core::lower::mode_sizes;

use super::error::expect;
use super::{Storage, StorageMut, Tensor, TensorError};
use crate::limits::MAX_LEAVES;
use crate::typed::Addressing;
use crate::{AnyLayout, AnyMap};

/// `c[m,n] += a[m,k] * b[n,k]`, summed over rising `k` in the element type of `c`. It is a reference
/// to test kernels against, and is not tuned.
///
/// As in CuTe, **`b` is N by K**. The ranks choose among CuTe's five forms, where V is a batch:
///
/// | `a` | `b` | `c` |
/// |---|---|---|
/// | (V) | (V) | (V) |
/// | (M) | (N) | (M,N) |
/// | (M,K) | (N,K) | (M,N) |
/// | (V,M) | (V,N) | (V,M,N) |
/// | (V,M,K) | (V,N,K) | (V,M,N) |
///
/// ```
/// # use layout_dsl::{layout, tensor::{Tensor, gemm}};
/// let a = Tensor::new([1_i8, 2, 3, 4], layout!((2,2):(2,1)))?;
/// let b = Tensor::new([5_i8, 6, 7, 8], layout!((2,2):(1,2)))?; // row-major K by N
/// let mut c = Tensor::new([0_i32; 4], layout!((2,2):(2,1)))?;
/// gemm(&a, &b, &mut c)?;
/// assert_eq!(c.data(), [19, 22, 43, 50]);
/// # Ok::<(), layout_dsl::tensor::TensorError>(())
/// ```
///
/// # Errors
/// If the ranks fit no form, or two operands disagree on an extent. With three static layouts, that
/// stops the build.
///
/// # Panics
/// Where the elements' own `*` or `+` does, as on integer overflow in a debug build.
pub fn gemm<T, A, B, C, LA, LB, LC>(
    a: &Tensor<A, LA>,
    b: &Tensor<B, LB>,
    c: &mut Tensor<C, LC>,
) -> Result<(), TensorError>
where
    T: Copy + Add<Output = T> + Mul<Output = T>,
    A: Storage<Element: Copy + Into<T>>,
    B: Storage<Element: Copy + Into<T>>,
    C: StorageMut<Element = T>,
    LA: AnyMap,
    LB: AnyMap,
    LC: AnyMap,
{
    const {
        if let (Some(a), Some(b), Some(c)) =
            (LA::Inner::STATIC, LB::Inner::STATIC, LC::Inner::STATIC)
        {
            expect(extents(
                [a.rank(), b.rank(), c.rank()],
                [mode_sizes(a), mode_sizes(b), mode_sizes(c)],
            ));
        }
    }
    let sizes = [a.inner().mode_sizes(), b.inner().mode_sizes(), c.inner().mode_sizes()];
    let [batch, rows, columns, depth] = extents([a.rank(), b.rank(), c.rank()], sizes)?;
    if c.size() == 0 {
        return Ok(());
    }

    // In 1-D order the operands are (V,M,K), (V,N,K) and (V,M,N), with 1 for a missing mode.
    let mut a_slab = a.iter();
    for k in 0..depth {
        let mut sums = c.iter_mut();
        for n in 0..columns {
            let first = batch * (n + columns * k);
            let unbatched = b[first];
            for (i, (&left, sum)) in a_slab.clone().take(batch * rows).zip(&mut sums).enumerate() {
                let right = if batch == 1 { unbatched } else { b[first + i % batch] };
                *sum = *sum + left.into() * right.into();
            }
        }
        a_slab.nth(batch * rows - 1);
    }
    Ok(())
}

const DIMENSIONS: [char; 4] = ['V', 'M', 'N', 'K'];
const OPERANDS: [char; 3] = ['A', 'B', 'C'];

/// The extents of [`DIMENSIONS`].
const fn extents(
    [a, b, c]: [usize; 3],
    sizes: [[usize; MAX_LEAVES]; 3],
) -> Result<[usize; 4], TensorError> {
    let form: [&[usize]; 3] = match (a, b, c) {
        (1, 1, 1) => [&[0], &[0], &[0]],
        (1, 1, 2) => [&[1], &[2], &[1, 2]],
        (2, 2, 2) => [&[1, 3], &[2, 3], &[1, 2]],
        (2, 2, 3) => [&[0, 1], &[0, 2], &[0, 1, 2]],
        (3, 3, 3) => [&[0, 1, 3], &[0, 2, 3], &[0, 1, 2]],
        _ => return Err(TensorError::GemmRanks { a, b, c }),
    };
    let (mut found, mut found_in) = ([1; 4], [None; 4]);
    each!(operand in 0, OPERANDS.len() => {
        each!(mode in 0, form[operand].len() => {
            let (dimension, extent) = (form[operand][mode], sizes[operand][mode]);
            if let (Some(earlier), true) = (found_in[dimension], found[dimension] != extent) {
                return Err(TensorError::GemmExtents {
                    dimension: DIMENSIONS[dimension],
                    operands: [earlier, OPERANDS[operand]],
                    extents: [found[dimension], extent],
                });
            }
            (found[dimension], found_in[dimension]) = (extent, Some(OPERANDS[operand]));
        });
    });
    Ok(found)
}
