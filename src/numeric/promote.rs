//! The CuTe DSL's rule for operands of two types: once on values, once on types.

use super::scalar::*;
use super::{DType, Numeric, NumericError};

impl DType {
    /// The type in which the CuTe DSL combines operands of these two.
    ///
    /// The wider integer wins, and at equal width the unsigned one. The wider float wins if it has
    /// 16 bits or more; at equal width `Float32` and `Float16` win. An integer at least as wide as
    /// the float selects the IEEE float of the integer's width.
    ///
    /// # Errors
    /// If that leaves no type, as for two different FP8 formats.
    pub const fn promote(self, other: Self) -> Result<Self, NumericError> {
        let refusal = Err(NumericError::NoCommonType { left: self, right: other });
        if self.is(other) {
            return Ok(self);
        }
        if self.is(Self::Float4E2M1FNx2) || other.is(Self::Float4E2M1FNx2) {
            return refusal;
        }
        let (winner, loser) =
            if self.precedence() > other.precedence() { (self, other) } else { (other, self) };
        match (winner.is_integer(), loser.is_integer(), winner.width()) {
            (true, true, _) | (false, _, 16..) => Ok(winner),
            (true, false, 16) => Ok(Self::Float16),
            (true, false, 32) => Ok(Self::Float32),
            (true, false, 64) => Ok(Self::Float64),
            _ => refusal,
        }
    }

    const fn precedence(self) -> u32 {
        let at_equal_width = match self {
            Self::Float16 | Self::Float32 => 1,
            _ if self.is_float() => 0,
            _ if self.is_signed() => 2,
            _ => 3,
        };
        4 * self.width() + at_equal_width
    }
}

/// [`DType::promote`] on types. Operators take one type, so mixed operands go through this first.
///
/// ```
/// use layout_dsl::numeric::{BFloat16, Promote};
///
/// let (a, b) = BFloat16::from_f32(0.5).promote(3_i32);
/// assert_eq!(a + b, 3.5_f32);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` and `{U}` have no common type",
    note = "convert one of them with `to`"
)]
pub trait Promote<U: Numeric>: Numeric {
    /// The common type.
    type Common: Numeric;

    /// Both operands in the common type.
    #[inline]
    fn promote(self, other: U) -> (Self::Common, Self::Common) {
        (self.to(), other.to())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Numeric> Promote<T> for T {
    type Common = T;
}

/// A float of 8 bits or fewer. They all promote alike, which saves hundreds of implementations.
#[allow(unreachable_pub, reason = "bounds a public implementation")]
pub trait Narrow: Numeric {}

macro_rules! narrow {
    ($($float:ty)*) => { $(impl Narrow for $float {})* };
}

narrow! {
    Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN Float8E4M3FNU Float8E4M3FNUZ Float8E4M3B11FNUZ
    Float8E8M0FNU Float6E3M2FN Float6E2M3FN Float4E2M1FN
}

macro_rules! common {
    // Each type wins over all that follow it.
    (in order) => {};
    (in order $first:ident $($rest:ident)*) => {
        common!($first with [$($rest)*] is $first);
        common!(in order $($rest)*);
    };
    ($a:ident with narrow is $out:ident) => {
        #[diagnostic::do_not_recommend]
        impl<N: Narrow> Promote<N> for $a { type Common = $out; }
        #[diagnostic::do_not_recommend]
        impl<N: Narrow> Promote<$a> for N { type Common = $out; }
    };
    ($a:ident with [$($b:ident)*] is $out:ident) => {$(
        #[diagnostic::do_not_recommend]
        impl Promote<$b> for $a { type Common = $out; }
        #[diagnostic::do_not_recommend]
        impl Promote<$a> for $b { type Common = $out; }
    )*};
    (floats $($float:ident)*) => {
        common!(in order $($float)*);
        $(
            common!($float with [u8 i8 Uint4 Int4 Boolean] is $float);
            common!($float with narrow is $float);
        )*
    };
    ([$($int:ident)*] select $out:ident over $floats:tt) => {$(
        common!($int with $floats is $out);
        common!($int with narrow is $out);
    )*};
}

common!(in order u128 i128 u64 i64 u32 i32 u16 i16 u8 i8 Uint4 Int4 Boolean);
common!(floats f64 f32 TFloat32 Float16 BFloat16);
common!(f64 with [u32 i32 u16 i16] is f64);
common!(f32 with [u16 i16] is f32);
common!(TFloat32 with [u16 i16] is TFloat32);
common!([u64 i64] select f64 over [f64 f32 TFloat32 Float16 BFloat16]);
common!([u32 i32] select f32 over [f32 TFloat32 Float16 BFloat16]);
common!([u16 i16] select Float16 over [Float16 BFloat16]);
