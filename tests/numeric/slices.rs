//! Scalar and slice conversions equal the exact one, bit for bit.

use layout_dsl::numeric::*;

use crate::samples::sample;
use crate::types::MODES;

const BOTH: [Conversion; 2] = [Conversion::PLAIN, Conversion::SATURATING];

/// Compares the scalar conversion of each value, and the slice conversion of those that convert.
fn agree<T: Numeric, U: Numeric>(source: &[T], how: Conversion) {
    let case = |value: T| format!("{} {:x} to {}, {how:?}", T::DTYPE, value.to_code(), U::DTYPE);
    let (mut accepted, mut expected, mut refusals) = (Vec::new(), Vec::new(), 0);
    for &value in source {
        let exact = convert_exactly::<T, U>(value, how).map(U::to_code);
        assert_eq!(value.try_to_with(how).map(U::to_code), exact, "{}", case(value));
        match exact {
            Ok(code) => {
                accepted.push(value);
                expected.push(code);
            }
            Err(error) => {
                // Now and then in a slice that is long enough for vectors.
                let len = if refusals % 61 == 0 { 70 } else { 1 };
                let mut values = [T::ONE; 70];
                values[refusals % len] = value;
                let refused = convert_slice(&values[..len], &mut [U::ONE; 70][..len], how);
                assert_eq!(refused, Err(error), "{}", case(value));
                refusals += 1;
            }
        }
    }
    let mut got = vec![U::ONE; accepted.len()];
    for (from, to) in accepted.chunks(1021).zip(got.chunks_mut(1021)) {
        convert_slice(from, to, how).unwrap();
    }
    for ((&value, got), expected) in accepted.iter().zip(got).zip(expected) {
        assert_eq!(got.to_code(), expected, "in a slice: {}", case(value));
    }
}

/// Every value is converted in the default mode, and a share of them in each of the others.
fn agree_in_every_mode<T: Numeric, U: Numeric>(source: &[T]) {
    for how in BOTH {
        agree::<T, U>(source, how);
        for (i, mode) in MODES.into_iter().enumerate() {
            let step = source.len().div_ceil(1 << 12) | 1;
            let share: Vec<T> = source[i % step..].iter().copied().step_by(step).collect();
            agree::<T, U>(&share, how.rounding(mode));
        }
    }
}

macro_rules! agree_from {
    ($($test:ident: $sources:tt to $targets:tt;)*) => {$(
        #[test]
        fn $test() {
            each!(T in $sources => {
                let sample = sample::<T>();
                each!(U in $targets => agree_in_every_mode::<T, U>(&sample));
            });
        }
    )*};
}

agree_from! {
    f32_rounds_to_every_float: [f32] to [
        f64 f32 TFloat32 Float16 BFloat16 Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN
        Float8E4M3FNU Float8E4M3FNUZ Float8E4M3B11FNUZ Float8E8M0FNU Float6E3M2FN Float6E2M3FN
        Float4E2M1FN
    ];
    every_float_widens: [
        TFloat32 Float16 BFloat16 Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN Float8E4M3FNU
        Float8E4M3FNUZ Float8E4M3B11FNUZ Float8E8M0FNU Float6E3M2FN Float6E2M3FN Float4E2M1FN
    ] to [f32];
    f64_rounds_once: [f64] to [f64 f32 TFloat32 Float16 BFloat16 Float8E8M0FNU];
    floats_of_16_bits_convert_to_others: [Float16] to [BFloat16 Float8E4M3FN];
    floats_of_8_bits_convert_to_others: [Float8E5M2 Float8E4M3FNUZ] to [f64 Float16 Float4E2M1FN i8];
    floats_round_to_integers: [f32 f64] to [Boolean Int4 i8 u8 i32 u32 i64 u64];
    integers_round_once: [Int4 u8 i32 u32 i64 u64] to [f64 f32 BFloat16];
    integers_wrap_or_clamp: [i8 i64 u64] to [Boolean Int4 u8 i32 i64 u64 i128];
}

