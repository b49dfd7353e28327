//! Drawing panels: their cells, borders and axes.

use std::prelude::rust_2024::*;

use super::{Anchor, Font, Pen, Rect, Scene, largest};
use crate::draw::model::{Axis, Band, Mark, Nesting, Panel, Table, width};
use crate::draw::palette::{ALERT, Color, INK, SOFT_INK};

/// The height of a line of coordinates, of an axis's name and of a panel's title.
const BAND: i64 = 16;
const TITLE: i64 = 20;
const PANEL_GAP: i64 = 18;
/// The length that the longest side of an overview aims for.
const OVERVIEW_LENGTH: i64 = 400;

/// How the cells of one table are drawn.
#[derive(Clone, Copy)]
struct Cells {
    width: i64,
    height: i64,
    /// The white between neighbours.
    gap: i64,
    font: Font,
    is_overview: bool,
}

/// A drawn panel, with the corner of its first cell at the origin and its axes before that.
struct Drawn {
    scene: Scene,
    left: i64,
    top: i64,
}

pub(super) fn draw(table: &Table) -> Scene {
    let (cells, per_row) = (Cells::of(table), table.per_row);
    let drawn = table.panels.iter().enumerate();
    let drawn =
        Vec::from_iter(drawn.filter_map(|(i, panel)| Some((i, cells.draw(panel.as_ref()?)))));
    let across =
        |length: fn(&Drawn) -> i64| largest(drawn.iter().map(|(i, d)| (i % per_row, length(d))));
    let down =
        |length: fn(&Drawn) -> i64| largest(drawn.iter().map(|(i, d)| (i / per_row, length(d))));
    let (lefts, tops) = (across(|d| d.left), down(|d| d.top));
    let xs = origins(&lefts, &across(|d| d.scene.width));
    let ys = origins(&tops, &down(|d| d.scene.height));

    let mut scene = Scene::default();
    let top = if table.heading.is_empty() { 0 } else { BAND + 4 };
    if let [None, _, _, _] = table.panels[..] {
        scene.vacancy = Some([xs[1] - lefts[1] - PANEL_GAP, top + ys[1] - tops[1] - PANEL_GAP]);
    }
    let indent = if scene.vacancy.is_some() && !table.is_overview { xs[1] } else { 0 };
    scene.write(indent, BAND / 2, Font::NOTE, &table.heading);
    for (i, panel) in drawn {
        scene.place(panel.scene, xs[i % per_row], top + ys[i / per_row]);
    }
    scene
}

/// Where each of a line of panels has its first cell.
fn origins(before: &[i64], after: &[i64]) -> Vec<i64> {
    let mut next = 0;
    let place = |(before, after): (&i64, &i64)| {
        let origin = next + before;
        next = origin + after + PANEL_GAP;
        origin
    };
    before.iter().zip(after).map(place).collect()
}

/// Marks a cell, just inside its edge.
pub(super) fn outline(scene: &mut Scene, mark: Mark, cell: Rect) {
    let pen = match mark {
        Mark::Chosen => Pen { width: 1, color: INK },
        Mark::Conflict => Pen { width: 2, color: ALERT },
    };
    let Rect { x, y, width, height } = cell;
    scene.stroke(pen, Rect { x: x + 1, y: y + 1, width: width - 2, height: height - 2 });
}

impl Cells {
    fn of(table: &Table) -> Self {
        let (panels, is_overview) = (|| table.panels.iter().flatten(), table.is_overview);
        let font = Font { anchor: Anchor::Middle, ..Font::BODY };
        if is_overview {
            let most = |side: fn(&Panel) -> usize| panels().map(side).max().unwrap_or(1) as i64;
            let (rows, columns) = (most(|p| p.rows.len()), most(|p| p.columns.len()));
            let dot = (OVERVIEW_LENGTH / rows.max(columns)).clamp(2, 8);
            // A thin grid is stretched until it can be seen.
            let (width, height) = (dot.max(48 / columns), dot.max(48 / rows));
            return Self { width, height, gap: 0, font, is_overview };
        }
        let (mut longest, mut lines, mut gap) = (0, 1, 1);
        for cell in panels().flat_map(|panel| &panel.cells) {
            for (count, line) in (1..).zip(cell.text.split('\n')) {
                (longest, lines) = (longest.max(width(line)), lines.max(count));
            }
            gap = if cell.group.is_some() { 2 } else { gap };
        }
        let font = if lines > 1 { Font { size: 11, ..font } } else { font };
        let ticks = panels().map(|panel| panel.columns.bands()[0].digits()).max().unwrap_or(0);
        let width = (font.span(longest) + 10 + gap).max(Font::TICK.span(ticks) + 5).max(25);
        Self { width, height: (lines * (font.size + 1) + 6 + gap).max(25), gap, font, is_overview }
    }

