//! Conversion plans beside Triton's, and the time to make one: `cargo bench -p layout-benches --bench plans`.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

use layout_dsl::LinearLayout;
use layout_dsl::convert::{Gpu, Planner, Step};

#[path = "../tests/support/vectors.rs"]
mod vectors;

/// The least of many runs, in microseconds.
fn time<T>(job: impl Fn() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed().as_secs_f64() * 1e6
    };
    (0..200).map(once).fold(f64::MAX, f64::min)
}

fn main() {
    let (mut kinds, mut times) = (BTreeMap::<_, [usize; 4]>::new(), [const { Vec::new() }; 3]);
    for row in &vectors::rows("linear/conversions.tsv")[1..] {
        let [source, target] = [3, 4]
            .map(|field| format!("{}->{}", row[field], row[1]).parse::<LinearLayout>().unwrap());
        let number = |field: usize| row[field].parse::<usize>().unwrap();
        let planner = Planner::new(Gpu::Sm90, number(2) as u32);
        let limited = planner.with_scratch(number(9));
        let plan = limited.convert(&source, &target).unwrap();
        let selects =
            plan.program().steps.iter().filter(|step| matches!(step, Step::Select { .. })).count();
        let figures = [1, plan.cost().instructions(), (5..9).map(number).sum(), selects];
        for kind in [row[0].clone(), "all".into()] {
            kinds
                .entry(kind)
                .or_default()
                .iter_mut()
                .zip(figures)
                .for_each(|(sum, more)| *sum += more);
        }
        times[0].extend(
            [planner, limited].map(|planner| time(|| black_box(planner).convert(&source, &target))),
        );
        times[1].extend([0, 1].map(|axis| time(|| black_box(planner).reduce(&source, axis))));
        times[2].push(time(|| plan.program()));
    }
    for (kind, [rows, ours, theirs, selects]) in kinds {
        let ratio = ours as f64 / theirs as f64;
        println!(
            "{kind:<16} {rows:4} rows  {ours:5} instructions  Triton {theirs:5}  {ratio:.2} x  {selects:5} selects"
        );
    }
    for (name, mut times) in ["convert", "reduce", "program"].into_iter().zip(times) {
        times.sort_by(f64::total_cmp);
        println!(
            "{name:<8} median {:6.1} us  worst {:6.1} us",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}
