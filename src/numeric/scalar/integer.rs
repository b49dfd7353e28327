//! The integers: Rust's own, and three narrower ones.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::{Neg, Not, Shl, ShlAssign, Shr, ShrAssign};
use core::str::FromStr;

use crate::numeric::bits::{from_code, to_code};
use crate::numeric::convert::convert;
use crate::numeric::{Conversion, DType, Element, Numeric, NumericError, SameWidth};

element!(i8: Int8, Numeric, Integer);
element!(i16: Int16, Numeric, Integer);
element!(i32: Int32, Numeric, Integer);
element!(i64: Int64, Numeric, Integer);
element!(i128: Int128, Numeric, Integer);
element!(u8: Uint8, Numeric, Integer);
element!(u16: Uint16, Numeric, Integer);
element!(u32: Uint32, Numeric, Integer);
element!(u64: Uint64, Numeric, Integer);
element!(u128: Uint128, Numeric, Integer);

/// A one-bit integer, PTX's `b1`, which takes a byte unless it is packed.
///
/// Arithmetic runs in `i32`, and any nonzero result is true.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Boolean(bool);

/// A four-bit integer from -8 to 7, PTX's `s4`, which takes a byte unless it is packed.
///
/// Arithmetic wraps.
///
/// ```
/// use layout_dsl::numeric::Int4;
///
/// assert_eq!((Int4::new(7) + Int4::new(1)).get(), -8);
/// ```
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Int4(u8);

/// A four-bit integer from 0 to 15, PTX's `u4`, which takes a byte unless it is packed.
///
/// Arithmetic wraps.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Uint4(u8);

impl Boolean {
    /// 0.
    pub const FALSE: Self = Self(false);
    /// 1.
    pub const TRUE: Self = Self(true);

    /// Wraps a `bool`.
    #[inline]
    pub const fn new(value: bool) -> Self {
        Self(value)
    }

    /// The value as a `bool`.
    #[inline]
    pub const fn get(self) -> bool {
        self.0
    }
}

impl From<bool> for Boolean {
    #[inline]
    fn from(value: bool) -> Self {
        Self(value)
    }
}

impl FromStr for Boolean {
    type Err = NumericError;

    fn from_str(text: &str) -> Result<Self, NumericError> {
        let is = |word: &str| text.trim().eq_ignore_ascii_case(word);
        match (is("true") || is("1"), is("false") || is("0")) {
            (false, false) => Err(NumericError::InvalidText { to: DType::Boolean }),
            (value, _) => Ok(Self(value)),
        }
    }
}

macro_rules! nibbles {
    ($($name:ident($plain:ty))*) => {$(
        impl $name {
            /// `value` modulo 16, as every conversion between integers wraps.
            #[inline]
            pub const fn new(value: $plain) -> Self {
                convert(value, Conversion::PLAIN)
            }

            /// The value in the next wider type.
            #[inline]
            pub const fn get(self) -> $plain {
                self.to()
            }
        }

        impl Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::ZERO - self
            }
        }

        impl FromStr for $name {
            type Err = NumericError;

            fn from_str(text: &str) -> Result<Self, NumericError> {
                let invalid = NumericError::InvalidText { to: Self::DTYPE };
                text.trim().parse::<i128>().map_err(|_| invalid)?.to::<f64>().try_to()
            }
        }
    )*};
}

nibbles!(Int4(i8) Uint4(u8));

#[inline]
fn widen<T: Numeric>(value: T) -> i32 {
    value.to()
}

macro_rules! small_integers {
    ($($name:ident($plain:ty))*) => {$(
        impl $name {
            const_conversions!();
        }

        element!($name: $name, Numeric, Integer);
        operators!($name, widen, Numeric::to);
        operators!($name, widen, Numeric::to:
            BitAnd bitand BitAndAssign bitand_assign &, BitOr bitor BitOrAssign bitor_assign |,
            BitXor bitxor BitXorAssign bitxor_assign ^
        );
        formatting!($name, Self::get: Debug Display);

        impl Not for $name {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                from_code(!to_code(self))
            }
        }

        /// Shifting by the width or more leaves no bit of a nibble.
        impl Shl<u32> for $name {
            type Output = Self;

            #[inline]
            fn shl(self, count: u32) -> Self {
                widen(self).unbounded_shl(count).to()
            }
        }

        /// A signed value is filled with its sign.
        impl Shr<u32> for $name {
            type Output = Self;

            #[inline]
            fn shr(self, count: u32) -> Self {
                widen(self).unbounded_shr(count).to()
            }
        }

        impl ShlAssign<u32> for $name {
            #[inline]
            fn shl_assign(&mut self, count: u32) {
                *self = *self << count;
            }
        }

        impl ShrAssign<u32> for $name {
            #[inline]
            fn shr_assign(&mut self, count: u32) {
                *self = *self >> count;
            }
        }

        // These go by value, since a byte cast to a nibble may have its upper bits set.
        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.get() == other.get()
            }
        }

        impl Eq for $name {}

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                self.get().cmp(&other.get())
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.get().hash(state);
            }
        }

        impl From<$name> for $plain {
            #[inline]
            fn from(value: $name) -> Self {
                value.get()
            }
        }
    )*};
}

small_integers!(Boolean(bool) Int4(i8) Uint4(u8));
