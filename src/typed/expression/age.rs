//! How many `layout!`s a value's type records, so that a long chain of them gets one short error.
//!
//! The type of a result holds the types of its operands. rustc walks it as a tree, so its time
//! doubles where two equally large operands meet, and it gives up on deep mixed types with pages of
//! errors. Both happen before any constant is evaluated, so the count has to be a type.

use core::marker::PhantomData;

use super::Node;
use super::literal::{Leaf, Written};
use crate::typed::counts::Uncounted;
use crate::typed::{Mixed, Static};
use crate::{AnyMap, Layout};

/// A count in unary: 1 for each mixed step, and 3 where operands of one age meet.
pub trait Age {
    /// The age of two operands together.
    type With<Other: Age>: Age;
    /// At least 1.
    type Started: Age;
    /// The greater, or 3 more than both if they are equal.
    type Tie<Other: Age>: Age;
    /// [`Tie`](Self::Tie) with `New`, and with `Older<Other>`.
    type TieNew: Age;
    type TieOlder<Other: Age>: Age;
}

/// 0.
#[derive(Debug)]
pub struct New;

/// One more.
#[derive(Debug)]
pub struct Older<A>(PhantomData<A>);

impl Age for New {
    type With<Other: Age> = Other;
    type Started = Older<Self>;
    type Tie<Other: Age> = Other::TieNew;
    type TieNew = Older<Older<Older<Self>>>;
    type TieOlder<Other: Age> = Older<Other>;
}

impl<A: Age> Age for Older<A> {
    type With<Other: Age> = Self::Tie<Other>;
    type Started = Self;
    type Tie<Other: Age> = Other::TieOlder<A>;
    type TieNew = Self;
    type TieOlder<Other: Age> = Older<A::Tie<Other>>;
}

type Plus4<A> = Older<Older<Older<Older<A>>>>;
type Plus16<A> = Plus4<Plus4<Plus4<Plus4<A>>>>;

/// `&value`, with its age. Method lookup takes the `get` of [`TooOld`] first, if that applies.
#[derive(Debug)]
pub struct Operand<L, A>(L, PhantomData<A>);

/// Starts an `Operand`.
#[inline(always)]
pub const fn operand<L: AnyMap + Node>(layout: &L) -> Operand<L, L::Age> {
    Operand(*layout, PhantomData)
}

impl<L: Copy, A> Operand<L, A> {
    /// The layout.
    #[inline(always)]
    pub const fn get(&self) -> L {
        self.0
    }
}

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "this layout's type records too many `layout!`s: the limit is a chain of 31 mixed ones, or of 12 that each take the last twice",
    label = "one too many",
    note = "go on from `to_layout()`, or declare the static layouts with `layout! {{ type Name = ..; }}`"
)]
pub trait WithinLimit {}

/// An operand that is known to be past the limit.
pub trait TooOld<Chain>: Sized {
    /// A new layout that later lines can go on from, so that they add no error.
    type Fresh;

    /// The error.
    fn get(self) -> Self::Fresh
    where
        Chain: WithinLimit,
    {
        unreachable!("nothing is within the limit")
    }
}

type Limit<A> = Plus16<Plus16<A>>;

impl<S, A> TooOld<()> for Operand<Static<S>, Limit<A>> {
    type Fresh = Static<Written<Leaf<1, 0, 0>, Uncounted, ()>>;
}

impl<N, A> TooOld<()> for Operand<Mixed<N>, Limit<A>> {
    type Fresh = Layout;
}
