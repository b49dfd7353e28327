//! `layout info`.

use std::collections::BTreeMap;
use std::io::Write;

use layout_dsl::analysis::{self, GlobalMemory};
use layout_dsl::{Error, ErrorKind, Layout};
use serde_json::{Value, json};

use crate::failure::{Failure, evaluate_for, evaluate_tv};
use crate::figures::{Figures, counted};

/// The most entries of a histogram that the text shows.
const SHOWN: usize = 6;

/// Describe a layout: size, cosize, injectivity, gaps and vector width
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout info '(128,64):(72,1)'
  layout info 'Layout_K_SW128_Atom<16>' --json
  layout info '(32,32):(4096,1)' --tv '(32,32):(1,32)' --element-bits 32 --access-bits 128")]
pub(crate) struct Arguments {
    /// The layout
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// A thread-value layout over it, for its threads' vector width
    #[arg(long)]
    tv: Option<String>,
    /// The width of an element, for the coalescing of --tv in NVIDIA's global memory
    #[arg(short, long, value_name = "BITS", requires_all = ["tv", "access_bits"])]
    element_bits: Option<u32>,
    /// The width of each thread's instruction, from 8 to 256
    #[arg(short, long, value_name = "BITS", requires = "element_bits")]
    access_bits: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let layout: Layout = evaluate_for(&arguments.expression, arguments.element_bits)?;
    let mut figures = Figures::default();
    figures.both("layout", layout.to_string()).both("size", layout.size());
    figures.both("rank", layout.rank()).both("depth", layout.depth());
    if layout.leaves().any(|leaf| leaf.basis.depth() > 0) {
        figures.both("coshape", layout.coshape()?.to_string());
        known(&mut figures, "injective", analysis::is_injective(&layout))?;
    } else {
        offsets(&mut figures, &layout)?;
        runs(&mut figures, &layout)?;
        swizzle(&mut figures, &layout);
    }
    if let Some(tv) = &arguments.tv {
        let tv = evaluate_tv(tv, &layout, arguments.element_bits)?;
        figures.both("thread vector width", analysis::thread_vector_width(&layout, &tv)?);
        if let Some((element_bits, access_bits)) = arguments.element_bits.zip(arguments.access_bits)
        {
            let report = analysis::coalescing(
                &layout,
                &tv,
                element_bits,
                access_bits,
                GlobalMemory::NVIDIA,
            )?;
            coalescing(&mut figures, &report);
        }
    }
    Ok(figures.write(arguments.json, out)?)
}

/// The value of `result`, unless it is too much work to find. Then `label` is marked unknown.
fn affordable<T>(
    figures: &mut Figures,
    label: &'static str,
    result: Result<T, Error>,
) -> Result<Option<T>, Error> {
    if let Err(error) = &result
        && let ErrorKind::TooMuchWork { limit } = error.kind()
    {
        figures.line(label, format!("unknown: it takes more than {limit} steps"));
        figures.field(&label.replace(' ', "_"), Value::Null);
        return Ok(None);
    }
    result.map(Some)
}

fn known(
    figures: &mut Figures,
    label: &'static str,
    result: Result<impl Into<Value>, Error>,
) -> Result<(), Error> {
    if let Some(value) = affordable(figures, label, result)? {
        figures.both(label, value);
    }
    Ok(())
}

