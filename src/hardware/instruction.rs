//! The 32 bits that tell `tcgen05.mma` its shape and types.

use core::fmt;

use layout_core::each;

use super::tcgen05_error::refuse;
use super::{HardwareError, Major};
use crate::atoms::{MmaAtom, Operand, Storage};
use crate::numeric::DType;

// The lowest bit of each field. A pair is A's and B's.
const SPARSE: u32 = 2;
const SATURATE: u32 = 3;
const ACCUMULATOR: u32 = 4;
const TYPES: [u32; 2] = [7, 10];
const NEGATE: [u32; 2] = [13, 14];
const TRANSPOSE: [u32; 2] = [15, 16];
const N: u32 = 17;
const M: u32 = 24;
const SCALE_IDS: [u32; 2] = [29, 4];
const SCALE_TYPE: u32 = 23;
const LONG_K: u32 = 31;

/// The operand `idesc` of `tcgen05.mma`. It prints as 8 hexadecimal digits.
///
/// It is made from an atom, so its shape and types are ones that the hardware has.
///
/// ```
/// use layout_dsl::atoms::{Operand, SM100_128x256x16_F32F16F16_SS as ATOM};
/// use layout_dsl::hardware::{InstructionDescriptor, Major};
///
/// let plain = InstructionDescriptor::new(ATOM.atom(), [Major::K, Major::K])?;
/// assert_eq!(plain.bits(), 0x0840_0010);
/// assert_eq!(plain.negated(Operand::B)?.to_string(), "08404010");
/// # Ok::<(), layout_dsl::hardware::HardwareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "make_instr_desc", alias = "make_instr_desc_block_scaled", alias = "idesc")]
pub struct InstructionDescriptor {
    bits: u32,
    types: [DType; 3],
    /// How many scales each row has in one instruction, or 0.
    scales: usize,
}

impl InstructionDescriptor {
    /// The descriptor of `atom`, whose A and B have these `majors`: see [`Major::of`].
    ///
    /// # Errors
    /// If the atom is no `tcgen05.mma`, or an MN-major operand is in tensor memory or has elements of
    /// under 8 bits.
    pub const fn new(atom: &MmaAtom, majors: [Major; 2]) -> Result<Self, HardwareError> {
        if !matches!(atom.storage(Operand::C), Storage::TensorMemory) {
            refuse!(WrongAtom { expected: "tcgen05.mma" });
        }
        let types = [atom.element(Operand::A), atom.element(Operand::B), atom.element(Operand::C)];
        let depth = atom.stored_k();
        let mut bits = (atom.m() as u32 / 16) << M | (atom.n() as u32 / 8) << N;
        bits |= (atom.is_sparse() as u32) << SPARSE | ((depth == 96) as u32) << LONG_K;
        each!(i in 0, 2 => {
            bits |= type_code(types[i], depth) << TYPES[i];
            if let Major::Mn = majors[i] {
                let operand = Operand::ALL[i];
                match (atom.storage(operand), types[i].width()) {
                    (Storage::TensorMemory, _) => refuse!(TransposedInTmem),
                    (_, bits @ ..8) => refuse!(Transposed { operand, bits }),
                    _ => bits |= 1 << TRANSPOSE[i],
                }
            }
        });
        bits |= match (atom.block_scale(), types[2]) {
            (Some(scale), _) => {
                (matches!(scale.element, DType::Float8E8M0FNU) as u32) << SCALE_TYPE
            }
            (None, DType::Float16) => 0,
            (None, DType::Float32) => 1 << ACCUMULATOR,
            (None, _) => 2 << ACCUMULATOR,
        };
        let scales = if let Some(scale) = atom.block_scale() { atom.k() / scale.span } else { 0 };
        Ok(Self { bits, types, scales })
    }

    /// The same with the sign of A or of B changed.
    ///
    /// # Errors
    /// For C, and for integers.
    pub const fn negated(self, operand: Operand) -> Result<Self, HardwareError> {
        let element = self.types[operand as usize];
        if matches!(operand, Operand::C) || element.is_integer() {
            refuse!(Negated { operand, element });
        }
        Ok(Self { bits: self.bits ^ 1 << NEGATE[operand as usize], ..self })
    }

    /// The same with sums that stop at the accumulator's limits.
    ///
    /// # Errors
    /// For floats.
    pub const fn saturating(self) -> Result<Self, HardwareError> {
        if !self.types[2].is_integer() {
            refuse!(WrongAtom { expected: "integers, since only those saturate" });
        }
        Ok(Self { bits: self.bits | 1 << SATURATE, ..self })
    }

    /// The same with the scales of A and of B starting at these bytes of their columns, as
    /// [`ScaleTile::at`](super::ScaleTile::at) gives them.
    ///
    /// # Errors
    /// If the atom has no scales, or its scales cannot start there.
    pub const fn with_scale_ids(mut self, ids: [u32; 2]) -> Result<Self, HardwareError> {
        if self.scales == 0 {
            refuse!(WrongAtom { expected: "tcgen05.mma with block scales" });
        }
        let step = 1 << self.scales.trailing_zeros();
        each!(i in 0, 2 => {
            if ids[i] >= 4 || !ids[i].is_multiple_of(step) {
                refuse!(ScaleId { id: ids[i], step });
            }
            self.bits = self.bits & !(3 << SCALE_IDS[i]) | ids[i] << SCALE_IDS[i];
        });
        Ok(self)
    }

    /// The same with the part of the metadata's columns that a sparse atom reads.
    ///
    /// # Errors
    /// If `selector` is 4 or more, or is not 0 where the atom has no choice: it is dense, or its
    /// elements have under 16 bits.
    pub const fn with_sparsity_selector(self, selector: u32) -> Result<Self, HardwareError> {
        let count = if self.bits >> SPARSE & 1 == 1 && self.types[0].width() >= 16 { 4 } else { 1 };
        if selector >= count {
            refuse!(Selector { selector, count });
        }
        Ok(Self { bits: self.bits & !3 | selector, ..self })
    }

    /// The instruction's operand.
    pub const fn bits(self) -> u32 {
        self.bits
    }
}

/// Each kind numbers its own types. A `depth` over 32 is that of the kinds with packed 4-bit elements.
const fn type_code(element: DType, depth: usize) -> u32 {
    match element {
        DType::BFloat16 | DType::Int8 | DType::Float8E5M2 => 1,
        DType::TFloat32 => 2,
        DType::Float6E2M3FN => 3,
        DType::Float6E3M2FN => 4,
        DType::Float4E2M1FN if depth > 32 => 1,
        DType::Float4E2M1FN => 5,
        _ => 0,
    }
}

impl fmt::Display for InstructionDescriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.bits)
    }
}
