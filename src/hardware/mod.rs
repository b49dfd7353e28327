//! What Hopper and Blackwell need beside a layout, worked out from layouts.
//!
//! | to | see |
//! |---|---|
//! | choose a shared-memory tile that the hardware can use | [`SwizzleMode`] |
//! | let `wgmma` or `tcgen05.mma` read it | [`Descriptors`], [`MatrixDescriptor`] |
//! | fill or drain it with the Tensor Memory Accelerator | [`Tma`] |
//! | place accumulators and operands in tensor memory | [`TmemLayout`] |
//! | move them to and from registers, or from shared memory | [`TmemCopy`](crate::tiled::TmemCopy), [`TmemFill`] |
//! | tell `tcgen05.mma` its shape and types | [`InstructionDescriptor`] |
//! | lay out block scales, or quantise a matrix | [`ScaledFormat`], [`ScaleTile`] |
//!
//! The hardware checks little, and a wrong field gives wrong numbers without a fault. So each result
//! here is right for its layouts, or is refused with the rule that they break. Where the operands
//! are constants, [`unwrap!`](crate::unwrap) makes that refusal a compile error.

mod descriptor;
mod error;
mod instruction;
mod nearest_tile;
mod operand;
#[cfg(feature = "std")]
mod quantize;
mod scales;
mod swizzle_mode;
mod tcgen05_error;
pub(crate) mod tensor_memory;
mod tile_descriptors;
mod tile_error;
pub(crate) mod tma;
mod tmem_fill;

pub use descriptor::{Architecture, MatrixDescriptor};
pub use error::HardwareError;
pub use instruction::InstructionDescriptor;
pub use operand::OperandFormat;
pub(crate) use operand::SharedOperand;
#[cfg(feature = "std")]
pub use quantize::Quantized;
pub use scales::{ScaleTile, ScaledFormat};
pub use swizzle_mode::{Major, ModeChoice, SwizzleMode};
pub use tcgen05_error::Tcgen05Error;
pub use tensor_memory::{TmemAddress, TmemAllocation, TmemLayout};
pub use tile_descriptors::Descriptors;
pub use tile_error::{TileError, TileFlaw};
pub use tma::{TensorMap, TileStep, Tma, TmaDataType, TmaError, TmaInstruction, TmaOptions};
pub use tmem_fill::TmemFill;

/// Shared-memory addresses have 18 bits.
const SHARED_BYTES: i64 = 1 << 18;

/// The bytes that the hardware moves as one, and the unit of a descriptor's fields.
const CHUNK_BYTES: i64 = 16;

/// A number for an error to carry, which has no room for `i128`.
const fn clamped(value: i128) -> i64 {
    if value as i64 as i128 == value { value as i64 } else { value.signum() as i64 * i64::MAX }
}
