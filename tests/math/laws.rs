//! Options, vectors and the formats that the vectors leave out.

use layout_dsl::math::{self, Approx, Fastmath, Ftz, Full, PropagateNan, RoundingMode};
use layout_dsl::numeric::*;

#[test]
fn approx_and_full_win_over_rounding() {
    let (down, nearest) = (RoundingMode::Down, 1.0_f32 / 3.0);
    assert_eq!(math::with(down).div(1.0, 3.0), nearest.next_down());
    assert_eq!(math::with((down, Full)).div(1.0, 3.0), nearest);
    assert_eq!(math::with((Approx, Ftz, Full, down)).div(1.0, 3.0), nearest);
    assert_eq!(math::with((Approx, down)).rcp(3.0), nearest);
    assert_eq!(math::with((None::<Approx>, down)).rcp(3.0), nearest.next_down());
    assert_eq!(math::with(Fastmath).exp(0.3_f32), math::exp(0.3));
    assert!(math::with((Fastmath, PropagateNan)).clamp(0.0, f32::NAN, 1.0).is_nan());
}

#[test]
fn ftz_flushes_operands_and_results_in_their_own_format() {
    let flushing = math::with((Approx, Ftz));
    assert!(math::exp2(-130.0_f32) > 0.0);
    assert_eq!(flushing.exp2(-130.0_f32), 0.0);
    assert_eq!(flushing.log2(1e-40_f32), f32::NEG_INFINITY);
    assert_eq!(flushing.rsqrt(-1e-310_f64), f64::NEG_INFINITY);
    assert_eq!(flushing.sin(Float16::from_f32(-1e-5)).to_bits(), 0x8000);
    assert_eq!(math::with(Ftz).max(1, -1), 1);
    let least = Float8E8M0FNU::from_bits(0);
    assert_eq!(math::with(Ftz).add(least, least).to_bits(), 1);
}

#[test]
fn vectors_work_lane_by_lane() {
    let v = Vector::new([[0.5_f32, -2.0], [f32::NAN, 9.0]]).to::<BFloat16>();
    let bits = |v: Vector<BFloat16, Shape2<2, 2>>| v.map(BFloat16::to_bits);
    let up = math::with(RoundingMode::Up);
    assert_eq!(bits(math::exp(v)), bits(v.map(math::exp)));
    assert_eq!(bits(up.fma(v, v * 3, v)), bits(v.zip_map(v * 3, |a, b| up.fma(a, b, a))));
    assert_eq!(math::sincos(v).1[[0, 1]], math::cos(v[[0, 1]]));
    assert_eq!(math::isnan(v).to::<u8>().to_array(), [[0, 0], [1, 0]]);
    let powers = math::fpowi(v, Vector::new([[-1, 3], [0, 2]]));
    assert_eq!(powers.to::<f32>().to_array(), [[2.0, -8.0], [1.0, 81.0]]);
    assert_eq!(math::ipowi(Vector::new([2_i8, 0]), Vector::new([7, 0])).to_array(), [-128, 1]);
}

/// In formats this small, sums and products are exact in `f64`, and quotients and roots close enough.
#[test]
fn narrow_formats_round_the_true_result() {
    fn check<T: Float>() {
        let values =
            (0..1 << T::WIDTH).step_by(if T::WIDTH == 8 { 3 } else { 1 }).map(T::from_code);
        for (a, b) in values.clone().flat_map(|a| values.clone().map(move |b| (a, b))) {
            for mode in [RoundingMode::NearestEven, RoundingMode::Up, RoundingMode::Zero] {
                let (unit, x, y) = (math::with(mode), a.to::<f64>(), b.to::<f64>());
                let got = [unit.add(a, b), unit.mul(a, b), unit.div(a, b), unit.sqrt(a)];
                let expected = [x + y, x * y, x / y, x.sqrt()].map(|v| v.to_with::<T>(mode.into()));
                assert_eq!(format!("{got:?}"), format!("{expected:?}"), "{a} {b} {mode:?}");
            }
        }
    }
    check::<Float4E2M1FN>();
    check::<Float6E2M3FN>();
    check::<Float8E4M3FN>();
    check::<Float8E4M3FNUZ>();
}

#[test]
fn formats_without_some_values() {
    let [one, two] = [1.0, 2.0].map(Float8E8M0FNU::from_f32);
    assert_eq!(math::with(RoundingMode::Up).add(one, Float8E8M0FNU::MIN), two);
    assert!(math::with(RoundingMode::Up).sub(one, two).is_nan());
    assert!(math::neg(one).is_nan() && math::log(one).is_nan());
    let zero = Float8E4M3FNUZ::ZERO;
    assert_eq!(
        [math::neg(zero), math::copysign(zero, -Float8E4M3FNUZ::ONE)].map(|x| x.to_bits()),
        [0; 2]
    );
    assert!(math::abs(Float8E4M3FNUZ::NAN).is_nan());
    assert_eq!(math::exp(Float4E2M1FN::MAX), Float4E2M1FN::MAX);
    assert_eq!(math::absi(Int4::MIN), Int4::MIN);
    assert_eq!(math::ipowi(Uint4::new(3), Uint4::new(3)).get(), 11);
}

#[test]
fn sign_operations_keep_a_nan_payload() {
    let signalling = Float16::from_bits(0x7d01);
    assert_eq!(math::neg(signalling).to_bits(), 0xfd01);
    assert_eq!(math::abs(-signalling).to_bits(), 0x7d01);
    assert_eq!(math::copysign(Float16::ONE, -signalling).to_f32(), -1.0);
}

#[test]
#[should_panic(expected = "cannot raise 0 to the power -2")]
fn a_negative_power_of_zero_panics() {
    math::ipowi(0, -2);
}
