//! `layout completions`.

use std::io::Write;

use clap::CommandFactory;

use crate::Program;
use crate::failure::Result;

/// Print the script with which a shell completes commands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(layout completions bash)
  layout completions fish > ~/.config/fish/completions/layout.fish")]
pub(crate) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub(crate) fn run(self, out: &mut impl Write) -> Result {
        // `generate` panics if it cannot write.
        let mut text = Vec::new();
        clap_complete::generate(self.shell, &mut Program::command(), "layout", &mut text);
        Ok(out.write_all(&text)?)
    }
}
