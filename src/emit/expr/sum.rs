//! The normal form of an expression: a constant plus multiples of atoms.

use core::cmp::Ordering;
use core::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};
use std::collections::BTreeMap;
use std::hash::DefaultHasher;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use super::operation::Operator;
use super::range::{Range, gcd};

/// `constant + Σ factor * atom`. No factor is 0, and no two terms can be joined into one.
///
/// The fields after these two follow from the terms, and are kept so that adding a term does not
/// visit the others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sum {
    terms: BTreeMap<Arc<Atom>, i128>,
    pub(crate) constant: i128,
    span: Range,
    size: usize,
    /// The most that the depth has been, and the hull of every term's values.
    depth: usize,
    hull: Range,
}

/// What is not a sum, with what is known of it. Atoms of one `kind` are the same atom.
#[derive(Clone, Debug)]
pub(crate) struct Atom {
    pub(crate) kind: Kind,
    pub(crate) range: Range,
    /// It divides every value.
    pub(crate) multiple: i128,
    /// The bits that a value can have set.
    pub(crate) ones: i128,
    depth: usize,
    size: usize,
    hash: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Kind {
    Product(Sum, Sum),
    /// A layout's coordinate is below the product of its `extents`. That narrows its last digit but
    /// decides no comparison, so that a guard on it stays.
    Variable {
        name: String,
        promise: Promise,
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
    /// An operator folded over its operands from the left. A truth value is 0 or 1.
    Apply(Operator, Vec<Sum>),
    /// The condition, and the values if it holds and if not.
    Select(Sum, Sum, Sum),
    Load {
        table: String,
        values: Range,
        index: Sum,
    },
    /// `of`, which is assumed to lie in the atom's range because a layout's integers fit `bits`.
    Assumed {
        of: Sum,
        bits: u32,
    },
}

/// What code may take for granted about a variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Promise {
    pub(crate) range: Range,
    pub(crate) multiple: i128,
    pub(crate) below: Option<Sum>,
    /// It is a [`Divisor`](super::divisor::Divisor), with two more variables beside it.
    pub(crate) prepared: bool,
}

impl From<Range> for Promise {
    fn from(range: Range) -> Self {
        Self { range, multiple: 1, below: None, prepared: false }
    }
}

impl Kind {
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Sum> {
        let (few, many): (_, &[Sum]) = match self {
            Self::Variable { .. } => ([None; 3], &[]),
            Self::Field { of, .. } | Self::Assumed { of, .. } | Self::Load { index: of, .. } => {
                ([Some(of), None, None], &[])
            }
            Self::Product(a, b)
            | Self::Quotient(a, b)
            | Self::Remainder(a, b)
            | Self::Xor(a, b) => ([Some(a), Some(b), None], &[]),
            Self::Select(a, b, c) => ([Some(a), Some(b), Some(c)], &[]),
            Self::Apply(_, all) => ([None; 3], all),
        };
        few.into_iter().flatten().chain(many)
    }

    /// The two sides, if it is a comparison.
    pub(crate) fn compared(&self) -> &[Sum] {
        use Operator::{AtMost, Equal, Less, Unequal};
        if let Self::Apply(Less | AtMost | Equal | Unequal, sides) = self { sides } else { &[] }
    }

    fn multiple(&self) -> i128 {
        match self {
            Self::Variable { promise, .. } => promise.multiple,
            Self::Product(a, b) => a.multiple().checked_mul(b.multiple()).unwrap_or(1),
            Self::Field { of, divisor, modulus } if of.multiple() % divisor == 0 => {
                gcd(of.multiple() / divisor, modulus.unwrap_or(0))
            }
            Self::Remainder(a, b) | Self::Select(_, a, b) => gcd(a.multiple(), b.multiple()),
            Self::Apply(Operator::Min | Operator::Max, all) => {
                all.iter().map(Sum::multiple).fold(0, gcd)
            }
            Self::Apply(Operator::ShiftLeft, all) => all[0].multiple(),
            Self::Assumed { of, .. } => of.multiple(),
            _ => 1,
        }
    }

