//! The snippets of `docs/math.md`.

#[test]
fn snippet_1() {
    use layout_dsl::math::{self, Ftz, PropagateNan, RoundingMode};
    use layout_dsl::numeric::{BFloat16, ReduceOp, Vector};

    assert_eq!(math::exp(BFloat16::from_f32(1.0)).to_f32(), 2.71875);

    let weights = math::exp2(Vector::new([0.0_f32, 0.0, 1.0]));
    assert_eq!((weights / weights.reduce(ReduceOp::Add)).to_array(), [0.25, 0.25, 0.5]);

    let fma_rz_ftz = math::with((RoundingMode::Zero, Ftz));
    assert_eq!(fma_rz_ftz.fma(1e-20_f32, 1e-20, 0.0), 0.0);
    assert!(math::with(PropagateNan).max(f32::NAN, 1.0).is_nan());
}
