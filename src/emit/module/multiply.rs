//! The instructions of MMA atoms whose operands are in registers.

use std::format;
use std::prelude::rust_2024::*;

use super::{Bind, Dialect, Function, ModuleError, Pointer, Result, Space, Tile, Value};
use crate::atoms::{Arithmetic, MmaAtom, Opcode, Operand};
use crate::numeric::DType;

const MFMA_TYPES: [DType; 3] = [DType::Float16, DType::Float16, DType::Float32];

/// Whether it is one instruction on A, B and C alone, whose elements lie side by side in registers.
fn is_plain(atom: &MmaAtom) -> bool {
    let is_packed = |operand| {
        atom.packing(operand)
            .is_some_and(|packing| packing.slot_bits == atom.element(operand).width())
    };
    !atom.is_sparse()
        && atom.block_scale().is_none()
        && !matches!(atom.arithmetic(), Arithmetic::Complex | Arithmetic::GaussianComplex)
        && Operand::ALL.into_iter().all(is_packed)
}

/// Refuses `elements` unless they follow each other from a multiple of their size.
pub(super) fn require_vector(elements: &[Pointer]) -> Result {
    let (first, bytes) = (&elements[0], elements.len() * elements[0].element.bytes());
    first.require_aligned(bytes.min(16))?;
    let follows = |(number, next): (usize, &Pointer)| next.offset == &first.offset + number;
    if elements.iter().enumerate().all(follows) { Ok(()) } else { Err(first.misaligned(bytes)) }
}

/// The registers of the type `word` that hold these `elements`.
pub(super) fn words(elements: &[Pointer], word: DType) -> Result<Vec<Value>> {
    let count = word.bytes().checked_div(elements[0].element.bytes()).filter(|&count| count > 0);
    let count =
        count.ok_or(ModuleError::WrongType { found: elements[0].element, expected: word })?;
    let word = |run: &[Pointer]| require_vector(run).and_then(|()| Ok(run[0].cast(word)?.at(0)));
    elements.chunks(count).map(word).collect()
}

impl Function {
    /// Adds one `step` along K of the product of the [`fragment`](Self::fragment)s `a` and `b` to
    /// `c`, with a dense `mma.sync` in CUDA, or in HIP an MFMA from f16 to f32.
    ///
    /// # Errors
    /// For another atom or a block with fewer threads, or if the fragments do not fit it or each
    /// other, or lack that step.
    pub fn multiply(&mut self, atom: &MmaAtom, [a, b, c]: [&Tile; 3], step: usize) -> Result {
        let refuse = |rule: String| Err(ModuleError::operands(atom.name(), rule));
        let (needed, threads) = (atom.threads(), self.threads);
        if threads < needed {
            return refuse(format!("it takes {needed} threads, and the block has {threads}"));
        }
        let mut sizes = [[0; 3]; 3];
        for (operand, tile) in Operand::ALL.into_iter().zip([a, b, c]) {
            let (layout, values) = (tile.layout(atom.name())?, atom.values(operand));
            tile.pointer().at(0).require(atom.element(operand))?;
            let is_fragment = tile.pointer().buffer.space == Space::Registers && layout.rank() == 3;
            if !is_fragment || layout.mode(0)?.size() != values {
                return refuse(format!(
                    "{operand} is {layout}, and must be registers of shape ({values},_,_)"
                ));
            }
            sizes[operand as usize] = [values, layout.mode(1)?.size(), layout.mode(2)?.size()];
        }
        let [[_, rows, steps], [_, columns, also_steps], [_, m, n]] = sizes;
        if (rows, columns, steps) != (m, n, also_steps) {
            return refuse(format!(
                "A has {rows} x {steps} atoms, B {columns} x {also_steps} and C {m} x {n}"
            ));
        }
        if step >= steps {
            return Err(ModuleError::number("the step", step, format!("below {steps}")));
        }
        let elements = |tile: &Tile, operand, [i, j]: [usize; 2]| {
            let (layout, pointer) = (tile.layout(atom.name())?, tile.pointer());
            let element = |value| pointer.offset(layout.signed_at([value, i, j]));
            Ok::<Vec<_>, ModuleError>((0..atom.values(operand)).map(element).collect())
        };
        let types = Operand::ALL.map(|operand| atom.element(operand));
        for (j, turn) in (0..n).flat_map(|j| (0..m).map(move |turn| (j, turn))) {
            // Back and forth, so that neighbouring instructions share an operand.
            let i = if j % 2 == 1 { m - 1 - turn } else { turn };
            let operands = [
                elements(a, Operand::A, [i, step])?,
                elements(b, Operand::B, [j, step])?,
                elements(c, Operand::C, [i, j])?,
            ];
            match (self.scope.dialect, atom.opcode()) {
                (Dialect::Hip, Opcode::Mfma) if types == MFMA_TYPES && is_plain(atom) => {
                    self.mfma(atom, &operands)?
                }
                (Dialect::Cuda | Dialect::Wgsl, Opcode::MmaSync) if is_plain(atom) => {
                    self.mma_sync(atom, &operands)?
                }
                (dialect, _) => {
                    return Err(dialect.lacks(format!("a product with {}", atom.name())));
                }
            }
        }
        Ok(())
    }

    fn mma_sync(&mut self, atom: &MmaAtom, operands: &[Vec<Pointer>; 3]) -> Result {
        let [a, b, c] = operands.each_ref().map(|elements| {
            let element = elements[0].element;
            words(elements, if element.width() < 32 { DType::Uint32 } else { element })
        });
        let operands = [Bind::update_all(c?), Bind::read_all(a?), Bind::read_all(b?)];
        self.assemble(&format!("{} %0, %1, %2, %0;", atom.instruction()), &operands, "")
    }

    fn mfma(&mut self, atom: &MmaAtom, operands: &[Vec<Pointer>; 3]) -> Result {
        let stem = atom.instruction().trim_start_matches("v_mfma");
        // The compiler keeps the spelling that the first architecture with an instruction had.
        let stem = if operands[0].len() == 4 { stem.replace("_f16", "f16") } else { stem.into() };
        let [a, b, c] = operands.each_ref().map(|elements| {
            let name = if elements[0].element == DType::Float16 { "f16" } else { "f32" };
            require_vector(elements)?;
            Ok::<_, ModuleError>(format!(
                "*({name}x{}_ *){}",
                elements.len(),
                self.scope.pointer(&elements[0])?
            ))
        });
        let (a, b, c) = (a?, b?, c?);
        self.text(&format!("{c} = __builtin_amdgcn_mfma{stem}({a}, {b}, {c}, 0, 0, 0);"));
        Ok(())
    }
}
