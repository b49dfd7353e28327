//! Bit fields of one integer that can share a mask, in a constant plan and in emitted code alike.

/// `(x / divisor & mask) * scale`, for some integer `x`.
#[derive(Clone, Copy, Debug)]
pub struct BitField {
    /// What `x` is divided by, rounding down.
    pub divisor: i128,
    /// The bits of the quotient that count.
    pub mask: i128,
    /// What they are multiplied by.
    pub scale: i128,
}

impl BitField {
    /// The one field that is the sum of this and `higher`, whose divisor is a multiple of this one's.
    /// There is one if the two have no bit in common, and their bits move equally far.
    pub const fn merged(self, higher: Self) -> Option<Self> {
        let ratio = higher.divisor / self.divisor;
        let moves_alike = higher.scale / ratio == self.scale && higher.scale % ratio == 0;
        if moves_alike && ratio & (ratio - 1) == 0 && self.mask & (higher.mask * ratio) == 0 {
            Some(Self { mask: self.mask | (higher.mask * ratio), ..self })
        } else {
            None
        }
    }
}
