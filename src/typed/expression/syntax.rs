//! Tuples, tilers and calls as types.

use layout_core::limits::MAX_LEAVES;
use layout_core::notation::{Expr, Node as Syntax, op};

use super::age::{Age, New};
use super::operands::from_integers;
use super::result::Computed;
use super::{AllKnown, FromIntegers, Kind, Node, inputs_of};

/// `<..>` around the entries of a tuple.
#[derive(Clone, Copy, Debug)]
pub struct Angle<Entries>(pub Entries);

/// An operation on the entries of a tuple.
#[derive(Clone, Copy, Debug)]
pub struct Call<Op, Operands>(pub Op, pub Operands);

/// A call deep in an expression, which is evaluated by itself where it can be. The const evaluator
/// has too few frames for the whole.
#[derive(Clone, Copy, Debug)]
pub struct Settled<N>(pub N);

/// A tuple too long for the impls here, as two.
#[derive(Clone, Copy, Debug)]
pub struct Chain<Front, Back>(pub Front, pub Back);

const fn entries(tuple: Expr<'static>) -> &'static [Expr<'static>] {
    if let Syntax::Tuple(entries) = tuple.node { entries } else { &[] }
}

impl<Entries: Node> Node for Angle<Entries> {
    type Kind = Entries::Kind;
    type Age = Entries::Age;
    const EXPR: Expr<'static> = Expr::new(Syntax::Angle(entries(Entries::EXPR)));
    inputs_of!(node => node.0 => Entries);
}

impl<Op: op::Named, Operands: Node> Node for Call<Op, Operands> {
    type Kind = Operands::Kind;
    type Age = Operands::Age;
    const EXPR: Expr<'static> = Expr::new(Syntax::Call(Op::OP, entries(Operands::EXPR)));
    inputs_of!(node => node.1 => Operands);
}

impl<N: Node> Node for Settled<N> {
    type Kind = N::Kind;
    type Age = N::Age;
    const EXPR: Expr<'static> = match Computed::<N>::SETTLED {
        Some(form) => Expr::new(Syntax::Form(form)),
        None => N::EXPR,
    };
    inputs_of!(node => node.0 => N);
}

impl<Front: Node, Back: Node> Chain<Front, Back> {
    const LEN: usize = entries(Front::EXPR).len() + entries(Back::EXPR).len();
    /// An operation has at most one operand more than a tuple has entries.
    const ENTRIES: &'static [Expr<'static>; MAX_LEAVES + 1] = &{
        let (front, back) = (entries(Front::EXPR), entries(Back::EXPR));
        let (mut all, mut i) = ([Expr::BLANK; MAX_LEAVES + 1], 0);
        while i < Self::LEN {
            all[i] = if i < front.len() {
                front[i]
            } else {
                back[i - front.len()].after_inputs(Front::INPUTS)
            };
            i += 1;
        }
        all
    };
}

impl<Front: Node, Back: Node> Node for Chain<Front, Back> {
    type Kind = <Front::Kind as Kind>::With<Back::Kind>;
    type Age = <Front::Age as Age>::With<Back::Age>;
    const EXPR: Expr<'static> = Expr::new(Syntax::Tuple(Self::ENTRIES.split_at(Self::LEN).0));
    inputs_of!(node => node.0 => Front, node.1 => Back);
}

from_integers! {
    integers;
    [N: FromIntegers] Settled<N> => Self(N::from_integers(integers));
    [E: FromIntegers] Angle<E> => Self(E::from_integers(integers));
    [Op: op::Named, E: FromIntegers] Call<Op, E> => Self(Op::NEW, E::from_integers(integers));
    [F: FromIntegers, B: FromIntegers] Chain<F, B> =>
        Self(F::from_integers(integers), B::from_integers(&integers[F::INPUTS..]));
}

/// The `Kind` or the `Age` of all the entries together.
macro_rules! joined {
    ($property:ident, $none:ty,) => { $none };
    ($property:ident, $none:ty, $last:ident) => { $last::$property };
    ($property:ident, $none:ty, $first:ident $($rest:ident)+) => {
        <$first::$property as $property>::With<joined!($property, $none, $($rest)+)>
    };
}

macro_rules! tuples {
    ($(($($entry:ident $index:tt),*))*) => {$(
        impl<$($entry: Node),*> Node for ($($entry,)*) {
            type Kind = joined!(Kind, AllKnown, $($entry)*);
            type Age = joined!(Age, New, $($entry)*);
            #[allow(unused)]
            const EXPR: Expr<'static> = Expr {
                node: Syntax::Tuple(&{
                    let mut before = 0;
                    [$({
                        let (first_input, node) = (before as u8, $entry::EXPR.node);
                        before += $entry::INPUTS;
                        Expr { node, first_input, ..Expr::BLANK }
                    }),*]
                }),
                ..Expr::BLANK
            };
            inputs_of!(node => $(node.$index => $entry),*);
        }

        impl<$($entry: FromIntegers),*> FromIntegers for ($($entry,)*) {
            #[inline(always)]
            #[allow(unused, clippy::unused_unit)]
            fn from_integers(mut integers: &[usize]) -> Self {
                ($({
                    let entry = $entry::from_integers(integers);
                    integers = &integers[$entry::INPUTS..];
                    entry
                },)*)
            }
        }
    )*};
}

tuples! {
    ()
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
