//! Copies between global and shared memory by the Tensor Memory Accelerator.

mod error;
mod options;
mod plan;
mod run_time;
mod tensor_map;

use layout_core::in_place::List;
use layout_core::{each, tri};

pub use error::TmaError;
use error::refuse;
pub use options::{TmaDataType, TmaOptions};
pub use tensor_map::TensorMap;
#[cfg(feature = "emit")]
pub(crate) use tensor_map::{MAX_EXTENT, STRIDE_LIMIT};

use super::error::require_index;
use super::{HardwareError, SwizzleMode, clamped};
use crate::limits::MAX_LEAVES;
use crate::{IntTuple, Layout, SymbolicInt, SymbolicLayout};
use options::Direction;

/// The most dimensions of a tensor map.
const MAX_RANK: usize = 5;

/// What the address of a box in shared memory must be a multiple of.
const BOX_ALIGNMENT: usize = 128;

/// How TMA copies any one tile of a global tensor to or from shared memory.
///
/// One instruction moves a *box*: a block of the tensor, whose rows lie one after another in shared
/// memory. The box is the longest start of the shared layout that is such a block, and the rest of the
/// tile takes more instructions. A load fills what lies outside the tensor with zeros, and a store
/// leaves it out.
///
/// # Laws
/// Take the [`tensor_map`](Self::tensor_map), and issue each [`instruction`](Self::instruction) of
/// each CTA with the tile's [`origin`](Self::origin) added to its coordinates. Then element `c` of
/// the tile moves once, between its place in the global layout and `shared(c)`.
///
/// ```
/// use layout_dsl::hardware::{Tma, TmaOptions};
///
/// let global = "(4096,1024):(1024,1)".parse()?;
/// let shared = "Sw<3,4,3> o smem_ptr[16b] o (128,(64,2)):(64,(1,8192))".parse()?;
/// let tma = Tma::new(&global, &shared, &[128, 128].into(), TmaOptions::load(16))?;
///
/// let map = tma.tensor_map()?;
/// assert_eq!((map.dims(), map.strides()), (&[1024, 4096][..], &[2048][..]));
/// assert_eq!((tma.box_extents(), tma.instructions()), (&[64, 128][..], 2));
/// let second = tma.instruction(1, 0)?;
/// assert_eq!((second.coordinates(), second.shared_offset()), (&[64, 0][..], 16384));
/// assert_eq!(tma.origin(&[3, 1])?[..2], [128, 384]);
/// assert_eq!(tma.barrier_bytes(), 32768);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "make_tma_copy", alias = "make_tma_atom")]
pub struct Tma {
    options: TmaOptions,
    data_type: TmaDataType,
    mode: SwizzleMode,
    shared: Layout,
    /// The global layout, if it has run-time integers.
    pub(crate) symbolic: Option<SymbolicLayout>,
    pub(crate) leaves: List<GlobalLeaf, MAX_LEAVES>,
    pub(crate) dimensions: List<Dimension, MAX_LEAVES>,
    box_extents: [u32; MAX_RANK],
    /// The steps from one box to the others: first those between CTAs, and then those within one.
    repeats: List<Repeat, { MAX_LEAVES + MAX_RANK }>,
    /// The bytes from offset 0 of `shared` to the first box.
    start: u32,
    tile_size: usize,
}

/// A leaf of the global layout, and what a tile has of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlobalLeaf {
    pub(crate) extent: SymbolicInt,
    pub(crate) stride: SymbolicInt,
    pub(crate) tile: i64,
    /// Whether the tile's mode goes on into a later leaf, so that tiles may not overhang this one.
    pub(crate) is_inner: bool,
    /// The dimension, and how far one step along the leaf moves along it, in elements.
    place: Option<(usize, i64)>,
}

/// A dimension of the tensor map, in elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dimension {
    pub(crate) extent: SymbolicInt,
    pub(crate) stride: SymbolicInt,
    box_extent: i64,
    /// The first leaf in it, and the only one if it has a run-time integer.
    leaf: usize,
}

/// `count` boxes, each `step` values further along a `dimension` and `bytes` further in shared memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Repeat {
    count: usize,
    dimension: usize,
    step: i64,
    bytes: u32,
}

