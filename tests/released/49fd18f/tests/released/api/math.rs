//! The module `math`.

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use layout_dsl::math;
use layout_dsl::math::{Approx, Fastmath, Ftz, Full, Operand, PropagateNan, With};
use layout_dsl::math::options::{ForAbs, ForArithmetic, ForClamp, ForDiv, ForMinMax, ForOthers, ForSin, ForSqrt, ForTanh,
    Options};
use layout_dsl::numeric::{Boolean, Float, Integer, Numeric};
use crate::api::Auto;

const fn with<O: Options>(options: O) -> With<O> { math::with::<O>(options) }
fn add<X: Operand<Lane: Float>>(x: X, y: X) -> X { math::add::<X>(x, y) }
fn sub<X: Operand<Lane: Float>>(x: X, y: X) -> X { math::sub::<X>(x, y) }
fn mul<X: Operand<Lane: Float>>(x: X, y: X) -> X { math::mul::<X>(x, y) }
fn fma<X: Operand<Lane: Float>>(a: X, b: X, c: X) -> X { math::fma::<X>(a, b, c) }
fn div<X: Operand<Lane: Float>>(x: X, y: X) -> X { math::div::<X>(x, y) }
fn sqrt<X: Operand<Lane: Float>>(x: X) -> X { math::sqrt::<X>(x) }
fn rcp<X: Operand<Lane: Float>>(x: X) -> X { math::rcp::<X>(x) }
fn min<X: Operand<Lane: Numeric>>(x: X, y: X) -> X { math::min::<X>(x, y) }
fn max<X: Operand<Lane: Numeric>>(x: X, y: X) -> X { math::max::<X>(x, y) }
fn clamp<X: Operand<Lane: Numeric>>(x: X, lo: X, hi: X) -> X { math::clamp::<X>(x, lo, hi) }
fn abs<X: Operand<Lane: Numeric>>(x: X) -> X { math::abs::<X>(x) }
fn absf<X: Operand<Lane: Float>>(x: X) -> X { math::absf::<X>(x) }
fn neg<X: Operand<Lane: Float>>(x: X) -> X { math::neg::<X>(x) }
fn copysign<X: Operand<Lane: Float>>(a: X, b: X) -> X { math::copysign::<X>(a, b) }
fn rem<X: Operand<Lane: Float>>(x: X, y: X) -> X { math::rem::<X>(x, y) }
fn ceil<X: Operand<Lane: Float>>(x: X) -> X { math::ceil::<X>(x) }
fn floor<X: Operand<Lane: Float>>(x: X) -> X { math::floor::<X>(x) }
fn trunc<X: Operand<Lane: Float>>(x: X) -> X { math::trunc::<X>(x) }
fn round<X: Operand<Lane: Float>>(x: X) -> X { math::round::<X>(x) }
fn roundeven<X: Operand<Lane: Float>>(x: X) -> X { math::roundeven::<X>(x) }
fn isnan<X: Operand<Lane: Float>>(x: X) -> X::Of<Boolean> { math::isnan::<X>(x) }
fn isinf<X: Operand<Lane: Float>>(x: X) -> X::Of<Boolean> { math::isinf::<X>(x) }
fn isfinite<X: Operand<Lane: Float>>(x: X) -> X::Of<Boolean> { math::isfinite::<X>(x) }
fn isnormal<X: Operand<Lane: Float>>(x: X) -> X::Of<Boolean> { math::isnormal::<X>(x) }
fn absi<X: Operand<Lane: Integer>>(x: X) -> X { math::absi::<X>(x) }
fn ipowi<X: Operand<Lane: Integer>>(base: X, exponent: X) -> X { math::ipowi::<X>(base, exponent) }
fn sin<X: Operand<Lane: Float>>(x: X) -> X { math::sin::<X>(x) }
fn cos<X: Operand<Lane: Float>>(x: X) -> X { math::cos::<X>(x) }
fn tan<X: Operand<Lane: Float>>(x: X) -> X { math::tan::<X>(x) }
fn asin<X: Operand<Lane: Float>>(x: X) -> X { math::asin::<X>(x) }
fn acos<X: Operand<Lane: Float>>(x: X) -> X { math::acos::<X>(x) }
fn atan<X: Operand<Lane: Float>>(x: X) -> X { math::atan::<X>(x) }
fn sinh<X: Operand<Lane: Float>>(x: X) -> X { math::sinh::<X>(x) }
fn cosh<X: Operand<Lane: Float>>(x: X) -> X { math::cosh::<X>(x) }
fn tanh<X: Operand<Lane: Float>>(x: X) -> X { math::tanh::<X>(x) }
fn asinh<X: Operand<Lane: Float>>(x: X) -> X { math::asinh::<X>(x) }
fn acosh<X: Operand<Lane: Float>>(x: X) -> X { math::acosh::<X>(x) }
fn atanh<X: Operand<Lane: Float>>(x: X) -> X { math::atanh::<X>(x) }
fn exp<X: Operand<Lane: Float>>(x: X) -> X { math::exp::<X>(x) }
fn exp2<X: Operand<Lane: Float>>(x: X) -> X { math::exp2::<X>(x) }
fn expm1<X: Operand<Lane: Float>>(x: X) -> X { math::expm1::<X>(x) }
fn log<X: Operand<Lane: Float>>(x: X) -> X { math::log::<X>(x) }
fn log2<X: Operand<Lane: Float>>(x: X) -> X { math::log2::<X>(x) }
fn log10<X: Operand<Lane: Float>>(x: X) -> X { math::log10::<X>(x) }
fn log1p<X: Operand<Lane: Float>>(x: X) -> X { math::log1p::<X>(x) }
fn cbrt<X: Operand<Lane: Float>>(x: X) -> X { math::cbrt::<X>(x) }
fn erf<X: Operand<Lane: Float>>(x: X) -> X { math::erf::<X>(x) }
fn erfc<X: Operand<Lane: Float>>(x: X) -> X { math::erfc::<X>(x) }
fn rsqrt<X: Operand<Lane: Float>>(x: X) -> X { math::rsqrt::<X>(x) }
fn sincos<X: Operand<Lane: Float>>(x: X) -> (X, X) { math::sincos::<X>(x) }
fn atan2<X: Operand<Lane: Float>>(y: X, x: X) -> X { math::atan2::<X>(y, x) }
fn pow<X: Operand<Lane: Float>>(a: X, b: X) -> X { math::pow::<X>(a, b) }
fn fpowi<X: Operand<Lane: Float>>(a: X, n: X::Of<i32>) -> X { math::fpowi::<X>(a, n) }

