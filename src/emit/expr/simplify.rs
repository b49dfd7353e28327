//! Products, quotients and remainders of sums, with the work that ranges make idle left out.

use std::vec::Vec;

use super::range::{Range, gcd, is_power_of_two};
use super::sum::{Kind, Sum};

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
        let (whole, rest) = self.split_by(divisor);
        if rest.is_under(divisor, 1) {
            return whole;
        }
        let range = rest.range().over(divisor.range());
        whole.plus(&Self::atom(Kind::Quotient(rest, divisor.clone()), range))
    }

    /// The remainder of what is not negative by what is positive.
    pub(crate) fn remainder(&self, divisor: &Self) -> Self {
        if let Some(divisor) = divisor.as_constant() {
            return self.modulo(divisor);
        }
        let (_, rest) = self.split_by(divisor);
        if rest.is_under(divisor, 1) {
            return rest;
        }
        let range = rest.range().modulo(divisor.range());
        Self::atom(Kind::Remainder(rest, divisor.clone()), range)
    }

    /// `(whole, rest)` with `self == whole * divisor + rest`, and `rest` not negative.
    fn split_by(&self, divisor: &Self) -> (Self, Self) {
        let (mut whole, mut rest) = (Self::default(), self.clone());
        for (atom, &factor) in self.terms() {
            let Kind::Product(left, right) = &atom.kind else { continue };
            if left == divisor || right == divisor {
                whole = whole.added(if left == divisor { right } else { left }, factor);
                rest.remove(atom);
            }
        }
        let times = |(atom, factor): (_, &i128)| Some(rest.terms().get(atom)? / factor);
        let times = divisor.terms().iter().next().and_then(times).unwrap_or(0);
        let fewer = rest.clone().added(divisor, -times);
        if fewer.terms().len() + divisor.terms().len() == rest.terms().len() {
            (whole, rest) = (whole.plus(&Self::constant(times)), fewer);
        }
        let fits = whole.overflow().or(rest.overflow()).is_none();
        if fits && rest.range().low >= 0 { (whole, rest) } else { (Self::default(), self.clone()) }
    }

    /// The quotient, rounded down. `self` may be negative if `divisor` is a power of two.
    pub(crate) fn over(&self, divisor: i128) -> Self {
        let (whole, rest) = self.split(divisor);
        if !rest.can_divide(divisor) {
            return self.field(divisor, None);
        }
        let quotient = if let Some(value) = rest.range().over(Range::only(divisor)).single() {
            Self::constant(value)
        } else if let Some(quotient) = rest.exactly_over(divisor) {
            quotient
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
                    let inner = rest.with_constant(self.constant);
                    let inner = if inner.can_divide(divisor) { inner } else { rest };
                    let moved = (self.constant - inner.constant) / divisor;
                    return whole.with_constant(moved).plus(&inner.field(divisor, None));
                }
                _ => rest.field(divisor, None),
            }
        };
        whole.plus(&quotient)
    }

    /// The quotient, if all terms but a part below `divisor` are multiples of it by their atoms.
    fn exactly_over(&self, divisor: i128) -> Option<Self> {
        let (multiples, rest) = self.multiples_of(divisor);
        let rounds = rest.range().over(Range::only(divisor)).single()?;
        multiples.terms().iter().try_fold(Self::constant(rounds), |total, (atom, &factor)| {
            let shared = gcd(factor, divisor);
            let (factor, divisor) = (factor / shared, divisor / shared);
            let divides = |part: &Self| part.multiple() % divisor == 0 && part.can_divide(divisor);
            let quotient = match &atom.kind {
                Kind::Product(left, right) if divides(right) => left.times(&right.over(divisor)),
                Kind::Product(left, right) if divides(left) => left.over(divisor).times(right),
                _ => Some(Self::term(atom, 1)).filter(divides)?.field(divisor, None),
            };
            Some(total.added(&quotient, factor))
        })
    }

    /// The remainder, never negative. `self` may be negative if `modulus` is a power of two.
    pub(crate) fn modulo(&self, modulus: i128) -> Self {
        let (_, rest) = self.split(modulus).1.multiples_of(modulus);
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

    pub(super) fn field(&self, divisor: i128, modulus: Option<i128>) -> Self {
        let quotient = self.range().over(Range::only(divisor));
        let range = modulus.map_or(quotient, |modulus| quotient.modulo(Range::only(modulus)));
        Self::atom(Kind::Field { of: self.clone(), divisor, modulus }, range).scaled(1)
    }

    /// Whether every language rounds this quotient down: by a shift, or for want of a sign.
    fn can_divide(&self, divisor: i128) -> bool {
        is_power_of_two(divisor) || self.range().low >= 0
    }

    pub(super) fn is_below(&self, bound: i128) -> bool {
        self.range().within(Range::new(0, bound - 1))
    }

    /// `(unit, high, low)` with `self == unit * high + low` and `low` below `unit`, for the largest
    /// such `unit` above 1 that divides `divisor`.
    fn digits(&self, divisor: i128) -> Option<(i128, Self, Self)> {
        let mut factors: Vec<i128> = self.terms().values().map(|factor| factor.abs()).collect();
        factors.sort_unstable_by(|a, b| b.cmp(a));
        let units = factors.into_iter().scan(divisor, |unit, factor| {
            *unit = gcd(*unit, factor);
            Some(*unit)
        });
        let mut units = Vec::from_iter(units.take_while(|&unit| unit > 1));
        units.dedup();
        units.into_iter().find_map(|unit| {
            let (high, low) = self.split(unit);
            (low.is_below(unit) && high.can_divide(divisor / unit)).then_some((unit, high, low))
        })
    }
}
