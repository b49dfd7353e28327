//! Functions whose results need no rounding: order, signs, whole numbers, classes and integers.

use core::num::FpCategory;

use super::operand::lanewise;
use super::options::{ForAbs, ForClamp, ForMinMax, ForOthers, Settings};
use super::{Operand, RoundingMode, With, with};
use crate::numeric::arithmetic::{self, is_nan};
use crate::numeric::convert::{nearest, sign_and_magnitude, widen, with_sign};
use crate::numeric::exact::round_to_whole;
use crate::numeric::{Boolean, Float, Integer, Numeric};

#[inline]
fn choose<X: Operand, const N: usize>(
    settings: Settings,
    operands: [X; N],
    pick: impl Fn([X::Lane; N]) -> X::Lane,
) -> X {
    lanewise(operands, |lanes| {
        let nan = lanes.into_iter().find(|&lane| settings.propagate_nan && is_nan(lane));
        nan.unwrap_or_else(|| settings.flushing(lanes, &pick))
    })
}

#[inline]
fn whole<X: Operand<Lane: Float>>(x: X, mode: RoundingMode) -> X {
    lanewise([x], |[x]| nearest(round_to_whole(widen(x), mode)))
}

#[inline]
fn class_is<X: Operand<Lane: Float>>(x: X, test: impl Fn(FpCategory) -> bool) -> X::Of<Boolean> {
    lanewise([x], |[x]| Boolean::new(test(x.classify())))
}

#[inline]
fn magnitude<T: Numeric>(x: T) -> T {
    if T::IS_FLOAT { with_sign(x, false) } else { T::from_code(sign_and_magnitude(x).1) }
}

