//! The type of a layout that the macro worked out itself. Equal layouts spell it alike.

use core::marker::PhantomData;

use layout_core::notation::{Expr, LiteralSwizzle, Node as Syntax};

use super::age::New;
use super::{AllKnown, Node};
use crate::typed::static_layout::Spec;

/// Nested tuples of [`Leaf`], their counts, and a [`Sw`] or none.
///
/// Safe code can name it, so its numbers are checked as those of any layout are:
///
/// ```
/// # use layout_dsl::{__private::{Leaf, Uncounted, Written}, Static, tensor::Tensor};
/// type Honest = Static<Written<(Leaf<9, 1>, Leaf<1, 0>, Leaf<11, 1>), Uncounted>>;
/// assert!(Tensor::new(&[0; 2][..], Honest::new()).is_err());
/// ```
///
/// ```compile_fail,E0080
/// # use layout_dsl::{__private::{Leaf, Uncounted, Written}, Static, tensor::Tensor};
/// type Forged = Static<Written<(Leaf<-9, -1>, Leaf<-1, 0>, Leaf<11, -1>), Uncounted>>;
/// assert!(Tensor::new(&[0; 2][..], Forged::new()).is_err());
/// ```
#[derive(Debug)]
pub struct Written<Modes, Counts, Swizzle = ()>(PhantomData<(Modes, Counts, Swizzle)>);

/// `EXTENT:STRIDE`, with the bits of a coordinate stride's basis.
#[derive(Clone, Copy, Debug)]
pub struct Leaf<const EXTENT: i64, const STRIDE: i64, const BASIS: u64 = 0>;

/// `Sw<B,M,S> o OFFSET o`, on the bytes of elements of `ELEMENT_BITS` unless that is 0.
#[derive(Debug)]
pub struct Sw<const B: i64, const M: i64, const S: i64, const ELEMENT_BITS: i64, const OFFSET: i64>;

impl<const EXTENT: i64, const STRIDE: i64, const BASIS: u64> Node for Leaf<EXTENT, STRIDE, BASIS> {
    type Kind = AllKnown;
    type Age = New;
    const EXPR: Expr<'static> = Expr { node: Syntax::Leaf(EXTENT, STRIDE, BASIS), ..Expr::BLANK };
}

/// A [`Sw`] or `()`.
pub trait Prefix {
    const NUMBERS: &'static Option<LiteralSwizzle>;
}

impl Prefix for () {
    const NUMBERS: &'static Option<LiteralSwizzle> = &None;
}

impl<const B: i64, const M: i64, const S: i64, const BITS: i64, const OFFSET: i64> Prefix
    for Sw<B, M, S, BITS, OFFSET>
{
    const NUMBERS: &'static Option<LiteralSwizzle> = &Some([B, M, S, BITS, OFFSET]);
}

impl<Modes: Node, Counts, Swizzle: Prefix> Spec for Written<Modes, Counts, Swizzle> {
    const EXPR: Expr<'static> =
        Expr { node: Syntax::Written(&Modes::EXPR, Swizzle::NUMBERS), ..Expr::BLANK };
    type Counts = Counts;
    type Age = New;
}
