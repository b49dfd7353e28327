//! `tcgen05.ld` and `tcgen05.st`, repeated over a tensor.

use layout_core::{each, tri};

use super::steps::step;
use super::{Partition, TiledCopy, TiledError};
use crate::Layout;
use crate::atoms::{CopyAtom, Storage, ownership::mode_size};
use crate::hardware::tensor_memory::{LANE_BITS, WARP_LANES};
use crate::hardware::{HardwareError, Tcgen05Error, TmemLayout};
use crate::limits::MAX_LEAVES;

const WARPS: i64 = 4;

/// Four warps that move a tensor between tensor memory and their registers: CuTe's `make_tmem_copy`.
///
/// Warp `w` of a warpgroup can reach only the lanes from `32 w` to `32 w + 31`, so the threads that
/// are counted here must start at a multiple of 128 in their block.
///
/// # Laws
/// Register `v` of thread `t`, in the instruction at [`addresses`](Self::addresses)`(t / 32, i..)`, is
/// element `(v, i..)` of that thread's [`partition`](Self::partition).
///
/// ```
/// use layout_dsl::atoms::{SM100_128x256x16_F32F16F16_SS as MMA, SM100_TMEM_LOAD_32dp32b32x};
/// use layout_dsl::hardware::TmemLayout;
/// use layout_dsl::tiled::TmemCopy;
///
/// let accumulator = TmemLayout::accumulator(MMA.atom(), [128, 256])?.matrix()?;
/// let load = TmemCopy::new(SM100_TMEM_LOAD_32dp32b32x.atom(), &accumulator)?;
/// assert_eq!(load.addresses().to_string(), "(4,1,8):(2097152,0,32)");
/// // Each thread gets one row of the output, 32 columns at a time.
/// let output = load.partition(&"(128,256):(4096,1)".parse()?)?;
/// assert_eq!(output.slice(5)?.to_string(), "((32,1),1,8):((1,0),0,32)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "make_tmem_copy")]
pub struct TmemCopy {
    copy: TiledCopy,
    is_load: bool,
    addresses: Layout,
}

/// `?` on a rule of tensor memory.
macro_rules! allowed {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(HardwareError::Tcgen05(error)) => return Err(TiledError::TensorMemory(error)),
            Err(HardwareError::Layout(error)) => return Err(TiledError::Layout(error)),
            Err(_) => unreachable!(),
        }
    };
}

impl TmemCopy {
    /// `atom` repeated over all of `tensor`.
    ///
    /// # Errors
    /// If the atom is no `tcgen05.ld` or `tcgen05.st`, or the tensor is not made of whole blocks of
    /// it, one in each warp's lanes.
    pub const fn new(atom: &CopyAtom, tensor: &TmemLayout) -> Result<Self, TiledError> {
        let (is_load, block) = match (atom.storage(), atom.tensor_memory()) {
            (Some([_, Storage::Registers]), Some(block)) => (true, block),
            (Some([Storage::Registers, _]), Some(block)) => (false, block),
            _ => {
                let expected = "tcgen05.ld or tcgen05.st";
                return Err(TiledError::TensorMemory(Tcgen05Error::WrongAtom { expected }));
            }
        };
        let (element_bits, layout) = (tensor.element_bits(), tensor.layout());
        if let Some(run) = block.leaf(0)
            && run.extent < element_bits as i64
        {
            return Err(TiledError::SplitElement { element_bits, run_bits: run.extent as usize });
        }
        let values = allowed!(tensor.locate(&block));
        let warps = allowed!(tensor.locate(&step!(Layout::strided(WARPS, WARP_LANES * LANE_BITS))));
        let threads = step!(Layout::from_modes(&[step!(Layout::strided(32, 0)), warps]));
        let (tv, mut shape) = (step!(Layout::from_modes(&[threads, values])), [1; MAX_LEAVES]);
        each!(mode in 0, layout.rank() => { shape[mode] = mode_size(layout, mode) });
        let copy =
            tri!(TiledCopy::around(atom, element_bits, shape.split_at(layout.rank()).0, &tv));

        let all = tri!(copy.partition_source(layout));
        let warps = step!(layout.composition(&warps));
        let starts = step!(all.value_layout().replace(&warps, 0));
        let addresses = allowed!(tensor.as_addresses(&starts, mode_size(&block, 1) as u32));
        Ok(Self { copy, is_load, addresses })
    }

    /// From `(warp, instruction along mode 0, along mode 1, ..)` to what the instruction adds to the
    /// tensor's address.
    pub const fn addresses(&self) -> &Layout {
        &self.addresses
    }

    /// The elements of `tensor` that each thread has in its registers, as `(one instruction, repeats
    /// in mode 0, in mode 1, ..)`. `tensor` has the shape of that in tensor memory, or of a piece of it.
    ///
    /// # Errors
    /// As for [`TiledCopy::partition_source`].
    pub const fn partition(&self, tensor: &Layout) -> Result<Partition, TiledError> {
        if self.is_load {
            self.copy.partition_destination(tensor)
        } else {
            self.copy.partition_source(tensor)
        }
    }

    /// The same as a tiled copy, whose side in tensor memory gives each thread its warp's whole block.
    pub const fn tiled_copy(&self) -> &TiledCopy {
        &self.copy
    }
}
