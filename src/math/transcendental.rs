//! Functions that are computed in `f64` by `libm` and then rounded. Special values follow C99.

use super::operand::lanewise;
use super::options::{ForOthers, ForSin, ForTanh, Settings};
use super::{Operand, With, with};
use crate::numeric::Float;
use crate::numeric::convert::{nearest, widen};

#[inline]
fn unary<X: Operand<Lane: Float>>(settings: Settings, x: X, f: impl Fn(f64) -> f64) -> X {
    lanewise([x], |x| settings.flushing(x, |[x]| nearest(f(widen(x)))))
}

#[inline]
fn binary<X: Operand<Lane: Float>>(x: X, y: X, f: impl Fn(f64, f64) -> f64) -> X {
    lanewise([x, y], |[x, y]| nearest(f(widen(x), widen(y))))
}

functions! {
    /// The sine of an angle in radians.
    example "assert_eq!(math::sin(0.5_f32), 0.47942555);"
    fn sin(x: X) -> X where Float, ForSin, |s| unary(s, x, libm::sin);

    /// The cosine of an angle in radians.
    example "assert_eq!(math::cos(0.5_f32), 0.87758255);"
    fn cos(x: X) -> X where Float, ForSin, |s| unary(s, x, libm::cos);

    /// The tangent of an angle in radians.
    example "assert_eq!(math::tan(0.5_f32), 0.5463025);"
    fn tan(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::tan);

    /// The angle in [-π/2, π/2] with this sine; NaN beyond 1 in magnitude.
    example "assert_eq!(math::asin(1.0), std::f32::consts::FRAC_PI_2);"
    fn asin(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::asin);

    /// The angle in [0, π] with this cosine; NaN beyond 1 in magnitude.
    example "assert_eq!(math::acos(-1.0), std::f32::consts::PI);"
    fn acos(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::acos);

    /// The angle in [-π/2, π/2] with this tangent.
    example "assert_eq!(math::atan(1.0), std::f32::consts::FRAC_PI_4);"
    fn atan(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::atan);

    /// The hyperbolic sine.
    example "assert_eq!(math::sinh(1.0_f32), 1.1752012);"
    fn sinh(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::sinh);

    /// The hyperbolic cosine.
    example "assert_eq!(math::cosh(1.0_f32), 1.5430807);"
    fn cosh(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::cosh);

    /// The hyperbolic tangent.
    example "assert_eq!(math::tanh(1.0_f32), 0.7615942);"
    fn tanh(x: X) -> X where Float, ForTanh, |s| unary(s, x, libm::tanh);

    /// The inverse of [`sinh`].
    example "assert_eq!(math::asinh(0.75), std::f32::consts::LN_2);"
    fn asinh(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::asinh);

    /// The inverse of [`cosh`]; NaN below 1.
    example "assert_eq!(math::acosh(1.25), std::f32::consts::LN_2);"
    fn acosh(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::acosh);

    /// The inverse of [`tanh`]; infinite at 1 in magnitude, and NaN beyond.
    example "assert_eq!(math::atanh(1.0), f32::INFINITY);"
    fn atanh(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::atanh);

    /// e to the power `x`.
    example "assert_eq!(math::exp(1.0), std::f32::consts::E);"
    fn exp(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::exp);

    /// 2 to the power `x`.
    example "assert_eq!(math::exp2(-3.0), 0.125);"
    fn exp2(x: X) -> X where Float, ForSin, |s| unary(s, x, libm::exp2);

    /// `exp(x) - 1`, accurate near 0.
    example "assert_eq!(math::expm1(1e-20), 1e-20);"
    fn expm1(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::expm1);

    /// The natural logarithm; -infinity at 0, and NaN below.
    example "assert_eq!(math::log(2.0), std::f32::consts::LN_2);"
    fn log(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::log);

    /// The logarithm to base 2.
    example "assert_eq!(math::log2(1024.0), 10.0);"
    fn log2(x: X) -> X where Float, ForSin, |s| unary(s, x, libm::log2);

    /// The logarithm to base 10.
    example "assert_eq!(math::log10(1000.0_f32), 3.0);"
    fn log10(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::log10);

    /// `log(1 + x)`, accurate near 0.
    example "assert_eq!(math::log1p(1e-20), 1e-20);"
    fn log1p(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::log1p);

    /// The cube root.
    example "assert_eq!(math::cbrt(-27.0), -3.0);"
    fn cbrt(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::cbrt);

    /// The error function.
    example "assert_eq!(math::erf(1.0_f32), 0.8427008);"
    fn erf(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::erf);

    /// `1 - erf(x)`, accurate for large `x`.
    example "assert_eq!(math::erfc(1.0_f32), 0.1572992);"
    fn erfc(x: X) -> X where Float, ForOthers, |s| unary(s, x, libm::erfc);

    /// `1 / sqrt(x)`. That of -0 is -infinity.
    example "assert_eq!(math::rsqrt(16.0), 0.25);"
    fn rsqrt(x: X) -> X where Float, ForSin, |s| unary(s, x, |x| 1.0 / libm::sqrt(x));

    /// `(sin(x), cos(x))`.
    example "assert_eq!(math::sincos(0.0), (0.0, 1.0));"
    fn sincos(x: X) -> (X, X) where Float, ForOthers, |_| (sin(x), cos(x));

    /// The angle of the point `(x, y)`, in [-π, π].
    example "assert_eq!(math::atan2(0.0, -1.0), std::f32::consts::PI);"
    fn atan2(y: X, x: X) -> X where Float, ForOthers, |_| binary(y, x, libm::atan2);

    /// `a` to the power `b`. `pow(a, 0)` and `pow(1, b)` are 1, even for NaN.
    example "assert_eq!(math::pow(9.0, 0.5), 3.0);"
    fn pow(a: X, b: X) -> X where Float, ForOthers, |_| binary(a, b, libm::pow);

    /// `a` to the power `n`, which is an `i32` or a vector of them.
    example "assert_eq!(math::fpowi(-2.0_f32, -3), -0.125);"
    fn fpowi(a: X, n: X::Of<i32>) -> X where Float, ForOthers,
    |_| X::from_lanes(|i| nearest(libm::pow(widen(a.lane_at(i)), n.lane_at(i).into())));
}
