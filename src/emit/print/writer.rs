//! From one operation to typed text. Each gets a type that holds its operands and its value.

use std::vec::Vec;

use super::syntax::Written;
use crate::emit::expr::divisor::TOP_BIT;
use crate::emit::expr::graph::Graph;
use crate::emit::expr::operation::{Id, Operation, Operator};
use crate::emit::expr::range::Range;
use crate::emit::{EmitError, IntType, Language, Target};

pub(super) struct Writer<'a> {
    pub(super) graph: &'a Graph,
    pub(super) target: Target,
    /// How often each node is written.
    pub(super) uses: &'a [usize],
    /// How to refer to each node so far.
    pub(super) written: Vec<Written>,
}

impl Writer<'_> {
    pub(super) fn node(&mut self, id: Id) -> Result<Written, EmitError> {
        let (graph, target, language) = (self.graph, self.target, self.target.language);
        let range = graph.range(id);
        Ok(match graph.nodes[id].0 {
            Operation::Truth(value) => language.truth(value),
            Operation::Constant(value) if language == Language::Triton => {
                language.typed_literal(value, target.holding(range, &[])?)
            }
            Operation::Constant(value) => language.literal(value, target.holding(range, &[])?),
            Operation::Variable(ref name, ref promise) => {
                Written::name(name, Some(target.holding(promise.range, &[])?))
            }
            Operation::Load(ref table, values, index) => {
                let index = self.operand(index, self.common_type(Range::only(0), &[index])?);
                language.load(table, index, target.holding(values, &[])?)
            }
            Operation::Negate(operand) => {
                // Unsigned types have no `-`, even for a value that happens to be 0.
                let int_type = self.common_type(range.union(Range::only(-1)), &[operand])?;
                language.negated(self.operand(operand, int_type))
            }
            Operation::Select([test, yes, no]) => {
                let int_type = self.common_type(range, &[yes, no])?;
                language.select(self.take(test), [yes, no].map(|id| self.alone(id, int_type)))
            }
            Operation::PreparedDivide(operands) => self.prepared_quotient(operands)?,
            Operation::Binary(junction @ (Operator::Both | Operator::Either), left, right) => {
                language.binary(junction, [left, right].map(|id| self.take(id)), None)
            }
            Operation::Binary(extreme @ (Operator::Min | Operator::Max), left, right)
                if !language.has_extremes() =>
            {
                let int_type = self.common_type(range, &[left, right])?;
                let compared = [left, right].map(|id| self.operand(id, int_type));
                let chosen = if extreme == Operator::Min { [left, right] } else { [right, left] };
                let test = language.binary(Operator::Less, compared, None);
                language.select(test, chosen.map(|id| self.operand(id, int_type)))
            }
            Operation::Binary(shift @ (Operator::ShiftLeft | Operator::ShiftRight), value, by) => {
                // A shift by a type's width is undefined.
                let width = if graph.range(by).high < 32 { range } else { Range::only(1 << 32) };
                let int_type = self.common_type(range.union(width), &[value])?;
                let distance_type = match (language, self.int_type(by)) {
                    (Language::Wgsl, _) => IntType::U32,
                    (Language::Triton, _) => int_type,
                    (_, own) => own.unwrap_or(IntType::I32),
                };
                let operands = [self.alone(value, int_type), self.operand(by, distance_type)];
                language.binary(shift, operands, Some(int_type))
            }
            Operation::Binary(operator, left, right) => {
                let int_type = self.common_type(range, &[left, right])?;
                // C widens one operand to the type of the other.
                let plain = match (language, [left, right].map(|id| self.int_type(id))) {
                    (Language::C, [Some(_), Some(second)]) => Some(second != int_type),
                    _ => None,
                };
                let operands = [(left, false), (right, true)].map(|(id, is_second)| {
                    if plain == Some(is_second) {
                        self.take(id)
                    } else {
                        self.operand(id, int_type)
                    }
                });
                language.binary(operator, operands, Some(int_type))
            }
        })
    }

    /// The product has 64 bits whatever the target's type is, and the quotient has the dividend's.
    fn prepared_quotient(&mut self, operands: [Id; 3]) -> Result<Written, EmitError> {
        let ([dividend, multiplier, shift], language) = (operands, self.target.language);
        let int_type = self.common_type(Range::only(0), &[dividend])?;
        // C compilers make one instruction of a product of two unsigned words.
        let (word, wide) = match language {
            Language::C => (IntType::U32, IntType::U64),
            _ => (IntType::I64, IntType::I64),
        };
        let parts = [self.operand(multiplier, word), language.literal(TOP_BIT, word)];
        let multiplier = language.binary(Operator::Add, parts, Some(word));
        let factors = [language.cast(self.alone(dividend, word), wide), multiplier];
        let product = language.binary(Operator::Multiply, factors, Some(wide));
        let shift =
            if language == Language::Triton { self.operand(shift, wide) } else { self.take(shift) };
        let quotient = language.binary(Operator::ShiftRight, [product, shift], Some(wide));
        Ok(language.cast(quotient, int_type))
    }

    /// The type of a node, unless it is a constant and takes any.
    fn int_type(&self, id: Id) -> Option<IntType> {
        let is_constant = matches!(self.graph.nodes[id].0, Operation::Constant(_));
        self.written[id].int_type.filter(|_| !is_constant)
    }

    /// A type for `result` and the `operands`, if possible the widest that one of them has.
    fn common_type(&self, result: Range, operands: &[Id]) -> Result<IntType, EmitError> {
        let range = operands.iter().fold(result, |all, &id| all.union(self.graph.range(id)));
        let mut preferred: Vec<_> = operands.iter().filter_map(|&id| self.int_type(id)).collect();
        preferred.sort_by_key(|int_type| !int_type.is_wide());
        self.target.holding(range, &preferred)
    }

    /// The text of a node, which is not kept if nothing else needs it.
    fn take(&mut self, id: Id) -> Written {
        let written = &mut self.written[id];
        if self.uses[id] == 1 { core::mem::take(written) } else { written.clone() }
    }

    fn operand(&mut self, id: Id, int_type: IntType) -> Written {
        match self.graph.nodes[id].0 {
            Operation::Constant(value) => self.target.language.literal(value, int_type),
            _ => self.target.language.cast(self.take(id), int_type),
        }
    }

    /// An operand that cannot take its type from another.
    fn alone(&mut self, id: Id, int_type: IntType) -> Written {
        match self.graph.nodes[id].0 {
            Operation::Constant(value) => self.target.language.typed_literal(value, int_type),
            _ => self.operand(id, int_type),
        }
    }
}
