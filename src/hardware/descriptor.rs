//! The 64 bits that tell `wgmma` and `tcgen05.mma` where an operand is.

use core::fmt;

use layout_core::each;

use super::error::step;
use super::operand::SharedOperand;
use super::swizzle_mode::grouped;
use super::{CHUNK_BYTES, HardwareError, Major, OperandFormat, SwizzleMode, TileFlaw};
use crate::Layout;
use crate::atoms::ownership::mode_size;

/// A generation of tensor cores. Each lays a descriptor's bits out in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Architecture {
    /// Hopper, with `wgmma`.
    Sm90,
    /// Blackwell, with `tcgen05.mma`.
    Sm100,
}

impl Architecture {
    /// `"sm90"` or `"sm100"`.
    pub const fn name(self) -> &'static str {
        ["sm90", "sm100"][self as usize]
    }

    /// The bits that every descriptor has set.
    const fn fixed_bits(self) -> u64 {
        [0, 1 << 46][self as usize]
    }
}

const FIELD: u64 = (1 << 14) - 1;
const LEADING: u32 = 16;
const STRIDE: u32 = 32;
const BASE: u32 = 49;
const ABSOLUTE: u32 = 52;
const SWIZZLE: u32 = 61;

/// Bits 61 to 63 for each [`SwizzleMode`]. sm90 lacks bit 61, and so the last mode.
const SWIZZLE_CODES: [u64; 5] = [0, 6, 4, 2, 1];

/// Where one instruction finds an operand in shared memory. It prints as 16 hexadecimal digits.
///
/// # Laws
/// The instruction fetches element `(r, k)` from where the layout puts it. [`layout`](Self::layout)
/// gives that function back.
///
/// ```
/// use layout_dsl::hardware::{Architecture, Major, MatrixDescriptor, OperandFormat};
///
/// let operand = "Sw<3,4,3> o smem_ptr[16b] o (64,16):(64,1)".parse()?;
/// let format = OperandFormat::new(Architecture::Sm90, Major::K, 16);
/// let descriptor = MatrixDescriptor::new(&operand, format, 1024)?;
/// assert_eq!(descriptor.bits(), 0x4000_0040_0001_0040);
///
/// let logged = MatrixDescriptor::from_bits(Architecture::Sm90, 0x4000_0040_0001_0040)?;
/// assert_eq!(logged.layout(Major::K, 16, 64)?, (operand, 1024));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "make_gmma_desc", alias = "make_umma_desc", alias = "GmmaDescriptor")]
pub struct MatrixDescriptor {
    architecture: Architecture,
    mode: SwizzleMode,
    bits: u64,
}

impl MatrixDescriptor {
    /// The descriptor of one instruction's `operand`, (M or N, K), whose offset 0 is at byte
    /// `address` before the swizzle. For a whole tile, see [`Descriptors`](super::Descriptors).
    ///
    /// # Errors
    /// If no instruction can read it. The error offers the nearest layout that one can.
    pub const fn new(
        operand: &Layout,
        format: OperandFormat,
        address: u32,
    ) -> Result<Self, HardwareError> {
        if operand.rank() != 2 {
            return Err(TileFlaw::Rank { found: operand.rank() }.alone());
        }
        let shared = SharedOperand::dense(format, mode_size(operand, 0));
        match shared.describe(operand, &Layout::EMPTY, address) {
            Ok(descriptor) => Ok(descriptor),
            Err(flaw) => {
                Err(HardwareError::Tile(flaw.offering(shared.nearest(operand, shared.shape))))
            }
        }
    }

    /// From the bytes between groups along each mode, which are 0 where there is one group.
    pub(super) const fn pack(
        format: OperandFormat,
        mode: SwizzleMode,
        start: i64,
        steps: [i64; 2],
    ) -> Self {
        let (architecture, leads) = (format.architecture, leading_mode(format.major, mode));
        // Swizzled rows hold all of K, and the ISA has the unused field at 1.
        let is_unused = matches!(format.major, Major::K) && !matches!(mode, SwizzleMode::None);
        let leading = if is_unused { CHUNK_BYTES } else { steps[leads] };
        let fields = start | leading << LEADING | steps[1 - leads] << STRIDE;
        let bits = (fields / CHUNK_BYTES) as u64 | SWIZZLE_CODES[mode as usize] << SWIZZLE;
        Self { architecture, mode, bits: bits | architecture.fixed_bits() }
    }

