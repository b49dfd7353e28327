//! The description of one copy instruction.

use layout_core::tri;

use super::identity::{Identity, identity_getters};
use super::ownership::{covered, require_cover};
use super::{AtomError, Storage};
use crate::{Layout, unwrap};

/// An instruction that moves a block of bits among threads, as plain data.
///
/// Each layout sends (thread, bit) to a bit of the block. `upcast` by an element's width gives the
/// same in elements.
///
/// ```
/// use layout_dsl::atoms::CopyAtom;
///
/// let atom = CopyAtom::universal(128)?;
/// assert_eq!(atom.source().upcast(16)?.to_string(), "(1,8):(0,1)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CopyAtom {
    pub(super) identity: Identity,
    pub(super) thread_ids: Layout,
    /// Source, destination and reference.
    pub(super) layouts: [Layout; 3],
    pub(super) bits: usize,
    pub(super) storage: Option<[Storage; 2]>,
    /// Where the bits really arrive: the destination, except for `movmatrix`.
    pub(super) delivered: Layout,
    /// The width of the packed elements that it widens to bytes, or 0.
    pub(super) packed: usize,
    /// The text of [`tensor_memory`](Self::tensor_memory), which few callers want, or none.
    pub(super) tensor_memory: &'static str,
    pub(super) half_split: u32,
}

impl CopyAtom {
    /// An atom that the tables lack, from its `[source, destination, reference]` layouts.
    ///
    /// # Errors
    /// Unless each layout has the threads of `thread_ids` and all reach the same bits, from 0 without
    /// a gap. Also if the name passes 64 bytes or the instruction 128.
    pub const fn new(
        name: &str,
        instruction: &str,
        thread_ids: &Layout,
        layouts: [&Layout; 3],
    ) -> Result<Self, AtomError> {
        let ([source, destination, reference], threads) = (layouts, thread_ids.size());
        let bits = tri!(covered("the source", source, threads));
        tri!(require_cover("the destination", destination, threads, bits));
        tri!(require_cover("the reference", reference, threads, bits));
        Ok(Self {
            identity: tri!(Identity::of_user(name, instruction)),
            thread_ids: *thread_ids,
            layouts: [*source, *destination, *reference],
            bits,
            storage: None,
            delivered: *destination,
            packed: 0,
            tensor_memory: "",
            half_split: 0,
        })
    }

    /// One thread's plain load and store of `bits` bits: CuTe's `UniversalCopy`.
    ///
    /// # Errors
    /// If `bits` is 0.
    pub const fn universal(bits: u32) -> Result<Self, AtomError> {
        let Ok(all) = Layout::flat(&[1, bits as i64], &[0, 1]) else {
            return Err(AtomError::Coverage { operand: "the source", found: 0, expected: 1 });
        };
        let mut name = layout_core::text::Text::new();
        layout_core::say!(name, "UniversalCopy_{}b", bits);
        Self::new(name.as_str(), "load and store", &unwrap!(Layout::strided(1, 0)), [&all; 3])
    }

    identity_getters!();

    /// From a logical thread to its lane.
    #[doc(alias = "ThrID", alias = "thr_id")]
    pub const fn thread_ids(&self) -> &Layout {
        &self.thread_ids
    }

    /// The number of logical threads.
    pub const fn threads(&self) -> usize {
        self.thread_ids.size()
    }

    /// The number of bits that all threads move together.
    pub const fn bits(&self) -> usize {
        self.bits
    }

    /// Where the source and the destination live, unless any place will do, as for a plain copy.
    pub const fn storage(&self) -> Option<[Storage; 2]> {
        self.storage
    }

    /// The bits that each thread supplies. A stride of 0 marks threads that supply none.
    pub const fn source(&self) -> &Layout {
        &self.layouts[0]
    }

    /// The bits that each thread receives. A stride of 0 marks threads that receive none.
    pub const fn destination(&self) -> &Layout {
        &self.layouts[1]
    }

    /// The side that a tiled copy's thread-value layout describes: the one in tensor memory, or
    /// else the one in registers.
    pub const fn reference(&self) -> &Layout {
        &self.layouts[2]
    }

    /// From a bit of the block to its distance from the instruction's address, if that is in tensor
    /// memory. A column counts 32 bits, and a lane 2<sup>21</sup>.
    #[doc(alias = "ValID")]
    pub const fn tensor_memory(&self) -> Option<Layout> {
        super::table::optional(self.tensor_memory, 0, 0)
    }

    /// The immediate operand of the shape `16x32bx2`: the column at which threads 16 to 31 start.
    #[doc(alias = "immHalfSplitoff")]
    pub const fn half_split(&self) -> Option<u32> {
        if self.half_split == 0 { None } else { Some(self.half_split) }
    }
}
