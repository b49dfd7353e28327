//! Builds the Rust kernels of `examples/device` to PTX, and assembles that with the `ptxas` on `PATH`.

use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Ptx {
    pub(crate) file: PathBuf,
    #[allow(dead_code, reason = "only the tests read it")]
    pub(crate) text: String,
}

/// Runs `command`, and gives what it says on its error stream.
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let report = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?} failed:\n{report}");
    report
}

impl Ptx {
    /// The kernels, with those of one of the package's examples.
    pub(crate) fn build(example: &str) -> Self {
        let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
        let script = folders.find_map(|folder| {
            Some(folder.join("examples/device/build-ptx")).filter(|file| file.exists())
        });
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{example}.ptx"));
        run(Command::new(script.unwrap()).arg(&file).args(["--example", example]));
        Self { text: std::fs::read_to_string(&file).unwrap(), file }
    }

    /// The machine code's file, and what ptxas says of each kernel.
    pub(crate) fn assemble(&self, architecture: &str) -> (PathBuf, String) {
        let cubin = self.file.with_extension(format!("{architecture}.cubin"));
        let report = run(Command::new("ptxas")
            .args(["-v", "-arch", architecture, "-o"])
            .args([&cubin, &self.file]));
        (cubin, report)
    }
}
