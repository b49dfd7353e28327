//! A program that compiles only if every atom of the vendor tables, and every real tensor-layouts
//! name, is a constant whose type has the table's layouts.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::vectors;

const HEADER: &str = "use layout_dsl::{atoms::*, layout};
fn mma<T: StaticMma<ThreadIds = I, ALayout = A, BLayout = B, CLayout = C>, I, A, B, C>(_: T) {}
fn copy<T: StaticCopy<ThreadIds = I, Source = S, Destination = D, Reference = R>, I, S, D, R>(_: T) {}
fn same<T>(_: T, _: T) {}
fn main() {}
";

pub(crate) fn write_program() -> PathBuf {
    let (mut program, mut checks, mut aliases) =
        (String::from(HEADER), String::new(), HashMap::new());
    for (file, check, columns) in [
        ("mma_nvidia", "mma", 10..14),
        ("mma_amd", "mma", 10..14),
        ("mma_intel", "mma", 10..14),
        ("copy_nvidia", "copy", 3..7),
    ] {
        for row in &vectors::rows(&format!("atoms/{file}.tsv"))[1..] {
            write!(checks, "{check}::<_").unwrap();
            for text in &row[columns.clone()] {
                let next = aliases.len();
                let alias = *aliases.entry(text.clone()).or_insert(next);
                if alias == next {
                    writeln!(program, "type L{alias} = layout!({text});").unwrap();
                }
                write!(checks, ", L{alias}").unwrap();
            }
            writeln!(checks, ">({});", row[0]).unwrap();
        }
    }
    for row in vectors::rows("atoms/names.tsv")[1..].iter().filter(|row| row[5] != "no_instruction")
    {
        writeln!(checks, "same({}, {});", row[0], row[4]).unwrap();
    }
    // Small functions, because type inference is quadratic in a long one.
    for (i, lines) in Vec::from_iter(checks.lines()).chunks(20).enumerate() {
        writeln!(program, "fn _part{i}() {{\n{}\n}}", lines.join("\n")).unwrap();
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("atom_constants.rs");
    std::fs::write(&path, program).unwrap();
    path
}
