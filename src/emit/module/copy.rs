//! A tiled copy under its predicate.

use std::format;
use std::prelude::rust_2024::*;

use super::multiply::{require_vector, words};
use super::pointer::Buffer;
use super::tile::Cells;
use super::{Bind, Function, ModuleError, Pointer, Result, Space, Tile, Value};
use crate::atoms::{CopyAtom, Opcode, Storage};
use crate::emit::{Expr, Indexer, Predicate};
use crate::numeric::DType;
use crate::tiled::{Partition, TiledCopy, TiledError};
use crate::{IntTuple, Layout};

/// A copy atom, and its repetition over threads and values.
pub type Copier<'a> = (&'a CopyAtom, &'a TiledCopy);

type Deal = fn(&TiledCopy, &Layout) -> core::result::Result<Partition, TiledError>;

/// One thread's share of the source or the target.
struct Side<'a> {
    tile: &'a Tile,
    /// From thread and value to an offset, or in a matrix to a coordinate.
    places: Indexer,
    thread: Expr,
    /// The values of one instruction, and the number of instructions.
    width: usize,
    count: usize,
    /// How often the copy's tile repeats along each mode.
    repeats: Vec<usize>,
}

/// What one instruction reads or writes.
struct Run {
    /// Each element, and whether it lies within its matrix.
    elements: Vec<(Pointer, Predicate)>,
    /// How many elements lie before the matrix's edge, if that can cut the run.
    before_edge: Option<Expr>,
}

impl<'a> Side<'a> {
    fn new(tile: &'a Tile, tiled: &TiledCopy, deal: Deal, thread: Expr) -> Result<Self> {
        let (pointer, mut vector) = (tile.pointer(), None);
        let layout = match &tile.cells {
            Cells::Laid(layout) if pointer.buffer.space == Space::Registers => {
                Layout::from_modes(&[Layout::strided(1, 0)?, tiled.retile(layout)?])?
            }
            Cells::Laid(layout) => {
                let partition = deal(tiled, layout)?;
                vector = Some(partition.vector_width());
                *partition.layout()
            }
            Cells::Stream { tiled: own, .. } if **own != *tiled => {
                return Err(ModuleError::operands("copy", "the stream is for another tiled copy"));
            }
            Cells::Window { shape, .. } | Cells::Stream { shape, .. } => {
                let shape =
                    IntTuple::flat(&shape.map(|extent| extent.try_into().unwrap_or(i64::MAX)))?;
                *deal(tiled, &Layout::identity(&shape)?)?.layout()
            }
        };
        let width = layout.get(&[1, 0, 0])?.size();
        if let Some(vector) = vector {
            let bytes = width * pointer.element.bytes();
            pointer.require_aligned(bytes)?;
            if !vector.is_multiple_of(width) {
                return Err(pointer.misaligned(bytes));
            }
        }
        let (values, places) = (layout.mode(1)?, Indexer::new(layout));
        let repeats = (1..values.rank()).flat_map(|mode| values.mode(mode)).map(|mode| mode.size());
        let (count, repeats) = (values.size() / width, repeats.collect());
        let thread = if pointer.buffer.space == Space::Registers { 0.into() } else { thread };
        Ok(Self { tile, places, thread, width, count, repeats })
    }

    fn run(&self, instruction: usize) -> Result<Run> {
        let at = |value: usize| [self.thread.clone(), (instruction * self.width + value).into()];
        let (pointer, values) = (self.tile.pointer(), 0..self.width);
        let Cells::Window { matrix, origin, .. } = &self.tile.cells else {
            // The partition has proved that memory is contiguous.
            let first = match &self.tile.cells {
                Cells::Stream { cursors, .. } => cursors[instruction].clone(),
                _ => pointer.offset(self.places.at(at(0))?),
            };
            let element = |value| match pointer.buffer.space {
                Space::Registers => Ok((pointer.offset(self.places.at(at(value))?), true.into())),
                _ => Ok((first.offset(value), true.into())),
            };
            return Ok(Run {
                elements: values.map(element).collect::<Result<_>>()?,
                before_edge: None,
            });
        };
        let first: [Expr; 2] = self.places.coord_at(at(0))?;
        let left = [0, 1].map(|axis| &matrix.extents[axis] - &origin[axis]);
        let (mut elements, mut is_along) = (Vec::new(), [true; 2]);
        for value in values {
            let place: [Expr; 2] = self.places.coord_at(at(value))?;
            is_along = [0, 1].map(|axis| is_along[axis] && place[axis] == &first[axis] + value);
            let whole = [0, 1].map(|axis| &origin[axis] + &place[axis]);
            let [rows, columns] = [0, 1]
                .map(|axis| origin[axis].at_least(0).and(&place[axis].less_than(&left[axis])));
            elements.push((
                pointer.offset((matrix.offsets)(&whole[0], &whole[1])?),
                rows.and(&columns),
            ));
        }
        let axis = is_along.iter().position(|&is_along| is_along);
        let axis = axis.ok_or_else(|| pointer.misaligned(self.width * pointer.element.bytes()))?;
        let rest = &left[axis] - &first[axis];
        let is_cut =
            *rest.range()?.start() < self.width as i64 && !rest.is_multiple_of(self.width as i64);
        Ok(Run { elements, before_edge: is_cut.then_some(rest) })
    }
}

