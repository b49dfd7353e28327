//! Two FP4 values in a byte.

use core::fmt;

use super::Float4E2M1FN;
use crate::numeric::bits::{from_code, to_code};
use crate::numeric::{DType, Element, SameWidth};

/// One 8-bit element that holds two FP4 values, the first in the low nibble.
///
/// Shapes and strides over it count pairs.
///
/// ```
/// use layout_dsl::numeric::{Float4E2M1FN, Float4E2M1FNx2};
///
/// let pair = Float4E2M1FNx2::new([0.5, -6.0].map(Float4E2M1FN::from_f32));
/// assert_eq!(pair.to_bits(), 0xf1);
/// assert_eq!(pair.to_string(), "(0.5, -6)");
/// ```
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Float4E2M1FNx2(u8);

element!(Float4E2M1FNx2: Float4E2M1FNx2);

impl Float4E2M1FNx2 {
    /// Packs two values.
    #[inline]
    pub const fn new([first, second]: [Float4E2M1FN; 2]) -> Self {
        Self(first.to_bits() | second.to_bits() << 4)
    }

    /// The two values.
    #[inline]
    pub const fn get(self) -> [Float4E2M1FN; 2] {
        [Float4E2M1FN::from_bits(self.0), Float4E2M1FN::from_bits(self.0 >> 4)]
    }

    /// The pair with this code.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The code.
    #[inline]
    pub const fn to_bits(self) -> u8 {
        self.0
    }

    /// The same bits as another 8-bit type.
    #[inline]
    pub const fn bitcast<U: Element>(self) -> U
    where
        Self: SameWidth<U>,
    {
        from_code(to_code(self))
    }
}

impl PartialEq for Float4E2M1FNx2 {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl fmt::Debug for Float4E2M1FNx2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.get();
        (first, second).fmt(f)
    }
}

impl fmt::Display for Float4E2M1FNx2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.get();
        f.write_str("(")?;
        first.fmt(f)?;
        f.write_str(", ")?;
        second.fmt(f)?;
        f.write_str(")")
    }
}
