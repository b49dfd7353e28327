//! Finding one atom from its name or instruction.

use core::str::FromStr;

use layout_core::text::edit_distance;

use super::{Atom, Entry, Kind, TABLES, rows};
use crate::atoms::{AtomError, AtomName, CopyAtom, MmaAtom, SmemAtom};

/// The atom with this name or this instruction, in any letter case.
///
/// Every tensor-layouts name of a real instruction works, and a leading C++ or Rust path is ignored.
///
/// # Errors
/// If there is none, with the nearest real atom; or if several atoms share the instruction.
#[inline]
pub fn find(text: &str) -> Result<Entry, AtomError> {
    let text =
        text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}\"'`,;".contains(c));
    // A wgmma's major modes describe shared memory, and change none of its layouts.
    let is_majors = |arguments: &str| arguments.split(',').all(|one| one.contains("Major::"));
    let text =
        text.split_once('<').filter(|(_, rest)| is_majors(rest)).map_or(text, |split| split.0);
    // Instructions have `::` too, but only after a dot.
    let name = if text.contains('.') { text } else { text.rsplit("::").next().unwrap_or(text) };
    let mut others = TABLES.iter().flat_map(|table| table.other_names);
    if let Some(other) = others.find(|other| other.name.eq_ignore_ascii_case(name)) {
        return match other.absent {
            Some(reason) => {
                Err(AtomError::NoInstruction { name: other.name, reason, nearest: other.target })
            }
            None => find(other.target),
        };
    }
    let shape = shape_in(name);
    let mut alike = rows().filter(|row| row.may_have_name(name)).map(|row| row.closest(shape));
    if let Some(entry) = alike.find(|entry| entry.name().eq_ignore_ascii_case(name)) {
        return Ok(entry);
    }
    // One word more than any instruction has.
    let mut words = text.split_whitespace();
    let words = [(); 4].map(|()| words.next().unwrap_or(""));
    let is_it = |entry: &Entry| {
        let Some(own) = entry.instruction() else { return false };
        let mut own = own.as_ref().split(' ');
        words.iter().all(|word| word.eq_ignore_ascii_case(own.next().unwrap_or("")))
    };
    let alike = rows().filter(|row| row.may_have_instruction(words[0]));
    let mut same = alike.flat_map(Entry::family).filter(is_it);
    match (same.next(), same.count()) {
        (Some(entry), 0) => Ok(entry),
        (Some(first), more) => Err(AtomError::Ambiguous { count: more + 1, first }),
        (None, _) => {
            let name = AtomName::quoting(name);
            let candidates = rows().map(|row| row.closest(shape));
            let scored = candidates.map(|entry| (edit_distance(&name, &entry.name()), entry));
            let best = scored.min_by_key(|&(edits, _)| edits);
            // Past this, the two have too little in common for a suggestion to help.
            let near = best.filter(|&(edits, entry)| 4 * edits < 3 * entry.name().len());
            Err(AtomError::Unknown { name, nearest: near.map(|(_, entry)| entry) })
        }
    }
}

/// The M and N in a name such as `SM90_64x128x16_..`, or zeros.
#[inline]
fn shape_in(name: &str) -> [usize; 2] {
    let mut numbers = name.split('_').nth(1).unwrap_or("").split(['x', 'X']);
    [(); 2].map(|()| numbers.next().and_then(|digits| digits.parse().ok()).unwrap_or(0))
}

macro_rules! from_name {
    ($($type:ident: $kind:ident),*) => {$(
        /// Looks the text up with [`find`].
        impl FromStr for $type {
            type Err = AtomError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, AtomError> {
                let found = find(text)?;
                match found.atom() {
                    Atom::$kind(atom) => Ok(atom),
                    _ => Err(AtomError::WrongKind { found, expected: Kind::$kind }),
                }
            }
        }
    )*};
}

from_name!(MmaAtom: Mma, CopyAtom: Copy, SmemAtom: Smem);
