//! What a tensor accepts, and single elements.

use fastrand::Rng;
use layout_dsl::tensor::{Tensor, TensorError, TensorMut, TensorRef};
use layout_dsl::{IntTuple, Layout, layout};

use crate::floor::assert_floors;
use crate::random::{all_different, elements, extents, parse, wild};

fn positions(layout: &Layout, offset: usize) -> Vec<i64> {
    let start = layout.swizzle_offset() + offset as i64;
    layout
        .unswizzled()
        .offsets()
        .unwrap()
        .map(|inner| layout.element_swizzle().apply(start + inner))
        .collect()
}

#[test]
fn storage_is_accepted_just_when_it_holds_every_position() {
    let mut rng = Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..3000 {
        let (layout, offset) = (wild(&mut rng), rng.usize(..3) * rng.usize(..12));
        let wanted = positions(&layout, offset);
        let (lowest, highest) = (*wanted.iter().min().unwrap(), *wanted.iter().max().unwrap());
        let data: Vec<u32> = (0..=highest.max(0) as u32).collect();
        match Tensor::with_offset(&data, layout, offset) {
            Ok(tensor) => {
                assert!(elements(&tensor).into_iter().map(i64::from).eq(wanted), "{layout}");
                let short = Tensor::with_offset(&data[1..], layout, offset).unwrap_err();
                assert_eq!(short, TensorError::ShortStorage { highest, len: data.len() - 1 });
                accepted += 1;
            }
            Err(TensorError::BeforeStorage { lowest: named, offset }) => {
                assert!(named == lowest && lowest < 0, "{layout}");
                assert!(positions(&layout, offset as usize).iter().all(|&at| at >= 0), "{layout}");
            }
            Err(error) => panic!("{layout}: {error}"),
        }
    }
    assert_floors([accepted], [2400]);
}

#[test]
fn a_mutable_tensor_is_accepted_just_when_its_elements_differ() {
    let mut rng = Rng::with_seed(2);
    let (mut data, mut refused) = (vec![0_u32; 1024], 0);
    for _ in 0..4000 {
        let layout = wild(&mut rng);
        let wanted = positions(&layout, 512);
        match Tensor::with_offset(&mut data, layout, 512) {
            Ok(_) => {
                assert!(all_different(wanted.iter().map(|&at| at as u32).collect()), "{layout}")
            }
            Err(TensorError::Overlap { first, second }) => {
                assert!(first < second && wanted[first] == wanted[second], "{layout}");
                refused += 1;
            }
            Err(error) => panic!("{layout}: {error}"),
        }
    }
    assert_floors([4000 - refused, refused], [2600, 1300]);
}

#[test]
fn a_coordinate_is_accepted_just_when_it_is_in_the_shape() {
    let mut rng = Rng::with_seed(3);
    let data: Vec<u32> = (0..1024).collect();
    for _ in 0..400 {
        let layout = wild(&mut rng);
        let tensor = Tensor::with_offset(&data, layout, 512).unwrap();
        assert_eq!(tensor.get(layout.size()), None);
        let &[rows, columns] = &extents(&layout)[..] else {
            assert_eq!(tensor.get([0, 0]), None);
            continue;
        };
        for (row, column) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)))
        {
            let wanted = (row < rows && column < columns).then(|| &tensor[row + rows * column]);
            assert_eq!(tensor.get([row, column]), wanted, "{layout}");
            assert_eq!(
                tensor.get(&IntTuple::from([row as i64, column as i64])),
                wanted,
                "{layout}"
            );
        }
        assert_eq!(tensor.get([usize::MAX, 0]), None);
        assert_eq!(tensor.get(&IntTuple::from([-1, 0])), None);
    }
}

#[test]
fn mixed_layouts_check_their_run_time_extents() {
    let (rows, columns): (usize, usize) = (10, 7);
    let data: Vec<u32> = (0..200).collect();
    let matrix = layout!((?rows,?columns):(?columns,1)).unwrap();
    let tensor = Tensor::new(&data, matrix).unwrap();
    assert_eq!(
        (tensor.get([9, 6]), tensor.get([0, 7]), tensor.get([10, 0])),
        (Some(&69), None, None)
    );
    assert_eq!(elements(&tensor), elements(&tensor.into_run_time()));

    let tiles = Tensor::new(&data, layout!(zipped_divide(&matrix, <4,3>)).unwrap()).unwrap();
    assert_eq!((tiles.size(), tiles.get([11, 8]), tiles.get([0, 9])), (108, Some(&85), None));

    let swizzled = Tensor::new(&data, layout!(Sw<2,0,3> o (?rows,8):(8,1)).unwrap()).unwrap();
    assert_eq!(swizzled[[1, 0]], 9);
    assert_eq!(elements(&swizzled), elements(&swizzled.into_run_time()));
}

#[test]
fn huge_requests_are_refused_at_once() {
    let huge = parse("(1073741824,1073741824):(1073741824,1)");
    assert!(matches!(Tensor::filled(huge, 0_u64), Err(TensorError::OutOfMemory { .. })));
    assert!(matches!(
        Tensor::with_offset(&[0], parse("2:1"), usize::MAX),
        Err(TensorError::TooLarge { .. })
    ));
    assert!(Tensor::with_offset(&[0], parse("2:1"), i64::MAX as usize).is_err());
    let mut endless = [(); usize::MAX];
    assert!(Tensor::new(&mut endless, parse("(1000000,1000000):(1000001,1000000)")).is_ok());
    let tangled = Vec::from_iter((0..24).map(|bit| (1 << 30) + (1 << bit)));
    let tangled = Layout::flat(&[2; 24], &tangled).unwrap();
    assert_eq!(Tensor::new(&mut endless, tangled).unwrap_err(), TensorError::PossibleOverlap);
    assert!(Tensor::new(&[0; 64], parse("(4,8):(1@0,1@1)")).is_err());
}

#[test]
fn rank_zero_and_zero_sized_elements_work() {
    let mut scalar = Tensor::new([5_u32], Layout::EMPTY).unwrap();
    assert_eq!((scalar[[]], elements(&scalar)), (5, vec![5]));
    scalar.copy_from(&Tensor::new([6], parse("1:0")).unwrap()).unwrap();
    assert_eq!(scalar.to_string(), "():()\n6");

    let mut units = Tensor::filled(parse("(30,20):(20,1)"), ()).unwrap();
    units.copy_from(&Tensor::new(&[()], parse("600:0")).unwrap()).unwrap();
    assert_eq!(units.iter_mut().count(), 600);
}

#[test]
fn borrows_cross_threads_as_references_do() {
    use std::{cell::Cell, rc::Rc};

    use static_assertions::{assert_impl_all, assert_not_impl_any};
    assert_impl_all!(TensorRef<'static, f32>: Send, Sync, Copy);
    assert_impl_all!(TensorMut<'static, f32>: Send, Sync);
    assert_not_impl_any!(TensorMut<'static, f32>: Clone);
    assert_not_impl_any!(TensorRef<'static, Cell<u8>>: Send, Sync);
    assert_not_impl_any!(TensorMut<'static, Cell<u8>>: Sync);
    assert_not_impl_any!(TensorMut<'static, Rc<u8>>: Send, Sync);
}
