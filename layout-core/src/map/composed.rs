//! Compositions that no single layout expresses.

use core::fmt;

use crate::tree::Shown;
use crate::{Coord, Error, IntTuple, Layout, Map, Swizzle, Tiler};
use sealed::IndexMap;

/// `outer(offset + inner(c))`, kept as a function instead of being worked out.
///
/// It serves where the algebra refuses: a carry, a swizzle on the right, a second swizzle. `outer`
/// is a [`Layout`], a [`Swizzle`] or another `ComposedLayout`, and `inner` the first or the last.
/// The shape is that of the innermost layout, on which composition, divides and slices act.
/// Tensors, pictures, analyses and the emitter take it, and [`to_map`](Self::to_map) gives it as one
/// type.
///
/// ```
/// # use layout_core::{ComposedLayout, Layout};
/// let (outer, inner): (Layout, Layout) = ("(6,2):(1,7)".parse()?, "(3,2):(2,3)".parse()?);
/// assert!(outer.composition(&inner).is_err());
/// let both = ComposedLayout { outer, offset: 0, inner };
/// assert_eq!(both.signed_at([2, 1]), 8);
/// assert_eq!(both.slice(&"(_,1)".parse()?)?.to_string(), "((6,2):(1,7)) o 3 o ((3):(2))");
/// # Ok::<(), layout_core::Error>(())
/// ```
///
/// # Laws
/// Each operation has the law of [`Layout`]'s. As under a swizzle, a slice carries its own start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComposedLayout<Outer, Inner> {
    /// Applied last.
    pub outer: Outer,
    /// Added between the two.
    pub offset: i64,
    /// Applied first.
    pub inner: Inner,
}

#[allow(unreachable_pub, reason = "seals the bounds of `ComposedLayout`")]
mod sealed {
    use super::{Error, Map, fmt};

    /// A function of one integer.
    #[diagnostic::on_unimplemented(note = "for a static or mixed layout, take its `to_layout()`")]
    pub trait IndexMap: Copy + Send + Sync + fmt::Debug + fmt::Display {
        fn map(&self, index: i64) -> Result<i64, Error>;
        /// `self o offset o inner`.
        fn after(&self, offset: i64, inner: &Map) -> Result<Map, Error>;
    }
}

/// A function of one integer that starts with a layout, and so has a shape. It is sealed.
#[allow(missing_docs, clippy::missing_errors_doc, reason = "it is not supported API")]
pub trait Domain: IndexMap {
    fn to_map(&self) -> Result<Map, Error>;
    fn innermost(&self) -> &Layout;
    fn try_with_innermost(&self, layout: Layout) -> Result<Self, Error>;
    /// Panics if `layout` brings a new swizzle, and no stage is left for it.
    #[must_use]
    fn with_innermost(&self, layout: Layout) -> Self {
        unwrap!(self.try_with_innermost(layout))
    }
    /// What becomes of a value of the innermost layout.
    fn after_innermost(&self, value: i64) -> Result<i64, Error>;
    /// The slice, and what must be added to it.
    fn sliced(&self, coordinate: &Coord) -> Result<(Self, i64), Error>;
}

impl IndexMap for Layout {
    fn map(&self, index: i64) -> Result<i64, Error> {
        during!("signed_at_index"(self.shown(), Shown::Int(index)), self.by_index(index))
    }

    fn after(&self, offset: i64, inner: &Map) -> Result<Map, Error> {
        inner.then(offset, &Map::new(self))
    }
}

impl IndexMap for Swizzle {
    fn map(&self, index: i64) -> Result<i64, Error> {
        Ok(self.apply(index))
    }

    fn after(&self, offset: i64, inner: &Map) -> Result<Map, Error> {
        inner.swizzled(*self, offset)
    }
}

impl IndexMap for Map {
    fn map(&self, index: i64) -> Result<i64, Error> {
        self.chain.try_apply(self.innermost.map(index)?)
    }

    fn after(&self, offset: i64, inner: &Map) -> Result<Map, Error> {
        inner.then(offset, self)
    }
}

impl<Outer: IndexMap, Inner: Domain> IndexMap for ComposedLayout<Outer, Inner> {
    fn map(&self, index: i64) -> Result<i64, Error> {
        self.after_innermost(self.innermost().map(index)?)
    }

    fn after(&self, offset: i64, inner: &Map) -> Result<Map, Error> {
        inner.then(offset, &self.to_map()?)
    }
}

impl Domain for Layout {
    fn to_map(&self) -> Result<Map, Error> {
        Ok(Map::new(self))
    }

    fn innermost(&self) -> &Layout {
        self
    }

    fn try_with_innermost(&self, layout: Layout) -> Result<Self, Error> {
        Ok(layout)
    }

    fn after_innermost(&self, value: i64) -> Result<i64, Error> {
        Ok(value)
    }

    fn sliced(&self, coordinate: &Coord) -> Result<(Self, i64), Error> {
        during!("slice"(coordinate.shown(), self.shown()), self.tree.root().require_offsets())?;
        Ok((self.slice(coordinate)?, self.slice_offset(coordinate)?.leaves().sum()))
    }
}

impl Domain for Map {
    fn to_map(&self) -> Result<Map, Error> {
        Ok(*self)
    }

    #[inline]
    fn innermost(&self) -> &Layout {
        &self.innermost
    }

