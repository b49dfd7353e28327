//! The cost of compiling offset functions, and their length, beside plain Rust and C++ CuTe.
//!
//! It needs `objdump`. For the peer it needs `g++`, and `CUTLASS_INCLUDE`: the include folders of
//! CUTLASS and CUDA, separated as in `PATH`.

mod sources;

use std::path::{Path, PathBuf};
use std::process::Command;

use wait4::Wait4;

const FUNCTIONS: usize = 200;
const RUNS: usize = 5;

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

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compile");
    let (library, cases) = (build_library(&folder), sources::cases(FUNCTIONS));
    let cute = compile_cute(&folder, &sources::cute(&cases));
    let report = |name: &str, (cost, object): &(Cost, PathBuf)| {
        let (count, slow) = instructions(object);
        let ratio = cute
            .as_ref()
            .map_or("-".into(), |(peer, _)| format!("{:.1}", peer.seconds / cost.seconds));
        println!(
            "{name:<10} {:>7.2} {ratio:>10} {:>8} {count:>12} {slow:>12}",
            cost.seconds, cost.megabytes
        );
    };
    println!(
        "{FUNCTIONS} compositions\nform         CPU s  C++ / this  peak MB instructions  slow ones"
    );
    match &cute {
        Some(cute) => report("C++ CuTe", cute),
        None => println!("C++ CuTe   not measured: CUTLASS_INCLUDE is not set"),
    }
    type Form = fn(&[sources::Case]) -> String;
    let forms: [(_, Form); 4] = [
        ("plain", sources::plain),
        ("written", sources::written),
        ("named", sources::named),
        ("declared", sources::declared),
    ];
    for (name, form) in forms {
        report(name, &compile_rust(&folder, &library, name, &form(&cases), RUNS));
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
