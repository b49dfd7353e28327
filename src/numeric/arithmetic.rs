//! Scalar operations as a GPU does them: integers wrap, and minima skip NaN.

use super::convert::sign_and_magnitude;
use super::{DType, Numeric};

/// Whether the type's own operators panic or wrap on overflow depending on the build.
const fn is_primitive_integer<T: Numeric>() -> bool {
    T::IS_INTEGER && !T::DTYPE.is(DType::Boolean)
}

macro_rules! wrapping {
    ($($name:ident: $op:tt or $wrapping:ident;)*) => {$(
        #[inline]
        pub(crate) fn $name<T: Numeric>(a: T, b: T) -> T {
            if const { is_primitive_integer::<T>() } {
                T::from_code(a.to_code().$wrapping(b.to_code()))
            } else {
                a $op b
            }
        }
    )*};
}

wrapping! {
    add: + or wrapping_add;
    sub: - or wrapping_sub;
    mul: * or wrapping_mul;
}

#[inline]
pub(crate) fn is_minus_one<T: Numeric>(value: T) -> bool {
    T::IS_INTEGER && sign_and_magnitude(value) == (true, 1)
}

#[inline]
pub(crate) fn div<T: Numeric>(a: T, b: T) -> T {
    if is_minus_one(b) { sub(T::ZERO, a) } else { a / b }
}

#[inline]
pub(crate) fn rem<T: Numeric>(a: T, b: T) -> T {
    if is_minus_one(b) { T::ZERO } else { a % b }
}

#[inline]
pub(crate) fn is_nan<T: Numeric>(value: T) -> bool {
    value.partial_cmp(&value).is_none()
}

/// `a < b`, and -0 before +0.
#[inline]
fn precedes<T: Numeric>(a: T, b: T) -> bool {
    let is_negative = |value: T| value.to::<f64>().is_sign_negative();
    a < b || T::IS_FLOAT && a == b && is_negative(a) && !is_negative(b)
}

#[inline]
pub(crate) fn min<T: Numeric>(a: T, b: T) -> T {
    if precedes(b, a) || is_nan(a) { b } else { a }
}

#[inline]
pub(crate) fn max<T: Numeric>(a: T, b: T) -> T {
    if precedes(a, b) || is_nan(a) { b } else { a }
}
