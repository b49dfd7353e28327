//! Why an operation on numbers was refused.

use core::fmt;

use layout_core::text::{Filling, Text};
use layout_core::{say, wording};

use super::DType;

/// A refused operation on numbers, vectors or pointers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
pub enum NumericError {
    /// NaN was converted to a type that has none.
    NotANumber { to: DType },
    /// A value, perhaps infinite, is beyond the type it was converted to or parsed as.
    OutOfRange { value: f64, to: DType },
    /// The promotion rule gives no type for these operands.
    NoCommonType { left: DType, right: DType },
    /// Text is not a number of this type.
    InvalidText { to: DType },
    /// Text is not the name of a [`DType`].
    UnknownType,
    /// A slice or tensor does not have the length that the other operand calls for.
    WrongLength { expected: usize, found: usize },
    /// A vector of rank 2 or 3 met a tensor of another rank.
    WrongRank { vector: usize, tensor: usize },
    /// A vector and a tensor differ in an extent.
    WrongExtent { dim: usize, vector: usize, tensor: usize },
    /// A vector was stored to a packed tensor in which two 1-D coordinates are, or may be, one element.
    Overlap { coordinates: Option<[usize; 2]> },
    /// An index is outside a dimension of a vector.
    LaneOutOfRange { index: i64, dim: usize, extent: usize },
    /// A range of lanes is empty or outside its dimension, or has a step of 0.
    BadSlice { start: i64, end: i64, step: usize, dim: usize, extent: usize },
    /// A range of lanes does not have the length that the result's type has.
    SliceLength { dim: usize, expected: usize, found: usize },
    /// An element of this type cannot start at this bit of this byte.
    Misaligned { address: u64, bit: u8, dtype: DType },
    /// An address, moved by so many elements, does not fit in `bits` bits.
    AddressOverflow { address: u64, elements: i128, bits: u32 },
    /// An element lies beyond a memory of `len` bytes.
    OutOfBounds { address: u64, dtype: DType, len: usize },
    /// An element crosses from one run of bytes that a swizzle keeps together into another.
    SwizzleSplitsElement { address: u64, run: u64, dtype: DType },
}

impl NumericError {
    const fn write(&self, text: &mut Text) {
        wording! { text, *self;
            NotANumber { to } => { text.fill(NO_CONVERSION, &no_conversion(None, to), &[]) };
            OutOfRange { value, to } => {
                text.fill(NO_CONVERSION, &no_conversion(Some(value), to), &[]);
            };
            NoCommonType { left: first, right: second } =>
                "{} and {} have no common type: convert one of them with `to`",
                first.name(), second.name();
            InvalidText { to } => {
                let expected = match to {
                    DType::Boolean => "true, false, 1 or 0",
                    _ if to.is_integer() => "a whole number in ASCII digits, such as 3",
                    _ => "a decimal number in ASCII, such as 1.5 or -2e-3",
                };
                say!(text, "cannot read the text as {}: expected {}", to.name(), expected)
            };
            UnknownType =>
                "unknown element type: expected a name such as Int8, Uint32, Float16 or \
                 Float8E4M3FN";
            WrongLength { expected, found } =>
                "cannot use {found} elements where {expected} are needed";
            WrongRank { vector, tensor } =>
                "cannot pair a vector of rank {vector} with a tensor of rank {tensor}: they must \
                 be equal, or the vector's 1";
            WrongExtent { dim, vector, tensor } =>
                "cannot pair a vector with a tensor: dimension {dim} has {vector} lanes, and mode \
                 {dim} has {tensor} elements";
            Overlap { coordinates: Some([first, second]) } =>
                "cannot store a vector through this layout: the 1-D coordinates {} and {} are the \
                 same element", first, second;
            Overlap { coordinates: None } =>
                "cannot store a vector through this layout: its strides interleave too finely to \
                 rule out an overlap";
            LaneOutOfRange { index, dim, extent } =>
                "cannot read lane {index} in dimension {dim} of a vector: its extent {extent} \
                 allows -{extent} to {}", extent as i128 - 1;
            BadSlice { step: 0, .. } =>
                "cannot slice a vector with a step of 0: the least step is 1";
            BadSlice { start, end, dim, extent, .. } =>
                "cannot take lanes {start}..{end} in dimension {dim} of a vector: a slice needs at \
                 least one lane, and all within the extent {extent}";
            SliceLength { dim, expected, found } =>
                "cannot slice a vector: the range in dimension {dim} has {found} lanes, and the \
                 result's type has {expected}";
            Misaligned { address, bit: 0, dtype: element } =>
                "cannot point to {} at address {address}: it must be a multiple of {}",
                element.name(), element.bytes();
            Misaligned { address, bit, dtype: element } =>
                "cannot point to {} at bit {bit} of address {address}: no such element starts \
                 there", element.name();
            AddressOverflow { address, elements: 0, bits } =>
                "cannot point to address {address}: addresses there are below 2^{bits}";
            AddressOverflow { address, elements, bits } =>
                "cannot move a pointer by {elements} elements from address {address}: addresses \
                 run from 0 to below 2^{bits}";
            OutOfBounds { address, dtype: element, len } =>
                "cannot reach the {} at address {address}: the memory has {len} bytes",
                element.name();
            SwizzleSplitsElement { address, run, dtype: element } =>
                "cannot swizzle the {} at address {address}: it does not lie within one of the \
                 {run}-byte runs that stay together", element.name();
        }
    }
}

const NO_CONVERSION: &str = "cannot convert {} to {}: its values run from {} to {}";

/// What fills [`NO_CONVERSION`].
const fn no_conversion(value: Option<f64>, to: DType) -> [Filling<'static>; 4] {
    let value = if let Some(value) = value { Filling::Float(value) } else { Filling::Word("NaN") };
    let name = Filling::Word(to.name());
    let Some(format) = to.format() else {
        let (least, greatest) = to.integer_limits();
        return [
            value,
            name,
            Filling::Signed((least as i128).wrapping_neg()),
            Filling::Unsigned(greatest),
        ];
    };
    let least = match (format.sign_bits(), format.has_zero()) {
        (0, true) => 0.0,
        (0, false) => format.min_normal(),
        _ => -format.max(),
    };
    [value, name, Filling::Float(least), Filling::Float(format.max())]
}

/// The text of a compile error, but with floats in full, which a `const fn` cannot print.
impl fmt::Display for NumericError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fillings = match *self {
            Self::NotANumber { to } => no_conversion(None, to),
            Self::OutOfRange { value, to } => no_conversion(Some(value), to),
            _ => {
                let mut text = Text::new();
                self.write(&mut text);
                return f.write_str(text.as_str());
            }
        };
        NO_CONVERSION.split("{}").zip(fillings).try_for_each(|(before, filling)| match filling {
            Filling::Float(value) => write!(f, "{before}{value:?}"),
            exact => {
                let mut text = Text::new();
                text.fill("{}", &[exact], &[]);
                write!(f, "{before}{}", text.as_str())
            }
        })
    }
}

layout_core::error_by_write!(NumericError, without Display);

/// `unwrap!` as a function, which keeps the macro's source out of a user's compile error.
#[inline]
#[track_caller]
pub(super) const fn expect<T: Copy>(result: Result<T, NumericError>) -> T {
    crate::unwrap!(result)
}
