//! Identity tensors as edge predicates.

use fastrand::Rng;
use layout_dsl::tensor::{CoordTensor, Tensor, TensorError};
use layout_dsl::{Layout, layout};

use crate::random::{numbered, parse};

#[test]
fn a_ragged_matrix_under_a_static_tile() {
    let all = CoordTensor::identity([1000, 300]).unwrap();
    let corner = all.local_tile([128, 64], [7, 4]).unwrap();
    assert_eq!((corner.origin(), corner.iter().flatten().count()), ([896, 256], 4576));
    assert!(!corner.is_interior() && all.local_tile([128, 64], [6, 3]).unwrap().is_interior());

    // This element's offset, 300, is inside the matrix; the element is not.
    assert_eq!(all.local_tile([128, 64], [0, 4]).unwrap().at([0, 44]), Ok(None));
    let matrix = Tensor::filled(parse("(1000,300):(300,1)"), 0_u8).unwrap();
    let error = matrix.view().local_tile([128, 64], [0, 4]).unwrap_err();
    assert_eq!(error, TensorError::Overhang { axis: 1, reach: 319, extent: 300 });

    let by_thread = corner.composition(layout!(((8,16),(8,8)):((1024,1),(128,16)))).unwrap();
    let live =
        (0..128).map(|thread| by_thread.slice((thread, ..)).unwrap().iter().flatten().count());
    assert_eq!(live.sum::<usize>(), 4576);
}

#[test]
fn predicated_threads_move_each_element_once() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let [rows, columns, m, n] = [12, 12, 4, 4].map(|limit| rng.usize(1..limit));
        let source = numbered(Layout::row_major(&[rows as i64, columns as i64].into()).unwrap());
        let mut target = Tensor::filled(*source.layout(), u32::MAX).unwrap();
        let (all, mut moved) = (CoordTensor::identity([rows, columns]).unwrap(), 0);
        for tile in 0..rows.div_ceil(2 * m) * columns.div_ceil(2 * n) {
            for thread in 0..4 {
                let mine = all
                    .local_tile([2 * m, 2 * n], tile)
                    .unwrap()
                    .local_partition(layout!((2,2):(2,1)), thread)
                    .unwrap();
                assert!(mine.iter().eq((0..m * n).map(|index| mine.at(index).unwrap())));
                let mut registers =
                    Tensor::filled(Layout::strided((m * n) as i64, 1).unwrap(), u32::MAX).unwrap();
                mine.load(&source, &mut registers).unwrap();
                mine.store(&registers, &mut target).unwrap();
                moved += registers.iter().filter(|&&element| element != u32::MAX).count();
            }
        }
        assert_eq!((target, moved), (source, rows * columns));
    }
}

#[test]
fn a_load_from_another_matrix_is_refused() {
    let tile = CoordTensor::identity([4, 6]).unwrap().local_tile([2, 2], 0).unwrap();
    let mut registers = Tensor::new([9; 4], layout!(4:1)).unwrap();
    let error = tile.load(&numbered(parse("(4,5):(5,1)")), &mut registers).unwrap_err();
    assert_eq!(
        (error, registers.data()),
        (TensorError::WrongBounds { mode: 1, extent: 5, bound: 6 }, &[9; 4][..])
    );
}
