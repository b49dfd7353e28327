//! Interval arithmetic. Operands fit `i64`, so that no result here can overflow.

/// The values `low..=high`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Range {
    pub(crate) low: i128,
    pub(crate) high: i128,
}

impl Range {
    pub(crate) const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub(crate) const fn only(value: i128) -> Self {
        Self::new(value, value)
    }

    pub(crate) fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub(crate) fn within(self, outer: Self) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The values of both. Only a false assumption leaves none, and then `other` is ignored.
    pub(crate) fn intersection(self, other: Self) -> Self {
        let both = Self::new(self.low.max(other.low), self.high.min(other.high));
        if both.low <= both.high { both } else { self }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.low.saturating_add(other.low), self.high.saturating_add(other.high))
    }

    pub(crate) fn negated(self) -> Self {
        Self::new(self.high.saturating_neg(), self.low.saturating_neg())
    }

    pub(crate) fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// The quotient by a positive divisor, rounded down.
    pub(crate) fn over(self, divisor: Self) -> Self {
        self.corners(divisor, i128::div_euclid)
    }

    /// The remainder by a positive divisor, which is never negative.
    pub(crate) fn modulo(self, divisor: Self) -> Self {
        self.masked(divisor.high - 1)
    }

    /// The bitwise and with a mask that is not negative.
    pub(crate) fn masked(self, mask: i128) -> Self {
        Self::new(0, if self.low < 0 { mask } else { mask.min(self.high) })
    }

    pub(crate) fn xor(self, other: Self) -> Self {
        let (long, short) = if self.bits() >= other.bits() { (self, other) } else { (other, self) };
        // Above the shorter operand's bits, the longer one is kept, or inverted by a negative one.
        let mask = (1 << short.bits()) - 1;
        let kept = Self::new(long.low & !mask, long.high | mask);
        if short.low < 0 { kept.union(Self::new(!kept.high, !kept.low)) } else { kept }
    }

    /// Every value of as many bits, and of a sign if it has one.
    pub(crate) fn all_bits(self) -> Self {
        let high = i128::MAX >> (127 - self.bits());
        Self::new(if self.low < 0 { !high } else { 0 }, high)
    }

    /// The bits that a value can have set.
    pub(crate) fn ones(self) -> i128 {
        if self.low < 0 { -1 } else { self.all_bits().high }
    }

    /// The number of bits below those that only repeat the sign.
    pub(crate) fn bits(self) -> u32 {
        i128::BITS - self.high.max(!self.low).max(0).leading_zeros()
    }

    fn corners(self, other: Self, operation: fn(i128, i128) -> i128) -> Self {
        let edge = |left| {
            Self::only(operation(left, other.low)).union(Self::only(operation(left, other.high)))
        };
        edge(self.low).union(edge(self.high))
    }
}

pub(crate) fn is_power_of_two(value: i128) -> bool {
    value > 0 && value.count_ones() == 1
}

/// The greatest common divisor, which is not negative.
pub(crate) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.saturating_abs() } else { gcd(b, a.wrapping_rem(b)) }
}
