//! The instructions that read and write Blackwell's tensor memory.

layout_atom_macros::atom_table! {
    (arch, evidence, packed, delivered) = (sm_100a, VendorTool, 0, {destination});
    // The bits from one lane's address to the next one's.
    lane = 2097152;
    {
        // A warp moves W bits of each of L lanes, and all its threads give the same address.
        (threads, block, reference) = (32:1, (32,{W*L}):(0,1), {block});
        (verb, op, pack, source, destination, places) =
            (LOAD, ld, pack, {block}, {registers}, "TensorMemory, Registers")
            | (STORE, st, unpack, {registers}, {block}, "Registers, TensorMemory");
        (tail, modifier, used, tensor_memory) = ("", "", 32, (W,L):(1,{lane}))
            | (_16b, ".{pack}::16b", 16, ((16,{W/16}),L):((1,32),{lane}));
        name = "SM100_TMEM_{verb}_{L}dp{unit}b{X}x{tail}";
        instruction = "tcgen05.{op}.sync.aligned.{L}x{unit}b{halves}.x{X}{modifier}.b32";
        (W, halves) = ({unit*X}, "");
        columns L, unit, X, registers;
        copy 16, 256, 1 | 2 | 4 | 8 | 16 | 32,
            coalesce(((4,8),(64,2,X)):((64,W),(1,{8*W},256)), ((1,1),1));
        copy 16, 128, 1 | 2 | 4 | 8 | 16 | 32 | 64,
            coalesce(((4,8),(32,2,X)):((32,W),(1,{8*W},128)), ((1,1),1));
        copy 16, 64, 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128,
            coalesce(((2,2,8),(32,X)):(({8*W},32,W),(1,64)), ((1,1,1),1));
        copy 16, 32, 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128, ((16,2),{W/2}):((W,{W/2}),1),
            W = {64*X}, halves = x2, half_split = {W/2/used};
        copy 32, 32, 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128, (32,W):(W,1);
    }

    // The "threads" are CTAs, and each copies from its own shared memory to its own tensor memory.
    (C, threads) = (1, 1:0) | (2, 2:1);
    (destination, reference, places) = ((C,{moved}):(0,1), {destination}, "SharedMemory, TensorMemory");
    (name, instruction) = ("SM100_UTCCP_{short}_{C}cta", "tcgen05.cp.cta_group::{C}.{shape}");
    columns short, shape, moved, source, tensor_memory;
    copy "128dp256bit", "128x256b", 32768, {destination}, (128,256):({lane},1);
    copy "128dp128bit", "128x128b", 16384, {destination}, (128,128):({lane},1);
    copy "4dp256bit", "4x256b", 1024, (C,(4,256)):(0,(32,128)), (128,256):({lane},1),
        destination = {source},
        note = "As in CuTe, the four rows count as rows 0, 32, 64 and 96 of a block of 128.";
    copy "4x32dp128bit", "32x128b.warpx4", 16384, (C,(32,128,4)):(0,(1,32,0)),
        (32,128,4):({lane},1,{32*lane});
    copy "2x64dp128bitlw0213", "64x128b.warpx2::02_13", 16384, (C,(64,128,2)):(0,(1,64,0)),
        (64,128,2):({lane},1,{64*lane});
    copy "2x64dp128bitlw0123", "64x128b.warpx2::01_23", 16384, (C,(32,128,2,2)):(0,(1,32,4096,0)),
        (32,128,2,2):({lane},1,{64*lane},{32*lane});
}