functions! {
    /// The lesser, for floats and integers. A NaN is ignored unless both are, and -0 is below +0.
    example "assert_eq!(math::min(f32::NAN, 1.0), 1.0);"
    fn min(x: X, y: X) -> X where Numeric, ForMinMax,
    |s| choose(s, [x, y], |[x, y]| arithmetic::min(x, y));

    /// The greater, for floats and integers. A NaN is ignored unless both are, and +0 is above -0.
    example "assert!(math::with(PropagateNan).max(f32::NAN, 1.0).is_nan());"
    fn max(x: X, y: X) -> X where Numeric, ForMinMax,
    |s| choose(s, [x, y], |[x, y]| arithmetic::max(x, y));

    /// `max(lo, min(x, hi))`. Unlike Rust's `clamp`, NaN gives `hi`, and `lo > hi` gives `lo`.
    example "assert_eq!(math::clamp(f32::NAN, 0.0, 6.0), 6.0);"
    fn clamp(x: X, lo: X, hi: X) -> X where Numeric, ForClamp,
    |s| choose(s, [x, lo, hi], |[x, lo, hi]| arithmetic::max(lo, arithmetic::min(x, hi)));

    /// The magnitude: a float without its sign bit, or [`absi`] of an integer.
    example "assert_eq!((math::abs(-2.5), math::abs(-3)), (2.5, 3));"
    fn abs(x: X) -> X where Numeric, ForAbs,
    |s| lanewise([x], |x| s.flushing(x, |[x]| magnitude(x)));

    /// [`abs`], for floats only.
    example "assert_eq!(math::absf(-2.5), 2.5);"
    fn absf(x: X) -> X where Float, ForAbs,
    |s| lanewise([x], |x| s.flushing(x, |[x]| magnitude(x)));

    /// `x` with its sign bit flipped, even if it is NaN.
    example "assert!(math::neg(0.0_f32).is_sign_negative());"
    fn neg(x: X) -> X where Float, ForOthers, |_| lanewise([x], |[x]| -x);

    /// The magnitude of `a` with the sign of `b`.
    example "assert_eq!(math::copysign(3.0, -0.0), -3.0);"
    fn copysign(a: X, b: X) -> X where Float, ForOthers,
    |_| lanewise([a, b], |[a, b]| with_sign(a, widen(b).is_sign_negative()));

    /// C's `fmod`: the exact remainder, with the sign of `x`.
    example "assert_eq!(math::rem(-7.5, 2.0), -1.5);"
    fn rem(x: X, y: X) -> X where Float, ForOthers, |_| lanewise([x, y], |[x, y]| x % y);

    /// The least whole number that is not below `x`. Here and below, a zero keeps the sign of `x`.
    example "assert_eq!(math::ceil(-1.5), -1.0);"
    fn ceil(x: X) -> X where Float, ForOthers, |_| whole(x, RoundingMode::Up);

    /// The greatest whole number that is not above `x`.
    example "assert_eq!(math::floor(-1.5), -2.0);"
    fn floor(x: X) -> X where Float, ForOthers, |_| whole(x, RoundingMode::Down);

    /// `x` without its fraction.
    example "assert_eq!(math::trunc(-1.5), -1.0);"
    fn trunc(x: X) -> X where Float, ForOthers, |_| whole(x, RoundingMode::Zero);

    /// The nearest whole number, with ties away from zero.
    example "assert_eq!(math::round(2.5), 3.0);"
    fn round(x: X) -> X where Float, ForOthers, |_| whole(x, RoundingMode::NearestAway);

    /// The nearest whole number, with ties to the even one.
    example "assert_eq!(math::roundeven(2.5), 2.0);"
    fn roundeven(x: X) -> X where Float, ForOthers, |_| whole(x, RoundingMode::NearestEven);

    /// Whether `x` is NaN.
    example "assert!(math::isnan(f32::NAN).get());"
    fn isnan(x: X) -> X::Of<Boolean> where Float, ForOthers,
    |_| class_is(x, |class| class == FpCategory::Nan);

    /// Whether `x` is infinite.
    example "assert!(math::isinf(f32::NEG_INFINITY).get());"
    fn isinf(x: X) -> X::Of<Boolean> where Float, ForOthers,
    |_| class_is(x, |class| class == FpCategory::Infinite);

    /// Whether `x` is neither infinite nor NaN.
    example "assert!(math::isfinite(f32::MAX).get());"
    fn isfinite(x: X) -> X::Of<Boolean> where Float, ForOthers,
    |_| class_is(x, |class| !matches!(class, FpCategory::Nan | FpCategory::Infinite));

    /// Whether `x` is finite, not zero and not subnormal in its own format.
    example "assert!(!math::isnormal(1e-40_f32).get());"
    fn isnormal(x: X) -> X::Of<Boolean> where Float, ForOthers,
    |_| class_is(x, |class| class == FpCategory::Normal);
}

/// The magnitude of an integer. It wraps, so that of the least value is the least value.
///
/// ```
/// assert_eq!([-3, i8::MIN].map(layout_dsl::math::absi), [3, i8::MIN]);
/// ```
#[inline]
pub fn absi<X: Operand<Lane: Integer>>(x: X) -> X {
    abs(x)
}

/// An integer to an integer power, wrapping. `ipowi(0, 0)` is 1, and a negative power is the
/// reciprocal rounded toward zero.
///
/// # Panics
/// For a negative power of 0, as for any integer division by zero.
///
/// ```
/// use layout_dsl::math::ipowi;
///
/// assert_eq!([ipowi(3_u8, 5), ipowi(3, 6)], [243, 217]);
/// assert_eq!([ipowi(2, -1), ipowi(-1, -3)], [0, -1]);
/// ```
#[inline]
pub fn ipowi<X: Operand<Lane: Integer>>(base: X, exponent: X) -> X {
    lanewise([base, exponent], |[base, exponent]| {
        let one = X::Lane::ONE;
        let (negative, count) = sign_and_magnitude(exponent);
        assert!(!negative || base != X::Lane::ZERO, "cannot raise 0 to the power {exponent}");
        let base = if negative { arithmetic::div(one, base) } else { base };
        (0..128 - count.leading_zeros()).rev().fold(one, |power, bit| {
            let square = arithmetic::mul(power, power);
            if count >> bit & 1 == 1 { arithmetic::mul(square, base) } else { square }
        })
    })
}
