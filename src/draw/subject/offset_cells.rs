//! The text, colour and mark of each element of a layout.

use std::format;
use std::prelude::rust_2024::*;

use super::grid::{Grid, Labels, OffsetColors};
use crate::draw::DrawError;
use crate::draw::model::{Cell, Key, Mark, printable};
use crate::draw::palette::{BLANK, Color, HIGHLIGHT, MAX_CATEGORIES, RAMP_STEPS};
use crate::{Coord, IntTuple, Layout, Map, Swizzle};

/// The most characters of a user's label.
const LABEL_LENGTH: usize = 32;

pub(super) struct OffsetCells<'a> {
    map: Map,
    grid: &'a Grid<'a>,
    paint: Paint<'a>,
    pub(super) slice: Option<Slice>,
}

/// A choice of colours, checked against a layout.
enum Paint<'a> {
    Blank,
    Ramp { lowest: i64, highest: i64 },
    Chunk { base: u32, count: usize },
    Palette(&'a [[u8; 3]]),
    Row,
    Column,
    Layout(&'a Layout),
}

/// The 1-D coordinates that a [`Coord`] picks.
pub(super) struct Slice {
    coordinate: Coord,
    pub(super) first: usize,
    free: Layout,
}

impl Slice {
    fn new(layout: &Layout, coordinate: &Coord) -> Result<Self, DrawError> {
        // An entry past the end of its mode would extend the mode, to cells that are not there.
        let (shape, fixed_modes) = (layout.shape(), layout.dice(coordinate)?.unswizzled());
        let sizes = match coordinate.depth() {
            0 => Vec::from([layout.size()]),
            _ => fixed_modes.modes().map(|mode| mode.size()).collect(),
        };
        if coordinate.leaves().flatten().zip(sizes).any(|(entry, size)| entry as u64 >= size as u64)
        {
            let (coordinate, shape) = (coordinate.to_string(), shape.to_string());
            return Err(DrawError::SliceOutside { coordinate, shape });
        }
        let indices = Layout::column_major(&shape)?;
        let first = indices.slice_offset(coordinate)?.as_int().unwrap_or(0) as usize;
        Ok(Self { coordinate: *coordinate, first, free: indices.slice(coordinate)? })
    }

    fn contains(&self, index: usize) -> bool {
        let moving = self.free.leaves().filter(|leaf| leaf.extent > 1);
        let free: i64 =
            moving.map(|leaf| index as i64 / leaf.stride % leaf.extent * leaf.stride).sum();
        index - free as usize == self.first
    }
}

impl<'a> OffsetCells<'a> {
    /// The cells of `map`, which is the grid's own with or without its last swizzle.
    pub(super) fn new(grid: &'a Grid<'a>, map: Map) -> Result<Self, DrawError> {
        let swizzle = grid.map.split_swizzle().map_or(Swizzle::IDENTITY, |(swizzle, _)| swizzle);
        let layout = map.innermost();
        let paint = match &grid.colors {
            OffsetColors::Auto if swizzle.bits() > 0 => {
                let base = swizzle.target_mask().trailing_zeros();
                Paint::Chunk { base, count: 1 << swizzle.bits().min(MAX_CATEGORIES.ilog2()) }
            }
            OffsetColors::Auto if map.has_coordinate_strides() => Paint::Blank,
            OffsetColors::Auto | OffsetColors::Offset => {
                let (lowest, highest) = map.offset_range().or_else(|_| map.bounds())?;
                Paint::Ramp { lowest, highest }
            }
            &OffsetColors::Modulo(count @ 1..=MAX_CATEGORIES) => Paint::Chunk { base: 0, count },
            &OffsetColors::Modulo(count) => return Err(DrawError::BadColorCount { count }),
            OffsetColors::Palette(colors) => match colors.len() {
                1..=MAX_CATEGORIES => Paint::Palette(colors),
                count => return Err(DrawError::BadColorCount { count }),
            },
            OffsetColors::Row => Paint::Row,
            OffsetColors::Column => Paint::Column,
            OffsetColors::Layout(colors) if colors.size() == layout.size() => Paint::Layout(colors),
            OffsetColors::Layout(colors) => {
                let (found, expected) = (colors.size(), layout.size());
                return Err(DrawError::ColorLayoutSize { found, expected });
            }
            OffsetColors::Plain => Paint::Blank,
        };
        if let Labels::Values { length, .. } = grid.labels {
            let (lowest, highest) = map.offset_range()?;
            if lowest < 0 || highest as u64 >= length as u64 {
                let offset = if lowest < 0 { lowest } else { highest };
                return Err(DrawError::MissingValue { offset, length });
            }
        }
        let slice = grid.slice.as_ref().map(|slice| Slice::new(layout, slice)).transpose()?;
        Ok(Self { map, grid, paint, slice })
    }

    /// The element with the 1-D coordinate `index`, drawn at `[row, column]`.
    pub(super) fn cell(
        &self,
        index: usize,
        place: [usize; 2],
        labelled: bool,
    ) -> Result<Cell, DrawError> {
        let offset = || self.map.try_signed_at_index(index);
        let category = |value: i64, count: usize| {
            Color::category(value.rem_euclid(count as i64) as usize, count)
        };
        let background = self.grid.background.map_or(BLANK, Color);
        let fill = match self.paint {
            Paint::Blank => background,
            Paint::Ramp { lowest, highest } => {
                let above = u128::from(offset()?.abs_diff(lowest)) * (RAMP_STEPS - 1) as u128;
                Color::ramp((above / u128::from(highest.abs_diff(lowest).max(1))) as usize)
            }
            Paint::Chunk { base, count } => category(offset()? >> base, count),
            Paint::Palette(colors) => {
                Color(colors[offset()?.rem_euclid(colors.len() as i64) as usize])
            }
            Paint::Row => Color::category(place[0], 8),
            Paint::Column => Color::category(place[1], 8),
            Paint::Layout(colors) => category(colors.try_signed_at_index(index)?, 8),
        };
        let text = match &self.grid.labels {
            _ if !labelled => String::new(),
            Labels::Offsets if self.map.has_coordinate_strides() => {
                self.map.crd2idx(&IntTuple::int(index as i64))?.to_string()
            }
            Labels::Offsets => offset()?.to_string(),
            Labels::Values { text, .. } => {
                shortened(&text(offset()? as usize, self.grid.precision.map(usize::from)))
            }
            Labels::ByIndex(text) => shortened(&text(index)),
        };
        Ok(match &self.slice {
            None => Cell::new(text, fill),
            Some(slice) if slice.contains(index) => {
                let is_auto = matches!(self.paint, Paint::Blank | Paint::Ramp { .. });
                let fill =
                    self.grid.highlight.map_or(if is_auto { HIGHLIGHT } else { fill }, Color);
                Cell { mark: Some(Mark::Chosen), ..Cell::new(text, fill) }
            }
            Some(_) => Cell::new(text, background),
        })
    }

    /// What the colours mean, in a picture of this many rows and columns.
    pub(super) fn legend(&self, noun: &str, [rows, columns]: [usize; 2]) -> Vec<Key> {
        let cycle = |meaning: &str, used: usize| {
            Key::categories(format!("{meaning} mod 8"), 0..used.min(8), 8)
        };
        let colors = match self.paint {
            Paint::Blank => None,
            Paint::Ramp { .. } if self.slice.is_some() => None,
            _ if self.slice.is_some() && self.grid.highlight.is_some() => None,
            Paint::Ramp { lowest, highest } => {
                Some(Key::Ramp { meaning: noun.into(), lowest, highest })
            }
            Paint::Chunk { base: 0, count } => {
                Some(Key::categories(format!("{noun} mod {count}"), 0..count, count))
            }
            Paint::Chunk { base, count } => {
                let meaning = format!("{noun} / {} mod {count}", 1_i64 << base);
                Some(Key::categories(meaning, 0..count, count))
            }
            Paint::Palette(colors) => Some(Key::Swatches {
                meaning: format!("{noun} mod {}", colors.len()),
                swatches: (0..).zip(colors).map(|(i, &rgb)| (Color(rgb), format!("{i}"))).collect(),
            }),
            Paint::Row => Some(cycle("row", rows)),
            Paint::Column => Some(cycle("column", columns)),
            Paint::Layout(colors) => {
                Some(cycle(&format!("value of {colors}"), colors.try_cosize().unwrap_or(8)))
            }
        };
        let slice = self.slice.as_ref().map(|Slice { coordinate, .. }| {
            let start =
                self.map.as_layout().and_then(|layout| layout.slice_offset(coordinate).ok());
            let part = match start.filter(|start| start.as_int() != Some(0)) {
                Some(start) => self
                    .map
                    .innermost()
                    .slice(coordinate)
                    .map(|part| format!(" = {start} + {part}")),
                None => self.map.slice(coordinate).map(|part| format!(" = {part}")),
            };
            let meaning = format!("slice {coordinate}{}", part.unwrap_or_default());
            Key::Mark { meaning, mark: Mark::Chosen }
        });
        colors.into_iter().chain(slice).collect()
    }
}

fn shortened(label: &str) -> String {
    match label.char_indices().nth(LABEL_LENGTH) {
        Some((end, _)) => format!("{}...", printable(&label[..end])),
        None => printable(label),
    }
}
