//! Every row of the vectors.

use layout_dsl::matrix::{
    ColumnMajorInterleaved as Columns, GeneralMatrix, MatrixError, MatrixOrder,
    RowMajorInterleaved as Rows,
};

use crate::vectors;

/// Checks a row on any of the types, which share their methods' names.
macro_rules! check {
    ($row:ident, $default:expr, $new:expr, $packed:expr) => {{
        let number = |column: usize| $row[column].parse::<usize>().unwrap();
        let (extent, line) = ([number(3), number(4)], $row.join(" "));
        let matrix = match $row[1].as_str() {
            "default" => $default,
            "new" => $new(number(5)),
            "packed" => $packed(extent).unwrap(),
            other => panic!("unknown constructor `{other}`"),
        };
        assert_eq!(GeneralMatrix::from(matrix).stride(), [number(5), number(2)], "{line}");
        assert_eq!(matrix.capacity(extent), number(6), "{line}");
        match matrix.to_layout(extent) {
            Ok(layout) => {
                let (at, offset) = ([number(8), number(9)], number(10));
                assert_eq!([matrix.at(at), layout.at(at)], [offset; 2], "{line}");
                assert_eq!(layout.at(extent.map(|extent| extent - 1)) + 1, number(7), "{line}");
                let too_close =
                    number(5) < GeneralMatrix::from($packed(extent).unwrap()).stride()[0];
                assert!(too_close || matrix.inverse(offset) == at, "{line}");
            }
            Err(MatrixError::Overlap { rows, columns, ldm, needed }) => {
                assert!([rows, columns] == extent && ldm == number(5) && ldm < needed, "{line}");
                assert_ne!($row[11], "-", "{line}");
                assert_eq!(matrix.at([number(8), number(9)]), number(10), "{line}");
            }
            Err(error) => {
                assert!(matches!(error, MatrixError::Empty { .. }) && number(7) == 0, "{line}");
            }
        }
    }};
}

fn check_fixed<const K: usize>(row: &[String], order: MatrixOrder) {
    match order {
        MatrixOrder::RowMajor => check!(row, Rows::<K>::default(), Rows::new, Rows::<K>::packed),
        MatrixOrder::ColumnMajor => {
            check!(row, Columns::<K>::default(), Columns::new, Columns::<K>::packed)
        }
    }
}

#[test]
fn matrix_vectors() {
    let rows = vectors::rows("matrix/cases.tsv");
    assert!(rows.len() > 1);
    for row in &rows[1..] {
        let order =
            if row[0].contains("row") { MatrixOrder::RowMajor } else { MatrixOrder::ColumnMajor };
        match (row[0].starts_with("general"), row[2].parse().unwrap()) {
            (false, 1) => check_fixed::<1>(row, order),
            (false, 2) => check_fixed::<2>(row, order),
            (false, 4) => check_fixed::<4>(row, order),
            (false, 32) => check_fixed::<32>(row, order),
            // The fixed types with other interleaves are this one too, behind a constant.
            (general, k) => {
                let new = |ldm| GeneralMatrix::new(order, ldm, k).unwrap();
                let packed = |extent| GeneralMatrix::packed(extent, order, k);
                check!(row, if general { GeneralMatrix::default() } else { new(0) }, new, packed);
            }
        }
    }
}
