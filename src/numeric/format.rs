//! Floating-point formats as data, with the exact encoder and decoder that serve them all.

use super::RoundingMode;
use super::exact::{Class, Exact};

/// Which codes are not ordinary numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Specials {
    /// The largest exponent is infinity or NaN.
    Ieee,
    /// No infinity; the magnitude of all ones is NaN.
    NanAtTop,
    /// No infinity; the code of negative zero is NaN.
    NanAtNegativeZero,
    /// Only powers of two, and NaN at the top: no zero, and so no subnormals.
    PowersOfTwo,
    /// Every code is a number.
    None,
}

/// The facts of a floating-point format.
///
/// ```
/// use layout_dsl::numeric::{Float, Float8E4M3FN};
///
/// let format = Float8E4M3FN::FORMAT;
/// assert_eq!((format.exponent_bits(), format.mantissa_bits(), format.bias()), (4, 3, 7));
/// assert_eq!(format.max(), 448.0);
/// assert!(format.has_nan() && !format.has_infinity());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatFormat {
    sign_bits: u32,
    exponent_bits: u32,
    mantissa_bits: u32,
    bias: i32,
    specials: Specials,
    /// Unused bits below the mantissa.
    pub(super) padding: u32,
    /// The sign's place in an unpadded code, or 0 if there is no sign.
    sign: u64,
    /// The unpadded code of the largest finite value.
    pub(super) largest: u64,
}

impl FloatFormat {
    pub(super) const fn new(fields: [u32; 3], bias: i32, specials: Specials) -> Self {
        let [sign_bits, exponent_bits, mantissa_bits] = fields;
        let codes = 1 << (exponent_bits + mantissa_bits);
        let reserved = match specials {
            Specials::Ieee => 1 << mantissa_bits,
            Specials::NanAtTop | Specials::PowersOfTwo => 1,
            Specials::NanAtNegativeZero | Specials::None => 0,
        };
        let (sign, largest) = (codes * sign_bits as u64, codes - reserved - 1);
        Self { sign_bits, exponent_bits, mantissa_bits, bias, specials, padding: 0, sign, largest }
    }

    pub(super) const fn padded(self, padding: u32) -> Self {
        Self { padding, ..self }
    }

    /// 1, or 0 for a format without negative values.
    pub const fn sign_bits(&self) -> u32 {
        self.sign_bits
    }

    /// The width of the exponent field.
    pub const fn exponent_bits(&self) -> u32 {
        self.exponent_bits
    }

    /// The width of the mantissa field, which leaves out the leading one.
    pub const fn mantissa_bits(&self) -> u32 {
        self.mantissa_bits
    }

    /// The exponent field of 1.0.
    pub const fn bias(&self) -> i32 {
        self.bias
    }

    /// Whether there are codes for the two infinities.
    pub const fn has_infinity(&self) -> bool {
        matches!(self.specials, Specials::Ieee)
    }

    /// Whether there is a code for NaN.
    pub const fn has_nan(&self) -> bool {
        !matches!(self.specials, Specials::None)
    }

    /// Whether there is a code for zero. Only E8M0 has none.
    pub const fn has_zero(&self) -> bool {
        !matches!(self.specials, Specials::PowersOfTwo)
    }

    /// Whether -0 has a code of its own.
    pub const fn has_negative_zero(&self) -> bool {
        self.sign != 0 && !matches!(self.specials, Specials::NanAtNegativeZero)
    }

    /// The largest finite value.
    pub const fn max(&self) -> f64 {
        self.decode(self.largest << self.padding)
    }

    /// The smallest positive normal value.
    pub const fn min_normal(&self) -> f64 {
        power_of_two(self.has_zero() as i32 - self.bias)
    }

    /// The smallest positive subnormal value, if the format has subnormals.
    pub const fn min_subnormal(&self) -> Option<f64> {
        if self.has_zero() { Some(self.decode(1 << self.padding)) } else { None }
    }

    /// The sign's place in a code, or 0 if there is no sign.
    pub(super) const fn sign_mask(&self) -> u64 {
        self.sign << self.padding
    }

