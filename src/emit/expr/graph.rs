//! From sums to machine operations, each distinct one once and with its range.

use std::collections::HashMap;
use std::sync::Arc;
use std::vec;
use std::vec::Vec;

use layout_core::lower::BitField;

use super::divisor::{self, MAX_DIVIDEND};
use super::operation::{Id, Operation, Operator};
use super::range::{Range, is_power_of_two};
use super::sum::{Atom, Kind, Sum};

/// The most earlier sums that are filed under one atom, which keeps the search among them linear.
const PARTS_PER_ATOM: usize = 8;

#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) nodes: Vec<(Operation, Range)>,
    /// The fewest bits that a layout's integers were assumed to fit, if that was needed.
    pub(crate) assumed_bits: Option<u32>,
    /// The language cannot use a prepared divisor.
    pub(crate) lacks_wide_products: bool,
    known: HashMap<Operation, Id>,
    sums: HashMap<Sum, Id>,
    /// The sums of several terms so far, which later ones may contain, each under one of its atoms.
    parts: HashMap<Arc<Atom>, Vec<(Sum, Id)>>,
}

/// `factor` times a value, or times some bits of it.
struct Term {
    of: Id,
    /// The divisor, a power of two, and the mask of a [`BitField`].
    bits: Option<(i128, i128)>,
    factor: i128,
    /// The factor of its most significant part, by which terms are ordered.
    weight: i128,
}

impl Graph {
    /// The number of operations in `sum`.
    pub(crate) fn cost(sum: &Sum) -> usize {
        let mut graph = Self::default();
        let root = graph.sum(sum);
        let live = graph.nodes.iter().zip(graph.uses(&[root])).filter(|(_, uses)| *uses > 0);
        live.filter(|((operation, _), _)| operation.operands().next().is_some()).count()
    }

    /// How often each node is needed for `roots`.
    pub(crate) fn uses(&self, roots: &[Id]) -> Vec<usize> {
        let mut uses = vec![0; self.nodes.len()];
        roots.iter().for_each(|&root| uses[root] += 1);
        for (id, (operation, _)) in self.nodes.iter().enumerate().rev() {
            if uses[id] > 0 {
                operation.operands().for_each(|operand| uses[operand] += 1);
            }
        }
        uses
    }

    pub(crate) fn range(&self, id: Id) -> Range {
        self.nodes[id].1
    }

    /// The node of a sum that stands for a truth value.
    pub(crate) fn truth(&mut self, sum: &Sum) -> Id {
        match sum.as_constant() {
            Some(value) => self.node(Operation::Truth(value != 0), Range::new(0, 1)),
            None => self.sum(sum),
        }
    }

    pub(crate) fn sum(&mut self, sum: &Sum) -> Id {
        let id = self.sums.get(sum).copied().unwrap_or_else(|| {
            let id = self.new_sum(sum);
            self.sums.insert(sum.clone(), id);
            id
        });
        self.nodes[id].1 = self.range(id).intersection(sum.range());
        id
    }

    fn new_sum(&mut self, sum: &Sum) -> Id {
        // The constant goes last, unless it is what keeps a difference from being negative.
        let is_step = sum.constant < 0 || sum.constant > 0 && sum.range().low >= sum.constant;
        if is_step && !sum.terms().is_empty() {
            let base = self.sum(&sum.with_constant(0));
            return self.offset(Some(base), sum.constant);
        }
        for operand in sum.terms().keys().flat_map(|atom| atom.kind.operands()) {
            self.sum(operand);
        }
        let mut rest = sum.clone();
        let (mut terms, mut fields) = (self.take_parts(&mut rest), HashMap::new());
        for (atom, &factor) in rest.terms() {
            self.push_term(atom, factor, &mut terms, &mut fields);
        }
        let id = self.add_up(terms, rest.constant);
        let filed = |atom: &&Arc<Atom>| self.parts.get(*atom).map_or(0, Vec::len);
        if let Some(atom) = sum.terms().keys().min_by_key(filed)
            && filed(&atom) < PARTS_PER_ATOM
            && sum.terms().len() > 1
            && sum.constant == 0
        {
            self.parts.entry(atom.clone()).or_default().push((sum.clone(), id));
        }
        id
    }

    /// Takes the multiples of earlier sums out of `sum`, the longest first.
    fn take_parts(&self, sum: &mut Sum) -> Vec<Term> {
        let filed = sum.terms().keys().filter_map(|atom| self.parts.get(atom));
        let mut parts = Vec::from_iter(filed.flatten());
        parts.sort_by_key(|(part, id)| (part.terms().len(), *id));
        let taken = parts.into_iter().rev().filter_map(|(part, id)| {
            let (atom, inner) = part.terms().first_key_value()?;
            let factor = sum.terms().get(atom)? / inner;
            let has = |(atom, inner): (_, &i128)| sum.terms().get(atom) == Some(&(inner * factor));
            part.terms().iter().all(has).then(|| {
                let weight = part.terms().keys().map(|atom| weight(atom, sum.remove(atom))).max();
                Term { of: *id, bits: None, factor, weight: weight.unwrap_or(0) }
            })
        });
        taken.collect()
    }

