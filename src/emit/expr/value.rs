//! Integer expressions with known ranges.

use core::fmt;
use core::ops::{self, Bound, RangeBounds, RangeInclusive};
use std::string::String;
use std::vec::Vec;

use super::graph::Operator;
use super::range::Range;
use super::sum::{Kind, Sum};
use crate::Swizzle;
use crate::emit::print::code::Output;
use crate::emit::print::listing::Listing;
use crate::emit::print::names::check_identifier;
use crate::emit::{EmitError, IntType, Language, Predicate, Target};

/// The deepest nesting of products, quotients, remainders and XORs in an [`Expr`].
pub const MAX_EXPR_DEPTH: usize = 128;

/// The most variables, products, quotients, remainders and XORs in an [`Expr`] written out.
pub const MAX_EXPR_SIZE: usize = 16_384;

/// An integer computed from variables, simplified as it is built, and the range of its values.
///
/// `+`, `-`, `*`, `/`, `%` and `^` take expressions, references to them and integers. An operation
/// that cannot be proved safe (a dividend that can be negative, a divisor that can be 0, a value
/// past 64 bits) gives an expression that holds the error, and every use of it returns that.
///
/// ```
/// # use layout_dsl::emit::{Expr, Language};
/// let (warp, lane) = (Expr::variable("warp", 0..4)?, Expr::variable("lane", 0..32)?);
/// let thread = &warp * 32 + &lane;
/// assert_eq!((&thread / 8).to_source(Language::C)?, "warp * 4 + (lane >> 3)");
/// assert_eq!(&thread % 32, lane);
/// assert_eq!(thread.range()?, 0..=127);
/// # Ok::<(), layout_dsl::emit::EmitError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expr(Result<Sum, EmitError>);

impl Expr {
    /// The variable `name`. Code made from it is right, and free of overflow, for these `values`.
    ///
    /// # Errors
    /// If the name is no identifier, or the range is empty.
    pub fn variable(name: &str, values: impl RangeBounds<i64>) -> Result<Self, EmitError> {
        let end = |bound: Bound<&i64>, inward: i128| match bound {
            Bound::Included(&value) => i128::from(value),
            Bound::Excluded(&value) => i128::from(value) + inward,
            Bound::Unbounded => -inward * i128::from(i64::MAX),
        };
        let range = Range::new(end(values.start_bound(), 1), end(values.end_bound(), -1));
        Self::named(name, range, Vec::new())
    }

    pub(crate) fn named(name: &str, range: Range, extents: Vec<Sum>) -> Result<Self, EmitError> {
        check_identifier(name)?;
        if range.low > range.high {
            return Err(EmitError::EmptyRange { name: name.into() });
        }
        Self::new(Sum::atom(Kind::Variable { name: name.into(), extents }, range)).checked()
    }

    /// Keeps every sum within the bounds that the arithmetic on sums relies on.
    pub(crate) fn new(sum: Sum) -> Self {
        let mut ends = sum.ranges().chain([sum.range()]).flat_map(|range| [range.low, range.high]);
        let beyond = ends.find(|end| end.unsigned_abs() > i64::MAX as u128);
        drop(ends);
        Self(match beyond {
            Some(value) => Err(EmitError::Overflow { value }),
            None if sum.depth() > MAX_EXPR_DEPTH || sum.size() > MAX_EXPR_SIZE => {
                Err(EmitError::TooLarge)
            }
            None => Ok(sum),
        })
    }

    pub(crate) fn sum(&self) -> Result<&Sum, EmitError> {
        self.0.as_ref().map_err(Clone::clone)
    }

    pub(crate) fn checked(self) -> Result<Self, EmitError> {
        self.0.map(|sum| Self(Ok(sum)))
    }

    fn combine(&self, other: &Self, f: impl FnOnce(&Sum, &Sum) -> Result<Sum, EmitError>) -> Self {
        let sum = self.sum().and_then(|left| f(left, other.sum()?));
        sum.map_or_else(|error| Self(Err(error)), Self::new)
    }

