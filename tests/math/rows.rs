//! Every row of the math vectors.

use std::num::FpCategory;

use layout_dsl::math::{self, Approx, Ftz, PropagateNan, RoundingMode};
use layout_dsl::numeric::{BFloat16, Float, Float16, Integer};

struct Row<'a> {
    op: &'a str,
    options: Vec<&'a str>,
    operands: [&'a str; 3],
    result: &'a str,
}

fn check_file(name: &str, tolerance: u128) {
    let rows = crate::vectors::rows(name).split_off(1);
    assert!(!rows.is_empty(), "{name} is empty");
    for fields in &rows {
        let row = Row {
            op: &fields[0],
            options: fields[2].split(',').collect(),
            operands: [3, 4, 5].map(|column| fields[column].as_str()),
            result: &fields[6],
        };
        let outcome = match fields[1].as_str() {
            "f16" => float::<Float16>(&row, tolerance),
            "bf16" => float::<BFloat16>(&row, tolerance),
            "f32" => float::<f32>(&row, tolerance),
            "f64" => float::<f64>(&row, tolerance),
            "i8" => integer::<i8>(&row),
            "i16" => integer::<i16>(&row),
            "i32" => integer::<i32>(&row),
            "i64" => integer::<i64>(&row),
            "i128" => integer::<i128>(&row),
            "u8" => integer::<u8>(&row),
            "u16" => integer::<u16>(&row),
            "u32" => integer::<u32>(&row),
            "u64" => integer::<u64>(&row),
            "u128" => integer::<u128>(&row),
            other => panic!("unknown type {other}"),
        };
        outcome.unwrap_or_else(|got| panic!("{fields:?} gave {got}"));
    }
}

fn same_text(got: String, row: &Row) -> Result<(), String> {
    if got == row.result { Ok(()) } else { Err(got) }
}

fn integer<T: Integer>(row: &Row) -> Result<(), String> {
    let x = |i: usize| row.operands[i].parse::<T>().unwrap();
    let got = match row.op {
        "min" => math::min(x(0), x(1)),
        "max" => math::max(x(0), x(1)),
        "clamp" => math::clamp(x(0), x(1), x(2)),
        "abs" => math::abs(x(0)),
        "absi" => math::absi(x(0)),
        "ipowi" => math::ipowi(x(0), x(1)),
        other => panic!("unknown function {other}"),
    };
    same_text(got.to_string(), row)
}

fn float<T: Float>(row: &Row, tolerance: u128) -> Result<(), String> {
    use RoundingMode::*;
    let code = |text: &str| u128::from_str_radix(text, 16).unwrap();
    let x = |i: usize| T::from_code(code(row.operands[i]));
    let has = |option: &str| row.options.contains(&option);
    let modes = [("rn", NearestEven), ("rz", Zero), ("rp", Up), ("rm", Down)];
    let mode = modes.iter().find(|(name, _)| has(name)).map(|&(_, mode)| mode);
    let ftz = has("ftz").then_some(Ftz);
    let basic = math::with((mode, ftz));
    let ordering = math::with((has("propagate_nan").then_some(PropagateNan), ftz));
    let flag = |value| same_text(u8::from(bool::from(value)).to_string(), row);
    macro_rules! call {
        (unary: $($unary:ident)*; binary: $($binary:ident)*; flushing: $($flushing:ident)*) => {
            match row.op {
                $(stringify!($unary) => math::$unary(x(0)),)*
                $(stringify!($binary) => math::$binary(x(0), x(1)),)*
                $(stringify!($flushing) => math::with((Approx, ftz)).$flushing(x(0)),)*
                other => panic!("unknown function {other}"),
            }
        };
    }
    let got = match row.op {
        "add" => basic.add(x(0), x(1)),
        "sub" => basic.sub(x(0), x(1)),
        "mul" => basic.mul(x(0), x(1)),
        "div" => basic.div(x(0), x(1)),
        "fma" => basic.fma(x(0), x(1), x(2)),
        "sqrt" => basic.sqrt(x(0)),
        "rcp" => basic.rcp(x(0)),
        "min" => ordering.min(x(0), x(1)),
        "max" => ordering.max(x(0), x(1)),
        "clamp" => ordering.clamp(x(0), x(1), x(2)),
        "abs" => math::with(ftz).abs(x(0)),
        "fpowi" => math::fpowi(x(0), row.operands[1].parse().unwrap()),
        "sin" => math::sincos(x(0)).0,
        "cos" => math::sincos(x(0)).1,
        "isnan" => return flag(math::isnan(x(0))),
        "isinf" => return flag(math::isinf(x(0))),
        "isfinite" => return flag(math::isfinite(x(0))),
        "isnormal" => return flag(math::isnormal(x(0))),
        _ => call! {
            unary: tan asin acos atan sinh cosh tanh asinh acosh atanh exp expm1 log log10 log1p cbrt
                erf erfc ceil floor trunc round roundeven neg absf;
            binary: atan2 pow rem copysign;
            flushing: exp2 log2 rsqrt
        },
    };
    let agrees = if row.result == "nan" {
        got.classify() == FpCategory::Nan
    } else {
        let expected = T::from_code(code(row.result));
        let ordinary = |x: T| matches!(x.classify(), FpCategory::Normal | FpCategory::Subnormal);
        let allowed = if ordinary(got) && ordinary(expected) { tolerance } else { 0 };
        got.to_code().abs_diff(expected.to_code()) <= allowed
    };
    if agrees { Ok(()) } else { Err(format!("{:x}", got.to_code())) }
}

#[test]
fn rounding_vectors() {
    check_file("math/rounding.tsv", 0);
}

#[test]
fn ftz_vectors() {
    check_file("math/ftz.tsv", 0);
}

#[test]
fn exact_vectors() {
    check_file("math/exact.tsv", 0);
}

#[test]
fn transcendental_vectors_within_one_ulp() {
    check_file("math/transcendental.tsv", 1);
}