    fn ones(&self) -> i128 {
        match self {
            Self::Xor(a, b) | Self::Select(_, a, b) => a.ones() | b.ones(),
            Self::Apply(Operator::Or, all) => all[0].ones() | all[1].ones(),
            Self::Apply(Operator::And, all) => all[0].ones() & all[1].ones(),
            Self::Assumed { of, .. } => of.ones(),
            _ => -1,
        }
    }
}

impl Atom {
    pub(crate) fn new(kind: Kind, range: Range) -> Self {
        let mut inner = Vec::from_iter(kind.operands());
        if let Kind::Variable { promise, .. } = &kind {
            inner.extend(&promise.below);
        }
        let depth = 1 + inner.iter().map(|sum| sum.depth).max().unwrap_or(0);
        let size = 1 + inner.iter().map(|sum| sum.size).sum::<usize>();
        let multiple = kind.multiple().max(1);
        let ones = kind.ones() & range.ones() & -1 << multiple.trailing_zeros();
        let twos = ones.trailing_zeros().min(62).saturating_sub(multiple.trailing_zeros());
        let multiple = multiple.checked_mul(1 << twos).unwrap_or(multiple);
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&kind);
        Self { kind, range, multiple, ones, depth, size, hash }
    }

    /// What divides `factor` times it.
    pub(crate) fn multiple_under(&self, factor: i128) -> i128 {
        factor.checked_mul(self.multiple).unwrap_or(factor)
    }
}

impl Sum {
    pub(crate) fn constant(constant: i128) -> Self {
        Self { constant, ..Self::default() }
    }

    /// One atom as it stands. Even one with a single value stays, so a variable keeps its name.
    pub(crate) fn atom(kind: Kind, range: Range) -> Self {
        Self::term(&Arc::new(Atom::new(kind, range)), 1)
    }

    pub(crate) fn variable(name: &str, promise: Promise, extents: Vec<Self>) -> Self {
        let range = promise.range;
        Self::atom(Kind::Variable { name: name.into(), promise, extents }, range)
    }

    pub(crate) fn term(atom: &Arc<Atom>, factor: i128) -> Self {
        let mut sum = Self::default();
        sum.insert(atom.clone(), factor);
        sum
    }

    pub(crate) fn terms(&self) -> &BTreeMap<Arc<Atom>, i128> {
        &self.terms
    }

    pub(crate) fn as_atom(&self) -> Option<&Atom> {
        let (atom, &factor) = self.terms.first_key_value()?;
        (self.terms.len() == 1 && factor == 1 && self.constant == 0).then_some(atom)
    }

    pub(crate) fn as_constant(&self) -> Option<i128> {
        self.range().single()
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// The number of atoms when it is written out.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn range(&self) -> Range {
        self.span.plus(Range::only(self.constant))
    }

    /// A value past 64 bits that a term, the constant or the whole can have.
    pub(crate) fn overflow(&self) -> Option<i128> {
        let ranges = [self.hull, Range::only(self.constant), self.range()];
        let mut ends = ranges.into_iter().flat_map(|range| [range.low, range.high]);
        ends.find(|end| end.unsigned_abs() > i64::MAX as u128)
    }

    /// What divides every value. It is 0 for the sum 0.
    pub(crate) fn multiple(&self) -> i128 {
        let multiples = self.terms.iter().map(|(atom, &factor)| atom.multiple_under(factor));
        multiples.fold(self.constant.saturating_abs(), gcd)
    }

