//! Blackwell's GEMM, on f16 or with block scales. One thread runs `tcgen05.mma` into tensor memory,
//! while a warpgroup stores the tile before.

use layout_dsl::Layout;
use layout_dsl::atoms::{
    MmaAtom, Operand, SM90_U32x4_STSM_N as STMATRIX, SM100_TMEM_LOAD_16dp256b8x as LOAD,
    SM100_UTCCP_4x32dp128bit_1cta as COPY,
};
use layout_dsl::emit::module::{Bind, Function, Module, Tile, Value};
use layout_dsl::emit::{Expr, Indexer};
use layout_dsl::hardware::{
    InstructionDescriptor, Major, ScaleTile, ScaledFormat, TmaDataType, TmaOptions, TmemFill,
    TmemLayout,
};
use layout_dsl::numeric::DType::{Float16, Float32, Uint8, Uint32};
use layout_dsl::tiled::{TiledCopy, TmemCopy};

use super::epilogue::{Epilogue, pack};
use super::ring::Ring;
use super::transfer::{Global, Transfer, descriptor, word};
use super::{Product, WARPGROUP, Written, elect};
use crate::Result;

/// A tile has a row in each lane of tensor memory.
const ROWS: usize = 128;

/// The warps after the epilogue's.
const PRODUCER: usize = 4;
const MULTIPLIER: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blackwell {
    /// The N and K of a tile.
    pub(crate) tile: [usize; 2],
    /// Tiles along K that shared memory holds.
    pub(crate) stages: usize,
    /// Without one, A and B are f16.
    pub(crate) format: Option<ScaledFormat>,
}

impl Default for Blackwell {
    fn default() -> Self {
        Self { tile: [256, 64], stages: 4, format: None }
    }
}

impl Blackwell {
    /// Rows of 128 bytes, and an N that leaves room for two accumulators beside the scales.
    pub(crate) fn scaled(format: ScaledFormat) -> Self {
        Self {
            tile: [128, 1024 / format.element().width() as usize],
            stages: 5,
            format: Some(format),
        }
    }

    fn atom(&self) -> Result<MmaAtom> {
        let rest = match self.format {
            None => "16_F32F16F16",
            Some(ScaledFormat::Mxfp8E4M3) => "32_F32E4M3E4M3_UE8M0_VS32",
            Some(ScaledFormat::Mxfp8E5M2) => "32_F32E5M2E5M2_UE8M0_VS32",
            Some(ScaledFormat::Mxfp4) => "64_F32E2M1E2M1_UE8M0_VS32",
            Some(ScaledFormat::Nvfp4) => "64_F32E2M1E2M1_UE4M3_VS16",
            Some(other) => return Err(format!("the GEMM has no instruction for {other:?}").into()),
        };
        Ok(format!("SM100_{ROWS}x{}x{rest}_SS", self.tile[0]).parse()?)
    }

