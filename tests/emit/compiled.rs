//! Emitted functions are compiled, all of a language at once, and run over their whole domains.

use std::fmt::Write as _;
use std::path::PathBuf;
use std::process::Command;

use layout_dsl::emit::Language;

use crate::cases::{Case, cases};
use crate::operators::TABLE;

/// A folder of this language's own, with `source` in it as `file`.
pub(crate) fn write(file: &str, source: &str) -> PathBuf {
    let folder =
        PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("emit").join(file.replace('.', "_"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(file), source).unwrap();
    folder
}

pub(crate) fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The program printed a line for each case, with every result at every point.
pub(crate) fn check(printed: &str, cases: &[(&Case, String)]) {
    assert_eq!(printed.lines().count(), cases.len());
    for (line, (case, source)) in printed.lines().zip(cases) {
        let values: Vec<i64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
        assert_eq!(values, case.wanted, "{}\n{source}", case.what);
    }
}

pub(crate) fn sources(language: Language) -> Vec<(&'static Case, String)> {
    let source = |(n, case): (usize, &'static Case)| (case, case.source(n, language).unwrap());
    cases().iter().enumerate().map(source).collect()
}

/// The arguments at point `p`, of which `argument` writes one from its [axis](Case::axes).
pub(crate) fn arguments(case: &Case, argument: impl Fn(i64, i64, i64) -> String) -> String {
    let entries = case.axes().map(|(step, count, low)| argument(step, count, low));
    entries.chain(case.has_table.then(|| "TABLE".into())).collect::<Vec<_>>().join(", ")
}

#[test]
fn c_computes_every_offset_without_overflow_or_warnings() {
    let cases = sources(Language::C);
    let (mut program, mut main) = (String::new(), String::new());
    for (n, (case, source)) in cases.iter().enumerate() {
        let call = arguments(case, |step, count, low| format!("p / {step} % {count} + {low}"));
        let results = case.results.iter().map(|name| match case.results.len() {
            1 => format!("put(f{n}({call}));"),
            _ => format!("put(f{n}({call}).{name});"),
        });
        let (points, results) = (case.points(), results.collect::<String>());
        program += source;
        writeln!(main, "for (int p = 0; p < {points}; p++) {{ {results} }} puts(\"\");").unwrap();
    }
    // The functions come before any header, since they must need none.
    program += "#include <stdio.h>\nstatic void put(long long v) { printf(\"%lld \", v); }\n";
    program +=
        &format!("const int TABLE[] = {{{}}};\n", format!("{TABLE:?}").trim_matches(['[', ']']));
    program += &format!("int main(void) {{\n{main}}}\n");
    let folder = write("all.c", &program);
    let strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-ftrapv"];
    let compiler = std::env::var("CC").unwrap_or_else(|_| "cc".into());
    run(Command::new(compiler).args(strict).args(["all.c", "-o", "all"]).current_dir(&folder));
    check(&run(&mut Command::new(folder.join("all"))), &cases);
}

#[test]
fn rust_computes_every_offset_without_overflow_or_warnings() {
    let cases = sources(Language::Rust);
    let (mut program, mut main) = (String::new(), String::new());
    for (n, (case, source)) in cases.iter().enumerate() {
        let call =
            arguments(case, |step, count, low| format!("at(p, {step}, {count}, {low}) as _"));
        let results = (0..case.results.len()).map(|field| match case.results.len() {
            1 => format!("put(f{n}({call}) as i64);"),
            _ => format!("put(f{n}({call}).{field} as i64);"),
        });
        program += source;
        writeln!(main, "all({}, |p| {{ {} }});", case.points(), results.collect::<String>())
            .unwrap();
    }
    program += "fn at(p: i64, step: i64, count: i64, low: i64) -> i64 { p / step % count + low }
        fn put(value: i64) { print!(\"{value} \") }
        fn all(points: i64, f: fn(i64)) { (0..points).for_each(f); println!() }\n";
    program += &format!("const TABLE: &[u32] = &{TABLE:?};\nfn main() {{\n{main}}}\n");
    let folder = write("all.rs", &program);
    let strict = ["--edition=2024", "-Dwarnings", "-Coverflow-checks", "all.rs", "-o", "all"];
    let compiler = std::env::var("RUSTC").unwrap_or_else(|_| "rustc".into());
    run(Command::new(compiler).args(strict).current_dir(&folder));
    check(&run(&mut Command::new(folder.join("all"))), &cases);
}

#[test]
#[ignore = "skipped: it needs python3, and .ci/run runs it"]
fn python_computes_every_offset() {
    let (cases, mut program) = (sources(Language::Python), format!("TABLE = {TABLE:?}\n"));
    for (n, (case, source)) in cases.iter().enumerate() {
        let call = arguments(case, |step, count, low| format!("p // {step} % {count} + {low}"));
        let comma = if case.results.len() == 1 { "," } else { "" };
        let values = format!("for p in range({}) for v in (f{n}({call}){comma})", case.points());
        writeln!(program, "{source}print(*[int(v) {values}])").unwrap();
    }
    check(&run(Command::new("python3").arg(write("all.py", &program).join("all.py"))), &cases);
}
