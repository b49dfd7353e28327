//! An expression as a type, for operands whose values the macro cannot see and for the parts of a
//! tensor.
//!
//! The type holds the syntax, as a constant that the one evaluator reads. A value of it holds just
//! the run-time operands.

pub(crate) mod age;
pub(crate) mod constant;
mod kind;
pub(crate) mod literal;
pub(crate) mod operands;
pub(crate) mod part;
pub(crate) mod result;
pub(crate) mod syntax;

pub(crate) use kind::{AllKnown, FormKnown, Kind, Unknown, Vouched};
use layout_core::lower::Form;
use layout_core::notation::{Expr, Input};

/// A part of an expression. It seals the public traits.
pub trait Node: Copy + Send + Sync {
    /// How much of it is known while compiling.
    type Kind: Kind;
    #[doc(hidden)]
    type Age: age::Age;
    #[doc(hidden)]
    const EXPR: Expr<'static>;
    /// The number of run-time operands.
    #[doc(hidden)]
    const INPUTS: usize = 0;
    /// A bit for each of them whose type is signed.
    #[doc(hidden)]
    const SIGNED: u64 = 0;
    /// Whether an operand has its offsets worked out in `u32`, and so the result has too.
    #[doc(hidden)]
    const IS_NARROW: bool = false;
    /// Whether it is or has in it a tensor's part that does not exist. That was a compile error
    /// where the part was taken, and later checks keep quiet.
    #[doc(hidden)]
    const IS_REFUSED: bool = false;
    /// What is known of it, if it is a mixed layout.
    #[doc(hidden)]
    const FORM: Option<&'static Form> = None;

    /// Writes the run-time operands, in order.
    #[doc(hidden)]
    #[inline(always)]
    fn write_inputs<'a>(&'a self, _out: &mut [Input<'a>]) {}

    /// Writes the run-time integers. Unless they `fit`, one that does not becomes `i64::MIN`, which
    /// everything refuses.
    #[doc(hidden)]
    #[inline(always)]
    fn write_integers(&self, _out: &mut [i64], _fit: bool) {}
}

/// A node whose run-time operands are all `usize`, as a declaration's are.
pub trait FromIntegers: Node {
    /// The node whose operands are the first of `integers`.
    fn from_integers(integers: &[usize]) -> Self;
}

/// The items of a [`Node`] whose run-time operands are those of its parts, in order.
macro_rules! inputs_of {
    ($this:ident => $($part:expr => $type:ty),*) => {
        const IS_NARROW: bool = false $(|| <$type>::IS_NARROW)*;
        const IS_REFUSED: bool = false $(|| <$type>::IS_REFUSED)*;
        $crate::typed::expression::inputs_of!(@values $this => $($part => $type),*);
    };
    (@values $this:ident => $($part:expr => $type:ty),*) => {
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
        fn write_integers(&self, out: &mut [i64], fit: bool) {
            let ($this, mut before) = (self, 0);
            $(
                <$type>::write_integers(&$part, &mut out[before..], fit);
                before += <$type>::INPUTS;
            )*
        }
    };
}

pub(crate) use inputs_of;
