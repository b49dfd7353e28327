//! How a command ends when it cannot do its job.

use std::io::{self, Write};
use std::process::ExitCode;
use std::str::FromStr;

use layout_dsl::Layout;

use crate::names;

/// Why a command stopped.
pub(crate) enum Failure {
    /// The input was refused, for this reason.
    Refused(String),
    /// The options do not go together, for this reason.
    Usage(String),
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub(crate) fn refused(reason: impl ToString) -> Self {
        Self::Refused(reason.to_string())
    }

    pub(crate) fn usage(reason: impl ToString) -> Self {
        Self::Usage(reason.to_string())
    }

    pub(crate) fn report(self) -> ExitCode {
        let status = if matches!(self, Self::Usage(_)) { 2 } else { 1 };
        let message = match self {
            // The reader has what it wanted, as in `layout .. | head`.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => format!("cannot write the output: {error}"),
            Self::Refused(reason) | Self::Usage(reason) => reason,
        };
        // With standard error closed too, the exit status is all that can be said.
        let _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<layout_dsl::Error> for Failure {
    fn from(error: layout_dsl::Error) -> Self {
        Self::refused(error)
    }
}

/// Evaluates an argument in the notation, in which atoms may be named. A refusal marks the guilty
/// text.
pub(crate) fn evaluate<T: FromStr<Err = layout_dsl::Error>>(text: &str) -> Result<T, Failure> {
    evaluate_for(text, None)
}

/// [`evaluate`] for a command that knows the bits of an element, which atoms then need not repeat.
pub(crate) fn evaluate_for<T: FromStr<Err = layout_dsl::Error>>(
    text: &str,
    element_bits: Option<u32>,
) -> Result<T, Failure> {
    text.parse().or_else(|_| {
        let text = names::expand(text, element_bits).map_err(Failure::Refused)?;
        text.parse().map_err(|error: layout_dsl::Error| Failure::refused(error.marked(&text)))
    })
}

/// [`evaluate_for`] a thread-value layout over `tile`.
pub(crate) fn evaluate_tv(
    text: &str,
    tile: &Layout,
    element_bits: Option<u32>,
) -> Result<Layout, Failure> {
    names::require_own_rows(text, tile).map_err(Failure::Refused)?;
    evaluate_for(text, element_bits)
}

/// [`evaluate`] a shape, whose outer parentheses may be left out.
pub(crate) fn evaluate_shape<T: FromStr<Err = layout_dsl::Error>>(
    text: &str,
) -> Result<T, Failure> {
    evaluate(text).or_else(|failure| format!("({text})").parse().map_err(|_| failure))
}
