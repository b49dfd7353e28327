//! Strides along several axes, against a model that adds them up leaf by leaf.

use std::collections::BTreeSet;

use layout_dsl::{IntTuple, Layout, Map, Value};

use super::exact::composes;
use super::model::{offset, size};
use super::random::{Random, check};

type Position = [i128; 3];

/// A flat layout with an origin, as one layout of integers for each of three axes.
struct Model {
    origin: Position,
    entries: [Layout; 3],
    map: Map,
}

impl Model {
    fn new(random: &mut Random, rank: usize) -> Self {
        let extents = Vec::from_iter((0..rank).map(|_| random.pick(&[1, 2, 2, 3, 4, 6])));
        Self::of(random, &extents)
    }

    /// The second run of a law has negative strides and origins.
    fn of(random: &mut Random, extents: &[i64]) -> Self {
        let rank = extents.len();
        let numbers: &[i64] =
            if random.extreme { &[0, 0, 0, 1, 1, 2, 3, -1] } else { &[0, 0, 0, 1, 1, 2, 4] };
        let strides = [(); 3].map(|()| Vec::from_iter((0..rank).map(|_| random.pick(numbers))));
        let origin = [(); 3].map(|()| if random.extreme { random.pick(numbers) } else { 0 });
        let entries = strides.each_ref().map(|strides| Layout::flat(extents, strides).unwrap());
        let sum = |leaf: usize| {
            format!("{}@0+{}@1+{}@2", strides[0][leaf], strides[1][leaf], strides[2][leaf])
        };
        let (sums, [x, y, z]) = (Vec::from_iter((0..rank).map(sum)).join(","), origin);
        let map = read(random, format!("origin({x},{y},{z}) o {}:({sums})", entries[0].shape()));
        Self { origin: origin.map(i128::from), entries, map: map.unwrap() }
    }

    fn any(random: &mut Random) -> Self {
        let rank = random.rng.usize(1..=3);
        Self::new(random, rank)
    }

    fn at(&self, index: i128) -> Position {
        [0, 1, 2].map(|axis| self.origin[axis] + offset(&self.entries[axis], index))
    }

    fn size(&self) -> i128 {
        size(&self.entries[0])
    }
}

/// The map of `text`, whose own text must read back as itself.
fn read(random: &mut Random, text: String) -> Option<Map> {
    let map: Map = random.read(text)?;
    assert_eq!(map.to_string().parse(), Ok(map));
    Some(map)
}

fn at(map: &Map, index: i128) -> Position {
    let value = map.crd2idx(&IntTuple::int(index as i64)).unwrap();
    let mut entries = value.leaves().map(i128::from);
    [(); 3].map(|()| entries.next().unwrap_or(0))
}

fn values(map: &Map) -> Vec<Position> {
    Vec::from_iter((0..map.size() as i128).map(|index| at(map, index)))
}

#[test]
fn the_values_and_what_is_asked_of_them() {
    check([100, 100], |random| {
        let a = Model::any(random);
        let wanted = Vec::from_iter((0..a.size()).map(|index| a.at(index)));
        assert_eq!(values(&a.map), wanted);
        assert_eq!(values(&read(random, format!("coalesce({})", a.map)).unwrap()), wanted);
        let distinct = BTreeSet::from_iter(wanted);
        assert_eq!(
            BTreeSet::from_iter(values(&read(random, format!("filter({})", a.map)).unwrap())),
            distinct
        );
        let is_injective = Value::Bool(distinct.len() == a.map.size());
        assert_eq!(format!("is_injective({})", a.map).parse(), Ok(is_injective));
        Some(())
    });
}

#[test]
fn a_composition_is_refused_only_if_no_layout_has_its_values() {
    check([75, 78], |random| {
        let (a, [extent, stride]) = (Model::any(random), [(); 2].map(|()| random.rng.i64(1..9)));
        let b = Layout::strided(extent, stride).unwrap();
        let Some(result) = read(random, format!("composition({}, {b})", a.map)) else {
            // With weights this far apart, the sum is a layout just if the tuples are one.
            let [x, y, z] =
                a.entries.map(|entry| Vec::from_iter(entry.leaves().map(|leaf| leaf.stride)));
            let strides = Vec::from_iter((0..x.len()).map(|i| x[i] + (y[i] << 20) + (z[i] << 40)));
            let extents = Vec::from_iter(a.entries[0].leaves().map(|leaf| leaf.extent));
            assert!(!composes(&Layout::flat(&extents, &strides).unwrap(), &b), "{b}");
            return None;
        };
        assert_eq!(
            values(&result),
            Vec::from_iter((0..size(&b)).map(|i| a.at(offset(&b, i)))),
            "{result}"
        );
        Some(())
    });
}

