//! The traits that Rust programs expect: serde's, `Ord`, and iteration from both ends.

#![cfg(feature = "std")]

#[path = "support/ends.rs"]
mod ends;

use std::collections::{BTreeSet, HashSet};

use ends::assert_from_both_ends;
use layout_dsl::tensor::Tensor;
use layout_dsl::{AnyMap, IntTuple, Layout, Map, Value, layout};

/// Canonical text of every kind, with neighbours that differ in one thing.
const VALUES: [&str; 19] = [
    "8",
    "(8)",
    "((4,2),2)",
    "(4,(2,2))",
    "(_,2)",
    "8:1",
    "(8):(1)",
    "(4,8):(1,4)",
    "(4,8):(1@0,4@1)",
    "origin(3) o (4,8):(1,4)",
    "Sw<1,0,2> o 0 o (4,8):(1,4)",
    "Sw<1,0,2> o 3 o (4,8):(1,4)",
    "(?m,8):(8,1)",
    "(?n,8):(8,1)",
    "(?n{div=8},8):(8,1)",
    "Sw<3,3,3>",
    "<3:4,_,<2,4>>",
    "(6,2):(1,7) o 0 o (3,2):(2,3)",
    "origin(8,8) o (8,4):(1@0,1@1)",
];

fn values() -> impl Iterator<Item = Value> + Clone {
    VALUES.iter().map(|text| text.parse().unwrap())
}

#[test]
fn the_order_is_total_and_agrees_with_equality() {
    let sorted = Vec::from_iter(BTreeSet::from_iter(values().chain(values())));
    assert_eq!(sorted.len(), HashSet::<Value>::from_iter(values()).len());
    assert_eq!(sorted.len(), VALUES.len());
    for (i, a) in sorted.iter().enumerate() {
        sorted.iter().enumerate().for_each(|(j, b)| assert_eq!(a.cmp(b), i.cmp(&j), "{a} {b}"));
    }
    // What an operation leaves behind the last leaf does not count.
    let (merged, written) = (layout!((4,8):(1,4)).coalesce(), layout!(32:1).to_layout());
    assert!(merged.cmp(&written).is_eq());
    assert!(IntTuple::from([1, 9]) < IntTuple::from([2, 0]));
}

#[test]
fn offsets_and_modes_come_from_both_ends() {
    for text in ["1:0", "(3,1,(2,5)):(-7,9,(0,2))", "Sw<2,0,2> o 5 o (4,6):(6,1)", VALUES[17]] {
        let map: Map = text.parse().unwrap();
        let (size, layout) = (map.innermost().size(), *map.innermost());
        let offsets = Vec::from_iter((0..size).map(|i| map.try_signed_at_index(i).unwrap()));
        assert_from_both_ends(|| map.offsets().unwrap(), &offsets);
        // The iterator outlives the tuple.
        let shapes = Vec::from_iter(layout.modes().map(|mode| mode.shape()));
        assert_from_both_ends(|| layout.shape().modes(), &shapes);
    }
}

fn assert_elements(layout: impl AnyMap + Copy, offsets: &[usize]) {
    let new = || Tensor::new(Vec::from_iter(0..1000_usize), layout).unwrap();
    let (shared, mut written) = (new(), new());
    assert_from_both_ends(|| shared.iter().copied(), offsets);
    assert_from_both_ends(|| new().into_elements(), offsets);
    // `fold` has a loop of its own.
    let mut rest = written.iter_mut();
    *rest.next().unwrap() += 1000;
    *rest.next_back().unwrap() += 1000;
    rest.for_each(|element| *element += 1000);
    assert!(written.iter().map(|element| element - 1000).eq(offsets.iter().copied()));
}

