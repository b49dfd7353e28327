//! Threads that move a tile's elements in whole vectors.

use super::thread_offsets::ThreadOffsets;
use super::vectors::Flaw;
use super::{Work, at_coordinate};
use crate::base::error::Blame;
use crate::tree::Shown;
use crate::{Error, ErrorKind, Layout, Map};

/// The widest access that any instruction makes: a 256-bit load from global memory.
pub(super) const WIDEST_GLOBAL_BITS: u32 = 256;

/// The first four operands of [`bank_conflicts`](super::bank_conflicts), which its errors blame.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "that function explains them")]
pub struct Transfer {
    pub tile: Map,
    pub tv: Map,
    pub element_bits: u32,
    pub access_bits: u32,
}

impl Transfer {
    /// The transfer of two layouts.
    pub const fn new(tile: &Layout, tv: &Layout, element_bits: u32, access_bits: u32) -> Self {
        Self { tile: Map::new(tile), tv: Map::new(tv), element_bits, access_bits }
    }

    /// Where each value lies, and the number of elements in one access.
    ///
    /// # Errors
    /// Unless global memory can serve each access. They name the operation `name`.
    pub const fn whole_vectors(&self, name: &'static &str) -> Result<(ThreadOffsets, i64), Error> {
        match self.legal(WIDEST_GLOBAL_BITS) {
            Err(error) => Err(self.during(error, name)),
            legal => legal,
        }
    }

    #[cold]
    pub(super) const fn during(&self, error: Error, name: &'static &str) -> Error {
        let (tile, tv) = (self.tile.text(), self.tv.text());
        let (element, access) =
            (Shown::Int(self.element_bits as i64), Shown::Int(self.access_bits as i64));
        error.during(name, &[Shown::Text(tile.as_str()), Shown::Text(tv.as_str()), element, access])
    }

    /// The number of elements in one access.
    pub(super) const fn vector_length(&self, widest: u32) -> Result<i64, Error> {
        let Self { element_bits, access_bits, .. } = *self;
        if !access_bits.is_power_of_two() || access_bits < 8 || access_bits > widest {
            refuse!(BadAccessWidth { access_bits, widest }, Blame::Operand(3));
        }
        if !element_bits.is_power_of_two() || element_bits > access_bits {
            refuse!(ElementsDoNotFill { element_bits, access_bits }, Blame::Operand(2));
        }
        match self.tile.innermost().swizzle_element_bits() {
            Some(declared) if declared != element_bits => {
                refuse!(OtherElementWidth { declared, element_bits }, Blame::Operand(2))
            }
            _ => Ok((access_bits / element_bits) as i64),
        }
    }

    /// [`whole_vectors`](Self::whole_vectors) for accesses up to `widest`.
    pub(super) const fn legal(&self, widest: u32) -> Result<(ThreadOffsets, i64), Error> {
        let length = tri!(self.vector_length(widest));
        let places = tri!(ThreadOffsets::new(&self.tile, &self.tv));
        if places.values.size % length != 0 {
            refuse!(PartialVector { values: places.values.size, length }, Blame::Operand(1));
        }
        let Some(flaw) = tri!(places.flaw(places.swizzle, length, 1, &mut Work(0))) else {
            return Ok((places, length));
        };
        let Flaw { thread, value, offset, wanted } = flaw;
        let kind = match wanted {
            Some(wanted) => ErrorKind::SplitVector { thread, value, offset, wanted },
            None => ErrorKind::MisalignedVector { thread, value, offset, length },
        };
        let index = tri!(self.tv.by_index(thread + value * places.threads.size));
        Err(at_coordinate(Error::new(kind).blame(Blame::Operand(3)), self.tile.innermost(), index))
    }
}
