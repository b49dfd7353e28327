//! Choosing atoms by what they do.

use super::{Entry, Kind, rows};
use crate::atoms::Operand;
use crate::numeric::DType;

/// A filter over the catalogue: an atom must meet every condition given. Letter case never counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Query<'a> {
    kind: Option<Kind>,
    architecture: Option<&'a str>,
    name: Option<&'a str>,
    instruction: Option<&'a str>,
    shape: [Option<usize>; 3],
    types: [Option<DType>; 3],
}

impl<'a> Query<'a> {
    /// The filter that every atom passes.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Only atoms of this kind.
    #[inline]
    pub const fn kind(self, kind: Kind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Only atoms [listed for](Entry::architectures) this target. `sm90` finds `sm_90` and `sm_90a`.
    #[inline]
    pub const fn architecture(self, target: &'a str) -> Self {
        Self { architecture: Some(target), ..self }
    }

    /// Only atoms whose name contains `part`.
    #[inline]
    pub const fn name(self, part: &'a str) -> Self {
        Self { name: Some(part), ..self }
    }

    /// Only atoms whose instruction contains `part`.
    #[inline]
    pub const fn instruction(self, part: &'a str) -> Self {
        Self { instruction: Some(part), ..self }
    }

    /// Only MMA atoms with this M.
    #[inline]
    pub const fn m(mut self, m: usize) -> Self {
        self.shape[0] = Some(m);
        self
    }

    /// Only MMA atoms with this N.
    #[inline]
    pub const fn n(mut self, n: usize) -> Self {
        self.shape[1] = Some(n);
        self
    }

    /// Only MMA atoms with this K.
    #[inline]
    pub const fn k(mut self, k: usize) -> Self {
        self.shape[2] = Some(k);
        self
    }

    /// Only MMA atoms whose `operand` has this number type.
    #[inline]
    pub const fn element(mut self, operand: Operand, dtype: DType) -> Self {
        self.types[operand as usize] = Some(dtype);
        self
    }

    /// The atoms that pass, in the catalogue's order.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = Entry> + use<'a> {
        let rows = rows().filter(move |&row| self.admits_row(row));
        rows.flat_map(Entry::family).filter(move |&entry| self.admits_member(entry))
    }

    /// The conditions that M and N do not affect.
    #[inline]
    fn admits_row(&self, row: Entry) -> bool {
        let has_type = |(operand, wanted): (Operand, Option<DType>)| {
            wanted.is_none() || wanted == row.element(operand)
        };
        let runs_on = |wanted| row.architectures().iter().any(|own| is_target(own, wanted));
        self.kind.is_none_or(|kind| kind == row.kind())
            && self.architecture.is_none_or(runs_on)
            && Operand::ALL.into_iter().zip(self.types).all(has_type)
    }

    #[inline]
    fn admits_member(&self, entry: Entry) -> bool {
        let has_extent = |axis: usize| {
            self.shape[axis].is_none() || self.shape[axis] == entry.shape().map(|own| own[axis])
        };
        let has_part = |part| entry.instruction().is_some_and(|own| contains(own.as_ref(), part));
        (0..3).all(has_extent)
            && self.name.is_none_or(|part| contains(&entry.name(), part))
            && self.instruction.is_none_or(has_part)
    }
}

#[inline]
fn contains(text: &str, part: &str) -> bool {
    let part = part.trim().as_bytes();
    part.is_empty() || text.as_bytes().windows(part.len()).any(|own| own.eq_ignore_ascii_case(part))
}

#[inline]
fn is_target(own: &str, wanted: &str) -> bool {
    let letter = |c: char| c.is_alphanumeric().then(|| c.to_ascii_lowercase());
    let letters = |text| str::chars(text).filter_map(letter);
    // In `gfx90a` the letter is part of the number.
    let base = if own.starts_with("sm_") { own.trim_end_matches('a') } else { own };
    letters(own).eq(letters(wanted)) || letters(base).eq(letters(wanted))
}
