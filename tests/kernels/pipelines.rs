//! The GEMMs for Hopper and Blackwell on the shim, and the faults that it finds in them.

use layout_dsl::emit::shim::{Argument, Program};
use layout_dsl::hardware::ScaledFormat;
use layout_dsl::numeric::Float16;
use layout_dsl::{Layout, tensor::Tensor};

use crate::pipelined::blackwell::Blackwell;
use crate::pipelined::hopper::Hopper;
use crate::{Result, assert_fails};

/// The shim puts a buffer's end on a page, so this aligns its start for TMA.
fn padded<T: Clone>(mut values: Vec<T>, filler: T) -> Vec<T> {
    values.resize(values.len().next_multiple_of(128), filler);
    values
}

/// Runs a GEMM on two processors, and compares it with the `plain` one of each row and column.
fn compare(
    program: &Program,
    inputs: [Argument<'_>; 2],
    [m, n, k, lda, ldb]: [usize; 5],
    more: Vec<Argument<'_>>,
    plain: impl Fn(usize, usize) -> f32,
) -> Result<()> {
    let (ldc, untouched) = (n / 8 * 8 + 8, Float16::from_f32(0.5));
    let mut c = padded(vec![untouched; m * ldc], untouched);
    let numbers = [m, n, k, lda, ldb, ldc, 2].map(Argument::from);
    let run =
        program.run(inputs.into_iter().chain([(&mut c).into()]).chain(numbers).chain(more))?;
    for (at, &found) in c.iter().enumerate() {
        let (row, column) = (at / ldc, at % ldc);
        if found
            != if row < m && column < n { Float16::from_f32(plain(row, column)) } else { untouched }
        {
            return Err(format!("wrong result at ({row},{column}): {found}").into());
        }
    }
    if run.bank_conflicts > 0 { Err("bank conflicts".into()) } else { Ok(()) }
}

/// Padding holds NaNs, and small integers keep every sum exact.
fn multiply(program: &Program, [m, n, k]: [usize; 3]) -> Result<()> {
    let (mut rng, lda, ldb) = (fastrand::Rng::with_seed(1), k.next_multiple_of(8), k / 8 * 8 + 16);
    let [a, b] = [(m, lda), (n, ldb)].map(|(rows, stride)| {
        let element = |at| if at % stride < k { f32::from(rng.i8(-4..=4)) } else { f32::NAN };
        padded((0..rows * stride).map(element).collect(), f32::NAN)
    });
    let halves = [&a, &b].map(|x| Vec::from_iter(x.iter().map(|&x| Float16::from_f32(x))));
    compare(
        program,
        halves.each_ref().map(Argument::from),
        [m, n, k, lda, ldb],
        vec![],
        |row, column| (0..k).map(|i| a[row * lda + i] * b[column * ldb + i]).sum(),
    )
}

fn program(text: Result<String>, name: &str) -> Program {
    text.and_then(|text| Ok(Program::cuda(&text, name)?)).unwrap_or_else(|error| panic!("{error}"))
}

/// Each replacement in the `kernel` must make `run` fail for its reason.
fn plant(kernel: &str, name: &str, faults: &[[&str; 3]], run: impl Fn(&Program) -> Result<()>) {
    run(&program(Ok(kernel.into()), name)).unwrap();
    for [right, wrong, reason] in faults {
        assert!(kernel.contains(right), "{right}");
        let error = run(&program(Ok(kernel.replace(right, wrong)), name)).expect_err(right);
        assert!(error.to_string().contains(reason), "{right}: {error}");
    }
}

#[test]
fn the_hopper_gemm_equals_a_plain_one_on_ragged_sizes() {
    for (gemm, sizes) in [
        (Hopper::default(), &[[1, 1, 1], [129, 261, 150]][..]),
        // More tiles down than a band has, and every swizzle.
        (Hopper { tile: [64, 64, 16], stages: 2 }, &[[1100, 70, 9]]),
        (Hopper { tile: [192, 64, 32], stages: 3 }, &[[100, 130, 130]]),
        (Hopper { tile: [64, 192, 128], stages: 2 }, &[[131, 150, 200]]),
    ] {
        let program = program(gemm.cuda(), "hopper_gemm");
        for &size in sizes {
            multiply(&program, size)
                .unwrap_or_else(|error| panic!("{gemm:?} on {size:?}: {error}"));
        }
    }
}

#[test]
fn the_shim_catches_faults_in_the_hopper_gemm() {
    let kernel = Hopper { tile: [64, 64, 32], stages: 2 }.cuda().unwrap();
    let faults = [
        ["SWIZZLE_64B", "SWIZZLE_128B", "narrower than its swizzle"],
        ["0x8000002000000000", "0x4000002000000000", "wrong result"],
        ["0x8000002000000000", "0x8000001000000000", "wrong result"],
        ["[%0], 8192;", "[%0], 4096;", "waits for ever at mbarrier"],
        ["[%0], 8192;", "[%0], 8208;", "waits for ever at mbarrier"],
        ["wait_group.sync.aligned 1", "wait_group.sync.aligned 2", "wrong result"],
        ["wait_group.read 0", "wait_group.read 1", "wrong result"],
        ["\"fence.proxy.async.shared::cta;\"", "\"\"", "no fence.proxy.async"],
        ["cp.async.bulk.wait_group 0;", "", "ends before its cp.async.bulk"],
    ];
    plant(&kernel, "hopper_gemm", &faults, |program| multiply(program, [130, 60, 100]));
}

#[test]
fn the_launcher_refuses_what_tma_cannot_reach() {
    let program = program(Hopper { tile: [64, 64, 16], stages: 2 }.cuda(), "hopper_gemm");
    for (bytes, numbers, reason) in [
        (16, [8, 8, 8, 8, 8, 8, 1], "misaligned"),
        (128, [8, 8, 8, 12, 8, 8, 1], "misaligned"),
        (128, [8, 8, 8, 8, 8, 12, 1], "misaligned"),
        (128, [8, 8, 16, 16, 8, 8, 1], "invalid value"),
        (128, [8, 8, 8, 8, 8, 8, 0], "invalid value"),
        (128, [1 << 30, 1 << 30, 8, 8, 8, 1 << 30, 1], "invalid value"),
    ] {
        let buffers = [(); 3].map(|()| Argument::from(&vec![0_u8; bytes]));
        assert_fails(program.run(buffers.into_iter().chain(numbers.map(Argument::from))), reason);
    }
}

#[test]
fn impossible_hopper_tiles_are_refused() {
    for (tile, stages, reason) in [
        ([128, 256, 64], 1, "2 to 64 stages"),
        ([128, 256, 64], 5, "shared memory"),
        ([128, 200, 64], 3, "N is 200"),
        ([128, 512, 64], 2, "SM90_64x512x16"),
        ([96, 128, 64], 3, "96 elements along MN"),
        ([128, 128, 24], 3, "24 elements along K"),
        ([0, 128, 64], 3, "0 elements along MN"),
        ([usize::MAX, 128, 64], 3, "threads"),
    ] {
        assert_fails(Hopper { tile, stages }.cuda(), reason);
    }
}

#[test]
fn the_blackwell_gemm_equals_a_plain_one_on_ragged_sizes() {
    for (gemm, sizes) in [
        (Blackwell::default(), &[[1, 1, 1], [129, 261, 150]][..]),
        // Each accumulator is used twice.
        (Blackwell { tile: [64, 16], stages: 2, format: None }, &[[520, 70, 40]]),
        (Blackwell { tile: [192, 128], stages: 2, format: None }, &[[100, 200, 200]]),
    ] {
        let program = program(gemm.cuda(), "blackwell_gemm");
        for &size in sizes {
            multiply(&program, size)
                .unwrap_or_else(|error| panic!("{gemm:?} on {size:?}: {error}"));
        }
    }
}

#[test]
fn the_shim_catches_faults_in_the_blackwell_gemm() {
    let kernel = Blackwell { tile: [64, 32], stages: 2, format: None }.cuda().unwrap();
    let faults = [
        ["0x8000402000000000", "0x8000002000000000", "no K-major descriptor"],
        ["0x8000402000000000", "0x4000402000000000", "wrong result"],
        // bf16 for A.
        ["0x8100010u", "0x8100090u", "wrong result"],
        [
            "[%0], 128;\" :  : \"r\"(((unsigned)__cvta_generic_to_shared(allocation)",
            "[%0], 64;\" :  : \"r\"(((unsigned)__cvta_generic_to_shared(allocation)",
            "not allocated",
        ],
        ["quarter * 2097152", "(quarter ^ 1) * 2097152", "another warp's lanes"],
        ["tcgen05.wait::ld.sync.aligned;", "", "ends before its tcgen05.ld"],
        [
            "tcgen05.dealloc.cta_group::1.sync.aligned.b32 %0, 128;",
            "",
            "ends before its allocation",
        ],
    ];
    plant(&kernel, "blackwell_gemm", &faults, |program| multiply(program, [300, 60, 70]));
}

/// Each block of 16 has a magnitude of its own, so that a scale from another place shows. All are
/// small multiples of powers of two that every format holds, which keeps the sums exact.
fn multiply_scaled(program: &Program, format: ScaledFormat, [m, n, k]: [usize; 3]) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut matrix = |rows: usize, tensor_scale| -> Result<_> {
        let mut values = Vec::new();
        for _ in 0..rows {
            for first in (0..k).step_by(16) {
                let unit = [0.25, 0.5, 1.0, 2.0][rng.usize(..4)];
                let block = (0..16).map(|i| if i == 0 { 6.0 } else { f32::from(rng.i8(-4..=4)) });
                values.extend(block.take(k - first).map(|value| value * unit));
            }
        }
        let matrix = Tensor::new(values, Layout::row_major(&[rows as i64, k as i64].into())?)?;
        let packed = format.quantize_with(&matrix, tensor_scale)?;
        let kept = Vec::from_iter((0..rows * k).map(|at| packed.get([at / k, at % k, 0]).unwrap()));
        Ok((padded(packed.values, 0xff), packed.scales, kept))
    };
    let ((a, a_scales, a_kept), (b, b_scales, b_kept)) = (matrix(m, 2.0)?, matrix(n, 4.0)?);
    let (stride, more) =
        (k.next_multiple_of(32), vec![(&a_scales).into(), (&b_scales).into(), 8.0.into()]);
    compare(program, [(&a).into(), (&b).into()], [m, n, k, stride, stride], more, |row, column| {
        (0..k).map(|i| a_kept[row * k + i] * b_kept[column * k + i]).sum::<f64>() as f32
    })
}

