//! Hopper's GEMM on f16: a producer warpgroup, and one for each 64 rows that runs `wgmma`.

use layout_dsl::atoms::{MmaAtom, Operand, SM90_U32x4_STSM_N as STMATRIX};
use layout_dsl::emit::module::{Bind, Function, Tile};
use layout_dsl::numeric::DType::{Float16, Float32};
use layout_dsl::tiled::{TiledCopy, TiledMma};
use layout_dsl::{Layout, layout};

use super::epilogue::{Epilogue, pack};
use super::ring::{Ring, Turn};
use super::{Product, WARPGROUP};
use crate::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hopper {
    /// The M, N and K of a tile.
    pub(crate) tile: [usize; 3],
    /// Tiles along K that shared memory holds.
    pub(crate) stages: usize,
}

impl Default for Hopper {
    fn default() -> Self {
        Self { tile: [128, 256, 64], stages: 4 }
    }
}

impl Hopper {
    pub(crate) fn cuda(&self) -> Result<String> {
        let Self { tile: tile @ [tile_m, tile_n, tile_k], stages } = *self;
        let atom: MmaAtom = format!("SM90_64x{tile_n}x16_F32F16F16_SS").parse()?;
        let consumers = tile_m / atom.m();
        let threads = (consumers + 1).saturating_mul(WARPGROUP);
        let (mut module, mut f, product) =
            Product::start("hopper_gemm", &atom, tile, stages, threads)?;
        let ring = Ring::new(&mut f, stages, consumers * WARPGROUP / 32)?;
        f.barrier();

        let (mma, epilogue) = (TiledMma::new(&atom, &layout!(1))?, &product.epilogue);
        let cells = Layout::column_major(&[atom.m() as i64, tile_n as i64].into())?;
        let fragment = mma.fragment(Operand::C, &cells)?;
        let store = TiledCopy::for_accumulator(STMATRIX.atom(), 16, &mma)?;
        let in_order = store.retile(&fragment)?;
        // All the columns, with each piece lying where the first does.
        let plain = epilogue.piece.unswizzled();
        let columns =
            Layout::from_modes(&[plain.mode(1)?, Layout::strided(epilogue.pieces as i64, 0)?])?;
        let folded = epilogue.piece.restrided(&plain.replace(&columns, 1)?)?;

        let consume = |f: &mut Function| {
            let group = f.index("group", &product.warp / 4, 0..consumers as i64)?;
            let sums = f.registers("sums", Float32, fragment.size())?;
            let (halves, turn) = (f.fragment("halves", Float16, &fragment)?, ring.first_turn(f)?);
            let release = |f: &mut Function, turn: Turn<'_>| {
                f.when(&(f.thread() % 32).equals(0), |f| turn.release(f))
            };
            let wgmma = format!(
                "{{ .reg .pred p; setp.ne.b32 p, %3, 0; {} %0, %1, %2, p, 1, 1, 0, 0; }}",
                atom.instruction()
            );
            product.each_tile(f, |f, [row, column]| {
                f.repeat("depth", &product.counts[2], |f, depth| {
                    turn.await_full(f)?;
                    f.asm("wgmma.fence.sync.aligned;", [])?;
                    for step in 0..tile_k / atom.k() {
                        let sums = Bind::update_all((0..fragment.size()).map(|i| sums.at(i)));
                        let [a, b] = product.descriptors(&group, step, &turn)?;
                        let adds = if step == 0 { depth.clone() } else { 1.into() };
                        f.asm(&wgmma, [sums, a, b, Bind::read(adds)])?;
                    }
                    f.comment(
                        "This stage's products stay in flight, and the one before is done with.",
                    );
                    f.asm("wgmma.commit_group.sync.aligned;", [])?;
                    f.asm("wgmma.wait_group.sync.aligned 1;", [])?;
                    f.when(&depth.at_least(1), |f| release(f, turn.previous()))?;
                    turn.advance(f)
                })?;
                f.asm("wgmma.wait_group.sync.aligned 0;", [])?;
                release(f, turn.previous())?;
                epilogue.store(
                    f,
                    &group,
                    [&(row * consumers + &group), column],
                    |f, piece, buffer| {
                        let count = in_order.size() / epilogue.pieces;
                        for i in
                            (piece * count..).take(count).step_by(2).map(|i| in_order.at_index(i))
                        {
                            pack(f, &halves.pointer().offset(i), [sums.at(i), sums.at(i + 1)])?;
                        }
                        f.copy_part(
                            (STMATRIX.atom(), &store),
                            &halves,
                            &Tile::new(buffer, &folded)?,
                            piece,
                            epilogue.pieces,
                        )
                    },
                )
            })?;
            Epilogue::finish(f)
        };
        let producer = consumers * WARPGROUP / 32;
        f.either(&product.warp.less_than(producer), consume, |f| {
            f.when(&product.warp.equals(producer), |f| product.produce(f, &ring, &[]))
        })?;
        module.add(f)?;
        Ok(module.to_string())
    }
}
