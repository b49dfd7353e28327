//! Conversion through the bits of an `f32` without branches, so that the compiler vectorises it.
//!
//! Bits are held as `i32`, because vector units compare signed numbers.

use crate::numeric::exact::Exact;
use crate::numeric::{DType, FloatFormat, Numeric, RoundingMode};

const MAGNITUDE: i32 = i32::MAX;
const INFINITY: i32 = 0x7f80_0000;
const QUIET: i32 = 0x0040_0000;

pub(super) const fn serves(dtype: DType) -> bool {
    dtype.is(DType::Float32) || dtype.format().is_some() && dtype.is_signed() && dtype.width() <= 16
}

/// What the formulas below need to know of a format, all of it constant.
struct Facts {
    format: FloatFormat,
    /// How many more mantissa bits an `f32` has.
    shift: u32,
    /// How far the sign moves.
    sign_shift: u32,
    largest: i32,
    /// The `f32` bits of the smallest normal value.
    least_normal: i32,
    /// What the exponent field gains in an `f32`, in its place there.
    rebias: i32,
    least_subnormal: f32,
}

impl Facts {
    /// Those of `f32` stand in for types that are not served, whose code is never run.
    const fn of(dtype: DType) -> Self {
        let dtype = if serves(dtype) { dtype } else { DType::Float32 };
        let format = dtype.format().unwrap();
        let largest = format.encode(Exact::from_f64(f64::INFINITY), RoundingMode::Zero, true);
        Self {
            format,
            shift: 23 - format.mantissa_bits(),
            sign_shift: 32 - dtype.width(),
            largest: largest as i32,
            least_normal: (128 - format.bias()) << 23,
            rebias: (127 - format.bias()) << 23,
            least_subnormal: format.min_subnormal().unwrap() as f32,
        }
    }
}

/// Rounds to nearest even. Inlined into each caller, to take on its instruction set.
#[inline(always)]
pub(super) fn convert<T: Numeric, U: Numeric>(source: &[T], destination: &mut [U], saturate: bool) {
    let (from, to) = const { &(Facts::of(T::DTYPE), Facts::of(U::DTYPE)) };
    let top = if saturate || !to.format.has_nan() { to.largest } else { to.largest + 1 };
    let limit = (top << to.shift) + to.rebias;
    for (converted, value) in destination.iter_mut().zip(source) {
        let bits = widen(from, value.to_code() as i32);
        let code = match to.shift {
            0 if !saturate => bits,
            _ => narrow(to, bits, limit),
        };
        *converted = U::from_code(code as u32 as u128);
    }
}

/// The `f32` with the value of a code.
#[inline(always)]
fn widen(from: &Facts, code: i32) -> i32 {
    if from.shift == 0 {
        return code;
    }
    let aligned = code << from.sign_shift;
    if from.rebias == 0 {
        return if aligned & MAGNITUDE > INFINITY { aligned | QUIET } else { aligned };
    }
    let magnitude = code & (MAGNITUDE >> from.sign_shift);
    let moved = magnitude << from.shift;
    let subnormal = (magnitude as f32 * from.least_subnormal).to_bits() as i32;
    let finite = if moved < 1 << 23 { subnormal } else { moved + from.rebias };
    let sign = aligned & !MAGNITUDE;
    if from.format.has_infinity() {
        let quiet = if magnitude > from.largest + 1 { QUIET } else { 0 };
        sign | quiet | if magnitude > from.largest { moved | INFINITY } else { finite }
    } else if from.format.has_negative_zero() {
        sign | if magnitude > from.largest { INFINITY | QUIET } else { finite }
    } else if aligned == i32::MIN {
        INFINITY | QUIET
    } else {
        sign | finite
    }
}

/// The code nearest to an `f32`, whose magnitude is first held to `limit`.
#[inline(always)]
fn narrow(to: &Facts, bits: i32, limit: i32) -> i32 {
    let sign = ((bits & !MAGNITUDE) as u32 >> to.sign_shift) as i32;
    let magnitude = bits & MAGNITUDE;
    let is_nan = magnitude > INFINITY;
    let held = magnitude.min(limit);
    let rounded = if to.shift == 0 {
        held
    } else if to.rebias == 0 {
        (held + ((1 << (to.shift - 1)) - 1) + ((held >> to.shift) & 1)) >> to.shift
    } else {
        // Adding a number whose last place is the target's last place makes the processor round.
        let exponent = (held & INFINITY).max(to.least_normal);
        let addend = exponent + ((to.shift as i32) << 23);
        let sum = f32::from_bits(held as u32) + f32::from_bits(addend as u32);
        (sum.to_bits() as i32 - addend) + ((exponent - to.least_normal) >> to.shift)
    };
    if to.format.has_infinity() {
        let nan = ((magnitude | QUIET) >> to.shift) & (MAGNITUDE >> to.sign_shift);
        sign | if is_nan { nan } else { rounded }
    } else if !to.format.has_nan() {
        if is_nan { rounded } else { sign | rounded }
    } else {
        let code = if is_nan { to.largest + 1 } else { rounded };
        if code == 0 && !to.format.has_negative_zero() { 0 } else { sign | code }
    }
}
