//! A shared-memory tile coloured by bank, with the worst phase of an access.

use std::format;
use std::prelude::rust_2024::*;

use super::mode_of_runs;
use super::owners::list;
use crate::analysis::{Analysis, Hardware, Phase};
use crate::draw::model::{Cell, Key, Mark, Part, wrap};
use crate::draw::palette::Color;
use crate::draw::sheet::{Sheet, Side, tables};
use crate::draw::{Detail, DrawError, Picture};
use crate::{AnyMap, Layout, Map};

const BANK_BITS: usize = 32;
const WIDEST_BITS: usize = 128;
/// The longest side of a tile that [`Detail::Auto`] draws whole.
const AUTO_SIDE: usize = 32;
/// The most cycles of a phase that are drawn.
const MAX_CYCLES: usize = 8;

/// Draws a shared-memory tile with the bank of each element, and where an access conflicts.
///
/// A cell is one access, or the widest that the layout keeps whole. With an
/// [`access`](Self::access), the threads of its worst phase are marked in the tile, and a second
/// panel queues them at their banks, one row for each cycle that the phase takes.
///
/// ```
/// # use layout_dsl::{analysis::Hardware, draw::Banks};
/// let tile = "Sw<3,3,3> o (8,64):(64,1)".parse()?;
/// let column_by_column = "(8,(8,8)):(1,(8,64))".parse()?;
/// let banks = Banks::new(&tile, 16, Hardware::Nvidia).access(&column_by_column, 128);
/// let text = banks.before_and_after().draw()?.to_string();
/// assert!(text.contains("before: 8-way conflict") && text.contains("after: no conflict"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Banks {
    map: Map,
    element_bits: u32,
    hardware: Hardware,
    access: Option<(Map, u32)>,
    compares_swizzle: bool,
    detail: Detail,
}

/// One thread's part in a phase.
#[derive(Clone, Copy)]
struct Touch {
    thread: usize,
    /// The 1-D coordinate in the tile, and the offset there.
    index: usize,
    offset: i64,
    collides: bool,
}

impl Banks {
    /// A tile whose offsets count elements of `element_bits` from an aligned base.
    pub fn new(layout: &Layout, element_bits: u32, hardware: Hardware) -> Self {
        let (map, detail) = (Map::new(layout), Detail::Auto);
        Self { map, element_bits, hardware, access: None, compares_swizzle: false, detail }
    }

    /// The same for any map, such as a [`ComposedLayout`](crate::ComposedLayout).
    ///
    /// # Errors
    /// Where [`AnyMap::to_map`] fails.
    pub fn of(map: impl AnyMap, element_bits: u32, hardware: Hardware) -> Result<Self, DrawError> {
        Ok(Self { map: map.to_map()?, ..Self::new(&Layout::EMPTY, element_bits, hardware) })
    }

    /// Marks an access, given as to [`bank_conflicts`](crate::analysis::bank_conflicts).
    pub fn access(self, thread_values: &Layout, access_bits: u32) -> Self {
        self.access_of(&Map::new(thread_values), access_bits)
    }

    /// The same for a composed thread-value layout.
    pub fn access_of(self, thread_values: &Map, access_bits: u32) -> Self {
        Self { access: Some((*thread_values, access_bits)), ..self }
    }

    /// Draws a swizzled tile without its swizzle and with it.
    pub fn before_and_after(self) -> Self {
        Self { compares_swizzle: true, ..self }
    }

    /// Chooses how much of the tile is drawn. There is no overview, and `Auto` shows up to 32 cells
    /// a side, or else the part that the worst phase touches.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// The picture.
    ///
    /// # Errors
    /// If the element's width is no power of two up to 128 or disagrees with the layout's
    /// `smem_ptr`, where [`bank_conflicts`](crate::analysis::bank_conflicts) fails, or past [`MAX_CELLS`](crate::draw::MAX_CELLS).
    pub fn draw(&self) -> Result<Picture, DrawError> {
        let element_bits = self.element_bits;
        if !element_bits.is_power_of_two() || element_bits as usize > WIDEST_BITS {
            return Err(DrawError::BadElementWidth { element_bits });
        }
        if let Some(layout_bits) =
            self.map.innermost().swizzle_element_bits().filter(|&bits| bits != element_bits)
        {
            return Err(DrawError::ElementWidthMismatch { element_bits, layout_bits });
        }
        let picture = if self.compares_swizzle {
            let (_, before) = self.map.split_swizzle().ok_or(DrawError::NoSwizzle)?;
            let before = self.half(&before, "before")?;
            let mut both = Picture::row([before, self.half(&self.map, "after")?]);
            // The marks of either half are explained under both.
            for part in &mut both.parts {
                if let Part::Picture(half) = part {
                    both.legend.append(&mut half.legend);
                }
            }
            both
        } else {
            self.half(&self.map, "")?
        };
        let verdict = picture.title.clone();
        let (hardware, banks) = (self.hardware, self.hardware.banks());
        let mut notes = Vec::from([format!(
            "{element_bits}-bit elements; {hardware}, {banks} banks of 4 bytes"
        )]);
        notes
            .extend(self.access.map(|(threads, bits)| format!("{bits}-bit accesses by {threads}")));
        notes.extend(picture.notes.iter().cloned());
        let title = if verdict.is_empty() {
            self.map.to_string()
        } else {
            format!("{}: {verdict}", self.map)
        };
        Ok(Picture { title, notes, ..picture })
    }

