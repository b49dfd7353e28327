//! From an expression to its result, which is a constant, a mixed layout or a run-time value as its
//! operands allow.

use core::marker::PhantomData;
use core::ops::Deref;

use layout_core::limits::MAX_INPUTS;
use layout_core::lower::{Form, Integers};
use layout_core::notation::{Evaluated, Expr, Input, Node as Syntax, Op, Scope};

use super::age::{Age, New};
use super::{AllKnown, FormKnown, Kind, Node};
use crate::typed::counts::Uncounted;
use crate::typed::static_layout::Spec;
use crate::typed::{Mixed, Static};
use crate::{Error, IntTuple, Layout, Map, Swizzle, SymbolicLayout};

/// The layout of a declaration. A refusal is a compile error at the call.
#[track_caller]
pub const fn declared(expr: &Expr<'_>) -> Layout {
    match Scope::EMPTY.layout(expr) {
        Ok(layout) => layout,
        Err(error) => error.panic(),
    }
}

/// Evaluates an assertion. A refusal is a compile error at the call.
#[track_caller]
pub const fn proved(expr: &Expr<'_>) {
    if let Err(error) = Scope::EMPTY.result(expr) {
        error.panic();
    }
}

/// A layout with a bare `?`, from text that the macro has already read.
#[inline]
pub fn symbolic(text: &str) -> SymbolicLayout {
    text.parse().unwrap_or_else(|error: Error| error.panic())
}

/// The constant results of an expression without run-time operands. It keeps its operands' age, so
/// that rustc need not walk a chain to find that.
#[derive(Debug)]
pub struct Computed<N, A = New>(PhantomData<(N, A)>);

impl<N: Node, A: Age> Spec for Computed<N, A> {
    // Without the variable the layout would be a constant of its own, and rustc would check it twice.
    #[allow(clippy::let_and_return)]
    const EXPR: Expr<'static> = Expr {
        node: Syntax::Layout(&{
            let layout = declared(&N::EXPR);
            layout
        }),
        ..Expr::BLANK
    };
    type Counts = Uncounted;
    type Age = A::Started;
}

/// Stands in the user's code, so that rustc names that line if the expression is refused.
#[derive(Debug)]
pub struct Checked<N>(PhantomData<N>);

impl<N: Node> Checked<N> {
    /// Evaluates whatever is known while compiling.
    pub const NOW: Self = {
        assert!(N::INPUTS <= MAX_INPUTS, "a layout takes at most 32 run-time values");
        if matches!(N::EXPR.node, Syntax::Call(Op::ToMap, _)) {
            if N::INPUTS == 0
                && let Err(error) = Scope::EMPTY.map(&N::EXPR)
            {
                error.panic();
            }
        } else if N::INPUTS == 0
            && let Err(error) = Scope::EMPTY.result(&N::EXPR)
        {
            error.panic();
        } else if N::INPUTS > 0
            && !<N::Kind as Kind>::HAS_RUN_TIME_LAYOUT
            && let Err(error) = N::EXPR.check()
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
    pub const fn layout(&self) -> Static<Computed<N, N::Age>> {
        Static::new()
    }

    /// A map.
    #[inline(always)]
    pub const fn map(&self) -> Map {
        Computed::<N>::MAP
    }
}

impl<N: Node> Finish<N, FormKnown> {
    /// A mixed layout.
    #[inline(always)]
    pub fn layout(&self) -> Result<Mixed<N>, Error> {
        Mixed::checked(self.0.0)
    }

    /// A count. A size, rank or depth is worked out from its form, as a layout of that extent.
    #[inline(always)]
    pub fn count(&self) -> Result<usize, Error> {
        let has_form =
            const { matches!(N::EXPR.node, Syntax::Call(Op::Size | Op::Rank | Op::Depth, _)) };
        let (true, Some(form)) = (has_form, Computed::<N>::SETTLED) else { return self.0.count() };
        let mut values = integers(&self.0.0, false);
        form.check(&values, values, u64::MAX)?;
        form.derive(&mut values);
        Ok(form.sizes::<1>(&values)[0])
    }
}

impl<N: Node> AtRunTime<N> {
    /// A run-time layout.
    pub fn layout(&self) -> Result<Layout, Error> {
        evaluate(&self.0)
    }

