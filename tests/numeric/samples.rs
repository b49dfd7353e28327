//! Values at which a conversion could go wrong.

use layout_dsl::numeric::*;

/// Every value of a type of up to 16 bits. Of a wider one, the ends of each binade that another
/// type can tell apart, ties at many places with their neighbours, and random values.
pub(crate) fn sample<T: Numeric>() -> Vec<T> {
    if T::WIDTH <= 16 {
        return (0..1 << T::WIDTH).map(T::from_code).collect();
    }
    // A binade is its first code, and the number of bits that vary within it.
    let binades: Vec<(u128, u32)> = match (T::IS_FLOAT, T::WIDTH) {
        (true, 32) => (0..256).map(|field| (field << 23, 23)).collect(),
        (true, _) => (870..1155).chain([0, 1, 2046, 2047]).map(|field| (field << 52, 52)).collect(),
        _ => (0..T::WIDTH).map(|bit| (1 << bit, bit)).collect(),
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut codes = Vec::new();
    for (first, bits) in binades {
        let last = (1 << bits) - 1;
        codes.extend([first, first + 1, first | last, first | random.u128(..=last)]);
        // The mantissa bits that formats keep, and those of a number with a fraction of one half.
        let exponent = (first >> bits).wrapping_sub(if T::WIDTH == 32 { 127 } else { 1023 });
        for kept in [0, 1, 2, 3, 7, 10, 23, 52, exponent as u32, random.u32(..11)] {
            let Some(place) = bits.checked_sub(kept).and_then(|rest| rest.checked_sub(1)) else {
                continue;
            };
            let tie = first | (random.u128(..=last) >> place | 1) << place;
            codes.extend([tie - 1, tie, tie.wrapping_add(1), first | last >> place << place]);
            codes.extend([first | 1 << place, first | 2 << place & last]);
        }
    }
    let negated =
        |code: u128| if T::IS_FLOAT { code | 1 << (T::WIDTH - 1) } else { code.wrapping_neg() };
    codes.into_iter().flat_map(|code| [code, negated(code)]).map(T::from_code).collect()
}
