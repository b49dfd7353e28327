//! Layouts known while compiling.

use core::convert::Infallible;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::Deref;

use layout_core::limits::MAX_LEAVES;
use layout_core::lower::{self, Integers, OffsetPlan, Returns, Strides};
use layout_core::notation::Expr;

use super::ON_GPU;
use super::addressing::{Addressing, is_inside};
use super::counts::AllowsRank;
use super::expression::operands::Named;
use super::expression::{AllKnown, FromIntegers, Node};
use super::forward::{by_run_time_value, forward_methods};
use super::mixed::narrowed;
use crate::{AnyLayout, Error, Layout, Swizzle};

/// Where a static layout's value comes from: its written-out leaves, a call, or a declaration.
///
/// Expansions implement it in users' crates, so nothing may rest on how they do. Everything is
/// worked out from the one constant, which is checked as it is read.
#[doc(hidden)]
pub trait Spec {
    /// The layout, written out or evaluated.
    const EXPR: Expr<'static>;
    /// See `Node::IS_REFUSED`.
    const IS_REFUSED: bool = false;
    /// Its rank and size as types, if the macro could name them.
    type Counts;
    type Age: crate::typed::expression::age::Age;
}

/// A layout that is known while compiling, and takes no space. [`layout!`](crate::layout) makes one.
///
/// Its offset methods are `const fn`, and optimise to the shifts, masks and multiplications that one
/// would write out. It dereferences to the constant [`Layout`], for every other method.
///
/// What `S` looks like is not supported API: name such a type by declaring it in `layout!`, and
/// take any of them through [`StaticLayout`].
///
/// ```
/// use layout_dsl::layout;
///
/// layout! { type Tile = Sw<3,3,3> o (8,64):(64,1); }
/// const OFFSET: usize = Tile::new().at([1, 0]);
/// assert_eq!((OFFSET, Tile::SIZE, size_of::<Tile>()), (72, 512, 0));
/// assert_eq!(Tile::new().shape().to_string(), "(8,64)");
/// ```
// An enum, because only a unit variant lets one path be both a generic type and its value, and
// with that `layout!` works in both positions. It is invariant in `S`, since a subtype can have
// another `Spec`, and a tensor that was checked for one layout must not coerce to another.
#[allow(clippy::manual_non_exhaustive, reason = "both variants are hidden")]
pub enum Static<S> {
    #[doc(hidden)]
    Static,
    #[doc(hidden)]
    Never(Infallible, PhantomData<fn(S) -> S>),
}

pub(super) mod type_and_value {
    pub use super::Static::*;

    /// Hides the variant among types, but not among values.
    pub type Static<S> = super::Static<S>;
}

/// Any [`Static`] layout: the bound of a layout type parameter. It is sealed.
///
/// ```
/// use layout_dsl::{StaticLayout, layout};
///
/// fn first_column<L: StaticLayout>() -> impl StaticLayout {
///     layout!(slice((_,0), L))
/// }
/// layout! { type Rows = (4,8):(8,1); }
/// assert_eq!(first_column::<Rows>().to_string(), "(4):(8)");
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a static layout type")]
pub trait StaticLayout: AnyLayout + Named + Default + Deref<Target = Layout> {
    /// The layout as a value.
    const LAYOUT: &'static Layout;
    /// See [`Layout::size`].
    const SIZE: usize = Self::LAYOUT.size();
    /// See [`Layout::cosize`].
    const COSIZE: usize = Self::LAYOUT.cosize();
    /// See [`Layout::rank`].
    const RANK: usize = Self::LAYOUT.rank();
    /// The one value of the type, for a `const fn`.
    const NEW: Self;
}

impl<S: Spec> StaticLayout for Static<S> {
    const LAYOUT: &'static Layout = Self::LAYOUT;
    const NEW: Self = {
        let _ = S::EXPR;
        assert!(!S::IS_REFUSED, "this part of a layout does not exist");
        Self::Static
    };
}

/// The plan of `S`, as a constant.
macro_rules! planned {
    ($rank:expr, $($returns:tt)+) => {
        const { &OffsetPlan::new(&S::EXPR.static_layout(), $rank, Returns::$($returns)+) }
    };
}

