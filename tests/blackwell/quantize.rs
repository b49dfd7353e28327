//! Quantised bytes, decoded from the formats' definitions alone.

use fastrand::Rng;
use layout_dsl::hardware::ScaledFormat::{self, Mxfp4, Mxfp8E4M3, Mxfp8E5M2, Nvfp4};
use layout_dsl::numeric::BFloat16;
use layout_dsl::tensor::Tensor;

use crate::layout;

/// The values that are not negative, by code.
fn magnitudes(exponent_bits: i32, mantissa_bits: i32, count: i32) -> Vec<f64> {
    let (bias, one) = ((1 << (exponent_bits - 1)) - 1, 1 << mantissa_bits);
    let value = |code: i32| {
        let (exponent, fraction) = (code / one, code % one);
        let whole = if exponent == 0 { fraction } else { fraction + one };
        f64::from(whole) * 2_f64.powi(exponent.max(1) - bias - mantissa_bits)
    };
    (0..count).map(value).collect()
}

/// The code nearest to `value`, and the even one of two.
fn nearest(table: &[f64], value: f64) -> usize {
    let key = |code: usize| ((table[code] - value).abs(), code % 2);
    (0..table.len()).min_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap()).unwrap()
}

#[test]
fn every_byte_is_what_the_format_defines() {
    let (mut random, e4m3) = (Rng::with_seed(7), magnitudes(4, 3, 127));
    for case in 0..32 {
        let format = ScaledFormat::ALL[case % 4];
        let (table, bits) = match format {
            Mxfp8E4M3 => (e4m3.clone(), 8),
            Mxfp8E5M2 => (magnitudes(5, 2, 124), 8),
            _ => (magnitudes(2, 1, 8), 4),
        };
        let (span, top) = (if format == Nvfp4 { 16 } else { 32 }, table[table.len() - 1]);
        let (rows, depth) = if case % 8 < 4 {
            (random.usize(120..140), random.usize(1..20))
        } else {
            (3, random.usize(100..300))
        };
        let (batches, base) = (random.usize(1..3), random.i32(-140..110));
        // Few digits make ties and zeros common.
        let number =
            |_| (f64::from(random.i32(-40..40) / 2) * 2_f64.powi(base + random.i32(0..10))) as f32;
        let data = Vec::from_iter((0..rows * depth * batches).map(number));
        let matrix =
            Tensor::new(&data[..], layout(&format!("({rows},{depth},{batches})"))).unwrap();
        let found = format.quantize(&matrix).unwrap();

        let (down, along, pitch) =
            (rows.div_ceil(128), depth.div_ceil(4 * span), depth.next_multiple_of(32));
        let (mut values, mut scales) =
            (vec![0; batches * rows * pitch * bits / 8], vec![0; 512 * down * along * batches]);
        let most = data.iter().fold(0.0_f32, |most, x| most.max(x.abs()));
        let overall = if format == Nvfp4 { (most / 2688.0).max(f32::MIN_POSITIVE) } else { 1.0 };
        assert_eq!(found.tensor_scale, overall);
        for line in 0..rows * batches {
            let (row, batch) = (line % rows, line / rows);
            for s in 0..depth.div_ceil(span) {
                let block = (s * span..depth.min((s + 1) * span))
                    .map(|k| (k, f64::from(matrix[[row, k, batch]])));
                let needed = block.clone().fold(0.0, |most: f64, (_, x)| most.max(x.abs()))
                    / (top * f64::from(overall));
                let (code, scale) = match format {
                    Nvfp4 => {
                        (nearest(&e4m3, needed), e4m3[nearest(&e4m3, needed)] * f64::from(overall))
                    }
                    _ => (0..255)
                        .map(|code| (code, 2_f64.powi(code as i32 - 127)))
                        .find(|one| one.1 >= needed)
                        .unwrap(),
                };
                let chunk = (batch * down + row / 128) * along + s / 4;
                scales[512 * chunk + 16 * (row % 32) + 4 * (row % 128 / 32) + s % 4] = code as u8;
                for (k, x) in block.filter(|_| scale > 0.0) {
                    let (code, bit) = (nearest(&table, x.abs() / scale), (line * pitch + k) * bits);
                    values[bit / 8] |= ((code | usize::from(x.is_sign_negative()) << (bits - 1))
                        << (bit % 8)) as u8;
                    assert_eq!(found.get([row, k, batch]), Some((table[code] * scale).copysign(x)));
                }
            }
        }
        assert!(
            found.values == values && found.scales == scales,
            "{format:?} {rows} {depth} {base}"
        );
        assert_eq!((found.get([rows, 0, 0]), found.get([0, depth, 0])), (None, None));
    }
}

#[test]
fn zeros_and_extremes_stay_finite_and_a_given_scale_clips() {
    let matrix = |x| Tensor::new([BFloat16::from_f32(x); 2], layout("(1,2)")).unwrap();
    for &format in ScaledFormat::ALL {
        assert_eq!(format.quantize(&matrix(0.0)).unwrap().get([0, 1, 0]), Some(0.0));
        let huge = format.quantize(&matrix(-3e38)).unwrap().get([0, 1, 0]).unwrap();
        assert!((huge / -3e38 - 1.0).abs() < 0.2, "{format:?} {huge}");
    }
    assert_eq!(Nvfp4.quantize_with(&matrix(1e6), 1.0).unwrap().get([0, 0, 0]), Some(2688.0));
    assert_eq!(Mxfp4.quantize_with(&matrix(9.0), 1.5).unwrap().get([0, 0, 0]), Some(9.0));
}
