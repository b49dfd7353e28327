//! The floats that Rust lacks.

use core::cmp::Ordering;
use core::iter::{Product, Sum};
use core::ops::Neg;
use core::str::FromStr;

use crate::numeric::bits::{from_code, to_code};
use crate::numeric::convert::{convert, nearest, widen, with_sign};
use crate::numeric::{Conversion, DType, Element, Float, Numeric, NumericError, SameWidth, parse};

element!(f32: Float32, Numeric, Float);
element!(f64: Float64, Numeric, Float);

macro_rules! floats {
    ($($(#[$doc:meta])* $name:ident($bits:ty) $($special:ident)*;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        #[repr(transparent)]
        pub struct $name($bits);

        impl $name {
            $(
                #[doc = concat!("[`Float::", stringify!($special), "`], which this format has.")]
                pub const $special: Self = <Self as Float>::$special.unwrap();
            )*

            /// The value with this code. Bits beyond the type's width are ignored.
            #[inline]
            pub const fn from_bits(bits: $bits) -> Self {
                from_code(bits as u128)
            }

            /// The code, in the low bits.
            #[inline]
            pub const fn to_bits(self) -> $bits {
                to_code(self) as $bits
            }

            /// Rounds an `f32` under the rules of [`Conversion::PLAIN`].
            #[inline]
            pub const fn from_f32(value: f32) -> Self {
                convert(value, Conversion::PLAIN)
            }

            /// Rounds an `f64`, once, under the rules of [`Conversion::PLAIN`].
            #[inline]
            pub const fn from_f64(value: f64) -> Self {
                convert(value, Conversion::PLAIN)
            }

            /// The exact value.
            #[inline]
            pub const fn to_f32(self) -> f32 {
                self.to()
            }

            /// The exact value.
            #[inline]
            pub const fn to_f64(self) -> f64 {
                self.to()
            }

            /// Whether this is NaN.
            #[inline]
            pub const fn is_nan(self) -> bool {
                widen(self).is_nan()
            }

            /// Whether this is neither infinite nor NaN.
            #[inline]
            pub const fn is_finite(self) -> bool {
                widen(self).is_finite()
            }

            /// The magnitude.
            #[inline]
            #[must_use]
            pub const fn abs(self) -> Self {
                with_sign(self, false)
            }

            const_conversions!();
        }

        element!($name: $name, Numeric, Float);
        // `f64` has over twice the digits and range, so rounding through it cannot change a result.
        operators!($name, widen, nearest);
        formatting!($name, Self::to_f32: Debug Display LowerExp);

        impl Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                with_sign(self, widen(self).is_sign_positive())
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                widen(*self) == widen(*other)
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                widen(*self).partial_cmp(&widen(*other))
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
                terms.reduce(|a, b| a + b).unwrap_or(Self::ZERO)
            }
        }

        impl Product for $name {
            fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
                factors.fold(Self::ONE, |a, b| a * b)
            }
        }

        impl FromStr for $name {
            type Err = NumericError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, NumericError> {
                parse::float(text, Self::DTYPE, &Self::FORMAT).map(|code| Self(code as $bits))
            }
        }

        impl From<$name> for f32 {
            #[inline]
            fn from(value: $name) -> f32 {
                value.to()
            }
        }

        impl From<$name> for f64 {
            #[inline]
            fn from(value: $name) -> f64 {
                value.to()
            }
        }
    )*};
}

floats! {
    /// NVIDIA's `tf32` and AMD's `xf32`: the range of `f32` with 10 mantissa bits, in 32 bits.
    ///
    /// The low 13 bits are kept by `bitcast` and ignored by everything else, so a bitcast from
    /// `f32` truncates as a tensor core does. Conversions round to nearest even unless told
    /// otherwise; CUTLASS's constructor is [`NearestAway`](crate::numeric::RoundingMode::NearestAway).
    TFloat32(u32) INFINITY NAN;
    /// IEEE half precision, PTX's `f16`: 5 exponent and 10 mantissa bits, up to 65504.
    Float16(u16) INFINITY NAN;
    /// The upper half of an `f32`, PTX's `bf16`: 8 exponent and 7 mantissa bits.
    BFloat16(u16) INFINITY NAN;
    /// PTX's `e5m2`: up to 57344, with infinities and NaN as in IEEE formats.
    Float8E5M2(u8) INFINITY NAN;
    /// AMD CDNA3's `bf8`: up to 57344, with no infinity and with NaN in place of -0.
    Float8E5M2FNUZ(u8) NAN;
    /// An IEEE-like FP8, up to 240 with infinities. NVIDIA's `e4m3` is **not** this but [`Float8E4M3FN`].
    Float8E4M3(u8) INFINITY NAN;
    /// PTX's `e4m3` and CUTLASS's `float_e4m3_t`: up to 448, with NaN and no infinity.
    Float8E4M3FN(u8) NAN;
    /// PTX's `ue4m3`, the scale of NVFP4: [`Float8E4M3FN`] without a sign. The top bit is ignored.
    ///
    /// A conversion drops the sign, as CUTLASS does. A negative result of arithmetic is NaN.
    Float8E4M3FNU(u8) NAN;
    /// AMD CDNA3's `fp8`: up to 240, with no infinity and with NaN in place of -0.
    Float8E4M3FNUZ(u8) NAN;
    /// E4M3 with a bias of 11: up to 30, with no infinity and with NaN in place of -0.
    Float8E4M3B11FNUZ(u8) NAN;
    /// PTX's `ue8m0`, the scale of MX formats: the powers of two from 2^-127 to 2^127, and NaN.
    ///
    /// Conversions round up unless told otherwise. The directed modes follow CUDA: they drop the
    /// sign, and zero gives 2^-127. The nearest modes, which operators and parsing use, send ties
    /// up and make zero and negative numbers NaN.
    Float8E8M0FNU(u8) NAN;
    /// PTX's `e3m2`: up to 28. It always saturates, and NaN converts to 28.
    Float6E3M2FN(u8);
    /// PTX's `e2m3`: up to 7.5. It always saturates, and NaN converts to 7.5.
    Float6E2M3FN(u8);
    /// PTX's `e2m1`: 0, 0.5, 1, 1.5, 2, 3, 4 and 6, of either sign. It always saturates, and NaN
    /// converts to 6.
    Float4E2M1FN(u8);
}
