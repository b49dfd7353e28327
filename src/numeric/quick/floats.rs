//! Between `f32` and the other floats.
//!
//! Bits are held as `i32`, because vector units compare signed numbers. Scalar code jumps over a
//! cold path, and a vectorised loop still computes both sides.

use layout_core::cold_path;

use crate::numeric::bits::{from_code, to_code};
use crate::numeric::{DType, FloatFormat, Numeric, RoundingMode};

const MAGNITUDE: i32 = i32::MAX;
const INFINITY: i32 = 0x7f80_0000;
const QUIET: i32 = 0x0040_0000;
const LEAST_NORMAL: i32 = 1 << 23;

/// What the formulas below need to know of a format, all of it constant.
struct Facts {
    /// How many more mantissa bits an `f32` has.
    shift: u32,
    /// How far the sign moves, or would if there were one.
    sign_shift: u32,
    /// The sign's place in an `f32`, or 0 if the format has no sign.
    sign: i32,
    padding: u32,
    largest: i32,
    /// The `f32` bits of the smallest normal value.
    least_normal: i32,
    /// What the exponent field gains in an `f32`, in its place there.
    rebias: i32,
    least_subnormal: f32,
    has_infinity: bool,
    has_nan: bool,
    nan_is_negative_zero: bool,
}

impl Facts {
    /// Those of `f32` stand in for other types than the narrow floats, whose code is never run.
    const fn of(dtype: DType) -> Self {
        let format: FloatFormat = match dtype.format() {
            Some(format) if dtype.width() <= 32 => format,
            _ => DType::Float32.format().unwrap(),
        };
        Self {
            shift: 23 - format.mantissa_bits(),
            sign_shift: 31 - format.exponent_bits() - format.mantissa_bits(),
            sign: (format.sign_bits() << 31) as i32,
            padding: format.padding,
            largest: format.largest as i32,
            least_normal: (128 - format.bias()) << 23,
            rebias: (127 - format.bias()) << 23,
            least_subnormal: if let Some(least) = format.min_subnormal() {
                least as f32
            } else {
                0.0
            },
            has_infinity: format.has_infinity(),
            has_nan: format.has_nan(),
            nan_is_negative_zero: format.sign_bits() == 1 && !format.has_negative_zero(),
        }
    }
}

/// The value of a float of up to 32 bits.
#[inline]
pub(super) const fn widen<T: Numeric>(value: T) -> f32 {
    let from = const { &Facts::of(T::DTYPE) };
    let code = (to_code(value) as u32 >> from.padding) as i32;
    let aligned = code << from.sign_shift;
    let magnitude = code & (MAGNITUDE >> from.sign_shift);
    let moved = magnitude << from.shift;
    let bits = if const { T::DTYPE.is(DType::Float32) } {
        code
    } else if const { T::DTYPE.is(DType::Float8E8M0FNU) } {
        // The least power is a subnormal `f32`, whose one bit is the one that marks a quiet NaN.
        if (code == 0) | (code > from.largest) { moved | QUIET } else { moved }
    } else if from.rebias == 0 {
        if aligned & MAGNITUDE > INFINITY { aligned | QUIET } else { aligned }
    } else {
        let subnormal = (magnitude as f32 * from.least_subnormal).to_bits() as i32;
        let finite = if moved < LEAST_NORMAL { subnormal } else { moved + from.rebias };
        let sign = aligned & from.sign;
        if from.has_infinity && magnitude > from.largest {
            cold_path();
            sign | moved | INFINITY | if magnitude > from.largest + 1 { QUIET } else { 0 }
        } else if from.nan_is_negative_zero {
            if aligned == i32::MIN { INFINITY | QUIET } else { sign | finite }
        } else {
            sign | if magnitude > from.largest { INFINITY | QUIET } else { finite }
        }
    };
    f32::from_bits(bits as u32)
}

/// An `f32` as a float of up to 32 bits.
#[inline(always)]
pub(super) const fn narrow<U: Numeric>(value: f32, mode: RoundingMode, saturating: bool) -> U {
    let bits = value.to_bits() as i32;
    if const { U::DTYPE.is(DType::Float8E8M0FNU) } {
        return from_code(power_of_two(bits, mode, saturating) as u128);
    }
    let to = const { &Facts::of(U::DTYPE) };
    if const { U::DTYPE.is(DType::BFloat16) }
        && matches!(mode, RoundingMode::NearestEven)
        && !saturating
    {
        // The upper half of an `f32`: the sign stays in place, and a carry makes infinity.
        let upper = if value.is_nan() { (bits | QUIET) >> 16 } else { round_to_even::<U>(bits) };
        return from_code(upper as u128);
    }
    let (sign, magnitude) = (bits & to.sign, bits & MAGNITUDE);
    let (negative, is_nan) = (sign < 0, magnitude > INFINITY);
    if to.has_infinity && is_nan {
        cold_path();
        let nan = ((magnitude | QUIET) >> to.shift) & (MAGNITUDE >> to.sign_shift);
        return from_code(((sign as u32 >> to.sign_shift | nan as u32) << to.padding) as u128);
    }
    let stays_finite = saturating | !to.has_nan | mode.truncates(negative) & (magnitude < INFINITY);
    // The code after the largest is what overflow gives. Held to either, a value cannot round beyond it.
    let limit = ((to.largest + !stays_finite as i32) << to.shift) + to.rebias;
    let held = if magnitude < limit { magnitude } else { limit };
    let rounded = match mode {
        _ if const { U::DTYPE.is(DType::Float32) } => held,
        RoundingMode::NearestEven => round_to_even::<U>(held),
        _ => round::<U>(held, mode, negative),
    };
    let sign = (sign as u32 >> to.sign_shift) as i32;
    let code = if to.has_infinity {
        sign | rounded
    } else if !to.has_nan {
        if is_nan { rounded } else { sign | rounded }
    } else {
        let code = if is_nan { to.largest + 1 } else { rounded };
        if to.nan_is_negative_zero & (code == 0) { 0 } else { sign | code }
    };
    from_code(((code as u32) << to.padding) as u128)
}

