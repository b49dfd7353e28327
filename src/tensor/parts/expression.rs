//! The expressions of a tensor's parts, as types.

use core::marker::PhantomData;

use layout_core::each;
use layout_core::limits::MAX_LEAVES;
use layout_core::lower::Half;
use layout_core::notation::{Expr, Node as Syntax, op};

use super::tiler::sealed::Tiling;
use crate::Layout;
use crate::tensor::{Selector, TensorError};
use crate::typed::expression::age::New;
use crate::typed::expression::operands::{AsIs, Count, Input, Promised};
use crate::typed::expression::syntax::Call;
use crate::typed::expression::{AllKnown, Kind, Node, Vouched};

pub(crate) const TILE: usize = Half::Tile as usize;
pub(crate) const REST: usize = Half::Rest as usize;

/// The operands of a cut of `L` by the tiler `T`, in which the selector `P` applies to `HALF`.
pub(crate) type CutOf<L, T, P, const HALF: usize> =
    (AsIs<L>, Selects<P>, Count<HALF>, <T as Tiling>::Node);
pub(crate) type Kept<L, T, P, const HALF: usize> = Call<op::Kept, CutOf<L, T, P, HALF>>;
pub(crate) type Starts<L, T, P, const HALF: usize> = Call<op::Starts, CutOf<L, T, P, HALF>>;
/// One thread's share under the thread layout `M`.
pub(crate) type Share<L, M> = Kept<L, super::tiler::Threads<M>, usize, TILE>;
pub(crate) type Fixed<L, P> = Call<op::Fixed, (AsIs<L>, Selects<P>)>;
pub(crate) type Divided<L, T> = Call<op::ZippedDivide, (AsIs<L>, <T as Tiling>::Node)>;
pub(crate) type Composed<L, M> = Call<op::Composition, (AsIs<L>, AsIs<M>)>;
pub(crate) type Recast<L, T, U> = Call<op::Recast, (AsIs<L>, BitsOf<T>, BitsOf<U>)>;
pub(crate) type Mode<L, const MODE: usize> = Call<op::Get, (AsIs<L>, Count<MODE>)>;
pub(crate) type Resized<L, const MODE: usize> =
    Call<op::Resized, (AsIs<L>, Count<MODE>, Promised<Input<usize>, 1, true>)>;
pub(crate) type Swapped<L, const A: usize, const B: usize> =
    Call<op::Swapped, (AsIs<L>, Count<A>, Count<B>)>;
pub(crate) type Flipped<L, const MODE: usize> = Call<op::Flipped, (AsIs<L>, Count<MODE>)>;
/// From thread numbers to their places.
pub(crate) type Places<M> = Call<op::RightInverse, (AsIs<M>,)>;

/// The kind that gives the expression `N` its own type.
pub(super) type Own<N> = <N as Node>::Kind;
/// The kind that gives it a run-time layout unless all is static.
pub(super) type RunTime<N> = <Own<N> as Kind>::Erased;

/// The layout of a part, as the kind `K` types it. A mixed one is not checked: it must lie within
/// the layout that it is a part of, or be rechecked.
#[inline(always)]
pub(super) fn derive<K: Kind, N: Node>(
    node: N,
    at_run_time: impl FnOnce() -> Result<Layout, TensorError>,
) -> Result<K::Layout<N>, TensorError> {
    K::layout(node, Vouched(()), at_run_time)
}

/// Defines nodes that stand for something about a type.
macro_rules! about_a_type {
    ($($(#[$doc:meta])* $name:ident<$parameter:ident $(: $bound:path)?> = $expr:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<$parameter>(pub(super) PhantomData<fn($parameter) -> $parameter>);

        impl<$parameter> Clone for $name<$parameter> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$parameter> Copy for $name<$parameter> {}

        impl<$parameter $(: $bound)?> Node for $name<$parameter> {
            type Kind = AllKnown;
            type Age = New;
            const EXPR: Expr<'static> = Expr::new($expr);
        }
    )*};
}

about_a_type! {
    /// `_` for each mode that a selector leaves free, and 0 for each that it fixes.
    Selects<P: Selector> = match P::FREE {
        Some(free) if free.len() <= MAX_LEAVES => Syntax::Tuple(Self::ENTRIES.split_at(free.len()).0),
        Some(_) => Syntax::Tuple(Self::ENTRIES),
        None => Syntax::Int(0),
    };
    /// The width of a type.
    BitsOf<T> = Syntax::Int((size_of::<T>() as i64).saturating_mul(8));
    /// The extents of a `TileShape`, as a tuple.
    ShapeOf<T: Node> = match T::EXPR.node {
        Syntax::Angle(extents) => Syntax::Tuple(extents),
        other => other,
    };
}

impl<P: Selector> Selects<P> {
    /// One entry too many is enough for the algebra to name its limit.
    const ENTRIES: &'static [Expr<'static>; MAX_LEAVES + 1] = &{
        let mut entries = [Expr::new(Syntax::Int(0)); MAX_LEAVES + 1];
        each!(mode in 0, MAX_LEAVES => {
            if matches!(P::FREE, Some(free) if mode < free.len() && free[mode]) {
                entries[mode] = Expr::new(Syntax::Free);
            }
        });
        entries
    };
}
