//! From `f32` and `f64` to integers of up to 64 bits.

#![allow(unsafe_code)]

use super::{fits_f32, to_f32, to_f64};
use crate::numeric::{Numeric, RoundingMode};

macro_rules! from_floats {
    ($($module:ident: $float:ident),*) => {$(
        pub(in crate::numeric) mod $module {
            use crate::numeric::bits::from_code;
            use crate::numeric::quick::integer;
            use crate::numeric::{DType, Numeric, RoundingMode};

            /// A number whose whole part is what `value` rounds to.
            #[inline]
            pub(in crate::numeric) const fn round(value: $float, mode: RoundingMode) -> $float {
                /// From here on every float is whole, so adding this makes the processor round.
                const WHOLE: $float = 1.0 / $float::EPSILON;
                if matches!(mode, RoundingMode::Zero) {
                    return value;
                }
                let magnitude = value.abs();
                let nearest = (magnitude + WHOLE) - WHOLE;
                let floor = if nearest > magnitude { nearest - 1.0 } else { nearest };
                let grows = matches!(mode, RoundingMode::NearestAway) & (magnitude - floor >= 0.5)
                    | mode.expands(value < 0.0) & (magnitude > floor);
                let directed = if grows { floor + 1.0 } else { floor };
                let whole = if matches!(mode, RoundingMode::NearestEven) { nearest } else { directed };
                if magnitude < WHOLE { whole.copysign(value) } else { value }
            }

            /// The least value of an integer type, and the power of two that follows its greatest.
            const fn range(dtype: DType) -> ($float, $float) {
                let (least, greatest) = dtype.integer_limits();
                (0.0 - least as $float, greatest.saturating_add(1) as $float)
            }

            /// Whether the whole part of `value` is in the range of `U`.
            #[inline]
            pub(in crate::numeric) const fn fits<U: Numeric>(value: $float) -> bool {
                let (before, end) = const {
                    let (least, end) = range(U::DTYPE);
                    ((least - 1.0).min(least.next_down()), end)
                };
                (value > before) & (value < end)
            }

            /// The whole part of `value`, held to the range of `U`.
            #[inline]
            pub(in crate::numeric) const fn cast<U: Numeric>(value: $float) -> U {
                match const { U::DTYPE } {
                    DType::Uint64 => from_code(value as u64 as u128),
                    DType::Int64 => from_code(value as i64 as u128),
                    DType::Uint32 => from_code(value as u32 as u128),
                    _ => integer(value as i32, true),
                }
            }

            /// [`cast`] for loops: the compiler does not vectorise `as`, and this cannot be `const`.
            #[inline]
            pub(in crate::numeric) fn cast_lane<U: Numeric>(value: $float) -> U {
                let (least, last) = const { (range(U::DTYPE).0, range(U::DTYPE).1.next_down()) };
                let held = if value > least { value } else { least };
                let held = if held < last { held } else { last };
                // SAFETY: `held` is not NaN, which fails the first comparison, and its whole part
                // is in the range of `U`, which each of these types covers.
                let code = unsafe {
                    match const { U::DTYPE } {
                        DType::Uint64 => held.to_int_unchecked::<u64>(),
                        DType::Int64 => held.to_int_unchecked::<i64>() as u64,
                        DType::Uint32 => held.to_int_unchecked::<u32>() as u64,
                        _ if const { U::WIDTH <= 32 } => held.to_int_unchecked::<i32>() as u64,
                        _ => unreachable!("wider integers are converted exactly"),
                    }
                };
                let falls_short = const { U::WIDTH > $float::MANTISSA_DIGITS } & (value > last);
                if falls_short { U::MAX } else { from_code(code as u128) }
            }
        }
    )*};
}

from_floats!(single: f32, double: f64);

/// Evaluates `$body` with the float `$value` as `$rounded`, rounded in the narrowest of the two
/// types that holds it, and with that type's module as `$module`.
macro_rules! with_rounded {
    ($value:ident: $type:ty, $mode:expr, |$module:ident, $rounded:ident| $body:expr) => {
        if const { fits_f32::<$type>() } {
            use single as $module;
            let $rounded = $module::round(to_f32($value), $mode);
            $body
        } else {
            use double as $module;
            let $rounded = $module::round(to_f64($value), $mode);
            $body
        }
    };
}

/// Whether a float converts to the integer `U`.
#[inline(always)]
pub(in crate::numeric) const fn accepts<T: Numeric, U: Numeric>(
    value: T,
    mode: RoundingMode,
    saturating: bool,
) -> bool {
    with_rounded!(value: T, mode, |float, x| if saturating { !x.is_nan() } else { float::fits::<U>(x) })
}

/// The integer that an accepted float converts to.
#[inline(always)]
pub(in crate::numeric) const fn convert<T: Numeric, U: Numeric>(value: T, mode: RoundingMode) -> U {
    with_rounded!(value: T, mode, |float, x| float::cast(x))
}

/// [`convert`] for loops.
#[inline(always)]
pub(in crate::numeric) fn convert_lane<T: Numeric, U: Numeric>(value: T, mode: RoundingMode) -> U {
    with_rounded!(value: T, mode, |float, x| float::cast_lane(x))
}
