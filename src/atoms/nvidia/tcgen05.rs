//! Blackwell's `tcgen05.mma`: one or two CTAs, with the accumulator in tensor memory.

use super::family::Tcgen05Family;
use super::family::{SS, Scaled, Sparse, TS, TwoCtas};

layout_atom_macros::atom_table! {
    (family, sm, arch, evidence) = (Tcgen05Family, 100, "sm_{sm}a", VendorTool);
    note = "The values of M and N follow the PTX ISA; CuTe accepts fewer for some forms.";
    map extents {
        Only128 => 128,
        Only256 => 256,
        Either64Or128 => "64 128",
        Either128Or256 => "128 256",
        MultiplesOf8To256 => "8..=256/8",
        MultiplesOf16To256 => "16..=256/16",
        MultiplesOf32To256 => "32..=256/32",
        MultiplesOf8To32ThenOf16To256 => "8..=32/8 48..=256/16",
    }

    (scaled, scale_marker, modifier) = ("", "", "");
    name = "SM{sm}_{M}x{N}x{K}_{D:upper}{A:upper}{B:upper}{scaled}{pair}_{from}{tail}";
    instruction = "tcgen05.mma{sp}.cta_group::{ctas}.kind::{kind}{modifier}";
    form = "{scale_marker}{pair_marker}{from}{sparse_marker}";
    map a_memory { SS => SharedMemory, TS => TensorMemory }
    places = "In({from:a_memory}), In(SharedMemory), In(TensorMemory)";
    // The "threads" are CTAs. Two of them split each operand's rows.
    threads = {ctas}:{split};
    a = ({ctas},({M/ctas},K)):({M/2*split},(1,M));
    b = ({ctas},({N/ctas},K)):({N/2*split},(1,N));
    c = ({ctas},({M/ctas},N)):({M/2*split},(1,M));
    map scale_type { ue8m0 => Float8E8M0FNU, ue4m3 => Float8E4M3FNU }
    {
        (ctas, split, pair, pair_marker, Ms, Ns) = (1, 0, "", "", Either64Or128, MultiplesOf8To256)
            | (2, 1, _2x1SM, "TwoCtas, ", Either128Or256, MultiplesOf16To256);
        // A sparse atom doubles K and a scale's span.
        (sparse, X, sp, tail, sparse_marker) =
            (false, 1, "", "", "") | (true, 2, ".sp", _SPARSE, ", Sparse");
        map plain_constants { SS => "8 16 64 128 256", _ => 128 }
        map fp8_constants { f32_e4m3_e4m3 | f16_e4m3_e5m2 => 128, _ => "" }
        (variant, types, constants) = ("{from}{tail}", "{D}_{A}_{B}", 128);
        from = SS | TS;
        {
            columns kind, K, D, A, B;
            {
                constants = {variant:plain_constants};
                mma tf32, {8*X}, f32, tf32, tf32;
                mma f16, {16*X}, f32 | f16, f16, f16;
                mma f16, {16*X}, f32, bf16, bf16;
            }
            map integer_n { 1 => MultiplesOf8To32ThenOf16To256, 2 => MultiplesOf32To256 }
            mma i8, {32*X}, s32, s8 | u8, s8 | u8, Ns = {ctas:integer_n};
            mma f8f6f4, {32*X}, f32 | f16,
                e4m3 | e5m2 | e3m2 | e2m3 | e2m1, e4m3 | e5m2 | e3m2 | e2m3 | e2m1,
                constants = {types:fp8_constants};
        }

        map scaled_m { 1 => Only128, 2 => {sparse:pair_m} }
        map pair_m { false => Either128Or256, true => Only256 }
        (Ms, D) = ({ctas:scaled_m}, f32);
        (scaled, scale_marker) = ("_{scale:upper}_VS{span}", "Scaled<{scale:scale_type}, {span}>, ");
        columns kind, K, scale, span, A, B;
        mma mxf8f6f4, {32*X}, ue8m0, {32*X},
            e4m3 | e5m2 | e3m2 | e2m3 | e2m1, e4m3 | e5m2 | e3m2 | e2m3 | e2m1,
            modifier = ".block_scale", constants = {types:fp8_constants};
        modifier = ".block_scale.block{span/X}";
        mma mxf4, {64*X}, ue8m0, {32*X}, e2m1, e2m1;
        mma mxf4nvf4, {64*X}, ue8m0 | ue4m3, {16*X}, e2m1, e2m1;
    }
    {
        (ctas, split, pair, pair_marker, Ms) =
            (1, 0, "", "", Only128) | (2, 1, _2x1SM, "TwoCtas, ", Either128Or256);
        (sm, kind, from, sp, tail, sparse_marker) = (103, mxf4nvf4, SS, "", "", "");
        (Ns, constants, modifier) = (MultiplesOf16To256, 128, ".block_scale.block{span}");
        (scaled, scale_marker) = ("_{scale:upper}_VS{span}", "Scaled<{scale:scale_type}, {span}>, ");
        note = "The values of M and N follow CuTe; the PTX ISA lists K = 96 only for two CTAs and M = 256.";
        columns K, D, A, B, scale, span;
        mma 96, f32, e2m1, e2m1, ue8m0, 16 | 32;
        mma 96, f32, e2m1, e2m1, ue4m3, 16;
    }

    columns name, target;
    alias SM100_64x64x8_F32TF32TF32F32_SS, SM100_64x64x8_F32TF32TF32_SS;
    alias SM100_128x128x8_F32TF32TF32F32_SS, SM100_128x128x8_F32TF32TF32_SS;
    absent "SM100_{m}x{n}x16_F16BF16BF16_SS", "SM100_{m}x{n}x16_F32BF16BF16_SS",
        m = 64 | 128, n = 64 | 128 | 256, reason = "bf16 inputs need an f32 accumulator";
}