const NO_INPUTS: &Integers = &[0; _];

impl<S: Spec> Static<S> {
    /// The layout as a value.
    pub const LAYOUT: &'static Layout = &S::EXPR.static_layout();
    /// See [`Layout::size`].
    pub const SIZE: usize = Self::LAYOUT.size();
    /// See [`Layout::cosize`].
    pub const COSIZE: usize = Self::LAYOUT.cosize();
    /// See [`Layout::rank`].
    pub const RANK: usize = Self::LAYOUT.rank();

    /// The one value of the type. It does not compile if the layout is refused.
    #[inline]
    pub const fn new() -> Self {
        <Self as StaticLayout>::NEW
    }

    /// The run-time value.
    pub const fn to_layout(self) -> Layout {
        *Self::LAYOUT
    }

    /// [`SIZE`](Self::SIZE).
    #[inline]
    pub const fn size(self) -> usize {
        Self::SIZE
    }

    /// [`COSIZE`](Self::COSIZE).
    #[inline]
    pub const fn cosize(self) -> usize {
        Self::COSIZE
    }

    /// [`RANK`](Self::RANK).
    #[inline]
    pub const fn rank(self) -> usize {
        Self::RANK
    }

    /// See [`Layout::at`]. A wrong rank, or a layout with negative or coordinate strides, does not
    /// compile. Past the shape it overflows as Rust's operators do.
    #[inline(always)]
    pub const fn at<const RANK: usize>(self, coordinate: [usize; RANK]) -> usize
    where
        S::Counts: AllowsRank<RANK>,
    {
        planned!(Some(RANK), Unsigned).unsigned(coordinate)
    }

    /// See [`Layout::at_index`] and [`at`](Self::at).
    #[inline(always)]
    pub const fn at_index(self, index: usize) -> usize {
        planned!(None, Unsigned).unsigned([index])
    }

    /// See [`Layout::signed_at`].
    #[inline(always)]
    pub const fn signed_at<const RANK: usize>(self, coordinate: [usize; RANK]) -> i64
    where
        S::Counts: AllowsRank<RANK>,
    {
        planned!(Some(RANK), Signed).signed(coordinate)
    }

    /// See [`Layout::signed_at_index`].
    #[inline(always)]
    pub const fn signed_at_index(self, index: usize) -> i64 {
        planned!(None, Signed).signed([index])
    }

    /// See [`Layout::coord_at`].
    #[inline(always)]
    pub const fn coord_at<const RANK: usize, const N: usize>(
        self,
        coordinate: [usize; RANK],
    ) -> [usize; N]
    where
        S::Counts: AllowsRank<RANK>,
    {
        planned!(Some(RANK), Coordinates(N)).unsigned_sums(coordinate, NO_INPUTS)
    }

    /// See [`Layout::coord_at_index`].
    #[inline(always)]
    pub const fn coord_at_index<const N: usize>(self, index: usize) -> [usize; N] {
        planned!(None, Coordinates(N)).unsigned_sums([index], NO_INPUTS)
    }

    /// The sum of the strides at a coordinate inside the shape. A GPU's registers have 32 bits.
    #[inline(always)]
    fn sum<const RANK: usize>(plan: &OffsetPlan, coordinate: [usize; RANK]) -> i64 {
        if const {
            ON_GPU
                && matches!(Strides::of(Self::LAYOUT).range(), (0, ..=0xffff_ffff))
                && Self::SIZE <= 0xffff_ffff
        } {
            return plan.narrow_sums::<RANK, 1>(narrowed(coordinate), NO_INPUTS)[0].into();
        }
        plan.signed(coordinate)
    }

    by_run_time_value!([pub const] _layout => Self::LAYOUT);
    by_run_time_value!(outline: [pub const] _layout => Self::LAYOUT);
}

impl<S: Spec> AnyLayout for Static<S> {
    const STATIC: Option<&'static Layout> = if S::IS_REFUSED { None } else { Some(Self::LAYOUT) };
    const STATIC_SIZE: Option<usize> = if S::IS_REFUSED { None } else { Some(Self::SIZE) };