    /// A range that holds every value. Where a variable occurs twice, it can hold more.
    ///
    /// # Errors
    /// If the expression holds an error.
    pub fn range(&self) -> Result<RangeInclusive<i64>, EmitError> {
        let Range { low, high } = self.sum()?.range();
        Ok(low as i64..=high as i64)
    }

    /// The quotient, rounded up.
    #[must_use]
    pub fn ceil_div(&self, divisor: impl Into<Self>) -> Self {
        let divisor = divisor.into();
        match self.range() {
            // This form stays within the type that holds the dividend.
            Ok(range) if *range.start() > 0 => (self - 1) / divisor + 1,
            _ => (self + &divisor - 1) / divisor,
        }
    }

    /// [`Swizzle::apply`] of this value.
    #[must_use]
    pub fn swizzled(&self, swizzle: Swizzle) -> Self {
        self.combine(self, |sum, _| Ok(sum.swizzled(swizzle)))
    }

    /// `self < bound`.
    pub fn less_than(&self, bound: impl Into<Self>) -> Predicate {
        Predicate::compare(Operator::Less, self, &bound.into())
    }

    /// `bound <= self`.
    pub fn at_least(&self, bound: impl Into<Self>) -> Predicate {
        Predicate::compare(Operator::AtMost, &bound.into(), self)
    }

    /// The value for these values of the variables, by the operations that would be emitted.
    ///
    /// # Errors
    /// If the expression holds an error, or a variable is missing or outside its range.
    pub fn evaluate(&self, values: &[(&str, i64)]) -> Result<i64, EmitError> {
        Output::Value(self.clone()).evaluate(values)
    }

    /// One expression, without parentheses around it. It takes each variable to have its own
    /// [`int_type`](Self::int_type), and widens where it must. What occurs twice is written twice:
    /// [`Code`](crate::emit::Code) names it instead.
    ///
    /// # Errors
    /// If the expression holds an error, a name is reserved, or no allowed type holds a value.
    pub fn to_source(&self, target: impl Into<Target>) -> Result<String, EmitError> {
        Ok(Listing::inline(Output::Value(self.clone()), target.into())?.text)
    }

    /// The type of [`to_source`](Self::to_source)'s expression.
    ///
    /// # Errors
    /// As for `to_source`.
    pub fn int_type(&self, target: impl Into<Target>) -> Result<IntType, EmitError> {
        let written = Listing::inline(Output::Value(self.clone()), target.into())?;
        Ok(written.int_type.unwrap_or(IntType::I32))
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Expr").field(&self.to_source(Language::Python)).finish()
    }
}

impl From<&Self> for Expr {
    fn from(expr: &Self) -> Self {
        expr.clone()
    }
}

macro_rules! from_integers {
    ($($type:ty),*) => {$(
        impl From<$type> for Expr {
            fn from(value: $type) -> Self {
                Self::new(Sum::constant(value as i128))
            }
        }
    )*};
}

from_integers!(i32, u32, i64, u64, usize);

fn check_division(dividend: &Sum, divisor: &Sum) -> Result<(), EmitError> {
    match (dividend.range().low as i64, divisor.range().low as i64) {
        (_, low @ ..1) => Err(EmitError::BadDivisor { low }),
        (low @ ..0, _) => Err(EmitError::NegativeDividend { low }),
        _ => Ok(()),
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $apply:expr;)*) => {$(
        impl<T: Into<Expr>> ops::$trait<T> for &Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                self.combine(&other.into(), $apply)
            }
        }

        impl<T: Into<Self>> ops::$trait<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                ops::$trait::$method(&self, other)
            }
        }
    )*};
}

operators! {
    Add add |a, b| Ok(a.plus(b));
    Sub sub |a, b| Ok(a.plus(&b.scaled(-1)));
    Mul mul |a, b| Ok(a.times(b));
    Div div |a, b| check_division(a, b).map(|()| a.quotient(b));
    Rem rem |a, b| check_division(a, b).map(|()| a.remainder(b));
    BitXor bitxor |a, b| Ok(a.xor(b));
}

impl ops::Neg for &Expr {
    type Output = Expr;

    fn neg(self) -> Expr {
        self * -1
    }
}

impl ops::Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}