#[test]
#[ignore = "takes minutes; run with --release"]
fn every_f32_converts_alike() {
    fn check<U: Numeric>(block: &[f32; 1 << 12], how: Conversion) {
        let mut got = [U::ZERO; 1 << 12];
        convert_slice(block, &mut got, how).unwrap();
        for (&value, got) in block.iter().zip(got) {
            let exact = convert_exactly::<f32, U>(value, how).map(U::to_code);
            let scalar = value.to_with::<U>(how).to_code();
            assert!(exact == Ok(scalar) && scalar == got.to_code(), "{value:e} to {}", U::DTYPE);
        }
    }
    for high in 0..1 << 20 {
        let block = std::array::from_fn(|low| f32::from_bits(high << 12 | low as u32));
        check::<Float16>(&block, Conversion::PLAIN);
        check::<BFloat16>(&block, Conversion::PLAIN);
        check::<Float8E4M3FN>(&block, Conversion::SATURATING);
        check::<Float8E8M0FNU>(&block, Conversion::PLAIN);
        let numbers = block.map(|value| if value.is_nan() { 0.0 } else { value });
        check::<i8>(&numbers, Conversion::SATURATING.rounding(RoundingMode::NearestEven));
    }
}

#[test]
fn pairs_hold_the_first_value_low() {
    let mut random = fastrand::Rng::with_seed(2);
    for len in [0, 1, 2, 2047, 2048, 2049, 4099] {
        let values: Vec<f32> = (0..len).map(|_| random.f32() * 16.0 - 8.0).collect();
        let code = |i: usize| values.get(i).map_or(0, |x| x.to::<Float4E2M1FN>().to_bits());
        let mut pairs = vec![Float4E2M1FNx2::from_bits(0xff); values.len().div_ceil(2)];
        Float4E2M1FNx2::pack(&values, &mut pairs, Conversion::PLAIN).unwrap();
        for (i, pair) in pairs.iter().enumerate() {
            assert_eq!(pair.to_bits(), code(2 * i) | code(2 * i + 1) << 4);
        }
        let mut back = vec![f32::NAN; len];
        Float4E2M1FNx2::unpack(&pairs, &mut back).unwrap();
        for (i, back) in back.iter().enumerate() {
            assert_eq!(back.to_bits(), Float4E2M1FN::from_bits(code(i)).to_f32().to_bits());
        }
    }
}

#[test]
fn a_refusal_leaves_the_destination_alone() {
    let mut bytes = [7_i8; 3];
    let error = convert_slice(&[1.0_f32, 2.0], &mut bytes, Conversion::PLAIN).unwrap_err();
    assert_eq!(error.to_string(), "cannot use 3 elements where 2 are needed");
    let error = convert_slice(&[1.0, 2.0, f32::NAN], &mut bytes, Conversion::SATURATING);
    assert_eq!(error, Err(NumericError::NotANumber { to: DType::Int8 }));
    assert_eq!(bytes, [7; 3]);
    assert!(Float4E2M1FNx2::pack(&[0_f32; 3], &mut [Default::default()], BOTH[0]).is_err());
    assert!(Float4E2M1FNx2::unpack(&[Default::default()], &mut [0_f32; 3]).is_err());
}

/// Long enough to be checked in several blocks and, with the feature `rayon`, by several threads.
#[test]
fn a_long_slice_converts_in_order_or_gives_its_first_error() {
    let mut values: Vec<f64> = (0..600_001).map(f64::from).collect();
    let mut whole = vec![-1_i32; values.len()];
    convert_slice(&values, &mut whole, Conversion::PLAIN).unwrap();
    assert!(whole.iter().copied().eq(0..600_001));
    values[0] = 7.0;
    for (place, value) in [(600_000, 3e9), (70_000, 4e9)] {
        values[place] = value;
        let refused = convert_slice(&values, &mut whole, Conversion::PLAIN);
        assert_eq!(refused, Err(NumericError::OutOfRange { value, to: DType::Int32 }));
        assert_eq!(whole[0], 0);
    }
}
