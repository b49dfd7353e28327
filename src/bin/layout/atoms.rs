//! `layout atoms`.

use std::collections::BTreeSet;
use std::io::Write;

use layout_dsl::atoms::Operand;
use layout_dsl::atoms::catalogue::{self, Entry, Kind, Query};
use layout_dsl::numeric::DType;

use crate::atom::heading;
use crate::failure::Failure;

/// List the atoms that pass every filter given
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout atoms --arch sm_80 --input f16
  layout atoms --arch gfx942 --shape '32x32x*' --accumulator f32
  layout atoms --instruction ldmatrix
  layout atoms sparse --arch sm_90 --shape '64x128x*' --json")]
pub(crate) struct Arguments {
    /// A part of the name
    name: Option<String>,
    /// The target that an atom is listed for, such as sm_90 or gfx942. For NVIDIA that is the first
    /// to have it
    #[arg(long, value_name = "TARGET")]
    arch: Option<String>,
    /// MxNxK, with * for any
    #[arg(long, value_name = "MxNxK", value_parser = shape)]
    shape: Option<[Option<usize>; 3]>,
    /// The type of A and B, such as f16, bf16, tf32, e4m3, s8 or Float16
    #[arg(long, value_name = "TYPE", value_parser = element, conflicts_with_all = ["a", "b"])]
    input: Option<DType>,
    /// The type of A
    #[arg(short, value_name = "TYPE", value_parser = element)]
    a: Option<DType>,
    /// The type of B
    #[arg(short, value_name = "TYPE", value_parser = element)]
    b: Option<DType>,
    /// The type of C and D
    #[arg(short = 'c', long, value_name = "TYPE", value_parser = element)]
    accumulator: Option<DType>,
    /// A part of the instruction
    #[arg(long, value_name = "TEXT")]
    instruction: Option<String>,
    /// What the atom describes
    #[arg(long, ignore_case = true)]
    kind: Option<KindName>,
    /// Give each member of a wgmma or tcgen05 family its own line
    #[arg(long)]
    all: bool,
    /// Print one JSON array, with every member of a family
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindName {
    Mma,
    Copy,
    Smem,
}

pub(crate) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(target) = &arguments.arch
        && Query::new().architecture(target).entries().next().is_none()
    {
        let known: BTreeSet<_> = catalogue::entries().flat_map(Entry::architectures).collect();
        let known = Vec::from_iter(known.into_iter().copied()).join(", ");
        let message = format!("no atom is listed for {target:?}; the targets are {known}");
        return Err(Failure::refused(message));
    }
    let entries: Vec<_> = query(arguments).entries().collect();
    if arguments.json {
        let list = serde_json::Value::from_iter(entries.into_iter().map(heading));
        return Ok(writeln!(out, "{list}")?);
    }
    if entries.is_empty() {
        return Err(Failure::refused("no atom passes these filters"));
    }
    let first = |entry: &Entry| entry.family().next();
    let groups: Vec<_> = entries.chunk_by(|a, b| !arguments.all && first(a) == first(b)).collect();
    let targets = |entry: Entry| entry.architectures().join(",");
    let width = groups.iter().map(|group| group[0].name().len()).max().unwrap_or(0);
    let targets_width = groups.iter().map(|group| targets(group[0]).len()).max().unwrap_or(0);
    for group in groups {
        let instruction = group[0].instruction().map(|text| text.to_string()).unwrap_or_default();
        let (name, targets) = (group[0].name(), targets(group[0]));
        let line =
            format!("{name:width$}  {targets:targets_width$}  {instruction}{}", others(group));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Sums up the members of a family that share a line.
fn others(group: &[Entry]) -> String {
    match group {
        [_, .., last] => {
            let [m, n, k] = last.shape().unwrap_or_default();
            format!("  (and {} more, up to {m}x{n}x{k})", group.len() - 1)
        }
        _ => String::new(),
    }
}

fn query(arguments: &Arguments) -> Query<'_> {
    fn with<'a, T>(
        query: Query<'a>,
        given: Option<T>,
        add: impl Fn(Query<'a>, T) -> Query<'a>,
    ) -> Query<'a> {
        given.map_or(query, |given| add(query, given))
    }
    let [m, n, k] = arguments.shape.unwrap_or_default();
    let kind = arguments.kind.map(|name| match name {
        KindName::Mma => Kind::Mma,
        KindName::Copy => Kind::Copy,
        KindName::Smem => Kind::Smem,
    });
    let mut query = with(Query::new(), kind, Query::kind);
    query = with(query, arguments.name.as_deref(), Query::name);
    query = with(query, arguments.arch.as_deref(), Query::architecture);
    query = with(query, arguments.instruction.as_deref(), Query::instruction);
    query = with(with(with(query, m, Query::m), n, Query::n), k, Query::k);
    let types =
        [arguments.a.or(arguments.input), arguments.b.or(arguments.input), arguments.accumulator];
    for (operand, dtype) in Operand::ALL.into_iter().zip(types) {
        query = with(query, dtype, |query, dtype| query.element(operand, dtype));
    }
    query
}

fn shape(text: &str) -> Result<[Option<usize>; 3], &'static str> {
    let extent = |part: &str| match part.trim() {
        "*" | "_" => Some(None),
        digits => digits.parse().ok().map(Some),
    };
    // PTX writes m16n8k16.
    let parts = text.trim().trim_start_matches('m').split(['x', 'X', '×', ',', 'n', 'k']);
    let extents: Option<Vec<_>> = parts.map(extent).collect();
    let extents = extents.and_then(|extents| extents.try_into().ok());
    extents.ok_or("write three extents, such as 16x8x16 or '64x*x16'")
}

/// The vendors' short names.
const TYPES: &[(&[&str], DType)] = &[
    (&["f64"], DType::Float64),
    (&["f32"], DType::Float32),
    (&["tf32", "xf32"], DType::TFloat32),
    (&["f16", "fp16"], DType::Float16),
    (&["bf16"], DType::BFloat16),
    (&["e4m3"], DType::Float8E4M3FN),
    (&["e5m2"], DType::Float8E5M2),
    (&["e4m3fnuz"], DType::Float8E4M3FNUZ),
    (&["e5m2fnuz"], DType::Float8E5M2FNUZ),
    (&["e3m2"], DType::Float6E3M2FN),
    (&["e2m3"], DType::Float6E2M3FN),
    (&["e2m1"], DType::Float4E2M1FN),
    (&["s32", "i32"], DType::Int32),
    (&["s16", "i16"], DType::Int16),
    (&["s8", "i8"], DType::Int8),
    (&["u8"], DType::Uint8),
    (&["s4", "i4"], DType::Int4),
    (&["u4"], DType::Uint4),
    (&["b1", "u1"], DType::Boolean),
];

fn element(text: &str) -> Result<DType, String> {
    let short = text.trim().to_ascii_lowercase();
    let found = TYPES.iter().find(|(names, _)| names.contains(&&*short)).map(|row| row.1);
    found.or(text.parse().ok()).ok_or_else(|| {
        let names: Vec<_> = TYPES.iter().map(|(names, _)| names[0]).collect();
        format!("write one of {}, or a full name such as Float16", names.join(", "))
    })
}
