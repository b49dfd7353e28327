//! The snippets of `docs/errors.md`.

#[test]
fn snippet_1() {
    use layout_dsl::{ErrorKind, Layout};

    let source = "logical_divide(12:1, (2,2):(1,3))";
    let error = source.parse::<Layout>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LostElement { index: 2, size: 12 });
    assert!(error.marked(source).to_string().ends_with("^^^^^^^^^^^"));
}

#[test]
fn snippet_2() {
    use layout_dsl::view::TensorView;
    use layout_dsl::{Layout, layout, unwrap};

    const HEADS: TensorView = unwrap!(TensorView::new(&[128, 512])?.reshape_dim(1, &[8, -1])?.select(1, 3));
    const COLUMNS: Layout = unwrap!(HEADS.to_layout()?.select(&[1, 0]));
    layout! { type Columns = &COLUMNS; }
    assert_eq!(Columns::new().to_string(), "(64,128):(1,512)");
}
