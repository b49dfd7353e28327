//! Why an operation on numbers was refused.

use core::fmt;

use layout_core::text::Text;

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

/// What fills a `{}` of a message.
#[derive(Clone, Copy)]
enum Part {
    Int(i128),
    Unsigned(u128),
    Float(f64),
    Word(&'static str),
}

impl NumericError {
    /// The wording, for run time and for constants alike.
    const fn message(&self) -> (&'static str, [Part; 5]) {
        use Part::{Float, Int, Word};
        const fn name(dtype: DType) -> Part {
            Word(dtype.name())
        }
        macro_rules! say {
            ($template:literal $(, $part:expr)*) => {{
                let (given, mut parts, mut i): (&[Part], _, _) = (&[$($part),*], [Word(""); 5], 0);
                while i < given.len() {
                    parts[i] = given[i];
                    i += 1;
                }
                ($template, parts)
            }};
        }
        macro_rules! int {
            ($value:expr) => {
                Int($value as i128)
            };
        }
        match *self {
            Self::NotANumber { to } => {
                let [least, greatest] = range(to);
                say!(
                    "cannot convert NaN to {}: its values run from {} to {}",
                    name(to),
                    least,
                    greatest
                )
            }
            Self::OutOfRange { value, to } => {
                let [least, greatest] = range(to);
                say!(
                    "cannot convert {} to {}: its values run from {} to {}",
                    Float(value),
                    name(to),
                    least,
                    greatest
                )
            }
            Self::NoCommonType { left, right } => {
                say!(
                    "{} and {} have no common type: convert one of them with `to`",
                    name(left),
                    name(right)
                )
            }
            Self::InvalidText { to } => {
                let expected = match to {
                    DType::Boolean => "true, false, 1 or 0",
                    _ if to.is_integer() => "a whole number in ASCII digits, such as 3",
                    _ => "a decimal number in ASCII, such as 1.5 or -2e-3",
                };
                say!("cannot read the text as {}: expected {}", name(to), Word(expected))
            }
            Self::UnknownType => {
                say!(
                    "unknown element type: expected a name such as Int8, Uint32, Float16 or Float8E4M3FN"
                )
            }
            Self::WrongLength { expected, found } => {
                say!("cannot use {} elements where {} are needed", int!(found), int!(expected))
            }
            Self::WrongRank { vector, tensor } => say!(
                "cannot pair a vector of rank {} with a tensor of rank {}: they must be equal, or the vector's 1",
                int!(vector),
                int!(tensor)
            ),
            Self::WrongExtent { dim, vector, tensor } => say!(
                "cannot pair a vector with a tensor: dimension {} has {} lanes, and mode {} has {} elements",
                int!(dim),
                int!(vector),
                int!(dim),
                int!(tensor)
            ),
            Self::Overlap { coordinates: Some([first, second]) } => say!(
                "cannot store a vector through this layout: the 1-D coordinates {} and {} are the same element",
                int!(first),
                int!(second)
            ),
            Self::Overlap { coordinates: None } => {
                say!(
                    "cannot store a vector through this layout: its strides interleave too finely to rule out an overlap"
                )
            }
            Self::LaneOutOfRange { index, dim, extent } => say!(
                "cannot read lane {} in dimension {} of a vector: its extent {} allows -{} to {}",
                int!(index),
                int!(dim),
                int!(extent),
                int!(extent),
                Int(extent as i128 - 1)
            ),
            Self::BadSlice { step: 0, .. } => {
                say!("cannot slice a vector with a step of 0: the least step is 1")
            }
            Self::BadSlice { start, end, dim, extent, .. } => say!(
                "cannot take lanes {}..{} in dimension {} of a vector: a slice needs at least one lane, and all within the extent {}",
                int!(start),
                int!(end),
                int!(dim),
                int!(extent)
            ),
            Self::SliceLength { dim, expected, found } => say!(
                "cannot slice a vector: the range in dimension {} has {} lanes, and the result's type has {}",
                int!(dim),
                int!(found),
                int!(expected)
            ),
            Self::Misaligned { address, bit: 0, dtype } => say!(
                "cannot point to {} at address {}: it must be a multiple of {}",
                name(dtype),
                int!(address),
                int!(dtype.bytes())
            ),
            Self::Misaligned { address, bit, dtype } => say!(
                "cannot point to {} at bit {} of address {}: no such element starts there",
                name(dtype),
                int!(bit),
                int!(address)
            ),
            Self::AddressOverflow { address, elements: 0, bits } => {
                say!(
                    "cannot point to address {}: addresses there are below 2^{}",
                    int!(address),
                    int!(bits)
                )
            }
            Self::AddressOverflow { address, elements, bits } => say!(
                "cannot move a pointer by {} elements from address {}: addresses run from 0 to below 2^{}",
                Int(elements),
                int!(address),
                int!(bits)
            ),
            Self::OutOfBounds { address, dtype, len } => say!(
                "cannot reach the {} at address {}: the memory has {} bytes",
                name(dtype),
                int!(address),
                int!(len)
            ),
            Self::SwizzleSplitsElement { address, run, dtype } => say!(
                "cannot swizzle the {} at address {}: it does not lie within one of the {}-byte runs that stay together",
                name(dtype),
                int!(address),
                int!(run)
            ),
        }
    }

