//! Why an operation on numbers was refused.

use core::fmt;

use layout_core::text::{Filling, Text};
use layout_core::{causes, say};

use super::DType;

causes! {
    /// A refused operation on numbers, vectors or pointers.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum NumericError, const fn write(text) {
        /// NaN was converted to a type that has none.
        NotANumber { to: DType } => { text.fill(NO_CONVERSION, &no_conversion(None, to), &[]) };
        /// A value, perhaps infinite, is beyond the type it was converted to or parsed as.
        OutOfRange { value: f64, to: DType } => {
            text.fill(NO_CONVERSION, &no_conversion(Some(value), to), &[]);
        };
        /// The promotion rule gives no type for these operands.
        NoCommonType { left: DType as name, right: DType as name } =>
            "{left} and {right} have no common type: convert one of them with `to`";
        /// Text is not a number of this type.
        InvalidText { to: DType } => {
            let expected = match to {
                DType::Boolean => "true, false, 1 or 0",
                _ if to.is_integer() => "a whole number in ASCII digits, such as 3",
                _ => "a decimal number in ASCII, such as 1.5 or -2e-3",
            };
            say!(text, "cannot read the text as {}: expected {}", to.name(), expected)
        };
        UnknownType =>
            "unknown element type: expected a name such as Int8, Uint32, Float16 or Float8E4M3FN";
        WrongLength { expected: usize, found: usize } =>
            "cannot use {found} elements where {expected} are needed";
        WrongRank { vector: usize, tensor: usize } =>
            "cannot pair a vector of rank {vector} with a tensor of rank {tensor}: they must be \
             equal, or the vector's 1";
        WrongExtent { dim: usize, vector: usize, tensor: usize } =>
            "cannot pair a vector with a tensor: dimension {dim} has {vector} lanes, and mode \
             {dim} has {tensor} elements";
        /// A vector was stored to a packed tensor in which two 1-D coordinates are, or may be, one
        /// element.
        Overlap { coordinates: Option<[usize; 2]> } => {
            text.push("cannot store a vector through this layout: ");
            match coordinates {
                Some([a, b]) => say!(text, "the 1-D coordinates {} and {} are the same element", a, b),
                None => text.push("its strides interleave too finely to rule out an overlap"),
            }
        };
        /// An index is outside a dimension of a vector.
        LaneOutOfRange { index: i64, dim: usize, extent: usize } =>
            "cannot read lane {index} in dimension {dim} of a vector: its extent {extent} allows \
             -{extent} to {}", extent as i128 - 1;
        BadSlice { start: i64, end: i64, step: usize, dim: usize, extent: usize }
            if step == 0 => "cannot slice a vector with a step of 0: the least step is 1";
            else =>
                "cannot take lanes {start}..{end} in dimension {dim} of a vector: a slice needs at \
                 least one lane, and all within the extent {extent}";
        SliceLength { dim: usize, expected: usize, found: usize } =>
            "cannot slice a vector: the range in dimension {dim} has {found} lanes, and the \
             result's type has {expected}";
        /// An element of this type cannot start at this bit of this byte.
        Misaligned { address: u64, bit: u8, dtype: DType } => {
            say!(text, "cannot point to {} at ", dtype.name());
            match bit {
                0 => say!(text, "address {}: it must be a multiple of {}", address, dtype.bytes()),
                _ => say!(text, "bit {} of address {}: no such element starts there", bit, address),
            }
        };
        AddressOverflow { address: u64, elements: i128, bits: u32 }
            if elements == 0 =>
                "cannot point to address {address}: addresses there are below 2^{bits}";
            else =>
                "cannot move a pointer by {elements} elements from address {address}: addresses \
                 run from 0 to below 2^{bits}";
        OutOfBounds { address: u64, dtype: DType as name, len: usize } =>
            "cannot reach the {dtype} at address {address}: the memory has {len} bytes";
        SwizzleSplitsElement { address: u64, run: u64, dtype: DType as name } =>
            "cannot swizzle the {dtype} at address {address}: it does not lie within one of the \
             {run}-byte runs that stay together";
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
