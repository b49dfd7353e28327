//! Conversion from any number type to any other, with one rounding.

use layout_core::unwrap;

use super::bits::{from_code, to_code};
use super::exact::{Class, Exact};
use super::{Conversion, DType, Float, Numeric, NumericError, RoundingMode};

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
    unwrap!(try_convert(value, how))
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
    let code = to_code(value);
    if const { T::DTYPE.is(U::DTYPE) } && !how.saturating {
        return Ok(from_code(code));
    }
    // CUTLASS converts the magnitude to this scale.
    let drops_sign = matches!(U::DTYPE, DType::Float8E4M3FNU);
    let converted = match const { &(T::DTYPE.format(), U::DTYPE.format()) } {
        (Some(from), Some(to)) => {
            let value = from.decode(code as u64);
            let value = if drops_sign { value.abs() } else { value };
            let mode = float_rounding::<U>(how);
            let by_processor = const { U::DTYPE.is(DType::Float32) }
                && matches!(mode, RoundingMode::NearestEven)
                && !how.saturating
                && !value.is_nan();
            if by_processor {
                (value as f32).to_bits() as u128
            } else {
                to.encode(Exact::from_f64(value), mode, how.saturating) as u128
            }
        }
        (None, Some(to)) => {
            let (negative, magnitude) = sign_and_magnitude(value);
            let exact = Exact::scaled(negative && !drops_sign, magnitude, 0);
            to.encode(exact, float_rounding::<U>(how), how.saturating) as u128
        }
        (Some(from), None) => return float_to_integer(from.decode(code as u64), how),
        (None, None) => {
            let (negative, magnitude) = sign_and_magnitude(value);
            return Ok(integer(negative, magnitude, how.saturating));
        }
    };
    Ok(from_code(converted))
}

#[inline]
const fn float_rounding<U: Numeric>(how: Conversion) -> RoundingMode {
    match (how.rounding, U::DTYPE) {
        (Some(mode), _) => mode,
        (None, DType::Float8E8M0FNU) => RoundingMode::Up,
        (None, _) => RoundingMode::NearestEven,
    }
}

#[inline]
const fn float_to_integer<U: Numeric>(value: f64, how: Conversion) -> Result<U, NumericError> {
    if matches!(U::DTYPE, DType::Boolean) {
        return Ok(from_code((value != 0.0) as u128));
    }
    let exact = Exact::from_f64(value);
    if matches!(exact.class, Class::Nan) {
        return Err(NumericError::NotANumber { to: U::DTYPE });
    }
    let mode = if let Some(mode) = how.rounding { mode } else { RoundingMode::Zero };
    let limit = limit::<U>(exact.negative);
    match exact.integer_magnitude(mode) {
        Some(magnitude) if magnitude <= limit => Ok(integer(exact.negative, magnitude, false)),
        _ if how.saturating => Ok(integer(exact.negative, limit, false)),
        _ => Err(NumericError::OutOfRange { value, to: U::DTYPE }),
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
