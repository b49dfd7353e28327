//! Conversions in a few operations and no branch, for scalars and for loops that are to be vectorised.
//!
//! Each gives the bits of the exact conversion. A value travels as an `f32` or `f64` that holds it
//! exactly, or else that is rounded to odd, which leaves the final rounding unchanged.

mod floats;
pub(super) mod whole;

use super::bits::{from_code, to_code};
use super::{DType, Numeric, RoundingMode};

/// Whether the pair has a formula for rounding to nearest even.
pub(super) const fn serves<T: Numeric, U: Numeric>() -> bool {
    // E8M0 tells a tiny `f64` from zero, which an `f32` on the way would not.
    let underflows = T::DTYPE.is(DType::Float64) && U::DTYPE.is(DType::Float8E8M0FNU);
    T::WIDTH <= 64 && U::WIDTH <= 64 && !underflows
}

/// Whether it has one for the other modes too.
pub(super) const fn serves_every_mode<T: Numeric, U: Numeric>() -> bool {
    let is_exact = fits_f32::<T>() || T::WIDTH == 32 && U::DTYPE.is(DType::Float64);
    serves::<T, U>() && (U::IS_INTEGER || is_exact)
}

/// Whether every value of the type is an `f32`.
const fn fits_f32<T: Numeric>() -> bool {
    T::WIDTH <= if T::IS_FLOAT { 32 } else { 16 }
}

/// A conversion that is served and cannot fail.
#[inline(always)]
pub(super) const fn convert<T: Numeric, U: Numeric>(
    value: T,
    mode: RoundingMode,
    saturating: bool,
) -> U {
    if const { U::DTYPE.is(DType::Boolean) } {
        let is_set = if const { T::IS_FLOAT } { to_f64(value) != 0.0 } else { to_code(value) != 0 };
        from_code(is_set as u128)
    } else if const { U::IS_INTEGER } {
        integer(value, saturating)
    } else if const { U::DTYPE.is(DType::Float64) } {
        let wide = to_f64(value);
        let bits = if const { T::IS_FLOAT } && saturating { floats::finite(wide) } else { wide };
        from_code(bits.to_bits() as u128)
    } else if const { U::DTYPE.is(DType::Float32) } && (T::IS_INTEGER || !saturating) {
        from_code(to_f32(value).to_bits() as u128)
    } else if const { fits_f32::<T>() || U::DTYPE.is(DType::Float32) } {
        floats::narrow(to_f32(value), mode, saturating)
    } else {
        floats::narrow(to_odd_f32(value), mode, saturating)
    }
}

/// The nearest `f32`.
#[inline(always)]
pub(super) const fn to_f32<T: Numeric>(value: T) -> f32 {
    if const { T::DTYPE.is(DType::Float64) } {
        floats::shorten(f64::from_bits(to_code(value) as u64))
    } else if const { T::IS_FLOAT } {
        floats::widen(value)
    } else if const { T::DTYPE.is_signed() } {
        signed(value) as f32
    } else {
        to_code(value) as u64 as f32
    }
}

/// The nearest `f64`.
#[inline(always)]
pub(super) const fn to_f64<T: Numeric>(value: T) -> f64 {
    if const { T::DTYPE.is(DType::Float64) } {
        f64::from_bits(to_code(value) as u64)
    } else if const { T::IS_FLOAT } {
        floats::lengthen(floats::widen(value))
    } else if const { T::DTYPE.is_signed() } {
        signed(value) as f64
    } else {
        to_code(value) as u64 as f64
    }
}

/// For a type that does not fit `f32`, one with the same nearest neighbour in every narrower format.
#[inline]
const fn to_odd_f32<T: Numeric>(value: T) -> f32 {
    let (code, is_signed) = (to_code(value) as u64, const { T::DTYPE.is_signed() });
    if const { T::WIDTH == 32 } {
        let magnitude = if is_signed { (code as i32).unsigned_abs() } else { code as u32 };
        let code = if magnitude >> 24 == 0 { code as u32 } else { to_odd(code, 8) as u32 };
        return if is_signed { code as i32 as f32 } else { code as f32 };
    }
    let wide = if const { T::IS_INTEGER } {
        let magnitude = if is_signed { (code as i64).unsigned_abs() } else { code };
        let code = if magnitude >> 53 == 0 { code } else { to_odd(code, 11) };
        if is_signed { code as i64 as f64 } else { code as f64 }
    } else {
        to_f64(value)
    };
    // Twelve mantissa bits are two more than any of those formats has, and few enough for a
    // subnormal `f32` to hold them wherever they decide the result.
    floats::shorten(f64::from_bits(to_odd(wide.to_bits(), 52 - 12)))
}

/// Clears the low `count` bits, and sets the next if any of them was set.
#[inline]
const fn to_odd(bits: u64, count: u32) -> u64 {
    let low = (1 << count) - 1;
    (bits | ((bits & low) + low)) & !low
}

/// The value of a signed integer.
#[inline]
const fn signed<T: Numeric>(value: T) -> i64 {
    let spare = const { 64_u32.saturating_sub(T::WIDTH) };
    (to_code(value) as i64) << spare >> spare
}

/// One integer as another.
#[inline]
const fn integer<T: Numeric, U: Numeric>(value: T, saturating: bool) -> U {
    let (least, greatest) = const { U::DTYPE.integer_limits() };
    if const { T::DTYPE.is_signed() } {
        let least = (least as i64).wrapping_neg();
        let greatest = if greatest >> 63 == 0 { greatest as i64 } else { i64::MAX };
        let value = signed(value);
        let held = if value < least { least } else { value };
        let held = if held > greatest { greatest } else { held };
        from_code(if saturating { held } else { value } as u128)
    } else {
        let (value, greatest) = (to_code(value) as u64, greatest as u64);
        let held = if value > greatest { greatest } else { value };
        from_code(if saturating { held } else { value } as u128)
    }
}
