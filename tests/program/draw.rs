use std::fs;

use crate::layout;

fn scratch(name: &str) -> String {
    format!("{}/program_{name}", env!("CARGO_TARGET_TMPDIR"))
}

#[test]
fn without_a_file_it_prints_a_table_without_colour() {
    let run = layout(&["draw", "(2,3):(3,1)"]);
    assert_eq!(run.stdout, "(2,3):(3,1)\n     0 1 2\n   ┌──────\n 0 │ 0 1 2\n 1 │ 3 4 5\n");
    assert_eq!((run.status, &*run.stderr), (0, ""));
}

#[test]
fn the_ending_chooses_the_format() {
    for (name, start) in
        [("a.svg", &b"<svg"[..]), ("a.png", b"\x89PNG"), ("a.tex", b"\\documentclass")]
    {
        let run = layout(&["draw", "(2,3)", "-o", &scratch(name)]);
        assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, "", ""));
        assert!(fs::read(scratch(name)).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn each_option_reaches_the_picture() {
    for (arguments, wanted) in [
        ("(2,2) --slice (_,1) --title Mine", "Mine\n"),
        ("(2,2) --slice (_,1)", "0 [2]"),
        ("(2,2) --transpose", "0 │ 0 1"),
        ("(2,2):(2,1) --labels index", "0 │ 0 2"),
        ("(2,2) --values -1,b,c,d", "-1  c"),
        ("((2,2),2) --nested", "mode 0.1 = 2:2"),
        ("(64,64) --rows 62..64 --columns 63..64", "63 │ 4095"),
        ("(64,64) --full", " 4095\n"),
        ("Sw<1,0,1>o(2,2) --before-after", "after Sw<1,0,1>"),
        ("(2,3) (4,3) (2,4) --gemm", "2×4×3"),
        ("SM80_16x8x8_F32F16F16F32_TN", "C 16×8 Float32, M down, N across"),
        ("SM80_8x8x4_F64F64F64F64_TN --atom-layout (2,2) --operand b", "T0,32/V0"),
        ("SM80_8x8x4_F64F64F64F64_TN --tile (8,16,4)", "8×16×4 tiled MMA"),
        ("SM75_U32x1_LDSM_N -e 16", " T7/V7"),
        ("SM80_CP_ASYNC_CACHEALWAYS_16B -e 32 --thread-layout (2,2) --value-layout (1,4)", "T3/V3"),
        ("Layout_K_SW128_Atom -e 16", "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)"),
        ("SM100_64x8x16_F32F16F16_SS --tensor-memory --tile (128,8)", "16 │  64,0  64,1"),
        (
            "SM100_128x8x16_F32F16F16_TS --tensor-memory --operand a",
            "in 8 columns, of 32 to allocate",
        ),
        ("(2,(3,2)):(131072,(0,1)) --tensor-memory -e 16", "1 │ 1,0/1,3"),
        ("SM100_TMEM_LOAD_16dp128b1x -e 32", "8 │  T0/V1  T1/V1"),
        ("2:1 2:5", "0 1    0 │ 0 5"),
        ("(2,2) --tile (2,2) --thread-ids 2:7", "T7/V1"),
        ("(2,2) --tile (2,2) --to (2,2):(2,1)", "destination"),
        ("(32,32):(32,1) --hardware nvidia --element-bits 32 --access (32,32)", "32-way conflict"),
    ] {
        let run = layout(&Vec::from_iter(["draw"].into_iter().chain(arguments.split(' '))));
        assert!(run.stdout.contains(wanted), "{arguments}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn an_option_that_would_be_ignored_is_a_wrong_call() {
    let run = layout(&["draw", "(2,2)", "--tile", "(2,2)", "--nested"]);
    assert_eq!(
        (run.status, &*run.stderr),
        (2, "error: --nested does not apply to a thread-value layout\n")
    );
    assert_eq!(layout(&["draw", "(2,2)", "--element-bits", "16"]).status, 2);
    assert_eq!(layout(&["draw", "(2,2)", "--gemm"]).status, 2);
}

#[test]
fn a_refusal_leaves_the_file_as_it_was() {
    let (file, huge) = (scratch("kept.svg"), "(1048576,1048576)");
    fs::write(&file, "old").unwrap();
    for (arguments, cause) in [
        (&["(2,3):(1"][..], "^"),
        (&[huge, "--full"], "cannot draw 1099511627776 cells in full: the limit is 65536"),
        (&[huge, "--tile", huge], "the limit is 4194304"),
    ] {
        let run = layout(&[&["draw", "-o", &file], arguments].concat());
        assert!(run.status == 1 && run.stderr.contains(cause), "{}", run.stderr);
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    }
    assert_eq!(layout(&["draw", huge, "-o", &file]).status, 0);
}

#[test]
fn a_mistyped_atom_gets_the_nearest_name() {
    let run = layout(&["draw", "SM80_16x8x16_F32F16F16F32"]);
    assert!(
        run.status == 1 && run.stderr.contains("SM80_16x8x16_F32F16F16F32_TN"),
        "{}",
        run.stderr
    );
}

#[test]
fn an_unwritable_file_is_named() {
    let file = scratch("no/such/folder.svg");
    let run = layout(&["draw", "4", "-o", &file]);
    assert_eq!(run.status, 1);
    assert!(run.stderr.starts_with(&format!("error: cannot write {file}: ")), "{}", run.stderr);
}

#[test]
fn explain_shows_its_steps_before_a_refusal() {
    let run = layout(&["explain", "(6,2):(8,2) o (4,3):(3,1)"]);
    assert!(run.status == 0 && run.stdout.ends_with("Result: ((2,2),3):((24,2),8)\n"));
    let run = layout(&["explain", "composition((4,6):(1,10), 3:3)"]);
    assert!(run.stdout.contains("3 is no multiple of 2"), "{}", run.stdout);
    assert!(run.status == 1 && run.stderr.starts_with("error: cannot evaluate composition("));
}
