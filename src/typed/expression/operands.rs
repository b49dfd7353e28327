//! The leaves of an expression.

use core::marker::PhantomData;

use layout_core::lower::Form;
use layout_core::notation::{Expr, Input as Operand, Node as Syntax, Promise};

use super::age::New;
use super::{AllKnown, FormKnown, FromIntegers, Node, Unknown, inputs_of};
use crate::typed::static_layout::Spec;
use crate::{Layout, Map};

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
// Within a `Result`, narrow integers would straddle the words of its error, and then stay in memory.
#[cfg_attr(any(target_arch = "nvptx64", target_arch = "amdgpu"), repr(align(8)))]
pub struct Input<T>(pub T);

/// The run-time integer so many before the next, once more. It takes no space.
#[derive(Clone, Copy, Debug)]
pub struct Again<const BACK: u8>;

/// An [`Input`] or an [`Again`] with `{div=MULTIPLE}`, and perhaps `{min=0}`.
#[derive(Clone, Copy, Debug)]
pub struct Promised<N, const MULTIPLE: i64, const MAY_BE_ZERO: bool>(pub N);

/// A mixed layout whose offsets are worked out in `u32`.
#[derive(Clone, Copy, Debug)]
pub struct Narrow<N>(pub(crate) N);

/// A layout as it is, even if its own expression could have given other leaves.
#[derive(Clone, Copy, Debug)]
pub struct AsIs<L>(pub(crate) L);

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

            #[inline(always)]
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

impl<const VALUE: i64> Node for Int<VALUE> {
    type Kind = AllKnown;
    type Age = New;
    const EXPR: Expr<'static> = Expr::new(Syntax::Int(VALUE));
}

impl<const VALUE: usize> Node for Count<VALUE> {
    type Kind = AllKnown;
    type Age = New;
    const EXPR: Expr<'static> = Expr::new(Syntax::Int(constant(VALUE as i128, VALUE > 0)));
}

impl Node for Free {
    type Kind = AllKnown;
    type Age = New;
    const EXPR: Expr<'static> = Expr::new(Syntax::Free);
}

/// What a name can stand for where a layout or a tiler is wanted.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a static layout type",
    note = "in `layout!`, a name is a layout type here; write `&name` for a value, and `{{ NAME }}` for an integer constant"
)]
pub trait Named: Node<Kind = AllKnown> {
    /// What has its expression. Each constant on the way there counts against rustc's limit on the
    /// depth of a chain of declarations.
    #[doc(hidden)]
    type NamedSpec: Spec;
}

impl<L: Named> Node for Name<L> {
    type Kind = AllKnown;
    type Age = New;
    const EXPR: Expr<'static> = L::EXPR;
}

impl<T: Integer> Node for Input<T> {
    type Kind = FormKnown;
    type Age = New;
    const EXPR: Expr<'static> = Expr::new(Syntax::Input(0, Promise::NONE));
    const INPUTS: usize = 1;
    const SIGNED: u64 = T::SIGNED as u64;

    fn write_inputs<'a>(&'a self, out: &mut [Operand<'a>]) {
        out[0] = Operand::Int(self.0.checked());
    }

    #[inline(always)]
    fn write_integers(&self, out: &mut [i64], fit: bool) {
        out[0] = if fit { self.0.unchecked() } else { self.0.checked() };
    }
}

impl<const BACK: u8> Node for Again<BACK> {
    type Kind = FormKnown;
    type Age = New;
    const EXPR: Expr<'static> = Expr::new(Syntax::Again(BACK, Promise::NONE));
}

impl<N: Node, const MULTIPLE: i64, const MAY_BE_ZERO: bool> Node
    for Promised<N, MULTIPLE, MAY_BE_ZERO>
{
    type Kind = N::Kind;
    type Age = N::Age;
    const EXPR: Expr<'static> = {
        let mut expr = N::EXPR;
        if let Syntax::Input(_, promise) | Syntax::Again(_, promise) = &mut expr.node {
            *promise = Promise { multiple: MULTIPLE, may_be_zero: MAY_BE_ZERO };
        }
        expr
    };
    inputs_of!(node => node.0 => N);
}

impl<N: Node> Node for Narrow<N> {
    type Kind = N::Kind;
    type Age = N::Age;
    const EXPR: Expr<'static> = N::EXPR;
    const IS_NARROW: bool = true;
    const IS_REFUSED: bool = N::IS_REFUSED;
    inputs_of!(@values node => node.0 => N);
}

impl<L: Node> Node for AsIs<L> {
    type Kind = L::Kind;
    type Age = L::Age;
    const EXPR: Expr<'static> = match L::FORM {
        Some(form) if !form.may_shrink() => Expr::new(Syntax::Form(form)),
        _ => L::EXPR,
    };
    inputs_of!(node => node.0 => L);
}

impl Node for Layout {
    type Kind = Unknown;
    type Age = New;
    const EXPR: Expr<'static> = Expr::new(Syntax::Input(0, Promise::NONE));
    const INPUTS: usize = 1;

    fn write_inputs<'a>(&'a self, out: &mut [Operand<'a>]) {
        out[0] = Operand::Layout(self);
    }
}

impl Node for Map {
    type Kind = Unknown;
    type Age = New;
    const EXPR: Expr<'static> = Layout::EXPR;
    const INPUTS: usize = 1;

    fn write_inputs<'a>(&'a self, out: &mut [Operand<'a>]) {
        out[0] = self.as_layout().map_or(Operand::Map(self), Operand::Layout);
    }
}

impl<L: Node> Node for &L {
    type Kind = L::Kind;
    type Age = L::Age;
    const EXPR: Expr<'static> = L::EXPR;
    const FORM: Option<&'static Form> = L::FORM;
    inputs_of!(node => **node => L);
}

macro_rules! from_integers {
    ($integers:ident; $([$($parameters:tt)*] $type:ty => $node:expr;)*) => {$(
        impl<$($parameters)*> FromIntegers for $type {
            #[inline(always)]
            #[allow(unused_variables)]
            fn from_integers($integers: &[usize]) -> Self {
                $node
            }
        }
    )*};
}

pub(super) use from_integers;

from_integers! {
    integers;
    [const VALUE: i64] Int<VALUE> => Self;
    [const VALUE: usize] Count<VALUE> => Self;
    [] Free => Self;
    [L: Named] Name<L> => Self(PhantomData);
    [] Input<usize> => Self(integers[0]);
    [const BACK: u8] Again<BACK> => Self;
    [N: FromIntegers, const M: i64, const Z: bool] Promised<N, M, Z> => Self(N::from_integers(integers));
}
