//! `tcgen05.cp`, repeated over a tensor.

use layout_core::{each, tri};

use super::error::step;
use super::operand::SharedOperand;
use super::tcgen05_error::refuse;
use super::tensor_memory::LANES;
use super::{
    Architecture, CHUNK_BYTES, HardwareError, Major, MatrixDescriptor, OperandFormat, TmemLayout,
};
use crate::atoms::{CopyAtom, Storage};
use crate::{IntTuple, Layout};

/// The `tcgen05.cp` instructions that copy a tensor from shared memory to tensor memory.
///
/// # Laws
/// Instruction `i` has the descriptor [`first`](Self::first) plus [`steps`](Self::steps)`(i)`, and the
/// address [`addresses`](Self::addresses)`(i)`. Together they move each element to its own coordinate.
///
/// ```
/// use layout_dsl::atoms::{SM100_128x128x16_F32F16F16_TS as MMA, SM100_UTCCP_128dp256bit_1cta};
/// use layout_dsl::hardware::{TmemFill, TmemLayout};
///
/// let a = TmemLayout::operand_a(MMA.atom(), [128, 64])?.matrix()?;
/// let shared = "Sw<3,4,3> o smem_ptr[16b] o (128,64):(64,1)".parse()?;
/// let fill = TmemFill::new(SM100_UTCCP_128dp256bit_1cta.atom(), &shared, &a, 0)?;
/// assert_eq!((fill.steps().to_string(), fill.addresses().to_string()), ("4:2".into(), "4:8".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "make_utccp_copy", alias = "make_s2t_copy")]
pub struct TmemFill {
    first: MatrixDescriptor,
    steps: Layout,
    addresses: Layout,
}

impl TmemFill {
    /// Copies each 1-D coordinate of `shared`, whose offset 0 is at byte `address`, to that of
    /// `target`. An atom that writes a row to several lanes needs a mode for those copies in both,
    /// with a stride of 0 in `shared`. For an address that only the kernel knows, see
    /// [`Descriptors::new`](super::Descriptors::new).
    ///
    /// # Errors
    /// If `target` is not made of the atom's blocks, or no K-major descriptor finds their rows in
    /// `shared`. Also for the shape `4x256b`.
    pub const fn new(
        atom: &CopyAtom,
        shared: &Layout,
        target: &TmemLayout,
        address: u32,
    ) -> Result<Self, HardwareError> {
        let (Some([Storage::SharedMemory, _]), Some(block)) =
            (atom.storage(), atom.tensor_memory())
        else {
            refuse!(WrongAtom { expected: "tcgen05.cp" });
        };
        if atom.bits() < block.size() {
            refuse!(WrongAtom {
                expected: "tcgen05.cp other than 4x256b, whose rows no descriptor spans"
            });
        }
        let (size, bits, plain) = (shared.size(), target.element_bits(), shared.unswizzled());
        if size != target.layout().size() {
            refuse!(Shapes { shared: size, tensor_memory: target.layout().size() });
        }
        // The second leaf runs along a lane, and the last one counts the copies, if there are any.
        let (leaves, mut parts) = (block.rank(), [step!(Layout::strided(1, 0)); 3]);
        each!(i in 0, leaves => {
            let part = if i > 1 && i + 1 == leaves { 2 } else { (i == 1) as usize };
            parts[part] = step!(parts[part].append(&step!(block.mode(i))));
        });
        each!(part in 0, 3 => { parts[part] = tri!(target.locate(&parts[part])) });
        let one = step!(Layout::from_modes(&parts));
        let rest = step!(one.complement_to(&IntTuple::int(size as i64)));
        // The parts are composed one by one below, which is right only if they add up without a carry.
        step!(plain.composition(&step!(one.append(&rest))));
        if step!(plain.composition(&parts[2])).filter().size() > 1 {
            refuse!(Repeats);
        }

        // Leave out the repeats that would write the same cells again.
        let written = step!(target.layout().composition(&rest)).flatten();
        let numbers = step!(Layout::column_major(&written.shape()));
        let mut kept = step!(Layout::strided(1, 0));
        each!(i in 0, written.rank() => {
            let indices = step!(rest.composition(&step!(numbers.mode(i))));
            if step!(written.mode(i)).cosize() > 1 {
                kept = step!(kept.append(&indices));
            } else if step!(plain.composition(&indices)).filter().size() > 1 {
                refuse!(Repeats);
            }
        });
        let starts = step!(plain.composition(&kept)).coalesce();
        let addresses = step!(target.layout().composition(&kept)).coalesce();

        let rows = step!(plain.composition(&step!(one.take(0, 2))));
        let format = OperandFormat::new(Architecture::Sm100, Major::K, bits);
        let mut operand = SharedOperand::dense(format, parts[0].size());
        operand.shape[1] = parts[1].size();
        let first = match operand.describe(&step!(shared.restrided(&rows)), &starts, address) {
            Ok(first) => first,
            Err(flaw) => return Err(flaw.alone()),
        };
        // The descriptor's checks have shown that these are whole chunks apart.
        let steps = step!(starts.upcast(8 * CHUNK_BYTES / bits as i64));
        let addresses = tri!(target.as_addresses(&addresses, LANES));
        Ok(Self { first, steps: steps.coalesce(), addresses })
    }

    /// The descriptor of the first instruction.
    pub const fn first(&self) -> MatrixDescriptor {
        self.first
    }

    /// From an instruction's number to what is added to the first descriptor.
    pub const fn steps(&self) -> &Layout {
        &self.steps
    }

    /// From an instruction's number to what is added to the tensor's address in tensor memory.
    pub const fn addresses(&self) -> &Layout {
        &self.addresses
    }
}
