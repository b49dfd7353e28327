//! GEMMs for Hopper and Blackwell, whose warps have roles: one loads stages with TMA, and others
//! multiply them and store the result. A block stays on its processor, and takes one tile after another.

pub(crate) mod blackwell;
pub(crate) mod hopper;

mod epilogue;
mod ring;
mod transfer;

use layout_dsl::atoms::{MmaAtom, Operand};
use layout_dsl::emit::module::{Bind, Dialect, Function, Module, ModuleError, Value};
use layout_dsl::emit::{Expr, Indexer, Predicate};
use layout_dsl::hardware::{Descriptors, Major, SwizzleMode, TmaOptions};
use layout_dsl::numeric::DType::{Float16, Int32, Uint8};

use crate::Result;
use epilogue::Epilogue;
use ring::{Ring, Turn};
use transfer::{Global, Transfer, descriptor, word};

type Written<T = ()> = std::result::Result<T, ModuleError>;

const WARPGROUP: usize = 128;

/// Tiles go down so many rows before they move right, so that those in work share A and B in the cache.
const BAND: usize = 16;

/// The most elements along M, N or K, for which every coordinate of TMA fits its 32 bits.
const MAX_EXTENT: i64 = 1 << 30;

/// What the kernels share: their parameters, the stages of A and B, and the order of the tiles of C.
struct Product {
    inputs: [(Transfer, Descriptors); 2],
    epilogue: Epilogue,
    /// M, N and K, and the tiles along each.
    extents: [Expr; 3],
    counts: [Expr; 3],
    block: Expr,
    processors: Expr,
    /// This thread's warp, in a form that the compiler knows to be the same for all its lanes.
    warp: Expr,
}

impl Product {
    /// Starts the kernel `name`, in which one `atom` after another covers a `tile`.
    fn start(
        name: &str,
        atom: &MmaAtom,
        tile: [usize; 3],
        stages: usize,
        threads: usize,
    ) -> Result<(Module, Function, Self)> {
        let [tile_m, tile_n, tile_k] = tile;
        if !(2..=64).contains(&stages) {
            return Err(format!("the pipeline needs 2 to 64 stages, not {stages}").into());
        } else if !tile_n.is_multiple_of(epilogue::COLUMNS) {
            return Err(format!(
                "the tile's N is {tile_n}, and must be a multiple of {}",
                epilogue::COLUMNS
            )
            .into());
        }
        let title = format!(
            "C = A * transpose(B) for row-major A (m x k), B (n x k) and C (m x n, f16).\n\
             Tiles of {tile:?} on {}, {stages} stages.",
            atom.name()
        );
        let mut module = Module::new(Dialect::Cuda, &title);
        let mut f = module.kernel(name, threads)?;
        let bits = atom.element(Operand::A).width();
        let element = if bits == 16 { Float16 } else { Uint8 };
        f.input("a", element, 128)?;
        f.input("b", element, 128)?;
        f.output("c", Float16, 128)?;
        let mut integer = |name| f.integer(name, 1..=MAX_EXTENT);
        let [m, n, k] = [integer("m")?, integer("n")?, integer("k")?];
        let mut stride = |name, bits: u32| f.multiple(name, 128 / bits as usize, 1..=MAX_EXTENT);
        let [lda, ldb, ldc] = [stride("lda", bits)?, stride("ldb", bits)?, stride("ldc", 16)?];
        let processors = f.integer("processors", 1..1 << 16)?;
        f.require(&lda.at_least(&k).and(&ldb.at_least(&k)).and(&ldc.at_least(&n)))?;

        let layout = "(?rows,?columns):(?stride,1)";
        let mut input = |name, operand, rows, values: &[&Expr]| -> Result<_> {
            let shape = [rows, tile_k];
            let tile = SwizzleMode::widest(Major::K, shape, bits)?.tile(Major::K, shape, bits)?;
            let global = Global { name, layout, values };
            let stages = Transfer::new(
                (&mut module, &mut f),
                &global,
                &tile,
                stages,
                TmaOptions::load(bits),
            )?;
            let descriptors = Descriptors::for_atom(atom, operand, stages.tma.shared(), 0)?;
            Ok((stages, descriptors))
        };
        let inputs = [
            input("a", Operand::A, tile_m, &[&m, &k, &lda])?,
            input("b", Operand::B, tile_n, &[&n, &k, &ldb])?,
        ];
        let c = Global { name: "c", layout, values: &[&m, &n, &ldc] };
        let epilogue =
            Epilogue::new((&mut module, &mut f), &c, [atom.m(), tile_n], tile_m / atom.m())?;

        let counts = [m.ceil_div(tile_m), n.ceil_div(tile_n), k.ceil_div(tile_k)];
        let tiles = &counts[0] * &counts[1];
        f.require(&tiles.less_than(MAX_EXTENT))?;
        let [block] = f.grid([tiles.min(&processors)])?;
        let lanes = [word(u32::MAX), (f.thread() / 32).into(), word(0)];
        let warp =
            f.index("warp", Value::call(Int32, "__shfl_sync", lanes), 0..threads as i64 / 32)?;
        Ok((
            module,
            f,
            Self { inputs, epilogue, extents: [m, n, k], counts, block, processors, warp },
        ))
    }