#[test]
fn any_layout_composes_around_an_offset() {
    check([100, 100], |random| {
        let (a, is_extreme) = (Model::any(random), std::mem::take(&mut random.extreme));
        let (b, k) = (random.with_offsets(), if is_extreme { 3 } else { 0 });
        let result = read(random, format!("({}) o {k} o {b}", a.map))?;
        assert_eq!(
            values(&result),
            Vec::from_iter((0..size(&b)).map(|i| a.at(k + offset(&b, i)))),
            "{result}"
        );
        Some(())
    });
}

#[test]
fn each_axis_of_a_right_operand_walks_its_own_mode() {
    check([97, 60], |random| {
        let b = Model::any(random);
        let [x, y, z] = [(); 3].map(|()| random.pick(&["40:3", "(2,20):(1,50)", "(3,20):(70,1)"]));
        let a: Layout = random.read(format!("make_layout({x}, {y}, {z})")).unwrap();
        let wanted = |i| a.modes().zip(b.at(i)).map(|(mode, entry)| offset(&mode, entry)).sum();
        let result = read(random, format!("composition({a}, {})", b.map))?;
        for i in 0..b.size() {
            assert_eq!(at(&result, i), [wanted(i), 0, 0], "{result} at {i}");
        }
        Some(())
    });
}

#[test]
fn a_tile_has_the_values_of_its_place_even_past_the_edge() {
    check([100, 100], |random| {
        let (a, [i, j]) = (Model::new(random, 2), [(); 2].map(|()| random.rng.i64(0..2)));
        let ragged = a.entries[0].leaves().all(|leaf| leaf.extent > 2 + i.max(j));
        let (i, j) = if ragged { (i, j) } else { (0, 0) };
        let tile = read(random, format!("local_tile({}, <2,2>, ({i},{j}))", a.map))?;
        for (r, c) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let place = [2 * i + r, 2 * j + c].map(|entry| entry as usize);
            let wanted =
                [0, 1, 2].map(|axis| a.origin[axis] + i128::from(a.entries[axis].signed_at(place)));
            assert_eq!(at(&tile, (r + 2 * c).into()), wanted, "{tile}");
        }
        Some(())
    });
}

#[test]
fn sums_and_concatenations_add_the_values() {
    check([78, 78], |random| {
        let [m, n] = [(); 2].map(|()| random.pick(&[1, 2, 3, 4]));
        let (a, b) = (Model::of(random, &[m, n]), Model::of(random, &[n, m]));
        let sum = |i, j| [0, 1, 2].map(|axis| a.at(i)[axis] + b.at(j)[axis]);
        let both = read(random, format!("make_layout({}, {})", a.map, b.map)).unwrap();
        assert_eq!(
            values(&both),
            Vec::from_iter((0..a.size() * b.size()).map(|i| sum(i % a.size(), i / a.size())))
        );
        let added = read(random, format!("layout_add({}, {})", a.map, b.map))?;
        assert_eq!(values(&added), Vec::from_iter((0..a.size()).map(|i| sum(i, i))), "{added}");
        Some(())
    });
}

#[test]
fn copies_of_a_block_are_disjoint() {
    check([49, 40], |random| {
        let (block, copies) =
            (Model::new(random, 2), random.pick(&["3:1", "(2,3):(1@0,1@1)", "3:1@0+2@1"]));
        let all = read(random, format!("logical_product({}, {copies})", block.map))?;
        let distinct = |map: &Map| BTreeSet::from_iter(values(map)).len();
        assert!(values(&all).starts_with(&values(&block.map)), "{all}");
        assert_eq!(distinct(&all), all.size() / block.map.size() * distinct(&block.map), "{all}");
        Some(())
    });
}

#[test]
fn a_right_inverse_finds_the_positions_from_0() {
    check([100, 5], |random| {
        let a = Model::any(random);
        let right = read(random, format!("right_inverse({})", a.map))?;
        let sizes = right.shape().product_each().unwrap();
        for i in 0..right.size() as i64 {
            let position = IntTuple::int(i).idx2crd(&sizes).unwrap();
            let mut position = Vec::from_iter(position.leaves().map(i128::from));
            position.resize(3, 0);
            let is_constant = !a.map.has_coordinate_strides();
            assert!(is_constant || a.at(at(&right, i.into())[0])[..] == position, "{right}");
        }
        Some(())
    });
}

#[test]
fn a_left_inverse_takes_each_position_back() {
    check([66, 32], |random| {
        let a = Model::any(random);
        let tail = random.pick(&["", "", " o 0 o Sw<1,0,1> o 4:1"]);
        let map = read(random, format!("({}){tail}", a.map)).filter(Map::has_coordinate_strides)?;
        let left = read(random, format!("left_inverse({map})"))?;
        for position in values(&map) {
            let entries = position.map(|entry| entry as i64);
            let back = left.crd2idx(&IntTuple::flat(&entries[..left.rank()]).unwrap()).unwrap();
            assert_eq!(at(&map, back.as_int().unwrap().into()), position, "{left}");
        }
        Some(())
    });
}
