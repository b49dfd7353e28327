//! The first target of each of NVIDIA's instructions, as `ptxas` has it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use layout_dsl::atoms::Operand::{A, B, C};
use layout_dsl::atoms::catalogue::{self, Atom};
use layout_dsl::atoms::{CopyAtom, MmaAtom, Storage};

/// From the oldest that CUDA 13 knows. A target with `a` has more than the one before it.
const TARGETS: [&str; 11] = [
    "sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_90a", "sm_100", "sm_100a", "sm_103a",
    "sm_120", "sm_120a",
];

fn registers(kind: &str, count: usize) -> String {
    format!("{{{}}}", Vec::from_iter((0..count).map(|i| format!("%{kind}{i}"))).join(","))
}

fn mma(atom: &MmaAtom) -> String {
    let (instruction, is_scaled) = (atom.instruction(), atom.block_scale().is_some());
    let [a, b, c] = [A, B, C].map(|operand| match (atom.packing(operand), atom.storage(operand)) {
        (Some(packing), _) => {
            let stored = atom.values(operand) >> u8::from(atom.is_sparse() && operand == A);
            let kind = if packing.slot_bits == 64 { "d" } else { "r" };
            registers(kind, stored.div_ceil(packing.values_per_register()))
        }
        (_, Storage::TensorMemory) => "[%r0]".into(),
        _ => "%d0".into(),
    });
    let only = |holds: bool, text| if holds { text } else { "" };
    let sparse = only(atom.is_sparse(), ", %r0, 0");
    match instruction.split('.').next().unwrap() {
        "dp4a" => format!("{instruction} %r0, %r0, %r0, %r0"),
        "dp2a" => "dp2a.lo.s32.s32 %r0, %r0, %r0, %r0".into(),
        "fma" => format!("{instruction} %d0, %d0, %d0, %d0"),
        "mma" => {
            let scales = only(is_scaled, ", {%r0}, {0,0}, {%r0}, {0,0}");
            format!("{instruction} {c}, {a}, {b}, {c}{sparse}{scales}")
        }
        "wgmma" => {
            let (input, in_memory) = (atom.element(A), atom.packing(A).is_none());
            let signs = only(input.format().is_some(), ", 1, 1");
            let transposes = only(input.width() == 16, if in_memory { ", 0, 0" } else { ", 0" });
            format!("{instruction} {c}, {a}, {b}{sparse}, %p{signs}{transposes}")
        }
        _ => {
            let (sparse, scales) =
                (only(atom.is_sparse(), ", [%r0]"), only(is_scaled, ", [%r0], [%r0]"));
            format!("{instruction} {c}, {a}, {b}{sparse}, %r0{scales}, %p")
        }
    }
}

fn copy(atom: &CopyAtom) -> Option<String> {
    let (instruction, fragment) = (atom.instruction(), registers("r", atom.bits() / 1024));
    let operands = match instruction.split('.').next()? {
        "cp" => format!("[%r0], [%d0], {}", atom.bits() / 8),
        "ldmatrix" => format!("{fragment}, [%r0]"),
        "stmatrix" => format!("[%r0], {fragment}"),
        "movmatrix" => "%r0, %r0".into(),
        "shfl" => "%r0, %r0, 1, 31, -1".into(),
        "tcgen05" => {
            let split = atom.half_split().map_or(String::new(), |column| format!(", {column}"));
            match atom.storage()? {
                [Storage::TensorMemory, _] => format!("{fragment}, [%r0]{split}"),
                [Storage::Registers, _] => format!("[%r0]{split}, {fragment}"),
                _ => "[%r0], %d0".into(),
            }
        }
        _ => return None,
    };
    Some(format!("{instruction} {operands}"))
}

/// Whether `ptxas` assembles a kernel for each statement, those that it blames, and what it says.
fn assemble<'a>(statements: &[&'a String], target: &str) -> (bool, BTreeSet<&'a String>, String) {
    let mut text = format!(".version 9.1\n.target {target}\n.address_size 64\n");
    for (number, statement) in statements.iter().enumerate() {
        let declared = ".reg .b32 %r<128>; .reg .b64 %d<8>; .reg .pred %p;";
        text += &format!(".entry k{number}() {{ {declared} {statement}; ret; }}\n");
    }
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("atoms_{target}.ptx"));
    std::fs::write(&file, text).unwrap();
    let mut ptxas = Command::new("ptxas");
    ptxas.args(["-arch", target, "-o"]).args([file.with_extension("cubin"), file]);
    let output = ptxas.output().expect("ptxas must be on PATH");
    let report = String::from_utf8_lossy(&output.stderr).into_owned();
    let blamed = report.lines().filter_map(|line| {
        let number = line.split_once(", line ")?.1.split_once("; error")?.0;
        Some(statements[number.parse::<usize>().ok()? - 4])
    });
    (output.status.success(), blamed.collect(), report)
}

#[test]
#[ignore = "needs ptxas"]
fn each_instruction_is_listed_for_the_first_target_that_assembles_it() {
    let mut listed = BTreeMap::<_, BTreeSet<_>>::new();
    // A family's members differ only in M and N. K = 96 is in no instruction, but in its descriptor.
    for entry in catalogue::entries().filter(|entry| entry.family().next() == Some(*entry)) {
        let first = entry.architectures()[0];
        let statement = match entry.atom() {
            _ if !first.starts_with("sm_") || first == "sm_103a" => None,
            Atom::Mma(atom) => Some(mma(&atom)),
            Atom::Copy(atom) => copy(&atom),
            _ => None,
        };
        let known = if TARGETS.contains(&first) { first } else { TARGETS[0] };
        statement.map(|statement| listed.entry(statement).or_default().insert(known));
    }
    assert!(listed.len() > 400, "only {} instructions", listed.len());
    let mut waiting = Vec::from_iter(listed.keys());
    for target in TARGETS {
        let (_, mut refused, refusals) = assemble(&waiting, target);
        // ptxas lets this kind pass early with 8-bit elements, but the PTX ISA has it from sm_120a.
        let is_early = |one: &&&String| {
            one.starts_with("mma.sync.aligned.kind::f8f6f4.")
                && !one.contains(".e2m")
                && !one.contains(".e3m")
        };
        refused.extend(waiting.iter().filter(is_early).filter(|_| target.starts_with("sm_10")));
        let accepted = Vec::from_iter(waiting.extract_if(.., |one| !refused.contains(one)));
        let (assembles, _, report) = assemble(&accepted, target);
        assert!(assembles, "{target}: {report}");
        for statement in accepted {
            assert_eq!(listed[statement], [target].into(), "{statement}");
        }
        let late = waiting.iter().find(|statement| listed[**statement].contains(target));
        assert_eq!(late, None, "{target}: {refusals}");
    }
}