    /// The value of a code. Every format fits in `f64`; an IEEE NaN keeps its sign and payload.
    #[inline(always)]
    pub(crate) const fn decode(&self, code: u64) -> f64 {
        const INFINITY: u64 = 0x7ff << 52;
        const NAN: u64 = 0xfff << 51;
        let mantissa_bits = self.mantissa_bits;
        if mantissa_bits == 52 {
            return f64::from_bits(code);
        }
        let code = code >> self.padding;
        let sign = ((code & self.sign != 0) as u64) << 63;
        let magnitude = code & ((1 << (self.exponent_bits + mantissa_bits)) - 1);
        let widened = magnitude << (52 - mantissa_bits);
        let bits = match self.specials {
            Specials::Ieee if magnitude > self.largest => widened | INFINITY,
            _ if magnitude > self.largest => NAN,
            Specials::NanAtNegativeZero if code == self.sign => return f64::from_bits(NAN),
            _ if magnitude >> mantissa_bits != 0 || !self.has_zero() => {
                widened + (((1023 - self.bias) as u64) << 52)
            }
            _ => (magnitude as f64 * power_of_two(1 - self.bias - mantissa_bits as i32)).to_bits(),
        };
        f64::from_bits(sign | bits)
    }

    /// The code for `value`, rounded once.
    #[inline(always)]
    pub(crate) const fn encode(&self, value: Exact, mode: RoundingMode, saturating: bool) -> u64 {
        self.encode_unpadded(value, mode, saturating) << self.padding
    }

    #[inline(always)]
    const fn encode_unpadded(&self, mut value: Exact, mode: RoundingMode, saturating: bool) -> u64 {
        if self.sign == 0 {
            // E8M0 in a directed mode follows CUDA, which encodes the magnitude.
            let by_magnitude = !self.has_zero()
                && !matches!(mode, RoundingMode::NearestEven | RoundingMode::NearestAway);
            let is_zero = matches!(value.class, Class::Zero);
            let has_no_code = if is_zero { !self.has_zero() } else { value.negative };
            if has_no_code && !by_magnitude {
                return self.nan(0, 0);
            }
            value.negative = false;
        }
        let sign = self.sign * value.negative as u64;
        let magnitude = match value.class {
            Class::Finite => self.round(value, mode),
            Class::Zero => 0,
            Class::Infinite => return self.overflow(sign, saturating),
            Class::Nan => return self.nan(sign, value.significand),
        };
        if magnitude > self.largest {
            self.overflow(sign, saturating || mode.truncates(value.negative))
        } else if magnitude == 0 && matches!(self.specials, Specials::NanAtNegativeZero) {
            0
        } else {
            sign | magnitude
        }
    }

    /// The code of a finite magnitude, if the exponent field had no upper end.
    #[inline(always)]
    const fn round(&self, value: Exact, mode: RoundingMode) -> u64 {
        let has_zero = self.has_zero();
        let above_least = value.exponent - (has_zero as i32 - self.bias);
        let (binade, lost) = if above_least < 0 { (0, -above_least) } else { (above_least, 0) };
        let dropped = 63 - self.mantissa_bits + lost as u32;
        // The leading one, and any carry out of the mantissa, add themselves to the exponent field.
        let code = ((binade as u64) << self.mantissa_bits)
            + mode.shift(value.significand, dropped, value.negative);
        if has_zero { code } else { code.saturating_sub(1) }
    }

    /// Whether the nearest neighbour of `value` is a finite number of this format.
    pub(super) const fn holds(&self, value: Exact) -> bool {
        match value.class {
            Class::Zero => self.has_zero(),
            Class::Finite if self.sign != 0 || !value.negative => {
                self.round(value, RoundingMode::NearestEven) <= self.largest
            }
            _ => false,
        }
    }

    #[inline(always)]
    const fn overflow(&self, sign: u64, stay_finite: bool) -> u64 {
        match self.specials {
            _ if stay_finite => sign | self.largest,
            Specials::None => sign | self.largest,
            Specials::NanAtNegativeZero => self.sign,
            _ => sign | (self.largest + 1),
        }
    }

    /// An IEEE format keeps what fits of the payload and sets the quiet bit, as processors do.
    #[inline(always)]
    const fn nan(&self, sign: u64, payload: u64) -> u64 {
        match self.specials {
            Specials::Ieee => {
                sign | (self.largest + 1) | (payload | 1 << 63) >> (64 - self.mantissa_bits)
            }
            Specials::None => self.largest,
            _ => self.overflow(sign, false),
        }
    }
}

#[inline]
const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
