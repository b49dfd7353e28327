use crate::{layout, layout_with_input};

const MMA: &str = "SM80_16x8x16_F32F16F16F32_TN";

#[test]
fn an_atom_name_stands_for_its_layout_in_any_expression() {
    let both = format!("make_layout(get({MMA}.C, 1), {} . thread_ids)", MMA.to_lowercase());
    for (expression, result) in [
        (&*format!("{MMA}.a"), "((4,8),(2,2,2)):((32,1),(16,8,128))"),
        (&both, "((2,2),32):((16,8),1)"),
        ("SM75_U32x4_LDSM_N.src<16>", "(32,8):(8,1)"),
        ("Layout_K_SW128_Atom< 16 > o <8,8>", "Sw<3,4,3> o smem_ptr[16b] o (8,8):(64,1)"),
    ] {
        assert_eq!(layout(&["eval", expression]).stdout.trim(), result, "{expression}");
        assert_eq!(layout_with_input(&["eval", "-"], expression.as_bytes()).stdout.trim(), result);
    }
}

#[test]
fn every_command_takes_atom_names() {
    let (a, b) = (&*format!("{MMA}.a"), &*format!("{MMA}.b"));
    let width = ["-e", "16", "-a", "32", "--hardware", "nvidia"];
    for (arguments, part) in [
        (&[&["banks", "(128,64):(64,1) o <16,16>", a][..], &width].concat()[..], "8-way"),
        (&[&["banks", "Layout_K_SW128_Atom o <8,16>", b][..], &width].concat(), "conflict-free"),
        (&["swizzle", "(16,16):(64,1)", "-e", "16", "--access", a, "32", "nvidia"], "Sw<3,3,3>"),
        (&["info", "Layout_K_SW128_Atom<16>"], "1024 bytes"),
        (&["emit", a], "((4,8),(2,2,2)):((32,1),(16,8,128))"),
        (&["draw", a], "255"),
        (&["explain", &format!("right_inverse({b})")], "Result: "),
    ] {
        let run = layout(arguments);
        assert!(run.stdout.contains(part), "{arguments:?}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_name_that_is_not_yet_a_layout_says_what_is_missing() {
    for (expression, cause) in [
        (MMA, ".a, .b, .c or .thread_ids"),
        ("SM75_U32x4_LDSM_N.src", "the bits of an element"),
        ("size(Layout_K_SW128_Atom)", "as in Layout_K_SW128_Atom<16>"),
        ("SM80_16x8x16_F32F16F16F32_NT.a", MMA),
        ("(rows,4)", "unknown name `rows`"),
    ] {
        let run = layout(&["eval", expression]);
        assert!(run.status == 1 && run.stderr.contains(cause), "{expression}: {}", run.stderr);
    }
}

#[test]
fn an_operand_over_a_tile_of_other_rows_is_refused() {
    let (tile, a) = ("(128,64):(64,1)", &*format!("{MMA}.a"));
    for arguments in [
        &["banks", tile, a, "-e", "16", "-a", "16", "--hardware", "nvidia"][..],
        &["swizzle", tile, "-e", "16", "--access", a, "16", "nvidia"],
        &["info", tile, "--tv", a],
        &["draw", tile, "-e", "16", "--hardware", "nvidia", "--access", a],
    ] {
        let run = layout(arguments);
        assert!(run.status == 1 && run.stderr.contains("` o <16,16>`"), "{}", run.stderr);
    }
}

#[test]
fn shapes_and_names_are_read_however_they_are_written() {
    let wgmma = "SM90_64x128x16_F32F16F16_SS";
    for (command, [plain, other]) in [
        (&["emit", "(?m,?n):(?n,1)", "--tile"][..], ["128,64", "(128, 64)"]),
        (&["draw", "(4,2):(2,1)", "--tile"], ["(2,4)", "2,4"]),
        (&["atoms", "--shape"], ["16x8x16", "m16n8k16"]),
        (&["atom"], [wgmma, &format!("cute::{wgmma}<GMMA::Major::K, GMMA::Major::MN>")]),
    ] {
        let [plain, other] = [plain, other].map(|last| layout(&[command, &[last]].concat()));
        assert_eq!((plain.status, &plain.stdout), (0, &other.stdout), "{}", other.stderr);
    }
}
