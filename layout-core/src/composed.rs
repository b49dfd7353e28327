//! Compositions that no single layout expresses.

use core::fmt;

use crate::{Error, Layout, Swizzle};

/// `outer(offset + inner(i))`, kept as a function instead of being worked out.
///
/// It serves where the algebra refuses: a carry, a swizzle on the right, a second swizzle. `outer`
/// and `inner` are each a [`Layout`], a [`Swizzle`] or another `ComposedLayout`.
///
/// ```
/// # use layout_core::{ComposedLayout, Layout};
/// let (outer, inner): (Layout, Layout) = ("(6,2):(1,7)".parse()?, "(3,2):(2,3)".parse()?);
/// assert!(outer.composition(&inner).is_err());
/// assert_eq!(ComposedLayout { outer, offset: 0, inner }.try_signed_at_index(5)?, 8);
/// # Ok::<(), layout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComposedLayout<Outer, Inner> {
    /// Applied last.
    pub outer: Outer,
    /// Added between the two.
    pub offset: i64,
    /// Applied first. The domain is its own.
    pub inner: Inner,
}

#[allow(unreachable_pub, reason = "seals the bounds of `ComposedLayout`")]
pub trait IndexMap {
    fn map(&self, index: i64) -> Result<i64, Error>;
}

impl IndexMap for Layout {
    fn map(&self, index: i64) -> Result<i64, Error> {
        self.by_index(index)
    }
}

impl IndexMap for Swizzle {
    fn map(&self, index: i64) -> Result<i64, Error> {
        Ok(self.apply(index))
    }
}

impl<Outer: IndexMap, Inner: IndexMap> IndexMap for ComposedLayout<Outer, Inner> {
    fn map(&self, index: i64) -> Result<i64, Error> {
        self.outer.map(add!(self.offset, self.inner.map(index)?))
    }
}

impl<Outer: IndexMap, Inner: IndexMap> ComposedLayout<Outer, Inner> {
    /// The value at a 1-D coordinate.
    ///
    /// # Errors
    /// On overflow, or if a layout in it has coordinate strides.
    pub fn try_signed_at_index(&self, index: i64) -> Result<i64, Error> {
        self.map(index)
    }
}

impl<Outer: fmt::Display, Inner: fmt::Display> fmt::Display for ComposedLayout<Outer, Inner> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}) o {} o ({})", self.outer, self.offset, self.inner)
    }
}
