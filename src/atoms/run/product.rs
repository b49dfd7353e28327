//! The arithmetic of an MMA instruction, on whole matrices.

use std::vec::Vec;

use crate::atoms::{Arithmetic, MmaAtom, Operand};
use crate::numeric::DType;

/// Column-major matrices, with the parts of a complex element side by side.
pub(super) struct Matrices {
    pub(super) a: Vec<f64>,
    pub(super) b: Vec<f64>,
    pub(super) c: Vec<f64>,
}

impl Matrices {
    /// `C += A B`. A float is left for the caller to round to the accumulator's type.
    #[inline]
    pub(super) fn multiply(&mut self, atom: &MmaAtom) {
        let (Self { a, b, c }, [m, n, k]) = (self, atom.shape());
        let parts = c.len() / (m * n * atom.blocks());
        for (index, c) in c.chunks_exact_mut(parts).enumerate() {
            let (row, column, block) = (index % m, index / m % n, index / (m * n));
            let pairs = (block * k..(block + 1) * k).map(|k| (row + m * k, column + n * k));
            if let [c] = c {
                *c = real_sum(atom, *c, pairs.map(|(i, j)| (a[i], b[j])));
                continue;
            }
            // One f64 instruction for each real product, in CuTe's order.
            let add = |c: &mut f64, pick: fn(&[f64], &[f64]) -> (f64, f64)| {
                let factors = pairs.clone().map(|(i, j)| pick(&a[2 * i..], &b[2 * j..]));
                *c = factors.fold(*c, |sum, (a, b)| a.mul_add(b, sum));
            };
            add(&mut c[0], |a, b| (a[0], b[0]));
            if atom.arithmetic() == Arithmetic::GaussianComplex {
                add(&mut c[1], |a, b| (a[1], b[1]));
                add(&mut c[2], |a, b| (a[0] + a[1], b[0] + b[1]));
            } else {
                add(&mut c[1], |a, b| (a[1], b[0]));
                add(&mut c[0], |a, b| (-a[1], b[1]));
                add(&mut c[1], |a, b| (a[0], b[1]));
            }
        }
    }
}

#[inline]
fn real_sum(atom: &MmaAtom, c: f64, pairs: impl Iterator<Item = (f64, f64)>) -> f64 {
    let accumulator = atom.element(Operand::C);
    if accumulator.is_integer() {
        let term = |(a, b): (f64, f64)| match atom.arithmetic() {
            Arithmetic::XorPopcount => i128::from(a != b),
            _ => a as i128 * b as i128,
        };
        let sum = c as i128 + pairs.map(term).sum::<i128>();
        let count = 1_i128 << accumulator.width();
        let least = if accumulator.is_signed() { -count / 2 } else { 0 };
        return match atom.arithmetic() {
            Arithmetic::Saturating => sum.clamp(least, least + count - 1) as f64,
            _ => (least + (sum - least).rem_euclid(count)) as f64,
        };
    }
    match (atom.element(Operand::A), atom.element(Operand::B), accumulator) {
        (DType::Float32, DType::Float32, DType::Float32) => {
            pairs.fold(c as f32, |sum, (a, b)| (a as f32).mul_add(b as f32, sum)).into()
        }
        (DType::Float64, ..) | (_, DType::Float64, _) => {
            pairs.fold(c, |sum, (a, b)| a.mul_add(b, sum))
        }
        _ => pairs.fold(c, |sum, (a, b)| sum + a * b),
    }
}
