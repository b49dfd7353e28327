//! Each way to take a part gives the right elements of the whole, or refuses.

use fastrand::Rng;
use layout_dsl::tensor::{Tensor, TensorError};
use layout_dsl::{Coord, ErrorKind, Layout, Tiler, layout};

use crate::floor::assert_floors;
use crate::random::{
    all_different, digits, elements, extents, numbered, parse, small_distinct, wild,
};

fn matrix(rng: &mut Rng) -> (Tensor<Vec<u32>>, usize, usize) {
    loop {
        let layout = small_distinct(rng);
        if let [rows, columns] = extents(&layout)[..] {
            return (numbered(layout), rows, columns);
        }
    }
}

fn grid(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..columns).flat_map(move |column| (0..rows).map(move |row| (row, column)))
}

#[test]
fn slices_and_selections() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let (whole, rows, columns) = matrix(&mut rng);
        let (view, row, column) = (whole.view(), rng.usize(..rows), rng.usize(..columns));
        let across: Vec<_> = (0..columns).map(|column| whole[[row, column]]).collect();
        let down: Vec<_> = (0..rows).map(|row| whole[[row, column]]).collect();
        assert_eq!(elements(&view.slice((row, ..)).unwrap()), across);
        assert_eq!(elements(&view.slice((.., column)).unwrap()), down);
        assert_eq!(elements(&view.slice((.., column)).unwrap().slice([row]).unwrap()), [down[row]]);
        let nested = |row: i64| view.slice_nested(&Coord::flat(&[Some(row), None]).unwrap());
        assert_eq!(elements(&nested(row as i64).unwrap()), across);
        assert!(nested(rows as i64).is_err() && nested(-1).is_err());
        assert!(view.slice((rows, ..)).is_err() && view.slice((0, .., ..)).is_err());

        let transposed = view.select(&[1, 0]).unwrap();
        assert!(
            grid(rows, columns)
                .all(|(row, column)| transposed[[column, row]] == whole[[row, column]])
        );
        assert_eq!(view.select(&[0, 0]).unwrap_err(), TensorError::RepeatedMode { mode: 0 });
        assert_eq!(elements(&view.flatten()), elements(&view.group(0, 2).unwrap()));
    }
}

#[test]
fn a_tile_or_partition_is_given_just_when_it_does_not_overhang() {
    let mut rng = Rng::with_seed(2);
    let (mut given, mut overhung) = (0, 0);
    for _ in 0..1200 {
        let (whole, rows, columns) = matrix(&mut rng);
        let (m, n) = (rng.usize(1..6), rng.usize(1..6));
        let (down, across) = (rows.div_ceil(m), columns.div_ceil(n));
        let (i, j, r, c) = (rng.usize(..down), rng.usize(..across), rng.usize(..m), rng.usize(..n));
        let at = |(r, c): (usize, usize), (i, j): (usize, usize)| {
            whole.get([i * m + r, j * n + c]).copied()
        };
        let view = whole.view();
        let tile: Option<Vec<_>> = grid(m, n).map(|place| at(place, (i, j))).collect();
        let spread: Option<Vec<_>> = grid(down, across).map(|tile| at((r, c), tile)).collect();
        let band = |tiles: Vec<_>| {
            tiles
                .into_iter()
                .flat_map(|tile| grid(m, n).map(move |place| at(place, tile)))
                .collect::<Option<Vec<_>>>()
        };
        let threads = Layout::row_major(&[m as i64, n as i64].into()).unwrap();
        for (part, wanted) in [
            (view.local_tile([m, n], [i, j]), tile.clone()),
            (view.local_tile([m, n], i + down * j), tile),
            (view.local_tile([m, n], [i]), band((0..across).map(|j| (i, j)).collect())),
            (view.local_tile([m, n], (.., j)), band((0..down).map(|i| (i, j)).collect())),
            (view.outer_partition([m, n], [r, c]), spread.clone()),
            (view.local_partition(threads, r * n + c), spread),
        ] {
            match part {
                Ok(part) => {
                    (assert_eq!(Some(elements(&part)), wanted, "{whole:?} {m} {n}"), given += 1)
                }
                Err(TensorError::Overhang { .. }) => (assert_eq!(wanted, None), overhung += 1),
                // Only a nested mode can lack a layout for its tiles.
                Err(TensorError::Layout(_)) => (assert!(whole.layout().depth() > 1), ()),
                Err(error) => panic!("{error}"),
            };
        }
        assert!(
            view.local_tile([m, n], [down, 0]).is_err()
                && view.local_partition(threads, m * n).is_err()
        );
    }
    assert_floors([given, overhung], [2700, 3500]);
}