fn offsets(figures: &mut Figures, layout: &Layout) -> Result<(), Error> {
    known(figures, "cosize", layout.try_cosize())?;
    known(figures, "injective", analysis::is_injective(layout))?;
    known(figures, "surjective", analysis::is_surjective(layout))?;
    known(figures, "bijective", analysis::is_bijective(layout))?;
    if let Some(found) = affordable(figures, "offsets", analysis::footprint(layout))? {
        let (lowest, highest, distinct) = (found.lowest, found.highest, found.distinct);
        let holes = counted(found.holes(), "hole");
        figures.line("offsets", format!("{distinct} from {lowest} to {highest}, with {holes}"));
        figures.field(
            "offsets",
            json!({"distinct": distinct, "lowest": lowest, "highest": highest, "holes": found.holes()}),
        );
    }
    if let Some(found) = affordable(figures, "aliasing", analysis::aliasing_profile(layout))? {
        let (worst, shared) = (found.worst(), found.aliased_offsets());
        figures.field("aliasing", json!({"worst": worst, "aliased_offsets": shared}));
        if worst > 1 {
            let shared = counted(shared, "offset");
            figures.line("aliasing", format!("{shared} shared, by up to {worst} coordinates"));
        }
    }
    Ok(())
}

fn runs(figures: &mut Figures, layout: &Layout) -> Result<(), Error> {
    if let Some(found) = affordable(figures, "gaps", analysis::gap_profile(layout))? {
        histogram(figures, "runs", &found.runs);
        histogram(figures, "gaps", &found.gaps);
    }
    known(figures, "vector width", analysis::vector_width(layout))?;
    let whole = analysis::contiguity(layout)?;
    let by_mode: Vec<_> =
        layout.modes().map(|mode| analysis::contiguity(&mode)).collect::<Result<_, _>>()?;
    figures.line("contiguity", format!("{whole}, and by mode {by_mode:?}"));
    figures.field("contiguity", whole).field("mode_contiguity", by_mode);
    Ok(())
}

fn histogram(figures: &mut Figures, label: &'static str, counts: &BTreeMap<u64, u64>) {
    let longest = counts.iter().rev().take(SHOWN);
    let mut parts: Vec<_> =
        longest.map(|(length, count)| format!("{count} of length {length}")).collect();
    if counts.len() > SHOWN {
        parts.push(format!("and {} shorter", counts.values().rev().skip(SHOWN).sum::<u64>()));
    }
    figures.line(label, if parts.is_empty() { "none".into() } else { parts.join(", ") });
    let entries = counts.iter().map(|(length, count)| json!({"length": length, "count": count}));
    figures.field(label, entries.collect::<Value>());
}

/// Says in which unit a swizzle counts, since the two forms look alike and are not.
fn swizzle(figures: &mut Figures, layout: &Layout) {
    let Some(written) = layout.swizzle() else { return };
    let (on_elements, alignment) = (layout.element_swizzle(), layout.swizzle_alignment());
    let on_bytes = layout.swizzle_element_bits().map(|_| written.to_string());
    if on_bytes.is_some() {
        figures.line("swizzle", format!("{written} on byte addresses, {on_elements} on elements"));
        figures.line("base alignment", counted(alignment, "byte"));
    } else {
        figures.line("swizzle", format!("{written} on elements"));
    }
    figures.field(
        "swizzle",
        json!({"on_elements": on_elements.to_string(), "on_bytes": on_bytes, "base_alignment": alignment}),
    );
}

fn coalescing(figures: &mut Figures, report: &analysis::Coalescing) {
    let (asked, moved, worst) = (report.bytes_requested, report.bytes_moved, report.worst);
    let (percent, requests) = (100.0 * report.efficiency(), counted(report.requests, "request"));
    figures.line(
        "coalescing",
        format!("{percent:.1}%: {asked} bytes asked for and {moved} moved, in {requests}"),
    );
    let (sectors, lines) = (counted(worst.sectors, "sector"), counted(worst.lines, "line"));
    figures.line(
        "worst request",
        format!("warp {}, from value {}: {sectors} in {lines}", worst.warp, worst.value),
    );
    figures.field(
        "coalescing",
        json!({
            "efficiency": report.efficiency(),
            "requests": report.requests,
            "sectors": report.sectors,
            "lines": report.lines,
            "bytes_requested": asked,
            "bytes_moved": moved,
            "worst": {"warp": worst.warp, "value": worst.value, "sectors": worst.sectors, "lines": worst.lines},
        }),
    );
}
