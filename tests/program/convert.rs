//! `layout convert`.

use crate::{layout, vectors};

const ROWS: &str = "BlockedLayout([1,8],[4,8],[4,1],[1,0])";
const COLUMNS: &str = "BlockedLayout([8,1],[8,4],[1,4],[0,1])";

fn convert(source: &str, target: &str, options: &str) -> crate::Run {
    layout(&[&["convert", source, target], &Vec::from_iter(options.split(' '))[..]].concat())
}

fn figures(source: &str, target: &str, options: &str) -> [u64; 5] {
    let run = convert(source, target, &format!("{options} --json"));
    let report: serde_json::Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    ["shuffles", "stores", "loads", "barriers", "shared_bytes"]
        .map(|key| report[key].as_u64().unwrap())
}

#[test]
fn it_keeps_within_tritons_figures() {
    for row in vectors::rows("linear/conversions.tsv")[1..].iter().step_by(9) {
        let options = format!("--shape {} --element-bits {} --scratch {}", row[1], row[2], row[9]);
        let ours = figures(&row[3], &row[4], &options);
        let theirs = Vec::from_iter(row[5..].iter().map(|field| field.parse::<u64>().unwrap()));
        assert!(ours[..4].iter().sum::<u64>() <= theirs[..4].iter().sum() && ours[4] <= theirs[4]);
    }
}

#[test]
fn it_takes_tritons_layouts_and_thread_value_layouts() {
    assert_eq!(figures(ROWS, COLUMNS, "--shape (64,64) --element-bits 16"), [0, 4, 4, 1, 8192]);
    assert_eq!(figures(ROWS, COLUMNS, "--shape 64x64 -e 16"), [0, 4, 4, 1, 8192]);
    let shaped = "register=[[0,1],[0,2],[0,4],[16,0],[32,0]];lane=[[0,8],[0,16],[0,32],[1,0],[2,0]];warp=[[4,0],[8,0]]";
    assert_eq!(figures(shaped, COLUMNS, "-e 16"), [0, 4, 4, 1, 8192]);
    let (sums, pairs) = ("SM80_16x8x16_F32F16F16F32_TN.c", "((2,2,8),(2,2)):((8,64,1),(16,32))");
    assert_eq!(figures(sums, sums, "--shape (16,8) --element-bits 32"), [0; 5]);
    assert_eq!(
        figures(sums, pairs, "--shape (16,8) --element-bits 32 --scratch 0"),
        [2, 0, 0, 0, 0]
    );
}

#[test]
fn it_writes_the_fixed_signature_in_both_languages() {
    let signature = "void f(const unsigned short *from, unsigned short *to, void *scratch) {";
    let cuda =
        convert(ROWS, COLUMNS, "--shape (64,64) --element-bits 16 --lang cuda --name f").stdout;
    assert!(cuda.contains(signature) && cuda.contains("For sm90") && !cuda.contains("#include"));
    let waves = ["(64,8):(8,1)", "(64,8):(1,64)"];
    let hip =
        convert(waves[0], waves[1], "--shape 512 --element-bits 16 --lang hip --name f").stdout;
    assert!(hip.contains(signature) && hip.contains("For cdna3"), "{hip}");
}

#[test]
fn a_refusal_has_status_1() {
    for (options, reason) in [
        ("--shape (64,64) --element-bits 16 --scratch 0", "at least 2 bytes of scratch memory"),
        ("--shape (64,64) --element-bits 12", "elements of 12 bits"),
        ("--shape (64,64) --element-bits 16 --arch cdna3", "32 lanes, and cdna3 has 64"),
        ("--shape (64,64) --element-bits 16 --lang cuda --name 1x", "1x"),
        ("--element-bits 16", "--shape"),
    ] {
        let run = convert(ROWS, COLUMNS, options);
        assert!(run.status == 1 && run.stderr.contains(reason), "{options}: {}", run.stderr);
    }
}
