//! The transposes.

use layout_dsl::emit::shim::Program;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::{Result, assert_fails, transpose};

fn check(program: &Program, [rows, columns]: [usize; 2]) -> Result<()> {
    let from = Vec::from_iter((0..rows * columns).map(|i| i as f32 + 1.0));
    let mut to = vec![0.0_f32; from.len()];
    program.run([(&from).into(), (&mut to).into(), rows.into(), columns.into()])?;
    let is_right = (0..from.len()).all(|i| to[i % columns * rows + i / columns] == from[i]);
    if is_right { Ok(()) } else { Err("wrong result".into()) }
}

#[test]
fn the_cuda_transpose_is_right_on_ragged_sizes() {
    for side in [32, 64] {
        let program = Program::cuda(&transpose::cuda(side).unwrap(), "transpose").unwrap();
        for size in [[1, 1], [64, 64], [65, 63], [1, 200], [130, 3], [97, 150]] {
            check(&program, size).unwrap_or_else(|error| panic!("{side} on {size:?}: {error}"));
        }
        assert_fails(check(&program, [0, 5]), "invalid value");
    }
}

#[test]
fn a_missing_barrier_gives_a_wrong_transpose() {
    let kernel = transpose::cuda(32).unwrap().replace("__syncthreads();", "");
    assert_fails(check(&Program::cuda(&kernel, "transpose").unwrap(), [32, 32]), "wrong result");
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
