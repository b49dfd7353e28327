//! Counting in wider or narrower elements.

use crate::base::checked::ceil_div;
use crate::base::error::Blame;
use crate::tree::{Integer, Prefix, Shown, Slot, Symbols};
use crate::{Error, Layout};

impl Layout {
    /// The same memory in elements `factor` times as wide. A last, partial element counts as one.
    ///
    /// # Laws
    /// Without negative strides, its offsets are those of `self` divided by `factor`.
    ///
    /// ```
    /// # use layout_core::Layout;
    /// let halves: Layout = "(16,8):(8,1)".parse()?;
    /// assert_eq!(halves.upcast(4)?.to_string(), "(16,2):(2,1)");
    /// assert_eq!(halves.upcast(4)?.downcast(4)?, halves);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a stride and the factor do not divide one way or the other, if the small strides add up to
    /// a whole wide element, or if a swizzle would split one.
    pub const fn upcast(&self, factor: i64) -> Result<Self, Error> {
        self.upcast_in(factor, Symbols::NONE)
    }

    pub(crate) const fn upcast_in(&self, factor: i64, symbols: Symbols<'_>) -> Result<Self, Error> {
        during!("upcast"(self.shown(), Shown::Int(factor)), self.widened(factor, symbols))
    }

    const fn widened(&self, factor: i64, symbols: Symbols<'_>) -> Result<Self, Error> {
        tri!(self.require_castable(factor));
        let (mut tree, mut reach) = (self.tree, 0_i64);
        each!(i in 0, tree.len => {
            let Slot { extent, stride, extent_symbol, stride_symbol, .. } = tree.slots[i];
            let magnitude = stride.abs();
            if stride == 0 {
                continue;
            }
            if magnitude % factor != 0 && stride_symbol.is_some() {
                refuse!(NeedsValue);
            }
            if magnitude % factor != 0 && factor % magnitude != 0 {
                refuse!(NeitherDivides { left: stride, right: factor }, Blame::Stride(0, i as u8));
            }
            let merged = ceil_div(factor, magnitude);
            let within = if extent < merged && extent_symbol.is_none() { extent } else { merged };
            // Only run-time extents can saturate it.
            reach = reach.saturating_add((within - 1) * magnitude);
            tree.slots[i].set_count(tri!(symbols.ceil_div(self.tree.slots[i].count(), Integer::Known(merged))));
            tree.slots[i].stride = stride.signum() * ceil_div(magnitude, factor);
        });
        if reach >= factor {
            tri!(self.tree.root().require_offsets());
            refuse!(CastCarry { reach, factor }, Blame::Operand(0));
        }
        let Some(prefix) = self.prefix else { return Self::from_tree(&tree, None) };
        if prefix.offset % factor != 0 {
            refuse!(NotDivisible { dividend: prefix.offset, divisor: factor });
        }
        let offset = prefix.offset / factor;
        let prefix = match prefix.element_bits {
            Some(bits) => tri!(Prefix::on_bytes(prefix.swizzle, mul!(bits as i64, factor), offset)),
            None if prefix.is_origin => Prefix::origin(offset),
            None => Prefix::on_elements(tri!(prefix.swizzle.upcast(factor)), offset),
        };
        Self::from_tree(&tree, Some(prefix))
    }

    /// The same memory in elements `factor` times as narrow. The leaf of stride 1 grows.
    ///
    /// # Laws
    /// Its offsets are `factor * x + j` for each offset `x` of `self` and each `j < factor`.
    ///
    /// # Errors
    /// Unless exactly one leaf has stride 1 and none -1, or if elements would fall below a bit.
    pub const fn downcast(&self, factor: i64) -> Result<Self, Error> {
        during!("downcast"(self.shown(), Shown::Int(factor)), self.narrowed(factor))
    }

    const fn narrowed(&self, factor: i64) -> Result<Self, Error> {
        tri!(self.require_castable(factor));
        let (mut tree, mut found, mut grown) = (self.tree, 0, false);
        each!(i in 0, tree.len => {
            let slot = &mut tree.slots[i];
            found += (slot.stride.abs() == 1) as usize;
            if slot.stride.abs() == 1 && slot.stride_symbol.is_some() {
                refuse!(NeedsValue);
            }
            if slot.stride == 1 {
                (slot.extent, grown) = (mul!(slot.extent, factor), true);
            } else {
                slot.stride = mul!(slot.stride, factor);
            }
        });
        if !grown || found > 1 && factor > 1 {
            refuse!(UnitStrides { found: if grown { found } else { 0 } }, Blame::Operand(0));
        }
        let Some(prefix) = self.prefix else { return Self::from_tree(&tree, None) };
        let offset = mul!(prefix.offset, factor);
        let prefix = match prefix.element_bits {
            Some(bits) if bits as i64 % factor != 0 => {
                refuse!(NotDivisible { dividend: bits as i64, divisor: factor }, Blame::Operand(1));
            }
            Some(bits) => tri!(Prefix::on_bytes(prefix.swizzle, bits as i64 / factor, offset)),
            None if prefix.is_origin => Prefix::origin(offset),
            None => Prefix::on_elements(tri!(prefix.swizzle.downcast(factor)), offset),
        };
        Self::from_tree(&tree, Some(prefix))
    }

    /// The same memory in elements of `to_bits` instead of `from_bits`: CuTe's `recast_layout`.
    ///
    /// # Errors
    /// As for [`downcast`](Self::downcast) to the largest common unit and [`upcast`](Self::upcast)
    /// from it.
    pub const fn recast(&self, from_bits: u32, to_bits: u32) -> Result<Self, Error> {
        self.recast_in(from_bits, to_bits, Symbols::NONE)
    }

    pub(crate) const fn recast_in(
        &self,
        from_bits: u32,
        to_bits: u32,
        symbols: Symbols<'_>,
    ) -> Result<Self, Error> {
        let (from, to) = (from_bits as i64, to_bits as i64);
        during!(
            "recast_layout"(self.shown(), Shown::Int(from), Shown::Int(to)),
            self.rescaled(from, to, symbols)
        )
    }

    const fn rescaled(&self, from: i64, to: i64, symbols: Symbols<'_>) -> Result<Self, Error> {
        tri!(self.require_castable(if from < to { from } else { to }));
        let unit = crate::base::checked::gcd(from, to);
        let narrow = if from == unit { *self } else { tri!(self.narrowed(from / unit)) };
        narrow.widened(to / unit, symbols)
    }

    const fn require_castable(&self, factor: i64) -> Result<(), Error> {
        if factor < 1 {
            refuse!(NotPositive { value: factor }, Blame::Operand(1));
        }
        if self.has_coordinates {
            refuse!(CoordinateStride);
        }
        Ok(())
    }
}
