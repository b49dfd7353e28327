//! From operations to typed text. Each operation gets a type that holds its operands and its value.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::code::Output;
use super::names::check_name;
use super::syntax::Written;
use crate::emit::expr::graph::{Graph, Id, Operation, Operator};
use crate::emit::expr::range::Range;
use crate::emit::{EmitError, IntType, Language, Target};

/// Statements, and the expressions for the outputs that follow from them.
pub(crate) struct Listing {
    pub(crate) statements: Vec<String>,
    pub(crate) results: Vec<Written>,
    /// The variables that are read.
    pub(crate) variables: Vec<(String, Range)>,
    /// The widest type of any value.
    pub(crate) widest: Option<IntType>,
}

/// Which values get a statement of their own.
#[derive(Clone, Copy)]
pub(crate) enum Naming<'a> {
    Nothing,
    /// What is needed twice, as `prefix` and a number that makes it none of the `taken`.
    Shared {
        prefix: &'a str,
        taken: &'a [&'a str],
    },
}

impl Listing {
    pub(crate) fn inline(output: Output, target: Target) -> Result<Written, EmitError> {
        Ok(Self::new(&[(None, &output)], Naming::Nothing, target)?.results.swap_remove(0))
    }

    /// An output with a name gets a statement, and that name is its result.
    pub(crate) fn new(
        outputs: &[(Option<&str>, &Output)],
        naming: Naming<'_>,
        target: Target,
    ) -> Result<Self, EmitError> {
        let (graph, roots) = Output::lower(outputs.iter().map(|&(_, output)| output))?;
        let (uses, language) = (graph.uses(&roots), target.language);
        let variables = variables(&graph, &uses)?;
        let mut names: Vec<&str> = variables.iter().map(|(name, _)| name.as_str()).collect();
        for name in outputs.iter().filter_map(|&(name, _)| name) {
            if names.contains(&name) {
                return Err(EmitError::DuplicateName { name: name.into() });
            }
            names.push(name);
        }
        names.iter().try_for_each(|name| check_name(name, language))?;

        let mut writer = Writer { graph: &graph, target, written: Vec::new() };
        let (mut statements, mut results) = (Vec::new(), Vec::new());
        let (mut numbers, mut widest) = (0.., None::<IntType>);
        for (id, &uses) in uses.iter().enumerate() {
            // Nothing reads an idle node, nor a constant, which is written where it is used.
            let root = roots.contains(&id);
            let is_constant = matches!(graph.nodes[id].0, Operation::Constant(_));
            let idle = uses == 0 || is_constant && !root;
            let mut value = if idle { language.truth(false) } else { writer.node(id)? };
            widest = widest.filter(|known| known.is_wide()).or(value.int_type).or(widest);
            let mut define = |name: &str, value: &Written| {
                statements.push(language.definition(name, value));
                Written::name(name, value.int_type)
            };
            let mut is_computed = graph.nodes[id].0.operands().next().is_some();
            for (position, &(name, _)) in outputs.iter().enumerate() {
                if roots[position] == id {
                    let result = name.map_or(value.clone(), |name| define(name, &value));
                    if is_computed && name.is_some() {
                        (value, is_computed) = (result.clone(), false);
                    }
                    results.push((position, result));
                }
            }
            if let (Naming::Shared { prefix, taken }, true) = (naming, is_computed && uses > 1) {
                let mut fresh = numbers.by_ref().map(|number: usize| format!("{prefix}{number}"));
                let is_free = |name: &String| !names.iter().chain(taken).any(|used| used == name);
                value = define(&fresh.find(is_free).unwrap_or_default(), &value);
            }
            writer.written.push(value);
        }
        results.sort_by_key(|&(position, _)| position);
        let results = results.into_iter().map(|(_, result)| result).collect();
        Ok(Self { statements, results, variables, widest })
    }
}

fn variables(graph: &Graph, uses: &[usize]) -> Result<Vec<(String, Range)>, EmitError> {
    let mut variables = Vec::<(String, Range)>::new();
    for ((operation, _), &uses) in graph.nodes.iter().zip(uses) {
        if let (Operation::Variable(name, range), 1..) = (operation, uses) {
            if variables.iter().any(|(known, _)| known == name) {
                return Err(EmitError::DuplicateName { name: name.clone() });
            }
            variables.push((name.clone(), *range));
        }
    }
    Ok(variables)
}

struct Writer<'a> {
    graph: &'a Graph,
    target: Target,
    /// How to refer to each node so far.
    written: Vec<Written>,
}

impl Writer<'_> {
    fn node(&self, id: Id) -> Result<Written, EmitError> {
        let (Self { graph, target, .. }, language) = (self, self.target.language);
        Ok(match graph.nodes[id].0 {
            Operation::Truth(value) => language.truth(value),
            Operation::Constant(value) => {
                language.literal(value, target.holding(graph.range(id), &[])?)
            }
            Operation::Variable(ref name, range) => {
                Written::name(name, Some(target.holding(range, &[])?))
            }
            Operation::Negate(operand) => {
                // Unsigned types have no `-`, even for a value that happens to be 0.
                let range = graph.range(id).union(Range::only(-1));
                language.negated(&self.operand(operand, self.common_type(range, &[operand])?))
            }
            Operation::Binary(Operator::Both, left, right) => {
                language.binary(Operator::Both, [&self.written[left], &self.written[right]], None)
            }
            Operation::Binary(
                shift @ (Operator::ShiftLeft | Operator::ShiftRight),
                value,
                distance,
            ) => {
                let int_type = self.common_type(graph.range(id), &[value])?;
                let distance = language.distance(graph.range(distance).low);
                let operands = [&self.operand(value, int_type), &distance];
                language.binary(shift, operands, Some(int_type))
            }
            Operation::Binary(operator, left, right) => {
                let int_type = self.common_type(graph.range(id), &[left, right])?;
                let mut operands = [left, right].map(|id| self.operand(id, int_type));
                // C widens one operand to the type of the other.
                if let (Language::C, [Some(_), Some(second)]) =
                    (language, [left, right].map(|id| self.int_type(id)))
                {
                    let plain = usize::from(second != int_type);
                    operands[plain] = self.written[[left, right][plain]].clone();
                }
                language.binary(operator, [&operands[0], &operands[1]], Some(int_type))
            }
        })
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

    fn operand(&self, id: Id, int_type: IntType) -> Written {
        match self.graph.nodes[id].0 {
            Operation::Constant(value) => self.target.language.literal(value, int_type),
            _ => self.target.language.cast(self.written[id].clone(), int_type),
        }
    }
}
