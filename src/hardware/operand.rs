//! The layouts that a descriptor can express.

use layout_core::tri;

use super::swizzle_mode::AXES;
use super::{
    Architecture, CHUNK_BYTES, Major, MatrixDescriptor, SHARED_BYTES, SwizzleMode, TileError,
    TileFlaw, clamped,
};
use crate::Layout;
use crate::atoms::ownership::mode_size;
use crate::atoms::{MmaAtom, Opcode, Operand, Storage};

/// The bits along K of a dense instruction.
const DEPTH_BITS: usize = 256;

pub(super) const MAX_ROWS: usize = 256;

/// What an instruction knows of an operand without its descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OperandFormat {
    /// Whose instruction it is.
    pub architecture: Architecture,
    /// `Mn` is what `wgmma` calls transposed.
    pub major: Major,
    /// The room of an element in shared memory. `kind::f8f6f4` gives every type 8 bits.
    pub element_bits: u32,
}

impl OperandFormat {
    /// The format of these fields.
    pub const fn new(architecture: Architecture, major: Major, element_bits: u32) -> Self {
        Self { architecture, major, element_bits }
    }

    pub(super) const fn require_type(self) -> Result<(), TileFlaw> {
        use Architecture::{Sm90, Sm100};
        let (architecture, bits) = (self.architecture, self.element_bits);
        match (architecture, self.major, bits) {
            (_, _, 16) | (Sm100, _, 8 | 32) => Ok(()),
            (Sm90, Major::K, 1 | 8 | 32) | (Sm100, Major::K, 4) => Ok(()),
            (Sm90, _, 1 | 8 | 32) | (Sm100, _, 4) => {
                Err(TileFlaw::Transposed { architecture, bits })
            }
            (Sm90, ..) => Err(TileFlaw::ElementWidth { bits, allowed: "1, 8, 16 or 32 for wgmma" }),
            (Sm100, ..) => {
                Err(TileFlaw::ElementWidth { bits, allowed: "4, 8, 16 or 32 for tcgen05.mma" })
            }
        }
    }
}

/// What one instruction of one CTA reads through a descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SharedOperand {
    pub(super) format: OperandFormat,
    /// M or N, and K.
    pub(super) shape: [usize; 2],
}

impl SharedOperand {
    pub(super) const fn dense(format: OperandFormat, rows: usize) -> Self {
        let depth =
            if format.element_bits == 0 { 0 } else { DEPTH_BITS / format.element_bits as usize };
        Self { format, shape: [rows, depth] }
    }

    /// As K-major, if the atom reads the operand through a descriptor.
    pub(crate) const fn of(atom: &MmaAtom, operand: Operand) -> Option<Self> {
        let (architecture, ctas) = match (atom.storage(operand), atom.storage(Operand::C)) {
            (Storage::SharedMemory, Storage::TensorMemory) => (Architecture::Sm100, atom.threads()),
            (Storage::SharedMemory, _) if matches!(atom.opcode(), Opcode::Wgmma) => {
                (Architecture::Sm90, 1)
            }
            _ => return None,
        };
        let ([rows, depth], dense) = (atom.operand_shape(operand), atom.stored_k());
        // Narrow types are padded to a byte, unless K is so long that they must be packed.
        let width = atom.element(operand).width();
        let bits = if width < 8 && dense * 8 == DEPTH_BITS { 8 } else { width };
        let depth = if let Operand::A = operand { dense } else { depth };
        Some(Self {
            format: OperandFormat::new(architecture, Major::K, bits),
            shape: [rows / ctas, depth],
        })
    }

    pub(super) const fn majored_like(mut self, tile: &Layout) -> Self {
        self.format.major = Major::of(tile);
        self
    }

    /// Checks a partition of `tensor`, given as one instruction's (M or N, K) and the starts of all.
    /// A tensor that need not be in shared memory passes: the CTAs of `tcgen05.mma` share out a
    /// global tile by the same call.
    pub(crate) const fn check_partition(
        self,
        tensor: &Layout,
        operand: &Layout,
        starts: &Layout,
    ) -> Result<(), TileError> {
        if tensor.has_coordinate_strides() {
            return Ok(());
        }
        let is_huge = !matches!(tensor.unswizzled().try_cosize(), Ok(size) if self.in_bits(size as i64) <= 8 * SHARED_BYTES as i128);
        let is_global = is_huge
            || matches!(self.format.architecture, Architecture::Sm100)
                && self.has_aligned_rows(tensor);
        let holds_zeros = mode_size(operand, 1) != self.shape[1];
        let is_elsewhere = tensor.swizzle().is_none()
            && (is_global || matches!(layout_core::analysis::is_bijective(tensor), Ok(true)));
        if holds_zeros || is_elsewhere {
            return Ok(());
        }
        let shared = self.majored_like(tensor);
        match shared.describe(operand, starts, 0) {
            Ok(_) => Ok(()),
            Err(flaw) => Err(shared.refusal(flaw, tensor)),
        }
    }

    const fn has_aligned_rows(self, tensor: &Layout) -> bool {
        let (moving, mut i) = (tensor.filter(), 0);
        while let Some(leaf) = moving.leaf(i) {
            if leaf.stride != 1 && self.in_bits(leaf.stride) % (8 * CHUNK_BYTES as i128) != 0 {
                return false;
            }
            i += 1;
        }
        true
    }