/// How the tiles follow each other along one leaf of the global layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TileStep {
    /// The elements that a tile has along the leaf.
    pub extent: i64,
    /// The coordinate that changes from a tile to the next.
    pub dimension: usize,
    /// By how much, which is 0 for a leaf that the tensor map leaves out.
    pub step: i64,
}

/// What one `cp.async.bulk.tensor` adds to its tile's origin and address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TmaInstruction {
    coordinates: [i32; MAX_RANK],
    rank: usize,
    shared_offset: u32,
}

impl TmaInstruction {
    /// The box's first element, from the tile's [origin](Tma::origin) and innermost first.
    pub const fn coordinates(&self) -> &[i32] {
        self.coordinates.split_at(self.rank).0
    }

    /// The box's place, in bytes from offset 0 of the shared layout and before the swizzle.
    pub const fn shared_offset(&self) -> u32 {
        self.shared_offset
    }
}

impl Tma {
    /// The copy between a `tile` of `global` and `shared`. The tile is a shape for the first modes of
    /// `global`. `shared` has its modes, and may have more for stages.
    ///
    /// # Errors
    /// If a rule of the driver or of the instruction is broken: see [`TmaError`].
    pub const fn new(
        global: &Layout,
        shared: &Layout,
        tile: &IntTuple,
        options: TmaOptions,
    ) -> Result<Self, HardwareError> {
        if global.element_swizzle().bits() > 0
            || global.swizzle_offset() != 0
            || global.has_coordinate_strides()
        {
            refuse!(NotStrided);
        }
        let mut leaves = List::new(GlobalLeaf::UNIT);
        while let Some(leaf) = global.leaf(leaves.len) {
            leaves.push(GlobalLeaf::new(
                SymbolicInt::Known(leaf.extent),
                SymbolicInt::Known(leaf.stride),
            ));
        }
        Self::plan(&leaves, &global.shape(), shared, tile, options)
    }

    /// The arguments of `cuTensorMapEncodeTiled`.
    ///
    /// # Errors
    /// If the global layout has run-time integers that are not [bound](Self::bind).
    pub const fn tensor_map(&self) -> Result<TensorMap, HardwareError> {
        if self.symbolic.is_some() {
            refuse!(NeedsValues);
        }
        self.checked_map()
    }

    /// The type in which the box and the coordinates count.
    pub const fn data_type(&self) -> TmaDataType {
        self.data_type
    }

    /// The width of the layouts' elements.
    pub const fn element_bits(&self) -> u32 {
        self.options.element_bits
    }

    /// The swizzle.
    pub const fn swizzle_mode(&self) -> SwizzleMode {
        self.mode
    }

    /// The layout in shared memory, as it was given.
    pub const fn shared(&self) -> &Layout {
        &self.shared
    }

    /// The extents of what one instruction moves, innermost first.
    pub const fn box_extents(&self) -> &[u32] {
        self.box_extents.split_at(self.dimensions.len).0
    }

    /// The CTAs that share the load: 1, unless it is multicast.
    pub const fn ctas(&self) -> usize {
        self.options.ctas()
    }

    /// The instructions that each CTA issues for one tile.
    pub const fn instructions(&self) -> usize {
        let mut count = 1;
        each!(i in 0, self.repeats.len => { count *= self.repeats.items[i].count });
        count / self.ctas()
    }

    /// Instruction number `index` of the CTA that is number `cta` among those that share the load.
    ///
    /// # Errors
    /// If there is no such instruction or CTA.
    pub const fn instruction(
        &self,
        index: usize,
        cta: usize,
    ) -> Result<TmaInstruction, HardwareError> {
        tri!(require_index("instruction", index, self.instructions()));
        tri!(require_index("CTA", cta, self.ctas()));
        let (mut rest, mut sums, mut shared_offset) =
            (cta + self.ctas() * index, [0; MAX_RANK], self.start);
        each!(i in 0, self.repeats.len => {
            let Repeat { count, dimension, step, bytes } = self.repeats.items[i];
            sums[dimension] += (rest % count) as i128 * step as i128;
            shared_offset += (rest % count) as u32 * bytes;
            rest /= count;
        });
        Ok(TmaInstruction {
            coordinates: tri!(narrowed(sums)),
            rank: self.dimensions.len,
            shared_offset,
        })
    }

