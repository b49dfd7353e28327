//! An expression as a type, for operands whose values the macro cannot see.
//!
//! The type holds the syntax, as a constant that the one evaluator reads. A value of it holds just
//! the run-time operands.

use core::marker::PhantomData;

use layout_core::limits::MAX_LEAVES;
use layout_core::notation::{Expr, Input as Slot, Node as Syntax, op};

use super::fixed::Spec;
use crate::{AnyLayout, Layout, Static};

/// A part of a recorded expression. It seals the public traits.
pub trait Node: Copy + Send + Sync {
    /// How much of it is known while compiling.
    type Kind: Kind;
    #[doc(hidden)]
    const EXPR: Expr<'static>;
    /// The number of run-time operands.
    #[doc(hidden)]
    const INPUTS: usize = 0;
    /// A bit for each of them whose type is signed.
    #[doc(hidden)]
    const SIGNED: u64 = 0;

    /// Writes the run-time operands, in order.
    #[doc(hidden)]
    #[inline(always)]
    fn write_inputs<'a>(&'a self, _out: &mut [Slot<'a>]) {}

    /// Writes the run-time integers, once they are known to fit.
    #[doc(hidden)]
    #[inline(always)]
    fn write_integers(&self, _out: &mut [i64]) {}
}

/// The less that is known of any operand, the less is known of the result.
pub trait Kind {
    const HAS_RUN_TIME_LAYOUT: bool = false;
    type With<Other: Kind>: Kind;
    type WithIntegers: Kind;
    /// The type of a tensor's part: static if all is known, else a run-time value.
    type Layout<S: Spec>: AnyLayout;

    /// `value` as that type. If all is known, it must be the layout of `S`.
    fn layout<S: Spec>(value: &Layout) -> Self::Layout<S>;
}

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
    type Layout<S: Spec> = Static<S>;

    #[inline]
    fn layout<S: Spec>(_: &Layout) -> Static<S> {
        Static::new()
    }
}

impl Kind for FormKnown {
    type With<Other: Kind> = Other::WithIntegers;
    type WithIntegers = Self;
    type Layout<S: Spec> = Layout;

    fn layout<S: Spec>(value: &Layout) -> Layout {
        *value
    }
}

impl Kind for Unknown {
    const HAS_RUN_TIME_LAYOUT: bool = true;
    type With<Other: Kind> = Self;
    type WithIntegers = Self;
    type Layout<S: Spec> = Layout;

    fn layout<S: Spec>(value: &Layout) -> Layout {
        *value
    }
}

/// A literal or `{ constant }`.
#[derive(Clone, Copy, Debug)]
pub struct Int<const VALUE: i64>;

/// A `usize` constant or const parameter, which a type cannot cast.
#[derive(Clone, Copy, Debug)]
pub struct Count<const VALUE: usize>;

/// `_`.
#[derive(Clone, Copy, Debug)]
pub struct Free;

/// A layout type or a `TileShape`.
#[derive(Clone, Copy, Debug)]
pub struct Name<L>(pub PhantomData<L>);

/// `?value`.
#[derive(Clone, Copy, Debug)]
pub struct Input<T>(pub T);

/// `<..>` around the entries of a tuple.
#[derive(Clone, Copy, Debug)]
pub struct Angle<Entries>(pub Entries);

/// An operation on the entries of a tuple.
#[derive(Clone, Copy, Debug)]
pub struct Call<Op, Operands>(pub Op, pub Operands);

/// A tuple too long for the impls here, as two.
#[derive(Clone, Copy, Debug)]
pub struct Chain<Front, Back>(pub Front, pub Back);

/// The integer types, which `?value` and `{ constant }` may have.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an integer type")]
pub trait Integer: Copy + Send + Sync {
    const SIGNED: bool;

    /// The value, or if that does not fit, `i64::MIN`, which every operation refuses.
    fn checked(self) -> i64;

