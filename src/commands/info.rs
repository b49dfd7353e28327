//! `layout info`.

use std::collections::BTreeMap;
use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;

use super::{Lines, Report, counted};
use crate::analysis::{self, GlobalMemory};
use crate::{Error, ErrorKind, Layout};

/// The most entries of a histogram that the text shows.
const SHOWN: usize = 6;

/// A figure that is `None`, and not skipped, would be too much work to find.
#[derive(Serialize)]
struct Info {
    layout: String,
    size: usize,
    rank: usize,
    depth: usize,
    #[serde(flatten)]
    values: Values,
    #[serde(skip_serializing_if = "Option::is_none")]
    thread_vector_width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coalescing: Option<Coalescing>,
}

#[derive(Serialize)]
#[serde(untagged)]
#[allow(clippy::large_enum_variant, reason = "a report has one")]
enum Values {
    Coordinates {
        coshape: String,
        injective: Option<bool>,
    },
    Offsets {
        cosize: Option<usize>,
        injective: Option<bool>,
        surjective: Option<bool>,
        bijective: Option<bool>,
        offsets: Option<Range>,
        aliasing: Option<Aliasing>,
        #[serde(skip_serializing_if = "Option::is_none")]
        runs: Option<Vec<Bar>>,
        gaps: Option<Vec<Bar>>,
        vector_width: Option<usize>,
        contiguity: usize,
        mode_contiguity: Vec<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        swizzle: Option<SwizzleUnits>,
    },
}

#[derive(Serialize)]
struct Range {
    distinct: u64,
    lowest: i64,
    highest: i64,
    holes: u64,
}

#[derive(Serialize)]
struct Aliasing {
    worst: u64,
    aliased_offsets: u64,
}

#[derive(Serialize)]
struct Bar {
    length: u64,
    count: u64,
}

#[derive(Serialize)]
struct SwizzleUnits {
    on_elements: String,
    on_bytes: Option<String>,
    base_alignment: u64,
}

#[derive(Serialize)]
struct Coalescing {
    efficiency: f64,
    requests: u64,
    sectors: u64,
    lines: u64,
    bytes_requested: u64,
    bytes_moved: u64,
    worst: Request,
}

#[derive(Serialize)]
struct Request {
    warp: u64,
    value: u64,
    sectors: u64,
    lines: u64,
}

/// The size, cosize, injectivity, gaps and vector width of `layout`. A thread-value layout `tv` adds
/// its threads' vector width, and with the `bits` of an element and of an access their coalescing.
///
/// # Errors
/// If an [analysis] refuses them. One that is only too much work gives an unknown figure.
pub fn info(
    layout: &Layout,
    tv: Option<&Layout>,
    bits: Option<(u32, u32)>,
) -> Result<Report<impl Serialize + use<>>, Error> {
    let text = &mut Lines::default();
    let width = |tv| analysis::thread_vector_width(layout, tv);
    let traffic = |(tv, (element_bits, access_bits))| {
        analysis::coalescing(layout, tv, element_bits, access_bits, GlobalMemory::NVIDIA)
    };
    let figures = Info {
        layout: text.add("layout", layout.to_string()),
        size: text.add("size", layout.size()),
        rank: text.add("rank", layout.rank()),
        depth: text.add("depth", layout.depth()),
        values: values(text, layout)?,
        thread_vector_width: tv.map(width).transpose()?.map(|n| text.add("thread vector width", n)),
        coalescing: tv.zip(bits).map(traffic).transpose()?.map(|found| coalescing(text, &found)),
    };
    Ok(core::mem::take(text).beside(figures))
}

impl Lines {
    /// The value of `result`, unless it is too much work to find. Then `label` is marked unknown.
    fn known<T>(
        &mut self,
        label: &'static str,
        result: Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let Err(ErrorKind::TooMuchWork { limit }) = result.as_ref().map_err(Error::kind) else {
            return result.map(Some);
        };
        self.add(label, format!("unknown: it takes more than {limit} steps"));
        Ok(None)
    }

    fn truth(
        &mut self,
        label: &'static str,
        result: Result<bool, Error>,
    ) -> Result<Option<bool>, Error> {
        Ok(self
            .known(label, result)?
            .inspect(|&yes| _ = self.add(label, if yes { "yes" } else { "no" })))
    }
}

