//! Seeded comparison of every rounding mode with LLVM's soft floats.

use std::cmp::Ordering;
use std::num::FpCategory;

use fastrand::Rng;
use layout_dsl::math::{self, RoundingMode};
use layout_dsl::numeric::*;
use rustc_apfloat::ieee::{self, Double, Quad};
use rustc_apfloat::{Float as Soft, FloatConvert, Round};

const MODES: [(RoundingMode, Round); 5] = [
    (RoundingMode::NearestEven, Round::NearestTiesToEven),
    (RoundingMode::NearestAway, Round::NearestTiesToAway),
    (RoundingMode::Zero, Round::TowardZero),
    (RoundingMode::Up, Round::TowardPositive),
    (RoundingMode::Down, Round::TowardNegative),
];

/// Any code, or one with few bits set or cleared in its mantissa, which makes ties and carries.
fn any<T: Float>(random: &mut Rng) -> T {
    let low = (1_u128 << random.u32(..=T::FORMAT.mantissa_bits())) - 1;
    let code = random.u128(..);
    T::from_code([code, code | low, code & !low][random.usize(..3)])
}

/// Half the time close to `-value` or within a mantissa's length of it, so that sums cancel or overlap.
fn near<T: Float>(value: T, random: &mut Rng) -> T {
    let reach = random.u32(..(T::FORMAT.mantissa_bits() + 7).min(T::WIDTH));
    let close = (-value).to_code() ^ random.u128(..1 << reach);
    if random.bool() { T::from_code(close) } else { any(random) }
}

#[track_caller]
fn agree<T: Float, S: Soft>(got: T, expected: S, case: impl std::fmt::Debug) {
    if expected.is_nan() {
        assert_eq!(got.classify(), FpCategory::Nan, "{} {case:?}", T::DTYPE);
    } else {
        assert_eq!(got.to_code(), expected.to_bits(), "{} {case:?}", T::DTYPE);
    }
}

fn compare<T: Float, S: Soft + FloatConvert<Quad>>()
where
    Double: FloatConvert<S>,
{
    let random = &mut Rng::with_seed(T::WIDTH.into());
    let soft = |value: T| S::from_bits(value.to_code());
    for _ in 0..4000 {
        let a: T = any(random);
        let b = near(a, random);
        let c = near(a * b, random);
        let wide = near(-a.to::<f64>(), random);
        let whole = random.i128(..) >> random.u32(..128);
        let (x, y, z) = (soft(a), soft(b), soft(c));
        for (mode, round) in MODES {
            let (unit, case) = (math::with(mode), (mode, a, b, c));
            agree(unit.add(a, b), x.add_r(y, round).value, ("add", case));
            agree(unit.sub(a, -b), x.sub_r(-y, round).value, ("sub", case));
            agree(unit.mul(a, b), x.mul_r(y, round).value, ("mul", case));
            agree(unit.div(a, b), x.div_r(y, round).value, ("div", case));
            agree(unit.rcp(a), soft(T::ONE).div_r(x, round).value, ("rcp", case));
            agree(unit.fma(a, b, c), x.mul_add_r(y, z, round).value, ("fma", case));
            let narrowed = Double::from_bits(wide.to_code()).convert_r(round, &mut false).value;
            agree::<T, S>(wide.to_with(mode.into()), narrowed, (mode, wide));
            agree::<T, S>(
                whole.to_with(mode.into()),
                S::from_i128_r(whole, round).value,
                (mode, whole),
            );
        }
        check_root::<T, S>(math::abs(a));
    }
}

/// LLVM has no square root, but squares are exact in quadruple precision.
fn check_root<T: Float, S: Soft + FloatConvert<Quad>>(a: T) {
    if !matches!(a.classify(), FpCategory::Normal | FpCategory::Subnormal) {
        return;
    }
    let quad = |value: T| -> Quad { S::from_bits(value.to_code()).convert(&mut false).value };
    let against = |root: Quad| (root * root).value.partial_cmp(&quad(a)).unwrap();
    let [even, away, zero, up, down] = MODES.map(|(mode, _)| math::with(mode).sqrt(a));
    assert!(against(quad(down)).is_le() && against(quad(up)).is_ge(), "{a:?}");
    assert_eq!(up.to_code() - down.to_code(), against(quad(down)).is_ne().into(), "{a:?}");
    let middle = (quad(down) + quad(up)).value.scalbn(-1);
    let nearest = if against(middle) == Ordering::Less { up } else { down };
    assert_eq!([even, away, zero], [nearest, nearest, down], "{a:?}");
}

#[test]
fn f16_and_bf16() {
    compare::<Float16, ieee::Half>();
    compare::<BFloat16, ieee::BFloat>();
}

#[test]
fn f32_and_f64() {
    compare::<f32, ieee::Single>();
    compare::<f64, ieee::Double>();
}

/// E4M3FN is checked by its law instead: `rustc_apfloat` 0.2.3 rounds -460 down to -448.
#[test]
fn fp8() {
    compare::<Float8E5M2, ieee::Float8E5M2>();
}
