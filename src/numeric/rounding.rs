//! What happens to a value that its new type cannot hold.

use super::{DType, Numeric};

/// The direction in which an inexact result is rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RoundingMode {
    /// To the nearest value, and from a tie to the even one: PTX's `rn`.
    #[default]
    NearestEven,
    /// To the nearest value, and from a tie away from zero: PTX's `rna`.
    NearestAway,
    /// Toward zero: PTX's `rz`.
    Zero,
    /// Toward positive infinity: PTX's `rp`.
    Up,
    /// Toward negative infinity: PTX's `rm`.
    Down,
}

impl RoundingMode {
    /// Drops the low `count` bits (at least one) of a magnitude, rounding what is kept.
    #[inline]
    pub(super) const fn shift(self, magnitude: u64, count: u32, negative: bool) -> u64 {
        const HALF: u64 = 1 << 63;
        let (kept, rest) = match count {
            ..64 => (magnitude >> count, magnitude << (64 - count)),
            64 => (0, magnitude),
            _ => (0, (magnitude != 0) as u64),
        };
        let grows = match self {
            Self::NearestEven => rest > HALF - (kept & 1),
            Self::NearestAway => rest >= HALF,
            _ => (rest != 0) & self.expands(negative),
        };
        kept + grows as u64
    }

    /// Whether a magnitude is never made larger, so that a finite value stays finite.
    #[inline]
    pub(super) const fn truncates(self, negative: bool) -> bool {
        matches!(self, Self::Zero) | self.expands(!negative)
    }

    /// Whether an inexact magnitude is always made larger.
    #[inline]
    pub(super) const fn expands(self, negative: bool) -> bool {
        matches!(self, Self::Up) & !negative | matches!(self, Self::Down) & negative
    }
}

/// How a conversion rounds, and whether it saturates.
///
/// Without a rounding mode, a conversion to an integer rounds toward zero, one to
/// [`Float8E8M0FNU`](super::Float8E8M0FNU) rounds up, and any other to nearest even.
///
/// ```
/// use layout_dsl::numeric::{Conversion, Float16, Numeric, RoundingMode};
///
/// let up = Conversion::PLAIN.rounding(RoundingMode::Up);
/// assert_eq!(2049.0_f32.to_with::<Float16>(up).to_f32(), 2050.0);
///
/// let quantise = Conversion::SATURATING.rounding(RoundingMode::NearestEven);
/// assert_eq!([2.5_f32, 3.5, 300.0].map(|x| x.to_with::<i8>(quantise)), [2, 4, 127]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conversion {
    pub(super) rounding: Option<RoundingMode>,
    pub(super) saturating: bool,
}

impl Conversion {
    /// Overflow in a float gives infinity, else NaN, else the largest value: the first that the
    /// format has. Integers wrap into one another, and a float beyond an integer type is an error.
    pub const PLAIN: Self = Self { rounding: None, saturating: false };

    /// Overflow and infinity give the nearest finite value, as PTX's `satfinite` and `sat` do.
    pub const SATURATING: Self = Self { rounding: None, saturating: true };

    /// The same conversion, rounding as `mode` says.
    #[must_use]
    pub const fn rounding(self, mode: RoundingMode) -> Self {
        Self { rounding: Some(mode), ..self }
    }

    /// How this rounds on the way to `U`.
    #[inline]
    pub(super) const fn mode<U: Numeric>(self) -> RoundingMode {
        match self.rounding {
            Some(mode) => mode,
            None if U::IS_INTEGER => RoundingMode::Zero,
            None if matches!(U::DTYPE, DType::Float8E8M0FNU) => RoundingMode::Up,
            None => RoundingMode::NearestEven,
        }
    }
}

impl From<RoundingMode> for Conversion {
    fn from(mode: RoundingMode) -> Self {
        Self::PLAIN.rounding(mode)
    }
}
