//! The instructions that move matrices, and plain copies.

layout_atom_macros::atom_table! {
    (evidence, threads, packed, delivered) = (VendorTool, 32:1, 0, {destination});
    {
        (threads, source, destination, reference) = (1:0, (1,{bits}):(0,1), {source}, {source});
        columns bits;
        copy 8 | 16 | 32 | 64 | 128,
            arch = sm_50, name = "UniversalCopy_{bits}b", instruction = "load and store";
        (arch, name) = (sm_80, "SM80_CP_ASYNC_CACHE{cache}{fill}_{bits/8}B");
        places = "GlobalMemory, SharedMemory";
        fill = "" | _ZFILL;
        copy 32 | 64 | 128, cache = ALWAYS, instruction = "cp.async.ca.shared.global.L2::128B";
        copy 128, cache = GLOBAL, instruction = "cp.async.cg.shared.global.L2::128B";
    }
    {
        (arch, name, instruction) = (sm_50, "SM50_Shuffle_U32_2x2Trans_XOR{X}", "shfl.sync.bfly.b32");
        (source, reference, places) = ((32,64):(64,1), {source}, "Registers, Registers");
        columns X, destination;
        copy 1, ((2,16),(32,2)):((32,128),(1,64));
        copy 4, ((4,2,4),(32,2)):((64,32,512),(1,256));
    }

    // X matrices of eight 128-bit rows. In memory, each of the first 8 X lanes addresses a row.
    rows = coalesce((({8*X},{4/X}),128):((128,0),1), (1,1));
    words = coalesce((32,(32,X)):(32,(1,1024)), (1,1));
    halves_transposed = coalesce(((4,8),(16,2,X)):((256,16),(1,128,1024)), (1,1));
    bytes_transposed = coalesce(((4,8),(8,2,2,X)):((256,8),(1,128,64,1024)), (1,1));
    reference = {registers};
    columns X, name, registers, instruction;
    {
        (arch, source, destination, places) = (sm_75, {rows}, {registers}, "SharedMemory, Registers");
        ld = "ldmatrix.sync.aligned";
        copy 1 | 2 | 4, "SM75_U32x{X}_LDSM_N", {words}, "{ld}.x{X}.m8n8.shared.b16";
        copy 1 | 2 | 4, "SM75_U16x{2*X}_LDSM_T", {halves_transposed}, "{ld}.x{X}.trans.m8n8.shared.b16";
        copy 1, SM75_U32x1_MOVM_T, {words}, "movmatrix.sync.aligned.m8n8.trans.b16",
            source = {words}, delivered = {halves_transposed}, places = "Registers, Registers",
            note = "As in CuTe, the layouts do not show the transpose. Running the atom performs it.";
        arch = sm_100a;
        map upper_lanes { 2 => 0, 4 => 2048 }
        copy 2 | 4, "SM100_U8x{4*X}_LDSM_T", {bytes_transposed}, "{ld}.m16n16.x{X/2}.trans.shared.b8",
            source = ((2,2,4,2),128):((128,1024,256,{X:upper_lanes}),1),
            note = "The layouts include the exchange of bytes that CuTe adds after the instruction.";
        (packed, padding) = (4, 64) | (6, 32);
        copy 1 | 2 | 4, "SM100_SU{packed}_DU8x16_x{X}_LDSM_N", {words},
            "{ld}.m8n16.x{X}.shared.b8x16.b{packed}x16_p{padding}",
            note = "A row holds 16 packed elements and then padding; each element arrives in the low bits of a byte. The layouts count the bytes.";
    }
    (arch, source, destination, places) = (sm_90, {registers}, {rows}, "Registers, SharedMemory");
    st = "stmatrix.sync.aligned";
    copy 1 | 2 | 4, "SM90_U32x{X}_STSM_N", {words}, "{st}.x{X}.m8n8.shared.b16";
    copy 1 | 2 | 4, "SM90_U16x{2*X}_STSM_T", {halves_transposed}, "{st}.x{X}.trans.m8n8.shared.b16";
    copy 1 | 2 | 4, "SM100_U8x{4*X}_STSM_T", {bytes_transposed}, "{st}.m16n8.x{X}.trans.shared.b8",
        arch = sm_100a;
}
