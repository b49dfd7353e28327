//! Why the hardware cannot do what was asked.

use layout_core::causes;

use super::{Architecture, Tcgen05Error, TileError, TmaError};
use crate::Error;
use crate::atoms::Operand;

causes! {
    /// A rule of the hardware that is broken, with the numbers that clash.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum HardwareError, const fn write(text) {
        /// A step of the algebra was refused.
        Layout(error: Error) => { error.write(text); };
        /// A layout in shared memory is not one that the hardware can use.
        Tile(error: TileError) => { error.write(text); };
        /// No tensor map makes the copy.
        Tma(error: TmaError) => {
            text.push("cannot copy this tile with TMA: ");
            error.write(text);
        };
        /// A rule of tensor memory, of the instruction descriptor or of block scales.
        Tcgen05(error: Tcgen05Error) => { error.write(text); };
        NoDescriptor { operand: Operand as name } =>
            "this atom does not read {operand} through a descriptor; only wgmma and tcgen05.mma do, \
             from shared memory";
        /// The lowest `bit` of a descriptor that is not as `architecture` wants it.
        DescriptorBit { architecture: Architecture, bit: u32, is_set: bool } => {
            let (name, state) = (architecture.name(), if is_set { "set" } else { "clear" });
            layout_core::say!(text, "this is no descriptor of {}: bit {} is {}", name, bit, state);
            text.push(if bit == 46 { "; sm100 sets that bit, and sm90 does not" } else { "" });
        };
        DescriptorSwizzle { code: u64 } =>
            "this is no descriptor of sm100: its swizzle field is {code}, and the modes are 0, 1, \
             2, 4 and 6";
        AbsoluteOffset =>
            "this descriptor has an address in place of its leading offset (bit 52), and only \
             offsets are supported";
        NoSuchIndex { what: &'static str, index: usize, count: usize } =>
            "there is no {what} {index}: they are 0..{count}";
    }
}

layout_core::error_by_write!(HardwareError);

impl From<Error> for HardwareError {
    fn from(error: Error) -> Self {
        Self::Layout(error)
    }
}

/// Requires that `index` is one of `count`, each of which is a `what`.
pub(super) const fn require_index(
    what: &'static str,
    index: usize,
    count: usize,
) -> Result<(), HardwareError> {
    if index < count { Ok(()) } else { Err(HardwareError::NoSuchIndex { what, index, count }) }
}

/// `?` on a step of the algebra.
macro_rules! step {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err($crate::hardware::HardwareError::Layout(error)),
        }
    };
}

pub(super) use step;
