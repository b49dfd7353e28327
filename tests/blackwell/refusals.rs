//! Each rule's message.

use std::fmt::{Debug, Display};

use layout_dsl::atoms::Operand::{A, B, C};
use layout_dsl::hardware::{
    InstructionDescriptor, Major, ScaleTile, ScaledFormat, TmemFill, TmemLayout,
};
use layout_dsl::tensor::Tensor;
use layout_dsl::tiled::{TiledCopy, TiledMma, TmemCopy};

use crate::{copy, layout, mma};

#[track_caller]
fn says<T: Debug>(result: Result<T, impl Display>, wanted: &str) {
    let text = result.unwrap_err().to_string();
    assert!(text.contains(wanted), "{text}");
}

fn accumulator(name: &str) -> TmemLayout {
    let atom = mma(name);
    TmemLayout::accumulator(&atom, [atom.m(), atom.n()]).unwrap()
}

#[test]
fn layouts_and_allocations() {
    let new = |text, bits| TmemLayout::new(&layout(text), bits);
    says(new("(129,8):(65536,1)", 32), "reaches lane 128 and column 7");
    says(new("(128,513):(65536,1)", 32), "reaches lane 127 and column 512");
    says(new("(2,2):(65535,1)", 32), "reaches lane 0 and column 65536");
    says(new("2:9223372036854775806", 4), "128 lanes of 512 columns");
    says(new("4:-1", 32), "numbers from 0 up");
    says(new("Sw<1,0,1> o 4:1", 32), "no swizzle");
    says(new("4:1", 0), "these have 0");
    says(new("4:1", 32).unwrap().steps(), "that of rank 1 is not one");

    let atom = mma("SM100_128x256x16_F32F16F16_SS");
    says(
        TmemLayout::accumulator(&atom, [128, 200]),
        "N is 200, and must be a positive multiple of 256",
    );
    says(TmemLayout::accumulator(&atom, [0, 256]), "M is 0");
    says(TmemLayout::accumulator(&atom, [384, 256]), "needs 768 columns");
    says(TmemLayout::accumulator(&atom, [1 << 62, 1 << 62]), "columns, and tensor memory has 512");
    says(
        TmemLayout::accumulator(&mma("SM90_64x64x16_F32F16F16_SS"), [64, 64]),
        "an atom of tcgen05.mma",
    );
    says(TmemLayout::operand_a(&atom, [128, 16]), "(TS)");
    let wide = accumulator(atom.name());
    says(wide.staged(3), "needs 768 columns");
    says(wide.staged(usize::MAX), "number of stages");
    says(wide.matrix().unwrap().at([0, 256]), "256");
    says(TmemLayout::allocate([&wide, &wide, &new("1:0", 8).unwrap()]), "needs 516 columns");
}

#[test]
fn copies() {
    let load = |name, tensor| TmemCopy::new(&copy(&format!("SM100_TMEM_LOAD_{name}")), &tensor);
    says(load("32dp32b8x", accumulator("SM100_64x64x16_F32F16F16_SS")), "16 lanes apart");
    says(load("32dp32b64x", accumulator("SM100_128x96x16_F32F16F16_SS")), "32 columns apart");
    let stages = accumulator("SM100_128x96x16_F32F16F16_SS").staged(2).unwrap();
    says(load("32dp32b64x", stages), "32 columns apart");
    says(load("32dp32b8x", accumulator("SM100_128x64x16_F16F16F16_SS")), "ends in _16b");
    says(load("32dp32b8x_16b", accumulator("SM100_128x64x16_F32F16F16_SS")), "runs of 16 bits");
    let a = TmemLayout::operand_a(&mma("SM100_128x64x16_F32F16F16_TS"), [128, 64]).unwrap();
    says(load("32dp32b2x_16b", a), "at bit 16 of a lane");
    says(TmemCopy::new(&copy("SM75_U32x4_LDSM_N"), &a), "tcgen05.ld or tcgen05.st");

    let a = a.matrix().unwrap();
    let fill = |name, text| {
        TmemFill::new(&copy(&format!("SM100_UTCCP_{name}_1cta")), &layout(text), &a, 0)
    };
    says(fill("128dp256bit", "(128,64):(64,1)"), "64");
    says(
        fill("128dp256bit", "(128,32):(32,1)"),
        "has 4096 elements, and that in tensor memory 8192",
    );
    says(fill("4x32dp128bit", "Sw<3,3,3> o (128,64):(64,1)"), "needs a stride of 0");
    says(fill("4dp256bit", "Sw<3,3,3> o (128,64):(64,1)"), "4x256b");
    says(TmemFill::new(&copy("SM75_U32x4_LDSM_N"), a.layout(), &a, 0), "an atom of tcgen05.cp");
    says(
        copy("SM100_UTCCP_128dp128bit_1cta").run(&[0_u8; 2048], &mut [0; 2048]),
        "no thread has a fragment",
    );

    let tiled = |name| TiledMma::new(&mma(name), &layout("1")).unwrap();
    let store = |name| TiledCopy::for_accumulator(&copy("SM90_U32x4_STSM_N"), 16, &tiled(name));
    says(store("SM90_64x24x16_F32F16F16_SS"), "12 values of a tile, and needs a multiple of the 8");
    let store = store("SM90_64x32x16_F32F16F16_SS").unwrap();
    says(store.retile(&layout("(8,1,2)")), "mode 0 has 8 values, and the MMA's accumulator has 16");
    says(store.partition_destination(&layout("(64,24)")), "mode 1 has 24 elements");
}

