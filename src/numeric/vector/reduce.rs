//! Folding a vector's lanes, whole or along dimensions.

use super::shape::{lane_at, padded};
use super::{Shape1, Shape2, Shape3, Vector, VectorShape};
use crate::numeric::{Numeric, arithmetic};

/// How lanes are combined. Integers wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReduceOp {
    /// The sum.
    Add,
    /// The product.
    Mul,
    /// The least. NaN is skipped, and -0 is below +0.
    Min,
    /// The greatest. NaN is skipped, and +0 is above -0.
    Max,
}

impl ReduceOp {
    #[inline]
    fn fold<T: Numeric>(self, acc: Option<T>, lanes: impl Iterator<Item = T>) -> T {
        let combine = |a, b| match self {
            Self::Add => arithmetic::add(a, b),
            Self::Mul => arithmetic::mul(a, b),
            Self::Min => arithmetic::min(a, b),
            Self::Max => arithmetic::max(a, b),
        };
        acc.into_iter().chain(lanes).reduce(combine).expect("a vector has a lane")
    }

    #[inline]
    fn fold_all<T: Numeric, S: VectorShape>(self, acc: Option<T>, vector: Vector<T, S>) -> T {
        let slices = vector.to_elements().chunks(S::NUMEL / S::EXTENTS[0]);
        self.fold(acc, slices.map(|slice| self.fold(None, slice.iter().copied())))
    }

    /// Folds the dimensions marked in `gone`, which is padded to rank 3.
    #[inline]
    fn fold_along<T: Numeric, S: VectorShape, R: VectorShape>(
        self,
        gone: [bool; 3],
        acc: Option<Vector<T, R>>,
        vector: Vector<T, S>,
    ) -> Vector<T, R> {
        let extents = padded::<S>();
        // Spreads a row-major count over the dimensions that go, or those that stay.
        let spread = |mut count: usize, going: bool| {
            let mut at = [0; 3];
            for dim in (0..3).rev().filter(|&dim| gone[dim] == going) {
                (at[dim], count) = (count % extents[dim], count / extents[dim]);
            }
            lane_at::<S>(at)
        };
        Vector::from_fn(|i| {
            let lanes = (0..S::NUMEL / R::NUMEL).map(|j| spread(i, false) + spread(j, true));
            let acc = acc.map(|acc| acc.to_elements()[i]);
            self.fold(acc, lanes.map(|lane| vector.to_elements()[lane]))
        })
    }
}

/// Dimension `D` of a vector, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dim<const D: usize>;

/// Dimensions of a vector of shape `S`: a [`Dim`], or a tuple of distinct ones.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not name dimensions of a vector of shape `{S}`",
    note = "give `Dim::<D>` or a tuple of them, distinct and below the rank"
)]
pub trait Dims<S: VectorShape>: Sealed {
    /// What is left: a vector of the other dimensions, or a scalar if there are none.
    type Reduced<T: Numeric>;

    #[doc(hidden)]
    fn reduce<T: Numeric>(
        op: ReduceOp,
        acc: Option<Self::Reduced<T>>,
        vector: Vector<T, S>,
    ) -> Self::Reduced<T>;
}

#[allow(unreachable_pub, reason = "seals a public trait")]
pub trait Sealed {}
impl<const D: usize> Sealed for Dim<D> {}
impl<A: Sealed, B: Sealed> Sealed for (A, B) {}
impl<A: Sealed, B: Sealed, C: Sealed> Sealed for (A, B, C) {}

macro_rules! dims {
    ($shape:ident $extents:tt: $($($list:tt)|+ => $rest:tt,)*) => {
        $($(dims!(@one $shape $extents $list $rest);)+)*
    };
    (@one $shape:ident [$($extent:ident)*] [$($dim:literal)*] $rest:tt) => {
        #[diagnostic::do_not_recommend]
        #[allow(unused_parens)]
        impl<$(const $extent: usize),*> Dims<$shape<$($extent),*>> for ($(Dim<$dim>),*) {
            type Reduced<T: Numeric> = dims!(@type T $rest);

            #[inline]
            fn reduce<T: Numeric>(
                op: ReduceOp,
                acc: Option<Self::Reduced<T>>,
                vector: Vector<T, $shape<$($extent),*>>,
            ) -> Self::Reduced<T> {
                dims!(@fold op acc vector [$($dim)*] $rest)
            }
        }
    };
    (@type $T:ident []) => { $T };
    (@type $T:ident [$rest:ty]) => { Vector<$T, $rest> };
    (@fold $op:ident $acc:ident $vector:ident $dims:tt []) => { $op.fold_all($acc, $vector) };
    (@fold $op:ident $acc:ident $vector:ident [$($dim:literal)*] $rest:tt) => {{
        let mut gone = [false; 3];
        $(gone[3 - $vector.shape().len() + $dim] = true;)*
        $op.fold_along(gone, $acc, $vector)
    }};
}

dims! { Shape1[N]: [0] => [], }
dims! { Shape2[M N]: [0] => [Shape1<N>], [1] => [Shape1<M>], [0 1] | [1 0] => [], }
dims! { Shape3[L M N]:
    [0] => [Shape2<M, N>], [1] => [Shape2<L, N>], [2] => [Shape2<L, M>],
    [0 1] | [1 0] => [Shape1<N>], [0 2] | [2 0] => [Shape1<M>], [1 2] | [2 1] => [Shape1<L>],
    [0 1 2] | [0 2 1] | [1 0 2] | [1 2 0] | [2 0 1] | [2 1 0] => [],
}

impl<T: Numeric, S: VectorShape> Vector<T, S> {
    /// Folds all lanes, rounding at each step: first each slice of dimension 0, in row-major order,
    /// then the partial results.
    ///
    /// ```
    /// use layout_dsl::numeric::{ReduceOp, Vector};
    ///
    /// assert_eq!(Vector::new([3.0; 4]).reduce(ReduceOp::Add), 12.0);
    /// ```
    #[inline]
    pub fn reduce(self, op: ReduceOp) -> T {
        op.fold_all(None, self)
    }

    /// [`reduce`](Self::reduce), with the fold of the partial results starting from `acc`.
    #[inline]
    pub fn reduce_with(self, op: ReduceOp, acc: T) -> T {
        op.fold_all(Some(acc), self)
    }

    /// Folds along `dims`, in row-major order, and they disappear. All of them give
    /// [`reduce`](Self::reduce).
    ///
    /// ```
    /// use layout_dsl::numeric::{Dim, ReduceOp, Vector};
    ///
    /// let ones = Vector::new([[[1; 8]; 4]; 2]);
    /// assert_eq!(ones.reduce_dims(ReduceOp::Add, Dim::<1>).to_array(), [[4; 8]; 2]);
    /// assert_eq!(ones.reduce_dims(ReduceOp::Add, (Dim::<0>, Dim::<2>)).to_array(), [16; 4]);
    /// ```
    #[inline]
    pub fn reduce_dims<D: Dims<S>>(self, op: ReduceOp, _dims: D) -> D::Reduced<T> {
        D::reduce(op, None, self)
    }

    /// [`reduce_dims`](Self::reduce_dims), starting from `acc`: a scalar, or a vector of the
    /// result's shape.
    #[inline]
    pub fn reduce_dims_with<D: Dims<S>>(
        self,
        op: ReduceOp,
        _dims: D,
        acc: impl Into<D::Reduced<T>>,
    ) -> D::Reduced<T> {
        D::reduce(op, Some(acc.into()), self)
    }
}
