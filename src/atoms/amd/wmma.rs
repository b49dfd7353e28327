//! RDNA's `v_wmma`, in waves of 32 and of 64 lanes.

layout_atom_macros::atom_table! {
    map spelling { s32 => i32, s8 => i8, s4 => i4, e4m3 => f8, e5m2 => bf8 }
    map mnemonic { s8 => iu8, s4 => iu4, e4m3 => fp8, e5m2 => bf8 }
    (evidence, M, N, B, inputs, remark) = (VendorTool, 16, 16, A, {A:mnemonic}, "");
    name = "{generation}_16x16x{K}_{D:spelling:upper}{A:spelling:upper}{B:spelling:upper}_WMMA{suffix}";
    instruction = "v_wmma_{D:spelling}_16x16x{K}_{inputs}";
    signed = "A modifier chooses each input's sign; this atom is the signed form.";
    (threads, b) = (W:1, {a});
    columns K, D, A;
    {
        (generation, arch, places) = (RDNA3, gfx1100, "Packed, Packed, Words");
        (W, suffix) = (32, "") | (64, _W64);
        a = ((16,{W/16}),16):((1,0),16);
        c = ((16,{W/16}),{256/W}):((16,1),{W/16});
        note = "Every group of 16 lanes must hold the same A and B. {remark}";
        mma 16, f32, f16 | bf16;
        mma 16, A, f16 | bf16, remark = "C and D take one half of each register: the low one with OPSEL 0.";
        mma 16, s32, s8 | s4, remark = {signed};
    }

    (generation, arch, note) = (RDNA4, gfx1200, {remark});
    {
        (W, suffix, c, halves, a) =
            (32, "", ((16,2),8):((16,8),1), ((16,2),(4,2)):((1,64),(16,128)), ((16,2),{K/2}):((1,{8*K}),16))
            | (64, _W64, ((16,2,2),4):((16,8,4),1), ((16,4),4):((1,64),16), ((16,2,2),{K/4}):((1,{8*K},{4*K}),16));
        mma 16, f32 | A, f16 | bf16, a = {halves};
        mma 16, f32, e4m3 | e5m2, B = e4m3 | e5m2, inputs = "{A:mnemonic}_{B:mnemonic}";
        mma 16, s32, s8, remark = {signed};
        mma 32, s32, s4, remark = {signed};
        map nibbles { 32 => ((16,2),8):((1,128),16), 64 => ((16,2,2),8):((1,128,0),16) }
        mma 16, s32, s4, a = {W:nibbles}, ignores_copies = true,
            remark = "Only lanes 0 to 31 supply A and B. {signed}";
    }

    (name, target) = ("RDNA4_16x16x{2*K}_{types}_WMMA", "RDNA4_16x16x{K}_{types}_WMMA");
    reason = "RDNA4 has half this K";
    columns K, types;
    absent 16, F32F16F16 | F16F16F16 | F32BF16BF16 | BF16BF16BF16 | F32F8F8 | F32BF8BF8 | I32I8I8;
    absent 32, I32I4I4;
}
