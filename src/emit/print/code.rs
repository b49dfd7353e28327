//! Several results that are computed together.

use std::collections::HashMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::listing::{Listing, Naming};
use crate::emit::expr::divisor::TOP_BIT;
use crate::emit::expr::graph::Graph;
use crate::emit::expr::operation::{Id, Operation, Operator};
use crate::emit::expr::range::Range;
use crate::emit::expr::sum::Sum;
use crate::emit::{EmitError, Expr, Predicate, Target};

/// Named values and predicates, to be written as statements or as a function. What they share is
/// computed once.
///
/// ```
/// # use layout_dsl::emit::{Code, Expr, Language};
/// let (tile, r) = (Expr::variable("tile", 0..8)?, Expr::variable("r", 0..128)?);
/// let row = tile * 128 + r;
/// let code = Code::new().value("offset", &row * 300).predicate("live", &row.less_than(1000));
/// assert_eq!(
///     code.to_statements(Language::Python)?,
///     ["offset_0 = tile * 128 + r", "offset = offset_0 * 300", "live = offset_0 < 1000"]
/// );
/// # Ok::<(), layout_dsl::emit::EmitError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    pub(crate) outputs: Vec<(String, Output)>,
    /// Sentences for a function's comment, beyond what its variables promise.
    pub(crate) preconditions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Output {
    Value(Expr),
    Predicate(Predicate),
}

impl Code {
    /// No results yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an integer result.
    #[must_use]
    pub fn value(mut self, name: &str, value: impl Into<Expr>) -> Self {
        self.outputs.push((name.into(), Output::Value(value.into())));
        self
    }

    /// Adds a truth value.
    #[must_use]
    pub fn predicate(mut self, name: &str, predicate: &Predicate) -> Self {
        self.outputs.push((name.into(), Output::Predicate(predicate.clone())));
        self
    }

    /// One statement a line, which define every name. Shared values are named after the first
    /// result: `offset_0`, `offset_1`. Each variable is taken to have its own [`Expr::int_type`].
    ///
    /// # Errors
    /// As for [`Expr::to_source`], or if a name is no identifier or is used twice.
    pub fn to_statements(&self, target: impl Into<Target>) -> Result<Vec<String>, EmitError> {
        let first = self.outputs.first().map_or("", |(name, _)| name.trim_end_matches('_'));
        let naming = Naming::Shared { prefix: &format!("{first}_"), taken: &[] };
        let outputs: Vec<_> = self.outputs.iter().map(|(name, out)| (Some(&**name), out)).collect();
        Ok(Listing::new(&outputs, naming, target.into())?.statements)
    }
}

impl Output {
    pub(crate) fn sum(&self) -> Result<&Sum, EmitError> {
        let (Self::Value(value) | Self::Predicate(Predicate(value))) = self;
        value.sum()
    }

    /// Adds the `outputs` to `graph`, and returns the node of each.
    pub(crate) fn lower<'a>(
        outputs: impl Iterator<Item = &'a Self> + Clone,
        graph: &mut Graph,
    ) -> Result<Vec<Id>, EmitError> {
        let mut sums = Vec::new();
        for output in outputs.clone() {
            match output {
                Self::Value(value) => sums.push(value.sum()?),
                Self::Predicate(predicate) => predicate.0.sum()?.each_atom(&mut |atom| {
                    sums.extend(atom.kind.compared());
                }),
            }
        }
        // Small sums go first, for the larger ones that contain a multiple of them.
        sums.sort_by_key(|sum| (sum.size(), sum.range().bits()));
        for sum in sums {
            graph.sum(sum);
        }
        let roots = outputs.map(|output| match output {
            Self::Value(_) => Ok(graph.sum(output.sum()?)),
            Self::Predicate(_) => Ok(graph.truth(output.sum()?)),
        });
        roots.collect()
    }

    pub(crate) fn evaluate(&self, variables: &[(&str, i64)]) -> Result<i64, EmitError> {
        let given: HashMap<&str, i64> = variables.iter().rev().copied().collect();
        let read = |name: String, range: Range, multiple: i128| {
            let (low, high, multiple) = (range.low as i64, range.high as i64, multiple as i64);
            match given.get(&*name).copied() {
                None => Err(EmitError::MissingVariable { name }),
                Some(value) if value < low || high < value => {
                    Err(EmitError::OutOfRange { name, value, low, high })
                }
                Some(value) if value % multiple != 0 => {
                    Err(EmitError::NotMultiple { name, multiple })
                }
                Some(value) => Ok(i128::from(value)),
            }
        };
        let apply =
            |operator: Operator, a, b| operator.apply(a, b).ok_or(EmitError::Overflow { value: a });
        let (mut graph, mut values) = (Graph::default(), Vec::<i128>::new());
        let roots = Self::lower([self].into_iter(), &mut graph)?;
        for ((operation, _), uses) in graph.nodes.iter().zip(graph.uses(&roots)) {
            values.push(match *operation {
                _ if uses == 0 => 0,
                Operation::Constant(value) => value,
                Operation::Truth(value) => value.into(),
                Operation::Variable(ref name, ref promise) => {
                    read(name.clone(), promise.range, promise.multiple)?
                }
                Operation::Load(ref table, range, index) => {
                    read(format!("{table}[{}]", values[index]), range, 1)?
                }
                Operation::Negate(operand) => values[operand].saturating_neg(),
                Operation::Binary(operator, a, b) => apply(operator, values[a], values[b])?,
                Operation::Select([test, yes, no]) => {
                    values[if values[test] != 0 { yes } else { no }]
                }
                Operation::PreparedDivide([dividend, multiplier, shift]) => {
                    let multiplier = values[multiplier] + TOP_BIT;
                    apply(Operator::Multiply, values[dividend], multiplier)? >> values[shift]
                }
            });
        }
        let value = values[roots[0]];
        i64::try_from(value).map_err(|_| EmitError::Overflow { value })
    }
}