    fn try_with_innermost(&self, innermost: Layout) -> Result<Self, Error> {
        if self.has_coordinate_strides() {
            return self.around(&Self::new(&innermost));
        } else if self.chain.len == 0 || innermost.prefix.is_none() {
            return Ok(Self { innermost, chain: self.chain });
        }
        let mut chain = Self::new(&innermost).chain();
        chain.append(&self.chain)?;
        Ok(Self { innermost: innermost.unswizzled(), chain })
    }

    #[inline]
    fn after_innermost(&self, value: i64) -> Result<i64, Error> {
        self.chain.try_apply(value)
    }

    fn sliced(&self, coordinate: &Coord) -> Result<(Self, i64), Error> {
        if self.has_coordinate_strides() {
            return Ok((self.around(&self.innermost.slice_and_offset(coordinate)?.to_map()?)?, 0));
        }
        let (innermost, start) = self.innermost.sliced(coordinate)?;
        Ok((self.with_innermost(innermost).moved(start)?, 0))
    }
}

impl<Outer: IndexMap, Inner: Domain> Domain for ComposedLayout<Outer, Inner> {
    fn to_map(&self) -> Result<Map, Error> {
        self.outer.after(self.offset, &self.inner.to_map()?)
    }

    fn innermost(&self) -> &Layout {
        self.inner.innermost()
    }

    fn try_with_innermost(&self, layout: Layout) -> Result<Self, Error> {
        Ok(Self { inner: self.inner.try_with_innermost(layout)?, ..*self })
    }

    fn after_innermost(&self, value: i64) -> Result<i64, Error> {
        self.outer.map(add!(self.offset, self.inner.after_innermost(value)?))
    }

    fn sliced(&self, coordinate: &Coord) -> Result<(Self, i64), Error> {
        let (inner, start) = self.inner.sliced(coordinate)?;
        Ok((Self { outer: self.outer, offset: add!(self.offset, start), inner }, 0))
    }
}

/// Defines operations that only choose and arrange coordinates.
macro_rules! on_innermost {
    ($operand:ident: $type:ty => $($name:ident)*) => {$(
        #[doc = concat!("[`Layout::", stringify!($name), "`] of the innermost layout.")]
        ///
        /// # Errors
        /// Those of that operation.
        #[inline]
        pub fn $name(&self, $operand: $type) -> Result<Self, Error> {
            self.try_with_innermost(self.innermost().$name($operand)?)
        }
    )*};
}

/// Defines what a `Map` and a `ComposedLayout` have in common.
macro_rules! operations {
    () => {
        /// See [`Layout::size`].
        #[inline]
        pub fn size(&self) -> usize {
            self.innermost().size()
        }

        /// See [`Layout::rank`].
        #[inline]
        pub fn rank(&self) -> usize {
            self.innermost().rank()
        }

        /// See [`Layout::shape`].
        #[inline]
        pub fn shape(&self) -> IntTuple {
            self.innermost().shape()
        }

        /// The value at a coordinate with one integer for each mode.
        ///
        /// # Panics
        /// Where [`try_signed_at`](Self::try_signed_at) fails.
        #[track_caller]
        #[inline]
        pub fn signed_at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> i64 {
            unwrap!(self.try_signed_at(coordinate))
        }

        /// The value at a 1-D coordinate.
        ///
        /// # Panics
        /// Where [`try_signed_at_index`](Self::try_signed_at_index) fails.
        #[track_caller]
        #[inline]
        pub fn signed_at_index(&self, index: usize) -> i64 {
            unwrap!(self.try_signed_at_index(index))
        }

        /// [`signed_at`](Self::signed_at), checked.
        ///
        /// # Errors
        /// On a wrong rank or overflow, or if a layout in it has coordinate strides.
        #[inline]
        pub fn try_signed_at<const RANK: usize>(
            &self,
            coordinate: [usize; RANK],
        ) -> Result<i64, Error> {
            self.after_innermost(self.innermost().try_signed_at(coordinate)?)
        }

        /// [`signed_at_index`](Self::signed_at_index), checked.
        ///
        /// # Errors
        /// On overflow, or if a layout in it has coordinate strides.
        #[inline]
        pub fn try_signed_at_index(&self, index: usize) -> Result<i64, Error> {
            self.after_innermost(self.innermost().try_signed_at_index(index)?)
        }

        /// The modes under each `_`. The fixed part joins the innermost offset.
        ///
        /// # Errors
        /// As for [`Layout::slice`], or if an inner part has coordinate strides.
        #[inline]
        pub fn slice(&self, coordinate: &Coord) -> Result<Self, Error> {
            Ok(self.sliced(coordinate)?.0)
        }

        /// [`Layout::coalesce`] of the innermost layout.
        #[must_use]
        #[inline]
        pub fn coalesce(&self) -> Self {
            self.with_innermost(self.innermost().coalesce())
        }

        on_innermost!(right: &Layout => composition logical_divide zipped_divide tiled_divide flat_divide);
        on_innermost!(tiler: &Tiler =>
            composition_by logical_divide_by zipped_divide_by tiled_divide_by flat_divide_by);
    };
}

impl Map {
    operations!();
}

impl<Outer: IndexMap, Inner: Domain> ComposedLayout<Outer, Inner> {
    /// The same function, as a type that does not depend on the nesting.
    ///
    /// # Errors
    /// If an inner part has coordinate strides, or past [`MAX_STAGES`](crate::limits::MAX_STAGES).
    pub fn to_map(&self) -> Result<Map, Error> {
        Domain::to_map(self)
    }

    operations!();
}

impl<Outer: fmt::Display, Inner: fmt::Display> fmt::Display for ComposedLayout<Outer, Inner> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}) o {} o ({})", self.outer, self.offset, self.inner)
    }
}
