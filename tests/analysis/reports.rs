use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use layout_dsl::analysis::{
    Permutation, aliasing_profile, fixed_points, footprint, from_f2_matrix, gap_profile, image,
    is_bijective, offset_table, thread_strides, to_f2_matrix,
};
use layout_dsl::{ErrorKind, Layout};

use crate::banks::by_thread;
use crate::floor::assert_floors;
use crate::random::{self, Tile};
use crate::{offsets, parse};

fn histogram(values: impl Iterator<Item = usize>) -> BTreeMap<u64, u64> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value as u64).or_default() += 1);
    counts
}

#[test]
fn profiles_agree_with_enumeration() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..4000 {
        let layout = random::layout(&mut rng);
        let (all, table) = (offsets(&layout), offset_table(&layout).unwrap());
        let used: Vec<_> = all.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
        assert_eq!(image(&layout).unwrap(), used, "{layout}");
        assert_eq!(table.values().map(Vec::len).sum::<usize>(), all.len());
        assert!(table.iter().all(|(offset, owners)| owners.iter().all(|&i| all[i] == *offset)));
        let fixed: Vec<_> = (0..all.len()).filter(|&i| all[i] == i as i64).collect();
        assert_eq!(fixed_points(&layout).unwrap(), fixed);

        let found = footprint(&layout).unwrap();
        assert_eq!((found.size, found.distinct), (all.len() as u64, used.len() as u64), "{layout}");
        assert_eq!((found.lowest, found.highest), (used[0], used[used.len() - 1]), "{layout}");
        let gaps =
            used.windows(2).map(|pair| (pair[1] - pair[0] - 1) as usize).filter(|&gap| gap > 0);
        let runs = used.chunk_by(|a, b| a + 1 == *b).map(<[_]>::len);
        let profile = gap_profile(&layout).unwrap();
        assert_eq!((profile.runs, profile.gaps), (histogram(runs), histogram(gaps)), "{layout}");
        let ways = histogram(table.values().map(Vec::len));
        assert_eq!(aliasing_profile(&layout).unwrap().ways, ways, "{layout}");
    }
}

#[test]
fn huge_layouts_are_summarised_and_not_listed() {
    let swizzled = parse("Sw<3,3,3> o (1073741824,32):(64,1)");
    assert_eq!(footprint(&swizzled).unwrap().distinct, 1 << 35);
    let profile = gap_profile(&swizzled).unwrap();
    assert_eq!(profile.runs.iter().map(|(length, count)| length * count).sum::<u64>(), 1 << 35);
    assert_eq!((profile.largest_gap(), profile.runs[&64]), (64, (1 << 27) - 1));

    let windows = parse("(1000000000,1000000000):(1,3)");
    assert_eq!(footprint(&windows).unwrap().distinct, 3_999_999_997);
    let broadcast = aliasing_profile(&parse("(2,2,1000000,1000000):(1,1,0,7)")).unwrap();
    assert_eq!((broadcast.worst(), broadcast.aliased_offsets()), (2_000_000, 3_000_000));
    for error in [image(&swizzled).unwrap_err(), offset_table(&windows).unwrap_err()] {
        assert!(matches!(error.kind(), ErrorKind::TooMuchWork { .. }));
    }
}

#[test]
fn cycles_follow_the_layout_and_give_its_order_and_parity() {
    let (mut rng, mut permutations) = (Rng::with_seed(8), 0);
    for _ in 0..500 {
        let layout = random::layout(&mut rng);
        let permutation = Permutation::new(&layout);
        assert_eq!(Ok(permutation.is_ok()), is_bijective(&layout));
        let Ok(permutation) = permutation else { continue };
        permutations += 1;
        let (all, lowest) = (offsets(&layout), layout.offset_range().unwrap().0);
        let next = |i: usize| (all[i] - lowest) as usize;
        assert_eq!(permutation.cycles().flatten().collect::<BTreeSet<_>>().len(), all.len());
        for cycle in permutation.cycles() {
            assert!((0..cycle.len()).all(|i| next(cycle[i]) == cycle[(i + 1) % cycle.len()]));
        }
        let order = permutation.order().unwrap();
        let returns =
            |times: u128| permutation.cycles().all(|c| times.is_multiple_of(c.len() as u128));
        assert!(
            returns(order)
                && (2..=all.len() as u128).all(|p| order % p != 0 || !returns(order / p))
        );
        let inversions: usize =
            (0..all.len()).map(|i| all[i..].iter().filter(|&&o| o < all[i]).count()).sum();
        assert_eq!(permutation.is_even(), inversions.is_multiple_of(2), "{layout}");
    }
    assert_floors([permutations], [210]);
}

#[test]
fn thread_strides_are_the_steps_between_neighbours() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..50 {
        let tile = Tile::new(&mut rng);
        let smem = tile.padded(3).swizzled(random::swizzle(&mut rng), 0).unwrap();
        let tv = tile.access(&mut rng).tv;
        let threads = by_thread(&smem, &tv);
        let steps = |value| {
            threads.windows(2).map(|pair: &[Vec<i64>]| pair[1][value] - pair[0][value]).collect()
        };
        let expected: Vec<BTreeSet<i64>> =
            (0..threads[0].len()).map(|value: usize| steps(value)).collect();
        assert_eq!(thread_strides(&smem, &tv).unwrap(), expected);
    }
}

#[test]
fn a_bit_matrix_is_the_same_function_and_reads_back() {
    let (mut rng, mut linear) = (Rng::with_seed(10), 0);
    for _ in 0..3000 {
        let layout = random::layout(&mut rng);
        let all = offsets(&layout);
        let by_xor = |index: usize| {
            (0..16).filter(|bit| index >> bit & 1 == 1).fold(0, |sum, bit| sum ^ all[1 << bit])
        };
        let is_linear = all.len().is_power_of_two()
            && (0..all.len()).all(|i| all[i] >= 0 && all[i] == by_xor(i));
        let columns = to_f2_matrix(&layout);
        assert_eq!(columns.is_ok(), is_linear, "{layout}");
        let Ok(columns) = columns else { continue };
        linear += 1;
        assert!(columns.iter().enumerate().all(|(bit, &column)| all[1 << bit] == column as i64));
        let back: Layout = from_f2_matrix(&columns, &layout.shape()).unwrap();
        assert!(
            offsets(&back) == all && layout.shape().compatible(&back.shape()),
            "{layout} {back}"
        );
    }
    assert_floors([linear], [850]);
    for (columns, cause) in [(&[1, 1, 1][..], "no layout of this shape"), (&[1], "has 1 columns")] {
        let error = from_f2_matrix(columns, &8.into()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
