//! The families of number types.

use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::num::FpCategory;
use core::ops::{
    Add, AddAssign, BitAnd, BitOr, BitXor, Div, DivAssign, Mul, MulAssign, Neg, Not, Rem,
    RemAssign, Shl, Shr, Sub, SubAssign,
};
use core::str::FromStr;

use super::bits::{from_code, to_code};
use super::convert::{convert, integer, nearest, sign_and_magnitude, try_convert, widen};
use super::exact::round_to_whole;
use super::{Conversion, DType, FloatFormat, NumericError, RoundingMode};

pub(super) mod sealed {
    pub trait Sealed {
        /// `Bits<N>`: the width as a type, so that `cargo check` can compare two of them.
        type Width;
    }

    #[derive(Debug)]
    pub struct Bits<const N: u32>;

    pub trait Same<T> {}
    impl<T> Same<T> for T {}

    /// Seals the traits of shapes and address spaces.
    pub trait Private {}

    /// An index or a distance, in the integer types that programs have at hand.
    pub trait Offset: Copy {
        fn exact(self) -> i128;

        /// Anything beyond `i64` is out of range anyway.
        #[inline]
        fn get(self) -> i64 {
            self.exact().min(i64::MAX.into()) as i64
        }
    }

    macro_rules! offsets {
        ($($type:ty)*) => {$(
            impl Offset for $type {
                #[inline]
                fn exact(self) -> i128 {
                    self as i128
                }
            }
        )*};
    }

    offsets!(i32 i64 isize u32 u64 usize);
}

/// What memory and registers hold: a [`Numeric`], or the pair [`Float4E2M1FNx2`](super::Float4E2M1FNx2).
pub trait Element:
    sealed::Sealed + Copy + Debug + Display + Default + PartialEq + Send + Sync + 'static
{
    /// This type as a value.
    const DTYPE: DType;

    /// The bits, in the low end of the result.
    #[inline]
    fn to_code(self) -> u128 {
        to_code(self)
    }

    /// The element with these bits. Bits beyond the type's width are ignored.
    #[inline]
    fn from_code(code: u128) -> Self {
        from_code(code)
    }
}

/// Holds between element types of one width, which can be [bitcast](Numeric::bitcast).
#[diagnostic::on_unimplemented(
    message = "cannot reread the bits of `{Self}` as `{U}`: their widths differ",
    label = "this needs two types of one width",
    note = "`to` converts the value instead"
)]
pub trait SameWidth<U>: Element {}

#[diagnostic::do_not_recommend]
impl<T: Element, U: Element> SameWidth<U> for T where T::Width: sealed::Same<U::Width> {}