    /// `fields` lists, for each value, where in `terms` its bits are.
    fn push_term(
        &mut self,
        atom: &Atom,
        factor: i128,
        terms: &mut Vec<Term>,
        fields: &mut HashMap<Id, Vec<usize>>,
    ) {
        let weight = weight(atom, factor);
        let Some((of, divisor, mask)) = bit_field(atom) else {
            return terms.push(Term { of: self.atom(atom), bits: None, factor, weight });
        };
        let (of, new) = (self.sum(of), BitField { divisor, mask, scale: factor });
        let places = fields.entry(of).or_default();
        for &place in &*places {
            let term = &mut terms[place];
            let Some((divisor, mask)) = term.bits else { continue };
            let old = BitField { divisor, mask, scale: term.factor };
            let merged = if old.divisor <= new.divisor { old.merged(new) } else { new.merged(old) };
            if let Some(BitField { divisor, mask, scale: factor }) = merged {
                let weight = term.weight.max(weight);
                return *term = Term { of, bits: Some((divisor, mask)), factor, weight };
            }
        }
        places.push(terms.len());
        terms.push(Term { of, bits: Some((divisor, mask)), factor, weight });
    }

    fn add_up(&mut self, mut terms: Vec<Term>, mut constant: i128) -> Id {
        terms.sort_by_key(|term| (term.factor < 0, -term.weight));
        let mut total = None;
        for term in terms {
            let value = self.magnitude(&term);
            if term.factor < 0 && constant > 0 {
                total = Some(self.offset(total, core::mem::take(&mut constant)));
            }
            total = Some(match (total, term.factor < 0) {
                (Some(total), false) => self.binary(Operator::Add, total, value),
                (Some(total), true) => self.binary(Operator::Subtract, total, value),
                (None, false) => value,
                (None, true) => self.node(Operation::Negate(value), self.range(value).negated()),
            });
        }
        self.offset(total, constant)
    }

    fn offset(&mut self, total: Option<Id>, constant: i128) -> Id {
        match (total, constant) {
            (None, _) => self.constant(constant),
            (Some(total), 0) => total,
            (Some(total), ..0) => self.with_constant(Operator::Subtract, total, -constant),
            (Some(total), _) => self.with_constant(Operator::Add, total, constant),
        }
    }

    /// The term without its sign.
    fn magnitude(&mut self, term: &Term) -> Id {
        let (of, factor) = (term.of, term.factor.abs());
        let (value, factor) = match term.bits {
            None => (of, factor),
            Some((divisor, mask)) => {
                // The field goes straight to its place, as far as the factor's powers of two take it.
                let up = divisor.trailing_zeros().min(factor.trailing_zeros());
                let (shift, mask, factor) =
                    (divisor.trailing_zeros() - up, mask << up, factor >> up);
                let (range, place) = (self.range(of), mask.trailing_zeros());
                let all_above = ((1 << range.bits()) - 1) >> (shift + place);
                let is_top = range.low >= 0 && mask >> place & all_above == all_above;
                // A top field needs no mask, unless the mask is all that it needs.
                if is_top && (place == 0 || shift > 0 || factor > 1) {
                    (self.shifted(of, shift + place), factor << place)
                } else {
                    let shifted = self.shifted(of, shift);
                    (self.with_constant(Operator::And, shifted, mask), factor)
                }
            }
        };
        if factor == 1 { value } else { self.with_constant(Operator::Multiply, value, factor) }
    }

    fn shifted(&mut self, value: Id, distance: u32) -> Id {
        // Further than this only the sign is left, and a shift by a type's width is undefined.
        match distance.min(self.range(value).bits()) {
            0 => value,
            distance => self.with_constant(Operator::ShiftRight, value, distance.into()),
        }
    }

    fn atom(&mut self, atom: &Atom) -> Id {
        let id = match &atom.kind {
            Kind::Product(left, right) => {
                let (left, right) = (self.sum(left), self.sum(right));
                self.binary(Operator::Multiply, left, right)
            }
            Kind::Quotient(left, right) => self.divided(Operator::Divide, left, right),
            Kind::Remainder(left, right) => self.divided(Operator::Remainder, left, right),
            Kind::Apply(operator, operands) => {
                let first = self.sum(&operands[0]);
                operands[1..].iter().fold(first, |left, right| {
                    let right = self.sum(right);
                    self.binary(*operator, left, right)
                })
            }
            Kind::Select(condition, yes, no) => {
                let operands = [condition, yes, no].map(|operand| self.sum(operand));
                self.node(Operation::Select(operands), atom.range)
            }
            Kind::Load { table, values, index } => {
                let index = self.sum(index);
                self.node(Operation::Load(table.clone(), *values, index), *values)
            }
            Kind::Assumed { of, bits } => {
                self.assumed_bits = Some(self.assumed_bits.map_or(*bits, |known| known.min(*bits)));
                let id = self.sum(of);
                self.narrow(id, atom.range);
                id
            }
            Kind::Xor(left, right) => {
                let [left, right] = [left, right].map(|operand| self.bits(operand));
                self.binary(Operator::Xor, left, right)
            }
            Kind::Variable { name, promise, .. } => {
                self.node(Operation::Variable(name.clone(), promise.clone()), promise.range)
            }
            &Kind::Field { ref of, divisor, modulus } => {
                let of = self.sum(of);
                let quotient = if is_power_of_two(divisor) {
                    self.shifted(of, divisor.trailing_zeros())
                } else {
                    self.with_constant(Operator::Divide, of, divisor)
                };
                match modulus {
                    Some(modulus) if is_power_of_two(modulus) => {
                        self.with_constant(Operator::And, quotient, modulus - 1)
                    }
                    Some(modulus) => self.with_constant(Operator::Remainder, quotient, modulus),
                    None => quotient,
                }
            }
        };
        self.nodes[id].1 = self.range(id).intersection(atom.range);
        id
    }

