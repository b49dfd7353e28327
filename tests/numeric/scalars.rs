//! Conversions by their definition, operators and text.

use layout_dsl::numeric::*;

use crate::formats::every_value;
use crate::types::MODES;

/// Between each two neighbours, every mode picks the one that its definition names.
#[test]
fn rounding_picks_the_right_neighbour() {
    fn check<T: Float>() {
        let finite =
            |value: &T| value.to::<f64>().is_finite() && value.to::<f64>().is_sign_positive();
        let values: Vec<T> = every_value().filter(finite).collect();
        for pair in values.windows(2).step_by(values.len() / 300 * 2 + 1) {
            let [low, high] = [pair[0], pair[1]].map(T::to::<f64>);
            let middle = (low + high) / 2.0;
            let is_odd = (low / (high - low)) % 2.0 == 1.0;
            let cases = [
                (low.next_up(), [low, low]),
                (middle.next_down(), [low, low]),
                (middle, [if is_odd { high } else { low }, high]),
                (middle.next_up(), [high, high]),
                (high.next_down(), [high, high]),
            ];
            for (x, [even, away]) in cases {
                let rounded = |x: f64| MODES.map(|mode| x.to_with::<T>(mode.into()).to::<f64>());
                assert_eq!(rounded(x), [even, away, low, high, low], "{} {x}", T::DTYPE);
                if T::DTYPE.is_signed() {
                    assert_eq!(rounded(-x), [-even, -away, -low, -low, -high], "{} {x}", T::DTYPE);
                }
            }
        }
    }
    each_narrow_float!(T => check::<T>());
}

#[test]
fn conversions_run_while_compiling() {
    static TABLE: [Float8E4M3FN; 4096] = {
        let (mut table, mut i) = ([Float8E4M3FN::ZERO; 4096], 0);
        while i < table.len() {
            table[i] = Float16::from_bits(i as u16 * 16).to_with(Conversion::SATURATING);
            i += 1;
        }
        table
    };
    for (i, entry) in TABLE.iter().enumerate() {
        let half = Float16::from_bits(i as u16 * 16).to_f32();
        assert_eq!(entry.to_bits(), Float8E4M3FN::from_f32(half.clamp(-448.0, 448.0)).to_bits());
    }
    assert_eq!(const { BFloat16::ONE.bitcast::<i16>() }, 0x3f80);
}

#[test]
fn defaults_of_the_odd_formats() {
    assert_eq!([1.1, -1.1, 0.0].map(|x| Float8E8M0FNU::from_f32(x).to_bits()), [128, 128, 0]);
    assert_eq!([448.0, -0.0, -1.0].map(|x| Float8E4M3FNU::from_f32(x).to_bits()), [0x7e, 0, 0x38]);
    assert!((-Float8E4M3FNU::ONE).is_nan() && (Float8E4M3FNU::ZERO - (-2).to()).is_nan());
    assert_eq!(Float8E4M3FNU::from_bits(0xb8).to_f32(), 1.0);
    let unrounded = f32::from_bits(0x3f80_1fff);
    assert_eq!(TFloat32::from_f32(unrounded).to_bits(), 0x3f80_2000);
    assert_eq!(unrounded.bitcast::<TFloat32>(), TFloat32::ONE);
    assert_eq!(unrounded.bitcast::<TFloat32>().bitcast::<f32>(), unrounded);
    assert_eq!((Float4E2M1FN::MIN.to_f32(), f64::MIN), (-6.0, <f64 as Numeric>::MIN));
    assert_eq!((Int4::MIN.get(), Int4::MAX.get(), Uint4::MAX.get()), (-8, 7, 15));
    assert_eq!((Boolean::MIN, Boolean::MAX, Boolean::BYTES), (Boolean::FALSE, Boolean::TRUE, 1));
}

#[test]
fn integers_convert_as_rust_casts_them() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let bits = random.i128(..) >> random.u32(..128);
        each!(T in [i8 u16 i64 u64 i128 u128] => {
            let value = bits as T;
            each!(U in [u8 i32 i128 u128 f32 f64] => assert_eq!(value.to::<U>(), value as U));
            let held = if value > 0 { u8::MAX } else { 0 };
            assert_eq!(value.to_with::<u8>(Conversion::SATURATING), value.try_into().unwrap_or(held));
        });
        let float = bits as f64 / f64::from(random.u8(1..));
        each!(U in [i8 u32 i64 i128 u128] => {
            assert_eq!(float.to_with::<U>(Conversion::SATURATING), float as U);
            let fits = float.trunc() >= U::MIN as f64 && float.trunc() < U::MAX as f64 + 1.0;
            assert_eq!(float.try_to::<U>().ok(), fits.then_some(float as U), "{float}");
        });
    }
    assert_eq!([f32::NAN, -0.0, 0.1].map(|x| x.to::<Boolean>().get()), [true, false, true]);
    assert_eq!((256.to::<Boolean>().to::<f32>(), Int4::new(-1).to::<u16>()), (1.0, 0xffff));
}

#[test]
fn floats_that_no_integer_holds_are_refused() {
    let message = |error: NumericError| error.to_string();
    assert_eq!(
        message(Float16::NAN.try_to::<i8>().unwrap_err()),
        "cannot convert NaN to Int8: its values run from -128 to 127"
    );
    assert_eq!(
        message(f32::NEG_INFINITY.try_to::<Uint4>().unwrap_err()),
        "cannot convert -inf to Uint4: its values run from 0 to 15"
    );
    assert!(message(1e300.try_to::<i128>().unwrap_err()).contains(&i128::MIN.to_string()));
    assert!(size_of::<NumericError>() < 128);
}

