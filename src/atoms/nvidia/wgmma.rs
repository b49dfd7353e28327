//! Hopper's `wgmma`: four warps, with B in shared memory.

use super::family::WgmmaFamily;
use super::family::{RS, SS, Saturate, Sparse};

layout_atom_macros::atom_table! {
    (family, arch, evidence, threads) = (WgmmaFamily, sm_90a, VendorTool, 128:1);
    map extents {
        Only64 => 64,
        MultiplesOf8To256 => "8..=256/8",
        MultiplesOf8To32ThenOf16To256 => "8..=32/8 48..=256/16",
    }
    (Ms, Ns) = (Only64, MultiplesOf8To256);

    map order { f16 | bf16 => "", _ => _TN }
    map spelling { b1 => u1 }
    (suffix, modifier, saturate) = ("", "", "");
    name = "SM90_64x{N}x{K}_{D:upper}{A:spelling:upper}{B:spelling:upper}_{from}{A:order}{suffix}{tail}";
    instruction = "wgmma.mma_async{sp}.sync.aligned.m64n{N}k{K}.{D}.{A}.{B}{modifier}";
    form = "{from}{saturate}{marker}";
    map a_place { SS => In(SharedMemory), RS => Packed }
    places = "{from:a_place}, In(SharedMemory), Packed";
    b = (128,(N,K)):(0,(1,N));
    c = ((4,8,4),(2,2,{N/8})):((128,1,16),(64,8,512));
    map metadata {
        f16 | bf16 | tf32 => ((2,2,8,4),({K/2},2)):(({32*K},0,1,16),(64,8)),
        _ => ((2,2,8,4),(32)):((8,2048,1,16),(64)),
    }
    map a_layout {
        SS => (128,(64,K)):(0,(1,64)),
        RS => coalesce(((4,8,4),({K/8},2,2)):(({8*K},1,16),(64,8,{32*K})), (1,1)),
    }
    a = {from:a_layout};
    {
        // A sparse atom doubles K.
        (sparse, X, sp, tail, marker, metadata, constants) = (false, 1, "", "", "", "", {dense})
            | (true, 2, ".sp", _SPARSE, ", Sparse", {A:metadata}, "64 128 256");
        from = SS | RS;
        dense = "8 64 128 256";
        map f16_constants { SS => "8..=256/8", RS => "8 16 32 64 96 128 192 256" }

        columns K, D, A, B;
        mma {16*X}, f16 | f32, f16, f16, dense = {from:f16_constants};
        mma {16*X}, f32, bf16, bf16;
        mma {8*X}, f32, tf32, tf32;
        mma {32*X}, f16 | f32, e4m3 | e5m2, e4m3 | e5m2;
        (suffix, modifier, saturate, arithmetic) =
            ("", "", "", Plain) | (_SATURATE, ".satfinite", ", Saturate", Saturating);
        mma {32*X}, s32, s8 | u8, s8 | u8, Ns = MultiplesOf8To32ThenOf16To256;
    }
    {
        (sp, tail, marker, metadata, constants) = ("", "", "", "", "8 64 128 256");
        (suffix, modifier, arithmetic) = (_ANDPOPC, ".and.popc", AndPopcount);
        (evidence, note) = (Manual, "CuTe lacks it, so the layouts follow the PTX ISA.");
        columns from, K, D, A, B;
        mma SS | RS, 256, s32, b1, b1, Ns = MultiplesOf8To32ThenOf16To256;
    }

    // tensor-layouts leaves `_TN` out.
    n = 64 | 128 | 256;
    (name, target) = ("SM90_64x{n}x{K}_{types}_SS{tail}", "SM90_64x{n}x{K}_{types}_SS_TN{tail}");
    columns K, types, tail;
    alias 8, F32TF32TF32, "";
    alias 32, S32S8S8 | F32E4M3E4M3 | F16E4M3E4M3 | F32E5M2E5M2 | F16E5M2E5M2, "";
    alias 16, F32TF32TF32, _SPARSE;
    alias 64, S32S8S8, _SPARSE;
}
