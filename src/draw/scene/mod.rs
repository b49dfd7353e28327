//! A picture as rectangles, lines and text at whole-number places, for every format but the terminal.

mod legend;
mod table;

use std::prelude::rust_2024::*;

use super::Picture;
use super::model::{Part, width, wrap};
use super::palette::{Color, INK, SOFT_INK};

const MARGIN: i64 = 16;
/// Between the parts of a picture.
const GUTTER: i64 = 28;
/// The width to which titles and legends may grow beside a narrow picture.
const PROSE_WIDTH: i64 = 440;
const NARROWEST_LEGEND: i64 = 160;

/// Fills, which never overlap, then lines, then text. The origin is at the top left.
#[derive(Default)]
pub(super) struct Scene {
    pub(super) title: String,
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) fills: Vec<(Color, Rect)>,
    /// Outlines of rectangles. One without height or width is a line.
    pub(super) strokes: Vec<(Pen, Rect)>,
    pub(super) texts: Vec<Text>,
    /// The width and height that are free at the top left, where a product has no operand.
    vacancy: Option<[i64; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) width: i64,
    pub(super) height: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pen {
    pub(super) width: i64,
    pub(super) color: Color,
}

pub(super) struct Text {
    pub(super) x: i64,
    /// Of the baseline.
    pub(super) y: i64,
    pub(super) font: Font,
    pub(super) text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Font {
    pub(super) size: i64,
    pub(super) color: Color,
    pub(super) bold: bool,
    pub(super) anchor: Anchor,
    /// Whether it reads upwards.
    pub(super) turned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Font {
    const BODY: Self =
        Self { size: 12, color: INK, bold: false, anchor: Anchor::Start, turned: false };
    const TITLE: Self = Self { size: 15, bold: true, ..Self::BODY };
    const NOTE: Self = Self { size: 11, color: SOFT_INK, ..Self::BODY };
    const TICK: Self = Self { size: 10, anchor: Anchor::Middle, ..Self::NOTE };

    /// The width of so many characters. No common monospaced font is wider than 0.61 em.
    fn span(self, characters: usize) -> i64 {
        (characters as i64 * self.size * 61 + 99) / 100
    }

    /// From the middle of a digit down to its baseline.
    fn drop(self) -> i64 {
        (self.size * 3 + 4) / 8
    }
}

impl Scene {
    pub(super) fn of(picture: &Picture) -> Self {
        let mut scene = Self { title: picture.title.clone(), ..Self::default() };
        scene.place(Self::unframed(picture, Font::TITLE), MARGIN, MARGIN);
        (scene.width, scene.height) = (scene.width + MARGIN, scene.height + MARGIN);
        scene
    }

    fn unframed(picture: &Picture, title: Font) -> Self {
        let parts = picture.parts.iter().map(|part| match part {
            Part::Table(table) => table::draw(table),
            Part::Picture(picture) => Self::unframed(picture, Font { size: 13, ..title }),
        });
        let has_overview =
            picture.parts.iter().filter_map(Part::table).any(|table| table.is_overview);
        let mut body = match <[Self; 2]>::try_from(Vec::from_iter(parts)) {
            Ok([overview, mut enlarged]) if has_overview && enlarged.has_room_for(&overview) => {
                enlarged.fill_vacancy(overview);
                enlarged
            }
            Ok(parts) => Self::in_rows(parts.into(), picture.per_row),
            Err(mut parts) if parts.len() == 1 => parts.remove(0),
            Err(parts) => Self::in_rows(parts, picture.per_row),
        };
        let room = body.width.max(PROSE_WIDTH);
        let legend = |room| {
            let mut keys = Self::default();
            picture.legend.iter().for_each(|key| keys.append(legend::draw(key, room), 6));
            keys
        };
        match body
            .vacancy
            .filter(|&[width, _]| width >= NARROWEST_LEGEND)
            .map(|[width, _]| legend(width))
        {
            Some(keys) if body.has_room_for(&keys) => body.fill_vacancy(keys),
            _ if picture.legend.is_empty() => {}
            _ => body.append(legend(room), 12),
        }
        let mut scene = Self::default();
        scene.paragraph(&picture.title, title, room);
        for note in &picture.notes {
            scene.paragraph(note, Font::NOTE, room);
        }
        scene.append(body, 10);
        scene
    }

    fn has_room_for(&self, other: &Self) -> bool {
        self.vacancy.is_some_and(|[width, height]| other.width <= width && other.height <= height)
    }

    fn fill_vacancy(&mut self, other: Self) {
        self.vacancy = None;
        self.place(other, 0, 0);
    }

    fn in_rows(parts: Vec<Self>, per_row: usize) -> Self {
        let widths = largest(parts.iter().enumerate().map(|(i, part)| (i % per_row, part.width)));
        let (mut scene, mut x, mut y) = (Self::default(), 0, 0);
        for (i, part) in parts.into_iter().enumerate() {
            if i > 0 && i % per_row == 0 {
                (x, y) = (0, scene.height + GUTTER);
            }
            scene.place(part, x, y);
            x += widths[i % per_row] + GUTTER;
        }
        scene
    }

    /// Puts `other` under everything so far, `gap` below it.
    fn append(&mut self, other: Self, gap: i64) {
        self.place(other, 0, if self.height == 0 { 0 } else { self.height + gap });
    }

    fn place(&mut self, other: Self, x: i64, y: i64) {
        let moved = |rect: Rect| Rect { x: rect.x + x, y: rect.y + y, ..rect };
        self.fills.extend(other.fills.into_iter().map(|(color, rect)| (color, moved(rect))));
        self.strokes.extend(other.strokes.into_iter().map(|(pen, rect)| (pen, moved(rect))));
        self.texts.extend(other.texts.into_iter().map(|t| Text { x: t.x + x, y: t.y + y, ..t }));
        self.reach(x + other.width, y + other.height);
    }

    fn reach(&mut self, x: i64, y: i64) {
        (self.width, self.height) = (self.width.max(x), self.height.max(y));
    }

    /// Adds lines of at most `room` under everything so far.
    fn paragraph(&mut self, text: &str, font: Font, room: i64) {
        let line_height = font.size * 3 / 2;
        for line in wrap(text, (room * 100 / font.span(100)) as usize) {
            let top = self.height;
            self.write(0, top + line_height / 2, font, line);
            self.reach(0, top + line_height);
        }
    }

    /// Adds text whose digits are centred on `y`, or on `x` if it is turned.
    fn write(&mut self, x: i64, y: i64, font: Font, text: &str) {
        if text.is_empty() {
            return;
        }
        let length = font.span(width(text));
        let after = [length, length / 2, 0][font.anchor as usize];
        let (x, y) = if font.turned {
            self.reach(x + font.size / 2, y + length - after);
            (x + font.drop(), y)
        } else {
            self.reach(x + after, y + font.size / 2);
            (x, y + font.drop())
        };
        self.texts.push(Text { x, y, font, text: text.into() });
    }

    fn fill(&mut self, color: Color, rect: Rect) {
        self.reach(rect.x + rect.width, rect.y + rect.height);
        self.fills.push((color, rect));
    }

    fn stroke(&mut self, pen: Pen, rect: Rect) {
        self.reach(rect.x + rect.width, rect.y + rect.height);
        self.strokes.push((pen, rect));
    }
}

/// The largest length given for each place, the places rising from 0 without gaps.
fn largest(lengths: impl Iterator<Item = (usize, i64)>) -> Vec<i64> {
    let mut most = Vec::new();
    for (place, length) in lengths {
        most.resize(most.len().max(place + 1), 0);
        most[place] = length.max(most[place]);
    }
    most
}
