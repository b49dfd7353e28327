//! Compositions that are kept as functions.

use layout_dsl::{ComposedLayout, Coord, Layout, Swizzle};

use super::model::{indices, offset, swizzled};
use super::random::{Random, check};

type Nested = ComposedLayout<Swizzle, ComposedLayout<Layout, Layout>>;

fn nested(random: &mut Random) -> Nested {
    let (outer, inner) = (random.with_offsets(), random.with_offsets());
    let inner = ComposedLayout { outer, offset: random.int(&[0, 1, 5]), inner };
    ComposedLayout { outer: random.swizzle(), offset: random.int(&[0, 3, 8]), inner }
}

/// What the parts give one after another, which is known past the end too.
fn by_parts(composed: &Nested, index: i128) -> i128 {
    let ComposedLayout { outer, offset: last, inner } = composed;
    let middle = offset(&inner.outer, i128::from(inner.offset) + offset(&inner.inner, index));
    swizzled(*outer, i128::from(*last) + middle)
}

fn at(random: &Random, composed: &Nested, index: i128) -> Option<i128> {
    random.unless_extreme(composed.try_signed_at_index(index as usize)).map(i128::from)
}

#[test]
fn it_applies_its_parts_from_the_innermost() {
    check([100, 89], |random| {
        let composed = nested(random);
        for i in indices(&composed.inner.inner) {
            let got = at(random, &composed, i)?;
            assert_eq!(got, by_parts(&composed, i), "{composed} at {i}");
        }
        Some(())
    });
}

#[test]
fn a_composition_applies_it_to_the_other_layout() {
    check([61, 66], |random| {
        let (composed, right) = (nested(random), random.unsigned());
        let result = composed.composition(&right).ok()?;
        for i in indices(&right) {
            let got = at(random, &result, i)?;
            assert_eq!(got, by_parts(&composed, offset(&right, i)), "{result} at {i}");
        }
        Some(())
    });
}

#[test]
fn a_slice_of_its_tiles_is_one_tile() {
    check([58, 49], |random| {
        let tiles = nested(random).zipped_divide(&random.tile()).ok()?;
        let grid = tiles.inner.inner.mode(1).unwrap().size();
        let last = Coord::flat(&[None, Some(grid as i64 - 1)]).unwrap();
        let tile = random.unless_extreme(tiles.slice(&last))?;
        assert_eq!(tile.size() * grid, tiles.size());
        for i in indices(&tile.inner.inner) {
            let wanted = random.unless_extreme(tiles.try_signed_at([i as usize, grid - 1]))?;
            assert_eq!(tile.try_signed_at_index(i as usize), Ok(wanted), "{tile} at {i}");
        }
        Some(())
    });
}
