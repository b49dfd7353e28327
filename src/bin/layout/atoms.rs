//! `layout atom` and `layout atoms`.

use std::collections::BTreeSet;
use std::io::Write;

use layout_dsl::atoms::Operand;
use layout_dsl::atoms::catalogue::{self, Entry, Kind, Query};
use layout_dsl::commands;
use layout_dsl::numeric::DType;

use crate::failure::Result;
use crate::{one_of, print};

/// Show an atom: its instruction, types and layouts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout atom SM80_16x8x16_F32F16F16F32_TN
  layout atom v_mfma_f32_32x32x8_f16 --json
  layout atom Layout_K_SW128_Atom")]
pub(crate) struct Atom {
    /// The atom's name or instruction, in any letter case. `layout atoms` lists them
    name: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Atom {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        print(commands::atom(catalogue::find(&self.name)?), self.json, out)
    }
}

/// List the atoms that pass every filter given
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout atoms --arch sm_80 --input f16
  layout atoms --arch gfx942 --shape '32x32x*' --accumulator f32
  layout atoms --instruction ldmatrix
  layout atoms sparse --arch sm_90 --shape '64x128x*' --json")]
pub(crate) struct Atoms {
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
    #[arg(value_parser = one_of(["mma", "copy", "smem"], &[Kind::Mma, Kind::Copy, Kind::Smem]))]
    kind: Option<Kind>,
    /// Give each member of a wgmma or tcgen05 family its own line
    #[arg(long)]
    all: bool,
    /// Print one JSON array, with every member of a family
    #[arg(long)]
    json: bool,
}

impl Atoms {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        let mut query = self.arch.as_deref().into_iter().fold(Query::new(), Query::architecture);
        if let (Some(target), None) = (&self.arch, query.entries().next()) {
            let known = BTreeSet::from_iter(catalogue::entries().flat_map(Entry::architectures));
            let known = Vec::from_iter(known.into_iter().copied()).join(", ");
            Err(format!("no atom is listed for {target:?}; the targets are {known}"))?;
        }
        query = self.kind.into_iter().fold(query, Query::kind);
        query = self.name.as_deref().into_iter().fold(query, Query::name);
        query = self.instruction.as_deref().into_iter().fold(query, Query::instruction);
        let types = [self.a.or(self.input), self.b.or(self.input), self.accumulator];
        for (i, extent) in self.shape.unwrap_or_default().into_iter().enumerate() {
            query = extent.into_iter().fold(query, [Query::m, Query::n, Query::k][i]);
            query = types[i].map_or(query, |dtype| query.element(Operand::ALL[i], dtype));
        }
        match &Vec::from_iter(query.entries())[..] {
            [] if !self.json => Err("no atom passes these filters".into()),
            entries => print(commands::atoms(entries, !self.all), self.json, out),
        }
    }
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
