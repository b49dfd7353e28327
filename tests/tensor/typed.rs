//! The parts that keep their type, and masked tiles, against the coordinates that their laws name.

use fastrand::Rng;
use layout_dsl::tensor::{Storage, Tensor, TensorError, TensorMut, TensorRef, TileShape};
use layout_dsl::{AnyLayout, layout};

use crate::floor::assert_floors;

layout! {
    type Rows = (?m{min=0},?n{min=0}):(?ld,1);
    type Columns = (?m{min=0},?n{min=0}):(1,?ld);
    type Threads = (2,3):(3,1);
}

/// Runs a check on seeded matrices of both orders, some empty. `$at` gives an element's position,
/// which is also its value.
macro_rules! on_matrices {
    (|$rng:ident, $matrix:ident, [$m:ident, $n:ident], $at:ident| $check:block) => {
        let mut $rng = Rng::with_seed(7);
        for _ in 0..300 {
            let ($m, $n) = ($rng.usize(..14), $rng.usize(..20));
            let (ld, mut data) = ($m.max($n) + $rng.usize(1..3), Vec::from_iter(0..500_usize));
            if $rng.bool() {
                let $matrix = Tensor::new(&mut data, Rows::new([$m, $n, ld]).unwrap()).unwrap();
                let $at = |r: usize, c: usize| (r < $m && c < $n).then(|| r * ld + c);
                $check
            } else {
                let $matrix = Tensor::new(&mut data, Columns::new([$m, $n, ld]).unwrap()).unwrap();
                let $at = |r: usize, c: usize| (r < $m && c < $n).then(|| r + c * ld);
                $check
            }
        }
    };
}

/// Whether a part is given, which it must be just if all of its elements exist.
#[track_caller]
fn is_given<S: Storage<Element = usize>, L: AnyLayout>(
    part: Result<Tensor<S, L>, TensorError>,
    [rows, columns]: [usize; 2],
    at: impl Fn(usize, usize) -> Option<usize>,
) -> usize {
    let expected: Option<Vec<_>> = (0..rows * columns).map(|i| at(i % rows, i / rows)).collect();
    assert_eq!(part.as_ref().ok().map(Tensor::to_vec), expected);
    let Ok(part) = part else { return 0 };
    assert_eq!([part.extent(0), part.extent(1)], [Some(rows), Some(columns)]);
    assert!(
        (0..rows * columns).all(|i| Some(part[[i % rows, i / rows]]) == at(i % rows, i / rows))
    );
    assert_eq!(
        (part.get([rows, 0]), part.get([0, columns]), part.get(rows * columns)),
        (None, None, None)
    );
    1
}

#[test]
fn a_tile_and_its_parts_are_given_just_when_they_exist() {
    let mut given = [0; 2];
    on_matrices!(|rng, matrix, [m, n], at| {
        let (i, j, thread) = (rng.usize(..3), rng.usize(..3), rng.usize(..6));
        let tile = matrix.view().tile(TileShape::<4, 6>, [i, j]);
        let in_tile = |r, c| at(4 * i + r, 6 * j + c);
        given[0] += is_given(tile, [4, 6], in_tile);
        is_given(matrix.view().tile([4, 6], [i, j]), [4, 6], in_tile);
        if let Ok(tile) = tile {
            let mine = tile.partition(Threads::new(), thread);
            is_given(mine, [2, 2], |r, c| in_tile(2 * r + thread / 3, 3 * c + thread % 3));
            is_given(tile.compose(layout!((3,2):(8,1))), [3, 2], |r, c| in_tile(c, 2 * r));
            assert!(tile.partition(Threads::new(), 6).is_err());
        }
        if m > 0 && n > 0 {
            let (mine, sizes) =
                (matrix.view().partition(Threads::new(), thread), [m.div_ceil(2), n.div_ceil(3)]);
            given[1] += is_given(mine, sizes, |r, c| at(2 * r + thread / 3, 3 * c + thread % 3));
        }
    });
    assert_floors(given, [45, 120]);
}

#[test]
fn ranges_flips_and_transposes_of_any_size() {
    on_matrices!(|rng, matrix, [m, n], at| {
        let (view, end) = (matrix.view(), rng.usize(..=n));
        let start = rng.usize(..=end);
        is_given(view.range::<1>(start..end), [m, end - start], |r, c| at(r, start + c));
        is_given(view.transpose(), [n, m], |r, c| at(c, r));
        is_given(view.flip::<0>(), [m, n], |r, c| at(m - 1 - r, c));
        let chain = view.flip::<1>().and_then(|flipped| flipped.range::<1>(start..)?.transpose());
        is_given(chain, [n - start, m], |r, c| at(c, n - 1 - start - r));
        let column = view.fix((.., end)).ok().map(|column| column.to_vec());
        assert_eq!(column, (end < n).then(|| (0..m).flat_map(|r| at(r, end)).collect()));
        assert!(view.range::<1>(..n + 1).is_err() && view.split::<0>(m + 1).is_err());

        let (left, right) = matrix.split::<1>(end).unwrap();
        is_given(Ok(left), [m, end], at);
        is_given(Ok(right), [m, n - end], |r, c| at(r, end + c));
    });
}