    /// The instruction's name in PTX.
    #[cfg(feature = "std")]
    #[inline]
    pub fn ptx(&self) -> std::string::String {
        let rest = match self.options.direction {
            Direction::Load { ctas: 1 } => "shared::cluster.global.mbarrier::complete_tx::bytes",
            Direction::Load { .. } => {
                "shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
            }
            Direction::Store => "global.shared::cta.bulk_group",
        };
        std::format!("cp.async.bulk.tensor.{}d.{rest}", self.dimensions.len)
    }

    /// How the tiles follow each other along a `leaf` of the global layout, if it has that leaf.
    pub const fn tile_step(&self, leaf: usize) -> Option<TileStep> {
        if leaf >= self.leaves.len {
            return None;
        }
        let extent = self.leaves.items[leaf].tile;
        let (dimension, step) = self.moved(leaf, extent);
        Some(TileStep { extent, dimension, step })
    }

    /// The coordinates of a tile's first element, with 0 beyond the rank. `tile` counts tiles along
    /// each leaf of the global layout, and so elements along a leaf that the tile does not span.
    ///
    /// # Errors
    /// Unless there is an index for each leaf, and the coordinates fit 32 bits.
    pub const fn origin(&self, tile: &[i64]) -> Result<[i32; MAX_RANK], HardwareError> {
        if tile.len() != self.leaves.len {
            refuse!(LeafCount { found: tile.len(), leaves: self.leaves.len });
        }
        let mut sums = [0_i128; MAX_RANK];
        each!(leaf in 0, tile.len() => {
            let (dimension, step) = self.moved(leaf, self.leaves.items[leaf].tile);
            sums[dimension] = sums[dimension].saturating_add(tile[leaf] as i128 * step as i128);
        });
        narrowed(sums)
    }

    /// The bytes that each CTA's barrier must expect for one tile, whoever loads them, and however
    /// much of the tile lies outside the tensor. A store has no barrier, and this is 0.
    #[doc(alias = "expect_tx", alias = "tma_transaction_bytes")]
    pub const fn barrier_bytes(&self) -> u32 {
        match self.options.direction {
            Direction::Load { .. } => (self.tile_size * self.element_bits() as usize / 8) as u32,
            Direction::Store => 0,
        }
    }

    /// What the address of the shared layout's offset 0 must be a multiple of.
    pub const fn shared_alignment(&self) -> usize {
        if let SwizzleMode::None = self.mode { BOX_ALIGNMENT } else { self.mode.alignment() }
    }

    /// What the address of the global tensor must be a multiple of. The driver asks for 16, and the
    /// programming guide for 128 under a swizzle.
    pub const fn global_alignment(&self) -> usize {
        if let SwizzleMode::None = self.mode { 16 } else { 128 }
    }

    /// The elements in one value of the data type.
    pub(crate) const fn widening(&self) -> i64 {
        (self.data_type.bits() / self.element_bits()) as i64
    }

    /// The coordinate that so many `elements` along a leaf change, and by how much.
    const fn moved(&self, leaf: usize, elements: i64) -> (usize, i64) {
        match self.leaves.items[leaf].place {
            Some((0, scale)) => (0, elements * scale / self.widening()),
            Some((dimension, scale)) => (dimension, elements * scale),
            None => (0, 0),
        }
    }
}

impl GlobalLeaf {
    const UNIT: Self = Self::new(SymbolicInt::Known(1), SymbolicInt::Known(0));

    const fn new(extent: SymbolicInt, stride: SymbolicInt) -> Self {
        Self { extent, stride, tile: 1, is_inner: false, place: None }
    }
}

const fn narrowed(sums: [i128; MAX_RANK]) -> Result<[i32; MAX_RANK], HardwareError> {
    let mut coordinates = [0; MAX_RANK];
    each!(dimension in 0, MAX_RANK => {
        coordinates[dimension] = sums[dimension] as i32;
        if coordinates[dimension] as i128 != sums[dimension] {
            refuse!(Coordinate { dimension, value: clamped(sums[dimension]) });
        }
    });
    Ok(coordinates)
}
