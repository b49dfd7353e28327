//! Integer expressions with known ranges.

use core::ops::{self, Bound, RangeBounds, RangeInclusive};
use core::{fmt, iter};
use std::string::String;
use std::vec::Vec;

use super::operation::Operator;
use super::range::Range;
use super::sum::{Kind, Promise, Sum};
use crate::Swizzle;
use crate::emit::print::code::Output;
use crate::emit::print::listing::Listing;
use crate::emit::print::names::check_identifier;
use crate::emit::{EmitError, IntType, Language, Predicate, Target};

/// The deepest nesting of operations other than sums in an [`Expr`].
pub const MAX_EXPR_DEPTH: usize = 128;

/// The most variables and operations other than sums in an [`Expr`] written out.
pub const MAX_EXPR_SIZE: usize = 65_536;

/// An integer computed from variables, simplified as it is built, and the range of its values.
///
/// `+`, `-`, `*`, `/`, `%`, `&`, `|`, `^`, `<<` and `>>` take expressions, references to them and
/// integers. An operation that cannot be proved safe (a dividend that can be negative, a divisor
/// that can be 0, a value past 64 bits) gives an expression that holds the error, and every use of
/// it returns that. Adding to an expression by value does not copy it, so a long sum is best made
/// with `total = total + term` or with [`Iterator::sum`].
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
        Self::named(name, range_of(values).into(), Vec::new())
    }

    /// A [`variable`](Self::variable) that takes only those `values` that `multiple` divides.
    ///
    /// ```
    /// # use layout_dsl::emit::Expr;
    /// let (row, ld) = (Expr::variable("row", 0..64)?, Expr::multiple("ld", 1..=4096, 8)?);
    /// assert_eq!((row * ld + 3) & 7, Expr::from(3));
    /// # Ok::<(), layout_dsl::emit::EmitError>(())
    /// ```
    ///
    /// # Errors
    /// If the name is no identifier, `multiple` is below 1, or it divides none of the values.
    pub fn multiple(
        name: &str,
        values: impl RangeBounds<i64>,
        multiple: i64,
    ) -> Result<Self, EmitError> {
        if multiple < 1 {
            return Err(EmitError::BadDivisor { low: multiple });
        }
        Self::named(name, multiples(range_of(values), multiple), Vec::new())
    }

    /// A [`variable`](Self::variable) from 0 to just below a run-time `bound`, as a loop's is.
    ///
    /// ```
    /// # use layout_dsl::emit::Expr;
    /// let n = Expr::variable("n", 1..=4096)?;
    /// let (row, column) = (Expr::variable("row", 0..64)?, Expr::below("column", &n)?);
    /// assert_eq!((&row * &n + &column) / &n, row);
    /// # Ok::<(), layout_dsl::emit::EmitError>(())
    /// ```
    ///
    /// # Errors
    /// If the name is no identifier, or the bound holds an error or is never positive.
    pub fn below(name: &str, bound: impl Into<Self>) -> Result<Self, EmitError> {
        let bound = bound.into().0?;
        let range = Range::new(0, bound.range().high - 1);
        let below = bound.as_constant().is_none().then_some(bound);
        Self::named(name, Promise { below, ..range.into() }, Vec::new())
    }

    /// Entry `index` of the array `table`, all of whose entries lie in `values`.
    ///
    /// The entry is read whenever the expression is computed, even where a
    /// [`select`](Predicate::select) then drops it, so keep the index inside the table, as with
    /// [`min`](Self::min). Among a function's parameters, any entry stands for its table.
    /// [`evaluate`](Self::evaluate) takes an entry under a name such as `pages[2]`.
    ///
    /// ```
    /// # use layout_dsl::emit::{Expr, Language};
    /// let token = Expr::variable("token", 0..4096)?;
    /// let slot = Expr::load("pages", &token / 16, 0..1000)? * 16 + &token % 16;
    /// assert_eq!(slot.to_source(Language::C)?, "pages[token >> 4] * 16 + (token & 15)");
    /// assert_eq!(slot.evaluate(&[("token", 33), ("pages[2]", 10)])?, 161);
    /// # Ok::<(), layout_dsl::emit::EmitError>(())
    /// ```
    ///
    /// # Errors
    /// If the name is no identifier, the range is empty, or the index can be negative.
    pub fn load(
        table: &str,
        index: impl Into<Self>,
        values: impl RangeBounds<i64>,
    ) -> Result<Self, EmitError> {
        let (index, values) = (index.into().0?, range_of(values));
        check_declaration(table, values)?;
        if let low @ ..0 = index.range().low as i64 {
            return Err(EmitError::NegativeIndex { table: table.into(), low });
        }
        Self::new(Sum::atom(Kind::Load { table: table.into(), values, index }, values)).checked()
    }

    pub(crate) fn named(
        name: &str,
        promise: Promise,
        extents: Vec<Sum>,
    ) -> Result<Self, EmitError> {
        check_declaration(name, promise.range)?;
        Self::new(Sum::variable(name, promise, extents)).checked()
    }

    /// Keeps every sum within the bounds that the arithmetic on sums relies on.
    pub(crate) fn new(sum: Sum) -> Self {
        Self(match sum.overflow() {
            Some(value) => Err(EmitError::Overflow { value }),
            None if sum.depth() > MAX_EXPR_DEPTH || sum.size() > MAX_EXPR_SIZE => {
                Err(EmitError::TooLarge)
            }
            None => Ok(sum),
        })
    }

    pub(crate) fn of(sum: Result<Sum, EmitError>) -> Self {
        sum.map_or_else(|error| Self(Err(error)), Self::new)
    }

    pub(crate) fn sum(&self) -> Result<&Sum, EmitError> {
        self.0.as_ref().map_err(Clone::clone)
    }

    pub(crate) fn checked(self) -> Result<Self, EmitError> {
        self.0.map(|sum| Self(Ok(sum)))
    }

    pub(crate) fn combine(&self, other: &Self, f: impl FnOnce(&Sum, &Sum) -> Sum) -> Self {
        Self::of(self.sum().and_then(|left| Ok(f(left, other.sum()?))))
    }

    /// A range that holds every value. Where a variable occurs twice, it can hold more.
    ///
    /// # Errors
    /// If the expression holds an error.
    pub fn range(&self) -> Result<RangeInclusive<i64>, EmitError> {
        let Range { low, high } = self.sum()?.range();
        Ok(low as i64..=high as i64)
    }

    /// Whether `divisor` is proved to divide every value.
    pub fn is_multiple_of(&self, divisor: i64) -> bool {
        self.sum().is_ok_and(|sum| sum.scaled(1).multiple().checked_rem(divisor.into()) == Some(0))
    }

    /// The lesser of the two.
    #[must_use]
    pub fn min(&self, other: impl Into<Self>) -> Self {
        self.combine(&other.into(), |a, b| a.extreme(Operator::Min, b))
    }

    /// The greater of the two.
    #[must_use]
    pub fn max(&self, other: impl Into<Self>) -> Self {
        self.combine(&other.into(), |a, b| a.extreme(Operator::Max, b))
    }

    /// The quotient, rounded up.
    #[must_use]
    pub fn ceil_div(&self, divisor: impl Into<Self>) -> Self {
        let divisor = divisor.into();
        let divides =
            |all: RangeInclusive<i64>| all.start() == all.end() && self.is_multiple_of(*all.end());
        match self.range() {
            _ if divisor.range().is_ok_and(divides) => self / divisor,
            // This form stays within the type that holds the dividend.
            Ok(range) if *range.start() > 0 => (self - 1) / divisor + 1,
            _ => (self + &divisor - 1) / divisor,
        }
    }

    /// [`Swizzle::apply`] of this value.
    #[must_use]
    pub fn swizzled(&self, swizzle: Swizzle) -> Self {
        self.combine(self, |sum, _| sum.swizzled(swizzle))
    }

    /// `self < bound`.
    pub fn less_than(&self, bound: impl Into<Self>) -> Predicate {
        Predicate(self.combine(&bound.into(), |a, b| a.compared(Operator::Less, b)))
    }

    /// `bound <= self`.
    pub fn at_least(&self, bound: impl Into<Self>) -> Predicate {
        Predicate(bound.into().combine(self, |a, b| a.compared(Operator::AtMost, b)))
    }

    /// `self == other`.
    pub fn equals(&self, other: impl Into<Self>) -> Predicate {
        Predicate(self.combine(&other.into(), Sum::equals))
    }

    /// The value for these values of the variables, by the operations that would be emitted.
    ///
    /// # Errors
    /// If the expression holds an error, or a variable is missing, outside its range or not the
    /// multiple that it was said to be.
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

