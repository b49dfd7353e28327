//! The swizzle in front of a layout, on element offsets or on byte addresses.

use super::Layout;
use crate::base::error::Blame;
use crate::tree::{Prefix, Shown};
use crate::{Error, Swizzle};

impl Prefix {
    /// Refuses leaves that it cannot stand in front of.
    pub(super) const fn check(self, layout: &Layout) -> Result<(), Error> {
        if layout.has_coordinates {
            refuse!(CoordinateStride);
        }
        add!(self.offset, layout.lowest);
        add!(self.offset, layout.highest);
        Ok(())
    }
}

impl Layout {
    /// `swizzle o offset o self`, which swizzles element offsets.
    ///
    /// ```
    /// # use layout_core::{Layout, Swizzle};
    /// let rows = Layout::row_major(&[8, 64].into())?;
    /// assert_eq!(rows.swizzled(Swizzle::new(3, 3, 3)?, 0)?.at([1, 0]), 72);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has a swizzle already, or coordinate strides.
    pub const fn swizzled(&self, swizzle: Swizzle, offset: i64) -> Result<Self, Error> {
        let layout = self.prefixed(Ok(Prefix::on_elements(swizzle, offset)));
        during!("composition"(Shown::Swizzle(swizzle), self.shown()), layout)
    }

    /// `swizzle o smem_ptr[element_bits] o offset o self`, which swizzles byte addresses as Hopper
    /// does. Offsets still count elements, from a base that has the
    /// [`swizzle_alignment`](Self::swizzle_alignment).
    ///
    /// # Errors
    /// As for [`swizzled`](Self::swizzled), or if the swizzle would split an element.
    pub const fn byte_swizzled(
        &self,
        swizzle: Swizzle,
        element_bits: u32,
        offset: i64,
    ) -> Result<Self, Error> {
        let layout = self.prefixed(Prefix::on_bytes(swizzle, element_bits as i64, offset));
        during!("composition"(Shown::Swizzle(swizzle), self.shown()), layout)
    }

    const fn prefixed(&self, prefix: Result<Prefix, Error>) -> Result<Self, Error> {
        if self.prefix.is_some() {
            refuse!(SecondSwizzle, Blame::Operand(0));
        }
        Self::from_tree(&self.tree, Some(tri!(prefix)))
    }

    /// The swizzle as written, in the unit that [`swizzle_element_bits`](Self::swizzle_element_bits)
    /// tells.
    pub const fn swizzle(&self) -> Option<Swizzle> {
        if let Some(prefix) = self.prefix { Some(prefix.swizzle) } else { None }
    }

    /// The 16 of `smem_ptr[16b]`, if the swizzle is on byte addresses.
    pub const fn swizzle_element_bits(&self) -> Option<u32> {
        if let Some(prefix) = self.prefix { prefix.element_bits } else { None }
    }

    /// The swizzle on element offsets, which is [`Swizzle::IDENTITY`] if there is none.
    ///
    /// # Laws
    /// Every offset is `element_swizzle().apply(swizzle_offset() + x)`, where `x` is the offset in
    /// [`unswizzled`](Self::unswizzled).
    pub const fn element_swizzle(&self) -> Swizzle {
        if let Some(prefix) = self.prefix { prefix.on_elements } else { Swizzle::IDENTITY }
    }

    /// The `k` of `Sw<..> o k o L`, in elements, or 0.
    pub const fn swizzle_offset(&self) -> i64 {
        if let Some(prefix) = self.prefix { prefix.offset } else { 0 }
    }

    /// The `L` of `Sw<..> o k o L`.
    #[must_use]
    pub const fn unswizzled(&self) -> Self {
        Self { prefix: None, ..*self }
    }

    /// The leaves of `strides` behind this layout's swizzle, if it has one.
    #[doc(hidden)]
    pub const fn restrided(&self, strides: &Self) -> Result<Self, Error> {
        self.with_tree(&strides.tree)
    }

    /// The alignment in bytes that a swizzle on byte addresses needs of the base, for the offsets
    /// to be these. Any other layout needs 1.
    pub const fn swizzle_alignment(&self) -> u64 {
        match self.prefix {
            Some(Prefix { swizzle, element_bits: Some(_), .. }) => swizzle.period() as u64,
            _ => 1,
        }
    }

    /// The same function with its swizzle stated on element offsets, so that the base needs no
    /// alignment.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let on_bytes: Layout = "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)".parse()?;
    /// let on_elements = on_bytes.as_position_independent_swizzle_layout();
    /// assert_eq!(on_elements.to_string(), "Sw<3,3,3> o 0 o (8,64):(64,1)");
    /// assert_eq!(on_elements.as_byte_swizzle_layout(16)?, on_bytes);
    /// assert_eq!(on_bytes.swizzle_alignment(), 1024);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    #[must_use]
    pub const fn as_position_independent_swizzle_layout(&self) -> Self {
        let Some(prefix @ Prefix { is_origin: false, .. }) = self.prefix else { return *self };
        Self { prefix: Some(Prefix::on_elements(prefix.on_elements, prefix.offset)), ..*self }
    }

    /// The same function with its swizzle stated on the byte addresses of such elements.
    ///
    /// # Errors
    /// If the width is no power of two, or the swizzle moves less than a byte.
    pub const fn as_byte_swizzle_layout(&self, element_bits: u32) -> Result<Self, Error> {
        let bits = element_bits as i64;
        during!("as_byte_swizzle_layout"(self.shown(), Shown::Int(bits)), self.on_bytes(bits))
    }

    const fn on_bytes(&self, bits: i64) -> Result<Self, Error> {
        let Some(prefix @ Prefix { is_origin: false, .. }) = self.prefix else { return Ok(*self) };
        let swizzle = tri!(tri!(prefix.on_elements.downcast(bits)).upcast(8));
        Ok(Self { prefix: Some(tri!(Prefix::on_bytes(swizzle, bits, prefix.offset))), ..*self })
    }
}
