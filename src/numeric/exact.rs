//! A real number on its way to being rounded, in no particular format.

use super::RoundingMode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Zero,
    Finite,
    Infinite,
    Nan,
}

/// A finite value is `significand * 2^(exponent - 63)`, with the top bit of `significand` set.
///
/// The lowest bit is also set if anything was lost below it. No format keeps more than 53 bits, so
/// rounding this gives what rounding the true value would. A NaN's `significand` is its payload,
/// aligned to the left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact {
    pub(crate) class: Class,
    pub(crate) negative: bool,
    pub(crate) significand: u64,
    pub(crate) exponent: i32,
}

impl Exact {
    /// The value `magnitude * 2^scale`.
    #[inline]
    pub(crate) const fn scaled(negative: bool, magnitude: u128, scale: i32) -> Self {
        if magnitude == 0 {
            return Self { class: Class::Zero, negative, significand: 0, exponent: 0 };
        }
        let zeros = magnitude.leading_zeros();
        let aligned = magnitude << zeros;
        let significand = (aligned >> 64) as u64 | (aligned as u64 != 0) as u64;
        Self { class: Class::Finite, negative, significand, exponent: scale + 127 - zeros as i32 }
    }

    #[inline]
    pub(crate) const fn from_f64(value: f64) -> Self {
        let bits = value.to_bits();
        let negative = bits >> 63 == 1;
        let fraction = bits << 12;
        let field = (bits >> 52) as i32 & 0x7ff;
        let (class, significand) = match field {
            0 => return Self::scaled(negative, (fraction >> 12) as u128, -1074),
            0x7ff if fraction == 0 => (Class::Infinite, 0),
            0x7ff => (Class::Nan, fraction),
            _ => (Class::Finite, 1 << 63 | fraction >> 1),
        };
        Self { class, negative, significand, exponent: field - 1023 }
    }

    /// The magnitude of the integer this rounds to, if it is finite and below 2^128.
    #[inline]
    pub(crate) const fn integer_magnitude(self, mode: RoundingMode) -> Option<u128> {
        match (self.class, self.exponent) {
            (Class::Zero, _) => Some(0),
            (Class::Finite, ..63) => {
                let fraction_bits = (63 - self.exponent) as u32;
                Some(mode.shift(self.significand, fraction_bits, self.negative) as u128)
            }
            (Class::Finite, 63..128) => Some((self.significand as u128) << (self.exponent - 63)),
            _ => None,
        }
    }
}

/// The whole number that `value` rounds to. A zero result keeps the sign.
#[inline]
pub(crate) const fn round_to_whole(value: f64, mode: RoundingMode) -> f64 {
    let exact = Exact::from_f64(value);
    match exact.integer_magnitude(mode) {
        Some(magnitude) if exact.exponent < 52 => (magnitude as u64 as f64).copysign(value),
        _ => value,
    }
}
