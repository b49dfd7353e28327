//! Each job in safe Rust with plain indices. Most slice a row once, to spare its checks.

use std::ops::Range;

use crate::blocked_sgemm::{KC, MC, MR, NC, NR, blocks};

#[inline(never)]
pub(crate) fn sum_by_tiles<const R: usize, const C: usize>(
    data: &[u32],
    m: usize,
    n: usize,
) -> u32 {
    let mut sum = 0;
    for i in (0..m).step_by(R) {
        for j in (0..n).step_by(C) {
            if i + R <= m && j + C <= n {
                (0..R).for_each(|r| sum += data[(i + r) * n + j..][..C].iter().sum::<u32>());
            } else {
                (i..m.min(i + R))
                    .for_each(|r| (j..n.min(j + C)).for_each(|c| sum += data[r * n + c]));
            }
        }
    }
    sum
}

#[inline(never)]
pub(crate) fn brightness(data: &[u32], n: usize, h: usize, w: usize) -> u32 {
    let mut sum = 0;
    for i in 0..n {
        for y in 0..h {
            for x in 0..w {
                let at = |c| data[((i * 3 + c) * h + y) * w + x];
                sum += at(0) + 2 * at(1) + at(2);
            }
        }
    }
    sum
}

#[inline(never)]
pub(crate) fn brightness_by_rows(data: &[u32], n: usize, h: usize, w: usize) -> u32 {
    let mut sum = 0;
    for i in 0..n {
        for y in 0..h {
            let [r, g, b] = [0, 1, 2].map(|c| &data[((i * 3 + c) * h + y) * w..][..w]);
            (0..w).for_each(|x| sum += r[x] + 2 * g[x] + b[x]);
        }
    }
    sum
}

#[inline(never)]
pub(crate) fn outer_products(a: &[f32], b: &[f32]) -> [f32; MR * NR] {
    let mut sums = [0.0; MR * NR];
    for (a, b) in a.chunks_exact(MR).zip(b.chunks_exact(NR)) {
        (0..MR).for_each(|r| (0..NR).for_each(|c| sums[r * NR + c] += a[r] * b[c]));
    }
    sums
}

pub(crate) fn sgemm(a: &[f32], b: &[f32], [m, n, k]: [usize; 3]) -> Vec<f32> {
    let mut c = vec![0.0; m * n];
    let (mut a_panels, mut b_panels) = (vec![0.0; MC * KC], vec![0.0; NC * KC]);
    for columns in blocks(n, NC) {
        for depth in blocks(k, KC) {
            pack::<NR>(&mut b_panels, &columns, &depth, |j, p| b[p * n + j]);
            for rows in blocks(m, MC) {
                pack::<MR>(&mut a_panels, &rows, &depth, |i, p| a[i * k + p]);
                for (i, a) in rows.clone().step_by(MR).zip(a_panels.chunks(MR * KC)) {
                    for (j, b) in columns.clone().step_by(NR).zip(b_panels.chunks(NR * KC)) {
                        let sums = outer_products(&a[..MR * depth.len()], b);
                        for (r, sums) in (i..rows.end).zip(sums.chunks(NR)) {
                            let row = &mut c[r * n + j..r * n + columns.end];
                            row.iter_mut().zip(sums).for_each(|(c, sum)| *c += sum);
                        }
                    }
                }
            }
        }
    }
    c
}

fn pack<const R: usize>(
    panels: &mut [f32],
    rows: &Range<usize>,
    depth: &Range<usize>,
    element: impl Fn(usize, usize) -> f32,
) {
    for (i, panel) in rows.clone().step_by(R).zip(panels.chunks_mut(R * KC)) {
        for (p, column) in depth.clone().zip(panel.chunks_exact_mut(R)) {
            (i..rows.end).zip(column).for_each(|(r, packed)| *packed = element(r, p));
        }
    }
}

/// It refuses what the tensors refuse: sizes that do not fit the data, and each index out of range.
#[inline(never)]
pub(crate) fn one_element(
    data: &[u32],
    [m, n]: [usize; 2],
    [i, j]: [usize; 2],
    thread: usize,
    [r, c]: [usize; 2],
) -> Option<u32> {
    let data = data.get(..m.checked_mul(n)?)?;
    if i >= m / 128 || j >= n / 64 || thread >= 128 || r >= 8 || c >= 8 {
        return None;
    }
    data.get((i * 128 + r * 16 + thread / 8) * n + j * 64 + c * 8 + thread % 8).copied()
}
