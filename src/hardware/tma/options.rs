//! What a copy by TMA is asked to do, beside its layouts.

use super::error::refuse;
use crate::hardware::HardwareError;

/// The type in which a tensor map counts: the driver's `CUtensorMapDataType`, by the same numbers.
///
/// A plain copy moves the same bits in any type of one width, but for `TFloat32`, which rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named for its number type")]
pub enum TmaDataType {
    Uint8 = 0,
    Uint16 = 1,
    Uint32 = 2,
    Int32 = 3,
    Uint64 = 4,
    Int64 = 5,
    Float16 = 6,
    Float32 = 7,
    Float64 = 8,
    BFloat16 = 9,
    TFloat32 = 11,
    /// Values of 4 bits, two to a byte in both memories, from sm100 on.
    Packed4 = 13,
}

impl TmaDataType {
    /// The bits of one value.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Packed4 => 4,
            Self::Uint8 => 8,
            Self::Uint16 | Self::Float16 | Self::BFloat16 => 16,
            Self::Uint32 | Self::Int32 | Self::Float32 | Self::TFloat32 => 32,
            Self::Uint64 | Self::Int64 | Self::Float64 => 64,
        }
    }

    /// Its name in `cuda.h`, after `CU_TENSOR_MAP_DATA_TYPE_`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Uint8 => "UINT8",
            Self::Uint16 => "UINT16",
            Self::Uint32 => "UINT32",
            Self::Int32 => "INT32",
            Self::Uint64 => "UINT64",
            Self::Int64 => "INT64",
            Self::Float16 => "FLOAT16",
            Self::Float32 => "FLOAT32",
            Self::Float64 => "FLOAT64",
            Self::BFloat16 => "BFLOAT16",
            Self::TFloat32 => "TFLOAT32",
            Self::Packed4 => "16U4_ALIGN8B",
        }
    }
}

/// The direction of a copy, and the type in which its elements move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TmaOptions {
    pub(super) element_bits: u32,
    pub(super) direction: Direction,
    data_type: Option<TmaDataType>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Load { ctas: usize },
    Store,
}

impl TmaOptions {
    /// From global memory to the shared memory of one CTA.
    pub const fn load(element_bits: u32) -> Self {
        Self::multicast(element_bits, 1)
    }

    /// From global memory to the shared memory of several `ctas` of a cluster, each of which issues
    /// the instructions for its share.
    pub const fn multicast(element_bits: u32, ctas: usize) -> Self {
        Self { element_bits, direction: Direction::Load { ctas }, data_type: None }
    }

    /// From shared memory to global memory.
    pub const fn store(element_bits: u32) -> Self {
        Self { element_bits, direction: Direction::Store, data_type: None }
    }

    /// With this type in place of the unsigned integer of the elements' width. A wider type moves
    /// several elements as one, so that a row of the box can have more than 256.
    #[must_use]
    pub const fn moved_as(self, data_type: TmaDataType) -> Self {
        Self { data_type: Some(data_type), ..self }
    }

    pub(super) const fn data_type(self) -> Result<TmaDataType, HardwareError> {
        let unsigned = match self.element_bits {
            4 => TmaDataType::Packed4,
            8 => TmaDataType::Uint8,
            16 => TmaDataType::Uint16,
            32 => TmaDataType::Uint32,
            64 => TmaDataType::Uint64,
            bits => refuse!(ElementWidth { bits }),
        };
        match self.data_type {
            Some(given) if given.bits() < self.element_bits => {
                refuse!(NarrowType { element_bits: self.element_bits, type_bits: given.bits() })
            }
            Some(given) => Ok(given),
            None => Ok(unsigned),
        }
    }

    pub(super) const fn ctas(self) -> usize {
        if let Direction::Load { ctas } = self.direction { ctas } else { 1 }
    }
}