    fn draw(self, panel: &Panel) -> Drawn {
        let mut scene = Scene::default();
        if self.is_overview {
            self.dots(&mut scene, panel);
        } else {
            self.numbers(&mut scene, panel);
        }
        self.borders(&mut scene, panel);
        let (left, overhang) = self.row_axis(&mut scene, &panel.rows);
        let mut top = self.column_axis(&mut scene, &panel.columns).max(overhang);
        if !panel.title.is_empty() {
            scene.write(0, -top - TITLE / 2, Font { bold: true, ..Font::BODY }, &panel.title);
            top += TITLE;
        }
        Drawn { scene, left, top }
    }

    fn rect(self, rows: core::ops::Range<usize>, columns: core::ops::Range<usize>) -> Rect {
        Rect {
            x: columns.start as i64 * self.width,
            y: rows.start as i64 * self.height,
            width: columns.len() as i64 * self.width - self.gap,
            height: rows.len() as i64 * self.height - self.gap,
        }
    }

    fn dots(self, scene: &mut Scene, panel: &Panel) {
        // Equal rows, and equal neighbours in them, make one rectangle.
        let (rows, mut row) = (Vec::from_iter(panel.cells.chunks(panel.columns.len())), 0);
        for equal_rows in rows.chunk_by(|a, b| a == b) {
            let (end, mut column) = (row + equal_rows.len(), 0);
            for run in equal_rows[0].chunk_by(|a, b| a.fill == b.fill) {
                scene.fill(run[0].fill, self.rect(row..end, column..column + run.len()));
                column += run.len();
            }
            row = end;
        }
        if let Some([rows, columns]) = panel.frame.clone() {
            scene.stroke(Pen { width: 2, color: INK }, self.rect(rows, columns));
        }
    }

    fn numbers(self, scene: &mut Scene, panel: &Panel) {
        let columns = panel.columns.len();
        for (i, cell) in panel.cells.iter().enumerate() {
            let (row, column) = (i / columns, i % columns);
            let rect = self.rect(row..row + 1, column..column + 1);
            let bridge = |step| if panel.joins(row, column, step) { self.gap } else { 0 };
            let (width, height) = (rect.width + bridge([0, 1]), rect.height + bridge([1, 0]));
            let count = 1 + cell.stripes.len() as i64;
            for (stripe, &color) in (0..).zip([&cell.fill].into_iter().chain(&cell.stripes)) {
                let (start, end) = (width * stripe / count, width * (stripe + 1) / count);
                scene.fill(color, Rect { x: rect.x + start, width: end - start, height, ..rect });
            }
            let (pitch, lines) = (self.font.size + 1, cell.text.split('\n'));
            let first = rect.y + (rect.height - pitch * (lines.clone().count() as i64 - 1)) / 2;
            let font = Font { bold: cell.mark.is_some(), color: cell.fill.ink(), ..self.font };
            for (number, line) in (0..).zip(lines) {
                scene.write(rect.x + rect.width / 2, first + number * pitch, font, line);
            }
            if let Some(mark) = cell.mark {
                outline(scene, mark, rect);
            }
        }
    }

