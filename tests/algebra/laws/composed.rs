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

fn at(composed: &Nested, index: i128) -> Option<i64> {
    composed.try_signed_at_index(index.try_into().ok()?).ok()
}

#[test]
fn it_applies_its_parts_from_the_innermost() {
    check(|random| {
        let composed @ ComposedLayout { outer, offset: last, inner } = nested(random);
        for i in indices(&inner.inner) {
            let got = at(&composed, i)?;
            let middle = offset(&inner.outer, i128::from(inner.offset) + offset(&inner.inner, i));
            assert_eq!(i128::from(got), swizzled(outer, i128::from(last) + middle), "{composed}");
        }
        Some(())
    });
}

#[test]
fn a_composition_applies_it_to_the_other_layout() {
    check(|random| {
        let (composed, right) = (nested(random), random.unsigned());
        let result = composed.composition(&right).ok()?;
        for i in indices(&right) {
            assert_eq!(at(&result, i)?, at(&composed, offset(&right, i))?, "{result} at {i}");
        }
        Some(())
    });
}

#[test]
fn a_slice_of_its_tiles_is_one_tile() {
    check(|random| {
        let tiles = nested(random).zipped_divide(&random.tile()).ok()?;
        let grid = tiles.inner.inner.mode(1).unwrap().size();
        let last = Coord::flat(&[None, Some(grid as i64 - 1)]).unwrap();
        let tile = tiles.slice(&last).ok()?;
        assert_eq!(tile.size() * grid, tiles.size());
        for i in indices(&tile.inner.inner) {
            let wanted = tiles.try_signed_at([i as usize, grid - 1]).ok()?;
            assert_eq!(at(&tile, i)?, wanted, "{tile} at {i}");
        }
        Some(())
    });
}
