//! Tiles with the thread and value that hold each element.

use std::collections::BTreeSet;
use std::format;
use std::prelude::rust_2024::*;

use super::matrix_shape;
use super::owners::{Owners, label};
use crate::atoms::Operand;
use crate::draw::model::{Cell, Key, Part};
use crate::draw::palette::{BLANK, Color};
use crate::draw::sheet::{Sheet, Side, tables};
use crate::draw::{Detail, DrawError, MAX_CELLS, Picture};
use crate::{AnyMap, Layout, Map};

/// The most colours in one shared cell. One with more is grey.
const MAX_STRIPES: usize = 4;
/// The names of the rows and columns of A, B and C.
const AXES: [[&str; 2]; 3] = [["M", "K"], ["N", "K"], ["M", "N"]];

/// What the colours of [`Threads`] tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ThreadColors {
    /// The thread, modulo 32.
    Thread,
    /// The value, modulo 32.
    Value,
    /// The warp or wave, modulo 8.
    Warp {
        /// The threads in one: 32, or 64 on AMD's CDNA.
        lanes: usize,
    },
}

/// Draws who holds each element of a tile: `T5` over `V2` is value 2 of thread 5.
///
/// A cell names all its owners: `T0-3` is a range, and `T0,4..28` goes in equal steps. A thread has
/// one colour in every panel.
///
/// ```
/// # use layout_dsl::draw::Threads;
/// let (thread_values, tile) = ("(2,(2,2)):(2,(1,4))".parse()?, "(4,2)".parse()?);
/// let picture = Threads::new(&thread_values, &tile).draw()?;
/// assert!(picture.to_string().contains("2 │ T1/V0 T1/V2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Threads {
    pub(super) title: String,
    pub(super) notes: Vec<String>,
    /// One tile, a source and a destination, or A, B and C.
    pub(super) tiles: Vec<Tile>,
    pub(super) thread_ids: Option<Layout>,
    pub(super) colors: ThreadColors,
    /// What the values of one [`Tile::joined`] are.
    pub(super) joined: &'static str,
    /// Whether a stride of 0 marks threads that take no part, rather than ones that share.
    pub(super) has_idle_threads: bool,
    operand: Option<Operand>,
    detail: Detail,
}

#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub(super) title: String,
    pub(super) thread_values: Map,
    /// From (row, column) to the element, or in an MMA from (row, column, block).
    pub(super) elements: Layout,
    pub(super) operand: Option<Operand>,
    /// How many consecutive values of a thread are drawn as one.
    pub(super) joined: usize,
}

impl Tile {
    pub(super) fn new(title: &str, thread_values: Map, elements: &Layout) -> Self {
        Self { title: title.into(), thread_values, elements: *elements, operand: None, joined: 1 }
    }
}

impl Threads {
    /// A layout from (thread, value) to the elements of a tile, whose cell (row, column) is element
    /// `tile(row, column)`. That is usually a column-major shape.
    pub fn new(thread_values: &Layout, tile: &Layout) -> Self {
        let tile = Tile::new("", Map::new(thread_values), tile);
        Self::titled(thread_values.to_string(), Vec::from([tile]))
    }

    /// The same for any map, such as a [`ComposedLayout`](crate::ComposedLayout).
    ///
    /// # Errors
    /// Where [`AnyMap::to_map`] fails.
    pub fn of(thread_values: impl AnyMap, tile: &Layout) -> Result<Self, DrawError> {
        let map = thread_values.to_map()?;
        Ok(Self::titled(map.to_string(), Vec::from([Tile::new("", map, tile)])))
    }

    /// Two thread-value layouts of one tile, side by side.
    pub fn copy(source: &Layout, destination: &Layout, tile: &Layout) -> Self {
        Self::copy_of(&Map::new(source), &Map::new(destination), tile)
    }

    /// The same for composed layouts.
    pub fn copy_of(source: &Map, destination: &Map, tile: &Layout) -> Self {
        let tiles = [("source", source), ("destination", destination)]
            .map(|(title, map)| Tile::new(title, *map, tile));
        Self::titled(format!("{source} to {destination}"), tiles.into())
    }

