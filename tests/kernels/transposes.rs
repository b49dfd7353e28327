//! The transposes.

use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::cpu::Program;
use crate::products::assert_fails;
use crate::transpose;

fn compile(name: &str, kernel: &str) -> Program {
    Program::compile(name, "ptx.h", kernel, include_str!("shim/transpose.c"))
}

#[test]
fn the_cuda_transpose_is_right_on_ragged_sizes() {
    for side in [32, 64] {
        let program = compile(&format!("transpose_{side}"), &transpose::cuda(side).unwrap());
        for size in [[1, 1], [64, 64], [65, 63], [1, 200], [130, 3], [97, 150]] {
            program.run(&size).unwrap_or_else(|error| panic!("{side} on {size:?}: {error}"));
        }
        assert_fails(program.run(&[0, 5]), "invalid value");
    }
}

#[test]
fn a_wrong_layout_or_a_missing_barrier_gives_a_wrong_transpose() {
    let kernel = transpose::cuda(32).unwrap();
    let faults = [("tile[tile_read(", "tile[tile_write("), ("__syncthreads();", "")];
    for (number, (right, wrong)) in faults.into_iter().enumerate() {
        let program = compile(&format!("transpose_fault_{number}"), &kernel.replace(right, wrong));
        assert_fails(program.run(&[32, 32]), "wrong result");
    }
}

#[test]
fn the_wgsl_transpose_is_valid() {
    for side in [32, 64] {
        let text = transpose::wgsl(side).unwrap();
        let module = naga::front::wgsl::parse_str(&text)
            .unwrap_or_else(|e| panic!("{}", e.emit_to_string(&text)));
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        assert_eq!(module.entry_points[0].workgroup_size, [256, 1, 1]);
    }
}
