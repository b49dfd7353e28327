//! Every row of the vectors.

use layout_dsl::view::ViewErrorKind as Kind;

use crate::causes::is_mistake;
use crate::chain::{Step, run, tuple};
use crate::vectors;

fn rows(file: &str) -> Vec<[String; 6]> {
    let rows: Vec<_> = vectors::rows(file).into_iter().skip(1).collect();
    assert!(!rows.is_empty(), "{file} has no rows");
    rows.into_iter().map(|row| row.try_into().unwrap()).collect()
}

/// Whether the last step of a chain is refused for the cause that the row's note gives.
fn is_refused_as(note: &str, buffer: &str, chain: &str) -> bool {
    let Some(result) = run(buffer, chain) else {
        // A negative number is ruled out by the method's types.
        return matches!(note, "invalid" | "unchecked") && chain.contains('-');
    };
    let kind = result.expect_err(chain).kind();
    let Some((before, last)) = chain.rsplit_once(" | ") else {
        return note == "invalid" && kind == Kind::BadExtent { extent: 0 };
    };
    let (view, step) = (run(buffer, before).unwrap().unwrap(), Step::parse(last).unwrap());
    match (note, kind) {
        ("partition", Kind::PartitionDim { .. }) => buffer != "hbm",
        ("dynamic", Kind::HasIndirect) => view.has_dynamic_access(),
        ("dynamic", Kind::NoBaseDim { .. } | Kind::NestedDim { .. }) => {
            matches!(step, Step::DynamicSelect(..))
        }
        ("no-layout", Kind::UnevenSlice { .. }) => matches!(step, Step::Slice { .. }),
        ("no-layout", Kind::UnevenSplit { .. }) => {
            matches!(step, Step::Reshape(_) | Step::ReshapeDim(..) | Step::Rearrange(..))
        }
        ("invalid" | "unchecked", _) => is_mistake(&step, view.shape(), kind),
        _ => false,
    }
}

#[test]
fn chains_of_the_original() {
    for [buffer, chain, shape, strides, offset, note] in rows("view/cases.tsv") {
        let result = run(&buffer, &chain);
        if shape == "error" {
            assert!(is_refused_as(&note, &buffer, &chain), "{chain} is {note}, not {result:?}");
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
