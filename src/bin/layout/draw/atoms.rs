//! Pictures of the atoms in the catalogue, alone and repeated.

use layout_dsl::IntTuple;
use layout_dsl::atoms::{CopyAtom, MmaAtom, Operand};
use layout_dsl::draw::{Picture, Threads};
use layout_dsl::tiled::{TiledCopy, TiledMma};

use super::arguments::{self, Arguments};
use super::subjects::{finish, optional};
use crate::failure::{Failure, evaluate, evaluate_shape};

pub(super) fn mma(arguments: &Arguments, atom: &MmaAtom) -> Result<Picture, Failure> {
    arguments.allow_only("an MMA atom", &["color-by", "operand", "atom-layout", "tile"])?;
    let is_tiled = arguments.atom_layout.is_some() || arguments.tile.is_some();
    let mut threads = if is_tiled {
        let atom_layout = evaluate(arguments.atom_layout.as_deref().unwrap_or("1"))?;
        let tiled = match &arguments.tile {
            Some(tile) => TiledMma::with_tile(atom, &atom_layout, extents(&evaluate_shape(tile)?)?),
            None => TiledMma::new(atom, &atom_layout),
        };
        Threads::tiled_mma(&tiled.map_err(Failure::refused)?)?
    } else {
        Threads::mma_atom(atom)?
    };
    if let Some(operand) = arguments.operand {
        threads = threads.operand(match operand {
            arguments::Operand::A => Operand::A,
            arguments::Operand::B => Operand::B,
            arguments::Operand::C => Operand::C,
        });
    }
    let picture = finish(arguments, threads, if atom.threads() == 64 { 64 } else { 32 })?;
    Ok(if is_tiled { picture.note(atom.name()) } else { picture })
}

pub(super) fn copy(arguments: &Arguments, atom: &CopyAtom) -> Result<Picture, Failure> {
    arguments.allow_only("a copy atom", &["color-by", "element-bits", "thread-layout"])?;
    let bits = element_bits(arguments)?;
    let layouts = optional(&arguments.thread_layout)?.zip(optional(&arguments.value_layout)?);
    let Some((threads, values)) = layouts else {
        return finish(arguments, Threads::copy_atom(atom, bits)?, 32);
    };
    let tiled = TiledCopy::new(atom, bits, &threads, &values).map_err(Failure::refused)?;
    Ok(finish(arguments, Threads::tiled_copy(&tiled)?, 32)?.note(atom.name()))
}

pub(super) fn element_bits(arguments: &Arguments) -> Result<u32, Failure> {
    let missing = "this atom counts bits: say how many make an element, as in `--element-bits 16`";
    arguments.element_bits.ok_or(Failure::usage(missing))
}

fn extents(tile: &IntTuple) -> Result<[usize; 3], Failure> {
    let extents = Vec::from_iter(tile.modes().map(|mode| usize::try_from(mode.as_int()?).ok()));
    match extents[..] {
        [Some(m), Some(n), Some(k)] => Ok([m, n, k]),
        _ => Err(Failure::refused(format!("the tile of an MMA is (M,N,K), not {tile}"))),
    }
}