fn any_tiler(rng: &mut Rng, depth: usize) -> Tiler {
    match rng.u8(..6) {
        0 | 1 if depth > 0 => Tiler::by_mode(
            &(0..rng.usize(1..3)).map(|_| any_tiler(rng, depth - 1)).collect::<Vec<_>>(),
        )
        .unwrap(),
        2 if depth < 2 => Tiler::KEEP,
        3 => Tiler::layout(&wild(rng).unswizzled()).unwrap(),
        _ => Tiler::layout(&Layout::strided(rng.i64(1..5), rng.i64(0..4)).unwrap()).unwrap(),
    }
}

#[test]
fn no_tiler_makes_a_mutable_part_escape_or_alias() {
    let mut rng = Rng::with_seed(3);
    let (mut parts, mut tilings) = (0, 0);
    for _ in 0..4000 {
        let mut whole = numbered(small_distinct(&mut rng));
        let (mut own, tiler) = (elements(&whole), any_tiler(&mut rng, 2));
        own.sort_unstable();
        let mut check = |part: Vec<u32>| {
            assert!(part.iter().all(|element| own.binary_search(element).is_ok()), "{tiler}");
            assert!(all_different(part), "{tiler}");
            parts += 1;
        };
        let index = rng.usize(..3);
        let _ = whole.view_mut().local_tile(tiler, index).map(|part| check(elements(&part)));
        let _ = whole.view_mut().local_tile(tiler, (.., index)).map(|part| check(elements(&part)));
        let _ = whole.view_mut().outer_partition(tiler, [index]).map(|part| check(elements(&part)));
        let _ = whole.view_mut().zipped_divide(tiler).map(|part| check(elements(&part)));
        if let Ok(tiles) = whole.view_mut().tiles(tiler) {
            let tiles: Vec<_> = tiles.collect();
            let mut seen: Vec<u32> = tiles.iter().flat_map(elements).collect();
            seen.sort_unstable();
            assert_eq!(seen, own, "{tiler}");
            tilings += 1;
        }
    }
    assert_floors([parts, tilings], [4600, 1200]);
}

#[test]
fn composition_follows_its_law_and_stays_inside() {
    let mut rng = Rng::with_seed(4);
    let mut given = 0;
    for _ in 0..3000 {
        let (mut whole, inner) = (numbered(small_distinct(&mut rng)), wild(&mut rng));
        let wanted: Option<Vec<u32>> =
            inner.offsets().unwrap().map(|index| whole.get(index as usize).copied()).collect();
        if let Ok(composed) = whole.view().composition(inner) {
            assert_eq!(Some(elements(&composed)), wanted);
            assert_eq!(whole.view_mut().composition(inner).is_ok(), all_different(wanted.unwrap()));
            given += 1;
        }
    }
    assert_floors([given], [320]);
}

/// In front, the swizzle would act on the offset too, and name the elements 2, 4, 5 and 7.
#[test]
fn a_swizzle_on_the_right_is_refused() -> Result<(), TensorError> {
    let (data, n) = ([0; 7], 4_usize);
    let (inner, mixed) = (parse("Sw<1,0,1> o 4:1"), layout!(Sw<1,0,1> o ?n:1)?);
    let tensor = Tensor::with_offset(&data, layout!(4:1), 3)?;
    for refused in [tensor.composition(inner), tensor.composition(mixed)] {
        let Err(TensorError::Layout(error)) = refused else { panic!("{refused:?}") };
        assert_eq!(error.kind(), ErrorKind::SwizzleOnRight);
    }
    Ok(())
}

