//! CDNA's `v_mfma`: a wave of 64 lanes computes one product, or several smaller blocks.

layout_atom_macros::atom_table! {
    map spelling {
        s32 => i32, s8 => i8, tf32 => xf32, e2m1 => f4, e4m3 | e4m3fnuz => f8, e5m2 | e5m2fnuz => bf8,
    }
    (evidence, threads, N, B, suffix) = (VendorTool, 64:1, M, A, "");
    name = "{generation}_{M}x{N}x{K}_{D:spelling:upper}{A:spelling:upper}{B:spelling:upper}{suffix:upper}_MFMA";

    // Lanes run over the rows, then the blocks, then G groups that each hold a run of K.
    G = {64/M/blocks};
    run = coalesce(((M,{blocks},G),{K/G}):((1,{M*K},{M*K/G}),M), (1,1));
    map accumulator {
        32 => coalesce(((32,2),(4,4,{blocks})):((32,4),(1,8,1024)), (1,1)),
        16 => coalesce(((16,4),(4,{blocks})):((16,4),(1,256)), (1,1)),
        4 => (64,4):(4,1),
    }
    map f64_accumulator { 16 => ((16,4),4):((16,1),4), 4 => ((16,4),1):((4,1),0) }
    (a, b, c) = ({run}, {run}, {M:accumulator});

    // A row gives one block's shape. P is the K of the forms with several blocks.
    columns D, A, P;
    {
        (generation, arch) = (CDNA, "gfx908 gfx90a");
        instruction = "v_mfma_{D:spelling}_{M}x{N}x{K}{A:spelling}{suffix}";
        {
            (M, K, blocks) = (32, P, 2) | (16, P, 4) | (4, P, 16) | (32, {2*P}, 1) | (16, {4*P}, 1);
            mma f32, f32, 1;
            mma f32, f16, 4;
            mma s32, s8, 4;
            mma f32, bf16, 2;
            mma f32, bf16, 4, arch = gfx90a, suffix = _1k;
        }
        mma f64, f64, 4, (M, K, blocks) = (16, P, 1) | (4, P, 4), arch = gfx90a, c = {M:f64_accumulator};
    }

    map blocks { 1 => "", _ => "_{blocks}b" }
    map fp8 { f8 => fp8 }
    (generation, arch, inputs) = (CDNA3, "gfx942 gfx950", {A:spelling});
    instruction = "v_mfma_{D:spelling}_{M}x{N}x{K}{blocks:blocks}_{inputs}";
    mma f64, f64, 4, (M, K, blocks) = (16, P, 1) | (4, P, 4), c = {M:f64_accumulator};
    {
        (M, K, blocks) = (32, P, 2) | (16, P, 4) | (4, P, 16);
        mma f32, f32, 1;
        mma f32, f16 | bf16, 4;
        mma s32, s8, 4;
    }

    // One block, in which each lane holds P elements of A.
    (M, K, blocks) = (32, {2*P}, 1) | (16, {4*P}, 1);
    pair = "{A:spelling:fp8}_{B:spelling:fp8}";
    mma f32, f32, 1;
    mma f32, f16 | bf16, 4;
    mma s32, s8, 8;
    mma f32, tf32, 2, arch = gfx942;
    mma f32, e4m3fnuz | e5m2fnuz, 8, B = e4m3fnuz | e5m2fnuz, arch = gfx942, inputs = {pair};

    (generation, arch, evidence) = (CDNA3P, gfx950, Manual);
    mma f32, f16 | bf16, 8;
    mma s32, s8, 16;
    mma f32, e4m3 | e5m2, 8, B = e4m3 | e5m2, inputs = {pair};
    map format { e4m3 => 0, e5m2 => 1, e2m1 => 4 }
    map wide { e2m1 => {run}, _ => ((M,G),(16,2)):((1,{16*M}),(M,{16*M*G})) }
    mma f32, e4m3 | e5m2 | e2m1, 32, B = e4m3 | e5m2 | e2m1, a = {A:wide}, b = {B:wide},
        inputs = "f8f6f4 cbsz:{A:format} blgp:{B:format}",
        note = "The `v_mfma_scale` form has the same A, B and C.";
}