impl Run {
    fn pointers(&self) -> Vec<Pointer> {
        self.elements.iter().map(|(pointer, _)| pointer.clone()).collect()
    }

    /// The first element, once all are proved to be one aligned vector.
    fn vector(&self, tile: &Tile) -> Result<&Pointer> {
        let (first, _) = &self.elements[0];
        if matches!(tile.cells, Cells::Laid(_)) && first.buffer.space != Space::Registers {
            return Ok(first);
        }
        require_vector(&self.pointers()).map(|()| first)
    }

    fn has_first(&self) -> &Predicate {
        &self.elements[0].1
    }

    fn has_all(&self) -> &Predicate {
        &self.elements[if self.before_edge.is_some() { self.elements.len() - 1 } else { 0 }].1
    }
}

impl Function {
    /// Copies a tile: with loads and stores, `cp.async`, or the 16-bit `ldmatrix` or `stmatrix`.
    ///
    /// Nothing past the edge of a [`Matrix`](super::Matrix) is touched, and what lies past the
    /// source's arrives as 0. Registers are a [`fragment`](Self::fragment). If the copy has fewer
    /// threads than the block, each group of so many threads does it.
    ///
    /// # Errors
    /// If the tiles differ in type or shape, are not made of the copy's tiles or are not where the
    /// atom works, or if an instruction's elements are not proved to be contiguous and aligned.
    pub fn copy(&mut self, copier: Copier<'_>, from: &Tile, to: &Tile) -> Result {
        self.copy_part(copier, from, to, 0, 1)
    }

    /// One of so many equal `parts` of a [`copy`](Self::copy), in the order of its instructions:
    /// down the rows, and then along the columns.
    ///
    /// # Errors
    /// The same, or if there is no such part.
    pub fn copy_part(
        &mut self,
        (atom, tiled): Copier<'_>,
        from: &Tile,
        to: &Tile,
        part: usize,
        parts: usize,
    ) -> Result {
        let refuse = |rule: String| Err(ModuleError::operands(atom.name(), rule));
        if part >= parts {
            return Err(ModuleError::number("the part", part, format!("below {parts}")));
        }
        if !self.threads.is_multiple_of(tiled.threads()) {
            return refuse(format!(
                "the copy has {} threads, and the block {}",
                tiled.threads(),
                self.threads
            ));
        }
        let (element, thread) = (to.pointer().element, self.thread() % tiled.threads());
        from.pointer().at(0).require(element).map(drop).and(to.pointer().require_writable())?;
        let source = Side::new(from, tiled, TiledCopy::partition_source, thread.clone())?;
        let target = Side::new(to, tiled, TiledCopy::partition_destination, thread)?;
        for (side, bits) in [(&source, atom.source()), (&target, atom.destination())] {
            let (found, bits) = (side.width * element.width() as usize, bits.mode(1)?.size());
            if found != bits {
                return refuse(format!(
                    "it moves {bits} bits, and the tiled copy on {element} {found}"
                ));
            }
        }
        if !is_made_of(tiled, atom, element.width())? {
            return refuse("the tiled copy was made of another atom".into());
        }
        let (given, taken) = (&source.repeats, &target.repeats);
        if given != taken {
            return refuse(format!(
                "the source is {given:?} of the copy's tiles, and the target {taken:?}"
            ));
        }
        let spaces = [from, to].map(|tile| tile.pointer().buffer.space);
        let storage = spaces.map(|space| match space {
            Space::Global => Storage::GlobalMemory,
            Space::Shared => Storage::SharedMemory,
            Space::Registers => Storage::Registers,
        });
        if let Some([from, to]) = atom.storage().filter(|&places| places != storage) {
            return refuse(format!(
                "it copies from {from:?} to {to:?}, not from {:?} to {:?}",
                storage[0], storage[1]
            ));
        }
        if let Cells::Stream { .. } = to.cells {
            return refuse("a stream can only be its source".into());
        }
        let name = atom.instruction();
        for number in (0..source.count)
            .filter(|&number| number as u128 * parts as u128 / source.count as u128 == part as u128)
        {
            let (read, written) = (source.run(number)?, target.run(number)?);
            match (atom.opcode(), spaces) {
                _ if atom.threads() == 1 && atom.storage().is_none() => {
                    self.load_and_store([(from, &read), (to, &written)])?
                }
                (_, [Space::Global, Space::Shared]) if atom.threads() == 1 => {
                    to.layout(name)?;
                    self.copy_async(name, (from, &read), written.vector(to)?)?;
                }
                (Opcode::LoadMatrices, [Space::Shared, Space::Registers]) => {
                    from.layout(name)?;
                    let operands = [
                        Bind::write_all(words(&written.pointers(), DType::Uint32)?),
                        Bind::read(read.vector(from)?.address()),
                    ];
                    self.asm(&format!("{name} %0, [%1];"), operands)?;
                }
                (Opcode::StoreMatrices, [Space::Registers, Space::Shared]) => {
                    to.layout(name)?;
                    let operands = [
                        Bind::read(written.vector(to)?.address()),
                        Bind::read_all(words(&read.pointers(), DType::Uint32)?),
                    ];
                    self.asm(&format!("{name} [%0], %1;"), operands)?;
                }
                _ => {
                    return Err(self
                        .scope
                        .dialect
                        .lacks(format!("a tiled copy with {}", atom.name())));
                }
            }
            if let Cells::Stream { cursors, step, .. } = &from.cells {
                self.text(&format!(
                    "{} += {};",
                    cursors[number].buffer.name,
                    self.scope.index(step)?
                ));
            }
        }
        Ok(())
    }

