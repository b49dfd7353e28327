//! Every row of the vectors.

use layout_dsl::{Layout, Value};

use crate::causes::is_cause;
use crate::vectors;

/// The known exceptions: a left inverse that CuTe does not find is right if it takes every offset back.
fn inverts(expression: &str, inverse: &Layout) -> bool {
    let operand = expression.strip_prefix("left_inverse(").and_then(|rest| rest.strip_suffix(')'));
    operand.and_then(|text| text.parse::<Layout>().ok()).is_some_and(|layout| {
        layout.offsets().unwrap().all(|offset| {
            let back = inverse.signed_at_index(offset as usize) as usize;
            back < layout.size() && layout.signed_at_index(back) == offset
        })
    })
}

/// The rows of a file whose results are not as expected.
fn failures(file: &str) -> Vec<String> {
    let rows = vectors::rows(file);
    assert!(!rows.is_empty(), "{file} has no rows");
    let check = |row: &Vec<String>| {
        let (expression, expected) = (&row[0], row[1].as_str());
        let got = expression.parse::<Value>();
        let right = match &got {
            Ok(Value::Layout(inverse)) if expected == "error" => inverts(expression, inverse),
            Ok(value) => value.to_string() == expected.strip_prefix("error|").unwrap_or(expected),
            Err(error) => expected.starts_with("error") && is_cause(expression, error),
        };
        let got = got.map_or_else(|error| format!("{error:?}"), |value| value.to_string());
        (!right).then(|| format!("{expression}\n  expected {expected}\n  got      {got}"))
    };
    rows.iter().filter_map(check).collect()
}

fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "{} rows fail:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn algebra_vectors() {
    let files: Vec<String> = std::fs::read_dir(vectors::path("algebra"))
        .unwrap()
        .map(|entry| format!("algebra/{}", entry.unwrap().file_name().display()))
        .filter(|name| name.ends_with(".tsv"))
        .collect();
    assert!(!files.is_empty());
    assert_none(&files.iter().flat_map(|file| failures(file)).collect::<Vec<_>>());
}

#[test]
fn cases_from_bug_reports() {
    assert_none(&failures("reports.tsv"));
}
