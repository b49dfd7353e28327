//! What static, mixed and run-time layouts have in common.

use core::fmt::{Debug, Display};

use super::addressing::Addressing;
use super::forward::{by_run_time_value, forward_methods};
use crate::{Error, Layout, Swizzle};

/// A [`Static`](crate::Static), [`Mixed`](crate::Mixed) or run-time [`Layout`], or a reference to
/// one, for code that is generic over all of them. It is sealed.
///
/// Each method is that of [`Layout`] with the same name. Everything else
/// is a method of [`to_layout`](Self::to_layout).
///
/// # Laws
/// At every coordinate within the shape, each method agrees with `to_layout()`.
///
/// ```
/// use layout_dsl::{AnyLayout, Layout, layout};
///
/// fn last(layout: impl AnyLayout) -> usize {
///     layout.at_index(layout.size() - 1)
/// }
/// let rows: usize = 4;
/// assert_eq!(last(layout!((4,8):(9,1))), 34);
/// assert_eq!(last(layout!((?rows,8):(9,1))?), 34);
/// assert_eq!(last("(4,8):(9,1)".parse::<Layout>()?), 34);
/// # Ok::<(), layout_dsl::Error>(())
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a layout")]
pub trait AnyLayout: Addressing + Debug + Display {
    /// The layout, if all of it is known while compiling.
    const STATIC: Option<&'static Layout>;

    /// The size, if it is known while compiling, as it is for a static tile of a run-time matrix.
    const STATIC_SIZE: Option<usize>;

    /// The run-time value.
    ///
    /// # Panics
    /// Where [`try_to_layout`](Self::try_to_layout) fails.
    #[track_caller]
    fn to_layout(&self) -> Layout {
        crate::unwrap!(self.try_to_layout())
    }

    /// The run-time value.
    ///
    /// # Errors
    /// For a mixed layout that is empty, as only one with `?n{min=0}` can be.
    fn try_to_layout(&self) -> Result<Layout, Error>;

    /// See [`Layout::size`].
    fn size(&self) -> usize;

    /// See [`Layout::cosize`].
    fn cosize(&self) -> usize;

    /// See [`Layout::rank`].
    fn rank(&self) -> usize;

    /// See [`Layout::at`].
    fn at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> usize;

    /// See [`Layout::at_index`].
    fn at_index(&self, index: usize) -> usize;

    /// See [`Layout::signed_at`].
    fn signed_at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> i64;

    /// See [`Layout::signed_at_index`].
    fn signed_at_index(&self, index: usize) -> i64;

    /// See [`Layout::coord_at`].
    fn coord_at<const RANK: usize, const N: usize>(&self, coordinate: [usize; RANK]) -> [usize; N];

    /// See [`Layout::coord_at_index`].
    fn coord_at_index<const N: usize>(&self, index: usize) -> [usize; N];

    /// See [`Layout::element_swizzle`].
    #[inline(always)]
    fn element_swizzle(&self) -> Swizzle {
        self.swizzle_stage().0
    }

    /// See [`Layout::depth`].
    fn depth(&self) -> usize;

    /// See [`Layout::shape`].
    fn shape(&self) -> crate::IntTuple;

    /// See [`Layout::stride`].
    fn stride(&self) -> crate::IntTuple;

    by_run_time_value!([] layout => layout.try_to_layout()?);
}

impl AnyLayout for Layout {
    const STATIC: Option<&'static Layout> = None;
    const STATIC_SIZE: Option<usize> = None;

    fn try_to_layout(&self) -> Result<Layout, Error> {
        Ok(*self)
    }

    forward_methods!(layout => layout);
}

impl<L: AnyLayout> AnyLayout for &L {
    const STATIC: Option<&'static Layout> = L::STATIC;
    const STATIC_SIZE: Option<usize> = L::STATIC_SIZE;

    fn try_to_layout(&self) -> Result<Layout, Error> {
        L::try_to_layout(self)
    }

    forward_methods!(layout => **layout);
}
