//! The cost of compiling offset functions, and their length, beside plain Rust and C++ CuTe.
//!
//! It needs `objdump`. For the peer it needs `g++`, and `CUTLASS_INCLUDE`: the include folders of
//! CUTLASS and CUDA, separated as in `PATH`.

mod sources;

use std::path::{Path, PathBuf};
use std::process::Command;

use wait4::Wait4;

const FUNCTIONS: usize = 200;
/// Each round compiles every form, so that a ratio is of neighbouring times.
const ROUNDS: usize = 3;
const RUNS: usize = 3;

/// The least CPU time of several runs, and the peak memory.
struct Cost {
    seconds: f64,
    megabytes: u64,
}

fn measure(command: &mut Command, runs: usize) -> Cost {
    let run = |_| {
        let used = command.spawn().unwrap().wait4().unwrap();
        assert!(used.status.success(), "{command:?} failed");
        let seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
        Cost { seconds, megabytes: used.rusage.maxrss >> 20 }
    };
    (0..runs).map(run).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

/// Builds the library as a user's `cargo build --release` does, with the macro unoptimised.
fn build_library(folder: &Path) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--quiet", "--release", "--package=layout-dsl", "--target-dir"])
        .arg(folder.join("library"));
    assert!(cargo.current_dir(env!("CARGO_MANIFEST_DIR")).status().unwrap().success());
    folder.join("library/release")
}

fn compile_rust(
    folder: &Path,
    library: &Path,
    name: &str,
    source: &str,
    runs: usize,
) -> (Cost, PathBuf) {
    let (input, object) = (folder.join(format!("{name}.rs")), folder.join(format!("{name}.o")));
    std::fs::write(&input, source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", "--crate-type=lib", "-Copt-level=3", "--emit=obj", "-o"])
        .args([&object, &input]);
    rustc.arg(format!("--extern=layout_dsl={}", library.join("liblayout_dsl.rlib").display()));
    (measure(rustc.arg("-L").arg(library.join("deps")), runs), object)
}

fn compile_cute(folder: &Path, source: &str) -> Option<(Cost, PathBuf)> {
    let includes = std::env::var_os("CUTLASS_INCLUDE")?;
    let (input, object) = (folder.join("cute.cpp"), folder.join("cute.o"));
    std::fs::write(&input, source).unwrap();
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++17", "-O2", "-w", "-c", "-o"]).args([&object, &input]);
    compiler.args(std::env::split_paths(&includes).map(|path| format!("-I{}", path.display())));
    Some((measure(&mut compiler, 1), object))
}

/// The instructions of an x86-64 object, and how many of them are calls, jumps, divides or loads.
fn instructions(object: &Path) -> (usize, usize) {
    let listing = Command::new("objdump")
        .args(["-d", "--no-show-raw-insn"])
        .arg(object)
        .output()
        .unwrap()
        .stdout;
    let listing = String::from_utf8(listing).unwrap();
    let lines = listing
        .lines()
        .filter_map(|line| line.split_once(":\t"))
        .map(|(_, instruction)| instruction);
    let code: Vec<_> =
        lines.filter(|line| !line.contains("nop") && !line.starts_with("xchg")).collect();
    let slow = |line: &&&str| {
        ["call", "j", "div", "idiv"].iter().any(|name| line.starts_with(name))
            || line.contains('(') && !line.starts_with("lea")
    };
    (code.len(), code.iter().filter(slow).count())
}

/// The median and the range.
fn spread(values: impl Iterator<Item = f64>) -> String {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    let [least, .., most] = values[..] else { return "-".into() };
    format!("{:.2} ({least:.2} to {most:.2})", values[values.len() / 2])
}

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compile");
    let (library, cases) = (build_library(&folder), sources::cases(FUNCTIONS));
    type Form = fn(&[sources::Case]) -> String;
    let forms: [(_, Form); 5] = [
        ("plain", sources::plain),
        ("written", sources::written),
        ("named", sources::named),
        ("declared", sources::declared),
        ("apart", sources::declared_apart),
    ];
    let (mut cute, mut rust) = (Vec::new(), forms.map(|_| Vec::new()));
    for _ in 0..ROUNDS {
        cute.extend(compile_cute(&folder, &sources::cute(&cases)));
        for ((name, form), rounds) in forms.iter().zip(&mut rust) {
            rounds.push(compile_rust(&folder, &library, name, &form(&cases), RUNS));
        }
    }
    let report = |name: &str, rounds: &[(Cost, PathBuf)]| {
        let ratios = |over: &[(Cost, PathBuf)], under: &[(Cost, PathBuf)]| {
            spread(over.iter().zip(under).map(|(over, under)| over.0.seconds / under.0.seconds))
        };
        let (count, slow) = instructions(&rounds[0].1);
        println!(
            "{name:<10} {:>24} {:>24} {:>24} {:>8} {count:>12} {slow:>10}",
            spread(rounds.iter().map(|(cost, _)| cost.seconds)),
            ratios(&cute, rounds),
            ratios(rounds, &rust[0]),
            rounds[0].0.megabytes
        );
    };
    println!(
        "{FUNCTIONS} compositions: the median of {ROUNDS} rounds, and the range\n\
         form       {:>24} {:>24} {:>24}  peak MB instructions  slow ones",
        "CPU s", "C++ / this", "this / plain"
    );
    if cute.is_empty() {
        println!("C++ CuTe   not measured: CUTLASS_INCLUDE is not set");
    } else {
        report("C++ CuTe", &cute);
    }
    for ((name, _), rounds) in forms.iter().zip(&rust) {
        report(name, rounds);
    }

    println!("\nthree offsets with a run-time stride");
    for (name, source) in sources::MIXED {
        let (_, object) = compile_rust(&folder, &library, "mixed", source, 1);
        println!("{name:<10} {:>4} instructions", instructions(&object).0);
    }

    println!("\nten times the work        CPU s  peak MB");
    let larger = sources::cases(10 * FUNCTIONS);
    let scaled = [
        ("2000 written", sources::written(&larger)),
        ("2000 named", sources::named(&larger)),
        ("table of 106,496", sources::table(104)),
        ("table of 1,048,576", sources::table(1024)),
    ];
    for (name, source) in scaled {
        let (cost, _) = compile_rust(&folder, &library, "scaled", &source, 1);
        println!("{name:<22} {:>8.2} {:>8}", cost.seconds, cost.megabytes);
    }
}
