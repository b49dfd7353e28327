//! `layout atom` and `layout atoms`.

use serde_json::{Value, json};

use crate::layout;

fn parsed(arguments: &[&str]) -> Value {
    let run = layout(arguments);
    assert_eq!(run.status, 0, "{}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn an_atom_as_json_has_its_shape_and_layouts() {
    let atom = parsed(&["atom", "sm90_64x200x32_f16e5m2e4m3_rs_tn", "--json"]);
    let fields = ["name", "m", "n", "k", "a", "b", "c", "b_type"].map(|key| atom[key].clone());
    let expected = json!([
        "SM90_64x200x32_F16E5M2E4M3_RS_TN",
        64,
        200,
        32,
        "((4,8,4),(4,2,2)):((256,1,16),(64,8,1024))",
        "(128,(200,32)):(0,(1,200))",
        "((4,8,4),(2,2,25)):((128,1,16),(64,8,512))",
        "Float8E4M3FN",
    ]);
    assert_eq!(json!(fields), expected);
    assert_eq!(parsed(&["atom", "SM75_U32x4_LDSM_N", "--json"])["src"], "(32,128):(128,1)");
    let tile = parsed(&["atom", "Layout_K_SW128_Atom", "--json"]);
    assert_eq!(tile["layouts"]["16"], "Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)");
}

#[test]
fn a_summary_warns_of_layouts_that_were_only_read() {
    assert!(layout(&["atom", "tdpbf16ps"]).stdout.contains("only read from a manual"));
}

#[test]
fn a_name_without_an_instruction_is_refused_with_the_nearest() {
    let run = layout(&["atom", "RDNA4_16x16x32_F32F16F16_WMMA", "--json"]);
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(run.stderr.ends_with("nearest real atom is RDNA4_16x16x16_F32F16F16_WMMA\n"));
}

#[test]
fn filters_choose_atoms_and_a_family_takes_one_line() {
    let filters = ["atoms", "_RS", "--arch", "SM90", "--shape", "64x*x16", "--input", "bf16"];
    assert_eq!(
        layout(&filters).stdout,
        "SM90_64x8x16_F32BF16BF16_RS  sm_90a  wgmma.mma_async.sync.aligned.m64n8k16.f32.bf16.bf16  \
         (and 31 more, up to 64x256x16)\n"
    );
    assert_eq!(layout(&[&filters[..], &["--all"]].concat()).stdout.lines().count(), 32);
    assert_eq!(parsed(&[&filters[..], &["--json"]].concat())[31]["n"], 256);
    let mixed =
        parsed(&["atoms", "--arch", "amx", "-a", "u8", "-b", "Int8", "-c", "s32", "--json"]);
    assert_eq!((&mixed[0]["instruction"], mixed.get(1)), (&json!("tdpbusd"), None));
}

#[test]
fn filters_that_nothing_passes_say_so() {
    let run = layout(&["atoms", "--arch", "sm_86"]);
    assert!(run.status == 1 && run.stderr.contains("sm_80, sm_89"), "{}", run.stderr);
    assert_eq!(layout(&["atoms", "--kind", "copy", "--shape", "8x8x4"]).status, 1);
    assert_eq!(layout(&["atoms", "--shape", "16x8"]).status, 2);
    assert_eq!(layout(&["atoms", "--input", "f17"]).status, 2);
}
