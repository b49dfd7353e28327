//! Conversion from any number type to any other, with one rounding.

use crate::typed::or_fail;

use super::bits::{from_code, to_code};
use super::exact::{Class, Exact};
use super::{Conversion, DType, Float, Numeric, NumericError, RoundingMode, quick};

/// [`Numeric::to_with`] as a `const fn`, for any two types.
///
/// # Panics
/// Where [`try_convert`] fails. In a constant, that stops the build.
///
/// ```
/// use layout_dsl::numeric::{Conversion, Float4E2M1FN, convert};
///
/// static LEVELS: [Float4E2M1FN; 8] = {
///     let mut table = [Float4E2M1FN::from_bits(0); 8];
///     let mut i = 0;
///     while i < 8 {
///         table[i] = convert(i as u32, Conversion::SATURATING);
///         i += 1;
///     }
///     table
/// };
/// assert_eq!(LEVELS.map(f32::from), [0.0, 1.0, 2.0, 3.0, 4.0, 4.0, 6.0, 6.0]);
/// ```
#[inline]
#[track_caller]
pub const fn convert<T: Numeric, U: Numeric>(value: T, how: Conversion) -> U {
    if const { can_fail::<T, U>() } {
        or_fail!(try_convert(value, how))
    } else {
        infallibly(value, how)
    }
}

/// [`Numeric::try_to_with`] as a `const fn`, for any two types.
///
/// # Errors
/// Only from a float to an integer other than `Boolean`: for NaN, and unless the conversion is
/// saturating, for infinity and any value that rounds to a number beyond the integer's range.
#[inline]
pub const fn try_convert<T: Numeric, U: Numeric>(
    value: T,
    how: Conversion,
) -> Result<U, NumericError> {
    if const { !can_fail::<T, U>() } {
        Ok(infallibly(value, how))
    } else if const { !quick::serves::<T, U>() } {
        convert_exactly(value, how)
    } else if quick::whole::accepts::<T, U>(value, how.mode::<U>(), how.saturating) {
        Ok(quick::whole::convert(value, how.mode::<U>()))
    } else {
        Err(refusal(quick::to_f64(value), U::DTYPE))
    }
}

/// Whether some value of `T` does not convert to `U`.
pub(super) const fn can_fail<T: Numeric, U: Numeric>() -> bool {
    T::IS_FLOAT && U::IS_INTEGER && !U::DTYPE.is(DType::Boolean)
}

#[inline]
const fn refusal(value: f64, to: DType) -> NumericError {
    if value.is_nan() {
        NumericError::NotANumber { to }
    } else {
        NumericError::OutOfRange { value, to }
    }
}

/// A conversion that cannot fail. It never names an error, so no error's text is compiled for it.
#[inline(always)]
const fn infallibly<T: Numeric, U: Numeric>(value: T, how: Conversion) -> U {
    let mode = how.mode::<U>();
    if const { T::DTYPE.is(U::DTYPE) } && !how.saturating {
        from_code(to_code(value))
    } else if const { quick::serves_every_mode::<T, U>() }
        || const { quick::serves::<T, U>() } && matches!(mode, RoundingMode::NearestEven)
    {
        quick::convert(value, mode, how.saturating)
    } else {
        infallibly_and_exactly(value, how)
    }
}

/// [`try_convert`] without its quick formulas: the definition, which tests hold them to.
///
/// # Errors
/// Those of [`try_convert`].
#[doc(hidden)]
#[inline]
pub const fn convert_exactly<T: Numeric, U: Numeric>(
    value: T,
    how: Conversion,
) -> Result<U, NumericError> {
    match const { &T::DTYPE.format() } {
        Some(from) if const { can_fail::<T, U>() } => {
            float_to_integer(from.decode(to_code(value) as u64), how)
        }
        _ => Ok(infallibly_and_exactly(value, how)),
    }
}

