//! Which lanes each GPU's shared memory serves together.

use crate::Error;
use crate::base::error::Blame;
use crate::base::hardware::{Hardware, MAX_LANES, WORD_BITS};

/// The widest access to shared memory.
pub(super) const WIDEST_BITS: u32 = 128;

/// The lanes of a warp in the order in which they are served, `length` at a time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub(super) order: &'static [u8; MAX_LANES],
    pub(super) length: usize,
}

const IN_ORDER: [u8; MAX_LANES] = order(&[1, 2, 4, 8, 16, 32]);
const CDNA3_WIDE: [u8; MAX_LANES] = order(&[1, 2, 20, 4, 8, 32]);
const CDNA4_WIDE: [u8; MAX_LANES] = order(&[1, 2, 12, 20, 4, 32]);

/// In every published schedule, each bit of a place in the order flips fixed bits of the lane.
const fn order(flips: &[u8; 6]) -> [u8; MAX_LANES] {
    let mut order = [0; MAX_LANES];
    each!(place in 1, MAX_LANES => {
        order[place] = order[place & (place - 1)] ^ flips[place.trailing_zeros() as usize];
    });
    order
}

impl Hardware {
    /// The lanes that are served together with lane 0. Each other phase is an XOR of them.
    ///
    /// # Errors
    /// If the vendor has not published them.
    #[doc(hidden)]
    pub const fn first_phase(self, access_bits: u32) -> Result<&'static [u8], Error> {
        let Schedule { order, length } = tri!(self.schedule(access_bits));
        Ok(order.split_at(length).0)
    }

    pub(super) const fn schedule(self, access_bits: u32) -> Result<Schedule, Error> {
        let (order, length) = match (self, access_bits) {
            (Self::Cdna3Write, ..WIDEST_BITS) => {
                refuse!(UnpublishedAccess { hardware: self, access_bits }, Blame::Operand(3))
            }
            (Self::Cdna3Read | Self::Rdna3Read, WIDEST_BITS) => (&CDNA3_WIDE, 8),
            (Self::Cdna4Read, WIDEST_BITS) => (&CDNA4_WIDE, 16),
            (_, ..=WORD_BITS) => (&IN_ORDER, self.banks()),
            _ => (&IN_ORDER, self.banks() / (access_bits / WORD_BITS) as usize),
        };
        Ok(Schedule { order, length })
    }
}
