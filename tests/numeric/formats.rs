//! The vectors of formats, decoding and encoding, and every code of every narrow format.

use std::num::FpCategory;

use layout_dsl::numeric::*;

use crate::types::{MODES, hex, table};

/// Checks every row of a file with the type that its first column names.
macro_rules! check_rows {
    ($file:literal, $check:ident) => {{
        let rows = table($file);
        let mut checked = 0;
        each_narrow_float!(T => for row in rows.iter().filter(|row| row[0] == T::DTYPE.name()) {
            $check::<T>(row);
            checked += 1;
        });
        assert_eq!(checked, rows.len(), "some rows name an unknown type");
    }};
}

#[test]
fn format_vectors() {
    fn check<T: Float>(row: &[String]) {
        let format = T::FORMAT;
        let fields = [T::WIDTH, format.sign_bits(), format.exponent_bits(), format.mantissa_bits()];
        assert_eq!(fields.map(|bits| bits.to_string()), row[1..5], "{row:?}");
        assert_eq!(format.bias().to_string(), row[5], "{row:?}");
        let kind = match (format.has_infinity(), format.has_nan(), format.has_negative_zero()) {
            (true, true, true) => "ieee",
            (false, true, true) => "fn",
            (false, true, false) if format.has_zero() => "fnuz",
            (false, true, false) => "fnu",
            _ => "finite",
        };
        assert_eq!(kind, row[6], "{row:?}");
        assert_eq!(T::MAX.to_code(), hex(&row[7]), "{row:?}");
        let limits = [Some(format.max()), Some(format.min_normal()), format.min_subnormal()];
        assert_eq!(limits, [8, 9, 10].map(|column| row[column].parse().ok()), "{row:?}");
        assert_eq!(T::BYTES, size_of::<T>());
        assert_eq!(T::INFINITY.map(T::to::<f64>), format.has_infinity().then_some(f64::INFINITY));
        assert_eq!(T::NAN.map(T::classify), format.has_nan().then_some(FpCategory::Nan));
    }
    check_rows!("numeric/formats.tsv", check);
}

#[test]
fn decode_vectors() {
    fn check<T: Float>(row: &[String]) {
        let value = T::from_code(hex(&row[1]));
        let class = match value.classify() {
            FpCategory::Zero => "zero",
            FpCategory::Subnormal => "subnormal",
            FpCategory::Normal => "normal",
            FpCategory::Infinite => "inf",
            FpCategory::Nan => "nan",
        };
        assert_eq!(class, row[4], "{row:?}");
        if class == "nan" {
            assert!(value.to::<f32>().is_nan() && value.to::<f64>().is_nan(), "{row:?}");
        } else {
            assert_eq!(value.to::<f32>().to_code(), hex(&row[2]), "{row:?}");
            assert_eq!(value.to::<f64>().to_bits(), row[3].parse::<f64>().unwrap().to_bits());
        }
    }
    check_rows!("numeric/decode.tsv", check);
}

#[test]
fn encode_vectors() {
    fn check<T: Float>(row: &[String]) {
        let mode = ["rn", "rna", "rz", "rp", "rm"].iter().position(|name| *name == row[3]);
        let saturated = if row[5] == "=" { &row[4] } else { &row[5] };
        for (how, expected) in [(Conversion::PLAIN, &row[4]), (Conversion::SATURATING, saturated)] {
            let how = how.rounding(MODES[mode.unwrap()]);
            let got: T = match row[1].as_str() {
                "f32" => f32::from_code(hex(&row[2])).to_with(how),
                _ => f64::from_code(hex(&row[2])).to_with(how),
            };
            match expected.as_str() {
                "nan" => assert_eq!(got.classify(), FpCategory::Nan, "{row:?} {how:?}"),
                code => assert_eq!(got.to_code(), hex(code), "{row:?} {how:?}"),
            }
        }
    }
    check_rows!("numeric/encode.tsv", check);
}

/// Every code that a conversion can give.
pub(crate) fn every_value<T: Float>() -> impl Iterator<Item = T> {
    let bits = T::FORMAT.sign_bits() + T::FORMAT.exponent_bits() + T::FORMAT.mantissa_bits();
    let padding = if T::DTYPE == DType::TFloat32 { 13 } else { 0 };
    (0..1_u128 << bits).map(move |code| T::from_code(code << padding))
}

#[test]
fn every_code_round_trips() {
    fn check<T: Float>() {
        for (i, value) in every_value::<T>().enumerate() {
            let how = MODES[i % MODES.len()].into();
            for back in [value.to::<f32>().to::<T>(), value.to::<f64>().to_with(how)] {
                match value.classify() {
                    FpCategory::Nan => assert_eq!(back.classify(), FpCategory::Nan),
                    _ => assert_eq!(back.to_code(), value.to_code(), "{}", T::DTYPE),
                }
            }
            assert_eq!(value.to::<T>().to_code(), value.to_code());
        }
    }
    each_narrow_float!(T => check::<T>());
}
