//! Complements, divides and products.

use std::collections::BTreeSet;

use layout_dsl::{Error, ErrorKind, IntTuple, Layout, Tiler};

use super::composition::assert_composes;
use super::model::{
    SMALL, assert_same_function, image, indices, linear, offset, size, sorted_leaves,
};
use super::random::check;

#[test]
fn a_complement_rises_keeps_copies_apart_and_reaches_its_bound() {
    check([57, 58], |random| {
        let a = random.plain();
        let bound =
            if random.one_in(3) { random.shape() } else { random.int(&[1, 7, 24, 64, 100]).into() };
        let rest = a.complement_to(&bound).ok()?;
        assert!(
            indices(&rest).iter().all(|&i| i == 0 || offset(&rest, i - 1) < offset(&rest, i)),
            "{rest}"
        );
        let last = offset(&a, size(&a) - 1) + offset(&rest, size(&rest) - 1);
        assert!(last + 1 >= bound.product().unwrap().into(), "{rest}");
        if let (Some(block), Some(starts)) = (image(&a), image(&rest)) {
            let all: BTreeSet<i128> =
                starts.iter().flat_map(|start| block.iter().map(move |x| start + x)).collect();
            assert_eq!(all.len(), block.len() * starts.len(), "{rest}");
        }
        assert_eq!(a.complement().ok(), a.complement_to(&(a.cosize() as i64).into()).ok());
        Some(())
    });
}

#[track_caller]
fn assert_divides(a: &Layout, tile: &Layout, result: &Layout) {
    assert_eq!(result.rank(), 2);
    assert_composes(a, tile, &result.mode(0).unwrap());
    // Dividing the 1-D coordinates themselves shows which elements the tiles hold.
    let pair = Layout::strided(a.size() as i64, 1).unwrap().logical_divide(tile).unwrap();
    assert_composes(a, &pair, result);
    if let (Some(held), true) = (image(&pair), a.size() <= SMALL) {
        assert!((0..size(a)).all(|i| held.contains(&i)), "{result} loses an element");
        assert_eq!(held.len(), pair.filter().size(), "the tiles of {result} overlap");
    }
}

#[test]
fn a_divide_puts_every_element_in_one_tile() {
    check([54, 47], |random| {
        let (a, tile) = (random.any(), random.tile());
        assert_divides(&a, &tile, &a.logical_divide(&tile).ok()?);
        Some(())
    });
}

#[track_caller]
fn assert_repeats(block: &Layout, copies: &Layout, result: &Layout) {
    assert_eq!(result.mode(0).unwrap(), *block);
    let (block, starts) = (block.unswizzled(), result.mode(1).unwrap().unswizzled());
    assert!(copies.shape().compatible(&starts.shape()), "{result}");
    // Copy `n` starts at place `n` of the gaps between the block's leaves, and then of its spans.
    let mut leaves: Vec<_> = block.filter().leaves().filter(|leaf| leaf.extent > 1).collect();
    leaves.sort_by_key(|leaf| leaf.stride);
    for i in indices(copies) {
        let (mut place, mut span, mut start) = (linear(copies, i)[0], 1, 0);
        for leaf in &leaves {
            let room = i128::from(leaf.stride) / span;
            (start, place) = (start + place % room * span, place / room);
            span = i128::from(leaf.stride) * i128::from(leaf.extent);
        }
        // A block of coordinates has its copies along its one axis.
        let got: i128 = linear(&starts, i).iter().sum();
        assert_eq!(got, start + place * span, "{result} at copy {i}");
    }
}

#[test]
fn a_product_puts_copies_in_the_gaps() {
    check([57, 39], |random| {
        let (block, copies) = (random.with_offsets(), random.tile());
        assert_repeats(&block, &copies, &block.logical_product(&copies).ok()?);
        Some(())
    });
}

type ByTiler = fn(&Layout, &Tiler) -> Result<Layout, Error>;

/// `forms` are the logical, zipped, tiled and flat ones.
#[track_caller]
fn check_by_mode(
    floors: [usize; 2],
    forms: [ByTiler; 4],
    assert_mode: fn(&Layout, &Layout, &Layout),
) {
    check(floors, |random| {
        let a = random.any();
        let (tiler, mut entries) = random.tiler(&a)?;
        let (logical, count) = (forms[0](&a, &tiler).ok()?, entries.len());
        assert_eq!(logical.rank(), a.rank());
        entries.resize(a.rank(), None);
        for ((mode, got), entry) in a.modes().zip(logical.modes()).zip(&entries) {
            entry.map_or_else(|| assert_eq!(got, mode), |tile| assert_mode(&mode, &tile, &got));
        }
        let zipped = forms[1](&a, &tiler).ok()?;
        assert_eq!(sorted_leaves(&zipped), sorted_leaves(&logical));
        for (i, entry) in entries.iter().enumerate() {
            match entry {
                Some(_) => assert_eq!(
                    [0, 1].map(|half| zipped.get(&[half, i])),
                    [0, 1].map(|half| logical.get(&[i, half]))
                ),
                None if i >= count => assert_eq!(zipped.get(&[1, i]), logical.mode(i)),
                None => {}
            }
        }
        for (form, rank) in [(forms[2], 1 + a.rank()), (forms[3], count + a.rank())] {
            let spread = form(&a, &tiler).unwrap();
            assert_eq!((spread.flatten(), spread.rank()), (zipped.flatten(), rank));
        }
        Some(())
    });
}

#[test]
fn a_tiler_divides_mode_by_mode() {
    let forms = [
        Layout::logical_divide_by,
        Layout::zipped_divide_by,
        Layout::tiled_divide_by,
        Layout::flat_divide_by,
    ];
    check_by_mode([73, 56], forms, assert_divides);
}

