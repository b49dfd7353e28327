//! One line of the catalogue.

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::atoms::identity::MAX_INSTRUCTION;
use crate::atoms::label::member_label;
use crate::atoms::table::{CopyRow, MmaRow};
use crate::atoms::{AtomName, CopyAtom, MmaAtom, Operand, SmemAtom};
use crate::numeric::DType;

/// What an atom describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// An [`MmaAtom`].
    Mma,
    /// A [`CopyAtom`].
    Copy,
    /// An [`SmemAtom`].
    Smem,
}

impl Kind {
    pub(in crate::atoms) const fn described(self) -> &'static str {
        ["an MMA atom", "a copy atom", "a shared-memory atom"][self as usize]
    }
}

/// An atom of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "plain data, for a crate without an allocator")]
pub enum Atom {
    /// A matrix multiply-accumulate instruction.
    Mma(MmaAtom),
    /// A copy instruction.
    Copy(CopyAtom),
    /// A shared-memory tile.
    Smem(SmemAtom),
}

impl Atom {
    /// The layouts that text names as `ATOM.part`, which a shared-memory atom does not have.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&'static str, &crate::Layout)> {
        let (ids, parts, layouts) = match self {
            Self::Mma(atom) => (Some(&atom.thread_ids), ["a", "b", "c"], &atom.layouts[..]),
            Self::Copy(atom) => (Some(&atom.thread_ids), ["src", "dst", "ref"], &atom.layouts[..]),
            Self::Smem(_) => (None, [""; 3], &[][..]),
        };
        parts.into_iter().zip(layouts).chain(ids.map(|ids| ("thread_ids", ids)))
    }
}

/// A small handle to an atom of the catalogue. Its layouts are built by [`atom`](Self::atom).
#[derive(Clone, Copy)]
pub struct Entry {
    row: Row,
    m: u16,
    n: u16,
}

#[derive(Clone, Copy)]
pub(super) enum Row {
    Mma(&'static MmaRow),
    Copy(&'static CopyRow),
    Smem(&'static SmemAtom),
}

impl Entry {
    /// The first atom of `row`.
    #[inline]
    pub(super) fn first(row: Row) -> Self {
        let [ms, ns] = Self { row, m: 0, n: 0 }.extents();
        Self { row, m: ms[0], n: ns[0] }
    }

    #[inline]
    fn extents(self) -> [&'static [u16]; 2] {
        match self.row {
            Row::Mma(row) => [row.rule.ms, row.rule.ns],
            _ => [&[0], &[0]],
        }
    }

    /// The atoms that differ from this one only in M and N, itself included.
    #[inline]
    pub fn family(self) -> impl Iterator<Item = Self> {
        let [ms, ns] = self.extents();
        ms.iter().flat_map(move |&m| ns.iter().map(move |&n| Self { m, n, ..self }))
    }

    /// The member of the family whose M and N are closest to these.
    #[inline]
    pub(super) fn closest(self, [m, n]: [usize; 2]) -> Self {
        let nearest = |values: &[u16], wanted: usize| {
            values.iter().copied().min_by_key(|&value| wanted.abs_diff(value.into())).unwrap_or(0)
        };
        let [ms, ns] = self.extents();
        Self { m: nearest(ms, m), n: nearest(ns, n), ..self }
    }

    /// A quick test, true if any member of the family has this name.
    #[inline]
    pub(super) fn may_have_name(self, name: &str) -> bool {
        let Row::Mma(row) = self.row else { return true };
        let mut pairs =
            row.name.bytes().rev().take_while(|&own| own != b'}').zip(name.bytes().rev());
        pairs.all(|(own, other)| own.eq_ignore_ascii_case(&other))
    }

    /// A quick test, true if any member's instruction starts with this word.
    #[inline]
    pub(super) fn may_have_instruction(self, word: &str) -> bool {
        let Row::Mma(row) = self.row else { return true };
        let fixed = row.instruction.bytes().take_while(|own| !b"{ ".contains(own));
        !word.is_empty()
            && fixed.zip(word.bytes()).all(|(own, other)| own.eq_ignore_ascii_case(&other))
    }

    /// What it describes.
    #[inline]
    pub const fn kind(self) -> Kind {
        match self.row {
            Row::Mma(_) => Kind::Mma,
            Row::Copy(_) => Kind::Copy,
            Row::Smem(_) => Kind::Smem,
        }
    }

    /// Its name.
    #[inline]
    pub const fn name(self) -> AtomName {
        let template = match self.row {
            Row::Mma(row) => row.name,
            Row::Copy(row) => row.name,
            Row::Smem(atom) => atom.name,
        };
        AtomName(member_label(template, self.m as usize, self.n as usize))
    }

    /// Its instruction, which a shared-memory tile does not have.
    #[inline]
    pub fn instruction(self) -> Option<impl fmt::Display + AsRef<str>> {
        let template = match self.row {
            Row::Mma(row) => row.instruction,
            Row::Copy(row) => row.instruction,
            Row::Smem(_) => return None,
        };
        Some(member_label::<MAX_INSTRUCTION>(template, self.m.into(), self.n.into()))
    }

    /// See [`MmaAtom::architectures`].
    #[inline]
    pub const fn architectures(self) -> &'static [&'static str] {
        match self.row {
            Row::Mma(row) => row.rule.source.architectures,
            Row::Copy(row) => row.source.architectures,
            Row::Smem(atom) => atom.architectures,
        }
    }

    /// An MMA atom's `[M, N, K]`.
    #[inline]
    pub const fn shape(self) -> Option<[usize; 3]> {
        match self.row {
            Row::Mma(row) => Some([self.m as usize, self.n as usize, row.rule.k]),
            _ => None,
        }
    }

    /// The number type of an MMA atom's operand.
    #[inline]
    pub const fn element(self, operand: Operand) -> Option<DType> {
        match self.row {
            Row::Mma(row) => Some(row.types[operand as usize]),
            _ => None,
        }
    }

    /// The atom, with its layouts.
    #[inline]
    pub const fn atom(self) -> Atom {
        match self.row {
            Row::Mma(row) => Atom::Mma(row.atom(self.m as usize, self.n as usize)),
            Row::Copy(row) => Atom::Copy(row.atom()),
            Row::Smem(atom) => Atom::Smem(*atom),
        }
    }
}

impl fmt::Debug for Entry {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl PartialEq for Entry {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Entry {}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}
