//! Arithmetic on vectors, lane by lane.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Sub};

use super::{Shape1, Shape2, Vector, VectorShape};
use crate::numeric::scalar::*;
use crate::numeric::{Integer, Numeric, arithmetic};

macro_rules! binary {
    ($($family:ident: $trait:ident $method:ident = $lane:path;)*) => {$(
        impl<T: $family, S: VectorShape> $trait for Vector<T, S> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip_map(other, $lane)
            }
        }

        impl<T: $family, S: VectorShape, U: $family> $trait<U> for Vector<T, S> {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn $method(self, scalar: U) -> Self {
                self.zip_map(Self::splat(scalar.to()), $lane)
            }
        }
    )*};
}

binary! {
    Numeric: Add add = arithmetic::add;
    Numeric: Sub sub = arithmetic::sub;
    Numeric: Mul mul = arithmetic::mul;
    Numeric: Div div = arithmetic::div;
    Numeric: Rem rem = arithmetic::rem;
    Integer: BitAnd bitand = T::bitand;
    Integer: BitOr bitor = T::bitor;
    Integer: BitXor bitxor = T::bitxor;
}

/// The orphan rule allows no generic scalar on the left, so these are the types that get arithmetic.
macro_rules! scalar_first {
    ($($type:ty)*) => { $(scalar_first!($type: Add add, Sub sub, Mul mul, Div div);)* };
    ($type:ty: $($trait:ident $method:ident),*) => {$(
        impl<S: VectorShape> $trait<Vector<$type, S>> for $type {
            type Output = Vector<$type, S>;

            #[inline]
            fn $method(self, vector: Self::Output) -> Self::Output {
                Vector::splat(self).zip_map(vector, arithmetic::$method)
            }
        }
    )*};
}

scalar_first!(f64 f32 TFloat32 Float16 BFloat16 i8 i16 i32 i64 u8 u16 u32 u64);

impl<T: Numeric + Neg<Output = T>, S: VectorShape> Neg for Vector<T, S> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.map(|lane| if T::IS_FLOAT { -lane } else { arithmetic::sub(T::ZERO, lane) })
    }
}

impl<T: Integer, S: VectorShape> Not for Vector<T, S> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.map(T::not)
    }
}

impl<T: Numeric, const M: usize> Vector<T, Shape1<M>> {
    /// The matrix whose lane `[i, j]` is `self[i] * other[j]`.
    ///
    /// ```
    /// use layout_dsl::numeric::Vector;
    ///
    /// let product = Vector::new([1, 2]).outer_product(Vector::new([3, 4, 5]));
    /// assert_eq!(product.to_array(), [[3, 4, 5], [6, 8, 10]]);
    /// ```
    #[inline]
    pub fn outer_product<const N: usize>(
        self,
        other: Vector<T, Shape1<N>>,
    ) -> Vector<T, Shape2<M, N>> {
        Vector(self.0.map(|a| other.0.map(|b| arithmetic::mul(a, b))))
    }
}
