//! What users of release 49fd18f wrote. Frozen: see `tests/released/README.md`.

#![allow(warnings, clippy::all)]

mod api;
mod examples;
mod macros;
mod manual;
mod program;
mod text;

use std::path::{Path, PathBuf};

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("49fd18f").join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}
