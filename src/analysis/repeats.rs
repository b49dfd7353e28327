//! A map's offsets as copies of a small block that do not touch one another's span.

use std::collections::BTreeMap;
use std::vec::Vec;

use layout_core::analysis::Subject;

use super::{Analysis, afford, is_injective};
use crate::{Error, Layout, Map};

/// An extent and a positive stride.
pub(super) type Step = (i64, i64);

/// The innermost leaves that move, by rising stride. Turning a leaf round leaves its set of offsets the same
/// shape.
#[inline]
pub(super) fn steps(map: &Map) -> Vec<Step> {
    let moving = map.innermost().leaves().filter(|leaf| leaf.extent > 1 && leaf.stride != 0);
    let mut steps: Vec<_> = moving.map(|leaf| (leaf.extent, leaf.stride.abs())).collect();
    steps.sort_by_key(|&(_, stride)| stride);
    steps
}

/// Leaves with the same set of offsets, in which those that overlap on one grid are one.
#[inline]
pub(super) fn merged_steps(map: &Map) -> Vec<Step> {
    let mut merged: Vec<Step> = Vec::new();
    for (extent, stride) in steps(map) {
        match merged.iter_mut().find(|step| stride % step.1 == 0 && stride / step.1 <= step.0) {
            Some(step) => step.0 += (extent - 1) * (stride / step.1),
            None => merged.push((extent, stride)),
        }
    }
    merged
}

#[inline]
fn flat(steps: &[Step]) -> Result<Layout, Error> {
    let (extents, strides): (Vec<_>, Vec<_>) = steps.iter().copied().unzip();
    Layout::flat(&extents, &strides)
}

/// The offsets that `map` gives for `steps` as its leaves, sorted, with their repeats.
#[inline]
pub(super) fn enumerate(
    subject: Subject<'_>,
    map: &Map,
    steps: &[Step],
) -> Result<Vec<i64>, Error> {
    afford(subject, steps.iter().map(|step| i128::from(step.0)).product())?;
    let mut offsets: Vec<_> = map.restrided(&flat(steps)?)?.offsets()?.collect();
    offsets.sort_unstable();
    Ok(offsets)
}

/// One block, and the leaves that repeat it.
pub(super) struct Repeats {
    /// Sorted, with an offset once for each of its coordinates.
    pub(super) block: Vec<i64>,
    /// Each stride is at least the span of everything before it.
    pub(super) outer: Vec<Step>,
}

impl Repeats {
    /// Enumerates as few of `steps` as it can.
    #[inline]
    pub(super) fn new(subject: Subject<'_>, map: &Map, steps: &[Step]) -> Result<Self, Error> {
        let Some((period, origin)) = map.period() else {
            return Ok(Self { block: enumerate(subject, map, steps)?, outer: Vec::new() });
        };
        let (mut inner, mut outer) = (Vec::new(), steps.to_vec());
        while !outer.is_empty() && !stay_apart(&inner, &outer, period, origin) {
            // A swizzle repeats after `part` steps, so the rest of the leaf may only repeat it.
            let (extent, stride) = outer[0];
            let part = period >> stride.trailing_zeros().min(period.ilog2());
            if 1 < part && part < extent && extent % part == 0 {
                inner.push((part, stride));
                outer[0] = (extent / part, stride * part);
            } else {
                inner.push(outer.remove(0));
            }
        }
        Ok(Self { block: enumerate(subject, map, &inner)?, outer })
    }

    /// For each number of coordinates of `steps`, how many of the subject's offsets have that many.
    #[inline]
    pub(super) fn ways(subject: Subject<'_>, steps: &[Step]) -> Result<BTreeMap<u64, u64>, Error> {
        let size = |steps: &[Step]| steps.iter().map(|step| step.0 as u64).product::<u64>();
        let (map, injective) = match subject.1.as_layout() {
            // The swizzle of a layout only renames its offsets.
            Some(_) => (const { &Map::new(&Layout::EMPTY) }, is_injective(&flat(steps)?)),
            None => (subject.1, Analysis(subject.1.restrided(&flat(steps)?)?).is_injective()),
        };
        if injective == Ok(true) {
            return Ok([(1, size(steps))].into());
        }
        let (Self { block, outer }, mut ways) = (Self::new(subject, map, steps)?, BTreeMap::new());
        for same in block.chunk_by(i64::eq) {
            *ways.entry(same.len() as u64).or_default() += size(&outer);
        }
        Ok(ways)
    }
}

/// Whether `outer` moves `inner` by whole periods, and clear of the periods that it touches.
#[inline]
fn stay_apart(inner: &[Step], outer: &[Step], period: i64, origin: i64) -> bool {
    let reach: i64 = inner.iter().map(|(extent, stride)| (extent - 1) * stride).sum();
    let periods = (origin + reach).div_euclid(period) - origin.div_euclid(period) + 1;
    let mut span = i128::from(periods) * i128::from(period);
    outer.iter().all(|&(extent, stride)| {
        let apart = stride % period == 0 && i128::from(stride) >= span;
        span += i128::from((extent - 1) * stride);
        apart
    })
}