    /// How many tiles of C this block takes.
    fn rounds(&self, f: &mut Function) -> Written<Expr> {
        let left =
            f.index("left", &self.counts[0] * &self.counts[1] - &self.block, 1..MAX_EXTENT)?;
        f.define("rounds", left.ceil_div(&self.processors))
    }

    /// A loop over those, which gives `body` the row and the column of each.
    fn each_tile(
        &self,
        f: &mut Function,
        body: impl FnOnce(&mut Function, [&Expr; 2]) -> Written,
    ) -> Written {
        let ([down, across, _], rounds) = (&self.counts, self.rounds(f)?);
        f.repeat("round", rounds, |f, round| {
            let tile = f.index("tile", round * &self.processors + &self.block, 0..MAX_EXTENT)?;
            let (rows, band) = (0..*down.range()?.end(), across * BAND);
            let top = f.index("top", &tile / &band * BAND, rows.clone())?;
            let height = f.index("height", (down - &top).min(BAND), 1..=BAND as i64)?;
            let within = f.define("within", &tile % &band)?;
            let row = f.index("row", &top + &within % &height, rows)?;
            let column = f.index("column", &within / &height, 0..*across.range()?.end())?;
            body(f, [&row, &column])
        })
    }

    /// The producer's warp. `scales` are those of A and B, if they have any.
    fn produce(&self, f: &mut Function, ring: &Ring, scales: &[Transfer]) -> Written {
        let all = self.inputs.iter().map(|(stages, _)| stages).chain(scales);
        let bytes: u32 = all.map(|stages| stages.tma.barrier_bytes()).sum();
        let is_elected = elect(f)?;
        f.when(&is_elected, |f| {
            let turn = ring.first_turn(f)?;
            self.each_tile(f, |f, position| {
                f.repeat("depth", &self.counts[2], |f, depth| {
                    turn.await_empty(f)?;
                    let (stage, full) = (turn.stage(), turn.full());
                    let expect =
                        format!("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], {bytes};");
                    f.asm(&expect, [Bind::read(&full)])?;
                    for ((stages, _), strip) in self.inputs.iter().zip(position) {
                        stages.start(f, &[strip, depth], &stage, Some(&full))?;
                    }
                    for (stages, strip) in scales.iter().zip(position) {
                        stages.start(f, &[&0.into(), strip, depth], &stage, Some(&full))?;
                    }
                    turn.advance(f)
                })
            })
        })
    }

    /// The descriptors of A and B for a `step` along K of a stage, and for instruction `row` along M.
    fn descriptors(&self, row: &Expr, step: usize, turn: &Turn<'_>) -> Written<[Bind; 2]> {
        let of = |(stages, all): &(Transfer, Descriptors), row: &Expr| {
            let chunks = Indexer::new(*all.steps()).at([row.clone(), step.into(), turn.stage()]);
            chunks.map(|chunks| Bind::read(descriptor(&stages.stage(0), all.first(), chunks)))
        };
        Ok([of(&self.inputs[0], row)?, of(&self.inputs[1], &0.into())?])
    }
}

/// Holds in one lane of a warp. The compiler knows that, and so needs no loop over the lanes for TMA.
fn elect(f: &mut Function) -> Written<Predicate> {
    let answer = f.variable("answer", Value::zero(Int32))?;
    f.asm(
        "{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.b32 %0, 1, 0, p; }",
        [Bind::write(&answer)],
    )?;
    Ok(f.index("is_elected", answer, 0..2)?.equals(1))
}
