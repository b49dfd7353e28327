//! `layout atom` and `layout atoms`.

use std::collections::BTreeMap;
use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;

use super::Report;
use crate::Layout;
use crate::atoms::catalogue::{Atom, Entry};
use crate::atoms::{Evidence, Operand};

/// What is known of an atom without building its layouts, and on request the rest.
#[derive(Serialize)]
struct Figures {
    name: String,
    kind: String,
    architectures: &'static [&'static str],
    instruction: Option<String>,
    #[serde(flatten)]
    shape: BTreeMap<&'static str, usize>,
    #[serde(flatten)]
    types: BTreeMap<&'static str, &'static str>,
    #[serde(flatten)]
    details: Option<Details>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Mma {
        threads: usize,
        #[serde(flatten)]
        layouts: BTreeMap<&'static str, String>,
        a_values: usize,
        b_values: usize,
        c_values: usize,
        blocks: usize,
        arithmetic: String,
        sparse: bool,
        metadata: Option<String>,
        scale: Option<Scale>,
        only_read_from_manual: bool,
        note: Option<&'static str>,
    },
    Copy {
        threads: usize,
        bits: usize,
        #[serde(flatten)]
        layouts: BTreeMap<&'static str, String>,
        only_read_from_manual: bool,
        note: Option<&'static str>,
    },
    Smem {
        major: &'static str,
        layouts: BTreeMap<u32, Option<String>>,
    },
}

#[derive(Serialize)]
struct Scale {
    r#type: &'static str,
    span: usize,
    a: Option<String>,
    b: Option<String>,
}

/// An atom's instruction, types and layouts.
pub fn atom(entry: Entry) -> Report<impl Serialize> {
    let (atom, text) = (entry.atom(), |layout: Option<&Layout>| layout.map(Layout::to_string));
    let layouts = atom
        .parts()
        .into_iter()
        .flatten()
        .map(|(part, layout)| (part, layout.to_string()))
        .collect();
    let details = match &atom {
        Atom::Mma(atom) => Details::Mma {
            threads: atom.threads(),
            layouts,
            a_values: atom.values(Operand::A),
            b_values: atom.values(Operand::B),
            c_values: atom.values(Operand::C),
            blocks: atom.blocks(),
            arithmetic: format!("{:?}", atom.arithmetic()),
            sparse: atom.is_sparse(),
            metadata: text(atom.metadata()),
            scale: atom.block_scale().map(|scale| {
                let (a, b) = (text(scale.a.as_ref()), text(scale.b.as_ref()));
                Scale { r#type: scale.element.name(), span: scale.span, a, b }
            }),
            only_read_from_manual: atom.evidence() == Evidence::Manual,
            note: atom.note(),
        },
        Atom::Copy(atom) => {
            let (threads, bits, note) = (atom.threads(), atom.bits(), atom.note());
            let only_read_from_manual = atom.evidence() == Evidence::Manual;
            Details::Copy { threads, bits, layouts, only_read_from_manual, note }
        }
        Atom::Smem(atom) => Details::Smem {
            major: if atom.is_k_major() { "K" } else { "MN" },
            layouts: [8, 16, 32].map(|bits| (bits, text(atom.layout(bits).ok().as_ref()))).into(),
        },
    };
    Report {
        figures: Figures { details: Some(details), ..heading(&entry) },
        text: format!("{atom}\n"),
    }
}

/// A list of atoms. With `by_family`, the text has one line for neighbours of one family.
pub fn atoms(entries: &[Entry], by_family: bool) -> Report<impl Serialize + use<>> {
    let are_kin = |a: &Entry, b: &Entry| by_family && a.family().next() == b.family().next();
    let targets = |entry: &Entry| entry.architectures().join(",");
    let firsts = || entries.chunk_by(are_kin).map(|group| &group[0]);
    let width = firsts().map(|entry| entry.name().len()).max().unwrap_or(0);
    let column = firsts().map(|entry| targets(entry).len()).max().unwrap_or(0);
    let line = |group: &[Entry]| {
        let (Figures { name, instruction, .. }, targets) = (heading(&group[0]), targets(&group[0]));
        let mut line =
            format!("{name:width$}  {targets:column$}  {}", instruction.unwrap_or_default());
        if let (more @ 1.., Some([m, n, k])) = (group.len() - 1, group[group.len() - 1].shape()) {
            line += &format!("  (and {more} more, up to {m}x{n}x{k})");
        }
        format!("{}\n", line.trim_end())
    };
    let text = entries.chunk_by(are_kin).map(line).collect();
    Report { figures: Vec::from_iter(entries.iter().map(heading)), text }
}

fn heading(entry: &Entry) -> Figures {
    let types = Operand::ALL.into_iter().filter_map(|operand| Some(entry.element(operand)?.name()));
    Figures {
        name: entry.name().to_string(),
        kind: format!("{:?}", entry.kind()).to_lowercase(),
        architectures: entry.architectures(),
        instruction: entry.instruction().map(|text| text.to_string()),
        shape: ["m", "n", "k"].into_iter().zip(entry.shape().into_iter().flatten()).collect(),
        types: ["a_type", "b_type", "c_type"].into_iter().zip(types).collect(),
        details: None,
    }
}
