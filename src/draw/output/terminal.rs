//! A picture as a table of text, with or without colours.

use std::format;
use std::prelude::rust_2024::*;

use crate::draw::Picture;
use crate::draw::model::{Cell, Key, Mark, Panel, Part, Table, width};
use crate::draw::palette::{Color, RAMP_STEPS};

/// Between blocks that stand side by side.
const GUTTER: usize = 3;
/// Panels that need not line up go one under another past this width.
const PAGE_WIDTH: usize = 100;

/// Text, and the places that it takes on the screen.
#[derive(Clone, Default)]
struct Line {
    text: String,
    width: usize,
}

type Block = Vec<Line>;

impl Line {
    fn of(text: &str) -> Self {
        Self { text: text.into(), width: width(text) }
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.width += width(text);
    }

    fn push_on(&mut self, fill: Option<Color>, text: &str) {
        let Some(fill) = fill else { return self.push(text) };
        let ([r, g, b], [red, green, blue]) = (fill.ink().0, fill.0);
        self.text.push_str(&format!("\x1b[38;2;{r};{g};{b};48;2;{red};{green};{blue}m"));
        self.push(text);
        self.text.push_str("\x1b[0m");
    }

    fn pad(&mut self, width: usize) {
        self.push(&" ".repeat(width.saturating_sub(self.width)));
    }
}

pub(in crate::draw) fn render(picture: &Picture, colored: bool) -> String {
    let lines = Terminal { colored }.picture(picture);
    lines.iter().flat_map(|line| [line.text.trim_end(), "\n"]).collect()
}

#[derive(Clone, Copy)]
struct Terminal {
    colored: bool,
}

impl Terminal {
    fn picture(self, picture: &Picture) -> Block {
        let heading = [&picture.title].into_iter().chain(&picture.notes);
        let mut block = Vec::from_iter(heading.filter(|t| !t.is_empty()).map(|t| Line::of(t)));
        let parts = picture.parts.iter().filter_map(|part| match part {
            Part::Table(table) => (!table.is_overview).then(|| self.table(table)),
            Part::Picture(picture) => Some(self.picture(picture)),
        });
        block.extend(on_page(&Vec::from_iter(parts), picture.per_row));
        block.extend(picture.legend.iter().filter_map(|key| self.key(key)));
        block
    }

    fn table(self, table: &Table) -> Block {
        let panels = || table.panels.iter().flatten();
        let cells = || panels().flat_map(|panel| &panel.cells);
        let ticks = panels().map(|panel| panel.columns.bands()[0].digits());
        let longest = cells().map(|cell| width(&cell.text)).chain(ticks).max().unwrap_or(0);
        let spacing = if cells().any(|cell| cell.mark.is_some()) { 2 } else { 1 };
        let margin = panels().map(row_labels).map(|labels| labels[0].len()).max().unwrap_or(0);
        let blocks = Vec::from_iter(table.panels.iter().map(|panel| match panel {
            Some(panel) => self.panel(panel, longest, spacing, margin),
            None => Block::new(),
        }));
        let mut block =
            Vec::from_iter((!table.heading.is_empty()).then(|| Line::of(&table.heading)));
        let must_line_up = table.panels.iter().any(Option::is_none);
        block.extend(if must_line_up { in_rows } else { on_page }(&blocks, table.per_row));
        block
    }

