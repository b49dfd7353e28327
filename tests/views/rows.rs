//! Every row of the vectors.

use layout_dsl::view::ViewErrorKind as Kind;

use crate::chain::{run, tuple};
use crate::vectors;

fn rows(file: &str) -> Vec<[String; 6]> {
    let rows: Vec<_> = vectors::rows(file).into_iter().skip(1).collect();
    assert!(!rows.is_empty(), "{file} has no rows");
    rows.into_iter().map(|row| row.try_into().unwrap()).collect()
}

/// The note that the vectors have for this cause.
fn note_of(kind: Kind) -> &'static str {
    match kind {
        Kind::PartitionDim { .. } => "partition",
        Kind::HasIndirect | Kind::NoBaseDim { .. } | Kind::NestedDim { .. } => "dynamic",
        Kind::UnevenSplit { .. } | Kind::UnevenSlice { .. } => "no-layout",
        _ => "invalid",
    }
}

#[test]
fn chains_of_the_original() {
    for [buffer, chain, shape, strides, offset, note] in rows("view/cases.tsv") {
        let result = run(&buffer, &chain);
        if shape == "error" {
            let cause =
                result.map_or("invalid", |result| note_of(result.expect_err(&chain).kind()));
            assert_eq!(cause, note.replace("unchecked", "invalid"), "{chain}");
            continue;
        }
        let view = result.unwrap().unwrap_or_else(|error| panic!("{chain}: {error}"));
        assert_eq!(Some(view.shape()), tuple(&shape).as_deref(), "{chain}");
        assert_eq!(view.strides(), tuple(&strides).as_deref(), "{chain}");
        assert_eq!(view.start().to_string(), offset, "{chain}");
        assert_eq!(view.has_dynamic_access(), note.contains("dynamic"), "{chain}");
    }
}

#[test]
fn chains_that_need_a_nested_layout() {
    for [buffer, chain, shape, _, offset, offsets] in rows("view/hierarchical.tsv") {
        let view = run(&buffer, &chain).unwrap().unwrap_or_else(|error| panic!("{chain}: {error}"));
        assert_eq!(Some(view.shape()), tuple(&shape).as_deref(), "{chain}");
        assert_eq!(view.start().to_string(), offset, "{chain}");
        assert_eq!(Some(view.offsets().collect()), tuple(&offsets), "{chain}");
    }
}
