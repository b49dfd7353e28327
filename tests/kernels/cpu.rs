//! Compiles generated CUDA and HIP as C, against the shim in `shim/`, and runs it.
//!
//! Only what C has no syntax for is rewritten: launches, and inline PTX. An instruction becomes a
//! call of the shim's function of the same name, with its operands in the order of its text.

use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Program(PathBuf);

impl Program {
    /// `kernel` between the `instructions` header and the text of a `driver`.
    pub(crate) fn compile(name: &str, instructions: &str, kernel: &str, driver: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("kernels");
        std::fs::create_dir_all(&folder).unwrap();
        let (program, source) = (folder.join(name), folder.join(format!("{name}.c")));
        std::fs::write(&source, format!("#include \"{instructions}\"\n{}\n{driver}", as_c(kernel)))
            .unwrap();
        let compiler = std::env::var_os("CC").unwrap_or("cc".into());
        let output = Command::new(compiler)
            .args([
                "-std=gnu11",
                "-O1",
                "-fno-strict-aliasing",
                "-Werror=implicit-function-declaration",
                "-I",
            ])
            .args([Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kernels/shim"), source])
            .arg("-o")
            .arg(&program)
            .output()
            .expect("these tests need a C compiler: `cc`, or the one in `CC`");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Self(program)
    }

    /// What it printed, as an error if it failed.
    pub(crate) fn run(&self, arguments: &[i32]) -> Result<String, String> {
        let output =
            Command::new(&self.0).args(arguments.iter().map(i32::to_string)).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(text) } else { Err(format!("{text}({})", output.status)) }
    }
}

fn as_c(text: &str) -> String {
    let lines = text.lines().map(|line| match line.trim_start().split_once("<<<") {
        Some((kernel, rest)) => {
            format!("if (launch({}", rest.replacen(">>>", &format!(")) {kernel}"), 1))
        }
        // The shim declares these itself.
        None if line.contains("extern __shared__") || line.contains("hip_runtime.h") => {
            String::new()
        }
        None => line.into(),
    });
    let text = lines.collect::<Vec<_>>().join("\n");
    let mut pieces = text.split("asm volatile(\"");
    let first = pieces.next().unwrap().to_string();
    pieces.fold(first, |done, piece| {
        let (template, rest) = piece.split_once(";\"").unwrap();
        let (constraints, rest) = rest.split_once(");").unwrap();
        format!("{done}{};{rest}", call(template, constraints))
    })
}

fn call(template: &str, constraints: &str) -> String {
    // Between quotes stand `=r`, and after them `(value), `.
    let parts: Vec<&str> = constraints.split('"').skip(1).collect();
    let values = parts.chunks(2).filter(|pair| pair[0] != "memory").map(|pair| {
        let value = pair[1].trim_end_matches([',', ':', ' ', '\n']);
        match pair[0] {
            "=r" | "+f" => format!("&{value}"),
            "r" | "n" => format!("&(uint32_t){{{value}}}"),
            "l" => format!("&(uintptr_t){{(uintptr_t){value}}}"),
            other => panic!("the shim has no constraint {other}"),
        }
    });
    let values: Vec<String> = values.collect();
    let mut words = template.split([' ', ',', '{', '}', '[', ']']).filter(|word| !word.is_empty());
    let function = words.next().unwrap().replace(['.', ':'], "_");
    let operands = words.map(|word| match word.strip_prefix('%') {
        Some(number) => format!("{}, ", values[number.parse::<usize>().unwrap()]),
        None => format!("&(uint32_t){{{word}}}, "),
    });
    let operands: Vec<String> = operands.collect();
    format!("{function}((void *[]){{{}NULL}}, {})", operands.concat(), operands.len())
}