    /// The picture of `map`, which is the tile with or without its last swizzle.
    fn half(&self, map: &Map, name: &str) -> Result<Picture, DrawError> {
        let report = self.access.map(|(threads, bits)| {
            Analysis::of(map)?.bank_conflicts(threads, self.element_bits, bits, self.hardware)
        });
        let report = report.transpose()?;
        let phase = report.map(|report| report.worst);
        let touches = phase.map(|phase| self.touches(map, phase)).transpose()?.unwrap_or_default();
        let (tile, run) = self.tile(map, &touches)?;
        let is_large =
            [&tile.rows, &tile.columns].iter().any(|side| side.extent / side.run > AUTO_SIDE);
        let detail = match &self.detail {
            Detail::Auto if is_large => &Detail::Window { rows: None, columns: None },
            detail => detail,
        };
        let mut parts = tables(&[Some(tile)], 1, detail)?;
        parts.retain(|part| part.table().is_some_and(|table| !table.is_overview));

        let banks = self.hardware.banks();
        let cell = if run == 1 { "an element".into() } else { format!("{run} elements") };
        let firsts = (0..banks).step_by(self.banks_in(run));
        let swatches =
            firsts.map(|bank| (Color::category(bank, banks), self.bank_range(bank, run)));
        let meaning = format!("banks; a cell is {cell}");
        let mut legend = Vec::from([Key::Swatches { meaning, swatches: swatches.collect() }]);
        let mut title = Vec::from_iter((!name.is_empty()).then(|| name.to_string()));
        if let (Some(phase), Some((_, access_bits))) = (phase, self.access) {
            let length = (access_bits / self.element_bits) as usize;
            // In one table the two panels have one size of cell.
            if let [Part::Table(table)] = &mut parts[..] {
                table.panels.push(Some(self.queues(&touches, phase, length).whole()?));
            }
            title.push(match phase.degree {
                1 => "no conflict".into(),
                degree => format!("{degree}-way conflict"),
            });
            let marks = [
                (true, Mark::Conflict, "thread of the worst phase, in conflict"),
                (false, Mark::Chosen, "thread of the worst phase, without conflict"),
            ];
            let used =
                marks.iter().filter(|mark| touches.iter().any(|touch| touch.collides == mark.0));
            legend.extend(
                used.map(|&(_, mark, meaning)| Key::Mark { meaning: meaning.into(), mark }),
            );
        }
        let widest =
            report.map(|report| format!("widest access: {} bits", report.widest_access_bits));
        Ok(Picture {
            notes: Vec::from_iter(widest),
            ..Picture::new(title.join(": "), parts, 1, legend)
        })
    }

    fn touches(&self, map: &Map, phase: Phase) -> Result<Vec<Touch>, DrawError> {
        let Some((thread_values, _)) = self.access else { return Ok(Vec::new()) };
        let threads = thread_values.innermost().modes().next().map_or(1, |mode| mode.size());
        let touch = |lane| {
            let thread = phase.warp * self.hardware.lanes() + lane;
            let index = thread_values.try_signed_at_index(thread + threads * phase.value)? as usize;
            let offset = map.try_signed_at_index(index)?;
            Ok(Touch { thread, index, offset, collides: phase.colliding.contains(lane) })
        };
        phase.lanes.iter().map(touch).collect()
    }

