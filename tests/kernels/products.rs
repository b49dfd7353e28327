//! The GEMM, the MFMA tile and the check of atoms. Each also fails when it should.

use layout_dsl::atoms::Operand::{self, A, B, C};
use layout_dsl::atoms::catalogue::Atom;
use layout_dsl::atoms::{CDNA_32x32x8_F32F16F16_MFMA, CDNA3_16x16x16_F32F16F16_MFMA, MmaAtom};
use layout_dsl::emit::shim::{Argument, Program, Run};
use layout_dsl::numeric::Float16;

use crate::gemm::Gemm;
use crate::{Result, assert_fails, atom_check, mfma};

/// Compares what `call` makes of A, B and C with a plain product. Padding holds NaNs, and small
/// integers keep every sum exact.
fn product(
    [m, n, k]: [usize; 3],
    [lda, ldb, ldc]: [usize; 3],
    call: impl FnOnce([Argument<'_>; 3]) -> Result<Run>,
) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut matrix = |rows: usize, stride: usize| -> Vec<f32> {
        let element = |at| if at % stride < k { f32::from(rng.i8(-4..=4)) } else { f32::NAN };
        (0..(rows - 1) * stride + k).map(element).collect()
    };
    let (a, b, mut c) = (matrix(m, lda), matrix(n, ldb), vec![0.5_f32; (m - 1) * ldc + n]);
    let [a_half, b_half] =
        [&a, &b].map(|x| Vec::from_iter(x.iter().map(|&x| Float16::from_f32(x))));
    let run = call([(&a_half).into(), (&b_half).into(), (&mut c).into()])?;
    for (at, &found) in c.iter().enumerate() {
        let (row, column) = (at / ldc, at % ldc);
        let sum = || (0..k).map(|i| a[row * lda + i] * b[column * ldb + i]).sum();
        if found != if column < n { sum() } else { 0.5 } {
            return Err(format!("wrong result at ({row},{column}): {found}").into());
        }
    }
    if run.bank_conflicts > 0 { Err("bank conflicts".into()) } else { Ok(()) }
}

fn gemm(kernel: &str) -> Program {
    Program::cuda(kernel, "gemm").unwrap_or_else(|error| panic!("{error}"))
}

fn multiply(program: &Program, size @ [_, n, k]: [usize; 3]) -> Result<()> {
    let strides = [k.next_multiple_of(8), k / 8 * 8 + 16, n / 2 * 2 + 2];
    let numbers = size.into_iter().chain(strides).map(Argument::from);
    product(size, strides, |buffers| Ok(program.run(buffers.into_iter().chain(numbers))?))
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

#[test]
fn the_default_gemm_equals_a_plain_one_and_checks_its_arguments() {
    let skewed = "cudaError_t skewed(const char *a, void *b, float *c, int m, int n, int k, int lda, \
                  int ldb, int ldc, int skew) { return gemm(a + skew, b, c, m, n, k, lda, ldb, ldc, 0); }";
    let program = gemm(&Gemm::default().cuda().unwrap());
    for size in [[1, 1, 1], [128, 128, 64], [129, 131, 67], [50, 127, 333]] {
        multiply(&program, size).unwrap_or_else(|error| panic!("{size:?}: {error}"));
    }
    let program = Program::cuda(&(small().cuda().unwrap() + skewed), "skewed").unwrap();
    for (numbers, reason) in [
        ([8, 8, 8, 12, 8, 8, 0], "misaligned"),
        ([8, 8, 8, 8, 12, 8, 0], "misaligned"),
        ([8, 8, 8, 8, 8, 9, 0], "misaligned"),
        ([8, 8, 8, 8, 8, 8, 8], "misaligned"),
        ([0, 8, 8, 8, 8, 8, 0], "invalid value"),
        ([8, 8, -8, 8, 8, 8, 0], "invalid value"),
        ([8, 8, 16, 8, 16, 8, 0], "invalid value"),
        ([8, 8, 8, 8, 8, 6, 0], "invalid value"),
        ([1 << 30, 1 << 30, 8, 8, 8, 1 << 30, 0], "invalid value"),
    ] {
        let buffers = [(); 3].map(|()| Argument::from(&[0_u8; 0][..]));
        assert_fails(program.run(buffers.into_iter().chain(numbers.map(Argument::from))), reason);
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
    for (tile, warps, stages) in shapes {
        let kernel = Gemm { tile, warps, stages, ..Gemm::default() }.cuda().unwrap();
        let program = gemm(&kernel);
        for tiles_k in [1, 2, stages, stages + 2] {
            let [m, n, k] = tile;
            let size = [rng.usize(1..=2 * m), rng.usize(1..=2 * n), tiles_k * k - rng.usize(0..k)];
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
        let program = gemm(&Gemm { atom, ..small() }.cuda().unwrap());
        assert_fails(multiply(&program, [32, 32, 32]), "wrong result");
    }
}

#[test]
fn the_shim_catches_races_and_overruns() {
    let kernel = small().cuda().unwrap();
    let faults = [
        ("        __syncthreads();\n", "", "wrong result"),
        ("wait_group 1", "wait_group 2", "wrong result"),
        ("m - 1", "m", "outside the buffers"),
        ("if (tile < tiles - 2)", "if (tile < tiles)", "outside the buffers"),
    ];
    for (right, wrong, reason) in faults {
        assert!(kernel.contains(right), "{right}");
        assert_fails(multiply(&gemm(&kernel.replace(right, wrong)), [30, 31, 195]), reason);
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
        ([256, 256, 64], [2, 2], 4, "shared memory in bytes is 262144"),
        ([usize::MAX, 256, 64], [2, 2], 4, "shared memory"),
    ];
    for (tile, warps, stages, reason) in cases {
        let result = Gemm { tile, warps, stages, ..Gemm::default() }.cuda();
        assert_fails(result, reason);
    }
}

#[test]
fn one_wave_multiplies_a_tile() {
    let run = |atom: &MmaAtom, size @ [_, n, k]: [usize; 3]| {
        let program = Program::hip(&mfma::hip(atom, size)?, "tile_product")?;
        product(size, [k, k, n], |buffers| Ok(program.run(buffers)?))
    };
    let atom = CDNA3_16x16x16_F32F16F16_MFMA.atom();
    run(atom, [64, 64, 64]).unwrap();
    run(CDNA_32x32x8_F32F16F16_MFMA.atom(), [96, 32, 24]).unwrap();
    let wrong = miswired(atom, C, "((16,4),4):((16,1),4)");
    assert_fails(run(&wrong, [16, 32, 16]), "wrong result");
}

#[test]
fn the_check_of_atoms_tells_right_tables_from_wrong() {
    let run = |atom: MmaAtom| -> Result<String> {
        let loads = atom_check::atoms().filter(|atom| matches!(atom, Atom::Copy(_)));
        let text = atom_check::cuda(loads.chain([Atom::Mma(atom)]))?;
        Ok(Program::cuda(&text, "main")?.run([])?.output)
    };
    let atom = small().atom;
    assert!(run(atom).unwrap().starts_with("7 atoms agree with the tables, 0 differ"));
    let (operand, layout) = WRONG_LAYOUTS[0];
    assert_fails(run(miswired(&atom, operand, layout)), "1 differ");
}