#[test]
fn ranges_and_chunks_hold_the_coordinates_that_they_name() {
    let mut rng = Rng::with_seed(5);
    let (mut narrowed, mut split, mut chunked) = (0, 0, 0);
    for _ in 0..1200 {
        let mut whole = numbered(small_distinct(&mut rng));
        let (all, shape, flat) =
            (elements(&whole), extents(whole.layout()), whole.layout().depth() < 2);
        let keep = |test: &dyn Fn(&[usize]) -> bool| -> Vec<u32> {
            (0..all.len())
                .filter(|&index| test(&digits(index, &shape)))
                .map(|index| all[index])
                .collect()
        };
        let mode = rng.usize(..shape.len());
        let start = rng.usize(..shape[mode]);
        let range = start..rng.usize(start + 1..=shape[mode]);
        match whole.view().narrow(mode, range.clone()) {
            Ok(part) => {
                assert_eq!(elements(&part), keep(&|at| range.contains(&at[mode])));
                narrowed += 1;
            }
            Err(error) => {
                assert!(!flat && matches!(error, TensorError::UnevenRange { .. }), "{error}")
            }
        }
        match whole.view_mut().split_at(mode, start) {
            Ok((first, second)) => {
                assert_eq!(elements(&first), keep(&|at| at[mode] < start));
                assert_eq!(elements(&second), keep(&|at| at[mode] >= start));
                split += 1;
            }
            Err(_) => assert!(!flat || start == 0),
        }
        let steps = [rng.usize(1..10), rng.usize(1..10)];
        match whole.view_mut().chunks(steps) {
            Ok(chunks) => {
                let counts = [shape[0].div_ceil(steps[0]), shape[1].div_ceil(steps[1])];
                assert_eq!(chunks.len(), counts[0] * counts[1]);
                for (chunk, (i, j)) in chunks.zip(grid(counts[0], counts[1])) {
                    assert_eq!(
                        elements(&chunk),
                        keep(&|at| (at[0] / steps[0], at[1] / steps[1]) == (i, j))
                    );
                }
                chunked += 1;
            }
            Err(_) => assert!(!flat || shape.len() < 2),
        }
    }
    assert_floors([narrowed, split, chunked], [1100, 730, 630]);
}

#[test]
fn a_new_layout_is_accepted_just_when_it_is_the_same_function() {
    let mut rng = Rng::with_seed(6);
    let data = [0; 1024];
    let mut outcomes = [0; 2];
    for _ in 0..4000 {
        let mut random = || {
            let extents = [[2, 2, 3], [4, 1, 3], [2, 6, 1], [3, 4, 1]][rng.usize(..4)];
            let last = [4, 4, 12][rng.usize(..3)];
            Layout::flat(&extents, &[1, rng.i64(2..4), last]).unwrap()
        };
        let (old, new) = (random(), random());
        match Tensor::new(&data, old).unwrap().with_layout(new) {
            Ok(_) => (assert!(old.offsets().unwrap().eq(new.offsets().unwrap())), outcomes[0] += 1),
            Err(TensorError::DifferentLayout { index, old: was, new: is }) => {
                assert_eq!((old.signed_at_index(index), new.signed_at_index(index)), (was, is));
                (assert!(was != is && index < 12), outcomes[1] += 1)
            }
            Err(error) => panic!("{error}"),
        };
    }
    assert_floors(outcomes, [1200, 2700]);

    let swizzled = numbered(parse("Sw<2,0,2> o 3 o (4,4):(4,1)"));
    let moved = swizzled.view().with_layout(parse("Sw<2,0,2> o 0 o ((2,2),4):((4,8),1)")).unwrap();
    assert_eq!(moved, swizzled);
    assert_eq!(
        swizzled.view().with_layout(parse("(4,4):(4,1)")).unwrap_err(),
        TensorError::DifferentSwizzle
    );
}

#[test]
fn threads_copy_interleaved_chunks_of_one_matrix() {
    let source = numbered(parse("(70,45):(1,70)"));
    let mut target = Tensor::zeros(parse("(70,45):(45,1)")).unwrap();
    let pairs =
        target.view_mut().chunks([33, 20]).unwrap().zip(source.view().chunks([33, 20]).unwrap());
    std::thread::scope(|scope| {
        for (mut to, from) in pairs {
            scope.spawn(move || to.copy_from(&from).unwrap());
        }
    });
    assert_eq!(target, source);
}
