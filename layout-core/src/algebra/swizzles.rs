//! Two swizzles as one.

use crate::tree::Shown;
use crate::{Error, Swizzle};

impl Swizzle {
    /// The one swizzle that equals `inner` followed by `self`.
    ///
    /// ```
    /// # use layout_core::Swizzle;
    /// assert_eq!(Swizzle::new(1, 5, 3)?.composition(Swizzle::new(2, 3, 3)?), Swizzle::new(3, 3, 3));
    /// # Ok::<(), layout_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is none: the shifts differ, or the fields do not join into one.
    pub const fn composition(self, inner: Self) -> Result<Self, Error> {
        let source = self.source_mask() ^ inner.source_mask();
        let target = self.target_mask() ^ inner.target_mask();
        let independent = self.source_mask() & inner.target_mask() == 0;
        let result = if self.bits() == 0
            || inner.bits() == 0
            || self.shift() == inner.shift() && independent
        {
            Self::from_masks(source, target)
        } else {
            Err(Error::new(crate::ErrorKind::BadMasks { source, target }))
        };
        during!("compose_swizzles"(Shown::Swizzle(self), Shown::Swizzle(inner)), result)
    }
}
