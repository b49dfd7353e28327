//! Conditions on expressions.

use core::fmt;
use std::string::String;
use std::vec;
use std::vec::Vec;

use super::graph::Operator;
use super::sum::Sum;
use crate::emit::print::code::Output;
use crate::emit::print::listing::Listing;
use crate::emit::{EmitError, Expr, Language, Target};

/// Comparisons that must all hold, less those that the ranges decide. Like an [`Expr`], it can
/// hold an error.
///
/// ```
/// # use layout_dsl::emit::{Expr, Language};
/// let (row, column) = (Expr::variable("row", 0..128)?, Expr::variable("column", 0..64)?);
/// let live = row.less_than(100).and(&column.less_than(64));
/// assert_eq!(live.to_source(Language::C)?, "row < 100");
/// # Ok::<(), layout_dsl::emit::EmitError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Predicate(Result<Option<Vec<Comparison>>, EmitError>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Comparison {
    pub(crate) operator: Operator,
    pub(crate) left: Sum,
    pub(crate) right: Sum,
}

impl Predicate {
    pub(crate) fn compare(operator: Operator, left: &Expr, right: &Expr) -> Self {
        Self(left.sum().and_then(|left| {
            let (left, right) = (left.scaled(1), right.sum()?.scaled(1));
            let gap = right.plus(&left.scaled(-1)).range();
            let least = i128::from(operator == Operator::Less);
            Ok(if gap.low >= least {
                Some(Vec::new())
            } else {
                (gap.high >= least).then(|| vec![Comparison { operator, left, right }])
            })
        }))
    }

    /// The comparisons, or none if it is never true.
    pub(crate) fn comparisons(&self) -> Result<Option<&[Comparison]>, EmitError> {
        self.0.as_ref().map(Option::as_deref).map_err(Clone::clone)
    }

    /// Both.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        Self(self.comparisons().and_then(|first| {
            Ok(first.zip(other.comparisons()?).map(|(first, second)| {
                let new = second.iter().filter(|comparison| !first.contains(comparison));
                first.iter().chain(new).cloned().collect()
            }))
        }))
    }

    /// Its value, if the ranges decide it.
    pub fn as_bool(&self) -> Option<bool> {
        self.comparisons().ok()?.map_or(Some(false), |all| all.is_empty().then_some(true))
    }

    /// As [`Expr::evaluate`].
    ///
    /// # Errors
    /// As there.
    pub fn evaluate(&self, values: &[(&str, i64)]) -> Result<bool, EmitError> {
        Ok(Output::Predicate(self.clone()).evaluate(values)? != 0)
    }

    /// As [`Expr::to_source`].
    ///
    /// # Errors
    /// As there.
    pub fn to_source(&self, target: impl Into<Target>) -> Result<String, EmitError> {
        Ok(Listing::inline(Output::Predicate(self.clone()), target.into())?.text)
    }
}

impl From<bool> for Predicate {
    fn from(value: bool) -> Self {
        Self(Ok(value.then(Vec::new)))
    }
}

impl fmt::Debug for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Predicate").field(&self.to_source(Language::Python)).finish()
    }
}
