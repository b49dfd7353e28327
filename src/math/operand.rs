//! What the functions take: a scalar, or a vector of them.

use crate::numeric::{Numeric, Vector, VectorShape};

/// A scalar or a [`Vector`]. A scalar counts as one lane.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a number nor a `Vector` of numbers")]
pub trait Operand: Sealed + Copy {
    /// The type of a lane.
    type Lane: Numeric;
    /// The same shape with lanes of type `U`.
    type Of<U: Numeric>: Operand<Lane = U>;

    #[doc(hidden)]
    fn lane_at(&self, lane: usize) -> Self::Lane;

    #[doc(hidden)]
    fn from_lanes(lane: impl FnMut(usize) -> Self::Lane) -> Self;
}

#[allow(unreachable_pub, reason = "seals a public trait")]
pub trait Sealed {}
impl<T: Numeric> Sealed for T {}
impl<T: Numeric, S: VectorShape> Sealed for Vector<T, S> {}

#[diagnostic::do_not_recommend]
impl<T: Numeric> Operand for T {
    type Lane = T;
    type Of<U: Numeric> = U;

    #[inline]
    fn lane_at(&self, _: usize) -> T {
        *self
    }

    #[inline]
    fn from_lanes(mut lane: impl FnMut(usize) -> T) -> T {
        lane(0)
    }
}

impl<T: Numeric, S: VectorShape> Operand for Vector<T, S> {
    type Lane = T;
    type Of<U: Numeric> = Vector<U, S>;

    #[inline]
    fn lane_at(&self, lane: usize) -> T {
        self.to_elements()[lane]
    }

    #[inline]
    fn from_lanes(lane: impl FnMut(usize) -> T) -> Self {
        Self::from_fn(lane)
    }
}

/// Applies `f` to the operands' lanes, place by place.
#[inline]
pub(super) fn lanewise<X: Operand, Y: Operand, const N: usize>(
    operands: [X; N],
    f: impl Fn([X::Lane; N]) -> Y::Lane,
) -> Y {
    Y::from_lanes(|i| f(operands.each_ref().map(|operand| operand.lane_at(i))))
}
