//! The snippets of `docs/atoms.md`.

#[test]
fn snippet_1() {
    use layout_dsl::atoms::{SM80_16x8x16_F32F16F16F32_TN as ATOM, StaticMma};
    use layout_dsl::layout;

    assert_eq!(ATOM.instruction(), "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32");
    assert_eq!(ATOM.c().to_string(), "((4,8),(2,2)):((32,1),(16,8))");

    // Where each thread's accumulators go in a row-major tile.
    layout! { type Stores = composition((16,8):(8,1), <ATOM as StaticMma>::CLayout); }
    assert_eq!(Stores::new().at([5, 2]), 74);

    fn accumulators<T: StaticMma>(_: T) -> Vec<T::C> {
        vec![T::C::default(); T::C_VALUES]
    }
    assert_eq!(accumulators(ATOM), [0.0_f32; 4]);
}

#[test]
fn snippet_2() {
    use layout_dsl::atoms::{RS, SS, Tcgen05, TwoCtas, Wgmma};
    use layout_dsl::numeric::{BFloat16, Float8E4M3FN as F8};

    let hopper = Wgmma::<64, 200, 16, f32, BFloat16, BFloat16, RS>::new();
    assert_eq!(hopper.name(), "SM90_64x200x16_F32BF16BF16_RS");
    let blackwell = Tcgen05::<256, 96, 32, f32, F8, F8, (TwoCtas, SS)>::new();
    assert_eq!(blackwell.c().to_string(), "(2,(128,96)):(128,(1,256))");
}

#[test]
fn snippet_3() {
    use layout_dsl::atoms::catalogue::Query;
    use layout_dsl::atoms::{MmaAtom, Operand};
    use layout_dsl::numeric::DType;

    let atom: MmaAtom = "v_mfma_f32_32x32x8_f16".parse().unwrap();
    assert_eq!(atom.name(), "CDNA3_32x32x8_F32F16F16_MFMA");

    let mut found = Query::new().architecture("xe_hpc").m(8).element(Operand::A, DType::TFloat32).entries();
    assert_eq!(found.next().unwrap().name().as_str(), "XeHPC_8x16x8_F32TF32TF32_DPAS");

    let error = "RDNA4_16x16x32_F32F16F16_WMMA".parse::<MmaAtom>().unwrap_err();
    assert!(error.to_string().ends_with("the nearest real atom is RDNA4_16x16x16_F32F16F16_WMMA"));
}

#[test]
fn snippet_4() {
    use layout_dsl::atoms::CDNA3_16x16x32_I32I8I8_MFMA as ATOM;

    let mut c = [[1; 4]; 64];
    ATOM.run(&[[2; 8]; 64], &[[-3; 8]; 64], &mut c).unwrap();
    assert_eq!(c, [[1 - 32 * 6; 4]; 64]);
}
