//! Why a kernel did not run, or did not run well.

use std::io;
use std::string::String;

use layout_core::causes;

causes! {
    /// Why a kernel did not run on the CPU, or what it did wrong there.
    #[derive(Debug)]
    pub enum ShimError, impl Display(f) {
        /// The C compiler or the program could not be started, or a temporary file not be used.
        Io(error: io::Error) =>
            "cannot run the shim, which needs temporary files and `cc` or the C compiler in `CC`: \
             {error}";
        NoFunction { name: String } => "the text defines no function `{name}`";
        /// `what` is an instruction or an operand in the text.
        NoModel { what: String } => "the shim has no model of {what}: `Program::with_models` adds one";
        NotC { log: String } => "the text does not compile as C:\n{log}";
        /// The arguments are not of the number and kinds of these `parameters`.
        Arguments { parameters: String } => "the arguments do not fit the parameters ({parameters})";
        /// The kernel broke a rule, as the `message` says.
        Fault { message: String } => "the kernel failed: {message}";
        /// The function returned a `status` other than 0, and printed `output`.
        Failed { status: i32, output: String } => {
            let meaning = match status {
                1 => ", which from a launcher means an invalid value",
                716 => ", which from a launcher means a misaligned address",
                _ => "",
            };
            let colon = if output.is_empty() { "" } else { ":\n" };
            write!(f, "the function returned {status}{meaning}{colon}{output}")
        };
    }
}

impl From<io::Error> for ShimError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
