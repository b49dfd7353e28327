//! Products, quotients, remainders and XORs of sums, with the work that ranges make idle left out.

use std::vec::Vec;

use super::graph::Graph;
use super::range::{Range, is_power_of_two};
use super::sum::{Kind, Sum};
use crate::Swizzle;

impl Sum {
    pub(crate) fn times(&self, other: &Self) -> Self {
        match (self.as_constant(), other.as_constant()) {
            (Some(factor), _) => other.scaled(factor),
            (_, Some(factor)) => self.scaled(factor),
            _ => {
                let range = self.range().times(other.range());
                Self::atom(Kind::Product(self.clone(), other.clone()), range)
            }
        }
    }

    /// The quotient of what is not negative by what is positive.
    pub(crate) fn quotient(&self, divisor: &Self) -> Self {
        if let Some(divisor) = divisor.as_constant() {
            return self.over(divisor);
        }
        let range = self.range().over(divisor.range());
        Self::atom(Kind::Quotient(self.clone(), divisor.clone()), range).scaled(1)
    }

    /// The remainder of what is not negative by what is positive.
    pub(crate) fn remainder(&self, divisor: &Self) -> Self {
        match divisor.as_constant() {
            Some(divisor) => self.modulo(divisor),
            None if self.range().high < divisor.range().low => self.clone(),
            None => {
                let range = self.range().modulo(divisor.range());
                Self::atom(Kind::Remainder(self.clone(), divisor.clone()), range)
            }
        }
    }

    /// The quotient, rounded down. `self` may be negative if `divisor` is a power of two.
    pub(crate) fn over(&self, divisor: i128) -> Self {
        let (whole, rest) = self.split(divisor);
        if !rest.can_divide(divisor) {
            return self.field(divisor, None);
        }
        let quotient = if let Some(value) = rest.range().over(Range::only(divisor)).single() {
            Self::constant(value)
        } else if let Some((unit, high, _)) = rest.digits(divisor) {
            high.over(divisor / unit)
        } else {
            match rest.as_atom().map(|atom| &atom.kind) {
                Some(Kind::Field { of, divisor: first, modulus })
                    if of.range().low >= 0 && modulus.is_none_or(|m| m % divisor == 0) =>
                {
                    let quotient = of.over(first * divisor);
                    modulus.map_or(quotient.clone(), |m| quotient.modulo(m / divisor))
                }
                // Nothing is gained by moving part of the constant out.
                _ if rest.constant != 0 => {
                    let inner = Self { constant: self.constant, ..rest.clone() };
                    let inner = if inner.can_divide(divisor) { inner } else { rest };
                    let moved = (self.constant - inner.constant) / divisor;
                    return Self { constant: moved, ..whole }.plus(&inner.field(divisor, None));
                }
                _ => rest.field(divisor, None),
            }
        };
        whole.plus(&quotient)
    }

    /// The remainder, never negative. `self` may be negative if `modulus` is a power of two.
    pub(crate) fn modulo(&self, modulus: i128) -> Self {
        let (_, rest) = self.split(modulus);
        if !rest.can_divide(modulus) {
            return self.field(1, Some(modulus));
        }
        if let Some(rounds) = rest.range().over(Range::only(modulus)).single() {
            return rest.plus(&Self::constant(-rounds * modulus));
        }
        if let Some((unit, high, low)) = rest.digits(modulus) {
            return high.modulo(modulus / unit).scaled(unit).plus(&low);
        }
        match rest.as_atom().map(|atom| &atom.kind) {
            Some(Kind::Field { of, divisor, modulus: first })
                if of.can_divide(modulus) && first.is_none_or(|first| first % modulus == 0) =>
            {
                of.field(*divisor, Some(modulus))
            }
            _ => rest.field(1, Some(modulus)),
        }
    }

