//! The tiles of hardware instructions, alone and repeated.

use std::format;
use std::prelude::rust_2024::*;

use super::threads::{ThreadColors, Threads, Tile};
use crate::atoms::{CopyAtom, MmaAtom, Operand, Storage};
use crate::draw::DrawError;
use crate::draw::model::printable;
use crate::tiled::{TiledCopy, TiledMma};
use crate::{Layout, Map};

const REGISTER_BITS: usize = 32;

impl Threads {
    /// The operands of an MMA instruction, with A left of C and B above it so that M and N line
    /// up. Threads have their lane numbers, and the values of one register are joined.
    ///
    /// # Errors
    /// If the size of an operand overflows.
    pub fn mma_atom(atom: &MmaAtom) -> Result<Self, DrawError> {
        let tiles = Operand::ALL.map(|operand| {
            let tile = operand_tile(
                operand,
                atom.layout(operand),
                atom.operand_shape(operand),
                atom.blocks(),
            )?;
            let title = format!("{} {}", tile.title, atom.element(operand));
            Ok(Tile { title, joined: values_per_register(atom, operand), ..tile })
        });
        let tiles = tiles.into_iter().collect::<Result<_, DrawError>>()?;
        let mut threads = Self::titled(printable(atom.name()), tiles).thread_ids(atom.thread_ids());
        threads.notes.push(atom.instruction().into());
        if atom.storage(Operand::C) == Storage::TensorMemory {
            threads.notes.push("T numbers a CTA, not a thread.".into());
        }
        if atom.is_sparse() {
            threads.notes.push("A is sparse, and its values count the zeros too.".into());
        }
        threads.joined = "one 32-bit register";
        Ok(threads)
    }

    /// The source and destination of a copy instruction, in elements of `element_bits`. A row is
    /// the longest run of elements that a thread moves on either side. Threads whose
    /// addresses the instruction ignores are left out. For tensor memory a row is a lane, and only
    /// the side in registers is drawn.
    ///
    /// # Errors
    /// If the instruction splits elements of that width, or is `tcgen05.cp`.
    pub fn copy_atom(atom: &CopyAtom, element_bits: u32) -> Result<Self, DrawError> {
        if atom.storage() == Some([Storage::SharedMemory, Storage::TensorMemory]) {
            return Err(DrawError::NoThreads);
        }
        let [source, destination] =
            [atom.source(), atom.destination()].map(|side| side.upcast(element_bits.into()));
        let (source, destination) = (source?, destination?);
        let bits = element_bits as usize;
        let whole = |elements: &Layout, side: &Layout| {
            let has_every_thread =
                elements.mode(0).is_ok_and(|threads| threads.size() == atom.threads());
            has_every_thread && elements.size().checked_mul(bits) == Some(side.size())
        };
        if !whole(&source, atom.source()) || !whole(&destination, atom.destination()) {
            return Err(DrawError::SplitElement { element_bits });
        }
        let run = |side: &Layout| {
            let first = side.modes().nth(1).and_then(|values| values.coalesce().leaf(0));
            first.filter(|leaf| leaf.stride == 1).map_or(1, |leaf| leaf.extent)
        };
        let size = (atom.bits() / bits) as i64;
        let longest = run(&source).max(run(&destination));
        let lanes = atom.tensor_memory().map(|block| block.mode(1)).transpose()?;
        let columns = match lanes {
            Some(lanes) => size / lanes.size() as i64,
            None => [longest.max(8), longest].into_iter().find(|n| size % n == 0).unwrap_or(1),
        };
        let tile = Layout::row_major(&[size / columns, columns].into())?;
        let mut threads = Self::copy(&source, &destination, &tile).thread_ids(atom.thread_ids());
        if let (Some(_), Some([from, _])) = (lanes, atom.storage()) {
            threads.tiles.remove(usize::from(from == Storage::Registers));
        }
        for tile in &mut threads.tiles {
            tile.joined = (REGISTER_BITS / bits).max(1);
        }
        threads.title = printable(atom.name());
        threads.notes.push(atom.instruction().into());
        let row = if lanes.is_some() { "lane" } else { "row" };
        threads.notes.push(format!("{size} elements of {bits} bits, {row} by {row}"));
        threads.joined = "one 32-bit word";
        threads.has_idle_threads = true;
        Ok(threads)
    }

    /// The operands of a tiled MMA, arranged as for [`mma_atom`](Self::mma_atom) and coloured by
    /// warp if there are several.
    ///
    /// # Errors
    /// Where [`TiledMma::tv`] fails.
    pub fn tiled_mma(mma: &TiledMma) -> Result<Self, DrawError> {
        let tiles = Operand::ALL
            .map(|operand| operand_tile(operand, &mma.tv(operand)?, mma.operand_tile(operand), 1));
        let ([m, n, k], count) = (mma.tile(), mma.threads());
        let title = format!("{m}×{n}×{k} tiled MMA of {count} threads");
        let threads = Self::titled(title, tiles.into_iter().collect::<Result<_, _>>()?);
        let lanes = if mma.thread_layout().mode(0)?.size() == 64 { 64 } else { 32 };
        Ok(if count > lanes { threads.colors(ThreadColors::Warp { lanes }) } else { threads })
    }

    /// What each thread of a tiled copy reads, beside what it writes.
    ///
    /// # Errors
    /// If the size of the tile overflows.
    pub fn tiled_copy(copy: &TiledCopy) -> Result<Self, DrawError> {
        let tile = Layout::column_major(copy.tile())?;
        let mut threads = Self::copy(copy.source_tv(), copy.destination_tv(), &tile);
        threads.title = format!("tiled copy of {} by {} threads", copy.tile(), copy.threads());
        Ok(threads)
    }
}

fn operand_tile(
    operand: Operand,
    thread_values: &Layout,
    [rows, columns]: [usize; 2],
    blocks: usize,
) -> Result<Tile, DrawError> {
    let shape = [rows, columns, blocks].map(|extent| extent as i64);
    let (title, elements) =
        (format!("{operand} {rows}×{columns}"), Layout::column_major(&shape.into())?);
    Ok(Tile { operand: Some(operand), ..Tile::new(&title, Map::new(thread_values), &elements) })
}

/// The values that share a register, or 1 where the layout does not tell.
fn values_per_register(atom: &MmaAtom, operand: Operand) -> usize {
    let has_zeros = atom.is_sparse() && operand == Operand::A;
    let packing = atom.packing(operand).filter(|packing| packing.register_bits == 32);
    packing.filter(|_| !has_zeros).map_or(1, |packing| packing.values_per_register())
}