    pub(super) fn titled(title: String, tiles: Vec<Tile>) -> Self {
        Self {
            title,
            notes: Vec::new(),
            tiles,
            thread_ids: None,
            colors: ThreadColors::Thread,
            joined: "",
            has_idle_threads: false,
            operand: None,
            detail: Detail::Auto,
        }
    }

    /// Chooses the colours.
    pub fn colors(self, colors: ThreadColors) -> Self {
        Self { colors, ..self }
    }

    /// Chooses how much of a large tile is drawn with its owners.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Names logical thread `t` as `ids(t)`, as an atom's do.
    pub fn thread_ids(self, ids: &Layout) -> Self {
        Self { thread_ids: Some(*ids), ..self }
    }

    /// Draws one operand of an MMA alone. B then has N down and K across.
    pub fn operand(self, operand: Operand) -> Self {
        Self { operand: Some(operand), ..self }
    }

    /// The picture.
    ///
    /// # Errors
    /// If a thread holds an element that the tile lacks, if an option does not fit, or past
    /// [`MAX_OWNERS`](crate::draw::MAX_OWNERS) or [`MAX_CELLS`].
    pub fn draw(&self) -> Result<Picture, DrawError> {
        let wanted = |tile: &&Tile| self.operand.is_none() || tile.operand == self.operand;
        let tiles = self.tiles.iter().filter(wanted).map(|tile| self.locate(tile));
        let tiles = tiles.collect::<Result<Vec<_>, _>>()?;
        if let (Some(operand), []) = (self.operand, &tiles[..]) {
            return Err(DrawError::NoSuchOperand { operand });
        }
        if self.colors == (ThreadColors::Warp { lanes: 0 }) {
            return Err(DrawError::EmptyWarp);
        }
        let used = BTreeSet::from_iter(tiles.iter().flat_map(|tile| {
            let by_thread = tile.ids.iter().map(|&id| self.category(id, 0));
            by_thread.chain((0..tile.owners.values).map(|value| self.category(tile.ids[0], value)))
        }));
        let count = if used.last() < Some(&8) { 8 } else { 32 };

        let (blocks, mut parts) = (tiles[0].blocks, Vec::new());
        let cells = tiles.iter().map(|tile| tile.tile.elements.size()).sum::<usize>();
        if blocks > 1 && cells > MAX_CELLS {
            return Err(DrawError::TooManyCells { cells: cells as u128 });
        }
        for block in 0..blocks {
            let sheet = |tile| Some(self.sheet(tile, block, count));
            let sheets = match &tiles[..] {
                [a, b, c] => Vec::from([None, sheet(b), sheet(a), sheet(c)]),
                tiles => tiles.iter().map(sheet).collect(),
            };
            let is_wide = tiles.len() == 2 && tiles[0].shape[1] > 32;
            for mut part in tables(&sheets, if is_wide { 1 } else { 2 }, &self.detail)? {
                if let (Part::Table(table), 2..) = (&mut part, blocks) {
                    table.heading = format!("block {block} {}", table.heading).trim_end().into();
                }
                parts.push(part);
            }
        }

        let last_thread = tiles[0].ids.iter().max().copied();
        let (noun, most) = match self.colors {
            ThreadColors::Thread => ("thread", last_thread),
            ThreadColors::Value => ("value", tiles.iter().map(|tile| tile.owners.values - 1).max()),
            ThreadColors::Warp { lanes } => ("warp", last_thread.map(|thread| thread / lanes)),
        };
        let mut meaning =
            if most < Some(count) { noun.into() } else { format!("{noun} mod {count}") };
        if let ThreadColors::Warp { lanes } = self.colors {
            meaning += &format!(" ({lanes} threads each)");
        }
        let mut legend = Vec::from([Key::categories(meaning, used.into_iter(), count)]);
        let shown = parts.iter().filter_map(Part::table).filter(|table| !table.is_overview);
        let shown = Vec::from_iter(shown.flat_map(|table| table.panels.iter().flatten()));
        let cells = || shown.iter().flat_map(|panel| &panel.cells);
        if cells().any(|cell| cell.fill == BLANK && !cell.text.is_empty()) {
            let meaning = format!("owners of more than {MAX_STRIPES} colours");
            legend.push(Key::Sample { meaning, color: BLANK });
        }
        if shown.iter().any(|panel| panel.has_joins()) {
            let meaning = format!("joined cells are {}", self.joined);
            legend.push(Key::Joined { meaning });
        }
        let picture =
            Picture::new(self.title.clone(), parts, if blocks > 4 { 4 } else { 2 }, legend);
        Ok(self.notes.iter().fold(picture, |picture, note| picture.note(note)))
    }

