//! Programs that must not compile, each with its message, and programs that must.
//!
//! `check` fails under `cargo check`, and `build` only at `cargo build`. `UI_CASES=tensor_`
//! runs the cases whose names start so, and `TRYBUILD=overwrite` rewrites their messages.

mod constants;
mod sample;
#[path = "../support/vectors.rs"]
mod vectors;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// rustc's wording moves, so on any other version the programs need only fail.
const WRITTEN_BY: &str = "rustc 1.95.";

fn cases(folder: &str) -> Vec<PathBuf> {
    let wanted = env::var("UI_CASES").unwrap_or_default();
    let paths = std::fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = paths.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.ends_with(".rs") && name.starts_with(&wanted)
    });
    paths.sort();
    paths
}

fn run_suites(place: impl Fn(PathBuf) -> PathBuf) {
    let suite = trybuild::TestCases::new();
    cases("check").into_iter().for_each(|case| suite.compile_fail(place(case)));
    drop(suite);

    // With a passing case among them, trybuild builds its programs instead of checking them.
    let suite = trybuild::TestCases::new();
    suite.pass("pass/*.rs");
    if env::var_os("UI_CASES").is_none() {
        suite.pass(sample::write_program());
    }
    if "atoms_".starts_with(&env::var("UI_CASES").unwrap_or_default()) {
        suite.pass(constants::write_program());
    }
    cases("build").into_iter().for_each(|case| suite.compile_fail(place(case)));
}

#[test]
fn mistakes_fail_and_sound_programs_run() {
    let rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).arg("-V").output();
    if env::var_os("UI_ANY_MESSAGE").is_some() {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        run_suites(|case| {
            let copy = folder.join(case.file_name().unwrap());
            std::fs::copy(case, &copy).unwrap();
            copy
        });
    } else if rustc.unwrap().stdout.starts_with(WRITTEN_BY.as_bytes()) {
        run_suites(|case| case);
    } else {
        // trybuild takes any message when it may overwrite them, here those of copies.
        let mut again = Command::new(env::current_exe().unwrap());
        let output =
            again.env("UI_ANY_MESSAGE", "1").env("TRYBUILD", "overwrite").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
