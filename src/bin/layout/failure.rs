//! How a command ends when it cannot do its job.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fmt};

/// An [`io::Error`] is one of standard output, a [`usage`] a wrong call, and any other a refusal.
pub(crate) type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// Why the options do not go together.
pub(crate) fn usage(reason: impl fmt::Display) -> Box<dyn Error> {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{reason}\n")).into()
}

/// Reads the call. clap echoes a wrong argument as it is, so its error is made from printable ones.
pub(crate) fn arguments<T: clap::Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        let spaced = |word: String| word.replace(char::is_whitespace, " ");
        let words = env::args_os().map(|word| spaced(word.to_string_lossy().into()));
        let printable = words.map(|word| word.replace(char::is_control, "\u{fffd}"));
        T::try_parse_from(printable).err().unwrap_or(error).exit()
    })
}

pub(crate) fn report(error: Box<dyn Error>) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return ExitCode::from(usage.exit_code() as u8);
    }
    let attempt = match error.downcast_ref::<io::Error>().map(io::Error::kind) {
        // The reader has what it wanted, as in `layout .. | head`.
        Some(io::ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        Some(_) => "cannot write the output: ",
        None => "",
    };
    // With standard error closed too, the exit status is all that can be said.
    let _ = writeln!(io::stderr(), "error: {attempt}{error}");
    ExitCode::FAILURE
}