    /// The descriptor that starts so many `chunks` later.
    pub(super) const fn advanced(self, chunks: usize) -> Self {
        Self { bits: self.bits + chunks as u64, ..self }
    }

    /// Reads a descriptor, as a kernel's log shows it.
    ///
    /// # Errors
    /// If a reserved bit or the swizzle is not as `architecture` has it.
    pub const fn from_bits(architecture: Architecture, bits: u64) -> Result<Self, HardwareError> {
        let swizzles = match architecture {
            Architecture::Sm90 => 6,
            Architecture::Sm100 if bits >> ABSOLUTE & 1 == 1 => {
                return Err(HardwareError::AbsoluteOffset);
            }
            Architecture::Sm100 => 7,
        };
        let fields = FIELD | FIELD << LEADING | FIELD << STRIDE | 7 << BASE | swizzles << SWIZZLE;
        let wrong = bits & !fields ^ architecture.fixed_bits();
        if wrong != 0 {
            let bit = wrong.trailing_zeros();
            return Err(HardwareError::DescriptorBit {
                architecture,
                bit,
                is_set: bits >> bit & 1 == 1,
            });
        }
        each!(i in 0, SWIZZLE_CODES.len() => {
            if SWIZZLE_CODES[i] == bits >> SWIZZLE {
                return Ok(Self { architecture, mode: SwizzleMode::ALL[i], bits });
            }
        });
        Err(HardwareError::DescriptorSwizzle { code: bits >> SWIZZLE })
    }

    /// The instruction's operand.
    pub const fn bits(self) -> u64 {
        self.bits
    }

    /// The byte address of the first element, before the swizzle.
    pub const fn start(self) -> u32 {
        self.bytes_at(0)
    }

    /// The ISA's *leading dimension byte offset*.
    #[doc(alias = "LBO")]
    pub const fn leading_offset(self) -> u32 {
        self.bytes_at(LEADING)
    }

    /// The ISA's *stride dimension byte offset*.
    #[doc(alias = "SBO")]
    pub const fn stride_offset(self) -> u32 {
        self.bytes_at(STRIDE)
    }

    /// The swizzle.
    pub const fn swizzle_mode(self) -> SwizzleMode {
        self.mode
    }

    const fn bytes_at(self, bit: u32) -> u32 {
        (self.bits >> bit & FIELD) as u32 * CHUNK_BYTES as u32
    }

    /// The layout that a dense instruction reads, and the byte address of its offset 0. The major,
    /// the elements' width and the M or N (`rows`) are the instruction's, and not in a descriptor.
    ///
    /// A start inside the swizzle's pattern becomes the layout's own offset, so that the address is
    /// where a pattern starts.
    ///
    /// # Errors
    /// If no instruction has that major, width and number of rows with this swizzle.
    pub const fn layout(
        self,
        major: Major,
        element_bits: u32,
        rows: usize,
    ) -> Result<(Layout, i64), HardwareError> {
        let shared =
            SharedOperand::dense(OperandFormat::new(self.architecture, major, element_bits), rows);
        if let Err(flaw) = shared.require_instruction(self.mode) {
            return Err(flaw.alone());
        }
        let (bits, leads) = (element_bits as i64, leading_mode(major, self.mode));
        let mut modes = [Layout::EMPTY; 2];
        each!(axis in 0, 2 => {
            let (extent, (group, stride)) = (shared.shape[axis], shared.group(self.mode, axis));
            if extent > group && !extent.is_multiple_of(group) {
                return Err(TileFlaw::Rows { found: extent, multiple: group }.alone());
            }
            let bytes = if axis == leads { self.leading_offset() } else { self.stride_offset() };
            modes[axis] = step!(grouped(extent as i64, group as i64, stride, bytes as i64 * 8 / bits));
        });
        // The base offset says on which multiple of 128 bytes the pattern starts.
        let (start, phase) = (self.start() as i64, (self.bits >> BASE & 7) as i64 * 128);
        let inside = (start - phase).rem_euclid(self.mode.alignment() as i64);
        let plain = step!(Layout::from_modes(&modes));
        let layout =
            step!(plain.byte_swizzled(self.mode.swizzle(), element_bits, inside * 8 / bits));
        Ok((layout, start - inside))
    }
}

/// The mode whose groups are the leading offset apart. Those of the other are the stride offset apart.
const fn leading_mode(major: Major, mode: SwizzleMode) -> usize {
    if let SwizzleMode::None = mode { 1 } else { major.mode() }
}

impl fmt::Display for MatrixDescriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.bits)
    }
}
