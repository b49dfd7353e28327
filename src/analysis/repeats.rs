//! A layout's offsets as copies of a small block that do not touch one another's span.

use std::vec::Vec;

use layout_core::analysis::Subject;

use super::afford;
use crate::{Error, Layout, Swizzle};

/// An extent and a positive stride.
pub(super) type Step = (i64, i64);

/// The leaves that move, by rising stride. Turning a leaf round leaves its set of offsets the same
/// shape.
#[inline]
pub(super) fn steps(layout: &Layout) -> Vec<Step> {
    let moving = layout.leaves().filter(|leaf| leaf.extent > 1 && leaf.stride != 0);
    let mut steps: Vec<_> = moving.map(|leaf| (leaf.extent, leaf.stride.abs())).collect();
    steps.sort_by_key(|&(_, stride)| stride);
    steps
}

/// Leaves with the same set of offsets, in which those that overlap on one grid are one.
#[inline]
pub(super) fn merged_steps(layout: &Layout) -> Vec<Step> {
    let mut merged: Vec<Step> = Vec::new();
    for (extent, stride) in steps(layout) {
        match merged.iter_mut().find(|step| stride % step.1 == 0 && stride / step.1 <= step.0) {
            Some(step) => step.0 += (extent - 1) * (stride / step.1),
            None => merged.push((extent, stride)),
        }
    }
    merged
}

/// The offsets of `steps` from `origin`, swizzled and sorted, with their repeats.
#[inline]
pub(super) fn enumerate(
    subject: Subject<'_>,
    steps: &[Step],
    swizzle: Swizzle,
    origin: i64,
) -> Result<Vec<i64>, Error> {
    afford(subject, steps.iter().map(|step| i128::from(step.0)).product())?;
    let (extents, strides): (Vec<_>, Vec<_>) = steps.iter().copied().unzip();
    let mut offsets: Vec<_> =
        Layout::flat(&extents, &strides)?.swizzled(swizzle, origin)?.offsets()?.collect();
    offsets.sort_unstable();
    Ok(offsets)
}

/// The lowest offset before the swizzle.
#[inline]
pub(super) fn origin(layout: &Layout) -> Result<i64, Error> {
    Ok(layout.unswizzled().offset_range()?.0 + layout.swizzle_offset())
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
    pub(super) fn new(
        subject: Subject<'_>,
        steps: &[Step],
        swizzle: Swizzle,
        origin: i64,
    ) -> Result<Self, Error> {
        let period = swizzle.period();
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
        Ok(Self { block: enumerate(subject, &inner, swizzle, origin)?, outer })
    }

    /// The number of blocks.
    #[inline]
    pub(super) fn count(&self) -> u64 {
        self.outer.iter().map(|step| step.0 as u64).product()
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
