//! Analyses of composed layouts.

use std::collections::{BTreeMap, BTreeSet};

use layout_dsl::analysis::{Analysis, GlobalMemory, Hardware};
use layout_dsl::{ComposedLayout, ErrorKind, Layout, Map};

use super::{Case, for_cases, layout, sorted_set};

fn tally(items: impl Iterator<Item = u64>) -> BTreeMap<u64, u64> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

#[test]
fn reports_agree_with_the_list_of_offsets() {
    for_cases(15, |Case { nested, map, values, .. }, _| {
        let (of, set) = (Analysis::of(nested).unwrap(), sorted_set(values));
        let injective = set.len() == values.len();
        let surjective = set.iter().copied().eq(set[0].min(0)..=set[set.len() - 1]);
        let verdicts = [of.is_injective(), of.is_surjective(), of.is_bijective()];
        assert_eq!(verdicts, [injective, surjective, injective && surjective].map(Ok), "{map}");
        assert_eq!(of.image().unwrap(), set, "{map}");
        assert_eq!(of.footprint().unwrap().distinct, set.len() as u64, "{map}");

        let runs = set.chunk_by(|a, b| a + 1 == *b).map(|run| run.len() as u64);
        assert_eq!(of.gap_profile().unwrap().runs, tally(runs), "{map}");
        let ways = set.iter().map(|a| values.iter().filter(|b| a == *b).count() as u64);
        assert_eq!(of.aliasing_profile().unwrap().ways, tally(ways), "{map}");
        let run = values.iter().zip(values[0]..).take_while(|(a, b)| *a == b).count();
        assert_eq!(of.contiguity(), Ok(run), "{map}");
        let fixed = (0..values.len()).filter(|&i| values[i] == i as i64);
        assert_eq!(of.fixed_points().unwrap(), Vec::from_iter(fixed), "{map}");

        let same = nested.inner.to_map().unwrap().offsets().unwrap().eq(values.iter().copied());
        assert_eq!(of.functionally_equal(nested.inner), Ok(same), "{map}");
        match of.permutation().map_err(|error| error.kind()) {
            Ok(permutation) => {
                let cycle = permutation.cycles().max_by_key(|cycle| cycle.len()).unwrap();
                assert_eq!(values[cycle[cycle.len() - 1]] - set[0], cycle[0] as i64, "{map}");
            }
            Err(ErrorKind::NoCoordinate { offset }) => assert!(!set.contains(&offset), "{map}"),
            Err(kind) => panic!("{map}: {kind:?}"),
        }
        assert_eq!(of.permutation().is_ok(), injective && surjective, "{map}");
        injective && surjective
    });
}

/// Mode 0 of `tv` has at most one warp of threads, which move one word each.
fn check_access(tile: &Map, tv: &Map, threads: usize) {
    let of = Analysis::of(tile).unwrap();
    let offsets = Vec::from_iter(tv.offsets().unwrap().map(|i| tile.signed_at_index(i as usize)));
    let (mut degree, mut sectors) = (0, 0);
    for words in offsets.chunks(threads).map(sorted_set) {
        degree =
            degree.max(*tally(words.iter().map(|word| (word & 31) as u64)).values().max().unwrap());
        sectors += BTreeSet::from_iter(words.iter().map(|word| word >> 3)).len() as u64;
    }
    let conflicts = of.bank_conflicts(tv, 32, 32, Hardware::Nvidia).unwrap();
    assert_eq!(conflicts.degree as u64, degree, "{tile} by {tv}");
    assert_eq!(
        of.coalescing(tv, 32, 32, GlobalMemory::NVIDIA).unwrap().sectors,
        sectors,
        "{tile} by {tv}"
    );

    let count = offsets.len() / threads;
    let whole = |width: usize| {
        count.is_multiple_of(width)
            && (0..offsets.len()).all(|i| {
                let (step, first) =
                    (i / threads % width, offsets[i - i / threads % width * threads]);
                first % width as i64 == 0 && offsets[i] == first + step as i64
            })
    };
    let width = (0..7).map(|power| 1 << power).take_while(|&width| whole(width)).last();
    assert_eq!(of.thread_vector_width(tv).ok(), width, "{tile} by {tv}");
}

#[test]
fn accesses_agree_with_the_list_of_offsets() {
    for_cases(30, |&Case { map, ref values, shape: [rows, columns], .. }, _| {
        let wide = ComposedLayout { outer: layout("(2,64):(1,16)"), offset: 0, inner: map };
        let by_columns = Layout::row_major(&[columns as i64, rows as i64].into()).unwrap();
        check_access(&wide.to_map().unwrap(), &Map::new(&by_columns), columns);
        // The same map can be the thread-value layout, if it stays within the tile.
        let tile = Map::new(&layout("Sw<2,1,4> o (2,32):(1,16)"));
        let inside = values.iter().all(|index| (0..64).contains(index));
        if inside {
            check_access(&tile, &map, rows);
        } else {
            let refused = Analysis::of(tile).unwrap().bank_conflicts(map, 32, 32, Hardware::Nvidia);
            assert!(matches!(refused.unwrap_err().kind(), ErrorKind::OutsideTile { .. }), "{map}");
        }
        inside
    });
}

#[test]
fn an_error_names_the_whole_map() {
    let map =
        ComposedLayout { outer: layout("(3,2):(1,7)"), offset: 0, inner: layout("5000000:1") };
    assert_eq!(
        Analysis::of(map).unwrap().offset_table().unwrap_err().to_string(),
        "cannot evaluate offset_table((3,2):(1,7) o 0 o 5000000:1): it takes more than 4194304 steps, the limit"
    );
}

#[test]
fn maps_of_coordinates_are_compared_axis_by_axis() {
    let map = |text: &str| text.parse::<layout_dsl::Map>().unwrap();
    let diagonal = Analysis::of(map("6:1@0+1@1")).unwrap();
    assert_eq!(diagonal.functionally_equal(map("(2,3):(1@0+1@1,2@0+2@1)")), Ok(true));
    for other in ["6:1@0", "6:1@1", "6:1@0+1@1+1@2", "origin(0,1) o 6:1@0+1@1", "6:1"] {
        assert_eq!(diagonal.functionally_equal(map(other)), Ok(false), "{other}");
    }
}
