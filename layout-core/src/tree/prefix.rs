//! What can stand in front of a layout's leaves.

use crate::text::Text;
use crate::{Error, Swizzle};

/// `origin(offset) o`, `Sw<..> o offset o`, or `Sw<..> o smem_ptr[..b] o offset o`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Prefix {
    /// As written: on bytes if there are `element_bits`.
    pub(crate) swizzle: Swizzle,
    pub(crate) element_bits: Option<u32>,
    /// The same permutation on element offsets.
    pub(crate) on_elements: Swizzle,
    /// In elements.
    pub(crate) offset: i64,
    /// Whether it is written as an origin. Its swizzle is then the identity.
    pub(crate) is_origin: bool,
}

impl Prefix {
    pub(crate) const fn on_elements(swizzle: Swizzle, offset: i64) -> Self {
        Self { swizzle, element_bits: None, on_elements: swizzle, offset, is_origin: false }
    }

    pub(crate) const fn origin(offset: i64) -> Self {
        Self { is_origin: true, ..Self::on_elements(Swizzle::IDENTITY, offset) }
    }

    pub(crate) const fn on_bytes(swizzle: Swizzle, bits: i64, offset: i64) -> Result<Self, Error> {
        let on_elements = tri!(tri!(swizzle.downcast(8)).upcast(bits));
        if bits > u32::MAX as i64 {
            refuse!(IntegerRange);
        }
        Ok(Self { swizzle, element_bits: Some(bits as u32), on_elements, offset, is_origin: false })
    }

    pub(crate) const fn equals(self, other: Self) -> bool {
        let (a, b) = (self.swizzle, other.swizzle);
        let same_unit = match (self.element_bits, other.element_bits) {
            (Some(left), Some(right)) => left == right,
            (left, right) => left.is_none() && right.is_none(),
        };
        let same_swizzle = a.bits() == b.bits() && a.base() == b.base() && a.shift() == b.shift();
        same_unit
            && same_swizzle
            && self.offset == other.offset
            && self.is_origin == other.is_origin
    }

    pub(crate) const fn write(self, text: &mut Text) {
        if self.is_origin {
            return say!(text, "origin({}) o ", self.offset);
        }
        self.swizzle.write(text);
        if let Some(bits) = self.element_bits {
            say!(text, " o smem_ptr[{}b]", bits);
        }
        if self.offset != 0 || self.element_bits.is_none() {
            say!(text, " o {}", self.offset);
        }
        text.push(" o ");
    }
}
