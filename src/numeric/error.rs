//! Why an operation on numbers was refused.

use core::fmt;

use super::DType;

/// A refused operation on numbers.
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
    /// A slice does not have the length that the other operand calls for.
    WrongLength { expected: usize, found: usize },
}

impl fmt::Display for NumericError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotANumber { to } => write!(f, "cannot convert NaN to {to}: {}", Range(to)),
            Self::OutOfRange { value, to } => {
                write!(f, "cannot convert {value:?} to {to}: {}", Range(to))
            }
            Self::NoCommonType { left, right } => {
                write!(f, "{left} and {right} have no common type: convert one of them with `to`")
            }
            Self::InvalidText { to } => {
                let expected = match to {
                    DType::Boolean => "true, false, 1 or 0",
                    _ if to.is_integer() => "a whole number in ASCII digits, such as 3",
                    _ => "a decimal number in ASCII, such as 1.5 or -2e-3",
                };
                write!(f, "cannot read the text as {to}: expected {expected}")
            }
            Self::WrongLength { expected, found } => {
                write!(f, "cannot use a slice of {found} elements where {expected} are needed")
            }
            Self::UnknownType => {
                f.write_str("unknown element type: expected one of")?;
                DType::ALL.iter().try_for_each(|dtype| write!(f, " {dtype}"))
            }
        }
    }
}

impl core::error::Error for NumericError {}

struct Range(DType);

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("its values run from ")?;
        let Some(format) = self.0.format() else {
            let (least, greatest) = self.0.integer_limits();
            return write!(f, "{}{least} to {greatest}", if least == 0 { "" } else { "-" });
        };
        let least = match (format.sign_bits(), format.has_zero()) {
            (0, true) => 0.0,
            (0, false) => format.min_normal(),
            _ => -format.max(),
        };
        write!(f, "{least:?} to {:?}", format.max())
    }
}
