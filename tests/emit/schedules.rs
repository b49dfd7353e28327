//! Tile orders reach every tile once, and a split of K every step.

use layout_dsl::emit::{Expr, TileOrder, split_k};

use crate::cases::points;

#[test]
fn every_tile_gets_one_block() {
    let variables = ["m", "n"].map(|name| Expr::variable(name, 1..=7).unwrap());
    for order in [1, 3, 4].into_iter().flat_map(|n| [TileOrder::Grouped(n), TileOrder::Swizzled(n)])
    {
        for point in points(&[1..8, 1..6]) {
            let (m, n) = (point[0], point[1]);
            for tiles in [&variables, &[m, n].map(Expr::from)] {
                let blocks = order.blocks(tiles);
                let tile = order.tile(&Expr::below("block", &blocks).unwrap(), tiles);
                let at =
                    |expr: &Expr, block| expr.evaluate(&[("m", m), ("n", n), ("block", block)]);
                let entries = |block| tile.iter().map(|entry| at(entry, block).unwrap()).collect();
                let mut reached: Vec<Vec<i64>> =
                    (0..at(&blocks, 0).unwrap()).map(entries).collect();
                reached.retain(|tile| tile[1] < n || matches!(order, TileOrder::Grouped(_)));
                reached.sort_by_key(|tile| (tile[1], tile[0]));
                assert_eq!(reached, points(&[0..m, 0..n]), "{order:?}");
            }
        }
    }
}

#[test]
fn a_strip_is_walked_row_by_row() {
    let tiles = [2, 3].map(Expr::from);
    let tile = |block: i32| TileOrder::Swizzled(2).tile(&block.into(), &tiles);
    let wanted = [[0, 0], [0, 1], [1, 0], [1, 1], [0, 2], [0, 3]].map(|tile| tile.map(Expr::from));
    assert_eq!([0, 1, 2, 3, 4, 5].map(tile), wanted);
}

#[test]
fn the_parts_of_k_follow_one_another_evenly() {
    let [parts, steps] = ["parts", "steps"].map(|name| Expr::variable(name, 1..20).unwrap());
    let ends = split_k(Expr::below("part", &parts).unwrap(), parts, steps);
    for point in points(&[1..7, 1..20]) {
        let (parts, steps) = (point[0], point[1]);
        let last = (0..parts).fold(0, |previous, part| {
            let given = [("part", part), ("parts", parts), ("steps", steps)];
            let [start, end] = ends.each_ref().map(|end| end.evaluate(&given).unwrap());
            assert!(start == previous && (0..=1).contains(&(end - start - steps / parts)));
            end
        });
        assert_eq!(last, steps);
    }
}
