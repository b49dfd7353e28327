//! Why a function could not be built.

use std::prelude::rust_2024::*;

use layout_core::causes;

use super::Dialect;
use crate::emit::EmitError;
use crate::numeric::DType;
#[cfg(feature = "atoms")]
use crate::tiled::TiledError;

causes! {
    /// Why a [`Function`](super::Function) refuses a declaration or a statement.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum ModuleError, impl Display(f) {
        /// A name, an index or a layout was refused.
        Emit(error: EmitError) => { error.fmt(f) };
        /// A tile could not be dealt out to the threads.
        #[cfg(feature = "atoms")]
        Tiled(error: Box<TiledError>) => { error.fmt(f) };
        OutOfScope { name: String } =>
            "`{name}` is not declared here: a name ends with its loop, guard or function, and a \
             launcher knows only the parameters";
        WrongType { found: DType, expected: DType } =>
            "cannot use {found} as {expected}: `Value::to` converts it";
        ReadOnly { what: String } => "cannot write to `{what}`: it is an input or a formula";
        Misaligned { buffer: String, bytes: usize } =>
            "cannot access {bytes} bytes of `{buffer}` at once: they are not proved to be \
             contiguous and aligned. State the buffer's alignment, and declare its strides with \
             `multiple`";
        Outside { buffer: String, byte: i64, bytes: usize } =>
            "cannot access byte {byte} of `{buffer}`, which has {bytes}";
        VariableRegister { buffer: String } =>
            "cannot index the registers `{buffer}` with a variable, which would move them to \
             memory: unroll with a loop in Rust";
        BadNumber { what: String, found: i128, rule: String } =>
            "{what} is {found}, and must be {rule}";
        /// The `dialect`, or this kind of function in it, has no `feature`.
        Unsupported { dialect: Dialect, feature: String } => "cannot write {feature} in {dialect}";
        /// The operands of `operation` are not as the `rule` says.
        Operands { operation: String, rule: String } => "cannot write `{operation}`: {rule}";
    }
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
