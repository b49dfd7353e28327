//! Triton's layouts in shared memory.

use std::prelude::rust_2024::*;

use super::syntax::{Fields, Record};
use super::tile::{Cluster, Tile, cluster_fields};
use super::{extents, listed, needed};
use crate::Error;
use crate::linear::Axis::{self, Block, Offset};
use crate::linear::{Axes, LinearLayout};

/// The longest side of the box that a tensor map copies.
const LONGEST_BOX: u64 = 256;

/// Where the shape comes from.
#[derive(Clone, Copy)]
pub(super) enum Shape<'a> {
    Given(&'a [u64]),
    OfType(Option<&'a [u64]>),
}

impl Shape<'_> {
    /// That of one buffer. A type has a dimension in front if it holds several, for a pipeline.
    fn of_rank(self, rank: usize) -> Result<Axes, Error> {
        let extents = match self {
            Self::OfType(Some([_, buffer @ ..])) if buffer.len() == rank => Some(buffer),
            Self::OfType(extents) => extents,
            Self::Given(extents) => Some(extents),
        };
        needed(extents.map(Axes::dims).transpose()?, rank)
    }
}

pub(super) fn read(record: &Record<'_>, shape: Shape<'_>) -> Result<LinearLayout, Error> {
    match record.name {
        "SwizzledSharedLayout" | "swizzled_shared" | "shared" => {
            let fields = record.bind(
                "vec, per_phase, max_phase, order, cga_layout",
                cluster_fields!("has_leading_offset"),
            )?;
            if fields.flag("has_leading_offset")? {
                return Err(fields
                    .get("has_leading_offset")?
                    .unexpected("`false`, or an `nvmma_shared` layout"));
            }
            let cluster =
                Cluster::of(&fields, shape.of_rank(fields.get("order")?.list()?.len())?, None)?;
            cluster.holding(&swizzled(&fields, cluster.part)?)
        }
        "NVMMASharedLayout" | "nvmma_shared" => {
            let usage = "swizzle_byte_width|swizzling_byte_width, element_bitwidth, rank, transposed, fp4_padded, cga_layout";
            let fields = record.bind(usage, cluster_fields!())?;
            let rank = match (
                fields.optional("rank"),
                fields.optional("cga_layout"),
                fields.optional("cta_order"),
            ) {
                (Some(rank), ..) => {
                    rank.int_where("a rank", |rank| matches!(rank, 1..=8))? as usize
                }
                (_, Some(blocks), _) => blocks.bases()?.first().map_or(2, Vec::len),
                (.., order) => order.map_or(Ok(2), |order| order.list().map(<[_]>::len))?,
            };
            let cluster = Cluster::of(&fields, shape.of_rank(rank)?, None)?;
            cluster.holding(&for_tensor_cores(&fields, cluster.part)?)
        }
        "SharedLinearLayout" | "shared_linear" => {
            let fields = record.bind("offset_bases|offset, block_bases|block, alignment", "")?;
            let layout = listed(&fields, &[Offset, Block], 1)?;
            if !matches!(shape, Shape::OfType(None))
                && shape.of_rank(layout.outputs.count())? != layout.outputs
            {
                refuse!(WrongOperand {
                    expected: "the shape that the bases span",
                    found: "another shape"
                });
            }
            Ok(layout)
        }
        _ => Err(record.unexpected("a swizzled, NVMMA or linear shared layout")),
    }
}

/// XORs the column of each bit of a row's number with `vec * (row / per_phase % max_phase)`. The
/// tile so far is one row, which runs along `columns`, and the rows follow in `order`.
fn add_rows(
    tile: &mut Tile,
    rows: Axes,
    order: &[usize],
    columns: usize,
    [vec, per_phase, max_phase]: [u64; 3],
) -> Result<(), Error> {
    let (first, along) = (tile.0.len(), Axis::dim(columns)?);
    let layout = &mut tile.fill(Offset, rows, order)?.0;
    for bit in first..layout.len() {
        let column = vec.wrapping_mul((1 << (bit - first)) / per_phase % max_phase)
            % layout.outputs.extent(along);
        layout.columns[bit] ^= layout.outputs.place(along, column)?;
    }
    Ok(())
}

fn swizzled(fields: &Fields<'_, '_>, part: Axes) -> Result<Tile, Error> {
    let (order, mut tile) =
        (fields.get("order")?.order(part.count())?, Tile::new(&[Offset], part.count())?);
    let phases = [
        fields.get("vec")?.power()?,
        fields.get("per_phase")?.power()?,
        fields.get("max_phase")?.power()?,
    ];
    if let [columns, rows, ..] = order[..] {
        add_rows(tile.fill(Offset, part, &[columns])?, part, &[rows], columns, phases)?;
    }
    tile.fill(Offset, part, &order)?;
    Ok(tile)
}

/// The boxes that a tensor map writes and `wgmma` reads, one after another.
fn for_tensor_cores(fields: &Fields<'_, '_>, part: Axes) -> Result<Tile, Error> {
    let width = fields.get("swizzle_byte_width")?;
    let bytes =
        width.int_where("0, 32, 64 or 128 bytes", |bytes| matches!(bytes, 0 | 32 | 64 | 128))?;
    let bits = fields
        .get("element_bitwidth")?
        .int_where("8, 16, 32 or 64 bits", |bits| matches!(bits, 8 | 16 | 32 | 64))?;
    let (rank, is_transposed, is_padded) =
        (part.count(), fields.flag("transposed")?, fields.flag("fp4_padded")?);
    if is_transposed && rank != 2 || bytes > 0 && rank < 2 || is_padded && (bytes, bits) != (128, 8)
    {
        return Err(width.unexpected("rank 2 if it is transposed, rank 2 or more if it is swizzled, and 128 bytes of 8-bit elements if it is padded"));
    }
    let order = if is_transposed { Vec::from([0, 1]) } else { (0..rank).rev().collect() };
    let boxed = Axes::dims(&Vec::from_iter(
        extents(part).into_iter().map(|extent| extent.min(LONGEST_BOX)),
    ))?;
    let mut tile = Tile::new(&[Offset], rank)?;
    if bytes == 0 {
        tile.fill(Offset, boxed, &order)?.fill(Offset, part, &order)?;
        return Ok(tile);
    }
    // Padding leaves the second half of each 16 bytes empty.
    let (vec, row) = if is_padded { (8, 64) } else { (128 / bits, 8 * bytes / bits) };
    let along = Axis::dim(order[0])?;
    if part.extent(along) < row || boxed.size() / boxed.extent(along) < 8 {
        return Err(width
            .unexpected("a swizzle that the tensor has room for, with 8 rows of so many bytes"));
    }
    tile.steps(Offset, vec, order[0])?.copies(Offset, 1 + u64::from(is_padded))?;
    tile.steps(Offset, row / vec, order[0])?;
    add_rows(&mut tile, boxed, &order[1..], order[0], [vec, 128 / bytes, bytes / 16])?;
    tile.fill(Offset, part, &Vec::from_iter(0..rank))?;
    Ok(tile)
}
