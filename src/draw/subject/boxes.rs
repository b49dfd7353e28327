//! A tile as TMA moves it: its boxes, and the rows of one under the swizzle.

use std::format;
use std::prelude::rust_2024::*;

use super::{Grid, OffsetColors};
use crate::Layout;
use crate::draw::model::Key;
use crate::draw::{Detail, DrawError, Picture};
use crate::hardware::{SwizzleMode, Tma};

const CHUNK_BITS: u32 = 128;

/// The rows of a box that are drawn: two periods of any swizzle.
const ROWS: i64 = 16;

impl Picture {
    /// Which box holds each element of a tile, beside where the first rows of a box land in shared
    /// memory. `detail` is for the tile.
    ///
    /// # Errors
    /// If `detail` asks for too many cells, or for some outside the tile.
    pub fn tma_boxes(tma: &Tma, detail: Detail) -> Result<Self, DrawError> {
        let extents = Vec::from_iter(tma.box_extents().iter().map(|&extent| i64::from(extent)));
        let (size, tile) =
            (extents.iter().product::<i64>() * tma.widening(), tma.shared().unswizzled());
        let count = tile.size() as i64 / size;
        let numbers = Layout::flat(&[size, count], &[0, 1])?.composition(&tile.compact_like()?)?;
        let colors = count.min(8) as usize;
        let mut boxes =
            Grid::new(&numbers).colors(OffsetColors::Modulo(colors)).detail(detail).draw()?;
        boxes.legend = Vec::from([Key::categories(format!("box mod {colors}"), 0..colors, colors)]);

        let chunks = extents[0] * i64::from(tma.data_type().bits()) / i64::from(CHUNK_BITS);
        let rows =
            Layout::flat(&[extents[1..].iter().product::<i64>().min(ROWS), chunks], &[chunks, 1])?;
        let grid = match tma.swizzle_mode() {
            SwizzleMode::None => Grid::new(&rows),
            mode => Grid::new(&rows.swizzled(mode.swizzle().upcast(16)?, 0)?).before_and_after(),
        };
        let shape = Vec::from_iter(extents.iter().map(i64::to_string)).join("×");
        let parts = [
            boxes.title("the box of each element, by rising address"),
            grid.draw()?.title("the first rows of a box: where each 16 bytes land, in units of 16"),
        ];
        Ok(Self::column(parts).title(&format!("{} in boxes of {shape}", tma.shared())))
    }
}
