//! The width of vectors in a layout with run-time integers.

use core::cell::Cell;

use super::{thread_vector_width, vector_width};
use crate::tree::{Slot, SymbolTable, Symbols, Tree};
use crate::{Error, Layout, SymbolicLayout, Tiler};

/// [`vector_width`] or [`thread_vector_width`] for a tile with run-time integers: the width that
/// holds whatever their values are.
pub(crate) const fn sure_vector_width(
    tile: &Layout,
    tv: Option<&Layout>,
    symbols: Symbols<'_>,
) -> Result<usize, Error> {
    if !tile.is_symbolic {
        return if let Some(tv) = tv { thread_vector_width(tile, tv) } else { vector_width(tile) };
    }
    // Particular values can give a greater width.
    symbols.unsettle();
    let Some(table) = symbols.0 else { refuse!(NeedsValue) };
    let width = tri!(match tv {
        None => vector_width(&tri!(least_lucky(tile, &table.get()))),
        Some(tv) => {
            let composed = tri!(tile.composition_in(&tri!(Tiler::layout(tv)), symbols));
            let composed = tri!(least_lucky(&composed, &table.get()));
            thread_vector_width(&composed, &tri!(Layout::column_major(&composed.shape())))
        }
    });
    // Larger values reach bits of the swizzle that these did not.
    let swizzle = tile.element_swizzle();
    Ok(if swizzle.bits() > 0 && width > 1 << swizzle.base() { 1 << swizzle.base() } else { width })
}

/// `layout` with an odd prime of its own for each run-time integer that is no product. None divides a
/// known number in it, so no stride is aligned, and no leaf continues another, by luck.
const fn least_lucky(layout: &Layout, table: &SymbolTable) -> Result<Layout, Error> {
    let (mut tree, mut values, mut candidate) = (layout.tree, [0; 256], 1);
    each!(number in 0, 2 * tree.len => {
        let slot = &mut tree.slots[number / 2];
        let (value, symbol) = match number % 2 {
            0 => (&mut slot.extent, slot.extent_symbol.take()),
            _ => (&mut slot.stride, slot.stride_symbol.take()),
        };
        let Some(symbol) = symbol else { continue };
        let factors = table.factors(symbol);
        each!(i in 0, factors.len => {
            let prime = &mut values[factors.symbols[i].0 as usize];
            while *prime == 0 {
                candidate += 2;
                *prime = if is_new_prime(candidate, &layout.tree) { candidate } else { 0 };
            }
            *value = mul!(*value, *prime);
        });
    });
    layout.with_tree(&tree)
}

const fn is_new_prime(number: i64, tree: &Tree) -> bool {
    each!(divisor in 3, number as usize => {
        if number % divisor as i64 == 0 {
            return false;
        }
    });
    each!(i in 0, tree.len => {
        let Slot { extent, stride, .. } = tree.slots[i];
        if extent % number == 0 || stride != 0 && stride % number == 0 {
            return false;
        }
    });
    true
}

impl SymbolicLayout {
    /// The [`vector_width`] that holds whatever the values of the inputs are.
    ///
    /// ```
    /// # use layout_core::SymbolicLayout;
    /// let tile: SymbolicLayout = "(128,64):(?ld{div=8},1)".parse()?;
    /// assert_eq!(tile.vector_width()?, 8);
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has coordinate strides.
    pub const fn vector_width(&self) -> Result<usize, Error> {
        sure_vector_width(&self.layout, None, Symbols(Some(&Cell::new(self.table))))
    }
}