    pub(crate) fn cuda(&self) -> Result<String> {
        let (Self { tile: [tile_n, tile_k], stages, format }, atom) = (*self, self.atom()?);
        let name = if format.is_some() { "scaled_gemm" } else { "blackwell_gemm" };
        let (mut module, mut f, product) =
            Product::start(name, &atom, [ROWS, tile_n, tile_k], stages, 2 * WARPGROUP)?;
        let scales = format
            .map(|format| Scales::new((&mut module, &mut f), self, format, &product))
            .transpose()?;

        let one = TmemLayout::accumulator(&atom, [ROWS, tile_n])?;
        let allocate = |count| -> Result<_> {
            let all = one.staged(count)?;
            Ok(match &scales {
                None => (all, TmemLayout::allocate([&all])?.columns, [0; 2]),
                Some(Scales { tiles: [a, b], .. }) => {
                    let room = TmemLayout::allocate([&all, a.tensor_memory(), b.tensor_memory()])?;
                    (all, room.columns, [room.starts[1], room.starts[2]])
                }
            })
        };
        let (accumulators, columns, scale_starts) = allocate(2).or_else(|_| allocate(1))?;
        let starts = accumulators.steps()?.mode(2)?;
        let (loaded, summed) =
            (Ring::new(&mut f, stages, 1)?, Ring::new(&mut f, starts.size(), WARPGROUP)?);

        let allocation = f.shared("allocation", Uint32, 1, 4)?;
        f.when(&product.warp.equals(MULTIPLIER), |f| {
            let alloc =
                format!("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%0], {columns};");
            f.asm(&alloc, [Bind::read(allocation.address())])?;
            f.asm("tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;", [])
        })?;
        meet(&mut f)?;
        let base = f.variable("tensor_memory", allocation.at(0))?;
        let address = |offset: Expr| &base + Value::from(offset).to(Uint32);

        // Each instruction along K, with its descriptor and where its scales are.
        let plain = InstructionDescriptor::new(&atom, [Major::K; 2])?;
        let mut steps = Vec::new();
        for step in 0..tile_k / atom.k() {
            steps.push(match &scales {
                None => (plain, Vec::new()),
                Some(Scales { tiles: [a, b], .. }) => {
                    let [(a, a_id), (b, b_id)] = [a.at(step)?, b.at(step)?];
                    (
                        plain.with_scale_ids([a_id, b_id])?,
                        vec![scale_starts[0] + a, scale_starts[1] + b],
                    )
                }
            });
        }
        let multiply = |f: &mut Function| {
            let (stage, sum) = (loaded.first_turn(f)?, summed.first_turn(f)?);
            let more = if scales.is_some() { "[%5], [%6], " } else { "" };
            let mma = format!(
                "{{ .reg .pred p; setp.ne.b32 p, %4, 0; {} [%0], %1, %2, %3, {more}p; }}",
                atom.instruction()
            );
            let target = address(Indexer::new(starts).at_index(sum.stage())?);
            let rounds = product.rounds(f)?;
            f.repeat("round", rounds, |f, _| {
                sum.await_empty(f)?;
                f.repeat("depth", &product.counts[2], |f, depth| {
                    stage.await_full(f)?;
                    f.asm(AFTER_WAIT, [])?;
                    if let Some(scales) = &scales {
                        scales.fill(
                            f,
                            &stage.stage(),
                            scale_starts.map(|start| &base + word(start)),
                        )?;
                    }
                    for (step, (descriptor, scales)) in steps.iter().enumerate() {
                        let [a, b] = product.descriptors(&0.into(), step, &stage)?;
                        let adds = if step == 0 { depth.clone() } else { 1.into() };
                        let operands = [
                            Bind::read(&target),
                            a,
                            b,
                            Bind::read(word(descriptor.bits())),
                            Bind::read(adds),
                        ];
                        let scales = scales.iter().map(|&column| Bind::read(&base + word(column)));
                        f.asm(&mma, operands.into_iter().chain(scales))?;
                    }
                    f.asm(COMMIT, [Bind::read(stage.empty())])?;
                    stage.advance(f)
                })?;
                f.asm(COMMIT, [Bind::read(sum.full())])?;
                sum.advance(f)
            })
        };

        // The load leaves a piece in the registers in an order that `stmatrix` can take.
        let (epilogue, load) = (&product.epilogue, TmemCopy::new(LOAD.atom(), &one.matrix()?)?);
        let shape = epilogue.piece.shape();
        let held = load.partition(&Layout::column_major(&shape)?)?;
        let store = TiledCopy::from_tv(STMATRIX.atom(), 16, &shape, held.layout())?;
        let (count, width) = (held.value_layout().size(), held.value_layout().mode(0)?.size());
        let (fragment, addresses) =
            (Layout::column_major(&[count as i64, 1, 1].into())?, Indexer::new(*load.addresses()));
        let drain = |f: &mut Function| {
            let (sums, halves) =
                (f.registers("sums", Float32, count)?, f.fragment("halves", Float16, &fragment)?);
            let (sum, warp) = (summed.first_turn(f)?, f.index("quarter", &product.warp, 0..4)?);
            let start = Indexer::new(starts).at_index(sum.stage())?;
            product.each_tile(f, |f, position| {
                sum.await_full(f)?;
                f.asm(AFTER_WAIT, [])?;
                epilogue.store(f, &0.into(), position, |f, piece, buffer| {
                    for down in 0..count / width {
                        let from = address(
                            &start + addresses.at([warp.clone(), down.into(), piece.into()])?,
                        );
                        let to = Bind::write_all((0..width).map(|i| sums.at(down * width + i)));
                        f.asm(
                            &format!("{} %0, [%1];", LOAD.instruction()),
                            [to, Bind::read(from)],
                        )?;
                    }
                    f.asm("tcgen05.wait::ld.sync.aligned;", [])?;
                    if piece + 1 == epilogue.pieces {
                        f.asm(BEFORE_ARRIVAL, [])?;
                        sum.release(f)?;
                    }
                    let result = |i: usize| {
                        scales.iter().fold(sums.at(i), |sum, scales| sum * &scales.of_tensors)
                    };
                    for i in (0..count).step_by(2) {
                        pack(f, &halves.pointer().offset(i), [result(i), result(i + 1)])?;
                    }
                    f.copy((STMATRIX.atom(), &store), &halves, &Tile::new(buffer, &epilogue.piece)?)
                })?;
                sum.advance(f)
            })?;
            Epilogue::finish(f)
        };

        let loads = scales.as_ref().map_or(&[][..], |scales| &scales.stages);
        f.when(&product.warp.less_than(PRODUCER), drain)?;
        f.when(&product.warp.equals(PRODUCER), |f| product.produce(f, &loaded, loads))?;
        f.when(&product.warp.equals(MULTIPLIER), |f| {
            elect(f).and_then(|is_elected| f.when(&is_elected, multiply))
        })?;
        meet(&mut f)?;
        f.when(&product.warp.equals(MULTIPLIER), |f| {
            f.asm(
                &format!("tcgen05.dealloc.cta_group::1.sync.aligned.b32 %0, {columns};"),
                [Bind::read(&base)],
            )
        })?;
        module.add(f)?;
        Ok(module.to_string())
    }
}

