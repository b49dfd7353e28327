//! Reads decimal text as a narrow float, with one rounding.

use core::cmp::Ordering;
use core::fmt::{self, Write};

use super::exact::Exact;
use super::{DType, FloatFormat, NumericError, RoundingMode};

/// The code nearest to the number in `text`. What the format has no neighbour for is refused.
pub(super) fn float(text: &str, to: DType, format: &FloatFormat) -> Result<u64, NumericError> {
    let text = text.trim();
    let value: f64 = text.parse().map_err(|_| NumericError::InvalidText { to })?;
    // Rounding to `f64` may have landed on a tie of the narrow format. Step off it, to the text's side.
    let may_be_tie = value.is_finite() && value.to_bits() << 24 == 0;
    let exact = Exact::from_f64(match may_be_tie.then(|| compare_magnitudes(text, value)) {
        Some(Ordering::Greater) => f64::from_bits(value.to_bits() + 1),
        Some(Ordering::Less) => f64::from_bits(value.to_bits() - 1),
        _ => value,
    });
    if value.is_nan() && !format.has_nan() {
        Err(NumericError::NotANumber { to })
    } else if value.is_nan() || format.has_infinity() || format.holds(exact) {
        Ok(format.encode(exact, RoundingMode::NearestEven, false))
    } else {
        Err(NumericError::OutOfRange { value, to })
    }
}

/// Compares a decimal number with `rounded`, the `f64` nearest to it.
fn compare_magnitudes(text: &str, rounded: f64) -> Ordering {
    // A tie has at most 12 bits and is above 2^-140, so 128 digits spell it exactly.
    let mut spelled = Buffer { bytes: [0; 144], len: 0 };
    write!(spelled, "{rounded:.128e}").expect("the buffer holds 129 digits and an exponent");
    let (mut given, mut near) = (digits(text.as_bytes()), digits(&spelled.bytes[..spelled.len]));
    let mut pair = (given.next(), near.next());
    // The two are so close that their first digits line up, except in 9.99... against 10.
    if pair == (Some(b'9'), Some(b'1')) {
        return Ordering::Less;
    }
    while pair != (None, None) {
        match pair.0.unwrap_or(b'0').cmp(&pair.1.unwrap_or(b'0')) {
            Ordering::Equal => pair = (given.next(), near.next()),
            order => return order,
        }
    }
    Ordering::Equal
}

/// The significant digits.
fn digits(number: &[u8]) -> impl Iterator<Item = u8> {
    let before_exponent = number.iter().copied().take_while(|byte| !matches!(byte, b'e' | b'E'));
    before_exponent.filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0')
}

struct Buffer {
    bytes: [u8; 144],
    len: usize,
}

impl Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.len + text.len();
        self.bytes.get_mut(self.len..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.len = end;
        Ok(())
    }
}
