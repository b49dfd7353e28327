//! From an expression and the options to the picture that they ask for.

use std::fmt::Display;

use layout_dsl::atoms::catalogue::{self, Atom, Entry};
use layout_dsl::atoms::{CopyAtom, MmaAtom, Operand};
use layout_dsl::draw::{Banks, Grid, OffsetColors, Picture, TensorMemory, ThreadColors, Threads};
use layout_dsl::hardware::{TmaOptions, TmemLayout};
use layout_dsl::linear::Axis;
use layout_dsl::tiled::{TiledCopy, TiledMma};
use layout_dsl::{FromNotation, IntTuple, Map};

use super::arguments::{ColorBy, Draw, Labels};
use crate::failure::{Result, usage};
use crate::{evaluate, evaluate_tv, shape};

const GRID_OPTIONS: &str =
    "color-by modulo color-layout palette labels values slice nested transpose before-after";

impl Draw {
    pub(super) fn picture(&self, subject: &str) -> Result<Picture> {
        if let Some((global, tile)) = self.tma.as_ref().zip(self.tile.as_ref()) {
            self.allow_only("the boxes of TMA", "tile element-bits")?;
            let options = TmaOptions::multicast(self.bits()?, self.multicast.unwrap_or(1));
            let tma = crate::descriptors::plan([global, subject, tile], self.bits()?, options)?;
            return Ok(Picture::tma_boxes(&tma, self.detail())?);
        }
        match self.shape.stated(subject)? {
            Some(layout) if layout.is_distributed() && self.hardware.is_none() => {
                self.allow_only("a layout in registers", "color-by")?;
                // The last dimension runs across, and all others down.
                let all = layout.outputs();
                let last = all.iter().last().map_or(1, |dim| all.extent(dim));
                let tile = shape(&format!("({},{last})", all.size() / last))?;
                let threads = Threads::of(layout.to_thread_values()?, &tile)?;
                self.finish(threads, layout.inputs().extent(Axis::Lane) as usize)
            }
            Some(layout) => self.of_notation(&layout.to_cute()?.to_string()),
            None => self.of_notation(subject),
        }
    }

    fn of_notation(&self, subject: &str) -> Result<Picture> {
        // Text that is neither a layout nor an atom was more likely meant as an atom if it is a name.
        let is_name = subject.trim_start().starts_with(char::is_alphabetic)
            && !subject.contains(['(', ',', '<', '='])
            && !subject.contains(": ");
        let map: Map = match evaluate(subject, self.hardware.and(self.element_bits)) {
            Ok(map) => map,
            Err(failure) => match catalogue::find(subject).map(Entry::atom) {
                Ok(Atom::Mma(atom)) if self.tensor_memory => return self.in_tensor_memory(&atom),
                Ok(Atom::Mma(atom)) => return self.mma(&atom),
                Ok(Atom::Copy(atom)) => return self.copy(&atom),
                Ok(Atom::Smem(atom)) if self.hardware.is_some() => {
                    Map::new(&atom.layout(self.bits()?)?)
                }
                Ok(Atom::Smem(atom)) => {
                    let (layout, bits) = (atom.layout(self.bits()?)?, "element-bits");
                    self.allow_only("a shared-memory atom", &format!("{GRID_OPTIONS} {bits}"))?;
                    return Ok(self.grid(&Map::new(&layout))?.draw()?);
                }
                Err(error) if is_name => return Err(error.into()),
                _ => return Err(failure),
            },
        };
        if self.tensor_memory {
            self.allow_only("tensor memory", "tensor-memory element-bits")?;
            let tensor =
                TmemLayout::new(&evaluate(subject, None)?, self.element_bits.unwrap_or(32))?;
            return Ok(TensorMemory::new(&tensor).detail(self.detail()).draw()?);
        }
        if let Some(hardware) = self.hardware {
            self.allow_only("banks", "hardware element-bits before-after")?;
            let bits = self.element_bits.or(map.innermost().swizzle_element_bits());
            let bits = bits.ok_or(usage("banks need --element-bits"))?;
            let mut banks = Banks::of(map, bits, hardware)?.detail(self.detail());
            if let Some(access) = &self.access {
                let access = evaluate_tv(access, map.innermost(), Some(bits))?;
                banks = banks.access_of(&access, self.access_bits.unwrap_or(bits));
            }
            return Ok(if self.before_after { banks.before_and_after() } else { banks }.draw()?);
        }
        if let Some(tile) = self.tile.as_deref().map(shape).transpose()? {
            self.allow_only("a thread-value layout", "color-by tile to thread-ids")?;
            let threads = match optional(&self.to)? {
                Some(destination) => Threads::copy_of(&map, &destination, &tile),
                None => Threads::of(map, &tile)?,
            };
            let ids = optional(&self.thread_ids)?;
            return self.finish(ids.iter().fold(threads, Threads::thread_ids), 32);
        }
        if self.element_bits.is_some() {
            return Err(usage("banks need --hardware as well, such as `--hardware nvidia`"));
        }
        self.allow_only("a grid of offsets", GRID_OPTIONS)?;
        Ok(self.grid(&map)?.draw()?)
    }

    pub(super) fn gemm(&self) -> Result<Picture> {
        let count = self.subjects.len();
        let [a, b, c] = &self.subjects[..] else {
            return Err(usage(format!("--gemm takes the 3 layouts A, B and C, not {count}")));
        };
        self.allow_only("--gemm", "color-by modulo palette labels")?;
        let [a, b, c] =
            [a, b, c].map(|operand| self.grid(&evaluate(&self.shape.in_notation(operand)?, None)?));
        Ok(Grid::gemm(&a?, &b?, &c?)?)
    }