/// The code nearest to a magnitude.
#[inline]
const fn round_to_even<U: Numeric>(magnitude: i32) -> i32 {
    let to = const { &Facts::of(U::DTYPE) };
    if to.rebias == 0 {
        let below_half = ((1 << to.shift) - 1) >> 1;
        return (magnitude + below_half + ((magnitude >> to.shift) & 1)) >> to.shift;
    }
    // Adding a number whose last place is the target's last place makes the processor round.
    let exponent = magnitude & INFINITY;
    let exponent = if exponent > to.least_normal { exponent } else { to.least_normal };
    let addend = exponent + ((to.shift as i32) << 23);
    let sum = f32::from_bits(magnitude as u32) + f32::from_bits(addend as u32);
    (sum.to_bits() as i32 - addend) + ((exponent - to.least_normal) >> to.shift)
}

/// The code of a magnitude in any other mode.
#[inline]
const fn round<U: Numeric>(magnitude: i32, mode: RoundingMode, negative: bool) -> i32 {
    let to = const { &Facts::of(U::DTYPE) };
    let exponent = magnitude & INFINITY;
    let exponent = if exponent > LEAST_NORMAL { exponent } else { LEAST_NORMAL };
    let exponent = if exponent < to.least_normal { exponent } else { to.least_normal };
    // A subnormal result loses more places. After 25, nothing is left that could reach a half.
    let places = to.shift as i32 + ((to.least_normal - exponent) >> 23);
    let places = if places < 25 { places } else { 25 };
    let half = if matches!(mode, RoundingMode::NearestAway) { 1 << places >> 1 } else { 0 };
    let carry = if mode.expands(negative) { (1 << places) - 1 } else { half };
    (magnitude - (exponent - LEAST_NORMAL) + carry) >> places
}

/// The code in E8M0.
#[inline]
const fn power_of_two(bits: i32, mode: RoundingMode, saturating: bool) -> u8 {
    const NAN: i32 = 255;
    let magnitude = bits & MAGNITUDE;
    let is_nearest = matches!(mode, RoundingMode::NearestEven | RoundingMode::NearestAway);
    let half = if is_nearest { LEAST_NORMAL / 2 } else { 0 };
    let carry = if mode.expands(false) { LEAST_NORMAL - 1 } else { half };
    // The upper half of the subnormals is the binade of the least power, and the rest give that power.
    let stretched = if magnitude > QUIET { (magnitude - QUIET) << 1 } else { 0 };
    let spread = if magnitude < LEAST_NORMAL { stretched } else { magnitude };
    let code = ((spread as u32 + carry as u32) >> 23) as i32;
    let has_no_code = (magnitude > INFINITY) | is_nearest & (bits <= 0);
    (if has_no_code { NAN } else { code - (saturating & (code == NAN)) as i32 }) as u8
}

/// The nearest `f32`. Rust leaves the bits of a cast NaN open, so they are set here.
#[inline]
pub(super) const fn shorten(value: f64) -> f32 {
    if !value.is_nan() {
        return value as f32;
    }
    cold_path();
    let bits = value.to_bits();
    f32::from_bits(
        ((bits >> 32) as i32 & !MAGNITUDE | (bits >> 29) as i32 & MAGNITUDE | QUIET) as u32,
    )
}

/// The same value, with the bits of a NaN set as in [`shorten`].
#[inline]
pub(super) const fn lengthen(value: f32) -> f64 {
    if !value.is_nan() {
        return value as f64;
    }
    cold_path();
    f64::from_bits(((value.to_bits() as i32 as i64) << 29 | 0xfff << 51) as u64)
}

/// Saturates an infinity, and makes a NaN quiet.
#[inline]
pub(super) const fn finite(value: f64) -> f64 {
    let quiet = (value.is_nan() as u64) << 51;
    f64::from_bits((value.to_bits() | quiet) - (value.abs() == f64::INFINITY) as u64)
}
