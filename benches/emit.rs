//! That emission takes linear time: `cargo bench -p layout-benches --bench emit`.

use std::hint::black_box;

use cpu_time::ProcessTime;
use layout_dsl::SymbolicLayout;
use layout_dsl::emit::{Code, Expr, Indexer, Language};

/// One function of `count` accesses of a thread, each with its predicate.
fn unrolled(layout: &str, count: i64) -> String {
    let matrix = Indexer::new(layout.parse::<SymbolicLayout>().unwrap());
    let thread = Expr::variable("thread", 0..128).unwrap();
    let code = (0..count).fold(Code::new(), |code, n| {
        let element = [&thread / 4 + n / 2 * 32, &thread % 4 * 8 + n % 2 * 32];
        let code = code.value(&format!("at{n}"), matrix.at(&element).unwrap());
        code.predicate(&format!("live{n}"), &matrix.contains(&element).unwrap())
    });
    let inputs = matrix.inputs().map(|(_, value)| value);
    code.to_function("f", inputs.chain([&thread]), Language::C).unwrap()
}

fn long_sum(count: i64) -> String {
    let variables =
        Vec::from_iter((0..count).map(|n| Expr::variable(&format!("x{n}"), 0..99).unwrap()));
    let sum = variables.iter().zip(1..).map(|(x, factor)| x % 7 * factor).sum::<Expr>();
    Code::new().value("sum", sum).to_function("f", &variables, Language::C).unwrap()
}

fn main() {
    let jobs: [(&str, &dyn Fn(i64) -> String); 3] = [
        ("swizzled accesses", &|count| unrolled("Sw<3,3,3> o (?m,64):(64,1)", count)),
        ("accesses with a run-time stride", &|count| unrolled("(?m,?n):(?ld,1)", count)),
        ("terms of one sum", &long_sum),
    ];
    for (name, job) in jobs {
        let mut least = [f64::MAX; 3];
        for _ in 0..5 {
            for (count, least) in [1000, 4000, 16_000].into_iter().zip(&mut least) {
                let start = ProcessTime::now();
                black_box(job(count));
                *least = least.min(start.elapsed().as_secs_f64() * 1e3);
            }
        }
        let growth = least[2] / least[0];
        println!(
            "1,000, 4,000 and 16,000 {name}: {least:.1?} ms, {growth:.0} times as long for 16 times the work"
        );
    }
}