fn values(text: &mut Lines, layout: &Layout) -> Result<Values, Error> {
    if layout.leaves().any(|leaf| leaf.basis.depth() > 0) {
        let coshape = text.add("coshape", layout.coshape()?.to_string());
        let injective = text.truth("injective", analysis::is_injective(layout))?;
        return Ok(Values::Coordinates { coshape, injective });
    }
    let (footprint, aliasing, profile) = analysis::Analysis::of(layout)?.profiles();
    let contiguity = analysis::contiguity(layout)?;
    let by_mode = layout.modes().map(|mode| analysis::contiguity(&mode));
    let (mode_contiguity, gaps) = (by_mode.collect::<Result<Vec<_>, _>>()?, &mut None);
    Ok(Values::Offsets {
        cosize: text.known("cosize", layout.try_cosize())?.map(|n| text.add("cosize", n)),
        injective: text.truth("injective", analysis::is_injective(layout))?,
        surjective: text.truth("surjective", analysis::is_surjective(layout))?,
        bijective: text.truth("bijective", analysis::is_bijective(layout))?,
        offsets: text.known("offsets", footprint)?.map(|found| {
            let analysis::Footprint { distinct, lowest, highest, .. } = found;
            let holes = counted(found.holes(), "hole");
            text.add("offsets", format!("{distinct} from {lowest} to {highest}, with {holes}"));
            Range { distinct, lowest, highest, holes: found.holes() }
        }),
        aliasing: text.known("aliasing", aliasing)?.map(|found| {
            let (worst, shared) = (found.worst(), counted(found.aliased_offsets(), "offset"));
            if worst > 1 {
                text.add("aliasing", format!("{shared} shared, by up to {worst} coordinates"));
            }
            Aliasing { worst, aliased_offsets: found.aliased_offsets() }
        }),
        runs: text.known("gaps", profile)?.map(|found| {
            *gaps = Some(found.gaps);
            histogram(text, "runs", found.runs)
        }),
        gaps: gaps.take().map(|gaps| histogram(text, "gaps", gaps)),
        vector_width: text
            .known("vector width", analysis::vector_width(layout))?
            .map(|n| text.add("vector width", n)),
        contiguity: {
            text.add("contiguity", format!("{contiguity}, and by mode {mode_contiguity:?}"));
            contiguity
        },
        mode_contiguity,
        swizzle: swizzle(text, layout),
    })
}

fn histogram(text: &mut Lines, label: &'static str, counts: BTreeMap<u64, u64>) -> Vec<Bar> {
    let longest = counts.iter().rev().take(SHOWN);
    let mut parts = Vec::from_iter(longest.map(|(length, n)| format!("{n} of length {length}")));
    if counts.len() > SHOWN {
        parts.push(format!("and {} shorter", counts.values().rev().skip(SHOWN).sum::<u64>()));
    }
    text.add(label, if parts.is_empty() { "none".into() } else { parts.join(", ") });
    counts.into_iter().map(|(length, count)| Bar { length, count }).collect()
}

/// Says in which unit a swizzle counts, since the two forms look alike and are not.
fn swizzle(text: &mut Lines, layout: &Layout) -> Option<SwizzleUnits> {
    let (written, on_elements) = (layout.swizzle()?, layout.element_swizzle().to_string());
    let on_bytes = layout.swizzle_element_bits().map(|_| written.to_string());
    if on_bytes.is_some() {
        text.add("swizzle", format!("{written} on byte addresses, {on_elements} on elements"));
        text.add("base alignment", counted(layout.swizzle_alignment(), "byte"));
    } else {
        text.add("swizzle", format!("{written} on elements"));
    }
    Some(SwizzleUnits { on_elements, on_bytes, base_alignment: layout.swizzle_alignment() })
}

fn coalescing(text: &mut Lines, found: &analysis::Coalescing) -> Coalescing {
    let analysis::Request { warp, value, sectors, lines, .. } = found.worst;
    let (worst, efficiency) = (Request { warp, value, sectors, lines }, found.efficiency());
    let reach = format!("{} in {}", counted(sectors, "sector"), counted(lines, "line"));
    let analysis::Coalescing { requests, sectors, lines, bytes_requested, bytes_moved, .. } =
        *found;
    let bytes = format!("{bytes_requested} bytes asked for and {bytes_moved} moved");
    let (percent, count) = (100.0 * efficiency, counted(requests, "request"));
    text.add("coalescing", format!("{percent:.1}%: {bytes}, in {count}"));
    text.add("worst request", format!("warp {warp}, from value {value}: {reach}"));
    Coalescing { efficiency, requests, sectors, lines, bytes_requested, bytes_moved, worst }
}