    /// Calls `visit` on every atom in it, inner ones first.
    pub(crate) fn each_atom<'a>(&'a self, visit: &mut impl FnMut(&'a Arc<Atom>)) {
        for atom in self.terms.keys() {
            atom.kind.operands().for_each(|operand| operand.each_atom(visit));
            visit(atom);
        }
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

    pub(crate) fn with_constant(&self, constant: i128) -> Self {
        Self { constant, ..self.clone() }
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        self.clone().added(other, 1)
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        self.clone().added(other, -1)
    }

    pub(crate) fn scaled(&self, factor: i128) -> Self {
        let mut sum = Self::default();
        sum.accumulate(self, factor);
        sum
    }

    /// `self + scale * other`, in a time that does not grow with the length of `self`.
    pub(crate) fn added(self, other: &Self, scale: i128) -> Self {
        let mut sum = self.as_constant().map_or(self, Self::constant);
        sum.accumulate(other, scale);
        other.terms.keys().fold(sum, Self::joined_at)
    }

    /// Adds `scale * other`, without looking for terms to join.
    fn accumulate(&mut self, other: &Self, scale: i128) {
        self.constant = self.constant.saturating_add(other.constant.saturating_mul(scale));
        for (atom, factor) in &other.terms {
            let factor = factor.saturating_mul(scale).saturating_add(self.remove(atom));
            match &atom.kind {
                _ if factor == 0 => {}
                _ if atom.range.low == atom.range.high => {
                    let value = atom.range.low.saturating_mul(factor);
                    self.constant = self.constant.saturating_add(value);
                }
                Kind::Field { of, divisor, modulus: None }
                    if factor % divisor == 0 && of.multiple() % divisor == 0 =>
                {
                    self.accumulate(of, factor / divisor);
                }
                _ => self.insert(atom.clone(), factor),
            }
        }
    }

    /// Adds a term whose atom it does not have.
    fn insert(&mut self, atom: Arc<Atom>, factor: i128) {
        let values = atom.range.times(Range::only(factor));
        (self.span, self.hull) = (self.span.plus(values), self.hull.union(values));
        (self.size, self.depth) = (self.size + atom.size, self.depth.max(atom.depth));
        self.terms.insert(atom, factor);
    }

    /// Takes out the term of `atom`, and returns its factor, or 0.
    pub(crate) fn remove(&mut self, atom: &Atom) -> i128 {
        let Some((atom, factor)) = self.terms.remove_entry(atom) else { return 0 };
        let Range { low, high } = atom.range.times(Range::only(factor));
        self.span =
            Range::new(self.span.low.saturating_sub(low), self.span.high.saturating_sub(high));
        self.size -= atom.size;
        factor
    }

    /// `(multiple, rest)` with `self == unit * multiple + rest`, each term whole on one side.
    pub(crate) fn split(&self, unit: i128) -> (Self, Self) {
        let mut multiple = Self::constant(self.constant.div_euclid(unit));
        let mut rest = Self::constant(self.constant.rem_euclid(unit));
        for (atom, &factor) in &self.terms {
            if factor % unit == 0 {
                multiple.insert(atom.clone(), factor / unit);
            } else {
                rest.insert(atom.clone(), factor);
            }
        }
        (multiple, rest)
    }

    /// The terms that `unit` divides, by their factors or their atoms, and all else.
    pub(crate) fn multiples_of(&self, unit: i128) -> (Self, Self) {
        let (mut multiples, mut rest) = (Self::default(), Self::constant(self.constant));
        for (atom, &factor) in &self.terms {
            let divides = atom.multiple_under(factor) % unit == 0;
            if divides { &mut multiples } else { &mut rest }.insert(atom.clone(), factor);
        }
        (multiples, rest)
    }
}

impl Ord for Sum {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.terms, self.constant).cmp(&(&other.terms, other.constant))
    }
}

impl Hash for Sum {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.terms, self.constant).hash(state);
    }
}

impl Ord for Atom {
    fn cmp(&self, other: &Self) -> Ordering {
        if core::ptr::eq(self, other) { Ordering::Equal } else { self.kind.cmp(&other.kind) }
    }
}

impl Hash for Atom {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

macro_rules! compared_by_ord {
    ($($type:ty),*) => {$(
        impl PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $type {}
    )*};
}

compared_by_ord!(Sum, Atom);
