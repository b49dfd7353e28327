//! Triton's layouts in registers.

use std::prelude::rust_2024::*;
use std::vec;

use super::syntax::{Fields, Record};
use super::tile::{Cluster, Tile, cluster_fields};
use super::{extents, listed, needed};
use crate::Error;
use crate::linear::Axis::{self, Block, Lane, Register, Warp};
use crate::linear::{Axes, LinearLayout};

const THREADS: &[Axis] = &[Register, Lane, Warp];
const KINDS: &str = "a blocked, sliced, MMA, dot-operand, MFMA, linear or shared layout";

pub(super) fn read(record: &Record<'_>, shape: Option<Axes>) -> Result<LinearLayout, Error> {
    match record.name {
        "DistributedLinearLayout" | "linear" => linear(record, shape),
        "SliceLayout" | "slice" => slice(record, shape),
        "DotOperandLayout" | "dot_op" => {
            let fields = record.bind("operand_index|op_idx, parent, k_width", "")?;
            let is_second =
                fields.get("operand_index")?.int_where("0 or 1", |index| index < 2)? == 1;
            product(fields.get("parent")?.record()?, shape, Some(&Operand { is_second, fields }))
        }
        _ => product(record, shape, None),
    }
}

/// One of the two factors of a matrix product.
struct Operand<'r, 't> {
    is_second: bool,
    fields: Fields<'r, 't>,
}

impl Operand<'_, '_> {
    /// The dimension that is summed over, and the other of the matrix.
    fn dims(&self, rank: usize) -> Result<(usize, usize), Error> {
        if rank < 2 {
            refuse!(RankMismatch { found: rank, expected: 2 });
        }
        Ok(if self.is_second { (rank - 2, rank - 1) } else { (rank - 1, rank - 2) })
    }

    fn width(&self) -> Result<u64, Error> {
        self.fields.get("k_width")?.power()
    }
}

/// A layout that the result of a matrix product can have, or else that of its `operand`.
fn product(
    record: &Record<'_>,
    shape: Option<Axes>,
    operand: Option<&Operand<'_, '_>>,
) -> Result<LinearLayout, Error> {
    type Pattern =
        fn(&Fields<'_, '_>, &[u64], &Cluster, Option<&Operand<'_, '_>>) -> Result<Tile, Error>;
    let (fields, pattern): (_, Pattern) = match record.name {
        "BlockedLayout" | "blocked" => (
            record.bind(
                "size_per_thread, threads_per_warp, warps_per_cta, order, cga_layout",
                cluster_fields!(),
            )?,
            blocked,
        ),
        "NVMMADistributedLayout" | "nvidia_mma" => (
            record.bind(
                "version, warps_per_cta, instr_shape, cga_layout",
                cluster_fields!("version_major, version_minor"),
            )?,
            mma,
        ),
        "AMDMFMALayout" | "amd_mfma" => {
            let usage = "version, instr_shape, transposed|is_transposed, warps_per_cta, element_bitwidth, tiles_per_warp, cga_layout";
            (record.bind(usage, cluster_fields!("version_major, version_minor"))?, mfma)
        }
        _ if operand.is_some() => {
            return Err(record.unexpected("a blocked, MMA or MFMA layout as the parent"));
        }
        _ => return Err(record.unexpected(KINDS)),
    };
    let warps = fields.get("warps_per_cta")?;
    let rank = warps.list()?.len();
    let summed = operand.map(|operand| operand.dims(rank)).transpose()?.map(|(k, _)| k);
    // Triton splits the operand of an MFMA among blocks as it does the result.
    let repeated = summed.filter(|_| !matches!(record.name, "AMDMFMALayout" | "amd_mfma"));
    let cluster = Cluster::of(&fields, needed(shape, rank)?, repeated)?;
    cluster.holding(&pattern(&fields, &warps.powers(rank)?, &cluster, operand)?)
}

