//! What every kind of atom says about itself.

use layout_core::in_place::Label;

use super::AtomError;

/// The longest name, in bytes.
pub(super) const MAX_NAME: usize = 64;
/// The longest instruction, in bytes.
pub(super) const MAX_INSTRUCTION: usize = 128;

/// Where an atom's layouts come from. None was measured on hardware.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evidence {
    /// They equal what the vendor's own code prints: C++ CuTe, or AMD's matrix instruction
    /// calculator.
    VendorTool,
    /// They were only read from a manual or from a library's source. No tool confirmed them.
    Manual,
    /// The caller of a constructor gave them.
    User,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    pub(super) name: Label<MAX_NAME>,
    pub(super) instruction: Label<MAX_INSTRUCTION>,
    pub(super) source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Source {
    pub(super) architectures: &'static [&'static str],
    pub(super) evidence: Evidence,
    pub(super) note: &'static str,
}

impl Identity {
    pub(super) const fn of_user(name: &str, instruction: &str) -> Result<Self, AtomError> {
        if name.len() > MAX_NAME {
            return Err(AtomError::TooLong { what: "name", bytes: name.len(), limit: MAX_NAME });
        }
        if instruction.len() > MAX_INSTRUCTION {
            let (bytes, limit) = (instruction.len(), MAX_INSTRUCTION);
            return Err(AtomError::TooLong { what: "instruction", bytes, limit });
        }
        let source = Source { architectures: &[], evidence: Evidence::User, note: "" };
        Ok(Self { name: Label::new(name), instruction: Label::new(instruction), source })
    }
}

/// The getters of a type with a field `identity`.
macro_rules! identity_getters {
    () => {
        /// The name, which for an atom of the tables is also that of its constant.
        pub const fn name(&self) -> &str {
            self.identity.name.as_str()
        }

        /// The instruction, as the vendor's assembler spells it.
        pub const fn instruction(&self) -> &str {
            self.identity.instruction.as_str()
        }

        #[allow(dead_code, reason = "only the emitter asks a copy")]
        #[inline]
        pub(crate) const fn opcode(&self) -> $crate::atoms::Opcode {
            $crate::atoms::Opcode::of(self.instruction())
        }

        /// The targets that it is listed for, such as `sm_80` or `gfx942`. For NVIDIA that is the
        /// first to have it.
        pub const fn architectures(&self) -> &'static [&'static str] {
            self.identity.source.architectures
        }

        /// Where its layouts come from.
        pub const fn evidence(&self) -> $crate::atoms::Evidence {
            self.identity.source.evidence
        }

        /// What a user should know that the layouts do not show.
        pub const fn note(&self) -> Option<&'static str> {
            let note = self.identity.source.note;
            if note.is_empty() { None } else { Some(note) }
        }
    };
}

pub(super) use identity_getters;
