//! The seven operations that are correctly rounded in every mode.

use super::operand::lanewise;
use super::options::{ForArithmetic, ForDiv, ForSqrt, Settings};
use super::{Operand, RoundingMode, With, rounded, with};
use crate::numeric::convert::{nearest, widen};
use crate::numeric::exact::Exact;
use crate::numeric::{DType, Float, Numeric};

/// Runs an operation on each lane: `quick` if it rounds to nearest even, else `exact`.
#[inline]
fn operate<X: Operand<Lane: Float>, const N: usize>(
    settings: Settings,
    operands: [X; N],
    quick: impl Fn([X::Lane; N]) -> X::Lane,
    exact: impl Fn([f64; N], RoundingMode) -> Exact,
) -> X {
    lanewise(operands, |lanes| {
        settings.flushing(lanes, |lanes| match settings.rounding() {
            RoundingMode::NearestEven => quick(lanes),
            mode => rounded::round(exact(lanes.map(widen), mode), mode),
        })
    })
}

/// Rounding through `f64` is safe for the other operations, but not for this one.
#[inline]
fn fused<T: Float>(operands: [T; 3]) -> T {
    let ([a, b, c], mode) = (operands.map(widen), RoundingMode::NearestEven);
    match T::DTYPE {
        DType::Float32 => libm::fmaf(a as f32, b as f32, c as f32).to(),
        _ => rounded::round(rounded::fma(a, b, c, mode), mode),
    }
}

functions! {
    /// `x + y`. An exact zero from opposite signs is +0, or -0 when rounding down.
    example "assert_eq!(math::with(RoundingMode::Zero).add(f32::MAX, f32::MAX), f32::MAX);"
    fn add(x: X, y: X) -> X where Float, ForArithmetic,
    |s| operate(s, [x, y], |[x, y]| x + y, |[x, y], mode| rounded::fma(x, 1.0, y, mode));

    /// `x - y`.
    example "assert_eq!(math::with(RoundingMode::Down).sub(1.0, 1e-300), 1_f64.next_down());"
    fn sub(x: X, y: X) -> X where Float, ForArithmetic,
    |s| operate(s, [x, y], |[x, y]| x - y, |[x, y], mode| rounded::fma(x, 1.0, -y, mode));

    /// `x * y`.
    example "assert!(math::with(Ftz).mul(1e-40, f32::INFINITY).is_nan());"
    fn mul(x: X, y: X) -> X where Float, ForArithmetic,
    |s| operate(s, [x, y], |[x, y]| x * y, |[x, y], _| rounded::mul(x, y));

    /// `a * b + c`, with one rounding.
    example "assert_eq!(math::fma(0.1, 10.0, -1.0), f64::EPSILON / 4.0);"
    fn fma(a: X, b: X, c: X) -> X where Float, ForArithmetic,
    |s| operate(s, [a, b, c], fused, |[a, b, c], mode| rounded::fma(a, b, c, mode));

    /// `x / y`.
    example "assert_eq!(math::with(RoundingMode::Up).div(1.0_f32, 3.0), 0.33333334);"
    fn div(x: X, y: X) -> X where Float, ForDiv,
    |s| operate(s, [x, y], |[x, y]| x / y, |[x, y], _| rounded::div(x, y));

    /// The square root. That of -0 is -0, and that of any other negative number NaN.
    example "assert_eq!(math::sqrt(6.25), 2.5);"
    fn sqrt(x: X) -> X where Float, ForSqrt,
    |s| operate(s, [x], |[x]| nearest(libm::sqrt(widen(x))), |[x], _| rounded::sqrt(x));

    /// `1 / x`.
    example "assert_eq!(math::rcp(-0.0), f64::NEG_INFINITY);"
    fn rcp(x: X) -> X where Float, ForSqrt,
    |s| operate(s, [x], |[x]| X::Lane::ONE / x, |[x], _| rounded::div(1.0, x));
}
