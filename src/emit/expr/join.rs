//! A remainder and the digit above it, put together again.

use core::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use super::sum::{Atom, Kind, Sum};

/// Fields of one value are neighbours in a sum, in the order of their divisors. So many are tried.
const NEIGHBOURS: usize = 16;

impl Sum {
    /// The same value, with the term of `atom` joined to its partner if it has one.
    pub(super) fn joined_at(mut self, atom: &Arc<Atom>) -> Self {
        let Some((low, high, joined)) = self.joinable(atom) else { return self };
        let factor = self.remove(&low);
        self.remove(&high);
        self.added(&joined, factor)
    }

    /// A remainder, the digit above it, and what the two are together, over the remainder's factor.
    fn joinable(&self, atom: &Atom) -> Option<(Arc<Atom>, Arc<Atom>, Self)> {
        let find = |kind| self.terms().get_key_value(&Atom::new(kind, atom.range));
        let (of, divisor) = match &atom.kind {
            Kind::Field { .. } => {
                let this = self.terms().get_key_value(atom)?;
                let below = self.terms().range::<Atom, _>((Unbounded, Excluded(atom))).rev();
                let above = self.terms().range::<Atom, _>((Excluded(atom), Unbounded));
                let below = below.take(NEIGHBOURS).map(|low| (low, this));
                let mut pairs = below.chain(above.take(NEIGHBOURS).map(|high| (this, high)));
                return pairs.find_map(|((low, &low_factor), (high, &high_factor))| {
                    let joined = fields((&low.kind, low_factor), (&high.kind, high_factor))?;
                    Some((low.clone(), high.clone(), joined))
                });
            }
            Kind::Remainder(of, divisor) => (of, divisor),
            Kind::Product(quotient, _) => match &quotient.as_atom()?.kind {
                Kind::Quotient(of, divisor) => (of, divisor),
                _ => return None,
            },
            _ => return None,
        };
        let quotient = Self::atom(Kind::Quotient(of.clone(), divisor.clone()), atom.range);
        let (low, low_factor) = find(Kind::Remainder(of.clone(), divisor.clone()))?;
        let (high, high_factor) = find(Kind::Product(quotient, divisor.clone()))?;
        (low_factor == high_factor).then(|| (low.clone(), high.clone(), of.clone()))
    }
}

fn fields((low, low_factor): (&Kind, i128), (high, high_factor): (&Kind, i128)) -> Option<Sum> {
    let Kind::Field { of, divisor, modulus: Some(modulus) } = low else { return None };
    let Kind::Field { of: same, divisor: next, modulus: above } = high else { return None };
    let follows = divisor.checked_mul(*modulus) == Some(*next)
        && low_factor.checked_mul(*modulus) == Some(high_factor);
    let joined = (follows && of == same).then(|| of.over(*divisor))?;
    let Some(above) = above else { return Some(joined) };
    Some(joined.modulo(modulus.checked_mul(*above).filter(|&both| both <= 1 << 63)?))
}
