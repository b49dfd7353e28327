//! A descriptor for each instruction that reads a tile.

use layout_core::{each, tri};

use super::error::{require_index, step};
use super::swizzle_mode::AXES;
use super::{
    CHUNK_BYTES, HardwareError, MatrixDescriptor, OperandFormat, SharedOperand, SwizzleMode,
    TileFlaw,
};
use crate::atoms::ownership::mode_size;
use crate::atoms::{MmaAtom, Operand};
use crate::limits::MAX_LEAVES;
use crate::{IntTuple, Layout, Tiler};

/// The descriptors of all the instructions that read a tile, in all its stages.
///
/// # Laws
/// Instruction `(m, k, stage..)` reads the rows from `m` times its M or N and the columns from `k`
/// times its K. Its descriptor's bits are those of [`first`](Self::first) plus
/// [`steps`](Self::steps) at that coordinate, and no sum carries out of the start field.
///
/// ```
/// use layout_dsl::atoms::{Operand, SM90_64x128x16_F32F16F16_SS as ATOM};
/// use layout_dsl::hardware::Descriptors;
///
/// let three_stages = "Sw<3,4,3> o smem_ptr[16b] o (128,64,3):(64,1,8192)".parse()?;
/// let a = Descriptors::for_atom(ATOM.atom(), Operand::A, &three_stages, 0)?;
/// assert_eq!(a.first().to_string(), "4000004000010000");
/// assert_eq!(a.steps().to_string(), "(2,4,3):(512,2,1024)");
/// assert_eq!(a.at([1, 3, 2])?.start(), 8192 + 96 + 32768);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "DescriptorIterator")]
pub struct Descriptors {
    first: MatrixDescriptor,
    steps: Layout,
    format: OperandFormat,
}

impl Descriptors {
    /// For dense instructions whose M or N is `rows`. `tile` is (M or N, K, stages..), and its
    /// offset 0 is at byte `address`.
    ///
    /// Where only the kernel knows the address, give 0, and let it add the address over 16 to each
    /// descriptor. That address must have the [alignment](SwizzleMode::alignment) of the swizzle.
    ///
    /// # Errors
    /// If one of the instructions cannot read its part. The error offers the nearest legal tile.
    pub const fn new(
        tile: &Layout,
        format: OperandFormat,
        rows: usize,
        address: u32,
    ) -> Result<Self, HardwareError> {
        SharedOperand::dense(format, rows).descriptors(tile, address)
    }

    /// [`new`](Self::new) with the format and the shape of an atom's `operand`, and the
    /// [major](super::Major::of) of `tile`. The tile is one CTA's, and holds no zeros of a sparse A.
    ///
    /// # Errors
    /// Also if the atom does not read that operand through a descriptor.
    pub const fn for_atom(
        atom: &MmaAtom,
        operand: Operand,
        tile: &Layout,
        address: u32,
    ) -> Result<Self, HardwareError> {
        match SharedOperand::of(atom, operand) {
            Some(shared) => shared.majored_like(tile).descriptors(tile, address),
            None => Err(HardwareError::NoDescriptor { operand }),
        }
    }

    /// The descriptor of the first instruction.
    pub const fn first(&self) -> MatrixDescriptor {
        self.first
    }

    /// From (instruction along M or N, along K, stage..) to what is added to the first descriptor.
    pub const fn steps(&self) -> &Layout {
        &self.steps
    }

    /// What the instruction must say of the operand, such as its major.
    pub const fn format(&self) -> OperandFormat {
        self.format
    }

    /// The descriptor at a coordinate of [`steps`](Self::steps).
    ///
    /// # Errors
    /// If the coordinate has another rank, or lies outside.
    pub const fn at<const RANK: usize>(
        &self,
        coordinate: [usize; RANK],
    ) -> Result<MatrixDescriptor, HardwareError> {
        let chunks = step!(self.steps.try_at(coordinate));
        each!(mode in 0, RANK => {
            let what = if mode < 2 { "instruction" } else { "stage" };
            tri!(require_index(what, coordinate[mode], mode_size(&self.steps, mode)));
        });
        Ok(self.first.advanced(chunks))
    }
}

impl SharedOperand {
    const fn descriptors(self, tile: &Layout, address: u32) -> Result<Descriptors, HardwareError> {
        if tile.rank() < 2 {
            return Err(TileFlaw::Rank { found: tile.rank() }.alone());
        }
        match self.split(tile, address) {
            Ok(descriptors) => Ok(descriptors),
            Err(flaw) => Err(HardwareError::Tile(self.refusal(flaw, tile))),
        }
    }

    pub(super) const fn split(self, tile: &Layout, address: u32) -> Result<Descriptors, TileFlaw> {
        tri!(self.format.require_type());
        tri!(self.require_instruction(tri!(SwizzleMode::find(tile, self.format.element_bits))));
        let mut divided = *tile;
        each!(axis in 0, 2 => {
            let (extent, unit) = (mode_size(tile, axis), self.shape[axis]);
            divided = match divide_mode(&divided, axis, unit) {
                Ok(divided) if extent.is_multiple_of(unit) => divided,
                _ => return Err(TileFlaw::Uneven { axis: AXES[axis], extent, unit }),
            };
        });
        let (operand, starts) = crate::unwrap!(unzip(&divided));
        let first = tri!(self.describe(&operand, &starts, address));
        let (mut strides, count) = ([0; MAX_LEAVES], starts.leaf_count());
        each!(i in 0, count => {
            if let Some(leaf) = starts.leaf(i) && leaf.extent > 1 {
                strides[i] = (self.in_bits(leaf.stride) / 8) as i64 / CHUNK_BYTES;
            }
        });
        // These have the leaves of `starts`, and reach no further.
        let shape = starts.shape();
        let strides = crate::unwrap!(IntTuple::flat(strides.split_at(count).0)?.unflatten(&shape));
        let steps = crate::unwrap!(Layout::new(&shape, &strides));
        Ok(Descriptors { first, steps, format: self.format })
    }
}

/// `layout` with one mode as (`unit` neighbours, the repeats of those).
const fn divide_mode(layout: &Layout, mode: usize, unit: usize) -> Result<Layout, crate::Error> {
    let mut tilers = [Tiler::KEEP; 2];
    tilers[mode] = tri!(Tiler::shape(&IntTuple::int(unit as i64)));
    layout.logical_divide_by(&tri!(Tiler::by_mode(&tilers)))
}

/// From `((rows, m), (depth, k), stages..)` to `(rows, depth)` under the swizzle, and `(m, k, stages..)`.
const fn unzip(divided: &Layout) -> Result<(Layout, Layout), crate::Error> {
    let (plain, mut starts, mut operand) =
        (divided.unswizzled(), divided.unswizzled(), [Layout::EMPTY; 2]);
    each!(axis in 0, 2 => {
        operand[axis] = tri!(plain.get(&[axis, 0]));
        starts = tri!(starts.replace(&tri!(plain.get(&[axis, 1])).coalesce(), axis));
    });
    Ok((tri!(divided.restrided(&tri!(Layout::from_modes(&operand)))), starts))
}