/// A scalar number: an [`Integer`] or a [`Float`].
///
/// Trait methods cannot be `const`. This crate's own types repeat the conversions as inherent
/// `const fn`s, and [`convert`](super::convert) serves Rust's.
pub trait Numeric:
    Element
    + PartialOrd
    + FromStr<Err: core::error::Error>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
    + RemAssign
{
    /// The size in bits.
    const WIDTH: u32 = Self::DTYPE.width();
    /// The size in whole bytes, rounded up.
    const BYTES: usize = Self::DTYPE.bytes();
    /// Whether this is an [`Integer`].
    const IS_INTEGER: bool = Self::DTYPE.is_integer();
    /// Whether this is a [`Float`].
    const IS_FLOAT: bool = Self::DTYPE.is_float();
    /// The value with no bit set: zero, except that E8M0 has none and gives 2^-127.
    const ZERO: Self = from_code(0);
    /// One.
    const ONE: Self = convert(1_u8, Conversion::PLAIN);
    /// The least finite value.
    const MIN: Self = if Self::DTYPE.is_signed() {
        convert(f64::MIN, Conversion::SATURATING)
    } else {
        Self::ZERO
    };
    /// The greatest finite value.
    const MAX: Self = convert(f64::MAX, Conversion::SATURATING);

    /// The same value in another type, under the rules of [`Conversion::PLAIN`].
    ///
    /// # Panics
    /// Where [`try_to`](Self::try_to) fails.
    ///
    /// ```
    /// use layout_dsl::numeric::{BFloat16, Numeric};
    ///
    /// assert_eq!(257_i32.to::<BFloat16>().to_f32(), 256.0);
    /// assert_eq!(200_i32.to::<i8>(), -56);
    /// assert_eq!((-2.9_f32).to::<i8>(), -2);
    /// ```
    #[inline]
    #[track_caller]
    fn to<U: Numeric>(self) -> U {
        convert(self, Conversion::PLAIN)
    }

    /// The same value in another type, rounded and saturated as `how` says.
    ///
    /// # Panics
    /// Where [`try_to_with`](Self::try_to_with) fails.
    #[inline]
    #[track_caller]
    fn to_with<U: Numeric>(self, how: Conversion) -> U {
        convert(self, how)
    }

    /// The checked form of [`to`](Self::to).
    ///
    /// # Errors
    /// If a float is NaN, infinite or out of range for an integer other than `Boolean`.
    #[inline]
    fn try_to<U: Numeric>(self) -> Result<U, NumericError> {
        try_convert(self, Conversion::PLAIN)
    }

    /// The checked form of [`to_with`](Self::to_with).
    ///
    /// # Errors
    /// As [`try_to`](Self::try_to), but a saturating conversion fails only for NaN.
    #[inline]
    fn try_to_with<U: Numeric>(self, how: Conversion) -> Result<U, NumericError> {
        try_convert(self, how)
    }

    /// The same bits as another type. Unequal widths do not compile.
    ///
    /// ```
    /// use layout_dsl::numeric::{Float16, Numeric};
    ///
    /// assert_eq!(0x3c00_u16.bitcast::<Float16>(), Float16::ONE);
    /// ```
    #[inline]
    fn bitcast<U: Element>(self) -> U
    where
        Self: SameWidth<U>,
    {
        from_code(to_code(self))
    }

    /// The DSL's `//`: the floor of the quotient. Integers wrap; floats round the quotient first.
    ///
    /// # Panics
    /// If an integer divisor is zero.
    ///
    /// ```
    /// use layout_dsl::numeric::Numeric;
    ///
    /// assert_eq!(((-7).floor_div(2), (-7).floor_rem(2)), (-4, 1));
    /// assert_eq!((7.5.floor_div(-2.0), 7.5.floor_rem(-2.0)), (-4.0, -0.5));
    /// ```
    #[track_caller]
    #[must_use]
    fn floor_div(self, divisor: Self) -> Self {
        if Self::IS_FLOAT {
            return nearest(round_to_whole((self / divisor).to(), RoundingMode::Down));
        }
        let ((a_negative, a), (b_negative, b)) =
            (sign_and_magnitude(self), sign_and_magnitude(divisor));
        let negative = a_negative != b_negative;
        integer(negative, if negative { a.div_ceil(b) } else { a / b }, false)
    }

    /// The remainder with the divisor's sign, as Python's `%`. Rust's `%` has the dividend's.
    ///
    /// # Panics
    /// If an integer divisor is zero.
    #[track_caller]
    #[must_use]
    fn floor_rem(self, divisor: Self) -> Self {
        if Self::IS_FLOAT {
            let (a, b) = (self.to::<f64>(), divisor.to::<f64>());
            let rest = a % b;
            let crosses = rest != 0.0 && (rest < 0.0) != (b < 0.0);
            return nearest(if crosses { rest + b } else { rest.copysign(b) });
        }
        let ((a_negative, a), (b_negative, b)) =
            (sign_and_magnitude(self), sign_and_magnitude(divisor));
        let rest = a % b;
        let crosses = rest != 0 && a_negative != b_negative;
        integer(b_negative, if crosses { b - rest } else { rest }, false)
    }
}

/// A whole number: `Boolean`, `Int4`, `Uint4`, or one of Rust's from `i8` to `u128`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an integer",
    note = "`to` converts a number"
)]
pub trait Integer:
    Numeric
    + Ord
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Whether the type has negative values.
    const SIGNED: bool = Self::DTYPE.is_signed();

    /// The DSL's `/` on integers: both are converted to `f32` and divided. Rust's `/` truncates.
    #[inline]
    fn true_div(self, divisor: Self) -> f32 {
        self.to::<f32>() / divisor.to::<f32>()
    }
}

/// A floating-point number, from `Float4E2M1FN` to `f64`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a float",
    note = "`to` converts a number"
)]
pub trait Float: Numeric + Neg<Output = Self> {
    /// The widths of the fields, the bias and the limits.
    const FORMAT: FloatFormat = Self::DTYPE.format().expect("every float has a format");
    /// Positive infinity, if the format has it.
    const INFINITY: Option<Self> =
        if Self::FORMAT.has_infinity() { Some(nearest(f64::INFINITY)) } else { None };
    /// A quiet NaN, if the format has one.
    const NAN: Option<Self> = if Self::FORMAT.has_nan() { Some(nearest(f64::NAN)) } else { None };

    /// Whether this is zero, subnormal, normal, infinite or NaN in its own format.
    #[inline]
    fn classify(self) -> FpCategory {
        let value = widen(self);
        match value.classify() {
            FpCategory::Normal if value.abs() < const { Self::FORMAT.min_normal() } => {
                FpCategory::Subnormal
            }
            category => category,
        }
    }
}
