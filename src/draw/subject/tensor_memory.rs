//! Tensor memory, with the element that each cell holds.

use std::format;
use std::prelude::rust_2024::*;

use crate::Layout;
use crate::draw::model::{Cell, Key, Nesting};
use crate::draw::palette::{Color, RAMP_STEPS};
use crate::draw::sheet::{Sheet, Side, tables};
use crate::draw::{Detail, DrawError, MAX_OWNERS, Picture};
use crate::hardware::TmemLayout;
use crate::hardware::tensor_memory::{LANES, WARP_LANES};

/// Draws the lanes and columns of tensor memory, with the coordinate of each element in its cell.
///
/// The colour follows the first mode, and a rule divides the lanes of one warp from the next one's.
///
/// ```
/// # use layout_dsl::atoms::SM100_64x8x16_F32F16F16_SS as ATOM;
/// # use layout_dsl::{draw::TensorMemory, hardware::TmemLayout};
/// let accumulator = TmemLayout::accumulator(ATOM.atom(), [64, 8])?.matrix()?;
/// assert!(TensorMemory::new(&accumulator).draw()?.to_string().contains("32 │ 16,0 16,1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TensorMemory {
    tensor: TmemLayout,
    detail: Detail,
}

impl TensorMemory {
    /// A picture of `tensor`. Where coordinates share an element, it names the first.
    pub fn new(tensor: &TmemLayout) -> Self {
        Self { tensor: *tensor, detail: Detail::Auto }
    }

    /// Chooses how much is drawn. The rows of a window are lanes.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// The picture.
    ///
    /// # Errors
    /// Past [`MAX_OWNERS`] elements, or if a window lies outside.
    pub fn draw(&self) -> Result<Picture, DrawError> {
        let (layout, bits) = (self.tensor.layout(), self.tensor.element_bits());
        let (columns, slots) = (self.tensor.columns() as usize, 32 / bits as usize);
        let distinct = layout.filter_zeros();
        if distinct.size() > MAX_OWNERS {
            return Err(DrawError::TooManyOwners { elements: distinct.size() });
        }
        let indices = Layout::column_major(&layout.shape())?;
        let indices = Layout::new(&distinct.shape(), &indices.stride())?;
        let mut held = std::vec![None; LANES as usize * columns * slots];
        for (offset, index) in distinct.offsets()?.zip(indices.offsets()?) {
            let place = self.tensor.address(offset);
            let cell = place.lane as usize * columns + place.column as usize;
            held[cell * slots + (place.bit / bits) as usize].get_or_insert(index as usize);
        }

        let extents = Vec::from_iter(layout.modes().map(|mode| mode.size()));
        let rows = extents.first().copied().unwrap_or(1);
        let coordinate = |&(mut index): &usize| {
            let digits = extents.iter().map(|extent| {
                let digit = index % extent;
                index /= extent;
                digit.to_string()
            });
            Vec::from_iter(digits).join(",")
        };
        let cell = |lane: usize, column: usize, is_labelled: bool| {
            let mut here =
                held[(lane * columns + column) * slots..][..slots].iter().flatten().peekable();
            let Some(&first) = here.peek() else { return Ok(Cell::blank()) };
            let fill = Color::ramp(
                ((first % rows) as u128 * (RAMP_STEPS - 1) as u128 / (rows - 1).max(1) as u128)
                    as usize,
            );
            let lines = Vec::from_iter(here.filter(|_| is_labelled).map(coordinate));
            Ok(Cell::new(lines.join("\n"), fill))
        };
        let sheet = Sheet {
            title: String::new(),
            rows: Side {
                nesting: Nesting::Ruled(WARP_LANES as usize),
                ..Side::new("lane", LANES as usize, Some(0))
            },
            columns: Side::new("column", columns, Some(1)),
            cell: Box::new(cell),
        };
        let parts = tables(&[Some(sheet)], 1, &self.detail)?;
        let legend = [Key::Ramp { meaning: "row".into(), lowest: 0, highest: rows as i64 - 1 }];
        let allocated =
            TmemLayout::allocate([&self.tensor]).map_or(columns, |all| all.columns as usize);
        let note = format!(
            "tensor memory: {bits}-bit elements in {columns} columns, of {allocated} to allocate"
        );
        Ok(Picture::new(layout.to_string(), parts, 2, legend.into()).note(&note))
    }
}
