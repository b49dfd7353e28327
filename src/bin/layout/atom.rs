//! `layout atom`.

use std::io::Write;

use layout_dsl::Layout;
use layout_dsl::atoms::catalogue::{self, Atom, Entry};
use layout_dsl::atoms::{Evidence, MmaAtom, Operand};
use serde_json::{Value, json};

use crate::failure::Failure;

/// Show an atom: its instruction, types and layouts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout atom SM80_16x8x16_F32F16F16F32_TN
  layout atom v_mfma_f32_32x32x8_f16 --json
  layout atom Layout_K_SW128_Atom")]
pub(crate) struct Arguments {
    /// The atom's name or instruction, in any letter case. `layout atoms` lists them
    name: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let entry = catalogue::find(&arguments.name).map_err(Failure::refused)?;
    if arguments.json {
        return Ok(writeln!(out, "{}", object(entry)?)?);
    }
    Ok(writeln!(out, "{}", entry.atom())?)
}

/// What is known of an atom without building its layouts.
pub(crate) fn heading(entry: Entry) -> Value {
    let mut object = json!({
        "name": entry.name().as_str(),
        "kind": format!("{:?}", entry.kind()).to_lowercase(),
        "architectures": entry.architectures(),
        "instruction": entry.instruction().map(|text| text.to_string()),
    });
    for (key, extent) in ["m", "n", "k"].into_iter().zip(entry.shape().into_iter().flatten()) {
        object[key] = extent.into();
    }
    for (key, operand) in [("a_type", Operand::A), ("b_type", Operand::B), ("c_type", Operand::C)] {
        if let Some(element) = entry.element(operand) {
            object[key] = element.name().into();
        }
    }
    object
}

fn object(entry: Entry) -> Result<Value, Failure> {
    let details = match entry.atom() {
        Atom::Mma(atom) => mma_details(&atom),
        Atom::Copy(atom) => json!({
            "threads": atom.threads(),
            "thread_ids": atom.thread_ids().to_string(),
            "bits": atom.bits(),
            "src": atom.source().to_string(),
            "dst": atom.destination().to_string(),
            "ref": atom.reference().to_string(),
            "only_read_from_manual": atom.evidence() == Evidence::Manual,
            "note": atom.note(),
        }),
        Atom::Smem(atom) => json!({
            "major": if atom.is_k_major() { "K" } else { "MN" },
            "layouts": {
                "8": atom.layout(8)?.to_string(),
                "16": atom.layout(16)?.to_string(),
                "32": atom.layout(32)?.to_string(),
            },
        }),
        _ => json!({}),
    };
    let mut object = heading(entry);
    for (key, value) in details.as_object().into_iter().flatten() {
        object[key] = value.clone();
    }
    Ok(object)
}

fn mma_details(atom: &MmaAtom) -> Value {
    let text = |layout: Option<&Layout>| layout.map(Layout::to_string);
    json!({
        "threads": atom.threads(),
        "thread_ids": atom.thread_ids().to_string(),
        "a": atom.a().to_string(),
        "b": atom.b().to_string(),
        "c": atom.c().to_string(),
        "a_values": atom.values(Operand::A),
        "b_values": atom.values(Operand::B),
        "c_values": atom.values(Operand::C),
        "blocks": atom.blocks(),
        "arithmetic": format!("{:?}", atom.arithmetic()),
        "sparse": atom.is_sparse(),
        "metadata": text(atom.metadata()),
        "scale": atom.block_scale().map(|scale| json!({
            "type": scale.element.name(),
            "span": scale.span,
            "a": text(scale.a.as_ref()),
            "b": text(scale.b.as_ref()),
        })),
        "only_read_from_manual": atom.evidence() == Evidence::Manual,
        "note": atom.note(),
    })
}
