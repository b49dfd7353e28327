//! The GEMM, the MFMA tile and the check of atoms. Each also fails when it should.

use layout_dsl::atoms::Operand::{self, A, B, C};
use layout_dsl::atoms::catalogue::Atom;
use layout_dsl::atoms::{
    CDNA_32x32x8_F32F16F16_MFMA, CDNA3_16x16x16_F32F16F16_MFMA, MmaAtom, SM75_U32x4_LDSM_N,
};

use crate::cpu::Program;
use crate::gemm::Gemm;
use crate::{atom_check, mfma};

fn product(name: &str, instructions: &str, kernel: &str, call: &str) -> Program {
    let driver = format!("#define PRODUCT {call}\n{}", include_str!("shim/product.c"));
    Program::compile(name, instructions, kernel, &driver)
}

fn gemm(name: &str, kernel: &str) -> Program {
    product(name, "ptx.h", kernel, "gemm(a, b, c, m, n, k, lda, ldb, ldc, NULL)")
}

/// With padding after each row, in which the shim has put NaNs.
fn multiply(program: &Program, [m, n, k]: [i32; 3]) -> Result<String, String> {
    program.run(&[m, n, k, (k + 7) / 8 * 8, k / 8 * 8 + 16, n / 2 * 2 + 2, 0])
}

fn small() -> Gemm {
    Gemm { tile: [32, 32, 32], warps: [2, 1], ..Gemm::default() }
}

/// `atom` with another layout for one operand, which still reaches each element once.
fn miswired(atom: &MmaAtom, operand: Operand, layout: &str) -> MmaAtom {
    let mut layouts = Operand::ALL.map(|operand| *atom.layout(operand));
    layouts[operand as usize] = layout.parse().unwrap();
    let types = Operand::ALL.map(|operand| atom.element(operand));
    MmaAtom::new(
        atom.name(),
        atom.instruction(),
        atom.shape(),
        types,
        atom.thread_ids(),
        layouts.each_ref(),
    )
    .unwrap()
}

#[track_caller]
pub(crate) fn assert_fails(result: Result<String, String>, reason: &str) {
    assert!(
        result.as_ref().is_err_and(|text| text.contains(reason)),
        "{result:?} lacks {reason:?}"
    );
}

#[test]
fn the_default_gemm_equals_a_plain_one_and_checks_its_arguments() {
    let program = gemm("gemm", &Gemm::default().cuda().unwrap());
    for size in [[1, 1, 1], [128, 128, 64], [129, 131, 67], [50, 127, 333]] {
        multiply(&program, size).unwrap_or_else(|error| panic!("{size:?}: {error}"));
    }
    for arguments in [
        [8, 8, 8, 12, 8, 8, 0],
        [8, 8, 8, 8, 12, 8, 0],
        [8, 8, 8, 8, 8, 9, 0],
        [8, 8, 8, 8, 8, 8, 4],
    ] {
        assert_fails(program.run(&arguments), "misaligned");
    }
    for arguments in [
        [0, 8, 8, 8, 8, 8, 0],
        [8, 8, -8, 8, 8, 8, 0],
        [8, 8, 16, 8, 16, 8, 0],
        [8, 8, 8, 8, 8, 6, 0],
    ] {
        assert_fails(program.run(&arguments), "invalid value");
    }
}

#[test]
fn other_tiles_equal_a_plain_gemm_on_ragged_sizes() {
    let mut rng = fastrand::Rng::with_seed(7);
    let shapes = [
        ([16, 16, 32], [1, 1], 2),
        ([96, 48, 32], [3, 1], 5),
        ([48, 48, 96], [3, 1], 3),
        ([32, 64, 128], [1, 4], 2),
        ([64, 32, 64], [4, 2], 4),
    ];
    for (number, (tile, warps, stages)) in shapes.into_iter().enumerate() {
        let kernel = Gemm { tile, warps, stages, ..Gemm::default() }.cuda().unwrap();
        let program = gemm(&format!("gemm_{number}"), &kernel);
        for tiles_k in [1, 2, stages, stages + 2] {
            let [m, n, k] = tile.map(|extent| extent as i32);
            let size = [rng.i32(1..=2 * m), rng.i32(1..=2 * n), tiles_k as i32 * k - rng.i32(0..k)];
            multiply(&program, size)
                .unwrap_or_else(|error| panic!("{tile:?} on {size:?}: {error}"));
        }
    }
}

