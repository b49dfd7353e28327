//! What `atom_table!` emits for the catalogue, and the atoms that its rows describe.
//!
//! A row keeps its layouts as text, because a `Layout` is 1 KB and slow to const-evaluate: only the
//! atoms that a program uses are ever built.

use super::identity::{Identity, Source};
use super::label::member_label;
use super::storage::Place;
use super::{Arithmetic, BlockScale, CopyAtom, MmaAtom, Storage};
use crate::numeric::DType;
use crate::{IntTuple, Layout, unwrap};

/// What the macro's expansion names.
#[cfg(any(feature = "nvidia", feature = "amd", feature = "intel"))]
#[allow(unused_imports, reason = "no one vendor uses all")]
pub(super) mod prelude {
    pub(in crate::atoms) use super::{CopyRow, MmaRow, MmaRule, OtherName, Table};
    pub(in crate::atoms) use crate::atoms::{Arithmetic, Evidence, Storage};
    pub(in crate::atoms) use crate::atoms::{identity::Source, spec::*, storage::Place};
    pub(in crate::atoms) use crate::numeric::*;
}

pub struct Table {
    pub(super) mma: &'static [MmaRow],
    pub(super) copy: &'static [CopyRow],
    pub(super) other_names: &'static [OtherName],
}

/// One atom, or a family's atoms of one form and types. Its text may hold `{M}` and `{N}`.
pub(super) struct MmaRow {
    pub(super) name: &'static str,
    pub(super) instruction: &'static str,
    pub(super) types: [DType; 3],
    pub(super) rule: &'static MmaRule,
}

pub(super) struct MmaRule {
    pub(super) source: Source,
    pub(super) ms: &'static [u16],
    pub(super) ns: &'static [u16],
    pub(super) k: usize,
    pub(super) blocks: usize,
    /// The thread ids, A, B and C; then the metadata and both scales, or empty text.
    pub(super) layouts: [&'static str; 7],
    pub(super) places: [Place; 3],
    pub(super) arithmetic: Arithmetic,
    pub(super) is_sparse: bool,
    pub(super) scale: Option<(DType, usize)>,
    pub(super) ignores_copies: bool,
}

pub(super) struct CopyRow {
    pub(super) name: &'static str,
    pub(super) instruction: &'static str,
    pub(super) source: Source,
    /// The thread ids, source, destination and reference; then where the bits really arrive.
    pub(super) layouts: [&'static str; 5],
    pub(super) storage: Option<[Storage; 2]>,
    pub(super) bits: usize,
    pub(super) packed: usize,
    pub(super) tensor_memory: &'static str,
    pub(super) half_split: u32,
}

/// A second name for `target`, or with `absent` a name that denotes no instruction, and why.
pub(super) struct OtherName {
    pub(super) name: &'static str,
    pub(super) target: &'static str,
    pub(super) absent: Option<&'static str>,
}

impl Source {
    const fn identity(&self, name: &str, instruction: &str, m: usize, n: usize) -> Identity {
        let (name, instruction) = (member_label(name, m, n), member_label(instruction, m, n));
        Identity { name, instruction, source: *self }
    }
}

impl MmaRow {
    pub(super) const fn atom(&self, m: usize, n: usize) -> MmaAtom {
        let rule = self.rule;
        let [threads, a, b, c, metadata, scale_a, scale_b] = rule.layouts;
        let (scale_a, scale_b) = (optional(scale_a, m, n), optional(scale_b, m, n));
        MmaAtom {
            identity: rule.source.identity(self.name, self.instruction, m, n),
            shape: [m, n, rule.k],
            blocks: rule.blocks,
            types: self.types,
            arithmetic: rule.arithmetic,
            thread_ids: layout(threads, m, n),
            layouts: [layout(a, m, n), layout(b, m, n), layout(c, m, n)],
            places: rule.places,
            is_sparse: rule.is_sparse,
            metadata: optional(metadata, m, n),
            scale: if let Some((element, span)) = rule.scale {
                Some(BlockScale { element, span, a: scale_a, b: scale_b })
            } else {
                None
            },
            ignores_copies: rule.ignores_copies,
        }
    }
}

impl CopyRow {
    pub(super) const fn atom(&self) -> CopyAtom {
        let [threads, source, destination, reference, delivered] = self.layouts;
        CopyAtom {
            identity: self.source.identity(self.name, self.instruction, 0, 0),
            thread_ids: layout(threads, 0, 0),
            layouts: [layout(source, 0, 0), layout(destination, 0, 0), layout(reference, 0, 0)],
            storage: self.storage,
            bits: self.bits,
            delivered: layout(delivered, 0, 0),
            packed: self.packed,
            tensor_memory: self.tensor_memory,
            half_split: self.half_split,
        }
    }
}

pub(super) const fn optional(template: &str, m: usize, n: usize) -> Option<Layout> {
    if template.is_empty() { None } else { Some(layout(template, m, n)) }
}

/// Reads canonical `shape:stride` text, which the macro has checked.
pub(super) const fn layout(template: &str, m: usize, n: usize) -> Layout {
    let text = member_label::<128>(template, m, n);
    let (text, mut at) = (text.as_str().as_bytes(), 0);
    let shape = tuple(text, &mut at);
    at += 1;
    unwrap!(Layout::new(&shape, &tuple(text, &mut at)))
}

const fn tuple(text: &[u8], at: &mut usize) -> IntTuple {
    if text[*at] != b'(' {
        let mut value = 0;
        while *at < text.len() && text[*at].is_ascii_digit() {
            value = 10 * value + (text[*at] - b'0') as i64;
            *at += 1;
        }
        return IntTuple::int(value);
    }
    let (mut modes, mut rank) = ([IntTuple::int(0); 6], 0);
    while text[*at] != b')' {
        *at += 1;
        modes[rank] = tuple(text, at);
        rank += 1;
    }
    *at += 1;
    unwrap!(IntTuple::nested(modes.split_at(rank).0))
}