each!(Fastmath {
    const fn value() -> This { Fastmath }
    fn traits(this: This) -> impl ForArithmetic + ForDiv + ForSqrt + ForSin + ForTanh + ForAbs + ForClamp + ForOthers {
        this
    }
});

each!(Approx {
    const fn value() -> This { Approx }
    fn traits(this: This) -> impl ForDiv + ForSqrt + ForSin + ForTanh { this }
    fn traits_2(this: (Approx, Ftz)) -> impl ForSin { this }
    fn traits_3(this: (Approx, Option<Ftz>)) -> impl ForSin { this }
});

each!(Full {
    const fn value() -> This { Full }
    fn traits(this: This) -> impl ForDiv { this }
});

each!(Ftz {
    const fn value() -> This { Ftz }
    fn traits(this: This) -> impl ForArithmetic + ForDiv + ForSqrt + ForAbs + ForMinMax + ForClamp { this }
    fn traits_2(this: (Ftz, Approx)) -> impl ForSin { this }
    fn traits_3(this: (Option<Ftz>, Approx)) -> impl ForSin { this }
});

each!(PropagateNan {
    const fn value() -> This { PropagateNan }
    fn traits(this: This) -> impl ForMinMax + ForClamp { this }
});

// With
const _: () = {
    fn add<O, X: Operand<Lane: Float>>(this: With<O>, x: X, y: X) -> X where O: ForArithmetic { this.add::<X>(x, y) }
    fn sub<O, X: Operand<Lane: Float>>(this: With<O>, x: X, y: X) -> X where O: ForArithmetic { this.sub::<X>(x, y) }
    fn mul<O, X: Operand<Lane: Float>>(this: With<O>, x: X, y: X) -> X where O: ForArithmetic { this.mul::<X>(x, y) }
    fn fma<O, X: Operand<Lane: Float>>(this: With<O>, a: X, b: X, c: X) -> X where O: ForArithmetic {
        this.fma::<X>(a, b, c)
    }
    fn div<O, X: Operand<Lane: Float>>(this: With<O>, x: X, y: X) -> X where O: ForDiv { this.div::<X>(x, y) }
    fn sqrt<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForSqrt { this.sqrt::<X>(x) }
    fn rcp<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForSqrt { this.rcp::<X>(x) }
    fn min<O, X: Operand<Lane: Numeric>>(this: With<O>, x: X, y: X) -> X where O: ForMinMax { this.min::<X>(x, y) }
    fn max<O, X: Operand<Lane: Numeric>>(this: With<O>, x: X, y: X) -> X where O: ForMinMax { this.max::<X>(x, y) }
    fn clamp<O, X: Operand<Lane: Numeric>>(this: With<O>, x: X, lo: X, hi: X) -> X where O: ForClamp {
        this.clamp::<X>(x, lo, hi)
    }
    fn abs<O, X: Operand<Lane: Numeric>>(this: With<O>, x: X) -> X where O: ForAbs { this.abs::<X>(x) }
    fn absf<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForAbs { this.absf::<X>(x) }
    fn neg<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.neg::<X>(x) }
    fn copysign<O, X: Operand<Lane: Float>>(this: With<O>, a: X, b: X) -> X where O: ForOthers {
        this.copysign::<X>(a, b)
    }
    fn rem<O, X: Operand<Lane: Float>>(this: With<O>, x: X, y: X) -> X where O: ForOthers { this.rem::<X>(x, y) }
    fn ceil<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.ceil::<X>(x) }
    fn floor<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.floor::<X>(x) }
    fn trunc<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.trunc::<X>(x) }
    fn round<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.round::<X>(x) }
    fn roundeven<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.roundeven::<X>(x) }
    fn isnan<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X::Of<Boolean> where O: ForOthers {
        this.isnan::<X>(x)
    }
    fn isinf<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X::Of<Boolean> where O: ForOthers {
        this.isinf::<X>(x)
    }
    fn isfinite<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X::Of<Boolean> where O: ForOthers {
        this.isfinite::<X>(x)
    }
    fn isnormal<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X::Of<Boolean> where O: ForOthers {
        this.isnormal::<X>(x)
    }
    fn sin<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForSin { this.sin::<X>(x) }
    fn cos<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForSin { this.cos::<X>(x) }
    fn tan<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.tan::<X>(x) }
    fn asin<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.asin::<X>(x) }
    fn acos<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.acos::<X>(x) }
    fn atan<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.atan::<X>(x) }
    fn sinh<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.sinh::<X>(x) }
    fn cosh<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.cosh::<X>(x) }
    fn tanh<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForTanh { this.tanh::<X>(x) }
    fn asinh<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.asinh::<X>(x) }
    fn acosh<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.acosh::<X>(x) }
    fn atanh<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.atanh::<X>(x) }
    fn exp<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.exp::<X>(x) }
    fn exp2<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForSin { this.exp2::<X>(x) }
    fn expm1<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.expm1::<X>(x) }
    fn log<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.log::<X>(x) }
    fn log2<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForSin { this.log2::<X>(x) }
    fn log10<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.log10::<X>(x) }
    fn log1p<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.log1p::<X>(x) }
    fn cbrt<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.cbrt::<X>(x) }
    fn erf<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.erf::<X>(x) }
    fn erfc<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForOthers { this.erfc::<X>(x) }
    fn rsqrt<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> X where O: ForSin { this.rsqrt::<X>(x) }
    fn sincos<O, X: Operand<Lane: Float>>(this: With<O>, x: X) -> (X, X) where O: ForOthers { this.sincos::<X>(x) }
    fn atan2<O, X: Operand<Lane: Float>>(this: With<O>, y: X, x: X) -> X where O: ForOthers { this.atan2::<X>(y, x) }
    fn pow<O, X: Operand<Lane: Float>>(this: With<O>, a: X, b: X) -> X where O: ForOthers { this.pow::<X>(a, b) }
    fn fpowi<O, X: Operand<Lane: Float>>(this: With<O>, a: X, n: X::Of<i32>) -> X where O: ForOthers {
        this.fpowi::<X>(a, n)
    }
    fn traits<O: Clone>(this: With<O>) -> impl Clone { this }
    fn traits_2<O: Copy>(this: With<O>) -> impl Copy { this }
    fn traits_3<O: Debug>(this: With<O>) -> impl Debug { this }
    fn traits_4<O>(this: With<O>) -> impl Send where O: Send { this }
    fn traits_5<O>(this: With<O>) -> impl Sync where O: Sync { this }
    fn traits_6<O>(this: With<O>) -> impl Unpin where O: Unpin { this }
    fn traits_7<O>(this: With<O>) -> impl UnwindSafe where O: UnwindSafe { this }
    fn traits_8<O>(this: With<O>) -> impl RefUnwindSafe where O: RefUnwindSafe { this }
};

