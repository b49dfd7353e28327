//! The scalar types. Each is a thin wrapper of its bits around the generic conversion.

/// Implements `Element` and the listed families.
macro_rules! element {
    ($type:ident: $dtype:ident $(, $family:ident)*) => {
        impl $crate::numeric::traits::sealed::Sealed for $type {
            type Width = $crate::numeric::traits::sealed::Bits<{ DType::$dtype.width() }>;
        }

        impl Element for $type {
            const DTYPE: DType = DType::$dtype;
        }

        $(impl $crate::numeric::$family for $type {})*
    };
}

/// The inherent `const fn` twins of `Numeric`'s conversions.
macro_rules! const_conversions {
    () => {
        /// [`Numeric::to`] as a `const fn`.
        #[inline]
        #[track_caller]
        pub const fn to<U: Numeric>(self) -> U {
            convert(self, Conversion::PLAIN)
        }

        /// [`Numeric::to_with`] as a `const fn`.
        #[inline]
        #[track_caller]
        pub const fn to_with<U: Numeric>(self, how: Conversion) -> U {
            convert(self, how)
        }

        /// [`Numeric::bitcast`] as a `const fn`.
        #[inline]
        pub const fn bitcast<U: Element>(self) -> U
        where
            Self: SameWidth<U>,
        {
            from_code(to_code(self))
        }
    };
}

/// Implements operators, and their assigning forms, as `$narrow($widen(a) op $widen(b))`.
macro_rules! operators {
    ($type:ident, $widen:path, $narrow:path) => {
        operators!($type, $widen, $narrow:
            Add add AddAssign add_assign +, Sub sub SubAssign sub_assign -,
            Mul mul MulAssign mul_assign *, Div div DivAssign div_assign /,
            Rem rem RemAssign rem_assign %
        );
    };
    ($type:ident, $widen:path, $narrow:path:
        $($trait:ident $method:ident $assign:ident $assign_method:ident $op:tt),*
    ) => {$(
        impl core::ops::$trait for $type {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                $narrow($widen(self) $op $widen(other))
            }
        }

        impl core::ops::$assign for $type {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = *self $op other;
            }
        }
    )*};
}

/// Formats a value as what `$shown` makes of it, honouring width and precision.
macro_rules! formatting {
    ($type:ident, $shown:path: $($trait:ident)*) => {$(
        impl core::fmt::$trait for $type {
            #[inline]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::$trait::fmt(&$shown(*self), f)
            }
        }
    )*};
}

mod float;
mod integer;
mod pair;

pub use float::*;
pub use integer::{Boolean, Int4, Uint4};
pub use pair::Float4E2M1FNx2;