    fn locate<'a>(&self, tile: &'a Tile) -> Result<Located<'a>, DrawError> {
        let shape = match tile.operand {
            Some(_) => matrix_shape(&tile.elements.take(0, 2)?)?,
            None => matrix_shape(&tile.elements)?,
        };
        let owners = Owners::new(&tile.thread_values, &tile.elements)?;
        let ids = match self.thread_ids {
            None => (0..owners.threads).collect(),
            Some(ids) if ids.size() == owners.threads => (0..owners.threads)
                .map(|thread| ids.try_at_index(thread))
                .collect::<Result<_, _>>()?,
            Some(ids) => {
                return Err(DrawError::ThreadIdCount {
                    found: ids.size(),
                    threads: owners.threads,
                });
            }
        };
        Ok(Located { tile, shape, blocks: tile.elements.size() / shape[0] / shape[1], owners, ids })
    }

    fn category(&self, thread: usize, value: usize) -> usize {
        match self.colors {
            ThreadColors::Thread => thread % 32,
            ThreadColors::Value => value % 32,
            ThreadColors::Warp { lanes } => thread / lanes % 8,
        }
    }

    fn sheet<'a>(&'a self, located: &'a Located<'a>, block: usize, count: usize) -> Sheet<'a> {
        let (tile, [height, width]) = (located.tile, located.shape);
        let names = tile.operand.map_or(["", ""], |operand| AXES[operand as usize]);
        let follows = match (tile.operand, self.operand) {
            (Some(Operand::A), None) => [Some(0), None],
            (Some(Operand::B), None) => [Some(1), None],
            _ => [Some(0), Some(1)],
        };
        let sides =
            (Side::new(names[0], height, follows[0]), Side::new(names[1], width, follows[1]));
        let is_turned = tile.operand == Some(Operand::B) && self.operand.is_none();
        let (rows, columns) = if is_turned { (sides.1, sides.0) } else { sides };
        let cell = move |row, column, labelled| {
            let (row, column) = if is_turned { (column, row) } else { (row, column) };
            let element = tile.elements.try_at_index(row + height * (column + width * block))?;
            Ok(self.cell(located, element, count, labelled))
        };
        Sheet { title: tile.title.clone(), rows, columns, cell: Box::new(cell) }
    }

    fn cell(&self, located: &Located<'_>, element: usize, count: usize, labelled: bool) -> Cell {
        let owners = located.owners.of(element).map(|(thread, value)| (located.ids[thread], value));
        let mut owners = Vec::from_iter(owners);
        owners.sort_unstable();
        owners.dedup();
        if self.has_idle_threads {
            owners.truncate(1);
        }
        let Some(&(thread, value)) = owners.first() else { return Cell::blank() };
        let categories = owners.iter().fold(0_u32, |set, &(t, v)| set | 1 << self.category(t, v));
        let is_grey = categories.count_ones() as usize > MAX_STRIPES;
        let colors = (0..32).filter(|i| !is_grey && categories >> i & 1 == 1);
        let mut colors = colors.map(|category| Color::category(category, count));
        let (fill, joined) = (colors.next().unwrap_or(BLANK), located.tile.joined);
        Cell {
            stripes: colors.collect(),
            group: (labelled && joined > 1).then_some((thread, value / joined)),
            ..Cell::new(if labelled { label(&owners) } else { String::new() }, fill)
        }
    }
}

/// A tile whose owners have been found.
struct Located<'a> {
    tile: &'a Tile,
    shape: [usize; 2],
    blocks: usize,
    owners: Owners,
    /// The name of each logical thread.
    ids: Vec<usize>,
}