    fn panel(self, panel: &Panel, longest: usize, spacing: usize, margin: usize) -> Block {
        let (rows, columns, mut block) = (&panel.rows, &panel.columns, Block::new());
        let axes = [(&rows.name, "down"), (&columns.name, "across")];
        let axes = axes.iter().filter(|(name, _)| !name.is_empty() && !name.starts_with("mode"));
        let title = axes.map(|(name, direction)| format!("{name} {direction}"));
        let title = Vec::from_iter(
            (!panel.title.is_empty()).then(|| panel.title.clone()).into_iter().chain(title),
        );
        if !title.is_empty() {
            block.push(Line::of(&title.join(", ")));
        }
        // One line across the panel, with `border` where a level steps.
        let across = |start: &str, border: &str, cell: &dyn Fn(&mut Line, usize)| {
            let mut line = Line::of(start);
            for column in 0..columns.len() {
                if columns.border(column).is_some() {
                    line.push(border);
                }
                cell(&mut line, column);
            }
            line
        };
        let (indent, trail) = (" ".repeat(margin + 1), " ".repeat(spacing - 1));
        for band in columns.bands().iter().rev() {
            let mut line = across(&format!("{indent} "), "  ", &|line, column| {
                let span = band.spans.binary_search_by_key(&column, |(span, _)| span.start);
                let text = span.map_or("", |span| &band.spans[span].1);
                line.push(&format!(" {text:>longest$}{trail}"));
            });
            if !band.name.is_empty() {
                line.push(&format!("   {}", band.name));
            }
            block.push(line);
        }
        let dashes = "─".repeat(longest + spacing);
        let rule = |start, border| {
            across(&format!("{indent}{start}"), border, &|line, _| line.push(&dashes))
        };
        block.push(rule('┌', "─┬"));
        for (row, label) in row_labels(panel).iter().enumerate() {
            if rows.border(row).is_some() {
                block.push(rule('├', "─┼"));
            }
            block.push(across(&format!("{label:>margin$} │"), " │", &|line, column| {
                self.cell(line, panel.cell(row, column), longest, &trail);
            }));
        }
        let names = Vec::from_iter(rows.bands().iter().rev().map(|band| band.name));
        if !names[0].is_empty() {
            block.push(Line::of(&format!("rows: {}", names.join(", "))));
        }
        block
    }

    fn cell(self, line: &mut Line, cell: &Cell, longest: usize, trail: &str) {
        let (open, close) = cell.mark.map(brackets).unwrap_or((" ", trail));
        let (text, padding) =
            (cell.text.replace('\n', "/"), " ".repeat(longest - width(&cell.text)));
        line.push_on(self.colored.then_some(cell.fill), &format!("{padding}{open}{text}{close}"));
    }

    fn key(self, key: &Key) -> Option<Line> {
        match key {
            Key::Mark { meaning, mark } => {
                let (open, close) = brackets(*mark);
                Some(Line::of(&format!("{open} {close} {meaning}")))
            }
            Key::Swatches { meaning, swatches } if self.colored => {
                let mut line = Line::of(&format!("{meaning} "));
                for (color, label) in swatches {
                    line.push_on(Some(*color), &format!(" {label}"));
                }
                Some(line)
            }
            Key::Ramp { meaning, lowest, highest } if self.colored => {
                let mut line = Line::of(&format!("{meaning} {lowest} "));
                for step in (0..RAMP_STEPS).step_by(7) {
                    line.push_on(Some(Color::ramp(step)), " ");
                }
                line.push(&format!(" {highest}"));
                Some(line)
            }
            _ => None,
        }
    }
}

fn brackets(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Chosen => ("[", "]"),
        Mark::Conflict => ("!", "!"),
    }
}

/// The coordinates before each row, the outermost first, all of one length.
fn row_labels(panel: &Panel) -> Vec<String> {
    let mut labels = Vec::from_iter((0..panel.rows.len()).map(|_| String::new()));
    for band in panel.rows.bands().iter().rev() {
        let digits = band.digits();
        for (span, text) in &band.spans {
            for row in span.clone() {
                let text = if row == span.start { text } else { "" };
                labels[row].push_str(&format!(" {text:>digits$}"));
            }
        }
    }
    labels
}

fn block_width(block: &Block) -> usize {
    block.iter().map(|line| line.width).max().unwrap_or(0)
}

/// In rows of `per_row`, or of as many as the page holds.
fn on_page(blocks: &[Block], per_row: usize) -> Block {
    let widest = blocks.iter().map(block_width).max().unwrap_or(0);
    in_rows(blocks, ((PAGE_WIDTH + GUTTER) / (widest + GUTTER)).clamp(1, per_row))
}

fn in_rows(blocks: &[Block], per_row: usize) -> Block {
    let column_width = |i| blocks[i..].iter().step_by(per_row).map(block_width).max().unwrap_or(0);
    let widths = Vec::from_iter((0..per_row.min(blocks.len())).map(column_width));
    let mut lines = Block::new();
    for row in blocks.chunks(per_row) {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        for number in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            let (mut line, mut left) = (Line::default(), 0);
            for (block, width) in row.iter().zip(&widths) {
                if let Some(part) = block.get(number) {
                    line.pad(left);
                    line.text.push_str(&part.text);
                    line.width += part.width;
                }
                left += width + GUTTER;
            }
            lines.push(line);
        }
    }
    lines
}