    /// A run-time map.
    pub fn map(&self) -> Result<Map, Error> {
        with_scope(&self.0, |scope| scope.map(&N::EXPR))
    }
}

/// The layout of `node`, evaluated at run time.
pub(crate) fn evaluate<N: Node>(node: &N) -> Result<Layout, Error> {
    with_scope(node, |scope| scope.layout(&N::EXPR))
}

/// Runs `evaluate` on the run-time operands of `node`.
fn with_scope<N: Node, T>(node: &N, evaluate: impl FnOnce(Scope<'_>) -> T) -> T {
    let mut inputs = [Input::Int(0); MAX_INPUTS];
    node.write_inputs(&mut inputs);
    evaluate(Scope::new(&inputs))
}

/// The run-time integers of `node`, without those derived from them.
#[inline(always)]
pub(crate) fn integers<N: Node>(node: &N, fit: bool) -> Integers {
    let mut integers: Integers = [0; _];
    node.write_integers(&mut integers, fit);
    integers
}

impl<N: Node> Computed<N> {
    /// The form, if it is just what evaluating the expression on its values would give.
    pub(super) const SETTLED: Option<&'static Form> = const {
        &if <N::Kind as Kind>::HAS_RUN_TIME_LAYOUT {
            None
        } else {
            match N::EXPR.form(N::INPUTS) {
                Ok(Some(form)) if form.is_settled() => Some(form),
                _ => None,
            }
        }
    }
    .as_ref();
}

/// The layout of `node`, if its form gives it without an evaluation.
#[inline]
pub(super) fn settled_layout<N: Node>(node: &N) -> Option<Layout> {
    Computed::<N>::SETTLED?.bind(&integers(node, false)).ok()
}

impl<N: Node> Computed<N> {
    /// The result, as a map.
    #[allow(long_running_const_eval)]
    pub const MAP: Map = match Scope::EMPTY.map(&N::EXPR) {
        Ok(map) => map,
        Err(error) => error.panic(),
    };
    /// The result, if it has a tuple as its origin.
    pub const PLACED: crate::Placed = crate::unwrap!(Self::MAP.to_placed());
}

/// Defines each kind of result that is no layout, as a constant and at run time.
macro_rules! other_results {
    ($($constant:ident $method:ident: $type:ty = $($pattern:pat => $result:expr),+;)*) => {$(
        const fn $method(value: Result<Evaluated, Error>) -> Result<$type, Error> {
            match value {
                $(Ok($pattern) => Ok($result),)+
                #[allow(unreachable_patterns)]
                Ok(_) => panic!("an operation gave another kind of value than its signature says"),
                Err(error) => Err(error),
            }
        }

        impl<N: Node> Computed<N> {
            /// The result.
            pub const $constant: $type = match $method(Scope::EMPTY.result(&N::EXPR)) {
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
                $method(with_scope(&self.0, |scope| scope.result(&N::EXPR)))
            }
        }
    )*};
}

other_results! {
    COUNT count: usize = Evaluated::Int(count) => count as usize;
    BOOL bool: bool = Evaluated::Bool(truth) => truth;
    TUPLE tuple: IntTuple = Evaluated::Int(value) => IntTuple::int(value), Evaluated::Tuple(tuple) => tuple;
    SWIZZLE swizzle: Swizzle = Evaluated::Swizzle(swizzle) => swizzle;
    TILER tiler: crate::Tiler = Evaluated::Tiler(tiler) => tiler;
    COORD coord: crate::Coord = Evaluated::Coord(coordinate) => coordinate;
}