#[test]
fn the_block_scaled_gemm_equals_a_plain_one_in_every_format() {
    // One accumulator, and two chunks of scales each way.
    let wide = Blackwell { tile: [256, 128], stages: 2, format: Some(ScaledFormat::Nvfp4) };
    let defaults =
        ScaledFormat::ALL.iter().map(|&format| (Blackwell::scaled(format), [130, 40, 290]));
    for (gemm, size) in defaults.chain([(wide, [140, 300, 150])]) {
        multiply_scaled(&program(gemm.cuda(), "scaled_gemm"), gemm.format.unwrap(), size)
            .unwrap_or_else(|error| panic!("{gemm:?}: {error}"));
    }
}

#[test]
fn a_wrong_scale_gives_a_wrong_gemm() {
    let format = ScaledFormat::Mxfp4;
    let faults = [
        // The scale ids of A, and of B.
        ["0x48a004a0u", "0x8a004a0u", "wrong result"],
        ["0x48a004a0u", "0x48a00480u", "wrong result"],
        // The step between groups of 8 rows of scales.
        ["0x400800000000", "0x400400000000", "wrong result"],
    ];
    plant(&Blackwell::scaled(format).cuda().unwrap(), "scaled_gemm", &faults, |program| {
        assert_fails(multiply_scaled(program, format, [1, 1, 31]), "invalid value");
        multiply_scaled(program, format, [50, 50, 128])
    });
}

#[test]
fn impossible_blackwell_tiles_are_refused() {
    let scaled = Some(ScaledFormat::Mxfp4);
    for (tile, format, reason) in [
        ([512, 64], None, "SM100_128x512x16"),
        ([96, 64], None, "N is 96"),
        ([64, 256], scaled, "multiple of 128"),
        ([128, 64], scaled, "K is 64"),
    ] {
        assert_fails(Blackwell { tile, stages: 2, format }.cuda(), reason);
    }
}
