//! `layout atom` and `layout atoms`.

use std::collections::BTreeMap;
use std::format;
use std::prelude::rust_2024::*;

use serde::Serialize;

use super::Report;
use crate::Layout;
use crate::atoms::catalogue::{Atom, Entry};
use crate::atoms::{BlockScale, Evidence, Operand};

/// An atom's instruction, types and layouts.
pub fn atom(entry: Entry) -> Report<impl Serialize> {
    let (atom, text) = (entry.atom(), |layout: Option<&Layout>| layout.map(Layout::to_string));
    let parts = BTreeMap::from_iter(atom.parts().map(|(part, layout)| (part, layout.to_string())));
    let (heading, mut mma, mut copy, mut smem) = (heading(&entry), None, None, None);
    match &atom {
        Atom::Mma(atom) => {
            mma = Some(object! {
                threads: atom.threads(),
                a_values: atom.values(Operand::A),
                b_values: atom.values(Operand::B),
                c_values: atom.values(Operand::C),
                blocks: atom.blocks(),
                arithmetic: format!("{:?}", atom.arithmetic()),
                sparse: atom.is_sparse(),
                metadata: text(atom.metadata()),
                scale: atom.block_scale().map(|BlockScale { element, span, a, b }| {
                    let [a, b] = [a, b].map(|side| text(side.as_ref()));
                    object! { r#type: element.name(), span: *span, a, b }
                }),
                only_read_from_manual: atom.evidence() == Evidence::Manual,
                note: atom.note(),
            })
        }
        Atom::Copy(atom) => {
            let (threads, bits, note) = (atom.threads(), atom.bits(), atom.note());
            let only_read_from_manual = atom.evidence() == Evidence::Manual;
            let (tensor_memory, half_split) =
                (text(atom.tensor_memory().as_ref()), atom.half_split());
            copy = Some(
                object! { threads, bits, tensor_memory, half_split, only_read_from_manual, note },
            );
        }
        Atom::Smem(atom) => {
            let layouts = [8, 16, 32].map(|bits| (bits, text(atom.layout(bits).ok().as_ref())));
            let major = if atom.is_k_major() { "K" } else { "MN" };
            smem = Some(object! { major, layouts: BTreeMap::from(layouts) });
        }
    }
    let figures = object! { ; ..heading, ..parts, ..mma, ..copy, ..smem };
    Report { figures, text: format!("{atom}\n") }
}

/// A list of atoms. With `by_family`, the text has one line for neighbours of one family.
pub fn atoms(entries: &[Entry], by_family: bool) -> Report<impl Serialize + use<>> {
    let are_kin = |a: &Entry, b: &Entry| by_family && a.family().next() == b.family().next();
    let targets = |entry: &Entry| entry.architectures().join(",");
    let firsts = || entries.chunk_by(are_kin).map(|group| &group[0]);
    let width = firsts().map(|entry| entry.name().len()).max().unwrap_or(0);
    let column = firsts().map(|entry| targets(entry).len()).max().unwrap_or(0);
    let line = |group: &[Entry]| {
        let (name, targets) = (group[0].name(), targets(&group[0]));
        let instruction = group[0].instruction().map_or(String::new(), |text| text.to_string());
        let mut line = format!("{name:width$}  {targets:column$}  {instruction}");
        if let (more @ 1.., Some([m, n, k])) = (group.len() - 1, group[group.len() - 1].shape()) {
            line += &format!("  (and {more} more, up to {m}x{n}x{k})");
        }
        format!("{}\n", line.trim_end())
    };
    let text = entries.chunk_by(are_kin).map(line).collect();
    Report { figures: Vec::from_iter(entries.iter().map(heading)), text }
}

/// What is known of an atom without building its layouts.
fn heading(entry: &Entry) -> impl Serialize + use<> {
    let [a_type, b_type, c_type] = Operand::ALL.map(|one| entry.element(one).map(|of| of.name()));
    let mma = entry.shape().map(|[m, n, k]| object! { m, n, k, a_type, b_type, c_type });
    let (name, kind) = (entry.name().to_string(), format!("{:?}", entry.kind()).to_lowercase());
    let instruction = entry.instruction().map(|text| text.to_string());
    object! { name, kind, architectures: entry.architectures(), instruction; ..mma }
}