#[test]
fn a_tiler_multiplies_mode_by_mode() {
    let forms = [
        Layout::logical_product_by,
        Layout::zipped_product_by,
        Layout::tiled_product_by,
        Layout::flat_product_by,
    ];
    check_by_mode([57, 44], forms, assert_repeats);
}

#[test]
fn blocked_and_raked_products_pair_the_modes_of_the_logical_one() {
    check([57, 45], |random| {
        let (block, copies) = (random.with_offsets(), random.tile());
        let (blocked, raked) =
            (block.blocked_product(&copies).ok()?, block.raked_product(&copies).unwrap());
        let (unit, rank) = (Layout::strided(1, 0).unwrap(), block.rank().max(copies.rank()));
        let [block, copies] =
            [block, copies].map(|layout| layout.append_to_rank(&unit, rank).unwrap());
        assert_eq!((blocked.rank(), raked.rank()), (rank, rank));
        for (result, half) in [(blocked, 0), (raked, 1)] {
            let halves = result.zip().unwrap();
            assert_same_function(
                &halves.select(&[half, 1 - half]).unwrap(),
                &block.logical_product(&copies).unwrap(),
            );
            for (i, mode) in result.modes().enumerate() {
                assert_eq!(
                    mode.size(),
                    block.mode(i).unwrap().size() * copies.mode(i).unwrap().size(),
                    "{result}"
                );
            }
        }
        Some(())
    });
}

#[test]
fn tile_to_shape_fills_the_shape_with_disjoint_copies() {
    check([55, 39], |random| {
        let block = random.with_offsets();
        let sizes = block.modes().map(|mode| mode.size() as i64).chain([1]);
        let sizes: Option<Vec<i64>> =
            sizes.map(|size| size.checked_mul(random.int(&[1, 2, 3]))).collect();
        let shape = IntTuple::flat(&sizes?).ok()?;
        let result = block.tile_to_shape(&shape).ok()?;
        assert_eq!(result.shape().product_each(), Ok(shape));
        assert_same_function(&result.zip().unwrap().mode(0).unwrap(), &block);
        if let (Some(all), Some(one)) = (image(&result), image(&block)) {
            assert_eq!(all.len() * block.size(), one.len() * result.size(), "{result}");
        }
        Some(())
    });
}

#[test]
fn blocks_of_a_flat_layout_are_those_of_the_general_divide() {
    type Divide = fn(&Layout, &Tiler) -> Result<Layout, Error>;
    let divides: [Divide; 4] = [
        Layout::logical_divide_by,
        Layout::zipped_divide_by,
        Layout::tiled_divide_by,
        Layout::flat_divide_by,
    ];
    check([100, 67], |random| {
        let a = Some(random.any().flatten()).filter(|a| a.rank() < 24)?;
        let count = random.pick(&[1, 2, 3]).min(a.rank());
        let extents = Vec::from_iter((0..count).map(|_| random.int(&[2, 3, 4, 8, 64])));
        let tiler = Tiler::shape(&IntTuple::flat(&extents).ok()?).ok()?;
        // With a unit mode in brackets at the end, the layout is no longer flat.
        let nested = a.append(&"(1):(0)".parse().unwrap()).ok()?;
        for divide in divides {
            let (direct, general) = (divide(&a, &tiler), divide(&nested, &tiler));
            assert_eq!(direct.is_ok(), general.is_ok(), "{a} by {tiler}");
            let (direct, general) = (direct.ok()?.to_string(), general.ok()?.to_string());
            // A lone rest keeps brackets that several lose.
            if a.rank() > 1 {
                assert_eq!(direct, general.replace(",(1))", ")").replace(",(0))", ")"));
            }
        }
        Some(())
    });
}

#[test]
fn each_thread_has_its_block_of_values() {
    check([48, 27], |random| {
        let [threads, values] = [(); 2].map(|()| {
            let layout = random.unsigned();
            if random.one_in(4) { layout } else { layout.compact_like().unwrap() }
        });
        let is_numbering = |layout: &Layout| Some(image(layout)?.into_iter().eq(0..size(layout)));
        let are_numberings = is_numbering(&threads)? & is_numbering(&values)?;
        let result = Layout::thread_value(&threads, &values);
        if !are_numberings {
            assert!(matches!(result.unwrap_err().kind(), ErrorKind::NoCoordinate { .. }));
            return None;
        }
        let (tile, tv) = result.ok()?;
        let rank = threads.rank().max(values.rank());
        let sizes = |layout: &Layout| {
            Vec::from_iter(layout.modes().map(|mode| size(&mode)).chain([1; 32]).take(rank))
        };
        let modes = Vec::from_iter(sizes(&threads).into_iter().zip(sizes(&values)));
        assert!(tile.leaves().map(i128::from).eq(modes.iter().map(|(a, b)| a * b)), "{tile}");
        for index in indices(&tv) {
            // In each mode of the tile, the position in the block varies faster than the block.
            let (mut rest, mut places, mut weights) = (index, [0; 2], [1; 2]);
            for &(blocks, block) in &modes {
                for (side, extent) in [(1, block), (0, blocks)] {
                    places[side] += rest % extent * weights[side];
                    (rest, weights[side]) = (rest / extent, weights[side] * extent);
                }
            }
            let (thread, value) = (offset(&threads, places[0]), offset(&values, places[1]));
            assert_eq!(offset(&tv, thread + value * size(&threads)), index, "{tv}");
        }
        Some(())
    });
}
