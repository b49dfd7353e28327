//! A CUDA program that runs `mma.sync` and `ldmatrix` atoms, and compares them with the tables.
//!
//! Inputs and results are worked out here and written as register contents, so the program only
//! runs each instruction and compares bits.

use layout_dsl::atoms::Operand::{self, A, B, C};
use layout_dsl::atoms::catalogue::{Atom, Entry, Query};
use layout_dsl::atoms::{Arithmetic, CopyAtom, MmaAtom};
use layout_dsl::emit::Language;
use layout_dsl::numeric::DType;

use crate::source::Source;

const LANES: usize = 32;
/// What `ldmatrix.x4` reads.
const BLOCK_BYTES: usize = 512;

const DECLARATIONS: &str = "\
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// Register r of a lane is at 32 * r + lane.
static __managed__ uint64_t inputs[32 * 32], outputs[32 * 32];
static __managed__ int ran;
#define IN(r) inputs[32 * (r) + threadIdx.x]

struct check {
    const char *name;
    void (*kernel)(void);
    const uint64_t *inputs, *outputs;
    int input_count, output_count;
};
";

/// One register of each lane.
type Register = [u64; LANES];

struct Check {
    name: String,
    architecture: &'static str,
    /// Statements that compute `d` from `IN(..)`.
    body: String,
    inputs: Vec<Register>,
    outputs: Vec<Register>,
}

/// Every dense `mma.sync`, and Turing's `ldmatrix`, which moves 16-bit elements.
pub(crate) fn atoms() -> impl Iterator<Item = Atom> {
    let entries = ["mma.sync", "ldmatrix"].map(|part| Query::new().instruction(part).entries());
    entries.into_iter().flatten().map(Entry::atom).filter(|atom| match atom {
        // A complex atom is several of the f64 instruction, which has its own check.
        Atom::Mma(atom) => {
            !atom.is_sparse()
                && !matches!(atom.arithmetic(), Arithmetic::Complex | Arithmetic::GaussianComplex)
        }
        Atom::Copy(atom) => atom.architectures() == ["sm_75"],
        _ => false,
    })
}

pub(crate) fn cuda(atoms: impl IntoIterator<Item = Atom>) -> String {
    let checks = atoms.into_iter().filter_map(|atom| match atom {
        Atom::Mma(atom) => Some(mma(&atom)),
        Atom::Copy(atom) => Some(ldmatrix(&atom)),
        _ => None,
    });
    let mut source =
        Source::new(Language::C, "Runs the atoms that this card has, and checks their fragments.");
    source.text(DECLARATIONS);
    source.constants(&[("BLOCK_BYTES", BLOCK_BYTES)]);
    let mut table = String::new();
    for check in checks {
        source.text(&check.definitions());
        let (name, inputs, outputs) = (&check.name, check.inputs.len(), check.outputs.len());
        table +=
            &format!("    {{\"{name}\", {name}, {name}_in, {name}_out, {inputs}, {outputs}}},\n");
    }
    source.text(&format!("static const struct check checks[] = {{\n{table}    {{0}},\n}};\n"));
    source.text(include_str!("text/atom_check.cu"));
    source.finish()
}

impl Check {
    fn definitions(&self) -> String {
        let Self { name, body, .. } = self;
        let number = self.architecture.trim_start_matches("sm_");
        let is_present = match number.strip_suffix('a') {
            Some(number) => format!("defined(__CUDA_ARCH_FEAT_SM{number}_ALL)"),
            None => format!("__CUDA_ARCH__ >= {number}0"),
        };
        let list = |registers: &[Register]| -> String {
            let line = |register: &Register| register.map(|word| format!("{word:#x}")).join(",");
            registers.iter().map(|register| format!("    {},\n", line(register))).collect()
        };
        let (inputs, outputs, count) =
            (list(&self.inputs), list(&self.outputs), self.outputs.len());
        format!(
            "static const uint64_t {name}_in[] = {{\n{inputs}}}, {name}_out[] = {{\n{outputs}}};\n\
             __global__ void {name}(void) {{\n#if {is_present}\n{body}    \
             for (int r = 0; r < {count}; r++) outputs[32 * r + threadIdx.x] = d[r];\n    \
             ran = 1;\n#endif\n}}\n"
        )
    }
}

