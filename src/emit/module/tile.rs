//! Memory under a layout, as tiled copies and atoms take it.

use core::fmt;
use std::prelude::rust_2024::*;
use std::sync::Arc;

use super::{Function, ModuleError, Pointer, Result};
use crate::Layout;
use crate::emit::{EmitError, Expr, Indexer};
use crate::numeric::DType;
use crate::tiled::TiledCopy;

/// Rows and columns in memory, whose extents are known at run time. A copy stays within them.
#[derive(Clone, Debug)]
pub struct Matrix {
    pointer: Pointer,
    places: Places,
}

/// The extents of a matrix, and the offset of each element.
#[derive(Clone)]
pub(super) struct Places {
    pub(super) extents: [Expr; 2],
    pub(super) offsets: Arc<Offsets>,
}

type Offsets = dyn Fn(&Expr, &Expr) -> Result<Expr> + Send + Sync;

/// A tile whose extents are constants: memory or registers under a layout, or a part of a [`Matrix`].
#[derive(Clone, Debug)]
pub struct Tile {
    pub(super) pointer: Pointer,
    pub(super) cells: Cells,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a kernel has few tiles")]
pub(super) enum Cells {
    Laid(Box<Layout>),
    Window {
        matrix: Places,
        shape: [usize; 2],
        origin: [Expr; 2],
    },
    /// A variable for each instruction of `tiled`, which points `step` further after each use.
    Stream {
        shape: [usize; 2],
        tiled: Box<TiledCopy>,
        cursors: Vec<Pointer>,
        step: Expr,
    },
}

impl Matrix {
    /// The matrix whose element in a row and a column lies `offset(row, column)` after `pointer`.
    pub fn new(
        pointer: &Pointer,
        extents: [impl Into<Expr>; 2],
        offset: impl Fn(&Expr, &Expr) -> Result<Expr> + Send + Sync + 'static,
    ) -> Self {
        let places = Places { extents: extents.map(Into::into), offsets: Arc::new(offset) };
        Self { pointer: pointer.clone(), places }
    }

    /// The matrix whose rows are `stride` elements apart.
    pub fn row_major(
        pointer: &Pointer,
        extents: [impl Into<Expr>; 2],
        stride: impl Into<Expr>,
    ) -> Self {
        let stride = stride.into();
        Self::new(pointer, extents, move |row, column| Ok(row * &stride + column))
    }

    /// The matrix under a layout of two modes.
    ///
    /// # Errors
    /// For another number of modes.
    pub fn of(pointer: &Pointer, layout: Indexer) -> Result<Self> {
        let extents = layout.mode_sizes().try_into();
        let extents: [Expr; 2] = extents
            .map_err(|all: Vec<_>| EmitError::RankMismatch { found: 2, expected: all.len() })?;
        Ok(Self::new(pointer, extents, move |row, column| Ok(layout.at([row, column])?)))
    }

    /// The tile of this `shape` at this `position` among such tiles. It may overhang the matrix.
    pub fn tile(&self, shape: [usize; 2], position: [impl Into<Expr>; 2]) -> Tile {
        let [row, column] = position.map(Into::into);
        let origin = [row * shape[0], column * shape[1]];
        let Self { pointer, places: matrix } = self.clone();
        Tile { pointer, cells: Cells::Window { matrix, shape, origin } }
    }
}

impl fmt::Debug for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Places").field("extents", &self.extents).finish_non_exhaustive()
    }
}

impl Tile {
    /// The tile under `layout`, which starts at `pointer`.
    ///
    /// # Errors
    /// If the layout has no offsets, or they leave the buffer.
    pub fn new(pointer: &Pointer, layout: &Layout) -> Result<Self> {
        let (first, last) = layout.offset_range()?;
        pointer.offset(first).require_inside(1).and(pointer.offset(last).require_inside(1))?;
        Ok(Self { pointer: pointer.clone(), cells: Cells::Laid(Box::new(*layout)) })
    }

    /// Where its offsets count from.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    /// The same tile so many `elements` further on, such as that of another stage.
    #[must_use]
    pub fn offset(&self, elements: impl Into<Expr>) -> Self {
        let (elements, mut cells) = (elements.into(), self.cells.clone());
        if let Cells::Stream { cursors, .. } = &mut cells {
            cursors.iter_mut().for_each(|cursor| *cursor = cursor.offset(&elements));
        }
        Self { pointer: self.pointer.offset(elements), cells }
    }

    pub(super) fn layout(&self, operation: &str) -> Result<&Layout> {
        match &self.cells {
            Cells::Laid(layout) => Ok(layout),
            _ => Err(ModuleError::operands(operation, "it cannot take a tile of a matrix there")),
        }
    }
}

impl Function {
    /// [`registers`](Self::registers) under a layout of (values, repeats in each mode), such as
    /// [`TiledMma::fragment`](crate::tiled::TiledMma::fragment) gives.
    ///
    /// # Errors
    /// As for `registers` and [`Tile::new`].
    pub fn fragment(&mut self, name: &str, element: DType, layout: &Layout) -> Result<Tile> {
        Tile::new(
            &self.registers(name, element, layout.offset_range()?.1.max(0) as usize + 1)?,
            layout,
        )
    }
}
