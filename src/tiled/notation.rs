//! Tiled copies and MMAs in text, which [`Names`](crate::atoms::Names) reads.

use std::format;
use std::prelude::rust_2024::*;

use layout_core::notation::{Expr, Scope, TiledCall};

use super::steps::tuple;
use super::{Partition, TiledCopy, TiledMma};
use crate::atoms::catalogue::{self, Atom};
use crate::atoms::{Names, Operand};
use crate::{Layout, Map, Placed, Tiler, Value};

type Refusal = Box<dyn core::error::Error>;

const USAGE: &str = "expected get_layoutS_TV(copy), partition_S(copy, L), get_layoutA_TV(mma), \
    partition_A(mma, L) or the like, of make_tiled_copy(ATOM<bits>, threads, values), \
    make_tiled_copy_A(ATOM<bits>, mma), make_tiled_mma(ATOM, atoms, tile) or a get_slice of one";

#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
enum Tiled {
    Copy(TiledCopy),
    Mma(TiledMma),
}

impl Names {
    /// The value of `calls`, each of which takes what the one before it gives.
    #[inline]
    pub(crate) fn tiled(
        calls: &[TiledCall<'_>],
        element_bits: Option<u32>,
    ) -> Result<Value, Refusal> {
        let (last, makers) = calls.split_last().ok_or(USAGE)?;
        let (mut tiled, mut thread) = (None, None);
        for call in makers {
            match (call.name, call.operands) {
                ("get_slice" | "get_thread_slice", [number]) => thread = Some(count(number)?),
                // A copy that is made from one thread's MMA is that of all threads again.
                _ => (tiled, thread) = (Some(make(call, tiled, element_bits)?), None),
            }
        }
        let map = match last.operands {
            [] => None,
            [tensor] => Some(Scope::EMPTY.map(tensor)?),
            _ => return Err(USAGE.into()),
        };
        // A partition only arranges coordinates, so the stages of a map stay in front of it.
        let (tensor, stages) =
            (map.map(|map| *map.innermost()), map.filter(|map| map.as_layout().is_none()));
        let staged =
            |part: Map| Ok(Value::of_map(&stages.map_or(Ok(part), |map| map.around(&part))?));
        let part = |partition: Partition| {
            staged(match thread {
                None => Map::new(partition.layout()),
                Some(thread) => Placed {
                    origin: partition.slice_offset(thread)?,
                    layout: partition.slice(thread)?,
                }
                .to_map()?,
            })
        };
        let (name, operand) = (last.name.trim_end_matches("_TV"), operand_of(last.name));
        Ok(Value::Layout(match (tiled.ok_or(USAGE)?, name, operand, &tensor) {
            (Tiled::Copy(copy), "get_layoutS", _, None) => *copy.source_tv(),
            (Tiled::Copy(copy), "get_layoutD", _, None) => *copy.destination_tv(),
            (Tiled::Copy(copy), "TiledLayout", _, None) => copy.tv,
            (Tiled::Copy(copy), "Tiler_MN", _, None) => return Ok(Value::Tiler(*copy.tiler())),
            (Tiled::Copy(copy), "partition_S", _, Some(of)) => {
                return part(copy.partition_source(of)?);
            }
            (Tiled::Copy(copy), "partition_D", _, Some(of)) => {
                return part(copy.partition_destination(of)?);
            }
            (Tiled::Copy(copy), "retile" | "retile_S" | "retile_D", _, Some(of)) => {
                return staged(Map::new(&copy.retile(of)?));
            }
            (Tiled::Mma(mma), "tile_shape", _, None) => {
                return Ok(Value::Tuple(tuple(&mma.tile())?));
            }
            (Tiled::Mma(mma), "get_thr_layout_vmnk", _, None) => *mma.thread_layout(),
            (Tiled::Mma(mma), _, Some(("get_layout", operand)), None) => mma.tv(operand)?,
            (Tiled::Mma(mma), _, Some(("partition_", operand)), Some(of)) => {
                if mma.has_descriptor(operand)
                    && stages.is_some_and(|map| !map.has_coordinate_strides())
                {
                    return Err("this operand is read through a descriptor, and none expresses a composed layout".into());
                }
                return part(mma.partition(operand, of)?);
            }
            (Tiled::Mma(mma), _, Some(("partition_fragment_", operand)), Some(of)) => {
                mma.fragment(operand, of)?
            }
            _ => return Err(USAGE.into()),
        }))
    }
}

#[inline]
fn make(
    call: &TiledCall<'_>,
    inner: Option<Tiled>,
    element_bits: Option<u32>,
) -> Result<Tiled, Refusal> {
    let name = call.atom.ok_or(USAGE)?;
    let found = catalogue::find(name.word)?;
    let bits = || name.width.or(element_bits).ok_or(USAGE);
    let layout = |expr| Scope::EMPTY.layout(expr);
    Ok(match (call.name, found.atom(), inner, call.operands) {
        ("make_tiled_copy", Atom::Copy(atom), None, [threads, values @ ..]) if values.len() < 2 => {
            let values = values.first().map_or(Layout::strided(1, 0), layout)?;
            Tiled::Copy(TiledCopy::new(&atom, bits()?, &layout(threads)?, &values)?)
        }
        ("make_tiled_from_tv", Atom::Copy(atom), None, [tv, tile]) => {
            let tile = Scope::EMPTY.result(tile)?.to_tuple()?;
            Tiled::Copy(TiledCopy::from_tv(&atom, bits()?, &tile, &layout(tv)?)?)
        }
        ("make_tiled_copy_C_atom", Atom::Copy(atom), Some(Tiled::Mma(mma)), []) => {
            Tiled::Copy(TiledCopy::for_accumulator(&atom, bits()?, &mma)?)
        }
        (_, Atom::Copy(atom), Some(Tiled::Mma(mma)), []) => {
            let Some(("make_tiled_copy_", operand)) = operand_of(call.name) else {
                return Err(USAGE.into());
            };
            Tiled::Copy(TiledCopy::for_mma(&atom, bits()?, &mma, operand)?)
        }
        ("make_tiled_mma", Atom::Mma(atom), None, operands @ ([] | [_] | [_, _])) => {
            let atoms = operands.first().map_or(Layout::strided(1, 0), layout)?;
            let mut orders = [None; 3];
            if let Some(tile) = operands.get(1) {
                let tile = Scope::EMPTY.result(tile)?.to_tiler()?;
                if !matches!(tile.modes().count(), 1..=3) {
                    return Err(USAGE.into());
                }
                for (order, mode) in orders.iter_mut().zip(tile.modes()) {
                    *order = mode.to_layout();
                    if order.is_none() && mode != Tiler::KEEP {
                        let rule = "each mode of an MMA's tile is an extent, a layout or `_`";
                        return Err(format!("cannot tile by {mode}: {rule}").into());
                    }
                }
            }
            Tiled::Mma(TiledMma::with_permutation(
                &atom,
                &atoms,
                orders.each_ref().map(Option::as_ref),
            )?)
        }
        _ => return Err(USAGE.into()),
    })
}

/// The rest of a name such as `partition_A` or `get_layoutA_TV`, and its operand.
#[inline]
fn operand_of(name: &str) -> Option<(&str, Operand)> {
    let name = name.trim_end_matches("_TV");
    Operand::ALL.into_iter().find_map(|operand| Some((name.strip_suffix(operand.name())?, operand)))
}

#[inline]
fn count(expr: &Expr<'_>) -> Result<usize, Refusal> {
    let number = Scope::EMPTY.result(expr)?.to_tuple()?.as_int();
    Ok(number.and_then(|number| number.try_into().ok()).ok_or(USAGE)?)
}