    fn borders(self, scene: &mut Scene, panel: &Panel) {
        let whole = self.rect(0..panel.rows.len(), 0..panel.columns.len());
        let pen = |axis: &Axis, level: usize| match axis.nesting {
            Nesting::Levels(_) => {
                Pen { width: 1 + level.min(3) as i64, color: Color::level(level) }
            }
            _ => Pen { width: 1, color: SOFT_INK },
        };
        for (row, level) in (0..panel.rows.len()).filter_map(|i| Some((i, panel.rows.border(i)?))) {
            let y = row as i64 * self.height - self.gap;
            scene.stroke(pen(&panel.rows, level), Rect { y, height: 0, ..whole });
        }
        for column in 0..panel.columns.len() {
            if let Some(level) = panel.columns.border(column) {
                let x = column as i64 * self.width - self.gap;
                scene.stroke(pen(&panel.columns, level), Rect { x, width: 0, ..whole });
            }
        }
    }

    /// The coordinates of a band to write, each with its first place and its length: all of them,
    /// or in an overview those that have `room` between them.
    fn ticks<'a>(self, band: &'a Band<'_>, pitch: i64, room: i64) -> Vec<(i64, i64, &'a str)> {
        let every = if self.is_overview { (room as usize).div_ceil(pitch as usize) } else { 1 };
        let spans = band.spans.iter().step_by(every.next_power_of_two());
        let place = |count: usize| count as i64 * pitch;
        spans
            .map(|(span, text)| (place(span.start), place(span.len()) - self.gap, &**text))
            .collect()
    }

    /// Returns the room that it takes above the cells.
    fn column_axis(self, scene: &mut Scene, axis: &Axis) -> i64 {
        let (length, mut top) = (axis.len() as i64 * self.width, 0);
        for (level, band) in axis.bands().iter().enumerate() {
            let (color, y) = (Color::level(level), -top - BAND / 2 - 1);
            let font = Font { color, bold: level > 0, ..Font::TICK };
            for (x, width, text) in self.ticks(band, self.width, font.span(band.digits()) + 16) {
                if self.is_overview {
                    scene.write(x, y, Font { anchor: Anchor::Start, ..font }, text);
                    continue;
                }
                scene.write(x + width / 2, y, font, text);
                if level > 0 {
                    let rule = Rect { x: x + 3, y: -top - 1, width: width - 6, height: 0 };
                    scene.stroke(Pen { width: 1, color }, rule);
                }
            }
            scene.write(length + 8, y, Font { anchor: Anchor::Start, ..font }, band.name);
            top += BAND;
        }
        if axis.name.is_empty() {
            return top;
        }
        let centre = (length / 2).max(Font::NOTE.span(width(&axis.name)) / 2);
        scene.write(
            centre,
            -top - BAND / 2,
            Font { anchor: Anchor::Middle, ..Font::NOTE },
            &axis.name,
        );
        top + BAND
    }

    /// Returns the room that it takes left of the cells, and above them.
    fn row_axis(self, scene: &mut Scene, axis: &Axis) -> (i64, i64) {
        let (length, mut left) = (axis.len() as i64 * self.height, 0);
        for (level, band) in axis.bands().iter().enumerate() {
            let (color, x) = (Color::level(level), -left - 6);
            let font = Font { color, bold: level > 0, anchor: Anchor::End, ..Font::TICK };
            for (y, height, text) in self.ticks(band, self.height, 28) {
                scene.write(x, y + (height / 2).max(4), font, text);
                if level > 0 {
                    let rule = Rect { x: -left - 1, y: y + 3, width: 0, height: height - 6 };
                    scene.stroke(Pen { width: 1, color }, rule);
                }
            }
            let (digits, y) = (font.span(band.digits()), length + 11 + 13 * level as i64);
            scene.write(x - digits, y, Font { anchor: Anchor::Start, ..font }, band.name);
            left += digits + 12;
        }
        if axis.name.is_empty() {
            return (left, 0);
        }
        // A single letter reads better upright.
        let font = Font { anchor: Anchor::Middle, turned: axis.name.len() > 1, ..Font::NOTE };
        scene.write(-left - 5, length / 2, font, &axis.name);
        (left + 12, (font.span(width(&axis.name)) - length) / 2)
    }
}
