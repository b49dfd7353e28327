//! Choosing what to show of a grid that may be far too large to show whole.

use std::format;
use std::ops::Range;
use std::prelude::rust_2024::*;

use super::model::{Axis, Cell, Nesting, Panel, Part, Table};
use super::{DrawError, MAX_CELLS};

/// The most cells, and the longest side, that [`Detail::Auto`] draws in full.
const AUTO_CELLS: usize = 2048;
const AUTO_SIDE: usize = 128;
/// The side of the corner that it enlarges otherwise.
const CORNER_SIDE: usize = 16;
/// The most dots along a side of an overview.
const OVERVIEW_SIDE: usize = 256;
/// The fewest dots between its rules.
const RULE_SPACING: usize = 8;

/// How much of a grid is drawn with its numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// All of it up to 2,048 cells and 128 along a side. A larger one gets an overview, with a
    /// corner enlarged.
    #[default]
    Auto,
    /// Every cell, up to [`MAX_CELLS`].
    Full,
    /// An overview, with these rows and columns enlarged. `None` leaves the choice as in `Auto`.
    Window {
        /// The rows: mode 0, or M.
        rows: Option<Range<usize>>,
        /// The columns: the other modes, or N.
        columns: Option<Range<usize>>,
    },
}

/// A grid whose cells are made on demand.
pub(super) struct Sheet<'a> {
    pub(super) title: String,
    pub(super) rows: Side,
    pub(super) columns: Side,
    pub(super) cell: Box<CellAt<'a>>,
}

/// The cell at a row and a column, with its text if the flag is set.
type CellAt<'a> = dyn Fn(usize, usize, bool) -> Result<Cell, DrawError> + 'a;

#[derive(Clone)]
pub(super) struct Side {
    pub(super) name: String,
    pub(super) extent: usize,
    /// The coordinates that one cell stands for.
    pub(super) run: usize,
    pub(super) nesting: Nesting,
    /// The range of a [`Detail::Window`] that it follows: 0 for rows, 1 for columns.
    pub(super) follows: Option<usize>,
    /// The coordinates that a corner should hold.
    pub(super) focus: Range<usize>,
}

impl Side {
    pub(super) fn new(name: &str, extent: usize, follows: Option<usize>) -> Self {
        Self { name: name.into(), extent, run: 1, nesting: Nesting::Hidden, follows, focus: 0..1 }
    }

    fn cells(&self) -> usize {
        self.extent / self.run
    }

    /// The coordinates that are drawn with their numbers, when not all are.
    fn window(&self, detail: &Detail) -> Result<Range<usize>, DrawError> {
        let asked = match (detail, self.follows) {
            (Detail::Window { rows, columns }, Some(side)) => [rows, columns][side].clone(),
            _ => None,
        };
        let Some(Range { start, end }) = asked else {
            let block = CORNER_SIDE.saturating_mul(self.run);
            let start = self.focus.start / block * block;
            let blocks = (self.focus.end - start).div_ceil(block).min(4);
            return Ok(start..self.extent.min(start.saturating_add(block.saturating_mul(blocks))));
        };
        if start >= end || end > self.extent {
            let axis = if self.follows == Some(0) { "rows" } else { "columns" };
            return Err(DrawError::BadWindow { axis, start, end, extent: self.extent });
        }
        Ok(start / self.run * self.run..end.next_multiple_of(self.run))
    }

    fn axis(&self, range: &Range<usize>) -> Axis {
        let ticks = range.clone().step_by(self.run).collect();
        Axis { name: self.name.clone(), ticks, nesting: self.nesting.clone() }
    }

    /// The coordinates between the dots of an overview.
    fn sampling(&self) -> usize {
        self.cells().div_ceil(OVERVIEW_SIDE) * self.run
    }

    fn sampled(&self) -> Axis {
        let (step, name) = (self.sampling(), &self.name);
        let period = match &self.nesting {
            Nesting::Hidden => None,
            Nesting::Ruled(period) => Some(*period),
            Nesting::Levels(levels) => levels.last().map(|outermost| outermost.period),
        };
        Axis {
            name: if step == self.run {
                name.clone()
            } else {
                format!("{name} (1 in {step})").trim_start().into()
            },
            ticks: (0..self.extent).step_by(step).collect(),
            nesting: match period {
                Some(period) if period / step >= RULE_SPACING => Nesting::Ruled(period),
                _ => Nesting::Hidden,
            },
        }
    }
}

