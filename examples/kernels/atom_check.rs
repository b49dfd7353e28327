//! A CUDA program that runs `mma.sync` and `ldmatrix` atoms, and compares them with the tables.
//!
//! Inputs and results are worked out here and written as register contents, so the program only
//! runs each instruction and compares bits.

use layout_dsl::atoms::Operand::{self, A, B, C};
use layout_dsl::atoms::catalogue::{Atom, Entry, Query};
use layout_dsl::atoms::{Arithmetic, CopyAtom, MmaAtom};
use layout_dsl::emit::Expr;
use layout_dsl::emit::module::{Bind, Dialect, Function, Module, Value};
use layout_dsl::numeric::DType::{self, Uint16, Uint32, Uint64};

use crate::Result;

const LANES: usize = 32;
/// The 16-bit elements that `ldmatrix.x4` reads.
const BLOCK: usize = 256;

const DECLARATIONS: &str = "\
#include <stdio.h>
#include <string.h>

// Register r of a lane is at 32 * r + lane.
typedef unsigned long long word;
struct check {
    const char *name;
    cudaError_t (*launch)(const word *inputs, word *outputs, int *ran, cudaStream_t stream);
    const word *inputs, *outputs;
    int input_count, output_count;
};
";

/// One register of each lane.
type Register = [u64; LANES];

/// Writes the instruction, from the values of a lane's input registers to its output registers.
type Instruction = Box<dyn Fn(&mut Function, Vec<Value>, Vec<Value>) -> Result<()>>;

struct Check {
    name: String,
    architecture: &'static str,
    /// The type of the registers.
    word: DType,
    instruction: Instruction,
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

pub(crate) fn cuda(atoms: impl IntoIterator<Item = Atom>) -> Result<String> {
    let checks = atoms.into_iter().filter_map(|atom| match atom {
        Atom::Mma(atom) => Some(mma(&atom)),
        Atom::Copy(atom) => Some(ldmatrix(&atom)),
        _ => None,
    });
    let mut module = Module::new(
        Dialect::Cuda,
        "Runs the atoms that this card has, and checks their fragments.",
    );
    module.text(DECLARATIONS);
    let mut table = String::new();
    for check in checks {
        check.define(&mut module)?;
        let (name, inputs, outputs) = (&check.name, check.inputs.len(), check.outputs.len());
        table +=
            &format!("    {{\"{name}\", {name}, {name}_in, {name}_out, {inputs}, {outputs}}},\n");
    }
    module.text(&format!("static const struct check checks[] = {{\n{table}    {{0}},\n}};"));
    module.text(include_str!("text/atom_check.cu"));
    Ok(module.to_string())
}

impl Check {
    fn define(&self, module: &mut Module) -> Result<()> {
        let list = |registers: &[Register]| -> String {
            let line = |register: &Register| register.map(|word| format!("{word:#x}")).join(",");
            registers.iter().map(|register| format!("    {},\n", line(register))).collect()
        };
        let (name, inputs, outputs) = (&self.name, list(&self.inputs), list(&self.outputs));
        module.text(&format!(
            "static const word {name}_in[] = {{\n{inputs}}}, {name}_out[] = {{\n{outputs}}};"
        ));

        let mut f = module.kernel(name, LANES)?;
        let (inputs, outputs) = (f.input("inputs", Uint64, 8)?, f.output("outputs", Uint64, 8)?);
        let (ran, lane) = (f.output("ran", DType::Int32, 4)?, f.thread());
        let number = self.architecture.trim_start_matches("sm_");
        f.text(&match number.strip_suffix('a') {
            Some(number) => format!("#if defined(__CUDA_ARCH_FEAT_SM{number}_ALL)"),
            None => format!("#if __CUDA_ARCH__ >= {number}0"),
        });
        let d = f.registers("d", self.word, self.outputs.len())?;
        let reads = (0..self.inputs.len()).map(|r| inputs.at(&lane + LANES * r).to(self.word));
        (self.instruction)(
            &mut f,
            reads.collect(),
            (0..self.outputs.len()).map(|r| d.at(r)).collect(),
        )?;
        for r in 0..self.outputs.len() {
            f.set(&outputs.at(&lane + LANES * r), d.at(r).to(Uint64))?;
        }
        f.set(&ran.at(0), Expr::from(1))?;
        f.text("#endif");
        Ok(module.add(f)?)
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
    let (outputs, mut inputs) = (groups[0].clone(), groups[1..].concat());
    let (mut template, mut counts) = (
        format!("{} %0, %1, %2, %3", atom.instruction()),
        Vec::from_iter(groups[1..].iter().map(Vec::len)),
    );
    if let Some(scale) = atom.block_scale() {
        // Every factor is 1, so only the layouts of A, B and C are checked.
        inputs.push([encode(1, scale.element) * 0x0101_0101; LANES]);
        counts.push(1);
        template += &", %4, {0, 0}".repeat(2);
    }
    let instruction: Instruction = Box::new(move |f, mut reads, writes| {
        let reads = counts.iter().map(|&count| Bind::read_all(reads.drain(..count)));
        Ok(f.asm(&format!("{template};"), [Bind::write_all(writes)].into_iter().chain(reads))?)
    });
    let word = if atom.element(C).width() == 64 { Uint64 } else { Uint32 };
    let (name, architecture) = (atom.name().into(), architecture(atom.architectures()));
    Check { name, architecture, word, instruction, inputs, outputs }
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
    let inputs = vec![std::array::from_fn(|lane| atom.source().at([lane, 0]) as u64 / 16)];
    let template = format!("{} %0, [%1];", atom.instruction());
    let instruction: Instruction = Box::new(move |f, reads, writes| {
        let block = f.shared("numbers", Uint16, BLOCK, 16)?;
        f.repeat("turn", BLOCK / LANES, |f, turn| {
            let number = turn * LANES + f.thread();
            f.set(&block.at(&number), Value::from(&number).to(Uint16))
        })?;
        f.barrier();
        let row = block.offset(f.index("row", &reads[0], 0..BLOCK as i64)?);
        Ok(f.asm(&template, [Bind::write_all(writes), Bind::read(row.address())])?)
    });
    let (name, architecture) = (atom.name().into(), architecture(atom.architectures()));
    Check { name, architecture, word: Uint32, instruction, inputs, outputs }
}

fn architecture(listed: &[&'static str]) -> &'static str {
    listed.first().copied().unwrap_or("sm_80")
}

/// A linear congruential generator: the program is the same on every run.
struct Random(u32);

impl Random {
    fn below(&mut self, count: i64) -> i64 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        i64::from(self.0 >> 16) % count
    }
}