fn blocked(
    fields: &Fields<'_, '_>,
    warps: &[u64],
    &Cluster { part, .. }: &Cluster,
    operand: Option<&Operand<'_, '_>>,
) -> Result<Tile, Error> {
    let rank = warps.len();
    let (mut values, lanes) = (
        fields.get("size_per_thread")?.powers(rank)?,
        fields.get("threads_per_warp")?.powers(rank)?,
    );
    let (order, mut tile) = (fields.get("order")?.order(rank)?, Tile::new(THREADS, rank)?);
    // A thread holds all of the dimension that is summed over.
    let summed = operand.map(|operand| operand.dims(rank)).transpose()?.map(|(k, _)| k);
    if let Some(k) = summed {
        values[k] = extents(part)[k];
    }
    let within = if summed.is_some() { last_first(rank) } else { order.clone() };
    tile.spread(Register, &values, &order, None)?;
    tile.spread(Lane, &lanes, &order, summed)?.spread(Warp, warps, &order, summed)?;
    tile.fill(Register, part, &within)?.cut(part)?.drop_copies(|_| summed.is_some())?;
    Ok(tile)
}

/// NVIDIA's `mma.sync` and `wgmma`.
fn mma(
    fields: &Fields<'_, '_>,
    warps: &[u64],
    &Cluster { part, .. }: &Cluster,
    operand: Option<&Operand<'_, '_>>,
) -> Result<Tile, Error> {
    let version = match fields.optional("version") {
        Some(both) => both.list()?.first().unwrap_or(both),
        None => fields.get("version_major")?,
    };
    let is_hopper = version.int_where("version 2 or 3", |major| matches!(major, 2 | 3))? == 3;
    let (rank, instruction) = (warps.len(), fields.get("instr_shape")?);
    let (rows, columns) = match (is_hopper, rank, instruction.list()?) {
        (true, 2, [m, n, _]) | (false, 2, [m, n]) | (false, 3, [_, m, n]) => {
            (m.power()?, n.power()?)
        }
        _ => {
            return Err(instruction.unexpected(
                "the instruction's [M, N], [1, M, N] at rank 3, or [M, N, K] in version 3",
            ));
        }
    };
    // Four lanes share a row of a core matrix, each with `width` neighbours.
    let (width, (inner, outer), rows, fours) = match operand {
        None => (2, (rank - 1, rank - 2), rows, columns / 8),
        Some(of) => (
            of.width()?,
            of.dims(rank)?,
            if of.is_second { 8 } else { rows.min(16) },
            rows.min(16) / 8,
        ),
    };
    let mut tile = Tile::new(THREADS, rank)?;
    tile.steps(Register, width, inner)?.steps(Lane, 4, inner)?.steps(Lane, 8, outer)?;
    tile.steps(Register, rows / 8, outer)?.steps(Register, fours, inner)?;
    let order = if is_hopper { vec![0, 1] } else { last_first(rank) };
    tile.spread(Warp, warps, &order, operand.map(|_| inner))?;
    tile.fill(Register, part, &[inner, outer, 0])?.cut(part)?;
    Ok(tile)
}

