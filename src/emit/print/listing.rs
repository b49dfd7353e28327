//! From a graph of operations to statements: which values get a name, and in which order.

use std::collections::{HashMap, HashSet};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::code::Output;
use super::names::check_name;
use super::syntax::Written;
use super::writer::Writer;
use crate::emit::expr::graph::Graph;
use crate::emit::expr::operation::{Operation, Operator};
use crate::emit::expr::range::Range;
use crate::emit::expr::sum::{Atom, Kind, Promise};
use crate::emit::{EmitError, Language, Target};

/// The longest chain of operations in one statement. Compilers recurse on them.
const LONGEST_CHAIN: usize = 64;

/// The most bytes in one expression. A nest of `min` doubles at each level if nothing is named.
const LONGEST_TEXT: usize = 1 << 24;

/// Statements, and the expressions for the outputs that follow from them.
pub(crate) struct Listing {
    pub(crate) statements: Vec<String>,
    pub(crate) results: Vec<Written>,
    /// The variables and tables that are read.
    pub(crate) inputs: Vec<(String, Input)>,
    /// As [`Graph::assumed_bits`].
    pub(crate) assumed_bits: Option<u32>,
}

/// What a name stands for that the code around must declare.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Input {
    Variable(Promise),
    /// With the values of its entries.
    Table(Range),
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

impl Input {
    pub(crate) fn of(atom: &Atom) -> Option<(&str, Self)> {
        match &atom.kind {
            Kind::Variable { name, promise, .. } => Some((name, Self::Variable(promise.clone()))),
            Kind::Load { table, values, .. } => Some((table, Self::Table(*values))),
            _ => None,
        }
    }

    pub(crate) fn range(&self) -> Range {
        let (Self::Variable(Promise { range, .. }) | Self::Table(range)) = self;
        *range
    }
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
        let language = target.language;
        let mut graph = Graph::default();
        graph.lacks_wide_products = language == Language::Wgsl;
        let roots = Output::lower(outputs.iter().map(|&(_, output)| output), &mut graph)?;
        let mut uses = graph.uses(&roots);
        let inputs = inputs(&graph, &uses)?;
        let mut names = HashSet::new();
        let declared = inputs.iter().map(|(name, _)| name.as_str());
        for name in declared.chain(outputs.iter().filter_map(|&(name, _)| name)) {
            if !names.insert(name) {
                return Err(EmitError::DuplicateName { name: name.into() });
            }
            check_name(name, language)?;
        }
        if let Naming::Shared { taken, .. } = naming {
            names.extend(taken);
        }
        for (id, (operation, _)) in graph.nodes.iter().enumerate() {
            let Some(function) = function_of(operation).filter(|_| uses[id] > 0) else { continue };
            if language == Language::Wgsl && names.contains(function) {
                return Err(EmitError::ReservedName { name: function.into(), language });
            } else if !language.has_extremes() && !matches!(operation, Operation::Select(_)) {
                operation.operands().for_each(|operand| uses[operand] += 1);
            }
        }
        let mut positions = vec![Vec::new(); uses.len()];
        roots.iter().enumerate().for_each(|(position, &root)| positions[root].push(position));

        let mut writer = Writer { graph: &graph, target, uses: &uses, written: Vec::new() };
        let (mut statements, mut results) = (Vec::new(), vec![Written::default(); roots.len()]);
        let (mut numbers, mut chains) = (0.., Vec::new());
        for (id, (operation, _)) in graph.nodes.iter().enumerate() {
            // Nothing reads an idle node, nor a constant, which is written where it is used.
            let is_constant = matches!(operation, Operation::Constant(_));
            let idle = uses[id] == 0 || is_constant && positions[id].is_empty();
            let mut value = if idle { Written::default() } else { writer.node(id)? };
            if value.text.len() > LONGEST_TEXT {
                return Err(EmitError::TooLarge);
            }
            let mut define = |name: &str, value: &Written| {
                statements.push(language.definition(name, value));
                Written::name(name, value.int_type)
            };
            let longest = operation.operands().map(|operand| chains[operand] + 1).max();
            let mut chain = longest.filter(|_| !idle).unwrap_or(0);
            for &position in &positions[id] {
                let name = outputs[position].0;
                results[position] = name.map_or_else(|| value.clone(), |name| define(name, &value));
                if chain > 0 && name.is_some() {
                    (value, chain) = (results[position].clone(), 0);
                }
            }
            if let Naming::Shared { prefix, .. } = naming
                && (chain > 0 && uses[id] > 1 || chain >= LONGEST_CHAIN && positions[id].is_empty())
            {
                let mut fresh = numbers.by_ref().map(|number: usize| format!("{prefix}{number}"));
                let name = fresh.find(|name| !names.contains(name.as_str())).unwrap_or_default();
                (value, chain) = (define(&name, &value), 0);
            }
            writer.written.push(value);
            chains.push(chain);
        }
        Ok(Self { statements, results, inputs, assumed_bits: graph.assumed_bits })
    }
}

/// What WGSL calls for `operation`, which a variable of that name would hide.
fn function_of(operation: &Operation) -> Option<&'static str> {
    match operation {
        Operation::Binary(Operator::Min, ..) => Some("min"),
        Operation::Binary(Operator::Max, ..) => Some("max"),
        Operation::Select(_) => Some("select"),
        _ => None,
    }
}

fn inputs(graph: &Graph, uses: &[usize]) -> Result<Vec<(String, Input)>, EmitError> {
    let (mut inputs, mut known) = (Vec::new(), HashMap::new());
    for ((operation, _), _) in graph.nodes.iter().zip(uses).filter(|(_, uses)| **uses > 0) {
        let (name, input) = match operation {
            Operation::Variable(name, promise) => (name, Input::Variable(promise.clone())),
            Operation::Load(name, values, _) => (name, Input::Table(*values)),
            _ => continue,
        };
        match known.insert(name, input.clone()) {
            None => inputs.push((name.clone(), input)),
            Some(earlier) if earlier == input => {}
            Some(_) => return Err(EmitError::DuplicateName { name: name.clone() }),
        }
    }
    Ok(inputs)
}
