//! Division by a run-time integer, through a multiplier that the host prepares.

use core::ops::RangeBounds;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::range::Range;
use super::sum::{Promise, Sum};
use super::value::range_of;
use crate::emit::{Code, EmitError, Expr};

pub(crate) const MAX_DIVIDEND: i128 = i32::MAX as i128;

/// A multiplier always has this bit, so its variable leaves it out and fits an `int`.
pub(crate) const TOP_BIT: i128 = 1 << 31;

/// A run-time integer that code divides by with a product and a shift. A GPU has no instruction
/// for an integer division, and takes some twenty for one.
///
/// Beside the variable `n`, code reads `n_multiplier` and `n_shift`, which the host computes once
/// with [`prepare`](Self::prepare). Every `/` and `%` by [`value`](Self::value) uses them, also
/// within a layout, unless the dividend can pass 2^31 - 1. WGSL has no wide product, and divides.
///
/// # Laws
/// For `0 <= x < 2^31`: `x / n == x * (n_multiplier + 2^31) >> n_shift`.
///
/// ```
/// # use layout_dsl::emit::{Divisor, Expr, Language};
/// let (i, n) = (Expr::variable("i", 0..1 << 31)?, Divisor::new("n", 1..=4096)?);
/// let row = i / n.value();
/// assert_eq!(row.to_source(Language::Python)?, "(i * (n_multiplier + 2147483648)) >> n_shift");
/// let [multiplier, shift] = n.prepare(7)?;
/// let values = [("i", 100), ("n", 7), ("n_multiplier", multiplier), ("n_shift", shift)];
/// assert_eq!(row.evaluate(&values)?, 14);
/// # Ok::<(), layout_dsl::emit::EmitError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divisor {
    name: String,
    value: Expr,
}

impl Divisor {
    /// The variable `name`, with these `values`.
    ///
    /// # Errors
    /// If the name is no identifier, or the range is empty or not within 1 to 2^31 - 1.
    pub fn new(name: &str, values: impl RangeBounds<i64>) -> Result<Self, EmitError> {
        let range = range_of(values);
        let value = Expr::named(name, Promise { prepared: true, ..range.into() }, Vec::new())?;
        match (range.low as i64, range.high as i64) {
            (low @ ..1, _) => Err(EmitError::BadDivisor { low }),
            (_, value) if range.high > MAX_DIVIDEND => Err(EmitError::OutOfRange {
                name: name.into(),
                value,
                low: 1,
                high: i32::MAX.into(),
            }),
            _ => Ok(Self { name: name.into(), value }),
        }
    }

    /// The integer itself, to divide by or to give to [`with_input`](crate::emit::Indexer::with_input).
    pub fn value(&self) -> &Expr {
        &self.value
    }

    /// The variables that a function or a kernel must take: the integer, its multiplier and its shift.
    pub fn parameters(&self) -> [Expr; 3] {
        let [multiplier, shift] = companions(&self.name).map(Expr::new);
        [self.value.clone(), multiplier, shift]
    }

    /// The multiplier and the shift for this `value` of the integer.
    ///
    /// # Errors
    /// If the value is outside its range.
    pub fn prepare(&self, value: i64) -> Result<[i64; 2], EmitError> {
        let values = [(self.name.as_str(), value)];
        self.value.evaluate(&values)?;
        let [multiplier, shift] = self.formulas().map(|formula| formula.evaluate(&values));
        Ok([multiplier?, shift?])
    }

    /// [`prepare`](Self::prepare) as code for a host in another language, with the results
    /// `multiplier` and `shift`.
    pub fn preparation(&self) -> Code {
        let [multiplier, shift] = self.formulas();
        Code::new().value("multiplier", multiplier).value("shift", shift)
    }

    /// With 2^(shift - 31) the least power of two that reaches `n`, rounding 2^shift / n up errs by
    /// too little to change the quotient of anything below 2^31.
    fn formulas(&self) -> [Expr; 2] {
        let passed = (0..31).map(|bit| self.value.at_least((1_i64 << bit) + 1).select(1, 0));
        let shift = passed.sum::<Expr>() + 31;
        [(Expr::from(1) << &shift).ceil_div(&self.value) - TOP_BIT as i64, shift]
    }
}

/// The multiplier and the shift of the divisor `name`.
pub(crate) fn companions(name: &str) -> [Sum; 2] {
    [("multiplier", Range::new(0, TOP_BIT - 1)), ("shift", Range::new(31, 62))]
        .map(|(part, range)| Sum::variable(&format!("{name}_{part}"), range.into(), Vec::new()))
}
