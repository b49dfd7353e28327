//! The instructions of one thread and of one warp: `dp4a`, `fma` and `mma.sync`.

layout_atom_macros::atom_table! {
    evidence = VendorTool;
    columns M, N, K, D, A, B;
    {
        threads = 1:0;
        a = coalesce((1,{M*K}):(0,1), (1,1));
        b = coalesce((1,{N*K}):(0,1), (1,1));
        c = coalesce((1,{M*N}):(0,1), (1,1));
        {
            (arch, name, instruction) = (sm_61, "SM61_DP{K}A", "dp{K}a.s32.s32");
            mma 1, 1, 4, s32, s8, s8;
            mma 1, 1, 2, s32, s16, s16,
                note = "This is CuTe's description. PTX needs `.lo` or `.hi`, and reads B as two of four bytes.";
            columns name, target;
            alias SM61_1x1x4_S32S8S8S32, SM61_DP4A;
            alias SM61_1x1x2_S32S16S16S32, SM61_DP2A;
        }
        (arch, name, instruction) = (sm_100, "SM100_{M}x{N}x1_F32F32F32F32", "fma.rn.f32x2");
        mma 2, 1, 1, f32, f32, f32;
        mma 1, 2, 1, f32, f32, f32;
    }

    map spelling { b1 => u1 }
    map ptx { c64 | gc64 => f64 }
    (order, majors, suffix, modifier) = (TN, "row.col", "", "");
    arch = "sm_{sm}";
    name = "SM{sm}_{M}x{N}x{K}_{D:upper}{A:spelling:upper}{B:spelling:upper}{D:upper}_{order}{suffix}";
    shape = "m{M}n{N}k{K}.{majors}";
    types = "{D:ptx}.{A:ptx}.{B:ptx}.{D:ptx}";
    instruction = "mma.sync.aligned.{shape}.{types}{modifier}";

    // Volta: a quad pair of eight lanes.
    {
        (sm, threads) = (70, (4,2):(1,16));
        (along_k, across_k) = ((8,4):(1,8), ((4,2),4):((8,4),1));
        (order, majors, a, b) = (TN, "row.col", {along_k}, {along_k}) | (NT, "col.row", {across_k}, {across_k})
            | (NN, "col.col", {across_k}, {along_k}) | (TT, "row.row", {along_k}, {across_k});
        mma 8, 8, 4, f16, f16, f16, c = (8,8):(1,8);
        mma 8, 8, 4, f32, f16, f16, c = ((2,2,2),(2,2,2)):((1,16,4),(8,2,32));
    }

    // Since Turing: eight groups of four lanes, each lane with E neighbours along K in a register.
    map per_register { tf32 | f64 | c64 => 1, f16 | bf16 => 2, s4 | u4 => 8, b1 => 32, _ => 4 }
    (E, Ea) = ({A:per_register}, E);
    threads = 32:1;
    a = coalesce(((4,8),({Ea},{M/8},{K/4/Ea})):(({M*Ea},1),(M,8,{4*M*Ea})), (1,1));
    b = coalesce(((4,8),(E,{K/4/E})):(({8*E},1),(8,{32*E})), (1,1));
    c = coalesce(((4,8),(2,{M/8})):(({2*M},1),(M,8)), (1,1));
    complex = "CuTe composes the complex product of several f64 instructions.";
    {
        sm = 75;
        mma 16, 8, 8, f32 | f16, f16, f16;
        mma 8, 8, 16, s32, s8, s8;
    }
    {
        sm = 80;
        // CuTe names some of Turing's instructions after Ampere too.
        mma 16, 8, 8, f16, f16, f16, arch = sm_75;
        mma 16, 8, 16, f16, f16, f16;
        mma 16, 8, 8, f32, f16, f16, arch = sm_75;
        mma 16, 8, 8, f32, bf16, bf16;
        mma 16, 8, 16, f32, f16 | bf16, A;
        mma 16, 8, 4 | 8, f32, tf32, tf32;
        mma 8, 8, 4, f64, f64, f64;
        mma 8, 8, 4, c64, c64, c64, arithmetic = Complex, note = {complex};
        mma 8, 8, 4, gc64, c64, c64, arithmetic = GaussianComplex, note = {complex};
        {
            (suffix, modifier, arithmetic) = ("", "", Plain) | (_SATURATE, ".satfinite", Saturating);
            mma 8, 8, 16, s32, s8 | u8, s8 | u8, arch = sm_75;
            mma 16, 8, 16, s32, s8 | u8, s8 | u8;
            mma 16, 8, 32, s32, s8 | u8, s8 | u8;
            // CuTe writes this one value mode as a tuple.
            nibbles = ((4,8),(8)):((64,1),(8));
            mma 8, 8, 32, s32, s4 | u4, s4 | u4, a = {nibbles}, b = {nibbles}, arch = sm_75;
            mma 16, 8, 32, s32, s4 | u4, s4 | u4, b = {nibbles};
            mma 16, 8, 64, s32, s4 | u4, s4 | u4;
        }
        (suffix, modifier, arithmetic, first) = (_XORPOPC, ".xor.popc", XorPopcount, sm_75)
            | (_ANDPOPC, ".and.popc", AndPopcount, sm_80);
        mma 8, 8, 128, s32, b1, b1, arch = {first};
        mma 16, 8, 128, s32, b1, b1, evidence = Manual,
            note = "A follows the PTX ISA, because CuTe's layout for it is malformed.";
        mma 16, 8, 256, s32, b1, b1;
    }
    mma 16, 8, 32, f32 | f16, e4m3 | e5m2, e4m3 | e5m2, sm = 89;
    {
        sm = 90;
        mma 16, 8, 4 | 8 | 16, f64, f64, f64;
        mma 16, 8, 4 | 8 | 16, c64, c64, c64, arithmetic = Complex, note = {complex};
    }

    // Blackwell's consumer parts. A sparse atom doubles K, and A's layout covers the zeros too.
    (sm, arch) = (120, sm_120a);
    (sparse, X, sp, tail) = (false, 1, "", "") | (true, 2, ".sp::ordered_metadata", _SPARSE);
    (Ea, suffix) = ({X*E}, {tail});
    scaled = "_{scale:upper}_VS{span}{tail}";
    (factors_a, factors_b) = (((2,2,8),K):((8,0,1),16), ((4,8),K):((0,1),8));
    {
        map metadata { true => ((2,2,8),32):((8,512,1),16), false => "" }
        metadata = {sparse:metadata};
        (places, note) = ("Bytes, Bytes, Packed", "Each element of A and B takes a byte of its register.");
        A = e2m1 | e3m2 | e2m3 | e4m3 | e5m2;
        B = e2m1 | e3m2 | e2m3 | e4m3 | e5m2;
        columns M, N, K, D;
        mma 16, 8, {32*X}, f32 | f16, instruction = "mma.sync.aligned.kind::f8f6f4{sp}.{shape}.{types}";
        (scale, span, suffix, scale_a, scale_b) = (ue8m0, K, {scaled}, {factors_a}, {factors_b});
        mma 16, 8, {32*X}, f32,
            instruction = "mma.sync.aligned.kind::mxf8f6f4{sp}.block_scale.scale_vec::1X.{shape}.{types}.ue8m0";
    }
    map metadata { true => ((2,2,8),(64)):((8,1024,1),(16)), false => "" }
    (M, N, K, D, A, B, E, metadata) = (16, 8, {64*X}, f32, e2m1, e2m1, 8, {sparse:metadata});
    (suffix, scale_a, scale_b) = ({scaled}, {factors_a}, {factors_b});
    vector = "block_scale.scale_vec::{K/span}X";
    instruction = "mma.sync.aligned.kind::mxf4nvf4{sp}.{vector}.{shape}.{types}.{scale}";
    columns scale, span;
    mma ue8m0, {32*X};
    mma ue4m3, {16*X};
    mma ue8m0, {16*X}, instruction = "mma{sp}.sync.aligned.{shape}.kind::mxf4nvf4.{vector}.{types}.ue8m0";

    columns D;
    absent f32 | f16,
        name = "SM120_16x8x{K}_{D:upper}E4M3E4M3{D:upper}_TN{tail}",
        target = "SM120_16x8x{K}_F32E2M1E2M1F32_TN_UE8M0_VS{32*X}{tail}",
        reason = "only block-scaled e2m1 has this K";
}