#[inline]
const fn infallibly_and_exactly<T: Numeric, U: Numeric>(value: T, how: Conversion) -> U {
    let code = to_code(value);
    if const { T::DTYPE.is(U::DTYPE) } && !how.saturating {
        return from_code(code);
    }
    let mut exact = match const { &(T::DTYPE.format(), U::IS_FLOAT) } {
        (Some(from), _) => Exact::from_f64(from.decode(code as u64)),
        (None, to_float) => {
            let (negative, magnitude) = sign_and_magnitude(value);
            if !*to_float {
                return integer(negative, magnitude, how.saturating);
            }
            Exact::scaled(negative, magnitude, 0)
        }
    };
    // CUTLASS converts the magnitude to this scale.
    exact.negative &= !matches!(U::DTYPE, DType::Float8E4M3FNU);
    from_code(match const { &U::DTYPE.format() } {
        Some(to) => to.encode(exact, how.mode::<U>(), how.saturating) as u128,
        // From a float, only `Boolean` cannot fail.
        None => !matches!(exact.class, Class::Zero) as u128,
    })
}

#[inline]
const fn float_to_integer<U: Numeric>(value: f64, how: Conversion) -> Result<U, NumericError> {
    let exact = Exact::from_f64(value);
    let limit = limit::<U>(exact.negative);
    match exact.integer_magnitude(how.mode::<U>()) {
        Some(magnitude) if magnitude <= limit => Ok(integer(exact.negative, magnitude, false)),
        _ if how.saturating && !value.is_nan() => Ok(integer(exact.negative, limit, false)),
        _ => Err(refusal(value, U::DTYPE)),
    }
}

/// The greatest magnitude of that sign in an integer type.
#[inline]
const fn limit<T: Numeric>(negative: bool) -> u128 {
    let (least, greatest) = const { T::DTYPE.integer_limits() };
    if negative { least } else { greatest }
}

/// Takes an integer apart.
#[inline]
pub(crate) const fn sign_and_magnitude<T: Numeric>(value: T) -> (bool, u128) {
    let code = to_code(value);
    let (least, greatest) = const { T::DTYPE.integer_limits() };
    if code > greatest { (true, least - (code - least)) } else { (false, code) }
}

/// Puts an integer together, wrapping or saturating. Any nonzero `Boolean` is true.
#[inline]
pub(crate) const fn integer<T: Numeric>(negative: bool, magnitude: u128, saturating: bool) -> T {
    if matches!(T::DTYPE, DType::Boolean) {
        return from_code((magnitude != 0) as u128);
    }
    let limit = limit::<T>(negative);
    let magnitude = if saturating && magnitude > limit { limit } else { magnitude };
    from_code(if negative { magnitude.wrapping_neg() } else { magnitude })
}

/// The exact value of a float.
#[inline]
pub(crate) const fn widen<T: Float>(value: T) -> f64 {
    const { &T::FORMAT }.decode(to_code(value) as u64)
}

/// The float nearest to the result of an operation. Unlike a conversion, it never drops a sign.
#[inline]
pub(crate) const fn nearest<T: Numeric>(value: f64) -> T {
    let value = if const { !T::DTYPE.is_signed() } && value < 0.0 { f64::NAN } else { value };
    convert(value, const { Conversion::PLAIN.rounding(RoundingMode::NearestEven) })
}

/// `value` with the given sign, all other bits kept. Where the format has no such code, zero and
/// NaN stay as they are and a negative number is NaN.
#[inline]
pub(crate) const fn with_sign<T: Numeric>(value: T, negative: bool) -> T {
    let Some(format) = (const { &T::DTYPE.format() }) else { return value };
    let sign = format.sign_mask() as u128;
    let magnitude = to_code(value) & !sign;
    if sign == 0 && negative {
        nearest(-format.decode(magnitude as u64))
    } else if magnitude == 0 && !format.has_negative_zero() {
        value
    } else {
        from_code(magnitude | (sign * negative as u128))
    }
}
