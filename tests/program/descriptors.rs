//! `layout descriptor`, `layout tma`, and what the other commands know of the same hardware.

use serde_json::{Value, json};

use crate::{Run, layout};

const TILE: &str = "Sw<3,4,3> o smem_ptr[16b] o (128,(64,2)):(64,(1,8192))";

fn run(first: &[&str], options: &str) -> Run {
    layout(&[first, &Vec::from_iter(options.split(' '))].concat())
}

fn figures<const N: usize>(run: Run, keys: [&str; N]) -> Value {
    assert_eq!(run.status, 0, "{}", run.stderr);
    let all: Value = serde_json::from_str(&run.stdout).unwrap();
    keys.iter().map(|&key| all[key].clone()).collect()
}

#[test]
fn a_descriptor_is_made_stepped_and_read_back() {
    let (operand, options) =
        ("Sw<3,4,3> o smem_ptr[16b] o (64,16):(64,1)", "--arch sm100 --major k --element-bits 16");
    let made = run(&["descriptor", operand, "--address", "1024", "--json"], options);
    assert_eq!(figures(made, ["descriptor"]), json!(["4000404000010040"]));
    let read = run(
        &["descriptor", "--decode", "0x4000_4040_0001_0040", "--rows", "64", "--json"],
        options,
    );
    assert_eq!(figures(read, ["layout", "address"]), json!([operand, 1024]));

    let whole = run(&["descriptor", TILE], options);
    assert!(whole.status == 1 && whole.stderr.contains("--rows"), "{}", whole.stderr);
    let stepped = run(&["descriptor", TILE, "--rows", "64", "--json"], options);
    assert_eq!(figures(stepped, ["steps"]), json!(["(2,(4,2)):(512,(2,1024))"]));
}

#[test]
fn a_tensor_map_has_numbers_or_formulas_or_host_code() {
    let keys = ["dims", "strides", "box", "swizzle", "instructions"];
    let known = run(
        &["tma", "(4096,1024):(1024,1)", TILE],
        "--tile (128,128) --element-bits 16 --multicast 2 --json",
    );
    assert_eq!(figures(known, keys), json!([[1024, 4096], [2048], [64, 64], 128, 2]));
    let late = ["tma", "(?m,?k):(?ld,1)", TILE, "--tile", "<128:1,128>"];
    assert_eq!(
        figures(run(&late, "-e 16 --json"), keys),
        json!([["k", "m"], ["ld * 2"], [64, 128], 128, 2])
    );
    assert!(
        run(&late, "-e 16 --store --name f").stdout.contains("int64_t m, int64_t k, int64_t ld)")
    );
    for tile in ["<128:2,128>", "<_,128>", "(128,64)"] {
        assert_eq!(run(&["tma", "(4096,1024):(1024,1)", TILE, "--tile", tile], "-e 16").status, 1);
    }
}

#[test]
fn banks_refuses_a_tile_that_wgmma_cannot_read() {
    let padded = run(
        &["banks", "(128,64):(65,1)", "SM90_64x128x16_F32F16F16_SS.b"],
        "-e 16 -a 16 --hardware nvidia",
    );
    assert!(
        padded.status == 1 && padded.stderr.contains("nearest legal layout"),
        "{}",
        padded.stderr
    );
}

#[test]
fn the_swizzle_search_keeps_to_the_modes() {
    let held = run(
        &["swizzle", "(32,32):(32,1)"],
        "-e 32 --access (32,32):(1,32) 32 nvidia --hardware-modes --json",
    );
    assert_eq!(figures(held, ["swizzle", "degree"]), json!(["Sw<3,2,3>", 4]));
}

#[test]
fn a_picture_has_the_boxes_and_the_swizzle() {
    let tile = "Sw<1,4,3> o smem_ptr[64b] o (8,(4,2)):(4,(1,32))";
    let picture =
        run(&["draw", tile], "--tma (64,64):(64,1) --tile (8,8) -e 64 --multicast 2").stdout;
    let words = picture.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("in boxes of 4×4") && words.contains("4 │ 1 1 1 1 │ 3 3 3 3"),
        "{picture}"
    );
    let swizzled = run(&["draw", tile], "--tma (64,64):(64,1) --tile (8,8) -e 64").stdout;
    assert!(
        swizzled.split_whitespace().collect::<Vec<_>>().join(" ").contains("4 │ 9 8"),
        "{swizzled}"
    );
}
