//! The laws by enumeration, and the inputs on which the C++ goes wrong.

use std::collections::HashSet;

use fastrand::Rng;
use layout_dsl::matrix::{ColumnMajor, GeneralMatrix, MatrixOrder, RowMajorInterleaved};

use crate::floor::assert_floors;

const ORDERS: [MatrixOrder; 2] = [MatrixOrder::ColumnMajor, MatrixOrder::RowMajor];

#[test]
fn the_capacity_holds_every_offset_and_a_layout_exists_unless_they_collide() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let (order, k) = (ORDERS[rng.usize(..2)], rng.usize(1..=5));
        let extent @ [rows, columns] = [rng.usize(1..=9), rng.usize(1..=9)];
        let smallest = GeneralMatrix::packed(extent, order, k).unwrap().stride()[0];
        let ldm = [smallest, smallest - 1, rng.usize(..4), rng.usize(..60)][rng.usize(..4)];
        let matrix = GeneralMatrix::new(order, ldm, k).unwrap();
        let coordinates = || (0..rows * columns).map(|i| [i % rows, i / rows]);
        let offsets: HashSet<usize> = coordinates().map(|c| matrix.at(c)).collect();
        let groups = if order == MatrixOrder::RowMajor { rows } else { columns }.div_ceil(k);
        let span = offsets.iter().max().unwrap() + 1;
        assert_eq!(matrix.capacity(extent), span.max(groups * ldm), "{matrix:?} {extent:?}");
        let layout = matrix.to_layout(extent);
        assert_eq!(layout.is_ok(), offsets.len() == rows * columns, "{matrix:?} {extent:?}");
        if let Ok(layout) = layout {
            assert!(coordinates().all(|c| layout.at(c) == matrix.at(c)), "{matrix:?}");
        }
        if ldm >= smallest {
            assert!(coordinates().all(|c| matrix.inverse(matrix.at(c)) == c), "{matrix:?}");
        }
        assert!(ldm == 0 || (0..span).all(|offset| matrix.at(matrix.inverse(offset)) == offset));
    }
}

#[test]
fn huge_numbers_give_the_right_value_or_an_error() {
    const WILD: [usize; 8] = [0, 1, 3, 1 << 31, 1 << 32, 1 << 62, usize::MAX / 2, usize::MAX];
    let (mut rng, mut inverses, mut layouts) = (Rng::with_seed(2), 0, 0);
    for _ in 0..20_000 {
        let [ldm, k, row, column] = [(); 4].map(|()| WILD[rng.usize(..WILD.len())]);
        let Ok(matrix) = GeneralMatrix::new(MatrixOrder::RowMajor, ldm, k) else { continue };
        let exact = || {
            let offset = (row / k).checked_mul(ldm)?.checked_add(column.checked_mul(k)?)?;
            offset.checked_add(row % k).filter(|&offset| offset <= isize::MAX as usize)
        };
        assert_eq!(matrix.try_at([row, column]).ok(), exact());
        if let Ok(coordinate) = matrix.try_inverse(row) {
            assert!(row > isize::MAX as usize || matrix.at(coordinate) == row);
            inverses += 1;
        }
        if let Ok(layout) = matrix.to_layout([row, column]) {
            let last = [row - 1, column - 1];
            assert_eq!(layout.at(last), matrix.at(last));
            assert!(matrix.at(last) < matrix.capacity([row, column]));
            layouts += 1;
        }
    }
    assert_floors([inverses, layouts], [11000, 1600]);
}

#[test]
fn strides_and_order_can_be_changed_in_place() {
    let mut general = GeneralMatrix::default();
    *general.layout_id_mut() = MatrixOrder::RowMajor;
    let (ldm, interleave) = general.stride_mut();
    (*ldm, *interleave) = (24, 4.try_into().unwrap());
    let mut fixed = RowMajorInterleaved::<4>::default();
    *fixed.stride_mut() = 24;
    assert_eq!((general, general.layout_id() as u8, fixed.stride()), (fixed.into(), 1, 24));
}

#[test]
fn refusals_name_their_numbers() {
    assert_eq!(
        GeneralMatrix::new(MatrixOrder::RowMajor, 8, 0).unwrap_err().to_string(),
        "cannot make a matrix layout with an interleave of 0: the least is 1"
    );
    assert_eq!(
        RowMajorInterleaved::<4>::new(12).to_layout([6, 6]).unwrap_err().to_string(),
        "cannot make the layout of a 6 x 6 matrix: its elements overlap with ldm 12, which must be \
         at least 24"
    );
    assert_eq!(
        ColumnMajor::default().try_inverse(5).unwrap_err().to_string(),
        "cannot find the coordinate of offset 5: ldm is 0, and must be at least 1"
    );
    assert_eq!(
        ColumnMajor::new(1 << 62).try_capacity([3, 2]).unwrap_err().to_string(),
        "cannot give the capacity for (3,2) with interleave 1: it is past 9223372036854775807"
    );
}
