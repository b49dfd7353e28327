//! Why an operation on numbers was refused.

use core::fmt;

use layout_core::text::{Argument, Piece, Text};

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
    /// The template and its pieces, which `Display` fills itself in order to print floats in full.
    const fn message(&self) -> (&'static str, [Piece<'static>; 5]) {
        macro_rules! message {
            ($template:literal $(, $argument:expr)*) => {{
                let (given, mut pieces) = ([$(Argument($argument).piece()),*], [Piece::Word(""); 5]);
                pieces.split_at_mut(given.len()).0.copy_from_slice(&given);
                ($template, pieces)
            }};
        }
        match *self {
            Self::NotANumber { to } => {
                let [least, greatest] = range(to);
                message!(
                    "cannot convert NaN to {}: its values run from {} to {}",
                    to.name(),
                    least,
                    greatest
                )
            }
            Self::OutOfRange { value, to } => {
                let [least, greatest] = range(to);
                message!(
                    "cannot convert {} to {}: its values run from {} to {}",
                    value,
                    to.name(),
                    least,
                    greatest
                )
            }
            Self::NoCommonType { left, right } => {
                message!(
                    "{} and {} have no common type: convert one of them with `to`",
                    left.name(),
                    right.name()
                )
            }
            Self::InvalidText { to } => {
                let expected = match to {
                    DType::Boolean => "true, false, 1 or 0",
                    _ if to.is_integer() => "a whole number in ASCII digits, such as 3",
                    _ => "a decimal number in ASCII, such as 1.5 or -2e-3",
                };
                message!("cannot read the text as {}: expected {}", to.name(), expected)
            }
            Self::UnknownType => {
                message!(
                    "unknown element type: expected a name such as Int8, Uint32, Float16 or Float8E4M3FN"
                )
            }
            Self::WrongLength { expected, found } => {
                message!("cannot use {} elements where {} are needed", found, expected)
            }
            Self::WrongRank { vector, tensor } => message!(
                "cannot pair a vector of rank {} with a tensor of rank {}: they must be equal, or the vector's 1",
                vector,
                tensor
            ),
            Self::WrongExtent { dim, vector, tensor } => message!(
                "cannot pair a vector with a tensor: dimension {} has {} lanes, and mode {} has {} elements",
                dim,
                vector,
                dim,
                tensor
            ),
            Self::Overlap { coordinates: Some([first, second]) } => message!(
                "cannot store a vector through this layout: the 1-D coordinates {} and {} are the same element",
                first,
                second
            ),
            Self::Overlap { coordinates: None } => {
                message!(
                    "cannot store a vector through this layout: its strides interleave too finely to rule out an overlap"
                )
            }
            Self::LaneOutOfRange { index, dim, extent } => message!(
                "cannot read lane {} in dimension {} of a vector: its extent {} allows -{} to {}",
                index,
                dim,
                extent,
                extent,
                extent as i128 - 1
            ),
            Self::BadSlice { step: 0, .. } => {
                message!("cannot slice a vector with a step of 0: the least step is 1")
            }
            Self::BadSlice { start, end, dim, extent, .. } => message!(
                "cannot take lanes {}..{} in dimension {} of a vector: a slice needs at least one lane, and all within the extent {}",
                start,
                end,
                dim,
                extent
            ),
            Self::SliceLength { dim, expected, found } => message!(
                "cannot slice a vector: the range in dimension {} has {} lanes, and the result's type has {}",
                dim,
                found,
                expected
            ),
            Self::Misaligned { address, bit: 0, dtype } => message!(
                "cannot point to {} at address {}: it must be a multiple of {}",
                dtype.name(),
                address,
                dtype.bytes()
            ),
            Self::Misaligned { address, bit, dtype } => message!(
                "cannot point to {} at bit {} of address {}: no such element starts there",
                dtype.name(),
                bit,
                address
            ),
            Self::AddressOverflow { address, elements: 0, bits } => {
                message!(
                    "cannot point to address {}: addresses there are below 2^{}",
                    address,
                    bits
                )
            }
            Self::AddressOverflow { address, elements, bits } => message!(
                "cannot move a pointer by {} elements from address {}: addresses run from 0 to below 2^{}",
                elements,
                address,
                bits
            ),
            Self::OutOfBounds { address, dtype, len } => message!(
                "cannot reach the {} at address {}: the memory has {} bytes",
                dtype.name(),
                address,
                len
            ),
            Self::SwizzleSplitsElement { address, run, dtype } => message!(
                "cannot swizzle the {} at address {}: it does not lie within one of the {}-byte runs that stay together",
                dtype.name(),
                address,
                run
            ),
        }
    }

    const fn write(&self, text: &mut Text) {
        let (template, pieces) = self.message();
        text.fill(template, &pieces);
    }
}

/// The least and the greatest finite value.
const fn range(dtype: DType) -> [Piece<'static>; 2] {
    let Some(format) = dtype.format() else {
        let (least, greatest) = dtype.integer_limits();
        return [Piece::Signed((least as i128).wrapping_neg()), Piece::Unsigned(greatest)];
    };
    let least = match (format.sign_bits(), format.has_zero()) {
        (0, true) => 0.0,
        (0, false) => format.min_normal(),
        _ => -format.max(),
    };
    [Piece::Float(least), Piece::Float(format.max())]
}

impl fmt::Display for NumericError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (template, pieces) = self.message();
        let mut between = template.split("{}");
        f.write_str(between.next().unwrap_or_default())?;
        pieces.into_iter().zip(between).try_for_each(|(piece, after)| match piece {
            Piece::Signed(value) => write!(f, "{value}{after}"),
            Piece::Unsigned(value) => write!(f, "{value}{after}"),
            Piece::Float(value) => write!(f, "{value:?}{after}"),
            Piece::Word(word) => write!(f, "{word}{after}"),
            Piece::Char(character) => write!(f, "{character}{after}"),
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
