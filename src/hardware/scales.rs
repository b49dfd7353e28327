//! Where the scales of a block-scaled operand lie, in global, shared and tensor memory.

use layout_core::tri;

use super::error::{require_index, step};
use super::tcgen05_error::{refuse, repeats};
use super::tensor_memory::{COLUMNS, LANE_BITS, WARP_LANES};
use super::{HardwareError, TmemFill, TmemLayout};
use crate::atoms::{BlockScale, MmaAtom, Operand, SM100_UTCCP_4x32dp128bit_1cta};
use crate::numeric::DType;
use crate::{Layout, unwrap};

/// Scales move in *chunks* of four for each of 128 rows, which is what one `tcgen05.cp` takes.
const CHUNK_ROWS: usize = 128;
const CHUNK_SCALES: usize = 4;
const CHUNK_BYTES: i64 = (CHUNK_ROWS * CHUNK_SCALES) as i64;

/// A format in which neighbours along K share a scale of one byte.
///
/// ```
/// use layout_dsl::hardware::ScaledFormat;
///
/// let scales = ScaledFormat::Nvfp4.global_layout([256, 512, 1])?;
/// assert_eq!(scales.cosize(), 256 * 512 / 16);
/// // Rows 32 apart are 4 bytes apart, and 16 elements along K have one scale.
/// assert_eq!([scales.at([32, 15, 0]), scales.at([32, 16, 0]), scales.at([1, 0, 0])], [4, 5, 16]);
/// # Ok::<(), layout_dsl::hardware::HardwareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "Sm1xxBlockScaledConfig")]
pub enum ScaledFormat {
    /// `e4m3`, with a power of two for each 32.
    Mxfp8E4M3,
    /// `e5m2`, with a power of two for each 32.
    Mxfp8E5M2,
    /// `e2m1`, with a power of two for each 32.
    Mxfp4,
    /// `e2m1`, with a `ue4m3` for each 16.
    Nvfp4,
}

impl ScaledFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Mxfp8E4M3, Self::Mxfp8E5M2, Self::Mxfp4, Self::Nvfp4];

    /// The type of a value.
    pub const fn element(self) -> DType {
        match self {
            Self::Mxfp8E4M3 => DType::Float8E4M3FN,
            Self::Mxfp8E5M2 => DType::Float8E5M2,
            Self::Mxfp4 | Self::Nvfp4 => DType::Float4E2M1FN,
        }
    }

    /// The type of a scale.
    pub const fn scale(self) -> DType {
        if let Self::Nvfp4 = self { DType::Float8E4M3FNU } else { DType::Float8E8M0FNU }
    }

    /// How many values share a scale.
    pub const fn span(self) -> usize {
        if let Self::Nvfp4 = self { 16 } else { 32 }
    }

    /// From `(row, k)` to the byte of its scale, within one chunk: 512 bytes, with four scales for
    /// each of 128 rows.
    #[doc(alias = "SfAtom")]
    pub const fn chunk(self) -> Layout {
        unwrap!(chunk(self.span()))
    }

    /// From `(row, k, batch)` to the byte of its scale in global memory, for an A or a B of this
    /// `shape`. Chunks follow each other along K. The layout is padded to whole chunks, and so its
    /// cosize is the number of bytes.
    ///
    /// # Errors
    /// If an extent is 0, or the size does not fit `isize`.
    #[doc(alias = "tile_atom_to_shape_SFA", alias = "tile_atom_to_shape_SFB")]
    pub const fn global_layout(self, shape: [usize; 3]) -> Result<Layout, HardwareError> {
        let down = tri!(repeats("M or N", shape[0].div_ceil(CHUNK_ROWS), 1));
        let along = tri!(repeats("K", shape[1].div_ceil(CHUNK_SCALES * self.span()), 1));
        let batches = tri!(repeats("number of batches", shape[2], 1));
        // Where these saturate, the layout's size is refused.
        let row = CHUNK_BYTES.saturating_mul(along);
        let matrix = tri!(chunks(self.span(), [down, along], [row, CHUNK_BYTES]));
        let batches = step!(Layout::flat(&[1, batches], &[0, row.saturating_mul(down)]));
        Ok(step!(matrix.append(&batches)))
    }
}

const fn chunk(span: usize) -> Result<Layout, crate::Error> {
    let rows = tri!(Layout::flat(&[32, 4], &[16, 4]));
    Layout::from_modes(&[rows, tri!(Layout::flat(&[span as i64, CHUNK_SCALES as i64], &[0, 1]))])
}

/// So many chunks along the rows and along K, which are `strides` bytes apart.
const fn chunks(span: usize, counts: [i64; 2], strides: [i64; 2]) -> Result<Layout, HardwareError> {
    let both = [step!(chunk(span)), step!(Layout::flat(&counts, &strides))];
    Ok(step!(step!(Layout::from_modes(&both)).zip()))
}

