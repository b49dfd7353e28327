//! Real elements, through tensors.

use std::collections::HashSet;

use layout_dsl::numeric::DType;
use layout_dsl::tensor::Tensor;
use layout_dsl::view::{ViewError, ViewErrorKind as Kind};
use layout_dsl::{layout, offsets, unwrap};

use crate::chain::View;
use crate::ends;

/// Reading gives the elements at `addresses`. Writing changes just those, unless they repeat.
pub(crate) fn assert_reads_and_writes(view: &View, addresses: &[usize]) {
    let mut base: Vec<usize> = (0..view.base_shape().iter().product()).collect();
    let (mut expected, mut read) = (base.clone(), vec![0; view.size()]);
    view.read(&base, &mut read).unwrap();
    assert_eq!(read, addresses, "{view:?}");
    ends::assert_from_both_ends(|| view.offsets(), addresses);
    let values: Vec<usize> = (0..view.size()).map(|i| !i).collect();
    let distinct = addresses.iter().collect::<HashSet<_>>().len() == addresses.len();
    match view.write(&mut base, &values) {
        Ok(()) => addresses.iter().zip(values).for_each(|(&at, value)| expected[at] = value),
        Err(error) => assert!(matches!(error.kind(), Kind::Repeats { .. }) && !distinct, "{error}"),
    }
    assert_eq!(base, expected, "{view:?}");
}

#[test]
fn a_gather_reads_and_scatters() {
    let view = View::new(&[5, 2, 3])
        .unwrap()
        .vector_select(0, &[4, 1, 4, 0])
        .unwrap()
        .permute(&[0, 2, 1])
        .unwrap();
    assert_reads_and_writes(&view, &view.offsets().collect::<Vec<_>>());
    assert_eq!(view.tensor(&[0; 30]).unwrap_err().kind(), Kind::GatherHasNoLayout);
}

#[test]
fn a_tensor_is_indexed_by_the_dimensions_of_its_view() {
    let view = View::new(&[3, 4, 5])
        .unwrap()
        .dynamic_select(0, 2)
        .unwrap()
        .permute(&[1, 0])
        .unwrap()
        .reshape(&[10, 2])
        .unwrap();
    let mut data: Vec<usize> = (0..60).collect();
    assert_eq!(view.tensor(&data).unwrap()[[7, 1]], view.at(&[7, 1]));
    view.tensor_mut(&mut data).unwrap()[[7, 1]] = 99;
    assert_eq!(data[58], 99);
    assert!(
        View::new(&[3]).unwrap().select(0, 2).unwrap().tensor(&[4, 5, 6]).unwrap().iter().eq(&[6])
    );
}

#[test]
fn a_constant_view_is_a_static_layout() {
    const ODD: View =
        unwrap!(View::new(&[2, 6])?.slice(1, 1, 6, 2)?.permute(&[1, 0])?.flatten_dims(0, 1));
    layout! { type Odd = &ODD; }
    assert_eq!((size_of::<Odd>(), offsets!(u8, Odd)), (0, [0, 6, 2, 8, 4, 10]));
    let data: [usize; 12] = std::array::from_fn(|i| i);
    let tensor = Tensor::with_offset(&data, Odd::new(), ODD.start()).unwrap();
    assert!(tensor.iter().copied().eq(ODD.offsets()));
}

#[test]
fn a_refusal_names_the_numbers_and_writes_nothing() {
    let text = |result: Result<(), ViewError>| result.unwrap_err().to_string();
    let (view, mut data) = (View::new(&[2, 3]).unwrap().slice(1, 0, 2, 1).unwrap(), [7_u16; 6]);
    assert_eq!(
        text(view.write(&mut data[..5], &[1; 4])),
        "cannot apply write to shape (2,2): the storage has 5 elements, and the base needs 6"
    );
    assert_eq!(
        text(view.read(&[1; 6], &mut data)),
        "cannot apply read to shape (2,2): the other slice has 6 elements, and must have the view's 4"
    );
    assert_eq!(
        text(view.with_dtype(DType::Float32).write(&mut data, &[1; 4])),
        "cannot apply write to shape (2,2): its elements are Float32, of size 4, and those of the \
         storage have size 2"
    );
    assert_eq!(
        text(view.expand_dim(1).unwrap().broadcast(1, 3).unwrap().tensor_mut(&mut data).map(drop)),
        "cannot apply tensor_mut to shape (2,3,2): dimension 1 holds each element 3 times, so the \
         view can only be read"
    );
    assert_eq!(data, [7; 6]);
}
