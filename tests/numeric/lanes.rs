//! `Vector`.

use layout_dsl::numeric::*;

fn counting<S: VectorShape>() -> Vector<i32, S> {
    Vector::from_fn(|i| i as i32)
}

#[test]
fn lanes_are_row_major_and_count_from_either_end() {
    let v = counting::<Shape3<2, 3, 4>>();
    assert_eq!((v.shape(), v.numel(), v.dtype()), (&[2, 3, 4][..], 24, DType::Int32));
    for lane in 0..24 {
        let [i, j, k] = [lane / 12, lane / 4 % 3, lane % 4];
        assert_eq!([v[[i, j, k]], v[[i - 2, j - 3, k - 4]]], [lane; 2]);
        assert_eq!(v.to_array()[i as usize][j as usize][k as usize], lane);
    }
    assert_eq!((v.lane::<1, -1, 0>(), v.reshape::<Shape1<24>>()[7_usize]), (20, 7));
    assert_eq!(
        v.try_lane([0, 3, 0]).unwrap_err().to_string(),
        "cannot read lane 3 in dimension 1 of a vector: its extent 3 allows -3 to 2"
    );
    for index in [[-3, 0, 0], [0, 0, i64::MIN], [i64::MAX, 0, 0]] {
        assert!(v.try_lane(index).is_err());
    }
    assert!(v.try_lane([0, 0, usize::MAX]).is_err());
}

#[test]
#[should_panic(
    expected = "cannot read lane -5 in dimension 0 of a vector: its extent 4 allows -4 to 3"
)]
fn a_bad_index_panics_with_its_numbers() {
    let _ = counting::<Shape1<4>>()[-5];
}

#[test]
fn slices_are_those_of_python_where_they_are_in_bounds() {
    let v = counting::<Shape1<6>>();
    for (start, end) in (-8..8).flat_map(|start| (-8..8).map(move |end| (start, end))) {
        let [from, to] = [start, end].map(|bound| if bound < 0 { bound + 6 } else { bound });
        for step in 1..4 {
            let lanes: Vec<i32> = (from..to).step_by(step).collect();
            let expected = (from >= 0 && to <= 6 && lanes.len() == 2).then_some(lanes);
            let got = v.try_slice_by::<2>(start..end, step).map(|v| v.to_elements().to_vec());
            assert_eq!(got.ok(), expected, "{start}..{end} by {step}");
        }
    }
    let cube = counting::<Shape3<2, 3, 4>>();
    assert_eq!(cube.slice::<Shape3<1, 2, 2>>((-1, ..2, 1..=2)).to_array(), [[[13, 14], [17, 18]]]);
    let message = |error: NumericError| error.to_string();
    assert_eq!(
        message(v.try_slice::<Shape1<2>>(5..7).unwrap_err()),
        "cannot take lanes 5..7 in dimension 0 of a vector: a slice needs at least one lane, and all within the extent 6"
    );
    assert_eq!(
        message(cube.try_slice::<Shape3<2, 2, 4>>((.., .., ..)).unwrap_err()),
        "cannot slice a vector: the range in dimension 1 has 3 lanes, and the result's type has 2"
    );
    assert!(message(v.try_slice_by::<1>(.., 0).unwrap_err()).contains("step of 0"));
}

#[test]
fn arithmetic_wraps_and_converts_scalars() {
    let v = Vector::new([i8::MIN, 100]);
    let got = [v + v, v - 1, v * 2.9, v / -1, v % Vector::splat(-1), -v, 1 - v, v & 7, !v];
    let expected = [
        [0, -56],
        [127, 99],
        [0, -56],
        [-128, -100],
        [0, 0],
        [-128, -100],
        [-127, -99],
        [0, 4],
        [127, -101],
    ];
    assert_eq!(got.map(Vector::to_array), expected);
    assert_eq!((Vector::new([255_u8, 7]) / 255).to_array(), [1, 0]);
    let halves = Vector::new([1.0_f32, 2048.0]).to::<Float16>();
    assert_eq!((halves + 1).to_string(), "[2, 2048]");
    assert_eq!(format!("{:.1}", 1.0 / Vector::new([[2.0_f32], [-0.0]])), "[[0.5], [-inf]]");
}

#[test]
fn elements_are_converted_and_counted() {
    type Pair = Vector<u8, Shape1<2>>;
    assert_eq!(Pair::from_elements(&[1.9, 2.0]), Ok(Vector::new([1, 2])));
    assert_eq!(Pair::from_elements(&[1]), Err(NumericError::WrongLength { expected: 2, found: 1 }));
    assert_eq!(
        Pair::from_elements(&[f32::NAN, 1e9]),
        Err(NumericError::NotANumber { to: DType::Uint8 })
    );
}

