//! Why a function could not be built.

use core::fmt;
use std::prelude::rust_2024::*;

use super::Dialect;
use crate::emit::EmitError;
use crate::numeric::DType;
#[cfg(feature = "atoms")]
use crate::tiled::TiledError;

/// Why a [`Function`](super::Function) refuses a declaration or a statement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum ModuleError {
    /// A name, an index or a layout was refused.
    Emit(EmitError),
    /// A tile could not be dealt out to the threads.
    #[cfg(feature = "atoms")]
    Tiled(Box<TiledError>),
    /// The `name` is not declared where it is used.
    OutOfScope { name: String },
    /// A value of the type `found`, where one of the type `expected` belongs.
    WrongType { found: DType, expected: DType },
    /// A write to `what`, which is an input or a formula.
    ReadOnly { what: String },
    /// An access of `bytes` in the `buffer`, which is not proved to be contiguous and aligned.
    Misaligned { buffer: String, bytes: usize },
    /// An access that reaches this `byte` of a `buffer` of `bytes`.
    Outside { buffer: String, byte: i64, bytes: usize },
    /// An index into the registers `buffer` that is not a constant.
    VariableRegister { buffer: String },
    /// A number, `what`, that is `found` and must be as the `rule` says.
    BadNumber { what: String, found: i128, rule: String },
    /// The `dialect`, or this kind of function in it, has no `feature`.
    Unsupported { dialect: Dialect, feature: String },
    /// The operands of `operation` are not as the `rule` says.
    Operands { operation: String, rule: String },
}

impl ModuleError {
    pub(super) fn operands(operation: &str, rule: impl Into<String>) -> Self {
        Self::Operands { operation: operation.into(), rule: rule.into() }
    }

    pub(super) fn number(what: &str, found: impl TryInto<i128>, rule: impl Into<String>) -> Self {
        let found = found.try_into().unwrap_or(i128::MAX);
        Self::BadNumber { what: what.into(), found, rule: rule.into() }
    }

    pub(super) fn require_some(what: &str, count: usize) -> Result<(), Self> {
        if count > 0 { Ok(()) } else { Err(Self::number(what, count, "at least 1")) }
    }
}

impl fmt::Display for ModuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Emit(error) => error.fmt(f),
            #[cfg(feature = "atoms")]
            Self::Tiled(error) => error.fmt(f),
            Self::OutOfScope { name } => write!(
                f,
                "`{name}` is not declared here: a name ends with its loop, guard or function, and \
                 a launcher knows only the parameters"
            ),
            Self::WrongType { found, expected } => {
                write!(f, "cannot use {found} as {expected}: `Value::to` converts it")
            }
            Self::ReadOnly { what } => {
                write!(f, "cannot write to `{what}`: it is an input or a formula")
            }
            Self::Misaligned { buffer, bytes } => write!(
                f,
                "cannot access {bytes} bytes of `{buffer}` at once: they are not proved to be \
                 contiguous and aligned. State the buffer's alignment, and declare its strides \
                 with `multiple`"
            ),
            Self::Outside { buffer, byte, bytes } => {
                write!(f, "cannot access byte {byte} of `{buffer}`, which has {bytes}")
            }
            Self::VariableRegister { buffer } => write!(
                f,
                "cannot index the registers `{buffer}` with a variable, which would move them to \
                 memory: unroll with a loop in Rust"
            ),
            Self::BadNumber { what, found, rule } => {
                write!(f, "{what} is {found}, and must be {rule}")
            }
            Self::Unsupported { dialect, feature } => {
                write!(f, "cannot write {feature} in {dialect}")
            }
            Self::Operands { operation, rule } => write!(f, "cannot write `{operation}`: {rule}"),
        }
    }
}

impl core::error::Error for ModuleError {}

impl From<EmitError> for ModuleError {
    fn from(error: EmitError) -> Self {
        Self::Emit(error)
    }
}

impl From<crate::Error> for ModuleError {
    fn from(error: crate::Error) -> Self {
        Self::Emit(error.into())
    }
}

#[cfg(feature = "atoms")]
impl From<TiledError> for ModuleError {
    fn from(error: TiledError) -> Self {
        Self::Tiled(Box::new(error))
    }
}
