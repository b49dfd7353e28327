use serde_json::{Value, json};

use crate::{layout, vectors};

const SHARED: &str = "SwizzledSharedLayout(8, 1, 8, [1, 0])";
const ROWS: &str = "BlockedLayout([1, 8], [32, 1], [1, 1], [1, 0])";

fn report(arguments: &[&str]) -> Value {
    let run = layout(&[arguments, &["--json"]].concat());
    assert_eq!(run.status, 0, "{arguments:?}: {}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn every_form_of_a_vector_gives_its_bases() {
    for row in vectors::rows("linear/layouts.tsv").iter().skip(1).step_by(12) {
        let [gluon, mlir, shape, bases] = &row[..] else { panic!("{row:?}") };
        let object = format!("{{\"{}}}", bases.replace('=', "\":").replace(';', ",\""));
        let wanted: Value = serde_json::from_str(&object).unwrap();
        for text in [gluon, mlir, bases].into_iter().filter(|text| *text != "-") {
            assert_eq!(report(&["linear", text, "--shape", shape])["bases"], wanted, "{text}");
        }
    }
}

#[test]
fn the_notation_is_threads_with_a_shape_and_a_tile_without() {
    let mma = report(&["linear", "SM80_16x8x16_F32F16F16F32_TN.c", "--shape", "16,8"]);
    let lane = [[0, 2], [0, 4], [1, 0], [2, 0], [4, 0]];
    assert_eq!(mma["bases"], json!({ "register": [[0, 1], [8, 0]], "lane": lane, "warp": [] }));
    let wave = report(&["linear", "(128,1):(1,0)", "--shape", "128", "--lanes", "64"]);
    assert_eq!(wave["bases"]["warp"], json!([[64]]));
    let tile = report(&["linear", "Sw<3,3,3> o (64,64):(64,1)"]);
    assert_eq!(tile, report(&["linear", SHARED, "--shape", "(64,64)"]));
    assert_eq!(tile["cute"], "Sw<3,3,3> o 0 o (64,64):(64,1)");
}

#[test]
fn other_commands_take_linear_layouts() {
    let access = ["--shape", "(64,64)", "-e", "16", "-a", "128", "--hardware", "nvidia"];
    for (smem, degree) in [(SHARED, 1), ("SwizzledSharedLayout(8, 2, 4, [1, 0])", 2)] {
        assert_eq!(report(&[&["banks", smem, ROWS], &access[..]].concat())["degree"], degree);
    }
    assert_eq!(report(&[&["banks", "(64,64):(64,1)", ROWS], &access[..]].concat())["degree"], 8);
    assert_eq!(layout(&["info", "(8,8):(8,1)", "--shape", "(4,4)"]).status, 2);
    assert_eq!(layout(&["eval", "lane = [[1], [0]] -> (2)"]).stdout, "lane=[[1],[0]]\n");
    assert_eq!(
        crate::layout_with_input(&["eval", "-"], b"lane = [[1]]\n2").stdout,
        "lane=[[1]]\n2\n"
    );
    let batched = "BlockedLayout([1, 1, 4], [2, 4, 4], [1, 1, 1], [2, 1, 0])";
    assert!(layout(&["draw", batched, "--shape", "(2,4,16)"]).stdout.contains("T31"));
    let tangled = "dim0=[[7],[14]];dim1=[[1],[2]]";
    assert_eq!(report(&["info", tangled])["bijective"], true);
    assert!(layout(&["emit", tangled, "--inline"]).stdout.contains('^'));
    assert!(layout(&["draw", tangled]).stdout.starts_with("xor((4,4):(7,1))"));
    assert!(layout(&["draw", ROWS, "--shape", "(32,8)"]).stdout.contains("T31"));
}

#[test]
fn a_bit_matrix_is_offered_where_no_swizzle_serves() {
    let accesses = ["(32,32):(32,1)", "(32,32):(1,32)", "((8,4),(4,8)):((128,8),(32,1))"];
    let options = accesses.map(|tv| ["--access", tv, "32", "nvidia"]).concat();
    let choice = report(&[&["swizzle", "(32,32):(32,1)", "-e", "32"], &options[..]].concat());
    assert_eq!(choice["conflict_free"], false);
    for tv in accesses {
        let smem = choice["linear"].as_str().unwrap();
        assert_eq!(
            report(&["banks", smem, tv, "-e", "32", "-a", "32", "--hardware", "nvidia"])["degree"],
            1
        );
    }
}

#[test]
fn refusals_have_status_1() {
    for (arguments, cause) in [
        (&[ROWS][..], "needs a shape, as in --shape"),
        (&["lane=[[4,0]]", "--shape", "(4,4)"], "the value 4 lies outside dim0"),
        (&["lane=[[1]]", "--shape", "(4,4)"], "length 2 does not match rank 1"),
        (&["thread=[[1]]"], "expected register, lane"),
        (&["(32,4):(1,32)", "--shape", "(8,8)"], "outside a tile of 64 elements"),
        (&["(3,4):(1,3)"], "the extent 3 is not a power of two"),
    ] {
        let run = layout(&[&["linear"], arguments].concat());
        assert!(run.status == 1 && run.stderr.contains(cause), "{arguments:?}: {}", run.stderr);
    }
}
