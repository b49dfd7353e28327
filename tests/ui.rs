//! Programs that must not compile, each with its message, and programs that must.
//!
//! `ui/check` fails under `cargo check`, and `ui/build` only at `cargo build`. rustc's wording
//! moves, so the messages are compared only on the version that wrote them.

#[path = "support/sample.rs"]
mod sample;
#[path = "support/vectors.rs"]
mod vectors;

use std::process::Command;

const WRITTEN_BY: &str = "rustc 1.95.";

fn messages_are_comparable() -> bool {
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(rustc).arg("--version").output().unwrap().stdout;
    let comparable = version.starts_with(WRITTEN_BY.as_bytes());
    if !comparable {
        eprintln!("skipped: the compile errors were written by {WRITTEN_BY}x");
    }
    comparable
}

#[test]
fn mistakes_fail_under_cargo_check() {
    if messages_are_comparable() {
        trybuild::TestCases::new().compile_fail("tests/ui/check/*.rs");
    }
}

/// With a passing case among them, trybuild builds its programs instead of checking them.
#[test]
fn mistakes_fail_at_build_and_sound_programs_run() {
    let suite = trybuild::TestCases::new();
    suite.pass("tests/ui/pass/*.rs");
    suite.pass(sample::write_program());
    if messages_are_comparable() {
        suite.compile_fail("tests/ui/build/*.rs");
    }
}
