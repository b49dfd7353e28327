//! From a recorded expression to its result, which is a constant, a mixed layout or a run-time
//! value as its operands allow.

use core::marker::PhantomData;
use core::ops::Deref;

use layout_core::limits::MAX_INPUTS;
use layout_core::lower::Pattern;
use layout_core::notation::{Expr, Input, Scope};

use super::counts::Uncounted;
use super::fixed::Spec;
use super::recorded::{AllKnown, FormKnown, Kind, Node};
use crate::{Error, IntTuple, Layout, Mixed, Static, Swizzle, SymbolicLayout, Value};

/// The layout of a declaration. A refusal is a compile error at the call.
#[track_caller]
pub const fn declared(expr: &Expr<'_>) -> Layout {
    match Scope::SYMBOLIC.layout(expr) {
        Ok(layout) => layout,
        Err(error) => error.panic(),
    }
}

/// Evaluates an assertion. A refusal is a compile error at the call.
#[track_caller]
pub const fn proved(expr: &Expr<'_>) {
    if let Err(error) = Scope::SYMBOLIC.evaluate(expr) {
        error.panic();
    }
}

/// A layout with a bare `?`, from text that the macro has already read.
pub fn symbolic(text: &str) -> SymbolicLayout {
    text.parse().unwrap_or_else(|error: Error| error.panic())
}

/// The constant results of an expression without run-time operands.
#[derive(Debug)]
pub struct Computed<N>(PhantomData<N>);

impl<N: Node> Spec for Computed<N> {
    const LAYOUT: &'static Layout = &declared(&N::EXPR);
    type Counts = Uncounted;
}

/// Stands in the user's code, so that rustc names that line if the expression is refused.
#[derive(Debug)]
pub struct Checked<N>(PhantomData<N>);

impl<N: Node> Checked<N> {
    /// Evaluates whatever is known while compiling.
    pub const NOW: Self = {
        assert!(N::INPUTS <= MAX_INPUTS, "a layout takes at most 32 run-time values");
        if N::INPUTS == 0
            && let Err(error) = Scope::SYMBOLIC.evaluate(&N::EXPR)
        {
            error.panic();
        }
        if N::INPUTS > 0
            && !<N::Kind as Kind>::HAS_RUN_TIME_LAYOUT
            && let Err(error) = Pattern::check(&N::EXPR)
        {
            error.panic();
        }
        Self(PhantomData)
    };
}

/// An expression with `&value` or `?value` in it. Which `layout` method it has depends on `Kind`.
#[derive(Debug)]
pub struct Finish<N, Kind>(AtRunTime<N>, PhantomData<Kind>);

/// The methods of a `Finish` whose kind has none of its own, or is not known.
#[derive(Debug)]
pub struct AtRunTime<N>(N);

/// Starts a `Finish`.
#[inline(always)]
pub const fn finish<N: Node>(node: N, _: Checked<N>) -> Finish<N, N::Kind> {
    Finish(AtRunTime(node), PhantomData)
}

impl<N, Kind> Deref for Finish<N, Kind> {
    type Target = AtRunTime<N>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<N: Node> Finish<N, AllKnown> {
    /// A static layout.
    #[inline(always)]
    pub const fn layout(&self) -> Static<Computed<N>> {
        Static::new()
    }
}

impl<N: Node> Finish<N, FormKnown> {
    /// A mixed layout.
    #[inline]
    pub fn layout(&self) -> Result<Mixed<N>, Error> {
        Mixed::checked(self.0.0)
    }
}

impl<N: Node> AtRunTime<N> {
    /// A run-time layout.
    pub fn layout(&self) -> Result<Layout, Error> {
        with_scope(&self.0, |scope| scope.layout(&N::EXPR))
    }
}

/// Runs `evaluate` on the run-time operands of `node`.
pub(super) fn with_scope<N: Node, T>(node: &N, evaluate: impl FnOnce(Scope<'_>) -> T) -> T {
    let mut inputs = [Input::Int(0); MAX_INPUTS];
    node.write_inputs(&mut inputs);
    evaluate(Scope::new(&inputs))
}

/// Defines each kind of result that is no layout, as a constant and at run time.
macro_rules! other_results {
    ($($constant:ident $method:ident: $type:ty = $($pattern:pat => $result:expr),+;)*) => {$(
        const fn $method(value: Result<Value, Error>) -> Result<$type, Error> {
            match value {
                $(Ok($pattern) => Ok($result),)+
                #[allow(unreachable_patterns)]
                Ok(_) => panic!("an operation gave another kind of value than its signature says"),
                Err(error) => Err(error),
            }
        }

        impl<N: Node> Computed<N> {
            /// The result.
            pub const $constant: $type = match $method(Scope::SYMBOLIC.evaluate(&N::EXPR)) {
                Ok(result) => result,
                Err(error) => error.panic(),
            };
        }

        impl<N: Node> Finish<N, AllKnown> {
            /// The result.
            #[inline(always)]
            pub const fn $method(&self) -> $type {
                Computed::<N>::$constant
            }
        }

        impl<N: Node> AtRunTime<N> {
            /// The result.
            pub fn $method(&self) -> Result<$type, Error> {
                $method(with_scope(&self.0, |scope| scope.evaluate(&N::EXPR)))
            }
        }
    )*};
}

other_results! {
    COUNT count: usize = Value::Int(count) => count as usize;
    BOOL bool: bool = Value::Bool(truth) => truth;
    TUPLE tuple: IntTuple = Value::Int(value) => IntTuple::int(value), Value::Tuple(tuple) => tuple;
    SWIZZLE swizzle: Swizzle = Value::Swizzle(swizzle) => swizzle;
    TILER tiler: crate::Tiler = Value::Tiler(tiler) => tiler;
    COORD coord: crate::Coord = Value::Coord(coordinate) => coordinate;
}
