//! Which of two sums is greater, where their ranges alone cannot tell, and the rules that ask.

use std::vec;
use std::vec::Vec;

use super::operation::Operator;
use super::range::Range;
use super::sum::{Atom, Kind, Promise, Sum};

/// The most substitutions that one proof tries.
const ATTEMPTS: u32 = 24;

impl Sum {
    /// Whether `self + gap <= other` is proved for all values of the variables.
    pub(crate) fn is_under(&self, other: &Self, gap: i128) -> bool {
        other.minus(self).reaches(gap, &mut { ATTEMPTS })
    }

    /// Replaces terms by what they are no less than, until the range shows the answer.
    fn reaches(&self, least: i128, attempts: &mut u32) -> bool {
        if self.range().low >= least || self.range().high < least {
            return self.range().low >= least;
        }
        for (atom, &factor) in self.terms() {
            for floor in floors(atom, factor).iter().filter(|floor| floor.overflow().is_none()) {
                let Some(left) = attempts.checked_sub(1) else { return false };
                *attempts = left;
                let mut rest = self.clone();
                rest.remove(atom);
                if rest.added(floor, 1).reaches(least, attempts) {
                    return true;
                }
            }
        }
        false
    }

    /// The lesser for [`Operator::Min`], and the greater for [`Operator::Max`].
    pub(crate) fn extreme(&self, operator: Operator, other: &Self) -> Self {
        let ordered = match () {
            () if self.is_under(other, 0) => [self, other],
            () if other.is_under(self, 0) => [other, self],
            () => return self.apply(operator, other),
        };
        ordered[usize::from(operator == Operator::Max)].clone()
    }

    /// 1 where `self < other` or `self <= other`, as the `operator` says, and otherwise 0.
    pub(crate) fn compared(&self, operator: Operator, other: &Self) -> Self {
        // Against a multiple of 8 only whole eights count, so a vector's elements share one test.
        let (left, right) = match operator {
            Operator::Less => (self.rounded_for(other), other.clone()),
            _ => (self.clone(), other.rounded_for(self)),
        };
        let gap = i128::from(operator == Operator::Less);
        match () {
            () if left.is_under(&right, gap) => Self::constant(1),
            () if right.is_under(&left, 1 - gap) => Self::constant(0),
            () => left.apply(operator, &right),
        }
    }

    /// It rounded down to a multiple of what divides a run-time `bound`, if that is less work.
    fn rounded_for(&self, bound: &Self) -> Self {
        let unit = if bound.as_constant().is_some() { 1 } else { bound.multiple() };
        let (multiples, rest) = self.multiples_of(unit);
        let rounds = rest.range().over(Range::only(unit)).single();
        let rounded = rounds.map(|rounds| multiples.with_constant(rounds * unit));
        rounded.filter(|sum| sum.overflow().is_none()).unwrap_or_else(|| self.clone())
    }

    pub(crate) fn equals(&self, other: &Self) -> Self {
        let gap = self.minus(other);
        let never = gap.constant % gap.with_constant(0).multiple().max(1) != 0;
        match gap.as_constant() {
            Some(gap) => Self::constant((gap == 0).into()),
            _ if never || self.is_under(other, 1) || other.is_under(self, 1) => Self::constant(0),
            _ => self.apply(Operator::Equal, other),
        }
    }

    pub(crate) fn apply(&self, operator: Operator, other: &Self) -> Self {
        let range = operator.range(self.range(), other.range());
        Self::atom(Kind::Apply(operator, vec![self.scaled(1), other.scaled(1)]), range).scaled(1)
    }
}

/// Simpler sums that are never above `factor * atom`.
fn floors(atom: &Atom, factor: i128) -> Vec<Sum> {
    let before = |bound: &Sum| bound.with_constant(bound.constant - 1);
    let bounds = match (&atom.kind, factor < 0) {
        (Kind::Variable { promise: Promise { below: Some(bound), .. }, .. }, true) => {
            vec![before(bound)]
        }
        (Kind::Remainder(of, divisor), true) => vec![before(divisor), of.clone()],
        (Kind::Field { of, divisor, modulus: None }, is_negative) if factor % divisor == 0 => {
            let lost = if is_negative { 0 } else { divisor - 1 };
            return vec![of.with_constant(of.constant - lost).scaled(factor / divisor)];
        }
        (Kind::Quotient(of, _) | Kind::Field { of, .. }, true) if of.range().low >= 0 => {
            vec![of.clone()]
        }
        (Kind::Product(quotient, divisor), is_negative) => {
            match quotient.as_atom().map(|atom| &atom.kind) {
                Some(Kind::Quotient(of, same)) if same == divisor && is_negative => {
                    vec![of.clone()]
                }
                Some(Kind::Quotient(of, same)) if same == divisor => vec![of.minus(&before(same))],
                _ => Vec::new(),
            }
        }
        (Kind::Apply(Operator::Min, both), true) | (Kind::Apply(Operator::Max, both), false) => {
            both.clone()
        }
        (Kind::Assumed { of, .. }, _) => vec![of.clone()],
        _ => Vec::new(),
    };
    bounds.iter().map(|bound| bound.scaled(factor)).collect()
}
