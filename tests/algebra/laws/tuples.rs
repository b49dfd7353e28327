//! The arithmetic of shapes and coordinates.

use layout_dsl::{IntTuple, Layout, Tiler};

use super::model::image;
use super::random::check;

fn product(leaves: impl IntoIterator<Item = i64>) -> Option<i64> {
    leaves.into_iter().try_fold(1, i64::checked_mul)
}

#[test]
fn products_are_exact_or_refused() {
    check([100, 100], |random| {
        let (shape, init) = (random.shape(), random.int(&[1, 2, 5]));
        let leaves: Vec<i64> = shape.leaves().collect();
        let listed =
            |tuple: Result<IntTuple, _>| tuple.ok().map(|tuple| tuple.leaves().collect::<Vec<_>>());
        let scaled = |leaves: &[i64]| product(leaves.iter().copied().chain([init]));
        assert_eq!(shape.product().ok(), product(shape.leaves()));
        assert_eq!(
            listed(shape.product_each()),
            shape.modes().map(|mode| product(mode.leaves())).collect()
        );
        assert_eq!(
            listed(shape.prefix_product(init)),
            (0..leaves.len()).map(|i| scaled(&leaves[..i])).collect()
        );
        assert_eq!(
            listed(shape.suffix_product(init)),
            (0..leaves.len()).map(|i| scaled(&leaves[i + 1..])).collect()
        );
        let other = shape.map(|_| random.int(&[1, 2, 3]));
        let terms: Option<Vec<i64>> =
            shape.leaves().zip(other.leaves()).map(|(a, b)| a.checked_mul(b)).collect();
        assert_eq!(listed(shape.elem_scale(&other)), terms);
        let total = terms.and_then(|terms| terms.into_iter().try_fold(0, i64::checked_add));
        assert_eq!(shape.inner_product(&other).ok(), total);
        Some(())
    });
}

#[test]
fn shape_div_and_shape_mod_split_a_shape() {
    check([64, 56], |random| {
        let (shape, divisor) = (random.shape(), random.int(&[1, 2, 3, 4, 6, 8, 12]));
        let (left, taken) =
            (shape.shape_div(&divisor.into()).ok()?, shape.shape_mod(&divisor.into()).unwrap());
        assert_eq!(shape.ceil_div(&divisor.into()), Ok(left));
        assert_eq!(left.elem_scale(&taken), Ok(shape));
        assert_eq!(taken.product(), Ok(divisor.min(shape.product().unwrap_or(i64::MAX))));
        Some(())
    });
}

#[test]
fn rounding_up_gives_the_least_multiple() {
    check([100, 94], |random| {
        let shape = random.shape();
        let tile = shape.map(|_| random.int(&[1, 2, 3, 4]));
        let (rounded, tiles) = (shape.round_up(&tile).ok()?, shape.ceil_div(&tile).unwrap());
        for ((extent, tile), rounded) in shape.leaves().zip(tile.leaves()).zip(rounded.leaves()) {
            assert!(rounded % tile == 0 && (0..tile).contains(&(rounded - extent)));
        }
        assert_eq!(rounded.safe_div(&tile), Ok(tiles));
        assert_eq!(shape.safe_div(&tile).is_ok(), rounded == shape);
        if let (Ok(tiler), Ok(..0x100_0000), ..=8) =
            (Tiler::shape(&tile), rounded.product(), shape.leaves().len())
        {
            assert_eq!(shape.evenly_divides(&tiler), rounded == shape);
        }
        Some(())
    });
}

#[test]
fn coarser_shapes_are_compatible() {
    check([100, 72], |random| {
        let (shape, other) = (random.shape(), random.shape());
        assert!(shape.congruent(&shape.map(|_| 0)));
        assert_eq!(
            shape.congruent(&other),
            shape.weakly_congruent(&other) && other.weakly_congruent(&shape)
        );
        assert_eq!(shape.compatible(&other) && other.compatible(&shape), shape == other);
        let size = random.unless_extreme(shape.product())?;
        assert!(IntTuple::int(size).compatible(&shape));
        assert!(shape.depth() == 0 || shape.product_each().unwrap().compatible(&shape));
        let both = random.unless_extreme(shape.concat(&other))?;
        assert!(both.modes().eq(shape.modes().chain(other.modes())));
        Some(())
    });
}

#[test]
fn coordinates_keep_their_order_and_carry_over() {
    check([100, 80], |random| {
        let (shape, target) = (random.shape(), random.shape());
        let layout = Layout::column_major(&shape).ok()?;
        let [i, j] = [(); 2].map(|()| random.index(&layout));
        let [a, b] = [i, j].map(|index| IntTuple::int(index).idx2crd(&shape).unwrap());
        assert_eq!((a.colex_cmp(&b), a.elem_less(&shape)), (i.cmp(&j), Ok(true)));
        let rows = Layout::row_major(&shape).unwrap();
        assert_eq!(a.lex_cmp(&b), rows.at_index(i as usize).cmp(&rows.at_index(j as usize)));
        let flat = shape.product_each().unwrap();
        assert_eq!(a.crd2crd(&flat, &shape).unwrap().crd2crd(&shape, &flat), Ok(a));
        if target.rank() != shape.rank() {
            assert_eq!(a.crd2crd(&target, &shape).ok(), IntTuple::int(i).idx2crd(&target).ok());
        }
        Some(())
    });
}

#[test]
fn domain_distribute_picks_distinct_coordinates() {
    check([100, 80], |random| {
        let (shape, count) = (random.shape(), random.int(&[1, 2, 4, 6, 8, 24]));
        let picked = Layout::domain_distribute(&shape, count).ok()?;
        let size = shape.product().unwrap();
        assert!(picked.cosize() as i64 <= size && count % picked.size() as i64 == 0, "{picked}");
        assert!(size % count != 0 || picked.size() as i64 == count, "{picked}");
        assert!(image(&picked).is_none_or(|image| image.len() == picked.size()), "{picked}");
        Some(())
    });
}
