use serde_json::{Value, json};

use crate::{Run, layout};

/// Runs a command line whose arguments have no spaces in them.
fn run(line: &str) -> Run {
    layout(&line.split(' ').collect::<Vec<_>>())
}

fn figures(line: &str) -> Value {
    let run = run(&format!("{line} --json"));
    assert_eq!((run.status, &*run.stderr), (0, ""));
    serde_json::from_str(&run.stdout).unwrap()
}

const MI300: &str =
    "banks (64,32):(32,1) ((16,4),(8,4)):((1,512),(64,16)) -e 16 -a 128 --hardware cdna3-read";

#[test]
fn banks_names_the_lanes_that_collide() {
    assert_eq!(
        run(MI300).stdout,
        "degree           2 (2-way conflict)
widest access    128 bits
worst phase      warp 0, from value 0, lanes 0-3, 20-23
colliding lanes  0-3, 20-23
fullest bank     bank 0, lane  0: offset 0 at (0,0)
                 bank 0, lane  2: offset 64 at (2,0)
better           Sw<1,4,2> o 0 o (64,32):(32,1) has degree 1
"
    );
    let report = figures(MI300);
    assert_eq!((&report["degree"], &report["widest_access_bits"]), (&json!(2), &json!(128)));
    assert_eq!(report["worst"]["colliding"], json!([0, 1, 2, 3, 20, 21, 22, 23]));
    assert_eq!(
        report["at_bank"][1],
        json!({"lane": 2, "thread": 2, "coordinate": "(2,0)", "offset": 64})
    );
}

#[test]
fn banks_lists_every_phase() {
    let phases = run(&format!("{MI300} --phases")).stdout;
    assert_eq!(phases.lines().count(), 4 * 8);
    assert_eq!(phases.lines().last(), Some("warp 0, from value 24, lanes 44-47, 56-59: degree 2"));
}

#[test]
fn banks_refuses_to_list_a_huge_number_of_phases() {
    let call = "banks 1099511627776:1 (32,34359738368):(1,32) -e 32 -a 32 --hardware nvidia";
    assert_eq!(run(call).status, 0);
    let listed = run(&format!("{call} --phases"));
    assert_eq!((listed.status, &*listed.stdout), (1, ""));
    assert!(listed.stderr.contains("1099511627776 elements: the limit is 4194304"));
}

#[test]
fn a_broken_vector_is_refused_with_the_widest_legal_access() {
    let run = run("banks (32,32):(34,1) (32,32) -e 32 -a 128 --hardware nvidia");
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(run.stderr.ends_with("the widest legal access is 64 bits\n"), "{}", run.stderr);
}

#[test]
fn swizzle_gives_the_layout_or_the_padding_that_does_better() {
    let found = figures(
        "swizzle (32,32):(32,1) -e 32 --access (32,32):(32,1) 32 nvidia --access (32,32) 32 nvidia",
    );
    assert_eq!((&found["swizzle"], &found["degree"]), (&json!("Sw<5,0,5>"), &json!(1)));
    assert_eq!(
        (&found["accesses"][1]["plain_degree"], &found["padding"]),
        (&json!(32), &Value::Null)
    );

    let stuck =
        figures("swizzle (32,33):(33,1) -e 32 --access ((8,4),(4,8)):((1,32),(8,128)) 32 nvidia");
    assert_eq!(stuck["conflict_free"], false);
    assert_eq!(stuck["padding"], json!({"elements": 3, "layout": "(32,33):(36,1)", "degree": 1}));
}

#[test]
fn info_describes_a_layout() {
    assert_eq!(
        run("info (128,64):(72,1)").stdout,
        "layout        (128,64):(72,1)
size          8192
rank          2
depth         1
cosize        9208
injective     yes
surjective    no
bijective     no
offsets       8192 from 0 to 9207, with 1016 holes
runs          128 of length 64
gaps          127 of length 8
vector width  8
contiguity    1, and by mode [1, 64]
"
    );
    let hopper = figures("info Sw<3,4,3>∘smem_ptr[16b]∘(8,64):(64,1)");
    assert_eq!(
        hopper["swizzle"],
        json!({"on_bytes": "Sw<3,4,3>", "on_elements": "Sw<3,3,3>", "base_alignment": 1024})
    );
    assert_eq!(figures("info (4,8):(1@0,1@1)")["coshape"], "(4,8)");
    assert_eq!(
        figures("info (32,32):(4096,1) --tv (32,32) -e 32 -a 128")["coalescing"]["efficiency"],
        0.5
    );
}

#[test]
fn info_gives_what_it_can_of_a_huge_irregular_layout() {
    let report = figures("info (1000000000,1000000000):(1000000007,1000000009)");
    assert_eq!((&report["injective"], report.get("gaps")), (&json!(true), Some(&Value::Null)));
}

#[test]
fn the_hardware_and_the_widths_are_never_assumed() {
    for line in [
        "banks 32:1 32:1 -e 32 -a 32",
        "banks 32:1 32:1 -e 32 -a 32 --hardware cdna3",
        "swizzle 32:1 -e 32",
        "swizzle 32:1 -e 32 --access 32:1 nvidia 32",
        "info 32:1 --tv 32:1 -e 32",
    ] {
        assert_eq!(run(line).status, 2, "{line}");
    }
}
