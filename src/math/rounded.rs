//! The basic operations in integer arithmetic, exact enough to be rounded once in any mode.
//!
//! Operands come as `f64`, which holds every format. Where an operand is infinite, NaN or zero the
//! result needs no rounding, and the processor's own is used.

use super::RoundingMode;
use crate::numeric::Float;
use crate::numeric::exact::{Class, Exact};

#[inline]
pub(super) fn round<T: Float>(value: Exact, mode: RoundingMode) -> T {
    // Only a conversion to E8M0 may drop a sign or make 2^-127 of zero; for a result, those are NaN.
    let has_no_code = !T::FORMAT.has_zero() && (value.negative || value.class == Class::Zero);
    let mode = if has_no_code { RoundingMode::NearestEven } else { mode };
    T::from_code(const { &T::FORMAT }.encode(value, mode, false).into())
}

/// The parts of the operands, if all are finite and not zero.
fn ordinary<const N: usize>(operands: [f64; N]) -> Option<[Exact; N]> {
    let parts = operands.map(Exact::from_f64);
    parts.iter().all(|part| part.class == Class::Finite).then_some(parts)
}

/// `magnitude * 2^scale`, with the top bit of `magnitude` at 125 to leave room for a carry.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Term {
    scale: i32,
    magnitude: u128,
    negative: bool,
}

impl Term {
    /// Nothing is lost: each significand has at least 11 low zeros.
    #[inline]
    fn product(a: Exact, b: Exact) -> Self {
        let product = u128::from(a.significand) * u128::from(b.significand);
        let shift = 2 - product.leading_zeros() as i32;
        let scale = a.exponent + b.exponent - 126 + shift;
        Self { scale, magnitude: product >> shift, negative: a.negative != b.negative }
    }
}

#[inline]
pub(super) fn mul(a: f64, b: f64) -> Exact {
    let Some([a, b]) = ordinary([a, b]) else { return Exact::from_f64(a * b) };
    let product = Term::product(a, b);
    Exact::scaled(product.negative, product.magnitude, product.scale)
}

/// `mode` only decides the sign of an exact zero.
#[inline]
pub(super) fn fma(a: f64, b: f64, c: f64, mode: RoundingMode) -> Exact {
    let down = mode == RoundingMode::Down;
    let Some([x, y]) = ordinary([a, b]) else {
        return Exact::from_f64(if down { -(-(a * b) - c) } else { a * b + c });
    };
    let Some([z, one]) = ordinary([c, 1.0]) else {
        return if c == 0.0 { mul(a, b) } else { Exact::from_f64(c) };
    };
    let (product, addend) = (Term::product(x, y), Term::product(z, one));
    let (large, small) = if product > addend { (product, addend) } else { (addend, product) };
    // Bits that fall off the end leave their trace in the lowest one.
    let distance = (large.scale - small.scale).min(127);
    let kept = small.magnitude >> distance;
    let aligned = kept | u128::from(kept << distance != small.magnitude);
    let same_sign = large.negative == small.negative;
    let sum = if same_sign { large.magnitude + aligned } else { large.magnitude - aligned };
    Exact::scaled(if sum == 0 { down } else { large.negative }, sum, large.scale)
}

#[inline]
pub(super) fn div(a: f64, b: f64) -> Exact {
    let Some([a, b]) = ordinary([a, b]) else { return Exact::from_f64(a / b) };
    let (dividend, divisor) = (u128::from(a.significand) << 64, u128::from(b.significand));
    let quotient = (dividend / divisor) | u128::from(dividend % divisor != 0);
    Exact::scaled(a.negative != b.negative, quotient, a.exponent - b.exponent - 64)
}

#[inline]
pub(super) fn sqrt(a: f64) -> Exact {
    let Some([a @ Exact { negative: false, .. }]) = ordinary([a]) else {
        return Exact::from_f64(libm::sqrt(a));
    };
    let square = u128::from(a.significand) << (63 + (a.exponent & 1));
    let root = square.isqrt();
    Exact::scaled(false, root | u128::from(root * root != square), (a.exponent >> 1) - 63)
}
