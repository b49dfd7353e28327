//! The attention kernel.

use layout_dsl::emit::shim::Program;
use layout_dsl::numeric::Float16;

use crate::{attention, nvcc};

/// The largest difference from plain loops in `f64`, and the bank conflicts.
fn run(program: &Program, [heads, queries, keys, depth]: [usize; 4], scale: f32) -> (f64, usize) {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut random = |rows| {
        Vec::from_iter((0..heads * rows * depth).map(|_| Float16::from_f32(rng.f32() * 2.0 - 1.0)))
    };
    let (q, k, v, mut o) = (random(queries), random(keys), random(keys), random(queries));
    let buffers = [(&q).into(), (&k).into(), (&v).into(), (&mut o).into()];
    let run = program
        .run(buffers.into_iter().chain([heads.into(), queries.into(), keys.into(), scale.into()]))
        .unwrap();
    let at = |matrix: &[Float16], row: usize, column: usize| {
        f64::from(matrix[row * depth + column].to_f32())
    };
    let mut worst = 0.0_f64;
    for query in 0..heads * queries {
        let own = query / queries * keys..(query / queries + 1) * keys;
        let score = |key| {
            (0..depth).map(|i| at(&q, query, i) * at(&k, key, i)).sum::<f64>() * f64::from(scale)
        };
        let weights = Vec::from_iter(own.map(|key| (key, score(key).exp())));
        let total: f64 = weights.iter().map(|pair| pair.1).sum();
        for i in 0..depth {
            let right: f64 =
                weights.iter().map(|&(key, weight)| weight / total * at(&v, key, i)).sum();
            worst = std::cmp::max_by(worst, (at(&o, query, i) - right).abs(), f64::total_cmp);
        }
    }
    (worst, run.bank_conflicts)
}

#[test]
fn attention_is_right_on_ragged_sizes() {
    // At a scale of 16 the scores are past what `expf` holds, unless the peak is taken from them.
    let cases = [
        (64, vec![([1, 1, 1], 0.125), ([2, 70, 130], 0.5), ([1, 20, 200], 16.0)]),
        (16, vec![([1, 64, 65], -1.0)]),
        (128, vec![([1, 33, 128], 0.25)]),
    ];
    for (depth, sizes) in cases {
        let program = Program::cuda(&attention::cuda(depth).unwrap(), "attention").unwrap();
        for ([heads, queries, keys], scale) in sizes {
            let (error, conflicts) = run(&program, [heads, queries, keys, depth], scale);
            assert!(
                error < 2e-3 && conflicts == 0,
                "{error} and {conflicts} on {queries} x {keys} x {depth}"
            );
        }
    }
}

#[test]
#[ignore = "skipped: it needs nvcc, and `.ci/run cuda` runs it"]
fn attention_runs_on_tensor_cores_without_spills() {
    let compiled = nvcc::compile(
        "attention",
        &attention::cuda(64).unwrap(),
        "sm_80",
        &["-cubin", "-Werror=all-warnings"],
    );
    let main_loop = compiled.main_loop();
    let counts = ["HMMA", "LDS", "SHFL", "BAR"]
        .map(|name| main_loop.iter().filter(|text| text.contains(name)).count());
    assert!(!compiled.spills());
    assert_eq!(counts, [64, 32, 6, 2]);
}
