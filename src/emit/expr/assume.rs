//! Values that are assumed to fit a type, though their ranges do not.

use std::sync::Arc;

use super::range::Range;
use super::sum::{Atom, Kind, Sum};

fn signed(bits: u32) -> Range {
    let most = (1 << (bits - 1)) - 1;
    Range::new(-most, most)
}

impl Sum {
    /// The sum of two values, each of which is assumed to fit so many `bits`, as the sum is.
    pub(crate) fn plus_within(&self, other: &Self, bits: u32) -> Self {
        let whole = self.plus(other);
        let rises = |(atom, &factor): (&Arc<Atom>, &i128)| factor > 0 && atom.range.low >= 0;
        let rises = whole.constant >= 0 && whole.terms().iter().all(rises);
        if rises || whole.range().within(signed(bits)) {
            return whole.assumed(bits);
        }
        // Terms of both signs could overflow in another order, so the two stay as they are.
        self.sealed(bits).plus(&other.sealed(bits)).assumed(bits)
    }

    /// The constant, if neither it nor the rest is ever negative, and otherwise 0.
    pub(crate) fn step(&self) -> i128 {
        if self.range().low >= self.constant { self.constant.max(0) } else { 0 }
    }

    /// The same value, assumed to fit a signed integer of so many `bits`, unless it never does.
    pub(crate) fn assumed(self, bits: u32) -> Self {
        let range = self.range();
        if range.intersection(signed(bits)) == range { self } else { self.sealed(bits) }
    }

    /// The same value as one atom that fits `bits`, with its step outside for others to share.
    fn sealed(&self, bits: u32) -> Self {
        let step = self.step();
        let range = self.range().intersection(signed(bits)).plus(Range::only(-step));
        let of = self.with_constant(self.constant - step);
        Self::atom(Kind::Assumed { of, bits }, range).with_constant(step).scaled(1)
    }
}
