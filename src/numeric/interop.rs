//! Conversions and traits of other crates, each behind its feature.

#[cfg(any(feature = "bytemuck", feature = "num-traits"))]
macro_rules! each_added_float {
    ($implement:ident) => {
        $implement! {
            TFloat32 Float16 BFloat16 Float8E5M2 Float8E5M2FNUZ Float8E4M3 Float8E4M3FN Float8E4M3FNU
            Float8E4M3FNUZ Float8E4M3B11FNUZ Float8E8M0FNU Float6E3M2FN Float6E2M3FN Float4E2M1FN
        }
    };
}

#[cfg(feature = "half")]
mod half {
    use crate::numeric::{BFloat16, Float16};

    macro_rules! same_bits {
        ($($from:ty => $to:ty),*) => {$(
            impl From<$from> for $to {
                #[inline]
                fn from(value: $from) -> Self {
                    Self::from_bits(value.to_bits())
                }
            }
        )*};
    }

    same_bits!(
        half::f16 => Float16, Float16 => half::f16, half::bf16 => BFloat16, BFloat16 => half::bf16
    );
}

#[cfg(feature = "bytemuck")]
#[allow(unsafe_code)]
mod bytemuck {
    use bytemuck::{NoUninit, Pod, Zeroable};

    use crate::numeric::scalar::*;

    macro_rules! plain_bytes {
        ($($type:ty)*) => {$(
            // SAFETY: a transparent wrapper of an unsigned integer, for which any bits will do.
            unsafe impl Zeroable for $type {}
            // SAFETY: as above.
            unsafe impl Pod for $type {}
        )*};
    }

    each_added_float!(plain_bytes);
    plain_bytes!(Int4 Uint4 Float4E2M1FNx2);

    // SAFETY: a transparent wrapper of `bool`, which has both traits.
    unsafe impl Zeroable for Boolean {}
    // SAFETY: as above.
    unsafe impl NoUninit for Boolean {}
}

#[cfg(feature = "num-traits")]
mod num_traits {
    use num_traits::{AsPrimitive, Bounded, FromPrimitive, Num, NumCast, One, ToPrimitive, Zero};

    use crate::numeric::scalar::*;
    use crate::numeric::{Element, Numeric, NumericError};

    /// Floats round; an integer that is out of range gives `None`, as `num-traits` asks.
    fn cast<T: Numeric, U: Numeric>(value: T) -> Option<U> {
        if U::IS_INTEGER { value.to::<f64>().try_to().ok() } else { Some(value.to()) }
    }

    macro_rules! casts {
        (to: $($method:ident $type:ty),*) => {
            $(#[inline] fn $method(&self) -> Option<$type> { cast(*self) })*
        };
        (from: $($method:ident $type:ty),*) => {
            $(#[inline] fn $method(value: $type) -> Option<Self> { cast(value) })*
        };
    }

    macro_rules! numbers {
        ($($type:ty)*) => {$(
            impl Zero for $type {
                fn zero() -> Self { <Self as Numeric>::ZERO }
                fn is_zero(&self) -> bool { *self == <Self as Numeric>::ZERO }
            }

            impl One for $type {
                fn one() -> Self { <Self as Numeric>::ONE }
            }

            impl Bounded for $type {
                fn min_value() -> Self { Self::MIN }
                fn max_value() -> Self { Self::MAX }
            }

            /// Reads radix 10 only.
            impl Num for $type {
                type FromStrRadixErr = NumericError;

                fn from_str_radix(text: &str, radix: u32) -> Result<Self, NumericError> {
                    if radix == 10 { text.parse() } else { Err(NumericError::InvalidText { to: Self::DTYPE }) }
                }
            }

            impl ToPrimitive for $type {
                casts!(to: to_i64 i64, to_u64 u64, to_i128 i128, to_u128 u128, to_f64 f64);
            }

            impl FromPrimitive for $type {
                casts!(from: from_i64 i64, from_u64 u64, from_i128 i128, from_u128 u128, from_f64 f64);
            }

            impl NumCast for $type {
                fn from<T: ToPrimitive>(value: T) -> Option<Self> {
                    // A wide integer would be rounded twice on its way through `f64`.
                    let float = value.to_f64()?;
                    match (float.abs() > 9e15, value.to_i128(), value.to_u128()) {
                        (true, Some(whole), _) => cast(whole),
                        (true, _, Some(whole)) => cast(whole),
                        _ => cast(float),
                    }
                }
            }

            impl AsPrimitive<f32> for $type {
                fn as_(self) -> f32 { self.to() }
            }

            impl AsPrimitive<f64> for $type {
                fn as_(self) -> f64 { self.to() }
            }
        )*};
    }

    each_added_float!(numbers);
    numbers!(Int4 Uint4);
}
