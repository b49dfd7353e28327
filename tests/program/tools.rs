//! `--from`, and the warnings for text that is legal notation and means something else in a tool.

use crate::{layout, layout_with_input, vectors};

const WGMMA_TILE: &str = "S<3,4,3> o 0 o (8,64):(64,1)";

#[test]
fn text_keeps_its_meaning_with_a_warning_until_its_tool_is_named() {
    for (tool, text, ours, theirs) in [
        ("mojo", "((3, 5):(-1, 1))", "<(3,5):(-1,1)>", "(3,5):(?,1)"),
        (
            "cute-dsl",
            "(64,32) o (8,4):(1@0,1@1)",
            "(8,4):(1,64)",
            "origin(64,32) o (8,4):(1@0,1@1)",
        ),
        (
            "cute-dsl",
            WGMMA_TILE,
            "Sw<3,4,3> o 0 o (8,64):(64,1)",
            "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)",
        ),
    ] {
        for run in [layout(&["eval", text]), layout_with_input(&["eval", "-"], text.as_bytes())] {
            assert_eq!((run.status, run.stdout.trim_end()), (0, ours));
            let warning = format!(
                "warning: this is read as {ours}, but with `--from {tool}` it is {theirs}\n"
            );
            assert_eq!(run.stderr, warning);
        }
        for run in
            [layout(&["eval", text, "--from", tool]), layout(&["--from", tool, "eval", text])]
        {
            assert_eq!((run.stdout.trim_end(), &*run.stderr), (theirs, ""));
        }
    }
}

#[test]
fn tiled_copies_and_mmas_are_read_as_cpp_has_them() {
    let rows = vectors::rows("reports-2.tsv");
    let reported = rows.iter().filter(|row| row[0].contains("make_tiled"));
    for row in reported {
        assert_eq!(layout(&["eval", &row[0]]).stdout.trim_end(), row[1], "{}", row[0]);
    }
    for (source, notation) in [
        (
            "using Op = SM80_CP_ASYNC_CACHEGLOBAL<cute::uint128_t>;
             auto copy = make_tiled_copy(Copy_Atom<Copy_Traits<Op>, half_t>{},
                 Layout<Shape<_16,_8>, Stride<_8,_1>>{}, Layout<Shape<_1,_8>>{});
             auto thr = copy.get_slice(9);
             Tensor tAgA = thr.partition_S(make_tensor(p, Shape<_32,_64>{}, LayoutRight{}));",
            "partition_S(get_slice(make_tiled_copy(SM80_CP_ASYNC_CACHEGLOBAL_16B<16>, (16,8):(8,1), \
             (1,8)), 9), (32,64):(64,1))",
        ),
        (
            "TiledMMA<MMA_Atom<SM80_16x8x16_F32F16F16F32_TN>, Layout<Shape<_2,_2>>>{}.get_layoutC_TV()",
            "get_layoutC_TV(make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN, (2,2)))",
        ),
        (
            "op = cute.nvgpu.warp.MmaF16BF16Op(cutlass.BFloat16, cutlass.Float32, (16, 8, 16))
             mma = cute.make_tiled_mma(op, permutation_mnk=(32, 16, 16))
             load = cute.make_copy_atom(warp.LdMatrix8x8x16bOp(True, num_matrices=4), cutlass.BFloat16)
             cute.make_tiled_copy_B(load, mma).layout_src_tv_tiled",
            "get_layoutS_TV(make_tiled_copy_B(SM75_U16x8_LDSM_T<16>, \
             make_tiled_mma(SM80_16x8x16_F32BF16BF16F32_TN, 1, (32,16,16))))",
        ),
        (
            "atom = cute.make_copy_atom(cpasync.CopyG2SOp(), cutlass.Float16, num_bits_per_copy=64)
             cute.make_tiled_copy_tv(atom, cute.make_layout((4, 8)), (4, 1)).layout_dst_tv_tiled",
            "get_layoutD_TV(make_tiled_copy(SM80_CP_ASYNC_CACHEALWAYS_8B<16>, (4,8), (4,1)))",
        ),
        // The DSL's `make_tiled_copy` takes a thread-value layout, and not threads and values.
        (
            "atom = cute.make_copy_atom(cute.nvgpu.CopyUniversalOp(), cutlass.Float32)
             copy = cute.make_tiled_copy(atom, cute.make_layout((8, 4), stride=(4, 1)), (8, 4))
             copy.get_slice(3).partition_S(cute.make_identity_tensor((8, 8)))",
            "origin(4,1) o ((1,4),1,2):((0,1@0),0,4@1)",
        ),
        (
            "cute.make_copy_atom(warp.StMatrix8x8x16bOp(), cutlass.Float16).layout_src_tv",
            "SM90_U32x1_STSM_N.src<16>",
        ),
        (
            "cute.make_mma_atom(warpgroup.MmaF16BF16Op(Float16, Float32, (64, 32, 16), \
             OperandSource.RMEM, OperandMajorMode.K, OperandMajorMode.K)).tv_layout_A",
            "SM90_64x32x16_F32F16F16_RS.a",
        ),
        ("MMA_Traits<SM80_16x8x8_F32F16F16F32_TN>::Shape_MNK{}", "(16,8,8)"),
    ] {
        let (pasted, written) = (layout(&["eval", source]), layout(&["eval", notation]));
        assert_eq!((pasted.status, pasted.stdout), (0, written.stdout), "{}", pasted.stderr);
    }
}

#[test]
fn there_is_no_warning_where_the_answer_is_the_same() {
    for call in [
        ["info", "((3, 5):(5, 1))"],
        ["eval", "(3,5):(-1,1)"],
        ["eval", "Sw<3,4,3> o 0 o (8,64):(64,1)"],
        ["eval", "S<3,3,3> o 0 o (8,64):(64,1)"],
        ["eval", "(8,8):(8,1) o (4,2) o 4:2"],
    ] {
        let run = layout(&call);
        assert_eq!((run.status, &*run.stderr), (0, ""), "{call:?}");
    }
}

#[test]
fn a_tile_of_the_dsl_has_the_conflicts_of_the_hardware() {
    let call =
        ["banks", WGMMA_TILE, "(8,8):(1,8)", "-e", "16", "-a", "128", "--hardware", "nvidia"];
    let (unnamed, named) = (layout(&call), layout(&[&call[..], &["--from", "cute-dsl"]].concat()));
    assert!(unnamed.stdout.contains("2-way") && unnamed.stderr.contains("--from cute-dsl"));
    assert!(named.stdout.contains("conflict-free"), "{}", named.stdout);
}

#[test]
fn an_alignment_that_is_only_assumed_is_said() {
    let run = layout(&["eval", "tensor<ptr<f16, smem, align<128>, S<3,4,3>> o (8,64):(64,1)>"]);
    assert!(run.status == 0 && run.stderr.contains("aligned to 128 bytes"), "{}", run.stderr);
}

#[test]
fn an_unknown_name_is_not_taken_for_an_atom() {
    for command in ["eval", "draw"] {
        let run = layout(&[command, "sA: Kernel_traits::SmemLayout"]);
        assert!(run.stderr.contains("unknown name `Kernel_traits`"), "{}", run.stderr);
    }
}
