//! `layout info`.

use std::collections::BTreeMap;
use std::format;
use std::prelude::rust_2024::*;

use layout_core::Domain;
use serde::Serialize;

use super::{Label, Lines, Report, Result, counted};
use crate::analysis::{Analysis, Coalescing, Footprint, GlobalMemory, Request};
use crate::{Error, ErrorKind, Layout, Map};

/// The most entries of a histogram that the text shows.
const SHOWN: usize = 6;

/// The size, cosize, injectivity, gaps and vector width of `map`. A thread-value layout `tv` adds
/// its threads' vector width, and with the `bits` of an element and of an access their coalescing.
///
/// # Errors
/// If an [analysis](crate::analysis) refuses them. One that is only too much work gives an unknown figure, or `null`.
pub fn info(
    map: &Map,
    tv: Option<&Map>,
    bits: Option<(u32, u32)>,
) -> Result<Report<impl Serialize + use<>>> {
    let (layout, analysis, mut text) = (map.innermost(), Analysis::of(map)?, Lines::default());
    let head = object! {
        layout: text.add("layout", map.to_string()),
        size: text.add("size", layout.size()),
        rank: text.add("rank", layout.rank()),
        depth: text.add("depth", layout.depth()),
    };
    let (mut coordinates, mut offsets, mut threads) = (None, None, None);
    if map.has_coordinate_strides() {
        coordinates = Some(object! {
            coshape: text.add("coshape", map.coshape()?.to_string()),
            injective: text.truth("injective", analysis.is_injective())?,
        });
    } else {
        offsets = Some(of_offsets(&mut text, map)?);
    }
    if let Some(tv) = tv {
        let width = text.add("thread vector width", analysis.thread_vector_width(tv)?);
        let found = bits.map(|(e, a)| analysis.coalescing(tv, e, a, GlobalMemory::NVIDIA));
        let traffic = found.transpose()?.map(|all| object! { coalescing: traffic(&mut text, all) });
        threads = Some(object! { thread_vector_width: width; ..traffic });
    }
    Ok(text.beside(object! { ; ..head, ..coordinates, ..offsets, ..threads }))
}

impl Lines {
    /// The value of `result`, unless it is too much work to find. Then `label` is marked unknown.
    pub(super) fn known<T>(&mut self, label: Label, result: Result<T>) -> Result<Option<T>> {
        let Err(ErrorKind::TooMuchWork { limit }) = result.as_ref().map_err(Error::kind) else {
            return result.map(Some);
        };
        self.add(label, format!("unknown: it takes more than {limit} steps"));
        Ok(None)
    }

    fn truth(&mut self, label: Label, result: Result<bool>) -> Result<Option<bool>> {
        let truth = self.known(label, result)?;
        Ok(truth.inspect(|&yes| _ = self.add(label, if yes { "yes" } else { "no" })))
    }
}

fn of_offsets(text: &mut Lines, map: &Map) -> Result<impl Serialize + use<>> {
    let analysis = Analysis::of(map)?;
    let (footprint, aliasing, profile) = analysis.profiles();
    let reach = object! {
        cosize: text.known("cosize", map.try_cosize())?.map(|size| text.add("cosize", size)),
        injective: text.truth("injective", analysis.is_injective())?,
        surjective: text.truth("surjective", analysis.is_surjective())?,
        bijective: text.truth("bijective", analysis.is_bijective())?,
        offsets: text.known("offsets", footprint)?.map(|found| {
            let Footprint { distinct, lowest, highest, .. } = found;
            let holes = counted(found.holes(), "hole");
            text.add("offsets", format!("{distinct} from {lowest} to {highest}, with {holes}"));
            object! { distinct, lowest, highest, holes: found.holes() }
        }),
        aliasing: text.known("aliasing", aliasing)?.map(|found| {
            let (worst, shared) = (found.worst(), counted(found.aliased_offsets(), "offset"));
            if worst > 1 {
                text.add("aliasing", format!("{shared} shared, by up to {worst} coordinates"));
            }
            object! { worst, aliased_offsets: found.aliased_offsets() }
        }),
    };
    let (runs, gaps) = text.known("gaps", profile)?.map(|found| (found.runs, found.gaps)).unzip();
    let runs = runs.map(|runs| object! { runs: bars(text, "runs", runs) });
    let gaps = gaps.map(|gaps| bars(text, "gaps", gaps));
    let width = text.known("vector width", analysis.vector_width())?;
    let vector_width = width.map(|width| text.add("vector width", width));
    let by_mode =
        map.innermost().modes().map(|mode| Analysis::of(map.with_innermost(mode))?.contiguity());
    let (contiguity, by_mode) = (analysis.contiguity()?, by_mode.collect::<Result<Vec<_>>>()?);
    text.add("contiguity", format!("{contiguity}, and by mode {by_mode:?}"));
    let units = units(text, map.innermost()).map(|swizzle| object! { swizzle });
    Ok(
        object! { gaps, vector_width, contiguity, mode_contiguity: by_mode; ..reach, ..runs, ..units },
    )
}

fn bars(text: &mut Lines, label: Label, counts: BTreeMap<u64, u64>) -> impl Serialize + use<> {
    let longest = counts.iter().rev().take(SHOWN);
    let mut parts = Vec::from_iter(longest.map(|(length, n)| format!("{n} of length {length}")));
    if counts.len() > SHOWN {
        parts.push(format!("and {} shorter", counts.values().rev().skip(SHOWN).sum::<u64>()));
    }
    text.add(label, if parts.is_empty() { "none".into() } else { parts.join(", ") });
    Vec::from_iter(counts.into_iter().map(|(length, count)| object! { length, count }))
}

/// Says in which unit a swizzle counts, since the two forms look alike and are not.
fn units(text: &mut Lines, layout: &Layout) -> Option<impl Serialize + use<>> {
    let (written, on_elements) = (
        layout.swizzle().filter(|swizzle| swizzle.bits() > 0)?,
        layout.element_swizzle().to_string(),
    );
    let on_bytes = layout.swizzle_element_bits().map(|_| written.to_string());
    if on_bytes.is_some() {
        text.add("swizzle", format!("{written} on byte addresses, {on_elements} on elements"));
        text.add("base alignment", counted(layout.swizzle_alignment(), "byte"));
    } else {
        text.add("swizzle", format!("{written} on elements"));
    }
    Some(object! { on_elements, on_bytes, base_alignment: layout.swizzle_alignment() })
}

fn traffic(text: &mut Lines, found: Coalescing) -> impl Serialize + use<> {
    let Coalescing { requests, sectors, lines, bytes_requested, bytes_moved, worst, .. } = found;
    let (efficiency, count) = (found.efficiency(), counted(requests, "request"));
    let bytes = format!("{bytes_requested} bytes asked for and {bytes_moved} moved");
    text.add("coalescing", format!("{:.1}%: {bytes}, in {count}", 100.0 * efficiency));
    let Request { warp, value, .. } = worst;
    let reach = format!("{} in {}", counted(worst.sectors, "sector"), counted(worst.lines, "line"));
    text.add("worst request", format!("warp {warp}, from value {value}: {reach}"));
    let worst = object! { warp, value, sectors: worst.sectors, lines: worst.lines };
    object! { efficiency, requests, sectors, lines, bytes_requested, bytes_moved, worst }
}