#[test]
fn a_masked_tile_and_its_parts_have_just_the_elements_that_exist() {
    macro_rules! assert_has {
        ($part:expr, [$rows:literal, $columns:literal], $at:expr) => {{
            let part = $part.unwrap();
            let expected = Vec::from_iter((0..$rows * $columns).map(|i: usize| $at(i % $rows, i / $rows)));
            assert!((0..part.size()).map(|i| part.get(i).copied()).eq(expected.iter().copied()));
            assert_eq!(part.full().is_some(), !expected.contains(&None));
            let mut loaded = Tensor::new([999; $rows * $columns], layout!({ $rows * $columns }:1)).unwrap();
            part.load(&mut loaded).unwrap();
            assert!(loaded.iter().map(|&x| (x != 999).then_some(x)).eq(expected.iter().copied()));
            let (mut seen, mut expected) = (Vec::new(), Vec::from_iter(expected.into_iter().flatten()));
            part.for_each(|&element| seen.push(element));
            seen.sort();
expected.sort();
            assert_eq!(seen, expected);
        }};
    }
    on_matrices!(|rng, matrix, [m, n], at| {
        let (i, j, thread) = (rng.usize(..4), rng.usize(..4), rng.usize(..6));
        let tile = matrix.view().masked_tile(TileShape::<4, 6>, [i, j]);
        assert_eq!(tile.is_ok(), 4 * i < m && 6 * j < n);
        let (Ok(tile), at) = (tile, |r, c| at(4 * i + r, 6 * j + c)) else { continue };
        assert_has!(Some(tile), [4, 6], at);
        let mine = tile.partition(Threads::new(), thread);
        assert_has!(mine, [2, 2], |r: usize, c: usize| at(2 * r + thread / 3, 3 * c + thread % 3));
        assert_has!(tile.fix((.., thread)), [4, 1], |r: usize, _: usize| at(r, thread));
        assert_has!(tile.compose(layout!((6,4):(4,1))), [6, 4], |r: usize, c: usize| at(c, r));
        let nested = tile.compose(layout!(((2,3),(2,2)):((1,8),(2,4))));
        assert_has!(nested, [6, 4], |r: usize, c: usize| at(r % 2 + c % 2 * 2, r / 2 * 2 + c / 2));
    });
}

#[test]
fn threads_that_share_a_cover_write_each_element_once() {
    fn add_origins<L: AnyLayout>(matrix: TensorMut<'_, usize, L>, first: usize) {
        let halves = matrix.cover(TileShape::<4, 6>).unwrap().split_at(first);
        let ones = &Tensor::from_array([1000; 24], layout!((4,6):(6,1)));
        std::thread::scope(|scope| {
            for half in [halves.0, halves.1] {
                scope.spawn(move || {
                    for mut tile in half {
                        let [r, c] = tile.origin();
                        tile.zip_with(ones, |element, one| *element += one * (1 + r + c)).unwrap();
                    }
                });
            }
        });
    }
    on_matrices!(|rng, matrix, [m, n], at| {
        let mut matrix = matrix;
        add_origins(matrix.view_mut(), rng.usize(..9));
        let expected = |r, c| Some(at(r, c)? + 1000 * (1 + r / 4 * 4 + c / 6 * 6));
        is_given(Ok(matrix.view()), [m, n], expected);
    });
}

#[test]
fn parts_are_small_and_arrays_are_constants() -> Result<(), TensorError> {
    layout! { type Pairs = (2,2):(2,1); }
    const IDENTITY: Tensor<[u8; 4], Pairs> = Tensor::from_array([1, 0, 0, 1], Pairs::new());
    assert_eq!((IDENTITY[[1, 1]], IDENTITY[[1, 0]]), (1, 0));

    let (words, m, n) = ([0x0403_0201_u32.to_le(); 64], 8_usize, 8_usize);
    let matrix: TensorRef<'_, _, _> = Tensor::new(&words, layout!((?m,?n):(?n{div=4},1))?)?;
    let tile = matrix.tile(TileShape::<4, 4>, [1, 1])?;
    assert!(size_of_val(&tile) <= 40);
    let bytes = tile.cast::<u8>()?;
    assert_eq!((bytes.layout().to_string(), bytes[[3, 6]]), ("(4,16):(32,1)".into(), 3));
    Ok(())
}
