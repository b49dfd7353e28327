//! Constants and family members: their types agree with the catalogue.

use layout_dsl::atoms::*;
use layout_dsl::numeric::*;
use layout_dsl::{StaticLayout, layout};
use static_assertions::{assert_eq_size, assert_type_eq_all, const_assert_eq};

type Ampere = SM80_16x8x16_F32F16F16F32_TN;

assert_eq_size!(Ampere, SM75_U32x4_LDSM_N, Wgmma<64, 8, 16, f32, Float16, Float16>, ());
assert_type_eq_all!(<Ampere as StaticMma>::CLayout, layout!(((4,8),(2,2)):((32,1),(16,8))));
assert_type_eq_all!(<CDNA3_32x32x16_F32F8F8_MFMA as StaticMma>::A, Float8E4M3FNUZ);
assert_type_eq_all!(SM61_1x1x4_S32S8S8S32, SM61_DP4A);
const_assert_eq!(Ampere::A_VALUES, 8);
const_assert_eq!(SM90_64x64x16_F16F16F16_SS.c().at([1, 0]), 128);

pub(crate) fn check_mma<T: StaticMma>(_: T, name: &str) {
    let atom: MmaAtom = name.parse().unwrap();
    assert_eq!(*T::ATOM, atom);
    let layouts =
        [T::ThreadIds::LAYOUT, T::ALayout::LAYOUT, T::BLayout::LAYOUT, T::CLayout::LAYOUT];
    assert_eq!(layouts, [atom.thread_ids(), atom.a(), atom.b(), atom.c()]);
    let types = [dtype::<T::A>(), dtype::<T::B>(), dtype::<T::C>()];
    assert_eq!(types, Operand::ALL.map(|operand| atom.element(operand)));
}

fn dtype<T: AtomElement>() -> DType {
    T::Part::DTYPE
}

#[test]
fn constants_of_every_table_equal_the_catalogue() {
    macro_rules! check {
        ($($name:ident)*) => { $(check_mma($name, stringify!($name));)* };
    }
    check!(
        SM70_8x8x4_F32F16F16F32_NN SM80_8x8x32_S32S4U4S32_TN SM80_8x8x4_GC64C64C64GC64_TN
        SM120_16x8x64_F32E3M2E4M3F32_TN_UE8M0_VS64_SPARSE SM90_64x64x16_F16F16F16_SS
        SM90_64x128x8_F32TF32TF32_SS SM100_256x128x32_F16E4M3E5M2_2x1SM_SS
        CDNA3_32x32x16_F32F8BF8_MFMA RDNA4_16x16x16_I32I4I4_WMMA_W64 XeHPG_2x8x32_I32U8I8_DPAS
    );
}

#[test]
fn family_members_equal_the_catalogue() {
    check_mma(
        Wgmma::<64, 208, 64, i32, u8, i8, (RS, Saturate, Sparse)>::new(),
        "SM90_64x208x64_S32U8S8_RS_TN_SATURATE_SPARSE",
    );
    check_mma(
        Tcgen05::<256, 48, 32, Float16, Float6E3M2FN, Float4E2M1FN, (TwoCtas, TS)>::new(),
        "SM100_256x48x32_F16E3M2E2M1_2x1SM_TS",
    );
    check_mma(
        Tcgen05::<128, 16, 96, f32, Float4E2M1FN, Float4E2M1FN, (Scaled<Float8E4M3FNU, 16>, SS)>::new(),
        "SM103_128x16x96_F32E2M1E2M1_UE4M3_VS16_SS",
    );
}

#[test]
fn copy_atoms_and_tiles_are_static_layouts() {
    let atom = SM75_U16x8_LDSM_T;
    assert_eq!(*atom.atom(), "SM75_U16x8_LDSM_T".parse().unwrap());
    assert_eq!(
        [&*atom.source(), &*atom.destination()],
        [atom.atom().source(), atom.atom().destination()]
    );
    assert_eq!(UniversalCopy_64b.atom().source(), CopyAtom::universal(64).unwrap().source());

    layout! { type Stage = tile_to_shape(Layout_K_SW128_Atom<Float16>, (128,64)); }
    assert_eq!(
        Stage::new().to_string(),
        "Sw<3,4,3> o smem_ptr[16b] o ((8,16),(64,1)):((64,512),(1,0))"
    );
    assert_eq!(Layout_MN_SW64_Atom::<Float4E2M1FN>::SIZE, 128 * 8);
}

#[test]
fn an_atoms_layouts_are_operands() {
    layout! {
        type Offsets<L> = composition((16,8):(8,1), L);
        type Declared = composition((16,16):(16,1), <Ampere as StaticMma>::ALayout);
    }
    assert_eq!(
        Offsets::<<Ampere as StaticMma>::CLayout>::new().to_string(),
        "((4,8),(2,2)):((2,8),(1,64))"
    );
    assert_eq!(Declared::new().to_string(), "((4,8),(2,2,2)):((2,16),(1,128,8))");
    let c = Wgmma::<64, 24, 16, f32, Float16, Float16>::new().c();
    assert_eq!(layout!(size(&c)), 64 * 24);
}
