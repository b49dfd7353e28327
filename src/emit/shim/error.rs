//! Why a kernel did not run, or did not run well.

use core::fmt;
use std::io;
use std::string::String;

/// Why a kernel did not run on the CPU, or what it did wrong there.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum ShimError {
    /// The C compiler or the program could not be started, or a temporary file not be used.
    Io(io::Error),
    /// The text defines no function of this `name`.
    NoFunction { name: String },
    /// The text has an instruction or an operand, `what`, of which there is no model.
    NoModel { what: String },
    /// The C compiler refused the text, with this `log`.
    NotC { log: String },
    /// The arguments are not of the number and kinds of these `parameters`.
    Arguments { parameters: String },
    /// The kernel broke a rule, as the `message` says.
    Fault { message: String },
    /// The function returned a `status` other than 0, and printed `output`.
    Failed { status: i32, output: String },
}

impl fmt::Display for ShimError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => write!(
                f,
                "cannot run the shim, which needs temporary files and `cc` or the C compiler in \
                 `CC`: {error}"
            ),
            Self::NoFunction { name } => write!(f, "the text defines no function `{name}`"),
            Self::NoModel { what } => {
                write!(f, "the shim has no model of {what}: `Program::with_models` adds one")
            }
            Self::NotC { log } => write!(f, "the text does not compile as C:\n{log}"),
            Self::Arguments { parameters } => {
                write!(f, "the arguments do not fit the parameters ({parameters})")
            }
            Self::Fault { message } => write!(f, "the kernel failed: {message}"),
            Self::Failed { status, output } => {
                let meaning = match status {
                    1 => ", which from a launcher means an invalid value",
                    716 => ", which from a launcher means a misaligned address",
                    _ => "",
                };
                let colon = if output.is_empty() { "" } else { ":\n" };
                write!(f, "the function returned {status}{meaning}{colon}{output}")
            }
        }
    }
}

impl core::error::Error for ShimError {}

impl From<io::Error> for ShimError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