    /// A source for a main loop. Each copy by `tiled` reads the next tile: `first`, which is a tile
    /// of a matrix, and then those `step` elements after each other. The addresses are computed once
    /// and kept in registers. The caller promises that the tiles which are read do not overhang.
    ///
    /// # Errors
    /// In WGSL, and as for [`copy`](Self::copy).
    pub fn stream(
        &mut self,
        name: &str,
        tiled: &TiledCopy,
        first: &Tile,
        step: impl Into<Expr>,
    ) -> Result<Tile> {
        let (&Cells::Window { shape, .. }, Space::Global) =
            (&first.cells, first.pointer().buffer.space)
        else {
            return Err(ModuleError::operands(
                "stream",
                "it takes a tile of a matrix in global memory",
            ));
        };
        let (pointer, step, mut cursors) = (first.pointer().clone(), step.into(), Vec::new());
        let side =
            Side::new(first, tiled, TiledCopy::partition_source, self.thread() % tiled.threads())?;
        let (element, alignment) = (pointer.element, side.width * pointer.element.bytes());
        for number in 0..side.count {
            let start = side.run(number)?.vector(first)?.clone();
            start.offset(&step).require_aligned(alignment)?;
            let (type_name, start) =
                (self.scope.dialect.type_name(element)?, self.scope.pointer(&start)?);
            let (name, space, declared) = (self.scope.fresh(name)?, Space::Global, Some(element));
            self.text(&format!("const {type_name} *{name} = {start};"));
            let buffer =
                Buffer { name, space, declared, alignment, bytes: None, is_writable: false };
            cursors.push(Pointer::new(buffer, element)?);
        }
        Ok(Tile { pointer, cells: Cells::Stream { shape, tiled: Box::new(*tiled), cursors, step } })
    }

    fn load_and_store(
        &mut self,
        [(source, read), (target, written)]: [(&Tile, &Run); 2],
    ) -> Result {
        let (from, to, count) =
            (read.vector(source)?, written.vector(target)?, read.elements.len());
        let one_by_one = |function: &mut Self| {
            read.elements.iter().zip(&written.elements).try_for_each(
                |((from, is_read), (to, is_written))| {
                    let value = Value::select(is_read, from.at(0), Value::zero(from.element));
                    function.when(is_written, |function| function.set(&to.at(0), value))
                },
            )
        };
        if count == 1 {
            return one_by_one(self);
        }
        let vector = |function: &mut Self| function.move_vector(Some(from), to, count);
        match read.before_edge.as_ref().or(written.before_edge.as_ref()) {
            Some(_) => self.either(&read.has_all().and(written.has_all()), vector, one_by_one),
            None => self.when(written.has_all(), |function| {
                function.either(read.has_all(), vector, |function| {
                    function.move_vector(None, to, count)
                })
            }),
        }
    }

    fn copy_async(&mut self, name: &str, (source, read): (&Tile, &Run), to: &Pointer) -> Result {
        let (from, size, count) = (read.vector(source)?, to.element.bytes(), read.elements.len());
        let start = format!("{name} [%0], [%1], {}", count * size);
        if read.has_all().as_bool() == Some(true) {
            return self.asm(&format!("{start};"), [to.address(), from.address()].map(Bind::read));
        }
        let live = read.before_edge.as_ref().map_or(count.into(), |rest| rest.min(count));
        let bytes = Value::from(live * size).to(DType::Int32);
        let bytes = Value::select(read.has_first(), bytes, Value::zero(DType::Int32));
        // Past the edge the offset is not computed, since it may read a table.
        let buffer = Pointer { offset: 0.into(), ..from.clone() };
        let address = Value::select(read.has_first(), from.address(), buffer.address());
        self.asm(&format!("{start}, %2;"), [to.address(), address, bytes].map(Bind::read))
    }
}

/// Whether `tiled` hands its values between threads as `atom` does.
fn is_made_of(tiled: &TiledCopy, atom: &CopyAtom, element_bits: u32) -> Result<bool> {
    let is_source = atom.reference() == atom.source();
    let tv = if is_source { tiled.source_tv() } else { tiled.destination_tv() };
    let again = TiledCopy::from_tv(atom, element_bits, tiled.tile(), tv)?;
    let sides = |copy: &TiledCopy| [copy.source_tv().coalesce(), copy.destination_tv().coalesce()];
    Ok(sides(&again) == sides(tiled))
}
