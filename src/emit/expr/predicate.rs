//! Conditions on expressions.

use core::{fmt, ops};
use std::collections::HashSet;
use std::string::String;
use std::vec::Vec;

use super::operation::Operator;
use super::range::Range;
use super::sum::{Kind, Sum};
use crate::emit::print::code::Output;
use crate::emit::print::listing::Listing;
use crate::emit::{EmitError, Expr, Language, Target};

/// Comparisons joined by [`and`](Self::and), [`or`](Self::or) and `!`, less those that are decided
/// already. Like an [`Expr`], it can hold an error.
///
/// ```
/// # use layout_dsl::emit::{Expr, Language};
/// let (row, column) = (Expr::variable("row", 0..128)?, Expr::variable("column", 0..64)?);
/// let live = row.less_than(100).and(&column.less_than(64));
/// assert_eq!(live.to_source(Language::C)?, "row < 100");
/// assert_eq!((!live).or(&column.equals(0)).to_source(Language::C)?, "100 <= row || column == 0");
/// # Ok::<(), layout_dsl::emit::EmitError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Predicate(pub(crate) Expr);

impl Predicate {
    /// Both.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        Self(self.0.combine(&other.0, |a, b| joined(Operator::Both, [a, b])))
    }

    /// Either, or both.
    #[must_use]
    pub fn or(&self, other: &Self) -> Self {
        Self(self.0.combine(&other.0, |a, b| joined(Operator::Either, [a, b])))
    }

    /// `yes` where it holds, and otherwise `no`. Code may compute both, and both are proved safe.
    ///
    /// ```
    /// # use layout_dsl::emit::{Expr, Language};
    /// let stage = Expr::variable("stage", 0..3)?;
    /// let next = stage.equals(2).select(0, &stage + 1);
    /// assert_eq!(next.to_source(Language::C)?, "stage == 2 ? 0 : stage + 1");
    /// # Ok::<(), layout_dsl::emit::EmitError>(())
    /// ```
    pub fn select(&self, yes: impl Into<Expr>, no: impl Into<Expr>) -> Expr {
        Expr::of(self.0.sum().and_then(|condition| {
            let (yes, no) = (yes.into().sum()?.scaled(1), no.into().sum()?.scaled(1));
            let range = yes.range().union(no.range());
            Ok(match condition.as_constant() {
                Some(0) => no,
                None if yes != no => Sum::atom(Kind::Select(condition.clone(), yes, no), range),
                _ => yes,
            })
        }))
    }

    /// Its value, if the ranges and the relations between the variables decide it.
    pub fn as_bool(&self) -> Option<bool> {
        Some(self.0.sum().ok()?.as_constant()? != 0)
    }

    /// Itself, unless it holds an error.
    pub(crate) fn checked(self) -> Result<Self, EmitError> {
        self.0.checked().map(Self)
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

/// The truth value of all the `parts` for [`Operator::Both`], and of any for [`Operator::Either`].
fn joined<'a>(operator: Operator, parts: impl IntoIterator<Item = &'a Sum>) -> Sum {
    let (neutral, mut all, mut seen) =
        (i128::from(operator == Operator::Both), Vec::new(), HashSet::new());
    for part in parts {
        let inner = match part.as_atom().map(|atom| &atom.kind) {
            Some(Kind::Apply(same, inner)) if *same == operator => inner,
            None if part.constant == neutral => continue,
            None => return part.clone(),
            _ => core::slice::from_ref(part),
        };
        all.extend(inner.iter().filter(|&test| seen.insert(test)).cloned());
    }
    match all.len() {
        0 | 1 => all.pop().unwrap_or(Sum::constant(neutral)),
        _ => Sum::atom(Kind::Apply(operator, all), Range::new(0, 1)),
    }
}

fn negated(truth: &Sum) -> Sum {
    let Some(Kind::Apply(operator, parts)) = truth.as_atom().map(|atom| &atom.kind) else {
        return Sum::constant(1 - truth.constant);
    };
    let each = || Vec::from_iter(parts.iter().map(negated));
    match operator {
        Operator::Both => joined(Operator::Either, &each()),
        Operator::Either => joined(Operator::Both, &each()),
        Operator::Less => parts[1].apply(Operator::AtMost, &parts[0]),
        Operator::AtMost => parts[1].apply(Operator::Less, &parts[0]),
        Operator::Equal => parts[0].apply(Operator::Unequal, &parts[1]),
        _ => parts[0].apply(Operator::Equal, &parts[1]),
    }
}

impl ops::Not for &Predicate {
    type Output = Predicate;

    fn not(self) -> Predicate {
        Predicate(Expr::of(self.0.sum().map(negated)))
    }
}

impl ops::Not for Predicate {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}

impl From<bool> for Predicate {
    fn from(value: bool) -> Self {
        Self(i32::from(value).into())
    }
}

impl fmt::Debug for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Predicate").field(&self.to_source(Language::Python)).finish()
    }
}
