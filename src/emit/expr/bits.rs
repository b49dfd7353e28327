//! Bitwise operations on sums, as sums of fields wherever the bits are known.

use super::graph::Graph;
use super::operation::Operator;
use super::range::{Range, is_power_of_two};
use super::sum::{Kind, Sum};
use crate::Swizzle;

impl Sum {
    /// The bits that a value can have set.
    pub(crate) fn ones(&self) -> i128 {
        let all = self.terms().iter().fold(self.constant, |all, (atom, &factor)| {
            let ones = if is_power_of_two(factor) { atom.ones } else { -1 };
            let ones =
                ones << factor.trailing_zeros() & atom.range.times(Range::only(factor)).ones();
            // A carry can set any bit above the lowest that the two share.
            all | ones | (-1_i128).checked_shl((all & ones).trailing_zeros()).unwrap_or(0)
        });
        all & self.range().ones()
    }

    /// Whether adding the positive `step` to the terms only sets bits that they never have.
    fn has_step(&self, step: i128) -> bool {
        step > 0 && self.with_constant(0).ones() & step == 0
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        match (self.as_constant(), other.as_constant()) {
            _ if self.ones() & other.ones() == 0 => Self::constant(0),
            (_, Some(mask)) => self.masked(mask),
            (Some(mask), _) => other.masked(mask),
            _ if self == other => self.clone(),
            _ => self.apply(Operator::And, other),
        }
    }

    /// One field for each run of ones in `mask`.
    fn masked(&self, mut mask: i128) -> Self {
        let mut total = Self::default();
        while mask != 0 {
            let (start, length) =
                (mask.trailing_zeros(), (mask >> mask.trailing_zeros()).trailing_ones());
            let above = self.over(1 << start);
            if mask >> start == -1 {
                return total.added(&above, 1 << start);
            }
            total = total.added(&above.modulo(1 << length), 1 << start);
            mask &= -1 << (start + length);
        }
        total
    }

    pub(crate) fn or(&self, other: &Self) -> Self {
        match (self.as_constant(), other.as_constant()) {
            (Some(left), Some(right)) => Self::constant(left | right),
            _ if self.ones() & other.ones() == 0 => self.plus(other),
            _ if self == other => self.clone(),
            _ => self.apply(Operator::Or, other),
        }
    }

    /// `self << distance`, for a distance from 0 to 62.
    pub(crate) fn shifted_left(&self, distance: &Self) -> Self {
        match distance.as_constant() {
            Some(distance) => self.scaled(1 << distance),
            // C leaves the shift of a negative value undefined.
            None if self.range().low < 0 => self.times(&Self::constant(1).shifted_left(distance)),
            None => self.apply(Operator::ShiftLeft, distance),
        }
    }

    /// `self >> distance`, for a distance from 0 to 62.
    pub(crate) fn shifted_right(&self, distance: &Self) -> Self {
        match distance.as_constant() {
            Some(distance) => self.over(1 << distance),
            None => self.apply(Operator::ShiftRight, distance),
        }
    }

    pub(crate) fn xor(&self, other: &Self) -> Self {
        let (long, short) =
            if self.range().bits() >= other.range().bits() { (self, other) } else { (other, self) };
        match (self.as_constant(), other.as_constant()) {
            (Some(left), Some(right)) => Self::constant(left ^ right),
            _ if self == other => Self::constant(0),
            _ if self.ones() & other.ones() == 0 => self.plus(other),
            (Some(0..), None) => other.xor(self),
            (None, Some(bits @ 0..)) if bits & !self.ones() != 0 => {
                let (flips, sets) = (bits & self.ones(), bits & !self.ones());
                self.xor(&Self::constant(flips)).plus(&Self::constant(sets))
            }
            // A constant step goes last, so that unrolled accesses share the rest.
            (None, None) if self.has_step(self.constant) => {
                self.with_constant(0).xor(other).xor(&Self::constant(self.constant))
            }
            (None, None) if other.has_step(other.constant) => other.xor(self),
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
        let factors = bits.terms().values().fold(bits.constant | top, |all, factor| all | factor);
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
        // A swizzle is linear in the bits, so a constant step is swizzled here and now.
        let top = Range::only((swizzle.source_mask() | swizzle.target_mask()).into()).ones();
        let (step, above) = (self.constant & top, self.constant & !top);
        if self.constant > 0 && self.has_step(step) {
            let step = Self::constant(swizzle.apply(step as i64).into());
            return self.with_constant(0).swizzled(swizzle).xor(&step).plus(&Self::constant(above));
        } else if above > 0 {
            return self.with_constant(step).swizzled(swizzle).plus(&Self::constant(above));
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
}
