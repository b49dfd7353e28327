//! The snippets of `docs/views.md`.

#[test]
fn snippet_1() {
    use layout_dsl::unwrap;
    use layout_dsl::view::{Buffer, TensorView};

    const PLANES: TensorView = unwrap!(TensorView::in_buffer(Buffer::Sbuf, &[128, 512, 64])?
        .rearrange("p (h w) c -> p c h w", &[("h", 32)])?
        .slice(2, 0, 32, 2));
    assert_eq!(PLANES.shape(), [128, 64, 16, 16]);
    assert_eq!(PLANES.strides(), Some(&[32768, 1, 2048, 64][..]));
}

#[test]
fn snippet_2() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::view::TensorView;

    let columns = TensorView::new(&[4, 6])?.permute(&[1, 0])?.flatten_dims(0, 1)?;
    assert_eq!(columns.to_layout()?.to_string(), "((4,6)):((6,1))");
    assert_eq!(columns.reshape(&[3, 8])?.to_layout()?.to_string(), "(3,(4,2)):(2,(6,1))");
    // Rows of 6 would cut the runs of 4 unevenly.
    assert!(columns.reshape(&[4, 6]).is_err());
    Ok::<(), layout_dsl::view::ViewError>(())
}

#[test]
fn snippet_3() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::tensor::Tensor;
    use layout_dsl::{layout, unwrap, view::TensorView};

    const RIGHT: TensorView = unwrap!(TensorView::new(&[2, 4])?.slice(1, 2, 4, 1)?.permute(&[1, 0]));
    let (mut data, mut packed) = ([0, 1, 2, 3, 4, 5, 6, 7], [0; 4]);
    RIGHT.read(&data, &mut packed)?;
    assert_eq!(packed, [2, 6, 3, 7]);
    RIGHT.tensor_mut(&mut data)?[[1, 0]] = 30;

    // A constant view is also a static layout, which counts from the view's `start()`.
    layout! { type Right = &RIGHT; }
    assert_eq!(Tensor::with_offset(&data, Right::new(), RIGHT.start())?[[1, 0]], 30);
    Ok::<(), Box<dyn std::error::Error>>(())
}