pub(crate) fn range_of(values: impl RangeBounds<i64>) -> Range {
    let end = |bound: Bound<&i64>, inward: i128| match bound {
        Bound::Included(&value) => i128::from(value),
        Bound::Excluded(&value) => i128::from(value) + inward,
        Bound::Unbounded => -inward * i128::from(i64::MAX),
    };
    Range::new(end(values.start_bound(), 1), end(values.end_bound(), -1))
}

/// The promise to be one of the values of `range` that the positive `multiple` divides.
pub(crate) fn multiples(range: Range, multiple: i64) -> Promise {
    let multiple = i128::from(multiple);
    let low = range.low + (-range.low).rem_euclid(multiple);
    Promise { multiple, ..Range::new(low, range.high - range.high.rem_euclid(multiple)).into() }
}

fn check_declaration(name: &str, values: Range) -> Result<(), EmitError> {
    check_identifier(name)?;
    if values.low > values.high { Err(EmitError::EmptyRange { name: name.into() }) } else { Ok(()) }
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

fn check_distance(distance: &Sum) -> Result<(), EmitError> {
    match (distance.range().low as i64, distance.range().high as i64) {
        (distance @ ..0, _) | (_, distance @ 63..) => Err(EmitError::BadShift { distance }),
        _ => Ok(()),
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $apply:expr;)*) => {$(
        impl<T: Into<Expr>> ops::$trait<T> for &Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                ops::$trait::$method(self.clone(), other)
            }
        }

        impl<T: Into<Self>> ops::$trait<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let apply: fn(Sum, Sum) -> Result<Sum, EmitError> = $apply;
                Self::of(self.0.and_then(|left| apply(left, other.into().0?)))
            }
        }
    )*};
}

operators! {
    Add add |a, b| Ok(if a.size() < b.size() { b.added(&a, 1) } else { a.added(&b, 1) });
    Sub sub |a, b| Ok(a.added(&b, -1));
    Mul mul |a, b| Ok(a.times(&b));
    Div div |a, b| check_division(&a, &b).map(|()| a.quotient(&b));
    Rem rem |a, b| check_division(&a, &b).map(|()| a.remainder(&b));
    BitAnd bitand |a, b| Ok(a.and(&b));
    BitOr bitor |a, b| Ok(a.or(&b));
    BitXor bitxor |a, b| Ok(a.xor(&b));
    Shl shl |a, b| check_distance(&b).map(|()| a.shifted_left(&b));
    Shr shr |a, b| check_distance(&b).map(|()| a.shifted_right(&b));
}

impl<T: Into<Self>> iter::Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::from(0), ops::Add::add)
    }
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