const WRONG_LAYOUTS: [(Operand, &str); 3] = [
    (A, "((4,8),(2,2,2)):((32,1),(16,128,8))"),
    (B, "((4,(2,4)),(2,2)):((16,(4,1)),(8,64))"),
    (C, "((4,(2,4)),(2,2)):((32,(8,1)),(16,4))"),
];

#[test]
fn a_wrong_layout_gives_a_wrong_gemm() {
    for (operand, layout) in WRONG_LAYOUTS {
        let atom = miswired(&small().atom, operand, layout);
        let program = gemm(&format!("wrong_{operand}"), &Gemm { atom, ..small() }.cuda().unwrap());
        assert_fails(multiply(&program, [32, 32, 32]), "wrong result");
    }
}

#[test]
fn the_shim_catches_races_overruns_and_bank_conflicts() {
    let kernel = small().cuda().unwrap();
    let faults = [
        ("                __syncthreads();\n", "", "wrong result"),
        ("\"n\"(STAGES - 2)", "\"n\"(STAGES - 1)", "wrong result"),
        ("2 * at_most(rest, 8)", "16", "outside the matrices"),
        ("rows - 1)", "rows)", "outside the matrices"),
        ("left + 1 < columns", "left < columns", "a store outside C"),
        (
            "2 * a_read(threadIdx.x, i, step)",
            "64 * (threadIdx.x % 16)",
            "bank conflict in ldmatrix",
        ),
    ];
    for (number, (right, wrong, reason)) in faults.into_iter().enumerate() {
        assert!(kernel.contains(right), "{right}");
        let program = gemm(&format!("fault_{number}"), &kernel.replace(right, wrong));
        assert_fails(multiply(&program, [30, 31, 195]), reason);
    }
}

#[test]
fn impossible_tiles_are_refused() {
    let cases = [
        ([128, 128, 48], [2, 2], 3, "K is 48"),
        ([128, 128, 0], [2, 2], 3, "K is 0"),
        ([100, 128, 64], [2, 2], 3, "has 100 elements"),
        ([128, 128, 64], [2, 2], 1, "at least 2 stages"),
        ([128, 128, 64], [8, 8], 3, "1 to 32 warps"),
        ([usize::MAX, 256, 64], [2, 2], 4, "shared memory"),
    ];
    for (tile, warps, stages, reason) in cases {
        let result = Gemm { tile, warps, stages, ..Gemm::default() }.cuda();
        assert_fails(result.map_err(|error| error.to_string()), reason);
    }
}

#[test]
fn one_wave_multiplies_a_tile() {
    let run = |name: &str, atom: &MmaAtom, tile: [usize; 3]| {
        let call = "launch(1, LANES, 0, NULL) ? (tile_product(a, b, c), 0) : 0";
        let [m, n, k] = tile.map(|extent| extent as i32);
        product(name, "mfma.h", &mfma::hip(atom, tile).unwrap(), call).run(&[m, n, k, k, k, n, 0])
    };
    let atom = CDNA3_16x16x16_F32F16F16_MFMA.atom();
    run("mfma_16", atom, [64, 64, 64]).unwrap();
    run("mfma_32", CDNA_32x32x8_F32F16F16_MFMA.atom(), [96, 32, 24]).unwrap();
    let wrong = miswired(atom, C, "((16,4),4):((16,1),4)");
    assert_fails(run("mfma_wrong", &wrong, [16, 32, 16]), "wrong result");
}

#[test]
fn the_check_of_atoms_tells_right_tables_from_wrong() {
    let run = |name: &str, atom: MmaAtom| {
        let program = atom_check::cuda([Atom::Mma(atom), Atom::Copy(*SM75_U32x4_LDSM_N.atom())]);
        Program::compile(name, "ptx.h", &program, "static void host_call(void) { run_current(); }")
            .run(&[])
    };
    let atom = small().atom;
    assert!(run("atoms", atom).unwrap().starts_with("2 atoms agree with the tables, 0 differ"));
    let (operand, layout) = WRONG_LAYOUTS[0];
    assert_fails(run("atoms_wrong", miswired(&atom, operand, layout)), "1 differ");
}
