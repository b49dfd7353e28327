//! Pictures of composed layouts, and code for them.

use layout_dsl::analysis::Hardware;
use layout_dsl::draw::{Banks, Grid, Threads};
use layout_dsl::emit::{EmitError, Indexer, Peer};
use layout_dsl::{ComposedLayout, Swizzle};

use super::{Case, Nested, for_cases, layout};

fn example() -> Nested {
    let inner =
        ComposedLayout { outer: layout("(3,2):(1,32)"), offset: 1, inner: layout("(2,2):(2,1)") };
    ComposedLayout { outer: Swizzle::new(1, 1, 4).unwrap(), offset: 0, inner }
}

#[test]
fn emitted_code_has_every_value() {
    for_cases(65, |Case { nested, map, values, shape }, _| {
        let indexer = Indexer::of(nested).unwrap();
        let offset = match indexer.at(indexer.variables(&["r", "c"]).unwrap()) {
            Err(EmitError::NegativeDividend { .. }) => return false,
            offset => offset.unwrap(),
        };
        for (index, &value) in values.iter().enumerate() {
            let place = [("r", (index % shape[0]) as i64), ("c", (index / shape[0]) as i64)];
            assert_eq!(offset.evaluate(&place), Ok(value), "{map}");
        }
        true
    });
}

#[test]
fn a_peer_gets_each_stage() {
    assert_eq!(
        Peer::TensorLayouts.write_map(example()).unwrap(),
        "ComposedLayout(Swizzle(1, 1, 4), ComposedLayout(Layout((3, 2), (1, 32)), \
         Layout((2, 2), (2, 1)), offset=1), offset=0)"
    );
    let swizzled = layout("Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)");
    assert_eq!(Peer::Cute.write_map(swizzled), Peer::Cute.write(swizzled));
}

#[test]
fn a_grid_has_every_value() {
    for_cases(100, |Case { nested, map, values, shape }, _| {
        let text = Grid::of(nested).unwrap().draw().unwrap().to_string();
        assert_eq!(text.lines().next(), Some(&*map.to_string()));
        let rows = text.lines().filter_map(|line| line.split_once('│'));
        let cells =
            rows.flat_map(|(_, row)| row.split_whitespace().map(|cell| cell.parse().unwrap()));
        let by_rows = (0..shape[0]).flat_map(|row| values[row..].iter().step_by(shape[0]).copied());
        assert_eq!(cells.collect::<Vec<i64>>(), Vec::from_iter(by_rows), "{text}");
        true
    });
}

#[test]
fn the_last_swizzle_is_drawn_before_and_after() {
    let banks = Banks::of(example(), 32, Hardware::Nvidia).unwrap().access(&layout("4:1"), 32);
    let text = banks.before_and_after().draw().unwrap().to_string();
    assert!(
        text.contains("before: 2-way conflict") && text.contains("after: 2-way conflict"),
        "{text}"
    );

    let grid = Grid::of(example()).unwrap().before_and_after().slice(&"(1,_)".parse().unwrap());
    let text = grid.draw().unwrap().to_string();
    assert!(text.contains("[32][33]") && text.contains("[34][35]"), "{text}");
    assert!(text.contains("= Sw<1,1,4> o 0 o (3,2):(1,32) o 3 o (2):(1)"), "{text}");
}

#[test]
fn owners_come_from_a_composed_layout() {
    let tv = ComposedLayout {
        outer: layout("(2,2):(2,1)"),
        offset: 0,
        inner: layout("Sw<1,0,1> o (2,2):(1,2)"),
    };
    let text = Threads::of(tv, &layout("(2,2):(1,2)")).unwrap().draw().unwrap().to_string();
    assert!(text.contains("0 │ T0/V0 T1/V0") && text.contains("1 │ T1/V1 T0/V1"), "{text}");
}

#[test]
fn emitted_code_has_every_entry_of_a_map_of_coordinates() {
    for text in [
        "origin(3,-2,0) o (4,6):(1@0,1@1)",
        "origin(0,10) o (4,(2,3)):(1@0-2@2,(1@0+1@1,3@1+3@0))",
        "origin(1,1) o (4,6):(1@0+1@2,1@1) o 0 o Sw<2,0,2> o (4,6):(6,1)",
    ] {
        let map: layout_dsl::Map = text.parse().unwrap();
        let indexer = Indexer::of(map).unwrap();
        let entries = indexer.coord_at::<3>(indexer.variables(&["r", "c"]).unwrap()).unwrap();
        for (r, c) in (0..24).map(|index| (index % 4, index / 4)) {
            let mut wanted = Vec::from_iter(map.crd2idx(&[r, c].into()).unwrap().leaves());
            wanted.resize(3, 0);
            assert_eq!(
                entries.each_ref().map(|entry| entry.evaluate(&[("r", r), ("c", c)]).unwrap())[..],
                wanted
            );
        }
        assert_eq!(indexer.at([0, 0]), Err(EmitError::CoordinateStrides));
        assert!(layout_dsl::tensor::Tensor::new(&[0; 1000], map).is_err());
    }
}
