//! A CUDA GEMM on f16 with f32 sums: `cp.async` into swizzled stages, `ldmatrix`, `mma.sync`.

use layout_dsl::analysis::{Access, Hardware, conflict_free};
use layout_dsl::atoms::Operand::{self, A, B, C};
use layout_dsl::atoms::{
    CopyAtom, MmaAtom, SM75_U32x4_LDSM_N as LDMATRIX, SM80_16x8x16_F32F16F16F32_TN as MMA,
    SM80_CP_ASYNC_CACHEGLOBAL_ZFILL_16B as CP_ASYNC,
};
use layout_dsl::emit::Expr;
use layout_dsl::emit::module::{Dialect, Function, Matrix, Module, ModuleError, Pointer, Tile};
use layout_dsl::numeric::DType::{Float16, Float32};
use layout_dsl::tiled::{TiledCopy, TiledMma};
use layout_dsl::{Layout, layout};

use crate::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gemm {
    /// The M, N and K of one block's tile.
    pub(crate) tile: [usize; 3],
    /// Warps along M and N.
    pub(crate) warps: [usize; 2],
    /// Tiles along K that shared memory holds.
    pub(crate) stages: usize,
    /// An m16n8k16 instruction from f16 to f32.
    pub(crate) atom: MmaAtom,
}

impl Default for Gemm {
    fn default() -> Self {
        Self { tile: [128, 128, 64], warps: [2, 2], stages: 3, atom: *MMA.atom() }
    }
}

impl Gemm {
    pub(crate) fn cuda(&self) -> Result<String> {
        let Self { tile: [tile_m, tile_n, tile_k], stages, atom, .. } = *self;
        let (mma, steps) = (self.mma()?, tile_k / atom.k());
        let title = format!(
            "C = A * transpose(B) for row-major A (m x k, f16), B (n x k, f16) and C (m x n, f32).\n\
             Tiles of {:?}, {:?} warps, {stages} stages.",
            self.tile, self.warps
        );
        let mut module = Module::new(Dialect::Cuda, &title);
        let mut f = module.kernel("gemm", mma.threads())?;
        let (a, b) = (f.input("a", Float16, 16)?, f.input("b", Float16, 16)?);
        let (c, any) = (f.output("c", Float32, 8)?, || 1..1 << 31);
        let (m, n, k) = (f.integer("m", any())?, f.integer("n", any())?, f.integer("k", any())?);
        let (lda, ldb) = (f.multiple("lda", 8, any())?, f.multiple("ldb", 8, any())?);
        let ldc = f.multiple("ldc", 2, any())?;
        f.require(&lda.at_least(&k).and(&ldb.at_least(&k)).and(&ldc.at_least(&n)))?;
        let [down, right] = f.grid([m.ceil_div(tile_m), n.ceil_div(tile_n)])?;
        let tiles = f.define("tiles", k.ceil_div(tile_k))?;

        // Rows past the edge repeat the last one. Their results are never stored.
        let strip = |pointer, rows: usize, block: &Expr, extent: &Expr, stride: Expr| {
            let (first, last) = (block * rows, extent - 1);
            Matrix::new(pointer, [rows.into(), k.clone()], move |row, column| {
                Ok((&first + row).min(&last) * &stride + column)
            })
        };
        // A stage holds a tile of A and one of B. It is known by its first byte, as `ldmatrix` needs it.
        let stage_bytes = 2 * (tile_m + tile_n) * tile_k;
        let for_a = f.shared("stages", Float16, stages * stage_bytes / 2, 128)?;
        let for_b = for_a.offset(tile_m * tile_k);
        let inputs = [
            Input::new(
                &mut f,
                &mma,
                A,
                [tile_m, tile_k],
                strip(&a, tile_m, &down, &m, lda),
                &for_a,
            )?,
            Input::new(
                &mut f,
                &mma,
                B,
                [tile_n, tile_k],
                strip(&b, tile_n, &right, &n, ldb),
                &for_b,
            )?,
        ];
        let sums = f.fragment("sums", Float32, &mma.fragment(C, &row_major(tile_m, tile_n)?)?)?;
        let fetch = |f: &mut Function, stage: &Expr, part, parts| {
            inputs.iter().try_for_each(|x| x.fetch(f, &x.whole_tiles, stage, part, parts))
        };
        let load = |f: &mut Function, stage: &Expr, step| {
            inputs.iter().try_for_each(|x| x.load(f, stage, step, steps))
        };

        f.comment("The last tile along K goes first, so that the main loop sees only whole ones.");
        for x in &inputs {
            x.fetch(&mut f, &x.strip.tile(x.shape, [0.into(), &tiles - 1]), &0.into(), 0, 1)?;
        }
        f.commit_copies()?;
        for stage in (1..stages - 1).map(Expr::from) {
            f.when(&stage.less_than(&tiles), |f| fetch(f, &(&stage * stage_bytes), 0, 1))?;
            f.commit_copies()?;
        }
        let reading = f.counter("reading", stages, stage_bytes, 0)?;
        let writing = f.counter("writing", stages, stage_bytes, (stages - 1) * stage_bytes)?;
        f.await_copies(stages - 2)?;
        f.barrier();
        load(&mut f, &0.into(), 0)?;

        f.repeat("tile", &tiles, |f, tile| {
            for step in 0..steps {
                if step + 1 == steps {
                    f.commit_copies()?;
                    f.await_copies(stages - 2)?;
                    f.barrier();
                    f.assign(&writing, &reading)?;
                    f.rotate(&reading)?;
                }
                load(f, &reading, (step + 1) % steps)?;
                if step + 1 < steps {
                    f.when(&tile.less_than(&tiles - (stages - 1)), |f| {
                        fetch(f, &writing, step, steps - 1)
                    })?;
                }
                f.multiply(&atom, [&inputs[0].fragment, &inputs[1].fragment, &sums], step)?;
            }
            Ok(())
        })?;

        let pair = CopyAtom::universal(64)?;
        let result = Matrix::row_major(&c, [&m, &n], ldc).tile([tile_m, tile_n], [down, right]);
        f.copy((&pair, &TiledCopy::for_mma(&pair, 32, &mma, C)?), &sums, &result)?;
        module.add(f)?;
        Ok(module.to_string())
    }