/// Arrives at a barrier once all that this thread has started in tensor memory is done.
const COMMIT: &str = "tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [%0];";

/// Barriers order the instructions of tensor memory only together with these.
const BEFORE_ARRIVAL: &str = "tcgen05.fence::before_thread_sync;";
const AFTER_WAIT: &str = "tcgen05.fence::after_thread_sync;";

fn meet(f: &mut Function) -> Written {
    f.text("__syncwarp();");
    f.asm(BEFORE_ARRIVAL, [])?;
    f.barrier();
    f.asm(AFTER_WAIT, [])
}

/// The way of the scales of A and B: by TMA to the stages, and by `tcgen05.cp` to tensor memory.
struct Scales {
    tiles: [ScaleTile; 2],
    stages: [Transfer; 2],
    fills: [TmemFill; 2],
    /// The product of the two tensors' own scales.
    of_tensors: Value,
}

impl Scales {
    fn new(
        (module, f): (&mut Module, &mut Function),
        gemm: &Blackwell,
        format: ScaledFormat,
        product: &Product,
    ) -> Result<Self> {
        let (atom, [tile_n, tile_k], chunk) = (gemm.atom()?, gemm.tile, format.chunk());
        let ([rows, depth], bytes) =
            ([chunk.mode(0)?.size(), chunk.mode(1)?.size()], chunk.cosize());
        if !tile_n.is_multiple_of(rows) {
            return Err(format!(
                "the tile's N is {tile_n}, and with scales must be a multiple of {rows}"
            )
            .into());
        }
        let tiles = [
            ScaleTile::new(&atom, Operand::A, tile_k)?,
            ScaleTile::new(&atom, Operand::B, tile_k)?,
        ];
        // TMA moves whole chunks, as (byte, chunk along the rows, chunk along K).
        let layout = &format!("({bytes},?down,?along):(1,?stride,{bytes})");
        let along = product.extents[2].ceil_div(depth);
        let mut stages = |name, side: usize| -> Result<_> {
            f.input(name, Uint8, 16)?;
            let starts = tiles[side]
                .shared()
                .zipped_divide_by(&format!("({rows},{depth})").parse()?)?
                .mode(1)?;
            let tile = Layout::from_modes(&[
                Layout::strided(bytes as i64, 1)?,
                starts.mode(0)?,
                starts.mode(1)?,
            ])?;
            let values = &[&product.extents[side].ceil_div(rows), &along, &(&along * bytes)];
            let options = TmaOptions::load(8).moved_as(TmaDataType::Uint16);
            Transfer::new(
                (module, f),
                &Global { name, layout, values },
                &tile,
                gemm.stages,
                options,
            )
        };
        let stages = [stages("a_scales", 0)?, stages("b_scales", 1)?];
        let fills = [tiles[0].fill(0)?, tiles[1].fill(0)?];
        Ok(Self { tiles, stages, fills, of_tensors: f.scalar("tensor_scales", Float32)? })
    }

    /// Copies those of a `stage` to their `addresses`. The hardware keeps copies and products in order.
    fn fill(&self, f: &mut Function, stage: &Expr, addresses: [Value; 2]) -> Written {
        for ((stages, fill), address) in self.stages.iter().zip(&self.fills).zip(addresses) {
            for i in 0..fill.steps().size() {
                let from =
                    descriptor(&stages.stage(stage), fill.first(), fill.steps().at_index(i).into());
                let to = &address + word(fill.addresses().at_index(i) as u32);
                f.asm(&format!("{} [%0], %1;", COPY.instruction()), [to, from].map(Bind::read))?;
            }
        }
        Ok(())
    }
}
