//! Intel's Xe DPAS and AMX atoms. Each constant's name is also its type.
//!
//! All their layouts were only read from manuals: no Intel tool confirmed them.

#![allow(non_camel_case_types, non_upper_case_globals, reason = "the names in use elsewhere")]

layout_atom_macros::atom_table! {
    evidence = Manual;
    columns K, D, A, B;
    {
        map spelling { s32 => i32, s8 => i8, s4 => i4 }
        map mnemonic { f16 => hf, bf16 => bf }
        name = "Xe{device:upper}_{M}x{N}x{K}_{D:spelling:upper}{A:spelling:upper}{B:spelling:upper}_DPAS";
        instruction = "dpas.{B:mnemonic}.{A:mnemonic}.8.{M} ({N})";
        note = "Work-items split the registers as in Intel's OpenCL extension.";
        map places { hpc => "Shorts, Packed, Shorts", hpg => "Packed; 3" }
        (arch, threads, places) = ("xe_{device}", N:1, {device:places});
        // Lane n holds row n of B and column n of C, and its share of each row of A.
        a = coalesce((N,({K/N},M)):({M*K/N},(M,1)), (1,1));
        b = (N,K):(1,N);
        c = coalesce((N,M):(M,1), (1,1));
        {
            (device, N) = (hpc, 16) | (hpg, 8);
            M = 8 | 4 | 2 | 1;
            mma 16, f32, f16 | bf16, A;
            mma 32, s32, s8 | u8, s8 | u8;
            mma 64, s32, s4 | u4, s4 | u4;
        }
        (device, N) = (hpc, 16);
        mma 16, A, f16 | bf16, A, M = 8 | 4 | 2 | 1;
        mma 8, f32, tf32, tf32, M = 8 | 4 | 2, a = coalesce(((8,2),{M/2}):((M,1),2), (1,1));
        mma 8, f32, tf32, tf32, M = 1, a = ((8,2),1):((1,0),0), ignores_copies = true,
            note = "Only lanes 0 to 7 supply A.";

        (name, target) = ("Xe{device}_8x{wrong}x8_{types}_DPAS", "Xe{device}_8x{N}x{K}_{types}_DPAS");
        reason = "this device has N = {N}, and this type K = {K}";
        columns K, types;
        absent 8, F32TF32TF32, (device, wrong) = (HPC, 8);
        (device, wrong, N) = (HPC, 8, 16) | (HPG, 16, 8);
        absent 16, F32F16F16 | F32BF16BF16;
        absent 32, I32I8I8;
    }

    // One thread. Values follow a tile register row by row, and B packs K / 16 elements in 32 bits.
    (arch, threads, M, N, places) = (amx, 1:0, 16, 16, "In(TileRegister); 3");
    name = "AMX_16x16x{K}_{D:upper}{A:upper}{B:upper}{D:upper}";
    note = "The largest tile configuration.";
    a = (1,(K,16)):(0,(16,1));
    b = (1,({K/16},16,16)):(0,(16,1,K));
    c = (1,(16,16)):(0,(16,1));
    map sign { s8 => s, u8 => u }
    mma 32, f32, bf16, bf16, instruction = tdpbf16ps;
    mma 32, f32, f16, f16, instruction = tdpfp16ps,
        note = "The largest tile configuration. The layouts are assumed equal to those of `tdpbf16ps`.";
    mma 64, s32, s8 | u8, s8 | u8, instruction = "tdpb{A:sign}{B:sign}d";
}
