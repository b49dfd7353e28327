//! From sums to machine operations, each distinct one once and with its range.

use std::collections::HashMap;
use std::string::String;
use std::vec;
use std::vec::Vec;

use layout_core::lower::BitField;

use super::predicate::Comparison;
use super::range::{Range, is_power_of_two};
use super::sum::{Atom, Kind, Sum};

/// The position of a node, which comes after its operands.
pub(crate) type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    Mask,
    Xor,
    Less,
    AtMost,
    Both,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Constant(i128),
    Truth(bool),
    /// Two of one name and different ranges are different nodes, for the caller to refuse.
    Variable(String, Range),
    Negate(Id),
    Binary(Operator, Id, Id),
}

impl Operation {
    pub(crate) fn operands(&self) -> impl Iterator<Item = Id> + use<> {
        let operands = match *self {
            Self::Negate(operand) => [Some(operand), None],
            Self::Binary(_, left, right) => [Some(left), Some(right)],
            _ => [None, None],
        };
        operands.into_iter().flatten()
    }
}

#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) nodes: Vec<(Operation, Range)>,
    known: HashMap<Operation, Id>,
    /// The sums so far, in order, which later ones may contain.
    sums: Vec<(Sum, Id)>,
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

    /// The node that is true if all the comparisons are, or with none of them `false`.
    pub(crate) fn all(&mut self, comparisons: Option<&[Comparison]>) -> Id {
        let mut all = None;
        for Comparison { operator, left, right } in comparisons.unwrap_or_default() {
            let (left, right) = (self.sum(left), self.sum(right));
            let test = self.binary(*operator, left, right);
            all = Some(all.map_or(test, |all| self.binary(Operator::Both, all, test)));
        }
        all.unwrap_or_else(|| self.node(Operation::Truth(comparisons.is_some()), Range::new(0, 1)))
    }

    pub(crate) fn sum(&mut self, sum: &Sum) -> Id {
        if let Some(&(_, id)) = self.sums.iter().find(|(known, _)| known == sum) {
            return id;
        }
        for operand in sum.terms.keys().flat_map(|atom| atom.kind.operands()) {
            self.sum(operand);
        }
        let (mut rest, mut terms) = (sum.clone(), Vec::new());
        while let Some((part, id, factor)) = self.largest_part(&rest) {
            let weight = part.terms.values().map(|inner| (inner * factor).abs()).max();
            terms.push(Term { of: id, bits: None, factor, weight: weight.unwrap_or(0) });
            rest.accumulate(part, -factor);
        }
        for (atom, &factor) in &rest.terms {
            self.push_term(atom, factor, &mut terms);
        }
        let id = self.add_up(terms, rest.constant);
        self.nodes[id].1 = self.range(id).intersection(sum.range());
        self.sums.push((sum.clone(), id));
        id
    }

    /// The longest earlier sum of which `sum` contains a multiple, with its node and that factor.
    fn largest_part(&self, sum: &Sum) -> Option<(&Sum, Id, i128)> {
        let length = |part: &Sum| part.terms.len() + usize::from(part.constant != 0);
        let parts =
            self.sums.iter().filter(|(part, _)| length(part) > 1).filter_map(|(part, id)| {
                let (atom, inner) = part.terms.first_key_value()?;
                let factor = sum.terms.get(atom)? / inner;
                let has =
                    |(atom, inner): (_, &i128)| sum.terms.get(atom) == Some(&(inner * factor));
                let constant = part.constant == 0 || part.constant * factor == sum.constant;
                (constant && part.terms.iter().all(has)).then_some((part, *id, factor))
            });
        parts.max_by_key(|(part, ..)| length(part))
    }

    fn push_term(&mut self, atom: &Atom, factor: i128, terms: &mut Vec<Term>) {
        let weight = if let Kind::Product(..) = atom.kind { i128::MAX } else { factor.abs() };
        let Some((of, divisor, mask)) = bit_field(atom) else {
            return terms.push(Term { of: self.atom(atom), bits: None, factor, weight });
        };
        let (of, new) = (self.sum(of), BitField { divisor, mask, scale: factor });
        for term in terms.iter_mut().filter(|term| term.of == of) {
            let Some((divisor, mask)) = term.bits else { continue };
            let old = BitField { divisor, mask, scale: term.factor };
            let merged = if old.divisor <= new.divisor { old.merged(new) } else { new.merged(old) };
            if let Some(BitField { divisor, mask, scale: factor }) = merged {
                let weight = term.weight.max(weight);
                return *term = Term { of, bits: Some((divisor, mask)), factor, weight };
            }
        }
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
                    (self.with_constant(Operator::Mask, shifted, mask), factor)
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
        let mut binary = |operator, left, right| {
            let (left, right) = (self.sum(left), self.sum(right));
            self.binary(operator, left, right)
        };
        let id = match &atom.kind {
            Kind::Product(left, right) => binary(Operator::Multiply, left, right),
            Kind::Quotient(left, right) => binary(Operator::Divide, left, right),
            Kind::Remainder(left, right) => binary(Operator::Remainder, left, right),
            Kind::Xor(left, right) => {
                let [left, right] = [left, right].map(|operand| self.bits(operand));
                self.binary(Operator::Xor, left, right)
            }
            Kind::Variable { name, .. } => {
                self.node(Operation::Variable(name.clone(), atom.range), atom.range)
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
                        self.with_constant(Operator::Mask, quotient, modulus - 1)
                    }
                    Some(modulus) => self.with_constant(Operator::Remainder, quotient, modulus),
                    None => quotient,
                }
            }
        };
        self.nodes[id].1 = self.range(id).intersection(atom.range);
        id
    }

    /// An operand of a bitwise operator, where a product by a power of two reads best as a shift.
    fn bits(&mut self, sum: &Sum) -> Id {
        let id = self.sum(sum);
        if let Operation::Binary(Operator::Multiply, value, factor) = self.nodes[id].0
            && let Some(factor) = self.range(factor).single().filter(|&n| is_power_of_two(n))
            && self.range(value).low >= 0
        {
            return self.with_constant(Operator::ShiftLeft, value, factor.trailing_zeros().into());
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
        let (a, b) = (self.range(left), self.range(right));
        let range = match operator {
            Operator::Add => a.plus(b),
            Operator::Subtract => a.plus(b.negated()),
            Operator::Multiply => a.times(b),
            Operator::Divide => a.over(b),
            Operator::Remainder => a.modulo(b),
            Operator::ShiftLeft => a.times(Range::only(1 << b.low)),
            Operator::ShiftRight => a.over(Range::only(1 << b.low)),
            Operator::Mask => a.masked(b.low),
            Operator::Xor => a.xor(b),
            Operator::Less | Operator::AtMost | Operator::Both => Range::new(0, 1),
        };
        self.node(Operation::Binary(operator, left, right), range)
    }

    fn node(&mut self, operation: Operation, range: Range) -> Id {
        *self.known.entry(operation).or_insert_with_key(|operation| {
            self.nodes.push((operation.clone(), range));
            self.nodes.len() - 1
        })
    }
}

/// The value that `atom` is a run of bits of, the run's divisor, and a mask as wide as it.
fn bit_field(atom: &Atom) -> Option<(&Sum, i128, i128)> {
    let &Kind::Field { ref of, divisor, modulus } = &atom.kind else { return None };
    let bounded = modulus.map_or(atom.range.low >= 0, is_power_of_two);
    (is_power_of_two(divisor) && bounded).then(|| (of, divisor, (1 << atom.range.bits()) - 1))
}
