//! The vectorised slice conversion equals the scalar one, bit for bit.

use layout_dsl::numeric::*;

use crate::formats::every_value;
use crate::types::MODES;

const BOTH: [Conversion; 2] = [Conversion::PLAIN, Conversion::SATURATING];

/// Converts in pieces of `piece` elements; short ones take the portable path on every processor.
fn agree<T: Numeric, U: Numeric>(source: &[T], how: Conversion, pieces: &[usize]) {
    let expected: Vec<U> = source.iter().map(|value| value.to_with(how)).collect();
    for &piece in pieces {
        let mut got = vec![U::ONE; source.len()];
        for (from, to) in source.chunks(piece).zip(got.chunks_mut(piece)) {
            convert_slice(from, to, how).unwrap();
        }
        for ((value, got), expected) in source.iter().zip(got).zip(&expected) {
            let (code, from, to) = (value.to_code(), T::DTYPE, U::DTYPE);
            assert!(got.to_code() == expected.to_code(), "{from} {code:x} to {to}, {how:?}");
        }
    }
}

/// Every sign and exponent, with fractions on and beside the ties of every format, and random ones.
fn sample() -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut bits = Vec::new();
    for top in (0..512).map(|top| top << 23) {
        bits.extend([top, top | 1, top | 0x7f_ffff, top | random.u32(..1 << 23)]);
        for place in [12, 15, 19, 20, 21, 22, random.u32(12..23)] {
            let tie = top | (random.u32(..1 << 23) >> place | 1) << place;
            bits.extend([tie - 1, tie, tie + 1, tie | 0x7f_ffff >> place << place]);
        }
    }
    bits.into_iter().map(f32::from_bits).collect()
}

#[test]
fn a_sample_of_f32_narrows_alike() {
    let sample = sample();
    for how in BOTH {
        each_narrow_float!(T => agree::<f32, T>(&sample, how, &[1021]));
        agree::<f32, Float16>(&sample, how, &[7]);
    }
    for mode in MODES {
        agree::<f32, Float8E4M3FN>(&sample, mode.into(), &[1021]);
    }
}

#[test]
fn every_code_widens_alike() {
    for how in BOTH {
        each!(T in [
            Float16 BFloat16 Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN Float8E4M3FNUZ
            Float8E4M3B11FNUZ Float8E8M0FNU Float6E3M2FN Float6E2M3FN Float4E2M1FN
        ] => agree::<T, f32>(&every_value().collect::<Vec<_>>(), how, &[1021, 7]));
    }
}

#[test]
fn narrow_formats_convert_among_themselves_alike() {
    for how in BOTH {
        each!(T in [BFloat16 Float8E5M2 Float8E4M3FNUZ] => each!(U in [Float16 Float8E4M3FN] => {
            agree::<T, U>(&every_value().collect::<Vec<_>>(), how, &[1021]);
        }));
    }
}

#[test]
#[ignore = "takes minutes; run with --release"]
fn every_f32_narrows_alike() {
    for high in 0..1 << 18 {
        let block: Vec<f32> = (0..1 << 14).map(|low| f32::from_bits(high << 14 | low)).collect();
        for how in BOTH {
            agree::<f32, Float16>(&block, how, &[block.len(), 7]);
            each!(T in [BFloat16 Float8E4M3FN Float8E5M2 Float4E2M1FN] => {
                agree::<f32, T>(&block, how, &[block.len()]);
            });
        }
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