    fn try_to_layout(&self) -> Result<Layout, Error> {
        Ok(*Self::LAYOUT)
    }

    forward_methods!(without_coordinates: layout => *layout);

    // Generic code cannot state the rank as a bound, so these check it at build. They do not forward,
    // because rustc names only the direct caller of the function that fails.

    #[inline(always)]
    fn at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> usize {
        planned!(Some(RANK), Unsigned).unsigned(coordinate)
    }

    #[inline(always)]
    fn signed_at<const RANK: usize>(&self, coordinate: [usize; RANK]) -> i64 {
        planned!(Some(RANK), Signed).signed(coordinate)
    }

    #[inline(always)]
    fn coord_at<const RANK: usize, const N: usize>(&self, coordinate: [usize; RANK]) -> [usize; N] {
        planned!(Some(RANK), Coordinates(N)).unsigned_sums(coordinate, NO_INPUTS)
    }
}

impl<S: Spec> Addressing for Static<S> {
    const STATIC_RANK: Option<usize> = if S::IS_REFUSED { None } else { Some(Self::RANK) };

    #[inline(always)]
    fn sum_inside<const RANK: usize>(&self, coordinate: [usize; RANK]) -> Option<i64> {
        // A wrong rank is for the caller to report, so it must not fail here as well.
        let plan = planned!(if RANK == Self::RANK { Some(RANK) } else { None }, Unswizzled);
        let inside =
            RANK == Self::RANK && is_inside(coordinate, const { &lower::mode_sizes(Self::LAYOUT) });
        if inside { Some(Self::sum(plan, coordinate)) } else { None }
    }

    #[inline(always)]
    fn sum_at_index(&self, index: usize) -> i64 {
        Self::sum(planned!(None, Unswizzled), [index])
    }

    #[inline(always)]
    fn swizzle_stage(&self) -> (Swizzle, i64) {
        const { (Self::LAYOUT.element_swizzle(), Self::LAYOUT.swizzle_offset()) }
    }

    #[inline(always)]
    fn mode_sizes(&self) -> [usize; MAX_LEAVES] {
        const { lower::mode_sizes(Self::LAYOUT) }
    }

    #[inline(always)]
    fn leaf_strides(&self) -> Strides {
        const { Strides::of(Self::LAYOUT) }
    }
}

impl<S: Spec> Node for Static<S> {
    type Kind = AllKnown;
    type Age = S::Age;
    const EXPR: Expr<'static> = S::EXPR;
    const IS_REFUSED: bool = S::IS_REFUSED;
}

impl<S: Spec> Named for Static<S> {
    type NamedSpec = S;
}

impl<S: Spec> FromIntegers for Static<S> {
    #[inline(always)]
    fn from_integers(_: &[usize]) -> Self {
        Self::Static
    }
}

impl<S> Clone for Static<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Static<S> {}

impl<S: Spec> Default for Static<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Spec> Deref for Static<S> {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        Self::LAYOUT
    }
}

impl<S: Spec> From<Static<S>> for crate::SymbolicLayout {
    fn from(layout: Static<S>) -> Self {
        layout.to_layout().into()
    }
}

impl<S: Spec> From<Static<S>> for Layout {
    fn from(layout: Static<S>) -> Self {
        layout.to_layout()
    }
}

impl<S: Spec, Other: AnyLayout> PartialEq<Other> for Static<S> {
    fn eq(&self, other: &Other) -> bool {
        other.try_to_layout().as_ref() == Ok(Self::LAYOUT)
    }
}

impl<S: Spec> PartialEq<Static<S>> for Layout {
    fn eq(&self, _: &Static<S>) -> bool {
        self == Static::<S>::LAYOUT
    }
}

impl<S: Spec> Eq for Static<S> {}

impl<S: Spec> Hash for Static<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Self::LAYOUT.hash(state);
    }
}

impl<S: Spec> fmt::Display for Static<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(Self::LAYOUT, f)
    }
}

impl<S: Spec> fmt::Debug for Static<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(Self::LAYOUT, f)
    }
}
