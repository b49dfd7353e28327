//! Tiles in shared memory, and their way from or to global memory by TMA.

use layout_dsl::emit::Expr;
use layout_dsl::emit::module::{Bind, Function, Module, Pointer, Value};
use layout_dsl::hardware::{MatrixDescriptor, Tma, TmaInstruction, TmaOptions};
use layout_dsl::numeric::DType::{Int32, Uint8, Uint32, Uint64};
use layout_dsl::{IntTuple, Layout};

use super::Written;
use crate::Result;

/// A kernel's parameter, under a layout whose run-time integers are the `values`.
pub(super) struct Global<'a> {
    pub(super) name: &'a str,
    pub(super) layout: &'a str,
    pub(super) values: &'a [&'a Expr],
}

pub(super) struct Transfer {
    pub(super) tma: Tma,
    instructions: Vec<TmaInstruction>,
    map: String,
    bytes: Pointer,
    stage_bytes: usize,
}

impl Transfer {
    /// Declares so many `stages` of `tile`, and has the launcher make their tensor map.
    pub(super) fn new(
        (module, f): (&mut Module, &mut Function),
        global: &Global<'_>,
        tile: &Layout,
        stages: usize,
        options: TmaOptions,
    ) -> Result<Self> {
        let plain = tile.unswizzled();
        let shared = tile
            .restrided(&plain.append(&Layout::strided(stages as i64, plain.cosize() as i64)?)?)?;
        let shape = (0..tile.rank()).map(|mode| Ok(plain.mode(mode)?.size() as i64));
        let shape = IntTuple::flat(&shape.collect::<Result<Vec<_>>>()?)?;
        let tma = Tma::symbolic(&global.layout.parse()?, &shared, &shape, options)?;
        let instructions = (0..tma.instructions()).map(|index| Ok(tma.instruction(index, 0)?));
        let instructions = instructions.collect::<Result<_>>()?;

        let map = format!("{}_map", global.name);
        module.text(&tma.host_code(&format!("encode_{map}"))?);
        let values = global.values.iter().map(|&value| Ok(format!(", {}", f.source(value)?)));
        let values: String = values.collect::<Written<_>>()?;
        let make = format!(
            "CUtensorMap {map};\nif (encode_{map}(&{map}, {}{values})) return cudaErrorInvalidValue;",
            global.name
        );
        f.prepared(&map, &format!("const __grid_constant__ CUtensorMap {map}"), &make)?;
        let stage_bytes = plain.cosize() * tma.element_bits() as usize / 8;
        let name = format!("{}_stages", global.name);
        let bytes = f.shared(&name, Uint8, stages * stage_bytes, tma.shared_alignment())?;
        Ok(Self { tma, instructions, map, bytes, stage_bytes })
    }

    pub(super) fn stage(&self, stage: impl Into<Expr>) -> Pointer {
        self.bytes.offset(stage.into() * self.stage_bytes)
    }

    /// Starts the copy of the tile at `position` among the tiles: a load if it has a `barrier`.
    pub(super) fn start(
        &self,
        f: &mut Function,
        position: &[&Expr],
        stage: &Expr,
        barrier: Option<&Value>,
    ) -> Written {
        let mut origin = vec![Expr::from(0); self.tma.box_extents().len()];
        for (step, &index) in (0..).map_while(|leaf| self.tma.tile_step(leaf)).zip(position) {
            origin[step.dimension] = &origin[step.dimension] + index * step.step;
        }
        let places = if barrier.is_some() { "[%0], [%1, %2], [%3]" } else { "[%1, %2], [%0]" };
        for instruction in &self.instructions {
            let coordinates = origin.iter().zip(instruction.coordinates());
            let operands = [
                Bind::read(
                    self.stage(stage).offset(instruction.shared_offset() as usize).address(),
                ),
                Bind::read(Value::raw(Uint64, &format!("(unsigned long long)&{}", self.map))),
                Bind::read_all(
                    coordinates.map(|(first, &more)| Value::from(first + more).to(Int32)),
                ),
            ];
            f.asm(
                &format!("{} {places};", self.tma.ptx()),
                operands.into_iter().chain(barrier.map(Bind::read)),
            )?;
        }
        Ok(())
    }
}

/// The descriptor so many `chunks` after the `first`, which is for a `tile` at address 0.
pub(super) fn descriptor(tile: &Pointer, first: MatrixDescriptor, chunks: Expr) -> Value {
    // No sum carries out of the start field, so the upper half is a constant.
    let lower =
        (tile.address() >> word(4)) + Value::from(chunks).to(Uint32) + word(first.bits() as u32);
    Value::raw(Uint64, &format!("{:#x}ull", first.bits() >> 32 << 32)) | lower.to(Uint64)
}

pub(super) fn word(bits: u32) -> Value {
    Value::raw(Uint32, &format!("{bits:#x}u"))
}