    /// Panics with the message, which in a constant stops the build. A `const fn` cannot print a
    /// float, so one is cut to its whole part.
    #[cold]
    #[inline(never)]
    #[track_caller]
    const fn panic(&self) -> ! {
        let (mut template, parts) = self.message();
        let (mut text, mut used) = (Text::new(), 0);
        while !template.is_empty() {
            let is_gap = template.as_bytes()[0] == b'{';
            let (piece, rest) = template.split_at(1 + is_gap as usize);
            push_part(&mut text, if is_gap { parts[used] } else { Part::Word(piece) });
            (template, used) = (rest, used + is_gap as usize);
        }
        text.panic()
    }
}

/// The least and the greatest finite value.
const fn range(dtype: DType) -> [Part; 2] {
    let Some(format) = dtype.format() else {
        let (least, greatest) = dtype.integer_limits();
        return [Part::Int((least as i128).wrapping_neg()), Part::Unsigned(greatest)];
    };
    let least = match (format.sign_bits(), format.has_zero()) {
        (0, true) => 0.0,
        (0, false) => format.min_normal(),
        _ => -format.max(),
    };
    [Part::Float(least), Part::Float(format.max())]
}

const fn push_part(text: &mut Text, part: Part) {
    match part {
        Part::Word(word) => text.push(word),
        Part::Unsigned(value) => {
            if value >= 10 {
                push_part(text, Part::Unsigned(value / 10));
            }
            text.push_int((value % 10) as i64);
        }
        Part::Int(value) => {
            text.push(if value < 0 { "-" } else { "" });
            push_part(text, Part::Unsigned(value.unsigned_abs()));
        }
        Part::Float(value) if value.is_infinite() => {
            text.push(if value < 0.0 { "-inf" } else { "inf" });
        }
        Part::Float(value) if value.abs() >= i128::MAX as f64 => text.push("a float beyond 1e38"),
        Part::Float(value) => {
            text.push(if value < 0.0 { "-" } else { "" });
            push_part(text, Part::Unsigned(value.abs() as u128));
            text.push(if value % 1.0 == 0.0 { ".0" } else { "..." });
        }
    }
}

/// The panicking twin of a checked operation.
#[inline]
#[track_caller]
pub(super) const fn or_panic<T: Copy>(result: Result<T, NumericError>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => error.panic(),
    }
}

impl fmt::Display for NumericError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (template, parts) = self.message();
        let mut pieces = template.split("{}");
        f.write_str(pieces.next().unwrap_or_default())?;
        pieces.zip(parts).try_for_each(|(piece, part)| match part {
            Part::Int(value) => write!(f, "{value}{piece}"),
            Part::Unsigned(value) => write!(f, "{value}{piece}"),
            Part::Float(value) => write!(f, "{value:?}{piece}"),
            Part::Word(word) => write!(f, "{word}{piece}"),
        })
    }
}

impl core::error::Error for NumericError {}
