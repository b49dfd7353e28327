//! The emitted host code, compiled against a driver that prints its arguments.

use std::path::Path;
use std::process::Command;

use layout_dsl::SymbolicLayout;
use layout_dsl::hardware::{SwizzleMode, Tma, TmaDataType, TmaOptions};

use crate::layout;

const DRIVER: &str = r#"#pragma once
#include <stdint.h>
#include <stdio.h>
typedef uint64_t cuuint64_t;
typedef uint32_t cuuint32_t;
typedef int CUresult, CUtensorMap;
enum { CUDA_SUCCESS, CU_TENSOR_MAP_DATA_TYPE_UINT16 = 1, CU_TENSOR_MAP_DATA_TYPE_UINT64 = 4,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B = 13, CU_TENSOR_MAP_SWIZZLE_NONE = 0, CU_TENSOR_MAP_SWIZZLE_128B = 3,
    CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE };
static CUresult cuTensorMapEncodeTiled(CUtensorMap *map, int type, int rank, void *base, const cuuint64_t *dims,
    const cuuint64_t *strides, const cuuint32_t *box, const cuuint32_t *steps, int interleave, int swizzle, int l2, int fill) {
    printf("%d %d", type, swizzle);
    for (int i = 0; i < rank; i++)
        printf(" %llu %llu %u", (unsigned long long)dims[i], i ? (unsigned long long)strides[i - 1] : 0, box[i] * steps[i]);
    return CUDA_SUCCESS;
}
"#;

fn copies() -> Vec<(SymbolicLayout, Tma)> {
    let (swizzled, plain) = ("Sw<3,4,3> o smem_ptr[16b] o (8,64):(64,1)", "(8,64):(64,1)");
    let copies = [
        ("(?m,?k):(?ld,1)", swizzled, TmaOptions::load(16)),
        ("(?m,?k,?b):(?k,1,?m*?k)", plain, TmaOptions::store(16)),
        ("(?m,?k):(?ld,1)", plain, TmaOptions::store(16)),
        ("((?m,?b),?k{div=24}):((4*?ld,64),1)", plain, TmaOptions::load(16)),
        ("(ceil_div(?m,3),?):(?,1)", plain, TmaOptions::load(4)),
        ("(?m,?k):(?ld,1)", plain, TmaOptions::load(16).moved_as(TmaDataType::Uint64)),
    ];
    let plan = |(global, shared, options): (&str, &str, _)| {
        let global = global.parse().unwrap();
        (global, Tma::symbolic(&global, &layout(shared), &[8, 64].into(), options).unwrap())
    };
    copies.map(plan).into()
}

#[test]
fn it_refuses_and_encodes_as_binding_does() {
    let (mut source, mut calls, mut wanted) = (String::new(), String::new(), Vec::new());
    let mut rng = fastrand::Rng::with_seed(1);
    let values =
        [96, 96, 96, 96, 192, 480, 960, 1, 0, -96, 98, 100, 4095, 3 << 31, 1 << 39, i64::MAX - 31];
    for (number, (global, tma)) in copies().iter().enumerate() {
        source += &tma.host_code(&format!("encode{number}")).unwrap();
        let mut accepted = 0;
        for _ in 0..150 {
            let inputs = Vec::from_iter(
                global.inputs().map(|name| (name, values[rng.usize(..values.len())])),
            );
            let base = [1024, 1024, 1024, 1024, 1040, 1032][rng.usize(..6)];
            let arguments: String = inputs.iter().map(|(_, value)| format!(", {value}")).collect();
            let call = format!("encode{number}(0, (void *){base}{arguments})");
            calls += &format!("puts({call} ? \"refused\" : \"\");\n");
            // The host code has no need of the tensor's size, which may overflow.
            let result = match tma.bind(&inputs).and_then(|bound| bound.tensor_map()) {
                _ if base % tma.global_alignment() != 0 => Some("refused".into()),
                Err(error) if error.to_string().contains("overflow") => None,
                Err(_) => Some("refused".into()),
                Ok(map) => {
                    accepted += 1;
                    let dimensions = map
                        .dims()
                        .iter()
                        .zip([0].iter().chain(map.strides()))
                        .zip(map.box_extents());
                    let dimensions: String = dimensions
                        .map(|((dim, stride), extent)| format!(" {dim} {stride} {extent}"))
                        .collect();
                    Some(format!(
                        "{} {}{dimensions}",
                        map.data_type() as u8,
                        map.swizzle_mode() as u8
                    ))
                }
            };
            wanted.push((call, result));
        }
        assert!(accepted > 5, "{global}: {accepted}");
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("host_code");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("cuda.h"), DRIVER).unwrap();
    std::fs::write(folder.join("main.c"), format!("{source}int main(void) {{\n{calls}}}\n"))
        .unwrap();
    let mut cc = Command::new("cc");
    let built = cc
        .current_dir(&folder)
        .args(["-I.", "-Wall", "-Werror", "-ftrapv", "main.c", "-o", "main"])
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let printed =
        String::from_utf8(Command::new(folder.join("main")).output().unwrap().stdout).unwrap();
    assert_eq!(printed.lines().count(), wanted.len());
    for (line, (call, result)) in printed.lines().zip(wanted) {
        assert_eq!(line, result.as_deref().unwrap_or(line), "{call}");
    }
}

#[test]
fn a_store_refuses_a_stride_of_0_that_comes_at_run_time() {
    let (global, shared) = ("(?m,64):(?ld,1)".parse().unwrap(), layout("(8,64):(64,1)"));
    let bind = |options, m| {
        Tma::symbolic(&global, &shared, &[8, 64].into(), options)?.bind(&[("m", m), ("ld", 0)])
    };
    assert!(bind(TmaOptions::store(16), 2).unwrap_err().to_string().contains("twice"));
    assert!(bind(TmaOptions::store(16), 1).is_ok() && bind(TmaOptions::load(16), 2).is_ok());
}

#[test]
fn names_that_c_cannot_use_are_refused() {
    for (global, name) in [
        ("?n:1", "f(); g"),
        ("?int:1", "f"),
        ("?tma_map:1", "f"),
        ("?int64_t:1", "f"),
        ("?n:1", "CUresult"),
    ] {
        let tma = Tma::symbolic(
            &global.parse().unwrap(),
            &layout("64"),
            &"64".parse().unwrap(),
            TmaOptions::load(16),
        );
        assert!(tma.unwrap().host_code(name).is_err(), "{global} {name}");
    }
}

#[test]
#[ignore = "needs nvcc"]
fn it_compiles_with_the_real_header_whose_numbers_are_ours() {
    use TmaDataType::*;
    let code =
        |(number, (_, tma)): (usize, &(_, Tma))| tma.host_code(&format!("encode{number}")).unwrap();
    let mut source: String = copies().iter().enumerate().map(code).collect();
    for own in [
        Uint8, Uint16, Uint32, Int32, Uint64, Int64, Float16, Float32, Float64, BFloat16, TFloat32,
        Packed4,
    ] {
        source +=
            &format!("static_assert(CU_TENSOR_MAP_DATA_TYPE_{} == {});\n", own.name(), own as u8);
    }
    for (&own, name) in SwizzleMode::ALL.iter().zip(["NONE", "32B", "64B", "128B", "128B_ATOM_32B"])
    {
        source += &format!("static_assert(CU_TENSOR_MAP_SWIZZLE_{name} == {});\n", own as u8);
    }
    crate::nvcc::compile("tensor_maps", &source, "sm_90a", &["-c"]);
}
