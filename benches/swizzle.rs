//! The search for a swizzle beside trying each one on every phase: `cargo bench -p layout-benches --bench swizzle`.

use std::hint::black_box;
use std::time::Instant;

use layout_dsl::analysis::Hardware::{Cdna3Read, Cdna3Write, Nvidia};
use layout_dsl::analysis::{Access, Hardware, bank_phases, best_swizzle};
use layout_dsl::{Layout, Swizzle};

/// The lowest degree of any swizzle, trying the fewest bits first and stopping at 1.
fn enumerate(tile: &Layout, element_bits: u32, accesses: &[Access]) -> usize {
    let top = tile.cosize().next_power_of_two().ilog2();
    let swizzles = (1..=top / 2).flat_map(|bits| {
        (0..=top - 2 * bits).flat_map(move |base| {
            (bits..=top - bits - base)
                .map(move |shift| Swizzle::new(bits, base, shift as i32).unwrap())
        })
    });
    let mut best = usize::MAX;
    for swizzle in std::iter::once(Swizzle::IDENTITY).chain(swizzles) {
        let smem = tile.swizzled(swizzle, 0).unwrap();
        let degree = accesses.iter().try_fold(1, |worst, Access { tv, bits, hardware, .. }| {
            let phases = bank_phases(&smem, tv, element_bits, *bits, *hardware).ok()?;
            Some(phases.map(|phase| phase.degree).fold(worst, usize::max))
        });
        best = best.min(degree.unwrap_or(usize::MAX));
        if best == 1 {
            break;
        }
    }
    best
}

fn compare(name: &str, tile: &str, element_bits: u32, accesses: &[(&str, u32, Hardware)]) {
    let tile: Layout = tile.parse().unwrap();
    let access =
        |&(tv, bits, hardware): &(&str, _, _)| Access::new(&tv.parse().unwrap(), bits, hardware);
    let accesses: Vec<_> = accesses.iter().map(access).collect();
    let choice = best_swizzle(&tile, element_bits, &accesses).unwrap();
    let jobs: [&dyn Fn() -> usize; 2] =
        [&|| best_swizzle(black_box(&tile), element_bits, &accesses).unwrap().degree, &|| {
            enumerate(black_box(&tile), element_bits, &accesses)
        }];
    let mut least = [f64::MAX; 2];
    for _ in 0..30 {
        for (job, least) in jobs.iter().zip(&mut least) {
            let start = Instant::now();
            assert_eq!(job(), choice.degree);
            *least = least.min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    let ([ours, theirs], swizzle, degree) = (least, choice.swizzle, choice.degree);
    println!(
        "{name:<28} {swizzle} degree {degree}  {ours:7.4} ms  enumerating {theirs:8.3} ms  {:6.0} x",
        theirs / ours
    );
}

fn main() {
    let fill = ("((8,16),(8,8)):((1024,1),(128,16))", 128, Nvidia);
    let ldmatrix = ("((16,2),(8,8,4)):((1,1024),(128,16,2048))", 128, Nvidia);
    compare("Ampere 128 x 64 f16", "(128,64):(64,1)", 16, &[fill, ldmatrix]);

    let (rows, columns) = (("(32,32):(32,1)", 32, Nvidia), ("(32,32):(1,32)", 32, Nvidia));
    compare("transpose 32 x 32 f32", "(32,32):(32,1)", 32, &[rows, columns]);

    let fill = ("((4,64),8):((512,1),64)", 128, Cdna3Write);
    let operand = ("((16,4),(8,4)):((1,512),(64,16))", 128, Cdna3Read);
    compare("MI300 64 x 32 f16", "(64,32):(32,1)", 16, &[fill, operand]);

    let (rows, columns) = (("(96,256):(256,1)", 32, Nvidia), ("(256,96):(1,256)", 32, Nvidia));
    let blocks = ("((4,8),(64,12)):((1,256),(4,2048))", 32, Nvidia);
    compare("three ways, 256 x 96 f32", "(256,96):(96,1)", 32, &[rows, columns, blocks]);
}