/// The scales of A or B for one stage of a pipeline, in shared memory and in tensor memory.
///
/// Each CTA of a pair has the scales of its own rows of A, and of all of B. Rows are padded to a
/// multiple of 128.
///
/// ```
/// use layout_dsl::atoms::{Operand, SM100_128x128x64_F32E2M1E2M1_UE8M0_VS32_SS as ATOM};
/// use layout_dsl::hardware::ScaleTile;
///
/// let scales = ScaleTile::new(ATOM.atom(), Operand::A, 256)?;
/// assert_eq!((scales.shared().cosize(), scales.tensor_memory().columns()), (1024, 8));
/// assert_eq!(scales.fill(0)?.addresses().to_string(), "2:4");
/// // The last of the four instructions finds its two scales in the upper half of column 4.
/// let (address, id) = scales.at(3)?;
/// assert_eq!((address, id), (4, 2));
/// # Ok::<(), layout_dsl::hardware::HardwareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "deduce_smem_layoutSFA", alias = "deduce_smem_layoutSFB", alias = "tmem_sf_frg")]
pub struct ScaleTile {
    shared: Layout,
    tensor_memory: TmemLayout,
    /// The K of one instruction, and the number of instructions.
    steps: [usize; 2],
}

impl ScaleTile {
    /// For the rows of one instruction of `atom`, and `depth` elements along K.
    ///
    /// # Errors
    /// If the atom is no block-scaled `tcgen05.mma`, `depth` is not whole chunks, or the scales do not
    /// fit. Also for K = 96, and for a pair of CTAs with M = 128.
    pub const fn new(
        atom: &MmaAtom,
        operand: Operand,
        depth: usize,
    ) -> Result<Self, HardwareError> {
        let Some(scale @ BlockScale { a: None, .. }) = atom.block_scale() else {
            refuse!(WrongAtom { expected: "tcgen05.mma with block scales" });
        };
        let down = match operand {
            Operand::C => refuse!(UnknownScales { what: "C, which has none" }),
            _ if atom.k() == 96 => refuse!(UnknownScales { what: "K = 96" }),
            _ if atom.m() / atom.threads() != CHUNK_ROWS => {
                refuse!(UnknownScales { what: "a pair of CTAs with M = 128" })
            }
            Operand::A => 1,
            Operand::B => atom.n().div_ceil(CHUNK_ROWS) as i64,
        };
        let along = tri!(repeats("K", depth, CHUNK_SCALES * scale.span));
        // A column has a row's four scales, and a chunk has four columns.
        let (lane, width) = (LANE_BITS / 8, 4 * down);
        if width * along > COLUMNS as i64 {
            refuse!(Full { columns: (width * along) as u64 });
        }
        let shared = tri!(chunks(scale.span, [down, along], [CHUNK_BYTES, CHUNK_BYTES * down]));
        let tensor_memory = step!(Layout::from_modes(&[
            step!(Layout::flat(&[WARP_LANES, width], &[lane, 4])),
            step!(Layout::flat(
                &[scale.span as i64, CHUNK_SCALES as i64, along],
                &[0, 1, 4 * width]
            )),
            step!(Layout::strided(4, WARP_LANES * lane)),
        ]));
        let tensor_memory = tri!(TmemLayout::new(&tensor_memory, 8));
        Ok(Self { shared, tensor_memory, steps: [atom.k(), depth / atom.k()] })
    }

    /// From `(row, k)` to the byte of its scale in shared memory. It is made of the same
    /// [chunks](ScaledFormat::chunk) as in global memory, which here follow each other along the rows.
    pub const fn shared(&self) -> &Layout {
        &self.shared
    }

    /// From `(row, k, copy)` to the byte of its scale in tensor memory. Each warp's 32 lanes hold one
    /// of the four copies.
    pub const fn tensor_memory(&self) -> &TmemLayout {
        &self.tensor_memory
    }

    /// The instructions `tcgen05.cp.32x128b.warpx4` that copy from the one, at byte `address`, to the
    /// other.
    ///
    /// # Errors
    /// If `address` is no multiple of 16, or the scales then pass the end of shared memory.
    pub const fn fill(&self, address: u32) -> Result<TmemFill, HardwareError> {
        let copies = step!(self.shared.append(&step!(Layout::strided(4, 0))));
        TmemFill::new(SM100_UTCCP_4x32dp128bit_1cta.atom(), &copies, &self.tensor_memory, address)
    }

    /// For the `index`th MMA along K, what to add to the scales' address in tensor memory, and the
    /// [scale id](super::InstructionDescriptor::with_scale_ids).
    ///
    /// # Errors
    /// If the tile has no such instruction.
    pub const fn at(&self, index: usize) -> Result<(u32, u32), HardwareError> {
        let [depth, count] = self.steps;
        tri!(require_index("instruction", index, count));
        let place = tri!(self.tensor_memory.at([0, index * depth, 0]));
        Ok((place.bits(), place.bit / 8))
    }
}