    /// The quotient or the remainder, without a division if the divisor is prepared for that.
    fn divided(&mut self, operator: Operator, dividend: &Sum, divisor: &Sum) -> Id {
        let (left, right) = (self.sum(dividend), self.sum(divisor));
        let (Operation::Variable(name, promise), values) = self.nodes[right].clone() else {
            return self.binary(operator, left, right);
        };
        if !promise.prepared || self.lacks_wide_products || self.range(left).high > MAX_DIVIDEND {
            return self.binary(operator, left, right);
        }
        let [multiplier, shift] = divisor::companions(&name).map(|variable| self.sum(&variable));
        let quotient = Operation::PreparedDivide([left, multiplier, shift]);
        let quotient = self.node(quotient, self.range(left).over(values));
        if operator == Operator::Divide {
            return quotient;
        }
        let whole = self.binary(Operator::Multiply, quotient, right);
        self.narrow(whole, Range::new(0, self.range(left).high));
        self.binary(Operator::Subtract, left, whole)
    }

    /// Notes that a node lies in `range`, and what follows for the steps that lead to it.
    fn narrow(&mut self, id: Id, range: Range) {
        let mut facts = vec![(id, range)];
        while let Some((id, range)) = facts.pop() {
            let range = self.range(id).intersection(range);
            if core::mem::replace(&mut self.nodes[id].1, range) == range {
                continue;
            }
            let Operation::Binary(operator, left, right) = self.nodes[id].0 else { continue };
            let (a, b) = (self.range(left), self.range(right));
            let share = |other: Range| Range::new(0, range.high / other.low);
            facts.extend([left, right].into_iter().zip(match operator {
                Operator::Add => [range.plus(b.negated()), range.plus(a.negated())],
                Operator::Subtract => [range.plus(b), a.plus(range.negated())],
                Operator::Multiply if a.low >= 0 && b.low > 0 => [share(b), b],
                _ => continue,
            }));
        }
    }

    /// An operand of a bitwise operator, where a product by a power of two reads best as a shift.
    fn bits(&mut self, sum: &Sum) -> Id {
        let id = self.sum(sum);
        if let Operation::Binary(Operator::Multiply, value, factor) = self.nodes[id].0
            && let Some(factor) = self.range(factor).single().filter(|&n| is_power_of_two(n))
            && self.range(value).low >= 0
        {
            let shifted =
                self.with_constant(Operator::ShiftLeft, value, factor.trailing_zeros().into());
            self.narrow(shifted, self.range(id));
            return shifted;
        }
        id
    }

    fn constant(&mut self, value: i128) -> Id {
        self.node(Operation::Constant(value), Range::only(value))
    }

    fn with_constant(&mut self, operator: Operator, left: Id, right: i128) -> Id {
        let right = self.constant(right);
        self.binary(operator, left, right)
    }

    fn binary(&mut self, operator: Operator, left: Id, right: Id) -> Id {
        let range = operator.range(self.range(left), self.range(right));
        self.node(Operation::Binary(operator, left, right), range)
    }

    fn node(&mut self, operation: Operation, range: Range) -> Id {
        *self.known.entry(operation).or_insert_with_key(|operation| {
            self.nodes.push((operation.clone(), range));
            self.nodes.len() - 1
        })
    }
}

fn weight(atom: &Atom, factor: i128) -> i128 {
    if let Kind::Product(..) | Kind::Assumed { .. } = atom.kind { i128::MAX } else { factor.abs() }
}

/// The value that `atom` is a run of bits of, the run's divisor, and a mask as wide as it.
fn bit_field(atom: &Atom) -> Option<(&Sum, i128, i128)> {
    let &Kind::Field { ref of, divisor, modulus } = &atom.kind else { return None };
    let bounded = modulus.map_or(atom.range.low >= 0, is_power_of_two);
    (is_power_of_two(divisor) && bounded).then(|| (of, divisor, (1 << atom.range.bits()) - 1))
}
