//! Several results that are computed together.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::listing::{Listing, Naming};
use crate::emit::expr::graph::{Graph, Id, Operation, Operator};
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
    /// One graph for all the `outputs`, and the node of each.
    pub(crate) fn lower<'a>(
        outputs: impl Iterator<Item = &'a Self> + Clone,
    ) -> Result<(Graph, Vec<Id>), EmitError> {
        let (mut graph, mut sums) = (Graph::default(), Vec::<&Sum>::new());
        for output in outputs.clone() {
            match output {
                Self::Value(value) => sums.push(value.sum()?),
                Self::Predicate(predicate) => {
                    let comparisons = predicate.comparisons()?.unwrap_or_default();
                    sums.extend(comparisons.iter().flat_map(|test| [&test.left, &test.right]));
                }
            }
        }
        // Small sums go first, for the larger ones that contain a multiple of them.
        sums.sort_by_key(|sum| (sum.size(), sum.range().bits()));
        for sum in sums {
            graph.sum(sum);
        }
        let roots = outputs.map(|output| match output {
            Self::Value(value) => Ok(graph.sum(value.sum()?)),
            Self::Predicate(predicate) => Ok(graph.all(predicate.comparisons()?)),
        });
        let roots = roots.collect::<Result<_, EmitError>>()?;
        Ok((graph, roots))
    }

    pub(crate) fn evaluate(&self, variables: &[(&str, i64)]) -> Result<i64, EmitError> {
        let (graph, roots) = Self::lower([self].into_iter())?;
        let mut values = Vec::<i128>::new();
        for ((operation, _), uses) in graph.nodes.iter().zip(graph.uses(&roots)) {
            values.push(match *operation {
                _ if uses == 0 => 0,
                Operation::Constant(value) => value,
                Operation::Truth(value) => value.into(),
                Operation::Variable(ref name, range) => {
                    let (name, low, high) = (name.clone(), range.low as i64, range.high as i64);
                    match variables.iter().find(|(given, _)| *given == name) {
                        Some(&(_, value)) if (low..=high).contains(&value) => value.into(),
                        Some(&(_, value)) => Err(EmitError::OutOfRange { name, value, low, high })?,
                        None => Err(EmitError::MissingVariable { name })?,
                    }
                }
                Operation::Negate(operand) => values[operand].saturating_neg(),
                Operation::Binary(operator, a, b) => operator.apply(values[a], values[b])?,
            });
        }
        let value = values[roots[0]];
        i64::try_from(value).map_err(|_| EmitError::Overflow { value })
    }
}

impl Operator {
    /// A coordinate outside a run-time shape can take a value out of its range, so this checks.
    fn apply(self, a: i128, b: i128) -> Result<i128, EmitError> {
        let value = match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::ShiftLeft => a.checked_mul(1 << b),
            Self::ShiftRight => Some(a >> b),
            Self::Mask | Self::Both => Some(a & b),
            Self::Xor => Some(a ^ b),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
        };
        value.ok_or(EmitError::Overflow { value: a })
    }
}