#[test]
#[should_panic(expected = "cannot convert 300.0 to Uint8: its values run from 0 to 255")]
fn the_panic_has_the_same_words() {
    300.0.to::<u8>();
}

#[test]
fn nibbles_wrap() {
    let wrap = |value: i32| ((value + 8).rem_euclid(16) - 8) as i8;
    for (a, b) in (-8..8).flat_map(|a| (-8..8).map(move |b| (a, b))) {
        let (x, y) = (Int4::new(a as i8), Int4::new(b as i8));
        let got = [x + y, x - y, x * y, x & y, x | y, x ^ y, !x, -x, x << 2, x >> 2, x >> 40];
        let expected = [a + b, a - b, a * b, a & b, a | b, a ^ b, !a, -a, a << 2, a >> 2, a >> 9];
        assert_eq!(got.map(Int4::get), expected.map(wrap));
        assert_eq!(x.cmp(&y), a.cmp(&b));
        assert_eq!((x.to::<Uint4>() * y.to()).bitcast::<Int4>(), x * y);
        if b != 0 {
            let floor = (f64::from(a) / f64::from(b)).floor() as i32;
            let got = [x / y, x % y, x.floor_div(y), x.floor_rem(y)];
            assert_eq!(got.map(Int4::get), [a / b, a % b, floor, a - floor * b].map(wrap));
            assert_eq!(x.true_div(y), a as f32 / b as f32);
            let (p, q) = (a.to::<Float16>(), b.to::<Float16>());
            assert_eq!([p.floor_div(q), p.floor_rem(q)], [floor, a - floor * b].map(i32::to));
        }
    }
    let (yes, no) = (Boolean::TRUE, Boolean::FALSE);
    assert_eq!([yes + yes, no - yes, yes ^ yes, !no], [yes, yes, no, yes]);
}

#[test]
fn floats_compare_by_value() {
    let nan = Float8E4M3FN::NAN;
    assert!(nan != nan && nan.partial_cmp(&Float8E4M3FN::ONE).is_none());
    assert!(-Float16::ZERO == Float16::ZERO && -Float16::ONE < Float16::ZERO);
    assert_eq!(
        [1.0, 256.0, 1.0].map(BFloat16::from_f32).into_iter().sum::<BFloat16>().to_f32(),
        256.0
    );
}

#[test]
fn text_round_trips() {
    fn check<T: Float>() {
        for value in every_value::<T>().step_by(if T::WIDTH > 8 { 97 } else { 1 }) {
            let back: T = value.to_string().parse().unwrap();
            assert_eq!(format!("{back:?}"), format!("{value:?}"));
        }
    }
    each_narrow_float!(T => check::<T>());
    let x = Float16::from_f32(0.1);
    assert_eq!(format!("{x} {x:6.2} {x:.1e} {:>3}", Int4::MIN), "0.099975586   0.10 1.0e-1  -8");
}

/// Each text is so near a tie that `f64` cannot tell them apart.
#[test]
fn parsing_rounds_once() {
    fn check<T: Float>() {
        let positive = |value: &f64| *value > 0.0 && value.is_finite();
        let values: Vec<f64> = every_value::<T>().map(T::to).filter(positive).collect();
        for pair in values.windows(2).step_by(values.len() / 100 + 1) {
            let tie = format!("{:.150e}", (pair[0] + pair[1]) / 2.0);
            let (digits, exponent) = tie.split_once('e').unwrap();
            let last = digits.rfind(|digit| !"0.".contains(digit)).unwrap();
            let lowered = char::from(digits.as_bytes()[last] - 1);
            let below =
                format!("{}{lowered}{}", &digits[..last], digits[last + 1..].replace('0', "9"));
            let parse =
                |digits: &str| format!("{digits}e{exponent}").parse::<T>().unwrap().to::<f64>();
            assert_eq!([parse(&below), parse(&format!("00{digits}1"))], pair, "{tie}");
        }
    }
    each_narrow_float!(T => check::<T>());
    assert_eq!(" -2.50\r\n".parse(), Ok(Float4E2M1FN::from_f32(-2.0)));
    assert_eq!("1e-999".parse(), Ok(Float8E8M0FNU::MIN));
    assert_eq!("1e999".parse(), Ok(Float16::INFINITY));
}

#[test]
fn bad_text_is_refused() {
    fn message<T: Numeric>(text: &str) -> String {
        text.parse::<T>().unwrap_err().to_string()
    }
    assert_eq!(
        message::<Float8E4M3FN>("1000"),
        "cannot convert 1000.0 to Float8E4M3FN: its values run from -448.0 to 448.0"
    );
    assert_eq!(
        message::<Float4E2M1FN>("nan"),
        "cannot convert NaN to Float4E2M1FN: its values run from -6.0 to 6.0"
    );
    assert_eq!(
        message::<Float16>("−1,5"),
        "cannot read the text as Float16: expected a decimal number in ASCII, such as 1.5 or -2e-3"
    );
    assert_eq!(message::<Int4>("8"), "cannot convert 8.0 to Int4: its values run from -8 to 7");
    assert!("0".parse::<Float8E8M0FNU>().is_err() && "".parse::<Boolean>().is_err());
    assert!("Float7".parse::<DType>().is_err());
    assert_eq!((" True".parse(), "bfloat16".parse()), (Ok(Boolean::TRUE), Ok(DType::BFloat16)));
}