    /// The tile, and the elements in each of its cells.
    fn tile<'a>(
        &'a self,
        map: &'a Map,
        touches: &'a [Touch],
    ) -> Result<(Sheet<'a>, usize), DrawError> {
        let height = if map.rank() < 2 { 1 } else { map.innermost().mode(0)?.size() };
        let widest =
            self.access.map_or(WIDEST_BITS, |(_, bits)| bits as usize) / self.element_bits as usize;
        // Both halves of a comparison take their runs from the swizzled tile.
        let mut lengths = (1..=widest.ilog2()).rev().map(|power| 1 << power);
        let merged = lengths.find_map(|length| Some((mode_of_runs(&self.map, length)?, length)));
        let side = |extent: usize, follows: usize, at: &dyn Fn(&Touch) -> usize| {
            let (low, high) = (touches.iter().map(at).min(), touches.iter().map(at).max());
            Side {
                focus: low.unwrap_or(0)..high.unwrap_or(0) + 1,
                ..Side::new("", extent, Some(follows))
            }
        };
        let mut rows = side(height, 0, &|touch| touch.index % height);
        let mut columns = side(map.size() / height, 1, &|touch| touch.index / height);
        match merged {
            Some((0, length)) if map.rank() > 1 => rows.run = length,
            Some((_, length)) => columns.run = length,
            None => {}
        }
        let (row_run, column_run) = (rows.run, columns.run);
        let cell = move |row: usize, column: usize, _| {
            let offset = map.try_signed_at_index(row + height * column)?;
            let here = touches.iter().filter(|touch| {
                let (at_row, at_column) = (touch.index % height, touch.index / height);
                (at_row / row_run, at_column / column_run) == (row / row_run, column / column_run)
            });
            Ok(self.cell(offset, row_run * column_run, &Vec::from_iter(here.copied())))
        };
        Ok((
            Sheet { title: String::new(), rows, columns, cell: Box::new(cell) },
            row_run * column_run,
        ))
    }

    /// The threads of a phase under their banks, a row for each distinct word.
    fn queues(&self, touches: &[Touch], phase: Phase, length: usize) -> Sheet<'_> {
        let word = |touch: &Touch| {
            (i128::from(touch.offset) * i128::from(self.element_bits)).div_euclid(BANK_BITS as i128)
        };
        let mut by_word = touches.to_vec();
        by_word.sort_by_key(|touch| (word(touch), touch.thread));
        let mut words =
            Vec::from_iter(by_word.chunk_by(|a, b| word(a) == word(b)).map(<[_]>::to_vec));
        words.sort_by_key(|sharers| sharers[0].thread);
        let cell = move |cycle, bank, _| {
            let at_bank = |sharers: &&Vec<Touch>| {
                self.hardware.bank(sharers[0].offset, self.element_bits) == bank
            };
            let served = words.iter().filter(at_bank).nth(cycle);
            Ok(served
                .map_or_else(Cell::blank, |sharers| self.cell(sharers[0].offset, length, sharers)))
        };
        let Phase { warp, value, degree, .. } = phase;
        let cycles = match degree {
            1 => "1 cycle".into(),
            ..=MAX_CYCLES => format!("{degree} cycles"),
            _ => format!("{degree} cycles, of which the first {MAX_CYCLES}"),
        };
        Sheet {
            title: format!("warp {warp}, value {value}: {cycles}"),
            rows: Side::new(if degree > 1 { "cycle" } else { "" }, degree.min(MAX_CYCLES), None),
            columns: Side {
                run: self.banks_in(length),
                ..Side::new("bank", self.hardware.banks(), None)
            },
            cell: Box::new(cell),
        }
    }

    /// The cell of `run` elements from `offset`, which names its banks unless threads touch it.
    fn cell(&self, offset: i64, run: usize, touches: &[Touch]) -> Cell {
        let bank = self.hardware.bank(offset, self.element_bits);
        let fill = Color::category(bank, self.hardware.banks());
        if touches.is_empty() {
            return Cell::new(self.bank_range(bank, run), fill);
        }
        let threads = list('T', &Vec::from_iter(touches.iter().map(|touch| touch.thread)));
        let mark =
            if touches.iter().any(|touch| touch.collides) { Mark::Conflict } else { Mark::Chosen };
        Cell { mark: Some(mark), ..Cell::new(wrap(&threads, 16).join("\n"), fill) }
    }

    fn banks_in(&self, elements: usize) -> usize {
        (elements * self.element_bits as usize).div_ceil(BANK_BITS)
    }

    fn bank_range(&self, first: usize, elements: usize) -> String {
        match self.banks_in(elements) {
            1 => first.to_string(),
            count => format!("{first}-{}", first + count - 1),
        }
    }
}