#[test]
fn elements_come_from_both_ends_and_by_value() {
    let offsets = |map: Map| Vec::from_iter(map.offsets().unwrap().map(|at| at as usize));
    for text in ["(3,(2,5)):(20,(1,2))", "Sw<2,0,2> o 5 o (4,6):(6,1)", VALUES[9]] {
        let layout: Layout = text.parse().unwrap();
        assert_elements(layout, &offsets(Map::new(&layout)));
    }
    let map: Map = VALUES[17].parse().unwrap();
    assert_elements(map, &offsets(map));
    let (small, large) = (layout!((3,4):(5,1)), layout!(Sw<2,0,2> o (20,16):(32,1)));
    assert_elements(small, &offsets(Map::new(&small)));
    assert_elements(large, &offsets(Map::new(&large)));
    let (rows, columns) = (7_usize, 3_usize);
    let mixed = layout!((?rows,?columns):(?columns,1)).unwrap();
    assert_elements(mixed, &offsets("(7,3):(3,1)".parse().unwrap()));
}

#[test]
fn a_part_and_its_chunks_come_from_both_ends() {
    let data = Vec::from_iter(0..15);
    let matrix = Tensor::new(&data, layout!((3,5):(5,1)).to_layout()).unwrap();
    let chunks = || matrix.chunks([2, 4]).unwrap();
    let expected = [vec![0, 5, 1, 6, 2, 7, 3, 8], vec![10, 11, 12, 13], vec![4, 9], vec![14]];
    assert_from_both_ends(|| chunks().map(|chunk| chunk.to_vec()), &expected);
    for (chunk, expected) in chunks().zip(&expected) {
        assert_from_both_ends(|| chunk.iter().copied(), expected);
    }
}

#[cfg(feature = "serde")]
mod with_serde {
    use std::collections::BTreeMap;
    use std::fmt::Debug;

    use layout_dsl::analysis::Hardware;
    use layout_dsl::numeric::DType;
    use layout_dsl::{Coord, LinearLayout, Placed, Swizzle, SymbolicLayout, Tiler};
    use serde::{Serialize, de::DeserializeOwned};
    use serde_json::{from_value, json, to_value};

    use super::*;

    fn assert_is_its_text<T: Serialize + DeserializeOwned + PartialEq + Debug>(text: &str) {
        let value: T = from_value(json!(text)).unwrap();
        assert_eq!(to_value(&value).unwrap(), text);
    }

    #[test]
    fn a_value_is_its_canonical_text() {
        VALUES[5..12].iter().for_each(|text| assert_is_its_text::<Layout>(text));
        assert_is_its_text::<IntTuple>("((4,2),2)");
        assert_is_its_text::<Coord>("(_,2)");
        assert_is_its_text::<Layout>("Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)");
        assert_is_its_text::<SymbolicLayout>("(?n{div=8},8):(8,1)");
        assert_is_its_text::<Swizzle>("Sw<3,3,3>");
        assert_is_its_text::<Tiler>("<3:4,_>");
        assert_is_its_text::<Map>(VALUES[17]);
        assert_is_its_text::<Placed>(VALUES[18]);
        assert_is_its_text::<Hardware>("cdna3_read");
        assert_is_its_text::<DType>("Float16");
        assert_is_its_text::<LinearLayout>(&LinearLayout::EMPTY.to_string());
    }

    #[test]
    fn a_layout_is_a_key_and_any_expression_is_read() {
        let costs: BTreeMap<Layout, u32> = from_value(json!({"row_major((_4, _8))": 2})).unwrap();
        assert_eq!(to_value(costs).unwrap(), json!({"(4,8):(8,1)": 2}));
        let refusal = |json| from_value::<Layout>(json).unwrap_err().to_string();
        assert!(refusal(json!([4, 8])).contains("expected a string that holds a layout"));
        assert_eq!(refusal(json!("(4,8):1")), "(4,8):1".parse::<Layout>().unwrap_err().to_string());
    }

    #[test]
    fn typed_layouts_are_their_text_too() {
        layout! { type Rows = (4,8):(8,1); }
        assert_is_its_text::<Rows>("(4,8):(8,1)");
        let other = from_value::<Rows>(json!("(4,8):(1,4)")).unwrap_err();
        assert_eq!(other.to_string(), "expected the layout (4,8):(8,1), found (4,8):(1,4)");
        let rows = 5_usize;
        assert_eq!(to_value(layout!((?rows,8):(8,1)).unwrap()).unwrap(), "(5,8):(8,1)");
    }
}