    pub(crate) fn xor(&self, other: &Self) -> Self {
        let (long, short) =
            if self.range().bits() >= other.range().bits() { (self, other) } else { (other, self) };
        match (self.as_constant(), other.as_constant()) {
            (Some(left), Some(right)) => Self::constant(left ^ right),
            _ if self == other => Self::constant(0),
            _ if other.range().low >= 0 && other.range().bits() <= short.range().bits() => {
                self.flipped(other)
            }
            _ if short.range().low >= 0 => long.flipped(short),
            _ => self.plain_xor(other),
        }
    }

    /// `self ^ bits` for `bits` that are not negative. Terms above and below them stay outside,
    /// where they join others or become the constant offset of an instruction.
    fn flipped(&self, bits: &Self) -> Self {
        let top = 1 << bits.range().bits();
        let (high, rest) = self.split(top);
        let factors = bits.terms.values().fold(bits.constant | top, |all, factor| all | factor);
        let bottom = 1 << factors.trailing_zeros();
        let (middle, low) = match rest.split(bottom) {
            (middle, low) if low.is_below(bottom) => (middle.scaled(bottom), low),
            _ => (rest, Self::default()),
        };
        let flipped = match (middle.as_constant(), bits.as_constant()) {
            (Some(left), Some(right)) => Self::constant(left ^ right),
            (Some(0), _) => bits.clone(),
            (_, Some(0)) => middle,
            _ => middle.plain_xor(bits),
        };
        high.scaled(top).plus(&flipped).plus(&low)
    }

    /// The swizzle, taken apart into the terms that it reads and changes, unless that costs more.
    pub(crate) fn swizzled(&self, swizzle: Swizzle) -> Self {
        if swizzle.bits() == 0 {
            return self.clone();
        }
        let lowest_bit = |mask: i64| 1_i128 << mask.trailing_zeros();
        let (source, target) =
            (lowest_bit(swizzle.source_mask()), lowest_bit(swizzle.target_mask()));
        let count = 1 << swizzle.bits();
        let apart = self.flipped(&self.over(source).modulo(count).scaled(target));
        let whole = self.plain_xor(&self.field(source, Some(count)).scaled(target));
        if Graph::cost(&apart) <= Graph::cost(&whole) { apart } else { whole }
    }

    fn plain_xor(&self, other: &Self) -> Self {
        Self::atom(Kind::Xor(self.clone(), other.clone()), self.range().xor(other.range()))
    }

    fn field(&self, divisor: i128, modulus: Option<i128>) -> Self {
        let quotient = self.range().over(Range::only(divisor));
        let range = modulus.map_or(quotient, |modulus| quotient.modulo(Range::only(modulus)));
        Self::atom(Kind::Field { of: self.clone(), divisor, modulus }, range).scaled(1)
    }

    /// Whether every language rounds this quotient down: by a shift, or for want of a sign.
    fn can_divide(&self, divisor: i128) -> bool {
        is_power_of_two(divisor) || self.range().low >= 0
    }

    fn is_below(&self, bound: i128) -> bool {
        self.range().within(Range::new(0, bound - 1))
    }

    /// `(unit, high, low)` with `self == unit * high + low` and `low` below `unit`, for the largest
    /// such `unit` above 1 that divides `divisor`.
    fn digits(&self, divisor: i128) -> Option<(i128, Self, Self)> {
        let mut factors: Vec<i128> = self.terms.values().map(|factor| factor.abs()).collect();
        factors.sort_unstable_by(|a, b| b.cmp(a));
        let units = factors.into_iter().scan(i64::try_from(divisor).ok()?, |unit, factor| {
            *unit = layout_core::gcd(*unit, (factor % i128::from(*unit)) as i64);
            Some(i128::from(*unit))
        });
        units.take_while(|&unit| unit > 1).find_map(|unit| {
            let (high, low) = self.split(unit);
            (low.is_below(unit) && high.can_divide(divisor / unit)).then_some((unit, high, low))
        })
    }
}