impl Sheet<'_> {
    fn panel(&self, rows: Axis, columns: Axis, labelled: bool) -> Result<Panel, DrawError> {
        let mut cells = Vec::with_capacity(rows.len() * columns.len());
        for &row in &rows.ticks {
            for &column in &columns.ticks {
                cells.push((self.cell)(row, column, labelled)?);
            }
        }
        Ok(Panel { title: self.title.clone(), rows, columns, cells, frame: None })
    }

    /// Every cell of a sheet that is known to be small.
    pub(super) fn whole(&self) -> Result<Panel, DrawError> {
        let [rows, columns] = [&self.rows, &self.columns].map(|side| side.axis(&(0..side.extent)));
        self.panel(rows, columns, true)
    }

    fn ranges(&self, detail: &Detail, whole: bool) -> Result<[Range<usize>; 2], DrawError> {
        if whole {
            return Ok([0..self.rows.extent, 0..self.columns.extent]);
        }
        Ok([self.rows.window(detail)?, self.columns.window(detail)?])
    }

    fn overview(&self, detail: &Detail) -> Result<Panel, DrawError> {
        let [rows, columns] = self.ranges(detail, false)?;
        let dots = |side: &Side, range: Range<usize>| {
            range.start / side.sampling()..range.end.div_ceil(side.sampling())
        };
        let frame = Some([dots(&self.rows, rows), dots(&self.columns, columns)]);
        Ok(Panel { frame, ..self.panel(self.rows.sampled(), self.columns.sampled(), false)? })
    }
}

/// Whether [`Detail::Auto`] draws a grid of this size in full.
pub(super) fn is_small(rows: usize, columns: usize) -> bool {
    rows.max(columns) <= AUTO_SIDE && rows * columns <= AUTO_CELLS
}

/// The sheets in rows of `per_row`: one table of them in full, or their overviews and then their
/// windows.
pub(super) fn tables(
    sheets: &[Option<Sheet<'_>>],
    per_row: usize,
    detail: &Detail,
) -> Result<Vec<Part>, DrawError> {
    let whole = match detail {
        Detail::Auto => {
            sheets.iter().flatten().all(|s| is_small(s.rows.cells(), s.columns.cells()))
        }
        Detail::Full => true,
        Detail::Window { .. } => false,
    };
    let (mut cells, mut cuts) = (0, Vec::new());
    for sheet in sheets.iter().flatten() {
        let [rows, columns] = sheet.ranges(detail, whole)?;
        cells +=
            (rows.len() / sheet.rows.run) as u128 * (columns.len() / sheet.columns.run) as u128;
        if !whole {
            for (noun, side, range) in
                [("rows", &sheet.rows, rows), ("columns", &sheet.columns, columns)]
            {
                let noun = if side.name.len() == 1 { &side.name } else { noun };
                let cut = format!("{noun} {range:?} of {}", side.extent);
                if range.len() < side.extent && !cuts.contains(&cut) {
                    cuts.push(cut);
                }
            }
        }
    }
    if cells > MAX_CELLS as u128 {
        return Err(DrawError::TooManyCells { cells });
    }
    let table = |heading, is_overview, panel: &dyn Fn(&Sheet<'_>) -> Result<Panel, DrawError>| {
        let panels = sheets.iter().map(|sheet| sheet.as_ref().map(panel).transpose());
        let panels = panels.collect::<Result<_, _>>()?;
        Ok::<_, DrawError>(Part::Table(Table { heading, panels, per_row, is_overview }))
    };
    let numbered = table(cuts.join(", "), false, &|sheet| {
        let [rows, columns] = sheet.ranges(detail, whole)?;
        sheet.panel(sheet.rows.axis(&rows), sheet.columns.axis(&columns), true)
    })?;
    if whole {
        return Ok(Vec::from([numbered]));
    }
    Ok(Vec::from([table("overview".into(), true, &|sheet| sheet.overview(detail))?, numbered]))
}
