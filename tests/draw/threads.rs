use std::collections::{BTreeMap, BTreeSet};

use layout_dsl::Layout;
use layout_dsl::atoms::Operand;
use layout_dsl::draw::{DrawError, ThreadColors, Threads};

use crate::{Svg, layout, random_mode, rows};

/// The numbers of `0-3,8,12..20`.
fn numbers(list: &str) -> Vec<usize> {
    let mut numbers = Vec::<usize>::new();
    for item in list.split(',') {
        let ends = item.split(['-', '.']).filter(|end| !end.is_empty());
        let ends = Vec::from_iter(ends.map(|end| end.parse::<usize>().unwrap()));
        let step = if item.contains("..") { ends[0] - numbers.last().unwrap() } else { 1 };
        numbers.extend((ends[0]..=ends[ends.len() - 1]).step_by(step));
    }
    numbers
}

/// The (thread, value) that a label of the terminal names.
pub(crate) fn owners(label: &str) -> BTreeSet<(usize, usize)> {
    let label = label.replace([' ', '/', '│'], "");
    let groups = label.split('T').skip(1).map(|group| group.split_once('V').unwrap());
    let pairs = groups.flat_map(|(threads, values)| {
        numbers(threads).into_iter().flat_map(|t| numbers(values).into_iter().map(move |v| (t, v)))
    });
    pairs.collect()
}

#[test]
fn a_cell_names_every_owner() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let modes =
            [random_mode(&mut rng, 3, &[0, 0, 1, 4, 9]), random_mode(&mut rng, 1, &[0, 1, 3])];
        let (tv, threads) = (Layout::from_modes(&modes).unwrap(), modes[0].size());
        let column = Layout::strided(tv.cosize() as i64, 1).unwrap();
        let text = Threads::new(&tv, &column).draw().unwrap().to_string();
        let labels = Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once('│')?.1)));
        assert_eq!(labels.len(), tv.cosize());
        for (element, label) in labels.iter().enumerate() {
            let held = (0..tv.size()).filter(|&i| tv.at_index(i) == element);
            let wanted = BTreeSet::from_iter(held.map(|i| (i % threads, i / threads)));
            assert_eq!(owners(label), wanted, "{tv} at {element}: {label}");
        }
    }
}

#[test]
fn the_tile_and_the_thread_ids_are_layouts() {
    let threads =
        Threads::new(&layout("(2,2):(2,1)"), &layout("(2,2):(2,1)")).thread_ids(&layout("2:16"));
    assert_eq!(rows(&threads.draw().unwrap()), [["T0/V0", "T0/V1"], ["T16/V0", "T16/V1"]]);
}

#[test]
fn each_thread_of_a_warp_has_one_colour_of_its_own() {
    let fragment = layout("((4,8),(2,2)):((32,1),(16,8))");
    let copy = Threads::copy(&layout("(32,4):(4,1)"), &fragment, &layout("(16,8)"));
    let count = |threads: Threads| {
        let (svg, mut colors) = (Svg::of(&threads.draw().unwrap()), BTreeMap::new());
        for (thread, color) in svg.cells().into_iter().filter(|cell| cell.0.starts_with('T')) {
            assert_eq!(*colors.entry(thread).or_insert(color), color, "{thread}");
        }
        BTreeSet::from_iter(colors.into_values()).len()
    };
    assert_eq!(count(copy.clone()), 32);
    assert_eq!(count(copy.colors(ThreadColors::Warp { lanes: 16 })), 2);
}

#[test]
fn what_does_not_fit_the_tile_is_refused() {
    let threads = |tv, tile| Threads::new(&layout(tv), &layout(tile));
    let refusal = |threads: Threads| threads.draw().unwrap_err();
    assert_eq!(
        refusal(threads("(4,2):(1,4)", "(2,3)")).to_string(),
        "cannot draw value 1 of thread 2: the tile has no element 6"
    );
    assert_eq!(
        refusal(threads("2:-1", "4")),
        DrawError::OutsideTile { thread: 1, value: 0, offset: -1 }
    );
    assert_eq!(refusal(threads("4", "(2,2):(1,1)")), DrawError::TileOverlap { offset: 1 });
    assert_eq!(refusal(threads("8", "(2,2,2)")), DrawError::NotAMatrix { rank: 3 });
    assert_eq!(
        refusal(threads("1099511627776:0", "4")),
        DrawError::TooManyOwners { elements: 1 << 40 }
    );
    let small = || threads("4", "4");
    assert_eq!(
        refusal(small().thread_ids(&layout("2"))),
        DrawError::ThreadIdCount { found: 2, threads: 4 }
    );
    assert_eq!(refusal(small().colors(ThreadColors::Warp { lanes: 0 })), DrawError::EmptyWarp);
    assert_eq!(
        refusal(small().operand(Operand::B)),
        DrawError::NoSuchOperand { operand: Operand::B }
    );
}
