//! Sets of lanes.

use super::hardware::MAX_LANES;
use crate::text::Text;

/// Some lanes of one warp. It prints as ranges: `0-3, 20-23`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Lanes(pub(crate) u64);

impl Lanes {
    /// Whether `lane` is one of them.
    pub const fn contains(self, lane: usize) -> bool {
        lane < MAX_LANES && self.0 >> lane & 1 == 1
    }

    /// How many there are.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The lanes, in rising order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..MAX_LANES).filter(move |&lane| self.contains(lane))
    }

    pub(crate) const fn write(&self, text: &mut Text) {
        let mut rest = self.0;
        while rest != 0 {
            let first = rest.trailing_zeros();
            let length = (rest >> first).trailing_ones();
            let length = if length == 2 { 1 } else { length };
            text.push(if rest == self.0 { "" } else { ", " });
            say!(text, if length == 1 { "{}" } else { "{}-{}" }, first, first + length - 1);
            rest &= !(u64::MAX >> (u64::BITS - length) << first);
        }
    }
}

crate::display_by_write!(Lanes, Debug);
