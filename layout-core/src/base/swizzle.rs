//! XOR swizzles.

use crate::Error;
use crate::text::Text;

/// `Sw<B,M,S>`: XORs one field of `B` bits of an offset into another, `S` bits further down.
/// The lowest `M` bits stay, so runs of 2^M elements move together.
///
/// # Laws
/// A swizzle is its own inverse, and permutes each aligned block of [`period`](Self::period)
/// offsets.
///
/// ```
/// # use layout_core::Swizzle;
/// let swizzle = Swizzle::new(3, 3, 3)?;
/// assert_eq!(swizzle.apply(64), 72);
/// assert_eq!(swizzle.apply(72), 64);
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Swizzle {
    bits: u8,
    base: u8,
    shift: i8,
}

impl Swizzle {
    /// `Sw<0,0,0>`, which changes nothing.
    pub const IDENTITY: Self = Self { bits: 0, base: 0, shift: 0 };

    /// `Sw<bits,base,shift>`. A negative shift XORs the lower field into the higher.
    ///
    /// # Errors
    /// If the fields overlap (`|shift| < bits`) or reach past bit 62.
    pub const fn new(bits: u32, base: u32, shift: i32) -> Result<Self, Error> {
        Self::checked(bits as i64, base as i64, shift as i64)
    }

    pub(crate) const fn checked(bits: i64, base: i64, shift: i64) -> Result<Self, Error> {
        let distance = shift.unsigned_abs() as i128;
        let reach = bits as i128 + base as i128 + distance;
        if bits < 0 || base < 0 || distance < bits as i128 || reach > 62 {
            refuse!(BadSwizzle { bits, base, shift });
        }
        Ok(Self { bits: bits as u8, base: base as u8, shift: shift as i8 })
    }

    /// The swizzle that XORs the bits of `source` into those of `target`: CuTe's `make_swizzle`.
    ///
    /// ```
    /// # use layout_core::Swizzle;
    /// assert_eq!(Swizzle::from_masks(0b111_000_000, 0b111_000), Swizzle::new(3, 3, 3));
    /// ```
    ///
    /// # Errors
    /// Unless the masks are two separate runs of equally many bits.
    pub const fn from_masks(source: i64, target: i64) -> Result<Self, Error> {
        if source == 0 && target == 0 {
            return Ok(Self::IDENTITY);
        }
        let shift = source.trailing_zeros() as i32 - target.trailing_zeros() as i32;
        match Self::new(source.count_ones(), (source | target).trailing_zeros(), shift) {
            Ok(found) if found.source_mask() == source && found.target_mask() == target => {
                Ok(found)
            }
            _ => refuse!(BadMasks { source, target }),
        }
    }

    /// `B`, the width of each field.
    pub const fn bits(self) -> u32 {
        self.bits as u32
    }

    /// `M`, the number of low bits that stay.
    pub const fn base(self) -> u32 {
        self.base as u32
    }

    /// `S`, the distance from the field that is read down to the field that changes.
    pub const fn shift(self) -> i32 {
        self.shift as i32
    }

    /// The bits that are read.
    pub const fn source_mask(self) -> i64 {
        ((1 << self.bits) - 1) << (self.base as i8 + if self.shift > 0 { self.shift } else { 0 })
    }

    /// The bits that change.
    pub const fn target_mask(self) -> i64 {
        ((1 << self.bits) - 1) << (self.base as i8 - if self.shift < 0 { self.shift } else { 0 })
    }

    /// The length after which the pattern repeats: 2^(B+M+|S|), or 1 if nothing moves.
    pub const fn period(self) -> i64 {
        if self.bits == 0 { 1 } else { 1 << (self.bits + self.base + self.shift.unsigned_abs()) }
    }

    /// The swizzled offset.
    #[inline]
    pub const fn apply(self, offset: i64) -> i64 {
        let field = offset & self.source_mask();
        offset ^ if self.shift >= 0 { field >> self.shift } else { field << -self.shift }
    }

    /// The same permutation, counted in units `factor` times as large.
    ///
    /// # Errors
    /// If it would move parts of such a unit, or `factor` is not positive.
    pub const fn upcast(self, factor: i64) -> Result<Self, Error> {
        if factor < 1 {
            refuse!(NotPositive { value: factor });
        }
        let run = 1 << self.base;
        if self.bits > 0 && run % factor != 0 {
            refuse!(SwizzleSplitsElement { run, element: factor });
        }
        Ok(Self { base: self.base.saturating_sub(factor.trailing_zeros() as u8), ..self })
    }

    /// The same permutation, counted in units `factor` times as small.
    ///
    /// # Errors
    /// Unless `factor` is a power of two that keeps the fields within 62 bits.
    pub const fn downcast(self, factor: i64) -> Result<Self, Error> {
        if factor < 1 {
            refuse!(NotPositive { value: factor });
        }
        if self.bits > 0 && factor.count_ones() != 1 {
            refuse!(NotDivisible { dividend: 1 << 62, divisor: factor });
        }
        Self::new(self.bits(), self.base() + factor.trailing_zeros(), self.shift())
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        say!(text, "Sw<{},{},{}>", self.bits, self.base, self.shift);
    }
}

crate::display_by_write!(Swizzle, Debug);
