//! The normal form of an expression: a constant plus multiples of atoms.

use std::collections::BTreeMap;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use super::range::Range;

/// `constant + Σ factor * atom`. No factor is 0, and no two terms can be joined into one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Sum {
    pub(crate) terms: BTreeMap<Arc<Atom>, i128>,
    pub(crate) constant: i128,
}

/// What is not a sum, with its values and the dimensions of its tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Atom {
    pub(crate) kind: Kind,
    pub(crate) range: Range,
    depth: usize,
    size: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Kind {
    Product(Sum, Sum),
    /// If there are `extents`, the variable is below their product.
    Variable {
        name: String,
        extents: Vec<Sum>,
    },
    /// `of / divisor % modulus`, rounded down. `of` is negative only under powers of two.
    Field {
        of: Sum,
        divisor: i128,
        modulus: Option<i128>,
    },
    Quotient(Sum, Sum),
    Remainder(Sum, Sum),
    Xor(Sum, Sum),
}

impl Kind {
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Sum> {
        let operands = match self {
            Self::Variable { .. } => [None, None],
            Self::Field { of, .. } => [Some(of), None],
            Self::Product(a, b)
            | Self::Quotient(a, b)
            | Self::Remainder(a, b)
            | Self::Xor(a, b) => [Some(a), Some(b)],
        };
        operands.into_iter().flatten()
    }
}

impl Sum {
    pub(crate) fn constant(constant: i128) -> Self {
        Self { terms: BTreeMap::new(), constant }
    }

    /// One atom as it stands. Even one with a single value stays, so a variable keeps its name.
    pub(crate) fn atom(kind: Kind, range: Range) -> Self {
        let depth = 1 + kind.operands().map(Self::depth).max().unwrap_or(0);
        let size = 1 + kind.operands().map(Self::size).sum::<usize>();
        Self { terms: [(Arc::new(Atom { kind, range, depth, size }), 1)].into(), constant: 0 }
    }

    pub(crate) fn as_atom(&self) -> Option<&Atom> {
        let (atom, &factor) = self.terms.first_key_value()?;
        (self.terms.len() == 1 && factor == 1 && self.constant == 0).then_some(atom)
    }

    pub(crate) fn as_constant(&self) -> Option<i128> {
        self.range().single()
    }

    pub(crate) fn depth(&self) -> usize {
        self.terms.keys().map(|atom| atom.depth).max().unwrap_or(0)
    }

    /// The number of atoms when it is written out.
    pub(crate) fn size(&self) -> usize {
        self.terms.keys().map(|atom| atom.size).sum()
    }

    /// The values of the constant and of each term.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = Range> {
        let terms = self.terms.iter().map(|(atom, &factor)| atom.range.times(Range::only(factor)));
        terms.chain([Range::only(self.constant)])
    }

    pub(crate) fn range(&self) -> Range {
        self.ranges().fold(Range::only(0), Range::plus)
    }

    /// The same value, known to be no higher than `high`. Only a lone atom can keep that.
    pub(crate) fn at_most(self, high: i128) -> Self {
        match self.as_atom() {
            Some(Atom { kind, range, .. }) if (range.low..range.high).contains(&high) => {
                Self::atom(kind.clone(), Range::new(range.low, high))
            }
            _ => self,
        }
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        let mut sum = Self::default();
        sum.accumulate(self, 1);
        sum.accumulate(other, 1);
        while let Some((low, high, joined)) = sum.joinable() {
            let factor = sum.terms[&low];
            sum.terms.remove(&low);
            sum.terms.remove(&high);
            sum.accumulate(&joined, factor);
        }
        sum
    }

    pub(crate) fn scaled(&self, factor: i128) -> Self {
        let mut sum = Self::default();
        sum.accumulate(self, factor);
        sum
    }

    /// Adds `scale * other`, without looking for terms to join.
    pub(crate) fn accumulate(&mut self, other: &Self, scale: i128) {
        self.constant = self.constant.saturating_add(other.constant.saturating_mul(scale));
        for (atom, factor) in &other.terms {
            let factor = factor.saturating_mul(scale);
            if let Some(value) = atom.range.single() {
                self.constant = self.constant.saturating_add(value.saturating_mul(factor));
                continue;
            }
            let total = self.terms.remove(atom).unwrap_or(0).saturating_add(factor);
            if total != 0 {
                self.terms.insert(atom.clone(), total);
            }
        }
    }

    /// A remainder, the digit above it, and what the two are together, over the remainder's factor.
    fn joinable(&self) -> Option<(Arc<Atom>, Arc<Atom>, Self)> {
        let mut remainders = self.terms.iter().filter(|(atom, _)| {
            matches!(atom.kind, Kind::Field { modulus: Some(_), .. } | Kind::Remainder(..))
        });
        remainders.find_map(|(low, &low_factor)| {
            self.terms.iter().find_map(|(high, &high_factor)| {
                let joined = join((&low.kind, low_factor), (&high.kind, high_factor))?;
                Some((low.clone(), high.clone(), joined))
            })
        })
    }

    /// `(multiple, rest)` with `self == unit * multiple + rest`, each term whole on one side.
    pub(crate) fn split(&self, unit: i128) -> (Self, Self) {
        let mut multiple = Self::constant(self.constant.div_euclid(unit));
        let mut rest = Self::constant(self.constant.rem_euclid(unit));
        for (atom, &factor) in &self.terms {
            if factor % unit == 0 {
                multiple.terms.insert(atom.clone(), factor / unit);
            } else {
                rest.terms.insert(atom.clone(), factor);
            }
        }
        (multiple, rest)
    }
}

fn join((low, low_factor): (&Kind, i128), (high, high_factor): (&Kind, i128)) -> Option<Sum> {
    match (low, high) {
        (
            Kind::Field { of, divisor, modulus: Some(modulus) },
            Kind::Field { of: same, divisor: next, modulus: above },
        ) if divisor.checked_mul(*modulus) == Some(*next)
            && low_factor.checked_mul(*modulus) == Some(high_factor)
            && of == same =>
        {
            let joined = of.over(*divisor);
            match above {
                Some(above) => {
                    let modulus = modulus.checked_mul(*above).filter(|&both| both <= 1 << 63)?;
                    Some(joined.modulo(modulus))
                }
                None => Some(joined),
            }
        }
        (Kind::Remainder(of, divisor), Kind::Product(quotient, same))
            if low_factor == high_factor && divisor == same =>
        {
            let Kind::Quotient(dividend, same) = &quotient.as_atom()?.kind else { return None };
            (dividend == of && same == divisor).then(|| of.clone())
        }
        _ => None,
    }
}
