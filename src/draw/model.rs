//! What a picture shows, apart from how it is drawn.

use std::ops::Range;
use std::prelude::rust_2024::*;

use super::Picture;
use super::palette::{BLANK, Color};

/// One of the parts that a picture sets in rows.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Table(Table),
    Picture(Picture),
}

/// Panels with one size of cell, whose rows and columns line up.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Table {
    pub(super) heading: String,
    /// Row by row. `None` leaves a place empty.
    pub(super) panels: Vec<Option<Panel>>,
    pub(super) per_row: usize,
    /// Whether the cells are dots without text.
    pub(super) is_overview: bool,
}

/// One grid of cells.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Panel {
    pub(super) title: String,
    pub(super) rows: Axis,
    pub(super) columns: Axis,
    /// Row by row.
    pub(super) cells: Vec<Cell>,
    /// In an overview, the rows and columns that are enlarged beside it.
    pub(super) frame: Option<[Range<usize>; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Axis {
    pub(super) name: String,
    /// The coordinate of each row or column.
    pub(super) ticks: Vec<usize>,
    pub(super) nesting: Nesting,
}

/// How an axis shows the leaves of its mode.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Nesting {
    Hidden,
    /// A rule after every so many coordinates.
    Ruled(usize),
    /// A band of coordinates and a border for each level, from the innermost.
    Levels(Vec<Level>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Level {
    pub(super) name: String,
    /// The product of the extents inside it.
    pub(super) period: usize,
    pub(super) extent: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cell {
    /// Lines, split by `\n`.
    pub(super) text: String,
    pub(super) fill: Color,
    /// The colours of further owners.
    pub(super) stripes: Vec<Color>,
    pub(super) mark: Option<Mark>,
    /// Neighbours with the same thread and register are drawn as one.
    pub(super) group: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Chosen,
    Conflict,
}

/// One entry of a legend.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Key {
    Swatches { meaning: String, swatches: Vec<(Color, String)> },
    Ramp { meaning: String, lowest: i64, highest: i64 },
    Mark { meaning: String, mark: Mark },
    Sample { meaning: String, color: Color },
    Joined { meaning: String },
}

impl Cell {
    pub(super) fn new(text: String, fill: Color) -> Self {
        Self { text, fill, stripes: Vec::new(), mark: None, group: None }
    }

    pub(super) fn blank() -> Self {
        Self::new(String::new(), BLANK)
    }
}

impl Part {
    pub(super) fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }
}

impl Panel {
    /// Whether a cell is drawn as one with the cell `[down, right]` from it.
    pub(super) fn joins(&self, row: usize, column: usize, [down, right]: [usize; 2]) -> bool {
        let inside = row + down < self.rows.len() && column + right < self.columns.len();
        let group = self.cell(row, column).group;
        inside && group.is_some() && self.cell(row + down, column + right).group == group
    }

    pub(super) fn has_joins(&self) -> bool {
        let mut places =
            (0..self.cells.len()).map(|i| (i / self.columns.len(), i % self.columns.len()));
        places
            .any(|(row, column)| self.joins(row, column, [0, 1]) || self.joins(row, column, [1, 0]))
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> &Cell {
        &self.cells[row * self.columns.len() + column]
    }
}

impl Axis {
    pub(super) fn len(&self) -> usize {
        self.ticks.len()
    }

    /// The outermost level that steps just before `position`, unless it is the innermost.
    pub(super) fn border(&self, position: usize) -> Option<usize> {
        let (before, after) = (self.ticks[position.checked_sub(1)?], self.ticks[position]);
        let steps = |period: usize| before / period != after / period;
        match &self.nesting {
            Nesting::Hidden => None,
            Nesting::Ruled(period) => steps(*period).then_some(1),
            Nesting::Levels(levels) => {
                levels.iter().rposition(|level| steps(level.period)).filter(|&level| level > 0)
            }
        }
    }

    /// The lines of coordinates beside the cells, from the nearest.
    pub(super) fn bands(&self) -> Vec<Band<'_>> {
        let band = |name, period: usize, extent: usize| {
            let (mut spans, mut start) = (Vec::new(), 0);
            for run in self.ticks.chunk_by(|a, b| a / period == b / period) {
                spans.push((start..start + run.len(), (run[0] / period % extent).to_string()));
                start += run.len();
            }
            Band { name, spans }
        };
        match &self.nesting {
            Nesting::Levels(levels) => {
                levels.iter().map(|level| band(&level.name, level.period, level.extent)).collect()
            }
            _ => Vec::from([band("", 1, usize::MAX)]),
        }
    }
}

/// One line of coordinates.
pub(super) struct Band<'a> {
    pub(super) name: &'a str,
    /// The rows or columns that share a coordinate, and its text.
    pub(super) spans: Vec<(Range<usize>, String)>,
}

impl Band<'_> {
    /// The length of the longest coordinate.
    pub(super) fn digits(&self) -> usize {
        self.spans.iter().map(|(_, text)| text.len()).max().unwrap_or(0)
    }
}

impl Key {
    /// The categories `0..count` in their colours.
    pub(super) fn categories(
        meaning: String,
        used: impl Iterator<Item = usize>,
        count: usize,
    ) -> Self {
        let swatches = used.map(|i| (Color::category(i, count), i.to_string())).collect();
        Self::Swatches { meaning, swatches }
    }
}

/// A user's text on one line, without the characters that XML forbids or a terminal obeys.
pub(super) fn printable(text: &str) -> String {
    let clean = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(clean).collect()
}

/// The width of a line in a monospaced font, in which East Asian characters take two places.
pub(super) fn width(line: &str) -> usize {
    line.chars()
        .map(|c| if c < '\u{2e80}' || c == char::REPLACEMENT_CHARACTER { 1 } else { 2 })
        .sum()
}

/// `text` in lines of at most `limit` places, broken at spaces where it has them.
pub(super) fn wrap(mut text: &str, limit: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut used = 0;
        let overflow = text.char_indices().find(|&(_, c)| {
            used += width(c.encode_utf8(&mut [0; 4]));
            used > limit
        });
        let end = match overflow {
            None => text.len(),
            Some((end, ' ')) => end,
            Some((end, _)) => text[..end].rfind([' ', ',', ':']).map_or(end, |at| at + 1),
        };
        lines.push(text[..end].trim_end());
        text = text[end..].trim_start();
    }
    lines
}
