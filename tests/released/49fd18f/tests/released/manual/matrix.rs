//! The snippets of `docs/matrix.md`.

#[test]
fn snippet_1() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::matrix::{GeneralMatrix, MatrixOrder, RowMajorInterleaved};
    use layout_dsl::{Layout, layout, unwrap};

    let general = GeneralMatrix::packed([8, 6], MatrixOrder::RowMajor, 4)?;
    assert_eq!((general.stride(), general.at([5, 2]), general.inverse(33)), ([24, 4], 33, [5, 2]));

    const WEIGHTS: Layout = unwrap!(RowMajorInterleaved::<4>::new(32).to_layout([8, 6]));
    layout! { type Weights = &WEIGHTS; }
    assert_eq!(Weights::new().to_string(), "((4,2),6):((1,32),4)");
    Ok::<(), layout_dsl::matrix::MatrixError>(())
}