    /// Refuses what no instruction has, whatever the strides.
    pub(super) const fn require_instruction(self, mode: SwizzleMode) -> Result<(), TileFlaw> {
        tri!(self.format.require_type());
        let needs_wide = matches!((self.format.major, self.format.element_bits), (Major::Mn, 32));
        let (found, multiple) = (self.shape[0], self.row_multiple());
        match (needs_wide, matches!(mode, SwizzleMode::Bytes128Atom32)) {
            (true, false) => Err(TileFlaw::NeedsWideChunks),
            (false, true) => Err(TileFlaw::WideChunks),
            _ if found == 0 || found > MAX_ROWS || !found.is_multiple_of(multiple) => {
                Err(TileFlaw::Rows { found, multiple })
            }
            _ => Ok(()),
        }
    }

    pub(super) const fn row_multiple(self) -> usize {
        if let (Major::Mn, 8) = (self.format.major, self.format.element_bits) { 16 } else { 8 }
    }

    /// The elements along `axis` whose places the hardware fixes, and their stride. A descriptor
    /// says only how far such groups are apart.
    pub(super) const fn group(self, mode: SwizzleMode, axis: usize) -> (usize, i64) {
        let row = mode.span() * 8 / self.format.element_bits as usize;
        if axis == self.format.major.mode() { (row, 1) } else { (mode.rows(), row as i64) }
    }

    /// The descriptor of `operand`, if it also serves when moved by each offset of `starts`.
    pub(super) const fn describe(
        self,
        operand: &Layout,
        starts: &Layout,
        address: u32,
    ) -> Result<MatrixDescriptor, TileFlaw> {
        tri!(self.format.require_type());
        let mode = tri!(SwizzleMode::find(operand, self.format.element_bits));
        tri!(self.require_instruction(mode));
        if mode_size(operand, 1) != self.shape[1] {
            return Err(TileFlaw::Depth { found: mode_size(operand, 1), expected: self.shape[1] });
        }
        let (plain, period) = (operand.unswizzled(), mode.alignment() as i64);
        let steps =
            [tri!(self.group_step(&plain, mode, 0)), tri!(self.group_step(&plain, mode, 1))];

        // A swizzle on elements counts from the tile's start, and the hardware's from address 0.
        if operand.swizzle_element_bits().is_none() && address as i64 % period != 0 {
            return Err(TileFlaw::Start { bit: address as i64 * 8, multiple_bytes: period });
        }
        let bit = address as i128 * 8 + self.in_bits(operand.swizzle_offset());
        if bit % (8 * CHUNK_BYTES as i128) != 0 {
            return Err(TileFlaw::Start { bit: clamped(bit), multiple_bytes: CHUNK_BYTES });
        }
        let (start, mut last) = (bit / 8, (bit + self.in_bits(plain.cosize() as i64) - 1) / 8);
        let (mut inside, mut i) = (start % period as i128, 0);
        while let Some(leaf) = starts.leaf(i) {
            if leaf.extent > 1 {
                let bytes = tri!(self.step("instructions or stages", leaf.stride, CHUNK_BYTES));
                last += (leaf.extent - 1) as i128 * bytes;
                inside += (leaf.extent - 1) as i128 * (bytes % period as i128);
            }
            i += 1;
        }
        if start < 0 || last >= SHARED_BYTES as i128 {
            return Err(TileFlaw::OutOfReach {
                byte: clamped(if start < 0 { start } else { last }),
            });
        }
        let (span, major) = (mode.span() as i64, self.format.major);
        let mut width = (self.in_bits(self.shape[major.mode()] as i64) / 8) as i64;
        // Only MN-major and unswizzled operands have a field for the step to the next row's worth.
        if width > span && matches!((major, mode), (Major::Mn, _) | (_, SwizzleMode::None)) {
            width = span;
        }
        let (inside, end) = (inside as i64, inside as i64 + width);
        if end > span {
            return Err(TileFlaw::InsidePattern { start: inside, end, span, period });
        }
        Ok(MatrixDescriptor::pack(
            self.format,
            mode,
            start as i64,
            [steps[0] as i64, steps[1] as i64],
        ))
    }

    /// The bytes between the groups along `axis`, if each element is where the hardware looks.
    const fn group_step(
        self,
        plain: &Layout,
        mode: SwizzleMode,
        axis: usize,
    ) -> Result<i128, TileFlaw> {
        let ((group, stride), line) =
            (self.group(mode, axis), crate::unwrap!(plain.mode(axis)).coalesce());
        let between = if self.shape[axis] > group { line.signed_at_index(group) } else { 0 };
        // The two can first differ only where a group or a leaf of the layout starts.
        let (mut index, mut leaves, mut boundary) = (1, 0, 1);
        while index < self.shape[axis] {
            let expected = ((index % group) as i64 * stride)
                .saturating_add(between.saturating_mul((index / group) as i64));
            let found = line.signed_at_index(index);
            if found != expected {
                return Err(TileFlaw::Stride { axis: AXES[axis], index, found, expected });
            }
            while boundary <= index {
                boundary *= line.leaf(leaves).expect("the leaves cover the mode").extent as usize;
                leaves += 1;
            }
            let next_group = (index / group + 1) * group;
            index = if boundary < next_group { boundary } else { next_group };
        }
        self.step(["groups along MN", "groups along K"][axis], between, mode.alignment() as i64)
    }

    /// `elements` in bytes, if a descriptor can step that far.
    const fn step(
        self,
        between: &'static str,
        elements: i64,
        multiple_bytes: i64,
    ) -> Result<i128, TileFlaw> {
        let bits = self.in_bits(elements);
        if bits < 0 || bits % (8 * multiple_bytes as i128) != 0 {
            return Err(TileFlaw::Step { between, elements, multiple_bytes });
        }
        Ok(bits / 8)
    }

    pub(super) const fn in_bits(self, elements: i64) -> i128 {
        elements as i128 * self.format.element_bits as i128
    }
}