    fn unchecked(self) -> i64;
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Integer for $int {
            const SIGNED: bool = <$int>::MIN != 0;

            fn checked(self) -> i64 {
                i64::try_from(self).unwrap_or(i64::MIN)
            }

            #[inline(always)]
            fn unchecked(self) -> i64 {
                self as i64
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// Refuses a `{ constant }` that `as` would convert though it is no integer.
pub const fn integer<T: Integer>(value: T) -> T {
    value
}

/// A constant, given as `value as i128` and whether it is above 0, which a wrapped `u128` is too.
#[track_caller]
pub const fn constant(wide: i128, positive: bool) -> i64 {
    assert!(
        wide.unsigned_abs() <= i64::MAX as u128 && positive == (wide > 0),
        "a constant in a layout overflows: the limit is 9223372036854775807 in magnitude"
    );
    wide as i64
}

/// `&value`.
pub const fn operand<L: AnyLayout>(layout: &L) -> L {
    *layout
}

const fn entries(tuple: Expr<'static>) -> &'static [Expr<'static>] {
    if let Syntax::Tuple(entries) = tuple.node { entries } else { &[] }
}

impl<const VALUE: i64> Node for Int<VALUE> {
    type Kind = AllKnown;
    const EXPR: Expr<'static> = Expr::new(Syntax::Int(VALUE));
}

impl<const VALUE: usize> Node for Count<VALUE> {
    type Kind = AllKnown;
    const EXPR: Expr<'static> = Expr::new(Syntax::Int(constant(VALUE as i128, VALUE > 0)));
}

impl Node for Free {
    type Kind = AllKnown;
    const EXPR: Expr<'static> = Expr::new(Syntax::Free);
}

/// What a name can stand for where a layout or a tiler is wanted.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a static layout type",
    note = "in `layout!`, a name is a layout type here; write `&name` for a value, and `{{ NAME }}` for an integer constant"
)]
pub trait Named: Node<Kind = AllKnown> {}

impl<S: Spec> Named for Static<S> {}

impl<L: Named> Node for Name<L> {
    type Kind = AllKnown;
    const EXPR: Expr<'static> = L::EXPR;
}

impl<T: Integer> Node for Input<T> {
    type Kind = FormKnown;
    const EXPR: Expr<'static> = Expr::new(Syntax::Input(0));
    const INPUTS: usize = 1;
    const SIGNED: u64 = T::SIGNED as u64;

    fn write_inputs<'a>(&'a self, out: &mut [Slot<'a>]) {
        out[0] = Slot::Int(self.0.checked());
    }

    #[inline(always)]
    fn write_integers(&self, out: &mut [i64]) {
        out[0] = self.0.unchecked();
    }
}

impl Node for Layout {
    type Kind = Unknown;
    const EXPR: Expr<'static> = Expr::new(Syntax::Input(0));
    const INPUTS: usize = 1;

    fn write_inputs<'a>(&'a self, out: &mut [Slot<'a>]) {
        out[0] = Slot::Layout(self);
    }
}

/// The items of a [`Node`] whose run-time operands are those of its parts, in order.
macro_rules! inputs_of {
    ($this:ident => $($part:expr => $type:ty),*) => {
        const INPUTS: usize = 0 $(+ <$type>::INPUTS)*;
        #[allow(unused)]
        const SIGNED: u64 = {
            let (mut signed, mut before) = (0, 0);
            $(
                signed |= <$type>::SIGNED.unbounded_shl(before as u32);
                before += <$type>::INPUTS;
            )*
            signed
        };

        #[allow(unused)]
        fn write_inputs<'a>(&'a self, out: &mut [layout_core::notation::Input<'a>]) {
            let ($this, mut before) = (self, 0);
            $(
                <$type>::write_inputs(&$part, &mut out[before..]);
                before += <$type>::INPUTS;
            )*
        }

        #[inline(always)]
        #[allow(unused)]
        fn write_integers(&self, out: &mut [i64]) {
            let ($this, mut before) = (self, 0);
            $(
                <$type>::write_integers(&$part, &mut out[before..]);
                before += <$type>::INPUTS;
            )*
        }
    };
}

pub(super) use inputs_of;

impl<L: Node> Node for &L {
    type Kind = L::Kind;
    const EXPR: Expr<'static> = L::EXPR;
    inputs_of!(node => **node => L);
}

impl<Entries: Node> Node for Angle<Entries> {
    type Kind = Entries::Kind;
    const EXPR: Expr<'static> = Expr::new(Syntax::Angle(entries(Entries::EXPR)));
    inputs_of!(node => node.0 => Entries);
}

impl<Op: op::Named, Operands: Node> Node for Call<Op, Operands> {
    type Kind = Operands::Kind;
    const EXPR: Expr<'static> = Expr::new(Syntax::Call(Op::OP, entries(Operands::EXPR)));
    inputs_of!(node => node.1 => Operands);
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
    const EXPR: Expr<'static> = Expr::new(Syntax::Tuple(Self::ENTRIES.split_at(Self::LEN).0));
    inputs_of!(node => node.0 => Front, node.1 => Back);
}

macro_rules! joined_kind {
    () => { AllKnown };
    ($last:ident) => { $last::Kind };
    ($first:ident $($rest:ident)+) => { <$first::Kind as Kind>::With<joined_kind!($($rest)+)> };
}

macro_rules! tuples {
    ($(($($entry:ident $index:tt),*))*) => {$(
        impl<$($entry: Node),*> Node for ($($entry,)*) {
            type Kind = joined_kind!($($entry)*);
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
