//! Where an instruction finds its operands, and how they lie in registers.

/// Where an operand lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Storage {
    /// Each thread's own registers.
    Registers,
    /// Shared memory.
    SharedMemory,
    /// Blackwell's tensor memory.
    TensorMemory,
    /// Global memory.
    GlobalMemory,
    /// A two-dimensional register of AMX.
    TileRegister,
}

/// How a thread's values fill its registers: each takes the next slot, from the low bits of the
/// first register. The zeros of a sparse A take none, and each part of a complex value takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Packing {
    /// The width of a register. A 64-bit value has one of 64 bits, which AMD makes of a pair.
    pub register_bits: u32,
    /// The width of a slot, which is more than that of an element where the instruction pads it.
    pub slot_bits: u32,
    /// Where an element's lowest bit lies within its slot.
    pub shift: u32,
}

impl Packing {
    /// The number of slots in a register.
    pub const fn values_per_register(self) -> usize {
        (self.register_bits / self.slot_bits) as usize
    }
}

/// What a table says of an MMA's operand. It leaves out the element type, so that rows share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(dead_code, reason = "no one vendor uses all")]
pub(super) enum Place {
    /// Side by side in registers of 32 bits.
    Packed,
    /// Side by side in registers of 16 bits.
    Shorts,
    /// In a byte each, with an element of 4 bits in its middle.
    Bytes,
    /// In a register each.
    Words,
    In(Storage),
}

impl Place {
    pub(super) const fn packing(self, width: u32) -> Option<Packing> {
        let (least, slot_bits, shift) = match self {
            Self::Packed => (32, width, 0),
            Self::Shorts => (16, width, 0),
            Self::Bytes => (32, 8, if width == 4 { 2 } else { 0 }),
            Self::Words => (32, 32, 0),
            Self::In(_) => return None,
        };
        Some(Packing { register_bits: if width > least { width } else { least }, slot_bits, shift })
    }
}
