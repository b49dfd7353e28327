//! The arguments of `cuTensorMapEncodeTiled`, and the driver's rules for the global tensor.

use layout_core::each;

use super::error::refuse;
use super::options::Direction;
use super::{Dimension, GlobalLeaf, MAX_RANK, Tma, TmaDataType};
use crate::SymbolicInt::Known;
use crate::hardware::{CHUNK_BYTES, HardwareError, SwizzleMode, clamped};

/// The most values in a dimension.
pub(crate) const MAX_EXTENT: i64 = 1 << 32;

/// The least stride in bytes that is too long.
pub(crate) const STRIDE_LIMIT: i64 = 1 << 40;

/// What `cuTensorMapEncodeTiled` takes beside an address. Its element strides are all 1, and it has
/// no interleave. Dimensions go from the innermost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "CUtensorMap", alias = "cuTensorMapEncodeTiled")]
pub struct TensorMap {
    data_type: TmaDataType,
    mode: SwizzleMode,
    rank: usize,
    dims: [u64; MAX_RANK],
    strides: [u64; MAX_RANK - 1],
    box_extents: [u32; MAX_RANK],
}

impl TensorMap {
    /// `tensorDataType`.
    pub const fn data_type(&self) -> TmaDataType {
        self.data_type
    }

    /// `globalDim`, in values of the data type. Its length is `tensorRank`.
    pub const fn dims(&self) -> &[u64] {
        self.dims.split_at(self.rank).0
    }

    /// `globalStrides`, in bytes and without dimension 0.
    pub const fn strides(&self) -> &[u64] {
        self.strides.split_at(self.rank - 1).0
    }

    /// `boxDim`.
    pub const fn box_extents(&self) -> &[u32] {
        self.box_extents.split_at(self.rank).0
    }

    /// `swizzle`. As a number, it is the driver's `CUtensorMapSwizzle`.
    pub const fn swizzle_mode(&self) -> SwizzleMode {
        self.mode
    }
}

impl Tma {
    /// Checks every integer that is known. The map has 0 for the others.
    pub(super) const fn checked_map(&self) -> Result<TensorMap, HardwareError> {
        each!(i in 0, self.leaves.len => {
            let leaf = &self.leaves.items[i];
            if matches!(leaf.stride, Known(0)) && self.needs_stride(leaf) {
                refuse!(GlobalOverlap);
            }
            if let GlobalLeaf { extent: Known(extent), tile, is_inner: true, .. } = *leaf
                && extent % tile != 0
            {
                refuse!(UnevenLeaf { extent, tile });
            }
        });
        let (rank, mut dims, mut strides) = (self.dimensions.len, [0; MAX_RANK], [0; MAX_RANK - 1]);
        each!(dimension in 0, rank => {
            let Dimension { extent, stride, .. } = self.dimensions.as_slice()[dimension];
            if let Known(elements) = extent {
                let (multiple, per_value) = self.extent_units(dimension);
                if elements % multiple != 0 {
                    refuse!(UnevenType { elements, multiple });
                } else if elements / per_value > MAX_EXTENT {
                    refuse!(Extent { dimension, extent: elements / per_value });
                }
                dims[dimension] = (elements / per_value) as u64;
            }
            if let (Known(stride), 1..) = (stride, dimension) {
                let bits = stride as i128 * self.element_bits() as i128;
                if bits % (8 * CHUNK_BYTES as i128) != 0 || bits < 0 || bits / 8 >= STRIDE_LIMIT as i128 {
                    refuse!(Stride { dimension, bits: clamped(bits) });
                }
                strides[dimension - 1] = (bits / 8) as u64;
            }
        });
        let (data_type, mode, box_extents) = (self.data_type, self.mode, self.box_extents);
        Ok(TensorMap { data_type, mode, rank, dims, strides, box_extents })
    }

    /// Whether a stride of 0 along `leaf` would make a store write one element twice.
    pub(crate) const fn needs_stride(&self, leaf: &GlobalLeaf) -> bool {
        matches!(self.options.direction, Direction::Store)
            && leaf.tile > 1
            && !matches!(leaf.extent, Known(1))
    }

    /// What the elements of a dimension must be a multiple of, and how many of them count as one.
    pub(crate) const fn extent_units(&self, dimension: usize) -> (i64, i64) {
        match (dimension, self.data_type) {
            (0, TmaDataType::Packed4) => (2, 1),
            (0, _) => (self.widening(), self.widening()),
            _ => (1, 1),
        }
    }
}
