//! How much of an expression is known while compiling, and so what type its result has.

use super::Node;
use super::part::UseWithLayoutToNameThisPart as Part;
use super::result::settled_layout;
use crate::Layout;
use crate::typed::{AnyLayout, Mixed, Static};

/// The less that is known of any operand, the less is known of the result.
pub trait Kind {
    const HAS_RUN_TIME_LAYOUT: bool = false;
    type With<Other: Kind>: Kind;
    type WithIntegers: Kind;
    /// The kind that has a run-time layout in place of a mixed one.
    type Erased: Kind;
    /// The type of a tensor's part with the expression `N`: static, mixed or a run-time value.
    type Layout<N: Node>: AnyLayout;

    /// The result of `node`. Where neither its type nor its form gives that, `at_run_time` does.
    fn layout<N: Node, E>(
        node: N,
        vouched: Vouched,
        at_run_time: impl FnOnce() -> Result<Layout, E>,
    ) -> Result<Self::Layout<N>, E>;
}

/// Says that a mixed result needs no check, or will get one before it is used. Only this crate can
/// make one, so others cannot skip the check.
#[derive(Clone, Copy, Debug)]
pub struct Vouched(pub(crate) ());

/// No run-time operand.
#[derive(Debug)]
pub struct AllKnown;

/// Run-time integers.
#[derive(Debug)]
pub struct FormKnown;

/// A run-time layout.
#[derive(Debug)]
pub struct Unknown;

impl Kind for AllKnown {
    type With<Other: Kind> = Other;
    type WithIntegers = FormKnown;
    type Erased = Self;
    type Layout<N: Node> = Static<Part<N>>;

    #[inline(always)]
    fn layout<N: Node, E>(
        _: N,
        _: Vouched,
        _: impl FnOnce() -> Result<Layout, E>,
    ) -> Result<Self::Layout<N>, E> {
        assert!(!Self::Layout::<N>::IS_REFUSED);
        Ok(Static::Static)
    }
}

impl Kind for FormKnown {
    type With<Other: Kind> = Other::WithIntegers;
    type WithIntegers = Self;
    type Erased = Unknown;
    type Layout<N: Node> = Mixed<Part<N>>;

    #[inline(always)]
    fn layout<N: Node, E>(
        node: N,
        vouched: Vouched,
        _: impl FnOnce() -> Result<Layout, E>,
    ) -> Result<Self::Layout<N>, E> {
        assert!(!Self::Layout::<N>::IS_REFUSED);
        Ok(Mixed::vouched(Part(node), vouched))
    }
}

impl Kind for Unknown {
    const HAS_RUN_TIME_LAYOUT: bool = true;
    type With<Other: Kind> = Self;
    type WithIntegers = Self;
    type Erased = Self;
    type Layout<N: Node> = Layout;

    fn layout<N: Node, E>(
        node: N,
        _: Vouched,
        at_run_time: impl FnOnce() -> Result<Layout, E>,
    ) -> Result<Layout, E> {
        settled_layout(&node).map_or_else(at_run_time, Ok)
    }
}
