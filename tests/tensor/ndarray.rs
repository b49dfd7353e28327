//! Views from and to `ndarray`.

use layout_dsl::tensor::{Tensor, TensorError, TensorMut, TensorRef};
use ndarray::{Array2, Array3, ArrayView1, ArrayView2, ArrayView3, ArrayViewD, ArrayViewMut2, s};

use crate::random::{numbered, parse};

#[test]
fn a_strided_reversed_view_goes_there_and_back_in_place() {
    let array = Array3::from_shape_fn((4, 5, 6), |(i, j, k)| 100 * i + 10 * j + k);
    let view = array.slice(s![..;-1, 1..;2, ..;-3]).permuted_axes([2, 0, 1]);
    let tensor = TensorRef::try_from(view).unwrap();
    assert!(
        view.indexed_iter().all(|((i, j, k), element)| std::ptr::eq(element, &tensor[[i, j, k]]))
    );
    let back = ArrayView3::try_from(tensor).unwrap();
    assert_eq!((back, back.as_ptr()), (view, view.as_ptr()));

    let row = array.slice(s![0, 0, ..]);
    let repeated = row.broadcast((3, 6)).unwrap();
    assert_eq!(ArrayView2::try_from(TensorRef::try_from(repeated).unwrap()).unwrap(), repeated);
}

#[test]
fn writes_reach_the_other_side() {
    let mut array = Array2::zeros((4, 6));
    let tile = TensorMut::try_from(array.slice_mut(s![.., ..;-1]))
        .unwrap()
        .local_tile([2, 3], [1, 0])
        .unwrap();
    ArrayViewMut2::try_from(tile).unwrap().row_mut(0).assign(&ndarray::array![1, 2, 3]);
    assert_eq!((array.row(2).to_vec(), array.sum()), (vec![0, 0, 0, 3, 2, 1], 6));
}

#[test]
fn what_one_side_cannot_describe_is_refused() {
    let view = |text| {
        ArrayViewD::try_from(numbered(parse(text)).view()).map(|array| array.shape().to_vec())
    };
    assert_eq!(view("((2,4),3):((1,2),8)"), Ok(vec![8, 3]));
    assert_eq!(view("(3,(2,4)):(8,(4,1))"), Err(TensorError::NestedMode { mode: 1 }));
    assert_eq!(view("Sw<1,0,1> o 8:1"), Err(TensorError::Swizzled));
    let mut woven = numbered(parse("(3,2):(2,3)"));
    assert_eq!(
        ArrayView1::try_from(woven.view()),
        Err(TensorError::RankMismatch { found: 2, expected: 1 })
    );
    assert_eq!(
        ArrayViewMut2::try_from(woven.view_mut()),
        Err(TensorError::Interleaved { stride: 3, span: 4 })
    );
    assert!(TensorRef::try_from(Array2::<u8>::zeros((0, 3)).view()).is_err());
    assert!(TensorRef::try_from(ndarray::ArrayD::<u8>::zeros(vec![1; 40]).view()).is_err());
    assert_eq!(
        ArrayViewD::try_from(Tensor::new(&[7], parse("(1,1):(99,-5)")).unwrap()).unwrap().sum(),
        7
    );
}