#[test]
fn instruction_descriptors() {
    let new = |name, major| InstructionDescriptor::new(&mma(name), [major; 2]);
    says(new("SM90_64x64x16_F32F16F16_SS", Major::K), "an atom of tcgen05.mma");
    says(new("SM100_128x64x16_F32F16F16_TS", Major::Mn), "since it is in tensor memory");
    says(
        new("SM100_128x64x32_F32E4M3E2M3_SS", Major::Mn),
        "B must be K-major: its elements have 6 bits",
    );
    let [floats, integers, scaled] = [
        "SM100_128x64x16_F32F16F16_SS",
        "SM100_128x64x32_S32S8S8_SS",
        "SM100_128x64x64_F32E2M1E2M1_UE8M0_VS32_SS",
    ]
    .map(|name| new(name, Major::K).unwrap());
    says(integers.negated(A), "cannot negate A of Int8");
    says(floats.negated(C), "cannot negate C");
    says(floats.saturating(), "only those saturate");
    says(floats.with_scale_ids([0, 0]), "with block scales");
    says(scaled.with_scale_ids([0, 1]), "a multiple of 2 below 4, which 1 is not");
    says(scaled.with_scale_ids([4, 0]), "which 4 is not");
    says(floats.with_sparsity_selector(1), "must be below 1");
}

#[test]
fn scales() {
    let new = |name, depth| ScaleTile::new(&mma(name), B, depth);
    let name = "SM100_128x256x64_F32E2M1E2M1_UE4M3_VS16_SS";
    says(new(name, 96), "K is 96, and must be a positive multiple of 64");
    says(new(name, 8192), "needs 1024 columns");
    says(new(name, 1 << 62), "columns");
    says(new(name, 128).unwrap().at(2), "no instruction 2");
    says(new(name, 128).unwrap().fill(8), "16");
    says(new("SM100_128x64x16_F32F16F16_SS", 128), "with block scales");
    says(new("SM100_128x64x64_F32E2M1E2M1_UE4M3_VS16_2x1SM_SS", 64), "a pair of CTAs with M = 128");
    says(new("SM103_128x64x96_F32E2M1E2M1_UE4M3_VS16_SS", 192), "K = 96");

    let format = ScaledFormat::Nvfp4;
    says(format.global_layout([0, 16, 1]), "M or N is 0");
    says(format.global_layout([usize::MAX; 3]), "batches");
    assert!(format.global_layout([usize::MAX, usize::MAX, 1]).is_err());
    let matrix = |text| Tensor::new(&[1.0, 2.0, 1e39, f64::NAN][..], layout(text)).unwrap();
    says(format.quantize(&matrix("4")), "rank 1");
    let rows = 0;
    let empty =
        Tensor::new(&[0.0_f32; 0][..], layout_dsl::layout!((?rows{min=0},32):(32,1)).unwrap());
    says(format.quantize(&empty.unwrap()), "extent 0");
    says(format.quantize(&matrix("(2,2)")), "element (0,1) of batch 0");
    says(format.quantize(&matrix("(2,2):(0,3)")), "element (0,1) of batch 0");
    says(format.quantize(&matrix("(2147483648,2147483648):(0,0)")), "no memory");
    says(format.quantize_with(&matrix("(2,1)"), 0.0), "positive and finite");
}