/// AMD's matrix instructions, for waves of 64 lanes.
fn mfma(
    fields: &Fields<'_, '_>,
    warps: &[u64],
    &Cluster { whole, part, .. }: &Cluster,
    operand: Option<&Operand<'_, '_>>,
) -> Result<Tile, Error> {
    let (rank, instruction, is_transposed) =
        (warps.len(), fields.get("instr_shape")?, fields.flag("transposed")?);
    let sides = instruction
        .list()?
        .iter()
        .take(2)
        .map(|side| side.power())
        .collect::<Result<Vec<_>, _>>()?;
    if !matches!(
        (&sides[..], is_transposed || operand.is_some()),
        ([32, 32] | [16, 16] | [4, 64], _) | ([64, 4], true)
    ) {
        return Err(
            instruction.unexpected("an instruction of 32x32, 16x16, 4x64 or, transposed, 64x4")
        );
    }
    if !matches!(rank, 2 | 3) {
        return Err(fields.get("warps_per_cta")?.unexpected("2 or 3 dimensions"));
    }
    let (m, n, mut tile) = (rank - 2, rank - 1, Tile::new(THREADS, rank)?);
    let tiles =
        fields.optional("tiles_per_warp").map_or(Ok(vec![1; rank]), |tiles| tiles.powers(rank))?;
    if let Some(operand) = operand {
        let (k, other) = operand.dims(rank)?;
        let side = sides[other - m];
        tile.steps(Register, operand.width()?, k)?.steps(Lane, side, other)?.steps(
            Lane,
            64 / side,
            k,
        )?;
        tile.steps(Register, if side == 64 { 16 } else { 1 }, k)?.fill(Register, whole, &[k])?;
        tile.steps(Register, tiles[other], other)?.spread(
            Warp,
            warps,
            &last_first(rank),
            Some(k),
        )?;
        tile.fill(Register, part, &[other, 0])?.cut(part)?;
        return Ok(tile);
    }
    let bits = fields
        .optional("element_bitwidth")
        .map(|bits| bits.int_where("32 or 64", |bits| matches!(bits, 32 | 64)));
    let run = if bits.transpose()? == Some(64) { 1 } else { 4 };
    let (along, across) = if is_transposed { (n, m) } else { (m, n) };
    let side = sides[across - m];
    tile.steps(Register, run, along)?.steps(Lane, side, across)?.steps(Lane, 64 / side, along)?;
    tile.steps(Register, sides[0] * sides[1] / (64 * run), along)?;
    tile.steps(Register, tiles[n], n)?.steps(Warp, warps[n], n)?.fill(Register, whole, &[n])?;
    tile.steps(Register, tiles[m], m)?.spread(Warp, warps, &last_first(rank)[1..], None)?;
    tile.fill(Register, part, &[m, 0])?.cut(part)?;
    Ok(tile)
}

/// What is left of its parent when a dimension is reduced.
fn slice(record: &Record<'_>, shape: Option<Axes>) -> Result<LinearLayout, Error> {
    let fields = record.bind("dim, parent", "")?;
    let Some(shape) = shape else { refuse!(NeedsShape) };
    let (mut whole, rank) = (extents(shape), shape.count() as u64);
    whole.insert(
        fields.get("dim")?.int_where("a dimension of the parent", |dim| dim <= rank)? as usize,
        1,
    );
    let parent = read(fields.get("parent")?.record()?, Some(Axes::dims(&whole)?));
    let parent = parent.map_err(|error| match (error.kind(), error.span()) {
        (crate::ErrorKind::RankMismatch { found, expected: expected @ 1.. }, None)
            if found == whole.len() =>
        {
            Error::new(crate::ErrorKind::RankMismatch { found: found - 1, expected: expected - 1 })
        }
        _ => error,
    })?;
    Ok(Tile(parent.reshape(parent.inputs, shape)?).drop_copies(|_| false)?.0)
}

fn linear(record: &Record<'_>, shape: Option<Axes>) -> Result<LinearLayout, Error> {
    let fields = record.bind(
        "reg_bases|register, lane_bases|lane, warp_bases|warp, block_bases|block, shape",
        "",
    )?;
    let own = fields
        .optional("shape")
        .map(|own| Axes::dims(&own.powers(own.list()?.len())?))
        .transpose()?;
    let layout = listed(
        &fields,
        &[Register, Lane, Warp, Block],
        shape.or(own).map_or(0, |shape| shape.count()),
    )?;
    let layout = own.map_or(Ok(layout), |own| layout.with_outputs(own))?;
    let rank = layout.outputs.count();
    let shape = needed(shape.or(Some(layout.outputs)), rank)?;
    // More registers follow the dimensions in the order in which the first ones step along them.
    let stepped = layout.bases(Register).filter_map(|mut basis| basis.position(|value| value != 0));
    let order = Vec::from_iter(stepped.chain(last_first(rank)));
    let was_copy = |bit| layout.columns_of(Register).get(bit) == Some(&0);
    Ok(Tile(layout).fill(Register, shape, &order)?.cut(shape)?.drop_copies(was_copy)?.0)
}

fn last_first(rank: usize) -> Vec<usize> {
    (0..rank).rev().collect()
}