fn mma(atom: &MmaAtom) -> Check {
    let ([m, n, k], mut random) = (atom.shape(), Random(1));
    let [a, b, c] = Operand::ALL.map(|operand| {
        let ([rows, columns], element) = (atom.operand_shape(operand), atom.element(operand));
        // Small integers, so that every type holds them and every sum is exact. C has no zero, so
        // that no sum comes out as -0.
        let (lowest, count) = match (operand, element.width(), element.is_signed()) {
            (C, ..) => (1, 64),
            (_, 1, _) => (0, 2),
            (.., true) => (-3, 7),
            (.., false) => (0, 4),
        };
        (0..rows * columns).map(|_| lowest + random.below(count)).collect::<Vec<_>>()
    });
    let is_xor = atom.arithmetic() == Arithmetic::XorPopcount;
    let term = |x: i64, y: i64| if is_xor { x ^ y } else { x * y };
    let sum = |i: usize| (0..k).map(|z| term(a[i % m + m * z], b[i / m + n * z])).sum::<i64>();
    let d: Vec<i64> = (0..m * n).map(|i| c[i] + sum(i)).collect();

    let groups =
        [(C, &d), (A, &a), (B, &b), (C, &c)].map(|(operand, values)| pack(atom, operand, values));
    let mut operands = String::new();
    let mut next = 0;
    for group in &groups {
        operands += &format!("{}{}", if next == 0 { "" } else { ", " }, braces(next, group.len()));
        next += group.len();
    }
    let (outputs, mut inputs) = (groups[0].clone(), groups[1..].concat());
    if let Some(scale) = atom.block_scale() {
        // Every factor is 1, so only the layouts of A, B and C are checked.
        inputs.push([encode(1, scale.element) * 0x0101_0101; LANES]);
        operands += &format!(", {{%{next}}}, {{0, 0}}").repeat(2);
    }
    let (word, kind) =
        if atom.element(C).width() == 64 { ("uint64_t", "l") } else { ("uint32_t", "r") };
    let reads: Vec<_> = (0..inputs.len()).map(|r| format!("\"{kind}\"(({word})IN({r}))")).collect();
    let statement =
        statement(atom.instruction(), &operands, kind, outputs.len(), &reads.join(", "));
    let body = format!("    {word} d[{}];\n{statement}", outputs.len());
    Check {
        name: atom.name().into(),
        architecture: architecture(atom.architectures()),
        body,
        inputs,
        outputs,
    }
}

/// Deals a column-major operand out to the lanes' registers, as the atom's layout says.
fn pack(atom: &MmaAtom, operand: Operand, values: &[i64]) -> Vec<Register> {
    let element = atom.element(operand);
    let packing = atom.packing(operand).expect("`mma.sync` takes its operands in registers");
    let per_register = packing.values_per_register();
    let mut registers = vec![[0; LANES]; atom.values(operand) / per_register];
    // Volta's four quad pairs all get the same operands.
    let groups = LANES / atom.threads();
    for (thread, group) in (0..LANES).map(|i| (i / groups, i % groups)) {
        let lane = atom.thread_ids().at_index(thread) + 4 * group;
        for value in 0..atom.values(operand) {
            let bits = encode(values[atom.layout(operand).at([thread, value])], element);
            let shift = (value % per_register) as u32 * packing.slot_bits + packing.shift;
            registers[value / per_register][lane] |= bits << shift;
        }
    }
    registers
}

/// The bits of an integer that `element` holds exactly.
fn encode(value: i64, element: DType) -> u64 {
    let width = element.width();
    let Some(format) = element.format().filter(|_| value != 0) else {
        return value as u64 & (u64::MAX >> (64 - width));
    };
    let fraction_bits = if element == DType::TFloat32 { 23 } else { format.mantissa_bits() };
    let (magnitude, exponent) = (value.unsigned_abs(), value.unsigned_abs().ilog2());
    let fraction = (magnitude - (1 << exponent)) << fraction_bits >> exponent;
    u64::from(value < 0) << (width - 1)
        | ((exponent as i32 + format.bias()) as u64) << fraction_bits
        | fraction
}

fn ldmatrix(atom: &CopyAtom) -> Check {
    // Each 16 bits of shared memory hold their own number.
    let half = |lane, bit| atom.destination().at([lane, bit]) as u64 / 16;
    let register =
        |r: usize| std::array::from_fn(|lane| half(lane, 32 * r) | half(lane, 32 * r + 16) << 16);
    let outputs: Vec<Register> = (0..atom.bits() / LANES / 32).map(register).collect();
    let inputs = vec![std::array::from_fn(|lane| atom.source().at([lane, 0]) as u64 / 8)];
    let count = outputs.len();
    let operands = format!("{}, [%{count}]", braces(0, count));
    let address =
        "\"r\"((uint32_t)(__cvta_generic_to_shared(dynamic_shared) + IN(0))) : \"memory\"";
    let body = format!(
        "    extern __shared__ __align__(128) unsigned char dynamic_shared[];\n    \
         for (int i = threadIdx.x; i < BLOCK_BYTES / 2; i += 32) ((uint16_t *)dynamic_shared)[i] = i;\n    \
         __syncthreads();\n    uint32_t d[{count}];\n{}",
        statement(atom.instruction(), &operands, "r", count, address)
    );
    Check {
        name: atom.name().into(),
        architecture: architecture(atom.architectures()),
        body,
        inputs,
        outputs,
    }
}

fn architecture(listed: &[&'static str]) -> &'static str {
    listed.first().copied().unwrap_or("sm_80")
}

/// `{%first, ..}`.
fn braces(first: usize, count: usize) -> String {
    let names: Vec<_> = (first..first + count).map(|number| format!("%{number}")).collect();
    format!("{{{}}}", names.join(", "))
}

fn statement(instruction: &str, operands: &str, kind: &str, results: usize, reads: &str) -> String {
    let writes: Vec<_> = (0..results).map(|r| format!("\"={kind}\"(d[{r}])")).collect();
    format!(
        "    asm volatile(\"{instruction} {operands};\"\n        : {}\n        : {reads});\n",
        writes.join(", ")
    )
}

/// A linear congruential generator: the program is the same on every run.
struct Random(u32);

impl Random {
    fn below(&mut self, count: i64) -> i64 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        i64::from(self.0 >> 16) % count
    }
}
