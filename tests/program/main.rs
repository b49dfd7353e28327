//! The `layout` program, run as a user runs it.

#![cfg(feature = "cli")]

#[path = "../support/vectors.rs"]
mod vectors;

mod analysis;
mod atoms;
mod convert;
mod descriptors;
mod draw;
mod emit;
mod eval;
mod limits;
mod linear;
mod names;
mod pages;
#[cfg(unix)]
mod prompt;
mod scripts;
mod tools;

use std::io::Write;
use std::process::{Command, Stdio};

/// What a run of the program gave.
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn layout(arguments: &[&str]) -> Run {
    layout_with_input(arguments, b"")
}

fn layout_with_input(arguments: &[&str], input: &[u8]) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_layout"))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