// Options
const _: () = {
    fn bound<This: Options>() {}
    fn traits(this: ()) -> impl Options { this }
};

// ForArithmetic
const _: () = {
    fn bound<This: ForArithmetic>() {}
    fn traits(this: ()) -> impl ForArithmetic { this }
};

// ForDiv
const _: () = {
    fn bound<This: ForDiv>() {}
    fn traits(this: ()) -> impl ForDiv { this }
};

// ForSqrt
const _: () = {
    fn bound<This: ForSqrt>() {}
    fn traits(this: ()) -> impl ForSqrt { this }
};

// ForSin
const _: () = {
    fn bound<This: ForSin>() {}
    fn traits(this: ()) -> impl ForSin { this }
};

// ForTanh
const _: () = {
    fn bound<This: ForTanh>() {}
    fn traits(this: ()) -> impl ForTanh { this }
};

// ForAbs
const _: () = {
    fn bound<This: ForAbs>() {}
    fn traits(this: ()) -> impl ForAbs { this }
};

// ForMinMax
const _: () = {
    fn bound<This: ForMinMax>() {}
    fn traits(this: ()) -> impl ForMinMax { this }
};

// ForClamp
const _: () = {
    fn bound<This: ForClamp>() {}
    fn traits(this: ()) -> impl ForClamp { this }
};

// ForOthers
const _: () = {
    fn bound<This: ForOthers>() {}
    fn traits(this: ()) -> impl ForOthers { this }
};

// Operand
const _: () = {
    fn supertraits<This: Operand>(this: This) -> impl Copy { this }
    fn Lane<This: Operand>(this: This::Lane) -> impl Numeric { this }
    fn Of<This: Operand, U: Numeric>(this: This::Of<U>) -> impl Operand<Lane = U> { this }
    fn traits<T: Numeric>(this: T) -> impl Operand<Lane = T> { this }
};

each!(Fastmath, Approx, Full, Ftz, PropagateNan {
    fn traits(this: This) -> impl Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Options + Auto { this }
});
