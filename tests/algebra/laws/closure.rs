//! The algebra on swizzles in any place, on origins and on coordinate strides.

use std::collections::BTreeSet;

use layout_dsl::{Layout, Map, Value};

use super::model::{image, indices, linear, offset, size, value};
use super::random::{Random, check};

/// Small operands only, since what is composed is enumerated.
fn small(floor: usize, law: impl Fn(&mut Random) -> Option<()>) {
    check([floor; 2], |random| {
        random.extreme = false;
        law(random)
    });
}

/// The map of `text`, whose own text must read back as itself.
fn map(random: &mut Random, text: String) -> Option<Map> {
    let map: Map = random.read(text)?;
    assert_eq!(map.to_string().parse(), Ok(map));
    Some(map)
}

fn at(map: &Map, index: i128) -> i128 {
    map.signed_at_index(index as usize).into()
}

/// A bijection of bits under a swizzle.
fn permutation(random: &mut Random) -> Layout {
    let order = random.pick(&["(0,1,2)", "(1,0,2)", "(2,1,0)", "(1,2,0)"]);
    let [a, b, c] = [(); 3].map(|()| random.pick(&[2, 4, 4, 8]));
    let text = format!("{} o make_ordered_layout(({a},{b},{c}), {order})", random.swizzle());
    random.read(text).unwrap()
}

fn operand(random: &mut Random) -> Layout {
    match random.rng.u8(..4) {
        0 => permutation(random),
        1 => permutation(random).unswizzled(),
        _ => random.with_offsets(),
    }
}

#[test]
fn any_two_layouts_compose_around_an_offset() {
    small(100, |random| {
        let (a, b, k) = (operand(random), operand(random), random.int(&[0, 0, 0, 1, 4, -2]));
        let both = map(random, format!("({a}) o {k} o {b}"))?;
        for i in indices(&b) {
            assert_eq!(at(&both, i), offset(&a, i128::from(k) + offset(&b, i)), "{both} at {i}");
        }
        if let Some(part) =
            map(random, format!("composition({both}, 2:1)")).filter(|_| b.size() > 1)
        {
            assert_eq!(at(&part, 1), at(&both, 1), "{part}");
        }
        Some(())
    });
}

#[test]
fn a_swizzled_layout_has_both_inverses() {
    small(60, |random| {
        let a = if random.one_in(2) { permutation(random) } else { random.swizzled(false) };
        if let Some(right) = map(random, format!("right_inverse({a})")) {
            for i in 0..right.size() as i128 {
                assert!(
                    at(&right, i) < size(&a) && offset(&a, at(&right, i)) == i,
                    "{right} at {i}"
                );
            }
            let is_onto = image(&a).is_some_and(|image| image.into_iter().eq(0..size(&a)));
            assert!(!is_onto || !a.size().is_power_of_two() || right.size() == a.size(), "{right}");
        }
        let left = map(random, format!("left_inverse({a})"))?;
        for i in indices(&a) {
            assert!(offset(&a, i) < left.size() as i128, "{left}");
            assert_eq!(offset(&a, at(&left, offset(&a, i))), offset(&a, i), "{left} at {i}");
        }
        Some(())
    });
}

#[test]
fn a_swizzle_with_a_complement_only_reorders_the_offsets() {
    small(50, |random| {
        let a = if random.one_in(2) { permutation(random) } else { random.swizzled(false) };
        assert_eq!(Ok(a.complement_to(&64.into()).ok()?), a.unswizzled().complement_to(&64.into()));
        assert_eq!(image(&a), image(&a.unswizzled()));
        Some(())
    });
}

#[test]
fn a_local_tile_has_the_values_of_its_place() {
    small(94, |random| {
        let a = random.any();
        let extent = random.int(&[1, 2]);
        let tiles: Layout = random.read(format!("zipped_divide({a}, {extent})"))?;
        let place = random.index(&tiles.mode(1).unwrap());
        for i in 0..extent {
            let got = format!("local_tile({a}, {extent}, {place})({i})").parse::<Value>().unwrap();
            let wanted = tiles.crd2idx(&[i, place].into()).unwrap();
            let got: layout_dsl::IntTuple = got.to_string().parse().unwrap();
            let moved =
                |tuple: &layout_dsl::IntTuple| Vec::from_iter(tuple.leaves().filter(|&n| n != 0));
            assert_eq!(moved(&got), moved(&wanted));
        }
        Some(())
    });
}

/// The positions that a layout on two axes reaches.
fn positions(layout: &Layout) -> BTreeSet<[i128; 2]> {
    (0..size(layout)).map(|i| value(layout, i)).map(|[_, row, column, ..]| [row, column]).collect()
}

#[test]
fn coordinate_strides_are_inverted_axis_by_axis() {
    small(50, |random| {
        let a = random.on_bases(&["@0", "@1"]);
        let right = a.right_inverse().unwrap();
        let (axes, left) =
            (a.has_coordinate_strides().then_some(right.rank())?, a.left_inverse().ok()?);
        let back = |inverse: &Layout, position: &[i128]| -> i128 {
            inverse.modes().zip(position).map(|(mode, &entry)| offset(&mode, entry)).sum()
        };
        for i in indices(&right) {
            let rows = size(&right.mode(0).unwrap());
            let position = [i % rows, i / rows];
            assert_eq!(value(&a, back(&right, &position))[1..=axes], position[..axes], "{right}");
        }
        for i in indices(&a) {
            assert_eq!(value(&a, back(&left, &value(&a, i)[1..3])), value(&a, i), "{left}");
        }
        Some(())
    });
}

#[test]
fn copies_of_a_block_of_coordinates_are_disjoint() {
    small(30, |random| {
        let block = random.on_bases(&["@0", "@1"]);
        let all: Layout = random.read(format!("logical_product({block}, (2,3):(1@0,1@1))"))?;
        assert_eq!(positions(&all).len(), 6 * positions(&block).len(), "{all}");
        Some(())
    });
}

#[test]
fn a_tile_of_coordinates_reaches_every_element() {
    small(25, |random| {
        let tile = random.on_bases(&["@0", "@1"]);
        let whole: Layout = random.read("(12,10):(1@0,1@1)".into())?;
        let tiles = whole.logical_divide(&tile).ok().filter(|_| tile.has_coordinate_strides())?;
        assert!(positions(&tiles).is_superset(&positions(&whole)), "{tiles}");
        assert!(indices(&tile).iter().all(|&i| value(&tiles, i) == linear(&tile, i)), "{tiles}");
        Some(())
    });
}
