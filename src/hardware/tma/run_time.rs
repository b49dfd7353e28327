//! Copies whose global layout has run-time integers.

use super::error::refuse;
use super::{GlobalLeaf, List, Tma, TmaOptions};
use crate::hardware::HardwareError;
use crate::{IntTuple, Layout, SymbolicInt, SymbolicLayout};

impl Tma {
    /// [`new`](Self::new) for a global layout with run-time extents and strides. The rules that
    /// depend on those are checked by [`bind`](Self::bind), or by the emitted host code.
    ///
    /// # Errors
    /// If the copy breaks a rule whatever the values.
    #[inline]
    pub fn symbolic(
        global: &SymbolicLayout,
        shared: &Layout,
        tile: &IntTuple,
        options: TmaOptions,
    ) -> Result<Self, HardwareError> {
        let has_coordinates = global.leaves().any(|leaf| leaf.basis != crate::Basis::OFFSET);
        if global.element_swizzle().bits() > 0 || global.swizzle_offset() != 0 || has_coordinates {
            refuse!(NotStrided);
        }
        let mut leaves = List::new(GlobalLeaf::UNIT);
        global.leaves().for_each(|leaf| leaves.push(GlobalLeaf::new(leaf.extent, leaf.stride)));
        let tma = Self::plan(&leaves, &nesting(global)?, shared, tile, options)?;
        Ok(Self { symbolic: global.inputs().next().map(|_| *global), ..tma })
    }

    /// The same copy with these values of the global layout's integers, by name. Its box and its
    /// instructions stay as they are.
    ///
    /// # Errors
    /// As for [`SymbolicLayout::bind`], or if the values break a rule of the driver.
    #[inline]
    pub fn bind(&self, values: &[(&str, i64)]) -> Result<Self, HardwareError> {
        let global = self.symbolic.unwrap_or(Layout::EMPTY.into()).bind(values)?;
        let mut bound = Self { symbolic: None, ..*self };
        let fill = |integer: &mut SymbolicInt, value| {
            if !matches!(integer, SymbolicInt::Known(_)) {
                *integer = SymbolicInt::Known(value);
            }
        };
        for (own, leaf) in bound.leaves.items.iter_mut().zip(global.leaves()) {
            fill(&mut own.extent, leaf.extent);
            fill(&mut own.stride, leaf.stride);
        }
        for dimension in &mut bound.dimensions.items {
            if let Some(leaf) = global.leaf(dimension.leaf) {
                fill(&mut dimension.extent, leaf.extent);
                fill(&mut dimension.stride, leaf.stride);
            }
        }
        bound.checked_map()?;
        Ok(bound)
    }
}

/// A tuple that is nested as `layout` is.
#[inline]
fn nesting(layout: &SymbolicLayout) -> Result<IntTuple, HardwareError> {
    if layout.depth() == 0 {
        return Ok(IntTuple::int(1));
    }
    let mut modes = IntTuple::nested(&[])?;
    for mode in 0..layout.rank() {
        modes = modes.concat(&IntTuple::nested(&[nesting(&layout.mode(mode)?)?])?)?;
    }
    Ok(modes)
}
