//! `layout run`, and `--names`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use layout_dsl::commands::{self, Step};

use crate::failure::Result;
use crate::session;

/// The longest script, in bytes.
const MAX_SCRIPT: usize = 1 << 20;

/// Evaluate a script of `NAME = EXPR` lines and expressions, and print the expressions' results
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout run tile.layout
  echo 'tile = (8,6):(6,1); zipped_divide(tile, <4,3>)' | layout run -
  layout draw tile --names tile.layout")]
pub(crate) struct Run {
    /// The script, or `-` for standard input
    file: PathBuf,
}

impl Run {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        run_file(&self.file, out)
    }
}

pub(crate) fn run_file(path: &Path, out: &mut impl Write) -> Result {
    let mut bytes = Vec::new();
    let mut read = |input: &mut dyn Read| input.take(MAX_SCRIPT as u64 + 1).read_to_end(&mut bytes);
    let (name, length) = match path.to_str() {
        Some("-") => ("standard input".into(), read(&mut io::stdin())),
        _ => (
            path.to_string_lossy().replace(char::is_control, "\u{fffd}"),
            File::open(path).and_then(|mut file| read(&mut file)),
        ),
    };
    if length.map_err(|error| format!("cannot read {name}: {error}"))? > MAX_SCRIPT {
        Err(format!("cannot read {name}: the limit for a script is {MAX_SCRIPT} bytes"))?;
    }
    // This follows a byte-order mark, such as that of the UTF-16 which PowerShell writes.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    run_text(&text, |line| format!("{name}, line {line}: "), out)
}

/// Runs a script on the session's names. A message starts with the `place` of its line.
pub(crate) fn run_text(
    text: &str,
    place: impl Fn(usize) -> String,
    out: &mut impl Write,
) -> Result {
    for step in commands::script(&mut session(), text) {
        let Step { line, name, value, warnings, .. } =
            step.map_err(|error| place(error.line) + &error.message)?;
        for warning in warnings {
            out.flush()?;
            // A warning that cannot be written must not cost the result.
            let _ = writeln!(io::stderr(), "warning: {}{warning}", place(line));
        }
        if name.is_none() {
            writeln!(out, "{value}")?;
        }
    }
    Ok(())
}
