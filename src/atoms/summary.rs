//! An atom in words.

use core::fmt::{self, Display, Formatter};

use super::catalogue::Atom;
use super::identity::Identity;
use super::{Arithmetic, CopyAtom, Evidence, MmaAtom, Operand, SmemAtom};
use crate::Layout;

impl MmaAtom {
    /// How many threads hold each element of the operand. Above 1, the operand is broadcast: it
    /// lies in shared memory, or lanes repeat it.
    pub const fn copies(&self, operand: Operand) -> usize {
        let [rows, columns] = self.operand_shape(operand);
        self.layout(operand).size() / (rows * columns * self.blocks)
    }
}

fn line(f: &mut Formatter<'_>, label: impl Display, value: impl Display) -> fmt::Result {
    write!(f, "\n  {label:<12} {value}")
}

fn targets(f: &mut Formatter<'_>, architectures: &[&str]) -> fmt::Result {
    let Some((first, rest)) = architectures.split_first() else { return Ok(()) };
    line(f, "targets", first)?;
    rest.iter().try_for_each(|target| write!(f, ", {target}"))
}

impl Identity {
    fn heading(&self, f: &mut Formatter<'_>, thread_ids: &Layout) -> fmt::Result {
        f.write_str(self.name.as_str())?;
        line(f, "instruction", self.instruction)?;
        targets(f, self.source.architectures)?;
        line(f, "threads", format_args!("{}, with ids {thread_ids}", thread_ids.size()))
    }

    fn remarks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.source.evidence == Evidence::Manual {
            line(f, "caution", "The layouts were only read from a manual or a library's source.")?;
        }
        if self.source.note.is_empty() { Ok(()) } else { line(f, "note", self.source.note) }
    }
}

/// A summary of several lines: threads, values, broadcast and layouts.
impl Display for MmaAtom {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.identity.heading(f, &self.thread_ids)?;
        line(f, "M x N x K", format_args!("{} x {} x {}", self.m(), self.n(), self.k()))?;
        if self.blocks > 1 {
            write!(f, ", in each of {} blocks", self.blocks)?;
        }
        if self.is_sparse {
            f.write_str(", with half of A zero")?;
        }
        if self.arithmetic != Arithmetic::Plain {
            line(f, "arithmetic", format_args!("{:?}", self.arithmetic))?;
        }
        for operand in Operand::ALL {
            line(f, operand, self.layout(operand))?;
            let (values, element) = (self.values(operand), self.element(operand));
            line(f, "", format_args!("{values} x {element} per thread"))?;
            match self.copies(operand) {
                1 => {}
                _ if self.ignores_copies => f.write_str("; some threads are not read")?,
                copies => write!(f, "; {copies} threads hold each element")?,
            }
        }
        if let Some(metadata) = &self.metadata {
            line(f, "metadata", metadata)?;
        }
        if let Some(scale) = &self.scale {
            line(f, "scales", format_args!("a {} per {} along K", scale.element, scale.span))?;
            if let (Some(a), Some(b)) = (&scale.a, &scale.b) {
                line(f, "scales of A", a)?;
                line(f, "scales of B", b)?;
            }
        }
        self.identity.remarks(f)
    }
}

/// A summary of several lines.
impl Display for CopyAtom {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.identity.heading(f, &self.thread_ids)?;
        line(f, "bits", self.bits)?;
        line(f, "source", self.source())?;
        line(f, "destination", self.destination())?;
        line(f, "reference", self.reference())?;
        self.tensor_memory().map_or(Ok(()), |block| line(f, "in tmem", block))?;
        self.half_split().map_or(Ok(()), |column| line(f, "half split", column))?;
        self.identity.remarks(f)
    }
}

/// A summary of several lines, with the tiles of 8, 16 and 32 bits.
impl Display for SmemAtom {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        targets(f, self.architectures)?;
        for (label, bits) in [("8-bit", 8), ("16-bit", 16), ("32-bit", 32)] {
            line(f, label, self.layout(bits).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

/// The summary of the atom inside.
impl Display for Atom {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mma(atom) => atom.fmt(f),
            Self::Copy(atom) => atom.fmt(f),
            Self::Smem(atom) => atom.fmt(f),
        }
    }
}
