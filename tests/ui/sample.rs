//! A program that takes a sample of the algebra vectors through the macro: written out, and with
//! each operand behind a name.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::vectors;

/// The rows taken for each operation of each file.
const PER_OPERATION: usize = 6;

pub(crate) fn write_program() -> PathBuf {
    let mut by_operation = BTreeMap::<_, Vec<_>>::new();
    for entry in std::fs::read_dir(vectors::path("algebra")).unwrap() {
        let file = format!("algebra/{}", entry.unwrap().file_name().display());
        let rows = if file.ends_with(".tsv") { vectors::rows(&file) } else { Vec::new() };
        for row in rows.into_iter().filter(|row| !row[1].starts_with("error")) {
            let operation = row[0].split('(').next().unwrap().to_owned();
            by_operation.entry((file.clone(), operation)).or_default().push(row);
        }
    }
    let (mut program, mut count) = (String::from("use layout_dsl::layout;\nfn main() {\n"), 0);
    for rows in by_operation.values() {
        for row in rows.iter().step_by(rows.len().div_ceil(PER_OPERATION)) {
            let (expression, expected) = (&row[0], &row[1]);
            let (declarations, named) = with_names(expression);
            writeln!(program, "{{ {declarations}").unwrap();
            writeln!(program, "  same(&layout!({expression}), {expected:?});").unwrap();
            writeln!(program, "  same(&layout!({named}), {expected:?}); }}").unwrap();
            count += 1;
        }
    }
    assert!(count >= 300, "only {count} rows were sampled");
    program += "}\n#[track_caller]\nfn same(got: &dyn ToString, expected: &str) { assert_eq!(got.to_string(), expected); }\n";
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vectors_through_the_macro.rs");
    std::fs::write(&path, program).unwrap();
    path
}

/// Declarations, and the call with a type for each layout and a constant for each other integer.
fn with_names(call: &str) -> (String, String) {
    let (operation, operands) = call.strip_suffix(')').unwrap().split_once('(').unwrap();
    let (mut declarations, mut depth) = (String::new(), 0);
    let top_level_comma = |symbol| {
        depth += i32::from("(<".contains(symbol)) - i32::from(")>".contains(symbol));
        symbol == ',' && depth == 0
    };
    let operands =
        operands.split(top_level_comma).map(str::trim).enumerate().map(|(i, operand)| {
            if operand.contains(':') && !operand.starts_with('<') {
                write!(declarations, "layout! {{ type L{i} = {operand}; }} ").unwrap();
                format!("L{i}")
            } else if operand.parse::<i64>().is_ok() {
                write!(declarations, "const C{i}: i64 = {operand}; ").unwrap();
                format!("{{ C{i} }}")
            } else if let Some(digit) =
                operand.find(|c: char| c.is_ascii_digit()).filter(|_| operand.starts_with('('))
            {
                let end = digit + operand[digit..].find([',', ')']).unwrap();
                write!(declarations, "const C{i}: usize = {}; ", &operand[digit..end]).unwrap();
                format!("{}C{i}{}", &operand[..digit], &operand[end..])
            } else {
                operand.to_owned()
            }
        });
    let named = format!("{operation}({})", operands.collect::<Vec<_>>().join(", "));
    (declarations, named)
}
