//! Emitted Triton and WGSL, run by the tools that they are for.

use std::fmt::Write as _;
use std::process::Command;

use layout_dsl::emit::Language;

use crate::cases::{Case, cases};
use crate::compiled::{arguments, check, run, sources, write};
use crate::operators::TABLE;

/// The body of a kernel that stores the case's results at `out`, a thread for each point.
fn triton_call(n: usize, case: &Case) -> String {
    let (points, count) = (case.points(), case.results.len());
    // Callers pass the narrowest type that holds the values at hand, or a constant.
    let call = arguments(case, |step, count, low| match i32::try_from(low + count) {
        _ if count == 1 && n.is_multiple_of(2) => format!("{low}"),
        Ok(_) => format!("p // {step} % {count} + {low}"),
        Err(_) => format!("p.to(tl.int64) // {step} % {count} + {low}"),
    });
    let names = Vec::from_iter((0..count).map(|field| format!("r{n}_{field}")));
    let mut body = format!("    {} = f{n}({call})\n", names.join(", "));
    for (field, name) in names.iter().enumerate() {
        let value = format!("tl.cast({name}, tl.int64)");
        writeln!(body, "    tl.store(out + p * {count} + {field}, {value}, p < {points})").unwrap();
    }
    body
}

#[test]
#[ignore = "skipped: it needs Triton, and .ci/run runs it"]
fn triton_interprets_every_function() {
    let cases = sources(Language::Triton);
    let mut program = format!("import numpy\ntable = numpy.array({TABLE:?}, numpy.int8)\n");
    for (n, (case, source)) in cases.iter().enumerate() {
        // Addresses go in as integers, since tensors would need PyTorch.
        writeln!(
            program,
            "{source}\n@triton.jit\ndef kernel{n}(out, TABLE):\n    \
             out, TABLE = out.to(tl.pointer_type(tl.int64)), TABLE.to(tl.pointer_type(tl.int8))\n    \
             p = tl.arange(0, {})\n{}\n\
             out = numpy.zeros({}, numpy.int64)\n\
             kernel{n}[(1,)](out.ctypes.data, table.ctypes.data)\nprint(*out)",
            case.points().next_power_of_two(),
            triton_call(n, case),
            case.wanted.len(),
        )
        .unwrap();
    }
    let file = write("interpreted.py", &program).join("interpreted.py");
    check(&run(Command::new("python3").arg(file).env("TRITON_INTERPRET", "1")), &cases);
}

#[test]
#[ignore = "skipped: it needs Triton, and .ci/run runs it"]
fn triton_compiles_functions_to_ptx() {
    let (mut program, mut body, mut stores) = (String::new(), String::new(), 0);
    for (n, (case, source)) in sources(Language::Triton).iter().enumerate().step_by(5) {
        program += source;
        body += &format!("{}    out += {}\n", triton_call(n, case), case.wanted.len());
        stores += case.results.len();
    }
    program += &format!(
        "\n@triton.jit\ndef kernel(out, TABLE):\n    \
         p = tl.program_id(0) * 128 + tl.arange(0, 128)\n{body}\n\
         source = triton.compiler.ASTSource(kernel, {{'out': '*i64', 'TABLE': '*i32'}})\n\
         target = triton.backends.compiler.GPUTarget('cuda', 80, 32)\n\
         print(triton.compile(source, target=target).asm['ptx'])\n"
    );
    let folder = write("compiled.py", &program);
    let ptx =
        run(Command::new("python3").arg(folder.join("compiled.py")).env("TRITON_HOME", folder));
    assert!(ptx.contains(".target sm_80"));
    assert_eq!(ptx.matches("st.global").count(), stores);
}

/// A shader that writes every result of the `cases` as 64 bits, a thread for each point.
fn shader(cases: &[(usize, &Case, String)]) -> String {
    let table = "@group(0) @binding(0) var<storage, read> pages: array<u32>;";
    let mut program =
        format!("{table}\n@group(0) @binding(1) var<storage, read_write> out: array<vec2u>;\n");
    let (mut body, mut start) = (String::new(), 0);
    for (n, case, source) in cases {
        program += &source.replace(table, "");
        let call = case.axes().zip(&case.parameters).map(|((step, count, low), parameter)| {
            let int_type = parameter.int_type(case.target(Language::Wgsl)).unwrap();
            format!("{int_type}(p / {step}u % {count}u + {}u)", low as u32)
        });
        let (call, count) = (Vec::from_iter(call).join(", "), case.results.len());
        writeln!(body, "if p < {}u {{ let all = f{n}({call});", case.points()).unwrap();
        for (field, name) in case.results.iter().enumerate() {
            let value = if count == 1 { "all".into() } else { format!("all.{name}") };
            let wide =
                format!("vec2u(u32({value}), select(0u, 0xffffffffu, vec2f(vec2({value})).x < 0))");
            writeln!(body, "out[p * {count}u + {}u] = {wide};", start + field).unwrap();
        }
        body += "}\n";
        start += case.wanted.len();
    }
    let head = "@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u)";
    format!("{program}{head} {{\n_ = pages[0];\nlet p = id.x;\n{body}}}\n")
}

#[test]
#[ignore = "skipped: it needs wgpu and lavapipe, and .ci/run runs it"]
fn lavapipe_runs_every_function() {
    let source =
        |(n, case): (usize, &'static Case)| Some((n, case, case.source(n, Language::Wgsl).ok()?));
    let cases = Vec::from_iter(cases().iter().enumerate().filter_map(source));
    let mut python = Command::new("python3");
    python
        .args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/emit/tools/lavapipe.py"), "functions"]);
    python.arg(TABLE.map(|entry| entry.to_string()).join(" "));
    // The driver's time grows faster than a shader's length.
    let batches = cases.chunks(16);
    for (number, batch) in batches.clone().enumerate() {
        let file = format!("batch{number}.wgsl");
        let threads = batch.iter().map(|(_, case, _)| case.points()).max().unwrap();
        let count: usize = batch.iter().map(|(_, case, _)| case.wanted.len()).sum();
        python
            .arg(write(&file, &shader(batch)).join(file))
            .args([threads, count].map(|n| n.to_string()));
    }
    let printed = run(&mut python);
    let mut values = printed.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    for (_, case, source) in batches.flatten() {
        let found = Vec::from_iter(values.by_ref().take(case.wanted.len()));
        assert_eq!(found, case.wanted, "{}\n{source}", case.what);
    }
    assert!(cases.len() > 300);
}
