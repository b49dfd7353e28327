//! The snippets of `docs/numeric.md`.

#[test]
fn snippet_1() {
    use layout_dsl::numeric::{Conversion, Float8E4M3FN, Float16, Numeric, RoundingMode};

    const THIRD: Float16 = Float16::from_f64(1.0 / 3.0);
    assert_eq!(THIRD.to_bits(), 0x3555);
    assert_eq!((THIRD + THIRD).to_string(), "0.6665039");

    let fp8: Float8E4M3FN = THIRD.to();
    assert_eq!(fp8.to_f32(), 0.34375);
    assert_eq!(THIRD.to_with::<Float8E4M3FN>(RoundingMode::Zero.into()).to_f32(), 0.3125);
    assert_eq!(1e6.to_with::<Float8E4M3FN>(Conversion::SATURATING), Float8E4M3FN::MAX);
}

#[test]
fn snippet_2() {
    use layout_dsl::numeric::{BFloat16, Conversion, Float8E4M3FN, convert_slice};

    let weights = vec![BFloat16::from_f32(0.3); 4096];
    let mut quantised = vec![Float8E4M3FN::default(); 4096];
    convert_slice(&weights, &mut quantised, Conversion::SATURATING).unwrap();
    assert_eq!(quantised[0].to_f32(), 0.3125);
}

#[test]
fn snippet_3() {
    use layout_dsl::numeric::{Dim, Float16, ReduceOp, Shape2, Vector};

    let scores = Vector::new([[1.0_f32, 4.0, 2.0], [8.0, 5.0, 7.0]]);
    let row_max = scores.reduce_dims(ReduceOp::Max, Dim::<1>);
    let shifted = scores - row_max.reshape::<Shape2<2, 1>>().broadcast_to();
    assert_eq!(shifted.to_array(), [[-3.0, 0.0, -2.0], [0.0, -3.0, -1.0]]);

    assert_eq!(shifted[[1, -1]], -1.0);
    assert_eq!(shifted.slice::<Shape2<1, 2>>((0, 1..)).to_string(), "[[0, -2]]");
    let registers = shifted.to::<Float16>().bitcast::<u32, 3>();
    assert_eq!(registers[0], 0x0000_c200);
}

#[test]
fn snippet_4() {
    use layout_dsl::layout;
    use layout_dsl::numeric::{Float4E2M1FN, PackedTensor, Vector};

    let mut weights = PackedTensor::<Float4E2M1FN, _, _>::zeros(layout!((2,4):(4,1))).unwrap();
    let mut row = weights.part_mut(|places| places.slice((1, ..))).unwrap();
    row.store(Vector::new([0.5, 1.0, 5.5, -1.4]).to()).unwrap();
    assert_eq!(weights.bytes(), [0x00, 0x00, 0x21, 0xb7]);
    assert_eq!(weights.get([1, 2]).unwrap().to_f32(), 6.0);
}

#[test]
fn snippet_5() {
    use layout_dsl::Swizzle;
    use layout_dsl::numeric::{Pointer, Vector, space::Smem};

    let mut shared = [0_u8; 1024];
    let swizzle = Swizzle::new(3, 4, 3).unwrap(); // on byte addresses
    let row = Pointer::<u32, Smem>::new(0).unwrap() + 32;
    row.store_swizzled(&mut shared, swizzle, Vector::new([1, 2, 3, 4])).unwrap();
    assert_eq!(row.apply_swizzle(swizzle).unwrap().address(), 144);
    assert_eq!(shared[144..149], [1, 0, 0, 0, 2]);
}