    fn grid(&self, map: &Map) -> Result<Grid<'_>> {
        let colors = match (self.color_by, self.modulo, optional(&self.color_layout)?) {
            (_, Some(count), _) => OffsetColors::Modulo(count),
            (_, _, Some(colors)) => OffsetColors::Layout(Box::new(colors)),
            (None, ..) => self.palette.clone().map_or(OffsetColors::Auto, OffsetColors::Palette),
            (Some(ColorBy::Offset), ..) => OffsetColors::Offset,
            (Some(ColorBy::Row), ..) => OffsetColors::Row,
            (Some(ColorBy::Column), ..) => OffsetColors::Column,
            (Some(ColorBy::None), ..) => OffsetColors::Plain,
            _ => return Err(usage("colours by thread, value or warp need --tile or an atom")),
        };
        let mut grid = Grid::of(map)?.colors(colors).detail(self.detail());
        grid = match (&self.values, self.labels) {
            (Some(values), _) => grid.values(values),
            (_, Some(Labels::Index)) => grid.labels(|index| index),
            (_, Some(Labels::None)) => grid.labels(|_| ""),
            (_, Some(Labels::Offset) | None) => grid,
        };
        grid = optional(&self.slice)?.iter().fold(grid, Grid::slice);
        grid = self.highlight.into_iter().fold(grid, Grid::highlight);
        grid = self.background.into_iter().fold(grid, Grid::background);
        grid = if self.nested { grid.nested() } else { grid };
        grid = if self.transpose { grid.transposed() } else { grid };
        Ok(if self.before_after { grid.before_and_after() } else { grid })
    }

    fn mma(&self, atom: &MmaAtom) -> Result<Picture> {
        self.allow_only("an MMA atom", "color-by operand atom-layout tile")?;
        let finish = |threads| {
            let threads = self.operand.into_iter().fold(threads, Threads::operand);
            self.finish(threads, if atom.threads() == 64 { 64 } else { 32 })
        };
        let atoms = evaluate(self.atom_layout.as_deref().unwrap_or("1"), None)?;
        let tiled = match &self.tile {
            Some(tile) => {
                TiledMma::with_tile(atom, &atoms, extents(&shape(tile)?, "of an MMA is (M,N,K)")?)?
            }
            None if self.atom_layout.is_some() => TiledMma::new(atom, &atoms)?,
            None => return finish(Threads::mma_atom(atom)?),
        };
        Ok(finish(Threads::tiled_mma(&tiled)?)?.note(atom.name()))
    }

    fn in_tensor_memory(&self, atom: &MmaAtom) -> Result<Picture> {
        self.allow_only("an atom's tensor memory", "tensor-memory operand tile")?;
        let operand = self.operand.unwrap_or(Operand::C);
        let tile = match &self.tile {
            Some(tile) => extents(&shape(tile)?, "of an operand is (rows,columns)")?,
            None => atom.operand_shape(operand),
        };
        let tensor = match operand {
            Operand::A => TmemLayout::operand_a(atom, tile)?,
            Operand::B => return Err(usage("B is never in tensor memory")),
            Operand::C => TmemLayout::accumulator(atom, tile)?,
        };
        Ok(TensorMemory::new(&tensor.matrix()?).detail(self.detail()).draw()?.note(atom.name()))
    }

    fn copy(&self, atom: &CopyAtom) -> Result<Picture> {
        self.allow_only("a copy atom", "color-by element-bits thread-layout")?;
        let (bits, threads) = (self.bits()?, optional(&self.thread_layout)?);
        let Some((threads, values)) = threads.zip(optional(&self.value_layout)?) else {
            return self.finish(Threads::copy_atom(atom, bits)?, 32);
        };
        let tiled = TiledCopy::new(atom, bits, &threads, &values)?;
        Ok(self.finish(Threads::tiled_copy(&tiled)?, 32)?.note(atom.name()))
    }

    fn bits(&self) -> Result<u32> {
        let how = "say how many make an element, as in `--element-bits 16`";
        self.element_bits.ok_or(usage(format!("this atom counts bits: {how}")))
    }

    /// Draws threads that form warps of `lanes`.
    fn finish(&self, threads: Threads, lanes: usize) -> Result<Picture> {
        let threads = match self.color_by {
            None => threads,
            Some(ColorBy::Thread) => threads.colors(ThreadColors::Thread),
            Some(ColorBy::Value) => threads.colors(ThreadColors::Value),
            Some(ColorBy::Warp) => threads.colors(ThreadColors::Warp { lanes }),
            Some(_) => return Err(usage("threads are coloured by thread, value or warp")),
        };
        Ok(threads.detail(self.detail()).draw()?)
    }
}

fn optional<T: FromNotation + Display>(text: &Option<String>) -> Result<Option<T>> {
    text.as_deref().map(|text| evaluate(text, None)).transpose()
}

fn extents<const N: usize>(tile: &IntTuple, rule: &str) -> Result<[usize; N]> {
    let extents = tile.modes().map(|mode| usize::try_from(mode.as_int()?).ok());
    let extents = extents.collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok());
    Ok(extents.ok_or(format!("the tile {rule}, not {tile}"))?)
}
