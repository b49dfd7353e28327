//! Which instruction an atom is, for the code that builds or writes its operands.

/// The instructions that have code of their own, whatever their shapes and types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opcode {
    MmaSync,
    Wgmma,
    Mfma,
    /// `ldmatrix` and `stmatrix` on 8 x 8 elements of 16 bits.
    LoadMatrices,
    StoreMatrices,
    Other,
}

impl Opcode {
    /// It is read from the text, because that is all that a user's atom says of its instruction.
    #[inline]
    pub(super) const fn of(instruction: &str) -> Self {
        const PLAIN: &str = "m8n8.shared.b16";
        match () {
            () if has_ends(instruction, "mma.sync", "") => Self::MmaSync,
            () if has_ends(instruction, "wgmma", "") => Self::Wgmma,
            () if has_ends(instruction, "v_mfma", "") => Self::Mfma,
            () if has_ends(instruction, "ldmatrix", PLAIN) => Self::LoadMatrices,
            () if has_ends(instruction, "stmatrix", PLAIN) => Self::StoreMatrices,
            () => Self::Other,
        }
    }
}

#[inline]
const fn has_ends(text: &str, start: &str, end: &str) -> bool {
    let (text, start, end) = (text.as_bytes(), start.as_bytes(), end.as_bytes());
    text.len() >= start.len() + end.len()
        && text.split_at(start.len()).0.eq_ignore_ascii_case(start)
        && text.split_at(text.len() - end.len()).1.eq_ignore_ascii_case(end)
}