#[test]
fn bitcast_keeps_the_stream_of_bits() {
    let mut random = fastrand::Rng::with_seed(5);
    let words = Vector::new([[0_u128; 1]; 3]).map(|_| random.u128(..));
    let bit = |i: usize| words.to_elements()[i / 128] >> (i % 128) & 1;
    macro_rules! check {
        ($($type:ident $lanes:literal),*) => {$(
            let cast = words.bitcast::<$type, $lanes>();
            let width = 384 / $lanes;
            for i in 0..384 {
                assert_eq!(cast[i / width].to_code() >> (i % width) & 1, bit(i));
            }
            assert_eq!(cast.bitcast::<u128, 3>(), words.reshape());
        )*};
    }
    check!(Boolean 384, Int4 96, Float6E3M2FN 64, Float4E2M1FNx2 48, Float16 24, TFloat32 12, f64 6);
}

#[test]
fn reductions_equal_their_loops() {
    let mut random = fastrand::Rng::with_seed(6);
    let v = Vector::<i16, Shape3<2, 3, 4>>::from_fn(|_| random.i16(..));
    let ops = [
        (ReduceOp::Add, i16::wrapping_add as fn(i16, i16) -> i16),
        (ReduceOp::Mul, i16::wrapping_mul),
        (ReduceOp::Min, Ord::min),
        (ReduceOp::Max, Ord::max),
    ];
    for (op, combine) in ops {
        macro_rules! check {
            ($($dims:expr => |$i:pat, $j:pat, $k:pat_param| $at:expr;)*) => {$(
                let with_acc = v.reduce_dims_with(op, $dims, 77);
                let mut expected = vec![77; with_acc.numel()];
                for (lane, &value) in v.to_elements().iter().enumerate() {
                    let ($i, $j, $k) = (lane / 12, lane / 4 % 3, lane % 4);
                    expected[$at] = combine(expected[$at], value);
                }
                assert_eq!(with_acc.to_elements(), expected);
                assert_eq!(v.reduce_dims(op, $dims).map(|x| combine(77, x)), with_acc);
            )*};
        }
        check! {
            Dim::<0> => |_, j, k| j * 4 + k;
            Dim::<1> => |i, _, k| i * 4 + k;
            Dim::<2> => |i, j, _| i * 3 + j;
            (Dim::<1>, Dim::<0>) => |_, _, k| k;
            (Dim::<0>, Dim::<2>) => |_, j, _| j;
            (Dim::<1>, Dim::<2>) => |i, _, _| i;
        }
        let all = v.to_elements().iter().copied().reduce(combine).unwrap();
        assert_eq!([v.reduce(op), v.reduce_dims(op, (Dim::<2>, Dim::<0>, Dim::<1>))], [all; 2]);
        assert_eq!(v.reduce_with(op, 77), combine(77, all));
    }
    let ones = Vector::new([[1.0_f32; 8]; 4]);
    assert_eq!(ones.reduce_dims(ReduceOp::Add, Dim::<0>).to_array(), [4.0; 8]);
    let acc = Vector::new([0.0, 1.0, 2.0, 3.0]);
    assert_eq!(ones.reduce_dims_with(ReduceOp::Add, Dim::<1>, acc), acc + 8);
}

#[test]
fn float_reductions_have_an_order_and_skip_nan() {
    let v = Vector::new([[2048.0, 0.0], [1.0, 1.0]]).to::<Float16>();
    assert_eq!(v.reduce(ReduceOp::Add).to_f32(), 2050.0);
    assert_eq!(v.reshape::<Shape1<4>>().reduce(ReduceOp::Add).to_f32(), 2048.0);
    let v = Vector::new([f32::NAN, 0.0, -0.0, f32::NAN]);
    assert_eq!([ReduceOp::Min, ReduceOp::Max].map(|op| v.reduce(op).to_bits()), [1 << 31, 0]);
}

#[test]
fn masks_and_broadcasts() {
    let mask = Vector::<Boolean, Shape1<3>>::create_mask(2);
    assert!(mask.any() && !mask.all() && (mask | !mask).all() && !(mask & !mask).any());
    assert_eq!(mask.select(Vector::new([1, 2, 3]), 9).to_array(), [1, 2, 9]);
    assert!(!Vector::<Boolean, Shape2<2, 2>>::create_mask([9, -1]).any());
    let spread = counting::<Shape2<2, 1>>().broadcast_to::<Shape3<2, 2, 3>>();
    assert_eq!(spread.to_array(), [[[0; 3], [1; 3]]; 2]);
}
