//! Tensors over composed layouts.

use layout_dsl::tensor::{Tensor, TensorError, TileShape};
use layout_dsl::{ComposedLayout, Layout, Swizzle, layout};

use super::{Case, for_cases, layout, sorted_set, values};

fn is_writable(values: &[i64]) -> bool {
    sorted_set(values).len() == values.len() && values.iter().all(|&value| value >= 0)
}

#[test]
fn just_the_storage_that_holds_every_element_is_accepted() {
    for_cases(50, |Case { nested, map, .. }, random| {
        let start = [0, 0, 3][random.usize(..3)];
        let values = values(nested, start as i64);
        let set = sorted_set(&values);
        let mut data = Vec::from_iter(0..=set[set.len() - 1].max(0));
        if set[0] < 0 {
            let error = Tensor::with_offset(&data, nested, start).unwrap_err();
            assert_eq!(error, TensorError::NegativePosition { lowest: set[0] });
            return false;
        }
        assert_eq!(Tensor::with_offset(&data, nested, start).unwrap().to_vec(), values, "{map}");
        assert_eq!(Tensor::with_offset(&data, map, start).unwrap().to_vec(), values, "{map}");
        let short = Tensor::with_offset(&data[1..], map, start).unwrap_err();
        assert_eq!(
            short,
            TensorError::ShortStorage { highest: set[set.len() - 1], len: data.len() - 1 }
        );
        match Tensor::with_offset(&mut data, map, start) {
            Ok(_) => assert!(is_writable(&values), "{map}"),
            Err(TensorError::Overlap { first, second }) => {
                assert!(first < second && values[first] == values[second], "{map}");
            }
            Err(error) => panic!("{map}: {error}"),
        }
        true
    });
}

#[test]
fn parts_hold_the_elements_of_their_coordinates() {
    for_cases(50, |&Case { nested, map, ref values, shape: [rows, columns] }, random| {
        let data = Vec::from_iter(0..2048);
        let Ok(tensor) = Tensor::new(&data, nested) else { return false };
        let at = |row: usize, column: usize| values[row + rows * column];
        let (row, column) = (random.usize(..rows), random.usize(..columns));
        assert_eq!(tensor[[row, column]], at(row, column), "{map}");
        assert_eq!((tensor.get([rows, 0]), tensor.get(values.len())), (None, None));

        let rest = tensor.slice((row, ..)).unwrap().narrow(0, column..).unwrap();
        assert!(rest.iter().copied().eq((column..columns).map(|column| at(row, column))), "{map}");
        let tile = tensor.local_tile(TileShape::<1, 2>, [row, column / 2]).unwrap();
        assert_eq!(tile[[0, column % 2]], at(row, column), "{map}");
        let mine = tensor.local_partition(layout!((1,2):(0,1)), column % 2).unwrap();
        assert_eq!(mine[[row, column / 2]], at(row, column), "{map}");
        assert_eq!(tensor.select(&[1, 0]).unwrap()[[column, row]], at(row, column), "{map}");
        let chunk = tensor.chunks([2, 3]).unwrap().nth(row / 2 + rows.div_ceil(2) * (column / 3));
        assert_eq!(chunk.unwrap()[[row % 2, column % 3]], at(row, column), "{map}");
        true
    });
}

#[test]
fn writes_reach_just_the_tensors_own_elements() {
    for_cases(40, |&Case { map, ref values, shape: [rows, columns], .. }, _| {
        if !is_writable(values) {
            return false;
        }
        let mut tensor = Tensor::filled(map, -1).unwrap();
        let mut wanted = vec![-1; *values.iter().max().unwrap() as usize + 1];
        for (number, mut tile) in tensor.view_mut().tiles([rows, 2]).unwrap().enumerate() {
            tile.fill(number as i64);
        }
        (0..values.len()).for_each(|i| wanted[values[i] as usize] = (i / rows / 2) as i64);
        assert_eq!(tensor.data(), wanted, "{map}");

        let compact = Layout::column_major(&[rows as i64, columns as i64].into()).unwrap();
        let source = Tensor::new(values.clone(), compact).unwrap();
        tensor.copy_from(&source).unwrap();
        values.iter().for_each(|&value| wanted[value as usize] = value);
        assert_eq!(tensor.data(), wanted, "{map}");
        let mut back = Tensor::zeros(compact).unwrap();
        back.copy_from(&tensor).unwrap();
        assert_eq!(back, source, "{map}");
        true
    });
}

#[test]
fn long_fills_and_reductions_go_through_every_stage() {
    let map = ComposedLayout { outer: layout("1000:3"), offset: 1, inner: layout("(500,1):(1,0)") };
    let mut tensor = Tensor::zeros(map).unwrap();
    tensor.fill(1);
    let pairs = Tensor::filled(layout!((500,2):(2,1)), 3).unwrap();
    tensor.reduce_from(&pairs, |sum, value| *sum += value).unwrap();
    assert!(tensor.data().iter().copied().eq((0..=1500).map(|i| if i > 0 && i % 3 == 0 {
        7
    } else {
        0
    })));
}

#[test]
fn a_huge_one_is_checked_by_its_structure() {
    let inner = layout("Sw<3,3,3> o (1048576,1048576):(1048576,1)");
    let twice = ComposedLayout { outer: Swizzle::new(2, 1, 9).unwrap(), offset: 0, inner };
    let map = ComposedLayout {
        outer: layout("(1024,1073741824):(1073741824,1)"),
        offset: 0,
        inner: twice,
    };
    let mut units = vec![(); 1 << 40];
    assert!(Tensor::new(&mut units, map).is_ok());
    assert!(matches!(Tensor::new(&units[1..], map), Err(TensorError::ShortStorage { .. })));
}

#[test]
fn an_overlap_is_found_far_from_the_start() {
    // The outer layout repeats its values only between its second and third column.
    let outer = layout("(1000,2,2):(1,5000,4999)");
    let overlapping = ComposedLayout { outer, offset: 0, inner: layout("4000:1") };
    let error = Tensor::<Vec<u8>, _>::zeros(overlapping).unwrap_err();
    assert_eq!(error, TensorError::Overlap { first: 1000, second: 2001 });
    assert!(
        Tensor::<Vec<u8>, _>::zeros(ComposedLayout { inner: layout("2001:1"), ..overlapping })
            .is_ok()
    );
}
