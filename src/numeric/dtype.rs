//! Element types as values, for programs that choose them at run time.

use core::fmt;
use core::str::FromStr;

use super::format::Specials::{self, Ieee, NanAtNegativeZero, NanAtTop, PowersOfTwo};
use super::{FloatFormat, NumericError};

enum Kind {
    Signed,
    Unsigned,
    Float(FloatFormat),
    /// Several floats in one element.
    Packed,
}

const fn float(fields: [u32; 3], bias: i32, specials: Specials) -> Kind {
    Kind::Float(FloatFormat::new(fields, bias, specials))
}

macro_rules! dtypes {
    ($($name:ident($rust:ident) = $width:literal, $kind:expr;)*) => {
        /// An element type as a value, under its name in the CuTe DSL.
        ///
        /// ```
        /// use layout_dsl::numeric::{DType, Element, Float6E3M2FN};
        ///
        /// assert_eq!(Float6E3M2FN::DTYPE.width(), 6);
        /// assert_eq!("Float32".parse(), Ok(f32::DTYPE));
        /// assert_eq!(DType::Int16.promote(DType::BFloat16), Ok(DType::Float16));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum DType {
            $(#[doc = concat!("`", stringify!($rust), "`")] $name,)*
        }

        const FACTS: &[(&str, u32, Kind)] = &[$((stringify!($name), $width, $kind),)*];

        impl DType {
            /// Every element type.
            pub const ALL: &[DType] = &[$(Self::$name,)*];
        }
    };
}

dtypes! {
    Boolean(Boolean) = 1, Kind::Unsigned;
    Int4(Int4) = 4, Kind::Signed;
    Int8(i8) = 8, Kind::Signed;
    Int16(i16) = 16, Kind::Signed;
    Int32(i32) = 32, Kind::Signed;
    Int64(i64) = 64, Kind::Signed;
    Int128(i128) = 128, Kind::Signed;
    Uint4(Uint4) = 4, Kind::Unsigned;
    Uint8(u8) = 8, Kind::Unsigned;
    Uint16(u16) = 16, Kind::Unsigned;
    Uint32(u32) = 32, Kind::Unsigned;
    Uint64(u64) = 64, Kind::Unsigned;
    Uint128(u128) = 128, Kind::Unsigned;
    Float64(f64) = 64, float([1, 11, 52], 1023, Ieee);
    Float32(f32) = 32, float([1, 8, 23], 127, Ieee);
    TFloat32(TFloat32) = 32, Kind::Float(FloatFormat::new([1, 8, 10], 127, Ieee).padded(13));
    Float16(Float16) = 16, float([1, 5, 10], 15, Ieee);
    BFloat16(BFloat16) = 16, float([1, 8, 7], 127, Ieee);
    Float8E5M2(Float8E5M2) = 8, float([1, 5, 2], 15, Ieee);
    Float8E5M2FNUZ(Float8E5M2FNUZ) = 8, float([1, 5, 2], 16, NanAtNegativeZero);
    Float8E4M3(Float8E4M3) = 8, float([1, 4, 3], 7, Ieee);
    Float8E4M3FN(Float8E4M3FN) = 8, float([1, 4, 3], 7, NanAtTop);
    Float8E4M3FNU(Float8E4M3FNU) = 8, float([0, 4, 3], 7, NanAtTop);
    Float8E4M3FNUZ(Float8E4M3FNUZ) = 8, float([1, 4, 3], 8, NanAtNegativeZero);
    Float8E4M3B11FNUZ(Float8E4M3B11FNUZ) = 8, float([1, 4, 3], 11, NanAtNegativeZero);
    Float8E8M0FNU(Float8E8M0FNU) = 8, float([0, 8, 0], 127, PowersOfTwo);
    Float6E3M2FN(Float6E3M2FN) = 6, float([1, 3, 2], 3, Specials::None);
    Float6E2M3FN(Float6E2M3FN) = 6, float([1, 2, 3], 1, Specials::None);
    Float4E2M1FN(Float4E2M1FN) = 4, float([1, 2, 1], 1, Specials::None);
    Float4E2M1FNx2(Float4E2M1FNx2) = 8, Kind::Packed;
}

impl DType {
    /// The name, such as `"Float8E4M3FN"` or `"Int32"`.
    pub const fn name(self) -> &'static str {
        FACTS[self as usize].0
    }

    /// The size in bits.
    pub const fn width(self) -> u32 {
        FACTS[self as usize].1
    }

    /// The size in whole bytes, rounded up.
    pub const fn bytes(self) -> usize {
        self.width().div_ceil(8) as usize
    }

    /// Whether this is an integer type. `Boolean` is one.
    pub const fn is_integer(self) -> bool {
        matches!(FACTS[self as usize].2, Kind::Signed | Kind::Unsigned)
    }

    /// Whether this is a float, or a packed pair of floats.
    pub const fn is_float(self) -> bool {
        !self.is_integer()
    }

    /// Whether the type has negative values.
    pub const fn is_signed(self) -> bool {
        match &FACTS[self as usize].2 {
            Kind::Signed | Kind::Packed => true,
            Kind::Unsigned => false,
            Kind::Float(format) => format.sign_bits() == 1,
        }
    }

    /// The format, if an element is a single float.
    pub const fn format(self) -> Option<FloatFormat> {
        match FACTS[self as usize].2 {
            Kind::Float(format) => Some(format),
            _ => None,
        }
    }

    /// The magnitudes of the least and the greatest value of an integer type.
    pub(super) const fn integer_limits(self) -> (u128, u128) {
        let ones = u128::MAX >> (128 - self.width());
        if self.is_signed() { (ones / 2 + 1, ones / 2) } else { (0, ones) }
    }

    /// `==`, for `const fn`.
    pub(crate) const fn is(self, other: Self) -> bool {
        self as u8 == other as u8
    }
}

impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](DType::name), in upper or lower case.
impl FromStr for DType {
    type Err = NumericError;

    fn from_str(text: &str) -> Result<Self, NumericError> {
        let named = |dtype: &Self| dtype.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or(NumericError::UnknownType)
    }
}