    /// Checks what the kernel assumes. Whether the tiles divide is for the partitions to say.
    fn mma(&self) -> Result<TiledMma> {
        let Self { tile: [m, n, k], warps: [warps_m, warps_n], stages, atom } = *self;
        let warps = warps_m.saturating_mul(warps_n);
        let problem = if !(1..=32).contains(&warps) {
            format!("a block has 1 to 32 warps, not {warps_m} x {warps_n}")
        } else if stages < 2 {
            format!("the pipeline needs at least 2 stages, not {stages}")
        } else if m.max(n).max(stages) > 1 << 16 {
            format!("no shared memory holds {stages} stages of {m} and {n} rows")
        } else if !k.is_multiple_of(32) || !(256 * warps).is_multiple_of(k) {
            format!(
                "the tile's K is {k}, and must be a multiple of 32 that divides {}",
                256 * warps
            )
        } else {
            // Two atoms along N for each warp, so that one `ldmatrix.x4` fills whole fragments of B.
            let warps = Layout::column_major(&[warps_m as i64, warps_n as i64].into())?;
            return Ok(TiledMma::with_tile(&atom, &warps, [16 * warps_m, 16 * warps_n, 16])?);
        };
        Err(format!("cannot generate the GEMM: {problem}").into())
    }
}

/// The way of A or B from global memory through the stages to the registers.
struct Input {
    strip: Matrix,
    shape: [usize; 2],
    whole_tiles: Tile,
    fill: TiledCopy,
    first_stage: Tile,
    read: TiledCopy,
    fragment: Tile,
}

type Written = std::result::Result<(), ModuleError>;

impl Input {
    fn new(
        f: &mut Function,
        mma: &TiledMma,
        operand: Operand,
        [rows, depth]: [usize; 2],
        strip: Matrix,
        shared: &Pointer,
    ) -> Result<Self> {
        // Neighbouring threads copy neighbouring 16 bytes of a row.
        let copiers = row_major(mma.threads() * 8 / depth, depth / 8)?;
        let fill = TiledCopy::new(CP_ASYNC.atom(), 16, &copiers, &layout!((1, 8)))?;
        let read = TiledCopy::for_mma(LDMATRIX.atom(), 16, mma, operand)?;

        // This fails unless some swizzle leaves both accesses without a bank conflict.
        let plain = row_major(rows, depth)?;
        let cells = Layout::column_major(&plain.shape())?;
        let accesses = [fill.partition_destination(&cells)?, read.partition_source(&cells)?];
        let accesses = accesses.map(|share| Access::new(share.layout(), 128, Hardware::Nvidia));
        let stage = conflict_free(&plain, 16, &accesses)?;

        let name = operand.name().to_lowercase();
        let fragment =
            f.fragment(&format!("{name}_held"), Float16, &mma.fragment(operand, &plain)?)?;
        let first_stage = Tile::new(shared, &stage)?;
        let first = strip.tile([rows, depth], [0, 0]);
        let whole_tiles = f.stream(&format!("{name}_from"), &fill, &first, depth)?;
        Ok(Self { strip, shape: [rows, depth], whole_tiles, fill, first_stage, read, fragment })
    }

    fn fetch(
        &self,
        f: &mut Function,
        tile: &Tile,
        stage: &Expr,
        part: usize,
        parts: usize,
    ) -> Written {
        f.copy_part(
            (CP_ASYNC.atom(), &self.fill),
            tile,
            &self.first_stage.offset(stage / 2),
            part,
            parts,
        )
    }

    fn load(&self, f: &mut Function, stage: &Expr, step: usize, steps: usize) -> Written {
        f.copy_part(
            (LDMATRIX.atom(), &self.read),
            &self.first_stage.offset(stage / 2),
            &self.fragment,
            step,
            steps,
        )
    }
}

fn row_major(rows: usize, columns: usize) -> Result<Layout> {
    Ok(Layout::row_major(&[rows as i64, columns as i64].into())?)
}
